//! `remove`.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use tiltyard_author::index::Index;
use tiltyard_author::losses::Loss;
use tiltyard_author::{Describer, Draft};
use tiltyard_compile::ast::suite::golden_stem;
use tiltyard_compile::catalog::items;
use tiltyard_game::vocabulary::Kind;
use tiltyard_game::vocabulary::keys::team;
use tiltyard_syntax::diagnostic::{and, quoted};
use tiltyard_syntax::source::{FileId, SourceFile, Sources};

use super::ask::Asker;
use super::{AuthoringError, Changes, Companions, check_draft};
use crate::setup::Source;
use crate::{Context, Error, Job};

/// The most of a line that a [`Use`] holds.
const MAX_LINE_BYTES: usize = 2000;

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
    /// What dropping it does, if more than the id goes. As in "deletes the scenario `Snap goes first`".
    pub loss: Option<String>,
}

impl Use {
    pub(super) fn at(file: &SourceFile, offset: u32, can_be_dropped: bool) -> Self {
        let (position, line) = (file.position(offset), file.text()[file.line_around(offset)].trim());
        // A file on one line would otherwise be copied for each use.
        let text = line[..line.floor_char_boundary(MAX_LINE_BYTES)].into();
        Self {
            file: file.name.clone(),
            line: position.line,
            column: position.column,
            text,
            can_be_dropped,
            loss: None,
        }
    }
}

impl Job for Remove {
    type Answer = Changes;

    fn run(&self, context: &Context) -> Result<Changes, Error> {
        let setup = self.setup.snapshot()?;
        let (mut draft, mut companions) = (setup.draft().clone(), Companions::read(&setup)?);
        remove_from(Asker::new(context.host), &mut draft, &mut companions, self.kind, &self.id, self.uses)?;
        Ok(Changes::between(&setup, &draft).with(&companions))
    }
}

/// Lists its uses, and removes it if it has none or they may go too. It changes nothing if it fails.
pub fn remove_from(
    asker: Asker,
    draft: &mut Draft,
    companions: &mut Companions,
    kind: Kind,
    id: &str,
    with_uses: bool,
) -> Result<(), Error> {
    let id = &*draft.id_of(kind, id)?;
    let (mentions, (sources, files)) = (draft.uses(kind, id)?, sources_of(draft));
    let losses = draft.losses(&mentions);
    let uses = mentions.iter().zip(&losses).map(|(mention, loss)| Use {
        loss: loss.as_ref().map(Loss::to_string),
        ..Use::at(&sources[files[mention.file]], mention.range.start as u32, mention.whole.is_some())
    });
    let setting = companions.settings.as_ref().and_then(|settings| settings.use_of(&draft.0, kind, id));
    let config = setting.as_ref().map(|setting| setting.file.clone());
    asker.host.uses(&uses.chain(setting).collect::<Vec<_>>());
    if let Some(config) = config {
        return Err(match kind {
            Kind::Ruleset => AuthoringError::DefaultRuleset { id: id.into(), config },
            Kind::List => AuthoringError::DefaultList { id: id.into(), config },
            _ => AuthoringError::InDefaultTeams { id: id.into(), config },
        }
        .into());
    }
    if !(mentions.is_empty() || with_uses || asker.confirm("Remove these uses too?", false)?) {
        return Err(AuthoringError::InUse { id: id.into(), uses: mentions.len() }.into());
    }
    let mut without = draft.clone();
    without.remove(kind, id).map_err(AuthoringError::CannotRemove)?;
    check_draft(draft, &without, asker.host)?;

    let (mut notes, mut told) = (Vec::new(), HashSet::new());
    for (mention, loss) in mentions.iter().zip(&losses) {
        let Some(loss @ (Loss::Test(test) | Loss::PartOfTest(test))) = loss else { continue };
        if told.insert((mention.file, loss.to_string())) {
            notes.push(format!("this {loss} of {}", sources[files[mention.file]].name));
        }
        if test.is_golden && matches!(loss, Loss::Test(_)) {
            companions.goldens.remove(&golden_stem(&test.name));
        }
    }
    notes.extend(changed_teams(draft, &without));
    notes.extend(companions.settings.iter().flat_map(|settings| settings.idle_globs([&draft.0, &without.0])));
    notes.iter().for_each(|note| asker.host.note(note));
    *draft = without;
    Ok(())
}

/// What has become of each saved team that has changed, and the tests that field it.
fn changed_teams(old: &Draft, new: &Draft) -> Vec<String> {
    let (before, after, index) = (old.catalog(), new.catalog(), Index::new(&new.0));
    let changed =
        after.all(Kind::Team).iter().filter(|&(name, written)| before.get(Kind::Team, name) != written);
    let notes = changed.map(|(name, written)| {
        let members =
            items(&written[team::MEMBERS.name]).iter().map(|member| Describer::new(&after).member(member));
        let mentions: Vec<_> = index.of(Kind::Team, name).cloned().collect();
        let mut tests = Vec::new();
        for loss in new.losses(&mentions).into_iter().flatten() {
            if let Loss::Test(test) = loss
                && tests.last() != Some(&test.to_string())
            {
                tests.push(test.to_string());
            }
        }
        let tests = if tests.is_empty() { String::new() } else { format!(", which is in {},", and(tests)) };
        format!("the team {}{tests} is now: {}", quoted(name), members.collect::<Vec<_>>().join("; "))
    });
    notes.collect()
}

/// With the id of each file, in the order of the draft's.
pub(super) fn sources_of(Draft(input): &Draft) -> (Sources, Vec<FileId>) {
    let mut sources = Sources::default();
    let files = input
        .files
        .iter()
        .map(|(path, content)| sources.add(format!("{}{path}", input.prefix), content.clone()));
    let files = files.collect();
    (sources, files)
}
