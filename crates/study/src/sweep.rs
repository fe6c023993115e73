//! The same match-ups on the same dice, at every point of a grid of values.

use serde::Serialize;
use serde_json::{Map, Value};
use tiltyard_compile::edit::{Edit, EditError};
use tiltyard_syntax::diagnostic::Finding;

use crate::axis::MAX_POINTS;
use crate::statistics::{Figures, Measure};
use crate::tally::Tally;
use crate::teams::TeamSource;
use crate::{
    Axis, Budget, Conditions, DEFAULT_COUNT, Error, Matchup, NamedMatchup, Runner, Summary, Version,
};

/// A range without a step gets at least this many.
const USUAL_STEPS: f64 = 4.0;
/// Points are compiled and fought this many at a time, which bounds the games held in memory.
const POINTS_AT_ONCE: usize = 16;
/// The most points, times match-ups, times seeds.
pub(crate) const MAX_RUNS: usize = 1_000_000;
/// The most monsters and moves that the points may keep counts of, all together.
pub(crate) const MAX_COUNTS: usize = 2_000_000;
const MAX_FINDINGS: usize = 10;

pub struct Grid<'a> {
    pub axes: &'a [Axis],
    pub matchups: &'a [NamedMatchup],
    /// Not empty.
    pub seeds: &'a [i64],
    /// Whether each point keeps what each monster and move did, which grows with the cast.
    pub keeps_counts: bool,
}

#[derive(Debug, Serialize)]
pub struct Sweep {
    pub conditions: Conditions,
    pub paths: Vec<String>,
    /// What the setup has at each path.
    pub current: Map<String, Value>,
    /// The last path changes fastest.
    pub points: Vec<Point>,
}

#[derive(Debug, Serialize)]
pub struct Point {
    pub values: Map<String, Value>,
    pub matchup: String,
    #[serde(flatten)]
    pub outcome: Outcome,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Outcome {
    Fought {
        /// Over all the seeds.
        #[serde(flatten)]
        summary: Box<Summary>,
        #[serde(skip_serializing_if = "Option::is_none")]
        spread: Option<Spread>,
    },
    Failed {
        error: String,
        diagnostics: Vec<Finding>,
    },
}

/// How a point differs from seed to seed.
#[derive(Debug, Serialize)]
pub struct Spread {
    pub score: Scatter,
    pub draw_share: Scatter,
    pub mean_turns: Scatter,
    pub seeds: Vec<OfSeed>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Scatter {
    pub sd: f64,
    pub min: f64,
    pub max: f64,
}

#[derive(Debug, Serialize)]
pub struct OfSeed {
    pub seed: i64,
    #[serde(flatten)]
    pub figures: Figures,
}

impl Sweep {
    pub fn summaries(&mut self) -> impl Iterator<Item = &mut Summary> {
        self.points.iter_mut().filter_map(|point| {
            if let Outcome::Fought { summary, .. } = &mut point.outcome { Some(&mut **summary) } else { None }
        })
    }
}

impl Point {
    pub fn summary(&self) -> Option<&Summary> {
        if let Outcome::Fought { summary, .. } = &self.outcome { Some(summary) } else { None }
    }
}

impl Spread {
    fn of(seeds: Vec<OfSeed>) -> Self {
        let [score, draw_share, mean_turns] = Measure::ALL.map(|measure| {
            let values = || seeds.iter().map(|of_seed| of_seed.figures.get(measure).value);
            let mean = values().sum::<f64>() / seeds.len() as f64;
            let squares: f64 = values().map(|value| (value - mean) * (value - mean)).sum();
            let (min, max) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
            Scatter { sd: (squares / (seeds.len() - 1) as f64).sqrt(), min, max }
        });
        Self { score, draw_share, mean_turns, seeds }
    }

