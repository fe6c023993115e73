//! One battle, and its transcript. Knows no file format, and nothing of who is choosing.

pub mod engine;
mod seating;
pub mod transcript;

pub use seating::{Seating, TeamId};
