//! What a formula, a selector or a message sees besides the state: roles, the move and variables.

use std::ops::{Index, IndexMut};

use tiltyard_game::ir::{CategoryId, Local, Move, Sym, TypeId};
use tiltyard_game::vocabulary::Role;

use crate::engine::{Detail, Instance, UnitId};

/// The move involved in an event.
#[derive(Clone, Copy, Debug)]
pub struct InPlay<'g> {
    pub def: &'g Move,
    pub name: Sym,
    pub element: Option<TypeId>,
    pub category: CategoryId,
    /// Set for an `attack` effect. Then `def` is only the move in whose event it runs.
    pub is_attack_effect: bool,
    /// The power fixed for the hit in progress, or else NaN.
    pub power: f64,
}

impl<'g> InPlay<'g> {
    #[inline(always)]
    pub fn new(def: &'g Move) -> Self {
        Self {
            def,
            name: def.label.name,
            element: def.element,
            category: def.category,
            is_attack_effect: false,
            power: f64::NAN,
        }
    }

    /// The same move outside the hit in progress. An `attack` effect has no other power, so it keeps that.
    #[inline(always)]
    pub(crate) fn without_hit_power(self) -> Self {
        Self { power: if self.is_attack_effect { self.power } else { f64::NAN }, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Frame<'g> {
    roles: [Option<UnitId>; 5],
    /// The move's own target, for which `other` never stands in.
    pub(crate) aim: Option<UnitId>,
    pub in_play: Option<InPlay<'g>>,
    numbers: [f64; Local::COUNT],
    /// The id of the hit type of the hit in progress; empty for a normal hit.
    pub(crate) hit_type: Sym,
    pub detail: Detail,
    /// The serial of the status or field whose formula is running, or 0.
    pub(crate) serial: u64,
}

impl<'g> Frame<'g> {
    /// It is no constant, as writing the zeros is quicker than copying them.
    #[inline(always)]
    pub fn empty() -> Self {
        Self::new([None; 5], None, None)
    }

    #[inline(always)]
    fn new(roles: [Option<UnitId>; 5], aim: Option<UnitId>, in_play: Option<InPlay<'g>>) -> Self {
        Self {
            roles,
            aim,
            in_play,
            numbers: [0.0; Local::COUNT],
            hit_type: Sym::EMPTY,
            detail: Detail::None,
            serial: 0,
        }
    }

    /// For an event without a move.
    #[inline(always)]
    pub fn between(owner: UnitId, other: Option<UnitId>) -> Self {
        Self::new([Some(owner), other, Some(owner), other, None], None, None)
    }

    /// For a move, as its user sees it.
    #[inline(always)]
    pub fn of_move(user: UnitId, target: Option<UnitId>, in_play: InPlay<'g>) -> Self {
        Self::new([Some(user), target, Some(user), target, None], target, Some(in_play))
    }

    /// The same event as another monster sees it.
    #[inline(always)]
    pub fn seen_by(mut self, owner: UnitId, other: Option<UnitId>) -> Self {
        self.set_owner(owner, other);
        self
    }

    /// The same without a copy.
    #[inline(always)]
    pub(crate) fn set_owner(&mut self, owner: UnitId, other: Option<UnitId>) {
        self[Role::Owner] = Some(owner);
        if self.in_play.is_none() {
            self[Role::User] = Some(owner);
        }
        self.set_other(other);
    }

    #[inline(always)]
    pub(crate) fn set_other(&mut self, other: Option<UnitId>) {
        self[Role::Other] = other;
        self[Role::Target] = self.aim.or(other);
    }

    #[inline(always)]
    pub fn with(mut self, local: Local, value: impl Into<f64>) -> Self {
        self[local] = value.into();
        self
    }

    #[inline(always)]
    pub(crate) fn with_move<'a>(&self, in_play: Option<InPlay<'a>>) -> Frame<'a> {
        let Self { roles, aim, in_play: _, numbers, hit_type, detail, serial } = *self;
        Frame { roles, aim, in_play, numbers, hit_type, detail, serial }
    }

    #[inline(always)]
    pub fn about(mut self, detail: Detail) -> Self {
        self.detail = detail;
        self
    }

    /// Makes it the frame of a formula of that status or field.
    #[inline(always)]
    pub fn set_instance(&mut self, instance: &Instance) {
        self.serial = instance.serial;
        self[Local::Stacks] = instance.stacks.into();
        self[Local::TurnsLeft] = instance.turns.unwrap_or(0).into();
    }
}

/// A frame that has only monsters, in the order of the roles.
impl FromIterator<Option<UnitId>> for Frame<'_> {
    fn from_iter<Monsters: IntoIterator<Item = Option<UnitId>>>(monsters: Monsters) -> Self {
        let mut frame = Self::empty();
        frame.roles.iter_mut().zip(monsters).for_each(|(role, unit)| *role = unit);
        frame
    }
}

impl Index<Role> for Frame<'_> {
    type Output = Option<UnitId>;

    #[inline(always)]
    fn index(&self, role: Role) -> &Option<UnitId> {
        &self.roles[role as usize]
    }
}

impl IndexMut<Role> for Frame<'_> {
    #[inline(always)]
    fn index_mut(&mut self, role: Role) -> &mut Option<UnitId> {
        &mut self.roles[role as usize]
    }
}

impl Index<Local> for Frame<'_> {
    type Output = f64;

    #[inline(always)]
    fn index(&self, local: Local) -> &f64 {
        &self.numbers[local as usize]
    }
}

impl IndexMut<Local> for Frame<'_> {
    #[inline(always)]
    fn index_mut(&mut self, local: Local) -> &mut f64 {
        &mut self.numbers[local as usize]
    }
}
