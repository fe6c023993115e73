//! What an edit comes to: new texts for some files, checked and not yet written.

use serde::{Deserialize, Serialize};
use tiltyard_author::Draft;
use tiltyard_syntax::diagnostic::Severity;

use super::{AuthoringError, Companions};
use crate::files::{self, Basis, Batch, FileChange, FileCopy};
use crate::setup::Snapshot;
use crate::{Context, Error, Host, Job};

/// New texts for some files. Running it writes them all or none, and fails if one has changed since it was read.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[must_use = "nothing is written until the changes are run"]
pub struct Changes {
    /// Each file that changes.
    pub files: Vec<FileChange>,
    /// Files that are copied as they are, which a patch leaves out.
    pub copies: Vec<FileCopy>,
    /// The setup that they were checked against. If any of its files has changed, appeared or gone, they are refused.
    pub basis: Option<Basis>,
}

impl From<Vec<FileChange>> for Changes {
    fn from(files: Vec<FileChange>) -> Self {
        Self { files, ..Self::default() }
    }
}

impl Changes {
    /// With those of the files beside the setup.
    #[doc(hidden)]
    pub fn with(mut self, companions: &Companions) -> Self {
        self.files.extend(companions.changes());
        self
    }

    /// From a setup to a draft of it.
    #[doc(hidden)]
    pub fn between(before: &Snapshot, after: &Draft) -> Self {
        let folder = before.folder().cloned().unwrap_or_default();
        Self {
            basis: before.folder().map(|folder| folder.finder().basis(&folder.path, before.input())),
            ..folder.finder().changes_between(&folder.path, before.input(), &after.0).into()
        }
    }

    /// As a patch for `git apply` or `patch -p1`, with paths from the top of the repository, or outside one from the
    /// current folder. Ask for it before the changes are run.
    pub fn patch(&self) -> String {
        String::from_utf8_lossy(&files::patch(&self.files, false)).into()
    }

    /// The same in each file's own encoding, which a file in UTF-16 needs.
    pub fn patch_bytes(&self) -> Vec<u8> {
        files::patch(&self.files, true)
    }

    pub(crate) fn batch(&self) -> Result<Batch, Error> {
        Ok(Batch::of_changes(&self.files, self.basis.as_ref())?.with_copies(&self.copies)?)
    }

    /// Says what was written.
    pub(crate) fn announce(&self, host: &dyn Host) {
        let changed = |is_kept: bool| {
            self.files
                .iter()
                .filter(|change| change.after.is_some() == is_kept)
                .map(|change| &change.path)
                .collect()
        };
        let copied: Vec<_> = self.copies.iter().map(|copy| &copy.from).collect();
        for (verb, paths) in [("wrote", changed(true)), ("removed", changed(false)), ("copied", copied)] {
            match &paths[..] {
                [] => {}
                [_, _, _, _, _, _, _, _, _, ..] => host.note(&format!("{verb} {} files", paths.len())),
                few => few.iter().for_each(|path| host.note(&format!("{verb} {}", path.display()))),
            }
        }
    }
}

impl Job for Changes {
    type Answer = ();

    fn run(&self, context: &Context) -> Result<(), Error> {
        files::write(&[self.batch()?], context.host)?;
        self.announce(context.host);
        Ok(())
    }
}

/// Refuses a draft that has an error which the earlier one lacked, and shows its new warnings.
pub fn check_draft(earlier: &Draft, draft: &Draft, host: &dyn Host) -> Result<(), Error> {
    let (new, compiled) = draft.new_findings(earlier);
    let [errors, warnings] = [Severity::Error, Severity::Warning].map(|severity| {
        new.iter().filter(|finding| finding.severity == severity).cloned().collect::<Vec<_>>()
    });
    if !errors.is_empty() {
        return Err(AuthoringError::NewErrors { findings: errors, sources: compiled.sources }.into());
    }
    host.findings(&warnings, &compiled.sources);
    Ok(())
}

/// Makes a change to a draft of the setup, and checks it.
pub(super) fn edit(
    setup: &Snapshot,
    host: &dyn Host,
    change: impl FnOnce(&mut Draft) -> Result<(), Error>,
) -> Result<Draft, Error> {
    let mut draft = setup.draft().clone();
    change(&mut draft)?;
    check_draft(setup.draft(), &draft, host)?;
    Ok(draft)
}

/// The same, and says what else the change comes to in the dialect's own figures.
pub(super) fn edit_and_describe(
    setup: &Snapshot,
    host: &dyn Host,
    change: impl FnOnce(&mut Draft) -> Result<(), Error>,
) -> Result<Changes, Error> {
    let draft = edit(setup, host, change)?;
    draft.describe_edit(setup.draft()).iter().for_each(|line| host.note(line));
    Ok(Changes::between(setup, &draft))
}
