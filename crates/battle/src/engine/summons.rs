//! Monsters that join a battle under way, and leave it again.

use tiltyard_game::ir::{Cell, Id, StatId, Summon, math};
use tiltyard_game::vocabulary::{Event, TurnSystem};

use super::dice::Expected;
use super::unit::{Fainting, KnownMove};
use super::{Battle, Chooser, Frame, Note, Observer, Side, State, UnitId};

#[derive(Clone, Copy, Debug)]
pub struct Summoned {
    pub by: UnitId,
    /// Its own turns that are left.
    pub turns: Option<i32>,
    pub is_bound: bool,
    /// How many were summoned before it.
    pub order: u32,
}

impl<'g> State<'g> {
    pub fn summons(&self) -> impl Iterator<Item = UnitId> + Clone {
        self.units.ids().skip(self.roster)
    }

    /// A side's members, and then those of its summons that are on the field.
    pub fn members_and_summons(&self, side: Side) -> impl Iterator<Item = UnitId> + Clone {
        self.members(side)
            .chain(self.summons().filter(move |&it| self[it].side == side && self[it].is_active()))
    }

    /// How many more a monster could summon. A fainted member keeps its place.
    pub fn room_for_summons(&self, summoner: UnitId) -> usize {
        let (side, can) = (
            self[summoner].side,
            self[summoner].summoned.is_none() && self.game.rules.turn_system == TurnSystem::ActionValue,
        );
        let placed = self.members_and_summons(side).filter(|&it| self[it].slot.is_some()).count();
        let cells = self.game.rules.board.map_or(MAX_SUMMONS, |board| board.slots().count());
        if can { self.width.min(cells).saturating_sub(placed) } else { 0 }
    }

    /// The raw stat that a summon would have.
    pub fn summoned_stat(&self, summoner: UnitId, summon: &Summon, stat: StatId) -> f64 {
        let formula = summon.stats.iter().find(|(id, _)| *id == stat);
        let value = formula.map_or(self[summoner].stats[stat].raw, |(_, it)| {
            self.eval(it, &Frame::between(summoner, None), &mut Expected)
        });
        if stat == self.game.rules.hp_stat {
            math::whole(value).max(1).into()
        } else {
            math::within(value, f64::MAX)
        }
    }

    fn free_cell(&self, side: Side) -> Option<Cell> {
        self.game
            .rules
            .board?
            .slots()
            .find(|&cell| self.members_and_summons(side).all(|it| self[it].cell != cell))
    }

    /// A copy of the summoner, in the place of an earlier summon of its that is gone if there is one.
    fn stand_in(&mut self, summoner: UnitId) -> UnitId {
        let is_spare = |&it: &UnitId| {
            self[it].fainting == Fainting::Done && self[it].summoned.is_some_and(|it| it.by == summoner)
        };
        let Some(id) = self.summons().find(is_spare) else {
            let copy = self[summoner].clone();
            self.units.push(copy);
            return UnitId::new(self.units.len() - 1);
        };
        let (earlier, later) = self.units.split_at_mut(id.index());
        later[0].copy_from(&earlier[summoner.index()]);
        id
    }
}

/// The most on a side at once, without a board.
const MAX_SUMMONS: usize = 1000;

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// The `summon` effect. False if there is no room.
    pub(super) fn summon(&mut self, summoner: UnitId, summon: &'g Summon, count: i32) -> bool {
        let count = (count.max(0) as usize).min(self.state.room_for_summons(summoner));
        (0..count).for_each(|_| self.enlist(summoner, summon));
        count > 0
    }

    fn enlist(&mut self, by: UnitId, summon: &'g Summon) {
        let (game, side, state) = (self.game, self.state[by].side, &mut self.state);
        let (cell, order) = (state.free_cell(side).unwrap_or_default(), state.summoned.iter().sum());
        let place = state.members(side).count() + state.summoned[side as usize] as usize;
        state.summoned[side as usize] += 1;

        let id = state.stand_in(by);
        for stat in game.stats.ids() {
            state[id].stats[stat].raw = state.summoned_stat(by, summon, stat);
        }
        let unit = &mut state[id];
        unit.summoned = Some(Summoned { by, turns: summon.lasts, is_bound: summon.is_bound, order });
        (unit.place, unit.cell, unit.slot, unit.ability, unit.item) = (place, cell, None, None, None);
        (unit.species, unit.revive_blocked) = (summon.species.as_ref().unwrap_or(unit.species), true);
        (unit.names, unit.name) = summon.names.map_or((unit.names, unit.name), |names| (names, names.plain));
        unit.max_hp = unit.stats[game.rules.hp_stat].raw as i32;
        unit.hp = unit.max_hp;
        unit.statuses.clear();
        unit.firings.clear();
        unit.moves.clear();
        unit.moves.extend(summon.moves.iter().map(|&it| KnownMove::new(&game.moves[it], &game.rules)));
        unit.chart_matchups(game);
        state.work_out_fixed(id);
        state.fill_pool(id);
        self.withdraw_offers();
        self.strip(id, |_| false);
        let camp = &mut self.state.camps[side as usize];
        camp.standing += 1;
        camp.slots.push(None);
        let slot = camp.slots.len() - 1;
        self.place(id, slot);
        self.fire_if_active(Event::SwitchIn, id);
    }

    /// Has a summon leave without fainting.
    pub(super) fn dismiss(&mut self, id: UnitId) {
        self.note(Note::Dismissed { unit: id });
        self.strip(id, |_| false);
        let unit = &mut self.state[id];
        (unit.hp, unit.fainting) = (0, Fainting::Done);
        let side = unit.side;
        self.state.camps[side as usize].standing -= 1;
        self.state.vacate(id);
        self.state.refresh_active();
    }

    /// After a faint, frees a summon's place, or dismisses those that were bound to a summoner.
    #[cold]
    pub(super) fn release_summons(&mut self, fallen: UnitId) {
        self.state.vacate(fallen);
        for id in self.state.units.ids().skip(self.state.roster) {
            if self.state[id].is_active()
                && self.state[id].summoned.is_some_and(|it| it.is_bound && it.by == fallen)
            {
                self.dismiss(id);
            }
        }
    }
}

impl State<'_> {
    /// Takes away the slot of a summon that is gone.
    fn vacate(&mut self, id: UnitId) {
        let unit = &mut self.units[id];
        let is_gone = unit.summoned.is_some() && unit.is_fainted();
        let Some(slot) = unit.slot.take_if(|_| is_gone) else { return };
        let slots = &mut self.camps[unit.side as usize].slots;
        slots.remove(slot as usize);
        for (at, later) in slots.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))) {
            self.units[later].slot = Some(at as u32);
        }
    }
}
