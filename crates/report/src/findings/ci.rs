//! GitHub's workflow commands and GitLab's code quality report.

use std::collections::HashMap;
use std::io::{self, Write};

use serde_json::{Value, json};
use tiltyard_compile::triage::identities;
use tiltyard_syntax::diagnostic::Severity;
use tiltyard_syntax::source::with_slashes;

use super::{Finding, Report, all};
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
    // A job's log shows only the text, so that has the place too.
    let text = format!("{}:{line}:{column}: {}", finding.portable_path(), finding.text());
    writeln!(
        out,
        "::{level} title={title},file={file},line={line},endLine={end_line}{columns}::{}",
        data(&text)
    )
}

pub(crate) fn code_quality(reports: &[Report]) -> Value {
    let issues = all(reports).zip(fingerprints(reports)).map(|((diagnostic, sources), fingerprint)| {
        let finding = Finding::new(diagnostic, sources);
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

/// A name for each finding that stays the same when lines move. It is unique even if two reports share a file.
pub(crate) fn fingerprints(reports: &[Report]) -> impl Iterator<Item = String> {
    let mut seen = HashMap::<_, u32>::new();
    let identities = reports.iter().flat_map(|report| {
        identities(&report.sources, &report.findings, &|file| with_slashes(&report.sources[file].name))
    });
    identities.map(move |identity| {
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
