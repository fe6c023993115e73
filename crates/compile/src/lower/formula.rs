//! Compiles a typed formula to its fast form. No rewrite here changes a result: operations keep
//! their written order, and a constant changes sides only in an operation that commutes exactly.

use tiltyard_game::ir::{
    Bounds, Chain, Expr, Fork, Id, Inputs, Local, MoveValue, Operand, Probe, Query, RareFunction, ResourceId,
    StatId, Step, TermId, Texts, Tracing, math,
};
use tiltyard_game::vocabulary::{
    Function, MonsterField, MoveField, Purity, Role, Slot, StatView, Type, Variable,
};
use tiltyard_syntax::formula::{Binary, Unary, is_true};

use crate::check::{Meaning, Typed};

/// The most values that a monster keeps; any further ones are worked out each time.
const MAX_FIXED: usize = 32;

/// A value that is given, so that a formula can be tabled for it.
#[derive(Clone, Copy)]
pub enum Known {
    Nothing,
    /// Nothing, and no part of the formula is kept among a monster's fixed values.
    NothingKept,
    Stage(i32),
    Accuracy(f64),
    /// Every monster is `self`.
    OneMonster,
    /// Every monster is absent.
    NoMonster,
}

pub struct Compiler<'a> {
    pub texts: &'a mut Texts,
    pub fixed: &'a mut Vec<(String, Expr)>,
    pub slot: Slot,
    pub known: Known,
    pub tracing: Tracing,
    pub one_blow: bool,
}

