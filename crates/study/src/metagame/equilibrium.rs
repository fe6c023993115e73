//! Finds the mixture that answers itself under the model: each species and each loadout is played the more, the better
//! it does against that same mixture. In game theory this is a logit equilibrium. It is unique and smooth, and it nears
//! Nash's as the temperature falls.

use tiltyard_battle::engine::{Seed, Stream};
use tiltyard_game::ir::{Game, Member};

use super::loadout::Builder;
use super::mixture::Mixture;
use super::roster::{Lottery, Odds, Roster, Subset, is_taken};
use crate::{Error, Runner};

/// A sample of rosters can stand for odds whose logarithms differ from its own by up to this much.
const REACH: f32 = 2.0;
const MOST_STAGES: usize = 12;
/// Only so many of the most used species count as opponents, which bounds the work in a huge cast.
const MOST_OPPONENTS: usize = 256;
/// The rosters are moved in runs of this many, whatever the threads.
const RUN: usize = 128;
/// One in this many of a loadout's walks begins by looking at another of its species.
const COPYING: usize = 3;

/// What the species are worth against any usage.
#[derive(Clone)]
pub(super) struct Payoffs {
    /// By species, whoever it meets.
    pub own: Vec<f32>,
    pub opponents: Vec<usize>,
    /// By species and then by opponent.
    pub gains: Vec<f32>,
}

impl Payoffs {
    pub fn of(game: &Game, mixture: &Mixture) -> Self {
        let (model, ids) = (&mixture.model, &game.allowed.species);
        let mean = |pool: &Vec<Member>| {
            pool.iter().map(|member| model.of_loadout(member)).sum::<f32>() / pool.len() as f32
                + model.of_being_played(pool[0].species)
        };
        let mut opponents: Vec<_> = (0..ids.len()).collect();
        opponents.sort_by(|&one, &other| mixture.odds.logs[other].total_cmp(&mixture.odds.logs[one]));
        opponents.truncate(MOST_OPPONENTS);
        let gains = ids
            .iter()
            .flat_map(|&id| opponents.iter().map(move |&other| model.of_opponents(id, ids[other])))
            .collect();
        Self { own: mixture.pools.iter().map(mean).collect(), opponents, gains }
    }

    /// `counts` are how many of each species a team has on average.
    pub fn against(&self, counts: &[f32]) -> Vec<f32> {
        let met: Vec<_> = self.opponents.iter().map(|&species| counts[species]).collect();
        let gains = self
            .gains
            .chunks(met.len())
            .map(|row| row.iter().zip(&met).map(|(gain, count)| gain * count).sum::<f32>());
        gains.zip(&self.own).map(|(gain, own)| gain + own).collect()
    }

    /// A bound on how strongly a change of the odds comes back through the payoffs.
    fn feedback(&self, counts: &[f32], temperature: f32) -> f32 {
        let variance = |species: usize| (counts[species] * (1.0 - counts[species].min(0.9))).max(0.01);
        let rows = self.gains.chunks(self.opponents.len()).enumerate();
        let squares = rows.map(|(species, row)| {
            variance(species)
                * row
                    .iter()
                    .zip(&self.opponents)
                    .map(|(gain, &other)| gain * gain * variance(other))
                    .sum::<f32>()
        });
        squares.sum::<f32>().sqrt() / temperature
    }
}

/// The weights by which the rosters stand for odds whose logarithms have shifted. Their sum is 1.
pub(super) fn weights(rosters: &[Roster], shifts: &[f32]) -> Vec<f32> {
    let logs: Vec<f32> =
        rosters.iter().map(|roster| roster.iter().map(|pick| shifts[pick.species]).sum()).collect();
    let most = logs.iter().copied().fold(f32::MIN, f32::max);
    let mut weights: Vec<_> = logs.iter().map(|log| libm::expf(log - most)).collect();
    let total: f32 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
}

pub(super) fn counts(rosters: &[Roster], shifts: &[f32]) -> Vec<f32> {
    let mut counts = vec![0.0; shifts.len()];
    for (roster, weight) in rosters.iter().zip(weights(rosters, shifts)) {
        roster.iter().for_each(|pick| counts[pick.species] += weight);
    }
    counts
}

