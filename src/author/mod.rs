//! Names any value of a setup by a path, and changes it in the text. Every byte that an edit does
//! not name stays as it was. Knows nothing of what the values mean in a battle.

mod changes;
mod edit;
mod path;
mod roots;
pub mod splice;

pub use changes::{Change, changes};
pub use edit::{Edit, EditError, apply};
pub use path::{Found, locate, path_at};
pub use roots::{Root, roots};
