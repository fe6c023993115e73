//! `// tiltyard: ignore[rule] reason` comments.

use std::ops::Range;

use tiltyard_syntax::diagnostic::{Diagnostic, Edit, Fix, Rule, listed};
use tiltyard_syntax::json;
use tiltyard_syntax::json::splice::Splice;
use tiltyard_syntax::source::{FileId, SourceFile, Span};

use super::config::find_rule;
use super::{Config, tree};
use crate::Compiled;
use crate::dialect::team_text;
use crate::parts::{Part, has_ending};

const MARK: &str = "tiltyard:";

struct Ignore {
    comment: Span,
    /// The bytes in which a finding must start.
    covers: Range<u32>,
    rules: Vec<Rule>,
}

/// Drops the findings that a comment ignores, and adds those about the comments. `findings` is in
/// the order of places.
pub(super) fn apply(compiled: &Compiled, config: &Config, findings: &mut Vec<Diagnostic>) {
    let (mut about_comments, mut ignored) = (Vec::new(), vec![false; findings.len()]);
    let all_rules_ran = !findings.iter().any(Diagnostic::is_error);
    let in_json = compiled.parts.iter().filter(|(_, part)| !matches!(part, Part::TeamText { .. }));
    for &(file, _) in in_json.filter(|(file, _)| compiled.sources[*file].text().contains(MARK)) {
        for Ignore { comment, covers, rules } in read(compiled, file, &mut about_comments) {
            let [start, end] = [covers.start, covers.end].map(|at| {
                findings.partition_point(|finding| (finding.span.file, finding.span.start) < (file, at))
            });
            let mut unused = rules.clone();
            for at in (start..end).filter(|&at| rules.contains(&findings[at].rule)) {
                ignored[at] = true;
                unused.retain(|&rule| rule != findings[at].rule);
            }
            if all_rules_ran && !unused.is_empty() {
                let message =
                    format!("there is no {} to ignore here", listed(unused.iter().map(|rule| rule.name())));
                let fix = (unused.len() == rules.len())
                    .then(|| Fix::new(Edit::RemoveComment(comment)).safe_if(true));
                about_comments.push(Diagnostic::new(Rule::UnusedIgnore, comment, message).fix(fix));
            }
        }
    }
    let mut ignored = ignored.into_iter();
    findings.retain(|_| ignored.next() == Some(false));
    about_comments.iter_mut().for_each(|finding| config.set_severity(finding));
    findings.extend(about_comments);
}

/// The comment that silences a finding, at the end of its line. `None` if no comment can.
pub fn ignoring(finding: &Diagnostic, source: &SourceFile) -> Option<Splice> {
    let (text, line, mut end) = (source.text(), source.line_around(finding.span.start), None);
    // The line may begin inside a comment, so the tokens are taken from the top.
    let mut token = json::token_at(text, 0);
    while token.range.start < line.end && !token.range.is_empty() {
        end = Some(token.range.end).filter(|&end| end > line.start);
        token = json::token_at(text, token.range.end);
    }
    let end = end.filter(|&end| {
        end <= line.end
            && !finding.is_error()
            && !has_ending(&source.name, team_text::ENDING)
            && !matches!(finding.rule, Rule::InvalidIgnore | Rule::UnusedIgnore)
    })?;
    let order = format!("{MARK} ignore[{}]", finding.rule.name());
    Some((
        end..end,
        if text[end..line.end].trim().is_empty() {
            format!(" // {order}")
        } else {
            format!(" /* {order} */")
        },
    ))
}

fn read(compiled: &Compiled, file: FileId, faults: &mut Vec<Diagnostic>) -> Vec<Ignore> {
    let source = &compiled.sources[file];
    let (text, nodes) = (source.text(), tree(&compiled.sources, file).all_spans());
    let mut ignores = Vec::new();
    for (before, range, after) in json::comments(text) {
        let Some(order) = text[range.start + 2..range.end].trim_start().strip_prefix(MARK) else { continue };
        let comment = Span::new(file, range.clone());
        let Some((names, _reason)) =
            order.trim_start().strip_prefix("ignore[").and_then(|rest| rest.split_once(']'))
        else {
            let malformed = Diagnostic::new(
                Rule::InvalidIgnore,
                comment,
                "this comment is not an ignore that tiltyard can read",
            );
            faults.push(malformed.help("write `// tiltyard: ignore[rule] reason`"));
            continue;
        };
        let found: Result<Vec<_>, _> = names.split(',').map(|name| find_rule(name.trim(), true)).collect();
        let line = source.line_around(comment.start);
        let ends_a_line_of_code = before > line.start && (after > line.end || after == text.len());
        let covers = if ends_a_line_of_code { on_line(&nodes, line) } else { following(&nodes, comment) };
        match found {
            Ok(rules) => ignores.push(Ignore { comment, covers, rules }),
            Err((message, near)) => {
                faults.push(Diagnostic::new(Rule::InvalidIgnore, comment, message).suggest(near))
            }
        }
    }
    ignores
}

/// The members and elements that begin on a line.
fn on_line(nodes: &[Span], line: Range<usize>) -> Range<u32> {
    let [first, last] =
        [line.start, line.end].map(|at| nodes.partition_point(|node| (node.start as usize) < at));
    line.start as u32..nodes[first..last].iter().map(|node| node.end).max().unwrap_or(line.end as u32)
}

/// The next member or element. Before the top-level value, that is the whole file.
fn following(nodes: &[Span], comment: Span) -> Range<u32> {
    match nodes.partition_point(|node| node.start < comment.end) {
        0 => 0..u32::MAX,
        next => nodes.get(next).map_or(0..0, |node| node.start..node.end),
    }
}
