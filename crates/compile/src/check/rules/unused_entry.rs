//! An entry that can never come into play.

use std::collections::HashSet;

use tiltyard_game::ir::MoveValue;
use tiltyard_game::vocabulary::Kind;
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};

use super::play::Play;
use super::reachability::{all_places, entry};
use super::{Context, Doc, Example};
use crate::ast::{MaybeExt, Rules};
use crate::check::{Meaning, Typed};

pub(super) const DOC: Doc = Doc {
    rule: Rule::UnusedEntry,
    why: "A battle starts from the species' moves and abilities, the items and attachments, the commands, the fallback move, the start and selectable fields, and what bags and enemies' teams hold. What their effects never lead to has no part in the game; often a list has been left unfinished. A term or a named formula that no formula reads has none either.",
    example: Some(Example {
        file: "Fields.json",
        bad: r#"{"id": "fog", "statModifiers": {"spe": 0.8}}"#,
        good: r#"{"id": "fog", "statModifiers": {"spe": 0.8}, "selectable": true}"#,
    }),
    fix: None,
};

pub(super) fn check<'a>(cx: &mut Context<'a>, play: &Play<'a>) {
    let setup = cx.setup;
    unread(cx, play.rules);
    for place in all_places(setup).filter(|place| !play.reached.contains(place)) {
        let Some(id) = entry(setup, place).and_then(|(entry, _)| entry.id.as_ref()) else { continue };
        let is_consumable = place.0 == Kind::Move && setup.moves[place.1].consumable.value() == Some(true);
        let why = if is_consumable { "no bag or reward holds the consumable" } else { why_unused(place.0) };
        let message = format!("{why} {}", quoted(&id.value));
        cx.report(Diagnostic::new(Rule::UnusedEntry, id.span, message));
    }
}

/// The words before the entry's id.
pub(super) fn why_unused(kind: Kind) -> &'static str {
    match kind {
        Kind::Move => "no species learns the move",
        Kind::Ability => "no species has the ability",
        Kind::Item => "`heldItems` is false, so nothing can hold the item",
        Kind::Status => "nothing in play applies the status",
        _ => "nothing in play sets the field",
    }
}

fn unread(cx: &mut Context, rules: &Rules) {
    if rules.terms.is_empty() && rules.formulas.is_empty() {
        return;
    }
    let read = cx.formulas.iter().flat_map(Typed::nodes).filter_map(|node| match node.meaning {
        Meaning::Total(_, at) => Some((Kind::Term, at)),
        Meaning::MoveValue(_, MoveValue::Term(at)) => Some((Kind::Term, at as usize)),
        Meaning::Named(at, _) => Some((Kind::Formula, at)),
        _ => None,
    });
    let read: HashSet<_> = read.collect();
    let terms = rules.terms.iter().enumerate().map(|(at, term)| ((Kind::Term, at), &term.entry));
    let formulas =
        rules.formulas.iter().enumerate().map(|(at, formula)| ((Kind::Formula, at), &formula.entry));
    for (place, id) in terms
        .chain(formulas)
        .filter(|(place, _)| !read.contains(place))
        .filter_map(|(place, entry)| Some((place, entry.id.as_ref()?)))
    {
        cx.report(Diagnostic::new(
            Rule::UnusedEntry,
            id.span,
            format!("no formula reads the {} {}", place.0.name(), quoted(&id.value)),
        ));
    }
}
