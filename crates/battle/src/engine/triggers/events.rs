//! Fires an event: who hears it, in what order, and the checks on each trigger.

use tiltyard_game::ir::{Label, Local, Message, Move, Trigger, Triggers};
use tiltyard_game::vocabulary::{Audience, Event, Holder, Role, Variable};

use crate::engine::mechanisms::fields::ActiveField;
use crate::engine::mechanisms::health::Origin;
use crate::engine::{
    Author, Battle, Cause, Chooser, Credit, Detail, Fill, Frame, HeldStatus, InPlay, Instance, Note,
    Observer, State, UnitId, Wording,
};

/// An event opened inside this many others fires no triggers.
const MAX_OPEN_EVENTS: u32 = 10;

/// One event, as one monster hears it.
#[derive(Debug)]
pub(crate) struct Firing<'f, 'g> {
    pub owner: UnitId,
    pub frame: &'f mut Frame<'g>,
    /// In the modify events: the damage at the start, and the product of the multipliers so far.
    pub pending: f64,
    pub factor: f64,
    /// The strength of the status or field whose triggers are running; 1 is as written.
    pub strength: f64,
    /// Likewise, its author.
    pub author: Option<Author>,
    pub reflected_by: Option<&'g Trigger>,
    /// If set, only the triggers of this `order` fire.
    pub order: Option<i32>,
    /// The trigger that last stopped the move or the status, and the last message given.
    pub cancelled_by: Option<&'g Trigger>,
    pub cancel_wording: Option<Wording<'g>>,
    /// Whether a charge is lost with the action.
    pub ends_charge: bool,
}

impl<'f, 'g> Firing<'f, 'g> {
    #[inline(always)]
    pub fn new(owner: UnitId, frame: &'f mut Frame<'g>) -> Self {
        Self {
            owner,
            pending: frame[Local::Damage],
            frame,
            factor: 1.0,
            strength: 1.0,
            author: None,
            reflected_by: None,
            order: None,
            cancelled_by: None,
            cancel_wording: None,
            ends_charge: false,
        }
    }

    #[inline]
    pub fn multiply(&mut self, factor: f64) {
        self.factor *= factor;
        self.frame[Local::Damage] = self.pending * self.factor;
    }

    /// Whose work an effect of `trigger` is.
    #[inline]
    pub fn credit(&self, trigger: &Trigger) -> Credit<'g> {
        let own_move =
            self.frame.in_play.filter(|_| trigger.holder == Holder::Move).map(|in_play| in_play.def);
        Credit { own_move, author: self.author }
    }

    /// Where a change of HP by an effect of `trigger` comes from. It carries the move only if the trigger is
    /// the move's own.
    #[inline(always)]
    pub fn origin(&self, trigger: &Trigger) -> Origin<'g> {
        let in_play =
            self.frame.in_play.filter(|_| trigger.holder == Holder::Move).map(InPlay::without_hit_power);
        Origin { source: self.owner, in_play, credit: self.credit(trigger), ignores_shield: false }
    }

    /// What goes in the placeholders of a message of `trigger`.
    pub fn fill(&self, state: &State, trigger: &Trigger) -> Fill {
        let (frame, owner, game) = (&self.frame, &state[self.owner], state.game);
        let own = |holder| (trigger.holder == holder).then_some(trigger.holder_label);
        let is = |variable| move |label: &Label| label.id == frame.detail.id(variable);
        let supplies = |variable| trigger.event.facts().variables.contains(&variable);
        let statuses = game.statuses.iter().map(|status| status.passive.label);
        let fields = game.fields.iter().map(|field| field.passive.label);
        let status = statuses.take_while(|_| supplies(Variable::Status)).find(is(Variable::Status));
        let field = fields.take_while(|_| supplies(Variable::Field)).find(is(Variable::Field));
        Fill {
            owner: Some(self.owner),
            other: frame[Role::Other],
            user: frame[Role::User],
            target: frame[Role::Target],
            move_name: frame.in_play.map(|in_play| in_play.name),
            damage: frame[Local::Damage],
            amount: if let Detail::Healed { amount } = frame.detail { amount.into() } else { 0.0 },
            status: status.or(own(Holder::Status)),
            field: field.or(own(Holder::Field)),
            ability: owner.ability.map(|ability| ability.label),
            item: own(Holder::Item).or(owner.item.map(|item| item.label)),
            ..Fill::default()
        }
    }
}

impl Frame<'_> {
    /// False if the trigger's first condition asks for a type that the move does not have.
    #[inline(always)]
    pub(crate) fn has_type_for(&self, trigger: &Trigger) -> bool {
        trigger.move_type.is_none() || trigger.move_type == self.in_play.and_then(|in_play| in_play.element)
    }
}

