//! Where a setup's files come from: the disk, or memory.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use tiltyard_author::Draft;
use tiltyard_compile::Input;
use tiltyard_compile::dialect::Dialect;
use tiltyard_compile::edit::{Edit, apply};
use tiltyard_game::ir::Tracing;
use tiltyard_study::Version;
use tiltyard_syntax::source::Content;

use crate::files::{self, Finder, Turn, prefix_of};
use crate::{Error, Host};

/// The setup that a request is about.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "a setup is an object with a `path`, or with `files`; and perhaps a `dialect`")]
pub enum Source {
    /// Read when the request runs, with its `tiltyard.toml`.
    Folder(Folder),
    /// Read before, or never on disk. It takes no defaults from a `tiltyard.toml`, unless it has [kept one](Snapshot::with_config).
    Snapshot(Snapshot),
}

/// A setup on disk.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Folder {
    /// The setup's folder, a file in it, or a folder that has no other setup under it.
    pub path: PathBuf,
    /// Without it, the files' content tells.
    #[serde(default)]
    pub dialect: Option<Dialect>,
}

/// A setup's files, in memory. It is cheap to clone, and is compiled once however many requests use it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "SnapshotFiles", into = "SnapshotFiles")]
pub struct Snapshot(Arc<Loaded>);

#[derive(Debug)]
struct Loaded {
    folder: Option<Folder>,
    draft: Draft,
    version: OnceLock<Version>,
    /// The path and the text of a `tiltyard.toml`.
    config: Option<(PathBuf, Content)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SnapshotFiles {
    files: Vec<(String, Content)>,
    folder: Option<Folder>,
    dialect: Option<Dialect>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    config: Option<(PathBuf, Content)>,
}

impl Default for Source {
    fn default() -> Self {
        Self::Folder(Folder::default())
    }
}

impl<F: Into<Folder>> From<F> for Source {
    fn from(folder: F) -> Self {
        Self::Folder(folder.into())
    }
}

impl From<Snapshot> for Source {
    fn from(snapshot: Snapshot) -> Self {
        Self::Snapshot(snapshot)
    }
}

impl Source {
    pub(crate) fn finder(&self) -> Finder {
        match self {
            Self::Folder(folder) => folder.finder(),
            Self::Snapshot(snapshot) => snapshot.folder().map(Folder::finder).unwrap_or_default(),
        }
    }

    /// Where it is. That is empty for one that was never on disk.
    pub(crate) fn path(&self) -> Result<PathBuf, Error> {
        match self {
            Self::Folder(folder) => folder.find(),
            Self::Snapshot(snapshot) => {
                Ok(snapshot.folder().map(|folder| folder.path.clone()).unwrap_or_default())
            }
        }
    }

    /// Its files as they are now.
    ///
    /// # Errors
    ///
    /// If its path leads to no setup or to several, or a file cannot be read.
    pub fn snapshot(&self) -> Result<Snapshot, Error> {
        match self {
            Self::Folder(folder) => Snapshot::read(&Folder { path: folder.find()?, ..*folder }),
            Self::Snapshot(snapshot) => Ok(snapshot.clone()),
        }
    }
}

impl Default for Folder {
    fn default() -> Self {
        ".".into()
    }
}

impl<P: AsRef<Path>> From<P> for Folder {
    fn from(path: P) -> Self {
        Self { path: path.as_ref().into(), dialect: None }
    }
}

impl Folder {
    pub(crate) fn finder(&self) -> Finder {
        Finder { dialect: self.dialect }
    }

    /// Waits for other commands that are changing the setup, and makes later ones wait. A setup that is read after this
    /// can be edited without another's edit coming in between.
    #[doc(hidden)]
    pub fn wait_for_turn(&self, host: &dyn Host) -> Result<Option<Turn>, Error> {
        Ok(Turn::wait(&self.finder().folder_of(&self.find()?), host))
    }

