//! The one table of keys, words, events, effects, variables and functions, with their types,
//! defaults and help. The reader, the checker and the reference pages all follow it.

mod effects;
mod events;
mod functions;
pub mod keys;
mod kind;
mod placeholders;
mod places;
mod shape;
mod variables;
mod words;

pub use effects::{EffectKind, effect};
pub use events::Event;
pub use functions::{Function, Purity};
pub use kind::{Kind, Type};
pub use placeholders::Placeholder;
pub use places::{Holder, Place, Site, Slot};
pub use shape::{Block, Key, Presence, Shape, Unit, Word, WordList};
pub use variables::{MonsterField, MoveField, Role, StatView, Variable};
pub use words::{
    Audience, Color, FieldScope, FieldSide, HitAccuracy, Loudness, MovePick, MoveTarget, Selector, Stacking,
    StartSide, StatusKind, TransferMode, TurnSystem, Wildcard,
};
