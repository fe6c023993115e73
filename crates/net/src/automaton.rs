//! A seat that an AI has.

use tiltyard_battle::engine::{Chooser, Seed, Stream};
use tiltyard_player::{Ai, Policies};
use tiltyard_project::Host;
use tiltyard_project::players::players;
use tiltyard_study::{Matchup, MatchupSpec, Version};

use crate::{Error, View, Wish};

pub struct Automaton {
    policies: Policies<'static>,
    /// Its own, as the other player could work out those of its seat.
    dice: Stream,
    /// The number of the battle that it last played in.
    battle: u8,
}

impl Automaton {
    /// Any training is done now, and not on the clock.
    pub fn new(version: &Version, ai: &Ai, host: &dyn Host) -> Result<Self, Error> {
        let spec = MatchupSpec { ai: [ai.clone(), ai.clone()], ..MatchupSpec::default() };
        let policies = Policies::new(players(&Matchup::without_teams(version, &spec)?, host)?);
        Ok(Self { policies, dice: Seed::new(crate::random()? as i64).stream(0), battle: 0 })
    }

    pub fn wish(&mut self, view: &View) -> Wish {
        let Some(asked) = view.battle.filter(|_| view.is_asked).and_then(|(battle, _)| battle.asked()) else {
            return Wish::Nothing;
        };
        if std::mem::replace(&mut self.battle, view.number) != view.number {
            self.policies.begin_battle();
        }
        let replies = asked.replies();
        let reply = asked.put_to(&mut self.policies, &mut self.dice).filter(|reply| replies.contains(reply));
        Wish::Reply(reply.unwrap_or(replies[0]))
    }
}
