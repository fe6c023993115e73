//! What a setup was like when an edit was checked against it. Two edits that are each sound can together bring an error.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tiltyard_compile::Input;
use tiltyard_compile::dialect::Dialect;

use super::journal::checksum;
use super::{Error, Finder};

/// A setup on disk, as it was read.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Basis {
    /// Its folder, or the file of its one entry.
    setup: PathBuf,
    dialect: Option<Dialect>,
    has_tests: bool,
    /// By the file's path from the setup's folder.
    checksums: BTreeMap<String, String>,
}

fn checksums(input: &Input) -> BTreeMap<String, String> {
    let of = |text: &str| format!("{:016x}", checksum(text.as_bytes()).unwrap_or_default());
    input.files.iter().map(|(path, content)| (path.clone(), of(content.text()))).collect()
}

impl Finder {
    /// `input` is what this finder read at `setup`.
    pub fn basis(self, setup: &Path, input: &Input) -> Basis {
        Basis { setup: setup.into(), dialect: self.dialect, has_tests: true, checksums: checksums(input) }
    }
}

impl Basis {
    /// For a setup that was read without its tests.
    pub(crate) fn without_tests(self) -> Self {
        Self { has_tests: false, ..self }
    }

    pub(super) fn folder(&self) -> PathBuf {
        Finder { dialect: self.dialect }.folder_of(&self.setup)
    }

    /// Fails if a file has changed, appeared or gone. The caller has the folder's journal.
    pub(super) fn verify(&self) -> Result<(), Error> {
        let input = Finder { dialect: self.dialect }.read_as_it_is(&self.setup)?;
        let (then, now) =
            (&self.checksums, checksums(&if self.has_tests { input } else { input.without_tests() }));
        let Some(name) = then.keys().chain(now.keys()).find(|&name| then.get(name) != now.get(name)) else {
            return Ok(());
        };
        let folder = self.folder();
        Err(Error::SetupChanged(folder.strip_prefix(".").unwrap_or(&folder).join(name)))
    }
}
