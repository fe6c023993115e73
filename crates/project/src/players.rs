//! Gets the AIs of a match-up ready to play.

use tiltyard_player::Player;
use tiltyard_study::{Matchup, Runner};

use crate::{Error, Host};

/// By team, for battles that no study fights.
pub fn players(matchup: &Matchup, host: &dyn Host) -> Result<[Player; 2], Error> {
    Ok(Runner::new(None, host)?.players(matchup)?)
}
