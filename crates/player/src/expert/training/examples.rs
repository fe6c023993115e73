//! What self-play leaves to learn from, and how each kind of example moves a network.

use std::collections::VecDeque;

use tiltyard_battle::engine::Stream;

use super::optimizer::Optimizer;
use crate::expert::decision::softmax;
use crate::expert::forecast::Weighing;
use crate::expert::knob;
use crate::expert::network::{Inputs, Network, Outputs};

pub trait Example {
    fn inputs(&self) -> &Inputs;

    /// Lists how much the output of each item should rise.
    fn rises(&self, outputs: &[f32], rises: &mut Vec<f32>);
}

/// Some choices at one decision, and how the battle stood after each.
pub struct Comparison {
    pub inputs: Inputs,
    /// By item, for the side that chose.
    pub worths: Vec<f32>,
}

impl Example for Comparison {
    fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// The gradient of the mean worth and of the entropy. It is linear in the worths, so that their luck averages out.
    fn rises(&self, scores: &[f32], rises: &mut Vec<f32>) {
        softmax(scores, 1.0, rises);
        let (temperature, even) = (knob(8), knob(9));
        let least = even / scores.len() as f32;
        rises.iter_mut().for_each(|chance| *chance = (1.0 - even) * *chance + least);
        let gains = || self.worths.iter().zip(scores).map(|(worth, score)| worth - temperature * score);
        let mean: f32 = gains().zip(&*rises).map(|(gain, chance)| gain * chance).sum();
        rises.iter_mut().zip(gains()).for_each(|(chance, gain)| *chance *= gain - mean);
    }
}

/// A state between two turns, and what followed it.
pub struct Position {
    pub inputs: Inputs,
    pub weighing: Weighing,
    /// For the first side.
    pub outcome: f32,
}

impl Example for Position {
    fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    fn rises(&self, outputs: &[f32], rises: &mut Vec<f32>) {
        let rise = self.weighing.scale * (self.outcome - self.weighing.forecast(outputs));
        rises.clear();
        rises.extend((0..outputs.len()).map(|at| if at < self.weighing.first_side { rise } else { -rise }));
    }
}

/// A network that is being trained, with its latest examples.
pub struct Learner<E> {
    pub optimizer: Optimizer,
    examples: VecDeque<E>,
    dice: Stream,
}

pub struct Pace {
    pub rate: f32,
    pub floor: f32,
    pub decay: f32,
    pub passes: f32,
    pub kept: usize,
    pub batch: usize,
}

impl<E: Example> Learner<E> {
    pub fn new(network: Network, dice: Stream) -> Self {
        Self { optimizer: Optimizer::new(network), examples: VecDeque::new(), dice }
    }

    /// Takes in new examples, and learns from a number in proportion to theirs, drawn from all that it keeps.
    pub fn learn(&mut self, fresh: Vec<E>, pace: &Pace) {
        let (count, mut outputs, mut rises) = (fresh.len(), Outputs::default(), Vec::new());
        self.examples.extend(fresh);
        self.examples.drain(..self.examples.len().saturating_sub(pace.kept));
        for _ in 0..((pace.passes * count as f32) as usize).div_ceil(pace.batch) {
            for _ in 0..pace.batch {
                let example = &self.examples[self.dice.below(self.examples.len())];
                self.optimizer.network.run(example.inputs(), &mut outputs);
                example.rises(&outputs.values, &mut rises);
                self.optimizer.add(example.inputs(), &outputs, rises.iter().copied());
            }
            self.optimizer.step(pace.rate, pace.floor, pace.decay);
        }
    }
}
