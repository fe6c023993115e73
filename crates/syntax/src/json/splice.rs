//! Adds and removes pieces of JSON text, with their commas and blank space.

use std::ops::Range;

use crate::json::{self, Node, TokenKind};
use crate::source::Span;

/// A range of a text, and what takes its place.
pub type Splice = (Range<usize>, String);

/// `splices` are in order.
pub fn applied(text: &str, splices: &[Splice]) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for (range, new) in splices {
        result.extend([&text[done..range.start.max(done)], new]);
        done = range.end;
    }
    result + &text[done..]
}

/// What adds last members or items, laid out like the one before them. `new` gives their texts,
/// given their indentation if each has a line of its own.
pub(super) fn addition(
    text: &str,
    parent: &Node,
    last: Span,
    new: impl FnOnce(Option<&str>) -> Vec<String>,
) -> Vec<Splice> {
    let (start, end, close) = (last.start as usize, last.end as usize, parent.span.end as usize - 1);
    let blank = &text[text[..start].trim_end().len()..start];
    let line_start = blank.rfind("\r\n").or(blank.rfind(['\n', '\r']));
    // On a line of its own it follows any comment on the last line.
    let (at, gap) = line_start.map_or((end, " "), |at| (text[..close].trim_end().len(), &blank[at..]));
    let new = new(line_start.map(|_| gap.trim_start_matches(['\r', '\n']))).join(&format!(",{gap}"));
    match json::token_at(text, end).kind {
        TokenKind::Comma if at > end => vec![(at..at, format!("{gap}{new},"))],
        _ => vec![(end..end, ",".into()), (at..at, format!("{gap}{new}"))],
    }
}

/// What removes a member or an item, with its comma. `comments` are the text's.
pub fn removal(text: &str, item: Span, comments: &[(usize, Range<usize>, usize)]) -> Vec<Splice> {
    let (item, next) = (item.range(), json::token_at(text, item.end as usize));
    let before = match comments.binary_search_by_key(&item.start, |&(_, _, next)| next) {
        Ok(found) => comments[found].0,
        Err(_) => text[..item.start].trim_end().len(),
    };
    match next.kind {
        TokenKind::Comma if text[item.end..next.range.start].trim().is_empty() => {
            vec![erasure(text, item.start..next.range.end)]
        }
        TokenKind::Comma => vec![erasure(text, item), (next.range, String::new())],
        _ if text[..before].ends_with(',') => vec![(before - 1..before, String::new()), erasure(text, item)],
        _ => vec![erasure(text, item)],
    }
}

/// Erases a range with the space before it, or the space after if there is none before; or its
/// whole line if nothing else is on it.
pub fn erasure(text: &str, range: Range<usize>) -> Splice {
    const BLANK: [char; 2] = [' ', '\t'];
    let (before, after) =
        (text[..range.start].trim_end_matches(BLANK), text[range.end..].trim_start_matches(BLANK));
    let starts_line = before.is_empty() || before.ends_with(['\n', '\r']);
    let next_line = ["\r\n", "\n", "\r"].into_iter().find_map(|end| after.strip_prefix(end));
    let range = match next_line {
        Some(rest) if starts_line => before.len()..text.len() - rest.len(),
        _ if starts_line || before.len() == range.start => range.start..text.len() - after.len(),
        _ => before.len()..range.end,
    };
    (range, String::new())
}
