//! The one way to write files: all of them or none, one writer at a time, and never over what has changed meanwhile.
//!
//! Under a [`Journal`], each file's new content and a backup are put beside it, and only then is any file replaced.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use super::journal::{Beside, Journal, checksum, sync_folder};
use super::{Basis, Error, Turn, destination, parent, read_stream, unwritable};
use crate::Host;

/// What a file is to hold.
pub enum Data {
    Bytes(Vec<u8>),
    /// What was written to a [`spool`].
    Spooled(File),
    /// What the file at this path holds.
    Copy(PathBuf),
    /// It is to be the symbolic link that is now at this path, which will lead to these bytes.
    Link(PathBuf, Vec<u8>),
}

/// What must be at a path for the write to go ahead.
#[derive(Clone)]
pub enum Expected {
    Anything,
    NoFile,
    Bytes(Vec<u8>),
}

/// What becomes of one file.
pub struct Step {
    /// As it was asked for.
    pub(super) path: PathBuf,
    /// With links resolved.
    pub(super) place: PathBuf,
    pub(super) expected: Expected,
    /// `None` removes it.
    pub(super) data: Option<Data>,
    /// Of the file whose permissions it gets.
    pub(super) model: Option<Metadata>,
}

/// The steps of one game, which even a power cut leaves all done or all undone.
pub struct Batch {
    /// Where the journal goes, and so where readers must look for it.
    pub(super) folder: PathBuf,
    pub(super) steps: Vec<Step>,
    pub(super) basis: Option<Basis>,
    /// False where the caller may have the game's [`Turn`] already.
    pub(super) waits_for_turn: bool,
}

/// A file for a long output, on the disk where that is to be. It has no name, so no end of the process leaves it behind.
pub fn spool(path: &Path) -> Result<File, Error> {
    parent(&destination(path)).canonicalize().and_then(tempfile::tempfile_in).map_err(unwritable(path))
}

/// The file at a path, if there is one. Fails unless it may be replaced.
pub fn replaceable(path: &Path) -> Result<Option<Metadata>, Error> {
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(unwritable(path)(error)),
        Ok(file) if !file.is_file() => Err(unwritable(path)(io::Error::other("it is not a regular file"))),
        Ok(file) if file.permissions().readonly() => Err(Error::ReadOnly(path.into())),
        // A rename asks only for the folder's permission.
        Ok(file) => File::options().write(true).open(path).map(|_| Some(file)).map_err(unwritable(path)),
    }
}

impl Expected {
    /// They are empty unless there is a file.
    pub fn bytes(&self) -> &[u8] {
        if let Self::Bytes(bytes) = self { bytes } else { &[] }
    }

    /// What is at a path now.
    pub fn at(path: &Path) -> Result<Self, Error> {
        match replaceable(path)? {
            None => Ok(Self::NoFile),
            Some(_) => {
                File::open(path).and_then(read_stream).map(Self::Bytes).map_err(super::unreadable(path))
            }
        }
    }
}

impl Step {
    /// Replaces the file that a path leads to.
    pub fn new(path: &Path, expected: Expected, data: Data) -> Result<Self, Error> {
        let (place, model) = (destination(path), replaceable(path)?);
        Ok(Self { path: path.into(), place, expected, data: Some(data), model })
    }

    fn checksum(&self) -> io::Result<Option<u64>> {
        let sum = self.data.as_ref().map(|data| match data {
            Data::Bytes(bytes) | Data::Link(_, bytes) => checksum(&bytes[..]),
            Data::Spooled(file) => checksum(rewound(file)?),
            Data::Copy(from) => checksum(open_original(from)?),
        });
        sum.transpose()
    }

    fn stage(&self, Beside { new, old, none }: &Beside, is_cancelled: &dyn Fn() -> bool) -> io::Result<()> {
        match &self.data {
            None => {}
            Some(Data::Link(link, _)) => fs::hard_link(link, new)?,
            Some(Data::Bytes(bytes)) => self.create(new, |file| file.write_all(bytes))?,
            Some(Data::Copy(from)) => {
                self.create(new, |file| io::copy(&mut open_original(from)?, file).map(drop))?
            }
            Some(Data::Spooled(spool)) => self.create(new, |file| {
                let spool = rewound(spool)?;
                while !is_cancelled() && io::copy(&mut io::Read::take(spool, 1 << 24), file)? > 0 {}
                if is_cancelled() { Err(ErrorKind::Interrupted.into()) } else { Ok(()) }
            })?,
        }
        if matches!(self.expected, Expected::NoFile) || !self.place.exists() {
            return File::create_new(none).map(drop);
        }
        // Not every file system has hard links.
        fs::hard_link(&self.place, old).or_else(|_| {
            fs::copy(&self.place, old)?;
            File::options().write(true).open(old)?.sync_all()
        })
    }

