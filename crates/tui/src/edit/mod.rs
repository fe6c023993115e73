//! Changing a game: forms, whole entries, the rules' questions, and raw text.

mod entries;
mod fields;
mod files;
mod form;
mod place;
mod presets;
mod rules;
mod team;
mod values;

pub use entries::{add, entry, remove, rename};
pub use files::{files, findings};
pub use rules::{answer, question_row, rules};
