//! A trained player as a file, to share.

use serde::{Deserialize, Serialize};
use tiltyard_player::expert::Weights;

const FORMAT: &str = "tiltyard-player";
const VERSION: u64 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub struct PlayerFile {
    format: String,
    version: u64,
    /// The digest of the game that it was trained on.
    pub game: String,
    /// Of self-play, in the training that saved it.
    pub battles: u64,
    pub(super) weights: Weights,
}

/// Why a text is no player file.
#[derive(Debug, thiserror::Error)]
pub enum PlayerFileError {
    #[error("it is not a player that `tiltyard train` saved")]
    OtherKind,
    #[error("it is of version {0}, which needs a later tiltyard")]
    Newer(u64),
    #[error("it is damaged: {0}")]
    Damaged(String),
}

impl PlayerFile {
    pub(super) fn new(game: &str, battles: u64, weights: Weights) -> Self {
        Self { format: FORMAT.into(), version: VERSION, game: game.into(), battles, weights }
    }

    pub fn read(text: &str) -> Result<Self, PlayerFileError> {
        #[derive(Deserialize)]
        struct Heading {
            version: u64,
        }
        if !text.contains(FORMAT) {
            return Err(PlayerFileError::OtherKind);
        }
        let damaged = |why: serde_json::Error| PlayerFileError::Damaged(why.to_string());
        match serde_json::from_str::<Heading>(text).map_err(damaged)?.version {
            ..=VERSION => serde_json::from_str(text).map_err(damaged),
            newer => Err(PlayerFileError::Newer(newer)),
        }
    }

    pub fn text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}
