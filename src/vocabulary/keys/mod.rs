//! The keys of every kind of object, one module for each.

mod configs;
mod entries;
mod game;
mod scripts;

pub use configs::*;
pub use entries::*;
pub use game::*;
pub use scripts::*;
