//! Why a change cannot be made.

use tiltyard_compile::catalog::Unknown;
use tiltyard_compile::dialect::AddError;
use tiltyard_compile::dialect::team_text::CannotHold;
use tiltyard_compile::edit::EditError;
use tiltyard_compile::parts::DataFile;
use tiltyard_game::vocabulary::Kind;
use tiltyard_syntax::diagnostic::{counted, listed, quoted};

use crate::sheet::SheetError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "this works on native files only; `tiltyard set` changes any file, and `tiltyard convert` makes native ones"
    )]
    NotNative,
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error(transparent)]
    Add(#[from] AddError),
    #[error(transparent)]
    Sheet(#[from] SheetError),

    #[error(transparent)]
    CannotHold(#[from] CannotHold),
    #[error("{} is one of several teams in {path}; delete its lines there", quoted(.id))]
    AmongOtherTeams { id: String, path: String },
    #[error("{path} is not JSON; `tiltyard check` shows where")]
    NotJson { path: String },
    #[error("{path} is not JSON, so not every use can be found; `tiltyard check` shows where")]
    HiddenUses { path: String },
    #[error("{} must be an object", .0.name())]
    NotAnObject(DataFile),
    #[error("there is no list of {}", .0.plural())]
    NoListOf(Kind),
    #[error("the {} in {} must be a list", .kind.plural(), .file.name())]
    NotAList { kind: Kind, file: DataFile },
    #[error("{path} has no list")]
    NoListIn { path: String },
    #[error("{path} must be an object with a list under `{key}`")]
    NoListUnder { path: String, key: &'static str },
    #[error("this has no triggers")]
    NoTriggers,
    #[error("there is no sheet of those; this game has sheets of {}", list(.known))]
    NoSheet { known: Vec<String> },

    #[error("{} cannot be the id of a new {}: {why}", quoted(.id), .kind.name())]
    BadId { kind: Kind, id: String, why: IdError },
    #[error("{path} is there already")]
    FileInTheWay { path: String },
    #[error("the names of {of} are fixed")]
    FixedNames { of: &'static str },
    #[error("what {} does is tied to that id", quoted(.id))]
    TiedId { id: String },
    #[error("formulas would read `self.{id}` as a monster's own field, and no longer as this stat")]
    ShadowedStat { id: String },
    /// `finding` is the message of the error that `check` would report.
    #[error("renaming it would bring an error: {finding}")]
    RenameBreaks { finding: String },
    #[error("{} of {} cannot simply be dropped; change them first", counted(*.uses, "use"), quoted(.id))]
    StillUsed { id: String, uses: usize },

    #[error("there is no preset {} for {}; there are: {}. `tiltyard show presets` describes them all", quoted(.id), .kind.plural(), list(.known))]
    UnknownPreset { kind: Kind, id: String, known: Vec<String> },
    #[error("there is no preset {} for {}; it is for {}. `tiltyard show presets` describes them all", quoted(.id), .kind.plural(), list(.suits))]
    UnsuitedPreset { kind: Kind, id: String, suits: Vec<String> },
    #[error("no preset here takes {}; they take: {}", quoted(.name), list(.known))]
    UnknownArgument { name: String, known: Vec<String> },
    #[error("`{name}` has {values} values, for {}; give one value, or one for each preset that takes it", counted(*.takers, "preset"))]
    UnevenArguments { name: String, values: usize, takers: usize },
    #[error("the preset `{preset}` sets `{key}` itself, so `--{key}` would be lost; leave out one of them")]
    PresetSetsKey { preset: String, key: String },
    /// With a preset, or a value for one.
    #[error("{} would have no effect, since another preset or `--set` replaces what it sets", quoted(.0))]
    Undone(String),
    #[error("`{parameter}` needs a number, not {}", quoted(.typed))]
    NotANumber { parameter: String, typed: String },
    #[error("--{flag} takes {}{}; not {}", list(.known), if *.takes_stats { OWN_STATS } else { "" }, quoted(.answer))]
    UnknownAnswer { flag: String, answer: String, known: Vec<String>, takes_stats: bool },
    #[error("--{flag} takes a number from 1, not {}", quoted(.answer))]
    NotACount { flag: String, answer: String },
}

const OWN_STATS: &str =
    ", or four or more ids with commas: for HP, attack, defence and speed, then any others";

fn list(names: &[String]) -> String {
    listed(names.iter().map(String::as_str))
}

/// Why a text cannot be a new id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IdError {
    #[error("it is blank")]
    Blank,
    #[error("it is taken")]
    Taken,
    #[error("it is taken, but for letter case")]
    TakenInAnotherCase,
    #[error("it may hold only ASCII letters, digits and `_`, and cannot start with a digit")]
    NotSimple,
    /// With the key or the effect that gives it a meaning.
    #[error("`{0}` uses that word")]
    UsedBy(&'static str),
    #[error("effects use that word for every one")]
    Wildcard,
    #[error("scenarios use that word")]
    UsedByScenarios,
    #[error("that word asks for a drawn team")]
    DrawnTeam,
    #[error("{0}")]
    NotForAi(&'static str),
    #[error("not every system allows a file of that name")]
    NotAFileName,
}
