//! Corrects a learned mixture's usage by a census, and says how sure it is.

use tiltyard_battle::engine::{Seed, Stream};
use tiltyard_game::ir::Game;

use super::census::{Battle, has_a_spare_species, scores, usage};
use super::equilibrium::Payoffs;
use super::features::Kind;
use super::loadout::Builder;
use super::mixture::Mixture;
use super::regression::NOISE;
use crate::statistics::{Estimate, Totals, standard_normal};
use crate::{Error, Runner};

/// The members of all the rosters from which usage is counted.
const PICKS: usize = 48_000;
/// An interval comes from this many equilibria, each with the species' worths drawn within their errors; and is this
/// many of their standard deviations wide on either side, by Student's t.
const REDRAWS: u64 = 24;
const WIDTH: f64 = 2.07;
/// Of the Gauss-Seidel method.
const SWEEPS: usize = 12;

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

/// A ridge regression of the battles' surprises on their species.
struct Surprises {
    /// By battle, its result less what the model predicts.
    rows: Vec<f32>,
    /// By species, the battles in which a team had more of it, and by how many the first had.
    columns: Vec<Vec<(usize, f32)>>,
    /// How far a species is expected to be from the model, and how many battles that is worth.
    spread: f32,
    prior_battles: f32,
}

impl Surprises {
    fn of(game: &Game, mixture: &Mixture, payoffs: &Payoffs, battles: &[Battle]) -> Self {
        let (walker, model, ids) = (mixture.walker(game), &mixture.model, &game.allowed.species);
        let (mut rows, mut columns) = (Vec::new(), vec![Vec::new(); ids.len()]);
        for (row, Battle { rosters: rosters @ [a, b], result_with_lead, .. }) in battles.iter().enumerate() {
            let [own, theirs] = rosters.each_ref().map(|roster| {
                walker.of_arrangement(roster)
                    + roster.iter().map(|pick| payoffs.own[pick.species]).sum::<f32>()
            });
            let meetings = a.iter().filter(|_| model.features.has_pairs()).flat_map(|one| {
                b.iter().map(|other| model.of_opponents(ids[one.species], ids[other.species]))
            });
            rows.push(result_with_lead - (own - theirs + meetings.sum::<f32>()));
            for (pick, sign) in a.iter().map(|pick| (pick, 1.0)).chain(b.iter().map(|pick| (pick, -1.0))) {
                match columns[pick.species].last_mut() {
                    Some((last, lead)) if *last == row => *lead += sign,
                    _ => columns[pick.species].push((row, sign)),
                }
            }
        }
        columns.iter_mut().for_each(|column| column.retain(|&(_, lead)| lead != 0.0));
        let spread = Kind::Played.spread(model.features.size);
        Self { rows, columns, spread, prior_battles: (NOISE / spread) * (NOISE / spread) }
    }

    /// By species, what accounts best for `rows`, of which it leaves the rest. `priors` are what was expected.
    fn fit(&self, rows: &mut [f32], priors: &[f32]) -> Vec<f32> {
        let mut changes = vec![0.0; priors.len()];
        for _ in 0..SWEEPS {
            for ((column, change), prior) in self.columns.iter().zip(&mut changes).zip(priors) {
                let [sum, size] = column
                    .iter()
                    .fold([0.0; 2], |[sum, size], &(row, lead)| [sum + lead * rows[row], size + lead * lead]);
                let step = (sum + self.prior_battles * (prior - *change)) / (size + self.prior_battles);
                column.iter().for_each(|&(row, lead)| rows[row] -= lead * step);
                *change += step;
            }
        }
        changes
    }

    /// How far the fit may be off, as it comes out for the rest of the surprises with random signs.
    fn errors(&self, rest: &[f32], dice: &mut Stream) -> Vec<f32> {
        let mut rows: Vec<_> = rest.iter().map(|surprise| [1.0, -1.0][dice.below(2)] * surprise).collect();
        let priors: Vec<_> =
            self.columns.iter().map(|_| self.spread * standard_normal(dice) as f32).collect();
        self.fit(&mut rows, &priors)
    }
}

/// Brings the mixture to the equilibrium that the battles point to, and gives each species' standing in it.
pub(super) fn correct(
    runner: &Runner,
    builder: &Builder,
    mixture: &mut Mixture,
    battles: &[Battle],
    seed: i64,
) -> Result<Vec<Standing>, Error> {
    let (game, seed, none) = (builder.game, Seed::new(seed).named("usage"), vec![0.0; mixture.pools.len()]);
    let scores = scores(game, &usage(&mixture.rosters, &none), battles);
    let mut payoffs = Payoffs::of(game, mixture);
    let surprises = Surprises::of(game, mixture, &payoffs, battles);
    let mut rest = surprises.rows.clone();
    payoffs.own.iter_mut().zip(surprises.fit(&mut rest, &none)).for_each(|(own, change)| *own += change);
    let (temperature, rosters) =
        (mixture.odds.temperature, (PICKS / mixture.model.features.size).clamp(16, 8000));
    mixture.settle(runner, game, &payoffs, temperature, rosters / 4, seed.child(0))?;
    mixture.settle(runner, game, &payoffs, temperature, rosters, seed.child(1))?;

    // The loadouts were picked from noisy battles too. What that leaves a species short of its best varies by about this.
    let doubts: Vec<_> = game
        .allowed
        .species
        .iter()
        .map(|&id| NOISE * (builder.choices(id) as f32 / (1.0 + mixture.model.battles_of(id))).sqrt())
        .collect();
    let redrawn = runner.map(&Vec::from_iter(0..REDRAWS), |&redraw| {
        let dice = &mut seed.named("redraws").child(redraw).stream(0);
        let by_census: Vec<_> =
            payoffs.own.iter().zip(surprises.errors(&rest, dice)).map(|(own, error)| own + error).collect();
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
                true => {
                    estimate(share, &Vec::from_iter(redrawn.iter().map(|both| both[which][species])), rosters)
                }
                false => Estimate::exact(1.0),
            });
            Standing { usage, usage_by_census, with, without }
        },
    );
    Ok(standings.collect())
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
