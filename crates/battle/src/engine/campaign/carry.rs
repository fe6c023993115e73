//! What a party takes from one encounter to the next, and what a rest gives back.

use tiltyard_game::ir::campaign::{Carry, Rest};
use tiltyard_game::ir::lists::Among;
use tiltyard_game::ir::suite::Staged;
use tiltyard_game::ir::{Id, MoveId, StatusId};
use tiltyard_game::vocabulary::StatusKind;

use crate::engine::mechanisms::health::{Fainting, Health};
use crate::engine::{Battle, Chooser, Lineup, Observer, Side, Unit, UnitId};

/// What is held while the members are made afresh.
#[derive(Debug, Default)]
pub(crate) struct Carried {
    /// They are given back once the next encounter has its own serials.
    pub(super) statuses: Vec<(UnitId, Staged<StatusId>)>,
    /// Of one member.
    pp: Vec<(MoveId, i32)>,
}

/// Rounded up, so that a share above 0 gives something.
fn percent_of(most: i32, percent: i32) -> i32 {
    ((i64::from(most) * i64::from(percent) + 99) / 100) as i32
}

impl Unit<'_> {
    fn wake_with(&mut self, hp: i32) {
        self.health.hp = hp.clamp(0, self.health.max_hp);
        self.health.fainting = if self.is_fainted() { Fainting::Done } else { Fainting::NotBegun };
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Makes each member as it is in `fresh`, but for what carries over.
    pub(super) fn carry_over(&mut self, fresh: &Lineup<'g>, carry: &Carry) {
        self.carried.statuses.clear();
        for (place, member) in fresh.members().iter().enumerate() {
            let id = UnitId::new(place);
            self.restore_original(id);
            self.hold_statuses(id, &carry.statuses);
            self.renew(id, member, carry);
            for (resource, def) in self.game.rules.resources.entries() {
                if !carry.resources.contains(&resource) {
                    self.state.set_resource(id, resource, def.start);
                }
            }
            self.state.offer_bag_to(id);
        }
    }

    /// One that is granted is left out, as it will be granted again.
    fn hold_statuses(&mut self, id: UnitId, kept: &Among<StatusId>) {
        for held in &self.state[id].statuses {
            let status = StatusId::new(self.game.statuses.place_of(held.def));
            let is_kept = if let Among::Any = kept { held.def.is_kept_on_bench } else { kept.has(&status) };
            if is_kept && held.def.kind != StatusKind::Attachment && !self.state.grants.gives(id, status) {
                let (stacks, turns) = (held.instance.stacks, held.instance.turns);
                let staged = Staged { id: status, stacks, turns, counter: Some(held.counter), source: None };
                self.carried.statuses.push((id, staged));
            }
        }
    }

    pub(super) fn restore_statuses(&mut self) {
        let statuses = std::mem::take(&mut self.carried.statuses);
        statuses.iter().for_each(|(id, status)| self.stage_status(*id, status));
        self.carried.statuses = statuses;
    }

    /// A level that raises the most HP gives as much.
    fn renew(&mut self, id: UnitId, fresh: &Unit<'g>, carry: &Carry) {
        let (unit, pp) = (&mut self.state[id], &mut self.carried.pp);
        let (Health { hp, max_hp, .. }, item) = (unit.health, unit.item);
        pp.clear();
        pp.extend(unit.moves.iter().filter(|_| carry.pp).filter_map(|known| Some((known.def.id, known.pp?))));
        unit.clone_from(fresh);
        let most = unit.health.max_hp;
        unit.wake_with(match hp {
            0 if carry.fainting => 0,
            _ if !carry.hp => most,
            0 => 1,
            _ => hp.saturating_add(most - max_hp).max(1),
        });
        for known in unit.moves.iter_mut() {
            known.pp = pp.iter().find(|&&(id, _)| id == known.def.id).map(|&(_, left)| left).or(known.pp);
        }
        if carry.items {
            self.set_item(id, item);
        }
    }

    pub(super) fn rest(&mut self, rest: &Rest) {
        self.carried.statuses.retain(|_| !rest.cures);
        let party = self.list(|state, _, list| list.extend(state.members(Side::First)));
        self.walk(party, |battle, id| {
            let (state, resources) = (&mut battle.state, &battle.game.rules.resources);
            let unit = &mut state[id];
            let percent = if unit.is_fainted() { rest.revive } else { rest.hp };
            unit.wake_with(unit.health.hp.saturating_add(percent_of(unit.health.max_hp, percent)));
            for known in unit.moves.iter_mut().filter(|known| !known.def.is_consumable) {
                let most = known.def.pp;
                known.pp = known.pp.map(|left| left.saturating_add(percent_of(most, rest.pp)).min(most));
            }
            for &(resource, percent) in &rest.resources {
                let gain = percent_of(resources[resource].max, percent);
                state.set_resource(id, resource, state.resource(id, resource).saturating_add(gain));
            }
        });
    }
}
