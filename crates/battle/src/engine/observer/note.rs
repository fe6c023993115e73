//! What a battle tells its observer.

use std::collections::BTreeMap;

use tiltyard_game::ir::campaign::{Interlude, Phase};
use tiltyard_game::ir::{
    Field, HitType, Label, Message, Move, Passive, ResourceId, StatId, Status, Sym, TypeId,
};
use tiltyard_syntax::source::Span;

use crate::engine::refereeing::Change;
use crate::engine::{Choice, Credit, Ending, Prompt, Readings, Roll, Side, UnitId};

#[derive(Clone, Copy, Debug)]
pub enum Note<'a, 'g> {
    /// In a run, an encounter begins. Nobody is on the field yet.
    Encounter,
    EncounterEnd {
        ending: Ending,
    },
    /// The party has had its levels, its rewards and its rest. Only a watched battle is always told.
    Interlude {
        interlude: &'g Interlude,
    },
    Phase {
        phase: &'g Phase,
    },
    Goal {
        winner: Side,
    },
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
        credit: Credit<'g>,
    },
    Healed {
        unit: UnitId,
        amount: i32,
        source: UnitId,
        credit: Credit<'g>,
    },
    Shielded {
        unit: UnitId,
        amount: i32,
    },
    Fainted {
        unit: UnitId,
        source: UnitId,
        credit: Credit<'g>,
    },
    Revived {
        unit: UnitId,
        source: UnitId,
        credit: Credit<'g>,
    },
    ReviveBlocked {
        unit: UnitId,
    },
    StatusApplied {
        unit: UnitId,
        status: &'g Status,
        stacks: i32,
        counter: i32,
        kept_move: Option<&'g Move>,
    },
    DecoyHit {
        unit: UnitId,
        status: &'g Status,
        amount: i32,
        left: i32,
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
    StagesCleared {
        unit: UnitId,
    },
    StatStored {
        unit: UnitId,
        stat: StatId,
        from: f64,
        to: f64,
    },
    TypesCopied {
        unit: UnitId,
        from: UnitId,
    },
    Transformed {
        unit: UnitId,
        from: UnitId,
    },
    MoveCopied {
        unit: UnitId,
        def: &'g Move,
        replaced: &'g Move,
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
    ItemTaken {
        unit: UnitId,
        item: &'g Passive,
        from: UnitId,
    },
    Redirected {
        unit: UnitId,
        status: &'g Status,
        def: &'g Move,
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
    /// The same without a reason, or a change of damage. `value` says in words what was changed.
    Adjusted {
        unit: UnitId,
        value: &'static str,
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
    SpeedChanged {
        unit: UnitId,
        speed: i32,
        left: i64,
    },
    /// A summon is over.
    Dismissed {
        unit: UnitId,
    },
    /// A referee has set a value, which was `from` if it is a number.
    Overridden {
        unit: UnitId,
        change: Change<'g>,
        from: Option<i32>,
        reason: Option<&'a str>,
    },
    /// Only if the roll was supplied, or in a battle that is explained, as is the next.
    Rolled {
        roll: Roll,
        about: Option<Label>,
    },
    /// What the damage formula, the steps around it, and their parts came to.
    WorkedOut {
        target: UnitId,
        amount: i32,
        /// `None` for a literal.
        formula: Option<Span>,
        readings: &'a BTreeMap<Span, Readings>,
    },
    /// A message of the setup, which has nothing but its wording.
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
    pub damage: f64,
    /// The HP regained.
    pub amount: f64,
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
    pub(crate) fn about(unit: UnitId, source: Option<UnitId>) -> Self {
        Self { owner: Some(unit), target: Some(unit), user: source, other: source, ..Self::default() }
    }

    pub(crate) fn of_move(user: UnitId, target: Option<UnitId>, name: Sym) -> Self {
        Self { user: Some(user), target, move_name: Some(name), ..Self::default() }
    }
}
