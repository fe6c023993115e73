//! Works a formula out for chosen inputs, to see which way it goes.

use tiltyard_game::ir::math;
use tiltyard_game::vocabulary::{Function, Purity};
use tiltyard_syntax::formula::is_true;

use crate::check::{Meaning, Typed};

/// `read` gives each name, battle function and comparison of ids. Dice fall in the middle.
pub(crate) fn value_at(typed: &Typed, read: &dyn Fn(&Typed) -> f64) -> f64 {
    let value = |typed| value_at(typed, read);
    match &typed.meaning {
        Meaning::Number(number) => *number,
        Meaning::Unary(operator, operand) => operator.apply(value(operand)),
        Meaning::Binary(operator, operands) if operands.iter().all(|operand| operand.ty.is_numeric()) => {
            operator.apply(value(&operands[0]), value(&operands[1]))
        }
        Meaning::If(parts) => value(&parts[if is_true(value(&parts[0])) { 1 } else { 2 }]),
        Meaning::Call(function, arguments) if function.signature().purity != Purity::ReadsBattle => {
            call(*function, &arguments.iter().map(value).collect::<Vec<_>>())
        }
        _ => read(typed),
    }
}

fn call(function: Function, arguments: &[f64]) -> f64 {
    match (function, arguments) {
        (Function::Min, _) => arguments.iter().copied().fold(f64::INFINITY, math::min),
        (Function::Max, _) => arguments.iter().copied().fold(f64::NEG_INFINITY, math::max),
        (Function::Floor, &[x]) => math::floor(x),
        (Function::Ceil, &[x]) => x.ceil(),
        (Function::Round, &[x]) => math::round(x),
        (Function::Abs, &[x]) => x.abs(),
        (Function::Sqrt, &[x]) => math::sqrt(x),
        (Function::Log2, &[x]) => math::log2(x),
        (Function::Pow, &[base, exponent]) => libm::pow(base, exponent),
        (Function::Clamp, &[x, low, high]) => math::clamp(x, low, high),
        (Function::MulDiv, &[a, b, c]) => math::mul_div(a, b, c),
        (Function::Saturate, &[gap, push]) => math::saturate(gap, push),
        (Function::Pick, [place, values @ ..]) => {
            values.get((*place as usize).saturating_sub(1)).or(values.last()).copied().unwrap_or(f64::NAN)
        }
        (Function::Random, []) => 0.5,
        (Function::Random | Function::Randint, &[a, b]) => a.midpoint(b),
        (Function::Chance | Function::Successes, _) => 0.0,
        _ => f64::NAN,
    }
}
