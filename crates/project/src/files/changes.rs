//! Changes several files together, or none of them.

use std::io;
use std::path::{Path, PathBuf};

use tiltyard_compile::Input;

use super::{
    Error, Finder, PendingFile, byte_order_mark, create_folder, encode_like, parent, pending, read_file,
    remove, unreadable,
};

/// A text is `None` where there is no such file.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct FileChange {
    pub path: PathBuf,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Finder {
    pub fn changes_between(self, folder: &Path, old: &Input, new: &Input) -> Vec<FileChange> {
        let text = |input: &Input, name: &str| {
            input.files.iter().find(|(own, _)| own == name).map(|(_, content)| content.text().to_string())
        };
        let names = old
            .files
            .iter()
            .chain(new.files.iter().filter(|(name, _)| text(old, name).is_none()))
            .map(|(name, _)| name);
        let folder = self.folder_of(folder);
        let folder = folder.strip_prefix(".").unwrap_or(&folder);
        names
            .map(|name| FileChange {
                path: folder.join(name),
                before: text(old, name),
                after: text(new, name),
            })
            .filter(|change| change.before != change.after)
            .collect()
    }
}

/// Every new text is on the disk before any file is replaced, and a failure after that puts the old ones back.
pub fn apply_all(changes: &[FileChange]) -> Result<(), Error> {
    let (mut folders, mut done) = (Vec::new(), Vec::<(&Path, Option<Vec<u8>>)>::new());
    let mut apply = || {
        let prepared: Vec<_> =
            changes.iter().map(|change| prepare(change, changes, &mut folders)).collect::<Result<_, _>>()?;
        for (change, file) in changes.iter().zip(prepared) {
            let old = change
                .before
                .as_ref()
                .map(|_| std::fs::read(&change.path).map_err(unreadable(&change.path)))
                .transpose()?;
            file.map_or_else(|| remove(&change.path), PendingFile::commit)?;
            done.push((&change.path, old));
        }
        Ok(())
    };
    apply().inspect_err(|_| {
        // The first failure is the one to report.
        done.iter().for_each(|(path, old)| {
            drop(old.as_ref().map_or_else(|| remove(path), |bytes| pending(path, bytes)?.commit()))
        });
        folders.iter().rev().for_each(|folder| drop(std::fs::remove_dir(folder)));
    })
}

/// `folders` gets those that had to be made.
fn prepare(
    change: &FileChange,
    all: &[FileChange],
    folders: &mut Vec<PathBuf>,
) -> Result<Option<PendingFile>, Error> {
    let FileChange { path, before, after } = change;
    let now = path.symlink_metadata().is_ok().then(|| read_file(path)).transpose()?;
    if now.as_ref().map(|content| content.text()) != before.as_deref() {
        return Err(Error::Write {
            path: path.clone(),
            source: io::Error::other("it has changed since it was read, so nothing was written"),
        });
    }
    let Some(text) = after else { return Ok(None) };
    let folder = parent(path);
    let missing: Vec<_> =
        folder.ancestors().take_while(|above| !above.as_os_str().is_empty() && !above.exists()).collect();
    folders.extend(missing.into_iter().rev().map(PathBuf::from));
    create_folder(&folder)?;
    // A file that moves keeps its encoding.
    let model = all
        .iter()
        .find(|other| before.is_none() && other.after.is_none() && other.before == *after)
        .unwrap_or(change);
    pending(path, &encode_like(&byte_order_mark(&model.path), text)).map(Some)
}
