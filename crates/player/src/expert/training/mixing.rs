//! Makes a player mix its blind choices.
//!
//! In a guessing game, self-play goes round in a circle: it settles on one choice, then on what beats that, and so on.
//! No player along the way is safe, but their average is. So the last step of a training is to imitate the choices of
//! all the players of its last part.

use tiltyard_battle::engine::Stream;

use super::examples::{Comparison, PastChoice};
use super::learner::{Learner, Settings};
use crate::expert::network::Network;

const MOST_KEPT: usize = 40_000;
const SETTINGS: Settings =
    Settings { rate: 0.002, floor: 1.0, decay: 0.0, passes: 1.0, kept: MOST_KEPT, batch: 64 };

/// An even sample of blind decisions.
#[derive(Default)]
pub struct PastChoices {
    kept: Vec<PastChoice>,
    seen: u64,
    /// How often half of those that were kept have been dropped.
    halvings: u32,
}

impl PastChoices {
    pub fn note(&mut self, comparisons: &[Comparison]) {
        for comparison in comparisons.iter().filter(|comparison| !comparison.chances.is_empty()) {
            self.seen += 1;
            if self.seen.trailing_zeros() >= self.halvings {
                self.kept.push(PastChoice::of(comparison));
            }
            if self.kept.len() == MOST_KEPT {
                self.kept = std::mem::take(&mut self.kept).into_iter().step_by(2).collect();
                self.halvings += 1;
            }
        }
    }

    /// The policy, once it has imitated them.
    pub fn imitated_by(self, policy: Network, dice: Stream) -> Network {
        let (count, mut learner) = (self.kept.len(), Learner::new(policy, SETTINGS, dice));
        learner.learn(self.kept, 1.0, 0.0);
        [0.4, 0.16, 0.06].into_iter().for_each(|pace| learner.revise(count / 3, pace, 0.0));
        learner.network().clone()
    }
}
