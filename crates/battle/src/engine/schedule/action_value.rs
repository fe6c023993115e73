//! Action values: each monster waits a whole time that goes by its speed, and the earliest acts.

use std::cmp::Reverse;

use tiltyard_game::ir::{Action, ActionValue, Effect, Move, math};
use tiltyard_game::vocabulary::{Event, StackUse};

use super::Schedule;
use crate::engine::{Battle, Chooser, Ending, Note, Observer, State, UnitId};

impl Schedule for ActionValue {
    #[inline(never)]
    fn play_turn<'g>(&'g self, battle: &mut Battle<'g, impl Chooser, impl Observer>) -> Option<Ending> {
        let state = &mut battle.state;
        if self.has_stalemate && state.is_stalemate() {
            return Some(Ending::Standstill);
        }
        let extra = state.schedule.extra_turns.take_next().filter(|&unit| state[unit].is_active());
        let Some(actor) = extra.or_else(|| state.all_active().min_by_key(|&unit| state.queue_key(unit)))
        else {
            return Some(Ending::Standstill);
        };
        if extra.is_none() {
            state.schedule.clock = state[actor].timing.due;
            state[actor].timing.due += wait(self, state[actor].timing.booked_speed);
            state.schedule.extra_turns.allow(actor);
        }
        (state.turn, state.schedule.actor) = (state.turn + 1, Some(actor));
        battle.note(Note::Turn { actor: Some(actor), extra: extra.is_some() });
        if battle.spend_summon_turn(actor) {
            battle.take_timed_turn(self, actor);
        }
        self.settle(battle);
        None
    }

    fn settle<'g>(&'g self, battle: &mut Battle<'g, impl Chooser, impl Observer>) {
        battle.state.schedule.actor = None;
        battle.replace_fainted();
        battle.update_queue(self);
    }

    fn resume_choice<'g>(&'g self, battle: &mut Battle<'g, impl Chooser, impl Observer>, actor: UnitId) {
        battle.choose_and_act(actor);
        battle.end_timed_turn(actor);
        self.settle(battle);
    }

    fn sort_by_next_turn(&self, state: &State, units: &mut [UnitId]) {
        units.sort_by_key(|&unit| state.queue_key(unit));
    }
}

/// The time between two turns at a speed.
#[inline]
fn wait(values: &ActionValue, speed: i32) -> i64 {
    (values.scale / speed.max(1)).max(1).into()
}

impl State<'_> {
    /// The time so far, under action values.
    pub fn clock(&self) -> Option<i64> {
        self.game.rules.scheduler.action_value().map(|_| self.schedule.clock)
    }

    /// The time until a monster's next turn, under action values.
    pub fn time_to_turn(&self, unit: UnitId) -> Option<i64> {
        self.clock().map(|now| self[unit].timing.due - now)
    }

    /// The lowest goes first: the earliest, the faster, and then the one that joined first.
    #[inline]
    fn queue_key(&self, id: UnitId) -> impl Ord + use<> {
        let unit = &self[id];
        (unit.timing.due, Reverse(unit.timing.booked_speed), unit.summoned.map(|summoned| summoned.order), id)
    }

    #[inline]
    fn goes_on(&self, actor: UnitId) -> bool {
        self[actor].is_active() && !self.is_decided()
    }

    /// Whether nothing is left that could end the battle, cooldowns aside.
    fn is_stalemate(&self) -> bool {
        let summons = |def: &Move| {
            def.triggers
                .all()
                .iter()
                .flat_map(|trigger| &trigger.effects)
                .any(|effect| matches!(effect, Effect::Each(_, Action::Summon { .. })))
        };
        !self.all_active().any(|unit| {
            let moves = || self[unit].moves.iter().map(|known| known.def);
            moves().any(|def| def.target.may_be_enemy())
                || self.kept_as(unit, StackUse::Damage) > 0
                || (moves().any(summons) && self.room_for_summons(unit) > 0)
        })
    }
}

impl<C: Chooser, O: Observer> Battle<'_, C, O> {
    /// Brings each monster's grants up to date, and then its next turn. One that has entered waits a whole time.
    /// One whose speed has changed keeps the share of its wait that is left.
    #[inline(never)]
    fn update_queue(&mut self, values: &ActionValue) {
        let mut at = 0;
        while let Some(id) = self.state.all_active().nth(at) {
            at += 1;
            if self.game.has_grants {
                self.update_grants_of(id);
            }
            let (old, new, now) = (
                self.state[id].timing.booked_speed,
                math::whole(self.state.speed(id)).max(1),
                self.state.schedule.clock,
            );
            if old != new {
                let left = if old == 0 {
                    wait(values, new)
                } else {
                    (self.state[id].timing.due - now).saturating_mul(old.into()) / i64::from(new)
                };
                (self.state[id].timing.booked_speed, self.state[id].timing.due) = (new, now + left);
                if old != 0 {
                    self.note(Note::SpeedChanged { unit: id, speed: new, left });
                }
            }
        }
    }

    fn take_timed_turn(&mut self, values: &ActionValue, actor: UnitId) {
        let skipping =
            self.state[actor].statuses.iter().map(|held| held.def).find(|status| status.skips_turn);
        if !self.state[actor].statuses.is_empty() {
            self.tick(actor);
            self.update_queue(values);
        }
        if self.state.goes_on(actor) {
            self.fire_if_active(Event::TurnStart, actor);
        }
        match skipping {
            _ if !self.state.goes_on(actor) => {}
            Some(status) => self.note(Note::Skipped { unit: actor, status }),
            None => self.choose_and_act(actor),
        }
        self.end_timed_turn(actor);
    }

    fn end_timed_turn(&mut self, actor: UnitId) {
        if self.state.goes_on(actor) {
            self.fire_if_active(Event::TurnEnd, actor);
            self.count_moves_down(actor);
            self.run_delays(Some(actor));
        }
        if !self.state.is_decided() {
            self.count_fields_down(Some(self.state[actor].side));
        }
    }
}
