//! Monsters that join a battle under way, and leave it again.

use tiltyard_game::ir::{Cell, Id, StatId, Summon, math};
use tiltyard_game::vocabulary::Event;

use super::health::Fainting;
use crate::engine::{Battle, Chooser, Expected, Frame, Note, Observer, Side, State, UnitId};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Summons {
    /// How many of the units are members of a team. The rest are summons.
    pub members: usize,
    /// By side, how many have been summoned.
    counts: [u32; 2],
}

impl Summons {
    /// None yet, in a battle of so many members.
    pub fn after(members: usize) -> Self {
        Self { members, counts: [0; 2] }
    }
}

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
    #[inline]
    pub fn summons(&self) -> impl Iterator<Item = UnitId> + Clone {
        self.units.ids().skip(self.summons.members)
    }

    /// A side's members, and then those of its summons that are on the field.
    pub fn members_and_summons(&self, side: Side) -> impl Iterator<Item = UnitId> + Clone {
        self.members(side).chain(
            self.summons().filter(move |&summon| self[summon].side == side && self[summon].is_active()),
        )
    }

    /// Whether anybody has been summoned in this battle.
    #[inline(always)]
    pub(crate) fn has_summons(&self) -> bool {
        self.units.len() > self.summons.members
    }

    /// How many more a monster could summon. A summon calls nobody, and a fainted member keeps its place.
    pub fn room_for_summons(&self, summoner: UnitId) -> usize {
        if self[summoner].summoned.is_some() {
            return 0;
        }
        let placed =
            self.members_and_summons(self[summoner].side).filter(|&unit| self[unit].slot.is_some()).count();
        let cells = self.game.rules.board.map_or(MAX_SUMMONS, |board| board.slots().count());
        self.sides[self[summoner].side].width.min(cells).saturating_sub(placed)
    }

    /// The raw stat that a summon would have.
    pub fn summoned_stat(&self, summoner: UnitId, summon: &Summon, stat: StatId) -> f64 {
        let formula = summon.stats.iter().find(|(id, _)| *id == stat);
        let value = formula.map_or(self[summoner].stats[stat].raw, |(_, formula)| {
            self.eval(formula, &Frame::between(summoner, None), &mut Expected)
        });
        if stat == self.game.rules.stats.hp {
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
            .find(|&cell| self.members_and_summons(side).all(|unit| self[unit].cell != cell))
    }

    /// Moves a reinforcement to a cell where nobody stands, if somebody stands in its own.
    pub(crate) fn find_cell_for(&mut self, entrant: UnitId) {
        let is_free = |&cell: &Cell| self.active(self[entrant].side).all(|unit| self[unit].cell != cell);
        let cells = self.game.rules.board.into_iter().flat_map(|board| board.slots());
        let own = self[entrant].cell;
        self[entrant].cell = std::iter::once(own).chain(cells).find(is_free).unwrap_or(own);
    }

    /// Adds a copy of the summoner to the units. It reuses the place of an earlier summon of the same summoner
    /// that is gone.
    fn copy_summoner(&mut self, summoner: UnitId) -> UnitId {
        let is_spare = |&summon: &UnitId| {
            self[summon].health.fainting == Fainting::Done
                && self[summon].summoned.is_some_and(|summoned| summoned.by == summoner)
        };
        let Some(id) = self.summons().find(is_spare) else {
            let copy = self[summoner].clone();
            self.units.push(copy);
            return UnitId::new(self.units.len() - 1);
        };
        let (earlier, later) = self.units.split_at_mut(id.index());
        later[0].clone_from(&earlier[summoner.index()]);
        id
    }
}

