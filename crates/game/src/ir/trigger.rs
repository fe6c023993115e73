//! Compiled triggers, indexed by event.

use tiltyard_syntax::source::Span;

use super::{Effect, EventSet, Expr, IdSet, Label, Message, Sym, TypeId, Upkeep};
use crate::vocabulary::{Audience, Event, Holder, Word};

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
        let starts = std::array::from_fn(|event| {
            list.partition_point(|trigger| (trigger.event as usize) < event) as u32
        });
        let all = Self { events, boosted: IdSet::NONE, upkeep: None, list, starts };
        let boosted = all
            .on(Event::ModifyDamageDealt)
            .iter()
            .try_fold(IdSet::NONE, |all, trigger| Some(all.with(trigger.move_type?)));
        Self { boosted: boosted.unwrap_or(IdSet::ALL), upkeep: Upkeep::of(all.on(Event::TurnEnd)), ..all }
    }

    #[inline]
    pub fn all(&self) -> &[Trigger] {
        &self.list
    }

    pub(super) fn conditions_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        self.list.iter_mut().flat_map(|trigger| &mut trigger.conditions)
    }

    #[inline(always)]
    pub fn on(&self, event: Event) -> &[Trigger] {
        &self.list[self.starts[event as usize] as usize..self.starts[event as usize + 1] as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Trigger {
    /// Its event in the source. Only entries that inherit one trigger share one.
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

/// Tells a trigger from every other: its span, and the id of its holder.
pub type TriggerKey = (Span, Sym);

impl Trigger {
    #[inline]
    pub fn key(&self) -> TriggerKey {
        (self.span, self.holder_label.id)
    }
}
