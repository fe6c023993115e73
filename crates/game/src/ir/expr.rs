//! A formula in its fast form: names resolved to slots, constants folded, and each run of
//! operators flattened to steps on one running value.

use tiltyard_syntax::formula::{Binary, divide, is_true, truth};

use super::{Probe, ResourceId, StatId, Sym, TermId, math};
use crate::vocabulary::{Function, MonsterField, MoveField, MovePart, Role, StatView, Variable};

/// A number that a formula's frame has a slot for. Each is the variable of that name. The variables that belong
/// to one kind of event or formula have no slot, and are read by [`Expr::Detail`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Local {
    Damage,
    Value,
    Attack,
    Defense,
    /// `move.power`, where a hit is always in progress.
    Power,
    HitIndex,
    HitCount,
    Effectiveness,
    IsCrit,
    SameType,
    Crit,
    Crits,
    Targets,
    Spent,
    /// As last seen, for when the status or field is gone.
    Stacks,
    /// Likewise.
    TurnsLeft,
}

impl Local {
    pub const COUNT: usize = Self::TurnsLeft as usize + 1;
}

/// The plain tag makes a match on it one load.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Expr {
    Const(f64),
    Local(Local),
    /// A number that only one kind of event or formula has, such as `hpBefore`.
    Detail(Variable),
    Hp(Role),
    /// Any other numeric field.
    Monster(Role, MonsterField),
    Stat(Role, Option<StatView>, StatId),
    Move(MoveField),
    MoveValue(Option<MovePart>, MoveValue),
    Resource(Role, ResourceId),
    Total(Role, TermId),
    Round,
    Action,
    Counter,
    LastDamage,
    Phase,
    FirstEffectiveness,
    Turn,
    Allies,
    Enemies,
    Stacks,
    TurnsLeft,
    /// [`Local::TurnsLeft`], which no fused step reads.
    LastTurnsLeft,
    /// A value that never changes for a monster, such as `floor(self.maxHp / 16)`, by its place
    /// in [`Game::fixed`](super::Game::fixed); and the value for an absent monster.
    Fixed(Role, u8, f64),
    Fork(Box<Fork>),
    /// Compares a monster's HP, times the factor, with one of its fixed values.
    HpTest(Role, Bounds, u8, f64),
    Chain(Box<Chain>),
    If(Box<[Expr; 3]>),
    Clamp(Box<[Expr; 3]>),
    /// The place, from 1, and the values; at least one.
    Pick(Box<(Expr, Vec<Expr>)>),
    Random(Box<[Expr; 2]>),
    Randint(Box<[Expr; 2]>),
    Chance(Box<Expr>),
    Successes(Box<[Expr; 2]>),
    /// `move.type == 'id'`.
    MoveTypeIs(Sym),
    /// `hasStatus(role, 'id')`.
    HasStatus(Role, Sym),
    /// `==` on values that are not both numbers.
    Equal(Box<[Operand; 2]>),
    Query(Box<Query>),
    Probe(Box<Probe>),
}

/// The outcomes of a comparison that make it true.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub below: bool,
    pub equal: bool,
    pub above: bool,
}

impl Bounds {
    #[inline(always)]
    pub fn hold(self, left: f64, right: f64) -> bool {
        if left < right {
            self.below
        } else if left > right {
            self.above
        } else {
            self.equal && left == right
        }
    }
}

/// `local > threshold ? yes : no`.
#[derive(Clone, Copy, Debug)]
pub struct Fork {
    pub local: Local,
    pub threshold: f64,
    pub yes: f64,
    pub no: f64,
}

impl Fork {
    #[inline(always)]
    pub fn choose(&self, local: f64) -> f64 {
        if local > self.threshold { self.yes } else { self.no }
    }
}

#[derive(Clone, Debug)]
pub struct Chain {
    pub first: Expr,
    pub steps: Vec<Step>,
}

/// One operation on the running value.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Step {
    AddConst(f64),
    MultiplyConst(f64),
    /// Never by zero.
    DivideConst(f64),
    /// `floor(value / constant)`, likewise.
    DivideConstFloor(f64),
    /// `floor(value * constant)`.
    MultiplyConstFloor(f64),
    /// `floor(value + constant)`.
    AddConstFloor(f64),
    /// Never NaN or 0.
    MaxConst(f64),
    MultiplyLocal(Local),
    /// By one, and then by the other.
    MultiplyLocals(Local, Local),
    MultiplyFork(Fork),
    /// By `random(low, high)`, with constant bounds in order.
    MultiplyRandom(f64, f64),
    /// `floor(value / local)`.
    DivideLocalFloor(Local),
    Add(Expr),
    Subtract(Expr),
    Multiply(Expr),
    Divide(Expr),
    Less(Expr),
    LessOrEqual(Expr),
    Greater(Expr),
    GreaterOrEqual(Expr),
    Equal(Expr),
    Min(Expr),
    Max(Expr),
    And(Expr),
    Or(Expr),
    Power(Expr),
    /// `mulDiv(value, a, b)`.
    MulDiv(Box<[Expr; 2]>),
    /// `saturate(value, push)`.
    Saturate(Box<Expr>),
    /// Any other operator.
    Binary(Binary, Expr),
    Floor,
    Round,
    /// Any other function of one number.
    Apply(RareFunction),
    /// `? a : b` between constants.
    Select(f64, f64),
}

