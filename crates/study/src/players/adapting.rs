//! Whether a change to a game calls for other play.
//!
//! Any training moves a player a little, and that would show in a comparison as if the change had caused it. So the
//! player that was trained on the changed game is used only if what it learned is about the change: it must beat the
//! earlier player there, and by more than it does in the game as it was.

use std::ops::Range;
use std::sync::Arc;

use tiltyard_battle::TeamId;

use tiltyard_player::Player;
use tiltyard_player::expert::Weights;

use super::task::TrainingTask;
use crate::bout::swapped_samples;
use crate::sampler::Sampler;
use crate::statistics::{Estimate, Measure, Sample, Shifts, Totals};
use crate::{Error, Matchup, Runner};

/// The least gain in score that counts, and the standard errors by which it must be above 0.
const LEAST_GAIN: f64 = 0.02;
const DOUBT: f64 = 3.0;
/// Of the battles in each version.
const BATTLES: [u64; 2] = [200, 2000];

/// Each of two players takes the party through the same runs. A run that only the first clears is its win, and one in
/// which they do alike is a draw.
fn rival_runs(
    runner: &Runner,
    matchup: &Matchup,
    players: &[Player; 2],
    count: u64,
) -> Result<Vec<Sample>, Error> {
    let enemies = runner.player_of_team(matchup, TeamId::B)?.without_search();
    let work = |runs: Range<u64>| {
        let [mut one, mut other] = players
            .clone()
            .map(|own| Sampler::with_players(runner, matchup, [own, enemies.clone()], runs.start));
        runner
            .samples(runs, 1)
            .map(|run| Ok(one.sample(run.clone())?.plus(other.sample(run)?.reversed())))
            .collect()
    };
    runner.fold(0..count, work, |earlier: &mut Vec<Sample>, later| earlier.extend(later))
}

/// `tasks` are from before and after the change, and `weights` those of the new player and the earlier one. The
/// test takes about as many battles as the training did.
pub(super) fn has_adapted(
    runner: &Runner,
    tasks: [&TrainingTask; 2],
    weights: &[Weights; 2],
    trained_battles: u64,
) -> Result<bool, Error> {
    let count = trained_battles.clamp(BATTLES[0], BATTLES[1]);
    let samples = |TrainingTask { matchup, .. }: &TrainingTask| {
        let players = weights.each_ref().map(|own| Player::Expert(Arc::new(own.expert(matchup.game))));
        let matchup = matchup.reseeded("adapting");
        let samples = if matchup.has_party() {
            rival_runs(runner, &matchup, &players, count)
        } else {
            swapped_samples(runner, &matchup, &players, count)
        };
        match samples {
            // The study itself will come to such a battle, and can tell how to replay it.
            Err(Error::Overrun(_)) => Ok(Vec::new()),
            samples => samples,
        }
    };
    let is_gain = |gain: Estimate| gain.value >= LEAST_GAIN && gain.value > DOUBT * gain.error;

    let after = samples(tasks[1])?;
    let totals: Totals = after.iter().copied().collect();
    if after.is_empty() || !is_gain(totals.score().plus(-0.5)) {
        return Ok(false);
    }
    let (before, mut shifts) = (samples(tasks[0])?, Shifts::default());
    before.iter().zip(&after).for_each(|(&before, &after)| shifts.record(before, after));
    Ok(before.is_empty() || is_gain(shifts.estimate(Measure::Score)))
}
