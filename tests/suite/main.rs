//! Behaviour, through the binary and the library. One binary, because each links polars.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, clippy::unwrap_used, reason = "tests")]

mod authoring;
mod battle;
mod calc;
mod check;
mod editor;
mod engine;
mod expectations;
mod failures;
mod fixes;
mod formats;
mod formulas;
mod frames;
mod generated;
mod goldens;
mod legacy;
mod lints;
mod lsp;
mod manual;
mod menus;
mod page;
mod planted;
mod play;
mod properties;
mod renaming;
mod replays;
mod scenarios;
mod sheets;
mod shipped;
mod simulate;
mod statistics;
mod studies;
mod support;
mod what_ifs;
mod workflow;
