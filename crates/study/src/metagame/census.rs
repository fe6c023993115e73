//! Measures a learned mixture on fresh dice: what the teams with each species score, and those without it.

use tiltyard_battle::engine::{Seed, Stream};
use tiltyard_game::ir::Game;
use tiltyard_player::Player;

use super::battles::{Outcome, fight_each};
use super::equilibrium::weights;
use super::mixture::Mixture;
use super::roster::{Lottery, Roster, Subset, allowed_place};
use crate::shards::Summed;
use crate::statistics::{Sample, Totals};
use crate::{Error, Matchup, Runner};

/// Of the battles, between two teams of the mixture. In the rest, team A has a rare species or lacks a common one.
const PLAIN_SHARE: f32 = 0.55;
/// Teams without a species are measured if it is in at least this share of teams.
const LEAST_USAGE_TO_MISS: f32 = 0.1;
/// A share under this is too rough to rely on, so its figure gets some battles of its own in any case.
const RARE: f32 = 0.02;
/// A species that is this far behind gets this share of the battles of one that is nearly played.
const HOPELESS: (f32, f32) = (0.15, 0.3);
/// A smooth mixture leaves its best teams about this far above even. Teams surely score more if they are this many
/// standard errors above that.
const SLACK: f64 = 0.02;
const SURE: f64 = 2.5;

pub(super) struct Battle {
    pub subset: Subset,
    pub rosters: [Roster; 2],
    /// As team A sees it.
    pub sample: Sample,
    pub result_with_lead: f32,
}

/// Which teams fight each battle.
pub(super) struct Plan<'a> {
    game: &'a Game,
    mixture: &'a Mixture,
    strata: Vec<Subset>,
    lottery: Lottery,
    seed: Seed,
}

/// By species, the share of the rosters that hold it.
pub(super) fn usage(rosters: &[Roster], shifts: &[f32]) -> Vec<f32> {
    let mut usage = vec![0.0; shifts.len()];
    for (roster, weight) in rosters.iter().zip(weights(rosters, shifts)) {
        species_in(roster).for_each(|species| usage[species] += weight);
    }
    usage.into_iter().map(|share: f32| share.min(1.0)).collect()
}

/// Each once.
pub(super) fn species_in(roster: &Roster) -> impl Iterator<Item = usize> {
    let firsts = roster
        .iter()
        .enumerate()
        .filter(|&(at, pick)| roster[..at].iter().all(|earlier| earlier.species != pick.species));
    firsts.map(|(_, pick)| pick.species)
}

/// Whether a legal team can do without any one species.
pub(crate) fn has_a_spare_species(game: &Game) -> bool {
    game.allowed.species.len() > if game.team_rules.species_clause { game.team_rules.max } else { 1 }
}

impl<'a> Plan<'a> {
    /// It tops up the battles that plain teams leave each figure short of, so that all get about as many.
    pub fn new(game: &'a Game, mixture: &'a Mixture, seed: Seed) -> Self {
        let (ids, logs) = (&game.allowed.species, &mixture.odds.logs);
        let usage = usage(&mixture.rosters, &vec![0.0; ids.len()]);
        let played = logs
            .iter()
            .zip(&usage)
            .filter(|(_, usage)| **usage > 0.0)
            .map(|(&log, _)| log)
            .fold(f32::MAX, f32::min);
        let mut figures = Vec::new();
        for ((&id, usage), log) in ids.iter().zip(usage).zip(logs) {
            let behind = (played - log) * mixture.odds.temperature / HOPELESS.0;
            figures.push((Subset::With(id), (1.0 - behind).clamp(HOPELESS.1, 1.0), usage));
            figures.extend((usage >= LEAST_USAGE_TO_MISS && has_a_spare_species(game)).then_some((
                Subset::Without(id),
                1.0,
                1.0 - usage,
            )));
        }
        let lacks = |each: f32| {
            figures.iter().map(move |&(_, weight, share)| {
                (weight * each - 2.0 * PLAIN_SHARE * share).max(if share < RARE {
                    weight * each / 4.0
                } else {
                    0.0
                })
            })
        };
        let mut bounds = [0.0, 4.0];
        for _ in 0..40 {
            let middle = (bounds[0] + bounds[1]) / 2.0;
            bounds[usize::from(lacks(middle).sum::<f32>() > 1.0 - PLAIN_SHARE)] = middle;
        }
        let lottery = Lottery::new(lacks(bounds[0]).chain([PLAIN_SHARE]));
        let strata = figures.iter().map(|&(subset, ..)| subset).chain([Subset::All]).collect();
        Self { game, mixture, strata, lottery, seed: seed.named("census") }
    }

