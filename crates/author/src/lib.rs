//! Reads and changes a setup as its designer thinks of it: by paths, ids and entries. Every byte that
//! a change does not name stays as it was. Knows nothing of how a battle runs, and touches no file.

mod books;
pub mod describe;
pub mod draft;
pub mod expected;
pub mod index;
pub mod presets;
mod remove;
mod rename;
pub mod sheet;
pub mod templates;
mod usable_presets;

pub use describe::{Describer, Description};
pub use draft::Draft;
pub use rename::check_new_id;
pub use usable_presets::UsablePresets;
