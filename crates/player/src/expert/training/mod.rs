//! Trains an [`Expert`] by self-play.

mod examples;
mod optimizer;
mod self_play;
mod student;

use std::sync::Arc;

use rayon::iter::{IntoParallelRefMutIterator, ParallelIterator};
use tiltyard_battle::engine::{Lineup, Seed};
use tiltyard_game::ir::{FieldId, Game};
use tiltyard_game::vocabulary::StartSide;

use self::examples::{Comparison, Learner, Pace, Position};
use self::self_play::{Examples, SelfPlay};
use super::network::{Network, add_scaled};
use super::{Expert, knob};

/// The battles that are under way at once. It is not the number of threads, on which nothing may depend.
const BATTLES_AT_ONCE: u64 = 16;

/// The battles to learn from.
#[derive(Clone, Copy)]
pub struct Course<'a, 'g> {
    pub game: &'g Game,
    /// Draws the teams of a battle, by seat.
    pub teams: &'a (dyn Fn(Seed) -> [Lineup<'g>; 2] + Sync),
    pub fields: &'a [(FieldId, StartSide)],
}

pub struct Trainer<'a, 'g> {
    course: Course<'a, 'g>,
    plays: Vec<SelfPlay<'g>>,
    policy: Learner<Comparison>,
    value: Learner<Position>,
    /// Those of the last round, which are learned from while the next is played.
    waiting: Examples,
    /// A running mean of the weights, which is steadier than they are.
    pub expert: Arc<Expert>,
    pub rounds: u64,
    pub battles: u64,
    pub work: u64,
    pub counts: [usize; 2],
}

impl<'a, 'g> Trainer<'a, 'g> {
    pub fn new(course: Course<'a, 'g>, start: Expert, seed: Seed) -> Self {
        let (policy, value) = (
            Learner::new(start.policy.clone(), seed.stream(0)),
            Learner::new(start.value.clone(), seed.stream(1)),
        );
        let expert = Arc::new(start);
        let plays = (0..BATTLES_AT_ONCE)
            .map(|at| SelfPlay::new(&course, Arc::clone(&expert), seed.child(at)))
            .collect();
        Self {
            course,
            plays,
            policy,
            value,
            waiting: Examples::default(),
            expert,
            rounds: 0,
            battles: 0,
            work: 0,
            counts: [0; 2],
        }
    }

    /// Plays a round of self-play, and meanwhile learns from the last. It uses the threads of the pool that it is in.
    pub fn round(&mut self) {
        let Self { course, plays, policy, value, expert, .. } = self;
        let Examples { comparisons, positions, .. } = std::mem::take(&mut self.waiting);
        let slowing = 1.0 / (1.0 + self.rounds as f32 / knob(23)).sqrt();
        let pace = |at: usize| Pace {
            rate: slowing * knob(at),
            floor: knob(at + 1),
            decay: knob(at + 2),
            passes: knob(at + 3),
            kept: knob(at + 4) as usize,
            batch: knob(at + 5) as usize,
        };
        let (_, played) = rayon::join(
            || rayon::join(|| policy.learn(comparisons, &pace(30)), || value.learn(positions, &pace(36))),
            || {
                plays
                    .par_iter_mut()
                    .map(|play| play.play(course, Arc::clone(expert), knob(21) as u64))
                    .collect::<Vec<_>>()
            },
        );
        for examples in played {
            self.counts[0] += examples.comparisons.len();
            self.counts[1] += examples.positions.len();
            self.waiting.comparisons.extend(examples.comparisons);
            self.waiting.positions.extend(examples.positions);
            self.battles += examples.battles;
            self.work += examples.work;
        }
        self.rounds += 1;
        let share = |at| (knob(at) / self.rounds as f32).clamp(0.005, 1.0);
        let mut mean = Expert::clone(expert);
        move_towards(&mut mean.policy, &policy.optimizer.network, share(24));
        move_towards(&mut mean.value, &value.optimizer.network, share(25));
        *expert = Arc::new(mean);
    }
}

fn move_towards(mean: &mut Network, latest: &Network, share: f32) {
    for (row, latest) in mean.rows.iter_mut().zip(&latest.rows) {
        let mut gap = *latest;
        add_scaled(&mut gap, row, -1.0);
        add_scaled(row, &gap, share);
    }
}
