//! The files beside a setup that go by its ids, while it is edited: its config, and its goldens.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use tiltyard_compile::parts::TESTS_FOLDER;
use tiltyard_study::testing::{EXTENSION, FOLDER};
use tiltyard_syntax::source::Content;

use super::settings::Settings;
use crate::Error;
use crate::files::{self, FileChange};
use crate::setup::{Folder, Snapshot};

/// They are changed in memory, as a draft is.
#[derive(Default)]
pub struct Companions {
    /// `None` for a setup that was never on disk, which has none.
    pub(super) folder: Option<Folder>,
    pub(super) settings: Option<Settings>,
    /// By their stems.
    pub(super) goldens: BTreeMap<String, Content>,
    goldens_on_disk: BTreeMap<String, Content>,
}

fn goldens_folder(setup: &Path) -> PathBuf {
    files::child(&files::child(setup.strip_prefix(".").unwrap_or(setup), TESTS_FOLDER), FOLDER)
}

impl Companions {
    pub fn read(setup: &Snapshot) -> Result<Self, Error> {
        // A lone file is read without the teams and tests around it.
        let Some(folder) = setup.folder().filter(|folder| folder.path.is_dir()) else {
            return Ok(Self::default());
        };
        let goldens = files::read_all(&goldens_folder(&folder.path), EXTENSION)?;
        Ok(Self {
            folder: Some(folder.clone()),
            settings: Settings::read(folder)?,
            goldens_on_disk: goldens.clone(),
            goldens,
        })
    }

    pub fn changes(&self) -> Vec<FileChange> {
        let Some(folder) = self.folder.as_ref().map(|folder| goldens_folder(&folder.path)) else {
            return Vec::new();
        };
        let stems: BTreeSet<_> = self.goldens_on_disk.keys().chain(self.goldens.keys()).collect();
        let goldens = stems.into_iter().map(|stem| {
            let [before, after] = [&self.goldens_on_disk, &self.goldens]
                .map(|all| all.get(stem).map(|golden| golden.text().into()));
            FileChange { path: folder.join(format!("{stem}.{EXTENSION}")), before, after }
        });
        let all = self.settings.iter().map(Settings::change).chain(goldens);
        all.filter(|change| change.before != change.after).collect()
    }
}
