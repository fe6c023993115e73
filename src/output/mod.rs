//! What people and programs read: findings, logs, summaries and frames. A setup's text stays text
//! in each of them.

mod events;
pub mod frames;
mod log;
pub mod manual;
mod narration;
pub mod report;
pub mod summary;
mod text;

pub use log::{Log, LogFormat};
pub use text::{grouped, printable, write_json};
