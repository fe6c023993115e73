//! Trains one network on its latest examples.

use std::collections::VecDeque;

use tiltyard_battle::engine::Stream;

use super::examples::Example;
use super::optimizer::Optimizer;
use crate::expert::network::{Network, Outputs, with_wide_vectors};

#[derive(Clone, Copy)]
pub struct Settings {
    /// These three are for [`Optimizer::step`].
    pub rate: f32,
    pub floor: f32,
    pub decay: f32,
    /// How often an example is learned from, on average.
    pub passes: f32,
    /// The most examples that are kept.
    pub kept: usize,
    /// The examples in one step.
    pub batch: usize,
}

pub struct Learner<E> {
    optimizer: Optimizer,
    settings: Settings,
    examples: VecDeque<E>,
    dice: Stream,
}

impl<E: Example> Learner<E> {
    pub fn new(network: Network, settings: Settings, dice: Stream) -> Self {
        Self { optimizer: Optimizer::new(network), settings, examples: VecDeque::new(), dice }
    }

    pub fn network(&self) -> &Network {
        &self.optimizer.network
    }

    /// Takes in new examples, and learns from a number in proportion to theirs. `pace` multiplies the rate.
    pub fn learn(&mut self, fresh: Vec<E>, pace: f32, temperature: f32) {
        let count = (self.settings.passes * fresh.len() as f32) as usize;
        self.examples.drain(
            ..(self.examples.len() + fresh.len()).saturating_sub(self.settings.kept).min(self.examples.len()),
        );
        self.examples.extend(fresh);
        self.revise(count, pace, temperature);
    }

    /// Learns from that many, drawn from all that it keeps.
    pub fn revise(&mut self, count: usize, pace: f32, temperature: f32) {
        let Settings { rate, floor, decay, batch, .. } = self.settings;
        let (mut outputs, mut rises) = (Outputs::default(), Vec::new());
        with_wide_vectors(
            #[inline(always)]
            || {
                for _ in 0..count.div_ceil(batch) {
                    for _ in 0..batch {
                        let example = &self.examples[self.dice.below(self.examples.len())];
                        self.optimizer.network.run(example.inputs(), &mut outputs);
                        example.rises(&outputs.values, temperature, &mut rises);
                        self.optimizer.add(example.inputs(), &outputs, rises.iter().copied());
                    }
                    self.optimizer.step(pace * rate, floor, decay);
                }
            },
        );
    }
}
