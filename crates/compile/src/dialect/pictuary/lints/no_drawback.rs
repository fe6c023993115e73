//! A strong move that costs its user nothing.

use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};

use crate::dialect::pictuary::model::{Block, Does, Move};
use crate::dialect::pictuary::vocabulary::Target;

/// Of the mean power of a use, misses included.
const STRONG: f64 = 100.0;

pub fn check(a_move: &Move) -> Option<Diagnostic> {
    let sure = a_move.strikes().into_iter().filter(|block| block.is_certain());
    let times: f64 = sure
        .map(|block| if let Does::Strike { multiplier, .. } = block.does { multiplier } else { 0.0 })
        .sum();
    let accuracy = if a_move.can_miss() { a_move.accuracy.value / 100.0 } else { 1.0 };
    let worth = a_move.power.value * times * accuracy * a_move.mean_hits();
    let is_cost = |block: &Block| match block.target {
        _ if matches!(block.does, Does::Field { .. }) => false,
        Target::Own | Target::Ally | Target::Allies => block.is_harmful(),
        Target::All => block.is_harmful() && !matches!(block.does, Does::Strike { .. } | Does::Hurt(_)),
        Target::Opponent | Target::Attacker => {
            matches!(block.does, Does::Heal(_) | Does::Stats(_)) && !block.is_harmful()
        }
    };
    let has_drawback =
        a_move.priority.value < 0 || a_move.flag("charging").is_some() || a_move.blocks.iter().any(is_cost);
    (worth >= STRONG && a_move.is_whole && !has_drawback).then(|| {
        let message =
            format!("{} is worth {worth:.0} power a use, and has no drawback", quoted(&a_move.name.value));
        Diagnostic::new(Rule::NoDrawback, a_move.power.with_key(), message)
            .help("give it recoil, a lowered stat, a charge, a lower priority or less accuracy")
    })
}