    pub fn get(&self, measure: Measure) -> Scatter {
        [self.score, self.draw_share, self.mean_turns][measure as usize]
    }
}

/// The edits that make one point, each with the value that it sets.
type Setting = Vec<(Edit, Value)>;

impl Grid<'_> {
    pub fn sweep(&self, runner: &Runner, version: &Version, budget: Budget) -> Result<Sweep, Error> {
        // A mistake in the request is not one of a point.
        let bases = self
            .matchups
            .iter()
            .map(|named| Matchup::new(version, &named.spec))
            .collect::<Result<Vec<_>, _>>()?;
        let (mut settings, mut current) = (vec![Setting::new()], Map::new());
        for axis in self.axes {
            let place = tiltyard_compile::edit::locate(&version.input, &axis.path)
                .map_err(|why| EditError { path: axis.path.clone(), why })?;
            let values = axis.values(&place, USUAL_STEPS)?;
            if current.insert(axis.path.clone(), place.value.clone()).is_some() {
                return Err(Error::VariedTwice(axis.path.clone()));
            }
            if values.len() * settings.len() > MAX_POINTS {
                return Err(Error::TooManyPoints);
            }
            let choices: Vec<_> =
                values.iter().map(|value| (Edit::set(&axis.path, value), place.read(value))).collect();
            let longer = settings.iter().flat_map(|setting| {
                choices.iter().map(|choice| [&setting[..], std::slice::from_ref(choice)].concat())
            });
            settings = longer.collect();
        }
        self.check_size(settings.len(), &bases)?;
        let count =
            budget.count(DEFAULT_COUNT, self.seeds.len(), self.seeds[0], |seed, count, measure| {
                let pilot = Grid { seeds: &[seed], keeps_counts: false, ..*self }
                    .points(runner, version, &settings, count)?;
                let narrowing = (self.seeds.len() as f64).sqrt();
                Ok(pilot
                    .iter()
                    .filter_map(Point::summary)
                    .map(|summary| summary.figures.get(measure).times(1.0 / narrowing))
                    .collect())
            })?;
        Ok(Sweep {
            conditions: if let [only] = &bases[..] {
                only.conditions()
            } else {
                self.matchups[0].shared_conditions(&bases[0])
            },
            paths: current.keys().cloned().collect(),
            current,
            points: self.points(runner, version, &settings, count)?,
        })
    }

    fn check_size(&self, points: usize, bases: &[Matchup]) -> Result<(), Error> {
        if points.saturating_mul(bases.len()).saturating_mul(self.seeds.len()) > MAX_RUNS {
            return Err(Error::TooManyRuns);
        }
        let counts = bases.iter().flat_map(|Matchup { game, teams, .. }| {
            teams.iter().map(|team| match team.source {
                TeamSource::Fixed(team) => team.members.iter().map(|member| 1 + member.moves.len()).sum(),
                TeamSource::Lone(id) => 1 + game.species[id].moves.len(),
                _ => game.species.len() + game.moves.len(),
            })
        });
        if self.keeps_counts && points.saturating_mul(counts.sum()) > MAX_COUNTS {
            return Err(Error::TooManyCounts);
        }
        Ok(())
    }

    fn points(
        &self,
        runner: &Runner,
        version: &Version,
        settings: &[Setting],
        count: u64,
    ) -> Result<Vec<Point>, Error> {
        let runs = settings.len() * self.matchups.len() * self.seeds.len();
        runner.begin("sweeping", count.saturating_mul(runs as u64));
        let mut points = Vec::new();
        for settings in settings.chunks(POINTS_AT_ONCE) {
            let batch = runner.map(settings, |setting| {
                let edited =
                    version.edited(&setting.iter().map(|(edit, _)| edit.clone()).collect::<Vec<_>>())?;
                runner.map(self.matchups, |named| {
                    let outcome = self.fight(runner, &edited, named, count).unwrap_or_else(|error| {
                        runner.progress.advance(count.saturating_mul(self.seeds.len() as u64));
                        failed(error)
                    });
                    Ok(Point {
                        values: setting
                            .iter()
                            .map(|(edit, value)| (edit.path.clone(), value.clone()))
                            .collect(),
                        matchup: named.name.clone(),
                        outcome,
                    })
                })
            })?;
            points.extend(batch.into_iter().flatten());
        }
        Ok(points)
    }

    fn fight(
        &self,
        runner: &Runner,
        version: &Version,
        named: &NamedMatchup,
        count: u64,
    ) -> Result<Outcome, Error> {
        let matchup = Matchup::new(version, &named.with_seed(self.seeds[0]))?;
        let (mut all, mut seeds) = (Tally::default(), Vec::new());
        for &seed in self.seeds {
            let mut tally = runner.tally(&matchup.with_seed(named.with_seed(seed).seed), 0..count)?;
            if !seeds.is_empty() {
                // The battles to watch are those of the seed that the conditions name.
                (tally.shortest, tally.longest, tally.first_draw) = (None, None, None);
            }
            seeds.push(OfSeed { seed, figures: Figures::of(&[tally.totals]) });
            all.add(&tally);
        }
        if !self.keeps_counts {
            all.monsters = Default::default();
        }
        let mut summary = Box::new(Summary::new(&matchup, all));
        if !self.keeps_counts {
            (summary.lengths, summary.conditions.left_out) = Default::default();
        }
        Ok(Outcome::Fought { summary, spread: (seeds.len() > 1).then(|| Spread::of(seeds)) })
    }
}

fn failed(error: Error) -> Outcome {
    let diagnostics = match &error {
        Error::SetupErrors(errors) => errors
            .iter()
            .take(MAX_FINDINGS)
            .map(|diagnostic| Finding::new(diagnostic, &errors.compiled.sources))
            .collect(),
        _ => Vec::new(),
    };
    Outcome::Failed { error: error.to_string(), diagnostics }
}
