//! Runs a list of effects: picks each one's targets, works out its numbers, and hands it on.

#![deny(clippy::wildcard_enum_match_arm)]

use std::ops::Range;

use tiltyard_game::ir::{Action, Effect, Expr, Local, Message, Trigger, math};
use tiltyard_game::vocabulary::effect_facts::OnFainted;
use tiltyard_game::vocabulary::{Holder, Role, Selector};

use super::events::Firing;
use crate::engine::mechanisms::health::Revival;
use crate::engine::mechanisms::switching::Passed;
use crate::engine::{Battle, Chooser, Detail, Fill, Frame, Note, Observer, Remark, State, UnitId};

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Counts one firing of `trigger`, and runs these effects of it.
    #[inline(always)]
    pub(crate) fn run_effects(
        &mut self,
        effects: &'g [Effect],
        trigger: &'g Trigger,
        firing: &mut Firing<'_, 'g>,
    ) {
        match effects {
            _ if !self.budget.spend() => {}
            [only] => self.run_effect(only, trigger, firing),
            _ => self.run_each(effects, trigger, firing),
        }
        self.budget.leave(Some(trigger.span));
    }

    #[inline(never)]
    fn run_each(&mut self, effects: &'g [Effect], trigger: &'g Trigger, firing: &mut Firing<'_, 'g>) {
        effects.iter().for_each(|effect| self.run_effect(effect, trigger, firing));
    }

    #[inline(always)]
    fn run_effect(&mut self, effect: &'g Effect, trigger: &'g Trigger, firing: &mut Firing<'_, 'g>) {
        if !self.budget.spend() || (firing.strength != 1.0 && self.run_at_strength(effect, trigger, firing)) {
            return;
        }
        if let Effect::Each(selector, action) = effect
            && let Some(target) = self.state.role(*selector, firing.owner, firing.frame)
        {
            self.affect(target, action, trigger, firing);
        } else {
            self.run_other_effect(effect, trigger, firing);
        }
    }

    /// Any effect but one on the holder of a role, which is by far the most common.
    #[inline(never)]
    fn run_other_effect(&mut self, effect: &'g Effect, trigger: &'g Trigger, firing: &mut Firing<'_, 'g>) {
        let owner = firing.owner;
        match effect {
            Effect::Each(selector, action) => {
                let targets = self.list(|state, dice, list| {
                    state.list_selected(*selector, owner, firing.frame, dice, list)
                });
                self.walk(targets, |battle, target| battle.affect(target, action, trigger, firing));
            }
            Effect::BalanceHp { group } => self.balance_hp(*group, firing.frame, firing.origin(trigger)),
            Effect::MultiplyDamage { factor } => {
                let factor = self.eval(factor, firing.frame);
                self.multiply_damage(factor, trigger, firing);
            }
            Effect::ModifyValue { value, reason } => {
                let (from, to) = (firing.frame[Local::Value], self.eval(value, firing.frame));
                if !to.is_nan() && to != from {
                    firing.frame[Local::Value] = to;
                    if to == 0.0 {
                        self.remark(Remark::Stopped { owner });
                    }
                    match *reason {
                        Some(reason) => self.note(Note::Modified {
                            unit: owner,
                            by: trigger.holder_label,
                            reason,
                            from,
                            to,
                        }),
                        None => self.tell_adjustment(trigger, owner, [from, to]),
                    }
                }
            }
            Effect::StopHits => firing.frame[Local::HitCount] = firing.frame[Local::HitIndex],
            Effect::SetLastDamage { amount } => {
                self.state.last_damage = self.amount(amount, firing.frame).max(0)
            }
            Effect::CancelAction { message, keeps_charge } => {
                firing.ends_charge |= !keeps_charge;
                self.cancel(message.as_ref(), trigger, firing);
                firing.frame.detail = Detail::Cancelled;
            }
            Effect::Prevent { message } => self.cancel(message.as_ref(), trigger, firing),
            Effect::ReflectMove => {
                firing.reflected_by = Some(trigger);
                self.remark(Remark::Stopped { owner });
            }
            Effect::RefreshTerm { term } => self.state.refresh_term(*term, firing.frame),
            Effect::Message { text } => self.say(Some(text), trigger, firing),
            Effect::SetField(effect) => {
                if !self.set_field_by_effect(effect, trigger, firing) {
                    self.report_failure(owner, trigger, firing);
                }
            }
            Effect::RemoveField { filter, side, message } => {
                let wording = self.wording_of(message.as_ref(), |state| firing.fill(state, trigger));
                self.remove_fields(*filter, *side, owner, wording);
            }
            Effect::Delay(delay) => self.add_delay(delay, trigger, firing),
        }
    }

    #[inline(always)]
    fn affect(
        &mut self,
        target: UnitId,
        action: &'g Action,
        trigger: &'g Trigger,
        firing: &mut Firing<'_, 'g>,
    ) {
        if self.state[target].is_fainted() && skips_fainted(action) {
            return;
        }
        firing.frame[Role::Recipient] = Some(target);
        #[expect(clippy::wildcard_enum_match_arm, reason = "`affect_otherwise` lists the rest")]
        match action {
            Action::Damage { amount } => {
                if let amount @ 1.. = self.amount(amount, firing.frame)
                    && !self.try_plain_damage(target, amount, firing.owner, firing.credit(trigger))
                {
                    self.hurt(target, amount, &firing.origin(trigger));
                }
            }
            Action::Heal { amount } => {
                let amount = self.amount(amount, firing.frame);
                self.heal(target, amount, firing.owner, firing.credit(trigger))
            }
            Action::StatStage { stat, stages } => {
                let stages = self.amount(stages, firing.frame);
                self.change_stage(target, *stat, stages, firing.owner);
            }
            _ => self.affect_otherwise(target, action, trigger, firing),
        }
    }

    /// The rarer actions, kept apart so that the common ones need only a small stack frame.
    #[inline(never)]
    fn affect_otherwise(
        &mut self,
        target: UnitId,
        action: &'g Action,
        trigger: &'g Trigger,
        firing: &mut Firing<'_, 'g>,
    ) {
        let (owner, frame) = (firing.owner, &*firing.frame);
        let fill = |state: &State| firing.fill(state, trigger);
        let mut failed = false;
        match action {
            Action::Damage { .. } | Action::Heal { .. } | Action::StatStage { .. } => {}
            Action::Shield { amount } => {
                if let amount @ 1.. = self.amount(amount, frame) {
                    self.state[target].health.shield =
                        self.state[target].health.shield.saturating_add(amount);
                    self.note(Note::Shielded { unit: target, amount });
                }
            }
            Action::SetHp { amount } => {
                let hp = self.amount(amount, frame);
                self.set_hp(target, hp, firing.origin(trigger));
            }
            Action::SwapHp => self.swap_hp(target, firing.origin(trigger)),
            Action::DrainHp { amount } => {
                let amount = self.amount(amount, frame);
                self.drain(target, amount, owner, firing.credit(trigger));
            }
            Action::Attack { power, element, category } => {
                let power = self.eval(power, frame);
                self.attack(target, power, (*element, *category), trigger, firing);
            }
            Action::Revive { amount, message } => {
                let (hp, wording) = (self.amount(amount, frame), self.wording_of(message.as_ref(), fill));
                self.revive(Revival {
                    unit: target,
                    hp,
                    source: owner,
                    credit: firing.credit(trigger),
                    wording,
                });
            }
            Action::PreventRevive { message } => {
                if !std::mem::replace(&mut self.state[target].health.revive_blocked, true) {
                    self.tell(Note::ReviveBlocked { unit: target }, self.wording_of(message.as_ref(), fill));
                }
            }
            Action::ApplyStatus(effect) => {
                let outer =
                    self.set_roller(owner, Some(target), self.game.statuses[effect.status].passive.label);
                failed = !self.apply_status_by_effect(target, effect, trigger, firing);
                self.restore_roller(outer);
            }
            Action::RemoveStatus { filter } => self.remove_statuses(target, *filter),
            Action::TransferStatus(transfer) => self.transfer_statuses(target, transfer, trigger, firing),
            Action::ChangeCounter { status, amount } => {
                let amount = self.amount(amount, frame);
                self.change_counter(target, &self.game.statuses[*status], amount);
            }
            Action::RemoveStacks { group, most } => {
                let most = most.as_ref().map_or(i32::MAX, |most| self.amount(most, frame));
                self.remove_stacks(target, *group, most);
            }
            Action::Arc(arc) => self.arc(target, arc, trigger, firing),
            Action::CopyStages { to } => {
                let receivers = self.select_living(*to, owner, frame);
                self.walk(receivers, |battle, receiver| battle.copy_stages(target, receiver));
            }
            Action::DecayStages => self.decay_stages(target),
            Action::ClearStages => self.clear_stages(target),
            Action::SetStat { stat, value } => self.set_stat(target, *stat, value, frame),
            Action::CopyTypes => self.copy_types(owner, target),
            Action::Transform { pp } => {
                let pp = pp.as_ref().map_or(i32::MAX, |pp| self.amount(pp, frame));
                failed = !self.transform(owner, target, pp);
            }
            Action::CopyMove { pick } => failed = !self.copy_move(owner, target, *pick, frame),
            Action::CallMove { pick } => failed = !self.call_move(owner, target, *pick, frame),
            Action::Gauge { percent } => {
                let percent = self.eval(percent, frame);
                self.move_bar(target, percent);
            }
            Action::Cooldown { turns, which } => {
                let turns = self.amount(turns, frame);
                self.change_cooldowns([owner, target], *which, turns);
            }
            Action::ChangePp { amount, which } => {
                let amount = self.amount(amount, frame);
                failed = !self.change_pp([owner, target], *which, amount);
            }
            Action::ChangeResource { resource, amount } => {
                let amount = self.amount(amount, frame);
                self.change_resource(target, *resource, amount, owner);
            }
            Action::ChangeType { element } => {
                self.change_type(target, element.or(frame.in_play.and_then(|in_play| in_play.element)));
            }
            Action::ConsumeItem { message } => {
                if let Some(item) = self.state[target].item.filter(|item| !item.is_permanent) {
                    let wording = self
                        .wording_of(message.as_ref(), |state| Fill { item: Some(item.label), ..fill(state) });
                    self.set_item(target, None);
                    self.tell(Note::ItemConsumed { unit: target, item }, wording);
                }
            }
            Action::UseMove(effect) => self.use_move_now(target, effect, trigger, firing),
            Action::Summon { summon, count } => {
                let count = self.amount(count, frame);
                failed = !self.state[target].is_active()
                    || !self.summon(target, &self.game.rules.summons[*summon], count);
            }
            Action::ExtraTurn => failed = !self.grant_extra_turn(target),
            Action::ForceSwitch => failed = !self.switch_by_effect(target, true, Passed::default()),
            &Action::SwitchOut { passes_stages: stages, passes_flag: flag } => {
                failed = !self.switch_by_effect(target, false, Passed { stages, flag })
            }
            Action::StealItem => failed = self.state[owner].item.is_some() || !self.swap_items(owner, target),
            Action::SwapItems => failed = !self.swap_items(owner, target),
        }
        if failed {
            self.report_failure(target, trigger, firing);
        }
    }

    /// Runs an effect of a status or a field whose strength is not 1. False if it is to run as written.
    #[cold]
    #[inline(never)]
    fn run_at_strength(
        &mut self,
        effect: &'g Effect,
        trigger: &'g Trigger,
        firing: &mut Firing<'_, 'g>,
    ) -> bool {
        let strength = firing.strength;
        match effect {
            Effect::Each(selector, action) => {
                return self.affect_at_strength(*selector, action, trigger, firing);
            }
            Effect::MultiplyDamage { factor } => {
                let factor = libm::pow(self.eval(factor, firing.frame), strength);
                self.multiply_damage(if factor.is_finite() { factor } else { 1.0 }, trigger, firing);
            }
            // These have no size, so they are either skipped or run whole.
            Effect::CancelAction { .. } | Effect::Prevent { .. } => return strength <= 0.0,
            Effect::BalanceHp { .. }
            | Effect::ModifyValue { .. }
            | Effect::ReflectMove
            | Effect::RefreshTerm { .. }
            | Effect::StopHits
            | Effect::SetLastDamage { .. }
            | Effect::Message { .. }
            | Effect::SetField(_)
            | Effect::RemoveField { .. }
            | Effect::Delay(_) => return false,
        }
        true
    }

    /// The same for an action.
    fn affect_at_strength(
        &mut self,
        selector: Selector,
        action: &'g Action,
        trigger: &'g Trigger,
        firing: &mut Firing<'_, 'g>,
    ) -> bool {
        let (owner, strength, origin) = (firing.owner, firing.strength, firing.origin(trigger));
        let mut for_each_target = |amount: &Expr, apply: &dyn Fn(&mut Self, UnitId, f64)| {
            let targets = self.select_living(selector, owner, firing.frame);
            self.walk(targets, |battle, target| {
                firing.frame[Role::Recipient] = Some(target);
                let amount = math::floor(battle.eval(amount, firing.frame));
                if !battle.state[target].is_fainted() {
                    apply(battle, target, amount);
                }
            });
            true
        };
        match action {
            Action::Damage { amount } => for_each_target(amount, &|battle, target, amount| {
                battle.shift_hp(target, -amount.max(0.0) * strength, &origin)
            }),
            Action::Heal { amount } => for_each_target(amount, &|battle, target, amount| {
                battle.shift_hp(target, amount.max(0.0) * strength, &origin)
            }),
            Action::StatStage { stat, stages } => for_each_target(stages, &|battle, target, stages| {
                battle.change_stage(target, *stat, (stages * strength) as i32, owner)
            }),
            Action::ApplyStatus(_) | Action::Attack { .. } => strength <= 0.0,
            Action::Shield { .. }
            | Action::SetHp { .. }
            | Action::SwapHp
            | Action::DrainHp { .. }
            | Action::Revive { .. }
            | Action::PreventRevive { .. }
            | Action::RemoveStatus { .. }
            | Action::TransferStatus(_)
            | Action::ChangeCounter { .. }
            | Action::RemoveStacks { .. }
            | Action::Arc(_)
            | Action::CopyStages { .. }
            | Action::DecayStages
            | Action::ClearStages
            | Action::SetStat { .. }
            | Action::CopyTypes
            | Action::Transform { .. }
            | Action::CopyMove { .. }
            | Action::CallMove { .. }
            | Action::Gauge { .. }
            | Action::Cooldown { .. }
            | Action::ChangePp { .. }
            | Action::ChangeResource { .. }
            | Action::ChangeType { .. }
            | Action::ConsumeItem { .. }
            | Action::UseMove(_)
            | Action::Summon { .. }
            | Action::ExtraTurn
            | Action::ForceSwitch
            | Action::StealItem
            | Action::SwapItems
            | Action::SwitchOut { .. } => false,
        }
    }

    /// Stops the move, the hit or the status that the event is about.
    fn cancel(&mut self, message: Option<&'g Message>, trigger: &'g Trigger, firing: &mut Firing<'_, 'g>) {
        let wording = self.wording_of(message, |state| firing.fill(state, trigger));
        self.remark(Remark::Stopped { owner: firing.owner });
        (firing.cancelled_by, firing.cancel_wording) = (Some(trigger), wording.or(firing.cancel_wording));
    }

    #[inline(always)]
    fn multiply_damage(&mut self, factor: f64, trigger: &Trigger, firing: &mut Firing<'_, 'g>) {
        let from = firing.frame[Local::Damage];
        firing.multiply(factor);
        if factor <= 0.0 {
            self.remark(Remark::Stopped { owner: firing.owner });
        }
        self.tell_adjustment(trigger, firing.owner, [from, firing.frame[Local::Damage]]);
    }

    /// Tells of a number that an ability, an item, a status or a field has changed, which no other note shows.
    #[inline(always)]
    fn tell_adjustment(&mut self, trigger: &Trigger, unit: UnitId, [from, to]: [f64; 2]) {
        if O::READS_MESSAGES
            && trigger.holder != Holder::Move
            && from != to
            && let Some(value) = trigger.event.adjusts()
        {
            self.note(Note::Adjusted { unit, value, from, to });
        }
    }

    /// Only a move that deals no damage says that one of its effects failed.
    fn report_failure(&mut self, unit: UnitId, trigger: &Trigger, firing: &Firing) {
        if firing.credit(trigger).own_move.is_some_and(|def| !def.deals_damage) {
            self.note(Note::Failed { unit });
        }
    }

    #[inline(always)]
    pub(crate) fn amount(&mut self, expr: &Expr, frame: &Frame<'g>) -> i32 {
        math::whole(self.eval(expr, frame))
    }

    /// Lists the living monsters that a selector picks.
    pub(crate) fn select_living(
        &mut self,
        selector: Selector,
        viewer: UnitId,
        frame: &Frame,
    ) -> Range<usize> {
        self.list(|state, dice, list| {
            let start = list.len();
            state.list_selected(selector, viewer, frame, dice, list);
            // A selector picks either all living monsters or all fainted ones.
            if list.get(start).is_some_and(|&first| state[first].is_fainted()) {
                list.truncate(start);
            }
        })
    }

    pub(crate) fn first_selected(
        &mut self,
        selector: Selector,
        viewer: UnitId,
        frame: &Frame,
    ) -> Option<UnitId> {
        let selected = self.select_living(selector, viewer, frame);
        self.lists.drain(selected).next()
    }
}

#[cold]
fn skips_fainted(action: &Action) -> bool {
    action.kind().facts().on_fainted == OnFainted::Skips
}
