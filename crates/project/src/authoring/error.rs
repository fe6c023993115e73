//! Why a game cannot be changed or described as asked.

use std::path::PathBuf;

use tiltyard_author::sheet::Conflict;
use tiltyard_compile::catalog::Unknown;
use tiltyard_compile::dialect::{AddError, Dialect};
use tiltyard_compile::edit::EditError;
use tiltyard_game::vocabulary::Kind;
use tiltyard_syntax::diagnostic::{Diagnostic, counted, listed, quoted};
use tiltyard_syntax::source::{MAX_FILE_BYTES, Sources};

use crate::{Error, ErrorKind};

/// Why a game cannot be changed or described as asked.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[non_exhaustive]
pub enum AuthoringError {
    #[error(transparent)]
    Draft(tiltyard_author::Error),
    #[error("this change would bring a new error, so it is not made")]
    NewErrors { findings: Vec<Diagnostic>, sources: Sources },
    #[error("{} has {}, so it stays", quoted(.id), counted(*.uses, "use"))]
    #[diagnostic(help("`--uses` removes them too"))]
    InUse { id: String, uses: usize },
    #[error(transparent)]
    CannotRemove(tiltyard_author::Error),
    #[error("the new game would lack what has errors in {}, so it is not written", listed(.names.iter().map(String::as_str)))]
    #[diagnostic(help("mend the errors, or take out what has them"))]
    WouldBeLeftOut { names: Vec<String>, findings: Vec<Diagnostic>, sources: Sources },
    #[error("only whole teams can be printed in Showdown's form, with no search and no other level")]
    #[diagnostic(help("write `tiltyard show team NAME --format showdown`"))]
    OnlyTeamsAsText,
    #[error("{} is drawn anew for each pair of battles, so there is no one team to print", quoted(.0))]
    DrawnTeam(String),
    #[error("two teams would both be written to {0}; rename one first")]
    TwoForOneFile(String),
    #[error("the default teams of {config} need {}, so it stays", quoted(.id))]
    #[diagnostic(help("change `teams` there first"))]
    InDefaultTeams { id: String, config: String },
    #[error("{} is the default rule set of {config}, so it stays", quoted(.id))]
    #[diagnostic(help("change `ruleset` there first"))]
    DefaultRuleset { id: String, config: String },
    #[error("{config} needs the priority list {} by default, so it stays", quoted(.id))]
    #[diagnostic(help("change `ai` or `teams` there first"))]
    DefaultList { id: String, config: String },
    /// With a place and what is there, or the battles that differ.
    #[error("this rename may change results, so it is not made: {0}")]
    #[diagnostic(help("mend that first or choose another id; `--force` renames it all the same"))]
    RenameChangesResults(String),
    #[error("the rule that `--{0}` sets was written by hand, so it stays")]
    #[diagnostic(help("`--replace` replaces it"))]
    WrittenByHand(String),
    #[error("{}: {cause}", .path.display())]
    BadSheet { path: PathBuf, cause: tiltyard_author::Error },
    #[error("{}: {conflict}", .path.display())]
    #[diagnostic(help(
        "put the game's value in the cell to keep it, or give `--overwrite` to take the sheet's wherever both have changed"
    ))]
    SheetConflict { path: PathBuf, conflict: Box<Conflict> },
    #[error("{}: it is over the limit of {} MiB", .0.display(), MAX_FILE_BYTES >> 20)]
    SheetTooLarge(PathBuf),
    #[error("{}: it is not text; save the sheet as CSV", .0.display())]
    SheetNotText(PathBuf),

    /// There is nobody to ask. It holds the words for what is lacking.
    #[error("this needs {0}")]
    Needs(String),
    #[error("{0} There is nothing to choose from yet.")]
    NothingToChoose(String),
    /// There is nobody to ask, and the default will not do. It holds what a person would be told.
    #[error("{0}")]
    BadDefault(String),
    #[error("there is no question `{0}` about the rules")]
    UnknownQuestion(String),
    #[error("{} holds a setup already", .0.display())]
    #[diagnostic(help("`tiltyard edit` changes a game that exists"))]
    SetupExists(PathBuf),
    #[error("{} is not empty", .0.display())]
    NotEmpty(PathBuf),
    #[error("{} is a file, and this needs a folder", .0.display())]
    NotAFolder(PathBuf),
    #[error("a new game is written as native files, and cannot be written in the dialect `{}`", .0.name())]
    #[diagnostic(help("leave out `--dialect`, or start from a copy of a game in that dialect"))]
    NoTemplate(Dialect),
    #[error("{} is the formula {}, and `--write` would put a number in its place", quoted(.path), quoted(.formula))]
    #[diagnostic(help(
        "list formulas to choose from, as in `--vary 'PATH=self.maxHp / 8,self.maxHp / 4'`; or move the number into a named formula, and vary `rules.formulas.ID.formula`"
    ))]
    WouldFlatten { path: String, formula: String },
    #[error("`--replace` needs the answer to a question, such as `--damage flat`")]
    NothingToReplace,
    #[error("a {} exists once an entry names it", .0.name())]
    NotAnEntry(Kind),
    #[error("native files have no {}", .0.plural())]
    ForeignKind(Kind),
    #[error("{} is given twice, and one value would be lost", quoted(.0))]
    GivenTwice(String),
    #[error("{entry} has no `--{key}`")]
    NoSuchKey { entry: &'static str, key: &'static str },
    #[error("`--with` takes NAME=VALUE, not {}", quoted(.0))]
    UnreadableArgument(String),
    #[error("write TYPE=MULTIPLIER, not {}", quoted(.0))]
    UnreadableMultiplier(String),
    #[error("a monster needs a move: give `--moves`, after `tiltyard add move` if there is none")]
    NoMoves,
    #[error("first say when it fires")]
    NoEvent,
    #[error("the kinds are {}", listed(Kind::ENTRIES.into_iter().chain(Kind::OTHERS).map(kind_word).collect::<Vec<_>>()))]
    UnknownKind,
    #[error("{} is no kind, id or name; `--search` looks inside descriptions", quoted(.0))]
    UnknownEntry(String),
    #[error("a template has rules and a cast of its own, so it takes no answers and cannot be empty")]
    TemplateWithAnswers,
}

