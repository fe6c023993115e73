//! What a battle tells its observer. The observer is a type parameter, so whatever it ignores is
//! compiled away.

use std::cell::RefCell;
use std::collections::BTreeMap;

use tiltyard_game::ir::{
    Field, HitType, Label, Message, Move, Passive, ResourceId, StatId, Status, Sym, Trigger, TypeId,
};
use tiltyard_game::vocabulary::{Event, Holder};
use tiltyard_syntax::source::Span;

use super::{Choice, Prompt, Readings, Roll, ShortCut, Side, State, UnitId};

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

    /// Whether the battle may take a short cut that fits. Only a test refuses.
    #[inline(always)]
    fn allows(&mut self, _: ShortCut) -> bool {
        true
    }
}

/// Nobody.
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
}

/// So that a chooser can read what has been witnessed so far.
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
}

/// A move or a trigger that is running.
#[derive(Clone, Copy, Debug)]
pub struct Cause {
    /// A move's id, or a trigger's event.
    pub span: Option<Span>,
    pub holder: Holder,
    /// Of the move, or of the entry that holds the trigger.
    pub label: Label,
    /// `None` for a move.
    pub event: Option<Event>,
}

impl Cause {
    #[inline(always)]
    pub(super) fn of_move(def: &Move) -> Self {
        Self { span: def.span, holder: Holder::Move, label: def.label, event: None }
    }

    #[inline(always)]
    pub(super) fn of_trigger(it: &Trigger) -> Self {
        Self { span: Some(it.span), holder: it.holder, label: it.holder_label, event: Some(it.event) }
    }
}

