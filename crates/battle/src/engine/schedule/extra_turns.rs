//! Turns that an effect grants. A monster has at most one between two of its normal turns.

use crate::engine::cloning::clone_by_field;
use crate::engine::{Battle, Chooser, Note, Observer, State, UnitId};

#[derive(Debug, Default)]
pub(crate) struct ExtraTurns {
    /// Those who have yet to take theirs, in the order they were granted.
    waiting: Vec<UnitId>,
    /// Those who have been granted one, and may have no other yet.
    granted: Vec<UnitId>,
}

clone_by_field!(ExtraTurns { waiting, granted });

impl ExtraTurns {
    #[inline]
    pub fn reset(&mut self) {
        self.waiting.clear();
        self.granted.clear();
    }

    #[inline]
    pub fn take_next(&mut self) -> Option<UnitId> {
        (!self.waiting.is_empty()).then(|| self.waiting.remove(0))
    }

    /// For a monster that faints or leaves the field.
    #[inline]
    pub fn cancel(&mut self, unit: UnitId) {
        self.waiting.retain(|&other| other != unit);
    }

    /// Lets a monster be granted another.
    #[inline]
    pub fn allow(&mut self, unit: UnitId) {
        self.granted.retain(|&other| other != unit);
    }

    #[inline]
    pub fn allow_everyone(&mut self) {
        self.granted.clear();
    }
}

impl State<'_> {
    #[inline]
    pub fn may_get_extra_turn(&self, unit: UnitId) -> bool {
        !self.schedule.extra_turns.granted.contains(&unit)
    }
}

impl<C: Chooser, O: Observer> Battle<'_, C, O> {
    /// The `extraTurn` effect. False if the monster is not on the field or has had its extra turn.
    pub(crate) fn grant_extra_turn(&mut self, target: UnitId) -> bool {
        if !self.state[target].is_active() || !self.state.may_get_extra_turn(target) {
            return false;
        }
        self.state.fill_bar(target);
        let ExtraTurns { waiting, granted } = &mut self.state.schedule.extra_turns;
        granted.push(target);
        waiting.push(target);
        self.note(Note::ExtraTurn { unit: target });
        true
    }
}
