//! Fits the model to battles by ridge regression. A feature that few battles speak of stays near what was known of it.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;
use tiltyard_game::ir::{Member, SpeciesId};

use super::features::{Key, Kind};
use super::mixture::Drawn;
use super::model::{Model, Weight};
use crate::{Error, Runner};

/// The standard deviation of a battle's result about its prediction.
pub(super) const NOISE: f32 = 0.42;
/// Of conjugate gradients, in each fit. Each fit goes on from the last.
const STEPS: usize = 10;
/// The battles are summed in this many parts, whatever the threads.
const SHARES: usize = 4;

struct Feature {
    key: Key,
    /// What was known of its weight before these battles, and how many battles that is worth.
    prior: f32,
    prior_battles: f32,
    /// For a loadout, which stands for its shared features too.
    shared: Range<u32>,
}

struct Row {
    result: f32,
    round: u32,
    /// The terms that count for the first team, and then those that count against it.
    bounds: [usize; 3],
}

#[derive(Default)]
pub(super) struct Regression {
    /// What a battle that the model has already learned from still counts for.
    trust: f32,
    places: FxHashMap<Key, u32>,
    features: Vec<Feature>,
    weights: Vec<f32>,
    shared: Vec<(u32, f32)>,
    rows: Vec<Row>,
    terms: Vec<u32>,
    /// Each time that a species had a loadout that it is played with: its row, and whether it was in the first team.
    played: Vec<(SpeciesId, u32, bool)>,
}

impl Regression {
    pub fn new(trust: f32) -> Self {
        Self { trust, ..Self::default() }
    }

    /// `result` is the first team's score, less one half.
    pub fn add(&mut self, model: &Model, teams: &[Drawn; 2], result: f32, round: u32) {
        let (features, mut bounds) = (&model.features, [self.terms.len(); 3]);
        for (side, own) in teams.iter().enumerate() {
            let members = &own.team.members;
            for (at, (member, &place)) in members.iter().zip(&own.places).enumerate() {
                let terms = [
                    self.loadout(model, member),
                    self.place(model, Kind::Place, features.place(member.species, place)),
                ];
                self.terms.extend(terms);
                self.played.extend((!own.on_trial.contains(&member.species)).then_some((
                    member.species,
                    self.rows.len() as u32,
                    side == 0,
                )));
                if !features.has_pairs() {
                    continue;
                }
                for partner in &members[..at] {
                    let term =
                        self.place(model, Kind::Partners, features.partners(member.species, partner.species));
                    self.terms.push(term);
                }
                for enemy in &teams[1 - side].team.members {
                    if let Some((key, false)) = features.opponents(member.species, enemy.species) {
                        let term = self.place(model, Kind::Opponents, key);
                        self.terms.push(term);
                    }
                }
            }
            bounds[side + 1] = self.terms.len();
        }
        self.rows.push(Row { result, round, bounds });
    }

