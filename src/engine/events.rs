//! Fires an event: who hears it, in what order, and the checks on each trigger.

use super::battle::Flow;
use super::state::ActiveField;
use super::unit::{HeldStatus, Instance};
use super::{Battle, Chooser, Fill, Frame, Note, Observer, State, UnitId, Wording};
use crate::ir::{Label, Local, LocalText, Message, Move, Passive, Trigger};
use crate::vocabulary::{Audience, Event, Holder, Role};

/// An event opened inside this many others fires no triggers.
const MAX_OPEN_EVENTS: u32 = 10;

/// One event, as one monster hears it.
#[derive(Clone, Debug)]
pub(super) struct Firing<'g> {
    pub owner: UnitId,
    pub frame: Frame<'g>,
    /// In the modify events: the damage at the start, and the product of the multipliers so far.
    pub pending: f64,
    pub factor: f64,
    /// In `beforeMove`: whose trigger last cancelled the move, and the last message given.
    pub cancelled_by: Option<Holder>,
    pub cancel_wording: Option<Wording<'g>>,
}

impl<'g> Firing<'g> {
    #[inline(always)]
    pub fn new(owner: UnitId, frame: Frame<'g>) -> Self {
        Self {
            owner,
            pending: frame[Local::Subject],
            frame,
            factor: 1.0,
            cancelled_by: None,
            cancel_wording: None,
        }
    }

    /// The move that an effect of `trigger` counts as the work of.
    #[inline]
    pub fn credit(&self, trigger: &Trigger) -> Option<&'g Move> {
        self.frame.in_play.filter(|_| trigger.holder == Holder::Move).map(|in_play| in_play.def)
    }

    /// What goes in the placeholders of a message of `trigger`.
    pub fn fill(&self, state: &State, trigger: &Trigger) -> Fill {
        let (frame, owner, game) = (&self.frame, &state[self.owner], state.game);
        let own = |holder| (trigger.holder == holder).then_some(trigger.holder_label);
        let is_subject = |label: &Label| label.id == frame.texts[LocalText::Subject as usize];
        let (status, field) = match trigger.event {
            Event::StatusApplied | Event::StatusRemoved | Event::StatusInflicted => {
                (game.statuses.iter().map(|it| it.passive.label).find(is_subject), None)
            }
            Event::FieldSet | Event::FieldRemoved => {
                (None, game.fields.iter().map(|it| it.passive.label).find(is_subject))
            }
            _ => (None, None),
        };
        Fill {
            owner: Some(self.owner),
            other: frame[Role::Other],
            user: frame[Role::User],
            target: frame[Role::Target],
            move_name: frame.in_play.map(|in_play| in_play.name),
            number: frame[Local::Subject],
            status: status.or(own(Holder::Status)),
            field: field.or(own(Holder::Field)),
            ability: owner.ability.map(|it| it.label),
            item: own(Holder::Item).or(owner.item.map(|it| it.label)),
            ..Fill::default()
        }
    }
}

/// A status or a field that has just ended, and still hears of its own end.
#[derive(Clone, Copy)]
pub(super) enum Ended<'a, 'g> {
    Nothing,
    Status(&'a HeldStatus<'g>),
    Field(&'a ActiveField<'g>),
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Whether an event of `owner`'s may reach any trigger but a move's.
    #[inline(always)]
    pub(super) fn hears(&self, owner: UnitId, event: Event) -> bool {
        (self.state[owner].hears | self.state.fields_hear).has(event)
    }

    #[inline(always)]
    pub(super) fn hears_with(&self, owner: UnitId, event: Event, own_move: &Move) -> bool {
        (self.state[owner].hears | self.state.fields_hear | own_move.triggers.events).has(event)
    }

