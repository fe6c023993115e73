//! A species with no way to deal damage.

use std::collections::HashMap;

use tiltyard_game::vocabulary::{Kind, StackUse};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};

use super::reachability::{all_places, brought_by, closure, entry, places};
use super::{Context, Doc, Example};
use crate::ast::{MaybeExt, Trigger};

pub(super) const DOC: Doc = Doc {
    rule: Rule::HarmlessSpecies,
    why: "None of its moves or abilities deals damage, itself or through a status, a field or another move. Left alone on the field, it can win only by the fallback move or an item.",
    example: Some(Example {
        file: "Bakemons.json",
        bad: r#"{"id": "newt", "baseStats": {"hp": 50, "atk": 50, "def": 50, "spe": 50}, "moves": ["brace"]}"#,
        good: r#"{"id": "newt", "baseStats": {"hp": 50, "atk": 50, "def": 50, "spe": 50}, "moves": ["brace", "jab"]}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    let setup = cx.setup;
    if !cx.game_has_no_errors {
        return;
    }
    let hurts = |place: &(Kind, usize)| {
        let strikes = place.0 == Kind::Move
            && setup.moves[place.1].power.is_some()
            && cx.harmless_category(&setup.moves[place.1].category).is_none();
        let mut effects = entry(setup, *place)
            .into_iter()
            .flat_map(|(_, triggers)| triggers)
            .flat_map(Trigger::all_effects);
        strikes
            || (place.0 == Kind::Status
                && setup.statuses[place.1]
                    .per_stack
                    .as_ref()
                    .is_some_and(|per_stack| per_stack.usage.value() == Some(StackUse::Damage)))
            || effects.any(|(effect, _)| effect.kind.value.facts().can_knock_out)
    };
    let mut sources = HashMap::<_, Vec<_>>::new();
    all_places(setup).for_each(|place| {
        brought_by(cx, place).for_each(|brought| sources.entry(brought).or_default().push(place))
    });
    let harmful = closure(all_places(setup).filter(hurts).collect(), |place| {
        sources.get(&place).into_iter().flatten().copied()
    });
    for species in &setup.species {
        let can_deal_damage = places(cx, Kind::Move, &species.moves)
            .chain(places(cx, Kind::Ability, &species.abilities))
            .any(|place| harmful.contains(&place));
        if let Some(id) = species.entry.id.as_ref().filter(|_| !can_deal_damage) {
            let message = format!("no move or ability of {} can ever deal damage", quoted(&id.value));
            cx.report(Diagnostic::new(Rule::HarmlessSpecies, id.span, message));
        }
    }
}
