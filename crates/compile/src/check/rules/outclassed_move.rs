//! A move that nobody has a reason to pick.

use std::collections::HashSet;

use tiltyard_game::vocabulary::{Kind, MoveField, Slot};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};

use super::reachability::places;
use super::{Context, Doc, Example};
use crate::ast::{MaybeExt, Move, Name, Rules};
use crate::check::Meaning;

pub(super) const DOC: Doc = Doc {
    rule: Rule::OutclassedMove,
    why: "Every species that learns it also learns a move of the same type, category, target and flags that is no worse in power, hits, accuracy, priority, PP and cooldown, and better in one. Moves with triggers, charges, costs, terms or formulas are not compared. In Pictuary the two are of one monster, and the better may also have more blocks that plainly help, or fewer that plainly harm.",
    example: Some(Example {
        file: "Bakemons.json",
        bad: r#"{"id": "newt", "baseStats": {"hp": 50, "atk": 50, "def": 50, "spe": 50}, "moves": ["jab", "nudge"]}"#,
        good: r#"{"id": "newt", "baseStats": {"hp": 50, "atk": 50, "def": 50, "spe": 50}, "moves": ["jab"]}"#,
    }),
    fix: None,
};

/// A move is compared with at most this many others, which keeps huge learnsets linear.
const MAX_COMPARED: usize = 300;

pub(super) fn check(cx: &mut Context) {
    let Some(rules) = cx.rules().filter(|_| cx.game_has_no_errors) else { return };
    let setup = cx.setup;
    // A formula that singles moves out, or favours weak ones, can make any of them worth having.
    let plays_favourites = setup.formulas.iter().zip(cx.formulas).any(|(formula, typed)| {
        typed.nodes().any(|node| match node.meaning {
            _ if formula.place.slot == Slot::Rule => false,
            Meaning::MoveField(MoveField::Move | MoveField::Name) => true,
            Meaning::MoveField(MoveField::Power) => formula.place.slot != Slot::DamageFormula,
            _ => false,
        })
    });
    if plays_favourites {
        return;
    }
    let learnsets: Vec<Vec<_>> = setup
        .species
        .iter()
        .map(|species| places(cx, Kind::Move, &species.moves).map(|(_, at)| at).collect())
        .collect();
    let (mut learners, mut learns) = (vec![Vec::new(); setup.moves.len()], HashSet::new());
    for (species, at) in
        learnsets.iter().enumerate().flat_map(|(species, moves)| moves.iter().map(move |&at| (species, at)))
    {
        learners[at].push(species);
        learns.insert((species, at));
    }
    let qualities: Vec<_> = setup.moves.iter().map(|a_move| qualities(cx, rules, a_move)).collect();
    for (at, a_move) in setup.moves.iter().enumerate() {
        let (Some(own), Some(&first)) = (qualities[at], learners[at].first()) else { continue };
        let better = learnsets[first].iter().take(MAX_COMPARED).find(|&&rival| {
            qualities[rival].is_some_and(|theirs| {
                theirs != own && theirs.iter().zip(own).all(|(theirs, own)| *theirs >= own)
            }) && is_alike(a_move, &setup.moves[rival])
                && learners[at].iter().all(|&species| learns.contains(&(species, rival)))
        });
        if let Some((id, better)) =
            a_move.entry.id.as_ref().zip(better.and_then(|&rival| setup.moves[rival].entry.id.as_ref()))
        {
            let message = format!(
                "{} is no match for {}, which all its learners also learn",
                quoted(&id.value),
                quoted(&better.value)
            );
            cx.report(
                Diagnostic::new(Rule::OutclassedMove, id.span, message)
                    .related(better.span, "this is as good in every way, and better in one"),
            );
        }
    }
}

/// The numbers of a plain damaging move, each such that more is better.
fn qualities(cx: &Context, rules: &Rules, a_move: &Move) -> Option<[f64; 6]> {
    let is_plain = a_move.triggers.is_empty()
        && a_move.charge.is_none()
        && a_move.costs.is_empty()
        && a_move.terms.is_empty()
        && a_move.requires.is_none()
        && a_move.max_targets.is_none()
        && a_move.range.is_none()
        && a_move.pattern.is_none()
        && a_move.recipe.is_none()
        && a_move.crit_bonus.is_none()
        && a_move.ignore_defense.is_none();
    let uses = a_move
        .pp
        .value()
        .filter(|&pp| pp > 0 && rules.pp.value() == Some(true))
        .map_or(f64::INFINITY, f64::from);
    let cooldown = a_move.cooldown.value().filter(|_| rules.cooldowns.value() == Some(true)).unwrap_or(0);
    let (power, hits) =
        cx.setup.constant(&a_move.power).zip(cx.setup.constant(&a_move.hits)).filter(|_| is_plain)?;
    Some([
        power,
        hits,
        a_move.accuracy.value().unwrap_or(f64::INFINITY),
        a_move.priority.value()?.into(),
        uses,
        -f64::from(cooldown),
    ])
}

fn is_alike(one: &Move, other: &Move) -> bool {
    fn texts<'a>(names: impl IntoIterator<Item = &'a Name>) -> HashSet<&'a str> {
        names.into_iter().map(|name| name.value.as_str()).collect()
    }
    let text = |name: &Option<Name>| name.as_ref().map(|name| name.value.clone());
    one.target.value() == other.target.value()
        && one.hit_accuracy.value() == other.hit_accuracy.value()
        && text(&one.element) == text(&other.element)
        && text(&one.category) == text(&other.category)
        && texts(&one.flags) == texts(&other.flags)
}
