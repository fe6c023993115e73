//! Folders of files that are not read with the setup, such as its goldens.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use tiltyard_syntax::source::{Content, with_slashes};

use super::find::walk;
use super::{Error, entries, read_regular, settle};

/// The entry of a folder that has that name in any letter case, or else where it would be.
pub fn child(folder: &Path, name: &str) -> PathBuf {
    let listed = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let found =
        entries(listed).unwrap_or_default().into_iter().filter(|(own, _)| own.eq_ignore_ascii_case(name));
    found.min_by_key(|(own, _)| own != name).map_or_else(|| folder.join(name), |(own, _)| folder.join(own))
}

/// The files of a folder that have that extension, by their stems. The folder need not exist.
pub fn read_all(folder: &Path, extension: &str) -> Result<BTreeMap<String, Content>, Error> {
    let files = if folder.is_dir() { entries(folder)? } else { Vec::new() };
    let wanted = files
        .iter()
        .filter_map(|(name, path)| Some((name.strip_suffix(extension)?.strip_suffix('.')?, path)));
    wanted
        .filter(|(stem, _)| !stem.starts_with('.'))
        .map(|(stem, path)| Ok((stem.into(), read_regular(path)?)))
        .collect()
}

/// The paths from a folder to the files that are, or are under, those of its entries whose names pass a test.
pub fn paths_under(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let tops = entries(folder).unwrap_or_default().into_iter().filter(|(name, _)| is_wanted(name));
    let found = tops.flat_map(|(_, top)| walk(&top).sort_by_file_name(Ord::cmp).build().flatten());
    found
        .filter(|entry| entry.path().is_file())
        .filter_map(|entry| Some(with_slashes(&entry.path().strip_prefix(folder).ok()?.to_string_lossy())))
        .collect()
}

/// The file that stands at a path, or at one above it, so that no folder can.
pub fn file_in_the_way(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|above| above.exists()).filter(|found| !found.is_dir())
}

/// Whether it is a folder with anything in it, apart from what an unfinished write has left.
pub fn has_entries(folder: &Path) -> bool {
    // If that cannot be undone, it counts.
    settle(folder).ok();
    std::fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some())
}

/// What is in a folder, if that exists.
pub fn listed(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    entries(folder).unwrap_or_default().into_iter().map(|(_, path)| path)
}

/// Whether a regular file is one of some others, under whatever name or link.
pub fn is_among(file: &Path, others: impl IntoIterator<Item = PathBuf>) -> bool {
    // Telling two files apart opens them, and opening a pipe would wait for ever.
    let size = |path: &Path| path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
    size(file).is_some_and(|own| {
        let mut others = others.into_iter();
        others.any(|other| size(&other) == Some(own) && same_file::is_same_file(file, other).unwrap_or(false))
    })
}

/// The same for the files under a folder.
pub fn is_somewhere_in(file: &Path, folder: &Path) -> bool {
    is_among(file, walk(folder).build().flatten().map(ignore::DirEntry::into_path))
}
