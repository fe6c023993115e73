//! A damage or hit formula that leaves out something that the rest of the setup provides for it.

use tiltyard_game::vocabulary::{Function, MoveField, Slot, Unit, Variable};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};
use tiltyard_syntax::source::Setting;

use super::{Context, Doc, Example};
use crate::ast::{FormulaId, MaybeExt};
use crate::check::Meaning;

pub(super) const DOC: Doc = Doc {
    rule: Rule::IgnoredInput,
    why: "The chart, a move's power, a crit and an accuracy count only as far as the formulas use them. A damage formula without `effectiveness` still logs that a hit was strong, and deals the same. An input that a hit type or a multiplier uses instead is not reported.",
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