impl Mixture {
    /// How the logarithms of the odds must shift, as far as the rosters can tell. Each step looks ahead first, since
    /// plain steps would circle for ever where species beat each other in a ring.
    pub(super) fn shifts(&self, payoffs: &Payoffs) -> Vec<f32> {
        let Odds { logs, temperature, .. } = &self.odds;
        let mut shifts = vec![0.0; logs.len()];
        let pace = 1.0 / (1.5 + 2.0 * payoffs.feedback(&counts(&self.rosters, &shifts), *temperature));
        let stepped = |from: &[f32], seen: &[f32]| -> Vec<f32> {
            let counts = counts(&self.rosters, seen);
            let gaps: Vec<_> = payoffs
                .against(&counts)
                .iter()
                .zip(logs)
                .zip(seen)
                .map(|((payoff, log), shift)| payoff / temperature - log - shift)
                .collect();
            // Odds that all rise together change nothing.
            let common = gaps.iter().zip(&counts).map(|(gap, count)| gap * count).sum::<f32>()
                / self.model.features.size as f32;
            from.iter()
                .zip(gaps)
                .map(|(shift, gap)| (shift + pace * (gap - common)).clamp(-REACH, REACH))
                .collect()
        };
        for _ in 0..((3.0 / pace) as usize).min(60) {
            shifts = stepped(&shifts, &stepped(&shifts, &shifts));
        }
        shifts
    }

    /// Brings the odds to the equilibrium at that temperature, and leaves that many rosters.
    pub(super) fn settle(
        &mut self,
        runner: &Runner,
        game: &Game,
        payoffs: &Payoffs,
        temperature: f32,
        count: usize,
        seed: Seed,
    ) -> Result<(), Error> {
        self.odds.temperature = temperature;
        let mut shifts = vec![0.0; self.pools.len()];
        self.resample(runner, game, &shifts, count, seed.named("start"))?;
        for stage in 0..MOST_STAGES {
            shifts = self.shifts(payoffs);
            let counts = counts(&self.rosters, &shifts);
            self.resample(runner, game, &shifts, count, seed.child(stage as u64))?;
            // It makes no difference how far a species that nobody plays falls, or one that everybody plays rises.
            let is_short = |(&shift, count): (&f32, f32)| {
                (shift <= -REACH && count > 0.0) || (shift >= REACH && count < 0.999)
            };
            if !shifts.iter().zip(counts).any(is_short) {
                break;
            }
        }
        Ok(())
    }

    fn resample(
        &mut self,
        runner: &Runner,
        game: &Game,
        shifts: &[f32],
        count: usize,
        seed: Seed,
    ) -> Result<(), Error> {
        let lottery = Lottery::new(weights(&self.rosters, shifts));
        let logs = self.odds.logs.iter().zip(shifts).map(|(log, shift)| log + shift).collect();
        self.odds = Odds::new(logs, self.odds.temperature, self.model.features.size);
        let starts: Vec<_> = (0..count).step_by(RUN).collect();
        let runs = runner.map(&starts, |&start| {
            let (walker, mut dice) = (self.walker(game), seed.child(start as u64).stream(0));
            let moved = (start..count.min(start + RUN)).map(|at| {
                let mut roster = self.rosters[lottery.at((at as f64 + 0.5) / count as f64)].clone();
                walker.walk(&mut roster, Subset::All, 2, &mut dice);
                roster
            });
            Ok(moved.collect::<Vec<_>>())
        })?;
        self.rosters = runs.into_iter().flatten().collect();
        Ok(())
    }

    /// Moves a loadout about by the Metropolis rule. Now and then it may copy another of its species, so that one
    /// which no small steps lead to can spread.
    pub(super) fn improved(
        &self,
        builder: &Builder,
        species: usize,
        mut member: Member,
        temperature: f32,
        steps: usize,
        dice: &mut Stream,
    ) -> Member {
        let mut worth = self.model.of_loadout(&member);
        for step in 0..steps {
            let proposed = if step == 0 && dice.below(COPYING) == 0 {
                self.loadout(species, dice).clone()
            } else {
                builder.changed(&member, dice)
            };
            let new = self.model.of_loadout(&proposed);
            if is_taken((new - worth) / temperature, dice) {
                (member, worth) = (proposed, new);
            }
        }
        member
    }
}
