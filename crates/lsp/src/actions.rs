//! Quick fixes, and "ignore here".

use std::collections::HashMap;

use lsp_types::{CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, TextEdit, WorkspaceEdit};
use tiltyard_compile::triage;
use tiltyard_syntax::diagnostic::{Edit, quoted};
use tiltyard_syntax::json::splice::Splice;

use crate::diagnostics::Converter;
use crate::setups::Setups;

/// The most findings that get actions for one request.
const MAX_FINDINGS: usize = 20;

pub fn actions(setups: &Setups, params: &CodeActionParams) -> Option<Vec<CodeActionOrCommand>> {
    let (uri, kind) = (&params.text_document.uri, CodeActionKind::QUICKFIX);
    let document = setups.document(uri).filter(|_| {
        params
            .context
            .only
            .as_ref()
            .is_none_or(|only| only.contains(&kind) || only.contains(&CodeActionKind::EMPTY))
    })?;
    let ([start, end], sources) = (
        [params.range.start, params.range.end].map(|at| document.lines.offset(at) as u32),
        &document.setup.compiled.sources,
    );
    let findings = document.setup.findings.iter().filter(|finding| {
        sources[finding.span.file].name == document.name
            && finding.span.start <= end
            && start <= finding.span.end
    });
    let (mut converter, mut actions) = (Converter::of(setups, document.setup), Vec::new());
    for finding in findings.take(MAX_FINDINGS) {
        let fix = finding.fix.as_ref().map(|fix| {
            let title = match &fix.edit {
                Edit::Replace(span, text) if span.start == span.end => format!("Add {}", quoted(text.trim())),
                Edit::Replace(_, text) => format!("Change to {}", quoted(text.trim_matches('"'))),
                Edit::Swap(..) => "Swap them".into(),
                Edit::Repeat(..) => "Make two comparisons".into(),
                Edit::RemoveItem(_) | Edit::RemoveComment(_) => "Remove it".into(),
            };
            (title, triage::splices(fix, document.text), fix.is_safe)
        });
        let ignore = triage::ignoring(finding, &sources[finding.span.file])
            .map(|splice| (format!("Ignore `{}` here", finding.rule.name()), vec![splice], false));
        for (title, splices, is_safe) in fix.into_iter().chain(ignore) {
            let edits = splices
                .into_iter()
                .map(|(range, text): Splice| TextEdit::new(document.lines.range(range), text));
            actions.push(CodeActionOrCommand::CodeAction(CodeAction {
                title,
                kind: Some(kind.clone()),
                diagnostics: Some(vec![converter.diagnostic(finding)]),
                edit: Some(WorkspaceEdit::new(HashMap::from([(uri.clone(), edits.collect())]))),
                is_preferred: Some(is_safe),
                ..CodeAction::default()
            }));
        }
    }
    Some(actions)
}
