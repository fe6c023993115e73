//! Writes a file whole or not at all: to a temporary file beside it, and then a rename.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use tempfile::NamedTempFile;

use super::{Error, parent};

/// A file being written. Dropping it leaves the destination as it was.
pub struct PendingFile {
    /// As it was asked for.
    path: PathBuf,
    /// With links followed.
    destination: PathBuf,
    temporary: NamedTempFile,
}

impl PendingFile {
    pub fn create(path: &Path) -> Result<Self, Error> {
        let create = || {
            let existing = path.metadata().ok();
            if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
                return Err(io::Error::other("it is not a regular file"));
            }
            let folder = parent(path);
            let destination = match existing {
                Some(_) => path.canonicalize()?,
                None => folder.canonicalize()?.join(path.file_name().unwrap_or_default()),
            };
            // Opened here so that it gets the usual permissions, not a temporary file's private ones.
            let open = |path: &Path| File::options().write(true).create_new(true).open(path);
            let temporary = tempfile::Builder::new()
                .prefix(".tiltyard-")
                .make_in(destination.parent().unwrap_or(&folder), open)?;
            existing.map_or(Ok(()), |old| temporary.as_file().set_permissions(old.permissions()))?;
            Ok(Self { path: path.into(), destination, temporary })
        };
        create().map_err(|source| Error::Write { path: path.into(), source })
    }

    pub fn destination(&self) -> &Path {
        &self.destination
    }

    pub fn writer(&self) -> Result<File, Error> {
        self.temporary.as_file().try_clone().map_err(|source| self.failure(source))
    }

    pub fn failure(&self, source: io::Error) -> Error {
        Error::Write { path: self.path.clone(), source }
    }

    /// Makes sure that what was written is on the disk, which may only now turn out to be full.
    pub fn flush(&self) -> Result<(), Error> {
        self.temporary.as_file().sync_all().map_err(|source| self.failure(source))
    }

    pub fn commit(self) -> Result<(), Error> {
        let renamed = self.temporary.persist(&self.destination);
        renamed.map(drop).map_err(|failure| Error::Write { path: self.path, source: failure.error })
    }
}

/// The byte-order mark that a file starts with. A file that is not there yet has none.
pub fn byte_order_mark(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(3).read_to_end(&mut start)).ok();
    encode_like(&start, "")
}

/// A text in the encoding of `model`, with its byte-order mark if it has one.
pub fn encode_like(model: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(model).unwrap_or((UTF_8, 0));
    let mut bytes = model[..mark].to_vec();
    if encoding == UTF_8 {
        bytes.extend(text.bytes());
    } else {
        let order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        bytes.extend(text.encode_utf16().flat_map(order));
    }
    bytes
}

/// Prepares new text for a file, in the encoding that it has.
pub fn rewrite(path: &Path, text: &str) -> Result<PendingFile, Error> {
    pending(path, &encode_like(&byte_order_mark(path), text))
}

pub fn pending(path: &Path, bytes: &[u8]) -> Result<PendingFile, Error> {
    let file = PendingFile::create(path)?;
    file.writer()?.write_all(bytes).map_err(|source| file.failure(source))?;
    file.flush()?;
    Ok(file)
}

pub fn create_folder(path: &Path) -> Result<(), Error> {
    std::fs::create_dir_all(path).map_err(|source| Error::Write { path: path.into(), source })
}

pub fn remove(path: &Path) -> Result<(), Error> {
    std::fs::remove_file(path).map_err(|source| Error::Write { path: path.into(), source })
}
