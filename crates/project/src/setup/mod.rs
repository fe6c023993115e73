//! Which setup a request is about, who fights in it and under what conditions; and loading all that.

mod bans;
mod open;
mod source;
mod teams;
mod warnings;

pub use open::{Conditions, OpenSetup};
pub(crate) use open::{compile, title};
pub use source::{Folder, Snapshot, Source};
pub(crate) use teams::with_outside_teams;
pub use teams::{TeamList, Teams};
pub(crate) use warnings::Warnings;