impl<'g> State<'g> {
    /// The lowest order above `last` that is on an event, among the triggers of those monsters, the fields and `others`.
    #[inline]
    pub(crate) fn order_after(
        &self,
        last: Option<i32>,
        event: Event,
        units: impl Iterator<Item = UnitId>,
        others: impl Iterator<Item = &'g Triggers>,
    ) -> Option<i32> {
        let mut next = None;
        let mut consider = |triggers: &Triggers| {
            for trigger in triggers.on(event).iter().filter(|trigger| Some(trigger.order) > last) {
                next = Some(next.map_or(trigger.order, |next: i32| next.min(trigger.order)));
            }
        };
        for unit in units.map(|unit| &self[unit]).filter(|unit| unit.passives.hears.has(event)) {
            unit.ability.iter().chain(&unit.item).for_each(|passive| consider(&passive.triggers));
            unit.statuses.iter().for_each(|held| consider(&held.def.passive.triggers));
        }
        self.fields.iter().for_each(|field| consider(&field.def.passive.triggers));
        others.for_each(consider);
        next
    }
}

/// A status or a field that has just ended, and still hears of its own end.
#[derive(Clone, Copy)]
pub(crate) enum Ended<'a, 'g> {
    Nothing,
    Status(&'a HeldStatus<'g>),
    Field(&'a ActiveField<'g>),
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Whether an event of `owner`'s may reach any trigger but a move's.
    #[inline(always)]
    pub(crate) fn hears(&self, owner: UnitId, event: Event) -> bool {
        (self.state[owner].passives.hears | self.state.fields.hears).has(event)
    }

    /// Fires an event that no move's trigger hears. The frame is built only if somebody may.
    #[inline(always)]
    pub(crate) fn fire(&mut self, event: Event, owner: UnitId, frame: impl FnOnce() -> Frame<'g>) {
        if !self.hears(owner, event) {
            return;
        }
        self.dispatch(event, &mut Firing::new(owner, &mut frame()), Ended::Nothing)
    }

    /// Fires an event of the user of `def` in a frame that is there already. Gives the product of
    /// the damage multipliers.
    #[inline(always)]
    pub(crate) fn fire_in(&mut self, event: Event, user: UnitId, def: &Move, frame: &mut Frame<'g>) -> f64 {
        if !self.state.hears_with(user, event, def) {
            return 1.0;
        }
        let mut firing = Firing::new(user, frame);
        self.dispatch_in_place(event, &mut firing, Ended::Nothing);
        firing.factor
    }

    /// The same, building the frame only if somebody may hear.
    #[inline(always)]
    pub(crate) fn fire_with(
        &mut self,
        event: Event,
        user: UnitId,
        def: &Move,
        frame: impl FnOnce() -> Frame<'g>,
    ) {
        if !self.state.hears_with(user, event, def) {
            return;
        }
        self.dispatch(event, &mut Firing::new(user, &mut frame()), Ended::Nothing)
    }

    #[inline(always)]
    pub(crate) fn fire_if_active(&mut self, event: Event, owner: UnitId) {
        if self.state[owner].is_active() {
            self.fire(event, owner, || Frame::between(owner, None))
        }
    }

    /// Fires one event for the allies of `unit_concerned`, and then another for its enemies.
    #[inline(always)]
    pub(crate) fn broadcast(
        &mut self,
        events: [Event; 2],
        unit_concerned: UnitId,
        frame: impl FnOnce() -> Frame<'g>,
    ) {
        let is_heard_by = |unit| self.state[unit].passives.hears.has_any(events);
        if self.game.heard.has_any(events)
            && (self.state.fields.hears.has_any(events) || self.state.all_active().any(is_heard_by))
        {
            self.broadcast_heard(events, unit_concerned, &frame());
        }
    }

    #[inline(never)]
    fn broadcast_heard(
        &mut self,
        [for_allies, for_enemies]: [Event; 2],
        unit_concerned: UnitId,
        frame: &Frame<'g>,
    ) {
        let seen_by = |listener| frame.seen_by(listener, Some(unit_concerned));
        let allies = self.list(|state, _, list| list.extend(state.allies(unit_concerned)));
        self.walk(allies, |battle, ally| battle.fire(for_allies, ally, || seen_by(ally)));
        let enemies = self.list(|state, _, list| list.extend(state.enemies(unit_concerned)));
        self.walk(enemies, |battle, enemy| battle.fire(for_enemies, enemy, || seen_by(enemy)))
    }

