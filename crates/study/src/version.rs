//! One version of a setup: its texts after some edits, compiled.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use sha2::{Digest, Sha256};
use tiltyard_compile::edit::Edit;
use tiltyard_compile::{Compiled, Goal, Input, Legality, SavedTeam, compile};
use tiltyard_game::ir::{BannedBy, Game, Team, Tracing};
use tiltyard_syntax::json;
use tiltyard_syntax::source::Content;

use crate::error::Scope;
use crate::metagame::{Mixture, StoredMixture};
use crate::players::game_digest;
use crate::teams::breach;
use crate::{Error, SetupErrors};

#[derive(Clone, Debug)]
pub struct Version {
    pub input: Input,
    /// What was done to the files' texts.
    pub edits: Vec<Edit>,
    pub compiled: Arc<Compiled>,
    digest: OnceLock<String>,
    game_digest: OnceLock<String>,
    /// The version that it is a change of, whose player its own is adapted from.
    basis: Option<Arc<Basis>>,
    /// Set if its formulas are traced.
    untraced: Option<Arc<Version>>,
    /// What the team `meta` stands for, in it and in the versions that are made from it; and the same in its own game.
    carried_meta_teams: Option<Arc<(String, StoredMixture)>>,
    meta_teams: OnceLock<Arc<MetaTeams>>,
}

/// The teams of a metagame, with a digest of all that they depend on.
#[derive(Debug)]
pub struct MetaTeams {
    pub(crate) key: String,
    pub(crate) mixture: Mixture,
}

/// A version that is compiled only if a player needs it.
#[derive(Debug)]
struct Basis {
    input: Input,
    basis: Option<Arc<Basis>>,
    version: OnceLock<Version>,
}

impl Basis {
    fn of(version: &Version) -> Arc<Self> {
        Self { input: version.input.clone(), basis: version.basis.clone(), version: version.clone().into() }
            .into()
    }

    fn new(input: Input, basis: Option<Arc<Self>>) -> Arc<Self> {
        Self { input, basis, version: OnceLock::new() }.into()
    }

    /// It and its own bases, each with the same change to its input.
    fn changed(&self, change: &dyn Fn(&mut Input)) -> Arc<Self> {
        let mut input = self.input.clone();
        change(&mut input);
        Self::new(input, self.basis.as_ref().map(|basis| basis.changed(change)))
    }
}

impl Version {
    /// Its tests are left out.
    pub fn new(input: Input, edits: &[Edit]) -> Result<Self, Error> {
        let input = input.without_tests();
        let basis = (!edits.is_empty() || !input.legality.bans.is_empty()).then(|| {
            Basis::new(
                Input { legality: Legality { bans: Vec::new(), ..input.legality.clone() }, ..input.clone() },
                None,
            )
        });
        Ok(Self { basis, ..Self::after(input, edits)? })
    }

    fn after(mut input: Input, edits: &[Edit]) -> Result<Self, Error> {
        edits.iter().try_for_each(|edit| tiltyard_compile::edit::apply(&mut input, edit))?;
        Ok(Self::compile(input, edits.into(), Tracing::Off))
    }

    /// As a change of an earlier version.
    pub fn since(self, earlier: &Self) -> Self {
        Self { basis: Some(Basis::of(earlier)), ..self }.with_meta_teams_of(earlier)
    }

    /// With the metagame that the other's team `meta` stands for.
    pub fn with_meta_teams_of(self, other: &Self) -> Self {
        Self { carried_meta_teams: other.carried_meta_teams.clone(), meta_teams: OnceLock::new(), ..self }
    }

    pub(crate) fn with_meta_teams(&self, meta_teams: Arc<(String, StoredMixture)>) -> Self {
        Self { carried_meta_teams: Some(meta_teams), meta_teams: OnceLock::new(), ..self.clone() }
    }

    pub(crate) fn meta_teams(&self) -> Result<&Arc<MetaTeams>, Error> {
        let (game, (key, stored)) =
            (self.game()?, self.carried_meta_teams.as_deref().ok_or(Error::NoMetagame)?);
        Ok(self
            .meta_teams
            .get_or_init(|| MetaTeams { key: key.clone(), mixture: stored.in_game(game) }.into()))
    }

    /// The version that it is a change of, under its own bans. `None` if it differs from that only by them.
    pub(crate) fn before_edits(&self) -> Option<Cow<'_, Self>> {
        let (basis, legality) = (self.basis()?, &self.input.legality);
        if basis.input.legality.bans == legality.bans {
            return Some(Cow::Borrowed(basis));
        }
        let input = Input { legality: legality.clone(), ..basis.input.clone() };
        Self::new(input, &[])
            .ok()
            .filter(|before| before.compiled.game.is_some() && before.game_digest() != self.game_digest())
            .map(Cow::Owned)
    }

    /// The version that it is a change of, unless that has errors.
    pub(crate) fn basis(&self) -> Option<&Self> {
        let Basis { input, basis, version } = self.basis.as_deref()?;
        let compile =
            || Self { basis: basis.clone(), ..Self::compile(input.clone(), Vec::new(), Tracing::Off) };
        Some(version.get_or_init(compile)).filter(|version| version.compiled.game.is_some())
    }

    pub(crate) fn untraced(&self) -> &Self {
        self.untraced.as_deref().unwrap_or(self)
    }

    pub fn edited(&self, edits: &[Edit]) -> Result<Self, Error> {
        if edits.is_empty() {
            return Ok(self.clone());
        }
        let edited = Self::after(self.input.clone().without_tests(), edits)?.since(self);
        Ok(Self { edits: [&self.edits, edits].concat(), ..edited })
    }

    /// With more teams, each under the name that asks for it.
    pub fn with_outside_teams(mut self, teams: Vec<(String, Content)>) -> Self {
        if teams.is_empty() {
            return self;
        }
        let basis = self.basis.map(|basis| basis.changed(&|input| input.outside_teams.extend(teams.clone())));
        self.input.outside_teams.extend(teams);
        Self {
            basis,
            carried_meta_teams: self.carried_meta_teams,
            ..Self::compile(self.input, self.edits, Tracing::Off)
        }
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
        let untraced = Some(Arc::new(self.untraced().clone()));
        Self { untraced, ..Self::compile(self.input.clone(), self.edits.clone(), tracing) }
            .with_meta_teams_of(self)
    }

    pub fn compile(input: Input, edits: Vec<Edit>, tracing: Tracing) -> Self {
        // Images play no part in a battle.
        let compiled = compile(input.clone(), &|image| Some(image.into()), Goal::Run(tracing));
        Self {
            input,
            edits,
            compiled: compiled.into(),
            digest: OnceLock::new(),
            game_digest: OnceLock::new(),
            basis: None,
            untraced: None,
            carried_meta_teams: None,
            meta_teams: OnceLock::new(),
        }
    }

    /// A digest of the compiled game, without its teams. It is empty if there are errors.
    pub fn game_digest(&self) -> &str {
        self.game_digest
            .get_or_init(|| self.untraced().compiled.game.as_ref().map(game_digest).unwrap_or_default())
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

    /// The saved teams, without the enemies', and those that are for other rules or hold a banned entry. Some may have errors.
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

    pub(crate) fn errors_of(&self, scope: Scope) -> Error {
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
