//! The parts of one monster's turn, which every scheduler puts together in its own way.

use tiltyard_game::vocabulary::Event;

use crate::engine::moves::UseReason;
use crate::engine::triggers::events::{Ended, Firing};
use crate::engine::{Battle, Chooser, Decision, Frame, MoveOption, Note, Observer, UnitId};

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Has a monster choose, unless it is charging, and act at once.
    #[inline(never)]
    pub(crate) fn choose_and_act(&mut self, actor: UnitId) {
        let decision =
            if self.state[actor].moves.charging.is_some() { None } else { Some(self.ask(actor, 0..0)) };
        self.act(actor, decision)
    }

    /// Runs a decision; without one, the monster goes on with its charge.
    #[inline(always)]
    pub(crate) fn act(&mut self, actor: UnitId, decision: Option<Decision<'g>>) {
        let unit = &mut self.state[actor];
        unit.timing.acted = true;
        match (decision, unit.moves.charging) {
            (Some(Decision::Move(option, target)), _)
                if option.known.is_none_or(|at| unit.moves[at].is_ready()) =>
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
        let unit = &mut self.state[owner];
        unit.timing.acted = false;
        if self.game.rules.moves.cooldowns {
            unit.moves.iter_mut().for_each(|known| known.cooldown = (known.cooldown - 1).max(0));
        }
    }
}
