//! The `expert` level: a small network, trained by self-play on the game in hand, gives each choice its chance.
//!
//! `decision` lists the choices. `candidates` and `features` describe them to the `network`, with the help of a `survey`
//! of the monsters; `layout` says which weights belong to which feature. `training` moves the weights, by a second
//! network's `forecast` of who is ahead after each choice.

mod candidates;
mod decision;
mod features;
mod forecast;
mod layout;
mod network;
mod run;
mod survey;
pub mod training;
mod weights;

use tiltyard_battle::engine::{Choice, Prompt, Seed, Side, State, Stream, UnitId};
use tiltyard_game::ir::Game;

use self::decision::Action;
pub(crate) use self::decision::Decider;
use self::layout::{COMMON_ROWS, FIRST_HEAD, Layout};
use self::network::{Network, Row};
pub use self::weights::Weights;
use crate::{Scratch, normal};

/// Rises whenever `expert` would learn or play differently, as after a change to it or to the engine.
pub const EXPERT_VERSION: u32 = 1;

/// What has been learned of one game.
#[derive(Clone, Debug, PartialEq)]
pub struct Expert {
    layout: Layout,
    /// Scores the choices at a decision.
    policy: Network,
    /// Forecasts who will win.
    value: Network,
}

impl Expert {
    /// It leans to the moves that `normal` would choose. The rows of the game's own entries start at 0.
    pub fn untrained(game: &Game) -> Self {
        let (layout, mut dice) = (Layout::of(game), Seed::new(0).stream(0));
        let mut network = || {
            let mut rows = vec![Row::ZERO; layout.rows as usize];
            for (row, at) in rows.iter_mut().zip(0..COMMON_ROWS) {
                let size = if at < FIRST_HEAD { 0.12 } else { 0.03 };
                row.0.fill_with(|| size * (2.0 * dice.unit() as f32 - 1.0));
            }
            Network { rows }
        };
        Self { policy: network(), value: network(), layout }
    }

    #[inline(never)]
    pub(crate) fn act<'g>(
        &self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        dice: &mut Stream,
        decider: &mut Decider,
        scratch: &mut Scratch,
    ) -> Choice<'g> {
        if decider.is_stuck(state) {
            return normal::act(state, prompt, dice, scratch);
        }
        decider.consider_prompt(self, state, prompt, scratch);
        let chosen = decider.candidates[decider.draw(dice)];
        decider.plan(state, state[prompt.actor].side, chosen);
        chosen.action.choice(state, prompt).unwrap_or(Choice::PASS)
    }

    pub(crate) fn replace(
        &self,
        state: &State,
        side: Side,
        entrants: &[UnitId],
        dice: &mut Stream,
        decider: &mut Decider,
    ) -> Option<UnitId> {
        decider.consider_replacement(self, state, side, entrants);
        if let Action::Enter(entrant) = decider.candidates[decider.draw(dice)].action {
            Some(entrant)
        } else {
            None
        }
    }
}
