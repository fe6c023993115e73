//! The record of a write that is under way in a folder. Its lock keeps other writers out and readers waiting, and if
//! its writer dies, whoever comes next undoes the write by it.
//!
//! A journal may have come with a download, so it is no more than a list of where to look. A file is put back only
//! from a backup that lies beside it, and only if it still holds what the write gave it.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use same_file::Handle;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use tiltyard_syntax::source::{MAX_FILE_BYTES, with_slashes};

use super::find::way_between;
use super::turn::PAUSE;
use super::{Error, in_real_folder, read_stream, real};

const NAME: &str = ".tiltyard-journal";
const VERSION: u64 = 1;
/// The second line, once every file has been replaced.
const DONE: &str = "done";

/// The first line.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    version: u64,
    /// When the journal's own file was created, in nanoseconds. In a copy, it is no longer true.
    created: Option<u64>,
    /// Sets this write's hidden files apart from any other's.
    number: u64,
    files: Vec<Entry>,
    /// Those that the write makes, outermost first.
    folders: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    /// From the journal's folder.
    #[serde(serialize_with = "as_text")]
    path: PathBuf,
    /// The [`checksum`] of what a file is to hold, unless it is to be removed.
    checksum: Option<u64>,
}

fn as_text<S: Serializer>(path: &Path, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&with_slashes(&path.to_string_lossy()))
}

/// The hidden files beside one that is being replaced.
pub(super) struct Beside {
    /// What it is to hold. It is made first, and renamed over the file.
    pub new: PathBuf,
    /// What it held.
    pub old: PathBuf,
    /// Stands in place of `old` where there was no file.
    pub none: PathBuf,
}

pub(super) struct Journal {
    /// With links resolved.
    folder: PathBuf,
    file: File,
    record: Record,
    is_done: bool,
    /// Whether it is known to have been written in this folder. Only then may it lead outside.
    is_genuine: bool,
}

