//! The choices that a search tries at one decision, each with its prior.

use tiltyard_battle::engine::{Choice, MoveOption, Prompt, State, UnitId};

use super::tree::ChoiceKey;
use crate::Scratch;
use crate::hard::duel_outcome;
use crate::normal::rate;

/// Of the moves at their targets, and of the entrants, only so many of the best are tried.
const MOVES_TRIED: usize = 7;
const ENTRANTS_TRIED: usize = 3;
/// The weight of a move that looks worthless, on top of which the best has 1. The evaluation may have missed its use.
const LEAST_PRIOR: f64 = 0.15;

fn address(option: &MoveOption) -> usize {
    std::ptr::from_ref(option.def).addr()
}

fn needs_no_move(prompt: &Prompt) -> bool {
    prompt.moves.iter().all(|option| option.def.is_consumable)
}

impl ChoiceKey {
    /// `None` if the prompt does not offer it.
    pub(super) fn choice<'g>(self, state: &State<'g>, prompt: &Prompt<'_, 'g>) -> Option<Choice<'g>> {
        match self {
            Self::Move(_, wanted, target) => prompt
                .moves
                .iter()
                .find(|option| address(option) == wanted)
                .map(|&option| Choice::use_move(option, target)),
            Self::Enter(entrant) => {
                prompt.switches(state).find(|&unit| unit == entrant).map(Choice::switch_to)
            }
            Self::Pass => needs_no_move(prompt).then_some(Choice::PASS),
        }
    }
}

/// The likeliest is first, and there is at least one.
pub fn of_prompt<'g>(
    state: &State<'g>,
    prompt: &Prompt<'_, 'g>,
    scratch: &mut Scratch,
    options: &mut Vec<(f64, ChoiceKey)>,
) {
    rate(state, prompt, true, scratch);
    scratch.rated.sort_by(|one, other| other.0.total_cmp(&one.0));
    let best = scratch.rated.first().map_or(0.0, |rating| rating.0).max(1e-9);
    options.clear();
    options.extend(scratch.rated.iter().take(MOVES_TRIED).map(|&(worth, at, target)| {
        let share = (worth / best).max(0.0);
        (LEAST_PRIOR + share * share, ChoiceKey::Move(prompt.actor, address(&prompt.moves[at]), target))
    }));
    options.extend(needs_no_move(prompt).then_some((1.0, ChoiceKey::Pass)));
    add_entrants(state, prompt.switches(state), Some(prompt.actor), scratch, options);
}

pub fn of_bench(
    state: &State,
    candidates: &[UnitId],
    scratch: &mut Scratch,
    options: &mut Vec<(f64, ChoiceKey)>,
) {
    options.clear();
    add_entrants(state, candidates.iter().copied(), None, scratch, options);
}

/// Then makes the priors sum to 1.
fn add_entrants(
    state: &State,
    entrants: impl Iterator<Item = UnitId>,
    replaces: Option<UnitId>,
    scratch: &mut Scratch,
    options: &mut Vec<(f64, ChoiceKey)>,
) {
    let start = options.len();
    options.extend(entrants.map(|entrant| {
        (
            0.3 + 0.2 * duel_outcome(state, entrant, replaces, &mut scratch.buffers).clamp(-1.0, 1.0),
            ChoiceKey::Enter(entrant),
        )
    }));
    options[start..].sort_by(|one, other| other.0.total_cmp(&one.0));
    options.truncate(start + ENTRANTS_TRIED);
    let sum: f64 = options.iter().map(|option| option.0).sum();
    options.iter_mut().for_each(|option| option.0 /= sum);
}
