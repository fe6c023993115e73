//! Stacks one by one: the amounts that they keep, and their use as ticks, barriers and parries.

use tiltyard_game::ir::{Arc, CategoryId, Local, Status, StatusGroup, Trigger, math};
use tiltyard_game::vocabulary::{Event, Role, StackUse};

use super::health::Origin;
use crate::engine::triggers::events::Firing;
use crate::engine::{
    Battle, Chooser, Credit, Detail, Expected, Frame, InPlay, Note, Observer, State, UnitId,
};

/// Stacks that were applied together, and what each keeps.
#[derive(Clone, Copy, Debug)]
pub struct Batch {
    pub(crate) holder: UnitId,
    /// The serial of their status.
    pub(crate) serial: u64,
    usage: StackUse,
    stacks: i32,
    amount: i32,
    /// For a barrier, the damage that the first of them has already taken.
    used: i32,
}

impl Batch {
    fn total(&self) -> i32 {
        self.stacks.saturating_mul(self.amount) - self.used
    }
}

impl<'g> State<'g> {
    /// What all the stacks of the status with that serial keep.
    pub fn kept(&self, holder: UnitId, serial: u64) -> i32 {
        self.batches
            .iter()
            .filter(|batch| (batch.holder, batch.serial) == (holder, serial))
            .fold(0, |all, batch| all.saturating_add(batch.total()))
    }

    /// What a monster's stacks of one use keep.
    pub fn kept_as(&self, holder: UnitId, usage: StackUse) -> i32 {
        self.batches
            .iter()
            .filter(|batch| (batch.holder, batch.usage) == (holder, usage))
            .inspect(|_| self.read_fleeting())
            .fold(0, |all, batch| all.saturating_add(batch.total()))
    }

