//! Many battles in parallel, and their statistics. No result depends on the number of threads.

mod axis;
pub mod bout;
mod budget;
pub mod coverage;
pub mod diff;
mod fault;
mod fighter;
mod fixture;
mod lab;
mod matchup;
pub mod matrix;
mod record;
mod run;
pub mod search;
pub mod stalls;
pub mod statistics;
mod summary;
pub mod survey;
pub mod sweep;
mod tally;
pub mod teams;
pub mod tune;
mod version;
pub mod weigh;

pub use axis::{Axis, MAX_POINTS};
pub use budget::{Budget, DEFAULT_COUNT};
pub use coverage::Coverage;
pub use fault::{Errors, Fault, Overrun};
pub use fixture::Fixture;
pub use lab::{Lab, Progress};
pub use matchup::{Conditions, Matchup, Terms, own_seed};
pub use record::{Counts, Detail, Rows};
pub use run::Run;
pub use summary::{Summary, Turns};
pub use tally::Tally;
pub use version::Version;