/// FNV-1a, of as much as a setup's file may hold.
pub(super) fn checksum(content: impl Read) -> io::Result<u64> {
    let (mut content, mut buffer, mut sum) =
        (content.take(MAX_FILE_BYTES), [0; 8192], 0xcbf2_9ce4_8422_2325_u64);
    loop {
        let count = content.read(&mut buffer)?;
        if count == 0 {
            return Ok(sum);
        }
        for &byte in &buffer[..count] {
            sum = (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
}

/// Waits for a write in that folder to end, or undoes it if its writer has died. Gives whether there was one.
pub fn settle(folder: &Path) -> Result<bool, Error> {
    settle_unless(folder, &|| false)
        .map_err(|source| Error::Unfinished { journal: folder.join(NAME), source })
}

/// Whether a write in that folder is under way, or was cut short.
pub(super) fn is_open(folder: &Path) -> bool {
    folder.join(NAME).symlink_metadata().is_ok_and(|metadata| metadata.is_file())
}

fn settle_unless(folder: &Path, is_cancelled: &dyn Fn() -> bool) -> io::Result<bool> {
    let (path, was_open) = (folder.join(NAME), is_open(folder));
    while is_open(folder) {
        // Some network file systems lock only a file that is open for writing.
        let file = match File::options().read(true).write(true).open(&path).or_else(|_| File::open(&path)) {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            opened => opened?,
        };
        if lock(&file, &path, is_cancelled)? {
            Journal::read(folder, file)?.close()?;
        }
    }
    Ok(was_open)
}

/// Gives whether the file is still at that path once it is locked. Its last holder removes it before letting go.
fn lock(file: &File, path: &Path, is_cancelled: &dyn Fn() -> bool) -> io::Result<bool> {
    // Where there are no locks at all, the comparison before each rename is what is left.
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        if is_cancelled() {
            return Err(ErrorKind::Interrupted.into());
        }
        std::thread::sleep(PAUSE);
    }
    let own = Handle::from_file(file.try_clone()?)?;
    Ok(Handle::from_path(path).is_ok_and(|there| there == own))
}

fn created(file: &File) -> Option<u64> {
    file.metadata().ok()?.created().ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos().try_into().ok()
}

fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

impl Journal {
    /// Waits for any other writer in the folder.
    pub fn open(folder: &Path, is_cancelled: &dyn Fn() -> bool) -> io::Result<Self> {
        let path = folder.join(NAME);
        loop {
            settle_unless(folder, is_cancelled)?;
            match File::options().read(true).write(true).create_new(true).open(&path) {
                Ok(file) if lock(&file, &path, &|| false)? => {
                    let (folder, record) = (real(folder), Record::default());
                    return Ok(Self { folder, file, record, is_done: false, is_genuine: true });
                }
                Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
                _ if path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file()) => {
                    return Err(io::Error::other(format!("{} is in the way", path.display())));
                }
                _ => {}
            }
        }
    }

    fn read(folder: &Path, file: File) -> io::Result<Self> {
        let bytes = read_stream(&file)?;
        let text = String::from_utf8_lossy(&bytes);
        let (first, rest) = text.split_once('\n').unwrap_or_default();
        let value: Value = serde_json::from_str(first).unwrap_or_default();
        if value["version"].as_u64().is_some_and(|version| version > VERSION) {
            return Err(io::Error::other("a later version of tiltyard began it"));
        }
        // A record that is cut short was never acted on.
        let record: Record = serde_json::from_value(value).unwrap_or_default();
        let is_genuine = record.created.is_some() && record.created == created(&file);
        Ok(Self { folder: real(folder), file, record, is_done: rest.starts_with(DONE), is_genuine })
    }

    /// Each file comes with the checksum of what it is to hold. All paths have their links resolved.
    pub fn begin(&mut self, files: &[(&Path, Option<u64>)], folders: &[PathBuf]) -> io::Result<()> {
        let entry = |path: &Path, checksum| Entry { path: way_between(&self.folder, path), checksum };
        self.record = Record {
            version: VERSION,
            created: created(&self.file),
            number: RandomState::new().hash_one(std::process::id()),
            files: files.iter().map(|&(path, checksum)| entry(path, checksum)).collect(),
            folders: folders.iter().map(|path| entry(path, None)).collect(),
        };
        self.append(&serde_json::to_string(&self.record)?)?;
        sync_folder(&self.folder);
        Ok(())
    }

    /// From here on the write stands.
    pub fn mark_done(&mut self) -> io::Result<()> {
        self.append(DONE)?;
        self.is_done = true;
        Ok(())
    }

    fn append(&self, line: &str) -> io::Result<()> {
        (&self.file).write_all(format!("{line}\n").as_bytes())?;
        self.file.sync_all()
    }

    /// `at` is the file's place in the record.
    pub fn beside(&self, at: usize, file: &Path) -> Beside {
        let [new, old, none] = ["new", "old", "none"].map(|ending| {
            file.with_file_name(format!(".tiltyard-{:016x}-{at}.{ending}", self.record.number))
        });
        Beside { new, old, none }
    }

    /// Undoes the write unless it is done, and removes all trace of it. If this is cut short, it can be run again.
    pub fn close(self) -> io::Result<()> {
        let place = |entry: &Entry| {
            // `..` is taken by its spelling, since Windows does not take it at all in a resolved path.
            let path = entry.path.iter().fold(self.folder.clone(), |mut path, step| {
                if step == ".." {
                    _ = path.pop()
                } else {
                    path.push(step)
                }
                path
            });
            Some(in_real_folder(&path)).filter(|path| self.is_genuine || path.starts_with(&self.folder))
        };
        for (at, entry) in self.record.files.iter().enumerate().rev() {
            let Some(path) = place(entry).filter(|path| *path != self.folder) else { continue };
            let Beside { new, old, none } = self.beside(at, &path);
            let was_replaced = !self.is_done && !is_there(&new) && (is_there(&old) || is_there(&none));
            // What somebody has saved there since is theirs.
            if was_replaced && holds(&path, entry.checksum) {
                if is_there(&old) { fs::rename(&old, &path) } else { fs::remove_file(&path) }?;
                sync_folder(&super::parent(&path));
            }
            [old, none, new].iter().filter(|hidden| is_there(hidden)).try_for_each(fs::remove_file)?;
        }
        for folder in self.record.folders.iter().rev().filter(|_| !self.is_done).filter_map(place) {
            // One that is not empty stays.
            fs::remove_dir(folder).ok();
        }
        fs::remove_file(self.folder.join(NAME))
    }
}

fn holds(path: &Path, wanted: Option<u64>) -> bool {
    match wanted {
        None => !is_there(path),
        Some(_) => path.is_file() && File::open(path).and_then(checksum).ok() == wanted,
    }
}

/// Makes the names in a folder outlast a power cut. Not every system can, and those that cannot need not.
pub(super) fn sync_folder(folder: &Path) {
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
}
