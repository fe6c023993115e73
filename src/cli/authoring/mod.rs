//! The commands that write a game for its designer, and what they share: a draft is checked against
//! the setup as it was, and then shown or saved whole.

pub mod add;
mod add_foreign;
mod ask;
pub mod change;
pub mod edit;
pub mod new;
mod questions;
pub mod sheet;
pub mod show;

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;
use tiltyard_author::Draft;
use tiltyard_game::vocabulary::Kind;
use tiltyard_project::files::{self, FileChange};
use tiltyard_report::findings::{write_error, write_full};
use tiltyard_report::{patch, printable_lines, write_json};
use tiltyard_syntax::diagnostic::{Severity, listed};
use tiltyard_syntax::source::with_slashes;

use super::setup::only_setup;
use super::{Exit, Failure, Format, notice};

#[derive(clap::Args)]
#[group(id = "setup-folder")]
pub struct SetupFolder {
    /// The setup's folder
    #[arg(long, value_name = "DIR", default_value = ".")]
    setup: PathBuf,
}

impl SetupFolder {
    fn open(&self) -> Result<(PathBuf, Draft), Failure> {
        let folder = only_setup(&self.setup)?;
        Ok((folder.clone(), Draft(files::Finder::default().read_setup(&folder)?)))
    }

    /// For a command that goes by the ids of entries.
    fn open_with_ids(&self) -> Result<(PathBuf, Draft), Failure> {
        let (folder, draft) = self.open()?;
        draft.require_ids()?;
        Ok((folder, draft))
    }

    /// For a command that only knows how to write the native files.
    fn open_native(&self) -> Result<(PathBuf, Draft), Failure> {
        let (folder, draft) = self.open()?;
        draft.require_native()?;
        Ok((folder, draft))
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
    /// `shows` asks for the diff even when the files are written.
    pub fn finish(&self, changes: &[FileChange], shows: bool, out: &mut dyn Write) -> Result<Exit, Failure> {
        if !self.dry_run {
            save(changes)?;
        }
        if changes.is_empty() {
            notice("nothing changes");
        }
        let files: Vec<_> = changes.iter().map(|it| it.path.to_string_lossy()).collect();
        match self.format {
            Format::Json => write_json(
                out,
                &json!({ "written": !self.dry_run, "files": files, "patch": patch_of(changes) }),
            )?,
            Format::Text if shows || self.dry_run => {
                out.write_all(printable_lines(&patch_of(changes)).as_bytes())?
            }
            Format::Text => {}
        }
        Ok(Exit::Done)
    }
}

/// Refuses a draft that has an error which the earlier one lacked, and shows its new warnings.
fn admit(earlier: &Draft, draft: &Draft) -> Result<(), Failure> {
    let (news, compiled) = draft.new_findings(earlier);
    let write = |out: &mut dyn Write, severity| {
        let findings =
            || news.iter().filter(move |it| it.severity == severity).map(|it| (it, &compiled.sources));
        write_full(out, findings(), findings().count())
    };
    if news.iter().any(|it| it.is_error()) {
        let why = "this change would bring a new error, so it is not made";
        return Err(Failure::faults(|out| {
            write(out, Severity::Error).and_then(|()| write_error(out, why, None))
        }));
    }

    Ok(write(&mut anstream::stderr(), Severity::Warning)?)
}

pub fn patch_of(changes: &[FileChange]) -> String {
    let patches = changes.iter().map(|FileChange { path, before, after }| {
        let mark = String::from_utf8(files::byte_order_mark(path)).unwrap_or_default();
        let [before, after] =
            [before, after].map(|text| text.as_ref().map(|text| mark.clone() + text).unwrap_or_default());
        patch(&with_slashes(&path.to_string_lossy()), &before, &after)
    });
    patches.collect()
}

pub fn save(changes: &[FileChange]) -> Result<(), Failure> {
    files::apply_all(changes)?;
    for (verb, is_kept) in [("wrote", true), ("removed", false)] {
        let paths: Vec<_> = changes
            .iter()
            .filter(|it| it.after.is_some() == is_kept)
            .map(|it| it.path.display().to_string())
            .collect();
        match &paths[..] {
            [] => {}
            [_, _, _, _, _, _, _, _, _, ..] => notice(&format!("{verb} {} files", paths.len())),
            few => few.iter().for_each(|path| notice(&format!("{verb} {path}"))),
        }
    }
    Ok(())
}

/// Which kind it names depends on the dialect.
fn kind_name(text: &str) -> Result<String, String> {
    kind(text).map(|_| text.into())
}

fn kind(text: &str) -> Result<Kind, String> {
    let names = Kind::ENTRIES
        .into_iter()
        .chain(Kind::OTHERS)
        .map(|it| if it == Kind::Species { "monster" } else { it.name() });
    Kind::named(text).ok_or_else(|| format!("the kinds are {}", listed(names.collect::<Vec<_>>())))
}
