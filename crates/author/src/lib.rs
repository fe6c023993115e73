//! Reads and changes a setup as its designer thinks of it: by paths, ids and entries. Every byte that
//! a change does not name stays as it was. Knows nothing of how a battle runs, and touches no file.

mod books;
pub mod describe;
pub mod draft;
pub mod index;
mod offering;
pub mod presets;
mod remove;
mod rename;
pub mod sheet;
pub mod standing;
pub mod templates;

pub use describe::{Describer, Description};
pub use draft::Draft;
pub use offering::Offering;
pub use rename::check_new_id;