    /// What a new stack would keep, before any trigger. `frame` is that of the effect, whose move counts only
    /// if it is the giver's.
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
        self[holder].status(status).inspect(|held| frame.set_instance(&held.instance));
        (frame[Local::Attack], frame[Local::Defense]) =
            self.opposed_stats(giver, holder, in_play.category).unwrap_or_default();
        math::floor(self.eval(formula, &frame, &mut Expected))
    }

    /// Has the newest `stacks` of a held status each keep `amount`, or else what the status's own formula gives.
    #[cold]
    pub(crate) fn keep(&mut self, holder: UnitId, status: &Status, stacks: i32, amount: Option<i32>) {
        let (Some(&(usage, _)), Some(held), 1..) =
            (status.per_stack.as_ref(), self[holder].status(status), stacks)
        else {
            return;
        };
        let (serial, giver) = (held.instance.serial, held.instance.source.unwrap_or(holder));
        let amount = amount
            .unwrap_or_else(|| math::whole(self.stack_amount(status, [giver, holder], None, &Frame::empty())))
            .max(0);
        self.batches.push(Batch { holder, serial, usage, stacks, amount, used: 0 });
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// What each stack of an `applyStatus` is to keep.
    #[cold]
    pub(crate) fn new_stack_amount(
        &mut self,
        status: &Status,
        target: UnitId,
        category: Option<CategoryId>,
        firing: &Firing<'_, 'g>,
    ) -> i32 {
        let amount = self.state.stack_amount(status, [firing.owner, target], category, firing.frame);
        let frame = || Frame::between(firing.owner, Some(target)).about(Detail::of_status(status));
        math::whole(self.modified(Event::ModifyStackAmount, firing.owner, amount, frame))
    }

    /// The `removeStacks` effect.
    pub(crate) fn remove_stacks(&mut self, holder: UnitId, group: StatusGroup, mut most: i32) {
        let (newest, mut after) = (self.state.serial, 0);
        while let Some(held) = self.state[holder].status_after(after, newest).filter(|_| most > 0) {
            after = held.instance.serial;
            match (self.state.is_among(held.def, group), held.instance.turns) {
                (false, _) => {}
                (true, None) => break,
                (true, Some(_)) => most -= self.take_stacks(holder, held.def, most),
            }
        }
    }

    /// Takes up to `most`, those that keep most first. Gives how many it took.
    pub(crate) fn take_stacks(&mut self, holder: UnitId, status: &'g Status, most: i32) -> i32 {
        let Some(instance) = self.state[holder].status(status).map(|held| held.instance) else { return 0 };
        let (taken, batches) = (most.clamp(0, instance.stacks), &mut self.state.batches);
        let mut left = taken;
        while let Some(batch) = batches
            .iter_mut()
            .rev()
            .filter(|batch| left > 0 && batch.serial == instance.serial && batch.stacks > 0)
            .max_by_key(|batch| batch.amount)
        {
            let share = left.min(batch.stacks);
            (batch.stacks, left) = (batch.stacks - share, left - share);
        }
        batches.retain(|batch| batch.stacks > 0);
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
        unit.clear_caches();
        self.note(Note::StacksTaken { unit: holder, status, taken, left });
        if left <= 0 {
            self.end_status(holder, serial);
        }
    }

    /// Spends a stack that cancels a hit, if there is one.
    pub(crate) fn parry(&mut self, target: UnitId) -> bool {
        let Some(status) =
            self.state[target].statuses.iter().map(|held| held.def).find(|status| status.parries)
        else {
            return false;
        };
        self.note(Note::Parried { unit: target, status });
        self.take_stacks(target, status, 1) > 0
    }

    /// Gives what barriers take of a hit.
    pub(crate) fn absorb_with_barriers(&mut self, target: UnitId, damage: i32) -> i32 {
        let mut left = damage;
        for batch in self
            .state
            .batches
            .iter_mut()
            .filter(|batch| (batch.holder, batch.usage) == (target, StackUse::Barrier))
        {
            let taken = left.min(batch.total());
            (batch.used, left) = (batch.used + taken, left - taken);
        }
        damage - left
    }

    pub(crate) fn drop_empty_barriers(&mut self, target: UnitId, blocked: i32) {
        let is_used_up = |batch: &&mut Batch| {
            blocked > 0
                && (batch.holder, batch.usage) == (target, StackUse::Barrier)
                && batch.used >= batch.amount
        };
        while let Some(batch) = self.state.batches.iter_mut().find(is_used_up) {
            let (serial, empty) =
                (batch.serial, batch.used.checked_div(batch.amount).unwrap_or(batch.stacks));
            (batch.stacks, batch.used) = (batch.stacks - empty, batch.used - empty * batch.amount);
            self.state.batches.retain(|batch| batch.stacks > 0);
            self.lower_stacks(target, serial, empty);
        }
    }

    /// Totals the ticks, counts the statuses down, and then heals and hurts.
    pub(crate) fn tick(&mut self, holder: UnitId) {
        self.running.ticks.clear();
        for usage in [StackUse::Healing, StackUse::Damage] {
            let ticking = self.state[holder]
                .statuses
                .iter()
                .filter(|held| held.def.per_stack.as_ref().is_some_and(|per_stack| per_stack.0 == usage));
            self.running
                .ticks
                .extend(ticking.map(|held| (*held, usage, self.state.kept(holder, held.instance.serial))));
        }
        self.state[holder].statuses.iter_mut().for_each(|held| held.fresh = false);
        self.count_statuses_down(holder, false);
        for at in 0..self.running.ticks.len() {
            let (held, usage, amount @ 1..) = self.running.ticks[at] else { continue };
            if !self.state[holder].is_active() {
                break;
            }
            let (source, credit) =
                (held.instance.source.unwrap_or(holder), Credit::of_author(held.instance.author));
            self.note(Note::Ticked { unit: holder, status: held.def, amount });
            match usage {
                StackUse::Healing => self.heal(holder, amount, source, credit),
                _ => {
                    _ = self.hurt(
                        holder,
                        amount,
                        &Origin { source, in_play: None, credit, ignores_shield: false },
                    )
                }
            }
        }
    }

    /// The `arc` effect.
    pub(crate) fn arc(&mut self, first: UnitId, arc: &'g Arc, trigger: &Trigger, firing: &Firing<'_, 'g>) {
        let (status, origin) = (&self.game.statuses[arc.status], firing.origin(trigger));
        let def = firing.frame.in_play.map_or(&self.game.blank_move, |in_play| in_play.def);
        let chain = self.list(|state, _, list| state.list_chain(first, status, def, arc.chains, list));
        self.walk(chain, |battle, unit| {
            let mut frame = *firing.frame;
            frame[Role::Recipient] = Some(unit);
            let most = arc.stacks.as_ref().map_or(i32::MAX, |most| math::whole(battle.eval(most, &frame)));
            let spent = battle.take_stacks(unit, status, most);
            let amount = math::whole(battle.eval(&arc.amount, &frame.with(Local::Spent, spent)));
            if spent > 0 && amount > 0 && !battle.state[unit].is_fainted() {
                battle.running.volley_damage = battle.running.volley_damage.saturating_add(amount);
                battle.hurt(unit, amount, &origin);
            }
        });
    }
}
