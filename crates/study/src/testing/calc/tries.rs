//! Repeats a trial for every way that the dice can fall, or for a sample, and makes figures of the records.
//!
//! One **try** fixes the rolls that are continuous, and follows every path through the other draws. Without such rolls
//! one try is exact. Where the paths are too many, a try is one battle with all its dice left to chance.

use serde::Serialize;
use tiltyard_battle::engine::{Luck, Seed, Walk};

use super::ledger::Record;
use super::situation::Situation;
use super::trial::Trial;
use crate::Error;
use crate::statistics::Estimate;

/// The most paths that are followed, where one try is enough and where it is not.
const MAX_PATHS: usize = 2048;
const MAX_PATHS_WITH_ROLLS: usize = 64;
/// Tries with more paths than this are fewer in proportion, as each says more.
const USUAL_PATHS: u64 = 8;
/// The work that is allowed for each try that is asked for, so that a move of a million hits has fewer.
const WORK_A_TRY: u64 = 2000;
const MAX_WORK_OF_PATHS: u64 = 200_000;
const FEWEST_TRIES: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Figure {
    #[serde(flatten)]
    pub estimate: Estimate,
    /// `None` if it is exact.
    pub tries: Option<u64>,
}

impl Figure {
    pub(super) fn exact(value: f64) -> Self {
        // A sum of products of probabilities is a hair off.
        Self { estimate: Estimate::exact(format!("{value:.11e}").parse().unwrap_or(value)), tries: None }
    }

    pub fn value(&self) -> f64 {
        self.estimate.value
    }
}

struct Try {
    /// Each with its probability.
    paths: Vec<(f64, Record)>,
    has_rolled: bool,
    /// Whether every path was followed.
    is_complete: bool,
    work: u64,
}

impl Try {
    fn mean(&self, of: impl Fn(&Record) -> f64) -> f64 {
        self.paths.iter().map(|(probability, record)| probability * of(record)).sum()
    }
}

/// A trial that is known to have few enough paths.
pub(super) struct Probed<'g> {
    trial: Trial<'g>,
    /// With the lowest rolls, and with the highest if there are any rolls.
    extremes: Vec<Try>,
}

pub(super) struct Tries {
    /// At least one.
    sample: Vec<Try>,
    /// These are not at random, so they count towards ranges only.
    extremes: Vec<Try>,
}

impl<'g> Situation<'g> {
    pub fn tries(&self, trial: Trial<'g>, count: u64) -> Result<Tries, Error> {
        match self.probe(trial)? {
            Some(probed) => self.follow_paths(probed, count),
            None => self.sample(trial, count),
        }
    }

