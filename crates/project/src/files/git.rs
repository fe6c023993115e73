//! Reads a setup as it was in a git revision, without touching the work tree.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use tiltyard_compile::Input;
use tiltyard_compile::dialect::Dialect;
use tiltyard_syntax::source::{Content, MAX_FILE_BYTES};

use super::read::is_part_in_any_dialect;
use super::{Error, Finder};

impl Finder {
    pub fn read_revision(self, folder: &Path, revision: &str) -> Result<Input, Error> {
        let failed = |why: String| Error::Read {
            path: format!("{} at {revision}", folder.display()).into(),
            source: io::Error::other(why),
        };
        let git = |arguments: &[&str]| {
            let ran = Command::new("git").current_dir(folder).args(arguments).stdin(Stdio::null()).output();
            let ran = ran.map_err(|error| failed(format!("cannot run git: {error}")))?;
            let complaint = String::from_utf8_lossy(&ran.stderr)
                .lines()
                .next()
                .unwrap_or_default()
                .replace("fatal: ", "git says: ");
            if ran.status.success() { Ok(ran.stdout) } else { Err(failed(complaint)) }
        };
        // Each line is a mode, a type, an object and a size, and after a tab the path from the folder.
        let listing = git(&["ls-tree", "-r", "-z", "--long", "--end-of-options", revision, "."])?;
        let (mut files, is_native) = (Vec::new(), self.is_native(folder));
        let is_part = |path: &str| {
            if is_native { Dialect::NATIVE.part_of(path).is_some() } else { is_part_in_any_dialect(path) }
        };
        for (facts, path) in
            String::from_utf8_lossy(&listing).split('\0').filter_map(|line| line.split_once('\t'))
        {
            let content = match facts.split_whitespace().collect::<Vec<_>>()[..] {
                _ if !is_part(path) => continue,
                ["120000", ..] => return Err(failed(format!("{path} is a link there"))),
                [.., size] if size.parse::<u64>().is_ok_and(|size| size > MAX_FILE_BYTES) => {
                    Content::TooLarge
                }
                [_, "blob", object, _] => Content::decode(&git(&["cat-file", "blob", object])?),
                _ => continue,
            };
            files.push((path.into(), content));
        }
        if files.is_empty() {
            return Err(failed("it held no setup then".into()));
        }
        Ok(Input { prefix: format!("{revision}:"), ..Input::of(files, self.dialect) })
    }
}
