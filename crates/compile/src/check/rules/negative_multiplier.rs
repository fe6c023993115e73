//! A multiplier below zero.

use tiltyard_game::vocabulary::Unit;
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};

use super::{Context, Doc, Example};

pub(super) const DOC: Doc = Doc {
    rule: Rule::NegativeMultiplier,
    why: "A multiplier is not a change. `-0.25` does not take a quarter off: it makes the stat or the damage 0.",
    example: Some(Example {
        file: "Abilities.json",
        bad: r#"{"id": "knack", "statModifiers": {"spe": -0.25}}"#,
        good: r#"{"id": "knack", "statModifiers": {"spe": 0.75}}"#,
    }),
    fix: None,
};

pub(super) fn check(cx: &mut Context) {
    let multipliers =
        cx.setup.formulas.iter().zip(cx.ranges).filter(|(formula, _)| formula.unit == Unit::Multiplier);
    for (outcome, range) in multipliers.flat_map(|(_, findings)| &findings.outcomes) {
        if range.low < 0.0 && range.high <= 0.0 {
            let negative =
                Diagnostic::new(Rule::NegativeMultiplier, outcome.span, "a negative multiplier counts as 0");
            cx.report(negative.help("to take a quarter off, multiply by 0.75"));
        }
    }
}
