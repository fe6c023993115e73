//! Saved battles: writing one, reading one, and fighting one again.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tiltyard_battle::transcript::Transcript;
use tiltyard_compile::dialect::Dialect;
use tiltyard_compile::edit::Edit;
use tiltyard_compile::{Input, Legality};
use tiltyard_report::replay::Verified;
use tiltyard_study::testing::{self, ReplayFile};
use tiltyard_study::{Matchup, Version};
use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_syntax::json;
use tiltyard_syntax::source::{FileId, MAX_FILE_BYTES, Sources, with_slashes};

use crate::files::{Data, Expected};
use crate::outputs::{self, OutputKind, Target};
use crate::setup::{Folder, compile, title};
use crate::{Context, Error, Host, Job, files};

/// Reads a saved battle.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Replay {
    /// A log that a battle wrote.
    pub file: PathBuf,
}

/// Fights a saved battle again, and finds the first event that differs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Verify {
    /// A log that a battle wrote.
    pub file: PathBuf,
    /// The setup's folder, if it is no longer where the log says.
    pub setup: Option<PathBuf>,
    /// Without it, the files' content tells.
    pub dialect: Option<Dialect>,
}

/// Why a battle's log cannot be written, read or continued.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[non_exhaustive]
pub enum LogError {
    #[error("this battle's log would be over the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("{} is not a battle's log: {cause}", .path.display())]
    #[diagnostic(help("`tiltyard battle --log FILE` writes one"))]
    NotALog { path: PathBuf, cause: testing::LogError },
    #[error("{cause}")]
    SetupMoved {
        cause: Box<Error>,
        #[help]
        help: &'static str,
    },
    #[error("{} cannot be continued: it does not stop between two rounds", .0.display())]
    #[diagnostic(help("a script of `orders` leaves a battle there, unless it ends it"))]
    NotPaused(PathBuf),
    #[error("{} cannot be continued: {difference}", .path.display())]
    #[diagnostic(help("`tiltyard replay --verify` shows where it differs, and why"))]
    Differs { path: PathBuf, difference: String },
    #[error("{} holds a match that is under way, and a new battle would replace it", .0.display())]
    #[diagnostic(help("`--continue` plays its next round; to begin again, delete the file"))]
    UnderWay(PathBuf),
}

impl Job for Replay {
    type Answer = testing::Replay;

    fn run(&self, context: &Context) -> Result<testing::Replay, Error> {
        Ok(SavedBattle::open(&self.file, context.host)?.log.replay)
    }
}

impl Job for Verify {
    type Answer = Verified;

    fn run(&self, context: &Context) -> Result<Verified, Error> {
        let saved = SavedBattle::open(&self.file, context.host)?;
        let (_, version) = saved.setup(
            self.setup.as_deref(),
            self.dialect,
            "`--setup DIR` says where the setup is now",
            context.host,
        )?;
        let (verification, source) = (saved.log.verify(&version.input)?, &saved.sources[saved.file]);
        Ok(Verified::new(verification, &saved.log.replay, source))
    }
}

/// Where the log of a battle is to go.
pub struct LogFile {
    target: Target,
    /// The setup's.
    folder: PathBuf,
}

impl LogFile {
    /// For a battle in the setup in `folder`.
    ///
    /// # Errors
    ///
    /// If the log could not be written there, or would replace anything but a log.
    pub fn new(path: &Path, folder: &Path) -> Result<Self, Error> {
        Ok(Self { target: Target::new(path, OutputKind::Log, &[folder])?, folder: folder.into() })
    }

    pub(crate) fn expecting(self, expected: Expected) -> Self {
        Self { target: self.target.expecting(expected), ..self }
    }

    /// `players` are by team.
    ///
    /// # Errors
    ///
    /// If the log is too large, or cannot be written.
    pub fn save(
        &self,
        matchup: &Matchup,
        index: u64,
        transcript: &Transcript,
        players: [String; 2],
        host: &dyn Host,
    ) -> Result<(), Error> {
        if transcript.is_overflowing() {
            return Err(tiltyard_study::Error::TooManyEvents.into());
        }
        let (folder, place) = (&*self.folder, files::destination(self.target.path()));
        let home = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let to_setup = with_slashes(&files::path_between(&files::parent(&place), home)?.to_string_lossy());
        let text = testing::Replay::new(
            matchup,
            index,
            transcript,
            [title(folder, matchup.version), to_setup],
            players,
        )
        .text();
        if text.len() as u64 > MAX_FILE_BYTES {
            return Err(LogError::TooLarge.into());
        }
        outputs::write([(&self.target, Data::Bytes(text.into()))], host)
    }
}

/// A log as it was read.
pub(crate) struct SavedBattle<'p> {
    path: &'p Path,
    pub log: ReplayFile,
    sources: Sources,
    file: FileId,
}

impl<'p> SavedBattle<'p> {
    pub fn open(path: &'p Path, host: &dyn Host) -> Result<Self, Error> {
        let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
        let file = sources.add(path.display().to_string(), files::read_file(path)?);
        let tree = json::parse(&sources, file, &mut diagnostics).root;
        let log = match diagnostics.iter().find(|finding| finding.is_error()) {
            Some(error) => {
                host.findings(std::slice::from_ref(error), &sources);
                Err(testing::LogError::NotJson)
            }
            None => ReplayFile::read(tree),
        };
        Ok(Self {
            path,
            log: log.map_err(|cause| LogError::NotALog { path: path.into(), cause })?,
            sources,
            file,
        })
    }

    /// Its setup's folder, and the setup with the log's edits, rule set and bans. `help` says how to name another `folder`.
    pub fn setup(
        &self,
        folder: Option<&Path>,
        dialect: Option<Dialect>,
        help: &'static str,
        host: &dyn Host,
    ) -> Result<(PathBuf, Version), Error> {
        let origin = &self.log.replay.setup;
        let own = files::real(&files::parent(&files::real(self.path)).join(&origin.path));
        let asked = Folder { path: folder.map_or(own, PathBuf::from), dialect };
        let found = asked.find().map_err(|cause| match folder {
            Some(_) => cause,
            None => LogError::SetupMoved { cause: cause.into(), help }.into(),
        })?;
        let input = asked.finder().read_setup(&found)?;
        let edits: Result<Vec<Edit>, _> = origin.set.iter().map(|edit| edit.parse()).collect();
        let edits = edits.map_err(|cause| LogError::NotALog {
            path: self.path.into(),
            cause: testing::LogError::Edit(cause),
        })?;
        // An id may have gone since. If that matters, the battle's events differ.
        let legality =
            Legality { bans: origin.ban.clone(), is_lenient: true, ..Legality::of(origin.ruleset.clone()) };
        let version = compile(Input { legality, ..input }, &edits, &[], &found, host)?;
        Ok((found, version))
    }
}
