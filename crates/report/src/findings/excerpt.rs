//! The pieces of source shown with a finding: one line each, cut to a window if it is long.

use std::ops::Range;

use codespan_reporting::files::{Error, Files};
use tiltyard_syntax::source::{FileId, Position, Sources, Span};

use crate::printable;

/// Lines longer than this many bytes are shown in part.
const WINDOW: usize = 160;
/// What a window shows before the place itself.
const LEAD: usize = 60;

struct Excerpt {
    file: FileId,
    name: String,
    /// The part of the file that is shown.
    window: Range<usize>,
    /// `…` if the window does not begin the line.
    mark: &'static str,
    text: String,
    /// Of the first span in it.
    position: Position,
}

/// The excerpts of one finding, which the renderer takes to be files of one line.
pub(crate) struct Excerpts<'s> {
    sources: &'s Sources,
    excerpts: Vec<Excerpt>,
}

impl<'s> Excerpts<'s> {
    pub fn new(sources: &'s Sources) -> Self {
        Self { sources, excerpts: Vec::new() }
    }

    /// The excerpt that shows a span, and the span's range in it.
    pub fn add(&mut self, span: Span) -> (usize, Range<usize>) {
        let start = span.start as usize;
        let shows = |excerpt: &Excerpt| excerpt.file == span.file && excerpt.window.contains(&start);
        let at = self.excerpts.iter().position(shows).unwrap_or_else(|| {
            self.excerpts.push(self.excerpt(span));
            self.excerpts.len() - 1
        });
        let Excerpt { window, mark, .. } = &self.excerpts[at];
        let text = self.sources[span.file].text();
        let shown_at = |offset: usize| {
            mark.len() + shown(&text[window.start..offset.clamp(window.start, window.end)]).len()
        };
        (at, shown_at(start)..shown_at(span.end as usize))
    }

    fn excerpt(&self, span: Span) -> Excerpt {
        let file = &self.sources[span.file];
        let (text, line) = (file.text(), file.line_around(span.start));
        let from = if line.len() <= WINDOW {
            line.start
        } else {
            (span.start as usize).saturating_sub(LEAD).max(line.start)
        };
        let window = text.ceil_char_boundary(from.min(line.end))
            ..text.floor_char_boundary(line.end.min(from + WINDOW));
        let [mark, end_mark] =
            [window.start > line.start, window.end < line.end].map(|cut| if cut { "…" } else { "" });
        Excerpt {
            file: span.file,
            name: printable(&file.name),
            text: format!("{mark}{}{end_mark}", shown(&text[window.clone()])),
            window,
            mark,
            position: file.position(span.start),
        }
    }

    fn get(&self, at: usize) -> Result<&Excerpt, Error> {
        self.excerpts.get(at).ok_or(Error::FileMissing)
    }
}

fn shown(source: &str) -> String {
    printable(&source.replace('\t', "  "))
}

impl<'a> Files<'a> for Excerpts<'_> {
    type FileId = usize;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, at: usize) -> Result<&'a str, Error> {
        Ok(&self.get(at)?.name)
    }

    fn source(&'a self, at: usize) -> Result<&'a str, Error> {
        Ok(&self.get(at)?.text)
    }

    fn line_index(&'a self, _: usize, _: usize) -> Result<usize, Error> {
        Ok(0)
    }

    fn line_range(&'a self, at: usize, line: usize) -> Result<Range<usize>, Error> {
        if line == 0 {
            Ok(0..self.get(at)?.text.len())
        } else {
            Err(Error::LineTooLarge { given: line, max: 0 })
        }
    }

    fn line_number(&'a self, at: usize, _: usize) -> Result<usize, Error> {
        Ok(self.get(at)?.position.line)
    }

    fn column_number(&'a self, at: usize, _: usize, _: usize) -> Result<usize, Error> {
        Ok(self.get(at)?.position.column)
    }
}
