//! The four things that a finding can say of a part of a file: it runs as what it means, it runs as it is written
//! and should not, it does nothing, or it is left out.

use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Quoting, Rule};
use tiltyard_syntax::source::Span;

/// Why a block cannot be run.
pub type Skip = Box<Diagnostic>;

pub fn skip(span: Span, why: impl Into<String>) -> Skip {
    Box::new(Diagnostic::new(Rule::SkippedBlock, span, why))
}

/// The message says what is written, and how it runs.
pub fn meant(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Rule::ReadAsMeant, span, message)
}

/// The message says what happens in a battle.
pub fn doubtful(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Rule::DoubtfulBlock, span, message)
}

pub fn idle(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Rule::IdleBlock, span, message)
}

/// Puts a word in the place of one that is written, if one is.
pub fn reworded(written: Option<Span>, word: &str) -> Option<Fix> {
    written.map(|span| Fix::replace(span, Quoting::Json.quote(word)))
}
