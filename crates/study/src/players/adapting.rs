//! Whether a change to a game calls for other play.
//!
//! Any training moves a player a little, and that would show in a comparison as if the change had caused it. So the
//! player that was trained on the changed game is used only if what it learned is about the change: it must beat the
//! earlier player there, and by more than it does in the game as it was.

use std::sync::Arc;

use tiltyard_player::Player;
use tiltyard_player::expert::Weights;

use super::task::TrainingTask;
use crate::bout::swapped_samples;
use crate::statistics::{Estimate, Measure, Shifts, Totals};
use crate::{Error, Runner};

/// The least gain in score that counts, and the standard errors by which it must be above 0.
const LEAST_GAIN: f64 = 0.02;
const DOUBT: f64 = 3.0;
/// Of the battles in each version.
const BATTLES: [u64; 2] = [200, 2000];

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
        match swapped_samples(runner, &matchup.reseeded("adapting"), &players, count) {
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