    /// The one setup that the path leads to.
    pub(crate) fn find(&self) -> Result<PathBuf, Error> {
        let mut setups = self.finder().find_setups(&self.path)?;
        if setups.len() == 1 || setups[0].components().eq(self.path.components()) {
            return Ok(setups.swap_remove(0));
        }
        let setups = setups.iter().map(|setup| setup.display().to_string()).collect();
        Err(Error::SeveralSetups { path: self.path.clone(), setups })
    }
}

impl Snapshot {
    /// Reads the setup that is in just that folder.
    ///
    /// # Errors
    ///
    /// If the folder or one of its files cannot be read.
    pub fn read(folder: &Folder) -> Result<Self, Error> {
        Ok(Self::new(Some(folder.clone()), folder.finder().read_setup(&folder.path)?))
    }

    /// Each file comes with its path from the setup's folder, such as `Moves.json` or `Teams/Red.json`.
    pub fn from_files(files: impl IntoIterator<Item = (impl Into<String>, impl AsRef<[u8]>)>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path.into(), Content::decode(bytes.as_ref())));
        Self::new(None, Input::of(files.collect(), None))
    }

    /// Images are looked for in `folder`. Without one, they are taken to exist.
    #[doc(hidden)]
    pub fn new(folder: Option<Folder>, input: Input) -> Self {
        Self::of(folder, input, None)
    }

    fn of(folder: Option<Folder>, input: Input, config: Option<(PathBuf, Content)>) -> Self {
        Self(Arc::new(Loaded { folder, draft: Draft(input), version: OnceLock::new(), config }))
    }

    /// With the `tiltyard.toml` that its folder has now, so that it runs as the folder does.
    ///
    /// # Errors
    /// If that file cannot be read.
    pub fn with_config(&self) -> Result<Self, Error> {
        let config = self.folder().map(|folder| files::read_config(&folder.path)).transpose()?.flatten();
        Ok(Self::of(self.0.folder.clone(), self.input().clone(), config))
    }

    /// The same setup after some edits.
    ///
    /// # Errors
    /// If a path leads nowhere.
    pub fn edited(&self, edits: &[Edit]) -> Result<Self, Error> {
        let mut input = self.input().clone();
        edits.iter().try_for_each(|edit| apply(&mut input, edit)).map_err(tiltyard_study::Error::from)?;
        Ok(Self::of(self.0.folder.clone(), input, self.0.config.clone()))
    }

    pub(crate) fn config(&self) -> Option<(PathBuf, Content)> {
        self.0.config.clone()
    }

    /// The names of the saved teams.
    pub fn teams(&self) -> impl Iterator<Item = &str> {
        self.version().saved_teams().iter().map(|team| team.stem.as_str())
    }

    /// Its texts as edits see them. An edit works on a clone.
    #[doc(hidden)]
    pub fn draft(&self) -> &Draft {
        &self.0.draft
    }

    #[doc(hidden)]
    pub fn folder(&self) -> Option<&Folder> {
        self.0.folder.as_ref()
    }

    /// Of its folder. It is empty if it has none.
    pub(crate) fn path(&self) -> &Path {
        self.folder().map_or(Path::new(""), |folder| &folder.path)
    }

    #[doc(hidden)]
    pub fn input(&self) -> &Input {
        &self.0.draft.0
    }

    /// Compiled to be fought, without its tests.
    pub(crate) fn version(&self) -> &Version {
        self.0
            .version
            .get_or_init(|| Version::compile(self.input().clone().without_tests(), Vec::new(), Tracing::Off))
    }
}

impl From<SnapshotFiles> for Snapshot {
    fn from(SnapshotFiles { files, folder, dialect, config }: SnapshotFiles) -> Self {
        let prefix = folder
            .as_ref()
            .map(|folder| prefix_of(&folder.finder().folder_of(&folder.path)))
            .unwrap_or_default();
        Self::of(folder, Input { prefix, ..Input::of(files, dialect) }, config)
    }
}

impl From<Snapshot> for SnapshotFiles {
    fn from(snapshot: Snapshot) -> Self {
        let Loaded { folder, draft: Draft(input), .. } = &*snapshot.0;
        Self {
            files: input.files.clone(),
            folder: folder.clone(),
            dialect: Some(input.dialect),
            config: snapshot.config(),
        }
    }
}
