//! Why a command did not do its job, and the exit code that says so.

use std::io::{self, Write};

use miette::Diagnostic;
use tiltyard_compile::catalog::Unknown;
use tiltyard_compile::dialect::AddError;
use tiltyard_compile::edit::PathError;
use tiltyard_project::files;
use tiltyard_report::{Commands, findings};
use tiltyard_study::Fault;
use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_syntax::source::Sources;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    /// The setup has errors, a battle could not end, or a gate failed.
    Faulty = 1,
    /// Bad usage, or a file that cannot be read or written.
    Trouble = 2,
    /// What a shell reports for Ctrl-C.
    Interrupted = 130,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum Failure {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Workspace(#[from] files::Error),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Study(#[from] Fault),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("{message}")]
    Usage {
        message: String,
        #[help]
        help: Option<String>,
    },
    /// What is wrong with a setup, a team, a script or a battle, already laid out.
    #[error("{0}")]
    Faults(String),
    #[error("interrupted; no file was written")]
    Interrupted,
    /// A question was turned down with Esc.
    #[error("cancelled; no file was written")]
    Cancelled,
}

impl From<String> for Failure {
    fn from(why: String) -> Self {
        Self::usage(why)
    }
}

impl From<Unknown> for Failure {
    fn from(why: Unknown) -> Self {
        Self::usage(why.to_string())
    }
}

impl From<PathError> for Failure {
    fn from(why: PathError) -> Self {
        Self::usage(why.to_string())
    }
}

impl From<tiltyard_author::Error> for Failure {
    fn from(why: tiltyard_author::Error) -> Self {
        match why {
            tiltyard_author::Error::Add(AddError::Designer(own)) => {
                own.downcast().map_or_else(|other| Self::usage(other.to_string()), |failure| *failure)
            }
            why => Self::usage(why.to_string()),
        }
    }
}

impl Failure {
    pub fn usage(message: impl Into<String>) -> Self {
        Self::Usage { message: message.into(), help: None }
    }

    pub fn faults(lay_out: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Self {
        let mut text = Vec::new();
        lay_out(&mut text)
            .map_or_else(Self::Output, |()| Self::Faults(String::from_utf8_lossy(&text).into_owned()))
    }

    pub fn if_errors(diagnostics: &Diagnostics, sources: &Sources) -> Result<(), Self> {
        let errors = || diagnostics.iter().filter(|it| it.is_error()).map(|it| (it, sources));
        errors().next().map_or(Ok(()), |_| {
            Err(Self::faults(|out| findings::write_full(out, errors(), errors().count())))
        })
    }

    /// A battle that ran over its budget gets the command that shows it.
    pub fn replayable(self, commands: &Commands) -> Self {
        let Self::Study(Fault::Overrun(overrun)) = &self else { return self };
        let replay =
            overrun.conditions.as_ref().map(|conditions| commands.battle(conditions, overrun.battle));
        Self::faults(|out| findings::write_overrun(out, overrun, replay.as_deref()))
    }

    pub fn exit(&self) -> Exit {
        match self {
            Self::Faults(_)
            | Self::Study(Fault::Errors(_) | Fault::Overrun(_) | Fault::RandomTeamTooLarge(..)) => {
                Exit::Faulty
            }
            Self::Interrupted | Self::Cancelled => Exit::Interrupted,
            _ => Exit::Trouble,
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Faults(text) => out.write_all(text.as_bytes()),
            Self::Study(fault) => findings::write_fault(out, fault),
            _ => findings::write_error(
                out,
                &self.to_string(),
                self.help().map(|help| help.to_string()).as_deref(),
            ),
        }
    }
}
