//! The jobs that write a game for its designer. Each checks its draft against the setup as it was, and
//! answers with [`Changes`]. Nothing is written until those are run in turn.

mod add;
mod add_foreign;
pub mod ask;
mod change;
mod changes;
mod complete;
mod convert;
mod error;
mod new;
mod sheet;
mod show;

pub use add::{Add, NewEntry};
pub use change::{Remove, Rename, Set, Use, remove_from};
pub use changes::{Changes, check_draft};
pub use convert::Convert;
pub use error::AuthoringError;
pub use new::{New, SetRules};
pub use sheet::{Export, Import, Sheet};
pub use show::{Presets, Show, Shown, ShownEntry, kind_named};
