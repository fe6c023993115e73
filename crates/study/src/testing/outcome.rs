//! What came of one test.

use std::sync::Arc;

use serde::Serialize;
use tiltyard_syntax::diagnostic::Diagnostic;
use tiltyard_syntax::source::Span;

use super::Measurement;
use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// The setup or a test file could not be read, or there was nothing to test, which counts as one failed test.
    Check,
    Scenario,
    Expectation,
    Golden,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pass,
    /// An expectation ran out of battles. That fails the run too.
    Undecided,
    Fail,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub kind: Kind,
    pub name: String,
    /// Of its name.
    pub span: Option<Span>,
    pub status: Status,
    /// One line, or none.
    pub message: String,
    pub evidence: Vec<Evidence>,
    pub measurements: Vec<Measurement>,
    /// The stem of a golden's file and its new text, if that is to be written.
    pub recording: Option<(String, String)>,
}

/// A part of the account of a failure.
#[derive(Clone, Debug)]
pub enum Evidence {
    Text(String),
    /// What is wrong, and what to do about it.
    Problem(String, String),
    /// Lines of a log, each marked with ` `, `-` for what was recorded or `+` for what is now.
    Lines(Vec<(char, String)>),
    /// A message about some places; the first is the main one.
    Places(String, Vec<(Span, String)>),
    /// A message, above the whole of the object that a place is in.
    Source(String, Span),
    Findings(Vec<Diagnostic>),
    Error(Arc<Error>),
}

impl Outcome {
    /// One that passes.
    pub fn new(kind: Kind, name: String, span: Option<Span>) -> Self {
        Self {
            kind,
            name,
            span,
            status: Status::Pass,
            message: String::new(),
            evidence: Vec::new(),
            measurements: Vec::new(),
            recording: None,
        }
    }

    pub fn failed(self, message: impl Into<String>, evidence: Vec<Evidence>) -> Self {
        Self { status: Status::Fail, message: message.into(), evidence, ..self }
    }
}
