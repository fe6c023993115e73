//! What people and programs read: findings, logs, summaries, write-ups and frames. A setup's text stays text
//! in each of them.

mod command;
pub mod document;
mod events;
pub mod frames;
mod log;
pub mod manual;
mod narration;
pub mod report;
pub mod summary;
mod text;
pub mod writeup;

pub use command::{Commands, shell_line};
pub use log::{Log, LogFormat};
pub use text::{grouped, merged, patch, printable, printable_lines, write_json};
