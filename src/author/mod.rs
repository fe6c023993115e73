//! Reads and changes a setup as its designer thinks of it: by paths, ids and entries. Every byte that
//! a change does not name stays as it was. Knows nothing of how a battle runs, and touches no file.

mod books;
pub mod catalog;
mod changes;
pub mod describe;
pub mod draft;
mod edit;
pub mod index;
mod layout;
mod offering;
mod path;
pub mod presets;
mod reconcile;
mod remove;
mod rename;
mod roots;
pub mod sheet;
pub mod splice;
pub mod standing;
pub mod templates;

pub use catalog::Catalog;
pub use changes::{Change, changes};
pub use describe::Description;
pub use draft::Draft;
pub use edit::{Edit, EditError, apply, read_typed};
pub use layout::{Layout, one_line};
pub use offering::Offering;
pub use path::{Found, locate, path_at};
pub use rename::check_new_id;
pub use roots::{Root, roots};
