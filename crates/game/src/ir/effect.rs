//! Compiled triggers and effects.

use tiltyard_syntax::source::Span;

use super::{
    CategoryId, EventSet, Expr, FieldId, IdSet, Label, Message, MoveId, ResourceId, StatId, StatusId,
    SummonId, Sym, TypeId, Upkeep,
};
use crate::vocabulary::{
    Audience, Event, FieldSide, Holder, MovePick, Selector, StatusKind, TransferMode, WhichMoves, Word,
};

/// One holder's triggers, indexed by event.
#[derive(Clone, Debug)]
pub struct Triggers {
    pub events: EventSet,
    /// The types of move for which any on `modifyDamageDealt` may fire.
    pub boosted: IdSet<TypeId>,
    pub upkeep: Option<Upkeep>,
    /// By event, and then in written order.
    list: Vec<Trigger>,
    /// Where each event's triggers begin in `list`, and where the last one's end.
    starts: [u32; Event::ALL.len() + 1],
}

impl Triggers {
    pub fn new(mut list: Vec<Trigger>) -> Self {
        list.sort_by_key(|trigger| trigger.event as usize);
        let events = list.iter().fold(EventSet::default(), |all, trigger| all | EventSet::of(trigger.event));
        let starts =
            std::array::from_fn(|event| list.partition_point(|it| (it.event as usize) < event) as u32);
        let all = Self { events, boosted: IdSet::NONE, upkeep: None, list, starts };
        let boosted = all
            .on(Event::ModifyDamageDealt)
            .iter()
            .try_fold(IdSet::NONE, |all, it| Some(all.with(it.move_type?)));
        Self { boosted: boosted.unwrap_or(IdSet::ALL), upkeep: Upkeep::of(all.on(Event::TurnEnd)), ..all }
    }

    pub fn all(&self) -> &[Trigger] {
        &self.list
    }

    #[inline(always)]
    pub fn on(&self, event: Event) -> &[Trigger] {
        &self.list[self.starts[event as usize] as usize..self.starts[event as usize + 1] as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Trigger {
    /// Its event in the source. No two triggers share one.
    pub span: Span,
    pub event: Event,
    pub holder: Holder,
    pub holder_label: Label,
    pub audience: Audience,
    /// The type that its first condition asks the move to have, if it asks that.
    pub move_type: Option<TypeId>,
    /// All must hold; they are tested in order.
    pub conditions: Vec<Expr>,
    pub chance: Option<Expr>,
    /// 0 is unlimited.
    pub limit: i32,
    pub order: i32,
    /// The same for two triggers that differ only in chances and stages. Set only where moves are derived.
    pub likeness: Option<Sym>,
    pub message: Option<Message>,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Effect {
    /// Done to each monster that the selector picks.
    Each(Selector, Action),
    BalanceHp(Selector),
    MultiplyDamage(Expr),

    /// With the reason that the log gives.
    SetValue(Expr, Option<Sym>),
    /// Stops the move or the status that the event is about.
    Cancel(Option<Message>),
    Reflect,
    Say(Message),
    SetField(Box<SetField>),
    RemoveField {
        filter: FieldFilter,
        side: FieldSide,
        message: Option<Message>,
    },
    Delay(Box<Delay>),
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Action {
    Damage(Expr),
    Heal(Expr),
    Shield(Expr),
    SetHp(Expr),
    SwapHp,
    Attack {
        power: Expr,
        element: Option<TypeId>,
        category: Option<CategoryId>,
    },
    ApplyStatus {
        status: StatusId,
        chance: Option<Expr>,
        duration: Option<Expr>,
        stacks: Expr,
        counter: Option<Box<Expr>>,
        category: Option<CategoryId>,
        message: Option<Message>,
    },
    RemoveStatus(StatusFilter),
    TransferStatus(Transfer),
    StatStage(StatId, Expr),
    CopyStages {
        to: Selector,
    },
    Gauge(Expr),
    Cooldown(Expr, WhichMoves),
    Pp(Expr, WhichMoves),
    Drain(Expr),
    Resource(ResourceId, Expr),
    Counter(StatusId, Expr),
    DecayStages,
    RemoveStacks(Holding, Option<Expr>),
    Arc(Box<Arc>),
    Summon(SummonId, Expr),
    /// `None` is the type of the event's move.
    ChangeType(Option<TypeId>),
    ConsumeItem(Option<Message>),
    Revive(Expr, Option<Message>),
    PreventRevive(Option<Message>),
    UseMove(UseMove),
    ExtraTurn,
    ForceSwitch,
    SwitchOut,
}

#[derive(Clone, Copy, Debug)]
pub enum Holding {
    Status(StatusId),
    Flagged(Sym),
}

#[derive(Clone, Debug)]
pub struct Arc {
    pub status: StatusId,
    pub stacks: Option<Expr>,
    pub chains: bool,
    pub amount: Expr,
}

/// Matches the statuses that fit both parts; an absent part fits all.
#[derive(Clone, Copy, Debug)]
pub struct StatusFilter {
    pub status: Option<StatusId>,
    pub kind: Option<StatusKind>,
}

#[derive(Clone, Debug)]
pub struct Transfer {
    pub to: Selector,
    pub filter: StatusFilter,
    pub count: Expr,
    pub mode: TransferMode,
}

#[derive(Clone, Copy, Debug)]
pub enum MoveSource {
    Pick(MovePick),
    Named(MoveId),
}

#[derive(Clone, Debug)]
pub struct UseMove {
    pub source: MoveSource,
    pub target: Option<Selector>,
    /// In percent.
    pub strength: Expr,
    pub free: bool,
    pub message: Option<Message>,
}

#[derive(Clone, Debug)]
pub struct SetField {
    pub field: FieldId,
    pub side: FieldSide,
    pub chance: Option<Expr>,
    pub duration: Option<Expr>,
    pub stacks: Expr,
    pub renews: bool,
    pub message: Option<Message>,
}

#[derive(Clone, Copy, Debug)]
pub enum FieldFilter {
    All,
    One(FieldId),
    Group(Sym),
}

#[derive(Clone, Debug)]
pub struct Delay {
    pub turns: Expr,
    pub attach_to: Selector,
    pub effects: Vec<Effect>,
    pub message: Option<Message>,
}
