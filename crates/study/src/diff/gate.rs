//! The limit on a change, and when enough battles have been fought to hold a change to it.

use serde::{Deserialize, Serialize};

use crate::statistics::{Differences, Estimate, Measure};

/// The standard errors by which a change must clear the limit to be settled early. That for a failure allows for
/// tens of thousands of match-ups.
const SURELY_OVER: f64 = 5.0;
const SURELY_UNDER: f64 = 3.0;
/// By measure, the narrowest margin that a limit calls for, in points or turns.
const FINEST: [f64; 3] = [1.5, 1.5, 0.25];

/// The largest change that passes: `5` points of score, `draws=2` points, or `turns=10`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gate {
    pub measure: Measure,
    pub limit: f64,
}

/// Which way a figure must move to count against a gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Either,
    Up,
    Down,
}

/// By measure. `None` where a match-up says nothing about one.
pub type Directions = [Option<Direction>; 3];

#[derive(Debug, thiserror::Error)]
#[error("write a number of points, or `draws=POINTS`, or `turns=TURNS`")]
pub struct GateError;

impl std::str::FromStr for Gate {
    type Err = GateError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (measure, rest) = Measure::leading(text);
        let limit = rest
            .trim_start_matches('=')
            .trim_end_matches('%')
            .trim()
            .parse()
            .ok()
            .filter(|limit: &f64| *limit >= 0.0);
        Ok(Self { measure, limit: limit.ok_or(GateError)? })
    }
}

impl Gate {
    /// A change in points or turns, turned so that more is worse.
    fn size(&self, delta: Estimate, directions: Directions) -> Option<Estimate> {
        let sign = match directions[self.measure as usize]? {
            Direction::Either => delta.value.signum(),
            Direction::Up => 1.0,
            Direction::Down => -1.0,
        };
        Some(delta.times(sign / self.measure.unit()))
    }

    /// Whether a change is over the limit, and beyond chance.
    pub fn stops(&self, differences: &Differences, directions: Directions) -> bool {
        let difference = differences.get(self.measure);
        difference.significant
            && self.size(difference.delta, directions).is_some_and(|size| size.value > self.limit)
    }

    /// Whether a change is clear of the limit, or else known so closely that its value may decide. One that would
    /// fail is looked at twice as closely, so that luck fails none however many there are.
    pub(super) fn is_settled(&self, delta: Estimate, directions: Directions) -> bool {
        self.size(delta, directions).is_none_or(|size| {
            let margin = (self.limit / 2.0).max(FINEST[self.measure as usize]);
            size.interval_at(SURELY_UNDER)[1] <= self.limit && size.error.is_finite()
                || size.interval_at(SURELY_OVER)[0] > self.limit
                || size.margin() <= if size.value > self.limit { margin / 2.0 } else { margin }
        })
    }
}
