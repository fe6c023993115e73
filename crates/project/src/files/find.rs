//! Finds the setups under a path.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use tiltyard_compile::dialect::Dialect;
use tiltyard_compile::parts::{DataFile, NAMED_FOLDERS, TESTS_FOLDER};

use super::detect::is_named_file;
use super::{Error, Finder, entries, settle, unreadable};

pub const CONFIG_FILE: &str = "tiltyard.toml";
/// The most symbolic links that are followed in a row, since they may form a ring.
const MAX_LINKS: usize = 64;

impl Finder {
    /// The folder itself if it is a setup, or else those at most two levels below it. It is quick anywhere.
    pub fn setups_near(self, folder: &Path) -> Vec<PathBuf> {
        let (mut found, mut level) = (Vec::new(), vec![folder.to_path_buf()]);
        for _ in 0..2 {
            let (setups, others): (Vec<_>, Vec<_>) = level.into_iter().partition(|own| self.is_top(own));
            found.extend(setups);
            let below = others.iter().flat_map(|own| entries(own).unwrap_or_default());
            level = below
                .filter(|(name, path)| !name.starts_with('.') && path.is_dir())
                .map(|(_, path)| path)
                .collect();
        }
        found.into_iter().chain(level.into_iter().filter(|own| self.is_top(own))).collect()
    }
    /// The setups in or under a folder, or the setup that a file belongs to. A file that is one entry is a setup by
    /// itself. Never empty.
    pub fn find_setups(self, path: &Path) -> Result<Vec<PathBuf>, Error> {
        // A write that was cut short may have left out the very files that are looked for.
        settle(&if path.is_dir() {
            path.into()
        } else {
            self.setup_of(path).unwrap_or_else(|_| parent(path))
        })?;
        let (setups, mut was_written) = (self.find_as_they_are(path)?, false);
        for setup in &setups {
            was_written |= settle(&self.folder_of(setup))?;
        }
        if was_written { self.find_as_they_are(path) } else { Ok(setups) }
    }

    fn find_as_they_are(self, path: &Path) -> Result<Vec<PathBuf>, Error> {
        if !path.metadata().map_err(unreadable(path))?.is_dir() {
            let is_config = path.file_name().is_some_and(|name| name == CONFIG_FILE);
            return match path {
                _ if is_config => self.find_setups(&parent(path)),
                _ if self.lone_dialect(path).is_some() => Ok(vec![path.into()]),
                _ => Ok(vec![self.setup_of(path)?]),
            };
        }
        // A folder that cannot be listed, or a link that leads nowhere, is no reason to check nothing.
        let files = walk(path).build().flatten().map(ignore::DirEntry::into_path);
        let (marks, mut others): (Vec<_>, Vec<_>) = files
            .partition(|file| file.file_name().is_some_and(|name| is_marking_name(&name.to_string_lossy())));
        // A test file may well be called Rules.json.
        let owner = |folder: PathBuf| self.owner_of(&folder).ok().flatten().unwrap_or(folder);
        let mut setups: Vec<_> = marks.iter().map(|file| owner(parent(file))).collect();
        let mut foreign: Vec<_> = others
            .iter()
            .filter(|file| {
                file.file_name()
                    .and_then(|name| name.to_str())
                    .is_some_and(|name| Dialect::ALL.into_iter().any(|dialect| is_named_file(dialect, name)))
            })
            .map(|file| parent(file))
            .collect();
        foreign.sort();
        foreign.dedup();
        setups.extend(foreign.into_iter().filter(|folder| self.foreign_dialect(folder).is_some()));
        let marked: HashSet<_> = setups.iter().map(PathBuf::as_path).collect();
        others.retain(|file| !file.ancestors().any(|above| marked.contains(above)) && self.marks_setup(file));
        setups.extend(self.setups_of_entries(path, &others, setups.is_empty()));
        setups.sort_by_cached_key(|setup| (setup.to_string_lossy().to_lowercase(), setup.clone()));
        setups.dedup();
        if setups.is_empty() {
            setups.push(self.owner_of(path)?.ok_or_else(|| Error::NoSetup(path.into()))?);
        }
        Ok(setups)
    }

    /// The setup that a file belongs to. The file itself need not exist yet.
    pub fn setup_of(self, file: &Path) -> Result<PathBuf, Error> {
        if self.lone_dialect(file).is_some() {
            return Ok(self.folder_of(file));
        }
        self.owner_of(&parent(file))?.ok_or_else(|| Error::Stray(file.into()))
    }

