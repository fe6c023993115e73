//! What passes between a dialect and a designer who adds an entry to its files.

use serde_json::Value;
use tiltyard_game::ir::{Game, Member};
use tiltyard_game::vocabulary::Kind;
use tiltyard_syntax::diagnostic::{listed, quoted};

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
    /// The other options that were given, each with its value.
    pub other_flags: Vec<(&'static str, String)>,
}

impl NewEntry {
    /// Each option that was given, with its value, but for `--from` and `--name`. That of `--members` is its first.
    pub fn given(&self) -> Vec<(&'static str, &str)> {
        let own = [
            ("description", self.description.as_ref()),
            ("type", self.element.as_ref()),
            ("power", self.power.as_ref()),
            ("accuracy", self.accuracy.as_ref()),
            ("cooldown", self.cooldown.as_ref()),
            ("archetype", self.archetype.as_ref()),
            ("origin", self.origin.as_ref()),
            ("members", self.members.first()),
        ];
        let own = own.into_iter().filter_map(|(flag, typed)| Some((flag, typed?.as_str())));
        own.chain(self.other_flags.iter().map(|(flag, typed)| (*flag, typed.as_str()))).collect()
    }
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
    #[error("`--{flag}` has more than {entry} can have")]
    TooMany { entry: &'static str, flag: &'static str },
    #[error("{} cannot be the id of a new {}: {why}", quoted(.id), .kind.name())]
    BadId { kind: Kind, id: String, why: &'static str },
    #[error("several are called {}; give one of {}", quoted(.name), listed(.ids.iter().map(String::as_str)))]
    SharedName { name: String, ids: Vec<String> },
    #[error("{path} is not JSON; `tiltyard check` shows where")]
    NotJson { path: String },
    #[error("{} is no level", quoted(.0))]
    NotALevel(String),
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error(transparent)]
    Designer(#[from] DesignerError),
}
