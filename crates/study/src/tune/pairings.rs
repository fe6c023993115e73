//! The most one-sided pairing of a ranking. Entries can all have even means while each routs the next.

use serde::Serialize;

use super::Target;
use crate::statistics::{Estimate, Measure};

/// The points by which a pairing may be further from the target than a mean may.
const SLACK: f64 = 10.0;

#[derive(Clone, Debug, Serialize)]
pub struct Pairing {
    /// The one that scores more is first.
    pub entries: [String; 2],
    pub score: Estimate,
}

#[derive(Debug, Serialize)]
pub struct WorstPairing {
    pub before: Pairing,
    pub after: Pairing,
    /// The most that an entry may score against another. `None` where only draws or turns are aimed at.
    pub limit: Option<f64>,
    pub met: bool,
}

impl Pairing {
    pub(super) fn new(entries: [&str; 2], score: Estimate) -> Self {
        let [one, other] = entries.map(String::from);
        if score.value < 0.5 {
            Self { entries: [other, one], score: score.times(-1.0).plus(1.0) }
        } else {
            Self { entries: [one, other], score }
        }
    }

    pub(super) fn worst(all: &[Self]) -> Option<&Self> {
        all.iter().rev().max_by(|one, other| one.score.value.total_cmp(&other.score.value))
    }

    /// The points by which it is over where a search aims, which is far enough under the limit for other dice.
    pub(super) fn miss(&self, limit: f64) -> f64 {
        (self.score.value - limit + self.score.error.min(0.02)).max(0.0) / Measure::Score.unit()
    }
}

/// Monsters are meant to counter each other, so for them `before` is the worst pairing as it was, which may stay.
pub(super) fn limit(targets: &[Target], tolerance: f64, before: Option<&Pairing>) -> Option<f64> {
    let [low, high] = targets.iter().find(|target| target.measure == Measure::Score)?.band(tolerance);
    let widest = [high, 1.0 - low].into_iter().filter(|end| end.is_finite()).fold(0.5, f64::max);
    let as_it_was =
        before.map_or(0.0, |pairing| pairing.score.interval()[1] + tolerance * Measure::Score.unit());
    Some((widest + SLACK * Measure::Score.unit()).max(as_it_was).min(1.0))
}
