//! What passes between a dialect and a designer who adds an entry to its files.

use serde_json::Value;
use tiltyard_game::ir::{Game, Member};
use tiltyard_game::vocabulary::Kind;
use tiltyard_syntax::diagnostic::quoted;

use crate::catalog::Unknown;
use crate::parts::NamedFile;

/// What the designer has said of the new entry, each value as it was typed.
#[derive(Clone, Debug, Default)]
pub struct NewEntry {
    /// The id of an entry to copy.
    pub from: Option<String>,
    pub name: Option<String>,
    pub description: Option<String>,
    pub element: Option<String>,
    pub power: Option<String>,
    pub accuracy: Option<String>,
    pub cooldown: Option<String>,
    pub archetype: Option<String>,
    pub origin: Option<String>,
    /// A team's species, each `ID` or `ID@LEVEL`.
    pub members: Vec<String>,
    /// The name of an option that was given, and that only native entries have a key for.
    pub native_flag: Option<&'static str>,
}

/// An entry for the end of a file's list.
pub struct Addition {
    pub file: &'static NamedFile,
    pub id: String,
    pub entry: Value,
}

/// Whatever error the [`Designer`] has of its own, to be downcast by whoever made it.
pub type DesignerError = Box<dyn std::error::Error + Send + Sync>;

/// Supplies what a [`NewEntry`] leaves open, by asking a person or by taking the defaults.
pub trait Designer {
    /// An id that is free. `noun` is what the dialect calls the entry.
    fn new_id(&self, noun: &str) -> Result<String, DesignerError>;

    /// The position of one of the options.
    fn select(&self, question: &str, options: &[&str], default: usize) -> Result<usize, DesignerError>;

    fn whole_number(&self, question: &str, default: u32) -> Result<u32, DesignerError>;

    /// The members of a team, from among these species. There is no default.
    fn members(&self, question: &str, species: &[&str]) -> Result<Vec<String>, DesignerError>;

    /// The game before the addition.
    fn game(&self) -> Result<&Game, DesignerError>;

    /// A species, by its id or its name, with its first ability and moves.
    fn first_loadout(&self, species: &str, level: Option<i32>) -> Result<Member, DesignerError>;
}

#[derive(Debug, thiserror::Error)]
pub enum AddError {
    /// `file` is the dialect's word for one of its files.
    #[error("no {file} lists {}", .kind.plural())]
    NoList { file: &'static str, kind: Kind },
    #[error("{entry} has no `--{flag}`")]
    StrayFlag { entry: &'static str, flag: &'static str },
    #[error("a new {noun} starts as a copy; give `--from ID`")]
    NeedsModel { noun: &'static str },
    #[error("{} is no level", quoted(.0))]
    NotALevel(String),
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error(transparent)]
    Designer(#[from] DesignerError),
}
