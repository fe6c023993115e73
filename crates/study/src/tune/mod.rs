//! Finds the smallest change of some values that brings figures to their targets.

mod cast;
mod descent;
mod pairings;
mod parameter;
mod repair;
mod target;

use std::collections::BTreeMap;

pub use cast::{Reason, Unmended};
use descent::{Descent, GridPoint, Miss};
pub use pairings::{Pairing, WorstPairing};
use parameter::{Parameter, edits_at};
use serde::Serialize;
use serde_json::{Map, Value};
pub use target::{Target, TargetError};
use tiltyard_compile::edit::Edit;

use crate::matrix::{self, Entries, Selection};
use crate::statistics::{Estimate, Figures, Measure, holm};
use crate::{Axis, Budget, Conditions, Error, Matchup, MatchupSpec, NamedMatchup, Runner, Version, own_seed};

/// The battles behind each figure at each point tried, if there is one figure and if there are several.
const USUAL_COUNTS: [u64; 2] = [6000, 2000];
/// The points by which a target of one value may be missed, likewise.
const USUAL_TOLERANCES: [f64; 2] = [2.0, 5.0];
/// The points from a target of one value within which the smaller change wins, with one parameter and with
/// several.
const NEAR: [f64; 2] = [0.25, 0.75];
/// About how many points a search tries for each parameter.
const USUAL_TRIALS: usize = 16;
/// The confirmation has this many times the battles.
const CONFIRMATION: u64 = 3;

/// Whose figures are held to the targets.
#[derive(Clone, Debug)]
pub enum Subject {
    Matchups(Vec<NamedMatchup>),
    /// Each entry, against all the others.
    Matrix(Selection),
    /// One monster, against each of the others.
    Monster(String, Selection),
    /// No species is to be strong or weak in the metagame. It takes no targets.
    Cast,
}

pub struct TunePlan<'a> {
    pub axes: &'a [Axis],
    pub targets: &'a [Target],
    pub tolerance: Option<f64>,
    pub subject: Subject,
    pub spec: MatchupSpec,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TuningStatus {
    /// On fresh dice every figure meets its target.
    Reached,
    /// Some miss it, by no more than chance explains.
    Unconfirmed,
    /// At the best point found, some surely miss it.
    OutOfReach,
}

#[derive(Debug, Serialize)]
pub struct Tuning {
    pub conditions: Conditions,
    #[serde(rename = "verdict")]
    pub status: TuningStatus,
    pub targets: Vec<Target>,
    pub tolerance: f64,
    pub values: Vec<Tuned>,
    /// As `--set` takes them.
    pub edits: Vec<String>,
    /// The seed of the figures, which the search never saw.
    pub confirmation_seed: i64,
    pub figures: Vec<Confirmed>,
    /// Of a ranking.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worst_pairing: Option<WorstPairing>,
    /// Of a cast.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unmended: Option<Vec<Unmended>>,
    /// In the order they were tried.
    pub trials: Vec<Trial>,
    #[serde(skip)]
    pub changes: Vec<Edit>,
}

#[derive(Debug, Serialize)]
pub struct Tuned {
    pub path: String,
    pub old: Value,
    pub new: Value,
    /// Whether it is the first or last value that was allowed.
    pub at_limit: bool,
    /// Whether any other value of it changed a battle. `None` if no other was tried.
    pub matters: Option<bool>,
}

