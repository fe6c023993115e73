//! Whoever is told what happens in a battle. The observer is a type parameter, so whatever it ignores is
//! compiled away.

pub(crate) mod credit;
pub(crate) mod explaining;
pub(crate) mod note;
pub(crate) mod remark;

use std::cell::RefCell;

use tiltyard_game::ir::{Label, Message, Move, Trigger};
use tiltyard_game::vocabulary::{Event, Holder};
use tiltyard_syntax::source::Span;

use super::{Battle, Chooser, Fill, Note, Remark, ShortCut, State, UnitId, Wording};

pub trait Observer {
    /// Whether it wants the setup's messages, which cost something to prepare.
    const READS_MESSAGES: bool;

    /// `wording` is the setup's own line for the note, which replaces the usual one.
    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, wording: Option<Wording<'g>>);

    /// A move or a trigger begins. It is behind every note until the matching `leave`.
    #[inline(always)]
    fn enter(&mut self, _: Cause) {}

    #[inline(always)]
    fn leave(&mut self) {}

    /// Only one that reads messages is told.
    #[inline(always)]
    fn remark(&mut self, _: Remark) {}

    /// Whether the battle may take a short cut that fits. Only a test refuses.
    #[inline(always)]
    fn allows(&mut self, _: ShortCut) -> bool {
        true
    }
}

/// No observer.
impl Observer for () {
    const READS_MESSAGES: bool = false;

    #[inline(always)]
    fn note<'g>(&mut self, _: &State<'g>, _: Note<'_, 'g>, _: Option<Wording<'g>>) {}
}

/// An observer that need not be fast, so that the engine is compiled once for all of them.
pub trait Watcher {
    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, wording: Option<Wording<'g>>);

    fn enter(&mut self, _: Cause) {}

    fn leave(&mut self) {}

    fn remark(&mut self, _: Remark) {}
}

impl Observer for &mut dyn Watcher {
    const READS_MESSAGES: bool = true;

    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, wording: Option<Wording<'g>>) {
        (**self).note(state, note, wording);
    }

    fn enter(&mut self, cause: Cause) {
        (**self).enter(cause);
    }

    fn leave(&mut self) {
        (**self).leave();
    }

    fn remark(&mut self, remark: Remark) {
        (**self).remark(remark);
    }
}

/// So that a chooser can read what has happened so far.
impl<W: Watcher> Watcher for &RefCell<W> {
    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, wording: Option<Wording<'g>>) {
        self.borrow_mut().note(state, note, wording);
    }

    fn enter(&mut self, cause: Cause) {
        self.borrow_mut().enter(cause);
    }

    fn leave(&mut self) {
        self.borrow_mut().leave();
    }

    fn remark(&mut self, remark: Remark) {
        self.borrow_mut().remark(remark);
    }
}

/// A move or a trigger that is running.
#[derive(Clone, Copy, Debug)]
pub struct Cause {
    /// A move's id, or a trigger's event.
    pub span: Option<Span>,
    pub holder: Holder,
    /// The label of the move, or of the entry that holds the trigger.
    pub label: Label,
    /// `None` for a move.
    pub event: Option<Event>,
    /// The monster whose trigger it is. `None` for a move.
    pub owner: Option<UnitId>,
}

impl Cause {
    #[inline(always)]
    pub(crate) fn of_move(def: &Move) -> Self {
        Self { span: def.span, holder: Holder::Move, label: def.label, event: None, owner: None }
    }

    #[inline(always)]
    pub(crate) fn of_trigger(trigger: &Trigger, owner: UnitId) -> Self {
        Self {
            span: Some(trigger.span),
            holder: trigger.holder,
            label: trigger.holder_label,
            event: Some(trigger.event),
            owner: Some(owner),
        }
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    #[inline(always)]
    pub(crate) fn note(&mut self, note: Note<'_, 'g>) {
        self.tell(note, None);
    }

    #[inline(always)]
    pub(crate) fn tell(&mut self, note: Note<'_, 'g>, wording: Option<Wording<'g>>) {
        self.tell_rolls(None);
        if !O::READS_MESSAGES || !self.budget.is_halted() {
            self.observer.note(&self.state, note, wording);
        }
    }

    /// Fills in a message, if there is one and the observer reads them.
    #[inline(always)]
    pub(crate) fn wording_of(
        &self,
        message: Option<&'g Message>,
        fill: impl FnOnce(&State<'g>) -> Fill,
    ) -> Option<Wording<'g>> {
        message.filter(|_| O::READS_MESSAGES).map(|message| Wording { message, fill: fill(&self.state) })
    }
}
