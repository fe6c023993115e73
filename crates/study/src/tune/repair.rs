//! Searches for a patch of a cast: moves the values that bear on each strong or weak species, a little at a time, until
//! the metagame has none, and then takes back what was not needed.

use std::collections::{BTreeMap, BTreeSet};

use tiltyard_game::ir::SpeciesId;

use super::Trial;
use super::cast::{Reason, Unmended};
use super::parameter::{Parameter, edits_at};
use crate::metagame::{Advantage, LOSING_MARGIN, Solution, Verdict, named_species};
use crate::statistics::{Estimate, Measure, Totals};
use crate::{Budget, Error, Matchup, MatchupSpec, Runner, Version, own_seed};

/// The most metagames that are adapted on the way to a patch.
const MOST_STEPS: usize = 8;
/// A patch is tried at these shares of its size. It is enough if all teams score a standard error above the margin of a verdict.
const SHARES: [f64; 2] = [0.6, 0.8];
/// The search goes on while any teams score this far under even, and aims at this far. Both are well inside the margin
/// of a verdict, so that other dice give none.
const TOLERATED: f64 = 0.7 * LOSING_MARGIN;
const AIM: f64 = 0.3 * LOSING_MARGIN;
/// Of the change that should be enough, the share that is made. The others' changes usually do the rest.
const CAUTION: f64 = 0.8;
/// The work of trying one value for one species, as a share of that of a first training, and the bounds of its battles.
const PROBE: f32 = 0.03;
const PROBE_COUNTS: [u64; 2] = [200, 2000];
/// A value that gains less than this from its present value to the end of its range is no help.
const LEAST_GAIN: f64 = 0.01;

pub(super) struct Repair<'a> {
    runner: &'a Runner<'a>,
    version: &'a Version,
    parameters: &'a [Parameter],
    spec: &'a MatchupSpec,
    budget: Budget,
    pub trials: Vec<Trial>,
    /// For a species and a parameter, what its teams gain from the parameter's first value to its last.
    slopes: BTreeMap<(usize, usize), f64>,
    /// The parameters that have changed a battle.
    matter: BTreeSet<usize>,
}

/// By allowed species, the scores of the teams with it and of those without it.
pub(super) fn scores(solution: &Solution) -> Vec<(Estimate, Option<Estimate>)> {
    solution
        .standings
        .iter()
        .map(|standing| (standing.with.score(), standing.without.map(Totals::score)))
        .collect()
}

/// The species that are out of line, each with what its teams must gain. That is under 0 for a strong one.
pub(super) fn needs(solution: &Solution) -> Vec<(usize, f64)> {
    let is_losing = |score: &Estimate| 0.5 - score.value > TOLERATED.max(2.0 * score.error);
    let each =
        scores(solution).into_iter().enumerate().filter_map(|(species, (with, without))| {
            match without.filter(is_losing) {
                Some(without) => Some((species, without.value - with.value + AIM)),
                None => is_losing(&with).then_some((species, 0.5 - with.value - AIM)),
            }
        });
    each.collect()
}

/// In points.
pub(super) fn miss(needs: &[(usize, f64)]) -> f64 {
    needs.iter().map(|(_, need)| need * need).sum::<f64>().sqrt() / Measure::Score.unit()
}

impl<'a> Repair<'a> {
    pub fn new(
        runner: &'a Runner<'a>,
        version: &'a Version,
        parameters: &'a [Parameter],
        spec: &'a MatchupSpec,
        budget: Budget,
    ) -> Self {
        Self {
            runner,
            version,
            parameters,
            spec,
            budget,
            trials: Vec::new(),
            slopes: BTreeMap::new(),
            matter: BTreeSet::new(),
        }
    }

    /// Whether a parameter has changed a battle. `None` if it was not tried.
    pub fn matters(&self, at: usize) -> Option<bool> {
        self.slopes.keys().any(|&(_, parameter)| parameter == at).then(|| self.matter.contains(&at))
    }

