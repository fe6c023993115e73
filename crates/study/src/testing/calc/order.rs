//! Which of the two moves first.

use serde::Serialize;
use tiltyard_game::ir::Move;

use super::situation::Situation;
use super::trial::{Stretch, Trial};
use super::tries::Figure;
use crate::Error;

#[derive(Clone, Debug, Serialize)]
pub struct Order {
    /// The chance that the user acts before the target.
    pub first: Figure,
    /// The move's least and most, after any triggers. `None` where monsters take turns of their own.
    pub priority: Option<[i64; 2]>,
    /// The target's moves against which the chance is another.
    pub exceptions: Vec<Exception>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Exception {
    #[serde(rename = "move")]
    pub id: String,
    pub name: String,
    pub first: Figure,
}

impl<'g> Situation<'g> {
    pub fn order(&self, def: &'g Move) -> Result<Order, Error> {
        let (state, game) = (&self.state, self.state.game);
        let tries =
            |reply| self.tries(Trial { def, stretch: Stretch::Order(reply), landing: None }, self.count);
        let is_first = |reply| Ok::<_, Error>(tries(reply)?.chance(|record| record.is_first));
        if !game.rules.scheduler.is_simultaneous() {
            return Ok(Order { first: is_first(None)?, priority: None, exceptions: Vec::new() });
        }
        let usable = state[self.target]
            .moves
            .iter()
            .filter(|known| known.def.parts.is_empty() && state.why_unusable(self.target, known).is_none());
        let replies = usable.map(|known| Ok((known.def, is_first(Some(known.def))?)));
        let replies = replies.collect::<Result<Vec<_>, Error>>()?;

        // A target that waits stands for one with any move of no priority, unless `tieBreak` tells them all from it.
        let unopposed = tries(None)?;
        let waiting = unopposed.chance(|record| record.is_first);
        let ordinary = || replies.iter().filter(|(reply, _)| reply.priority == 0).map(|&(_, first)| first);
        let first = ordinary().find(|&first| first == waiting).or(ordinary().next()).unwrap_or(waiting);
        let exceptions = replies.into_iter().filter(|&(_, own)| own != first).map(|(reply, first)| {
            Exception { id: game.texts[reply.label.id].into(), name: game.title(reply).into(), first }
        });
        Ok(Order {
            first,
            priority: Some(unopposed.range(|record| record.priority)),
            exceptions: exceptions.collect(),
        })
    }
}
