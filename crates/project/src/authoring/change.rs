//! `set`, `rename` and `remove`.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tiltyard_author::Draft;
use tiltyard_author::index::Mention;
use tiltyard_compile::Input;
use tiltyard_compile::edit::{Edit, apply};
use tiltyard_compile::parts::TESTS_FOLDER;
use tiltyard_game::vocabulary::Kind;
use tiltyard_study::{Runner, testing};
use tiltyard_syntax::diagnostic::{counted, quoted};
use tiltyard_syntax::source::Sources;

use super::ask::Asker;
use super::changes::{edit, edit_and_describe};
use super::{AuthoringError, Changes};
use crate::files::{self, FileChange};
use crate::setup::Source;
use crate::{Context, Error, Host, Job};

/// The most of a line that a [`Use`] holds.
const MAX_LINE_BYTES: usize = 2000;

/// Changes values in the files, and keeps every other byte.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Set {
    /// The game.
    pub setup: Source,
    /// Each is parsed from a text such as `moves.snap.power=50`.
    pub edits: Vec<Edit>,
}

/// Changes an id wherever it stands, and records again the goldens that passed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rename {
    /// The game.
    pub setup: Source,
    /// What the id is of.
    pub kind: Kind,
    /// Its id now.
    pub old: String,
    /// The id that it is to have.
    pub new: String,
}

/// Removes an entry.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Remove {
    /// The game.
    pub setup: Source,
    /// What the id is of.
    pub kind: Kind,
    /// Its id.
    pub id: String,
    /// Removes its uses too: from lists, with the effects and team members that need it, and the tests that name it.
    #[serde(default)]
    pub uses: bool,
}

/// A place that names an entry.
#[derive(Debug)]
#[non_exhaustive]
pub struct Use {
    /// The path of its file.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// That line, or its start if it is very long.
    pub text: String,
    /// Whether the file makes sense without it.
    pub can_be_dropped: bool,
}

impl Job for Set {
    type Answer = Changes;

    fn run(&self, context: &Context) -> Result<Changes, Error> {
        edit_and_describe(&self.setup.snapshot()?, context.host, |draft| {
            Ok(self.edits.iter().try_for_each(|edit| apply(&mut draft.0, edit))?)
        })
    }
}

impl Job for Rename {
    type Answer = Changes;

    fn run(&self, context: &Context) -> Result<Changes, Error> {
        let (setup, mut places) = (self.setup.snapshot()?, 0);
        let draft = edit(&setup, context.host, |draft| {
            places = draft.rename(self.kind, &self.old, &self.new)?;
            Ok(())
        })?;
        context.host.note(&format!("{} stands in {}", quoted(&self.old), counted(places, "place")));
        let mut changes = Changes::between(&setup, &draft);
        if let Some(folder) = setup.folder() {
            changes.files.extend(renamed_goldens(&folder.path, setup.input(), &draft.0, context.host)?);
        }
        Ok(changes)
    }
}

impl Job for Remove {
    type Answer = Changes;

    fn run(&self, context: &Context) -> Result<Changes, Error> {
        let setup = self.setup.snapshot()?;
        let draft = edit(&setup, context.host, |draft| {
            draft.require_ids()?;
            remove_from(Asker::new(context.host), draft, self.kind, &self.id, self.uses)
        })?;
        Ok(Changes::between(&setup, &draft))
    }
}

/// Lists its uses, and removes it if it has none or they may go too.
pub fn remove_from(
    asker: Asker,
    draft: &mut Draft,
    kind: Kind,
    id: &str,
    with_uses: bool,
) -> Result<(), Error> {
    let uses = draft.uses(kind, id)?;
    asker.host.uses(&places(draft, &uses));
    if !(uses.is_empty() || with_uses || asker.confirm("Remove these uses too?", false)?) {
        return Err(AuthoringError::InUse { id: id.into(), uses: uses.len() }.into());
    }
    Ok(draft.remove(kind, id).map_err(AuthoringError::CannotRemove)?)
}

fn places(Draft(input): &Draft, mentions: &[Mention]) -> Vec<Use> {
    let mut sources = Sources::default();
    let files: Vec<_> = input
        .files
        .iter()
        .map(|(path, content)| sources.add(format!("{}{path}", input.prefix), content.clone()))
        .collect();
    let places = mentions.iter().map(|mention| {
        let (file, start) = (&sources[files[mention.file]], mention.range.start as u32);
        let (position, line) = (file.position(start), file.text()[file.line_around(start)].trim());
        // A file on one line would otherwise be copied for each use.
        let text = line[..line.floor_char_boundary(MAX_LINE_BYTES)].into();
        Use {
            file: file.name.clone(),
            line: position.line,
            column: position.column,
            text,
            can_be_dropped: mention.whole.is_some(),
        }
    });
    places.collect()
}

/// Goldens go by ids, so those that passed are recorded again when one is renamed.
fn renamed_goldens(
    folder: &Path,
    old: &Input,
    new: &Input,
    host: &dyn Host,
) -> Result<Vec<FileChange>, Error> {
    let goldens = files::child(
        &files::child(folder.strip_prefix(".").unwrap_or(folder), TESTS_FOLDER),
        testing::FOLDER,
    );
    let recorded = files::read_all(&goldens, testing::EXTENSION)?;
    let texts = if recorded.is_empty() {
        Vec::new()
    } else {
        testing::record(&Runner::new(None, host)?, new, &recorded, Some(old))?
    };
    let changes = texts.into_iter().map(|(stem, text)| FileChange {
        path: goldens.join(format!("{stem}.{}", testing::EXTENSION)),
        before: recorded.get(&stem).map(|golden| golden.text().into()),
        after: Some(text),
    });
    Ok(changes.collect())
}