    /// What `read` makes of the metagame at a point, which is adapted from that of `basis`.
    fn at_point<T>(
        &mut self,
        basis: &Version,
        point: &[usize],
        read: impl FnOnce(&mut Self, &Matchup, &Solution) -> Result<T, Error>,
    ) -> Result<T, Error> {
        // Each step has dice of its own, so that the luck of one is not built upon.
        let seed = own_seed(self.spec.seed, &format!("step {}", self.trials.len()));
        let edited = self.version.edited(&edits_at(self.parameters, point))?.since(basis);
        let base = Matchup::without_teams(&edited, &MatchupSpec { seed, ..self.spec.clone() })?;
        let solution = Solution::of(self.runner, &base, self.budget)?;
        self.trials.push(Trial::at(self.parameters, point, Some(miss(&needs(&solution)))));
        read(self, &base, &solution)
    }

    /// The best point on a way from that one.
    pub fn search(&mut self, basis: &Version, mut point: Vec<usize>) -> Result<Vec<usize>, Error> {
        let mut best = (f64::INFINITY, point.clone());
        for _ in 0..MOST_STEPS {
            let next = self.at_point(basis, &point, |repair, base, solution| {
                let needs = needs(solution);
                if miss(&needs) < best.0 {
                    best = (miss(&needs), point.clone());
                }
                repair.stepped(&base.in_version(&solution.as_version(base))?, solution, &point, &needs)
            })?;
            if std::mem::replace(&mut point, next) == point {
                break;
            }
        }
        Ok(best.1)
    }

    /// The least of a patch that is enough. First it goes without the values that were moved only for species which
    /// were neither strong nor weak `before`, and then all are moved less.
    pub fn trimmed(&mut self, mut point: Vec<usize>, before: &Solution) -> Result<Vec<usize>, Error> {
        let (verdicts, starts) =
            (before.verdicts(), Vec::from_iter(self.parameters.iter().map(Parameter::start)));
        let is_called_for = |at: usize| {
            self.slopes
                .keys()
                .any(|&(species, own)| own == at && verdicts.get(species).is_some_and(Option::is_some))
        };
        let fewer: Vec<_> =
            (0..point.len()).map(|at| if is_called_for(at) { point[at] } else { starts[at] }).collect();
        if fewer != point && self.is_enough(&fewer)? {
            point = fewer;
        }
        for share in SHARES {
            let partway = |(&start, &end): (&usize, &usize)| {
                (start as f64 + share * (end as f64 - start as f64)).round() as usize
            };
            let smaller: Vec<_> = starts.iter().zip(&point).map(partway).collect();
            if smaller != point && self.is_enough(&smaller)? {
                return Ok(smaller);
            }
        }
        Ok(point)
    }

    fn is_enough(&mut self, point: &[usize]) -> Result<bool, Error> {
        self.at_point(self.version, point, |_, _, solution| {
            let mut all =
                scores(solution).into_iter().flat_map(|(with, without)| [Some(with), without]).flatten();
            Ok(!all.any(|score| score.value - score.error <= 0.5 - LOSING_MARGIN))
        })
    }

    /// The parameters that may bear on a species: its own, and those of the entries that it is played with, or else
    /// those that are no species' own.
    fn candidates(&self, base: &Matchup, solution: &Solution, species: usize) -> Vec<usize> {
        let (game, all) = (base.game, 0..self.parameters.len());
        let names =
            |at: usize, id: &str| format!("{}.", self.parameters[at].path).contains(&format!(".{id}."));
        let id_of = |id: SpeciesId| &game.texts[game.species[id].id];
        let entries = solution.entries_played_by(game, species);
        let is_own = |&at: &usize| {
            names(at, id_of(game.allowed.species[species])) || entries.iter().any(|id| names(at, id))
        };
        let own: Vec<_> = all.clone().filter(is_own).collect();
        if own.is_empty() {
            all.filter(|&at| !game.species.ids().any(|id| names(at, id_of(id)))).collect()
        } else {
            own
        }
    }

