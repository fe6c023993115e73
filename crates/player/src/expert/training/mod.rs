//! Trains an [`Expert`] by self-play.
//!
//! At some of its decisions, the turn is played again on the same dice with other choices, and the value network says
//! how the battle then stands. The policy learns to prefer the choices that do better. The value network learns from
//! how the battles go on. The settings were chosen by scores against `hard`, and are the same for every game.

mod chooser;
mod effort;
mod examples;
mod gains;
mod learner;
mod mixing;
mod optimizer;
mod self_play;

use std::sync::Arc;

use rayon::iter::{IndexedParallelIterator, IntoParallelRefMutIterator, ParallelIterator};
use tiltyard_battle::engine::{Lineup, Seed};
use tiltyard_game::ir::{FieldId, Game};
use tiltyard_game::vocabulary::StartSide;

pub use self::effort::Effort;
use self::examples::{Comparison, Position};
use self::gains::Gains;
use self::learner::{Learner, Settings};
use self::mixing::PastChoices;
use self::self_play::{Examples, SelfPlay};
use super::Expert;
use super::network::{Network, add_scaled};
use crate::Player;

/// The battles that are under way at once. It is not the number of threads, on which nothing may depend.
const BATTLES_AT_ONCE: u64 = 16;
/// For each of them in a round. It is more where the networks are so large that copying them would take longer.
const LEAST_WORK_A_ROUND: u64 = 60_000;
const WORK_FOR_EACH_ROW: u64 = 8;

const POLICY: Settings =
    Settings { rate: 0.012, floor: 0.006, decay: 0.04, passes: 2.5, kept: 6000, batch: 16 };
const VALUE: Settings =
    Settings { rate: 0.006, floor: 0.012, decay: 0.01, passes: 1.0, kept: 12_000, batch: 48 };
/// At the start and at the end. A difference in worth of this much makes a difference of 1 in score.
const TEMPERATURES: [f32; 2] = [0.0136, 0.008];
/// Steps shrink with the root of the rounds, once there have been about this many. By the end, they have also fallen to
/// this share.
const EARLY_ROUNDS: f32 = 30.0;
const LAST_PACE: f32 = 0.4;
/// The last part of a training, whose players the final one imitates.
const MIXED_SHARE: f32 = 0.25;

/// The battles to learn from.
#[derive(Clone, Copy)]
pub struct TrainingBattles<'a, 'g> {
    pub game: &'g Game,
    /// Draws the teams of a battle, by seat.
    pub teams: &'a (dyn Fn(Seed) -> [Lineup<'g>; 2] + Sync),
    pub fields: &'a [(FieldId, StartSide)],
    /// Who plays the enemies, if the first team is a party. Otherwise the expert plays both sides.
    pub enemies: Option<&'a Player>,
}

pub struct Trainer<'a, 'g> {
    source: TrainingBattles<'a, 'g>,
    effort: Effort,
    plays: Vec<SelfPlay<'g>>,
    policy: Learner<Comparison>,
    value: Learner<Position>,
    /// Those of the last round, which are learned from while the next is played.
    waiting: Examples,
    /// A running mean of the learners' weights, which is steadier than they are. It plays the battles.
    expert: Arc<Expert>,
    gains: Gains,
    past_choices: PastChoices,
    rounds: u64,
    battles: u64,
    work: u64,
}

/// It is fixed, so that a player depends only on what it is trained on.
fn seed() -> Seed {
    Seed::new(0).named("training")
}

impl<'a, 'g> Trainer<'a, 'g> {
    pub fn new(source: TrainingBattles<'a, 'g>, start: Expert, effort: Effort) -> Self {
        let expert = Arc::new(start);
        Self {
            source,
            effort,
            plays: (0..BATTLES_AT_ONCE)
                .map(|at| SelfPlay::new(&source, Arc::clone(&expert), seed().child(at)))
                .collect(),
            policy: Learner::new(expert.policy.clone(), POLICY, seed().stream(0)),
            value: Learner::new(expert.value.clone(), VALUE, seed().stream(1)),
            waiting: Examples::default(),
            expert,
            gains: Gains::default(),
            past_choices: PastChoices::default(),
            rounds: 0,
            battles: 0,
            work: 0,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.work >= self.effort.work
    }

    /// From 0 to 1. It leaps if the training is to stop early.
    pub fn share_done(&self) -> f64 {
        (self.work as f64 / self.effort.work.max(1) as f64).min(1.0)
    }

    /// Of self-play, so far.
    pub fn battles(&self) -> u64 {
        self.battles
    }

    pub fn expert(&self) -> &Expert {
        &self.expert
    }

    /// Plays a round of self-play, and meanwhile learns from the last. It uses the threads of the pool that it is in.
    pub fn round(&mut self) {
        let left = 1.0 - self.share_done() as f32;
        self.play_and_learn(left);
        self.rounds += 1;
        self.battles += self.waiting.battles;
        self.work += self.waiting.work;
        if left < MIXED_SHARE {
            self.past_choices.note(&self.waiting.comparisons);
        } else if self.effort.stops_early
            && self.gains.have_ended(self.rounds, &self.expert.policy, &self.waiting)
        {
            let work = self.effort.work.min((self.work as f32 / (1.0 - MIXED_SHARE)) as u64);
            self.effort = Effort { work, stops_early: false, ..self.effort };
        }
        if self.is_finished() {
            let Expert { policy, .. } = Arc::make_mut(&mut self.expert);
            *policy = std::mem::take(&mut self.past_choices).imitated_by(policy.clone(), seed().stream(2));
        }
    }

    /// `left` is the share of the training that is still to come.
    fn play_and_learn(&mut self, left: f32) {
        let Self { source, plays, policy, value, expert, waiting, .. } = self;
        let work = LEAST_WORK_A_ROUND.max(WORK_FOR_EACH_ROW * u64::from(expert.layout.battle_rows));
        let rounds = self.rounds + self.effort.experience / (BATTLES_AT_ONCE * work);
        let pace = (LAST_PACE + (1.0 - LAST_PACE) * left) / (1.0 + rounds as f32 / EARLY_ROUNDS).sqrt();
        let temperature = TEMPERATURES[1] + left * (TEMPERATURES[0] - TEMPERATURES[1]);
        let Examples { comparisons, positions, .. } = std::mem::take(waiting);
        let share = (EARLY_ROUNDS / (self.rounds + 1) as f32).clamp(0.005, 1.0);
        let learn_policy = || {
            policy.learn(comparisons, pace, temperature);
            moved_towards(&expert.policy, policy.network(), share)
        };
        let learn_value = || {
            value.learn(positions, pace, 0.0);
            moved_towards(&expert.value, value.network(), share)
        };
        let ((policy, value), played) = rayon::join(
            || rayon::join(learn_policy, learn_value),
            || {
                plays
                    .par_iter_mut()
                    .with_max_len(1)
                    .map(|play| play.play(source, Arc::clone(expert), work))
                    .collect::<Vec<_>>()
            },
        );
        played.into_iter().for_each(|examples| waiting.add(examples));
        *expert = Arc::new(Expert { layout: expert.layout.clone(), policy, value });
    }
}

fn moved_towards(mean: &Network, latest: &Network, share: f32) -> Network {
    let rows = mean.rows.iter().zip(&latest.rows).map(|(&(mut row), &(mut gap))| {
        add_scaled(&mut gap, &row, -1.0);
        add_scaled(&mut row, &gap, share);
        row
    });
    Network { rows: rows.collect() }
}
