//! The commands that write a game for its designer, and how their changes are shown and saved.

pub mod add;
pub mod change;
pub mod convert;
pub mod edit;
pub mod new;
mod questions;
pub mod sheet;
pub mod show;

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;
use tiltyard_author::Draft;
use tiltyard_compile::dialect::Dialect;
use tiltyard_game::vocabulary::Kind;
use tiltyard_project::authoring::ask::Asker;
use tiltyard_project::authoring::{AuthoringError, Changes, kind_named};
use tiltyard_project::setup::{Folder, Snapshot, Source};
use tiltyard_project::{Error, Job};
use tiltyard_report::write_json;

use super::{Exit, Failure, Format, Terminal, notice, streams, turn};

#[derive(clap::Args)]
#[group(id = "setup-folder")]
pub struct SetupFolder {
    /// The setup's folder
    #[arg(long, value_name = "DIR", default_value = ".")]
    setup: PathBuf,
}

impl SetupFolder {
    /// It is read before the request is made, since questions about what is missing are drawn from it.
    fn read(self, dialect: Option<Dialect>) -> Result<Snapshot, Error> {
        turn::take(&Folder { path: self.setup.clone(), dialect })?;
        self.read_to_show(dialect)
    }

    /// For a command that changes nothing, and so needs no turn.
    fn read_to_show(self, dialect: Option<Dialect>) -> Result<Snapshot, Error> {
        Source::from(Folder { path: self.setup, dialect }).snapshot()
    }
}

#[derive(clap::Args)]
#[group(id = "saving")]
pub struct Saving {
    /// Show the changes as a diff, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

impl Saving {
    fn run(
        &self,
        request: &impl Job<Answer = Changes>,
        terminal: &Terminal,
        out: &mut dyn Write,
    ) -> Result<Exit, Failure> {
        self.finish(&tiltyard_project::run(request, terminal)?, false, out)
    }

    /// `shows` asks for the diff even when the files are written.
    fn finish(&self, changes: &Changes, shows: bool, out: &mut dyn Write) -> Result<Exit, Failure> {
        let patch = match self.format {
            Format::Json => changes.patch().into(),
            Format::Text if shows || self.dry_run => streams::patch_to_print(changes),
            Format::Text => Vec::new(),
        };
        if !self.dry_run {
            tiltyard_project::run(changes, &Terminal::default())?;
        }
        turn::end();
        if changes.files.is_empty() {
            notice("nothing changes");
        }
        let files: Vec<_> = changes
            .files
            .iter()
            .map(|change| &change.path)
            .chain(changes.copies.iter().map(|copy| &copy.to))
            .map(|path| path.to_string_lossy())
            .collect();
        match self.format {
            Format::Json => write_json(
                out,
                &json!({ "written": !self.dry_run, "files": files, "patch": String::from_utf8_lossy(&patch) }),
            )?,
            Format::Text => streams::print_exactly(&patch, out)?,
        }
        Ok(Exit::Done)
    }
}

/// Which kind it names depends on the dialect.
fn kind_name(text: &str) -> Result<String, AuthoringError> {
    kind_named(text).map(|_| text.into())
}

fn kind_of(asker: Asker, draft: &Draft, given: Option<&str>) -> Result<Kind, Error> {
    if let Some(kind) = given.and_then(|text| draft.kind_named(text)) {
        return Ok(kind);
    }
    asker.need("a KIND, such as `move`")?;
    let catalog = draft.catalog();
    Ok(catalog.kinds()[asker.select(
        "Which kind of entry?",
        catalog.kinds().into_iter().map(|kind| catalog.noun(kind)),
        0,
    )?])
}
