//! Builds a formula from its parts, with constants folded and common shapes fused. No rewrite here changes a result:
//! operations keep their written order, and a constant changes sides only in an operation that commutes exactly.

use tiltyard_syntax::formula::{Binary, is_true};

use super::{Bounds, Chain, Expr, Fork, Inputs, Local, Operand, Query, Step, math};
use crate::vocabulary::Function;

/// Fuses such tests as `self.hp * 3 <= self.maxHp`.
fn hp_test(operator: Binary, left: &Expr, right: &Expr) -> Option<Expr> {
    let (role, factor) = match left {
        &Expr::Hp(role) => (role, 1.0),
        Expr::Chain(chain)
            if let (&Expr::Hp(role), &[Step::MultiplyConst(factor)]) = (&chain.first, &chain.steps[..]) =>
        {
            (role, factor)
        }
        _ => return None,
    };
    let [below, equal, above] = [-1.0, 0.0, 1.0].map(|difference| is_true(operator.apply(difference, 0.0)));
    let is_order =
        matches!(operator, Binary::Less | Binary::LessOrEqual | Binary::Greater | Binary::GreaterOrEqual);
    match *right {
        Expr::Fixed(of, place, 0.0) if of == role && is_order && factor.is_finite() => {
            Some(Expr::HpTest(role, Bounds { below, equal, above }, place, factor))
        }
        _ => None,
    }
}

pub fn arithmetic(operator: Binary, left: Expr, right: Expr) -> Expr {
    if let Some(test) = hp_test(operator, &left, &right) {
        return test;
    }
    let step = match (operator, right) {
        (Binary::Add, right) => {
            return commuting(left, right, |operand| {
                if let Expr::Const(c) = operand { Step::AddConst(c) } else { Step::Add(operand) }
            });
        }
        (Binary::Multiply, right) => {
            let step = |operand| match operand {
                Expr::Const(constant) => Step::MultiplyConst(constant),
                Expr::Local(local) => Step::MultiplyLocal(local),
                Expr::Fork(fork) => Step::MultiplyFork(*fork),
                Expr::Random(bounds)
                    if let [Expr::Const(low), Expr::Const(high)] = *bounds
                        && low < high =>
                {
                    Step::MultiplyRandom(low, high)
                }
                other => Step::Multiply(other),
            };
            return commuting(left, right, step);
        }
        (Binary::Subtract, Expr::Const(constant)) => Step::AddConst(-constant),
        (Binary::Divide, Expr::Const(divisor)) if has_exact_inverse(divisor) => {
            Step::MultiplyConst(1.0 / divisor)
        }
        (Binary::Divide, Expr::Const(divisor)) if divisor != 0.0 => Step::DivideConst(divisor),
        (Binary::Subtract, right) => Step::Subtract(right),
        (Binary::Divide, right) => Step::Divide(right),
        (Binary::Less, right) => Step::Less(right),
        (Binary::LessOrEqual, right) => Step::LessOrEqual(right),
        (Binary::Greater, Expr::Const(threshold)) if let Expr::Local(local) = left => {
            return Expr::Fork(Box::new(Fork { local, threshold, yes: 1.0, no: 0.0 }));
        }
        (Binary::Greater, right) => Step::Greater(right),
        (Binary::GreaterOrEqual, right) => Step::GreaterOrEqual(right),
        (Binary::Equal, right) => Step::Equal(right),
        (Binary::Power, right) => Step::Power(right),
        (Binary::And, right) => Step::And(right),
        (Binary::Or, right) => Step::Or(right),
        (_, right) => Step::Binary(operator, right),
    };
    then(left, step)
}

/// True of a power of two whose inverse is a normal number too.
fn has_exact_inverse(divisor: f64) -> bool {
    const FRACTION_BITS: u64 = (1 << 52) - 1;
    divisor.is_normal() && divisor.to_bits() & FRACTION_BITS == 0 && (1.0 / divisor).is_normal()
}

