//! Tells percentages from fractions, for the two rules about mixing them up.

use tiltyard_game::vocabulary::{Function, MonsterField, MoveField, Variable};
use tiltyard_syntax::diagnostic::Fix;
use tiltyard_syntax::formula::Binary;

use crate::check::{Meaning, Typed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// From 0 to 100.
    Percent,
    /// From 0 to 1.
    Fraction,
    /// Whole hit points.
    Hp,
}

/// What a value measures, where the formula makes that plain.
pub fn measure(typed: &Typed) -> Option<Measure> {
    use MonsterField::{Gauge, Hp, HpPercent, MaxHp};
    // Scaling by a modest constant, or adding one, keeps the measure.
    let is_modest = |factor: &Typed| factor.literal().is_some_and(|number| (0.1..=10.0).contains(&number));
    match &typed.meaning {
        Meaning::MonsterField(_, HpPercent | Gauge) | Meaning::MoveField(MoveField::Accuracy) => {
            Some(Measure::Percent)
        }
        Meaning::MonsterField(_, Hp | MaxHp) | Meaning::Variable(Variable::HpBefore) => Some(Measure::Hp),
        Meaning::Call(Function::Random, arguments) if arguments.is_empty() => Some(Measure::Fraction),
        Meaning::Binary(operator, operands) => {
            let [left, right] = &**operands;
            match (operator, left.literal(), right.literal()) {
                (Binary::Divide, _, None) if matches!(right.meaning, Meaning::MonsterField(_, MaxHp)) => {
                    if is_hundred_times_hp(left) {
                        return Some(Measure::Percent);
                    }
                    (measure(left)? == Measure::Hp).then_some(Measure::Fraction)
                }
                (Binary::Subtract, None, None) => measure(right)
                    .filter(|&measured| measured == Measure::Hp && measure(left) == Some(measured)),
                (Binary::Divide, _, Some(100.0)) => {
                    (measure(left)? == Measure::Percent).then_some(Measure::Fraction)
                }
                (Binary::Multiply, _, Some(100.0)) => {
                    (measure(left)? == Measure::Fraction).then_some(Measure::Percent)
                }
                (Binary::Multiply, ..) if is_modest(right) => {
                    measure(left).filter(|&measured| measured == Measure::Percent)
                }
                (Binary::Add | Binary::Subtract, _, Some(_)) => {
                    measure(left).filter(|&measured| measured == Measure::Percent)
                }
                (Binary::Subtract, Some(100.0), _) => {
                    measure(right).filter(|&measured| measured == Measure::Percent)
                }
                (Binary::Subtract, Some(1.0), _) => {
                    measure(right).filter(|&measured| measured == Measure::Fraction)
                }
                _ => None,
            }
        }
        _ => None,
    }
}

fn is_hundred_times_hp(typed: &Typed) -> bool {
    let Meaning::Binary(Binary::Multiply, factors) = &typed.meaning else { return false };
    factors.iter().any(|factor| factor.literal() == Some(100.0))
        && factors.iter().any(|factor| measure(factor) == Some(Measure::Hp))
}

/// The value of a literal, or of one written as a quotient: `1 / 4`.
fn number(typed: &Typed) -> Option<f64> {
    match &typed.meaning {
        Meaning::Binary(Binary::Divide, operands) => Some(operands[0].literal()? / operands[1].literal()?),
        _ => typed.literal(),
    }
}

/// For a comparison of unlike measures: the side that is on the wrong scale, and what the other measures.
pub fn mismatch(typed: &Typed) -> Option<(&Typed, Measure)> {
    let Meaning::Binary(operator, operands) = &typed.meaning else { return None };
    if !operator.gives_truth() || matches!(operator, Binary::And | Binary::Or) {
        return None;
    }
    let [left, right] = &**operands;
    [(left, right), (right, left)].into_iter().find_map(|(known, other)| {
        let wanted = measure(known)?;
        let is_wrong = match (wanted, number(other)) {
            (Measure::Percent | Measure::Hp, Some(value)) => 0.0 < value && value < 1.0,
            (Measure::Fraction, Some(value)) => value >= 2.0,
            (Measure::Percent, None) => measure(other) == Some(Measure::Fraction),
            _ => false,
        };
        is_wrong.then_some((other, wanted))
    })
}

/// Moves the point of a literal: two places to the right for a `shift` of 2.
pub fn rescaled(typed: &Typed, shift: i32) -> Option<Fix> {
    Some(Fix::replace(typed.span, shifted(typed.literal()?, shift)?))
}

/// Going through text keeps 0.07 from becoming 7.000000000000001.
pub fn shifted(value: f64, shift: i32) -> Option<String> {
    format!("{value}e{shift}").parse::<f64>().ok().map(|number| number.to_string())
}
