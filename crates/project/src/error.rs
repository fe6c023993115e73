//! Why a job could not be done.

use std::io::{self, Write};
use std::path::PathBuf;

use miette::Diagnostic as _;
use tiltyard_report::Commands;
use tiltyard_report::findings::{write_error, write_full, write_overrun, write_study_error};
use tiltyard_study::Overrun;
use tiltyard_syntax::diagnostic::{Diagnostic, listed, quoted};
use tiltyard_syntax::source::{MAX_FILE_BYTES, Sources};

use crate::{authoring, check, files, log, shards, studies};

/// Why a job could not be done. It displays as one line for people; [`Error::write`] gives the whole account.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[non_exhaustive]
pub enum Error {
    /// A file or a folder cannot be read or written.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Files(#[from] files::Error),
    /// The game has errors, or what was asked makes no sense for it.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Study(tiltyard_study::Error),
    /// The request's options do not fit together.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Options(#[from] studies::OptionError),
    /// An output would replace or disturb something else.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Destination(#[from] crate::OutputError),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Shards(#[from] shards::ShardError),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Log(#[from] log::LogError),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Baseline(#[from] check::BaselineError),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Authoring(#[from] authoring::AuthoringError),
    /// A battle ran over its budget. `command` shows that battle.
    #[error("{overrun}")]
    Overrun { overrun: Box<Overrun>, command: Option<String> },
    /// A config, a script, or a file of variants or match-ups has errors.
    #[error("{}", .findings.iter().find(|finding| finding.is_error()).map_or("", |error| &error.message))]
    Findings { findings: Vec<Diagnostic>, sources: Sources },
    #[error("there are {} setups in {}", .setups.len(), .path.display())]
    #[diagnostic(help("name one of {}", listed(setups.iter().map(String::as_str))))]
    SeveralSetups { path: PathBuf, setups: Vec<String> },
    #[error("cannot play with {path}: {why}")]
    PlayerFile { path: String, why: tiltyard_study::players::PlayerFileError },
    #[error("`--teams` takes one team, or two with a comma between them")]
    NotTwoTeams,
    #[error("cannot read `--given {0}`")]
    #[diagnostic(help(
        "write turn=N; or after `user.` or `target.` write hp=N, hpPercent=N, shield=N, gauge=N, level=N, RESOURCE=N, stage.STAT=N or status.ID[=STACKS]"
    ))]
    UnreadableState(String),
    #[error("{} is in the way of the default goldens; give it a `goldens` list", .0.display())]
    GoldensFileTaken(PathBuf),
    #[error("{} would be over the limit of {} MiB; list fewer `logs`", .0.display(), MAX_FILE_BYTES >> 20)]
    GoldenTooLarge(PathBuf),
    #[error("no rule, key, event, effect or function is named {}", quoted(.name))]
    UnknownTopic {
        name: String,
        #[help]
        suggestion: Option<String>,
    },
    #[error("cannot draw a seed from the system: {0}")]
    #[diagnostic(help("give one that the players do not know, with `--seed`"))]
    NoRandomness(String),
    /// The host could not take what was written to it.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// The host cancelled the job.
    #[error("interrupted; no file was written")]
    Interrupted,
    /// A person turned a question down.
    #[error("cancelled; no file was written")]
    Declined,
}

/// Where the cause of an [`Error`] lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The game's files have errors, a battle cannot end, or a change would harm the game.
    Game,
    /// The request is wrong, or a file cannot be read or written.
    Request,
    /// The host or a person stopped the job.
    Stopped,
}

impl From<tiltyard_study::Error> for Error {
    fn from(error: tiltyard_study::Error) -> Self {
        match error {
            tiltyard_study::Error::Cancelled => Self::Interrupted,
            tiltyard_study::Error::Overrun(overrun) => Self::Overrun { overrun, command: None },
            other => Self::Study(other),
        }
    }
}

impl Error {
    pub(crate) fn findings<'a>(
        findings: impl IntoIterator<Item = &'a Diagnostic>,
        sources: &Sources,
    ) -> Self {
        Self::Findings { findings: findings.into_iter().cloned().collect(), sources: sources.clone() }
    }

    /// A battle that ran over its budget gets the command that shows it.
    pub(crate) fn with_command(self, commands: &Commands) -> Self {
        let Self::Overrun { overrun, .. } = self else { return self };
        let command =
            overrun.conditions.as_ref().map(|conditions| commands.battle(conditions, overrun.battle));
        Self::Overrun { overrun, command }
    }

    /// Whether a write was refused only because somebody else's came first.
    pub(crate) fn came_too_late(&self) -> bool {
        matches!(self, Self::Files(files::Error::Changed(_) | files::Error::SetupChanged(_)))
    }

    /// Where its cause lies.
    pub fn kind(&self) -> ErrorKind {
        use tiltyard_study::Error::{IllegalTeam, RandomTeamTooLarge, SetupErrors};
        match self {
            Self::Findings { .. }
            | Self::Overrun { .. }
            | Self::Study(SetupErrors(_) | IllegalTeam { .. } | RandomTeamTooLarge(..)) => ErrorKind::Game,
            Self::Authoring(error) => error.kind(),
            Self::Interrupted | Self::Declined => ErrorKind::Stopped,
            _ => ErrorKind::Request,
        }
    }

    /// Writes it as the command line does: with its help, its findings in their source, and ANSI colours.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let write_findings = |out: &mut dyn Write, findings: &[Diagnostic], sources| {
            write_full(out, findings.iter().map(|finding| (finding, sources)), findings.len())
        };
        match self {
            Self::Findings { findings, sources } => return write_findings(out, findings, sources),
            Self::Overrun { overrun, command } => return write_overrun(out, overrun, command.as_deref()),
            Self::Study(error) => return write_study_error(out, error),
            Self::Authoring(
                authoring::AuthoringError::NewErrors { findings, sources }
                | authoring::AuthoringError::WouldBeLeftOut { findings, sources, .. },
            ) => write_findings(out, findings, sources)?,
            _ => {}
        }
        write_error(out, &self.to_string(), self.help().map(|help| help.to_string()).as_deref())
    }
}
