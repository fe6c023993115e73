//! What self-play leaves to learn from, and which way each kind of example moves a network's outputs.

use crate::expert::decision::{SHARPNESS, softmax};
use crate::expert::forecast::Weighing;
use crate::expert::network::{Inputs, Network, Outputs};

/// The share of a comparison's weight that is spread evenly, so that a choice which looks bad can still recover.
const EVEN_SHARE: f32 = 0.1;
/// A choice this far below the best is as good as never made. Pushing it lower would only slow its return, once the
/// opponent has changed its ways.
const WIDEST_GAP: f32 = 5.0;

pub trait Example {
    fn inputs(&self) -> &Inputs;

    /// Lists how much the output of each item should rise.
    fn rises(&self, outputs: &[f32], temperature: f32, rises: &mut Vec<f32>);
}

/// Some choices at one decision, and how the battle stood after each.
pub struct Comparison {
    pub inputs: Inputs,
    /// By item, for the side that chose.
    pub worths: Vec<f32>,
    /// The decisions that it stands for.
    pub weight: f32,
    /// By item, the chance that it had of being chosen. It is empty unless the choice was made blind.
    pub chances: Vec<f32>,
}

impl Comparison {
    /// The mean worth of what a policy would choose here.
    pub fn worth_to(&self, policy: &Network, outputs: &mut Outputs, chances: &mut Vec<f32>) -> f32 {
        policy.run(&self.inputs, outputs);
        softmax(&outputs.values, SHARPNESS, chances);
        chances.iter().zip(&self.worths).map(|(chance, worth)| chance * worth).sum()
    }
}

impl Example for Comparison {
    fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// The gradient of the mean worth and of the entropy. It is linear in the worths, so that their luck averages out.
    fn rises(&self, scores: &[f32], temperature: f32, rises: &mut Vec<f32>) {
        softmax(scores, 1.0, rises);
        rises
            .iter_mut()
            .for_each(|weight| *weight = (1.0 - EVEN_SHARE) * *weight + EVEN_SHARE / scores.len() as f32);
        let gains = || self.worths.iter().zip(scores).map(|(worth, score)| worth - temperature * score);
        let mean: f32 = gains().zip(&*rises).map(|(gain, weight)| gain * weight).sum();
        let best = (0..scores.len()).fold(0, |best, at| if scores[at] > scores[best] { at } else { best });
        let mut spared = 0.0;
        for ((rise, gain), &score) in rises.iter_mut().zip(gains()).zip(scores) {
            *rise *= gain - mean;
            if *rise < 0.0 && score < scores[best] - WIDEST_GAP {
                spared += std::mem::take(rise);
            }
        }
        rises[best] += spared;
    }
}

/// A blind decision, and the chances that an earlier player gave its choices.
pub struct PastChoice {
    inputs: Inputs,
    chances: Vec<f32>,
    weight: f32,
}

impl PastChoice {
    pub fn of(comparison: &Comparison) -> Self {
        Self {
            inputs: comparison.inputs.clone(),
            chances: comparison.chances.clone(),
            weight: comparison.weight,
        }
    }
}

impl Example for PastChoice {
    fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    fn rises(&self, scores: &[f32], _: f32, rises: &mut Vec<f32>) {
        softmax(scores, SHARPNESS, rises);
        let sum: f32 = self.chances.iter().sum();
        rises.iter_mut().zip(&self.chances).for_each(|(now, then)| *now = self.weight * (then - sum * *now));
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

    fn rises(&self, outputs: &[f32], _: f32, rises: &mut Vec<f32>) {
        let rise = self.weighing.scale * (self.outcome - self.weighing.forecast(outputs));
        rises.clear();
        rises.extend((0..outputs.len()).map(|at| if at < self.weighing.first_side { rise } else { -rise }));
    }
}
