//! `tiltyard add`, in a dialect that makes its own entries.

use std::cell::OnceCell;

use tiltyard_author::Draft;
use tiltyard_compile::dialect::{Designer, DesignerError, NewEntry};
use tiltyard_game::ir::{Game, Member};
use tiltyard_game::vocabulary::Kind;
use tiltyard_study::teams::{find_species, first_loadout};
use tiltyard_study::{Fault, Version};

use super::add::Order;
use super::ask::Asker;
use crate::cli::Failure;

impl Order {
    pub(super) fn add_foreign(&self, asker: Asker, draft: &mut Draft, kind: Kind) -> Result<(), Failure> {
        let entry = NewEntry {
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
            native_flag: self.native_flag(),
        };
        let designer = Terminal { asker, order: self, kind, before: draft.clone(), version: OnceCell::new() };
        Ok(draft.add_foreign(kind, &entry, &self.set, &designer)?)
    }
}

/// Asks on the terminal. Each of its errors is a [`Failure`].
struct Terminal<'a> {
    asker: Asker,
    order: &'a Order,
    kind: Kind,
    before: Draft,
    /// Compiled only if the dialect asks for the game.
    version: OnceCell<Version>,
}

fn boxed(fault: Fault) -> DesignerError {
    Failure::from(fault).into()
}

impl Designer for Terminal<'_> {
    fn new_id(&self, noun: &str) -> Result<String, DesignerError> {
        Ok(self.order.new_id(self.asker, &self.before, self.kind, noun)?)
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
