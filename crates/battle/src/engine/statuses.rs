//! Statuses: applying, moving, removing and counting down.

use tiltyard_game::ir::{
    FieldRule, Holding, Lasting, Local, LocalText, Status, StatusFilter, Transfer, math,
};
use tiltyard_game::vocabulary::{Event, Role, Stacking, StatusKind, TransferMode};

use super::events::{Ended, Firing};
use super::unit::{HeldStatus, Instance};
use super::{Battle, Chooser, Fill, Frame, Note, Observer, State, UnitId, Wording};

/// How long a status or a field is to last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Term {
    /// As its own duration says.
    Own,
    Turns(i32),
    Permanent,
}

/// A request to apply a status or set a field.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dose<'g> {
    pub source: Option<UnitId>,
    pub term: Term,
    pub stacks: i32,
    /// In place of the status's own.
    pub counter: Option<i32>,
    /// What each new stack keeps, likewise.
    pub amount: Option<i32>,
    /// Replaces the status's or field's own message.
    pub wording: Option<Wording<'g>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Applied {
    Yes,
    No,
    Blocked,
}

impl<'g> State<'g> {
    /// Whether a status would take, as far as types, the other major statuses and `ignore` go.
    pub fn is_open_to(&self, target: UnitId, status: &Status) -> bool {
        !self.is_immune_to(target, status) && self.has_room_for(target, status)
    }

    fn is_immune_to(&self, target: UnitId, status: &Status) -> bool {
        self[target].types().iter().any(|own| status.immune_types.contains(own))
    }

    fn has_room_for(&self, target: UnitId, status: &Status) -> bool {
        match self[target].status(status) {
            Some(_) => status.lasting.stacking != Stacking::Ignore,
            None => {
                !matches!(status.kind, StatusKind::Major | StatusKind::Attachment)
                    || self[target].statuses.iter().all(|it| it.def.kind != status.kind)
            }
        }
    }

    pub fn is_among(&self, status: &Status, holding: Holding) -> bool {
        match holding {
            Holding::Status(id) => std::ptr::eq(&self.game.statuses[id], status),
            Holding::Flagged(flag) => status.flags.contains(&flag),
        }
    }

