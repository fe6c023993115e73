//! Why a game cannot be changed or described as asked.

use std::path::PathBuf;

use tiltyard_compile::catalog::Unknown;
use tiltyard_compile::dialect::AddError;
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
    #[error("the rule that `--{0}` sets was written by hand, so it stays")]
    #[diagnostic(help("`--replace` replaces it"))]
    WrittenByHand(String),
    #[error("{}: {cause}", .path.display())]
    BadSheet { path: PathBuf, cause: tiltyard_author::Error },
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
    #[error("a {} exists once an entry names it", .0.name())]
    NotAnEntry(Kind),
    #[error("{entry} has no `--{key}`")]
    NoSuchKey { entry: &'static str, key: &'static str },
    #[error("`--with` takes NAME=VALUE, not {}", quoted(.0))]
    UnreadableArgument(String),
    #[error("no preset here takes {}; they take: {}", quoted(.name), listed(.known.iter().map(String::as_str)))]
    UnknownArgument { name: String, known: Vec<String> },
    #[error("write TYPE=MULTIPLIER, not {}", quoted(.0))]
    UnreadableMultiplier(String),
    #[error("a monster needs a move: give `--moves`, after `tiltyard add move` if there is none")]
    NoMoves,
    #[error("first say when it fires")]
    NoEvent,
    #[error("only monsters and moves have sheets")]
    NoSheet,
    #[error("the kinds are {}", listed(Kind::ENTRIES.into_iter().chain(Kind::OTHERS).map(kind_word).collect::<Vec<_>>()))]
    UnknownKind,
    #[error("{} is no kind, id or name; `--search` looks inside descriptions", quoted(.0))]
    UnknownEntry(String),
}

fn kind_word(kind: Kind) -> &'static str {
    if kind == Kind::Species { "monster" } else { kind.name() }
}

impl AuthoringError {
    pub(crate) fn kind(&self) -> ErrorKind {
        match self {
            Self::NewErrors { .. }
            | Self::InUse { .. }
            | Self::CannotRemove(_)
            | Self::WrittenByHand(_)
            | Self::BadSheet { .. }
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