    #[inline(never)]
    pub(crate) fn dispatch(&mut self, event: Event, firing: &mut Firing<'_, 'g>, ended: Ended<'_, 'g>) {
        self.dispatch_in_place(event, firing, ended)
    }

    /// Runs the triggers of the move, the ability, the item, the statuses and the fields, in that
    /// order. The events of every turn have it inlined, so that their masks are constants.
    #[inline(always)]
    pub(crate) fn dispatch_in_place(
        &mut self,
        event: Event,
        firing: &mut Firing<'_, 'g>,
        ended: Ended<'_, 'g>,
    ) {
        if self.running.events == MAX_OPEN_EVENTS {
            return;
        }
        if self.game.ordered.has(event) && firing.order.is_none() {
            return self.dispatch_by_order(event, firing, ended);
        }
        self.running.events += 1;
        let owner = firing.owner;
        // Only its user ever has an event that a move can listen to.
        if let Some(in_play) = &firing.frame.in_play
            && in_play.def.triggers.events.has(event)
            && !in_play.is_attack_effect
        {
            for trigger in in_play.def.triggers.on(event) {
                self.try_trigger(trigger, firing);
            }
        }
        if self.hears(owner, event) || !matches!(ended, Ended::Nothing) {
            self.dispatch_to_passives(event, firing, ended);
        }
        self.running.events -= 1;
    }

    #[inline(always)]
    fn dispatch_to_passives(&mut self, event: Event, firing: &mut Firing<'_, 'g>, ended: Ended<'_, 'g>) {
        let owner = firing.owner;
        if let Some(ability) = self.state[owner].ability.filter(|ability| ability.triggers.events.has(event))
        {
            for trigger in ability.triggers.on(event) {
                if self.state.working_ability(owner).is_some() {
                    self.try_trigger(trigger, firing);
                }
            }
        }
        if let Some(item) = self.state[owner].item.filter(|item| item.triggers.events.has(event)) {
            for trigger in item.triggers.on(event) {
                if self.state.working_item(owner).is_some() {
                    self.try_trigger(trigger, firing);
                }
            }
        }
        if self.state[owner].passives.statuses_hear.has(event) || matches!(ended, Ended::Status(_)) {
            self.dispatch_to_statuses(event, firing, ended);
        }
        if self.state.fields.hears.has(event) || matches!(ended, Ended::Field(_)) {
            self.dispatch_to_fields(event, firing, ended);
        }
    }

    #[inline(never)]
    fn dispatch_by_order(&mut self, event: Event, firing: &mut Firing<'_, 'g>, ended: Ended<'_, 'g>) {
        while let Some(order) = self.next_order(event, firing, ended).filter(|_| self.budget.spend()) {
            firing.order = Some(order);
            self.dispatch(event, firing, ended);
        }
        firing.order = None;
    }

    /// The lowest order above the firing's, among the triggers that may hear it.
    fn next_order(&self, event: Event, firing: &Firing<'_, 'g>, ended: Ended<'_, 'g>) -> Option<i32> {
        let ended = match ended {
            Ended::Nothing => None,
            Ended::Status(held) => Some(&held.def.passive.triggers),
            Ended::Field(field) => Some(&field.def.passive.triggers),
        };
        let others = firing.frame.in_play.map(|in_play| &in_play.def.triggers).into_iter().chain(ended);
        self.state.order_after(firing.order, event, std::iter::once(firing.owner), others)
    }

    #[inline(never)]
    fn dispatch_to_statuses(&mut self, event: Event, firing: &mut Firing<'_, 'g>, ended: Ended<'_, 'g>) {
        let (owner, newest, mut after) = (firing.owner, self.state.serial, 0);
        while let Some(held) = self.state[owner].status_after(after, newest) {
            after = held.instance.serial;
            let triggers = held.def.passive.triggers.on(event);
            if !triggers.is_empty() {
                let live = |state: &State| {
                    state[owner].status_position(after).map(|at| state[owner].statuses[at].instance)
                };
                firing.strength =
                    self.strength(Event::ModifyStatusEffects, event, owner, || Detail::of_status(held.def));
                self.run_instance(triggers.iter(), held.instance.source, live, firing);
            }
        }
        if let Ended::Status(held) = ended {
            let triggers = held.def.passive.triggers.on(event).iter();
            self.run_instance(triggers, held.instance.source, |_| Some(held.instance), firing);
        }
    }

