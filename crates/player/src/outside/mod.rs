//! Players from outside the engine: people, and agents that other programs bring.
//!
//! A [`Reply`] is a choice as plain data. [`Spaces`] gives a battle and its replies the form of numbers.

mod observation;
mod reply;
mod spaces;

use std::fmt::Debug;
use std::sync::Arc;

pub use reply::{Asked, Reply};
pub use spaces::Spaces;

/// A player that chooses by numbers.
pub trait Agent: Debug + Send + Sync {
    /// The action to take, which `mask` must allow. An agent that fails gives `None`, and cancels the job.
    fn act(&self, observation: &[f32], mask: &[bool]) -> Option<usize>;
}

/// An agent that is ready to play one match-up.
#[derive(Debug)]
pub struct SeatedAgent {
    pub agent: Arc<dyn Agent>,
    pub spaces: Spaces,
}

impl SeatedAgent {
    #[inline(never)]
    pub(crate) fn reply(&self, asked: &Asked) -> Reply {
        let (mut replies, mut observation, mut mask) = (Vec::new(), Vec::new(), Vec::new());
        asked.list_replies(&mut replies);
        self.spaces.observe(asked.state, asked.side, asked.actor(), &mut observation);
        self.spaces.mask(asked, &replies, &mut mask);
        let action = self.agent.act(&observation, &mask);
        action.and_then(|action| self.spaces.reply(asked, &replies, action)).unwrap_or(replies[0])
    }
}
