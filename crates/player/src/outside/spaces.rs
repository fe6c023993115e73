//! The actions of an agent, which are numbered in the same way throughout a match-up.

use tiltyard_battle::engine::{Side, State, UnitId};

use super::{Asked, Reply};

/// The sizes of a match-up's observations and actions.
///
/// Each monster has a row: the agent's own side first, in the order of its team and then its summons, and then the
/// other side likewise. Action 0 does nothing. Then there is one to bring in each own monster; and then, for each slot
/// of the actor's moves, one with no chosen target and one for each row. The last slot is for a move that is not the
/// actor's own, such as the fallback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spaces {
    /// The rows of each side.
    pub monsters: usize,
    /// The slots for a monster's own moves.
    pub moves: usize,
}

impl Spaces {
    fn aims(self) -> usize {
        1 + 2 * self.monsters
    }

    pub fn actions(self) -> usize {
        1 + self.monsters + (self.moves + 1) * self.aims()
    }

    /// By row.
    pub(super) fn row_names(self) -> impl Iterator<Item = String> {
        ["own", "enemy"]
            .into_iter()
            .flat_map(move |side| (1..=self.monsters).map(move |place| format!("{side}{place}")))
    }

    pub fn action_names(self) -> Vec<String> {
        let entries = self.row_names().take(self.monsters).map(|row| format!("enter {row}"));
        let slots = (1..=self.moves).map(|slot| format!("move{slot}")).chain(["fallback".into()]);
        let uses = slots.flat_map(|slot| {
            [slot.clone()].into_iter().chain(self.row_names().map(move |row| format!("{slot} at {row}")))
        });
        ["pass".into()].into_iter().chain(entries).chain(uses).collect()
    }

    fn row(self, state: &State, side: Side, unit: UnitId) -> Option<usize> {
        let place =
            state.members_and_summons(state[unit].side).take(self.monsters).position(|own| own == unit)?;
        Some(place + if state[unit].side == side { 0 } else { self.monsters })
    }

    /// `None` for a reply that there is no room for.
    pub fn action(self, asked: &Asked, reply: Reply) -> Option<usize> {
        let aim = reply.unit().map_or(Some(0), |unit| Some(1 + self.row(asked.state, asked.side, unit)?))?;
        let Reply::Move { option, .. } = reply else { return Some(aim) };
        let slot = match asked.prompt?.moves.get(option)?.slot() {
            Some(slot) => Some(slot).filter(|&slot| slot < self.moves)?,
            None => self.moves,
        };
        Some(1 + self.monsters + slot * self.aims() + aim)
    }

    /// Adds to `mask` whether each action is legal. If there is room for no reply, action 0 is, and takes the first.
    pub fn mask(self, asked: &Asked, replies: &[Reply], mask: &mut Vec<bool>) {
        let start = mask.len();
        mask.resize(start + self.actions(), false);
        let mut actions = replies.iter().filter_map(|&reply| self.action(asked, reply)).peekable();
        mask[start] = actions.peek().is_none();
        actions.for_each(|action| mask[start + action] = true);
    }

    /// `None` if the action is not legal.
    pub fn reply(self, asked: &Asked, replies: &[Reply], action: usize) -> Option<Reply> {
        replies.iter().copied().find(|&reply| self.action(asked, reply) == Some(action))
    }
}