/// The most on a side at once, without a board.
const MAX_SUMMONS: usize = 1000;

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// The `summon` effect. False if there is no room.
    pub(crate) fn summon(&mut self, summoner: UnitId, summon: &'g Summon, count: i32) -> bool {
        let count = (count.max(0) as usize).min(self.state.room_for_summons(summoner));
        (0..count).for_each(|_| self.add_summon(summoner, summon));
        count > 0
    }

    fn add_summon(&mut self, by: UnitId, summon: &'g Summon) {
        let (game, side, state) = (self.game, self.state[by].side, &mut self.state);
        let (cell, order) = (state.free_cell(side).unwrap_or_default(), state.summons.counts.iter().sum());
        let members = state.units.iter().take(state.summons.members).filter(|unit| unit.side == side).count();
        let place = members + state.summons.counts[side as usize] as usize;
        state.summons.counts[side as usize] += 1;

        let id = state.copy_summoner(by);
        state.formulas.memo.forget();
        for stat in game.stats.ids() {
            state[id].stats[stat].raw = state.summoned_stat(by, summon, stat);
        }
        let unit = &mut state[id];
        unit.summoned = Some(Summoned { by, turns: summon.lasts, is_bound: summon.is_bound, order });
        (unit.identity.place, unit.cell, unit.slot, unit.ability, unit.item) =
            (place, cell, None, None, None);
        (unit.identity.species, unit.health.revive_blocked) =
            (summon.species.as_ref().unwrap_or(unit.identity.species), true);
        (unit.identity.names, unit.identity.name) =
            summon.names.map_or((unit.identity.names, unit.identity.name), |names| (names, names.plain));
        unit.health.max_hp = unit.stats[game.rules.stats.hp].raw as i32;
        unit.health.hp = unit.health.max_hp;
        unit.statuses.clear();
        unit.firings.clear();
        unit.moves.replace(game, &summon.moves);
        unit.passives_changed(game);
        unit.chart_matchups(game);
        state.work_out_fixed(id);
        state.reset_resources_of(id);
        self.withdraw_offers();
        self.clear_on_leaving(id, |_| false);
        let own = &mut self.state.sides[side];
        own.standing += 1;
        own.slots.push(None);
        let slot = own.slots.len() - 1;
        self.place(id, slot);
        self.fire_if_active(Event::SwitchIn, id);
    }

    /// To be called as a monster's turn begins. A summon spends one of its turns, or leaves if it has none.
    /// False if it has left.
    #[inline]
    pub(crate) fn spend_summon_turn(&mut self, unit: UnitId) -> bool {
        let Some(turns) = self.state[unit].summoned.as_mut().and_then(|summoned| summoned.turns.as_mut())
        else {
            return true;
        };
        if *turns == 0 {
            self.dismiss(unit);
            return false;
        }
        *turns -= 1;
        true
    }

    /// The same for every summon, where everyone acts in each turn. False if that decides the battle.
    #[cold]
    #[inline(never)]
    pub(crate) fn spend_summon_turns(&mut self) -> bool {
        let summons =
            self.list(|state, _, list| list.extend(state.summons().filter(|&unit| state[unit].is_active())));
        self.walk(summons, |battle, unit| _ = battle.spend_summon_turn(unit));
        !self.state.is_decided()
    }

    /// Has a summon leave without fainting.
    #[cold]
    fn dismiss(&mut self, id: UnitId) {
        self.note(Note::Dismissed { unit: id });
        self.clear_on_leaving(id, |_| false);
        let unit = &mut self.state[id];
        (unit.health.hp, unit.health.fainting) = (0, Fainting::Done);
        let side = unit.side;
        self.state.sides[side].standing -= 1;
        self.state.vacate(id);
        self.state.refresh_active();
    }

    /// After a faint, frees a summon's place, or dismisses those that were bound to a summoner.
    #[cold]
    pub(crate) fn release_summons(&mut self, fallen: UnitId) {
        self.state.vacate(fallen);
        for id in self.state.units.ids().skip(self.state.summons.members) {
            if self.state[id].is_active()
                && self.state[id].summoned.is_some_and(|summoned| summoned.is_bound && summoned.by == fallen)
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
        let slots = &mut self.sides[unit.side].slots;
        slots.remove(slot as usize);
        for (at, later) in slots.iter().enumerate().filter_map(|(at, occupant)| Some((at, (*occupant)?))) {
            self.units[later].slot = Some(at as u32);
        }
    }
}
