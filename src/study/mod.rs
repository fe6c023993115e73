//! Many battles in parallel, and their statistics. No result depends on the number of threads.

mod interval;
mod matchup;
mod random_team;
mod record;
mod run;
mod summary;
mod tally;

pub use matchup::{Matchup, MatchupError, RANDOM, Terms, find_team};
pub use record::{Counts, Detail, Rows};
pub use run::{DEFAULT_COUNT, Overrun, Run, Stop};
pub use summary::{Conditions, Summary, Turns};
