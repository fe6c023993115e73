//! Applies fixes to texts. Every byte that a fix does not name stays as it was.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::ops::Range;

use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Edit, Fix, Rule};
use tiltyard_syntax::json;
use tiltyard_syntax::json::splice::{self, Splice};
use tiltyard_syntax::source::{Content, FileId, Sources, Span};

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
        let is_broken = findings.iter().any(|finding| finding.rule == Rule::JsonSyntax);
        let fixes = findings
            .iter()
            .filter(|finding| !is_broken || finding.rule == Rule::JsonSyntax)
            .filter_map(|finding| finding.fix.as_deref());
        let comments = LazyCell::new(|| json::comments(text));
        let removal = |item| splice::removal(text, item, &comments);

        let (mut edits, mut done) = (Vec::new(), None);
        for fix in fixes.filter(|fix| fix.is_safe || allow_unsafe) {
            let changes = changes(&fix.edit, text, &removal);
            if changes.first().is_some_and(|(range, _)| Some(range.start) > done) {
                done = changes.last().map(|(range, _)| range.end);
                edits.push(changes);
            }
        }
        let (mut fixed, written) = apply(text, &edits);
        if !is_broken && !edits.is_empty() {
            let (clashing, mut positions) = (clashing(&fixed, &edits, &written), 0..);
            if !clashing.is_empty() {
                edits.retain(|_| positions.next().is_some_and(|at| !clashing.contains(&at)));
                fixed = apply(text, &edits).0;
            }
        }
        let count = edits.len();
        (fixed != text).then_some((file, fixed, count))
    });
    files.collect()
}

/// The new text, and where each edit stands in it.
fn apply(text: &str, edits: &[Vec<Splice>]) -> (String, Vec<Range<usize>>) {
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
fn clashing(fixed: &str, edits: &[Vec<Splice>], written: &[Range<usize>]) -> HashSet<usize> {
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let file = sources.add(String::new(), Content::Text(fixed.into()));
    json::parse(&sources, file, &mut diagnostics);
    let writer = |key: Span| {
        let at = written.partition_point(|range| range.end <= key.start as usize);
        written.get(at).is_some_and(|range| range.contains(&(key.start as usize))).then_some(at)
    };
    let repeats = diagnostics.iter().filter(|finding| finding.rule == Rule::RepeatedKey);
    let causes = repeats.filter_map(|repeat| {
        let keys = repeat.related.iter().map(|related| related.0).chain([repeat.span]);
        keys.filter_map(writer).max_by_key(|&at| (edits[at][0].0.is_empty(), at))
    });
    causes.collect()
}

/// What one fix does to its file's text, in order.
pub fn splices(fix: &Fix, text: &str) -> Vec<Splice> {
    changes(&fix.edit, text, &|item| splice::removal(text, item, &json::comments(text)))
}

/// In order.
fn changes(edit: &Edit, text: &str, removal: &dyn Fn(Span) -> Vec<Splice>) -> Vec<Splice> {
    match edit {
        Edit::Replace(span, new) => vec![(span.range(), new.clone())],
        Edit::Swap(first, second) => {
            vec![(first.range(), text[second.range()].into()), (second.range(), text[first.range()].into())]
        }
        Edit::Repeat(span, between) => {
            vec![(span.range(), [&text[span.range()], between, &text[span.range()]].concat())]
        }
        Edit::RemoveComment(span) => vec![splice::erasure(text, span.range())],
        Edit::RemoveItem(span) => removal(*span),
    }
}
