//! The parts of one monster's turn, which every scheduler puts together in its own way.

use tiltyard_game::ir::{Id, Move};
use tiltyard_game::vocabulary::Event;

use crate::engine::moves::UseReason;
use crate::engine::moves::known::KnownMove;
use crate::engine::triggers::events::{Ended, Firing};
use crate::engine::{Battle, Chooser, Decision, Frame, InPlay, MoveOption, Note, Observer, UnitId};

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Has a monster choose, unless it is charging, and act at once.
    #[inline(never)]
    pub(crate) fn choose_and_act(&mut self, actor: UnitId) {
        let decision =
            if self.state[actor].moves.charging.is_some() { None } else { Some(self.ask(actor, 0..0)) };
        self.remember_choice(actor, decision);
        // In rounds of actions, an extra turn is not a place in the action.
        if self.game.rules.scheduler.rounds().is_some() {
            self.act(actor, decision)
        } else {
            self.take_action(actor, decision)
        }
    }

    /// Lets formulas read a monster's choice. No chooser may be asked for its action after this, in the same turn.
    #[inline(always)]
    pub(crate) fn remember_choice(&mut self, actor: UnitId, decision: Option<Decision<'g>>) {
        if self.game.reads_choices {
            self.state[actor].moves.chosen = self.aimed_move(actor, decision).map(|(def, _)| def);
        }
    }

    /// The move that a decision comes to, and its target.
    #[inline(always)]
    pub(crate) fn aimed_move(
        &self,
        actor: UnitId,
        decision: Option<Decision<'g>>,
    ) -> Option<(&'g Move, Option<UnitId>)> {
        match (decision, self.state[actor].moves.charging) {
            (Some(Decision::Move(option, target)), _) => Some((option.def, target)),
            (None, Some(charging)) => Some((charging.def, charging.target)),
            _ => None,
        }
    }

    /// Runs a decision between `beforeAct` and `afterAct`.
    #[inline(always)]
    pub(crate) fn take_action(&mut self, actor: UnitId, decision: Option<Decision<'g>>) {
        if self.game.heard.has_any([Event::BeforeAct, Event::AfterAct]) {
            self.take_heard_action(actor, decision)
        } else {
            self.act(actor, decision)
        }
    }

    #[inline(never)]
    fn take_heard_action(&mut self, actor: UnitId, decision: Option<Decision<'g>>) {
        (self.state[actor].timing.acted, self.running.is_cut_short) = (true, false);
        let may_be_stopped =
            self.hears(actor, Event::BeforeAct) && !matches!(decision, Some(Decision::Switch(_)));
        if !(may_be_stopped && self.is_stopped(actor, self.aimed_move(actor, decision))) {
            self.act(actor, decision);
        }
        self.fire_after_act(actor);
    }

    /// Fires `beforeAct`.
    pub(crate) fn is_stopped(&mut self, actor: UnitId, aimed: Option<(&'g Move, Option<UnitId>)>) -> bool {
        let mut frame = aimed.map_or(Frame::between(actor, None), |(def, target)| {
            Frame::of_move(actor, target, InPlay::new(def))
        });
        let mut firing = Firing::new(actor, &mut frame);
        self.dispatch(Event::BeforeAct, &mut firing, Ended::Nothing);
        let Some(trigger) = firing.cancelled_by else {
            return !self.state[actor].is_active() || self.state.is_decided();
        };
        let Some((def, _)) = aimed else {
            self.tell_outcome(trigger, &firing, Note::Waited { unit: actor });
            return true;
        };
        self.tell_outcome(trigger, &firing, Note::Cancelled { unit: actor, def });
        self.state[actor].moves.charging.take_if(|_| firing.ends_charge);
        self.state.break_streaks(actor);
        true
    }

    #[inline(always)]
    pub(crate) fn fire_after_act(&mut self, actor: UnitId) {
        if !self.state.is_decided() && !self.running.is_cut_short {
            self.fire_if_active(Event::AfterAct, actor);
        }
    }

    /// Has every monster lose the action that it has chosen.
    #[cold]
    pub(crate) fn cut_turn_short(&mut self) {
        self.running.is_cut_short = true;
        self.state.units.iter_mut().for_each(|unit| unit.timing.interrupted = true);
    }

    /// Runs a decision; without one, the monster goes on with its charge.
    #[inline(always)]
    pub(crate) fn act(&mut self, actor: UnitId, decision: Option<Decision<'g>>) {
        let unit = &mut self.state[actor];
        unit.timing.acted = true;
        match (decision, unit.moves.charging) {
            (Some(Decision::Move(option, target)), _)
                if option
                    .known
                    .is_none_or(|at| unit.moves.get(at.index()).is_some_and(KnownMove::is_ready)) =>
            {
                self.use_move(actor, option, target, UseReason::Chosen);
            }
            (None, Some(charging)) => {
                self.use_move(
                    actor,
                    MoveOption { def: charging.def, known: None },
                    charging.target,
                    UseReason::Charged,
                );
            }
            (Some(Decision::Switch(entrant)), _) => self.switch(actor, entrant, false),
            (Some(Decision::Move(option, _)), _) => self.report_unusable(actor, option.def),
            (Some(Decision::Pass | Decision::Wait) | None, _) => self.note(Note::Waited { unit: actor }),
        }
    }

    /// A monster's `turnEnd` and its own countdown, each only if it is still on the field.
    #[inline(always)]
    pub(crate) fn end_turn_of(&mut self, unit: UnitId) {
        if !self.state[unit].is_active() {
            return;
        }
        if self.hears(unit, Event::TurnEnd) && (O::READS_MESSAGES || !self.try_upkeep(unit)) {
            self.fire_turn_end(unit);
            if !self.state[unit].is_active() {
                return;
            }
        }
        self.count_down(unit)
    }

    #[inline(never)]
    fn fire_turn_end(&mut self, unit: UnitId) {
        let mut frame = Frame::between(unit, None);
        self.dispatch_in_place(Event::TurnEnd, &mut Firing::new(unit, &mut frame), Ended::Nothing);
    }

    /// The end of a monster's own turn: its cooldowns, and then its statuses from the oldest.
    #[inline(always)]
    pub(crate) fn count_down(&mut self, owner: UnitId) {
        self.count_moves_down(owner);
        if self.state[owner].statuses.iter().any(|held| held.instance.turns.is_some()) {
            self.count_statuses_down(owner, false);
        }
    }

    /// The same without its statuses.
    #[inline(always)]
    pub(crate) fn count_moves_down(&mut self, owner: UnitId) {
        if self.game.counts_damage {
            self.state.damage_taken.retain(|&(victim, ..)| victim != owner);
        }
        let (turn, unit) = (self.state.turn, &mut self.state[owner]);
        (unit.timing.acted, unit.moves.chosen) = (false, None);
        unit.timing.turns_out += u32::from(unit.timing.entered != turn);
        if self.game.rules.moves.cooldowns {
            unit.moves.iter_mut().for_each(|known| known.cooldown = (known.cooldown - 1).max(0));
        }
    }
}
