//! Battles that stop whenever somebody outside the engine is to choose.
//!
//! The engine calls its chooser and cannot wait for one. So a [`Stepper`] refuses the question, and once it has the
//! reply, plays that turn again from a copy of its start, on the same dice.

mod batch;
mod duel;
mod spaces;
mod steering;

pub use batch::{Batch, Order, Steps};
pub use duel::Duel;
pub use spaces::spaces_of;
use steering::{Recorder, Steering};
use tiltyard_battle::engine::{Battle, Ending, Halt, Lineup, Outcome, Seed, State};
use tiltyard_battle::transcript::{LoggedEvent, Transcript};
use tiltyard_battle::{Seating, TeamId};
use tiltyard_player::Policies;
use tiltyard_player::outside::{Asked, Reply};
use tiltyard_words::Language;

use crate::{Error, Matchup};

/// One battle of a match-up at a time. With the same choices, it is the battle that a simulation fights.
pub struct Stepper<'g> {
    matchup: Matchup<'g>,
    index: u64,
    lineups: [Lineup<'g>; 2],
    battle: Battle<'g, Steering<'g>, Recorder>,
    turn: TurnStart<'g>,
    outcome: Option<Outcome>,
}

/// Where the battle stood before the turn that is under way.
#[derive(Clone, Default)]
struct TurnStart<'g> {
    /// `None` before the leads have entered.
    state: Option<State<'g>>,
    steps: usize,
    /// The length of the transcript's events, and of each team's choices.
    told: [usize; 3],
}

/// A question that a battle can be taken back to.
#[derive(Clone)]
pub struct Mark<'g> {
    turn: TurnStart<'g>,
    steps: usize,
}

impl<'g> Stepper<'g> {
    /// `is_outside` is by team, and `policies` play the others. No battle has begun.
    pub fn new(matchup: Matchup<'g>, policies: Policies<'g>, is_outside: [bool; 2]) -> Self {
        let battle = Battle::new(matchup.game, Steering::new(policies, is_outside), Recorder(None));
        Self {
            lineups: matchup.lineups(0),
            matchup,
            index: 0,
            battle,
            turn: TurnStart::default(),
            outcome: None,
        }
    }

    /// Its battles then have a transcript.
    pub fn recorded(mut self) -> Self {
        self.battle.observer.0 = Some(Transcript::new(Seating::A_FIRST));
        self
    }

    pub fn matchup(&self) -> &Matchup<'g> {
        &self.matchup
    }

    pub fn reseed(&mut self, seed: i64) {
        self.matchup.seed = seed;
    }

    pub fn index(&self) -> u64 {
        self.index
    }

    pub fn seating(&self) -> Seating {
        self.matchup.seating(self.index)
    }

    /// Starts that battle of the match-up, and plays as far as the first question.
    pub fn begin(&mut self, index: u64) -> Result<(), Error> {
        if self.matchup.teams.iter().any(|team| team.source.fixed().is_none()) {
            self.lineups = self.matchup.lineups(index);
        }
        (self.index, self.turn) = (index, TurnStart::default());
        let seating = self.seating();
        self.battle.chooser.begin(seating);
        self.battle.observer.0.iter_mut().for_each(|transcript| transcript.begin(seating));
        self.play_on()
    }

    /// `None` once the battle is over.
    pub fn asked(&self) -> Option<Asked<'_, 'g>> {
        self.battle.question().filter(|_| self.outcome.is_none()).map(Asked::of)
    }

    pub fn asked_team(&self) -> Option<TeamId> {
        Some(self.seating().team(self.asked()?.side))
    }

    /// At the question, or at the end.
    pub fn state(&self) -> &State<'g> {
        self.asked().map_or(self.battle.state(), |asked| asked.state)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn winner(&self) -> Option<TeamId> {
        if let Ending::Won(side) = self.outcome?.ending { Some(self.seating().team(side)) } else { None }
    }

    pub fn transcript(&self) -> Option<&Transcript> {
        self.battle.observer.0.as_ref()
    }

    /// None, unless it is recorded.
    pub fn events(&self) -> &[LoggedEvent] {
        self.transcript().map_or(&[], |transcript| &transcript.logged_events)
    }

    /// Gives the battle so far, and the rest, a transcript in that language.
    pub fn retell(&mut self, language: Language) -> Result<(), Error> {
        self.battle.observer.0.iter_mut().for_each(|transcript| transcript.narrator.language = language);
        self.turn = TurnStart::default();
        self.play_on()
    }

    /// What other players would reply to the question. They are by team.
    pub fn advice(&self, players: &mut Policies) -> Option<Reply> {
        players.seat(self.seating());
        self.asked()?.put_to(players, &mut self.battle.question()?.dice.clone())
    }

    /// Plays as far as the next question. The reply must be one of the question's, or its silence.
    pub fn reply(&mut self, reply: Reply) -> Result<(), Error> {
        self.reply_with_key(reply, 0)
    }

    /// The same, but the dice from here on follow from `key`, unless that is 0.
    pub fn reply_with_key(&mut self, reply: Reply, key: u32) -> Result<(), Error> {
        self.battle.chooser.push(reply, key);
        self.play_on()
    }

    pub fn mark(&self) -> Mark<'g> {
        Mark { turn: self.turn.clone(), steps: self.battle.chooser.steps.len() }
    }

    /// Takes back all that has been played since.
    pub fn return_to(&mut self, mark: &Mark<'g>) -> Result<(), Error> {
        self.battle.chooser.steps.truncate(mark.steps);
        self.turn.clone_from(&mark.turn);
        self.play_on()
    }

    fn play_on(&mut self) -> Result<(), Error> {
        let Self { matchup, battle, turn, .. } = self;
        let opening = matchup.opening(self.index, &self.lineups);
        battle.chooser.used = turn.steps;
        battle.observer.cut_to(turn.told);
        match &turn.state {
            Some(state) => {
                let key = battle.chooser.latest_key();
                battle.take_up(state, key.map_or(opening.seed, |key| Seed::new(key.into())));
            }
            None => battle.start(opening),
        }
        let (mut is_saved, mut ending) = (turn.state.is_some(), None);
        self.outcome = loop {
            match (battle.halted(), ending) {
                (Some(Halt::OverBudget(limit)), _) => return Err(matchup.overrun(battle, self.index, limit)),
                (Some(Halt::Refused), _) => break None,
                (None, Some(ending)) => break Some(Outcome { ending, turns: battle.state().turns_in_all() }),
                (None, None) => {}
            }
            if !std::mem::take(&mut is_saved) {
                match &mut turn.state {
                    Some(state) => state.clone_from(battle.state()),
                    None => turn.state = Some(battle.state().clone()),
                }
                (turn.steps, turn.told) = (battle.chooser.used, battle.observer.lengths());
            }
            ending = battle.play_turn().and_then(|ending| battle.go_on(opening, ending));
        };
        let keys = battle.observer.0.as_ref().map(|_| battle.chooser.keys());
        if let (state, Recorder(Some(transcript))) = battle.state_and_observer() {
            transcript.keys = keys.unwrap_or_default();
            self.outcome.into_iter().for_each(|outcome| transcript.end(state, outcome));
        }
        Ok(())
    }
}
