//! Texts, spans, findings, the two parsers, and edits of JSON that keep every other byte.
//!
//! A parser always gives a tree, in which a broken part is an `Error` node that has already been
//! reported. Knows no key, variable or function.

pub mod diagnostic;
pub mod formula;
pub mod json;
pub mod names;
pub mod source;
