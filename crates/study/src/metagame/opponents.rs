//! Who beats a species: its counters, whose teams beat its teams, and its checks, which beat it one against one.

use std::collections::BTreeMap;

use serde::Serialize;
use tiltyard_battle::engine::Seed;
use tiltyard_game::ir::{Game, Team};

use super::battles::fight_each;
use super::census::{Battle, species_in};
use super::profile::{Named, SHOWN, named_species};
use super::roster::Subset;
use super::solution::Solution;
use crate::statistics::{Estimate, Totals};
use crate::{Error, Matchup, Runner};

/// Only species that are in this share of teams count as opponents, and only so many fight duels.
const LEAST_USAGE: f64 = 0.02;
const MOST_DUELLISTS: usize = 12;
/// The work of the duels, as a share of that of a first training; and the bounds of those of two species.
const DUELS: f32 = 0.02;
const DUELS_A_PAIR: [u64; 2] = [8, 64];
/// What the model must say that a counter costs its teams.
const LEAST_COST: f32 = 0.01;

#[derive(Clone, Debug, Serialize)]
pub struct Opponent {
    #[serde(flatten)]
    pub species: Named,
    /// Of the species that it beats.
    pub score: Estimate,
    pub battles: u64,
}

/// By two allowed species, the totals of the first against the second.
pub(crate) type Pairings = BTreeMap<[usize; 2], Totals>;

impl Solution {
    /// Those that are played, from the most used down.
    fn played(&self) -> impl Iterator<Item = usize> {
        self.ranking().into_iter().take_while(|&species| self.standings[species].usage.value >= LEAST_USAGE)
    }

    /// Teams with any species against teams with one that is played.
    pub(crate) fn pairings(&self, game: &Game) -> Pairings {
        let (mut pairings, mut is_played) = (Pairings::new(), vec![false; self.standings.len()]);
        self.played().take(crate::matrix::TABLED).for_each(|species| is_played[species] = true);
        for Battle { subset, rosters: [a, b], sample, .. } in &self.census {
            let sides = [(a, b, *sample), (b, a, sample.reversed())];
            for (own, theirs, sample) in sides.into_iter().take(if *subset == Subset::All { 2 } else { 1 }) {
                let is_counted = |&species: &usize| {
                    [Subset::All, Subset::With(game.allowed.species[species])].contains(subset)
                };
                for one in species_in(own).filter(is_counted) {
                    species_in(theirs)
                        .filter(|&other| is_played[other])
                        .for_each(|other| pairings.entry([one, other]).or_default().record(sample));
                }
            }
        }
        pairings
    }

    /// The model names them, and the census must bear it out.
    pub(super) fn counters(&self, game: &Game, pairings: &Pairings, species: usize) -> Vec<Opponent> {
        let (ids, usual) = (&game.allowed.species, self.standings[species].with.score().value);
        let all = pairings.range([species, 0]..[species + 1, 0]).map(|(&[_, other], totals)| {
            (-self.mixture.model.of_opponents(ids[species], ids[other]), opponent(game, other, totals))
        });
        let mut counters: Vec<_> = all
            .filter(|(cost, counter)| *cost >= LEAST_COST && counter.score.value < usual.min(0.5))
            .collect();
        counters.sort_by(|one, other| other.0.total_cmp(&one.0));
        counters.into_iter().take(SHOWN).map(|(_, counter)| counter).collect()
    }

    /// Of each species against those that are played most, both with the loadouts that they are played with.
    pub(super) fn duels(&self, runner: &Runner, base: &Matchup) -> Result<Vec<([usize; 2], Totals)>, Error> {
        let duellists: Vec<_> = self.played().take(MOST_DUELLISTS).collect();
        let pairs: Vec<_> = (0..self.standings.len())
            .flat_map(|one| duellists.iter().map(move |&other| [one, other]))
            .filter(|[one, other]| one != other)
            .collect();
        // A duel is shorter than a battle by about the size of a team.
        let all = self.battles(base, DUELS) * self.mixture.model.features.size as u64;
        let each =
            (all / pairs.len().max(1) as u64).clamp(DUELS_A_PAIR[0], DUELS_A_PAIR[1]).next_multiple_of(2);
        let (base, player) = (base.reseeded("duels"), self.mixture.player(runner, base)?);
        runner.begin("duels", each * pairs.len() as u64);
        let work = |numbers| {
            fight_each(runner, &base, &player, numbers, |arena, number| {
                let dice = &mut Seed::new(base.seed).named("loadouts").child(number).stream(0);
                let [a, b] = pairs[(number / each) as usize]
                    .map(|species| Team::of(vec![self.mixture.loadout(species, dice).clone()]));
                Ok(arena.fight([&a, &b], number)?.sample(number))
            })
        };
        let samples = runner.fold(0..each * pairs.len() as u64, work, Vec::extend)?;
        Ok(pairs
            .into_iter()
            .zip(samples.chunks(each as usize))
            .map(|(pair, samples)| (pair, samples.iter().copied().collect()))
            .collect())
    }
}

/// Those that surely beat it, from the surest down.
pub(super) fn checks(game: &Game, duels: &Pairings, species: usize) -> Vec<Opponent> {
    let all = duels
        .range([species, 0]..[species + 1, 0])
        .map(|(&[_, other], totals)| opponent(game, other, totals));
    let mut checks: Vec<_> = all.filter(|check| check.score.interval()[1] < 0.5).collect();
    checks.sort_by(|one, other| one.score.value.total_cmp(&other.score.value));
    checks.truncate(SHOWN);
    checks
}

fn opponent(game: &Game, species: usize, totals: &Totals) -> Opponent {
    Opponent {
        species: named_species(game, game.allowed.species[species]),
        score: totals.score(),
        battles: totals.sum.battles as u64,
    }
}
