//! The engine, tested on generated games and on a tiny one that is worked out by hand. One binary, because each
//! would compile the engine again.
#![allow(clippy::unwrap_used, reason = "tests")]

mod causes;
mod formulas;
mod mechanisms;
mod modifiers;
mod moves_and_forms;
mod reach;
mod rules;
mod scripted;
mod short_cuts;
mod summons_and_grants;
mod support;
