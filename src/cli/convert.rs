//! `tiltyard convert`.

use std::io::Write;
use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_compile::parts::TESTS_FOLDER;
use tiltyard_compile::{Input, native_files};
use tiltyard_project::files;
use tiltyard_study::testing::{EXTENSION, FOLDER};
use tiltyard_syntax::json::Layout;
use tiltyard_syntax::source::Content;

use super::authoring::Saving;
use super::setup::{build, only_setup};
use super::{Exit, Failure};

#[derive(clap::Args)]
pub struct Arguments {
    /// The setup, in any dialect
    #[arg(value_name = "SRC")]
    source: PathBuf,
    /// The folder to write; it must be empty, or not exist
    #[arg(value_name = "DEST")]
    destination: PathBuf,
    #[command(flatten)]
    saving: Saving,
}

pub fn run(it: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let setup = only_setup(&it.source)?;
    let input = files::Finder::default().read_setup(&setup)?;
    let version = build(input.clone(), &[], &[])?;
    version.game()?;
    if std::fs::read_dir(&it.destination).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Failure::usage(format!("{} is not empty", it.destination.display())));
    }
    let mut files = match input.dialect {
        Dialect::NATIVE => input.files,
        _ => native_files(&input)
            .into_iter()
            .map(|(path, value)| (path, Content::Text(Layout::default().file(&value))))
            .collect(),
    };
    let goldens = files::read_all(&files::child(&files::child(&setup, TESTS_FOLDER), FOLDER), EXTENSION)?;
    files.extend(
        goldens.into_iter().map(|(stem, text)| (format!("{TESTS_FOLDER}/{FOLDER}/{stem}.{EXTENSION}"), text)),
    );
    it.saving.finish(
        &files::Finder::default().changes_between(
            &it.destination,
            &Input::default(),
            &Input { files, ..Input::default() },
        ),
        false,
        out,
    )
}
