//! Statuses: applying, moving, removing and counting down.

use tiltyard_game::ir::{
    ApplyStatus, Expr, FieldRule, Lasting, Local, Move, PickedMove, Status, StatusFilter, StatusGroup,
    TransferStatus, Trigger, math,
};
use tiltyard_game::vocabulary::{Event, Holder, Role, Stacking, StatusKind, TransferMode};

use crate::engine::triggers::events::{Ended, Firing};
use crate::engine::triggers::values::STATUS_CHANCE;
use crate::engine::{
    Author, Battle, Chooser, Detail, Fill, Frame, Note, Observer, Remark, State, Unit, UnitId, Wording,
};

/// The serial of every attachment, which is older than anything else.
pub const ATTACHMENT_SERIAL: u64 = 1;

/// What a status or a field that is in play has of its own.
#[derive(Clone, Copy, Debug)]
pub struct Instance {
    /// Unique in the battle, and rising: lists of instances are in this order.
    pub serial: u64,
    pub stacks: i32,
    /// `None` if it is permanent.
    pub turns: Option<i32>,
    /// Who applied or set it first.
    pub source: Option<UnitId>,
    /// Whom that goes back to.
    pub author: Option<Author>,
}

#[derive(Clone, Copy, Debug)]
pub struct HeldStatus<'g> {
    pub def: &'g Status,
    pub instance: Instance,
    /// The battle's serial when it was last applied.
    pub renewed: u64,
    /// It came after the holder's action began, so this turn's countdown passes it by.
    pub fresh: bool,
    pub counter: i32,
    pub kept_move: Option<&'g Move>,
}

impl<'g> HeldStatus<'g> {
    /// One that no monster applied, and that has no duration.
    pub(crate) fn permanent(def: &'g Status, serial: u64, stacks: i32) -> Self {
        let instance = Instance { serial, stacks, turns: None, source: None, author: None };
        Self { def, instance, renewed: serial, fresh: false, counter: 0, kept_move: None }
    }

    pub(crate) fn attachment(def: &'g Status) -> Self {
        Self::permanent(def, ATTACHMENT_SERIAL, 1)
    }
}

impl<'g> Unit<'g> {
    #[inline]
    pub fn attachment(&self) -> Option<&'g Status> {
        self.statuses.iter().map(|held| held.def).find(|def| def.kind == StatusKind::Attachment)
    }

    #[inline]
    pub fn status(&self, def: &Status) -> Option<&HeldStatus<'g>> {
        self.statuses.iter().find(|held| std::ptr::eq(held.def, def))
    }

    #[inline]
    pub(crate) fn status_position(&self, serial: u64) -> Option<usize> {
        self.statuses.binary_search_by_key(&serial, |held| held.instance.serial).ok()
    }

    /// The oldest status whose serial is above `after` and at most `newest`. Walking by serial
    /// needs no copy of a list that triggers may change.
    #[inline]
    pub(crate) fn status_after(&self, after: u64, newest: u64) -> Option<HeldStatus<'g>> {
        let at =
            if after == 0 { 0 } else { self.statuses.partition_point(|held| held.instance.serial <= after) };
        self.statuses.get(at).filter(|held| held.instance.serial <= newest).copied()
    }
}

/// How long a status or a field is to last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duration {
    /// As its own duration says.
    Own,
    Turns(i32),
    Permanent,
}

/// How a status is to be applied, or a field set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Application<'g> {
    pub source: Option<UnitId>,
    pub author: Option<Author>,
    pub duration: Duration,
    pub stacks: i32,
    /// In place of the status's own.
    pub counter: Option<i32>,
    /// What each new stack keeps, likewise.
    pub amount: Option<i32>,
    pub kept_move: Option<&'g Move>,
    /// Whether it ends the statuses that would leave no room for it.
    pub replaces: bool,
    /// Replaces the status's or field's own message.
    pub wording: Option<Wording<'g>>,
}

