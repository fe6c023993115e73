//! An entry that can never come into play.

use std::collections::HashSet;

use tiltyard_game::ir::MoveValue;
use tiltyard_game::vocabulary::{Kind, StatusKind};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};

use super::reachability::{all_places, brought_by, closure, entry, places};
use super::{Context, Doc, Example};
use crate::ast::{MaybeExt, Rules};
use crate::check::{Meaning, Typed};

pub(super) const DOC: Doc = Doc {
    rule: Rule::UnusedEntry,
    why: "A battle starts from the species' moves and abilities, the items and attachments, the commands, the fallback move, and the start and selectable fields. What their effects never lead to has no part in the game; often a list has been left unfinished. A term or a named formula that no formula reads has none either.",
    example: Some(Example {
        file: "Fields.json",
        bad: r#"{"id": "fog"}"#,
        good: r#"{"id": "fog", "selectable": true}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    let Some(rules) = cx.rules().filter(|_| cx.game_has_no_errors) else { return };
    let setup = cx.setup;
    let mut roots: Vec<_> = places(
        cx,
        Kind::Move,
        setup
            .species
            .iter()
            .flat_map(|species| &species.moves)
            .chain(&rules.fallback_move)
            .chain(&rules.commands),
    )
    .collect();
    roots.extend(places(cx, Kind::Ability, setup.species.iter().flat_map(|species| &species.abilities)));
    roots.extend(places(cx, Kind::Field, rules.start_fields.iter().flat_map(|start| &start.field)));
    roots.extend(all_places(setup).filter(|&(kind, at)| match kind {
        Kind::Item => rules.held_items.value() == Some(true),
        Kind::Status => setup.statuses[at].kind.value() == Some(StatusKind::Attachment),
        Kind::Field => setup.fields[at].selectable.value() == Some(true),
        _ => false,
    }));
    unread(cx, rules);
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
