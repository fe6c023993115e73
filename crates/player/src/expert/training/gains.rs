//! Tells when a training no longer gains.
//!
//! Each time that the rounds double, it takes comparisons which the policy has not yet learned from, and adds up how
//! much better its choices in them are than those that it would have made at half as many rounds. That needs no battles
//! of its own, and has far less noise than a match between the two.

use super::self_play::Examples;
use crate::expert::network::{Network, Outputs};

/// In score for each battle.
const LEAST_GAIN: f32 = 0.005;
/// No earlier doubling counts, as the forecasts that the gain goes by are still poor.
const FIRST_ROUND: u64 = 64;
/// So many in a row must gain less.
const DOUBLINGS: u32 = 2;

#[derive(Default)]
pub struct Gains {
    earlier: Option<Network>,
    /// In the last eighth of this doubling.
    worth: f32,
    battles: u64,
    idle_doublings: u32,
}

impl Gains {
    /// `examples` are those of that round, counted from 1. True once the gains have ended.
    pub fn have_ended(&mut self, round: u64, policy: &Network, examples: &Examples) -> bool {
        let end = round.next_power_of_two();
        if let Some(earlier) = self.earlier.as_ref().filter(|_| round > end - end / 8) {
            let (mut outputs, mut chances) = (Outputs::default(), Vec::new());
            for comparison in &examples.comparisons {
                let [now, then] =
                    [policy, earlier].map(|policy| comparison.worth_to(policy, &mut outputs, &mut chances));
                self.worth += comparison.weight * (now - then);
            }
            self.battles += examples.battles;
        }
        if round == end && round >= FIRST_ROUND / 2 {
            // A worth goes from -1 to 1, and both sides' decisions were added up.
            let gain = self.worth / 4.0 / self.battles.max(1) as f32;
            let idle_doublings =
                if self.earlier.is_some() && gain < LEAST_GAIN { self.idle_doublings + 1 } else { 0 };
            *self = Self { earlier: Some(policy.clone()), idle_doublings, ..Self::default() };
        }
        self.idle_doublings >= DOUBLINGS
    }
}
