//! A damage or hit formula that leaves out something that the rest of the setup provides for it.

use std::collections::{HashMap, HashSet};

use tiltyard_game::vocabulary::{Function, MoveField, Slot, Unit, Variable};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};
use tiltyard_syntax::source::Setting;

use super::{Context, Doc, Example};
use crate::ast::{FormulaId, MaybeExt, Rules};
use crate::check::Meaning;

pub(super) const DOC: Doc = Doc {
    rule: Rule::IgnoredInput,
    why: "The chart, a move's power, a crit, an accuracy, a defence, base stats and stat points count only as far as the formulas use them. A damage formula without `effectiveness` still logs that a hit was strong, and deals the same. An input that a hit type or a multiplier uses instead is not reported.",
    example: Some(Example {
        file: "Rules.json",
        bad: r#"{"damage": "move.power * attack / defense * crit"}"#,
        good: r#"{"damage": "move.power * attack / defense * effectiveness * crit"}"#,
    }),
    fix: None,
};

type Reads = fn(&Meaning) -> bool;

pub(super) fn check(cx: &mut Context) {
    let Some(rules) = cx.rules() else { return };
    let (setup, moves) = (cx.setup, || cx.setup.moves.iter());
    let mut cells = setup.types.chart.iter().flat_map(|(_, row)| row).filter_map(|(_, cell)| cell.value());
    let has_chart =
        cells.any(|cell| cell != 1.0 && cell != 0.0) && moves().any(|a_move| a_move.element.is_some());
    let inputs: [(bool, Reads, &str); 3] = [
        (
            has_chart,
            |meaning| {
                matches!(
                    meaning,
                    Meaning::Variable(Variable::Effectiveness) | Meaning::Call(Function::TypeMultiplier, _)
                )
            },
            "`effectiveness`, so the type chart changes no damage",
        ),
        (
            moves().any(|a_move| a_move.power.is_some()),
            |meaning| matches!(meaning, Meaning::MoveField(MoveField::Power)),
            "`move.power`, so every move hits alike",
        ),
        (
            cx.crits_happen(),
            |meaning| {
                matches!(meaning, Meaning::Variable(Variable::Crit | Variable::IsCrit | Variable::Crits))
            },
            "`crit`, so a critical hit deals no more",
        ),
    ];
    let has_accuracy = moves().any(|a_move| a_move.accuracy.value().is_some_and(|percent| percent < 100.0));
    let of_fields: Vec<_> = setup.fields.iter().filter_map(|field| field.rules.damage).collect();
    for (_, reads, consequence) in inputs.into_iter().filter(|input| input.0) {
        let is_used_elsewhere = setup.formulas.iter().zip(cx.formulas).any(|(formula, typed)| {
            let scales = formula.place.slot == Slot::HitTypeFormula || formula.unit == Unit::Multiplier;
            scales && typed.nodes().any(|node| reads(&node.meaning))
        });
        let steps = rules.before_damage.iter().flat_map(|step| [step.condition, step.attack, step.defense]);
        let mut steps =
            steps.chain(rules.after_damage.iter().flat_map(|step| [step.condition, step.damage])).flatten();
        let is_used_elsewhere = is_used_elsewhere
            || steps.any(|step| cx.checked.runnable(step.value).nodes().any(|node| reads(&node.meaning)));
        for &damage in rules.damage.iter().chain(&of_fields).filter(|_| !is_used_elsewhere) {
            require(cx, damage, reads, &format!("this damage formula ignores {consequence}"));
        }
    }
    one_sided(cx, rules);
    of_stats(cx, rules);
    if let Some(chance) = rules.hit_chance.filter(|_| has_accuracy) {
        let reads = |meaning: &Meaning| matches!(meaning, Meaning::MoveField(MoveField::Accuracy));
        require(
            cx,
            chance,
            reads,
            "`hitChance` ignores `move.accuracy`, so every move that has one misses alike",
        );
    }
}

/// A damage formula that reads one of a category's two stats, and nothing in place of the other.
fn one_sided(cx: &mut Context, rules: &Rules) {
    let has_steps = !(rules.before_damage.is_empty() && rules.after_damage.is_empty());
    let Some(damage) = rules.damage.filter(|_| !has_steps) else { return };
    let reads = |test: Reads| cx.checked.runnable(damage.value).nodes().any(|node| test(&node.meaning));
    let has_own_defense = rules.categories.iter().any(|category| {
        category
            .attack
            .as_ref()
            .zip(category.defense.as_ref())
            .is_some_and(|(attack, defense)| attack.value != defense.value && !cx.is_hp_stat(defense))
    });
    let ignored = match (
        reads(|meaning| matches!(meaning, Meaning::Variable(Variable::Attack))),
        reads(|meaning| matches!(meaning, Meaning::Variable(Variable::Defense))),
    ) {
        _ if !has_own_defense
            || reads(|meaning| {
                matches!(meaning, Meaning::Stat(..) | Meaning::Total(..) | Meaning::Error)
            }) =>
        {
            return;
        }
        (true, false) => "`attack` but ignores `defense`",
        (false, true) => "`defense` but ignores `attack`",
        _ => return,
    };
    cx.report(Diagnostic::new(
        Rule::IgnoredInput,
        damage.with_key(),
        format!("this damage formula reads {ignored}"),
    ));
}

fn of_stats(cx: &mut Context, rules: &Rules) {
    let mut bases = HashMap::new();
    let all = cx.setup.species.iter().flat_map(|species| &species.base_stats);
    let differing: HashSet<_> = all
        .filter(|(stat, base)| *bases.entry(&*stat.value).or_insert(base.value()) != base.value())
        .map(|(stat, _)| &*stat.value)
        .collect();
    let own: HashSet<_> = rules.stat_formulas.iter().map(|(stat, _)| &*stat.value).collect();
    let of_differing = rules.stat_formulas.iter().filter(|(stat, _)| differing.contains(&*stat.value));
    let default = rules.default_stat_formula.filter(|_| !differing.is_subset(&own));
    for formula in of_differing.filter_map(|(_, formula)| *formula).chain(default) {
        let reads = |meaning: &Meaning| matches!(meaning, Meaning::Variable(Variable::Base | Variable::Peak));
        require(cx, formula, reads, "this stat formula ignores `base`, so every species is alike in it");
    }
    if let Some(total) = rules.points_total.filter(|total| total.value > 0 && cx.is_whole(rules.span))
        && !cx.reads(|meaning| matches!(meaning, Meaning::Variable(Variable::Points) | Meaning::Error))
    {
        let message = "no stat formula reads `points`, so stat points change nothing";
        cx.report(Diagnostic::new(Rule::IgnoredInput, total.with_key(), message));
    }
}

fn require(cx: &mut Context, formula: Setting<FormulaId>, reads: Reads, message: &str) {
    // What could not be checked may be a misspelling of the name that is wanted.
    if !cx
        .checked
        .runnable(formula.value)
        .nodes()
        .any(|node| reads(&node.meaning) || matches!(node.meaning, Meaning::Error))
    {
        cx.report(Diagnostic::new(Rule::IgnoredInput, formula.with_key(), message));
    }
}