    /// Measures, once, what a parameter does for a species.
    fn slope(
        &mut self,
        base: &Matchup,
        solution: &Solution,
        point: &[usize],
        [species, at]: [usize; 2],
    ) -> Result<f64, Error> {
        if let Some(&slope) = self.slopes.get(&(species, at)) {
            return Ok(slope);
        }
        let count = solution.battles(base, PROBE).clamp(PROBE_COUNTS[0], PROBE_COUNTS[1]).next_multiple_of(2);
        self.runner.begin("trying a value", 2 * count);
        let unedited = self.version.clone().with_meta_teams_of(base.version);
        let advantage = |place| {
            let edits = edits_at(self.parameters, &[&point[..at], &[place], &point[at + 1..]].concat());
            Advantage::of(
                self.runner,
                &base.in_version(&unedited)?,
                base.game.allowed.species[species],
                &edits,
                count,
            )
        };
        let [first, last] = [advantage(0)?, advantage(self.parameters[at].values.len() - 1)?];
        let ends = first.zip(last);
        self.matter.extend(ends.is_none_or(|(first, last)| first.merit != last.merit).then_some(at));
        let is_sure = |(first, last): &(Advantage, Advantage)| {
            (last.merit - first.merit).abs() > 2.0 * last.score.minus(first.score).error
        };
        // The lead is only to tell whether it helps, unless the score is stuck at a bound.
        let slope = ends.filter(is_sure).map_or(0.0, |(first, last)| {
            (last.score.value - first.score.value).midpoint(last.merit - first.merit)
        });
        self.slopes.insert((species, at), slope);
        Ok(slope)
    }

    /// What a species can still gain by a parameter in the direction that it needs.
    fn room(&self, point: &[usize], at: usize, slope: f64, need: f64) -> f64 {
        let last = self.parameters[at].values.len() - 1;
        slope.abs() * (if slope * need > 0.0 { last - point[at] } else { point[at] }) as f64
            / last.max(1) as f64
    }

    /// Each species that is out of line moves its strongest parameter, and the next when that is at its end. While any
    /// is strong the weak get less, since some are weak only beside it.
    fn stepped(
        &mut self,
        base: &Matchup,
        solution: &Solution,
        point: &[usize],
        needs: &[(usize, f64)],
    ) -> Result<Vec<usize>, Error> {
        let (mut next, has_strong) = (point.to_vec(), needs.iter().any(|&(_, need)| need < 0.0));
        let mut needs = needs.to_vec();
        needs.sort_by(|one, other| {
            (other.1 < 0.0).cmp(&(one.1 < 0.0)).then(other.1.abs().total_cmp(&one.1.abs()))
        });
        for (species, need) in needs {
            if need > 0.0 && has_strong && next != point && base.game.team_rules.max == 1 {
                break;
            }
            let mut levers = Vec::new();
            for at in self.candidates(base, solution, species) {
                levers.push((at, self.slope(base, solution, point, [species, at])?));
            }
            levers.sort_by(|one, other| other.1.abs().total_cmp(&one.1.abs()));
            let mut left = need.abs() * CAUTION * if need > 0.0 && has_strong { 0.5 } else { 1.0 };
            for (at, slope) in levers.into_iter().filter(|&(at, _)| next[at] == point[at]).collect::<Vec<_>>()
            {
                let gain = left.min(self.room(point, at, slope, need));
                if gain > 0.0 {
                    let steps = ((gain / slope.abs() * (self.parameters[at].values.len() - 1) as f64).round()
                        as usize)
                        .max(1);
                    next[at] = if slope * need > 0.0 { point[at] + steps } else { point[at] - steps };
                    left -= gain;
                }
            }
        }
        Ok(next)
    }

    pub fn unmended(&self, base: &Matchup, solution: &Solution, point: &[usize]) -> Vec<Unmended> {
        let verdicts = solution.verdicts();
        let each = solution.ranking().into_iter().filter_map(|species| {
            let (verdict, named) =
                (verdicts[species]?, named_species(base.game, base.game.allowed.species[species]));
            let need = if verdict == Verdict::Strong { -1.0 } else { 1.0 };
            let slopes: Vec<_> = self
                .candidates(base, solution, species)
                .into_iter()
                .map(|at| (at, self.slopes.get(&(species, at))))
                .collect();
            let reason = match () {
                () if slopes.iter().all(|(_, slope)| slope.is_some_and(|&slope| slope == 0.0)) => {
                    Reason::NoValue
                }
                () if slopes.iter().all(|&(at, slope)| {
                    slope.is_some_and(|&slope| self.room(point, at, slope, need) < LEAST_GAIN)
                }) =>
                {
                    Reason::AtLimit
                }
                () => Reason::Unsettled,
            };
            Some(Unmended { id: named.id, name: named.name, verdict, reason })
        });
        each.collect()
    }
}
