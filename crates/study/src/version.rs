//! One version of a setup: its texts after some edits, compiled.

use std::sync::{Arc, OnceLock};

use sha2::{Digest, Sha256};
use tiltyard_compile::edit::Edit;
use tiltyard_compile::{Compiled, Goal, Input, Legality, SavedTeam, compile};
use tiltyard_game::ir::{BannedBy, Game, Team, Tracing};
use tiltyard_syntax::json;
use tiltyard_syntax::source::Content;

use crate::error::Scope;
use crate::teams::breach;
use crate::{Error, SetupErrors};

#[derive(Clone, Debug)]
pub struct Version {
    pub input: Input,
    /// What was done to the files' texts.
    pub edits: Vec<Edit>,
    pub compiled: Arc<Compiled>,
    digest: OnceLock<String>,
}

impl Version {
    /// Its tests are left out.
    pub fn new(input: Input, edits: &[Edit]) -> Result<Self, Error> {
        let mut input = input.without_tests();
        edits.iter().try_for_each(|edit| tiltyard_compile::edit::apply(&mut input, edit))?;
        Ok(Self::compile(input, edits.into(), Tracing::Off))
    }

    pub fn edited(&self, edits: &[Edit]) -> Result<Self, Error> {
        let edited = Self::new(self.input.clone(), edits)?;
        Ok(Self { edits: [&self.edits, edits].concat(), ..edited })
    }

    /// With more teams, each under the name that asks for it.
    pub fn with_outside_teams(mut self, teams: Vec<(String, Content)>) -> Self {
        if teams.is_empty() {
            return self;
        }
        self.input.outside_teams.extend(teams);
        Self::compile(self.input, self.edits, Tracing::Off)
    }

    /// Under that rule set, or else the game's own rules, and no other bans. It keeps its tests.
    pub fn under(&self, ruleset: Option<&str>) -> Self {
        if ruleset.is_none() && self.input.legality.is_empty() {
            return self.clone();
        }
        let input = Input { legality: Legality::of(ruleset.map(String::from)), ..self.input.clone() };
        Self::compile(input, self.edits.clone(), Tracing::Off)
    }

    pub fn traced(&self, tracing: Tracing) -> Self {
        Self::compile(self.input.clone(), self.edits.clone(), tracing)
    }

    pub fn compile(input: Input, edits: Vec<Edit>, tracing: Tracing) -> Self {
        // Images play no part in a battle.
        let compiled = compile(input.clone(), &|image| Some(image.into()), Goal::Run(tracing));
        Self { input, edits, compiled: compiled.into(), digest: OnceLock::new() }
    }

    /// A digest of the values in its files, however they are laid out, and of its rule set and bans.
    pub fn digest(&self) -> &str {
        self.digest.get_or_init(|| {
            let mut files: Vec<_> = self
                .input
                .files
                .iter()
                .filter(|(path, _)| !self.input.is_team_text(path))
                .chain(&self.input.outside_teams)
                .map(|(path, content)| (path, json::rough_tree_of(content.text()).to_plain()))
                .chain(self.compiled.text_teams.iter().map(|team| (&team.name, team.tree.to_plain())))
                .collect();
            files.sort_by_key(|&(path, _)| path);
            let legality = &self.input.legality;
            let all = match legality.is_empty() {
                true => serde_json::json!(files),
                false => serde_json::json!([files, legality.ruleset, legality.bans]),
            };
            digest(&all.to_string())
        })
    }

    pub fn game(&self) -> Result<&Game, Error> {
        self.compiled.game.as_ref().ok_or_else(|| self.errors(None))
    }

    /// The teams of the setup's own folder.
    pub fn saved_teams(&self) -> &[SavedTeam] {
        &self.compiled.teams[..self.compiled.teams.len() - self.input.outside_teams.len()]
    }

    /// The saved teams, without those that are for other rules or hold a banned entry. Some may have errors.
    pub fn eligible_teams(&self) -> impl Iterator<Item = &SavedTeam> {
        self.saved_teams().iter().filter(|saved| {
            self.compiled.game.as_ref().zip(saved.team.as_ref()).is_none_or(|(game, team)| {
                breach(game, team).is_none() && game.banned_in(team, BannedBy::Request).is_none()
            })
        })
    }

    /// Those of them that have no errors.
    pub fn valid_teams(&self) -> impl Iterator<Item = (&str, &Team)> {
        self.eligible_teams().filter_map(|saved| Some((saved.stem.as_str(), saved.team.as_ref()?)))
    }

    /// The errors of a team, or else of the game.
    pub(super) fn errors(&self, team: Option<&SavedTeam>) -> Error {
        self.errors_of(team.map_or(Scope::Game, |team| Scope::Team(team.stem.clone(), team.extent)))
    }

    pub(crate) fn test_errors(&self) -> Error {
        self.errors_of(Scope::Monsters)
    }

    fn errors_of(&self, scope: Scope) -> Error {
        if let Some(refusal) = &self.compiled.refusal {
            return refusal.clone().into();
        }
        let edits = self.edits.iter().map(Edit::to_string).collect();
        Error::SetupErrors(Box::new(SetupErrors { compiled: Arc::clone(&self.compiled), scope, edits }))
    }
}

/// The start of a text's SHA-256, in hex.
pub fn digest(text: &str) -> String {
    Sha256::digest(text)[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}
