//! Stacks one by one: the amounts that they keep, and their use as ticks, barriers and parries.

use tiltyard_game::ir::{CategoryId, Holding, Local, LocalText, Status, math};
use tiltyard_game::vocabulary::{Event, Role, StackUse};

use super::dice::Expected;
use super::events::Firing;
use super::health::Blow;
use super::{Battle, Chooser, Frame, InPlay, Note, Observer, State, UnitId};

/// Stacks that were applied together, and what each keeps.
#[derive(Clone, Copy, Debug)]
pub struct Batch {
    pub(super) holder: UnitId,
    /// That of their status.
    pub(super) serial: u64,
    usage: StackUse,
    stacks: i32,
    amount: i32,
    /// What a barrier has taken of the first of them.
    worn: i32,
}

impl Batch {
    fn total(&self) -> i32 {
        self.stacks.saturating_mul(self.amount) - self.worn
    }
}

impl<'g> State<'g> {
    /// What all the stacks of the status with that serial keep.
    pub fn kept(&self, holder: UnitId, serial: u64) -> i32 {
        self.batches
            .iter()
            .filter(|it| (it.holder, it.serial) == (holder, serial))
            .fold(0, |all, it| all.saturating_add(it.total()))
    }

    /// What a monster's stacks of one use keep.
    pub fn kept_as(&self, holder: UnitId, usage: StackUse) -> i32 {
        self.batches
            .iter()
            .filter(|it| (it.holder, it.usage) == (holder, usage))
            .fold(0, |all, it| all.saturating_add(it.total()))
    }

    /// What a new stack would keep, before any trigger. `frame` is that of the effect, whose move counts only if it is the giver's.
    pub fn stack_amount(
        &self,
        status: &Status,
        [giver, holder]: [UnitId; 2],
        category: Option<CategoryId>,
        frame: &Frame<'g>,
    ) -> f64 {
        let Some((_, formula)) = &status.per_stack else { return 0.0 };
        let current = frame
            .in_play
            .filter(|_| frame[Role::User] == Some(giver))
            .unwrap_or(InPlay::new(&self.game.blank_move));
        let in_play = self.attack_in_play(current, current.power, (None, category));
        let mut frame = self.strike_frame(giver, holder, in_play, 1);
        (frame[Local::Attack], frame[Local::Defense]) =
            self.opposed_stats(giver, holder, in_play.category).unwrap_or_default();
        math::floor(self.eval(formula, &frame, &mut Expected))
    }

