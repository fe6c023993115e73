//! The findings of one setup that is in memory.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tiltyard_compile::triage::{self, Config};
use tiltyard_compile::{Compiled, Goal, Input, compile};
use tiltyard_report::findings::Report;
use tiltyard_syntax::diagnostic::{Diagnostic, Finding};
use tiltyard_syntax::source::Content;

use crate::config::{ConfigFile, path_from};
use crate::setup::{Folder, Snapshot, Source};
use crate::{Context, Error, Job, files};

/// Finds every mistake in one setup as it is in memory, such as an editor holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Review {
    /// The setup's texts.
    pub setup: Snapshot,
    /// The path and the text of its `tiltyard.toml`, if one is to apply.
    #[serde(default)]
    pub config: Option<(PathBuf, Content)>,
}

/// What a review found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reviewed {
    #[doc(hidden)]
    pub compiled: Compiled,
    #[doc(hidden)]
    pub diagnostics: Vec<Diagnostic>,
    /// The findings in the config itself.
    pub config: Option<Report>,
    /// Whether the config names schemas, which are files that the findings depend on too.
    pub has_house_rules: bool,
}

impl Review {
    /// Of a snapshot, under the config that it has kept.
    pub fn of_snapshot(setup: Snapshot) -> Self {
        Self { config: setup.config(), setup }
    }
    /// Of other texts for a request's setup, under the config that it has.
    pub(crate) fn of(source: &Source, folder: &Path, input: Input) -> Result<Self, Error> {
        let (folder, config) = match source {
            Source::Folder(_) => (Some(folder.into()), files::read_config(folder)?),
            Source::Snapshot(snapshot) => (snapshot.folder().cloned(), snapshot.config()),
        };
        Ok(Self { setup: Snapshot::new(folder, input), config })
    }
}

impl Reviewed {
    /// In the order of files and lines.
    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        self.diagnostics.iter().map(|finding| Finding::new(finding, &self.compiled.sources))
    }
}

impl Job for Review {
    type Answer = Reviewed;

    fn run(&self, _: &Context) -> Result<Reviewed, Error> {
        let (input, folder) = (self.setup.input(), self.setup.folder().map(|folder| &*folder.path));
        let compiled = match folder {
            Some(folder) => compile(input.clone(), &files::file_finder(folder), Goal::Check),
            None => compile(input.clone(), &|image| Some(image.into()), Goal::Check),
        };
        let mut used =
            self.config.as_ref().map(|(path, content)| ConfigFile::new(path, content.clone()).resolve());
        let root = self.config.as_ref().and_then(|(path, _)| path.parent()).unwrap_or(Path::new(""));
        let folder = folder.map(files::real).unwrap_or_default();
        // A config further up may serve other setups, and an editor cannot wait for a search of them at each key.
        if let Some(used) = used.as_mut().filter(|_| root == folder) {
            used.add(folder.clone(), &folder, input);
            used.report_unused(self.setup.folder().map(Folder::finder).unwrap_or_default());
        }
        let (config, report): (Option<Config>, _) = used.map(|used| (used.config, used.report)).unzip();
        let path_of = |file| path_from(root, &folder, &compiled.sources[file].name[input.prefix.len()..]);
        let config = config.unwrap_or_default();
        let diagnostics = triage::review(&compiled, &config, &path_of);
        Ok(Reviewed { compiled, diagnostics, config: report, has_house_rules: config.has_house_rules() })
    }
}
