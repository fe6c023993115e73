//! A move's trigger on an event that only abilities, items, statuses and fields can listen to.

use tiltyard_game::vocabulary::{Event, Word};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, listed};

use super::{Context, Doc, Example};

pub(super) const DOC: Doc = Doc {
    rule: Rule::EventNotForMoves,
    why: "A move's triggers run only while it is being used. For anything later, apply a status or use a `delay`.",
    example: Some(Example {
        file: "Moves.json",
        bad: r#"{"id": "zap", "category": "blow", "triggers": [{"on": "turnEnd", "effects": []}]}"#,
        good: r#"{"id": "zap", "category": "blow", "triggers": [{"on": "afterMove", "effects": []}]}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    let allowed: Vec<_> =
        Event::ALL.iter().filter(|event| event.facts().for_moves).map(|event| event.text()).collect();
    let events =
        cx.setup.moves.iter().flat_map(|a_move| &a_move.triggers).filter_map(|trigger| trigger.event);
    for event in events.filter(|event| !event.value.facts().for_moves) {
        let message = format!("a move's trigger cannot listen to `{}`", event.value.text());
        let help = format!("moves have {}; for any other, apply a status", listed(allowed.iter().copied()));
        cx.report(Diagnostic::new(Rule::EventNotForMoves, event.span, message).help(help));
    }
}
