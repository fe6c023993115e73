//! Name resolution, the types of formulas, and the rules that look across a setup.
//! Knows no file format, and nothing of how a battle runs.

mod formula;
mod rules;
mod symbols;

pub use formula::{Term, Typed};
pub use symbols::Symbols;

use crate::ast::Setup;
use crate::diagnostic::Diagnostics;

/// What the checker learnt, for the lowering.
pub struct Checked<'a> {
    pub setup: &'a Setup,
    pub symbols: Symbols<'a>,
    /// One for each of the setup's formulas.
    pub formulas: Vec<Typed>,
}

/// Tells whether a file exists, given its path from the setup's folder.
pub type HasFile<'a> = &'a dyn Fn(&str) -> bool;

pub fn check<'a>(setup: &'a Setup, has_file: HasFile, diagnostics: &mut Diagnostics) -> Checked<'a> {
    let unreadable = rules::Unreadable::new(diagnostics);
    let symbols = Symbols::declare(setup, diagnostics);
    symbols.resolve(setup, diagnostics);
    let formulas = setup.formulas.iter().map(|it| formula::check(it, setup, &symbols, diagnostics)).collect();
    let checked = Checked { setup, symbols, formulas };
    rules::run(&checked, has_file, &unreadable, diagnostics);
    checked
}
