//! A finding as a plain record.

use serde::Serialize;

use super::{Diagnostic, Severity};
use crate::source::{Sources, with_slashes};

/// A mistake in a setup, or something worth knowing about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The rule's stable kebab-case name.
    pub rule: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// The path of the file that it is in.
    pub file: String,
    /// The line where it starts, from 1.
    pub line: usize,
    /// The column where it starts, from 1, in characters.
    pub column: usize,
    /// The line where it ends.
    pub end_line: usize,
    /// The column just after its end.
    pub end_column: usize,
    /// What to do about it.
    pub help: Option<String>,
    /// `safe` or `unsafe`, if `check --fix` can mend it.
    pub fix: Option<&'static str>,
}

impl Finding {
    pub fn new(diagnostic: &Diagnostic, sources: &Sources) -> Self {
        let (file, span) = (&sources[diagnostic.span.file], diagnostic.span);
        let (start, end) = (file.position(span.start), file.position(span.end));
        Self {
            rule: diagnostic.rule.name(),
            severity: diagnostic.severity,
            message: diagnostic.message.clone(),
            file: file.name.clone(),
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
            help: diagnostic.help.clone(),
            fix: diagnostic.fix.as_ref().map(|fix| if fix.is_safe { "safe" } else { "unsafe" }),
        }
    }

    /// The message, and the help on a line of its own.
    pub fn text(&self) -> String {
        self.help.as_ref().map_or(self.message.clone(), |help| format!("{}\nhelp: {help}", self.message))
    }

    pub fn portable_path(&self) -> String {
        with_slashes(&self.file)
    }
}