    /// Fires an event that no move's trigger hears. The frame is built only if somebody may.
    #[inline(always)]
    pub(super) fn fire(&mut self, event: Event, owner: UnitId, frame: impl FnOnce() -> Frame<'g>) -> Flow {
        if !self.hears(owner, event) {
            return Ok(());
        }
        self.dispatch(event, &mut Firing::new(owner, frame()), Ended::Nothing)
    }

    /// Fires an event of the user of `def`.
    #[inline(always)]
    pub(super) fn fire_with(
        &mut self,
        event: Event,
        user: UnitId,
        def: &Move,
        frame: impl FnOnce() -> Frame<'g>,
    ) -> Flow {
        if !self.hears_with(user, event, def) {
            return Ok(());
        }
        self.dispatch(event, &mut Firing::new(user, frame()), Ended::Nothing)
    }

    #[inline(always)]
    pub(super) fn fire_if_active(&mut self, event: Event, owner: UnitId) -> Flow {
        if self.state[owner].is_active() {
            self.fire(event, owner, || Frame::between(owner, None))
        } else {
            Ok(())
        }
    }

    /// Fires one event for the allies of `subject`, and then another for its enemies.
    #[inline(always)]
    pub(super) fn broadcast(
        &mut self,
        events: [Event; 2],
        subject: UnitId,
        frame: impl FnOnce() -> Frame<'g>,
    ) -> Flow {
        if events.iter().any(|&event| self.game.heard.has(event)) {
            return self.broadcast_heard(events, subject, &frame());
        }
        Ok(())
    }

    fn broadcast_heard(
        &mut self,
        [for_allies, for_enemies]: [Event; 2],
        subject: UnitId,
        frame: &Frame<'g>,
    ) -> Flow {
        let seen_by = |listener| frame.seen_by(listener, Some(subject));
        let allies = self.list(|state, _, list| list.extend(state.allies(subject)));
        self.walk(allies, |battle, ally| battle.fire(for_allies, ally, || seen_by(ally)))?;
        let enemies = self.list(|state, _, list| list.extend(state.enemies(subject)));
        self.walk(enemies, |battle, enemy| battle.fire(for_enemies, enemy, || seen_by(enemy)))
    }

    /// Runs the triggers of the move, the ability, the item, the statuses and the fields, in that order.
    pub(super) fn dispatch(&mut self, event: Event, firing: &mut Firing<'g>, ended: Ended<'_, 'g>) -> Flow {
        if self.open_events == MAX_OPEN_EVENTS {
            return Ok(());
        }
        self.open_events += 1;
        let owner = firing.owner;
        // Only its user ever has an event that a move can listen to.
        if let Some(in_play) = firing.frame.in_play.filter(|in_play| !in_play.is_strike) {
            for trigger in in_play.def.triggers.on(event) {
                self.try_trigger(trigger, firing)?;
            }
        }
        for trigger in triggers_on(self.state[owner].ability, event) {
            if self.state.working_ability(owner).is_some() {
                self.try_trigger(trigger, firing)?;
            }
        }
        for trigger in triggers_on(self.state[owner].item, event) {
            if self.state.working_item(owner).is_some() {
                self.try_trigger(trigger, firing)?;
            }
        }
        if !self.state[owner].statuses.is_empty() || matches!(ended, Ended::Status(_)) {
            self.dispatch_to_statuses(event, firing, ended)?;
        }
        if self.state.fields_hear.has(event) || matches!(ended, Ended::Field(_)) {
            self.dispatch_to_fields(event, firing, ended)?;
        }
        self.open_events -= 1;
        Ok(())
    }

    fn dispatch_to_statuses(&mut self, event: Event, firing: &mut Firing<'g>, ended: Ended<'_, 'g>) -> Flow {
        let (owner, newest, mut after) = (firing.owner, self.state.serial, 0);
        while let Some(held) = self.state[owner].status_after(after, newest) {
            after = held.instance.serial;
            let triggers = held.def.passive.triggers.on(event);
            if !triggers.is_empty() {
                let live = |state: &State| {
                    state[owner].status_position(after).map(|at| state[owner].statuses[at].instance)
                };
                self.run_instance(triggers.iter(), held.instance.source, live, firing)?;
            }
        }
        if let Ended::Status(held) = ended {
            let triggers = held.def.passive.triggers.on(event).iter();
            self.run_instance(triggers, held.instance.source, |_| Some(held.instance), firing)?;
        }
        Ok(())
    }

