//! The `expert` level: a small network, trained by self-play on the game in hand, gives each choice its chance.

mod decision;
mod features;
mod forecast;
mod layout;
mod network;
mod survey;
pub mod training;

use tiltyard_battle::engine::{Choice, Prompt, Seed, Side, State, Stream, UnitId};
use tiltyard_game::ir::Game;

use self::decision::Action;
pub(crate) use self::decision::Decider;
use self::layout::{COMMON_ROWS, General, Layout};
use self::network::{Network, WIDTH};
use crate::Scratch;

pub static KNOBS: [std::sync::atomic::AtomicU32; 48] = [const { std::sync::atomic::AtomicU32::new(0) }; 48];
#[inline(always)]
pub(crate) fn knob(at: usize) -> f32 {
    f32::from_bits(KNOBS[at].load(std::sync::atomic::Ordering::Relaxed))
}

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
    /// It plays much as `normal` does.
    pub fn untrained(game: &Game) -> Self {
        let (layout, mut dice) = (Layout::of(game), Seed::new(knob(47) as i64).stream(0));
        let mut network = || {
            let mut rows = vec![[0.0; WIDTH]; layout.rows as usize];
            for (row, at) in rows.iter_mut().zip(0..COMMON_ROWS) {
                let is_head = (General::Output.row()..General::COUNT * layout::POINTS).contains(&at);
                let size = if is_head { knob(5) } else { knob(4) };
                row.fill_with(|| size * (2.0 * dice.unit() as f32 - 1.0));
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
        decider.consider_prompt(self, state, prompt, knob(6), scratch);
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
        decider.consider_replacement(self, state, side, entrants, knob(6));
        if let Action::Enter(entrant) = decider.candidates[decider.draw(dice)].action {
            Some(entrant)
        } else {
            None
        }
    }
}
