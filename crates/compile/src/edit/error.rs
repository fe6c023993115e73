//! Why an edit cannot be read or made.

use tiltyard_syntax::diagnostic::{listed, quoted};

use crate::catalog::Unknown;
use crate::dialect::team_text::CannotHold;

/// Why a text is no edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseEditError {
    #[error("write PATH=VALUE, such as `moves.ember.power=50`")]
    NoValue,
    #[error("the path ends with a dot; an id that holds `=` goes by its position in its list")]
    EndsWithDot,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot change {}: {why}", quoted(.path))]
pub struct EditError {
    pub path: String,
    pub why: PathError,
}

/// Why a path cannot be followed, or the value at its end cannot be changed in that way.
#[derive(Clone, Debug, thiserror::Error)]
pub enum PathError {
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error(transparent)]
    CannotHold(#[from] CannotHold),
    #[error("{file} is not JSON; `tiltyard check` shows where")]
    NotJson { file: String },
    #[error("several monsters have that; write one of {}", listed(.paths.iter().map(String::as_str)))]
    SeveralMonsters { paths: Vec<String> },
    #[error("there are several {} there; give a position, such as {first} or {last}", quoted(.name))]
    SeveralItems { name: String, first: usize, last: usize },
    #[error("the list before {} is empty; `+=` adds to it", quoted(.step))]
    EmptyList { step: String },
    #[error("there is no position {position} in a list of {length}; the first is 0")]
    NoPosition { position: usize, length: usize },
    #[error("the value before {} has no parts", quoted(.rest))]
    NoParts { rest: String },
    #[error("name what to add or drop")]
    NoItems,
    #[error("`+=` and `-=` need a list, or two plain numbers")]
    NotListOrNumbers,
    #[error("it holds no {}", quoted(.name))]
    NotInList { name: String },
}
