//! The keys of every kind of object, one module for each.

mod entries;
mod game;
mod scripts;

pub use entries::*;
pub use game::*;
pub use scripts::*;
