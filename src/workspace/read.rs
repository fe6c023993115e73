//! Reads a setup's files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{Error, entries, unreadable};
use crate::compile::{Input, part_of};
use crate::dialect::bakemon::TEAMS_FOLDER;
use crate::source::{Content, MAX_FILE_BYTES};

pub fn read_setup(folder: &Path) -> Result<Input, Error> {
    let mut paths = Vec::new();
    for (name, path) in entries(folder)? {
        if name.eq_ignore_ascii_case(TEAMS_FOLDER) && path.is_dir() {
            paths.extend(entries(&path)?.into_iter().map(|(team, path)| (format!("{name}/{team}"), path)));
        } else {
            paths.push((name, path));
        }
    }
    let mut files = Vec::new();
    for (name, path) in paths.into_iter().filter(|(name, path)| part_of(name).is_some() && !path.is_dir()) {
        // Opening a pipe would wait for ever.
        if !path.metadata().map_err(unreadable(&path))?.is_file() {
            return Err(unreadable(&path)(io::Error::other("it is not a regular file")));
        }
        files.push((name, read_file(&path)?));
    }
    let prefix = folder.strip_prefix(".").unwrap_or(folder).join("").display().to_string();
    Ok(Input { prefix, files, guests: Vec::new() })
}

pub fn read_file(path: &Path) -> Result<Content, Error> {
    let read = || {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        if size > MAX_FILE_BYTES {
            return Ok(Content::TooLarge);
        }
        let mut bytes = Vec::with_capacity(size as usize);
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        Ok(Content::decode(&bytes))
    };
    read().map_err(unreadable(path))
}

/// Whether a file that a setup names exists. Setups written on Windows use either slash.
pub fn has_file(folder: &Path, name: &str) -> bool {
    folder.join(name.replace('\\', "/")).is_file()
}
