//! Fields: setting, ending and counting them down, and the rules that they bring.

use tiltyard_game::ir::{Expr, Field, FieldFilter, FieldId, FieldRule, LocalText, Message, Sym, math};
use tiltyard_game::vocabulary::{Event, FieldScope, FieldSide, StartSide};

use super::dice::Luck;
use super::events::{Ended, Firing};
use super::state::ActiveField;
use super::statuses::{Dose, Term};
use super::unit::Instance;
use super::{Battle, Chooser, Fill, Frame, Note, Observer, Side, State, UnitId, Wording};

impl<'g> State<'g> {
    /// The oldest field over `unit` whose rule is true, and that rule's message.
    #[inline(always)]
    pub(super) fn blocker(
        &self,
        rule: FieldRule,
        unit: UnitId,
        frame: impl FnOnce() -> Frame<'g>,
        luck: &mut impl Luck,
    ) -> Option<(&'g Field, &'g Message)> {
        if self.field_rules.has(rule) && !self.fields.is_empty() {
            self.find_blocker(rule, self[unit].side, frame(), luck)
        } else {
            None
        }
    }

    #[cold]
    #[inline(never)]
    fn find_blocker(
        &self,
        rule: FieldRule,
        side: Side,
        mut frame: Frame<'g>,
        luck: &mut impl Luck,
    ) -> Option<(&'g Field, &'g Message)> {
        self.fields.iter().filter(|field| field.covers(side)).find_map(|field| {
            let (condition, message) = field.def.rule(rule)?;
            frame.remember(&field.instance);
            self.holds(condition, &frame, luck).then_some((field.def, message))
        })
    }

    /// Evaluates a formula of the rules, or the newest replacement of it by a field over `unit`.
    #[inline(always)]
    pub(super) fn ruled(
        &self,
        rule: FieldRule,
        usual: &Expr,
        unit: UnitId,
        frame: &Frame<'g>,
        luck: &mut impl Luck,
    ) -> f64 {
        if self.field_rules.has(rule)
            && let Some(value) = self.overruled(rule, self[unit].side, *frame, luck)
        {
            return value;
        }
        self.eval(usual, frame, luck)
    }

    #[cold]
    #[inline(never)]
    fn overruled(
        &self,
        rule: FieldRule,
        side: Side,
        mut frame: Frame<'g>,
        luck: &mut impl Luck,
    ) -> Option<f64> {
        let mut covering = self.fields.iter().rev().filter(|field| field.covers(side));
        let (field, (formula, _)) = covering.find_map(|field| Some((field, field.def.rule(rule)?)))?;
        frame.remember(&field.instance);
        Some(self.eval(formula, &frame, luck))
    }

    /// The field as it is set in that place, if it is.
    pub fn field_at(&self, def: &Field, side: Option<Side>) -> Option<&ActiveField<'g>> {
        self.fields.iter().find(|field| std::ptr::eq(field.def, def) && field.side == side)
    }

    /// The places where `def` goes when a monster on `own` sets it, in order.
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

