//! Name resolution, the types of formulas, and the rules that look across a setup.
//! Knows no file format, and nothing of how a battle runs.

mod formula;
mod ranges;
mod rules;
mod symbols;

use std::collections::{HashMap, HashSet};

pub(crate) use formula::{Meaning, Typed};
pub use ranges::Interval;
pub(crate) use ranges::range_at;
pub use rules::{Doc, Example, doc};
pub(crate) use symbols::Symbols;
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics};

use tiltyard_syntax::source::Span;

use crate::ast::{FormulaId, Setup};

/// What the checker learnt, for the lowering.
pub(crate) struct Checked<'a> {
    pub setup: &'a Setup,
    pub symbols: Symbols<'a>,
    /// One for each of the setup's formulas.
    pub formulas: Vec<Typed>,
    /// Those that call named formulas, by position, with each call written out.
    inlined: HashMap<usize, Typed>,
    /// The enemies' teams: those with an `encounter`, and those that a campaign meets and no player could field.
    pub enemy_teams: HashSet<Span>,
}

impl Checked<'_> {
    /// A formula with no call of a named one left in it.
    pub(crate) fn runnable(&self, FormulaId(at): FormulaId) -> &Typed {
        self.inlined.get(&at).unwrap_or(&self.formulas[at])
    }
}

/// Given a path from the setup's folder, gives it as the disk spells it, if Windows would find it.
pub type FindFile<'a> = &'a dyn Fn(&str) -> Option<String>;

pub(crate) fn check<'a>(setup: &'a Setup, find_file: FindFile, diagnostics: &mut Diagnostics) -> Checked<'a> {
    let unreadable = rules::Reported::of(diagnostics, Diagnostic::is_error);
    let symbols = Symbols::declare(setup, diagnostics);
    symbols.resolve(setup, diagnostics);
    let formulas = formula::check_all(setup, &symbols, diagnostics);
    let inlined = formula::inline_all(setup, &formulas, diagnostics);
    let checked = Checked { setup, symbols, formulas, inlined, enemy_teams: HashSet::new() };
    Checked { enemy_teams: rules::run(&checked, find_file, &unreadable, diagnostics), ..checked }
}
