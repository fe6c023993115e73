//! Values as shares of a whole that they cannot exceed, such as HP of maximum HP. Plain intervals lose that link.

use tiltyard_game::vocabulary::{Function, MonsterField, Place, Role, Variable};
use tiltyard_syntax::formula::{Binary, Unary};

use super::Interval;
use crate::check::{Meaning, Typed};

/// How deep a value is looked into, which keeps the walk linear.
const MAX_DEPTH: usize = 5;

/// A whole number of at least 1.
#[derive(Clone, Copy, PartialEq)]
pub enum Whole {
    MaxHp(Role),
    HitCount,
}

impl Whole {
    pub fn limit(self) -> &'static str {
        match self {
            Self::MaxHp(_) => "HP is from 0 to `maxHp`",
            Self::HitCount => "`hitIndex` is at most `hitCount`",
        }
    }
}

/// A value that is the whole times some number in the range.
#[derive(Clone, Copy)]
pub struct Share {
    pub whole: Whole,
    pub range: Interval,
}

pub fn share(typed: &Typed, place: Place) -> Option<Share> {
    share_within(typed, place, MAX_DEPTH)
}

/// How many times some monster's maximum HP a value is.
pub(crate) fn share_of_max_hp(typed: &Typed, place: Place) -> Option<Interval> {
    share(typed, place).filter(|share| matches!(share.whole, Whole::MaxHp(_))).map(|share| share.range)
}

fn share_within(typed: &Typed, place: Place, depth: usize) -> Option<Share> {
    let inner = |typed| share_within(typed, place, depth.checked_sub(1)?);
    let (all, part) = (Interval::new(1.0, 1.0), Interval::new(0.0, 1.0));
    let max_hp = |role| Whole::MaxHp(place.plain_role(role));
    let (whole, range) = match &typed.meaning {
        &Meaning::MonsterField(role, MonsterField::MaxHp) => (max_hp(role), all),
        &Meaning::MonsterField(role, MonsterField::Hp) => (max_hp(role), part),
        Meaning::Variable(Variable::HpBefore) => (max_hp(Role::Owner), part),
        Meaning::Variable(Variable::HitCount) => (Whole::HitCount, all),
        Meaning::Variable(Variable::HitIndex) => (Whole::HitCount, part),
        Meaning::Unary(Unary::Minus, operand) => {
            inner(operand).map(|share| (share.whole, share.range.negated()))?
        }
        // A whole multiple of the whole is a whole number, so rounding never passes one.
        Meaning::Call(function @ (Function::Floor | Function::Ceil | Function::Round), arguments) => {
            let Share { whole, range } = inner(arguments.first()?)?;
            let low = if *function == Function::Ceil { range.low } else { range.low.floor() };
            let high = if *function == Function::Floor { range.high } else { range.high.ceil() };
            (whole, Interval::new(low, high))
        }
        Meaning::Binary(operator, operands) => {
            let [left, right] = &**operands;
            let (share, by) = match (operator, left.literal(), right.literal()) {
                (Binary::Multiply | Binary::Divide, _, Some(number)) => {
                    (inner(left)?, Interval::exactly(number))
                }
                (Binary::Multiply, Some(number), _) => (inner(right)?, Interval::exactly(number)),
                (Binary::Add | Binary::Subtract, None, None) => {
                    let one = inner(left)?;
                    (one, inner(right).filter(|other| other.whole == one.whole)?.range)
                }
                _ => return None,
            };
            (share.whole, share.range.arithmetic(*operator, by))
        }
        _ => return None,
    };
    Some(Share { whole, range: Interval { whole: false, ..range } })
}