    #[inline(never)]
    fn dispatch_to_fields(&mut self, event: Event, firing: &mut Firing<'_, 'g>, ended: Ended<'_, 'g>) {
        let (owner, newest, mut after) = (firing.owner, self.state.serial, 0);
        let side = self.state[owner].side;
        // An earlier field's trigger may have switched it out.
        let is_in_slot = |state: &State| state[owner].slot.is_some();
        let listening = |field: &ActiveField<'g>| {
            let covered = field.covers(side);
            field.def.passive.triggers.on(event).iter().filter(move |trigger| match trigger.audience {
                Audience::Covered => covered,
                Audience::Opponents => !covered,
                Audience::All => true,
            })
        };
        while let Some(field) = self.state.fields.after(after, newest).filter(|_| is_in_slot(&self.state)) {
            after = field.instance.serial;
            let live = |state: &State| state.fields.position(after).map(|at| state.fields[at].instance);
            if field.def.passive.triggers.events.has(event) {
                firing.strength = self.strength(Event::ModifyFieldEffects, event, firing.owner, || {
                    Detail::Field(field.def.passive.label.id)
                });
                self.run_instance(listening(&field), field.instance.source, live, firing);
            }
        }
        if let Ended::Field(field) = ended
            && is_in_slot(&self.state)
        {
            self.run_instance(listening(field), field.instance.source, |_| Some(field.instance), firing);
        }
    }

    /// Runs the triggers of one status or field, for as long as `live` finds it.
    #[inline]
    fn run_instance(
        &mut self,
        triggers: impl Iterator<Item = &'g Trigger>,
        source: Option<UnitId>,
        live: impl Fn(&State) -> Option<Instance>,
        firing: &mut Firing<'_, 'g>,
    ) {
        let other = firing.frame[Role::Other];
        let giver = source.filter(|&source| source != firing.owner && self.state[source].is_active());
        firing.frame.set_other(other.or(giver));
        for trigger in triggers {
            let Some(instance) = live(&self.state) else { break };

            firing.frame.set_instance(&instance);
            firing.author = instance.author;
            self.try_trigger(trigger, firing);
        }
        firing.frame.set_other(other);
        (firing.strength, firing.author) = (1.0, None);
    }

    /// A trigger that asks for a type of move usually meets another type, so that is tested without a call.
    #[inline(always)]
    fn try_trigger(&mut self, trigger: &'g Trigger, firing: &mut Firing<'_, 'g>) {
        if firing.frame.has_type_for(trigger) {
            let outer = self.set_roller(firing.owner, firing.frame[Role::Other], trigger.holder_label);
            self.test_and_fire(trigger, firing);
            self.restore_roller(outer);
        }
    }

    #[inline(never)]
    fn test_and_fire(&mut self, trigger: &'g Trigger, firing: &mut Firing<'_, 'g>) {
        let owner = &self.state[firing.owner];
        if (owner.is_fainted() && trigger.event != Event::Fainted)
            || self.budget.is_halted()
            || firing.order.is_some_and(|order| order != trigger.order)
        {
            return;
        }
        self.tell_rolls(None);
        let fires = (trigger.limit == 0
            || !self.state[firing.owner].firings.contains(&(trigger.key(), trigger.limit)))
            && trigger.conditions.iter().all(
                #[inline(always)]
                |condition| self.state.holds(condition, firing.frame, &mut self.dice),
            )
            && self.rolls(&trigger.chance, firing.frame);
        self.tell_rolls(Some(trigger.holder_label));
        if !fires {
            return;
        }
        if trigger.limit > 0 {
            self.state[firing.owner].count_firing(trigger.key());
        }
        self.observer.enter(Cause::of_trigger(trigger, firing.owner));
        self.say(trigger.message.as_ref(), trigger, firing);
        self.run_effects(&trigger.effects, trigger, firing);
        self.observer.leave();
    }

    /// Tells what `trigger` came to, once its event is over.
    #[inline(always)]
    pub(crate) fn tell_outcome(&mut self, trigger: &Trigger, firing: &Firing<'_, 'g>, note: Note<'_, 'g>) {
        self.observer.enter(Cause::of_trigger(trigger, firing.owner));
        self.tell(note, firing.cancel_wording.filter(|_| !matches!(note, Note::Reflected { .. })));
        self.observer.leave();
    }

    /// Logs a message of a trigger or of one of its effects.
    #[inline(always)]
    pub(crate) fn say(&mut self, message: Option<&'g Message>, trigger: &Trigger, firing: &Firing<'_, 'g>) {
        if let Some(wording) = self.wording_of(message, |state| firing.fill(state, trigger)) {
            self.tell(Note::Message, Some(wording));
        }
    }
}
