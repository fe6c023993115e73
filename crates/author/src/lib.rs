//! Reads and changes a setup as its designer thinks of it: by paths, ids and entries. Every byte that
//! a change does not name stays as it was. Knows nothing of how a battle runs, and touches no file.

pub mod describe;
mod doubts;
pub mod draft;
mod entry_files;
mod error;
pub mod expected;
mod foreign;
pub mod index;
pub mod losses;
pub mod presets;
mod remove;
mod rename;
pub mod sheet;
pub mod templates;
mod usable_presets;

pub use describe::{Describer, Description};
pub use doubts::{Doubt, find_word};
pub use draft::Draft;
pub use error::{Error, IdError};
pub use rename::check_new_id;
pub use usable_presets::UsablePresets;

/// Parses one of the JSON files that are compiled in.
#[expect(clippy::expect_used, reason = "no input reaches it, and a test parses each of those files")]
fn built_in<T: serde::de::DeserializeOwned>(text: &str) -> T {
    serde_json::from_str(text).expect("a built-in file is malformed")
}
