//! Reads a setup as it was in a git revision, without touching the work tree.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tiltyard_compile::Input;
use tiltyard_compile::dialect::Dialect;
use tiltyard_syntax::source::{Content, MAX_FILE_BYTES};

use super::read::is_part_in_any_dialect;
use super::{Error, Finder};

/// The variables by which git is told where a repository is. Hooks get them, often as paths from where the hook began.
const PLACES: [&str; 5] = [WORK_TREE, "GIT_DIR", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"];
const WORK_TREE: &str = "GIT_WORK_TREE";

/// The top of the work tree that a path is in. The path has its links resolved.
pub(super) fn repository_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|above| above.join(".git").exists())
}

impl Finder {
    /// From the repository that the folder is in, or else from the one that git's variables name.
    pub fn read_revision(self, folder: &Path, revision: &str) -> Result<Input, Error> {
        self.read_from(folder, revision, &[]).or_else(|error| {
            let (here, variable) = (std::env::current_dir().unwrap_or_default(), std::env::var_os);
            if variable("GIT_DIR").is_none() {
                return Err(error);
            }
            // Where no work tree is named, git takes the current folder for it.
            let value = |name| variable(name).or_else(|| (name == WORK_TREE).then(|| ".".into()));
            let places = PLACES.into_iter().filter_map(|name| Some((name, here.join(value(name)?))));
            self.read_from(folder, revision, &Vec::from_iter(places)).map_err(|_| error)
        })
    }

    fn read_from(self, folder: &Path, revision: &str, places: &[(&str, PathBuf)]) -> Result<Input, Error> {
        let failed = |why: String| Error::Read {
            path: format!("{} at {revision}", folder.display()).into(),
            source: io::Error::other(why),
        };
        let git = |arguments: &[&str]| {
            let mut git = Command::new("git");
            PLACES.iter().for_each(|name| _ = git.env_remove(name));
            let ran = git
                .envs(places.iter().cloned())
                .current_dir(folder)
                .args(arguments)
                .stdin(Stdio::null())
                .output();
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
