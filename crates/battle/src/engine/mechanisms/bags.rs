//! The consumables that a team shares. Each member knows them as moves, whose PP is a copy of the bag's count.

use tiltyard_game::ir::{Game, Move, MoveId};

use crate::engine::cloning::clone_by_field;
use crate::engine::moves::known::KnownMove;
use crate::engine::{Battle, Chooser, Observer, Side, State, Unit, UnitId};

/// In the order in which its kinds first came into it.
#[derive(Debug)]
pub(crate) struct Bag<'g> {
    stocks: Vec<(&'g Move, i32)>,
}

clone_by_field!(Bag<'_> { stocks });

impl<'g> Bag<'g> {
    pub const EMPTY: Self = Self { stocks: Vec::new() };

    pub fn add(&mut self, game: &'g Game, more: &[(MoveId, i32)]) {
        for &(id, count) in more {
            match self.stocks.iter_mut().find(|(def, _)| def.id == id) {
                Some((_, held)) => *held = held.saturating_add(count),
                None => self.stocks.push((&game.moves[id], count)),
            }
        }
    }

    /// Has a member know what it holds.
    pub fn offer_to(&self, member: &mut Unit<'g>) {
        for &(def, count) in &self.stocks {
            match member.moves.iter_mut().find(|known| known.def.id == def.id) {
                Some(known) => known.pp = Some(count),
                None => member.moves.push(KnownMove { def, pp: Some(count), cooldown: 0, streak: 0 }),
            }
        }
    }
}

impl<'g> State<'g> {
    /// Each consumable that a side has had, and how many are left.
    #[inline]
    pub fn bag(&self, side: Side) -> &[(&'g Move, i32)] {
        &self.bags[side as usize].stocks
    }

    /// To be called whenever a monster's moves are replaced. A summon has no share of the bag.
    pub(crate) fn offer_bag_to(&mut self, id: UnitId) {
        let unit = &mut self.units[id];
        if unit.summoned.is_none() {
            self.bags[unit.side as usize].offer_to(unit);
        }
    }

    pub(crate) fn offer_bag(&mut self, side: Side) {
        for id in self.units.ids() {
            if self[id].side == side {
                self.offer_bag_to(id);
            }
        }
    }
}

impl<C: Chooser, O: Observer> Battle<'_, C, O> {
    #[cold]
    #[inline(never)]
    pub(crate) fn take_from_bag(&mut self, user: UnitId, id: MoveId) {
        let side = self.state[user].side;
        for (_, count) in self.state.bags[side as usize].stocks.iter_mut().filter(|(def, _)| def.id == id) {
            *count = (*count - 1).max(0);
        }
        self.state.offer_bag(side);
    }
}
