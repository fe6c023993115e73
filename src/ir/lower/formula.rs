//! Compiles a typed formula to its fast form. No rewrite here changes a result: operations keep
//! their written order, and a constant changes sides only in an operation that commutes exactly.

use crate::check::{Term, Typed};
use crate::ir::{Chain, Expr, Id, Local, LocalText, Operand, Query, StatId, Step, Texts, math};
use crate::syntax::formula::{Binary, Unary, is_true};
use crate::vocabulary::{Function, MonsterField, MoveField, Purity, Slot, StatView, Type, Variable};

pub struct Compiler<'a> {
    pub texts: &'a mut Texts,
    pub slot: Slot,
    /// The value of `stage`, when one stage's multiplier is being tabled.
    pub stage: Option<i32>,
}

impl Compiler<'_> {
    pub fn number(&mut self, typed: &Typed) -> Expr {
        match &typed.term {
            &Term::Number(value) => Expr::Const(value),
            &Term::Variable(variable) => self.variable(variable),
            &Term::MonsterField(role, MonsterField::Hp) => Expr::Hp(role),
            &Term::MonsterField(role, MonsterField::MaxHp) => Expr::MaxHp(role),
            &Term::MonsterField(role, field) => Expr::Monster(role, field),
            &Term::Stat(role, view, stat) => Expr::Stat(
                role,
                view.or(self.slot.facts().raw_stats.then_some(StatView::Raw)),
                StatId::new(stat),
            ),
            Term::MoveField(MoveField::Power) if self.slot == Slot::Power => Expr::Const(0.0),
            &Term::MoveField(field) => Expr::Move(field),
            Term::Unary(Unary::Plus, operand) => self.number(operand),
            Term::Unary(Unary::Minus, operand) => then(self.number(operand), Step::MultiplyConst(-1.0)),
            Term::Unary(Unary::Not, operand) => not(self.number(operand)),
            Term::Binary(operator, operands) => self.binary(*operator, operands),
            Term::If(parts) => match parts.each_ref().map(|part| self.number(part)) {
                [Expr::Const(condition), yes, no] => {
                    if is_true(condition) {
                        yes
                    } else {
                        no
                    }
                }
                [condition, Expr::Const(yes), Expr::Const(no)] => then(condition, Step::Select(yes, no)),
                parts => Expr::If(Box::new(parts)),
            },
            Term::Call(function, arguments) => self.call(*function, arguments),
            // The checker lets none of these stand where a number is needed.
            Term::Text(_) | Term::Monster(_) | Term::Error => Expr::Const(0.0),
        }
    }

    fn variable(&self, variable: Variable) -> Expr {
        use Variable::*;
        let in_trigger = matches!(self.slot, Slot::Trigger | Slot::PerTarget);
        Expr::Local(match variable {
            Turn => return Expr::Turn,
            Allies => return Expr::Allies,
            Enemies => return Expr::Enemies,
            // A trigger's effects can change these while it runs.
            Stacks if in_trigger => return Expr::Stacks,
            TurnsLeft if in_trigger => return Expr::TurnsLeft,
            Stage if let Some(stage) = self.stage => return Expr::Const(stage.into()),
            Damage | Amount | Cancelled | Stages | Stage | Speed => Local::Subject,
            HpBefore | Landed => Local::Detail,
            Base => Local::BASE,
            Level => Local::LEVEL,
            Points => Local::POINTS,
            Attack => Local::Attack,
            Defense => Local::Defense,
            HitIndex => Local::HitIndex,
            HitCount => Local::HitCount,
            Effectiveness => Local::Effectiveness,
            IsCrit => Local::IsCrit,
            SameType => Local::SameType,
            Crit => Local::Crit,
            Targets => Local::Targets,
            Stacks => Local::Stacks,
            TurnsLeft => Local::TurnsLeft,
            HitType | Status | StatusKind | Stat | Field => return Expr::Const(0.0),
        })
    }

    fn binary(&mut self, operator: Binary, [left, right]: &[Typed; 2]) -> Expr {
        if left.ty.is_numeric() && right.ty.is_numeric() {
            return arithmetic(operator, self.number(left), self.number(right));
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
            Function::Ceil => then(first, Step::Apply(libm::ceil)),
            Function::Round => then(first, Step::Apply(math::round)),
            Function::Abs => then(first, Step::Apply(f64::abs)),
            Function::Sqrt => then(first, Step::Apply(math::sqrt)),
            Function::Pow => arithmetic(Binary::Power, first, next(1.0)),
            Function::Random => Expr::Random(Box::new([first, next(1.0)])),
            Function::Randint => Expr::Randint(Box::new([first, next(1.0)])),
            Function::Chance => Expr::Chance(Box::new(first)),
            Function::Clamp => match [first, next(0.0), next(0.0)] {
                [Expr::Const(x), Expr::Const(low), Expr::Const(high)] => {
                    Expr::Const(math::clamp(x, low, high))
                }
                parts => Expr::Clamp(Box::new(parts)),
            },
            Function::Min => rest.fold(first, |left, right| commuting(left, right, Step::Min)),
            _ => rest.fold(first, |left, right| commuting(left, right, Step::Max)),
        }
    }

    fn operand(&mut self, typed: &Typed) -> Operand {
        match &typed.term {
            _ if matches!(typed.ty, Type::Number | Type::Truth) => Operand::Number(self.number(typed)),
            Term::Text(text) => Operand::Text(self.texts.intern(text)),
            Term::Variable(Variable::StatusKind) => Operand::Local(LocalText::StatusKind),
            Term::Variable(_) => Operand::Local(LocalText::Subject),
            &Term::Monster(role) => Operand::Monster(role),
            &Term::MonsterField(role, MonsterField::Species) => Operand::Species(role),
            &Term::MonsterField(role, _) => Operand::Name(role),
            &Term::MoveField(field) => Operand::Move(field),
            Term::If(parts) => Operand::If(Box::new((
                self.number(&parts[0]),
                self.operand(&parts[1]),
                self.operand(&parts[2]),
            ))),
            _ => Operand::Number(self.number(typed)),
        }
    }
}

