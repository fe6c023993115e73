//! Tells an observer of each die, and of each part of the damage formula. It changes no result.

use tiltyard_game::ir::Label;

use crate::engine::{Battle, Chooser, Note, Observer, Trace, UnitId};

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// The game must have been compiled with `Tracing::Parts`.
    pub fn explained(mut self, trace: &'g Trace) -> Self {
        self.dice.record();
        self.traced(trace)
    }

    /// Tells of the dice that have been rolled since it last did. `about` is what they were for.
    #[inline(always)]
    pub(crate) fn tell_rolls(&mut self, about: Option<Label>) {
        if O::READS_MESSAGES && !self.budget.is_halted() {
            for roll in self.dice.take_rolls() {
                self.observer.note(&self.state, Note::Rolled { roll, about }, None);
            }
        }
    }

    /// Runs `work`, which evaluates the damage formula, and tells what its parts came to.
    #[inline(always)]
    pub(crate) fn explaining_damage(
        &mut self,
        [user, target]: [UnitId; 2],
        work: impl FnOnce(&mut Self) -> i32,
    ) -> i32 {
        let trace = self.state.formulas.trace.filter(|_| O::READS_MESSAGES && self.dice.is_recording());
        trace.inspect(|trace| drop(trace.take()));
        let amount = work(self);
        if let Some(trace) = trace {
            let formula = self.state.damage_formula(user).span();
            if formula.is_some() || self.game.rules.damage.has_steps {
                self.note(Note::WorkedOut { target, amount, formula, readings: &trace.take() });
            }
        }
        amount
    }
}
