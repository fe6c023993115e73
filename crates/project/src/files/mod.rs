//! Finding, reading and safely writing files. Knows the names of a setup's files, and of
//! their content only which dialect it is in.
#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "this module is where files are touched"
)]

mod basis;
mod cache;
mod changes;
mod detect;
mod encoding;
mod find;
mod folders;
mod git;
mod journal;
mod patch;
mod read;
mod turn;
mod write;

use std::io;
use std::path::{Path, PathBuf};

pub use basis::Basis;
pub(crate) use cache::{Cache, usual_cache_folder};
pub use changes::{FileChange, FileCopy};
pub use encoding::encode_like;
pub use find::{CONFIG_FILE, find_config, parent, path_between, real, setups_directly_in, shown_from_here};
pub(crate) use find::{destination, in_real_folder};
pub use folders::{child, has_entries, read_all};
pub(crate) use folders::{file_in_the_way, is_among, is_somewhere_in, listed, paths_under};
pub(crate) use journal::settle;
pub(crate) use patch::patch;
pub(crate) use read::read_ends;
pub use read::{file_finder, prefix_of, read_config, read_file, read_image, read_regular, read_stream};
use tiltyard_compile::dialect::Dialect;
pub use turn::Turn;
pub(crate) use write::{Batch, Data, Expected, Step, replaceable, spool, write};

/// Finds and reads setups.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Finder {
    /// Every setup is read as this dialect. With `None`, each goes by its content.
    pub dialect: Option<Dialect>,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[non_exhaustive]
pub enum Error {
    #[error("cannot read {}: {source}", .path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {}: {source}", .path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("cannot write {}: it is read-only, so nothing was written", .0.display())]
    #[diagnostic(help("make it writable first, or check it out if version control has locked it"))]
    ReadOnly(PathBuf),
    #[error("cannot write {}: it has changed since it was read, so nothing was written", .0.display())]
    Changed(PathBuf),
    #[error("{} has changed since the setup was read, so nothing was written", .0.display())]
    #[diagnostic(help("the two changes have not been checked together; run the command again"))]
    SetupChanged(PathBuf),
    #[error("cannot undo the unfinished write that {} records: {source}", .journal.display())]
    #[diagnostic(help("to take the files as they are, delete those whose names start with `.tiltyard-`"))]
    Unfinished { journal: PathBuf, source: io::Error },
    #[error("there is no setup in {}", .0.display())]
    #[diagnostic(help("a setup is a folder that holds {}", Dialect::ALL.map(|dialect| dialect.contents()).join("; or ")))]
    NoSetup(PathBuf),
    #[error("{} belongs to no setup", .0.display())]
    #[diagnostic(help(
        "a setup's files stand beside its Rules.json, its teams in Teams/ and its tests in Tests/"
    ))]
    Stray(PathBuf),
}

fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::Read { path: path.into(), source }
}

pub(crate) fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::Write { path: path.into(), source }
}

/// A folder's entries, in the order of their names.
fn entries(folder: &Path) -> Result<Vec<(String, PathBuf)>, Error> {
    let mut entries = Vec::new();
    for entry in std::fs::read_dir(folder).map_err(unreadable(folder))? {
        let entry = entry.map_err(unreadable(folder))?;
        entries.push((entry.file_name().to_string_lossy().into_owned(), entry.path()));
    }
    entries.sort_by_cached_key(|(name, _)| (name.to_lowercase(), name.clone()));
    Ok(entries)
}