/// A function of one number that is too rare for a step of its own.
#[derive(Clone, Copy, Debug)]
pub enum RareFunction {
    Ceil,
    Abs,
    Sqrt,
    Log2,
}

impl RareFunction {
    #[inline(never)]
    fn of(self, number: f64) -> f64 {
        match self {
            Self::Ceil => libm::ceil(number),
            Self::Abs => number.abs(),
            Self::Sqrt => math::sqrt(number),
            Self::Log2 => math::log2(number),
        }
    }
}

/// Supplies what a step reads.
pub trait Inputs {
    fn expr(&mut self, expr: &Expr) -> f64;
    fn local(&mut self, local: Local) -> f64;
    fn random(&mut self, low: f64, high: f64) -> f64;

    fn raise(&mut self, base: f64, exponent: f64) -> f64 {
        Binary::Power.apply(base, exponent)
    }
}

impl Step {
    /// The running value after this step.
    #[inline(always)]
    pub fn apply(&self, value: f64, inputs: &mut impl Inputs) -> f64 {
        match self {
            Self::AddConst(constant) => value + constant,
            Self::MultiplyConst(constant) => value * constant,
            Self::DivideConst(constant) => value / constant,
            Self::DivideConstFloor(constant) => math::floor(value / constant),
            Self::MultiplyLocal(local) => value * inputs.local(*local),
            Self::MultiplyLocals(one, other) => value * inputs.local(*one) * inputs.local(*other),
            Self::MultiplyConstFloor(constant) => math::floor(value * constant),
            Self::AddConstFloor(constant) => math::floor(value + constant),
            Self::MaxConst(least) => {
                if value < *least {
                    *least
                } else {
                    value
                }
            }
            Self::Power(right) => {
                let exponent = inputs.expr(right);
                inputs.raise(value, exponent)
            }
            Self::MultiplyFork(fork) => value * fork.choose(inputs.local(fork.local)),
            Self::MultiplyRandom(low, high) => value * inputs.random(*low, *high),
            Self::DivideLocalFloor(local) => math::floor(divide(value, inputs.local(*local))),
            Self::Add(right) => value + inputs.expr(right),
            Self::Subtract(right) => value - inputs.expr(right),
            Self::Multiply(right) => value * inputs.expr(right),
            Self::Divide(right) => divide(value, inputs.expr(right)),
            Self::Less(right) => truth(value < inputs.expr(right)),
            Self::LessOrEqual(right) => truth(value <= inputs.expr(right)),
            Self::Greater(right) => truth(value > inputs.expr(right)),
            Self::GreaterOrEqual(right) => truth(value >= inputs.expr(right)),
            Self::Equal(right) => truth(value == inputs.expr(right)),
            Self::Min(right) => math::min(value, inputs.expr(right)),
            Self::Max(right) => math::max(value, inputs.expr(right)),
            Self::And(right) => truth(is_true(value) && is_true(inputs.expr(right))),
            Self::Or(right) => truth(is_true(value) || is_true(inputs.expr(right))),
            Self::Binary(operator, right) => operator.apply(value, inputs.expr(right)),
            Self::Saturate(push) => math::saturate(value, inputs.expr(push)),
            Self::MulDiv(parts) => math::mul_div(value, inputs.expr(&parts[0]), inputs.expr(&parts[1])),
            Self::Floor => math::floor(value),
            Self::Round => math::round(value),
            Self::Apply(function) => function.of(value),
            Self::Select(yes, no) => *if is_true(value) { yes } else { no },
        }
    }
}

/// A value of any type.
#[derive(Clone, Debug)]
pub enum Operand {
    Number(Expr),
    Text(Sym),
    HitType,
    /// An id that only one kind of event or formula has, such as `status`.
    Detail(Variable),
    Species(Role),
    Name(Role),
    LastMove(Role),
    SideLastMove(Role),
    ChosenMove(Role),
    KeptMove,
    Move(MoveField),
    Part(MovePart, MoveField),
    Monster(Role),
    If(Box<(Expr, Operand, Operand)>),
}

/// A call of a battle function.
#[derive(Clone, Debug)]
pub struct Query {
    pub function: Function,
    pub arguments: Vec<Operand>,
    /// Set inside a disable rule, where abilities and items count as working.
    pub ignores_disabling: bool,
}

/// Resources and terms go by their positions in the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveValue {
    Field(MoveField),
    Cost(u32),
    Term(u32),
}