    /// `None` if it has too many paths to follow.
    pub fn probe(&self, trial: Trial<'g>) -> Result<Option<Probed<'g>>, Error> {
        let mut extremes = vec![self.one_try(trial, Luck::Lowest, 0, true)?];
        if extremes[0].is_complete && extremes[0].has_rolled {
            extremes.push(self.one_try(trial, Luck::Highest, 0, true)?);
        }
        Ok(extremes.iter().all(|extreme| extreme.is_complete).then_some(Probed { trial, extremes }))
    }

    pub fn follow_paths(&self, Probed { trial, extremes }: Probed<'g>, count: u64) -> Result<Tries, Error> {
        if !extremes[0].has_rolled {
            return Ok(Tries { sample: extremes, extremes: Vec::new() });
        }
        let paths = extremes.iter().map(|extreme| extreme.paths.len() as u64).fold(USUAL_PATHS, u64::max);
        Ok(Tries { sample: self.random_tries(trial, count * USUAL_PATHS / paths, true)?, extremes })
    }

    /// With all the dice left to chance.
    pub fn sample(&self, trial: Trial<'g>, count: u64) -> Result<Tries, Error> {
        let lowest = self.one_try(trial, Luck::Lowest, 0, false)?;
        if lowest.is_complete && !lowest.has_rolled {
            return Ok(Tries { sample: vec![lowest], extremes: Vec::new() });
        }
        let extremes = vec![lowest, self.one_try(trial, Luck::Highest, 0, false)?];
        Ok(Tries { sample: self.random_tries(trial, count, false)?, extremes })
    }

    fn random_tries(&self, trial: Trial<'g>, count: u64, is_forking: bool) -> Result<Vec<Try>, Error> {
        let (mut tries, mut work) = (Vec::new(), 0);
        for index in 0.. {
            if index >= FEWEST_TRIES && (index >= count || work > self.count * WORK_A_TRY) {
                break;
            }
            let next = self.one_try(trial, Luck::Random, index, is_forking)?;
            work += next.work;
            tries.push(next);
        }
        Ok(tries)
    }

    fn one_try(&self, trial: Trial<'g>, luck: Luck, index: u64, is_forking: bool) -> Result<Try, Error> {
        let seed = Seed::new(0).child(index);
        self.fighting(trial, |fighting| {
            let mut made = Try { paths: Vec::new(), has_rolled: false, is_complete: true, work: 0 };
            fighting.battle.dice_mut().follow(Walk::new(luck, is_forking, seed));
            loop {
                let record = fighting.fight(seed)?;
                let Some(walk) = fighting.battle.dice_mut().walk() else { return Ok(made) };
                (made.has_rolled, made.is_complete) = (walk.has_rolled, !walk.has_skipped);
                made.work += record.work;
                made.paths.push((walk.probability, record));
                let most = if walk.has_rolled { MAX_PATHS_WITH_ROLLS } else { MAX_PATHS };
                walk.is_forking &= made.paths.len() < most && made.work < MAX_WORK_OF_PATHS;
                if !walk.advance() {
                    return Ok(made);
                }
            }
        })
    }
}

impl Tries {
    fn all(&self) -> impl Iterator<Item = &Try> {
        self.sample.iter().chain(&self.extremes)
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.all().flat_map(|one| &one.paths).map(|(_, record)| record)
    }

    /// The least and the most.
    pub fn range<T: Ord + Copy + Default>(&self, of: impl Fn(&Record) -> T) -> [T; 2] {
        self.range_of_some(|record| Some(of(record))).unwrap_or_default()
    }

    /// The same over the records that have a value.
    pub fn range_of_some<T: Ord + Copy>(&self, of: impl Fn(&Record) -> Option<T>) -> Option<[T; 2]> {
        let ends = self.records().filter_map(of).map(|value| [value; 2]);
        ends.reduce(|[low, high], [value, _]| [low.min(value), high.max(value)])
    }

    pub fn mean(&self, of: impl Fn(&Record) -> i64) -> Figure {
        self.figure(|record| of(record) as f64, self.range(&of).map(|end| end as f64))
    }

    pub fn chance(&self, of: impl Fn(&Record) -> bool) -> Figure {
        self.figure(|record| of(record).into(), [0.0, 1.0])
    }

    /// The mean over the records that have a value.
    pub fn mean_of_some(&self, of: impl Fn(&Record) -> Option<f64>) -> Option<f64> {
        let total = |of: &dyn Fn(&Record) -> f64| self.sample.iter().map(|one| one.mean(of)).sum::<f64>();
        let (first, share) = (self.records().find_map(&of)?, total(&|record| of(record).is_some().into()));
        let varies = share > 0.0 && self.records().filter_map(&of).any(|value| value != first);
        Some(if varies {
            Figure::exact(total(&|record| of(record).unwrap_or(0.0)) / share).value()
        } else {
            first
        })
    }

    /// It is exact if every path was followed, and the rolls made no difference to it: not even the extreme ones.
    fn figure(&self, of: impl Fn(&Record) -> f64, bounds: [f64; 2]) -> Figure {
        let first = self.sample[0].mean(&of);
        if self.all().all(|one| one.is_complete && (one.mean(&of) - first).abs() <= 1e-10 * first.abs()) {
            return Figure::exact(first);
        }
        let values: Vec<_> =
            self.sample.iter().map(|one| one.mean(&of).clamp(bounds[0], bounds[1])).collect();
        Figure { estimate: Estimate::of_samples(&values, bounds), tries: Some(values.len() as u64) }
    }
}
