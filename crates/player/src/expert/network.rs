//! A network with one hidden layer, over sparse inputs.
//!
//! All its sums are made in one order, with no fused operation, so every processor gives the same bits.

use std::ops::Range;

pub const WIDTH: usize = 32;

/// The weights from one feature to the hidden layer, or from that layer to an output.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Row(pub [f32; WIDTH]);

impl Row {
    pub const ZERO: Self = Self([0.0; WIDTH]);
}

/// The place of a [`Row`] in a network.
pub type RowId = u32;

/// The place of a part in its [`Inputs`].
pub type PartId = u32;

/// A part without features.
pub const NO_PART: PartId = 0;

/// What one output is made of.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    /// Their sum is the hidden layer's input.
    pub parts: [PartId; 3],
    /// Their sum weighs the hidden layer: one row that many items share, and one for this kind of item.
    pub heads: [RowId; 2],
    /// The output of a network that has learned nothing.
    pub prior: f32,
}

/// Several items, such as the choices at one decision. Features that they share are in one part, which is summed once.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    features: Vec<(RowId, f32)>,
    /// Where each part ends, but for [`NO_PART`].
    ends: Vec<u32>,
    pub items: Vec<Item>,
}

impl Inputs {
    pub fn clear(&mut self) {
        self.features.clear();
        self.ends.clear();
        self.items.clear();
    }

    #[inline(always)]
    pub fn add(&mut self, row: RowId, value: f32) {
        self.features.push((row, value));
    }

    /// Makes a part of the features that were added since the last.
    #[inline]
    pub fn end_part(&mut self) -> PartId {
        self.ends.push(self.features.len() as u32);
        self.ends.len() as PartId
    }

    pub fn feature_count(&self) -> usize {
        self.features.len()
    }

    fn range(&self, part: PartId) -> Range<usize> {
        let end_of = |part: PartId| part.checked_sub(1).map_or(0, |at| self.ends[at as usize] as usize);
        end_of(part.saturating_sub(1))..end_of(part)
    }

    /// The features of each part after [`NO_PART`].
    #[inline]
    pub fn parts(&self) -> impl Iterator<Item = &[(RowId, f32)]> {
        let mut start = 0;
        self.ends
            .iter()
            .map(move |&end| &self.features[std::mem::replace(&mut start, end as usize)..end as usize])
    }

    /// A copy with only those items, and the parts that they use.
    pub fn select(&self, items: impl ExactSizeIterator<Item = usize>) -> Self {
        let mut copy = Self {
            features: Vec::with_capacity(self.features.len().min(400)),
            ends: Vec::with_capacity(self.ends.len().min(32)),
            items: Vec::with_capacity(items.len()),
        };
        let mut copied = vec![NO_PART; self.ends.len() + 1];
        for at in items {
            let parts = self.items[at].parts.map(|part| {
                if part != NO_PART && copied[part as usize] == NO_PART {
                    copy.features.extend_from_slice(&self.features[self.range(part)]);
                    copied[part as usize] = copy.end_part();
                }
                copied[part as usize]
            });
            copy.items.push(Item { parts, ..self.items[at] });
        }
        copy
    }
}

/// What a network made of some inputs. It is kept, so that the next run allocates nothing.
#[derive(Debug, Default)]
pub struct Outputs {
    /// By part.
    sums: Vec<Row>,
    /// By item.
    pub values: Vec<f32>,
}

impl Outputs {
    #[inline(always)]
    pub fn hidden(&self, item: &Item) -> Row {
        let sum_of = |at: usize| &self.sums[item.parts[at] as usize];
        let (a, b, c) = (sum_of(0), sum_of(1), sum_of(2));
        let mut hidden = Row::ZERO;
        for at in 0..WIDTH {
            let sum = a.0[at] + b.0[at] + c.0[at];
            hidden.0[at] = if sum > 0.0 { sum } else { 0.0 };
        }
        hidden
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    pub rows: Vec<Row>,
}

impl Network {
    pub fn run(&self, inputs: &Inputs, outputs: &mut Outputs) {
        with_wide_vectors(
            #[inline(always)]
            || self.sum_up(inputs, outputs),
        );
    }

    #[inline(always)]
    fn sum_up(&self, inputs: &Inputs, outputs: &mut Outputs) {
        if outputs.sums.len() <= inputs.ends.len() {
            outputs.sums.resize(inputs.ends.len() + 1, Row::ZERO);
        }
        for (features, out) in inputs.parts().zip(&mut outputs.sums[1..]) {
            let mut sum = Row::ZERO;
            for &(row, value) in features {
                add_scaled(&mut sum, &self.rows[row as usize], value);
            }
            *out = sum;
        }
        outputs.values.clear();
        for item in &inputs.items {
            let value = item.prior + dot(&outputs.hidden(item), &self.head(item));
            outputs.values.push(value);
        }
    }

    #[inline(always)]
    pub fn head(&self, item: &Item) -> Row {
        let mut head = self.rows[item.heads[0] as usize];
        add_scaled(&mut head, &self.rows[item.heads[1] as usize], 1.0);
        head
    }
}

/// Runs `work`, which must be inlined, as compiled for the vector instructions that this processor has.
#[inline(always)]
pub fn with_wide_vectors<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

#[inline(always)]
pub fn add_scaled(sum: &mut Row, row: &Row, factor: f32) {
    for at in 0..WIDTH {
        sum.0[at] += factor * row.0[at];
    }
}

#[inline(always)]
fn dot(one: &Row, other: &Row) -> f32 {
    let mut lanes = [0.0; 4];
    for at in (0..WIDTH).step_by(4) {
        for (lane, sum) in lanes.iter_mut().enumerate() {
            *sum += one.0[at + lane] * other.0[at + lane];
        }
    }
    (lanes[0] + lanes[2]) + (lanes[1] + lanes[3])
}
