//! Fields: setting, ending and counting them down, and the rules that they bring.

use tiltyard_game::ir::{
    EventSet, Expr, Field, FieldFilter, FieldId, FieldRule, FieldRuleSet, IdSet, Message, SetField,
    StartField, StatId, Sym, TermId, Trigger, math,
};
use tiltyard_game::vocabulary::{Event, FieldScope, FieldSide, StartSide};

use super::statuses::{Application, Duration};
use crate::engine::cloning::clone_by_field;
use crate::engine::dice::Randomness;
use crate::engine::triggers::events::{Ended, Firing};
use crate::engine::{
    Battle, Chooser, Detail, Fill, Frame, Instance, Note, Observer, Side, State, UnitId, Wording,
};

#[derive(Clone, Copy, Debug)]
pub struct ActiveField<'g> {
    pub def: &'g Field,
    pub instance: Instance,
    /// `None` for a global field.
    pub side: Option<Side>,
}

impl ActiveField<'_> {
    #[inline]
    pub fn covers(&self, side: Side) -> bool {
        self.side.is_none_or(|own| own == side)
    }
}

/// The fields that are in play, in the order they were set, and what they have between them.
#[derive(Debug, Default)]
pub struct Fields<'g> {
    list: Vec<ActiveField<'g>>,
    /// The events that any of them listens to.
    pub(crate) hears: EventSet,
    /// The stats that any of them modifies.
    pub(crate) modified: IdSet<StatId>,
    /// The terms that any of them declares.
    pub(crate) declared: IdSet<TermId>,
    /// The rules that any of them brings.
    pub(crate) rules: FieldRuleSet,
    pub(crate) has_conditional_grants: bool,
    /// Whether one of them or the game's own rules may keep a move from being used, so that one test covers both.
    pub(crate) may_block_moves: bool,
}

clone_by_field!(Fields<'_> { list, hears, modified, declared, rules, has_conditional_grants, may_block_moves });

impl<'g> std::ops::Deref for Fields<'g> {
    type Target = [ActiveField<'g>];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.list
    }
}

impl<'g> Fields<'g> {
    #[inline]
    pub(crate) fn position(&self, serial: u64) -> Option<usize> {
        self.binary_search_by_key(&serial, |field| field.instance.serial).ok()
    }

    /// The oldest whose serial is above `after` and at most `newest`.
    #[inline]
    pub(crate) fn after(&self, after: u64, newest: u64) -> Option<ActiveField<'g>> {
        let at = self.partition_point(|field| field.instance.serial <= after);
        self.get(at).filter(|field| field.instance.serial <= newest).copied()
    }

    /// The newest field over a side that brings a rule, and its formula for it.
    #[inline]
    pub(crate) fn newest_with(&self, rule: FieldRule, side: Side) -> Option<(&ActiveField<'g>, &'g Expr)> {
        let mut covering = self.iter().rev().filter(|field| field.covers(side));
        covering.find_map(|field| Some((field, field.def.rule(rule)?.0)))
    }
}

impl<'g> State<'g> {
    pub(crate) fn clear_fields(&mut self) {
        self.fields.list.clear();
        self.fields_changed();
    }

    /// Sets a field with no event, in place of itself or of another of its group.
    pub(crate) fn stage_field(&mut self, field: ActiveField<'g>) {
        let def = field.def;
        let is_rival = |other: &ActiveField| {
            std::ptr::eq(other.def, def) || (def.group.is_some() && other.def.group == def.group)
        };
        self.fields.list.retain(|other| other.side != field.side || !is_rival(other));
        self.fields.list.push(field);
        self.fields_changed();
    }

