//! `add`, in a dialect that makes its own entries.

use std::cell::OnceCell;

use tiltyard_author::Draft;
use tiltyard_compile::dialect::{self, Designer, DesignerError};
use tiltyard_game::ir::{Game, Member};
use tiltyard_game::vocabulary::Kind;
use tiltyard_study::Version;
use tiltyard_study::teams::{find_species, first_loadout};

use super::add::NewEntry;
use super::ask::Asker;
use crate::Error;

impl NewEntry {
    pub(super) fn add_foreign(&self, asker: Asker, draft: &mut Draft, kind: Kind) -> Result<(), Error> {
        let entry = dialect::NewEntry {
            from: self.from.clone(),
            name: self.name.clone(),
            description: self.description.clone(),
            element: self.element.clone(),
            power: self.power.clone(),
            accuracy: self.accuracy.clone(),
            cooldown: self.cooldown.clone(),
            archetype: self.archetype.clone(),
            origin: self.origin.clone(),
            members: self.members.clone(),
            other_flags: self.other_flags(),
        };
        let designer = Answerer { asker, entry: self, kind, before: draft.clone(), version: OnceCell::new() };
        Ok(draft.add_foreign(kind, &entry, &self.set, &designer)?)
    }
}

/// Answers what the dialect asks. Each of its errors is an [`Error`].
struct Answerer<'a> {
    asker: Asker<'a>,
    entry: &'a NewEntry,
    kind: Kind,
    before: Draft,
    /// Compiled only if the dialect asks for the game.
    version: OnceCell<Version>,
}

fn boxed(error: tiltyard_study::Error) -> DesignerError {
    Error::from(error).into()
}

impl Designer for Answerer<'_> {
    fn new_id(&self, noun: &str) -> Result<String, DesignerError> {
        Ok(self.entry.new_id(self.asker, &self.before, self.kind, noun)?)
    }

    fn select(&self, question: &str, options: &[&str], default: usize) -> Result<usize, DesignerError> {
        Ok(self.asker.select(question, options, default)?)
    }

    fn whole_number(&self, question: &str, default: u32) -> Result<u32, DesignerError> {
        let read = |text: &str| text.parse().map_err(|_| "give a whole number from 0".to_string());
        Ok(self.asker.text(question, &default.to_string(), read)?)
    }

    fn members(&self, question: &str, species: &[&str]) -> Result<Vec<String>, DesignerError> {
        self.asker.need("`--members`")?;
        Ok(self.asker.several(question, species, &[])?)
    }

    fn game(&self) -> Result<&Game, DesignerError> {
        let compile = || {
            Version::compile(
                self.before.0.clone().without_tests(),
                Vec::new(),
                tiltyard_game::ir::Tracing::Off,
            )
        };
        self.version.get_or_init(compile).game().map_err(boxed)
    }

    fn first_loadout(&self, species: &str, level: Option<i32>) -> Result<Member, DesignerError> {
        let game = self.game()?;
        Ok(first_loadout(game, find_species(game, species).map_err(boxed)?, level))
    }
}
