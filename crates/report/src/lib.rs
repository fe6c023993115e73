//! What people and programs read: findings, logs, summaries, write-ups and frames. A setup's text stays text
//! in each of them.

mod board;
pub mod calc;
mod command;
pub mod document;
pub mod findings;
mod log;
pub mod manual;
mod patch;
pub mod play;
mod refereed;
pub mod replay;
pub mod rows;
pub mod summary;
pub mod tests;
mod text;
pub mod writeup;

pub use command::{Commands, shell_line};
pub use log::{Log, LogFormat, write_moment, write_replay};
pub use patch::FilePatch;
pub use text::{csv_text, printable, printable_lines, short, write_json};
pub use tiltyard_syntax::diagnostic::grouped;
