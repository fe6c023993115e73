//! The `hard` level: the best move of `normal`, at the enemies that threaten most; and a switch or a
//! replacement by how each monster's duel with those enemies would end.

use tiltyard_battle::engine::{Choice, Prompt, State, Stream, UnitId};
use tiltyard_game::ir::math;

use crate::Scratch;
use crate::evaluation::{Buffers, Evaluator};
use crate::normal::{bounded, choose, rate};

/// Two sides that always switched could circle each other for ever.
const SWITCH_CHANCE: f64 = 0.8;
/// The least gain for which it switches, in bars of HP.
const SWITCH_MARGIN: f64 = 0.12;
/// What is left of a move's worth to a monster that can be knocked out, if the move lands after the enemy's, or
/// if it deals no damage.
const TOO_LATE: f64 = 0.3;
const NO_DAMAGE: f64 = 0.6;

#[inline(never)]
pub(super) fn act<'g>(
    state: &State<'g>,
    prompt: &Prompt<'_, 'g>,
    dice: &mut Stream,
    scratch: &mut Scratch,
) -> Choice<'g> {
    let switch = best_switch(state, prompt, &mut scratch.buffers).filter(|&(gain, _)| gain > SWITCH_MARGIN);
    if let Some((_, entrant)) = switch.filter(|_| dice.unit() < SWITCH_CHANCE) {
        return Choice::switch_to(entrant);
    }
    rate(state, prompt, true, scratch);
    discount_late_moves(state, prompt, scratch);
    choose(prompt, scratch, dice)
}

/// A monster that its one enemy can knock out has no use for a move that comes too late.
fn discount_late_moves<'g>(
    state: &State<'g>,
    prompt: &Prompt<'_, 'g>,
    Scratch { buffers, rated, .. }: &mut Scratch,
) {
    let (actor, mut enemies) = (prompt.actor, state.enemies(prompt.actor));
    let (Some(enemy), None, true) = (enemies.next(), enemies.next(), rated.len() > 1) else { return };
    if Evaluator::new(state, enemy, buffers).best_damage(actor)
        < f64::from(state[actor].health.hp) + f64::from(state[actor].health.shield)
    {
        return;
    }
    let is_slower = state.speed(actor) < state.speed(enemy);
    for (worth, at, _) in rated.iter_mut().filter(|rating| rating.0 > 0.0) {
        let def = prompt.moves[*at].def;
        let is_second = state.game.rules.scheduler.is_simultaneous()
            && (def.priority < 0 || (def.priority == 0 && is_slower));
        if is_second || def.charge.as_ref().is_some_and(|charge| !charge.invulnerable) {
            *worth *= TOO_LATE;
        } else if !def.deals_damage {
            *worth *= NO_DAMAGE;
        }
    }
}

pub(super) fn replace(state: &State, candidates: &[UnitId], scratch: &mut Scratch) -> Option<UnitId> {
    let rated = candidates
        .iter()
        .rev()
        .map(|&candidate| (duel_outcome(state, candidate, None, &mut scratch.buffers), candidate));
    rated.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, candidate)| candidate)
}

/// The entrant that gains most, and that gain in bars of HP: what the actor would waste by staying, less the
/// turn that it costs.
fn best_switch(state: &State, prompt: &Prompt, buffers: &mut Buffers) -> Option<(f64, UnitId)> {
    prompt.switches(state).next()?;
    let (unit, [dealt, taken]) = (&state[prompt.actor], exchange(state, prompt.actor, buffers));
    let wasted = unit.hp_fraction() * (1.0 - dealt / taken.max(1e-9));
    if wasted <= 0.0 || unit.stats.iter().any(|stat| stat.stage > 0) {
        return None;
    }
    let gains = prompt.switches(state).filter_map(|entrant| {
        let [dealt, taken] = exchange(state, entrant, buffers);
        let cost = if state.is_switch_phase() { 0.0 } else { taken * state.enemies(entrant).len() as f64 };
        (dealt * (state[entrant].hp_fraction() - cost) > taken).then_some((bounded(wasted - cost), entrant))
    });
    gains.max_by(|one, other| one.0.total_cmp(&other.0))
}

/// The shares of a bar that a monster would deal and take in a turn, at best, as means over its enemies.
fn exchange(state: &State, unit: UnitId, buffers: &mut Buffers) -> [f64; 2] {
    let mut share = |user, target: UnitId| {
        Evaluator::new(state, user, buffers).best_damage(target) / f64::from(state[target].health.max_hp)
    };
    let sums = state
        .enemies(unit)
        .fold([0.0; 2], |[dealt, taken], enemy| [dealt + share(unit, enemy), taken + share(enemy, unit)]);
    sums.map(|sum| sum / state.enemies(unit).len().max(1) as f64)
}

/// The mean over the enemies of how a duel ends: the share of its HP that it keeps if it wins, or minus the
/// share that the enemy keeps. One that `replaces` another spends a turn on it, and takes a hit.
pub(super) fn duel_outcome(
    state: &State,
    unit: UnitId,
    replaces: Option<UnitId>,
    buffers: &mut Buffers,
) -> f64 {
    let enemies = state.enemies_ahead(unit);
    let duels = enemies.clone().map(|enemy| {
        let [dealt, taken] = [(unit, enemy), (enemy, unit)]
            .map(|(user, target)| Evaluator::new(state, user, buffers).best_damage(target));
        let [own, theirs] =
            [unit, enemy].map(|id| f64::from(state[id].health.hp) + f64::from(state[id].health.shield));
        let own = own - replaces.map_or(0.0, |_| taken);
        let [to_win, to_lose] =
            [(theirs, dealt), (own, taken)].map(|(hp, damage)| -math::floor(-hp.max(0.0) / damage.max(1e-3)));
        let lead = f64::from(u8::from(state.speed(unit) > state.speed(enemy)));
        if to_win - lead < to_lose {
            (own - (to_win - lead) * taken) / f64::from(state[unit].health.max_hp)
        } else {
            ((to_lose - 1.0 + lead).max(0.0) * dealt - theirs) / f64::from(state[enemy].health.max_hp)
        }
    });
    bounded(duels.sum::<f64>() / enemies.count().max(1) as f64)
}
