//! Moves a network's weights along a gradient, with a step for each weight that suits its usual gradient.

use crate::expert::network::{Inputs, Network, Outputs, Row, RowId, WIDTH, add_scaled};

/// The share of a running mean of squares that each step replaces.
const FORGETTING: f32 = 0.005;

/// What is kept for each row.
#[derive(Clone)]
struct RowState {
    gradient: Row,
    /// A running mean of the squares of its gradients.
    squares: Row,
    steps: u32,
    is_touched: bool,
}

pub struct Optimizer {
    pub network: Network,
    rows: Vec<RowState>,
    /// The rows that have a gradient. Only they are stepped, so that a step costs no more in a large game.
    touched: Vec<RowId>,
    /// By part.
    gradients: Vec<Row>,
}

impl Optimizer {
    pub fn new(network: Network) -> Self {
        let fresh = RowState { gradient: Row::ZERO, squares: Row::ZERO, steps: 0, is_touched: false };
        Self { rows: vec![fresh; network.rows.len()], network, touched: Vec::new(), gradients: Vec::new() }
    }

    /// `rises` says of each item how much its output should rise.
    #[inline(always)]
    pub fn add(&mut self, inputs: &Inputs, outputs: &Outputs, rises: impl Iterator<Item = f32>) {
        let mut gradients = std::mem::take(&mut self.gradients);
        gradients.clear();
        gradients.resize(inputs.parts().count() + 1, Row::ZERO);
        for (item, rise) in inputs.items.iter().zip(rises) {
            let (hidden, mut back) = (outputs.hidden(item), self.network.head(item));
            for at in 0..WIDTH {
                back.0[at] = if hidden.0[at] > 0.0 { back.0[at] } else { 0.0 };
            }
            item.heads.iter().for_each(|&head| self.add_to(head, &hidden, rise));
            item.parts.iter().for_each(|&part| add_scaled(&mut gradients[part as usize], &back, rise));
        }
        for (features, &gradient) in inputs.parts().zip(&gradients[1..]) {
            features.iter().for_each(|&(row, value)| self.add_to(row, &gradient, value));
        }
        self.gradients = gradients;
    }

    #[inline(always)]
    fn add_to(&mut self, row: RowId, gradient: &Row, factor: f32) {
        let own = &mut self.rows[row as usize];
        add_scaled(&mut own.gradient, gradient, factor);
        if !own.is_touched {
            own.is_touched = true;
            self.touched.push(row);
        }
    }

    /// `floor` is a size of gradient below which steps grow smaller, so that a rare feature learns no faster than
    /// its evidence allows. `decay` draws the weights towards 0.
    #[inline(always)]
    pub fn step(&mut self, rate: f32, floor: f32, decay: f32) {
        let keep = 1.0 - rate * decay;
        for row in self.touched.drain(..) {
            let (own, weights) = (&mut self.rows[row as usize], &mut self.network.rows[row as usize]);
            (own.steps, own.is_touched) = (own.steps.saturating_add(1), false);
            let share = (1.0 / own.steps as f32).max(FORGETTING);
            let floor = floor * floor;
            for at in 0..WIDTH {
                let gradient = own.gradient.0[at];
                own.squares.0[at] += share * (gradient * gradient + floor - own.squares.0[at]);
                weights.0[at] = keep * weights.0[at] + rate * gradient / own.squares.0[at].sqrt();
            }
            own.gradient = Row::ZERO;
        }
    }
}
