//! What the checker finds in texts that are held in memory, and how paths and dialects read them.
#![allow(clippy::unwrap_used, reason = "tests")]

mod dialects;
mod edits;
mod extends;
mod lints;
mod mistakes;
mod reading;

use std::collections::BTreeMap;

use tiltyard_compile::{Goal, Input, compile, triage};
use tiltyard_syntax::diagnostic::{Finding, Severity};
use tiltyard_syntax::source::Content;

fn input(texts: &BTreeMap<String, String>) -> Input {
    Input::of(texts.iter().map(|(path, text)| (path.clone(), Content::Text(text.clone()))).collect(), None)
}

/// What `check` reports without a config.
fn findings(texts: &BTreeMap<String, String>) -> Vec<Finding> {
    let compiled = compile(input(texts), &|image| Some(image.into()), Goal::Check);
    let reported = triage::review(&compiled, &triage::Config::default(), &|_| String::new());
    reported.iter().map(|diagnostic| Finding::new(diagnostic, &compiled.sources)).collect()
}

/// The errors and warnings.
fn faults(texts: &BTreeMap<String, String>) -> Vec<Finding> {
    findings(texts).into_iter().filter(|finding| finding.severity != Severity::Note).collect()
}