impl Application<'_> {
    #[inline]
    pub fn new(source: Option<UnitId>, duration: Duration, stacks: i32) -> Self {
        Self {
            source,
            author: source.map(Author::without_move),
            duration,
            stacks,
            counter: None,
            amount: None,
            kept_move: None,
            replaces: false,
            wording: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Applied {
    Yes,
    No,
    Blocked,
}

impl<'g> State<'g> {
    /// Whether a monster's types, its other statuses and the status's `stacking` let it get the status.
    pub fn is_open_to(&self, target: UnitId, status: &Status) -> bool {
        !self.is_immune_to(target, status) && self.has_room_for(target, status, false)
    }

    fn is_immune_to(&self, target: UnitId, status: &Status) -> bool {
        self[target].types().iter().any(|own| status.immune_types.contains(own))
    }

    fn has_room_for(&self, target: UnitId, status: &Status, replaces: bool) -> bool {
        let unit = &self[target];
        let holders =
            || self.members(unit.side).filter(|&member| self[member].status(status).is_some()).count();
        match unit.status(status) {
            Some(_) => replaces || status.lasting.stacking != Stacking::Ignore,
            None if status.team_limit.is_some_and(|most| holders() >= most) => false,
            None if replaces && status.kind == StatusKind::Major => true,
            None => {
                !matches!(status.kind, StatusKind::Major | StatusKind::Attachment)
                    || unit.statuses.iter().all(|held| held.def.kind != status.kind)
            }
        }
    }

    /// What gives another monster a status as `holder` has it. It has no source.
    pub(crate) fn application_like(&self, holder: UnitId, held: &HeldStatus<'g>) -> Application<'g> {
        let Instance { serial, stacks, turns, .. } = held.instance;
        Application {
            counter: Some(held.counter),
            amount: held.def.per_stack.as_ref().map(|_| self.kept(holder, serial) / stacks.max(1)),
            kept_move: held.kept_move,
            ..Application::new(None, turns.map_or(Duration::Own, Duration::Turns), stacks)
        }
    }

    pub fn is_among(&self, status: &Status, group: StatusGroup) -> bool {
        match group {
            StatusGroup::One(id) => std::ptr::eq(&self.game.statuses[id], status),
            StatusGroup::Flagged(flag) => status.flags.contains(&flag),
        }
    }

    pub fn matches(&self, filter: StatusFilter, status: &Status) -> bool {
        status.kind != StatusKind::Attachment
            && filter.kind.is_none_or(|kind| kind == status.kind)
            && filter.flag.is_none_or(|flag| status.flags.contains(&flag))
            && filter.status.is_none_or(|id| std::ptr::eq(&self.game.statuses[id], status))
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// The stacks and turns that an application leaves, or `None` if it would change nothing. `frame` is
    /// for the default duration.
    pub(crate) fn stacks_and_turns(
        &mut self,
        lasting: &Lasting,
        old: Option<&Instance>,
        application: &Application,
        frame: Frame<'g>,
    ) -> Option<(i32, Option<i32>)> {
        if old.is_some() && lasting.stacking == Stacking::Ignore {
            return None;
        }
        let stacks =
            old.map_or(0, |old| old.stacks).saturating_add(application.stacks.max(1)).min(lasting.max_stacks);
        let turns = match application.duration {
            Duration::Permanent => None,
            Duration::Turns(turns) => Some(turns),
            Duration::Own => lasting.duration.as_ref().map(|duration| {
                let before = old.and_then(|old| old.turns).unwrap_or(0);
                math::whole(
                    self.eval(duration, &frame.with(Local::Stacks, stacks).with(Local::TurnsLeft, before)),
                )
            }),
        };
        let unchanged = old.is_some_and(|old| old.stacks == stacks && old.turns.is_none() && turns.is_none());
        (!unchanged).then_some((stacks, turns.map(|turns| turns.max(0))))
    }

    /// What an effect says of the status or field that it brings.
    pub(crate) fn application(
        &mut self,
        duration: &Option<Expr>,
        stacks: &Expr,
        trigger: &Trigger,
        firing: &Firing<'_, 'g>,
    ) -> Application<'g> {
        let duration = duration
            .as_ref()
            .map_or(Duration::Own, |turns| Duration::Turns(self.amount(turns, firing.frame)));
        Application {
            author: Some(firing.credit(trigger).first(firing.owner)),
            ..Application::new(Some(firing.owner), duration, self.amount(stacks, firing.frame))
        }
    }

    /// The `applyStatus` effect. False if it fails, unless something has blocked it and said so.
    pub(crate) fn apply_status_by_effect(
        &mut self,
        target: UnitId,
        effect: &'g ApplyStatus,
        trigger: &'g Trigger,
        firing: &Firing<'_, 'g>,
    ) -> bool {
        let (status, frame) = (&self.game.statuses[effect.status], &*firing.frame);
        let comes_up = if self.game.heard.has_any(STATUS_CHANCE) {
            self.rolls_for_status(status, &effect.chance, [firing.owner, target], frame)
        } else {
            self.rolls(&effect.chance, frame)
        };
        self.tell_rolls(Some(status.passive.label));
        if !comes_up {
            return false;
        }
        let mut application = self.application(&effect.duration, &effect.stacks, trigger, firing);
        application.replaces = effect.replaces;
        if let Some(which) = effect.kept_move {
            application.kept_move = self.pick_one_move(PickedMove { which, except: None }, target, frame);
            if application.kept_move.is_none() {
                return false;
            }
        }
        application.counter = effect.counter.as_ref().map(|counter| self.amount(counter, frame));
        application.amount = status
            .per_stack
            .is_some()
            .then(|| self.new_stack_amount(status, target, effect.category, firing));
        let fill = |state: &State| Fill { status: Some(status.passive.label), ..firing.fill(state, trigger) };
        application.wording = self.wording_of(effect.message.as_ref(), fill);
        self.apply_status(target, status, application, trigger.holder == Holder::Move) != Applied::No
    }

    /// `by_move` is set when a move's own trigger applies it.
    pub(crate) fn apply_status(
        &mut self,
        target: UnitId,
        status: &'g Status,
        application: Application<'g>,
        by_move: bool,
    ) -> Applied {
        let (label, source) = (status.passive.label, application.source);
        if self.state[target].is_fainted() {
            return Applied::No;
        }
        if self.state.is_immune_to(target, status) {
            self.remark(Remark::ImmuneToStatus { unit: target, status: label });
            return Applied::No;
        }
        let fill = |stacks| Fill { status: Some(label), stacks, ..Fill::about(target, source) };
        let frame = || acted_on(target, source).about(Detail::of_status(status));
        if let Some((field, message)) =
            self.state.blocker(FieldRule::BlockStatus, target, frame, &mut self.dice)
        {
            let announcement =
                application.wording.map(|wording| wording.message).or(status.lasting.start_message.as_ref());
            if by_move || announcement.is_none_or(|message| !message.0.is_empty()) {
                let wording =
                    self.wording_of(Some(message), |_| Fill { field: Some(field.passive.label), ..fill(0) });
                self.tell(Note::Blocked { unit: target, field, once: by_move }, wording);
            }
            return Applied::Blocked;
        }
        if self.hears(target, Event::BeforeStatus)
            && self.state.has_room_for(target, status, application.replaces)
            && self.is_prevented(target, status, source)
        {
            return Applied::Blocked;
        }
        if application.replaces && self.state.has_room_for(target, status, true) {
            let is_rival = |held: &&HeldStatus| {
                std::ptr::eq(held.def, status) || [held.def.kind, status.kind] == [StatusKind::Major; 2]
            };
            let rival = self.state[target].statuses.iter().find(is_rival).map(|held| held.instance.serial);
            rival.into_iter().for_each(|serial| self.end_status(target, serial));
        }
        if self.state[target].is_fainted() {
            return Applied::No;
        }
        if !self.state.has_room_for(target, status, false) {
            self.remark(Remark::NoRoomForStatus { unit: target, status: label });
            return Applied::No;
        }
        let old = self.state[target].status(status).map(|held| held.instance);
        let Some((stacks, turns)) = self.stacks_and_turns(
            &status.lasting,
            old.as_ref(),
            &application,
            Frame::between(target, source),
        ) else {
            return Applied::No;
        };

        let counter = self.first_counter(target, status, &application);
        let (renewed, kept_move) = (self.state.next_serial(), application.kept_move);
        let unit = &mut self.state[target];
        let instance = Instance {
            stacks,
            turns,
            ..old.unwrap_or(Instance { serial: renewed, stacks, turns, source, author: application.author })
        };
        let held =
            HeldStatus { def: status, instance, renewed, fresh: unit.timing.acted, counter, kept_move };
        match unit.status_position(instance.serial) {
            Some(at) => unit.statuses[at] = held,
            None => unit.statuses.push(held),
        }
        unit.passives_changed(self.game);
        if status.per_stack.is_some() {
            self.state.keep(target, status, stacks - old.map_or(0, |old| old.stacks), application.amount);
        }
        let wording = application
            .wording
            .or_else(|| self.wording_of(status.lasting.start_message.as_ref(), |_| fill(stacks)));
        self.tell(Note::StatusApplied { unit: target, status, stacks, counter, kept_move }, wording);

        let giver = source.filter(|&source| source != target);
        let about = |owner, other| Frame::between(owner, other).about(Detail::of_status(status));
        self.fire(Event::StatusApplied, target, || about(target, giver));
        if let Some(giver) = giver {
            self.fire(Event::StatusInflicted, giver, || about(giver, Some(target)));
        }
        Applied::Yes
    }

    pub(crate) fn first_counter(
        &mut self,
        target: UnitId,
        status: &Status,
        application: &Application,
    ) -> i32 {
        let (None, Some(formula)) = (application.counter, &status.counter) else {
            return application.counter.unwrap_or(0).max(0);
        };
        let mut frame = Frame::between(target, application.source);
        self.state[target].status(status).inspect(|held| frame.set_instance(&held.instance));
        let counter = math::whole(self.eval(formula, &frame)).max(0);
        self.tell_rolls(Some(status.passive.label));
        counter
    }

    pub(crate) fn change_counter(&mut self, target: UnitId, status: &'g Status, amount: i32) {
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
    fn is_prevented(&mut self, target: UnitId, status: &Status, source: Option<UnitId>) -> bool {
        let mut frame = Frame::between(target, source.filter(|&source| source != target))
            .about(Detail::of_status(status));
        let mut firing = Firing::new(target, &mut frame);
        self.dispatch(Event::BeforeStatus, &mut firing, Ended::Nothing);
        firing
            .cancelled_by
            .inspect(|trigger| self.tell_outcome(trigger, &firing, Note::Failed { unit: target }))
            .is_some()
    }

    /// Ends the status with that serial, if it is still held.
    pub(crate) fn end_status(&mut self, holder: UnitId, serial: u64) {
        let unit = &mut self.state[holder];
        let Some(held) = unit.status_position(serial).map(|at| unit.statuses.remove(at)) else {
            return;
        };
        unit.passives_changed(self.game);
        self.state.freeze_in_delays(&held.instance);
        self.state.batches.retain(|batch| batch.serial != serial);
        let label = held.def.passive.label;
        let fill = Fill {
            status: Some(label),
            stacks: held.instance.stacks,
            ..Fill::about(holder, held.instance.source)
        };
        let wording = self.wording_of(held.def.lasting.end_message.as_ref(), |_| fill);
        self.tell(Note::StatusRemoved { unit: holder, status: held.def }, wording);
        let mut frame = Frame::between(holder, None).about(Detail::of_status(held.def));
        self.dispatch(Event::StatusRemoved, &mut Firing::new(holder, &mut frame), Ended::Status(&held))
    }

    pub(crate) fn remove_statuses(&mut self, holder: UnitId, filter: StatusFilter) {
        let (newest, mut after) = (self.state.serial, 0);
        while let Some(held) = self.state[holder].status_after(after, newest) {
            after = held.instance.serial;
            if self.state.matches(filter, held.def) {
                self.end_status(holder, after);
            }
        }
    }

    pub(crate) fn transfer_statuses(
        &mut self,
        from: UnitId,
        transfer: &'g TransferStatus,
        trigger: &Trigger,
        firing: &Firing<'_, 'g>,
    ) {
        let (by_move, author) =
            (trigger.holder == Holder::Move, Some(firing.credit(trigger).first(firing.owner)));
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
            let application = Application {
                source: Some(firing.owner),
                author,
                ..self.state.application_like(from, &held)
            };
            let mut received = false;
            for at in receivers.clone() {
                let receiver = self.lists[at];
                received |= receiver != from
                    && self.apply_status(receiver, held.def, application, by_move) == Applied::Yes;
            }
            if received && transfer.mode == TransferMode::Steal {
                self.end_status(from, after);
            }
        }
        self.lists.truncate(receivers.start);
    }

    #[inline(never)]
    pub(crate) fn count_statuses_down(&mut self, owner: UnitId, is_round: bool) {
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
pub(crate) fn acted_on<'g>(unit: UnitId, source: Option<UnitId>) -> Frame<'g> {
    let mut frame = Frame::between(unit, source);
    (frame[Role::User], frame[Role::Target]) = (source, Some(unit));
    frame
}
