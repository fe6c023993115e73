//! The results of a game's tests: as cargo shows its own, as JSON, and as JUnit XML.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde_json::{Value, json};
use tiltyard_compile::Compiled;
use tiltyard_study::testing::{Evidence, Kind, Outcome, Status};
use tiltyard_syntax::diagnostic::counted;
use tiltyard_syntax::json::{self, Value as Json};
use tiltyard_syntax::source::{Span, with_slashes};

use crate::findings::{write_error, write_full, write_places, write_study_error};
use crate::text::{UniqueNames, printable, xml_text};
use crate::write_json;

/// The most lines of an entry that are shown, and the most characters of each.
const SOURCE_LINES: usize = 24;
const SOURCE_WIDTH: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum TestFormat {
    /// For people
    Text,
    /// For programs
    Json,
    /// JUnit XML
    Junit,
}

/// The tests of one setup.
#[derive(Debug)]
pub struct TestRun {
    pub setup: String,
    pub compiled: std::sync::Arc<Compiled>,
    pub outcomes: Vec<Outcome>,
    pub filtered_out: usize,
}

fn count(runs: &[TestRun], status: Status) -> usize {
    runs.iter().flat_map(|run| &run.outcomes).filter(|outcome| outcome.status == status).count()
}

fn colored(status: Status) -> String {
    let (color, word) = match status {
        Status::Pass => (AnsiColor::Green, "ok"),
        Status::Undecided => (AnsiColor::Red, "UNDECIDED"),
        Status::Fail => (AnsiColor::Red, "FAILED"),
    };
    format!("{0}{word}{0:#}", color.on_default())
}

impl TestRun {
    pub fn write_list(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "running {} in {}", counted(self.outcomes.len(), "test"), printable(&self.setup))?;
        for outcome in &self.outcomes {
            let is_shown = !outcome.message.is_empty() && outcome.status == Status::Pass;
            let remark = if is_shown { format!(" ({})", printable(&outcome.message)) } else { String::new() };
            writeln!(out, "test {} ... {}{remark}", printable(&outcome.name), colored(outcome.status))?;
        }
        writeln!(out)
    }

    /// Whether the setup has no tests, which it may if others in the run have some.
    fn is_untested(&self) -> bool {
        self.outcomes.is_empty() && self.filtered_out == 0
    }

    fn place(&self, outcome: &Outcome) -> Option<(String, usize)> {
        outcome
            .span
            .map(|span| &self.compiled.sources[span.file])
            .zip(outcome.span)
            .map(|(file, span)| (with_slashes(&file.name), file.position(span.start).line))
    }

    /// A test's evidence as text, without colours.
    fn details(&self, outcome: &Outcome) -> io::Result<String> {
        let mut text = anstream::StripStream::new(Vec::new());
        write_evidence(&mut text, &self.compiled, &outcome.evidence)?;
        Ok(String::from_utf8_lossy(&text.into_inner()).trim_end().into())
    }
}

/// In text, this follows each run's list.
pub fn write_results(out: &mut dyn Write, format: TestFormat, runs: &[TestRun]) -> io::Result<()> {
    let [passed, undecided, failed] =
        [Status::Pass, Status::Undecided, Status::Fail].map(|status| count(runs, status));
    let filtered_out: usize = runs.iter().map(|run| run.filtered_out).sum();
    let all = || runs.iter().flat_map(|run| run.outcomes.iter().map(move |outcome| (run, outcome)));
    match format {
        TestFormat::Junit => write_junit(out, runs),
        TestFormat::Json => {
            let tests = all().map(|(run, outcome)| {
                let (file, line) = run.place(outcome).unzip();
                Ok(json!({
                    "setup": run.setup, "name": outcome.name, "kind": outcome.kind, "verdict": outcome.status, "file": file, "line": line,
                    "message": outcome.message, "details": run.details(outcome)?, "measurements": outcome.measurements, "recorded": outcome.recording.is_some(),
                }))
            });
            let tests = tests.collect::<io::Result<Value>>()?;
            let untested: Vec<_> =
                runs.iter().filter(|run| run.is_untested()).map(|run| &run.setup).collect();
            write_json(
                out,
                &json!({ "passed": passed, "failed": failed, "undecided": undecided, "filtered_out": filtered_out, "untested": untested, "tests": tests }),
            )
        }
        TestFormat::Text => {
            for (run, outcome) in all().filter(|(_, outcome)| outcome.status != Status::Pass) {
                let setup =
                    if runs.len() > 1 { format!("{}: ", printable(&run.setup)) } else { String::new() };
                writeln!(out, "{0}---- {setup}{1} ----{0:#}", Style::new().bold(), printable(&outcome.name))?;
                if outcome.kind == Kind::Golden
                    && !matches!(outcome.evidence.first(), Some(Evidence::Error(_)))
                {
                    writeln!(out, "It fails because {}.\n", printable(&outcome.message))?;
                }
                write_evidence(out, &run.compiled, &outcome.evidence)?;
            }
            let status = colored(if failed + undecided > 0 { Status::Fail } else { Status::Pass });
            writeln!(
                out,
                "test result: {status}. {passed} passed; {failed} failed; {undecided} undecided; {filtered_out} filtered out"
            )
        }
    }
}