/// `credit` is the move that did something, if one did.
#[derive(Clone, Copy, Debug)]
pub enum Note<'a, 'g> {
    /// A round of several actions begins.
    Round,
    /// `actor` is set where monsters take turns of their own.
    Turn {
        actor: Option<UnitId>,
        extra: bool,
    },
    Chose {
        prompt: &'a Prompt<'a, 'g>,
        choice: Choice<'g>,
    },
    ChoseReplacement {
        entrant: UnitId,
    },
    Entered {
        unit: UnitId,
    },
    Left {
        unit: UnitId,
        forced: bool,
    },
    Waited {
        unit: UnitId,
    },
    /// Its chosen move could no longer be used when its turn came.
    Unusable {
        unit: UnitId,
        def: &'g Move,
    },
    Charging {
        unit: UnitId,
        def: &'g Move,
    },
    Used {
        unit: UnitId,
        def: &'g Move,
    },
    Cancelled {
        unit: UnitId,
        def: &'g Move,
    },
    /// A field stopped a move, a status or a change of stage.
    Blocked {
        unit: UnitId,
        field: &'g Field,
        /// Set for a status from a move, which is told of once however many hits bring it.
        once: bool,
    },
    /// A move, or an effect of a move that deals no damage, came to nothing; or a trigger prevented it or a status.
    Failed {
        unit: UnitId,
    },
    Missed {
        unit: UnitId,
        target: UnitId,
        out_of_reach: bool,
    },
    Matchup {
        target: UnitId,
        multiplier: f64,
    },
    Critical {
        target: UnitId,
    },
    SpecialHit {
        target: UnitId,
        hit_type: &'g HitType,
    },
    Damaged {
        unit: UnitId,
        lost: i32,
        absorbed: i32,
        /// What was dealt beyond its last HP.
        overkill: i32,
        source: UnitId,
        credit: Option<&'g Move>,
    },
    Healed {
        unit: UnitId,
        amount: i32,
        source: UnitId,
        credit: Option<&'g Move>,
    },
    Shielded {
        unit: UnitId,
        amount: i32,
    },
    Fainted {
        unit: UnitId,
        source: UnitId,
        credit: Option<&'g Move>,
    },
    Revived {
        unit: UnitId,
        source: UnitId,
        credit: Option<&'g Move>,
    },
    ReviveBlocked {
        unit: UnitId,
    },
    StatusApplied {
        unit: UnitId,
        status: &'g Status,
        stacks: i32,
        counter: i32,
    },
    CounterChanged {
        unit: UnitId,
        status: &'g Status,
        counter: i32,
    },
    ResourceChanged {
        unit: UnitId,
        resource: ResourceId,
        change: i32,
    },
    StatusRemoved {
        unit: UnitId,
        status: &'g Status,
    },
    /// `change` is 0 if the stage could go no further the way that `asked` points.
    StageChanged {
        unit: UnitId,
        stat: StatId,
        asked: i32,
        change: i32,
    },
    StagesCopied {
        unit: UnitId,
        from: UnitId,
    },
    BarMoved {
        unit: UnitId,
        percent: f64,
    },
    CooldownsChanged {
        unit: UnitId,
        turns: i32,
        only: Option<&'g Move>,
    },
    PpChanged {
        unit: UnitId,
        def: &'g Move,
        change: i32,
    },
    TypeChanged {
        unit: UnitId,
        element: TypeId,
    },
    Reflected {
        unit: UnitId,
        def: &'g Move,
    },
    ItemConsumed {
        unit: UnitId,
        item: &'g Passive,
    },
    ExtraTurn {
        unit: UnitId,
    },
    FieldSet {
        field: &'g Field,
        side: Option<Side>,
        stacks: i32,
    },
    FieldRemoved {
        field: &'g Field,
        side: Option<Side>,
    },
    /// A trigger of `by` has changed the value of an event of `unit`'s.
    Modified {
        unit: UnitId,
        by: Label,
        reason: Sym,
        from: f64,
        to: f64,
    },
    Parried {
        unit: UnitId,
        status: &'g Status,
    },
    StacksTaken {
        unit: UnitId,
        status: &'g Status,
        taken: i32,
        left: i32,
    },
    Ticked {
        unit: UnitId,
        status: &'g Status,
        amount: i32,
    },
    Granted {
        unit: UnitId,
        status: &'g Status,
        stacks: i32,
        by: &'g Passive,
    },
    /// It loses its turn.
    Skipped {
        unit: UnitId,
        status: &'g Status,
    },
    Retimed {
        unit: UnitId,
        speed: i32,
        left: i64,
    },
    /// A summon is over.
    Dismissed {
        unit: UnitId,
    },
    /// Only in a battle that is explained, as is the next.
    Rolled {
        roll: Roll,
        about: Option<Label>,
    },
    /// What the damage formula and its parts came to.
    WorkedOut {
        target: UnitId,
        amount: i32,
        formula: Span,
        readings: &'a BTreeMap<Span, Readings>,
    },
    /// Nothing but its wording.
    Message,
}

/// A setup's message, and what goes in its placeholders.
#[derive(Clone, Copy, Debug)]
pub struct Wording<'g> {
    pub message: &'g Message,
    pub fill: Fill,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Fill {
    pub owner: Option<UnitId>,
    pub other: Option<UnitId>,
    pub user: Option<UnitId>,
    pub target: Option<UnitId>,
    pub move_name: Option<Sym>,
    /// `{damage}` or `{amount}`.
    pub number: f64,
    pub stacks: i32,
    pub status: Option<Label>,
    pub field: Option<Label>,
    pub ability: Option<Label>,
    pub item: Option<Label>,
    pub stat: Option<Label>,
    pub side: Option<Side>,
}

impl Fill {
    /// For a message about `unit` and whoever acted on it.
    pub(super) fn about(unit: UnitId, source: Option<UnitId>) -> Self {
        Self { owner: Some(unit), target: Some(unit), user: source, other: source, ..Self::default() }
    }

    pub(super) fn of_move(user: UnitId, target: Option<UnitId>, name: Sym) -> Self {
        Self { user: Some(user), target, move_name: Some(name), ..Self::default() }
    }
}
