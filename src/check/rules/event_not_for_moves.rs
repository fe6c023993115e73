//! A move's trigger on an event that only abilities, items, statuses and fields hear.

use super::Context;
use crate::diagnostic::{Diagnostic, Rule, listed};
use crate::vocabulary::{Event, Word};

pub(super) fn check(cx: &mut Context) {
    let allowed: Vec<_> = Event::ALL.iter().filter(|it| it.facts().for_moves).map(|it| it.text()).collect();
    let events = cx.setup.moves.iter().flat_map(|it| &it.triggers).filter_map(|trigger| trigger.event);
    for event in events.filter(|event| !event.value.facts().for_moves) {
        let message = format!("a move's trigger cannot listen to `{}`", event.value.text());
        let help = format!("moves have {}; for any other, apply a status", listed(allowed.iter().copied()));
        cx.report(Diagnostic::new(Rule::EventNotForMoves, event.span, message).help(help));
    }
}