    fn place(&mut self, model: &Model, kind: Kind, key: Key) -> u32 {
        match self.places.entry(key) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let known = model.weights.get(&key).copied().unwrap_or_default();
                let trust = if kind == Kind::Species { 0.0 } else { self.trust };
                let ratio = NOISE / kind.spread(model.features.size);
                self.features.push(Feature {
                    key,
                    prior: known.value,
                    prior_battles: ratio * ratio + trust * known.battles,
                    shared: 0..0,
                });
                self.weights.push(known.value);
                *new.insert(self.features.len() as u32 - 1)
            }
        }
    }

    fn loadout(&mut self, model: &Model, member: &Member) -> u32 {
        let at = self.place(model, Kind::Loadout, model.features.loadout(member));
        if self.features[at as usize].shared.is_empty() {
            let start = self.shared.len() as u32;
            model.features.of_loadout(member, |kind, key, amount| {
                let shared = self.place(model, kind, key);
                self.shared.push((shared, amount));
            });
            self.features[at as usize].shared = start..self.shared.len() as u32;
        }
        at
    }

    /// The model forgets the loadouts that were only tried, which are most of its features.
    pub fn keep_loadouts(&self, model: &mut Model, kept: &[Vec<Member>]) {
        let keys = kept.iter().flatten().map(|member| model.features.loadout(member));
        let kept: Vec<_> = keys.filter_map(|key| Some((key, *model.weights.get(&key)?))).collect();
        self.features
            .iter()
            .filter(|feature| !feature.shared.is_empty())
            .for_each(|feature| _ = model.weights.remove(&feature.key));
        model.weights.extend(kept);
    }

    /// `worth` says what a battle of each round counts for.
    pub fn fit(&mut self, runner: &Runner, model: &mut Model, worth: &[f32]) -> Result<(), Error> {
        let mut battles = vec![0.0; self.features.len()];
        for row in &self.rows {
            self.terms[row.bounds[0]..row.bounds[2]]
                .iter()
                .for_each(|&term| battles[term as usize] += worth[row.round as usize]);
        }
        self.spread_to_shared(&mut battles, |amount| amount * amount);
        let scaled = |gradient: &[f32]| -> Vec<f32> {
            gradient
                .iter()
                .zip(&battles)
                .zip(&self.features)
                .map(|((slope, battles), feature)| slope / (battles + feature.prior_battles))
                .collect()
        };

        let mut weights = self.weights.clone();
        let mut gradient = self.summed(runner, &weights, |row, predicted| {
            worth[row.round as usize] * (row.result - predicted)
        })?;
        for ((slope, weight), feature) in gradient.iter_mut().zip(&weights).zip(&self.features) {
            *slope += feature.prior_battles * (feature.prior - weight);
        }
        let mut direction = scaled(&gradient);
        let mut size = dot(&gradient, &direction);
        for _ in 0..STEPS {
            let mut curved =
                self.summed(runner, &direction, |row, predicted| worth[row.round as usize] * predicted)?;
            curved
                .iter_mut()
                .zip(&direction)
                .zip(&self.features)
                .for_each(|((curved, along), feature)| *curved += feature.prior_battles * along);
            let step = (size / dot(&direction, &curved)) as f32;
            if !step.is_finite() {
                break;
            }
            add_scaled(&mut weights, &direction, step);
            add_scaled(&mut gradient, &curved, -step);
            let mut next = scaled(&gradient);
            let next_size = dot(&gradient, &next);
            add_scaled(&mut next, &direction, (next_size / size) as f32);
            (direction, size) = (next, next_size);
        }
        let fitted = self.features.iter().zip(&weights).zip(battles);
        model
            .weights
            .extend(fitted.map(|((feature, &value), battles)| (feature.key, Weight { value, battles })));
        self.weights = weights;
        Ok(())
    }

    /// The fit spreads the harm of a bad trial over the whole species, if it has few battles. What is left over in its
    /// other battles shows how much.
    pub fn fit_played(&self, model: &mut Model, worth: &[f32]) {
        let whole = self.whole(&self.weights);
        let surprises: Vec<_> =
            self.rows.iter().map(|row| row.result - self.predicted(&whole, row)).collect();
        let mut sums = BTreeMap::<_, Weight>::new();
        for &(species, row, is_first) in &self.played {
            let (sum, worth) =
                (sums.entry(species).or_default(), worth[self.rows[row as usize].round as usize]);
            sum.value += worth * surprises[row as usize] * if is_first { 1.0 } else { -1.0 };
            sum.battles += worth;
        }
        let ratio = NOISE / Kind::Played.spread(model.features.size);
        for (species, Weight { value, battles }) in sums {
            model.weights.insert(
                model.features.played(species),
                Weight { value: value / (battles + ratio * ratio), battles },
            );
        }
    }

    /// With each loadout's weight taking in those of its shared features.
    fn whole(&self, weights: &[f32]) -> Vec<f32> {
        let shared = |feature| {
            self.shared_of(feature).iter().map(|&(at, amount)| amount * weights[at as usize]).sum::<f32>()
        };
        self.features.iter().zip(weights).map(|(feature, weight)| weight + shared(feature)).collect()
    }

    #[inline]
    fn sides(&self, row: &Row) -> [&[u32]; 2] {
        [0, 1].map(|side| &self.terms[row.bounds[side]..row.bounds[side + 1]])
    }

    #[inline]
    fn predicted(&self, whole: &[f32], row: &Row) -> f32 {
        let [own, theirs] =
            self.sides(row).map(|terms| terms.iter().map(|&term| whole[term as usize]).sum::<f32>());
        own - theirs
    }

    /// For each feature, the sum over the battles of its amount times `of_row`, which is given what the weights predict.
    fn summed(
        &self,
        runner: &Runner,
        weights: &[f32],
        of_row: impl Fn(&Row, f32) -> f32 + Sync,
    ) -> Result<Vec<f32>, Error> {
        let whole = self.whole(weights);
        let shares: Vec<_> = self.rows.chunks(self.rows.len().div_ceil(SHARES).max(1)).collect();
        let sums = runner.map(&shares, |rows| {
            let mut sums = vec![0.0; whole.len()];
            for row in *rows {
                let ([own, theirs], amount) = (self.sides(row), of_row(row, self.predicted(&whole, row)));
                own.iter().for_each(|&term| sums[term as usize] += amount);
                theirs.iter().for_each(|&term| sums[term as usize] -= amount);
            }
            Ok(sums)
        })?;
        let mut total = vec![0.0; whole.len()];
        sums.iter().for_each(|share| add_scaled(&mut total, share, 1.0));
        self.spread_to_shared(&mut total, |amount| amount);
        Ok(total)
    }

    fn shared_of(&self, feature: &Feature) -> &[(u32, f32)] {
        &self.shared[feature.shared.start as usize..feature.shared.end as usize]
    }

    /// Adds each loadout's sum to those of its shared features.
    fn spread_to_shared(&self, sums: &mut [f32], factor: impl Fn(f32) -> f32) {
        for (at, feature) in self.features.iter().enumerate() {
            let sum = sums[at];
            self.shared_of(feature)
                .iter()
                .for_each(|&(shared, amount)| sums[shared as usize] += factor(amount) * sum);
        }
    }
}

fn dot(one: &[f32], other: &[f32]) -> f64 {
    one.iter().zip(other).map(|(&one, &other)| f64::from(one) * f64::from(other)).sum()
}

fn add_scaled(sums: &mut [f32], more: &[f32], factor: f32) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += factor * more);
}
