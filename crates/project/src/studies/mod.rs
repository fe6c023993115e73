//! The studies as requests, one file for each, and what they share.

mod bout;
mod coverage;
mod diff;
mod exploit;
mod forecast;
mod habits;
mod matrix;
mod options;
mod output;
mod plans;
mod report;
mod session;
mod simulate;
mod spar;
mod studied;
mod sweep;
mod train;
mod tune;
mod weigh;

pub use bout::Bout;
pub use coverage::Coverage;
pub use diff::Diff;
pub use exploit::Exploit;
pub use habits::Habits;
pub use matrix::{Matrix, Ranked};
pub use options::{MAX_THREADS, Matchups, OptionError, Size, Study};
pub use output::Output;
pub use report::Report;
pub use simulate::{Simulate, Simulated, SimulatedMatchup};
pub use spar::Spar;
pub(crate) use studied::WrittenUp;
pub use studied::{Case, Studied};
pub use sweep::Sweep;
pub use train::Train;
pub use tune::{Tune, TuneScope, Tuned};
pub use weigh::Weigh;
