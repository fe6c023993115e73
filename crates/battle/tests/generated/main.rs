//! The engine, tested on generated games. One binary, because each would compile the engine again.
#![allow(clippy::unwrap_used, reason = "tests")]

mod reach;
mod short_cuts;
mod support;
