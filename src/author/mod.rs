//! Names any value of a setup by a path, and changes it in the text. Every byte that an edit does
//! not name stays as it was. Knows nothing of what the values mean in a battle.

pub mod catalog;
mod changes;
mod describe;
mod edit;
mod layout;
mod path;
mod roots;
pub mod splice;

pub use catalog::Catalog;
pub use changes::{Change, changes};
pub use describe::Description;
pub use edit::{Edit, EditError, apply};
pub use layout::{Layout, one_line};
pub use path::{Found, locate, path_at};
pub use roots::{Root, roots};
