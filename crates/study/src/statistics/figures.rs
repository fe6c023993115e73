//! The three things that every study measures, and their differences.

use serde::{Serialize, Serializer};

use super::{Estimate, Shifts, Totals, holm};

/// From this share of battles, those that run out of turns are remarked on.
pub const MANY_STALLS: f64 = 0.05;

/// What a study looks at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// The first team's share of the wins, a draw counting half
    #[default]
    Score,
    /// The share of draws
    Draws,
    /// The mean length of a battle
    Turns,
}

impl Measure {
    pub const ALL: [Self; 3] = [Self::Score, Self::Draws, Self::Turns];

    pub fn name(self) -> &'static str {
        ["score", "draws", "turns"][self as usize]
    }

    /// One point of a share, or one turn.
    pub fn unit(self) -> f64 {
        if self == Self::Turns { 1.0 } else { 0.01 }
    }

    /// The measure that a text begins with, by default the score, and the rest of the text.
    pub(crate) fn leading(text: &str) -> (Self, &str) {
        let named = Self::ALL
            .into_iter()
            .find_map(|measure| Some((measure, text.trim().strip_prefix(measure.name())?.trim_start())));
        named.unwrap_or((Self::Score, text.trim()))
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Figures {
    pub battles: u64,
    #[serde(flatten, serialize_with = "as_score")]
    pub score: Estimate,
    pub draw_share: Estimate,
    pub mean_turns: Estimate,
    /// Battles that ran out of turns.
    pub stall_share: f64,
    /// If so, the score says little.
    pub mostly_draws: bool,
}

fn as_score<S: Serializer>(score: &Estimate, serializer: S) -> Result<S::Ok, S::Error> {
    score.serialize_as("score", serializer)
}

impl Figures {
    /// The means over match-ups that were each fought on dice of their own.
    pub fn of(parts: &[Totals]) -> Self {
        let [score, draw_share, mean_turns] = Measure::ALL.map(|measure| Totals::mean(parts, measure));
        let [battles, stalls] = parts
            .iter()
            .fold([0, 0], |[battles, stalls], part| [battles + part.sum.battles, stalls + part.sum.stalls]);
        Self {
            battles: battles as u64,
            score,
            draw_share,
            mean_turns,
            stall_share: stalls as f64 / battles as f64,
            mostly_draws: draw_share.value > 0.5,
        }
    }

    pub fn get(&self, measure: Measure) -> Estimate {
        [self.score, self.draw_share, self.mean_turns][measure as usize]
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Difference {
    #[serde(flatten, serialize_with = "as_delta")]
    pub delta: Estimate,
    /// Beyond chance, allowing for the other differences of its study.
    pub significant: bool,
}

fn as_delta<S: Serializer>(delta: &Estimate, serializer: S) -> Result<S::Ok, S::Error> {
    delta.serialize_as("delta", serializer)
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Differences {
    #[serde(flatten)]
    pub score: Difference,
    pub draw_share: Difference,
    pub mean_turns: Difference,
}

impl Differences {
    pub(crate) const NONE: Self = {
        let none = Difference { delta: Estimate::exact(0.0), significant: false };
        Self { score: none, draw_share: none, mean_turns: none }
    };

    /// Judges them together. `None` stands for two things that are known to be the same.
    pub(crate) fn family(shifts: &[Option<Shifts>]) -> Vec<Self> {
        let [score, draws, turns] = Measure::ALL.map(|measure| {
            let deltas: Vec<_> = shifts
                .iter()
                .map(|shift| shift.map_or(Estimate::exact(0.0), |shift| shift.estimate(measure)))
                .collect();
            let significant = holm(&deltas.iter().map(|delta| delta.p_value(0.0)).collect::<Vec<_>>());
            deltas.into_iter().zip(significant).map(|(delta, significant)| Difference { delta, significant })
        });
        score
            .zip(draws)
            .zip(turns)
            .map(|((score, draw_share), mean_turns)| Self { score, draw_share, mean_turns })
            .collect()
    }

    pub fn get(&self, measure: Measure) -> Difference {
        [self.score, self.draw_share, self.mean_turns][measure as usize]
    }
}
