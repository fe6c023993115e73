//! Findings with excerpts of their source.

use std::io::{self, Write};

use codespan_reporting::diagnostic::{Diagnostic as Report, Label, Severity as Level};
use codespan_reporting::term::termcolor::Ansi;
use codespan_reporting::term::{self, Chars, Config};
use tiltyard_study::{Error, Overrun};
use tiltyard_syntax::diagnostic::{Diagnostic, Severity};
use tiltyard_syntax::source::{Sources, Span};

use super::excerpt::Excerpts;
use crate::{grouped, printable};

/// A terminal is shown this many findings, and a count of the rest.
pub const MAX_SHOWN: usize = 50;

/// Writes the first [`MAX_SHOWN`] findings, preferring the most severe, and a count of the rest
/// of `total`.
pub fn write_full<'a>(
    out: &mut dyn Write,
    findings: impl Iterator<Item = (&'a Diagnostic, &'a Sources)>,
    total: usize,
) -> io::Result<()> {
    let mut findings: Vec<_> = findings.enumerate().collect();
    findings.sort_by_key(|(_, (finding, _))| finding.severity);
    findings.truncate(MAX_SHOWN);
    findings.sort_by_key(|&(at, _)| at);
    for (_, (finding, sources)) in &findings {
        let level = match finding.severity {
            Severity::Error => Level::Error,
            Severity::Warning => Level::Warning,
            Severity::Note => Level::Note,
        };
        let head =
            Report::new(level).with_code(finding.rule.name()).with_message(printable(&finding.message));
        let related = finding.related.iter().map(|(span, label)| (*span, label.as_str()));
        write_report(
            out,
            sources,
            head,
            std::iter::once((finding.span, finding.label.as_str())).chain(related),
            &finding.help,
        )?;
    }
    if total > findings.len() {
        writeln!(
            out,
            "… and {} more; `check --format concise` lists them",
            grouped((total - findings.len()) as u64)
        )?;
    }
    Ok(())
}

/// An error that is no finding. The first place is the main one.
pub(crate) fn write_places(
    out: &mut dyn Write,
    sources: &Sources,
    message: &str,
    places: &[(Span, String)],
) -> io::Result<()> {
    let head = Report::error().with_message(printable(message));
    write_report(out, sources, head, places.iter().map(|(span, label)| (*span, label.as_str())), &None)
}

pub fn write_error(out: &mut dyn Write, message: &str, help: Option<&str>) -> io::Result<()> {
    let style = anstyle::AnsiColor::BrightRed.on_default().bold();
    writeln!(out, "{style}error{style:#}: {}", printable(message))?;
    help.map_or(Ok(()), |help| writeln!(out, "  = help: {}", printable(help)))
}

pub fn write_study_error(out: &mut dyn Write, error: &Error) -> io::Result<()> {
    match error {
        Error::Overrun(overrun) => return write_overrun(out, overrun, None),
        Error::SetupErrors(errors) => write_full(
            out,
            errors.iter().map(|diagnostic| (diagnostic, &errors.compiled.sources)),
            errors.iter().count(),
        )?,
        _ => {}
    }
    write_error(
        out,
        &error.to_string(),
        miette::Diagnostic::help(error).map(|help| help.to_string()).as_deref(),
    )
}

/// Shows the triggers that were running when a battle ran over its budget.
pub fn write_overrun(out: &mut dyn Write, overrun: &Overrun, replay: Option<&str>) -> io::Result<()> {
    let mut places: Vec<(Span, usize)> = Vec::new();
    for &span in &overrun.trail {
        match places.iter_mut().find(|(known, _)| *known == span) {
            Some((_, count)) => *count += 1,
            None => places.push((span, 1)),
        }
    }
    let labels: Vec<_> = places
        .iter()
        .map(|&(span, count)| {
            (
                span,
                if count > 1 {
                    format!("running {count} times, one inside another")
                } else {
                    "running".into()
                },
            )
        })
        .collect();
    let advice = "give these triggers a `limit`, a `chance` or a condition, or lower the move's `hits`";
    let help = Some(replay.map_or(advice.into(), |command| format!("{advice}; to watch it, run: {command}")));
    let head = Report::error().with_message(overrun);
    write_report(
        out,
        &overrun.compiled.sources,
        head,
        labels.iter().map(|(span, label)| (*span, label.as_str())),
        &help,
    )
}

/// A place in the source under a line of text, without colours.
pub(crate) fn excerpt_of(sources: &Sources, span: Span, message: &str) -> String {
    let mut text = anstream::StripStream::new(Vec::new());
    write_report(
        &mut text,
        sources,
        Report::note().with_message(printable(message)),
        [(span, "")].into_iter(),
        &None,
    )
    .ok();
    String::from_utf8_lossy(&text.into_inner()).into_owned()
}

/// The first label is the primary one.
fn write_report<'a>(
    out: &mut dyn Write,
    sources: &Sources,
    mut report: Report<usize>,
    labels: impl Iterator<Item = (Span, &'a str)>,
    help: &Option<String>,
) -> io::Result<()> {
    let mut excerpts = Excerpts::new(sources);
    for (span, text) in labels {
        let (excerpt, range) = excerpts.add(span);
        let label = if report.labels.is_empty() {
            Label::primary(excerpt, range)
        } else {
            Label::secondary(excerpt, range)
        };
        report.labels.push(label.with_message(printable(text)));
    }
    report.notes.extend(help.iter().map(|help| format!("help: {}", printable(help))));
    let config = Config { chars: Chars::ascii(), ..Config::default() };
    let mut text = Ansi::new(Vec::new());
    term::emit_to_write_style(&mut text, &config, &excerpts, &report).map_err(io::Error::other)?;
    out.write_all(text.get_ref())
}
