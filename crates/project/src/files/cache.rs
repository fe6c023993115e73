//! The trained players in a cache folder. Whatever goes wrong here costs only the time to train again.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;
use tiltyard_study::digest;
use tiltyard_study::players::PlayerCache;

/// Names a folder to use in place of the usual one.
const FOLDER_VARIABLE: &str = "TILTYARD_CACHE_DIR";
const ENDING: &str = "cached";
/// Beyond this, those that were used longest ago are removed.
const MAX_BYTES: u64 = 256 << 20;

/// Without a folder it keeps nothing.
pub struct Cache(Option<PathBuf>);

impl Cache {
    pub fn under(folder: Option<PathBuf>) -> Self {
        Self(folder.map(|folder| folder.join("players")))
    }
}

/// tiltyard's own, in the user's.
pub fn usual_cache_folder() -> Option<PathBuf> {
    let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("tiltyard"));
    let given = std::env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty());
    given.map(PathBuf::from).or_else(usual)
}

fn checksum(key: &str, text: &str) -> String {
    digest(&format!("{key}\n{text}"))
}

impl PlayerCache for Cache {
    fn load(&self, key: &str) -> Option<String> {
        let path = self.0.as_ref()?.join(key).with_extension(ENDING);
        let content = super::read_regular(&path).ok()?;
        let (_, text) = content.text().split_once('\n').filter(|&(sum, text)| sum == checksum(key, text))?;
        File::options().append(true).open(&path).and_then(|file| file.set_modified(SystemTime::now())).ok();
        Some(text.into())
    }

    fn store(&self, key: &str, text: &str) {
        if let Some(folder) = &self.0 {
            store_in(folder, key, text, MAX_BYTES).ok();
        }
    }
}

fn store_in(folder: &Path, key: &str, text: &str, max_bytes: u64) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    // With the same ending, so that one which a killed process left is removed in its turn.
    let mut file = tempfile::Builder::new().suffix(&format!(".{ENDING}")).tempfile_in(folder)?;
    write!(file, "{}\n{text}", checksum(key, text))?;
    file.persist(folder.join(key).with_extension(ENDING))?;

    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let mut files: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|ending| ending == ENDING))
        .filter_map(|path| {
            let metadata = path.metadata().ok()?;
            // A file takes up at least one block.
            Some((metadata.modified().ok()?, metadata.len().max(4096), path))
        })
        .collect();
    files.sort();
    let mut total = 0;
    for (_, bytes, path) in files.into_iter().rev() {
        total += bytes;
        if total > max_bytes {
            fs::remove_file(path).ok();
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_players_that_were_used_longest_ago_go_first_and_other_files_stay() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("notes.txt"), "x".repeat(50_000)).unwrap();
        for (key, day) in [("a", 3), ("b", 1), ("c", 2), ("d", 4)] {
            store_in(folder.path(), key, &"x".repeat(10_000), 35_000).unwrap();
            let file = File::options().append(true).open(folder.path().join(key).with_extension(ENDING));
            file.unwrap().set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(day * 86_400)).unwrap();
        }
        let mut left: Vec<_> =
            fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        left.sort();
        assert_eq!(left, ["a.cached", "c.cached", "d.cached", "notes.txt"]);
    }
}
