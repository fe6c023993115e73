//! A percentage where a fraction or a multiplier belongs.

use tiltyard_game::vocabulary::{EffectKind, Unit, effect};
use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Rule};
use tiltyard_syntax::source::Span;

use super::measures::{
    Measure, PERCENTAGES, compared_percent_of_max_hp, compares_hp_with_percent, measure, mismatch,
    percent_of_max_hp, rescaled, shifted,
};
use super::{Context, Doc, Example};
use crate::ast::{FormulaId, MaybeExt};
use crate::check::Typed;

pub(super) const DOC: Doc = Doc {
    rule: Rule::PercentForFraction,
    why: "`hitChance`, `critChance`, `critBonus`, `random()` and `hp / maxHp` run from 0 to 1, and a multiplier of 1 changes nothing. A `critChance` of `6.25` makes every hit critical.",
    example: Some(Example {
        file: "Rules.json",
        bad: r#"{"critChance": 6.25}"#,
        good: r#"{"critChance": 0.0625}"#,
    }),
    fix: Some("Unsafe: divides a literal by 100."),
};

pub(super) fn check(cx: &mut Context) {
    for (formula, findings) in cx.setup.formulas.iter().zip(cx.ranges) {
        for &(outcome, range) in &findings.outcomes {
            let is_percent = measure(outcome) == Some(Measure::Percent);
            let fact = match formula.unit {
                Unit::Fraction if is_percent || range.low > 1.0 || range.high < -1.0 => {
                    "this key takes a chance from 0 to 1"
                }
                Unit::Multiplier
                    if is_percent || range.single().is_some_and(|value| PERCENTAGES.contains(&value)) =>
                {
                    "this key takes a multiplier"
                }
                _ => continue,
            };
            cx.report(finding(outcome.span, fact).fix(rescaled(outcome, -2)));
        }
    }
    for cell in cx.setup.types.chart.iter().flat_map(|(_, row)| row).filter_map(|(_, cell)| *cell) {
        if PERCENTAGES.contains(&cell.value) {
            let fix = shifted(cell.value, -2).map(|multiplier| Fix::replace(cell.span, multiplier));
            cx.report(finding(cell.span, "the chart holds multipliers").fix(fix));
        }
    }
    for node in cx.formulas.iter().flat_map(Typed::nodes) {
        if let Some((wrong, Measure::Fraction)) = mismatch(node) {
            cx.report(finding(node.span, "this compares with a fraction").fix(rescaled(wrong, -2)));
        } else if let Some(wrong) = compared_percent_of_max_hp(node) {
            cx.report(finding(wrong.span, "a share of maximum HP is from 0 to 1").fix(rescaled(wrong, -2)));
        } else if compares_hp_with_percent(node) {
            let unlike =
                Diagnostic::new(Rule::MismatchedComparison, node.span, "this compares whole HP with a share");
            cx.report(
                unlike
                    .help("compare `hp` with a part of `maxHp`, or `hpPercent` with a number from 0 to 100"),
            );
        }
    }
    for (effect, _) in cx.setup.triggers().flat_map(|trigger| trigger.all_effects()) {
        let amount = effect
            .get::<FormulaId>(&effect::AMOUNT)
            .value()
            .filter(|_| effect.kind.value != EffectKind::Gauge);
        if let Some(wrong) = amount.and_then(|id| percent_of_max_hp(&cx.formulas[id.0])) {
            cx.report(finding(wrong.span, "a share of maximum HP is from 0 to 1").fix(rescaled(wrong, -2)));
        }
    }
}

fn finding(span: Span, fact: &str) -> Diagnostic {
    Diagnostic::new(Rule::PercentForFraction, span, format!("{fact}, and this looks like a percentage"))
        .help("1 is the whole; divide by 100")
}
