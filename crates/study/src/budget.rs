//! How many battles a study fights: a count, or as many as an interval of some width needs.

use crate::statistics::{Estimate, Measure};
use crate::{Error, own_seed};

pub const DEFAULT_COUNT: u64 = 10_000;
/// The battles of a pilot run, for each figure.
const PILOT: u64 = 2000;
/// For the pilot's own error in the variance.
const ALLOWANCE: f64 = 1.15;
/// The margin of an interval at 0% or 100%, times its battles.
const MARGIN_AT_THE_BOUNDS: f64 = 10.0;

#[derive(Clone, Copy, Debug, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Budget {
    /// The study's own count.
    Usual,
    Count(u64),
    /// The longest margin that an interval of that measure may have.
    Precision(f64, Measure),
}

impl Budget {
    /// The battles for each of the `parts` match-ups that a figure is the mean of.
    ///
    /// `pilot` is given a seed and such a count. Its battles are thrown away: a run that stopped
    /// when its own interval looked narrow would favour runs that happened to agree.
    pub fn count(
        self,
        usual: u64,
        parts: usize,
        seed: i64,
        pilot: impl FnOnce(i64, u64, Measure) -> Result<Vec<Estimate>, Error>,
    ) -> Result<u64, Error> {
        let each = |total: u64| (total / parts.max(1) as u64).max(8).next_multiple_of(2);
        let (wanted, measure) = match self {
            Self::Usual => return Ok(each(usual)),
            Self::Count(count) => return Ok(count),
            Self::Precision(wanted, measure) => (wanted, measure),
        };
        let figures = pilot(own_seed(seed, "pilot"), each(PILOT), measure)?;
        let ratio = figures.iter().map(Estimate::margin).fold(0.0, f64::max) / wanted;
        let least =
            if measure == Measure::Turns { 0.1 } else { MARGIN_AT_THE_BOUNDS / wanted / PILOT as f64 };
        let count = each(PILOT) as f64 * (ALLOWANCE * ratio * ratio).max(least);
        Ok((count.min(1e15).ceil() as u64).max(8).next_multiple_of(2))
    }
}
