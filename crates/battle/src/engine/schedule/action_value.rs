//! Action values: each monster waits a whole time that goes by its speed, and the earliest acts.

use std::cmp::Reverse;

use tiltyard_game::ir::{Action, Effect, Move, math};
use tiltyard_game::vocabulary::{Event, StackUse};

use crate::engine::{Battle, Chooser, Ending, Note, Observer, State, UnitId};

impl State<'_> {
    /// The time between two turns at a speed.
    pub(in crate::engine) fn wait(&self, pace: i32) -> i64 {
        (self.game.rules.wait_scale / pace.max(1)).max(1).into()
    }

    /// The lowest goes first: the earliest, the faster, and then the one that joined first.
    pub(in crate::engine) fn queue_key(&self, id: UnitId) -> impl Ord + use<> {
        let unit = &self[id];
        (unit.due, Reverse(unit.pace), unit.summoned.map(|it| it.order), id)
    }

    fn goes_on(&self, actor: UnitId) -> bool {
        self[actor].is_active() && !self.is_decided()
    }

    /// Whether nothing is left that could end the battle, cooldowns aside.
    fn is_stalemate(&self) -> bool {
        let summons = |def: &Move| {
            def.triggers
                .all()
                .iter()
                .flat_map(|it| &it.effects)
                .any(|it| matches!(it, Effect::Each(_, Action::Summon(..))))
        };
        !self.all_active().any(|unit| {
            let moves = || self[unit].moves.iter().map(|known| known.def);
            moves().any(|def| def.target.may_be_enemy())
                || self.kept_as(unit, StackUse::Damage) > 0
                || (moves().any(summons) && self.room_for_summons(unit) > 0)
        })
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Books those that have entered, with their grants, and has each change of speed keep the share of the wait that is left.
    #[inline(never)]
    pub(in crate::engine) fn retime(&mut self) {
        let mut at = 0;
        while let Some(id) = self.state.all_active().nth(at) {
            at += 1;
            if self.state[id].pace == 0 {
                self.give_grants(id);
            }
            self.review_grants(id);
            let (old, new, now) =
                (self.state[id].pace, math::whole(self.state.speed(id)).max(1), self.state.clock);
            if old != new {
                let left = if old == 0 {
                    self.state.wait(new)
                } else {
                    (self.state[id].due - now).saturating_mul(old.into()) / i64::from(new)
                };
                (self.state[id].pace, self.state[id].due) = (new, now + left);
                if old != 0 {
                    self.note(Note::Retimed { unit: id, speed: new, left });
                }
            }
        }
    }

    #[inline(never)]
    pub(in crate::engine) fn play_timed_turn(&mut self) -> Option<Ending> {
        if self.game.rules.has_stalemate && self.state.is_stalemate() {
            return Some(Ending::Standstill);
        }
        let extra = self.take_extra_turn().filter(|&it| self.state[it].is_active());
        let Some(actor) =
            extra.or_else(|| self.state.all_active().min_by_key(|&it| self.state.queue_key(it)))
        else {
            return Some(Ending::Standstill);
        };
        if extra.is_none() {
            self.state.clock = self.state[actor].due;
            self.state[actor].due += self.state.wait(self.state[actor].pace);
            self.state.had_extra_turn.retain(|&unit| unit != actor);
        }
        (self.state.turn, self.state.actor) = (self.state.turn + 1, Some(actor));
        self.note(Note::Turn { actor: Some(actor), extra: extra.is_some() });
        match self.state[actor].summoned.as_mut().and_then(|it| it.turns.as_mut()) {
            Some(0) => self.dismiss(actor),
            turns => {
                turns.into_iter().for_each(|left| *left -= 1);
                self.take_timed_turn(actor);
            }
        }
        self.close_timed_turn();
        None
    }

    pub(super) fn close_timed_turn(&mut self) {
        self.state.actor = None;
        self.replace_fainted();
        self.retime();
    }

    fn take_timed_turn(&mut self, actor: UnitId) {
        let skipping = self.state[actor].statuses.iter().map(|held| held.def).find(|it| it.skips_turn);
        if !self.state[actor].statuses.is_empty() {
            self.tick(actor);
            self.retime();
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

    pub(super) fn end_timed_turn(&mut self, actor: UnitId) {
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
