//! The vocabulary of the formats, and the compiled game as plain data. Knows nothing of how a game
//! was written or checked.

pub mod ir;
pub mod vocabulary;
