//! A battle as a list of events, each in JSON and in words. Knows nothing of how they are laid out.

mod campaign;
mod events;
mod narration;
mod narrator;
pub mod numbers;
mod overrides;
mod workings;

pub use events::{Events, ending_name, roster};
pub use narration::closing_line;
pub use narrator::Narrator;
use serde_json::Value;

use tiltyard_game::ir::rulings::Rulings;
use tiltyard_game::vocabulary::{Color, LogEvent, Word};
pub use workings::Workings;

use crate::Seating;
use crate::engine::{Cause, Note, Outcome, Roll, State, Watcher, Wording};

/// The most events of one battle that are kept.
pub const MAX_EVENTS: usize = 500_000;

#[derive(Clone, Debug)]
pub struct LoggedEvent {
    /// With its line as `text`, if it has one.
    pub event: Value,
    /// The moves and triggers behind it, innermost last.
    pub causes: Vec<Cause>,
    /// The colour of the type of the move that is being used.
    pub color: Option<Color>,
}

impl LoggedEvent {
    pub fn bare(event: Value) -> Self {
        Self { event, causes: Vec::new(), color: None }
    }

    pub fn kind(&self) -> Option<LogEvent> {
        LogEvent::find(self.event["event"].as_str()?)
    }
}

/// Keeps all that happens, and the choices apart from it.
#[derive(Debug)]
pub struct Transcript {
    seating: Seating,
    pub logged_events: Vec<LoggedEvent>,
    /// By team, as a script writes them.
    pub choices: [Vec<Value>; 2],
    /// The round after which the battle stopped, to be continued.
    pub paused: Option<u32>,
    /// Those of a refereed match.
    pub rulings: Option<Rulings>,
    /// For each choice, the key of the dice that follow it, or 0. Only a battle over a network has any.
    pub keys: Vec<u32>,
    pub narrator: Narrator,
}

impl Transcript {
    pub fn new(seating: Seating) -> Self {
        Self {
            seating,
            logged_events: Vec::new(),
            choices: Default::default(),
            paused: None,
            rulings: None,
            keys: Vec::new(),
            narrator: Narrator::default(),
        }
    }

    /// Makes it that of another battle.
    pub fn begin(&mut self, seating: Seating) {
        *self = Self { narrator: Narrator::new(self.narrator.language), ..Self::new(seating) };
    }

    pub fn end(&mut self, state: &State, outcome: Outcome) {
        let mut event = Events { state, seating: self.seating }.end(outcome);
        event["text"] = closing_line(self.narrator.language, state, outcome, |side| {
            self.narrator.language.side(side as usize)
        })
        .into();
        self.logged_events.push(LoggedEvent::bare(event));
    }

    /// Whether it had to stop keeping events, and so is of no use.
    pub fn is_overflowing(&self) -> bool {
        self.logged_events.len() > MAX_EVENTS
    }
}

impl Watcher for Transcript {
    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, wording: Option<Wording<'g>>) {
        let seating = self.seating;
        let (chooser, choice) = match note {
            _ if self.logged_events.len() > MAX_EVENTS => return,
            Note::Rolled { roll: Roll { is_supplied: false, .. }, .. } | Note::WorkedOut { .. } => return,
            Note::Chose { prompt, choice } => (prompt.actor, Events { state, seating }.choice(choice)),
            Note::ChoseReplacement { entrant } => {
                (entrant, serde_json::json!({ "send": seating.tag(&state[entrant]) }))
            }
            _ => {
                let told = self.narrator.tell(state, &note, wording.as_ref());
                let logged = told.map(|line| self.narrator.logged(state, seating, &note, line));
                return self.logged_events.extend(logged);
            }
        };
        self.choices[seating.team(state[chooser].side) as usize].push(choice);
    }

    fn enter(&mut self, cause: Cause) {
        self.narrator.enter(cause);
    }

    fn leave(&mut self) {
        self.narrator.leave();
    }
}