fn write_junit(out: &mut dyn Write, runs: &[TestRun]) -> io::Result<()> {
    let mut document = quick_junit::Report::new("tiltyard");
    for run in runs {
        let (mut suite, mut names) = (TestSuite::new(xml_text(&run.setup)), UniqueNames::default());
        if run.is_untested() {
            let mut status = TestCaseStatus::skipped();
            status.set_message("this setup has no tests");
            let mut case = TestCase::new("the tests", status);
            case.set_classname(xml_text(&run.setup));
            suite.add_test_case(case);
        }
        for outcome in &run.outcomes {
            let mut junit_status = match outcome.status {
                Status::Pass => TestCaseStatus::success(),
                Status::Undecided | Status::Fail => TestCaseStatus::non_success(NonSuccessKind::Failure),
            };
            junit_status.set_message(xml_text(&outcome.message));
            junit_status
                .set_description(run.details(outcome)?.lines().map(xml_text).collect::<Vec<_>>().join("\n"));
            let mut case = TestCase::new(names.of(xml_text(&outcome.name)), junit_status);
            case.set_classname(xml_text(&run.place(outcome).map_or(run.setup.clone(), |(file, _)| file)));
            suite.add_test_case(case);
        }
        document.add_test_suite(suite);
    }
    document.serialize(out).map_err(io::Error::other)
}

/// Each part but a heading ends with a blank line.
pub(crate) fn write_evidence(
    out: &mut dyn Write,
    compiled: &Compiled,
    evidence: &[Evidence],
) -> io::Result<()> {
    let sources = &compiled.sources;
    evidence.iter().try_for_each(|part| match part {
        Evidence::Text(text) => {
            writeln!(out, "{}{}", printable(text), if text.ends_with(':') { "" } else { "\n" })
        }
        Evidence::Problem(message, help) => {
            write_error(out, message, Some(help)).and_then(|()| writeln!(out))
        }
        Evidence::Lines(lines) => {
            for (mark, line) in lines {
                let color =
                    [('-', AnsiColor::Red), ('+', AnsiColor::Green)].into_iter().find(|(own, _)| own == mark);
                writeln!(
                    out,
                    "{0}  {mark} {1}{0:#}",
                    Style::new().fg_color(color.map(|(_, color)| color.into())),
                    printable(line)
                )?;
            }
            writeln!(out)
        }
        Evidence::Places(message, places) => write_places(out, sources, message, places),
        Evidence::Source(message, span) => write_source(out, compiled, message, *span),
        Evidence::Findings(all) => {
            write_full(out, all.iter().map(|diagnostic| (diagnostic, sources)), all.len())
        }
        Evidence::Error(error) => write_study_error(out, error).and_then(|()| writeln!(out)),
    })
}

fn write_source(out: &mut dyn Write, compiled: &Compiled, message: &str, span: Span) -> io::Result<()> {
    let file = &compiled.sources[span.file];
    let tree = json::rough_tree_of(file.text());
    let object = tree
        .around(span.start)
        .filter(|node| matches!(node.value, Json::Object { .. }))
        .last()
        .map_or(span, |node| node.span);
    let (start, line) = (file.position(object.start), file.line_around(object.start));
    writeln!(out, "{}\n  --> {}:{}:{}", printable(message), printable(&file.name), start.line, start.column)?;
    let is_indented = file.text()[line.start..object.start as usize].trim().is_empty();
    let text =
        &file.text()[if is_indented { line.start } else { object.start as usize }..object.end as usize];
    for (text, number) in text.lines().zip(start.line..).take(SOURCE_LINES) {
        let shown: String = text.replace('\t', "  ").chars().take(SOURCE_WIDTH).collect();
        writeln!(out, "{0}{number:>5} |{0:#} {1}", AnsiColor::Cyan.on_default(), printable(&shown))?;
    }
    writeln!(out)
}
