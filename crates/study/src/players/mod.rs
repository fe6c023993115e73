//! Makes the AIs of a match-up ready to play.

mod adapting;
mod curve;
mod digest;
mod experts;
mod file;
pub(crate) mod lists;
mod task;

use std::sync::Arc;

pub use curve::{CurvePoint, Training, train};
pub(crate) use digest::game_digest;
pub(crate) use experts::Experts;
pub use experts::PlayerCache;
pub use file::{PlayerFile, PlayerFileError};
use serde_json::json;
use task::TrainingTask;
use tiltyard_battle::TeamId;
use tiltyard_game::ir::Member;
use tiltyard_player::{Ai, Level, Listed, POLICY_VERSION, Player, Policies};

use tiltyard_player::outside::SeatedAgent;

use crate::stepping::spaces_of;
use crate::{Error, Matchup, Runner};

impl Runner<'_> {
    /// By team.
    pub fn players(&self, matchup: &Matchup) -> Result<[Player; 2], Error> {
        Ok([self.player_of_team(matchup, TeamId::A)?, self.player_of_team(matchup, TeamId::B)?])
    }

    /// A digest of the game, the conditions and the players of a match-up of random teams, but not of its seed.
    pub(crate) fn players_key(&self, matchup: &Matchup) -> Result<String, Error> {
        let of_ai = |ai: &Ai| {
            Ok(match ai {
                Ai::Level(_) => json!([ai]),
                Ai::List(_) => json!([ai, matchup.version.digest()]),
                Ai::File(path) => json!(self.player_file(path)?.weights),
                Ai::Agent(name) => return Err(Error::AgentInStudy(name.to_string())),
            })
        };
        let ais = matchup.ai.iter().map(of_ai).collect::<Result<Vec<_>, Error>>()?;
        Ok(crate::digest(&json!([TrainingTask::of(matchup)?.key(), POLICY_VERSION, ais]).to_string()))
    }

    /// With team A in the first seat.
    pub fn policies(&self, matchup: &Matchup) -> Result<Policies<'_>, Error> {
        Ok(self.policies_of(self.players(matchup)?))
    }

    pub(crate) fn policies_of(&self, players: [Player; 2]) -> Policies<'_> {
        Policies::new(players).until(&self.progress)
    }

    /// Its AI, behind the priority lists that its members follow.
    fn player_of_team(&self, matchup: &Matchup, team: TeamId) -> Result<Player, Error> {
        let (game, ai, source) =
            (matchup.game, &matchup.ai[team as usize], matchup.teams[team as usize].source);
        // What learns a run is the party's player. An enemy that is an `expert` is the game's own.
        let general;
        let matchup = if team == TeamId::B && matchup.has_party() {
            general = Matchup::without_teams(matchup.version, &Default::default())?;
            &general
        } else {
            matchup
        };
        let shared = if let Ai::List(name) = ai { Some(lists::find_list(game, name)?) } else { None };
        let own = source.lists();
        if own.is_empty() && shared.is_none() {
            return self.player(matchup, ai);
        }
        let mut otherwise = Vec::new();
        for (list, level) in own.into_iter().filter_map(|list| Some((list, game.lists[list].otherwise?))) {
            otherwise.push((list, self.player_of_level(matchup, level)?));
        }
        let has_level =
            |member: &Member| member.list.is_some_and(|list| game.lists[list].otherwise.is_some());
        // An AI that is never asked is not worth training.
        let is_idle = matchup.campaign().is_none()
            && source.fixed().is_some_and(|team| team.members.iter().all(has_level));
        let last = if is_idle { Player::Normal } else { self.player(matchup, ai)? };
        Ok(Player::Listed(Arc::new(Listed { otherwise, shared, last })))
    }

    /// For a list, the level that it falls back on.
    fn player(&self, matchup: &Matchup, ai: &Ai) -> Result<Player, Error> {
        match ai {
            &Ai::Level(level) => self.player_of_level(matchup, level),
            Ai::List(name) => {
                let list = &matchup.game.lists[lists::find_list(matchup.game, name)?];
                self.player_of_level(matchup, list.otherwise.unwrap_or(Level::Normal))
            }
            Ai::File(path) => {
                Ok(Player::Expert(Arc::new(self.player_file(path)?.weights.expert(matchup.game))))
            }
            Ai::Agent(name) => {
                let agent = self.agents.get(name).ok_or_else(|| Error::NoAgent(name.to_string()))?;
                Ok(Player::Agent(SeatedAgent { agent: Arc::clone(agent), spaces: spaces_of(matchup) }.into()))
            }
        }
    }

    fn player_file(&self, path: &str) -> Result<&PlayerFile, Error> {
        let given = || self.player_files.keys().map(|path| &**path).collect::<Vec<_>>();
        self.player_files
            .get(path)
            .map(|file| &**file)
            .ok_or_else(|| Error::unknown("player file", path, "the files are", &given()))
    }

    fn player_of_level(&self, matchup: &Matchup, level: Level) -> Result<Player, Error> {
        Ok(match level {
            Level::Easy => Player::Easy,
            Level::Normal => Player::Normal,
            Level::Hard => Player::Hard,
            Level::FirstUsable => Player::FirstUsable,
            Level::Search(playouts) => Player::Search(playouts),
            Level::Expert => Player::Expert(
                match matchup.teams.iter().find_map(|team| team.source.mixture()?.player.clone()) {
                    Some(of_metagame) => of_metagame,
                    None => self.experts.get(self, &TrainingTask::of(matchup)?)?,
                },
            ),
        })
    }
}
