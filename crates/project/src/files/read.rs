//! Reads a setup's files.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use tiltyard_compile::Input;
use tiltyard_compile::dialect::Dialect;
use tiltyard_compile::parts::{DataFile, Part, TESTS_FOLDER, is_named_folder};
use tiltyard_syntax::source::{Content, MAX_FILE_BYTES, with_slashes};

use super::detect::{entry_dialects, is_named_file};
use super::find::walk_into;
use super::{Error, Finder, entries, journal, parent, real, shown_from_here, unreadable};

/// How often a setup is read again because its folder has changed meanwhile, which any program may cause.
const MAX_REREADS: usize = 5;

impl Finder {
    /// `setup` is a folder, or the file of one entry, which is read with only the rules that stand over it.
    /// Of a write by another command, it sees all or nothing.
    pub fn read_setup(self, setup: &Path) -> Result<Input, Error> {
        let (folder, mut rereads) = (self.folder_of(setup), 0);
        // A write makes and removes its journal there, so even one that has come and gone leaves this changed.
        let modified = || folder.metadata().and_then(|metadata| metadata.modified()).ok();
        loop {
            let before = modified();
            journal::settle(&folder)?;
            let input = self.read_as_it_is(setup);
            if !journal::is_open(&folder) && (modified() == before || rereads >= MAX_REREADS) {
                return input;
            }
            rereads += 1;
        }
    }

    pub(super) fn read_as_it_is(self, setup: &Path) -> Result<Input, Error> {
        let (folder, is_lone, mut paths) = (&self.folder_of(setup), setup.is_file(), Vec::new());
        let lone = is_lone
            .then(|| self.lone_dialect(setup).or(entry_dialects().next().map(|(first, _)| first)))
            .flatten();
        let foreign = self.foreign_dialect(folder).filter(|_| !is_lone);
        let may_hold_entries = !is_lone && foreign.is_none() && !self.is_native(folder);
        for (name, path) in entries(folder)? {
            let is = |wanted| name.eq_ignore_ascii_case(wanted);
            match path.is_dir() {
                true if is_lone || name.starts_with('.') => {}
                true if is_named_folder(&name) => paths
                    .extend(entries(&path)?.into_iter().map(|(file, path)| (format!("{name}/{file}"), path))),
                true if is(TESTS_FOLDER) => paths.extend(files_under(&name, &path)?),
                true => {}
                false if let Some(dialect) = foreign => {
                    paths.extend(is_named_file(dialect, &name).then_some((name, path)))
                }
                false => paths.extend(DataFile::named(&name).map(|_| (name, path))),
            }
        }
        let from = |above: &Path, path: &Path| {
            with_slashes(&path.strip_prefix(above).unwrap_or(path).to_string_lossy())
        };
        if let Some(dialect) = lone {
            paths.retain(|(name, _)| matches!(dialect.part_of(name), Some(Part::Data(_))));
            paths.push((
                from(&real(folder), &real(&parent(setup)).join(setup.file_name().unwrap_or_default())),
                setup.into(),
            ));
        } else if may_hold_entries {
            // A setup below this one is not a part of it.
            let found = walk_into(folder, move |below| !self.is_top(below))
                .sort_by_file_name(Ord::cmp)
                .build()
                .flatten()
                .map(ignore::DirEntry::into_path);
            let found: Vec<_> = found
                .map(|path| (from(folder, &path), path))
                .filter(|(name, _)| {
                    DataFile::named(name).is_none()
                        && entry_dialects()
                            .any(|(dialect, _)| matches!(dialect.part_of(name), Some(Part::Entry)))
                })
                .collect();
            if self.dialect.is_some() || found.iter().any(|(_, path)| self.marks_setup(path)) {
                paths.extend(found);
            }
        }
        let mut files = Vec::new();
        for (name, path) in
            paths.into_iter().filter(|(name, path)| is_part_in_any_dialect(name) && !path.is_dir())
        {
            files.push((name, read_regular(&path)?));
        }
        Ok(Input { prefix: prefix_of(folder), ..Input::of(files, lone.or(self.dialect)) })
    }

    /// Every file in or under a setup's folder, by its path from there, but for hidden ones and those of other setups.
    pub fn files_in(self, folder: &Path) -> Vec<String> {
        let is_tests =
            |below: &Path| below.file_name().is_some_and(|name| name.eq_ignore_ascii_case(TESTS_FOLDER));
        let mut walk = walk_into(folder, move |below| is_tests(below) || !self.is_top(below));
        let found = walk.sort_by_file_name(Ord::cmp).build().flatten().map(ignore::DirEntry::into_path);
        let files = found.filter(|path| path.is_file());
        files.filter_map(|path| Some(with_slashes(path.strip_prefix(folder).ok()?.to_str()?))).collect()
    }
}

pub(super) fn is_part_in_any_dialect(path: &str) -> bool {
    Dialect::ALL.iter().any(|dialect| dialect.part_of(path).is_some())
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

/// The bytes of an image that a setup names, if it is a file in its folder, of no more than a file's limit.
pub fn read_image(folder: &Path, name: &str) -> Option<Vec<u8>> {
    let path = folder.join(file_finder(folder)(name)?);
    let file = File::open(&path).ok().filter(|_| real(&path).starts_with(real(folder)))?;
    read_stream(file).ok().filter(|bytes| bytes.len() as u64 <= MAX_FILE_BYTES)
}

/// The path and the text of the config that a folder has, if it has one.
pub fn read_config(folder: &Path) -> Result<Option<(PathBuf, Content)>, Error> {
    super::find_config(folder).map(|path| read_file(&path).map(|content| (path, content))).transpose()
}

/// The start and the end of a file of any size, by which to tell what it is.
pub fn read_ends(path: &Path) -> Result<String, Error> {
    const END_BYTES: u64 = 1 << 16;
    let read = || {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        (&file).take(END_BYTES).read_to_end(&mut bytes)?;
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(END_BYTES).max(END_BYTES)))?;
        file.take(END_BYTES).read_to_end(&mut bytes)?;
        Ok(Content::decode(&bytes).text().into())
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
            let others =
                listing.get(&part.to_lowercase()).filter(|names| !names.iter().any(|listed| listed == part));
            let part = others.map_or(part, |names| &names[0]);
            path.push(part);
            spelt.push(part.to_string());
        }
        path.is_file().then(|| spelt.join("/"))
    }
}

/// What is put before the path of a setup's file when it is shown.
pub fn prefix_of(folder: &Path) -> String {
    shown_from_here(folder.strip_prefix(".").unwrap_or(folder)).join("").display().to_string()
}
