//! A fraction where a percentage belongs.

use tiltyard_game::vocabulary::{Function, Type, Unit};
use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Rule};
use tiltyard_syntax::source::Span;

use super::measures::{Measure, measure, mismatch, rescaled, shifted};
use super::{Context, Doc, Example};
use crate::check::{Meaning, Typed};

pub(super) const DOC: Doc = Doc {
    rule: Rule::FractionForPercent,
    why: "`accuracy`, every `chance`, `ignoreDefense`, `gauge`, `actionBar.start`, the `power` of `useMove`, `chance()`, `hpPercent` and `gauge` run from 0 to 100. An accuracy of `0.9` hits once in 111 tries.",
    example: Some(Example {
        file: "Moves.json",
        bad: r#"{"id": "zap", "category": "blow", "accuracy": 0.9}"#,
        good: r#"{"id": "zap", "category": "blow", "accuracy": 90}"#,
    }),
    fix: Some("Unsafe: multiplies a literal by 100."),
};

pub(super) fn check(cx: &mut Context) {
    for accuracy in cx
        .setup
        .moves
        .iter()
        .filter_map(|a_move| a_move.accuracy)
        .filter(|accuracy| 0.0 < accuracy.value && accuracy.value <= 1.0)
    {
        let fix = shifted(accuracy.value, 2).map(|percent| Fix::replace(accuracy.span, percent));
        cx.report(finding(accuracy.span, "`accuracy` is a percentage").fix(fix));
    }
    for (formula, findings) in cx.setup.formulas.iter().zip(cx.ranges) {
        let size = findings.range.high.abs().max(findings.range.low.abs());
        // A chance of 1% is a fair thing to want; 1% of a bar or of a defence is not.
        let is_small = match formula.unit {
            Unit::Chance => {
                size < 1.0
                    || (size == 1.0
                        && findings.range.single().is_none()
                        && findings.outcomes.iter().any(|outcome| is_share(outcome.0)))
            }
            Unit::Percent => size <= 1.0 || findings.range.single().is_some_and(|value| value.abs() < 2.0),
            _ => false,
        };
        for (outcome, _) in
            findings.outcomes.iter().filter(|(_, range)| is_small && range.single() != Some(0.0))
        {
            cx.report(finding(outcome.span, "this key takes a percentage").fix(rescaled(outcome, 2)));
        }
    }
    for node in cx.formulas.iter().flat_map(Typed::nodes) {
        match (&node.meaning, mismatch(node)) {
            (_, Some((wrong, Measure::Percent))) => {
                cx.report(finding(node.span, "this compares with a percentage").fix(rescaled(wrong, 2)));
            }
            (_, Some((_, Measure::Hp))) => {
                let wrong = Diagnostic::new(
                    Rule::FractionForPercent,
                    node.span,
                    "this compares whole HP with a fraction",
                );
                cx.report(wrong.help("for a share of its HP, compare `hpPercent` with a percentage"));
            }
            (Meaning::Call(Function::Chance, arguments), _) => {
                let is_fraction = |node: &&Typed| {
                    is_share(node) || node.literal().is_some_and(|value| 0.0 < value && value < 1.0)
                };
                for wrong in arguments.iter().filter(is_fraction) {
                    cx.report(finding(wrong.span, "`chance` takes a percentage").fix(rescaled(wrong, 2)));
                }
            }
            _ => {}
        }
    }
}

fn is_share(typed: &Typed) -> bool {
    typed.ty == Type::Truth || measure(typed) == Some(Measure::Fraction)
}

fn finding(span: Span, fact: &str) -> Diagnostic {
    Diagnostic::new(Rule::FractionForPercent, span, format!("{fact}, and this looks like a fraction"))
        .help("100 is the whole; multiply by 100")
}
