//! New texts for some files, and the steps that write them.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use tiltyard_compile::Input;
use tiltyard_syntax::source::Content;

use super::{
    Basis, Batch, Data, Error, Expected, Finder, Step, destination, encode_like, in_real_folder, parent,
    replaceable, settle, unwritable,
};

/// A text is `None` where there is no such file.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct FileChange {
    pub path: PathBuf,
    pub before: Option<String>,
    pub after: Option<String>,
}

/// A new file that is to have the bytes of another.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct FileCopy {
    pub from: PathBuf,
    pub to: PathBuf,
}

impl Finder {
    pub fn changes_between(self, folder: &Path, old: &Input, new: &Input) -> Vec<FileChange> {
        let [before, after] = [old, new].map(|input| {
            input.files.iter().map(|(name, content)| (name, content.text())).collect::<HashMap<_, _>>()
        });
        let added = new.files.iter().filter(|(name, _)| !before.contains_key(name));
        let names = old.files.iter().chain(added).map(|(name, _)| name);
        let folder = self.folder_of(folder);
        let folder = folder.strip_prefix(".").unwrap_or(&folder);
        names
            .filter(|name| before.get(name) != after.get(name))
            .map(|name| FileChange {
                path: folder.join(name),
                before: before.get(name).map(|&text| text.into()),
                after: after.get(name).map(|&text| text.into()),
            })
            .collect()
    }
}

/// For a new file, the removed one that it carries on from: one of the same text, or the only one of its sort.
pub(super) fn moved_from<'a>(change: &FileChange, all: &'a [FileChange]) -> Option<&'a FileChange> {
    change.before.is_none().then_some(())?;
    let is_alike = |other: &&FileChange| {
        other.path.parent() == change.path.parent() && other.path.extension() == change.path.extension()
    };
    let removed: Vec<_> = all.iter().filter(|other| other.after.is_none()).filter(is_alike).collect();
    let is_only_new = || all.iter().filter(|other| other.before.is_none()).filter(is_alike).count() == 1;
    let same = removed.iter().find(|other| other.before == change.after);
    same.or_else(|| removed.first().filter(|_| removed.len() == 1 && is_only_new())).copied()
}

impl FileChange {
    /// The file's bytes, which must still be the text that was read.
    fn expected(&self) -> Result<Expected, Error> {
        let now = Expected::at(&self.path)?;
        let content = if let Expected::Bytes(bytes) = &now { Some(Content::decode(bytes)) } else { None };
        let refuse = |why| Err(unwritable(&self.path)(io::Error::other(why)));
        match (&content, &self.after) {
            (Some(Content::TooLarge), _) => refuse("it is too large to have been read"),
            _ if content.as_ref().map(Content::text) != self.before.as_deref() => {
                Err(Error::Changed(self.path.clone()))
            }
            (Some(Content::Malformed(_)), Some(text)) if text.contains(char::REPLACEMENT_CHARACTER) => {
                refuse("some of its bytes are not valid text, and would be lost; save it as UTF-8 first")
            }
            _ => Ok(now),
        }
    }

    /// A file that moves keeps its encoding and its permissions, and a link stays a link.
    fn steps(&self, from: Option<&Self>) -> Result<Vec<Step>, Error> {
        let source = from.unwrap_or(self);
        let (old, model) = (source.expected()?, replaceable(&source.path)?);
        let step = |place, expected, data| Step {
            path: self.path.clone(),
            place,
            expected,
            data,
            model: model.clone(),
        };
        let Some(text) = &self.after else { return Ok(vec![step(in_real_folder(&self.path), old, None)]) };
        let bytes = encode_like(old.bytes(), text);
        let (place, data) = (destination(&self.path), Some(Data::Bytes(bytes.clone())));
        Ok(match from {
            None => vec![step(place, old, data)],
            Some(from) if !from.path.is_symlink() => vec![step(place, Expected::NoFile, data)],
            Some(from) => vec![
                step(destination(&from.path), old, data),
                step(
                    in_real_folder(&self.path),
                    Expected::NoFile,
                    Some(Data::Link(from.path.clone(), bytes)),
                ),
            ],
        })
    }
}

impl Batch {
    pub fn with_copies(mut self, copies: &[FileCopy]) -> Result<Self, Error> {
        for FileCopy { from, to } in copies {
            self.steps.push(Step::new(to, Expected::NoFile, Data::Copy(from.clone()))?);
        }
        Ok(self)
    }

    /// Fails already if a file has changed or cannot be replaced.
    pub fn of_changes(changes: &[FileChange], basis: Option<&Basis>) -> Result<Self, Error> {
        let folder = basis.map_or_else(|| folder_of(changes), Basis::folder);
        if !changes.is_empty() {
            settle(&folder)?;
        }
        let changes = Vec::from_iter(changes.iter().filter(|change| change.before != change.after).cloned());
        let (mut steps, mut writers) = (Vec::new(), HashMap::new());
        // Removals are first, for a rename that changes only the letter case.
        let (removed, kept): (Vec<_>, Vec<_>) = changes.iter().partition(|change| change.after.is_none());
        for change in removed.into_iter().chain(kept) {
            for step in change.steps(moved_from(change, &changes))? {
                match writers.insert(step.place.clone(), change) {
                    None => steps.push(step),
                    Some(other) if other.after == change.after => {}
                    Some(other) => {
                        let why =
                            format!("{} is the same file, and needs another text", other.path.display());
                        return Err(unwritable(&change.path)(io::Error::other(why)));
                    }
                }
            }
        }
        Ok(Self { folder, steps, basis: basis.cloned(), waits_for_turn: false })
    }
}

/// The folder that holds them all, or the setup whose teams or tests are in that.
fn folder_of(changes: &[FileChange]) -> PathBuf {
    let mut folders = changes.iter().map(|change| parent(&in_real_folder(&change.path)));
    let first = folders.next().unwrap_or_default();
    let shared = folders.fold(first, |shared, folder| {
        shared.ancestors().find(|above| folder.starts_with(above)).unwrap_or(&shared).into()
    });
    Finder::default().owner_of(&shared).ok().flatten().unwrap_or(shared)
}
