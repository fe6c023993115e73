//! The jobs that write a game for its designer. Each checks its draft against the setup as it was, and
//! answers with [`Changes`]. Nothing is written until those are run in turn.

mod add;
mod add_foreign;
pub mod ask;
mod changes;
mod companions;
mod complete;
mod convert;
mod error;
mod new;
mod remove;
mod rename;
mod set;
mod settings;
mod sheet;
mod show;

pub use add::{Add, NewEntry};
pub use changes::{Changes, check_draft};
pub use companions::Companions;
pub use convert::Convert;
pub use error::AuthoringError;
pub use new::{New, SetRules};
pub use remove::{Remove, Use, remove_from};
pub use rename::{Rename, rename_in};
pub use set::Set;
pub use sheet::{Export, Import, Sheet};
pub use show::{Presets, Show, Shown, ShownEntry, kind_named};