    /// To be called whenever a field is set, stacked or removed.
    fn fields_changed(&mut self) {
        let mut all = Fields { list: std::mem::take(&mut self.fields.list), ..Fields::default() };
        for ActiveField { def, .. } in &all.list {
            all.hears = all.hears | def.passive.triggers.events;
            all.modified = all.modified | def.passive.modified;
            all.declared = all.declared | def.passive.declared;
            all.has_conditional_grants |= !def.passive.conditional_grants.is_empty();
            def.rules.iter().for_each(|&(rule, ..)| all.rules.add(rule));
        }
        all.may_block_moves = self.game.restricts_moves || all.rules.has(FieldRule::BlockMove);
        self.fields = all;
        for unit in self.units.iter_mut() {
            unit.clear_caches();
            unit.awaits_grants = true;
        }
    }

    /// The oldest field over `unit` whose rule is true, and that rule's message.
    #[inline(always)]
    pub(crate) fn blocker(
        &self,
        rule: FieldRule,
        unit: UnitId,
        frame: impl FnOnce() -> Frame<'g>,
        randomness: &mut impl Randomness,
    ) -> Option<(&'g Field, &'g Message)> {
        if self.fields.rules.has(rule) {
            self.find_blocker(rule, self[unit].side, frame(), randomness)
        } else {
            None
        }
    }

    #[inline(never)]
    fn find_blocker(
        &self,
        rule: FieldRule,
        side: Side,
        mut frame: Frame<'g>,
        randomness: &mut impl Randomness,
    ) -> Option<(&'g Field, &'g Message)> {
        self.fields.iter().filter(|field| field.covers(side)).find_map(|field| {
            let (condition, message) = field.def.rule(rule)?;
            frame.set_instance(&field.instance);
            self.holds(condition, &frame, randomness).then_some((field.def, message))
        })
    }

    /// Evaluates a formula of the rules, or the newest replacement of it by a field over `unit`.
    #[inline(always)]
    pub(crate) fn eval_rule(
        &self,
        rule: FieldRule,
        usual: &Expr,
        unit: UnitId,
        frame: &Frame<'g>,
        randomness: &mut impl Randomness,
    ) -> f64 {
        if self.fields.rules.has(rule)
            && let Some(value) = self.eval_field_rule(rule, self[unit].side, frame, randomness)
        {
            return value;
        }
        self.eval(usual, frame, randomness)
    }

    #[cold]
    #[inline(never)]
    fn eval_field_rule(
        &self,
        rule: FieldRule,
        side: Side,
        frame: &Frame<'g>,
        randomness: &mut impl Randomness,
    ) -> Option<f64> {
        let ((field, formula), mut frame) = (self.fields.newest_with(rule, side)?, *frame);
        frame.set_instance(&field.instance);
        Some(self.eval(formula, &frame, randomness))
    }

    /// The field as it is set in that place, if it is.
    pub fn field_at(&self, def: &Field, side: Option<Side>) -> Option<&ActiveField<'g>> {
        self.fields.iter().find(|field| std::ptr::eq(field.def, def) && field.side == side)
    }

    /// The places where `def` goes when a monster on `own` sets it, in order.
    #[inline]
    pub fn places_of(def: &Field, side: FieldSide, own: Side) -> impl Iterator<Item = Option<Side>> + use<> {
        let (first, second) = match side {
            _ if def.scope == FieldScope::Global => (None, None),
            FieldSide::Own => (Some(own), None),
            FieldSide::Enemy => (Some(own.opposite()), None),
            FieldSide::Both => (Some(own), Some(Some(own.opposite()))),
        };
        std::iter::once(first).chain(second)
    }

    /// Whether a `removeField` by a monster on `own` ends this field.
    #[inline]
    pub fn is_removed_by(
        &self,
        field: &ActiveField,
        filter: FieldFilter,
        side: FieldSide,
        own: Side,
    ) -> bool {
        Self::places_of(field.def, side, own).any(|place| place == field.side)
            && match filter {
                FieldFilter::All => true,
                FieldFilter::One(id) => std::ptr::eq(&self.game.fields[id], field.def),
                FieldFilter::Group(group) => field.def.group == Some(group),
            }
    }
}

