//! The keys of every kind of object, one module for each.

mod configs;
mod entries;
mod game;
mod plans;
mod scripts;

pub use configs::*;
pub use entries::*;
pub use game::*;
pub use plans::*;
pub use scripts::*;
