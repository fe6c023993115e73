//! Why a change cannot be made.

use tiltyard_compile::catalog::Unknown;
use tiltyard_compile::dialect::AddError;
use tiltyard_compile::edit::EditError;
use tiltyard_compile::parts::DataFile;
use tiltyard_game::vocabulary::Kind;
use tiltyard_syntax::diagnostic::{counted, listed, quoted};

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

    #[error("{} cannot be the id of a new {}: {why}", quoted(.id), .kind.name())]
    BadId { kind: Kind, id: String, why: IdError },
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
    #[error("not every system allows a file of that name")]
    NotAFileName,
}

/// Why a sheet cannot be imported. A cell goes by its name, such as `C4`.
#[derive(Debug, thiserror::Error)]
pub enum SheetError {
    #[error("no row of it has a column headed `id`; `tiltyard export` writes a sheet to start from")]
    NoHeader,
    #[error("none of its columns is a stat or a number of a move")]
    NoColumns,
    #[error("cell {cell}: there is already a column {}", quoted(.title))]
    RepeatedColumn { cell: String, title: String },
    #[error("cell {cell}: {unknown}")]
    UnknownId { cell: String, unknown: Unknown },
    #[error("cell {cell}: {} is in row {first_row} too", quoted(.id))]
    RepeatedId { cell: String, id: String, first_row: u64 },
    #[error("cell {cell}: it is beyond the last column; a comma in a cell before it may need quotes")]
    ExtraCell { cell: String },
    #[error("cell {cell}: {column} of {}: {why}", quoted(.id))]
    BadValue { cell: String, column: String, id: String, why: Box<CellError> },
}

/// Why the text of a cell is no value for its column.
#[derive(Debug, thiserror::Error)]
pub enum CellError {
    #[error("it is empty, and needs a number")]
    Empty,
    #[error("{} is not a number", quoted(.0))]
    NotANumber(String),
    #[error("{text} is under its least, {least}")]
    TooSmall { text: String, least: f64 },
    #[error("{0} is not a whole number within 32 bits")]
    NotWhole(String),
    #[error("{} may be thousands or a decimal; write it without the mark, or with a fourth decimal", quoted(.0))]
    AmbiguousMark(String),
    #[error("it is not a percentage")]
    NotAPercentage,
}
