//! The parts of a formula with their values.

use tiltyard_battle::transcript::numbers::readable;
use tiltyard_study::testing::calc::Step;
use tiltyard_syntax::formula::{Binary, ExprKind, tree_of};

use super::figures::range;
use crate::document::Block;

const DECIMALS: usize = 4;

pub fn blocks(title: &str, steps: &[Step]) -> Vec<Block> {
    // Whether each of the parts around the present one is a comparison.
    let mut around = Vec::new();
    let lines = steps.iter().map(|step| {
        around.truncate(step.depth);
        // The other side may be as near as any number, so the sides of a comparison have every digit.
        let is_exact = around.last() == Some(&true) && step.value[0] == step.value[1];
        around.push(is_comparison(&step.text));
        let value = if is_exact { (step.value[0] + 0.0).to_string() } else { values(step.value) };
        format!("{value:>18}  {}{}\n", "  ".repeat(step.depth.min(20)), step.text)
    });
    if steps.is_empty() {
        Vec::new()
    } else {
        vec![Block::Heading(title.into()), Block::Code(lines.collect())]
    }
}

/// A roll never reaches its upper bound, so a range may end just short of a whole number.
pub fn values([low, high]: [f64; 2]) -> String {
    let end = |value: f64, inwards: f64, word: &str| {
        let bound = (2.0 * value).round() / 2.0 + 0.0;
        let is_open = low < high
            && (f64::MIN_POSITIVE..1e-7 * bound.abs().max(1.0)).contains(&(inwards * (value - bound)));
        if is_open { format!("{word} {bound}") } else { readable(value, DECIMALS) }
    };
    range([end(low, 1.0, "over"), end(high, -1.0, "under")])
}

fn is_comparison(text: &str) -> bool {
    use Binary::*;
    matches!(
        tree_of(text).kind,
        ExprKind::Binary(Less | LessOrEqual | Greater | GreaterOrEqual | Equal | NotEqual, _)
    )
}
