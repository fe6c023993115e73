//! GitHub's workflow commands and GitLab's code quality report.

use std::collections::HashMap;
use std::io::{self, Write};

use serde_json::{Value, json};
use tiltyard_compile::triage::identities;
use tiltyard_syntax::diagnostic::Severity;
use tiltyard_syntax::source::with_slashes;

use super::{Finding, Report};
use crate::printable;

pub(crate) fn write_annotation(out: &mut dyn Write, finding: &Finding) -> io::Result<()> {
    // Line ends are escaped, so that a setup's text cannot begin a command of its own.
    let data = |text: &str| printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"));
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let Finding { line, end_line, column, end_column, .. } = *finding;
    let level = if finding.severity == Severity::Note { "notice" } else { finding.severity.name() };
    let (title, file) =
        (property(&format!("tiltyard ({})", finding.rule)), property(&finding.portable_path()));
    // Columns are allowed only on a single line, and the last is inclusive.
    let columns = if line == end_line {
        format!(",col={column},endColumn={}", (end_column - 1).max(column))
    } else {
        String::new()
    };
    writeln!(
        out,
        "::{level} title={title},file={file},line={line},endLine={end_line}{columns}::{}",
        data(&finding.text())
    )
}

pub(crate) fn code_quality(reports: &[Report]) -> Value {
    let issues = reports.iter().flat_map(|report| {
        report
            .findings
            .iter()
            .zip(fingerprints(report))
            .map(|(diagnostic, print)| (Finding::new(diagnostic, &report.sources), print))
    });
    let issues = issues.map(|(finding, fingerprint)| {
        let severity = match finding.severity {
            Severity::Error => "critical",
            Severity::Warning => "minor",
            Severity::Note => "info",
        };
        json!({
            "description": finding.message,
            "check_name": finding.rule,
            "fingerprint": fingerprint,
            "severity": severity,
            "location": { "path": finding.portable_path(), "lines": { "begin": finding.line, "end": finding.end_line } },
        })
    });
    issues.collect()
}

/// A name for each finding that is unique, and stays the same when lines move.
pub(crate) fn fingerprints(report: &Report) -> impl Iterator<Item = String> {
    let mut seen = HashMap::<_, u32>::new();
    let name_of = |file| with_slashes(&report.sources[file].name);
    identities(&report.sources, &report.findings, &name_of).into_iter().map(move |identity| {
        let text = json!(identity).to_string();
        let occurrence = seen.entry(text.clone()).or_default();
        *occurrence += 1;
        // FNV-1a, since the standard hasher may change between releases.
        let bytes = text.bytes().chain(occurrence.to_le_bytes());
        format!(
            "{:016x}",
            bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte))
                .wrapping_mul(0x0100_0000_01b3))
        )
    })
}
