//! Findings, in each of the forms that people and programs read them in.

mod ci;
mod excerpt;
mod full;
mod junit;
mod sarif;
mod statistics;

use std::io::{self, Write};

use anstyle::AnsiColor;
pub use full::{MAX_SHOWN, write_error, write_full, write_overrun, write_study_error};
pub(crate) use full::{excerpt_of, write_places};
pub use statistics::write_statistics;
use tiltyard_syntax::diagnostic::{Diagnostic, Finding, Severity};
use tiltyard_syntax::source::Sources;

use crate::{grouped, printable, write_json};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// With excerpts of the source
    #[value(alias = "text")]
    Full,
    /// One line for each finding
    Concise,
    /// For programs
    Json,
    /// GitHub Actions annotations
    Github,
    /// A GitLab code quality report
    Gitlab,
    /// SARIF 2.1.0
    Sarif,
    /// JUnit XML
    Junit,
}

impl Format {
    pub fn is_for_people(self) -> bool {
        matches!(self, Self::Full | Self::Concise)
    }
}

/// The findings of one setup, or of one config.
#[derive(Debug)]
pub struct Report {
    /// What was checked, as it is shown.
    pub name: String,
    pub sources: Sources,
    pub findings: Vec<Diagnostic>,
    /// Findings past the limit for one file.
    pub omitted: usize,
}

fn all(reports: &[Report]) -> impl Iterator<Item = (&Diagnostic, &Sources)> {
    reports.iter().flat_map(|report| report.findings.iter().map(|finding| (finding, &report.sources)))
}

#[derive(serde::Serialize)]
struct JsonReport {
    diagnostics: Vec<Finding>,
    omitted: usize,
}

/// `strict` says that warnings fail the check.
pub fn write(out: &mut dyn Write, format: Format, reports: &[Report], strict: bool) -> io::Result<()> {
    let omitted = reports.iter().map(|report| report.omitted).sum();
    let findings = || all(reports).map(|(finding, sources)| Finding::new(finding, sources));
    match format {
        Format::Full => write_full(out, all(reports), all(reports).count() + omitted),
        Format::Concise => {
            findings().try_for_each(|finding| write_line(out, &finding))?;
            if omitted > 0 { writeln!(out, "… and {} more", grouped(omitted as u64)) } else { Ok(()) }
        }
        Format::Json => write_json(out, &JsonReport { diagnostics: findings().collect(), omitted }),
        Format::Github => findings().try_for_each(|finding| ci::write_annotation(out, &finding)),
        Format::Gitlab => write_json(out, &ci::code_quality(reports)),
        Format::Sarif => write_json(out, &sarif::log(reports)),
        Format::Junit => junit::write(out, reports, strict),
    }
}

fn write_line(out: &mut dyn Write, finding: &Finding) -> io::Result<()> {
    let Finding { file, line, column, severity, rule, message, .. } = finding;
    let color = match severity {
        Severity::Error => AnsiColor::BrightRed,
        Severity::Warning => AnsiColor::BrightYellow,
        Severity::Note => AnsiColor::BrightGreen,
    };
    let style = color.on_default().bold();
    writeln!(
        out,
        "{}:{line}:{column}: {style}{}[{rule}]{style:#}: {}",
        printable(file),
        severity.name(),
        printable(message)
    )
}
