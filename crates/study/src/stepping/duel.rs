//! A battle between two players who must not learn each other's blind choices.
//!
//! It goes by *exchanges*: the questions that follow one another before anything shows. Each player answers its own
//! questions of an exchange, with any legal reply standing in for the other's. Only then are all the replies played, each
//! with a new key for the dice.

use serde_json::json;
use tiltyard_battle::TeamId;
use tiltyard_player::outside::{Asked, Reply};
use tiltyard_words::Language;

use super::{Mark, Stepper};
use crate::{Error, digest};

pub struct Duel<'g> {
    battle: Stepper<'g>,
    /// The first question of the exchange, and the events before it.
    base: (Mark<'g>, usize),
    /// By team.
    given: [Vec<Reply>; 2],
    /// How many have been played.
    pub exchanges: u32,
}

/// When a question is put.
#[derive(Clone, Copy)]
struct Moment {
    turn: u32,
    events: usize,
    /// For an action that everyone chooses at once, whether it is in a switch phase.
    blind: Option<bool>,
}

impl Moment {
    fn shares_exchange_with(self, next: Self) -> bool {
        self.turn == next.turn
            && (self.events == next.events || (self.blind.is_some() && self.blind == next.blind))
    }
}

fn allows(asked: &Asked, reply: Reply) -> bool {
    reply == asked.silence() || asked.replies().contains(&reply)
}

impl<'g> Duel<'g> {
    /// Both teams of the stepper are played from outside.
    pub fn begin(battle: Stepper<'g>, index: u64) -> Result<Self, Error> {
        let mut battle = battle.recorded();
        battle.begin(index)?;
        Ok(Self {
            base: (battle.mark(), battle.events().len()),
            battle,
            given: Default::default(),
            exchanges: 0,
        })
    }

    pub fn battle(&self) -> &Stepper<'g> {
        &self.battle
    }

    pub fn retell(&mut self, language: Language) -> Result<(), Error> {
        self.battle.retell(language)
    }

    /// How many replies the team has given in this exchange.
    pub fn given(&self, team: TeamId) -> usize {
        self.given[team as usize].len()
    }

    pub fn take_back(&mut self, team: TeamId) {
        self.given[team as usize].clear();
    }

    /// Puts the battle at the team's next question of this exchange. If it has none, puts it at the exchange's start.
    pub fn open(&mut self, team: TeamId) -> Result<bool, Error> {
        let own = self.given[team as usize].clone();
        let is_asked = self.walk(|asker, nth, asked| {
            Some((if asker == team { *own.get(nth)? } else { asked.replies()[0] }, 0))
        })?;
        if !is_asked {
            self.battle.return_to(&self.base.0)?;
        }
        Ok(is_asked)
    }

    /// Takes the team's reply to its next question, or with `None` its silence. False if it has no question, or that
    /// reply is not legal.
    pub fn give(&mut self, team: TeamId, reply: Option<Reply>) -> Result<bool, Error> {
        let is_asked = self.open(team)?;
        let taken = self.battle.asked().filter(|_| is_asked).and_then(|asked| match reply {
            Some(reply) => asked.replies().contains(&reply).then_some(reply),
            None => Some(asked.silence()),
        });
        self.given[team as usize].extend(taken);
        Ok(taken.is_some())
    }

    /// Plays the replies that were given. It gives them in their order, with their keys, and a digest of what happened.
    pub fn close(&mut self, mut key: impl FnMut() -> u32) -> Result<(Vec<(Reply, u32)>, String), Error> {
        let (given, mut played) = (self.given.clone(), Vec::new());
        self.walk(|team, nth, asked| {
            let reply = Some(*given[team as usize].get(nth)?).filter(|&reply| allows(asked, reply));
            played.push((reply.unwrap_or(asked.silence()), key()));
            played.last().copied()
        })?;
        Ok((played, self.go_on()))
    }

    /// Plays what [`close`](Self::close) gave elsewhere, and gives the digest. `None` if a reply is not legal here.
    pub fn follow(&mut self, played: &[(Reply, u32)]) -> Result<Option<String>, Error> {
        self.battle.return_to(&self.base.0)?;
        for &(reply, key) in played {
            if !self.battle.asked().is_some_and(|asked| allows(&asked, reply)) {
                return Ok(None);
            }
            self.battle.reply_with_key(reply, key)?;
        }
        Ok(Some(self.go_on()))
    }

    /// The digest leaves out the words, which each player has in a language of their own.
    fn go_on(&mut self) -> String {
        let mut fresh: Vec<_> =
            self.battle.events()[self.base.1..].iter().map(|logged| logged.event.clone()).collect();
        fresh
            .iter_mut()
            .filter_map(|event| event.as_object_mut())
            .for_each(|keys| _ = keys.shift_remove("text"));
        self.base = (self.battle.mark(), self.battle.events().len());
        (self.given, self.exchanges) = (Default::default(), self.exchanges + 1);
        digest(&json!(fresh).to_string())
    }

    /// Goes through the exchange. `answer` is told how many the team has answered. True if that stopped it with `None`.
    fn walk(
        &mut self,
        mut answer: impl FnMut(TeamId, usize, &Asked) -> Option<(Reply, u32)>,
    ) -> Result<bool, Error> {
        self.battle.return_to(&self.base.0)?;
        let (mut answered, mut last) = ([0; 2], None::<Moment>);
        while let Some(asked) = self.battle.asked() {
            let (state, team) = (asked.state, self.battle.seating().team(asked.side));
            let blind =
                (asked.prompt.is_some() && state.is_choosing_blind()).then(|| state.is_switch_phase());
            let now = Moment { turn: state.turn, events: self.battle.events().len(), blind };
            if last.replace(now).is_some_and(|last| !last.shares_exchange_with(now)) {
                break;
            }
            let Some((reply, key)) = answer(team, answered[team as usize], &asked) else { return Ok(true) };
            answered[team as usize] += 1;
            self.battle.reply_with_key(reply, key)?;
        }
        Ok(false)
    }
}
