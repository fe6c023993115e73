//! A ridge regression of what the model got wrong in a census, on the species of its battles. Where the mixture has not
//! settled it is on their pairs too, as the worth of a species may turn on who is beside it and who against.

use std::collections::BTreeMap;

use tiltyard_battle::engine::Stream;
use tiltyard_game::ir::{Game, SpeciesId};

use super::census::Battle;
use super::equilibrium::Payoffs;
use super::features::{Key, Kind};
use super::mixture::Mixture;
use super::model::Model;
use super::regression::NOISE;
use crate::statistics::standard_normal;

/// Of the Gauss-Seidel method, for species alone and with their pairs, whose columns are much like theirs.
const SWEEPS: [usize; 2] = [12, 100];

/// The battles in which one team had more of something than the other, and by how many the first had.
#[derive(Clone, Default)]
struct Column(Vec<(usize, f32)>);

impl Column {
    fn count(&mut self, row: usize, sign: f32) {
        match self.0.last_mut() {
            Some((last, lead)) if *last == row => *lead += sign,
            _ => self.0.push((row, sign)),
        }
        self.0.pop_if(|(_, lead)| *lead == 0.0);
    }

    /// Moves a change to what accounts best for `rows`, of which it leaves the rest. It was expected to be `prior`, give
    /// or take `spread`.
    fn improve(&self, change: &mut f32, rows: &mut [f32], prior: f32, spread: f32) {
        let prior_battles = (NOISE / spread) * (NOISE / spread);
        let [sum, size] = self
            .0
            .iter()
            .fold([0.0; 2], |[sum, size], &(row, lead)| [sum + lead * rows[row], size + lead * lead]);
        let step = (sum + prior_battles * (prior - *change)) / (size + prior_battles);
        self.0.iter().for_each(|&(row, lead)| rows[row] -= lead * step);
        *change += step;
    }
}

struct Pair {
    kind: Kind,
    learned: f32,
    column: Column,
}

pub(super) struct Surprises {
    /// By battle, its result less what the model predicted as it was learned.
    rows: Vec<f32>,
    species: Vec<Column>,
    /// Of partners and of opponents.
    pairs: BTreeMap<Key, Pair>,
    size: usize,
}

impl Surprises {
    pub fn new(mixture: &Mixture) -> Self {
        let species = vec![Column::default(); mixture.pools.len()];
        Self { rows: Vec::new(), species, pairs: BTreeMap::new(), size: mixture.model.features.size }
    }

    /// `payoffs` are as they were learned. An unsettled mixture is held to its wins alone, as teams that win narrowly may
    /// be what the model has missed.
    pub fn add(
        &mut self,
        game: &Game,
        mixture: &mut Mixture,
        payoffs: &Payoffs,
        battles: &[Battle],
        is_unsettled: bool,
    ) {
        self.pairs.iter().for_each(|(&key, pair)| mixture.model.set(key, pair.learned));
        let (walker, model, ids) = (mixture.walker(game), &mixture.model, &game.allowed.species);
        let has_pairs = model.features.has_pairs();
        for Battle { rosters: rosters @ [a, b], result_with_lead, sample, .. } in battles {
            let [own, theirs] = rosters.each_ref().map(|roster| {
                walker.of_arrangement(roster)
                    + roster.iter().map(|pick| payoffs.own[pick.species]).sum::<f32>()
            });
            let meetings = a.iter().filter(|_| has_pairs).flat_map(|one| {
                b.iter().map(|other| model.of_opponents(ids[one.species], ids[other.species]))
            });
            let row = self.rows.len();
            let result = if is_unsettled { sample.half_points as f32 / 2.0 - 0.5 } else { *result_with_lead };
            self.rows.push(result - (own - theirs + meetings.sum::<f32>()));
            for (roster, sign) in [(a, 1.0), (b, -1.0)] {
                roster.iter().for_each(|pick| self.species[pick.species].count(row, sign));
            }
            if has_pairs && is_unsettled {
                self.count_pairs(
                    model,
                    rosters.each_ref().map(|roster| roster.iter().map(|pick| ids[pick.species]).collect()),
                    row,
                );
            }
        }
    }

    fn count_pairs(&mut self, model: &Model, [a, b]: [Vec<SpeciesId>; 2], row: usize) {
        let mut count = |kind, key, sign| {
            let new = || Pair { kind, learned: model.value(key), column: Column::default() };
            self.pairs.entry(key).or_insert_with(new).column.count(row, sign);
        };
        for (team, sign) in [(&a, 1.0), (&b, -1.0)] {
            for (at, &one) in team.iter().enumerate() {
                team[..at]
                    .iter()
                    .for_each(|&other| count(Kind::Partners, model.features.partners(one, other), sign));
            }
        }
        for (key, is_against) in
            a.iter().flat_map(|&one| b.iter().filter_map(move |&other| model.features.opponents(one, other)))
        {
            count(Kind::Opponents, key, if is_against { -1.0 } else { 1.0 });
        }
    }

    /// Corrects the model's pairs. Gives how far each species is from what was learned, and what is left of the surprises.
    pub fn correct(&self, model: &mut Model) -> (Vec<f32>, Vec<f32>) {
        let (mut rest, none) = (self.rows.clone(), vec![0.0; self.species.len()]);
        let (mut of_species, mut of_pairs) = (none.clone(), vec![0.0; self.pairs.len()]);
        for _ in 0..SWEEPS[usize::from(!self.pairs.is_empty())] {
            self.sweep(&mut of_species, &mut rest, &none);
            for (pair, change) in self.pairs.values().zip(&mut of_pairs) {
                pair.column.improve(change, &mut rest, 0.0, pair.kind.spread(self.size));
            }
        }
        self.pairs
            .iter()
            .zip(of_pairs)
            .for_each(|((&key, pair), change)| model.set(key, pair.learned + change));
        (of_species, rest)
    }

    /// How far the fit of each species may be off, as it comes out for the rest of the surprises with random signs.
    pub fn errors(&self, rest: &[f32], dice: &mut Stream) -> Vec<f32> {
        let mut rows: Vec<_> = rest.iter().map(|surprise| [1.0, -1.0][dice.below(2)] * surprise).collect();
        let priors: Vec<_> = self
            .species
            .iter()
            .map(|_| Kind::Played.spread(self.size) * standard_normal(dice) as f32)
            .collect();
        let mut errors = vec![0.0; priors.len()];
        (0..SWEEPS[0]).for_each(|_| self.sweep(&mut errors, &mut rows, &priors));
        errors
    }

    fn sweep(&self, changes: &mut [f32], rows: &mut [f32], priors: &[f32]) {
        for ((column, change), &prior) in self.species.iter().zip(changes).zip(priors) {
            column.improve(change, rows, prior, Kind::Played.spread(self.size));
        }
    }
}
