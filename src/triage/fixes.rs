//! Applies fixes to texts. Every byte that a fix does not name stays as it was.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::ops::Range;

use crate::diagnostic::{Diagnostic, Diagnostics, Edit, Rule};
use crate::source::{Content, FileId, Sources, Span};
use crate::syntax::json::{self, TokenKind};

type Change = (Range<usize>, String);

/// The new text of each file that has a fix to apply, and the number applied. A fix that overlaps
/// an earlier one is left for the next round. `findings` is in the order of places.
pub fn fixed_texts(
    sources: &Sources,
    findings: &[Diagnostic],
    allow_unsafe: bool,
) -> Vec<(FileId, String, usize)> {
    let files = findings.chunk_by(|one, other| one.span.file == other.span.file).filter_map(|findings| {
        let file = findings[0].span.file;
        let text = sources[file].text();
        // Until a file parses, the spans inside it are not sure enough to edit.
        let is_broken = findings.iter().any(|it| it.rule == Rule::JsonSyntax);
        let fixes = findings
            .iter()
            .filter(|it| !is_broken || it.rule == Rule::JsonSyntax)
            .filter_map(|it| it.fix.as_deref());
        let comments = LazyCell::new(|| json::comments(text));
        let token_end_before = |at: usize| match comments.binary_search_by_key(&at, |&(_, _, next)| next) {
            Ok(found) => comments[found].0,
            Err(_) => text[..at].trim_end().len(),
        };

        let (mut edits, mut done) = (Vec::new(), None);
        for fix in fixes.filter(|fix| fix.is_safe || allow_unsafe) {
            let changes = changes(&fix.edit, text, &token_end_before);
            if changes.first().is_some_and(|(range, _)| Some(range.start) > done) {
                done = changes.last().map(|(range, _)| range.end);
                edits.push(changes);
            }
        }
        let (mut fixed, written) = apply(text, &edits);
        if !is_broken && !edits.is_empty() {
            let (clashing, mut positions) = (clashing(&fixed, &edits, &written), 0..);
            edits.retain(|_| positions.next().is_some_and(|at| !clashing.contains(&at)));
            fixed = apply(text, &edits).0;
        }
        let count = edits.len();
        (fixed != text).then_some((file, fixed, count))
    });
    files.collect()
}

/// The new text, and where each edit stands in it.
fn apply(text: &str, edits: &[Vec<Change>]) -> (String, Vec<Range<usize>>) {
    let (mut fixed, mut done, mut written) = (String::new(), 0, Vec::new());
    for changes in edits {
        let start = fixed.len() + changes[0].0.start - done;
        for (range, new) in changes {
            fixed.extend([&text[done..range.start.max(done)], new]);
            done = range.end;
        }
        written.push(start..fixed.len());
    }
    (fixed + &text[done..], written)
}

/// The edits to leave out so that no object gains a key that it has already. Of two that write the
/// same key, one that renames what the user wrote is kept.
fn clashing(fixed: &str, edits: &[Vec<Change>], written: &[Range<usize>]) -> HashSet<usize> {
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let file = sources.add(String::new(), Content::Text(fixed.into()));
    json::parse(&sources, file, &mut diagnostics);
    let writer = |key: Span| {
        let at = written.partition_point(|it| it.end <= key.start as usize);
        written.get(at).is_some_and(|it| it.contains(&(key.start as usize))).then_some(at)
    };
    let repeats = diagnostics.iter().filter(|it| it.rule == Rule::RepeatedKey);
    let culprits = repeats.filter_map(|repeat| {
        let keys = repeat.related.iter().map(|it| it.0).chain([repeat.span]);
        keys.filter_map(writer).max_by_key(|&at| (edits[at][0].0.is_empty(), at))
    });
    culprits.collect()
}

/// In order.
fn changes(edit: &Edit, text: &str, token_end_before: &dyn Fn(usize) -> usize) -> Vec<Change> {
    let remove = |range| (with_blank_space(text, range), String::new());
    match edit {
        Edit::Replace(span, new) => vec![(span.range(), new.clone())],
        Edit::Swap(first, second) => {
            vec![(first.range(), text[second.range()].into()), (second.range(), text[first.range()].into())]
        }
        Edit::Repeat(span, between) => {
            vec![(span.range(), [&text[span.range()], between, &text[span.range()]].concat())]
        }
        Edit::RemoveComment(span) => vec![remove(span.range())],
        Edit::RemoveItem(span) => {
            let (item, next) = (span.range(), json::token_at(text, span.end as usize));
            let before = token_end_before(item.start);
            match next.kind {
                TokenKind::Comma if text[item.end..next.range.start].trim().is_empty() => {
                    vec![remove(item.start..next.range.end)]
                }
                TokenKind::Comma => vec![remove(item), (next.range, String::new())],
                _ if text[..before].ends_with(',') => vec![(before - 1..before, String::new()), remove(item)],
                _ => vec![remove(item)],
            }
        }
    }
}

/// A range with the space before it, or the space after if there is none before; or its whole
/// line if nothing else is on it.
fn with_blank_space(text: &str, range: Range<usize>) -> Range<usize> {
    const BLANK: [char; 2] = [' ', '\t'];
    let (before, after) =
        (text[..range.start].trim_end_matches(BLANK), text[range.end..].trim_start_matches(BLANK));
    let starts_line = before.is_empty() || before.ends_with(['\n', '\r']);
    let next_line = ["\r\n", "\n", "\r"].into_iter().find_map(|end| after.strip_prefix(end));
    match next_line {
        Some(rest) if starts_line => before.len()..text.len() - rest.len(),
        _ if starts_line || before.len() == range.start => range.start..text.len() - after.len(),
        _ => before.len()..range.end,
    }
}
