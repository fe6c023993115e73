//! The two parsers. Each always gives a tree, in which a broken part is an `Error` node that has
//! already been reported. Knows no key, variable or function.

pub mod formula;
pub mod json;
