//! `rename`.

use serde::{Deserialize, Serialize};
use tiltyard_author::{Draft, find_word};
use tiltyard_game::vocabulary::Kind;
use tiltyard_study::{Runner, testing};
use tiltyard_syntax::diagnostic::{counted, listed, quoted};
use tiltyard_syntax::source::{Content, Sources};

use super::ask::Asker;
use super::remove::sources_of;
use super::{AuthoringError, Changes, Companions, check_draft};
use crate::files::{self, prefix_of};
use crate::setup::{Folder, Source};
use crate::{Context, Error, Job};

/// The most other files that are pointed at.
const MAX_OTHER_FILES: usize = 20;

/// Changes an id wherever it stands, and records again the goldens that passed. It is refused if it may change a result.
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
    /// Renames it even if that may change a result. A golden whose battles change is then left to fail.
    #[serde(default)]
    pub force: bool,
}

impl Job for Rename {
    type Answer = Changes;

    fn run(&self, context: &Context) -> Result<Changes, Error> {
        let setup = self.setup.snapshot()?;
        let (mut draft, mut companions) = (setup.draft().clone(), Companions::read(&setup)?);
        let ids = [&*self.old, &self.new];
        rename_in(Asker::new(context.host), &mut draft, &mut companions, self.kind, ids, self.force)?;
        Ok(Changes::between(&setup, &draft).with(&companions))
    }
}

/// Checks the rename, and changes nothing if it fails.
pub fn rename_in(
    asker: Asker,
    draft: &mut Draft,
    companions: &mut Companions,
    kind: Kind,
    [old, new]: [&str; 2],
    force: bool,
) -> Result<(), Error> {
    let (host, mut renamed) = (asker.host, draft.clone());
    let old = &*draft.id_of(kind, old)?;
    let places = renamed.rename(kind, old, new)?;
    check_draft(draft, &renamed, host)?;
    let inputs = [&draft.0, &renamed.0];
    let battles = testing::renamed(&Runner::new(None, host)?, inputs, &companions.goldens)?;

    let mut reasons = doubts(draft, kind, [old, new]);
    if !battles.differences.is_empty() {
        reasons.push(format!("the battles of {} go otherwise after it", battles.differences.join(", ")));
    }
    if let Some((first, others)) = reasons.split_first().filter(|_| !force && !asker.is_live()) {
        others.iter().for_each(|reason| host.note(reason));
        return Err(AuthoringError::RenameChangesResults(first.clone()).into());
    }
    reasons.iter().for_each(|reason| host.note(&format!("results may change: {reason}")));
    if !reasons.is_empty() && !force && !asker.confirm("Rename it all the same?", false)? {
        return Err(Error::Declined);
    }

    let mut notes = vec![format!("{} stands in {}", quoted(old), counted(places, "place"))];
    if battles.is_reordered {
        notes.push(
            "the monsters are now in another order, so a seed draws other random teams, with other results"
                .into(),
        );
    }
    if !battles.failing.is_empty() {
        let names = listed(battles.failing.iter().map(String::as_str));
        notes.push(format!("these goldens did not pass before, so they are not recorded again: {names}"));
    }
    notes.extend(
        companions.settings.iter_mut().flat_map(|settings| settings.follow(inputs, kind, [old, new])),
    );
    notes
        .extend(companions.folder.iter().flat_map(|folder| other_files_with(folder, [draft, &renamed], old)));
    notes.iter().for_each(|note| host.note(note));
    companions.goldens.extend(battles.recordings.into_iter().map(|(stem, text)| (stem, Content::Text(text))));
    *draft = renamed;
    Ok(())
}

/// Each with its place.
fn doubts(draft: &Draft, kind: Kind, [old, new]: [&str; 2]) -> Vec<String> {
    let (sources, ids) = sources_of(draft);
    let doubts = draft.doubts(kind, old, new).into_iter().map(|doubt| {
        let file = &sources[ids[doubt.file]];
        let position = file.position(doubt.offset as u32);
        format!("{}:{}:{}: {}", file.name, position.line, position.column, doubt.why)
    });
    doubts.collect()
}

/// Points at the id in the JSON files of a setup's folder that are no part of it, such as scripts, variants and baselines.
fn other_files_with(folder: &Folder, drafts: [&Draft; 2], id: &str) -> Vec<String> {
    let names = folder.finder().files_in(&folder.path).into_iter();
    let others = names.filter(|name| {
        name.to_lowercase().ends_with(".json") && !drafts.iter().any(|draft| draft.0.owns(name))
    });
    let notes = others.filter_map(|name| {
        let content = files::read_regular(&folder.path.join(&name)).ok()?;
        let (at, mut sources) = (find_word(content.text(), id)?, Sources::default());
        let file = sources.add(format!("{}{name}", prefix_of(&folder.path)), content);
        let (name, line) = (&sources[file].name, sources[file].position(at as u32).line);
        Some(format!("{name}:{line}: this file is no part of the game, and still has {}", quoted(id)))
    });
    let mut notes: Vec<_> = notes.collect();
    if notes.len() > MAX_OTHER_FILES {
        let rest = notes.split_off(MAX_OTHER_FILES);
        notes.push(format!("so it is with {}", counted(rest.len(), "more file")));
    }
    notes
}