    fn create(&self, path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        let mut file = File::create_new(path)?;
        if let Some(model) = &self.model {
            // Only root may give a file away, and anybody else may still keep its group.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let group = Some(model.gid());
                fchown(&file, Some(model.uid()), group).or_else(|_| fchown(&file, None, group)).ok();
            }
            file.set_permissions(model.permissions())?;
        }
        fill(&mut file)?;
        // The disk may only now turn out to be full.
        file.sync_all()
    }

    fn replace(&self, new: &Path) -> Result<(), Error> {
        replaceable(&self.place)?;
        let _turn = Turn::at_file(&self.place);
        let is_as_expected = match &self.expected {
            Expected::Anything => true,
            Expected::NoFile => self.place.symlink_metadata().is_err(),
            Expected::Bytes(bytes) => {
                File::open(&self.place).and_then(read_stream).is_ok_and(|now| now == *bytes)
            }
        };
        if !is_as_expected {
            return Err(Error::Changed(self.path.clone()));
        }
        let replaced =
            if self.data.is_some() { fs::rename(new, &self.place) } else { fs::remove_file(&self.place) };
        replaced.map_err(unwritable(&self.path))
    }

    /// The step that undoes it, where what it replaces is known.
    fn reversed(&self) -> Option<Self> {
        let data = match &self.expected {
            Expected::Anything => return None,
            Expected::NoFile => None,
            Expected::Bytes(bytes) => Some(Data::Bytes(bytes.clone())),
        };
        let expected = match &self.data {
            None => Expected::NoFile,
            Some(Data::Bytes(bytes) | Data::Link(_, bytes)) => Expected::Bytes(bytes.clone()),
            Some(Data::Spooled(_) | Data::Copy(_)) => Expected::Anything,
        };
        Some(Self {
            path: self.path.clone(),
            place: self.place.clone(),
            expected,
            data,
            model: self.model.clone(),
        })
    }
}

/// Its error names it, since the write is reported under another file's name.
fn open_original(path: &Path) -> io::Result<File> {
    File::open(path).map_err(|error| io::Error::new(error.kind(), super::unreadable(path)(error)))
}

fn rewound(mut file: &File) -> io::Result<&File> {
    file.rewind().map(|()| file)
}

/// A folder and those above it, as far as they are not there, outermost first.
fn missing_folders(folder: &Path) -> BTreeSet<PathBuf> {
    folder
        .ancestors()
        .take_while(|above| !above.as_os_str().is_empty() && !above.exists())
        .map(PathBuf::from)
        .collect()
}

impl Batch {
    /// Of files that are no part of a game.
    pub fn of_outputs(steps: Vec<Step>) -> Self {
        let folder = steps.first().map(|step| parent(&step.place)).unwrap_or_default();
        Self { folder, steps, basis: None, waits_for_turn: false }
    }

    /// For a job that did not take the game's turn to read it, so that it spoils no edit which did.
    pub fn in_turn(self) -> Self {
        Self { waits_for_turn: true, ..self }
    }

    fn write(&self, is_cancelled: &dyn Fn() -> bool) -> Result<(), Error> {
        let Some(first) = self.steps.first() else { return Ok(()) };
        let made = missing_folders(&self.folder);
        let opened =
            fs::create_dir_all(&self.folder).and_then(|()| Journal::open(&self.folder, is_cancelled));
        let written = opened.map_err(unwritable(&first.path)).and_then(|mut journal| {
            let written = self.write_under(&mut journal, &first.path, is_cancelled);
            // If this fails, the journal stays for the next command.
            journal.close().ok();
            written
        });
        written.inspect_err(|_| made.iter().rev().for_each(|folder| drop(fs::remove_dir(folder))))
    }

    /// A failure of the journal itself is reported for the file `first`.
    fn write_under(
        &self,
        journal: &mut Journal,
        first: &Path,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<(), Error> {
        let folders: BTreeSet<_> = self.steps.iter().map(|step| parent(&step.place)).collect();
        let missing: BTreeSet<_> = folders.iter().flat_map(|folder| missing_folders(folder)).collect();
        let missing = Vec::from_iter(missing);
        let files = self.steps.iter().map(|step| Ok((&*step.place, step.checksum()?)));
        let files = files.collect::<io::Result<Vec<_>>>();
        files.and_then(|files| journal.begin(&files, &missing)).map_err(unwritable(first))?;
        missing.iter().try_for_each(|folder| fs::create_dir_all(folder).map_err(unwritable(folder)))?;

        let go_on = || if is_cancelled() { Err(io::Error::from(ErrorKind::Interrupted)) } else { Ok(()) };
        for (at, step) in self.steps.iter().enumerate() {
            let staged = step.stage(&journal.beside(at, &step.place), is_cancelled);
            staged.and_then(|()| go_on()).map_err(unwritable(&step.path))?;
        }
        folders.iter().for_each(|folder| sync_folder(folder));
        self.basis.iter().try_for_each(Basis::verify)?;
        for (at, step) in self.steps.iter().enumerate() {
            step.replace(&journal.beside(at, &step.place).new)?;
        }
        folders.iter().for_each(|folder| sync_folder(folder));
        journal.mark_done().map_err(unwritable(first))
    }

    fn reversed(&self) -> Self {
        let steps = self.steps.iter().rev().filter_map(Step::reversed).collect();
        Self { folder: self.folder.clone(), steps, basis: None, waits_for_turn: false }
    }
}

/// Writes them one after another, so that few files are open. After a failure, or if the host cancels, none is written.
pub fn write(batches: &[Batch], host: &dyn Host) -> Result<(), crate::Error> {
    if batches.iter().all(|batch| batch.steps.is_empty()) {
        return Ok(());
    }
    host.before_writing()?;
    let written = batches.iter().enumerate().try_for_each(|(at, batch)| {
        let _turn =
            (batch.waits_for_turn && !batch.steps.is_empty()).then(|| Turn::wait(&batch.folder, host));
        // The first failure is the one to report.
        let undo = |done: &Batch| drop(done.reversed().write(&|| false));
        batch.write(&|| host.is_cancelled()).inspect_err(|_| batches[..at].iter().rev().for_each(undo))
    });
    host.after_writing(written.is_ok());
    written.map_err(|error| if host.is_cancelled() { crate::Error::Interrupted } else { error.into() })
}
