//! Changes as a patch that `git apply` and `patch -p1` take.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use tiltyard_report::FilePatch;
use tiltyard_syntax::source::with_slashes;

use super::changes::moved_from;
use super::git::repository_of;
use super::{FileChange, destination, encode_like, in_real_folder, real};

/// It looks at the files for their encodings, so it is made before they are written. Unless it `is_exact`, a file in
/// UTF-16 is shown as text, which can be read but not applied.
pub fn patch(changes: &[FileChange], is_exact: bool) -> Vec<u8> {
    let place = |change: &FileChange| match change.after {
        Some(_) => destination(&change.path),
        None => in_real_folder(&change.path),
    };
    let places: Vec<_> = changes.iter().map(place).collect();
    let (top, mut patch) = (top(&places), Vec::new());
    for (change, place) in changes.iter().zip(&places) {
        let mut start = Vec::new();
        let model = &moved_from(change, changes).unwrap_or(change).path;
        // A file that is not there has no byte-order mark.
        File::open(model).and_then(|file| file.take(3).read_to_end(&mut start)).ok();
        if !is_exact && str::from_utf8(&encode_like(&start, "")).is_err() {
            start.clear();
        }
        let bytes = |text: &Option<String>| text.as_ref().map(|text| encode_like(&start, text));
        let link = place.read_link().ok().map(|target| with_slashes(&target.to_string_lossy()).into_bytes());
        let file = FilePatch {
            path: &with_slashes(&place.strip_prefix(&top).unwrap_or(place).to_string_lossy()),
            is_link: link.is_some(),
            before: link.or_else(|| bytes(&change.before)),
            after: bytes(&change.after),
        };
        file.write(&mut patch);
    }
    patch
}

/// The folder that a patch's paths start from. As in git's own patches, that is the top of the repository. Outside any,
/// it is the current folder, or the nearest above it that holds the files, since neither tool takes `..`.
fn top(places: &[PathBuf]) -> PathBuf {
    let here = real(Path::new("."));
    let holds_all = |folder: &&Path| places.iter().all(|place| place.starts_with(folder));
    let own = Some(repository_of(&here).unwrap_or(&here)).filter(holds_all);
    let theirs = || repository_of(places.first()?).filter(holds_all);
    own.or_else(theirs).or_else(|| here.ancestors().find(holds_all)).unwrap_or(&here).into()
}