pub fn commuting(left: Expr, right: Expr, step: fn(Expr) -> Step) -> Expr {
    if matches!(left, Expr::Const(_)) { then(right, step(left)) } else { then(left, step(right)) }
}

pub fn select(condition: Expr, yes: f64, no: f64) -> Expr {
    let branch = |value| if is_true(value) { yes } else { no };
    Expr::Fork(Box::new(match condition {
        Expr::Local(local @ (Local::SameType | Local::IsCrit)) => Fork { local, threshold: 0.0, yes, no },
        Expr::Fork(fork) => Fork { yes: branch(fork.yes), no: branch(fork.no), ..*fork },
        _ => return then(condition, Step::Select(yes, no)),
    }))
}

/// `condition ? yes : no`.
pub fn branch(parts: [Expr; 3]) -> Expr {
    match parts {
        [Expr::Const(condition), yes, _] if is_true(condition) => yes,
        [Expr::Const(_), _, no] => no,
        [condition, Expr::Const(yes), Expr::Const(no)] => select(condition, yes, no),
        parts => Expr::If(Box::new(parts)),
    }
}

pub fn clamp(parts: [Expr; 3]) -> Expr {
    match parts {
        [Expr::Const(x), Expr::Const(low), Expr::Const(high)] => Expr::Const(math::clamp(x, low, high)),
        parts => Expr::Clamp(Box::new(parts)),
    }
}

pub fn pick(place: Expr, values: Vec<Expr>) -> Expr {
    match place {
        Expr::Const(place) => math::pick(place, &values).cloned().unwrap_or(Expr::Const(0.0)),
        place => Expr::Pick(Box::new((place, values))),
    }
}

pub fn call(query: Query) -> Expr {
    match (query.function, &query.arguments[..]) {
        (Function::HasStatus, &[Operand::Monster(role), Operand::Text(id)]) => Expr::HasStatus(role, id),
        _ => Expr::Query(Box::new(query)),
    }
}

pub fn not(operand: Expr) -> Expr {
    select(operand, 0.0, 1.0)
}

/// `value`, followed by one more step; folded if all that the step reads is constant.
pub fn then(value: Expr, step: Step) -> Expr {
    if let Step::MultiplyConst(1.0) = step {
        return value;
    }
    if let Expr::Const(constant) = value {
        let mut inputs = Constants { are_enough: true };
        let result = step.apply(constant, &mut inputs);
        if inputs.are_enough {
            return Expr::Const(result);
        }
    }
    match value {
        Expr::Chain(mut chain) => {
            match (chain.steps.last_mut(), step) {
                (Some(last @ &mut Step::DivideConst(divisor)), Step::Floor) => {
                    *last = Step::DivideConstFloor(divisor)
                }
                (Some(last @ &mut Step::Divide(Expr::Local(local))), Step::Floor) => {
                    *last = Step::DivideLocalFloor(local)
                }
                (Some(last @ &mut Step::MultiplyConst(factor)), Step::Floor) => {
                    *last = Step::MultiplyConstFloor(factor)
                }
                (Some(last @ &mut Step::AddConst(term)), Step::Floor) => *last = Step::AddConstFloor(term),
                (Some(last @ &mut Step::MultiplyLocal(one)), Step::MultiplyLocal(other)) => {
                    *last = Step::MultiplyLocals(one, other)
                }
                (_, step) => chain.steps.push(step),
            }
            Expr::Chain(chain)
        }
        first => Expr::Chain(Box::new(Chain { first, steps: vec![step] })),
    }
}

/// The inputs of a step that is being folded.
struct Constants {
    are_enough: bool,
}

impl Constants {
    fn unknown(&mut self) -> f64 {
        self.are_enough = false;
        0.0
    }
}

impl Inputs for Constants {
    fn expr(&mut self, expr: &Expr) -> f64 {
        if let Expr::Const(value) = expr { *value } else { self.unknown() }
    }

    fn local(&mut self, _: Local) -> f64 {
        self.unknown()
    }

    fn random(&mut self, _: f64, _: f64) -> f64 {
        self.unknown()
    }
}