impl Compiler<'_> {
    pub fn number(&mut self, typed: &Typed) -> Expr {
        match self.tracing {
            Tracing::Off => {}
            Tracing::Parts if typed.literal().is_none() => return self.probed(typed),
            _ => return self.compute(typed),
        }
        let (mut role, mut nodes) = (None, 0);
        match (is_fixed(typed, &mut role, &mut nodes), role, self.known) {
            (true, Some(role), Known::Nothing) => self.keep(role, typed),
            _ => self.compute(typed),
        }
    }

    /// A value that decides whether another part of the formula runs.
    fn test(&mut self, typed: &Typed) -> Expr {
        if self.tracing == Tracing::Branches { self.probed(typed) } else { self.number(typed) }
    }

    fn probed(&mut self, typed: &Typed) -> Expr {
        Expr::Probe(Box::new(Probe { span: typed.span, expr: self.compute(typed) }))
    }

    /// A condition as the parts that `&&` joins, so that most fail at one cheap test.
    pub fn conjuncts(&mut self, typed: &Typed, parts: &mut Vec<Expr>) {
        match &typed.meaning {
            Meaning::Binary(Binary::And, operands) if self.tracing == Tracing::Off => {
                operands.iter().for_each(|operand| self.conjuncts(operand, parts))
            }
            _ => parts.push(self.number(typed)),
        }
    }

    fn keep(&mut self, role: Role, typed: &Typed) -> Expr {
        let [own, absent] = [Known::OneMonster, Known::NoMonster]
            .map(|known| Compiler { texts: self.texts, fixed: self.fixed, known, ..*self }.compute(typed));
        let shape = format!("{own:?}");
        let place = self.fixed.iter().position(|(known, _)| *known == shape).unwrap_or(self.fixed.len());
        let (Expr::Const(absent), ..MAX_FIXED) = (absent, place) else { return self.compute(typed) };
        self.fixed.extend((place == self.fixed.len()).then_some((shape, own)));
        Expr::Fixed(role, place as u8, absent)
    }

    fn compute(&mut self, typed: &Typed) -> Expr {
        let seen = |role| if matches!(self.known, Known::OneMonster) { Role::Owner } else { role };
        match &typed.meaning {
            &Meaning::Number(value) => Expr::Const(value),
            &Meaning::Variable(variable) => self.variable(variable),
            Meaning::MonsterField(..) | Meaning::Stat(..) if matches!(self.known, Known::NoMonster) => {
                Expr::Const(0.0)
            }
            &Meaning::MonsterField(role, MonsterField::Hp) => Expr::Hp(role),
            &Meaning::MonsterField(role, field) => Expr::Monster(seen(role), field),
            &Meaning::Stat(role, view, stat) => Expr::Stat(
                seen(role),
                view.or(self.slot.facts().raw_stats.then_some(StatView::Raw)),
                StatId::new(stat),
            ),
            Meaning::MoveField(MoveField::Power) if self.slot == Slot::Power => Expr::Const(0.0),
            Meaning::MoveField(MoveField::Power)
                if matches!(self.slot, Slot::DamageFormula | Slot::DamageStep | Slot::HitTypeFormula) =>
            {
                Expr::Local(Local::Power)
            }
            Meaning::MoveField(MoveField::Accuracy) if let Known::Accuracy(percent) = self.known => {
                Expr::Const(percent)
            }
            &Meaning::MoveField(field) => Expr::Move(field),
            &Meaning::MoveValue(part, value) => Expr::MoveValue(part, value),
            &Meaning::Resource(role, at) => Expr::Resource(role, ResourceId::new(at)),
            &Meaning::Total(role, at) => Expr::Total(role, TermId::new(at)),
            Meaning::Unary(Unary::Plus, operand) => self.number(operand),
            Meaning::Unary(Unary::Minus, operand) => then(self.number(operand), Step::MultiplyConst(-1.0)),
            Meaning::Unary(Unary::Not, operand) => not(self.number(operand)),
            Meaning::Binary(operator, operands) => self.binary(*operator, operands),
            Meaning::If(parts) => {
                match [self.test(&parts[0]), self.number(&parts[1]), self.number(&parts[2])] {
                    [Expr::Const(condition), yes, no] => {
                        if is_true(condition) {
                            yes
                        } else {
                            no
                        }
                    }
                    [condition, Expr::Const(yes), Expr::Const(no)] => select(condition, yes, no),
                    parts => Expr::If(Box::new(parts)),
                }
            }
            Meaning::Call(function, arguments) => self.call(*function, arguments),
            // The checker lets none of these stand where a number is needed.
            Meaning::Text(_)
            | Meaning::Monster(_)
            | Meaning::Named(..)
            | Meaning::Parameter(_)
            | Meaning::Error => Expr::Const(0.0),
        }
    }

    fn variable(&self, variable: Variable) -> Expr {
        use Variable::*;
        let in_trigger = matches!(self.slot, Slot::Trigger | Slot::PerTarget | Slot::Arc | Slot::NewStat);
        Expr::Local(match variable {
            Turn => return Expr::Turn,
            Round => return Expr::Round,
            Action => return Expr::Action,
            Counter => return Expr::Counter,
            LastDamage => return Expr::LastDamage,
            FirstEffectiveness => return Expr::FirstEffectiveness,
            Allies => return Expr::Allies,
            Enemies => return Expr::Enemies,
            // A trigger's effects can change these while it runs.
            Stacks if in_trigger => return Expr::Stacks,
            TurnsLeft if in_trigger => return Expr::TurnsLeft,
            Stage if let Known::Stage(stage) = self.known => return Expr::Const(stage.into()),
            Amount | Cancelled | Stages | Stage | Speed | HpBefore | Landed | Base | Level | Points
            | Peak | Flat | Share | IsAim | Parried | HitDecoy | BrokeDecoy => return Expr::Detail(variable),
            Damage => Local::Damage,
            Value => Local::Value,
            Spent => Local::Spent,
            Attack => Local::Attack,
            Defense => Local::Defense,
            HitIndex => Local::HitIndex,
            HitCount => Local::HitCount,
            Effectiveness => Local::Effectiveness,
            Crits if self.one_blow => Local::Crits,
            IsCrit | Crits => Local::IsCrit,
            SameType => Local::SameType,
            Crit => Local::Crit,
            Targets => Local::Targets,
            Stacks => Local::Stacks,
            TurnsLeft => Local::TurnsLeft,
            HitType | Status | StatusKind | Stat | Field | Resource | KeptMove => return Expr::Const(0.0),
        })
    }

    fn binary(&mut self, operator: Binary, [left, right]: &[Typed; 2]) -> Expr {
        if matches!(operator, Binary::And | Binary::Or) {
            return arithmetic(operator, self.test(left), self.number(right));
        }
        if left.ty.is_numeric() && right.ty.is_numeric() {
            // `a * b * c` is three parts, not two.
            let is_product = |operator| matches!(operator, Binary::Multiply | Binary::Divide);
            let goes_on = matches!(left.meaning, Meaning::Binary(inner, _) if inner == operator || (is_product(inner) && is_product(operator)));
            let left = if goes_on && self.tracing == Tracing::Parts {
                self.compute(left)
            } else {
                self.number(left)
            };
            return arithmetic(operator, left, self.number(right));
        }
        let equal = match [self.operand(left), self.operand(right)] {
            [Operand::Move(MoveField::Element), Operand::Text(id)] => Expr::MoveTypeIs(id),
            operands => Expr::Equal(Box::new(operands)),
        };
        if operator == Binary::Equal { equal } else { not(equal) }
    }

    fn call(&mut self, function: Function, arguments: &[Typed]) -> Expr {
        if function.signature().purity == Purity::ReadsBattle {
            let arguments = arguments.iter().map(|argument| self.operand(argument)).collect();
            return Expr::Query(Box::new(Query {
                function,
                arguments,
                ignores_disabling: self.slot == Slot::Disable,
            }));
        }
        let mut rest = arguments.iter().map(|argument| self.number(argument));
        // `random()` is `random(0, 1)`; the checker has seen to every other count.
        let mut next = |absent| rest.next().unwrap_or(Expr::Const(absent));
        let first = next(0.0);
        match function {
            Function::Floor => then(first, Step::Floor),
            Function::Ceil => then(first, Step::Apply(RareFunction::Ceil)),
            Function::Round => then(first, Step::Round),
            Function::Abs => then(first, Step::Apply(RareFunction::Abs)),
            Function::Sqrt => then(first, Step::Apply(RareFunction::Sqrt)),
            Function::Log2 => then(first, Step::Apply(RareFunction::Log2)),
            Function::Pow => arithmetic(Binary::Power, first, next(1.0)),
            Function::Random => Expr::Random(Box::new([first, next(1.0)])),
            Function::Randint => Expr::Randint(Box::new([first, next(1.0)])),
            Function::Chance => Expr::Chance(Box::new(first)),
            Function::Successes => Expr::Successes(Box::new([first, next(0.0)])),
            Function::Saturate => then(first, Step::Saturate(Box::new(next(0.0)))),
            Function::MulDiv => then(first, Step::MulDiv(Box::new([next(1.0), next(1.0)]))),
            Function::Clamp => match [first, next(0.0), next(0.0)] {
                [Expr::Const(x), Expr::Const(low), Expr::Const(high)] => {
                    Expr::Const(math::clamp(x, low, high))
                }
                parts => Expr::Clamp(Box::new(parts)),
            },
            Function::Pick => match (first, rest.collect::<Vec<_>>()) {
                (Expr::Const(place), values) => {
                    math::pick(place, &values).cloned().unwrap_or(Expr::Const(0.0))
                }
                parts => Expr::Pick(Box::new(parts)),
            },
            Function::Min => rest.fold(first, |left, right| commuting(left, right, Step::Min)),
            _ => rest.fold(first, |left, right| {
                commuting(left, right, |right| match right {
                    Expr::Const(least) if least.abs() > 0.0 => Step::MaxConst(least),
                    other => Step::Max(other),
                })
            }),
        }
    }

    pub fn operand(&mut self, typed: &Typed) -> Operand {
        match &typed.meaning {
            _ if matches!(typed.ty, Type::Number | Type::Truth) => Operand::Number(self.number(typed)),
            Meaning::Text(text) => Operand::Text(self.texts.intern(text)),
            Meaning::Variable(Variable::HitType) => Operand::HitType,
            Meaning::Variable(Variable::KeptMove) => Operand::KeptMove,
            &Meaning::Variable(variable) => Operand::Detail(variable),
            &Meaning::Monster(role) => Operand::Monster(role),
            &Meaning::MonsterField(role, MonsterField::Species) => Operand::Species(role),
            &Meaning::MonsterField(role, MonsterField::LastMove) => Operand::LastMove(role),
            &Meaning::MonsterField(role, MonsterField::SideLastMove) => Operand::SideLastMove(role),
            &Meaning::MonsterField(role, MonsterField::ChosenMove) => Operand::ChosenMove(role),
            &Meaning::MonsterField(role, _) => Operand::Name(role),
            &Meaning::MoveField(field) => Operand::Move(field),
            &Meaning::MoveValue(Some(part), MoveValue::Field(field)) => Operand::Part(part, field),
            Meaning::If(parts) => Operand::If(Box::new((
                self.test(&parts[0]),
                self.operand(&parts[1]),
                self.operand(&parts[2]),
            ))),
            _ => Operand::Number(self.number(typed)),
        }
    }
}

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

