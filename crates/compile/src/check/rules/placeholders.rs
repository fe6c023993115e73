//! Placeholders that do not exist, or that nothing fills in their message.

use tiltyard_game::vocabulary::{Placeholder, Word};
use tiltyard_syntax::diagnostic::{Diagnostic, Quoting, Rule, listed, nearest, quoted};

use super::{Context, Doc, Example};
use crate::ast::Piece;

pub(super) const UNKNOWN: Doc = Doc {
    rule: Rule::UnknownPlaceholder,
    why: "Braces around anything but a placeholder are logged as they stand.",
    example: Some(Example {
        file: "Abilities.json",
        bad: r#"{"id": "knack", "triggers": [{"on": "turnEnd", "message": "{slef} mends.", "effects": [{"type": "heal", "amount": 5}]}]}"#,
        good: r#"{"id": "knack", "triggers": [{"on": "turnEnd", "message": "{self} mends.", "effects": [{"type": "heal", "amount": 5}]}]}"#,
    }),
    fix: Some("Unsafe: puts the nearest placeholder in its place."),
};

pub(super) const UNFILLED: Doc = Doc {
    rule: Rule::UnfilledPlaceholder,
    why: "Each message fills only the placeholders that its event or its key supplies. Any other is logged as nothing.",
    example: Some(Example {
        file: "Abilities.json",
        bad: r#"{"id": "knack", "triggers": [{"on": "turnEnd", "message": "{self} took {damage}.", "effects": [{"type": "heal", "amount": 5}]}]}"#,
        good: r#"{"id": "knack", "triggers": [{"on": "damaged", "message": "{self} took {damage}.", "effects": [{"type": "heal", "amount": 5}]}]}"#,
    }),
    fix: None,
};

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
            let filled: Vec<_> = Placeholder::ALL
                .iter()
                .filter(|&&placeholder| message.fills(placeholder))
                .map(|placeholder| placeholder.text())
                .collect();
            let near = nearest(name, filled.iter().copied()).filter(|_| rule == Rule::UnknownPlaceholder);
            let finding =
                Diagnostic::new(rule, *span, text).help(format!("this message can use {}", listed(filled)));
            cx.report(finding.correct(
                near.map(|name| format!("{{{name}}}")).as_deref(),
                Quoting::Bare,
                false,
            ));
        }
    }
}