impl Tuned {
    fn new(parameter: &Parameter, at: usize, matters: Option<bool>) -> Self {
        Self {
            path: parameter.path.clone(),
            old: parameter.place.value.clone(),
            new: parameter.value(at),
            at_limit: at == 0 || at == parameter.values.len() - 1,
            matters,
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Confirmed {
    pub subject: String,
    pub measure: Measure,
    pub battles: u64,
    pub before: Estimate,
    pub after: Estimate,
    pub met: bool,
    #[serde(skip)]
    pub met_before: bool,
    pub mostly_draws: bool,
}

#[derive(Debug, Serialize)]
pub struct Trial {
    pub values: Map<String, Value>,
    /// The root of the summed squares of the points by which the figures miss. `None` if it cannot run.
    pub miss: Option<f64>,
}

impl Trial {
    fn at(parameters: &[Parameter], point: &[usize], miss: Option<f64>) -> Self {
        Self {
            values: parameters
                .iter()
                .zip(point)
                .map(|(parameter, &at)| (parameter.path.clone(), parameter.value(at)))
                .collect(),
            miss,
        }
    }
}

/// The figures that are held to the targets, by their names; and the pairings, if they are of a ranking.
#[derive(Default)]
struct Measured {
    figures: Vec<(String, Figures)>,
    pairings: Vec<Pairing>,
}

/// What came of each point that was tried on the same dice, in enough figures to tell whether any battle differed.
#[derive(Default)]
struct Outcomes(Vec<(GridPoint, Vec<f64>)>);

impl Outcomes {
    /// Whether two points that differ only on that axis ever came out differently. `None` if there are no two.
    fn depend_on(&self, axis: usize) -> Option<bool> {
        let mut lines = BTreeMap::<_, Vec<_>>::new();
        self.0.iter().for_each(|(point, figures)| {
            lines.entry([&point[..axis], &point[axis + 1..]].concat()).or_default().push(figures)
        });
        lines
            .values()
            .filter(|line| line.len() > 1)
            .map(|line| line.iter().any(|figures| *figures != line[0]))
            .max()
    }
}

impl TunePlan<'_> {
    pub fn tune(&self, runner: &Runner, version: &Version, budget: Budget) -> Result<Tuning, Error> {
        let parameters =
            self.axes.iter().map(|axis| Parameter::new(version, axis)).collect::<Result<Vec<_>, _>>()?;
        if let Subject::Cast = self.subject {
            return self.repair_cast(runner, version, &parameters, budget);
        }
        let (seed, base) = (self.spec.seed, Matchup::without_teams(version, &self.spec)?);
        let several = self.measure(runner, version, seed, 2)?.figures.len();
        let parts = if let Subject::Matrix(_) = self.subject { several - 1 } else { 1 };
        let count =
            budget.count(USUAL_COUNTS[usize::from(several > 1)], parts, seed, |seed, count, measure| {
                Ok(self
                    .measure(runner, version, seed, count)?
                    .figures
                    .iter()
                    .map(|(_, figures)| figures.get(measure))
                    .collect())
            })?;
        let (tolerance, mut trials) =
            (self.tolerance.unwrap_or(USUAL_TOLERANCES[usize::from(several > 1)]), Vec::new());
        let worst_before = match &self.subject {
            Subject::Matrix(Selection::Monsters(..) | Selection::Tier(..)) => {
                Pairing::worst(&self.measure(runner, version, seed, count)?.pairings).cloned()
            }
            _ => None,
        };
        let (limit, mut outcomes) =
            (pairings::limit(self.targets, tolerance, worst_before.as_ref()), Outcomes::default());
        let repeats = parameters.iter().map(|parameter| parameter.values.len().min(USUAL_TRIALS)).sum();
        let mut attempt = |seed, count: u64, near: Option<&GridPoint>| {
            let mut miss = |point: &GridPoint| {
                let measured = match self.measure(
                    runner,
                    &version.edited(&edits_at(&parameters, point))?,
                    seed,
                    count,
                ) {
                    Err(Error::SetupErrors(_) | Error::Overrun(_)) => None,
                    other => Some(other?),
                };
                let miss = measured.as_ref().map(|measured| self.miss(measured, limit));
                trials.push(Trial::at(&parameters, point, miss.map(|miss| miss.loss.sqrt())));
                let values = measured
                    .iter()
                    .flat_map(|measured| &measured.figures)
                    .flat_map(|(_, figures)| Measure::ALL.map(|measure| figures.get(measure).value));
                outcomes.0.extend(near.is_none().then(|| (point.clone(), values.collect())));
                Ok(miss.unwrap_or(Miss { loss: f64::INFINITY, is_over: false }))
            };
            let (sizes, start) =
                parameters.iter().map(|parameter| (parameter.values.len(), parameter.start())).unzip();
            let mut descent = Descent {
                sizes,
                start,
                acceptable: tolerance * tolerance / 4.0,
                miss: &mut miss,
                tried: Default::default(),
            };
            let best = if let Some(near) = near { descent.refine(near) } else { descent.run() }?;
            let (fresh, tuned) =
                (own_seed(seed, "confirmation"), version.edited(&edits_at(&parameters, &best))?);
            let confirmed = self.confirm(
                runner,
                [version, &tuned],
                fresh,
                count.saturating_mul(CONFIRMATION),
                (tolerance, limit),
            )?;
            Ok::<_, Error>((best, fresh, confirmed))
        };
        let (best, confirmation_seed, (status, figures, worst_pairing)) =
            match runner.repeating(repeats, || attempt(seed, count, None))? {
                // Noise misled the search a little, so it goes on with the confirmation's larger sample.
                (near, fresh, (TuningStatus::Unconfirmed, ..)) => {
                    attempt(fresh, count.saturating_mul(CONFIRMATION), Some(&near))?
                }
                settled => settled,
            };
        let changes = edits_at(&parameters, &best);
        let values = parameters
            .iter()
            .zip(best)
            .enumerate()
            .map(|(axis, (parameter, at))| Tuned::new(parameter, at, outcomes.depend_on(axis)));
        let conditions = match &self.subject {
            Subject::Matchups(all) if let [only] = &all[..] => {
                only.shared_conditions(&Matchup::new(version, &only.spec)?)
            }
            _ => base.shared_conditions(),
        };
        Ok(Tuning {
            conditions,
            status,
            targets: self.targets.into(),
            tolerance,
            values: values.collect(),
            edits: changes.iter().map(Edit::to_string).collect(),
            confirmation_seed,
            figures,
            worst_pairing,
            unmended: None,
            trials,
            changes,
        })
    }

    /// Its loss is the summed squares of the points by which the figures miss, and by which pairings are over the limit.
    fn miss(&self, Measured { figures, pairings }: &Measured, limit: Option<f64>) -> Miss {
        let near = NEAR[usize::from(self.axes.len() > 1)];
        let misses = self.targets.iter().flat_map(|target| {
            figures.iter().map(|(_, figures)| target.miss(figures.get(target.measure), near))
        });
        let of_pairings =
            limit.into_iter().flat_map(|limit| pairings.iter().map(move |pairing| pairing.miss(limit)));
        Miss {
            loss: misses.clone().chain(of_pairings).map(|miss| miss * miss).sum(),
            is_over: misses.sum::<f64>() > 0.0,
        }
    }

    fn confirm(
        &self,
        runner: &Runner,
        [old, new]: [&Version; 2],
        seed: i64,
        count: u64,
        (tolerance, limit): (f64, Option<f64>),
    ) -> Result<(TuningStatus, Vec<Confirmed>, Option<WorstPairing>), Error> {
        let (after, before) =
            (self.measure(runner, new, seed, count)?, self.measure(runner, old, seed, count)?);
        let (mut figures, mut p_values) = (Vec::new(), Vec::new());
        for target in self.targets {
            for ((subject, before), (_, after)) in before.figures.iter().zip(&after.figures) {
                let ([low, high], measure) = (target.band(tolerance), target.measure);
                let Figures { battles, mostly_draws, .. } = *after;
                let (subject, before, after) = (subject.clone(), before.get(measure), after.get(measure));
                p_values.push(after.p_value(after.value.clamp(low, high)));
                let [met_before, met] = [before, after].map(|figure| (low..=high).contains(&figure.value));
                figures.push(Confirmed {
                    subject,
                    measure,
                    battles,
                    before,
                    after,
                    met,
                    met_before,
                    mostly_draws,
                });
            }
        }
        let worst =
            Pairing::worst(&before.pairings).zip(Pairing::worst(&after.pairings)).map(|(before, after)| {
                p_values.extend(limit.map(|limit| after.score.p_value(after.score.value.min(limit))));
                WorstPairing {
                    before: before.clone(),
                    after: after.clone(),
                    limit,
                    met: limit.is_none_or(|limit| after.score.value <= limit),
                }
            });
        let status = match figures.iter().all(|confirmed| confirmed.met)
            && worst.as_ref().is_none_or(|worst| worst.met)
        {
            true => TuningStatus::Reached,
            false if holm(&p_values).contains(&true) => TuningStatus::OutOfReach,
            false => TuningStatus::Unconfirmed,
        };
        Ok((status, figures, worst))
    }

    /// `count` is for each pairing.
    fn measure(&self, runner: &Runner, version: &Version, seed: i64, count: u64) -> Result<Measured, Error> {
        let base = Matchup::without_teams(version, &MatchupSpec { seed, ..self.spec.clone() })?;
        match &self.subject {
            Subject::Matchups(matchups) => {
                runner.begin("trying a value", count.saturating_mul(matchups.len() as u64));
                let figures = runner.map(matchups, |named| {
                    Ok((
                        named.name.clone(),
                        Figures::of(&[
                            runner.totals(&Matchup::new(version, &named.with_seed(seed))?, 0..count)?
                        ]),
                    ))
                })?;
                Ok(Measured { figures, pairings: Vec::new() })
            }
            Subject::Matrix(selection) => {
                let entries = Entries::select(runner, &base, selection)?;
                let (figures, scores) = matrix::overall_figures(runner, &base, &entries, count)?;
                let names = entries.list.iter().map(|entry| format!("{} against the rest", entry.id));
                let pairings = scores
                    .into_iter()
                    .map(|(places, score)| Pairing::new(places.map(|at| &*entries.list[at].id), score));
                Ok(Measured { figures: names.zip(figures).collect(), pairings: pairings.collect() })
            }
            Subject::Monster(species, selection) => {
                let entries = Entries::select(runner, &base, selection)?;
                let row = matrix::row(runner, &base, &entries, entries.position(&base, species)?, count)?;
                let figures = row
                    .into_iter()
                    .map(|cell| (format!("{} against {}", cell.entry, cell.opponent), cell.figures));
                Ok(Measured { figures: figures.collect(), pairings: Vec::new() })
            }
            Subject::Cast => Ok(Measured::default()),
        }
    }
}