    fn rosters(&self, number: u64) -> (Subset, [Roster; 2], Stream) {
        // Steps of the golden ratio spread evenly over any run of battles. Two take the same step, one in each seat.
        let along = ((number / 2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 11) as f64 / (1u64 << 53) as f64;
        let (subset, mut dice) = (self.strata[self.lottery.at(along)], self.seed.child(number).stream(0));
        (subset, [subset, Subset::All].map(|subset| self.mixture.roster(self.game, subset, &mut dice)), dice)
    }

    /// Each outcome comes with its battle's number. `shared` names the mixture to shards, if they are to share the battles.
    pub fn fight(
        &self,
        runner: &Runner,
        base: &Matchup,
        player: &Player,
        shared: Option<&str>,
        count: u64,
    ) -> Result<Vec<(u64, Outcome)>, Error> {
        runner.begin("measuring the metagame", count);
        let base = base.with_seed(self.seed.short().into());
        let work = |numbers| {
            fight_each(runner, &base, player, numbers, |arena, number| {
                let (_, rosters, mut dice) = self.rosters(number);
                let [a, b] = rosters.map(|roster| self.mixture.equipped(self.game, &roster, &mut dice).team);
                Ok((number, arena.fight([&a, &b], number)?))
            })
        };
        match shared {
            Some(key) => runner.fold_shared(
                Summed::Census(key),
                std::slice::from_ref(&base),
                0..count,
                work,
                Vec::extend,
            ),
            None => runner.fold(0..count, work, Vec::extend),
        }
    }

    pub fn battles(&self, runner: &Runner, outcomes: &[(u64, Outcome)]) -> Result<Vec<Battle>, Error> {
        let battle = |&(number, outcome): &(u64, Outcome)| {
            let (subset, rosters, _) = self.rosters(number);
            Battle {
                subset,
                rosters,
                sample: outcome.sample(number),
                result_with_lead: outcome.result_with_lead(),
            }
        };
        let runs = runner
            .map(&Vec::from_iter(outcomes.chunks(1024)), |run| Ok(Vec::from_iter(run.iter().map(battle))))?;
        Ok(runs.into_iter().flatten().collect())
    }
}

/// The totals of the teams with a species, and of those without it if it is common.
pub(super) type Scores = (Totals, Option<Totals>);

/// Whether none of those teams surely beat the mixture, which would bring players over to them.
pub(super) fn is_settled(scores: &[Scores]) -> bool {
    let all = scores.iter().flat_map(|&(with, without)| [Some(with), without]).flatten();
    !all.map(Totals::score).any(|score| score.value - SURE * score.error > 0.5 + SLACK)
}

/// By species. `battles` are a census of the mixture as it is.
pub(super) fn scores(game: &Game, mixture: &Mixture, battles: &[Battle]) -> Vec<Scores> {
    let usage = usage(&mixture.rosters, &vec![0.0; mixture.pools.len()]);
    let missed: Vec<_> = (0..usage.len())
        .filter(|&species| usage[species] >= LEAST_USAGE_TO_MISS && has_a_spare_species(game))
        .collect();
    let (mut with, mut without) =
        (vec![Totals::default(); usage.len()], vec![Totals::default(); usage.len()]);
    for Battle { subset, rosters: [a, b], sample, .. } in battles {
        let holds = |roster: &Roster, species| roster.iter().any(|pick| pick.species == species);
        // Where both teams count, the battle is still one sample.
        let of = |counts: [bool; 2]| {
            [*sample, sample.reversed()]
                .into_iter()
                .zip(counts)
                .filter_map(|(sample, counts)| counts.then_some(sample))
                .reduce(Sample::plus)
        };
        match *subset {
            Subset::With(id) => with[allowed_place(game, id)].record(*sample),
            Subset::Without(id) => without[allowed_place(game, id)].record(*sample),
            Subset::All => {
                for species in species_in(a).chain(species_in(b).filter(|&species| !holds(a, species))) {
                    of([holds(a, species), holds(b, species)])
                        .into_iter()
                        .for_each(|sample| with[species].record(sample));
                }
                for &species in &missed {
                    of([!holds(a, species), !holds(b, species)])
                        .into_iter()
                        .for_each(|sample| without[species].record(sample));
                }
            }
        }
    }
    with.into_iter()
        .zip(without)
        .map(|(with, without)| (with, Some(without).filter(|totals| totals.sum.battles > 0)))
        .collect()
}
