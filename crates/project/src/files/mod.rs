//! Finding, reading and safely writing files. Knows the names of a setup's files, and of
//! their content only which dialect it is in.
#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "this module is where files are touched"
)]

mod changes;
mod detect;
mod find;
mod folders;
mod git;
mod read;
mod write;

use std::io;
use std::path::{Path, PathBuf};

pub use changes::{FileChange, apply_all};
pub use find::{CONFIG_FILE, find_config, parent, path_between, real, setups_directly_in, shown_from_here};
pub use folders::{child, has_entries, read_all};
pub use read::{file_finder, prefix_of, read_file, read_regular, read_stream};
use tiltyard_compile::dialect::Dialect;
pub use write::{PendingFile, byte_order_mark, create_folder, encode_like, pending, remove, rewrite};

/// Finds and reads setups.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Finder {
    /// Every setup is read as this dialect. With `None`, each goes by its content.
    pub dialect: Option<Dialect>,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum Error {
    #[error("cannot read {}: {source}", .path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {}: {source}", .path.display())]
    Write { path: PathBuf, source: io::Error },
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
