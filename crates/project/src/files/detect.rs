//! Tells what a file or a folder is to the dialects: by the names of its files, or else by their content.

use std::path::{Path, PathBuf};

use tiltyard_compile::dialect::{Dialect, EntryFiles};
use tiltyard_compile::parts::{DataFile, Part, TEAMS_FOLDER};

use super::find::{parent, walk};
use super::{Finder, entries, read_regular};

/// A larger file is not opened only to see what it is.
const MAX_SNIFFED_BYTES: u64 = 1 << 20;
/// How far below its setup's own files an entry's file is looked for, when only one of them is named.
const MAX_DEPTH: usize = 2;

/// The dialects that give each entry a file.
pub(super) fn entry_dialects() -> impl Iterator<Item = (Dialect, &'static dyn EntryFiles)> {
    Dialect::ALL.into_iter().filter_map(|dialect| Some((dialect, dialect.entry_files()?)))
}

/// Whether a dialect has a file of that fixed name.
pub(super) fn is_named_file(dialect: Dialect, name: &str) -> bool {
    matches!(dialect.part_of(name), Some(Part::Named(_)))
}

fn names_in(folder: &Path) -> Vec<String> {
    entries(folder).unwrap_or_default().into_iter().map(|(name, _)| name).collect()
}

fn above(folder: &Path) -> PathBuf {
    if folder.file_name().is_some() { parent(folder) } else { folder.join("..") }
}

impl Finder {
    /// The dialect of a folder that the names of its files mark as a setup.
    fn marked_by_names(self, folder: &Path) -> Option<Dialect> {
        let names = names_in(folder);
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        match self.dialect {
            Some(forced) => {
                (forced.is_native() || names.iter().any(|name| is_named_file(forced, name))).then_some(forced)
            }
            None => Dialect::ALL.into_iter().find(|dialect| dialect.marks_folder(&names)),
        }
    }

    pub(super) fn is_native(self, folder: &Path) -> bool {
        self.marked_by_names(folder).is_some_and(Dialect::is_native)
    }

    /// The same for the other dialects, whose files have fixed names of their own.
    pub(super) fn foreign_dialect(self, folder: &Path) -> Option<Dialect> {
        self.marked_by_names(folder).filter(|dialect| !dialect.is_native())
    }

    /// The dialect that is forced, if it gives each entry a file.
    pub(super) fn forced_entry_dialect(self) -> Option<Dialect> {
        self.dialect.filter(|forced| forced.entry_files().is_some())
    }

    /// The first dialect, of those allowed that give each entry a file, for which a file's text passes a test.
    fn by_content(self, path: &Path, test: impl Fn(&dyn EntryFiles, &str) -> bool) -> Option<Dialect> {
        let mut allowed = entry_dialects()
            .filter(|&(dialect, _)| self.dialect.is_none_or(|forced| forced == dialect))
            .peekable();
        allowed.peek()?;
        path.extension().filter(|extension| extension.eq_ignore_ascii_case("json"))?;
        path.metadata().ok().filter(|metadata| metadata.len() <= MAX_SNIFFED_BYTES)?;
        let content = read_regular(path).ok()?;
        allowed.find(|&(_, entries)| test(entries, content.text())).map(|(dialect, _)| dialect)
    }

    /// Whether a file that was come across is an entry's, and so makes its folder a setup.
    pub(super) fn marks_setup(self, path: &Path) -> bool {
        self.by_content(path, |entries, text| entries.marks_setup(text)).is_some()
    }

    /// The dialect of a file that was asked for, if it is one entry and so a setup by itself.
    pub(super) fn lone_dialect(self, path: &Path) -> Option<Dialect> {
        let is_data = path.file_name().and_then(|name| DataFile::named(name.to_str()?)).is_some();
        if is_data || self.marked_by_names(&parent(path)).is_some() {
            return None;
        }
        self.forced_entry_dialect().filter(|_| path.is_file()).or_else(|| {
            self.by_content(path, |entries, text| {
                entries.marks_setup(text) || !entries.entries("", text).is_empty()
            })
        })
    }

    /// Whether it has files that only the top of a setup has.
    pub fn is_top(self, folder: &Path) -> bool {
        names_in(folder).iter().any(|name| {
            matches!(DataFile::named(name), Some(DataFile::Rules | DataFile::Types | DataFile::Species))
                || name.eq_ignore_ascii_case(TEAMS_FOLDER)
        }) || self.foreign_dialect(folder).is_some()
    }

    pub(super) fn holds_entry_files(self, folder: &Path) -> bool {
        !self.is_native(folder)
            && walk(folder)
                .max_depth(Some(MAX_DEPTH + 1))
                .build()
                .flatten()
                .any(|file| self.marks_setup(file.path()))
    }

    /// The top of the setup that the entries' files in a folder belong to.
    pub(super) fn top_of(self, folder: &Path) -> PathBuf {
        let mut folders =
            std::iter::successors(Some(folder.to_path_buf()), |inner| Some(above(inner))).take(MAX_DEPTH + 1);
        let mut subfolders = entry_dialects().flat_map(|(_, entries)| entries.subfolders());
        let is_subfolder =
            folder.file_name().is_some_and(|name| subfolders.any(|known| name.eq_ignore_ascii_case(known)));
        let top = folders.find(|folder| self.is_top(folder)).filter(|top| !self.is_native(top));
        top.unwrap_or_else(|| if is_subfolder { above(folder) } else { folder.into() })
    }

    /// The folder of a setup, which may have been asked for as one lone file.
    pub fn folder_of(self, setup: &Path) -> PathBuf {
        if setup.is_file() { self.top_of(&parent(setup)) } else { setup.into() }
    }

    /// The setups that these entries' files, found under `path`, make up. With `is_alone` there is no other setup there.
    pub(super) fn setups_of_entries(self, path: &Path, files: &[PathBuf], is_alone: bool) -> Vec<PathBuf> {
        let mut folders: Vec<_> = files.iter().map(|file| parent(file)).collect();
        folders.sort();
        folders.dedup();
        let mut tops: Vec<_> = folders.iter().map(|folder| self.top_of(folder)).collect();
        if is_alone && !tops.is_empty() && !tops.iter().any(|top| self.is_top(top)) {
            return vec![path.into()];
        }
        tops.sort();
        tops.dedup_by(|inner, outer| inner == outer || (inner.starts_with(outer) && !self.is_top(inner)));
        tops
    }
}
