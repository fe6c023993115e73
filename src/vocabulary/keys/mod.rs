//! The keys of every kind of object, one module for each.

mod configs;
mod entries;
mod game;
mod plans;
mod scripts;
mod suites;

pub use configs::*;
pub use entries::*;
pub use game::*;
pub use plans::*;
pub use scripts::*;
pub use suites::*;