fn arithmetic(operator: Binary, left: Expr, right: Expr) -> Expr {
    let step = match (operator, right) {
        (Binary::Add, right) => {
            return commuting(left, right, |it| {
                if let Expr::Const(c) = it { Step::AddConst(c) } else { Step::Add(it) }
            });
        }
        (Binary::Multiply, right) => {
            let step = |it| if let Expr::Const(c) = it { Step::MultiplyConst(c) } else { Step::Multiply(it) };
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
        (Binary::Greater, right) => Step::Greater(right),
        (Binary::GreaterOrEqual, right) => Step::GreaterOrEqual(right),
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

fn not(operand: Expr) -> Expr {
    then(operand, Step::Select(0.0, 1.0))
}

/// `value`, followed by one more step; folded if all that the step reads is constant.
fn then(value: Expr, step: Step) -> Expr {
    if let Expr::Const(constant) = value {
        let mut foldable = true;
        let result = step.apply(constant, |operand| match operand {
            &Expr::Const(operand) => operand,
            _ => {
                foldable = false;
                0.0
            }
        });
        if foldable {
            return Expr::Const(result);
        }
    }
    match value {
        Expr::Chain(mut chain) => {
            chain.steps.push(step);
            Expr::Chain(chain)
        }
        first => Expr::Chain(Box::new(Chain { first, steps: vec![step] })),
    }
}

/// Whether a modifier or a disable rule reads only what clears the stat cache when it changes.
pub fn is_steady(typed: &Typed) -> bool {
    match &typed.term {
        Term::Number(_) | Term::Text(_) | Term::Monster(_) | Term::Stat(..) => true,
        Term::Variable(variable) => *variable == Variable::Stacks,
        Term::MonsterField(_, field) => {
            matches!(
                field,
                MonsterField::MaxHp | MonsterField::Level | MonsterField::Species | MonsterField::Name
            )
        }
        Term::Unary(_, operand) => is_steady(operand),
        Term::Binary(_, operands) => operands.iter().all(is_steady),
        Term::If(parts) => parts.iter().all(is_steady),
        Term::Call(function, arguments) => {
            *function != Function::FieldTurns && arguments.iter().all(is_steady)
        }
        Term::MoveField(_) | Term::Error => false,
    }
}
