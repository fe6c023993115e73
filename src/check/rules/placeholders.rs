//! Placeholders that do not exist, or that nothing fills in their message.

use super::Context;
use crate::ast::Piece;
use crate::diagnostic::{Diagnostic, Rule, listed, nearest, quoted};
use crate::vocabulary::{Placeholder, Word};

pub(super) fn check(cx: &mut Context) {
    for message in &cx.setup.messages {
        for piece in &message.pieces {
            let Piece::Braced(name, span) = piece else { continue };
            let (rule, text) = match Placeholder::find(name) {
                Some(known) if message.fills(known) => continue,
                Some(_) => {
                    (Rule::UnfilledPlaceholder, format!("`{{{name}}}` is never filled in this message"))
                }
                None => (Rule::UnknownPlaceholder, format!("unknown placeholder {}", quoted(name))),
            };
            let filled: Vec<_> =
                Placeholder::ALL.iter().filter(|&&it| message.fills(it)).map(|it| it.text()).collect();
            let near = nearest(name, filled.iter().copied()).filter(|_| rule == Rule::UnknownPlaceholder);
            let finding =
                Diagnostic::new(rule, *span, text).help(format!("this message can use {}", listed(filled)));
            cx.report(finding.suggest(near));
        }
    }
}
