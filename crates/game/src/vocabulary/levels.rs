//! The AIs that configs, tests and commands name.

use std::str::FromStr;
use std::sync::Arc;

pub const USUAL_PLAYOUTS: u32 = 1000;
pub const MAX_PLAYOUTS: u32 = 1_000_000;
/// Of the files that `train` saves.
pub const PLAYER_FILE_ENDING: &str = "player";

const AGENT_PREFIX: &str = "agent:";

/// How well a side is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    Easy,
    Normal,
    Hard,
    FirstUsable,
    /// With its playouts for each decision.
    Search(u32),
    /// Trained by self-play on the game.
    #[default]
    Expert,
}

impl Level {
    /// One level for both teams, or two with a comma between them.
    pub fn pair(text: &str) -> Result<[Self; 2], LevelError> {
        let (a, b) = text.split_once(',').unwrap_or((text, text));
        Ok([a.trim().parse()?, b.trim().parse()?])
    }

    /// Whether it plays the same in every release.
    pub fn is_frozen(self) -> bool {
        matches!(self, Self::Easy | Self::FirstUsable)
    }

    /// Without a search's playouts.
    pub fn word(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
            Self::FirstUsable => "first-usable",
            Self::Search(_) => "search",
            Self::Expert => "expert",
        }
    }

    /// As the command line takes it.
    pub fn name(self) -> String {
        if let Self::Search(playouts) = self {
            format!("{}:{playouts}", self.word())
        } else {
            self.word().into()
        }
    }
}

/// Why a text is no level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LevelError {
    #[error("an AI level is `easy`, `normal`, `hard`, `expert`, `search[:PLAYOUTS]` or `first-usable`")]
    Unknown,
    #[error("a search takes from 1 to {MAX_PLAYOUTS} playouts")]
    Playouts,
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        let (word, playouts) =
            text.split_once(':').map_or((text, None), |(word, playouts)| (word, Some(playouts)));
        let all = [
            Self::Easy,
            Self::Normal,
            Self::Hard,
            Self::Expert,
            Self::FirstUsable,
            Self::Search(USUAL_PLAYOUTS),
        ];
        match (all.into_iter().find(|level| level.word().eq_ignore_ascii_case(word)), playouts) {
            (Some(level), None) => Ok(level),
            (Some(Self::Search(_)), Some(playouts)) => {
                let playouts = playouts.parse().ok().filter(|count| (1..=MAX_PLAYOUTS).contains(count));
                playouts.map(Self::Search).ok_or(LevelError::Playouts)
            }
            _ => Err(LevelError::Unknown),
        }
    }
}

/// Who plays a team.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ai {
    /// One of the levels.
    Level(Level),
    /// One of the game's priority lists, by its name.
    List(Arc<str>),
    /// The path of a player that `train` has saved.
    File(Arc<str>),
    /// One that the program which runs a job brings, by its name. It is written `agent:NAME`.
    Agent(Arc<str>),
}

impl Ai {
    /// One for both teams, or two with a comma between them.
    pub fn pair(text: &str) -> Result<[Self; 2], LevelError> {
        let (a, b) = text.split_once(',').unwrap_or((text, text));
        Ok([a.trim().parse()?, b.trim().parse()?])
    }

    /// That level for both teams.
    pub fn both(level: Level) -> [Self; 2] {
        [level; 2].map(Self::Level)
    }

    /// As the command line takes it.
    pub fn name(&self) -> String {
        match self {
            Self::Level(level) => level.name(),
            Self::List(name) | Self::File(name) => name.to_string(),
            Self::Agent(name) => format!("{AGENT_PREFIX}{name}"),
        }
    }
}

impl Default for Ai {
    fn default() -> Self {
        Self::Level(Level::default())
    }
}

impl From<Level> for Ai {
    fn from(level: Level) -> Self {
        Self::Level(level)
    }
}

impl PartialEq<Level> for Ai {
    fn eq(&self, level: &Level) -> bool {
        *self == Self::Level(*level)
    }
}

impl FromStr for Ai {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        if let Some(name) = text.strip_prefix(AGENT_PREFIX) {
            return Ok(Self::Agent(name.into()));
        }
        if text.rsplit_once('.').is_some_and(|(_, ending)| ending.eq_ignore_ascii_case(PLAYER_FILE_ENDING)) {
            return Ok(Self::File(text.into()));
        }
        match text.parse() {
            // Only a game can tell whether it has such a list.
            Err(LevelError::Unknown) if !text.is_empty() && !text.contains([',', ':']) => {
                Ok(Self::List(text.into()))
            }
            level => level.map(Self::Level),
        }
    }
}

impl serde::Serialize for Ai {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&self.name())
    }
}

impl<'de> serde::Deserialize<'de> for Ai {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
    }
}