fn kind_word(kind: Kind) -> &'static str {
    match kind {
        Kind::Species => "monster",
        Kind::Ruleset => "ruleset",
        Kind::List => "list",
        _ => kind.name(),
    }
}

impl AuthoringError {
    pub(crate) fn kind(&self) -> ErrorKind {
        match self {
            Self::NewErrors { .. }
            | Self::InUse { .. }
            | Self::CannotRemove(_)
            | Self::WouldBeLeftOut { .. }
            | Self::TwoForOneFile(_)
            | Self::InDefaultTeams { .. }
            | Self::DefaultRuleset { .. }
            | Self::DefaultList { .. }
            | Self::RenameChangesResults(_)
            | Self::WrittenByHand(_)
            | Self::BadSheet { .. }
            | Self::SheetConflict { .. }
            | Self::SheetTooLarge(_)
            | Self::SheetNotText(_) => ErrorKind::Game,
            _ => ErrorKind::Request,
        }
    }
}

impl From<tiltyard_author::Error> for Error {
    fn from(error: tiltyard_author::Error) -> Self {
        match error {
            // One of ours, which has passed through a dialect.
            tiltyard_author::Error::Add(AddError::Designer(own)) => match own.downcast() {
                Ok(own) => *own,
                Err(other) => AuthoringError::Draft(AddError::Designer(other).into()).into(),
            },
            other => AuthoringError::Draft(other).into(),
        }
    }
}

impl From<Unknown> for Error {
    fn from(error: Unknown) -> Self {
        tiltyard_author::Error::from(error).into()
    }
}

impl From<EditError> for Error {
    fn from(error: EditError) -> Self {
        Self::Study(error.into())
    }
}