fn arithmetic(operator: Binary, left: Expr, right: Expr) -> Expr {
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

fn commuting(left: Expr, right: Expr, step: fn(Expr) -> Step) -> Expr {
    if matches!(left, Expr::Const(_)) { then(right, step(left)) } else { then(left, step(right)) }
}

fn select(condition: Expr, yes: f64, no: f64) -> Expr {
    let branch = |value| if is_true(value) { yes } else { no };
    Expr::Fork(Box::new(match condition {
        Expr::Local(local @ (Local::SameType | Local::IsCrit)) => Fork { local, threshold: 0.0, yes, no },
        Expr::Fork(fork) => Fork { yes: branch(fork.yes), no: branch(fork.no), ..*fork },
        _ => return then(condition, Step::Select(yes, no)),
    }))
}

fn not(operand: Expr) -> Expr {
    select(operand, 0.0, 1.0)
}

/// `value`, followed by one more step; folded if all that the step reads is constant.
fn then(value: Expr, step: Step) -> Expr {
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

/// Whether a small formula is arithmetic on the unchanging fields of one monster, which it names in `role`.
fn is_fixed(typed: &Typed, role: &mut Option<Role>, nodes: &mut usize) -> bool {
    *nodes += 1;
    let parts = match &typed.meaning {
        _ if *nodes > 32 => return false,
        Meaning::Number(_) => return true,
        &Meaning::MonsterField(of, MonsterField::MaxHp | MonsterField::Level)
        | &Meaning::Stat(of, Some(StatView::Raw | StatView::Base), _) => {
            return *role.get_or_insert(of) == of;
        }
        Meaning::Unary(_, operand) => std::slice::from_ref(&**operand),
        Meaning::Binary(_, operands) => &operands[..],
        Meaning::Call(function, arguments) if function.signature().purity == Purity::Pure => arguments,
        _ => return false,
    };
    parts.iter().all(|part| is_fixed(part, role, nodes))
}

/// Whether a modifier or a disable rule reads only what clears the stat cache when it changes.
pub fn is_cacheable(typed: &Typed) -> bool {
    match &typed.meaning {
        Meaning::Number(_) | Meaning::Text(_) | Meaning::Monster(_) | Meaning::Stat(..) => true,
        Meaning::Variable(variable) => *variable == Variable::Stacks,
        Meaning::MonsterField(_, field) => {
            matches!(
                field,
                MonsterField::MaxHp | MonsterField::Level | MonsterField::Species | MonsterField::Name
            )
        }
        Meaning::Unary(_, operand) => is_cacheable(operand),
        Meaning::Binary(_, operands) => operands.iter().all(is_cacheable),
        Meaning::If(parts) => parts.iter().all(is_cacheable),
        Meaning::Call(function, arguments) => {
            !matches!(
                function,
                Function::FieldTurns | Function::DamageTaken | Function::StatusCounter | Function::TypeCount
            ) && arguments.iter().all(is_cacheable)
        }
        Meaning::MoveField(_)
        | Meaning::MoveValue(..)
        | Meaning::Resource(..)
        | Meaning::Total(..)
        | Meaning::Named(..)
        | Meaning::Parameter(_)
        | Meaning::Error => false,
    }
}