/// A message with no pieces, which keeps the usual line out of the log.
static SILENCE: Message = Message(Vec::new());

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// The rules' own, then the encounter's, and then `extra`.
    pub(crate) fn set_first_fields(&mut self, extra: &[(FieldId, StartSide)]) {
        let game = self.game;
        self.set_start_fields(&game.rules.start_fields);
        self.state.encounter().into_iter().for_each(|def| self.set_start_fields(&def.fields));
        extra.iter().for_each(|&(id, side)| self.set_start_field(&game.fields[id], side, Duration::Permanent))
    }

    #[inline]
    pub(crate) fn set_start_fields(&mut self, all: &[StartField]) {
        let game = self.game;
        for start in all {
            let duration = match &start.duration {
                _ if start.permanent => Duration::Permanent,
                Some(turns) => Duration::Turns(math::whole(self.eval(turns, &Frame::empty()))),
                None => Duration::Own,
            };
            self.set_start_field(&game.fields[start.field], start.side, duration);
        }
    }

    fn set_start_field(&mut self, def: &'g Field, side: StartSide, duration: Duration) {
        let side = match side {
            StartSide::Both => FieldSide::Both,
            StartSide::First => FieldSide::Own,
            StartSide::Second => FieldSide::Enemy,
        };
        let application = Application::new(None, duration, 1);
        for place in State::places_of(def, side, Side::First) {
            self.set_field(def, place, application);
        }
    }

    /// The `setField` effect. False if it changed nothing.
    pub(crate) fn set_field_by_effect(
        &mut self,
        effect: &'g SetField,
        trigger: &'g Trigger,
        firing: &Firing<'_, 'g>,
    ) -> bool {
        if !self.rolls(&effect.chance, firing.frame) {
            return false;
        }
        let mut application = self.application(&effect.duration, &effect.stacks, trigger, firing);
        application.wording = self.wording_of(effect.message.as_ref(), |state| firing.fill(state, trigger));
        let (def, mut changed) = (&self.game.fields[effect.field], false);
        for place in State::places_of(def, effect.side, self.state[firing.owner].side) {
            changed |= (effect.renews || self.state.field_at(def, place).is_none())
                && self.set_field(def, place, application);
        }
        changed
    }

    /// Sets, renews or stacks a field in one place. False if that changes nothing.
    pub(crate) fn set_field(
        &mut self,
        def: &'g Field,
        side: Option<Side>,
        application: Application<'g>,
    ) -> bool {
        let (label, source) = (def.passive.label, application.source);
        let old = self.state.field_at(def, side).map(|field| field.instance);
        let frame = source.map_or(Frame::empty(), |setter| Frame::between(setter, None));
        let Some((stacks, turns)) = self.stacks_and_turns(&def.lasting, old.as_ref(), &application, frame)
        else {
            return false;
        };

        let fresh =
            Instance { serial: self.state.next_serial(), stacks, turns, source, author: application.author };
        let field = ActiveField { def, instance: Instance { stacks, turns, ..old.unwrap_or(fresh) }, side };
        // A place holds at most one field of a group, so a new one replaces at most one.
        let is_rival = |other: &ActiveField| {
            old.is_none() && def.group.is_some() && other.def.group == def.group && other.side == side
        };
        let replaced =
            self.state.fields.iter().position(is_rival).map(|at| self.state.fields.list.remove(at));
        match self.state.fields.position(field.instance.serial) {
            Some(at) => self.state.fields.list[at] = field,
            None => self.state.fields.list.push(field),
        }
        self.state.fields_changed();

        if let Some(replaced) = replaced {
            self.announce_end(&replaced, source, self.wording_of(Some(&SILENCE), |_| Fill::default()));
        }
        if self.state.fields.position(field.instance.serial).is_some() {
            let own = self.wording_of(def.lasting.start_message.as_ref(), |_| Fill {
                user: source,
                stacks,
                ..Fill::default()
            });
            self.tell(
                Note::FieldSet { field: def, side, stacks },
                about_field(application.wording.or(own), &field),
            );
            self.fire_for_all(Event::FieldSet, label.id, source, Ended::Nothing);
        }
        true
    }

    pub(crate) fn remove_fields(
        &mut self,
        filter: FieldFilter,
        side: FieldSide,
        remover: UnitId,
        wording: Option<Wording<'g>>,
    ) {
        let (newest, mut after) = (self.state.serial, 0);
        while let Some(field) = self.state.fields.after(after, newest) {
            after = field.instance.serial;
            if self.state.is_removed_by(&field, filter, side, self.state[remover].side) {
                self.end_field(after, Some(remover), wording);
            }
        }
    }

    /// Counts down the timed fields: all of them, or only those that `side` or nobody set.
    #[inline]
    pub(crate) fn count_fields_down(&mut self, side: Option<Side>) {
        if !self.state.fields.is_empty() {
            self.count_each_field_down(side, false);
        }
    }

    #[inline(never)]
    pub(crate) fn count_each_field_down(&mut self, side: Option<Side>, is_round: bool) {
        let (newest, mut after) = (self.state.serial, 0);
        while let Some(field) = self.state.fields.after(after, newest) {
            after = field.instance.serial;
            let counts = field.def.lasting.counts_rounds == is_round
                && side
                    .zip(field.instance.source)
                    .is_none_or(|(side, setter)| self.state[setter].side == side);
            if let (Some(turns), Some(at), true) =
                (field.instance.turns, self.state.fields.position(after), counts)
            {
                self.state.fields.list[at].instance.turns = Some((turns - 1).max(0));
                if turns <= 1 {
                    self.end_field(after, None, None);
                }
            }
        }
    }

    fn end_field(&mut self, serial: u64, remover: Option<UnitId>, wording: Option<Wording<'g>>) {
        let Some(at) = self.state.fields.position(serial) else { return };
        let field = self.state.fields.list.remove(at);
        self.state.fields_changed();
        self.announce_end(&field, remover, wording)
    }

    fn announce_end(
        &mut self,
        field: &ActiveField<'g>,
        remover: Option<UnitId>,
        wording: Option<Wording<'g>>,
    ) {
        let Instance { source: setter, stacks, .. } = field.instance;
        self.state.freeze_in_delays(&field.instance);
        let fill = Fill { user: remover.or(setter), stacks, ..Fill::default() };
        let wording = wording.or_else(|| self.wording_of(field.def.lasting.end_message.as_ref(), |_| fill));
        self.tell(Note::FieldRemoved { field: field.def, side: field.side }, about_field(wording, field));
        let cause = remover.or(setter.filter(|&setter| self.state[setter].is_active()));
        self.fire_for_all(Event::FieldRemoved, field.def.passive.label.id, cause, Ended::Field(field))
    }

    /// Fires a field's event for every active monster, fastest first.
    fn fire_for_all(&mut self, event: Event, field: Sym, cause: Option<UnitId>, ended: Ended<'_, 'g>) {
        let ended_hears =
            matches!(ended, Ended::Field(field) if field.def.passive.triggers.events.has(event));
        if !ended_hears && !self.anyone_hears(event) {
            return;
        }
        let order = self.fastest_first();
        self.walk(order, |battle, unit| {
            if !battle.state[unit].is_active() {
                return;
            }
            let mut frame =
                Frame::between(unit, cause.filter(|&cause| cause != unit)).about(Detail::Field(field));
            battle.dispatch(event, &mut Firing::new(unit, &mut frame), ended)
        })
    }
}

/// Fills `{field}` and `{side}`.
fn about_field<'g>(wording: Option<Wording<'g>>, field: &ActiveField) -> Option<Wording<'g>> {
    wording.map(|wording| Wording {
        fill: Fill { field: Some(field.def.passive.label), side: field.side, ..wording.fill },
        ..wording
    })
}