    pub fn matches(&self, filter: StatusFilter, status: &Status) -> bool {
        status.kind != StatusKind::Attachment
            && filter.kind.is_none_or(|kind| kind == status.kind)
            && filter.status.is_none_or(|id| std::ptr::eq(&self.game.statuses[id], status))
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// The stacks and turns that a dose leaves, or `None` if it would change nothing. `frame` is
    /// for the default duration.
    pub(super) fn dosed(
        &mut self,
        lasting: &Lasting,
        old: Option<&Instance>,
        dose: &Dose,
        frame: Frame<'g>,
    ) -> Option<(i32, Option<i32>)> {
        if old.is_some() && lasting.stacking == Stacking::Ignore {
            return None;
        }
        let stacks =
            old.map_or(0, |old| old.stacks).saturating_add(dose.stacks.max(1)).min(lasting.max_stacks);
        let turns = match dose.term {
            Term::Permanent => None,
            Term::Turns(turns) => Some(turns),
            Term::Own => lasting.duration.as_ref().map(|duration| {
                let before = old.and_then(|old| old.turns).unwrap_or(0);
                math::whole(
                    self.eval(duration, &frame.with(Local::Stacks, stacks).with(Local::TurnsLeft, before)),
                )
            }),
        };
        let unchanged = old.is_some_and(|old| old.stacks == stacks && old.turns.is_none() && turns.is_none());
        (!unchanged).then_some((stacks, turns.map(|turns| turns.max(0))))
    }

    /// `by_move` is set when a move's own trigger applies it.
    pub(super) fn apply_status(
        &mut self,
        target: UnitId,
        status: &'g Status,
        dose: Dose<'g>,
        by_move: bool,
    ) -> Applied {
        let (label, source) = (status.passive.label, dose.source);
        if self.state[target].is_fainted() || self.state.is_immune_to(target, status) {
            return Applied::No;
        }
        let fill = |stacks| Fill { status: Some(label), stacks, ..Fill::about(target, source) };
        let frame = || {
            acted_on(target, source)
                .with_text(LocalText::Subject, label.id)
                .with_text(LocalText::StatusKind, status.kind_text)
        };
        if let Some((field, message)) =
            self.state.blocker(FieldRule::BlockStatus, target, frame, &mut self.dice)
        {
            let announcement = dose.wording.map(|it| it.message).or(status.lasting.start_message.as_ref());
            if by_move || announcement.is_none_or(|message| !message.0.is_empty()) {
                let wording =
                    self.word(Some(message), |_| Fill { field: Some(field.passive.label), ..fill(0) });
                self.tell(Note::Blocked { unit: target, field, once: by_move }, wording);
            }
            return Applied::Blocked;
        }
        if self.hears(target, Event::BeforeStatus)
            && self.state.has_room_for(target, status)
            && self.wards_off(target, status, source)
        {
            return Applied::Blocked;
        }
        if self.state[target].is_fainted() || !self.state.has_room_for(target, status) {
            return Applied::No;
        }
        let old = self.state[target].status(status).map(|held| held.instance);
        let Some((stacks, turns)) =
            self.dosed(&status.lasting, old.as_ref(), &dose, Frame::between(target, source))
        else {
            return Applied::No;
        };

        let counter = self.first_counter(target, status, &dose);
        let renewed = self.state.next_serial();
        let unit = &mut self.state[target];
        let instance =
            Instance { stacks, turns, ..old.unwrap_or(Instance { serial: renewed, stacks, turns, source }) };
        let held = HeldStatus { def: status, instance, renewed, fresh: unit.acted, counter };
        match unit.status_position(instance.serial) {
            Some(at) => unit.statuses[at] = held,
            None => unit.statuses.push(held),
        }
        unit.holdings_changed();
        if status.per_stack.is_some() {
            self.state.keep(target, status, stacks - old.map_or(0, |it| it.stacks), dose.amount);
        }
        let wording =
            dose.wording.or_else(|| self.word(status.lasting.start_message.as_ref(), |_| fill(stacks)));
        self.tell(Note::StatusApplied { unit: target, status, stacks, counter }, wording);

        let giver = source.filter(|&source| source != target);
        let about = |owner, other| Frame::between(owner, other).with_text(LocalText::Subject, label.id);
        self.fire(Event::StatusApplied, target, || about(target, giver));
        if let Some(giver) = giver {
            self.fire(Event::StatusInflicted, giver, || about(giver, Some(target)));
        }
        Applied::Yes
    }

    pub(super) fn first_counter(&mut self, target: UnitId, status: &Status, dose: &Dose) -> i32 {
        let (None, Some(formula)) = (dose.counter, &status.counter) else {
            return dose.counter.unwrap_or(0).max(0);
        };
        let mut frame = Frame::between(target, dose.source);
        self.state[target].status(status).inspect(|held| frame.remember(&held.instance));
        let counter = math::whole(self.eval(formula, &frame)).max(0);
        self.tell_rolls(Some(status.passive.label));
        counter
    }

    pub(super) fn change_counter(&mut self, target: UnitId, status: &'g Status, amount: i32) {
        let Some(held) = self.state[target].statuses.iter_mut().find(|held| std::ptr::eq(held.def, status))
        else {
            return;
        };
        let counter = held.counter.saturating_add(amount).max(0);
        if std::mem::replace(&mut held.counter, counter) != counter {
            self.note(Note::CounterChanged { unit: target, status, counter });
        }
    }

    #[cold]
    #[inline(never)]
    fn wards_off(&mut self, target: UnitId, status: &Status, source: Option<UnitId>) -> bool {
        let mut frame = Frame::between(target, source.filter(|&source| source != target))
            .with_text(LocalText::Subject, status.passive.label.id);
        let mut firing = Firing::new(target, &mut frame);
        self.dispatch(Event::BeforeStatus, &mut firing, Ended::Nothing);
        firing
            .cancelled_by
            .inspect(|_| self.tell(Note::Failed { unit: target }, firing.cancel_wording))
            .is_some()
    }

    /// Ends the status with that serial, if it is still held.
    pub(super) fn end_status(&mut self, holder: UnitId, serial: u64) {
        let unit = &mut self.state[holder];
        let Some(held) = unit.status_position(serial).map(|at| unit.statuses.remove(at)) else {
            return;
        };
        unit.holdings_changed();
        self.state.freeze_in_delays(&held.instance);
        self.state.batches.retain(|it| it.serial != serial);
        let label = held.def.passive.label;
        let fill = Fill {
            status: Some(label),
            stacks: held.instance.stacks,
            ..Fill::about(holder, held.instance.source)
        };
        let wording = self.word(held.def.lasting.end_message.as_ref(), |_| fill);
        self.tell(Note::StatusRemoved { unit: holder, status: held.def }, wording);
        let mut frame = Frame::between(holder, None).with_text(LocalText::Subject, label.id);
        self.dispatch(Event::StatusRemoved, &mut Firing::new(holder, &mut frame), Ended::Status(&held))
    }

    pub(super) fn remove_statuses(&mut self, holder: UnitId, filter: StatusFilter) {
        let (newest, mut after) = (self.state.serial, 0);
        while let Some(held) = self.state[holder].status_after(after, newest) {
            after = held.instance.serial;
            if self.state.matches(filter, held.def) {
                self.end_status(holder, after);
            }
        }
    }

    pub(super) fn transfer_statuses(
        &mut self,
        from: UnitId,
        transfer: &'g Transfer,
        firing: &Firing<'_, 'g>,
        by_move: bool,
    ) {
        let receivers = self.select_living(transfer.to, firing.owner, firing.frame);
        let count = usize::try_from(math::whole(self.eval(&transfer.count, firing.frame)))
            .ok()
            .filter(|&count| count > 0);
        let matching =
            self.state[from].statuses.iter().filter(|held| self.state.matches(transfer.filter, held.def));
        let newest = matching.take(count.unwrap_or(usize::MAX)).last().map_or(0, |held| held.instance.serial);
        let mut after = 0;
        while let Some(held) = self.state[from].status_after(after, newest) {
            after = held.instance.serial;
            if !self.state.matches(transfer.filter, held.def) {
                continue;
            }
            let term = held.instance.turns.map_or(Term::Own, Term::Turns);
            let dose = Dose {
                source: Some(firing.owner),
                term,
                stacks: held.instance.stacks,
                counter: Some(held.counter),
                amount: held
                    .def
                    .per_stack
                    .as_ref()
                    .map(|_| self.state.kept(from, after) / held.instance.stacks.max(1)),
                wording: None,
            };
            let mut received = false;
            for at in receivers.clone() {
                let receiver = self.lists[at];
                received |=
                    receiver != from && self.apply_status(receiver, held.def, dose, by_move) == Applied::Yes;
            }
            if received && transfer.mode == TransferMode::Steal {
                self.end_status(from, after);
            }
        }
        self.lists.truncate(receivers.start);
    }

    /// The end of a monster's own turn: its cooldowns, and then its statuses from the oldest.
    #[inline(always)]
    pub(super) fn count_down(&mut self, owner: UnitId) {
        self.count_moves_down(owner);
        if self.state[owner].statuses.iter().any(|held| held.instance.turns.is_some()) {
            self.count_statuses_down(owner, false);
        }
    }

    #[inline(always)]
    pub(super) fn count_moves_down(&mut self, owner: UnitId) {
        if self.game.counts_damage {
            self.state.wounds.retain(|&(victim, ..)| victim != owner);
        }
        let unit = &mut self.state[owner];
        unit.acted = false;
        if self.game.rules.cooldowns {
            unit.moves.iter_mut().for_each(|known| known.cooldown = (known.cooldown - 1).max(0));
        }
    }

    #[inline(never)]
    pub(super) fn count_statuses_down(&mut self, owner: UnitId, is_round: bool) {
        let (newest, mut after) = (self.state.serial, 0);
        while let Some(held) =
            self.state[owner].status_after(after, newest).filter(|_| self.state[owner].is_active())
        {
            after = held.instance.serial;
            let unit = &mut self.state[owner];
            let (Some(turns), Some(at), true) = (
                held.instance.turns,
                unit.status_position(after),
                held.renewed <= newest && held.def.lasting.counts_rounds == is_round,
            ) else {
                continue;
            };
            if held.fresh && turns > 0 && !is_round {
                unit.statuses[at].fresh = false;
                continue;
            }
            unit.statuses[at].instance.turns = Some((turns - 1).max(0));
            if turns <= 1 {
                self.end_status(owner, after);
            }
        }
    }
}

/// The frame of the block rules, where `self` and `target` are the monster acted on.
pub(super) fn acted_on<'g>(unit: UnitId, source: Option<UnitId>) -> Frame<'g> {
    let mut frame = Frame::between(unit, source);
    (frame[Role::User], frame[Role::Target]) = (source, Some(unit));
    frame
}
