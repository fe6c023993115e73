//! Compiled triggers and effects.

use super::{
    CategoryId, Expr, FieldId, Label, Message, MoveId, ResourceId, StatId, StatusId, SummonId, Sym, TypeId,
};
use crate::source::Span;
use crate::vocabulary::{
    Audience, Event, FieldSide, Holder, MovePick, Selector, StatusKind, TransferMode, WhichMoves, Word,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EventSet(u64);

const _: () = assert!(Event::ALL.len() <= u64::BITS as usize);

impl EventSet {
    pub fn of(event: Event) -> Self {
        Self(1 << event as u64)
    }

    #[inline]
    pub fn has(self, event: Event) -> bool {
        self.0 & 1 << event as u64 != 0
    }

    #[inline]
    pub fn has_either(self, [one, other]: [Event; 2]) -> bool {
        self.0 & (1 << one as u64 | 1 << other as u64) != 0
    }
}

impl std::ops::BitOr for EventSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// One holder's triggers, indexed by event.
#[derive(Clone, Debug)]
pub struct Triggers {
    pub events: EventSet,
    /// By event, and then in written order.
    list: Vec<Trigger>,
    /// Where each event's triggers begin in `list`, and where the last one's end.
    starts: [u32; Event::ALL.len() + 1],
}

impl Triggers {
    pub(super) fn new(mut list: Vec<Trigger>) -> Self {
        list.sort_by_key(|trigger| trigger.event as usize);
        let events = list.iter().fold(EventSet::default(), |all, trigger| all | EventSet::of(trigger.event));
        let starts =
            std::array::from_fn(|event| list.partition_point(|it| (it.event as usize) < event) as u32);
        Self { events, list, starts }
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
