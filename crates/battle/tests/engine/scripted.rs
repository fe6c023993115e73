//! Plays the tiny game by a short script for each side.

use std::iter::Peekable;
use std::str::SplitWhitespace;

use serde_json::{Value, json};
use tiltyard_battle::Seating;
use tiltyard_battle::engine::{
    Battle, Cause, Choice, Chooser, Halt, Note, Prompt, Refused, Side, State, Stream, UnitId, Watcher,
    Wording,
};
use tiltyard_battle::transcript::{self, Narrator};
use tiltyard_game::ir::Tracing;
use tiltyard_game::ir::script::Tag;
use tiltyard_game::vocabulary::{Strike, TurnSystem, Word};
use tiltyard_testkit::tiny::{Events, Game};

use crate::support::{Playable, opening};

pub trait Play {
    /// Plays until a script runs out, and gives the events. A choice is a move's id, `move@TAG`, `>TAG` to switch,
    /// `+TAG` to send, `-` to pass, or `*` for the first that is on offer, now and from then on.
    fn play(&self, a: &str, b: &str) -> Events;
}

impl Play for Game {
    fn play(&self, a: &str, b: &str) -> Events {
        let playable = Playable::from_texts(self.texts(), Tracing::Off);
        let (mut scripts, mut log) =
            (Scripts([a, b].map(|words| words.split_whitespace().peekable())), Log::default());
        let lineups = playable.lineups();
        let mut battle = Battle::watched(&playable.game, &mut scripts, &mut log);
        let end = match battle.run(opening(&lineups, 1)) {
            Ok(outcome) => {
                Some(transcript::Events { state: battle.state(), seating: Seating::A_FIRST }.end(outcome))
            }
            Err(Halt::Refused) => None,
            Err(halt) => panic!("{halt:?}"),
        };
        log.events.extend(end);
        Events(log.events)
    }
}

/// By side. It panics at a choice that is not on offer.
struct Scripts<'a>([Peekable<SplitWhitespace<'a>>; 2]);

impl<'a> Scripts<'a> {
    fn next(&mut self, side: Side) -> Result<&'a str, Refused> {
        let words = &mut self.0[side as usize];
        words.next_if(|&word| word != "*").or_else(|| words.peek().copied()).ok_or(Refused)
    }
}

fn tagged(state: &State, tag: &str) -> UnitId {
    state.tagged(Tag::parse(tag).unwrap()).unwrap()
}

impl Chooser for Scripts<'_> {
    fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        _: &mut Stream,
    ) -> Result<Choice<'g>, Refused> {
        let word = self.next(state[prompt.actor].side)?;
        if let Some(tag) = word.strip_prefix('>') {
            return Ok(Choice::switch_to(
                prompt.switches(state).find(|&unit| unit == tagged(state, tag)).unwrap(),
            ));
        }
        if prompt.moves.is_empty() && matches!(word, "-" | "*") {
            return Ok(Choice::PASS);
        }
        let (id, target) =
            word.split_once('@').map_or((word, None), |(id, tag)| (id, Some(tagged(state, tag))));
        let option = prompt
            .moves
            .iter()
            .find(|option| id == "*" || &state.game.texts[option.def.label.id] == id)
            .unwrap();
        let aim = state
            .aims(prompt.actor, option.def, &mut Vec::new())
            .find(|&aim| target.is_none() || aim == target);
        Ok(Choice::use_move(*option, aim.unwrap()))
    }

    fn replace(
        &mut self,
        state: &State,
        side: Side,
        candidates: &[UnitId],
        _: &mut Stream,
    ) -> Result<UnitId, Refused> {
        let word = self.next(side)?;
        let is_meant = |&unit: &UnitId| word == "*" || unit == tagged(state, word.strip_prefix('+').unwrap());
        Ok(candidates.iter().copied().find(is_meant).unwrap())
    }
}

/// Unlike a transcript, it keeps the prompts among the events.
#[derive(Default)]
struct Log {
    narrator: Narrator,
    events: Vec<Value>,
}

impl Watcher for Log {
    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, wording: Option<Wording<'g>>) {
        let line = self.narrator.tell(state, &note, wording.as_ref());
        self.events.extend(line.map(|line| self.narrator.logged(state, Seating::A_FIRST, &note, line).event));
    }

    fn enter(&mut self, cause: Cause) {
        self.narrator.enter(cause);
    }

    fn leave(&mut self) {
        self.narrator.leave();
    }
}

/// Runs a test on the game under each pair of a scheduler and a strike. The test is also given the pair's rules, to name it if it fails.
pub fn under_every_pair(game: Game, test: impl Fn(Game, &Value)) {
    let systems = TurnSystem::LIST.texts.iter().map(|system| json!({"turnSystem": system}));
    let rounds = [false, true].map(|has_phase| json!({"round": {"actions": 2, "switchPhase": has_phase}}));
    for mut rules in systems.chain(rounds) {
        for &strike in Strike::LIST.texts {
            rules["strike"] = strike.into();
            test(game.clone().rules(rules.clone()), &rules);
        }
    }
}
