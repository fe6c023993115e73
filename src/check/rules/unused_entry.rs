//! An entry that can never come into play.

use super::reach::{all_places, brought_by, closure, entry, places};
use super::{Context, Doc, Example};
use crate::ast::MaybeExt;
use crate::diagnostic::{Diagnostic, Rule, quoted};
use crate::vocabulary::Kind;

pub(super) const DOC: Doc = Doc {
    rule: Rule::UnusedEntry,
    why: "A battle starts from the species' moves and abilities, the items, the fallback move, and the start and selectable fields. What their effects never lead to has no part in the game; often a list has been left unfinished.",
    example: Some(Example {
        file: "Fields.json",
        bad: r#"{"id": "fog"}"#,
        good: r#"{"id": "fog", "selectable": true}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    let Some(rules) = cx.rules().filter(|_| cx.game_is_sound) else { return };
    let setup = cx.setup;
    let mut roots: Vec<_> =
        places(cx, Kind::Move, setup.species.iter().flat_map(|it| &it.moves).chain(&rules.fallback_move))
            .collect();
    roots.extend(places(cx, Kind::Ability, setup.species.iter().flat_map(|it| &it.abilities)));
    roots.extend(places(cx, Kind::Field, rules.start_fields.iter().flat_map(|it| &it.field)));
    roots.extend(all_places(setup).filter(|&(kind, at)| match kind {
        Kind::Item => rules.held_items.value() == Some(true),
        Kind::Field => setup.fields[at].selectable.value() == Some(true),
        _ => false,
    }));
    let reached = closure(roots, |place| brought_by(cx, place));
    for place in all_places(setup).filter(|place| !reached.contains(place)) {
        let Some(id) = entry(setup, place).and_then(|(entry, _)| entry.id.as_ref()) else { continue };
        let why = match place.0 {
            Kind::Move => "no species learns the move",
            Kind::Ability => "no species has the ability",
            Kind::Item => "`heldItems` is false, so nothing can hold the item",
            Kind::Status => "nothing in play applies the status",
            _ => "nothing in play sets the field",
        };
        cx.report(Diagnostic::new(Rule::UnusedEntry, id.span, format!("{why} {}", quoted(&id.value))));
    }
}
