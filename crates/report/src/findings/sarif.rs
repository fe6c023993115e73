//! SARIF 2.1.0.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use tiltyard_compile::check;
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};
use tiltyard_syntax::source::{Sources, Span, with_slashes};

use super::ci::fingerprints;
use super::{Finding, Report, all};

/// All but the unreserved characters of a URI, and the slash.
const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');

pub fn log(reports: &[Report]) -> Value {
    let rules = Rule::ALL.iter().map(|&rule| {
        let why = literal(check::doc(rule).map_or(rule.summary(), |doc| doc.why));
        json!({
            "id": rule.name(),
            "shortDescription": { "text": rule.summary() },
            "fullDescription": { "text": why },
            "help": { "text": why },
            "defaultConfiguration": { "level": rule.severity().name() },
        })
    });
    let results = all(reports)
        .zip(fingerprints(reports))
        .map(|((finding, sources), print)| result(finding, sources, &print));
    json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "tiltyard", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Vec<_>>() } },
            "columnKind": "unicodeCodePoints",
            "results": results.collect::<Vec<_>>(),
        }],
    })
}

fn result(finding: &Diagnostic, sources: &Sources, fingerprint: &str) -> Value {
    let related = finding.related.iter().enumerate().map(|(id, (span, label))| {
        json!({ "id": id, "physicalLocation": location(sources, *span), "message": { "text": literal(label) } })
    });
    json!({
        "ruleId": finding.rule.name(),
        "ruleIndex": finding.rule as usize,
        "level": finding.severity.name(),
        "message": { "text": literal(&Finding::new(finding, sources).text()) },
        "locations": [{ "physicalLocation": location(sources, finding.span) }],
        "relatedLocations": related.collect::<Vec<_>>(),
        "partialFingerprints": { "tiltyard/v1": fingerprint },
    })
}

fn location(sources: &Sources, span: Span) -> Value {
    let file = &sources[span.file];
    let (start, end) = (file.position(span.start), file.position(span.end));
    let path = utf8_percent_encode(&with_slashes(&file.name), IN_PATH).to_string();
    let uri = if Path::new(&file.name).is_absolute() {
        format!("file:///{}", path.trim_start_matches('/'))
    } else {
        path
    };
    json!({
        "artifactLocation": { "uri": uri },
        "region": { "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column },
    })
}

/// In a message, braces mark placeholders and square brackets links, unless they are escaped.
fn literal(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}").replace('[', "\\[").replace(']', "\\]")
}