/// A line that says nothing.
static SILENCE: Message = Message(Vec::new());

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    pub(super) fn set_start_fields(&mut self, extra: &[(FieldId, StartSide)]) {
        let game = self.game;
        for start in &game.rules.start_fields {
            let term = match &start.duration {
                _ if start.permanent => Term::Permanent,
                Some(turns) => Term::Turns(math::whole(self.eval(turns, &Frame::EMPTY))),
                None => Term::Own,
            };
            self.set_start_field(&game.fields[start.field], start.side, term);
        }
        extra.iter().for_each(|&(id, side)| self.set_start_field(&game.fields[id], side, Term::Permanent))
    }

    fn set_start_field(&mut self, def: &'g Field, side: StartSide, term: Term) {
        let side = match side {
            StartSide::Both => FieldSide::Both,
            StartSide::First => FieldSide::Own,
            StartSide::Second => FieldSide::Enemy,
        };
        let dose = Dose { source: None, term, stacks: 1, counter: None, amount: None, wording: None };
        for place in State::places_of(def, side, Side::First) {
            self.set_field(def, place, dose);
        }
    }

    /// False if it changed nothing.
    pub(super) fn set_field(&mut self, def: &'g Field, side: Option<Side>, dose: Dose<'g>) -> bool {
        let (label, source) = (def.passive.label, dose.source);
        let old = self.state.field_at(def, side).map(|field| field.instance);
        let frame = source.map_or(Frame::EMPTY, |setter| Frame::between(setter, None));
        let Some((stacks, turns)) = self.dosed(&def.lasting, old.as_ref(), &dose, frame) else {
            return false;
        };

        let fresh = Instance { serial: self.state.next_serial(), stacks, turns, source };
        let field = ActiveField { def, instance: Instance { stacks, turns, ..old.unwrap_or(fresh) }, side };
        // A place holds at most one field of a group, so a new one replaces at most one.
        let is_rival = |it: &ActiveField| {
            old.is_none() && def.group.is_some() && it.def.group == def.group && it.side == side
        };
        let replaced = self.state.fields.iter().position(is_rival).map(|at| self.state.fields.remove(at));
        match self.state.field_position(field.instance.serial) {
            Some(at) => self.state.fields[at] = field,
            None => self.state.fields.push(field),
        }
        self.state.fields_changed();

        if let Some(replaced) = replaced {
            self.announce_end(&replaced, source, self.word(Some(&SILENCE), |_| Fill::default()));
        }
        if self.state.field_position(field.instance.serial).is_some() {
            let own = self.word(def.lasting.start_message.as_ref(), |_| Fill {
                user: source,
                stacks,
                ..Fill::default()
            });
            self.tell(Note::FieldSet { field: def, side, stacks }, about_field(dose.wording.or(own), &field));
            self.fire_for_all(Event::FieldSet, label.id, source, Ended::Nothing);
        }
        true
    }

    pub(super) fn remove_fields(
        &mut self,
        filter: FieldFilter,
        side: FieldSide,
        remover: UnitId,
        wording: Option<Wording<'g>>,
    ) {
        let (newest, mut after) = (self.state.serial, 0);
        while let Some(field) = self.state.field_after(after, newest) {
            after = field.instance.serial;
            if self.state.is_removed_by(&field, filter, side, self.state[remover].side) {
                self.end_field(after, Some(remover), wording);
            }
        }
    }

    /// Counts down the timed fields: in speed order all of them, and with an action bar those that
    /// `side` or nobody set.
    #[inline]
    pub(super) fn count_fields_down(&mut self, side: Option<Side>) {
        if !self.state.fields.is_empty() {
            self.count_each_field_down(side, false);
        }
    }

    #[inline(never)]
    pub(super) fn count_each_field_down(&mut self, side: Option<Side>, is_round: bool) {
        let (newest, mut after) = (self.state.serial, 0);
        while let Some(field) = self.state.field_after(after, newest) {
            after = field.instance.serial;
            let counts = field.def.lasting.counts_rounds == is_round
                && side
                    .zip(field.instance.source)
                    .is_none_or(|(side, setter)| self.state[setter].side == side);
            if let (Some(turns), Some(at), true) =
                (field.instance.turns, self.state.field_position(after), counts)
            {
                self.state.fields[at].instance.turns = Some((turns - 1).max(0));
                if turns <= 1 {
                    self.end_field(after, None, None);
                }
            }
        }
    }

    fn end_field(&mut self, serial: u64, remover: Option<UnitId>, wording: Option<Wording<'g>>) {
        let Some(at) = self.state.field_position(serial) else { return };
        let field = self.state.fields.remove(at);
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
        let wording = wording.or_else(|| self.word(field.def.lasting.end_message.as_ref(), |_| fill));
        self.tell(Note::FieldRemoved { field: field.def, side: field.side }, about_field(wording, field));
        let cause = remover.or(setter.filter(|&setter| self.state[setter].is_active()));
        self.fire_for_all(Event::FieldRemoved, field.def.passive.label.id, cause, Ended::Field(field))
    }

    /// Fires a field's event for every active monster, fastest first.
    fn fire_for_all(&mut self, event: Event, field: Sym, cause: Option<UnitId>, ended: Ended<'_, 'g>) {
        let ended_hears = matches!(ended, Ended::Field(it) if it.def.passive.triggers.events.has(event));
        if !ended_hears && !self.anyone_hears(event) {
            return;
        }
        let order = self.fastest_first();
        self.walk(order, |battle, unit| {
            if !battle.state[unit].is_active() {
                return;
            }
            let mut frame = Frame::between(unit, cause.filter(|&cause| cause != unit))
                .with_text(LocalText::Subject, field);
            battle.dispatch(event, &mut Firing::new(unit, &mut frame), ended)
        })
    }
}

/// Fills `{field}` and `{side}`.
fn about_field<'g>(wording: Option<Wording<'g>>, field: &ActiveField) -> Option<Wording<'g>> {
    wording.map(|it| Wording {
        fill: Fill { field: Some(field.def.passive.label), side: field.side, ..it.fill },
        ..it
    })
}
