//! A game on disk with its config. Knows nothing of arguments, screens or sockets.

pub mod config;
pub mod files;
pub mod rows;
