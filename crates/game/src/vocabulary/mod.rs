//! The one table of keys, words, events, effects, variables and functions, with their types,
//! defaults and help. The reader, the checker and the reference pages all follow it.

pub mod effect_facts;
mod effects;
mod events;
mod functions;

pub mod keys;
mod kind;
mod levels;
mod log_events;

mod placeholders;
mod places;
mod shape;
pub mod value;
mod variables;
mod words;

pub use effects::{EffectKind, effect};
pub use events::Event;
pub use functions::{Function, Purity};
pub use kind::{Kind, Type, plural};
pub use levels::{Ai, Level, LevelError, MAX_PLAYOUTS, PLAYER_FILE_ENDING, USUAL_PLAYOUTS};
pub use log_events::LogEvent;
pub use placeholders::Placeholder;
pub use places::{Holder, Place, Site, Slot};
pub use shape::{Block, Key, Presence, Shape, Unit, Variants, Word, WordList, blocks_under};
pub use variables::{MonsterField, MoveField, MovePart, Role, StatView, Variable};
pub use words::{
    AnyTeam, AtZero, Audience, Color, Combine, Contributors, Direction, DurationUnit, Entrants, FieldScope,
    FieldSide, GivenSide, HitAccuracy, HitTypePick, Inheritance, Loudness, MovePick, MoveTarget, Odds,
    OneMove, Parts, Pick, RollPick, Selector, StackUse, Stacking, StartSide, StatusKind, Strike,
    TransferMode, TurnSystem, TypePick, WhichMoves, Wildcard,
};
