//! What a party uses between two encounters, unless it has learned that.

use std::ops::ControlFlow;

use tiltyard_battle::engine::{Choice, Prompt, State, Stream};

use crate::lists::{Question, follow};
use crate::{Player, Scratch, normal};

/// What a use must be worth, beyond its cost.
pub(crate) const LEAST_WORTH: f64 = 0.02;

/// `None` leaves the choice to the player itself. A member's own list is for fights, and is not asked.
#[cold]
pub(super) fn act<'g>(
    player: &Player,
    state: &State<'g>,
    prompt: &Prompt<'_, 'g>,
    dice: &mut Stream,
    scratch: &mut Scratch,
) -> Option<Choice<'g>> {
    if let Some(list) = state.run()?.interlude()?.list {
        let answer = follow(list, state, prompt.actor, Question::Action(prompt), dice, &mut scratch.lists);
        return Some(if let ControlFlow::Break(choice) = answer { choice } else { Choice::PASS });
    }
    match player {
        Player::Easy | Player::FirstUsable | Player::Favouring(_) => Some(Choice::PASS),
        Player::Expert(_) => None,
        _ => {
            normal::rate(state, prompt, true, scratch);
            scratch.rated.retain(|&(worth, ..)| worth > LEAST_WORTH);
            Some(normal::choose(prompt, scratch, dice))
        }
    }
}
