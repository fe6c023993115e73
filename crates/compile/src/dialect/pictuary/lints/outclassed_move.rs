//! A move that another of the same monster is strictly better than.

use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};

use crate::dialect::pictuary::model::{Block, Does, Move};
use crate::dialect::pictuary::vocabulary::{Target, WORKING_FLAGS};

/// A move is compared with at most this many others, which keeps a huge movepool linear.
const MAX_COMPARED: usize = 100;

pub fn check(moves: &[Move]) -> impl Iterator<Item = Diagnostic> {
    moves.iter().filter_map(|a_move| {
        let better = moves.iter().take(MAX_COMPARED).find(|rival| is_better(rival, a_move))?;
        let message =
            format!("{} is strictly better than {}", quoted(&better.name.value), quoted(&a_move.name.value));
        Some(
            Diagnostic::new(Rule::OutclassedMove, a_move.name.span, message)
                .related(better.name.span, "this is as good in every way, and better in one"),
        )
    })
}

fn is_better(one: &Move, other: &Move) -> bool {
    let numbers = |a_move: &Move| {
        [
            a_move.power.value,
            if a_move.accuracy.value == 0.0 { f64::INFINITY } else { a_move.accuracy.value },
            a_move.pp.into(),
            a_move.priority.value.into(),
        ]
    };
    let works_alike = WORKING_FLAGS.iter().all(|flag| one.flag(flag).is_some() == other.flag(flag).is_some());
    let ([gains, losses], [own, theirs]) =
        ([extra(one, other), extra(other, one)], [one, other].map(numbers));
    one.is_whole
        && other.is_whole
        && works_alike
        && one.mean_hits() == other.mean_hits()
        && (&one.element, one.category) == (&other.element, other.category)
        && own.iter().zip(theirs).all(|(own, theirs)| *own >= theirs)
        && gains.iter().all(|block| helps(block) == Some(true))
        && losses.iter().all(|block| helps(block) == Some(false))
        && (own != theirs || !gains.is_empty() || !losses.is_empty())
}

/// The blocks of one move that the other lacks.
fn extra<'m>(of: &'m Move, other: &Move) -> Vec<&'m Block> {
    let mut unmatched: Vec<_> = other.blocks.iter().take(MAX_COMPARED).collect();
    let is_same = |one: &Block, other: &Block| {
        (&one.does, one.target, &one.when.value) == (&other.does, other.target, &other.when.value)
            && (one.chance, one.turns.map(|turns| turns.value))
                == (other.chance, other.turns.map(|turns| turns.value))
    };
    of.blocks
        .iter()
        .filter(|block| {
            unmatched
                .iter()
                .position(|other| is_same(block, other))
                .map(|at| unmatched.swap_remove(at))
                .is_none()
        })
        .collect()
}

/// Whether a block is good for its user, where that is plain.
fn helps(block: &Block) -> Option<bool> {
    let is_plain = match &block.does {
        Does::Stats(steps) => steps.windows(2).all(|pair| (pair[0].1 < 0) == (pair[1].1 < 0)),
        does => {
            matches!(does, Does::Hurt(_) | Does::Recoil(_) | Does::Heal(_))
                || (matches!(does, Does::Inflict { .. }) && block.target != Target::Own)
        }
    };
    (is_plain && matches!(block.target, Target::Own | Target::Opponent))
        .then(|| block.is_harmful() == (block.target == Target::Opponent))
}
