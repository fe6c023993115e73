//! A type, ability or move that a species lists twice.

use super::{Context, repeats};
use crate::diagnostic::{Diagnostic, Rule, quoted};

pub(super) fn check(cx: &mut Context) {
    for species in &cx.setup.species {
        for (names, what, result) in [
            (&species.types, "type", "its multipliers count twice"),
            (&species.abilities, "ability", "random teams pick it twice as often"),
            (&species.moves, "move", "this adds nothing"),
        ] {
            for (name, first) in repeats(names) {
                let message = format!("the {what} {} is listed twice", quoted(&name.value));
                let repeat = Diagnostic::new(Rule::RepeatedEntry, name.span, message).label(result);
                cx.report(repeat.related(first, "first listed here"));
            }
        }
    }
}
