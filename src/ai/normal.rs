//! The `normal` level: greedy on the worth of each move and target, with no search.

use super::Scratch;
use super::appraisal::Appraiser;
use crate::engine::{Choice, Request, State, Stream, UnitId};

/// Options within this share of the best are picked among at random, so that play is not rigid.
const SLACK: f64 = 0.04;

#[inline(never)]
pub(super) fn act<'g>(
    state: &State<'g>,
    request: &Request<'_, 'g>,
    dice: &mut Stream,
    scratch: &mut Scratch,
) -> Choice<'g> {
    let Scratch { targets, notes, rated } = scratch;
    let mut appraiser = Appraiser::new(state, request.actor, notes);
    rated.clear();
    for (at, option) in request.moves.iter().enumerate() {
        rated.extend(state.aims(request.actor, option.def, targets).map(|target| (0.0, at, target)));
    }
    if rated.len() > 1 {
        for (worth, at, target) in rated.iter_mut() {
            *worth = appraiser.worth(request.moves[*at].def, *target);
        }
    }
    near_best(rated, dice).map_or(Choice::PASS, |(at, target)| Choice::use_move(request.moves[at], target))
}

/// The candidate that hurts the enemies on the field most, and fears them least.
pub(super) fn replace(
    state: &State,
    candidates: &[UnitId],
    dice: &mut Stream,
    scratch: &mut Scratch,
) -> Option<UnitId> {
    let Scratch { notes, rated, .. } = scratch;
    rated.clear();
    for (at, &candidate) in candidates.iter().enumerate() {
        let mut threat = |user, target| Appraiser::new(state, user, notes).threat(target);
        let edge =
            state.enemies(candidate).map(|enemy| threat(candidate, enemy) - 0.5 * threat(enemy, candidate));
        rated.push((edge.sum::<f64>() + 0.1 * state[candidate].hp_fraction(), at, None));
    }
    near_best(rated, dice).map(|(at, _)| candidates[at])
}

fn near_best(
    rated: &mut [(f64, usize, Option<UnitId>)],
    dice: &mut Stream,
) -> Option<(usize, Option<UnitId>)> {
    // A formula can make a worth NaN or infinite.
    rated
        .iter_mut()
        .for_each(|(worth, ..)| *worth = if worth.is_nan() { 0.0 } else { worth.clamp(-1e9, 1e9) });
    let best = rated.iter().map(|&(worth, ..)| worth).reduce(f64::max)?;
    let near = rated.iter().filter(|&&(worth, ..)| worth >= best - SLACK * best.abs());
    dice.pick(near).map(|&(_, at, target)| (at, target))
}