    /// The folder itself if it holds any data file, or else the setup whose teams, priority lists or tests it holds.
    pub(super) fn owner_of(self, folder: &Path) -> Result<Option<PathBuf>, Error> {
        let holds_data = |folder: &Path| {
            Ok(entries(folder)?.iter().any(|(name, _)| DataFile::named(name).is_some())
                || self.foreign_dialect(folder).is_some()
                || self.forced_entry_dialect().is_some())
        };
        let mut above = folder.to_path_buf();
        for (depth, real) in folder.canonicalize().map_err(unreadable(folder))?.ancestors().enumerate() {
            above = if above.file_name().is_some() { parent(&above) } else { above.join("..") };
            let is = |name| real.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
            // A whole setup may be kept under a folder of tests.
            let is_inside = (depth == 0 && NAMED_FOLDERS.iter().any(|&(_, name)| is(name)))
                || (is(TESTS_FOLDER) && (depth == 0 || !self.is_whole_setup(folder)));
            if is_inside && (holds_data(&above)? || self.holds_entry_files(&above)) {
                return Ok(Some(above));
            }
        }
        let is_among_entries =
            || entries(folder).is_ok_and(|all| all.iter().any(|(_, path)| self.marks_setup(path)));
        Ok(if holds_data(folder)? {
            Some(folder.into())
        } else {
            is_among_entries().then(|| self.top_of(folder))
        })
    }

    /// Whether a folder is surely a setup, and not one that happens to have a file of such a name.
    pub fn is_marked(self, folder: &Path) -> bool {
        let files: Vec<_> = entries(folder)
            .unwrap_or_default()
            .iter()
            .filter_map(|(name, _)| DataFile::named(name))
            .collect();
        files.contains(&DataFile::Species)
            || (files.contains(&DataFile::Rules) && files.len() > 1)
            || self.foreign_dialect(folder).is_some()
            || self.holds_entry_files(folder)
    }

    fn is_whole_setup(self, folder: &Path) -> bool {
        let names = entries(folder).unwrap_or_default();
        names.iter().filter(|(name, _)| is_marking_name(name)).count() > 1
            || self.foreign_dialect(folder).is_some()
    }
}

/// Setups are often git-ignored on purpose, so only hidden folders and those of tools are skipped.
pub(super) fn walk(path: &Path) -> ignore::WalkBuilder {
    walk_into(path, |_| true)
}

/// The same, in only some of the folders.
pub(super) fn walk_into(
    path: &Path,
    enters: impl Fn(&Path) -> bool + Send + Sync + 'static,
) -> ignore::WalkBuilder {
    let mut walk = ignore::WalkBuilder::new(path);
    walk.standard_filters(false).hidden(true).follow_links(true).filter_entry(move |entry| {
        let is_folder = entry.file_type().is_some_and(|file_type| file_type.is_dir());
        let is_a_tools = || entry.file_name() == "node_modules" || entry.path().join("CACHEDIR.TAG").exists();
        entry.depth() == 0 || !is_folder || (!is_a_tools() && enters(entry.path()))
    });
    walk
}

/// The nearest config in or above a folder, with links resolved.
pub fn find_config(folder: &Path) -> Option<PathBuf> {
    folder
        .canonicalize()
        .ok()?
        .ancestors()
        .map(|above| above.join(CONFIG_FILE))
        .find(|config| config.is_file())
}

/// A path from the current folder, if it is under it.
pub fn shown_from_here(path: &Path) -> &Path {
    std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path)
}

/// The subfolders that hold a rules file, by name.
pub fn setups_directly_in(folder: &Path) -> Result<Vec<(String, PathBuf)>, Error> {
    let has_rules = |path: &Path| {
        entries(path)
            .is_ok_and(|files| files.iter().any(|(name, _)| DataFile::named(name) == Some(DataFile::Rules)))
    };
    Ok(entries(folder)?.into_iter().filter(|(_, path)| has_rules(path)).collect())
}

fn is_marking_name(file: &str) -> bool {
    matches!(DataFile::named(file), Some(DataFile::Rules | DataFile::Species))
}

/// The folder that a path is in, which is `.` for a bare name.
pub fn parent(path: &Path) -> PathBuf {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new(".")).into()
}

/// The way from one folder to another, both of which exist.
pub fn path_between(from: &Path, to: &Path) -> Result<PathBuf, Error> {
    let way = way_between(
        &from.canonicalize().map_err(unreadable(from))?,
        &to.canonicalize().map_err(unreadable(to))?,
    );
    Ok(if way.as_os_str().is_empty() { ".".into() } else { way })
}

/// The same for two paths whose links are resolved.
pub(super) fn way_between(from: &Path, to: &Path) -> PathBuf {
    let way = from.ancestors().enumerate().find_map(|(up, shared)| Some((up, to.strip_prefix(shared).ok()?)));
    way.map_or(to.into(), |(up, down)| {
        std::iter::repeat_n(Path::new(".."), up).chain(down.iter().map(Path::new)).collect()
    })
}

/// With the links among its folders resolved, as far as those exist. If it is a link itself, it stays one.
pub fn in_real_folder(path: &Path) -> PathBuf {
    let Some(name) = path.file_name() else { return real(path) };
    let folder = parent(path);
    folder.canonicalize().unwrap_or_else(|_| in_real_folder(&folder)).join(name)
}

/// The file that writing to a path reaches, whether or not it exists.
pub fn destination(path: &Path) -> PathBuf {
    let links = std::iter::successors(Some(path.to_path_buf()), |link| {
        Some(parent(link).join(link.read_link().ok()?))
    });
    in_real_folder(&links.take(MAX_LINKS).last().unwrap_or_default())
}

/// With links resolved, if it exists.
pub fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
