//! Tells percentages from fractions, for the rules about mixing them up.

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

/// Multipliers in this range are taken for percentages.
pub const PERCENTAGES: std::ops::RangeInclusive<f64> = 20.0..=400.0;

/// Whether a function's result is about the size of its largest argument.
pub fn keeps_size(function: Function) -> bool {
    matches!(function, Function::Floor | Function::Ceil | Function::Round | Function::Max)
}

/// The factor in `maxHp * 25`, if it is one that only makes sense as a percentage.
pub fn percent_of_max_hp(amount: &Typed) -> Option<&Typed> {
    let Meaning::Binary(Binary::Multiply, operands) = &amount.meaning else { return None };
    let is_max_hp = |node: &Typed| matches!(node.meaning, Meaning::MonsterField(_, MonsterField::MaxHp));
    let is_percentage = |node: &&Typed| node.literal().is_some_and(|factor| (5.0..100.0).contains(&factor));
    operands.iter().find(is_percentage).filter(|_| operands.iter().any(is_max_hp))
}

/// Both ways round, the two sides of a comparison.
fn compared(typed: &Typed) -> impl Iterator<Item = (&Typed, &Typed)> {
    let sides = match &typed.meaning {
        Meaning::Binary(operator, sides)
            if operator.gives_truth() && !matches!(operator, Binary::And | Binary::Or) =>
        {
            Some(&**sides)
        }
        _ => None,
    };
    sides.into_iter().flat_map(|[left, right]| [(left, right), (right, left)])
}

/// That factor, in a comparison with plain HP or damage.
pub fn compared_percent_of_max_hp(typed: &Typed) -> Option<&Typed> {
    let is_hp = |side: &Typed| {
        measure(side) == Some(Measure::Hp) || matches!(side.meaning, Meaning::Variable(Variable::Damage))
    };
    compared(typed).find_map(|(known, other)| percent_of_max_hp(other).filter(|_| is_hp(known)))
}

/// As in `hpPercent < maxHp / 4`.
pub fn compares_hp_with_percent(typed: &Typed) -> bool {
    let is_hp = |side: &Typed| match side.children() {
        [scaled, factor]
            if matches!(side.meaning, Meaning::Binary(Binary::Multiply | Binary::Divide, _))
                && factor.literal().is_some() =>
        {
            measure(scaled) == Some(Measure::Hp)
        }
        _ => measure(side) == Some(Measure::Hp),
    };
    compared(typed).any(|(known, other)| {
        is_hp(other) && matches!(measure(known), Some(Measure::Percent | Measure::Fraction))
    })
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
    compared(typed).find_map(|(known, other)| {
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
