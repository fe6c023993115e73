//! The two sides: who is on the field, who is on the bench, and whether either is wiped out.

use std::ops::{Index, IndexMut};

use crate::engine::cloning::clone_by_field;
use crate::engine::{State, UnitId};

pub type Units<'a> = std::iter::Copied<std::slice::Iter<'a, UnitId>>;

/// A seat. Dice belong to seats; teams swap them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    #[inline]
    pub fn opposite(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

#[derive(Debug, Default)]
pub(crate) struct SideState {
    pub slots: Vec<Option<UnitId>>,
    /// Its monsters that are above 0 HP, on the field or not.
    pub standing: usize,
    /// The most slots that it has.
    pub width: usize,
}

clone_by_field!(SideState { slots, standing, width });

#[derive(Debug, Default)]
pub(crate) struct Sides {
    each: [SideState; 2],
    /// A side's width, unless an encounter has its own.
    pub max_active: usize,
    /// The side that has met a goal.
    pub winner: Option<Side>,
    /// The active monsters, by side and then by slot. This and the rest follow from the slots and the monsters' HP.
    active: Vec<UnitId>,
    /// How many of them are on the first side.
    active_first: usize,
    is_decided: bool,
}

clone_by_field!(Sides { each, max_active, winner, active, active_first, is_decided });

impl Sides {
    pub fn new(max_active: usize) -> Self {
        Self { max_active, ..Self::default() }
    }

    /// Gives the sides empty slots for teams of those sizes.
    pub fn reset(&mut self, members: [usize; 2], enemies_width: Option<usize>) {
        self.winner = None;
        for ((own, members), width) in self.each.iter_mut().zip(members).zip([None, enemies_width]) {
            own.width = width.unwrap_or(self.max_active);
            own.slots.clear();
            own.slots.resize(members.min(own.width), None);
        }
    }

    /// Whether any slot is empty or holds a fainted monster.
    #[inline(always)]
    pub fn has_vacancy(&self) -> bool {
        self.active.len() < self.each[0].slots.len() + self.each[1].slots.len()
    }
}

impl Index<Side> for Sides {
    type Output = SideState;

    #[inline]
    fn index(&self, side: Side) -> &SideState {
        &self.each[side as usize]
    }
}

impl IndexMut<Side> for Sides {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut SideState {
        &mut self.each[side as usize]
    }
}

impl State<'_> {
    /// Whether any monster that can still fight is off the field.
    #[inline]
    pub(crate) fn has_anybody_on_bench(&self) -> bool {
        self.sides.each.iter().map(|side| side.standing).sum::<usize>() != self.sides.active.len()
    }

    /// Whether a goal is met, or a side is wiped out right now. A revive before the next end check undoes the second.
    #[inline]
    pub fn is_decided(&self) -> bool {
        self.sides.is_decided
    }

    /// Whether a side has a monster that can still fight; or once a goal is met, whether it has won.
    #[inline]
    pub fn is_standing(&self, side: Side) -> bool {
        self.sides.winner.map_or(self.sides[side].standing > 0, |winner| winner == side)
    }

    /// To be called whenever a monster enters, leaves, falls to 0 HP or is revived.
    #[cold]
    pub(crate) fn refresh_active(&mut self) {
        let Sides { each, active, active_first, is_decided, winner, .. } = &mut self.sides;
        *is_decided = winner.is_some() || each.iter().any(|side| side.standing == 0);
        active.clear();
        for side in each {
            *active_first = active.len();
            active.extend(side.slots.iter().flatten().filter(|&&unit| self.units[unit].health.hp > 0));
        }
    }

    /// A side's active monsters, by slot.
    #[inline(always)]
    pub fn active(&self, side: Side) -> Units<'_> {
        let (first, second) = self.sides.active.split_at(self.sides.active_first);
        (if side == Side::First { first } else { second }).iter().copied()
    }

    /// The active monsters, if each side has just one.
    #[inline(always)]
    pub(crate) fn one_against_one(&self) -> Option<[UnitId; 2]> {
        self.sides.active[..].try_into().ok().filter(|_| self.sides.active_first == 1)
    }

    #[inline]
    pub fn all_active(&self) -> Units<'_> {
        self.sides.active.iter().copied()
    }

    #[inline]
    pub fn allies(&self, of: UnitId) -> impl Iterator<Item = UnitId> + Clone {
        self.active(self[of].side).filter(move |&ally| ally != of)
    }

    #[inline(always)]
    pub fn enemies(&self, of: UnitId) -> Units<'_> {
        self.active(self[of].side.opposite())
    }

    /// A side's members, in team order, without the reinforcements that are still to come.
    #[inline]
    pub fn members(&self, side: Side) -> impl Iterator<Item = UnitId> + Clone {
        self.units
            .entries()
            .take(self.summons.members - self.encounter.waiting)
            .filter(move |(_, unit)| unit.side == side)
            .map(|(id, _)| id)
    }

    #[inline]
    pub fn bench(&self, side: Side) -> impl Iterator<Item = UnitId> + Clone {
        self.members(side).filter(|&unit| self[unit].health.hp > 0 && self[unit].slot.is_none())
    }

    #[inline]
    pub fn revivable_teammates(&self, of: UnitId) -> impl Iterator<Item = UnitId> + Clone {
        self.members(self[of].side).filter(move |&unit| unit != of && self[unit].can_be_revived())
    }
}
