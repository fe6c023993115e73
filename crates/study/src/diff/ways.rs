//! The ways to put a change into battles, and the trials that each gives.

use tiltyard_game::ir::{FieldId, Id, SpeciesId};
use tiltyard_game::vocabulary::{Kind, StartSide};

use super::gate::Direction;
use super::subjects::Subject;
use super::trial::{Trial, Trials};
use super::versions::{NEW, OLD};
use crate::Error;
use crate::statistics::Measure;
use crate::teams::TeamSpec;
use crate::teams::matched::{Entry, Holder};

/// One way to put a change into battles.
pub(super) enum Way {
    /// Each of these species against the others, in duels, and in teams too if it is the change itself.
    Species { species: Vec<[Entry; 2]>, in_teams: bool },
    /// Every species likewise; with a field, in battles that start with it.
    Cast(Option<[Entry; 2]>),
    /// A species in a form that it has outgrown at the usual level.
    Form([Entry; 2], usize),
    /// A team that is drawn to hold it.
    Held(Box<Held>),
    /// A saved team, with its place among those that both versions have.
    Team(usize, [Entry; 2]),
    /// A party against a campaign or an enemy's team.
    Adventure([TeamSpec; 2]),
}

#[derive(Default)]
pub(super) struct Held {
    /// Follows "a monster" or "a team".
    pub words: String,
    pub holders: Vec<[Holder; 2]>,
    pub opponents: Vec<[Holder; 2]>,
    /// What the opponents go without.
    pub avoided: Vec<[Entry; 2]>,
    /// Whether it is an option that nobody has to take, so that only a gain of score counts.
    pub is_optional: bool,
}

impl<'v> Trials<'v> {
    /// That of drawn monsters.
    pub(super) fn level(&self) -> i32 {
        self.bases[NEW].level.unwrap_or(self.versions.games[NEW].team_rules.level)
    }

    /// The trials that are made to contain a change.
    pub(super) fn of(&self, subject: &Subject) -> Result<Vec<Trial<'v>>, Error> {
        let (versions, formats, mut trials) = (self.versions, self.formats()?, Vec::new());
        for way in subject.ways.iter().filter(|_| !versions.pools[NEW].species.is_empty()) {
            match way {
                Way::Species { species, in_teams } => {
                    for &is_alone in formats.iter().filter(|&&is_alone| is_alone || *in_teams) {
                        species.iter().try_for_each(|&pair| {
                            self.species(pair, is_alone).map(|trial| trials.push(trial))
                        })?;
                    }
                }
                &Way::Cast(field) => {
                    for &is_alone in formats {
                        for pair in versions.allowed(Kind::Species) {
                            trials.push(self.with_field(self.species(pair, is_alone)?, field));
                        }
                    }
                }
                &Way::Form(species, form) => trials.push(self.in_form(species, form)),
                Way::Held(held) => {
                    trials.extend(formats.iter().filter_map(|&is_alone| self.held(held, is_alone)))
                }
                Way::Adventure(teams) => trials.push(self.between(teams.clone())?),
                &Way::Team(at, team) => trials.push(self.team_against_the_rest(at, team)),
            }
        }
        trials.iter_mut().for_each(|trial| trial.subject = Some(subject.title.clone()));
        Ok(trials)
    }

    fn with_field(&self, mut trial: Trial<'v>, field: Option<[Entry; 2]>) -> Trial<'v> {
        let Some(field) = field else { return trial };
        for (arm, field) in trial.arms.iter_mut().zip(field) {
            arm.base.fields.push((FieldId::new(field.index), StartSide::Both));
        }
        Trial { name: format!("{}, in {}", trial.name, self.versions.id(NEW, field[NEW])), ..trial }
    }

    /// At the level at which it is reached.
    fn in_form(&self, species: [Entry; 2], form: usize) -> Trial<'v> {
        let game = self.versions.games[NEW];
        let own = &game.species[SpeciesId::new(species[NEW].index)].growth.forms[form];
        let level = own.min_level.max(*game.team_rules.levels.start());
        let arms = [OLD, NEW].map(|at| {
            let holder = Holder { form: Some(form), ..species[at].into() };
            let mut arm = self.drawn(at, [vec![holder], Vec::new()], &[species[at]], true);
            arm.base.level = Some(level);
            arm
        });
        let (id, form) = (self.versions.id(NEW, species[NEW]), &game.texts[own.names.plain]);
        Trial::new(format!("{id} as {form} against the cast, at level {level}"), arms)
    }

    /// At the game's highest level, if nobody can have it at the usual one. `None` if nobody can at all.
    fn held(&self, held: &Held, is_alone: bool) -> Option<Trial<'v>> {
        let games = self.versions.games;
        let (level, holders) =
            [self.level(), *games[NEW].team_rules.levels.end()].into_iter().find_map(|level| {
                let is_possible =
                    |pair: &&[Holder; 2]| [OLD, NEW].iter().all(|&at| pair[at].is_possible(games[at], level));
                let holders: Vec<_> = held.holders.iter().filter(is_possible).collect();
                (!holders.is_empty()).then_some((level, holders))
            })?;
        let other_level = Some(level).filter(|&level| level != self.level());
        let arms = [OLD, NEW].map(|at| {
            let sides = [
                holders.iter().map(|pair| pair[at]).collect(),
                held.opponents.iter().map(|pair| pair[at]).collect(),
            ];
            let avoided: Vec<_> = held.avoided.iter().map(|pair| pair[at]).collect();
            let mut arm = self.drawn(at, sides, &avoided, is_alone);
            arm.base.level = other_level.or(arm.base.level);
            arm
        });
        let at_level = other_level.map_or(String::new(), |level| format!(", at level {level}"));
        let mut trial = Trial::new(
            format!("a {} {}{at_level}", if is_alone { "monster" } else { "team" }, held.words),
            arms,
        );
        if held.is_optional {
            trial.directions[Measure::Score as usize] = Some(Direction::Up);
        }
        Some(trial)
    }
}
