//! What people and programs read: findings, logs, summaries and frames. A setup's text stays text
//! in each of them.

mod events;
mod excerpt;
pub mod findings;
pub mod frames;
mod log;
mod narration;
pub mod summary;
mod text;

pub use log::{Log, LogFormat};
pub use text::{grouped, printable};
