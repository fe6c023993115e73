//! The levels of AI, which configs and tests name.

use std::str::FromStr;

/// How well a side is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Level {
    /// Picks uniformly among its usable moves and their targets, and never switches by choice.
    Easy,
    /// Picks the move that looks best now: expected damage, finishing blows, healing when it pays.
    #[default]
    Normal,
    /// Plays as [`Level::Normal`].
    Hard,
    /// Picks its first usable move, target and replacement. A ruler for the other levels.
    FirstUsable,
}

impl Level {
    /// One level for both teams, or two with a comma between them.
    pub(crate) fn pair(text: &str) -> Result<[Self; 2], String> {
        let (a, b) = text.split_once(',').unwrap_or((text, text));
        Ok([a.trim().parse()?, b.trim().parse()?])
    }

    /// Whether it plays the same in every release.
    pub(crate) fn is_frozen(self) -> bool {
        matches!(self, Self::Easy | Self::FirstUsable)
    }

    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
            Self::FirstUsable => "first-usable",
        }
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let level = [Self::Easy, Self::Normal, Self::Hard, Self::FirstUsable]
            .into_iter()
            .find(|it| it.name().eq_ignore_ascii_case(text));
        level.ok_or_else(|| "an AI level is `easy`, `normal`, `hard` or `first-usable`".into())
    }
}
