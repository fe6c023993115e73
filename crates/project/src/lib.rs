//! The one way in: a game on disk with its config, and the jobs that run on it.
//!
//! A front door builds a [`Request`], gives it to [`run`] with a [`Host`], and shows the [`Answer`] or
//! the [`Error`]. This crate knows nothing of arguments, screens or sockets, and keeps no state
//! between requests.

pub mod arena;
pub mod authoring;
pub mod battle;
pub mod calc;
pub mod check;
pub mod config;
mod error;
pub mod files;
mod host;
pub mod log;
pub mod manual;
mod outputs;
pub mod players;
pub mod preview;
mod request;
mod rows;
pub mod setup;
pub mod shards;
pub mod studies;
pub mod test;

pub use error::{Error, ErrorKind};
pub use host::{Host, Prompter};
pub use outputs::OutputError;
pub use request::{Answer, Context, Job, Request, run, run_with};
pub use rows::{RowKind, with_columns};
pub use tiltyard_study::Progress;
