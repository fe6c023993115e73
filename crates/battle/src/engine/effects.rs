//! Runs a list of effects: picks each one's targets, works out its numbers, and hands it on.

use std::ops::Range;

use tiltyard_game::ir::{Action, Effect, Expr, Local, SetField, Trigger, TypeId, math};
use tiltyard_game::vocabulary::{Event, Holder, Role, Selector, TurnSystem};

use super::events::Firing;
use super::health::Blow;
use super::modify::STATUS_CHANCE;
use super::statuses::{Applied, Dose, Term};
use super::unit::Revival;
use super::{Battle, Chooser, Fill, Frame, Note, Observer, State, UnitId};

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Counts one firing of `trigger`, and runs these effects of it.
    #[inline(always)]
    pub(super) fn run_effects(
        &mut self,
        effects: &'g [Effect],
        trigger: &'g Trigger,
        firing: &mut Firing<'_, 'g>,
    ) {
        match effects {
            _ if !self.spend() => {}
            [only] => self.run_effect(only, trigger, firing),
            _ => self.run_each(effects, trigger, firing),
        }
        self.leave_trail(Some(trigger.span));
    }

    #[inline(never)]
    fn run_each(&mut self, effects: &'g [Effect], trigger: &'g Trigger, firing: &mut Firing<'_, 'g>) {
        effects.iter().for_each(|effect| self.run_effect(effect, trigger, firing));
    }

    #[inline(always)]
    fn run_effect(&mut self, effect: &'g Effect, trigger: &'g Trigger, firing: &mut Firing<'_, 'g>) {
        if !self.spend() || (firing.strength != 1.0 && self.run_altered(effect, trigger, firing)) {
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
    #[cold]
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
            Effect::BalanceHp(selector) => self.balance_hp(*selector, firing.frame, blow(trigger, firing)),
            Effect::MultiplyDamage(factor) => {
                let factor = self.eval(factor, firing.frame);
                firing.multiply(factor);
            }
            Effect::SetValue(value, reason) => {
                let (from, to) = (firing.frame[Local::Subject], self.eval(value, firing.frame));
                if !to.is_nan() && to != from {
                    firing.frame[Local::Subject] = to;
                    reason.inspect(|&reason| {
                        self.note(Note::Modified { unit: owner, by: trigger.holder_label, reason, from, to })
                    });
                }
            }
            Effect::Reflect => firing.is_reflected = true,
            Effect::Cancel(message) => {
                let wording = self.word(message.as_ref(), |state| firing.fill(state, trigger));
                (firing.cancelled_by, firing.cancel_wording) =
                    (Some(trigger.holder), wording.or(firing.cancel_wording));
                if trigger.event != Event::ModifyDamageTaken {
                    firing.frame[Local::Subject] = 1.0;
                }
            }
            Effect::Say(message) => self.say(Some(message), trigger, firing),
            Effect::SetField(effect) => self.set_field_by_effect(effect, trigger, firing),
            Effect::RemoveField { filter, side, message } => {
                let wording = self.word(message.as_ref(), |state| firing.fill(state, trigger));
                self.remove_fields(*filter, *side, owner, wording);
            }
            Effect::Delay(delay) => self.schedule(delay, trigger, firing),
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
        if self.state[target].is_fainted()
            && !matches!(
                action,
                Action::Revive(..) | Action::PreventRevive(_) | Action::Drain(_) | Action::Arc(_)
            )
        {
            return;
        }
        firing.frame[Role::Recipient] = Some(target);
        match action {
            Action::Damage(amount) => {
                if let amount @ 1.. = self.amount(amount, firing.frame)
                    && !self.graze(target, amount, firing.owner, firing.credit(trigger))
                {
                    self.hurt(target, amount, &blow(trigger, firing));
                }
            }
            Action::Heal(amount) => {
                let amount = self.amount(amount, firing.frame);
                self.mend(target, amount, firing.owner, firing.credit(trigger))
            }
            Action::StatStage(stat, stages) => {
                let stages = self.amount(stages, firing.frame);
                self.change_stage(target, *stat, stages, firing.owner);
            }
            _ => self.affect_otherwise(target, action, trigger, firing),
        }
    }

    /// The rarer actions, kept apart so that the common ones need only a small stack frame.
    #[cold]
    #[inline(never)]
    fn affect_otherwise(
        &mut self,
        target: UnitId,
        action: &'g Action,
        trigger: &'g Trigger,
        firing: &mut Firing<'_, 'g>,
    ) {
        let (owner, frame, by_move) = (firing.owner, &*firing.frame, trigger.holder == Holder::Move);
        let fill = |state: &State| firing.fill(state, trigger);
        let mut failed = false;
        match action {
            Action::Damage(_) | Action::Heal(_) | Action::StatStage(..) => {}
            Action::Shield(amount) => {
                if let amount @ 1.. = self.amount(amount, frame) {
                    self.state[target].shield = self.state[target].shield.saturating_add(amount);
                    self.note(Note::Shielded { unit: target, amount });
                }
            }
            Action::SetHp(hp) => {
                let hp = self.amount(hp, frame);
                self.set_hp(target, hp, blow(trigger, firing));
            }
            Action::SwapHp => self.swap_hp(target, blow(trigger, firing)),
            Action::Attack { power, element, category } => {
                let power = self.eval(power, frame);
                self.attack(target, power, (*element, *category), trigger, firing);
            }
            Action::ApplyStatus { status, chance, duration, stacks, counter, category, message } => {
                let status = &self.game.statuses[*status];
                let comes_up = if self.game.heard.has_any(STATUS_CHANCE) {
                    self.rolls_for_status(status, chance, [owner, target], frame)
                } else {
                    self.rolls(chance, frame)
                };
                self.tell_rolls(Some(status.passive.label));
                failed = !comes_up || {
                    let mut dose = self.dose(duration, stacks, firing);
                    dose.counter = counter.as_ref().map(|counter| self.amount(counter, frame));
                    dose.amount = status
                        .per_stack
                        .as_ref()
                        .map(|_| self.new_stack_amount(status, target, *category, firing));
                    dose.wording = self.word(message.as_ref(), |state| Fill {
                        status: Some(status.passive.label),
                        ..fill(state)
                    });
                    self.apply_status(target, status, dose, by_move) == Applied::No
                };
            }
            Action::RemoveStatus(filter) => self.remove_statuses(target, *filter),
            Action::TransferStatus(transfer) => self.transfer_statuses(target, transfer, firing, by_move),
            Action::CopyStages { to } => {
                let receivers = self.select_living(*to, owner, frame);
                receivers.clone().for_each(|at| self.copy_stages(target, self.lists[at]));
                self.lists.truncate(receivers.start);
            }
            Action::Gauge(percent) => {
                let percent = self.eval(percent, frame);
                self.move_bar(target, percent);
            }
            Action::Cooldown(turns, which) => {
                let turns = self.amount(turns, frame);
                self.change_cooldowns([owner, target], *which, turns);
            }
            Action::Pp(amount, which) => {
                let amount = self.amount(amount, frame);
                failed = !self.change_pp([owner, target], *which, amount);
            }
            Action::Drain(amount) => {
                let amount = self.amount(amount, frame);
                self.drain(target, amount, owner, firing.credit(trigger));
            }
            Action::Resource(resource, amount) => {
                let amount = self.amount(amount, frame);
                self.change_resource(target, *resource, amount, owner);
            }
            Action::Counter(status, amount) => {
                let amount = self.amount(amount, frame);
                self.change_counter(target, &self.game.statuses[*status], amount);
            }
            Action::RemoveStacks(holding, most) => {
                let most = most.as_ref().map_or(i32::MAX, |most| self.amount(most, frame));
                self.remove_stacks(target, *holding, most);
            }
            Action::Arc(arc) => self.arc(target, arc, trigger, firing),
            Action::Summon(summon, count) => {
                let count = self.amount(count, frame);
                failed = !self.state[target].is_active()
                    || !self.summon(target, &self.game.rules.summons[*summon], count);
            }
            Action::DecayStages => self.decay_stages(target),
            Action::ChangeType(element) => {
                self.change_type(target, element.or(frame.in_play.and_then(|it| it.element)));
            }
            Action::ConsumeItem(message) => {
                if let Some(item) = self.state[target].item.filter(|item| !item.is_permanent) {
                    let wording =
                        self.word(message.as_ref(), |state| Fill { item: Some(item.label), ..fill(state) });
                    self.state[target].item = None;
                    self.state[target].holdings_changed();
                    self.tell(Note::ItemConsumed { unit: target, item }, wording);
                }
            }
            Action::Revive(hp, message) => {
                let (hp, wording) = (self.amount(hp, frame), self.word(message.as_ref(), fill));
                self.revive(Revival {
                    unit: target,
                    hp,
                    source: owner,
                    credit: firing.credit(trigger),
                    wording,
                });
            }
            Action::PreventRevive(message) => {
                if !std::mem::replace(&mut self.state[target].revive_blocked, true) {
                    self.tell(Note::ReviveBlocked { unit: target }, self.word(message.as_ref(), fill));
                }
            }
            Action::UseMove(effect) => self.use_move_now(target, effect, trigger, firing),
            Action::ExtraTurn => failed = !self.grant_extra_turn(target),
            Action::ForceSwitch => failed = !self.switch_by_effect(target, true),
            Action::SwitchOut => failed = !self.switch_by_effect(target, false),
        }
        if failed {
            self.report_failure(target, trigger, firing);
        }
    }

    fn set_field_by_effect(&mut self, effect: &'g SetField, trigger: &'g Trigger, firing: &Firing<'_, 'g>) {
        let mut changed = false;
        if self.rolls(&effect.chance, firing.frame) {
            let mut dose = self.dose(&effect.duration, &effect.stacks, firing);
            dose.wording = self.word(effect.message.as_ref(), |state| firing.fill(state, trigger));
            let def = &self.game.fields[effect.field];
            for place in State::places_of(def, effect.side, self.state[firing.owner].side) {
                changed |= (effect.renews || self.state.field_at(def, place).is_none())
                    && self.set_field(def, place, dose);
            }
        }
        if !changed {
            self.report_failure(firing.owner, trigger, firing);
        }
    }

    fn move_bar(&mut self, target: UnitId, percent: f64) {
        let rules = &self.game.rules;
        if rules.turn_system == TurnSystem::ActionBar && percent.abs() > 0.0 {
            let unit = &mut self.state[target];
            unit.bar = math::within(unit.bar + percent * rules.bar_size / 100.0, rules.bar_size);
            self.note(Note::BarMoved { unit: target, percent });
        }
    }

    fn change_type(&mut self, target: UnitId, element: Option<TypeId>) {
        let unit = &mut self.state[target];
        let Some(element) = element.filter(|&it| unit.is_active() && unit.types() != [it]) else { return };
        unit.assume_type(self.game, Some(element));
        self.note(Note::TypeChanged { unit: target, element });
    }

    /// Only a move that deals no damage says that one of its effects failed.
    fn report_failure(&mut self, unit: UnitId, trigger: &Trigger, firing: &Firing) {
        if firing.credit(trigger).is_some_and(|def| !def.deals_damage) {
            self.note(Note::Failed { unit });
        }
    }

    fn dose(&mut self, duration: &Option<Expr>, stacks: &Expr, firing: &Firing<'_, 'g>) -> Dose<'g> {
        let term = duration.as_ref().map_or(Term::Own, |turns| Term::Turns(self.amount(turns, firing.frame)));
        Dose {
            source: Some(firing.owner),
            term,
            stacks: self.amount(stacks, firing.frame),
            counter: None,
            amount: None,
            wording: None,
        }
    }

    #[inline(always)]
    fn amount(&mut self, expr: &Expr, frame: &Frame<'g>) -> i32 {
        math::whole(self.eval(expr, frame))
    }

    /// Lists the living monsters that a selector picks.
    pub(super) fn select_living(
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

    pub(super) fn first_selected(
        &mut self,
        selector: Selector,
        viewer: UnitId,
        frame: &Frame,
    ) -> Option<UnitId> {
        let selected = self.select_living(selector, viewer, frame);
        self.lists.drain(selected).next()
    }
}

/// An effect's change of HP, which carries the move only if the trigger is the move's own.
#[inline(always)]
pub(super) fn blow<'g>(trigger: &Trigger, firing: &Firing<'_, 'g>) -> Blow<'g> {
    let in_play = firing.frame.in_play.filter(|_| trigger.holder == Holder::Move).map(|it| it.unfixed());
    Blow { source: firing.owner, in_play, credit: firing.credit(trigger), pierces: false }
}
