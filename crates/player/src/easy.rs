//! The `easy` level: a uniform move, then a uniform target. Frozen: stored results depend on
//! every draw that it makes.

use tiltyard_battle::engine::{Choice, MoveOption, Prompt, State, Stream};
use tiltyard_game::ir::MoveId;
use tiltyard_game::vocabulary::MoveTarget;

use crate::Scratch;

#[inline(always)]
pub(super) fn act<'g>(
    state: &State<'g>,
    prompt: &Prompt<'_, 'g>,
    dice: &mut Stream,
    scratch: &mut Scratch,
) -> Choice<'g> {
    if state.may_block_moves_of(prompt.actor)
        && let Some(choice) = unblocked(state, prompt, dice, scratch)
    {
        return choice;
    }
    let Some(&option) = prompt.moves.get(dice.below(prompt.moves.len())) else { return Choice::PASS };
    let target = match option.def.target {
        MoveTarget::Enemy if !state.game.is_tactical => {
            let mut enemies = state.enemies(prompt.actor);
            enemies.nth(dice.below(enemies.len()))
        }
        other if other.is_chosen() => {
            scratch.targets.clear();
            state.list_target_options(prompt.actor, option.def, &mut scratch.targets);
            dice.pick(scratch.targets.iter().copied())
        }
        _ => None,
    };
    Choice::use_move(option, target)
}

/// The same among the forms of one move, if that is on offer.
#[inline(never)]
pub(super) fn act_favouring<'g>(
    id: MoveId,
    state: &State<'g>,
    prompt: &Prompt<'_, 'g>,
    dice: &mut Stream,
    scratch: &mut Scratch,
) -> Choice<'g> {
    let (favoured, mut narrowed): (Vec<_>, _) =
        (prompt.moves.iter().copied().filter(|option| option.def.id == id).collect(), *prompt);
    if !favoured.is_empty() {
        narrowed.moves = &favoured;
    }
    act(state, &narrowed, dice, scratch)
}

/// A choice that no field would block, if there is one.
#[cold]
#[inline(never)]
fn unblocked<'g>(
    state: &State<'g>,
    prompt: &Prompt<'_, 'g>,
    dice: &mut Stream,
    scratch: &mut Scratch,
) -> Option<Choice<'g>> {
    let Scratch { targets, rated, .. } = scratch;
    rated.clear();
    for (at, &MoveOption { def, .. }) in prompt.moves.iter().enumerate() {
        targets.clear();
        state.list_target_options(prompt.actor, def, targets);
        let chosen = targets.iter().copied().map(Some).chain((!def.target.is_chosen()).then_some(None));
        rated.extend(
            chosen
                .filter(|&target| !state.is_blocked(prompt.actor, def, target))
                .map(|target| (0.0, at, target)),
        );
    }
    let aims = dice.pick(rated.chunk_by(|one, other| one.1 == other.1))?;
    let &(_, at, target) = dice.pick(aims.iter())?;
    Some(Choice::use_move(prompt.moves[at], target))
}
