//! What a tuning aims at: `0.5`, `45%..55%`, `draws<0.02` or `turns=20..30`.

use std::str::FromStr;

use serde::Serialize;

use crate::statistics::{Estimate, Measure};

#[derive(Clone, Copy, Debug, Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    pub measure: Measure,
    /// `None` where it is open. The two are equal for one value.
    pub low: Option<f64>,
    pub high: Option<f64>,
}

#[derive(Debug, thiserror::Error)]
pub enum TargetError {
    #[error("{0} is out of range; a share is from 0 to 1, or has a `%`")]
    OutOfRange(String),
    #[error("write a target like `0.5`, `45%..55%`, `draws<0.02` or `turns=20..30`")]
    Unreadable,
    #[error("a band goes from its lower end to its higher")]
    Reversed,
    #[error("nothing is under 0; for none at all, write `<=0`")]
    UnderZero,
}

impl FromStr for Target {
    type Err = TargetError;

    fn from_str(text: &str) -> Result<Self, TargetError> {
        let (measure, rest) = Measure::leading(text);
        let number = |text: &str| {
            let (digits, scale) = text.trim().strip_suffix('%').map_or((text, 1.0), |digits| (digits, 100.0));
            match digits.trim().parse::<f64>().map(|value| value / scale) {
                Ok(share @ 0.0..=1.0) => Ok(Some(share)),
                Ok(turns @ 0.0..=1e6) if measure == Measure::Turns => Ok(Some(turns)),
                Ok(_) => Err(TargetError::OutOfRange(text.trim().into())),
                Err(_) => Err(TargetError::Unreadable),
            }
        };
        let bound = rest.trim_start_matches(['<', '>', '=']);
        let (low, high) = match (rest.chars().next(), bound.split_once("..")) {
            (Some('<'), _) => (None, number(bound)?),
            (Some('>'), _) => (number(bound)?, None),
            (_, Some((low, high))) => (number(low)?, number(high)?),
            _ => (number(bound)?, number(bound)?),
        };
        if low.zip(high).is_some_and(|(low, high)| low > high) {
            return Err(TargetError::Reversed);
        }
        if rest.starts_with('<') && !rest.starts_with("<=") && high == Some(0.0) {
            return Err(TargetError::UnderZero);
        }
        Ok(Self { measure, low, high })
    }
}

impl Target {
    /// What meets it. One value is given `tolerance` on either side: points of a share, or percent
    /// of a length.
    pub fn band(&self, tolerance: f64) -> [f64; 2] {
        let (low, high) = (self.low.unwrap_or(f64::NEG_INFINITY), self.high.unwrap_or(f64::INFINITY));
        let slack = if low == high { tolerance * self.point() } else { 0.0 };
        [low - slack, high + slack]
    }

    /// One point on its scale.
    pub(super) fn point(&self) -> f64 {
        0.01 * if self.measure == Measure::Turns {
            self.high.or(self.low).unwrap_or(1.0).max(1.0)
        } else {
            1.0
        }
    }

    /// How many points a value lies above where the search aims, or below if negative. It aims `near` points from one value, and far
    /// enough inside a band that other dice leave it there.
    pub(super) fn miss(&self, Estimate { value, error, .. }: Estimate, near: f64) -> f64 {
        let [low, high] = self.band(near);
        let top = if self.measure == Measure::Turns { f64::INFINITY } else { 1.0 };
        let room = if self.low == self.high {
            0.0
        } else {
            (2.5 * error).min(value.max(1.0)).min((high.min(top) - low.max(0.0)) / 2.5)
        };
        ((value - (high - room)).max(0.0) - (low + room - value).max(0.0)) / self.point()
    }
}
