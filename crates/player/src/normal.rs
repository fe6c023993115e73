//! The `normal` level: greedy on the worth of each move and target, with no search.

use tiltyard_battle::engine::{Choice, Prompt, State, Stream, UnitId};

use crate::Scratch;
use crate::evaluation::Evaluator;

/// Options within this share of the best are picked among at random, so that play is not rigid.
const TOLERANCE: f64 = 0.02;
/// For a replacement: the weights of the harm that it would take, and of its HP, beside the harm that it deals.
const DANGER_WEIGHT: f64 = 0.5;
const HP_WEIGHT: f64 = 0.1;

#[inline(never)]
pub(super) fn act<'g>(
    state: &State<'g>,
    prompt: &Prompt<'_, 'g>,
    dice: &mut Stream,
    scratch: &mut Scratch,
) -> Choice<'g> {
    rate(state, prompt, false, scratch);
    choose(prompt, scratch, dice)
}

/// One of the best of the moves that `rate` listed. It passes rather than waste a consumable.
pub(super) fn choose<'g>(prompt: &Prompt<'_, 'g>, scratch: &mut Scratch, dice: &mut Stream) -> Choice<'g> {
    if prompt.moves.iter().all(|option| option.def.is_consumable) {
        scratch.rated.retain(|&(worth, ..)| worth > 0.0);
    }
    near_best(&scratch.rated, dice)
        .map_or(Choice::PASS, |(at, target)| Choice::use_move(prompt.moves[at], target))
}

/// Lists each move at each of its targets, with its worth. `weighs_threats` weighs an enemy by its threat.
#[inline(never)]
pub(super) fn rate<'g>(
    state: &State<'g>,
    prompt: &Prompt<'_, 'g>,
    weighs_threats: bool,
    scratch: &mut Scratch,
) {
    let Scratch { targets, buffers, rated, .. } = scratch;
    let mut evaluator = Evaluator::new(state, prompt.actor, buffers);
    evaluator.weighs_threats = weighs_threats && state.enemies(prompt.actor).len() > 1;
    rated.clear();
    for (at, option) in prompt.moves.iter().enumerate() {
        rated.extend(state.aims(prompt.actor, option.def, targets).map(|target| (0.0, at, target)));
    }
    if rated.len() > 1 || weighs_threats || prompt.moves.iter().any(|option| option.def.is_consumable) {
        for (worth, at, target) in rated.iter_mut() {
            *worth = bounded(evaluator.worth(prompt.moves[*at].def, *target));
        }
    }
}

/// A formula can make a worth NaN or infinite.
pub(super) fn bounded(worth: f64) -> f64 {
    if worth.is_nan() { 0.0 } else { worth.clamp(-1e9, 1e9) }
}

/// The candidate that hurts the enemies on the field most, and fears them least.
pub(super) fn replace(
    state: &State,
    candidates: &[UnitId],
    dice: &mut Stream,
    scratch: &mut Scratch,
) -> Option<UnitId> {
    let Scratch { buffers, rated, .. } = scratch;
    rated.clear();
    for (at, &candidate) in candidates.iter().enumerate() {
        let mut threat = |user, target| Evaluator::new(state, user, buffers).threat(target);
        let advantage = state
            .enemies_ahead(candidate)
            .map(|enemy| threat(candidate, enemy) - DANGER_WEIGHT * threat(enemy, candidate));
        rated.push((bounded(advantage.sum::<f64>() + HP_WEIGHT * state[candidate].hp_fraction()), at, None));
    }
    near_best(rated, dice).map(|(at, _)| candidates[at])
}

fn near_best(rated: &[(f64, usize, Option<UnitId>)], dice: &mut Stream) -> Option<(usize, Option<UnitId>)> {
    let best = rated.iter().map(|&(worth, ..)| worth).reduce(f64::max)?;
    let near = rated.iter().filter(|&&(worth, ..)| worth >= best - TOLERANCE * best.abs());
    dice.pick(near).map(|&(_, at, target)| (at, target))
}