    /// Has the newest `stacks` of a held status keep an amount: that given, or else its own.
    #[cold]
    pub(super) fn keep(&mut self, holder: UnitId, status: &Status, stacks: i32, amount: Option<i32>) {
        let (Some(&(usage, _)), Some(held), 1..) =
            (status.per_stack.as_ref(), self[holder].status(status), stacks)
        else {
            return;
        };
        let (serial, giver) = (held.instance.serial, held.instance.source.unwrap_or(holder));
        let amount = amount
            .unwrap_or_else(|| math::whole(self.stack_amount(status, [giver, holder], None, &Frame::EMPTY)))
            .max(0);
        self.batches.push(Batch { holder, serial, usage, stacks, amount, worn: 0 });
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// What each stack of an `applyStatus` is to keep.
    #[cold]
    pub(super) fn new_stack_amount(
        &mut self,
        status: &Status,
        target: UnitId,
        category: Option<CategoryId>,
        firing: &Firing<'_, 'g>,
    ) -> i32 {
        let amount = self.state.stack_amount(status, [firing.owner, target], category, firing.frame);
        let frame = || {
            Frame::between(firing.owner, Some(target)).with_text(LocalText::Subject, status.passive.label.id)
        };
        math::whole(self.modified(Event::ModifyStackAmount, firing.owner, amount, frame))
    }

    /// The `removeStacks` effect.
    pub(super) fn remove_stacks(&mut self, holder: UnitId, holding: Holding, mut most: i32) {
        let (newest, mut after) = (self.state.serial, 0);
        while let Some(held) = self.state[holder].status_after(after, newest).filter(|_| most > 0) {
            after = held.instance.serial;
            match (self.state.is_among(held.def, holding), held.instance.turns) {
                (false, _) => {}
                (true, None) => break,
                (true, Some(_)) => most -= self.take_stacks(holder, held.def, most),
            }
        }
    }

    /// Takes up to `most`, those that keep most first. Gives how many it took.
    pub(super) fn take_stacks(&mut self, holder: UnitId, status: &'g Status, most: i32) -> i32 {
        let Some(instance) = self.state[holder].status(status).map(|held| held.instance) else { return 0 };
        let (taken, batches) = (most.clamp(0, instance.stacks), &mut self.state.batches);
        let mut left = taken;
        while let Some(batch) = batches
            .iter_mut()
            .rev()
            .filter(|it| left > 0 && it.serial == instance.serial && it.stacks > 0)
            .max_by_key(|it| it.amount)
        {
            let share = left.min(batch.stacks);
            (batch.stacks, left) = (batch.stacks - share, left - share);
        }
        batches.retain(|it| it.stacks > 0);
        self.lower_stacks(holder, instance.serial, taken);
        taken
    }

    fn lower_stacks(&mut self, holder: UnitId, serial: u64, taken: i32) {
        let unit = &mut self.state[holder];
        let Some(held) = unit.status_position(serial).filter(|_| taken > 0).map(|at| &mut unit.statuses[at])
        else {
            return;
        };
        held.instance.stacks -= taken;
        let (status, left) = (held.def, held.instance.stacks);
        unit.clear_stat_cache();
        self.note(Note::StacksTaken { unit: holder, status, taken, left });
        if left <= 0 {
            self.end_status(holder, serial);
        }
    }

    /// Spends a stack that cancels a hit, if there is one.
    pub(super) fn parry(&mut self, target: UnitId) -> bool {
        let Some(status) = self.state[target].statuses.iter().map(|held| held.def).find(|it| it.parries)
        else {
            return false;
        };
        self.note(Note::Parried { unit: target, status });
        self.take_stacks(target, status, 1) > 0
    }

    /// Gives what barriers take of a hit.
    pub(super) fn soak(&mut self, target: UnitId, damage: i32) -> i32 {
        let mut left = damage;
        for batch in
            self.state.batches.iter_mut().filter(|it| (it.holder, it.usage) == (target, StackUse::Barrier))
        {
            let taken = left.min(batch.total());
            (batch.worn, left) = (batch.worn + taken, left - taken);
        }
        damage - left
    }

    pub(super) fn drop_empty_barriers(&mut self, target: UnitId, soaked: i32) {
        let is_worn = |it: &&mut Batch| {
            soaked > 0 && (it.holder, it.usage) == (target, StackUse::Barrier) && it.worn >= it.amount
        };
        while let Some(batch) = self.state.batches.iter_mut().find(is_worn) {
            let (serial, empty) =
                (batch.serial, batch.worn.checked_div(batch.amount).unwrap_or(batch.stacks));
            (batch.stacks, batch.worn) = (batch.stacks - empty, batch.worn - empty * batch.amount);
            self.state.batches.retain(|it| it.stacks > 0);
            self.lower_stacks(target, serial, empty);
        }
    }

    /// Totals the ticks, counts the statuses down, and then heals and hurts.
    pub(super) fn tick(&mut self, holder: UnitId) {
        self.ticks.clear();
        for usage in [StackUse::Healing, StackUse::Damage] {
            let ticking = self.state[holder]
                .statuses
                .iter()
                .filter(|it| it.def.per_stack.as_ref().is_some_and(|it| it.0 == usage));
            self.ticks.extend(ticking.map(|it| (*it, usage, self.state.kept(holder, it.instance.serial))));
        }
        self.state[holder].statuses.iter_mut().for_each(|held| held.fresh = false);
        self.count_statuses_down(holder, false);
        for at in 0..self.ticks.len() {
            let (held, usage, amount @ 1..) = self.ticks[at] else { continue };
            if !self.state[holder].is_active() {
                break;
            }
            let source = held.instance.source.unwrap_or(holder);
            self.note(Note::Ticked { unit: holder, status: held.def, amount });
            match usage {
                StackUse::Healing => self.mend(holder, amount, source, None),
                _ => {
                    _ = self.hurt(
                        holder,
                        amount,
                        &Blow { source, in_play: None, credit: None, pierces: false },
                    )
                }
            }
        }
    }
}
