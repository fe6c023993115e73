//! `convert`.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tiltyard_compile::parts::TESTS_FOLDER;
use tiltyard_compile::{Input, native_files};
use tiltyard_study::testing::{EXTENSION, FOLDER};
use tiltyard_syntax::json::Layout;
use tiltyard_syntax::source::Content;

use super::{AuthoringError, Changes};
use crate::setup::{Source, compile};
use crate::{Context, Error, Job, files};

/// Writes a setup of any dialect as native files.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Convert {
    /// The game.
    pub setup: Source,
    /// The folder to write. It must be empty, or not exist.
    pub destination: PathBuf,
}

impl Job for Convert {
    type Answer = Changes;

    fn run(&self, context: &Context) -> Result<Changes, Error> {
        let setup = self.setup.snapshot()?;
        let input = setup.input();
        compile(input.clone(), &[], &[], setup.path(), context.host)?.game()?;
        if files::has_entries(&self.destination) {
            return Err(AuthoringError::NotEmpty(self.destination.clone()).into());
        }
        let mut files = if input.dialect.is_native() {
            input.files.clone()
        } else {
            native_files(input)
                .into_iter()
                .map(|(path, value)| (path, Content::Text(Layout::default().file(&value))))
                .collect()
        };
        if let Some(folder) = setup.folder() {
            let goldens =
                files::read_all(&files::child(&files::child(&folder.path, TESTS_FOLDER), FOLDER), EXTENSION)?;
            files.extend(
                goldens
                    .into_iter()
                    .map(|(stem, text)| (format!("{TESTS_FOLDER}/{FOLDER}/{stem}.{EXTENSION}"), text)),
            );
        }
        let native = Input { files, ..Input::default() };
        Ok(self.setup.finder().changes_between(&self.destination, &Input::default(), &native).into())
    }
}
