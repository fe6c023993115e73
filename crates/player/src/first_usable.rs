//! The `first-usable` level: the first move on offer, at the first target. Frozen, as the baseline
//! that other levels are measured by.

use tiltyard_battle::engine::{Choice, Prompt, State};

use crate::Scratch;

#[inline(never)]
pub(super) fn act<'g>(state: &State<'g>, prompt: &Prompt<'_, 'g>, scratch: &mut Scratch) -> Choice<'g> {
    let mut first = None;
    for &option in prompt.moves {
        for target in state.aims(prompt.actor, option.def, &mut scratch.targets) {
            let choice = Choice::use_move(option, target);
            if !state.is_blocked(prompt.actor, option.def, target) {
                return choice;
            }
            first.get_or_insert(choice);
        }
    }
    first.unwrap_or(Choice::PASS)
}
