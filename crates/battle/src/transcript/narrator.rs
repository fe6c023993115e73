//! Follows a battle from note to note, to say what caused each, and to leave out repeats.

use tiltyard_game::ir::Label;
use tiltyard_game::vocabulary::{Holder, plural};
use tiltyard_words::{Language, say};

use super::narration::{line, name_of};
use super::{Events, LoggedEvent};
use crate::Seating;
use crate::engine::{Cause, Note, State, UnitId, Wording};

#[derive(Debug, Default)]
pub struct Narrator {
    pub language: Language,
    /// Failures and blocks already told of in this move, which are told once for each monster.
    failures: Vec<(UnitId, Option<String>)>,
    /// The moves and triggers that are running, innermost last.
    running: Vec<Cause>,
}

impl Narrator {
    pub fn new(language: Language) -> Self {
        Self { language, ..Self::default() }
    }
    pub fn enter(&mut self, cause: Cause) {
        self.running.push(cause);
    }

    pub fn leave(&mut self) {
        self.running.pop();
    }

    /// The note's line, if it has one; or `None` if the note is left out of the log altogether.
    pub fn tell(&mut self, state: &State, note: &Note, wording: Option<&Wording>) -> Option<Option<String>> {
        let line = line(self.language, state, note, wording);
        match *note {
            Note::Message => return line.map(Some),
            Note::Used { .. } | Note::Turn { .. } => self.failures.clear(),
            Note::Failed { unit } | Note::Blocked { unit, once: true, .. } => {
                let failure = (unit, line.clone());
                if self.failures.contains(&failure) {
                    return None;
                }
                self.failures.push(failure);
            }
            _ => {}
        }
        let cause =
            self.cause_of(note).filter(|cause| named_in(note).is_none_or(|own| own.id != cause.label.id));
        Some(line.map(|line| match cause {
            Some(cause) => format!("{}: {line}", title(self.language, state, cause, &line)),
            None => line,
        }))
    }

    pub fn logged(&self, state: &State, seating: Seating, note: &Note, line: Option<String>) -> LoggedEvent {
        let mut event = Events { state, seating }.event(note);
        if let Some(Cause { holder, label, .. }) = self.cause_of(note) {
            event["cause"] = format!("{}.{}", plural(holder.name()), &state.game.texts[label.id]).into();
        }
        line.into_iter().for_each(|line| event["text"] = line.into());
        let color = match note {
            Note::Used { def, .. } | Note::Charging { def, .. } => {
                def.element.and_then(|element| state.game.types[element].color)
            }
            _ => None,
        };
        LoggedEvent { event, causes: self.running.clone(), color }
    }

    /// The trigger of an ability, an item, a status or a field that the note comes from.
    fn cause_of(&self, note: &Note) -> Option<&Cause> {
        let skipped = match note {
            // The move that begins is itself the innermost cause.
            Note::Used { .. } | Note::Charging { .. } => 1,
            // Rolls are told late, and name what they were for.
            Note::Rolled { .. } | Note::Chose { .. } | Note::ChoseReplacement { .. } => return None,
            _ => 0,
        };
        self.running.iter().rev().nth(skipped).filter(|cause| cause.holder != Holder::Move)
    }
}

/// The entry that a note's own line names.
fn named_in(note: &Note) -> Option<Label> {
    match *note {
        Note::StatusApplied { status, .. }
        | Note::StatusRemoved { status, .. }
        | Note::CounterChanged { status, .. }
        | Note::StacksTaken { status, .. } => Some(status.passive.label),
        Note::FieldSet { field, .. } | Note::FieldRemoved { field, .. } => Some(field.passive.label),
        Note::ItemConsumed { item, .. } => Some(item.label),
        Note::Modified { by, .. } => Some(by),
        _ => None,
    }
}

/// As in `Toad's Thorns`. The owner is left out for a field, and where `line` begins with it.
fn title(language: Language, state: &State, cause: &Cause, line: &str) -> String {
    let name = &state.game.texts[cause.label.name];
    let owner =
        cause.owner.filter(|_| cause.holder != Holder::Field).map(|owner| name_of(language, state, owner));
    let is_subject =
        |owner: &String| line.strip_prefix(owner.as_str()).is_some_and(|rest| rest.starts_with([' ', '\'']));
    owner
        .filter(|owner| !is_subject(owner))
        .map_or_else(|| name.into(), |owner| say!(language, "battle-owner-name", owner, name))
}
