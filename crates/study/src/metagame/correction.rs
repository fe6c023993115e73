//! Corrects a learned mixture's usage by its censuses, and says how sure it is.

use tiltyard_battle::engine::Seed;
use tiltyard_game::ir::Game;

use super::census::{Battle, Scores, has_a_spare_species, usage};
use super::equilibrium::Payoffs;
use super::loadout::Builder;
use super::mixture::Mixture;
use super::regression::NOISE;
use super::surprises::Surprises;
use crate::statistics::{Estimate, Totals, standard_normal};
use crate::{Error, Runner};

/// The members of all the rosters from which usage is counted.
const PICKS: usize = 48_000;
/// An interval comes from this many equilibria, each with the species' worths drawn within their errors; and is this
/// many of their standard deviations wide on either side, by Student's t.
const REDRAWS: u64 = 24;
const WIDTH: f64 = 2.07;

/// What the census says of one species.
#[derive(Clone, Debug)]
pub(crate) struct Standing {
    pub usage: Estimate,
    /// The same, with only the luck of the census in its interval. The rest is common to the versions that are adapted
    /// from one mixture.
    pub usage_by_census: Estimate,
    /// Of the mixture's teams with it, and of those without it, against the whole mixture.
    pub with: Totals,
    pub without: Option<Totals>,
}

/// What the censuses so far say that the species are worth.
pub(super) struct Correction {
    /// As they were learned, and as they are corrected.
    learned: Payoffs,
    payoffs: Payoffs,
    surprises: Surprises,
    /// What the correction leaves of the surprises.
    rest: Vec<f32>,
    rounds: u32,
}

fn roster_count(mixture: &Mixture) -> usize {
    (PICKS / mixture.model.features.size).clamp(16, 8000)
}

impl Correction {
    pub fn new(game: &Game, mixture: &Mixture) -> Self {
        let learned = Payoffs::of(game, mixture);
        Self {
            payoffs: learned.clone(),
            learned,
            surprises: Surprises::new(mixture),
            rest: Vec::new(),
            rounds: 0,
        }
    }

    /// The censuses that it has taken in.
    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    /// Takes in a census, and brings the mixture to the equilibrium that all the battles point to.
    pub fn apply(
        &mut self,
        runner: &Runner,
        game: &Game,
        mixture: &mut Mixture,
        battles: &[Battle],
        is_settled: bool,
        seed: Seed,
    ) -> Result<(), Error> {
        self.surprises.add(game, mixture, &self.learned, battles, !is_settled || self.rounds > 0);
        let changes;
        (changes, self.rest) = self.surprises.correct(&mut mixture.model);
        let own = self.learned.own.iter().zip(changes).map(|(own, change)| own + change).collect();
        self.payoffs = Payoffs { own, ..Payoffs::of(game, mixture) };
        self.rounds += 1;
        mixture.settle(
            runner,
            game,
            &self.payoffs,
            mixture.odds.temperature,
            roster_count(mixture) / 4,
            seed.named("usage").child(0),
        )
    }

    /// Each species' standing in the corrected mixture, which is left with more rosters.
    pub fn standings(
        &self,
        runner: &Runner,
        builder: &Builder,
        mixture: &mut Mixture,
        scores: Vec<Scores>,
        seed: Seed,
    ) -> Result<Vec<Standing>, Error> {
        let (game, seed, none) = (builder.game, seed.named("usage"), vec![0.0; mixture.pools.len()]);
        let (Self { payoffs, surprises, rest, .. }, rosters) = (self, roster_count(mixture));
        mixture.settle(runner, game, payoffs, mixture.odds.temperature, rosters, seed.child(1))?;

        // The loadouts were picked from noisy battles too. What that leaves a species short of its best varies by about this.
        let doubts: Vec<_> = game
            .allowed
            .species
            .iter()
            .map(|&id| NOISE * (builder.choices(id) as f32 / (1.0 + mixture.model.battles_of(id))).sqrt())
            .collect();
        let redrawn = runner.map(&Vec::from_iter(0..REDRAWS), |&redraw| {
            let dice = &mut seed.named("redraws").child(redraw).stream(0);
            let by_census: Vec<_> = payoffs
                .own
                .iter()
                .zip(surprises.errors(rest, dice))
                .map(|(own, error)| own + error)
                .collect();
            let by_both = by_census
                .iter()
                .zip(&doubts)
                .map(|(own, doubt)| own + doubt * standard_normal(dice) as f32)
                .collect();
            Ok([by_both, by_census]
                .map(|own| usage(&mixture.rosters, &mixture.shifts(&Payoffs { own, ..payoffs.clone() }))))
        })?;
        let standings = usage(&mixture.rosters, &none).into_iter().zip(scores).enumerate().map(
            |(species, (share, (with, without)))| {
                let [usage, usage_by_census] = [0, 1].map(|which| match has_a_spare_species(game) {
                    true => estimate(
                        share,
                        &Vec::from_iter(redrawn.iter().map(|both| both[which][species])),
                        rosters,
                    ),
                    false => Estimate::exact(1.0),
                });
                Standing { usage, usage_by_census, with, without }
            },
        );
        Ok(standings.collect())
    }
}

/// Of a share of that many rosters.
fn estimate(share: f32, redrawn: &[f32], rosters: usize) -> Estimate {
    // On this scale a share's error is much the same near 0 and 1 as in the middle.
    let angle = |share: f32| libm::asin(f64::from(share).sqrt());
    let (angles, count) = (redrawn.iter().map(|&share| angle(share)), redrawn.len() as f64);
    let mean = angles.clone().sum::<f64>() / count;
    let variance = angles.map(|angle| (angle - mean) * (angle - mean)).sum::<f64>() / (count - 1.0)
        + 1.0 / rosters as f64;
    let ends = [-WIDTH, WIDTH].map(|width| {
        libm::sin((angle(share) + width * variance.sqrt()).clamp(0.0, std::f64::consts::FRAC_PI_2))
    });
    Estimate::share_within((f64::from(share) * 1000.0).round() / 1000.0, ends.map(|sine| sine * sine))
}
