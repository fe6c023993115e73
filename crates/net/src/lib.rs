//! Matches over a local network.
//!
//! The host decides. Each guest runs the same battle beside it, from the replies and the keys of the dice that the host
//! sends once an exchange is closed, and compares a digest of what happened. Knows nothing of screens or arguments.
#![allow(clippy::disallowed_methods, reason = "a match has a clock, and secrets")]

mod automaton;
mod code;
mod error;
mod guest;
mod host;
mod link;
mod news;
mod pairing;
mod wire;

pub use automaton::Automaton;
pub use code::Code;
pub use error::Error;
pub use guest::{Guest, Seat, View, Wish};
pub use host::{Hosting, Room};
pub use news::News;
pub use wire::{Refusal, Terms};

fn random() -> Result<u64, Error> {
    getrandom::u64().map_err(|cause| tiltyard_project::Error::NoRandomness(cause.to_string()).into())
}
