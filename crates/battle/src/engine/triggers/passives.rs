//! What a monster's ability, item and statuses have between them, so that most questions about them cost one test.

use tiltyard_game::ir::{
    EventSet, FieldRule, Game, IdSet, Passive, StatId, Status, TermId, TriggerKey, TypeId, Upkeep,
};
use tiltyard_game::vocabulary::Event;

use crate::engine::{Expected, Frame, HeldStatus, Instance, State, Unit, UnitId};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PassiveSummary<'g> {
    /// The events that any of them listens to.
    pub hears: EventSet,
    /// The events that its statuses listen to.
    pub statuses_hear: EventSet,
    /// The stats that any of them modifies.
    pub modified: IdSet<StatId>,
    /// The terms that any of them declares.
    pub declared: IdSet<TermId>,
    /// The types of move whose damage any of them may modify.
    pub boosted: IdSet<TypeId>,
    pub has_conditional_grants: bool,
    /// Whether a status blocks some moves, or forces one.
    pub restricts_moves: bool,
    pub has_decoy: bool,
    /// The newest status that gives it other types.
    pub retyped_by: Option<&'g Status>,
    /// Set if it is all that they do on `turnEnd`.
    pub upkeep: Option<&'g Upkeep>,
}

impl<'g> PassiveSummary<'g> {
    #[inline]
    fn add(&mut self, Passive { triggers, modified, declared, conditional_grants, .. }: &'g Passive) {
        if triggers.events.has(Event::TurnEnd) {
            self.upkeep = triggers.upkeep.as_ref().filter(|_| !self.hears.has(Event::TurnEnd));
        }
        self.hears = self.hears | triggers.events;
        self.modified = self.modified | *modified;
        self.declared = self.declared | *declared;
        self.boosted = self.boosted | triggers.boosted;
        self.has_conditional_grants |= !conditional_grants.is_empty();
    }
}

impl Unit<'_> {
    /// To be called whenever its item or its statuses change.
    pub(crate) fn passives_changed(&mut self, game: &Game) {
        let declared =
            self.identity.species.terms.iter().map(|&(term, _)| term).fold(IdSet::NONE, IdSet::with);
        let mut summary = PassiveSummary { declared, ..PassiveSummary::default() };
        for HeldStatus { def, .. } in &self.statuses {
            summary.add(&def.passive);
            summary.restricts_moves |= def.block_move.is_some() || def.forces_move;
            summary.has_decoy |= def.is_decoy;
            summary.retyped_by = Some(*def).filter(|def| !def.types.is_empty()).or(summary.retyped_by);
        }
        summary.statuses_hear = summary.hears;
        self.ability.into_iter().chain(self.item).for_each(|passive| summary.add(passive));
        if std::mem::replace(&mut self.passives, summary).retyped_by.or(summary.retyped_by).is_some() {
            self.chart_matchups(game);
        }
        self.clear_caches();
    }

    #[cold]
    pub(crate) fn count_firing(&mut self, trigger: TriggerKey) {
        match self.firings.iter_mut().find(|(key, _)| *key == trigger) {
            Some((_, count)) => *count += 1,
            None => self.firings.push((trigger, 1)),
        }
    }
}

impl<'g> State<'g> {
    /// A monster's working ability and item, its statuses, and the fields over it.
    #[inline]
    pub(crate) fn passives(&self, id: UnitId) -> impl Iterator<Item = (&'g Passive, Option<&Instance>)> {
        let held =
            self.working_ability(id).into_iter().chain(self.working_item(id)).map(|passive| (passive, None));
        let statuses = self[id].statuses.iter().map(|held| (&held.def.passive, Some(&held.instance)));
        let covering = self.fields.iter().filter(move |field| field.covers(self[id].side));
        held.chain(statuses).chain(covering.map(|field| (&field.def.passive, Some(&field.instance))))
    }

    #[inline]
    pub fn working_ability(&self, unit: UnitId) -> Option<&'g Passive> {
        self[unit].ability.filter(|_| !self.is_disabled(unit, FieldRule::DisableAbilities))
    }

    #[inline]
    pub fn working_item(&self, unit: UnitId) -> Option<&'g Passive> {
        self[unit].item.filter(|item| !self.is_disabled(unit, FieldRule::DisableItems) || item.is_permanent)
    }

    #[inline]
    fn is_disabled(&self, unit: UnitId, rule: FieldRule) -> bool {
        self.blocker(rule, unit, || Frame::between(unit, None), &mut Expected).is_some()
    }
}
