//! Reads a setup's files.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Error, entries, shown_from_here, unreadable};
use crate::compile::{Input, part_of};
use crate::dialect::bakemon::{TEAMS_FOLDER, TESTS_FOLDER};
use crate::source::{Content, MAX_FILE_BYTES, with_slashes};

pub fn read_setup(folder: &Path) -> Result<Input, Error> {
    let mut paths = Vec::new();
    for (name, path) in entries(folder)? {
        if name.eq_ignore_ascii_case(TEAMS_FOLDER) && path.is_dir() {
            paths.extend(entries(&path)?.into_iter().map(|(team, path)| (format!("{name}/{team}"), path)));
        } else if name.eq_ignore_ascii_case(TESTS_FOLDER) && path.is_dir() {
            paths.extend(files_under(&name, &path)?);
        } else {
            paths.push((name, path));
        }
    }
    let mut files = Vec::new();
    for (name, path) in paths.into_iter().filter(|(name, path)| part_of(name).is_some() && !path.is_dir()) {
        files.push((name, read_regular(&path)?));
    }
    let prefix = shown_from_here(folder.strip_prefix(".").unwrap_or(folder)).join("").display().to_string();
    Ok(Input { prefix, files, ..Input::default() })
}

/// At any depth, each with its path from above the folder, which is called `name`.
fn files_under(name: &str, folder: &Path) -> Result<Vec<(String, PathBuf)>, Error> {
    let mut walk = ignore::WalkBuilder::new(folder);
    let found = walk.standard_filters(false).hidden(true).follow_links(true).build().map(|entry| {
        let path = entry.map_err(|error| unreadable(folder)(io::Error::other(error)))?.into_path();
        let inside = with_slashes(&path.strip_prefix(folder).unwrap_or(&path).to_string_lossy());
        Ok((format!("{name}/{inside}"), path))
    });
    found.collect()
}

/// For a file that was found and not named, since opening a pipe would wait for ever.
pub fn read_regular(path: &Path) -> Result<Content, Error> {
    if !path.metadata().map_err(unreadable(path))?.is_file() {
        return Err(unreadable(path)(io::Error::other("it is not a regular file")));
    }
    read_file(path)
}

pub fn read_file(path: &Path) -> Result<Content, Error> {
    let read = || {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_FILE_BYTES {
            return Ok(Content::TooLarge);
        }
        read_stream(file).map(|bytes| Content::decode(&bytes))
    };
    read().map_err(unreadable(path))
}

/// Stops one byte past the size that a file may have.
pub fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Finds the files that a setup names as Windows would: in any letter case, and with either slash.
pub fn file_finder(folder: &Path) -> impl Fn(&str) -> Option<String> {
    let listings = RefCell::new(HashMap::<PathBuf, HashMap<String, Vec<String>>>::new());
    move |name| {
        let (mut path, mut spelt) = (folder.join(if name.starts_with('/') { "/" } else { "" }), Vec::new());
        for part in name.split(['/', '\\']) {
            let mut listings = listings.borrow_mut();
            let listing = listings.entry(path.clone()).or_insert_with(|| {
                let mut by_lower_case = HashMap::<_, Vec<_>>::new();
                for (name, _) in entries(&path).unwrap_or_default() {
                    by_lower_case.entry(name.to_lowercase()).or_default().push(name);
                }
                by_lower_case
            });
            // What is not listed, such as `..`, is left to the file system.
            let others = listing.get(&part.to_lowercase()).filter(|names| !names.iter().any(|it| it == part));
            let part = others.map_or(part, |names| &names[0]);
            path.push(part);
            spelt.push(part.to_string());
        }
        path.is_file().then(|| spelt.join("/"))
    }
}
