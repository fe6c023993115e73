//! The budget of steps that makes sure a battle ends, and halting it when the budget runs out or a choice is refused.

use tiltyard_syntax::source::Span;

use super::Battle;

/// A budget of hits, trigger firings and effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Turn,
    Battle,
}

impl Limit {
    pub fn steps(self) -> u32 {
        match self {
            Self::Turn => 1_000_000,
            Self::Battle => 20_000_000,
        }
    }
}

/// Why a battle stopped short of an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    OverBudget(Limit),
    Refused,
}

#[derive(Debug, Default)]
pub(crate) struct Budget {
    /// The hits, trigger firings and effects so far.
    steps: u32,
    /// The count of steps that this turn may not pass.
    limit: u32,
    halt: Option<Halt>,
    /// The triggers and moves that were running when the battle halted, innermost first.
    backtrace: Vec<Span>,
}

impl Budget {
    #[inline]
    pub fn reset(&mut self) {
        (self.steps, self.halt) = (0, None);
        self.backtrace.clear();
    }

    #[inline]
    pub fn open_turn(&mut self) {
        self.limit = (self.steps + Limit::Turn.steps()).min(Limit::Battle.steps());
    }

    /// Counts one hit, trigger firing or effect. False once the battle has halted.
    #[inline(always)]
    #[must_use]
    pub fn spend(&mut self) -> bool {
        if self.steps < self.limit {
            self.steps += 1;
            return true;
        }
        self.run_out();
        false
    }

    #[cold]
    fn run_out(&mut self) {
        self.halt(Halt::OverBudget(if self.steps == Limit::Battle.steps() {
            Limit::Battle
        } else {
            Limit::Turn
        }));
    }

    #[inline(always)]
    pub fn can_spend(&self, steps: u32) -> bool {
        self.steps + steps <= self.limit
    }

    /// Halts the battle. What is running winds down unseen: nothing more is spent, asked or
    /// logged. That is cheaper than having every call in a turn return a `Result`.
    #[cold]
    pub fn halt(&mut self, why: Halt) {
        self.halt.get_or_insert(why);
        self.limit = 0;
    }

    #[inline(always)]
    pub fn is_halted(&self) -> bool {
        self.halt.is_some()
    }

    /// To be called as a trigger or a move ends, in case the battle has halted inside it.
    #[inline(always)]
    pub fn leave(&mut self, span: Option<Span>) {
        if self.is_halted() {
            std::hint::cold_path();
            self.backtrace.extend(span);
        }
    }
}

impl<C, O> Battle<'_, C, O> {
    pub fn halted(&self) -> Option<Halt> {
        self.budget.halt
    }

    /// The hits, trigger firings and effects since the battle began, or was taken up.
    pub fn steps(&self) -> u32 {
        self.budget.steps
    }

    /// After [`Halt::OverBudget`], the triggers and moves that were running, innermost first.
    pub fn backtrace(&self) -> &[Span] {
        &self.budget.backtrace
    }
}