    fn dispatch_to_fields(&mut self, event: Event, firing: &mut Firing<'g>, ended: Ended<'_, 'g>) -> Flow {
        let owner = &self.state[firing.owner];
        if owner.slot.is_none() {
            return Ok(());
        }
        let (side, newest, mut after) = (owner.side, self.state.serial, 0);
        let listening = |field: &ActiveField<'g>| {
            let covered = field.covers(side);
            field.def.passive.triggers.on(event).iter().filter(move |trigger| match trigger.audience {
                Audience::Covered => covered,
                Audience::Opponents => !covered,
                Audience::All => true,
            })
        };
        while let Some(field) = self.state.field_after(after, newest) {
            after = field.instance.serial;
            let live = |state: &State| state.field_position(after).map(|at| state.fields[at].instance);
            self.run_instance(listening(&field), field.instance.source, live, firing)?;
        }
        if let Ended::Field(field) = ended {
            self.run_instance(listening(field), field.instance.source, |_| Some(field.instance), firing)?;
        }
        Ok(())
    }

    /// Runs the triggers of one status or field, for as long as `live` finds it.
    #[inline]
    fn run_instance(
        &mut self,
        triggers: impl Iterator<Item = &'g Trigger>,
        source: Option<UnitId>,
        live: impl Fn(&State) -> Option<Instance>,
        firing: &mut Firing<'g>,
    ) -> Flow {
        let other = firing.frame[Role::Other];
        let stand_in = source.filter(|&source| source != firing.owner && self.state[source].is_active());
        firing.frame.set_other(other.or(stand_in));
        for trigger in triggers {
            let Some(instance) = live(&self.state) else { break };
            firing.frame.serial = instance.serial;
            firing.frame.remember(&instance);
            self.try_trigger(trigger, firing)?;
        }
        firing.frame.set_other(other);
        Ok(())
    }

    fn try_trigger(&mut self, trigger: &'g Trigger, firing: &mut Firing<'g>) -> Flow {
        let owner = &self.state[firing.owner];
        if owner.is_fainted() && trigger.event != Event::Fainted {
            return Ok(());
        }
        let counter =
            (trigger.limit > 0).then(|| owner.firings.iter().position(|&(span, _)| span == trigger.span));
        if counter.flatten().is_some_and(|at| owner.firings[at].1 == trigger.limit)
            || trigger
                .condition
                .as_ref()
                .is_some_and(|it| !self.state.holds(it, &firing.frame, &mut self.dice))
            || !self.rolls(&trigger.chance, &firing.frame)
        {
            return Ok(());
        }
        match counter {
            Some(Some(at)) => self.state[firing.owner].firings[at].1 += 1,
            Some(None) => self.state[firing.owner].firings.push((trigger.span, 1)),
            None => {}
        }
        self.say(trigger.message.as_ref(), trigger, firing);
        self.run_effects(&trigger.effects, trigger, firing)
    }

    /// Logs a message of a trigger or of one of its effects.
    #[inline(always)]
    pub(super) fn say(&mut self, message: Option<&'g Message>, trigger: &Trigger, firing: &Firing<'g>) {
        if let Some(wording) = self.word(message, |state| firing.fill(state, trigger)) {
            self.tell(Note::Message, Some(wording));
        }
    }
}

#[inline(always)]
fn triggers_on(passive: Option<&Passive>, event: Event) -> &[Trigger] {
    passive.map_or(&[], |passive| passive.triggers.on(event))
}
