//! Why a study could not be made.

use std::sync::Arc;

use tiltyard_battle::engine::Limit;
use tiltyard_compile::Compiled;
use tiltyard_compile::edit::EditError;
use tiltyard_syntax::diagnostic::{Diagnostic, listed, nearest, quoted};
use tiltyard_syntax::source::Span;

use crate::Conditions;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum Fault {
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error("there is no {kind} {}", quoted(.name))]
    Unknown {
        kind: &'static str,
        name: String,
        #[help]
        help: String,
    },
    /// What was asked for makes no sense for this setup.
    #[error("{0}")]
    Request(String),
    #[error("a random team would have {0} members, which is over the limit of {1}")]
    #[diagnostic(help("lower `team.max` in Rules.json, or name saved teams"))]
    RandomTeamTooLarge(usize, usize),
    #[error(transparent)]
    Errors(Box<Errors>),
    #[error(transparent)]
    Overrun(Box<Overrun>),
}

impl Fault {
    /// `known` is introduced by `they`, as in "the fields are".
    pub fn unknown(kind: &'static str, name: &str, they: &str, known: &[&str]) -> Self {
        let near = nearest(name, known.iter().copied());
        let near = near.map_or(String::new(), |near| format!("did you mean {}? ", quoted(near)));
        Self::Unknown {
            kind,
            name: name.into(),
            help: format!("{near}{they}: {}", listed(known.iter().copied())),
        }
    }
}

/// The game, or a team that is to be fielded, fails the check.
#[derive(Debug, thiserror::Error)]
#[error("{}{}", self.scope(), self.circumstances())]
pub struct Errors {
    pub compiled: Arc<Compiled>,
    pub(super) scope: Scope,
    pub(super) edits: Vec<String>,
}

#[derive(Debug)]
pub(super) enum Scope {
    Game,
    Team(String, Span),
    /// The monsters of a replay or a calculation.
    Monsters,
}

impl Errors {
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        let is_of_subject = |span @ Span { file, .. }| match &self.scope {
            Scope::Game => self.compiled.stops_game(file),
            Scope::Team(_, reach) => reach.contains(span),
            Scope::Monsters => self.compiled.is_test_file(file),
        };
        self.compiled.diagnostics.iter().filter(move |it| it.is_error() && is_of_subject(it.span))
    }

    fn scope(&self) -> String {
        match &self.scope {
            Scope::Game if self.iter().all(|it| self.compiled.is_script(it.span.file)) => {
                "the orders have errors".into()
            }
            Scope::Game => "the setup has errors, so it cannot run".into(),
            Scope::Team(name, _) => format!("the team {} has errors", quoted(name)),
            Scope::Monsters => "these monsters do not fit the setup".into(),
        }
    }

    fn circumstances(&self) -> String {
        match &self.edits[..] {
            [] => String::new(),
            edits => format!(", as edited by {}", listed(edits.iter().map(String::as_str))),
        }
    }
}

/// A battle that ran over its budget.
#[derive(Debug, thiserror::Error)]
#[error(
    "on turn {turn}, battle {battle} passed the limit of {} hits, trigger firings and effects in one {}",
    tiltyard_syntax::diagnostic::grouped(.limit.steps().into()),
    if *.limit == Limit::Turn { "turn" } else { "battle" }
)]
pub struct Overrun {
    pub compiled: Arc<Compiled>,
    /// What replays it, unless its teams have no names.
    pub conditions: Option<Conditions>,
    pub battle: u64,
    pub turn: u32,
    pub limit: Limit,
    /// The triggers and moves that were running, innermost first.
    pub trail: Vec<Span>,
}
