//! Makes a battle ready: a new one, or a saved one to go on with.

use std::path::{Path, PathBuf};

use tiltyard_battle::TeamId;
use tiltyard_compile::dialect::Dialect;
use tiltyard_game::ir::rulings::Rulings;
use tiltyard_game::ir::script::Script;
use tiltyard_player::{Ai, Level};
use tiltyard_study::teams::TeamSpec;
use tiltyard_study::{MatchupSpec, Version};
use tiltyard_syntax::source::Content;

use super::{NewBattle, Start};
use crate::log::{LogError, SavedBattle};
use crate::setup::OpenSetup;
use crate::{Error, Host};

pub struct Prepared {
    pub folder: PathBuf,
    pub version: Version,
    pub spec: MatchupSpec,
    pub index: u64,
    pub past: Option<Past>,
}

/// The part of a battle that was played before.
pub struct Past {
    pub choices: Script,
    /// `None` in a log of version 1.
    pub rulings: Option<Rulings>,
    pub rounds: u32,
    pub turns: u32,
    /// Of the teams.
    pub names: [String; 2],
}

impl Prepared {
    pub fn new(start: &Start, host: &dyn Host) -> Result<Self, Error> {
        match start {
            Start::New(NewBattle { setup, conditions, teams, one_way, index }) => {
                let setup = OpenSetup::new(setup, conditions, host)?;
                let (version, spec) = setup.load_matchup(teams, *one_way)?;
                Ok(Self { folder: setup.folder, version, spec, index: *index, past: None })
            }
            Start::Continue { log, setup, dialect } => Self::continued(log, setup.as_deref(), *dialect, host),
        }
    }

    fn continued(
        path: &Path,
        folder: Option<&Path>,
        dialect: Option<Dialect>,
        host: &dyn Host,
    ) -> Result<Self, Error> {
        let saved = SavedBattle::open(path, host)?;
        let replay = &saved.log.replay;
        let rounds = replay.paused.ok_or_else(|| LogError::NotPaused(path.into()))?;
        let (folder, version) =
            saved.setup(folder, dialect, "name the setup's folder after `battle`", host)?;
        let verification = saved.log.verify(&version.input)?;
        if verification.difference.is_some() {
            return Err(LogError::Differs { path: path.into(), difference: verification.message }.into());
        }
        let labels = TeamId::BOTH.map(|team| format!("(team {} of the log)", team.letter()));
        let teams = labels
            .iter()
            .zip(&replay.teams)
            .take(if replay.enemies.is_some() { 1 } else { 2 })
            .map(|(label, team)| (label.clone(), Content::Text(team.to_string())));
        let [a, b] = labels.clone();
        let turns = replay.events.last().and_then(|event| event["turn"].as_u64()).unwrap_or(0) as u32;
        let names = replay.teams.each_ref().map(|team| team["name"].as_str().unwrap_or_default().into());
        Ok(Self {
            folder,
            version: version.with_outside_teams(teams.collect()),
            spec: MatchupSpec {
                teams: [TeamSpec::Saved(a), replay.enemies.clone().unwrap_or(TeamSpec::Saved(b))],
                fields: replay.fields.clone(),
                seed: replay.seed,
                one_way: replay.one_way,
                // No option can choose another, so it is one that needs no training.
                ai: Ai::both(Level::Normal),
                ..MatchupSpec::default()
            },
            index: replay.battle,
            past: Some(Past {
                choices: replay.script()?,
                rulings: replay.rulings.clone(),
                rounds,
                turns,
                names,
            }),
        })
    }
}
