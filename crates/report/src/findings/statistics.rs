//! How many findings each rule has.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::json;

use super::{Format, Report, all};
use crate::write_json;

pub fn write_statistics(out: &mut dyn Write, format: Format, reports: &[Report]) -> io::Result<()> {
    let mut rules = BTreeMap::<_, [usize; 2]>::new();
    for (finding, _) in all(reports) {
        let [count, fixable] = rules.entry((finding.rule.name(), finding.severity)).or_default();
        *count += 1;
        *fixable += usize::from(finding.fix.is_some());
    }
    let mut rows: Vec<_> = rules.into_iter().collect();
    rows.sort_by_key(|&(_, [count, _])| std::cmp::Reverse(count));
    if format == Format::Json {
        let rows = rows.iter().map(|((rule, severity), [count, fixable])| json!({ "rule": rule, "severity": severity, "count": count, "fixable": fixable }));
        return write_json(out, &json!({ "statistics": rows.collect::<Vec<_>>() }));
    }
    let width = rows.first().map_or(0, |(_, [count, _])| count.to_string().len());
    rows.iter().try_for_each(|((rule, severity), [count, fixable])| {
        let fixable = if *fixable > 0 { format!(" ({fixable} with a fix)") } else { String::new() };
        writeln!(out, "{count:>width$}  {:<7}  {rule}{fixable}", severity.name())
    })
}
