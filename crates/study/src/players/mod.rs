//! Makes the AIs of a match-up ready to play.

use std::sync::Arc;

use tiltyard_player::expert::Expert;
use tiltyard_player::{Ai, Level, Player, Policies};

use crate::{Error, Matchup, Runner};

impl Runner<'_> {
    /// By team.
    pub fn players(&self, matchup: &Matchup) -> Result<[Player; 2], Error> {
        Ok([self.player(matchup, &matchup.ai[0])?, self.player(matchup, &matchup.ai[1])?])
    }

    /// With team A in the first seat.
    pub fn policies(&self, matchup: &Matchup) -> Result<Policies<'_>, Error> {
        Ok(Policies::new(self.players(matchup)?).until(&self.progress))
    }

    fn player(&self, matchup: &Matchup, ai: &Ai) -> Result<Player, Error> {
        match ai {
            &Ai::Level(level) => self.player_of_level(matchup, level),
            Ai::List(name) | Ai::File(name) => Err(Error::unknown("AI", name, "the levels are", &[])),
        }
    }

    fn player_of_level(&self, matchup: &Matchup, level: Level) -> Result<Player, Error> {
        Ok(match level {
            Level::Easy => Player::Easy,
            Level::Normal => Player::Normal,
            Level::Hard => Player::Hard,
            Level::FirstUsable => Player::FirstUsable,
            Level::Search(playouts) => Player::Search(playouts),
            Level::Expert => Player::Expert(Arc::new(Expert::untrained(matchup.game))),
        })
    }
}
