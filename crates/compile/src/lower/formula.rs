//! Compiles a typed formula to its fast form.

use tiltyard_game::ir::folding::{arithmetic, branch, call, clamp, commuting, not, pick, then};
use tiltyard_game::ir::{
    Expr, Id, Local, MoveValue, Operand, Probe, Query, RareFunction, ResourceId, StatId, Step, TermId, Texts,
    Tracing,
};
use tiltyard_game::vocabulary::{
    Function, MonsterField, MoveField, Purity, Role, Slot, StatView, Type, Variable,
};
use tiltyard_syntax::formula::{Binary, Unary};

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
            &Meaning::MoveField(field) => Expr::Move(field),
            &Meaning::MoveValue(part, value) => Expr::MoveValue(part, value),
            &Meaning::Resource(role, at) => Expr::Resource(role, ResourceId::new(at)),
            &Meaning::Total(role, at) => Expr::Total(role, TermId::new(at)),
            Meaning::Unary(Unary::Plus, operand) => self.number(operand),
            Meaning::Unary(Unary::Minus, operand) => then(self.number(operand), Step::MultiplyConst(-1.0)),
            Meaning::Unary(Unary::Not, operand) => not(self.number(operand)),
            Meaning::Binary(operator, operands) => self.binary(*operator, operands),
            Meaning::If(parts) => {
                branch([self.test(&parts[0]), self.number(&parts[1]), self.number(&parts[2])])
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
            Phase => return Expr::Phase,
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
            TurnsLeft => return Expr::LastTurnsLeft,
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
            return call(Query { function, arguments, ignores_disabling: self.slot == Slot::Disable });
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
            Function::Clamp => clamp([first, next(0.0), next(0.0)]),
            Function::Pick => pick(first, rest.collect()),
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
