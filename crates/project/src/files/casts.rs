//! Finds the setups that no one file's name marks: Pictuary's and hexarena's.

use std::path::{Path, PathBuf};

use tiltyard_compile::dialect::Dialect;
use tiltyard_compile::dialect::hexarena::are_books;
use tiltyard_compile::dialect::pictuary::{Sort, is_recognised};
use tiltyard_compile::parts::{DataFile, TEAMS_FOLDER};
use tiltyard_game::vocabulary::hexarena::Book;
use tiltyard_syntax::json;

use super::find::{parent, walk};
use super::{Finder, entries, read_regular};

/// A larger file is not opened only to see what it is.
const MAX_SNIFFED_BYTES: u64 = 1 << 20;
/// How far below its setup's own files a monster is looked for, when only one of them is named.
const MAX_DEPTH: usize = 2;
/// Folders that are a part of the setup above them.
const SUBFOLDERS: [&str; 4] = ["monsters", "piclets", "moves", "abilities"];

fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))
}

impl Finder {
    fn content_is(self, path: &Path, test: impl Fn(&str) -> bool) -> bool {
        let is_small = || path.metadata().is_ok_and(|it| it.len() <= MAX_SNIFFED_BYTES);
        self.dialect.is_none_or(|it| it == Dialect::Pictuary)
            && is_json(path)
            && is_small()
            && read_regular(path).is_ok_and(|it| test(it.text()))
    }

    pub(super) fn is_piclet(self, path: &Path) -> bool {
        self.content_is(path, is_recognised)
    }

    /// Whether a file that was asked for is a monster, a move or an ability.
    pub(super) fn is_lone(self, path: &Path) -> bool {
        let is_own = path.file_name().and_then(|name| DataFile::named(name.to_str()?)).is_some();
        let is_forced = self.dialect == Some(Dialect::Pictuary) && path.is_file();
        !is_own
            && !self.is_native(&parent(path))
            && !self.holds_books(&parent(path))
            && (is_forced
                || self.content_is(path, |text| {
                    is_recognised(text) || Sort::of(&json::rough_tree_of(text)).is_some()
                }))
    }

    pub(super) fn is_native(self, folder: &Path) -> bool {
        self.dialect.map_or_else(
            || holds(folder, |name| DataFile::named(name) == Some(DataFile::Species)),
            |it| it == Dialect::Bakemon,
        )
    }

    pub(super) fn holds_books(self, folder: &Path) -> bool {
        let names = entries(folder).unwrap_or_default();
        let names = || names.iter().map(|(name, _)| &**name);
        self.dialect.map_or_else(
            || are_books(names()) && !self.is_native(folder),
            |it| it == Dialect::Hexarena && names().any(|it| Book::named(it).is_some()),
        )
    }

    /// Whether it has files that only the top of a setup has.
    pub fn is_top(self, folder: &Path) -> bool {
        holds(folder, |name| {
            matches!(DataFile::named(name), Some(DataFile::Rules | DataFile::Types | DataFile::Species))
                || name.eq_ignore_ascii_case(TEAMS_FOLDER)
        }) || self.holds_books(folder)
    }

    pub(super) fn holds_cast(self, folder: &Path) -> bool {
        !self.is_native(folder)
            && walk(folder)
                .max_depth(Some(MAX_DEPTH + 1))
                .build()
                .flatten()
                .any(|it| self.is_piclet(it.path()))
    }

    /// The top of the setup that the monsters in a folder belong to.
    pub(super) fn home_of(self, folder: &Path) -> PathBuf {
        let tops =
            std::iter::successors(Some(folder.to_path_buf()), |it| Some(above(it))).take(MAX_DEPTH + 1);
        let is_part =
            folder.file_name().is_some_and(|name| SUBFOLDERS.iter().any(|it| name.eq_ignore_ascii_case(it)));
        let top = tops.into_iter().find(|it| self.is_top(it)).filter(|it| !self.is_native(it));
        top.unwrap_or_else(|| if is_part { above(folder) } else { folder.into() })
    }

    /// The folder of a setup, which may have been asked for as one lone file.
    pub fn folder_of(self, setup: &Path) -> PathBuf {
        if setup.is_file() { self.home_of(&parent(setup)) } else { setup.into() }
    }

    /// The setups that these Pictuary files, found under `path`, make up. With `is_alone` there is no other there.
    pub(super) fn casts_of(self, path: &Path, files: &[PathBuf], is_alone: bool) -> Vec<PathBuf> {
        let mut folders: Vec<_> = files.iter().map(|file| parent(file)).collect();
        folders.sort();
        folders.dedup();
        let mut homes: Vec<_> = folders.iter().map(|it| self.home_of(it)).collect();
        if is_alone && !homes.is_empty() && !homes.iter().any(|it| self.is_top(it)) {
            return vec![path.into()];
        }
        homes.sort();
        homes.dedup_by(|inner, outer| inner == outer || (inner.starts_with(outer) && !self.is_top(inner)));
        homes
    }
}

/// Whether a file that was come across makes its folder a setup.
fn holds(folder: &Path, test: impl Fn(&str) -> bool) -> bool {
    entries(folder).is_ok_and(|names| names.iter().any(|(name, _)| test(name)))
}

fn above(folder: &Path) -> PathBuf {
    if folder.file_name().is_some() { parent(folder) } else { folder.join("..") }
}
