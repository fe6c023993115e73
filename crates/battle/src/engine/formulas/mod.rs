//! Evaluates compiled formulas. With `Expected` in place of the dice, the same code gives estimates.

pub(crate) mod detail;
pub(crate) mod eval;
pub(crate) mod frame;
pub(crate) mod memo;
pub(crate) mod powers;
pub(crate) mod query;
pub(crate) mod terms;
pub(crate) mod trace;

use tiltyard_game::ir::{MoveId, TermId};

use self::memo::Memo;
use self::powers::Powers;
use super::Trace;

/// What evaluation keeps besides the frame.
#[derive(Debug, Default)]
pub(crate) struct FormulaState<'g> {
    /// Where the formulas of a traced game report their values.
    pub trace: Option<&'g Trace>,
    pub powers: Powers,
    pub memo: Memo,
    /// A stack of the values of the fixed terms of the moves that are running.
    pub fixed_terms: Vec<(MoveId, TermId, f64)>,
}

impl Clone for FormulaState<'_> {
    fn clone(&self) -> Self {
        Self { trace: self.trace, fixed_terms: self.fixed_terms.clone(), ..Self::default() }
    }

    /// Keeps its own cache of powers, which is right for any battle.
    fn clone_from(&mut self, source: &Self) {
        self.trace = source.trace;
        self.memo.forget();
        self.fixed_terms.clone_from(&source.fixed_terms);
    }
}
