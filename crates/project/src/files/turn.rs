//! Lets commands that change one game take turns, from their reading to their writing. A turn is only a courtesy:
//! without one, a write that comes too late is refused. The system ends it with its process, so nothing is left.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

/// Between two tries for a lock.
pub(super) const PAUSE: Duration = Duration::from_millis(5);
/// About 30 seconds, so that a command which has been suspended does not hold up the others for ever.
const TRIES: u32 = 6000;
/// About a second.
const QUIET_TRIES: u32 = 200;

/// It ends when it is dropped.
#[derive(Debug)]
pub struct Turn {
    _lock: File,
}

impl Turn {
    /// `None` if the wait is too long or is cancelled, or the file system has no locks.
    pub fn wait(folder: &Path, host: &dyn crate::Host) -> Option<Self> {
        Self::wait_while(folder, |tries| {
            if tries == QUIET_TRIES {
                host.note(&format!("waiting for another command that is changing {}", folder.display()));
            }
            tries < TRIES && !host.is_cancelled()
        })
    }

    /// For the moment in which one file is compared and replaced, since two games may share it through links.
    pub(super) fn at_file(path: &Path) -> Option<Self> {
        Self::wait_while(path, |tries| tries < QUIET_TRIES)
    }

    fn wait_while(path: &Path, goes_on: impl Fn(u32) -> bool) -> Option<Self> {
        for _ in (0..).take_while(|&tries| goes_on(tries)) {
            if let Some(lock) = try_lock(path).ok()? {
                return Some(Self { _lock: lock });
            }
            std::thread::sleep(PAUSE);
        }
        None
    }
}

/// `None` while another has it.
#[cfg(not(windows))]
fn try_lock(path: &Path) -> io::Result<Option<File>> {
    let file = File::open(path)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(std::fs::TryLockError::WouldBlock) => Ok(None),
        Err(std::fs::TryLockError::Error(error)) => Err(error),
    }
}

/// Windows cannot lock a folder, but can keep a file to one process and delete it when that ends.
#[cfg(windows)]
fn try_lock(path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    options.write(true).create(true).truncate(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    match options.open(path.join(".tiltyard-turn")) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}
