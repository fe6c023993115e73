//! Lists what a battle may reach, for coverage.

use tiltyard_game::ir::{Mechanism, MechanismKind as Is};
use tiltyard_game::vocabulary::Slot;
use tiltyard_syntax::formula::Binary;

use crate::ast::lists::PriorityList;
use crate::ast::{Entry, Passive};
use crate::check::{Checked, Meaning, Typed};

/// In the order of their places.
pub fn list(Checked { setup, formulas, .. }: &Checked) -> Vec<Mechanism> {
    let mut all = Vec::new();
    let mut add = |kind, entries: &mut dyn Iterator<Item = &Entry>| {
        all.extend(entries.flat_map(|entry| &entry.id).map(|id| Mechanism {
            kind,
            span: id.span,
            guard: None,
        }));
    };
    fn entry(passive: &Passive) -> &Entry {
        &passive.entry
    }
    add(Is::Move, &mut setup.moves.iter().map(|def| &def.entry));
    add(Is::Ability, &mut setup.abilities.iter().map(entry));
    add(Is::Item, &mut setup.items.iter().map(entry));
    add(Is::Status, &mut setup.statuses.iter().map(|status| entry(&status.passive)));
    add(Is::Field, &mut setup.fields.iter().map(|field| entry(&field.passive)));
    add(
        Is::HitType,
        &mut setup.rules.iter().flat_map(|rules| &rules.hit_types).map(|hit_type| &hit_type.entry),
    );
    let events = setup.triggers().flat_map(|trigger| trigger.event);
    all.extend(events.map(|event| Mechanism { kind: Is::Trigger, span: event.span, guard: None }));
    let of_battle =
        formulas.iter().zip(&setup.formulas).filter(|(_, formula)| formula.place.slot != Slot::Rule);
    all.extend(of_battle.flat_map(|(typed, _)| typed.nodes()).flat_map(branches));
    let rules = setup.lists.iter().flat_map(PriorityList::all_rules).filter(|rule| rule.drawn().is_empty());
    all.extend(rules.map(|rule| Mechanism { kind: Is::Rule, span: rule.span, guard: None }));
    all.sort_by_key(|mechanism| mechanism.span);
    // Entries that extend one other share its triggers and formulas.
    all.dedup_by_key(|mechanism| (mechanism.span, mechanism.kind));
    all
}

fn branches(node: &Typed) -> impl Iterator<Item = Mechanism> {
    let results: &[bool] = match node.meaning {
        Meaning::If(_) => &[true, false],
        Meaning::Binary(Binary::And, _) => &[true],
        Meaning::Binary(Binary::Or, _) => &[false],
        _ => &[],
    };
    let parts = node.children();
    // All the parts of a default formula, which stands in no file, have one span.
    let written = parts.iter().skip(1).zip(results).filter(|(branch, _)| branch.span != node.span);
    written.map(|(branch, &result)| Mechanism {
        kind: Is::Branch,
        span: branch.span,
        guard: Some((parts[0].span, result)),
    })
}
