//! The worth of a move's triggers, effect by effect.

use tiltyard_battle::engine::{Expected, Frame, State, UnitId};
use tiltyard_game::ir::{Action, ApplyStatus, Arc, Effect, Local, Move, StatId, Summon, Trigger, math};
use tiltyard_game::vocabulary::{Event, FieldSide, Role, Selector, TransferMode};

use super::Evaluator;
use super::weights::*;

impl<'g> Evaluator<'_, 'g> {
    #[inline(always)]
    pub(super) fn of_triggers(
        &mut self,
        def: &'g Move,
        event: Event,
        frame: impl FnOnce() -> Frame<'g>,
    ) -> f64 {
        if def.triggers.events.has(event) { self.of_each(def.triggers.on(event), &mut frame()) } else { 0.0 }
    }

    pub(super) fn of_each(&mut self, triggers: &'g [Trigger], frame: &mut Frame<'g>) -> f64 {
        let worths =
            triggers.iter().map(|trigger| match self.state.firing_chance(trigger, self.user, frame) {
                0.0 => 0.0,
                chance => chance * self.of_effects(&trigger.effects, frame),
            });
        worths.sum()
    }

    fn of_effects(&mut self, effects: &'g [Effect], frame: &mut Frame<'g>) -> f64 {
        effects.iter().map(|effect| self.of_effect(effect, frame)).sum()
    }

    fn of_effect(&mut self, effect: &'g Effect, frame: &mut Frame<'g>) -> f64 {
        let (state, side, start) = (self.state, self.state[self.user].side, self.stack.len());
        match effect {
            Effect::Each(selector, Action::Arc(arc)) => {
                state.list_selected(*selector, self.user, frame, &mut Expected, self.stack);
                self.sum_from(start, |evaluator, first| evaluator.of_arc(arc, first, frame))
            }
            Effect::Each(selector, action) if let Some(target) = state.role(*selector, self.user, frame) => {
                frame[Role::Recipient] = Some(target);
                self.side_sign(target) * self.benefit(action, target, frame)
            }
            Effect::Each(selector, action) => {
                state.list_selected(*selector, self.user, frame, &mut Expected, self.stack);
                self.sum_from(start, |evaluator, target| {
                    frame[Role::Recipient] = Some(target);
                    evaluator.side_sign(target) * evaluator.benefit(action, target, frame)
                })
            }
            Effect::BalanceHp { group: selector } => {
                state.list_selected(*selector, self.user, frame, &mut Expected, self.stack);
                let group = &self.stack[start..];
                let mean =
                    group.iter().map(|&unit| state[unit].hp_fraction()).sum::<f64>() / group.len() as f64;
                self.sum_from(start, |evaluator, unit| {
                    evaluator.side_sign(unit)
                        * evaluator.of_hp(unit, mean * f64::from(state[unit].health.max_hp))
                })
            }
            Effect::SetField(effect) => {
                let def = &state.game.fields[effect.field];
                let is_new = |place| {
                    state
                        .field_at(def, place)
                        .is_none_or(|field| field.instance.stacks < def.lasting.max_stacks)
                };
                let worth = if State::places_of(def, effect.side, side).any(is_new) {
                    NEW_FIELD * self.turn_worth(self.user)
                } else {
                    FAILURE
                };
                worth * self.chance(&effect.chance, frame)
            }
            Effect::RemoveField { filter, side: from, .. } => {
                let removed =
                    state.fields.iter().filter(|field| state.is_removed_by(field, *filter, *from, side));
                let is_own = |setter: Option<UnitId>| {
                    setter.map_or(*from == FieldSide::Both, |setter| state[setter].side == side)
                };
                removed.map(|field| if is_own(field.instance.source) { -FIELD / 2.0 } else { FIELD }).sum()
            }
            Effect::Delay(delay) => DELAYED * self.of_effects(&delay.effects, frame),
            Effect::MultiplyDamage { .. }
            | Effect::ModifyValue { .. }
            | Effect::CancelAction { .. }
            | Effect::Prevent { .. }
            | Effect::ReflectMove
            | Effect::RefreshTerm { .. }
            | Effect::StopHits
            | Effect::SetLastDamage { .. }
            | Effect::Message { .. } => 0.0,
        }
    }

    /// What an action is worth to the monster that it is done to.
    fn benefit(&self, action: &'g Action, id: UnitId, frame: &Frame<'g>) -> f64 {
        let (state, unit, user) = (self.state, &self.state[id], &self.state[self.user]);
        let (hp, max_hp) = (f64::from(unit.health.hp), f64::from(unit.health.max_hp));
        let amount = |amount| math::floor(self.eval(amount, frame)).max(0.0);
        let stages = || unit.stats.iter().map(|stat| f64::from(stat.stage)).sum::<f64>().clamp(-4.0, 4.0);
        match action {
            Action::Revive { amount: hp, .. } if unit.can_be_revived() => {
                KNOCK_OUT + (amount(hp) / max_hp).min(1.0)
            }
            _ if unit.is_fainted() => 0.0,
            Action::Damage { amount: damage } => -self.harm(id, amount(damage)),
            Action::Heal { .. } if unit.health.hp == unit.health.max_hp => FAILURE,
            Action::Heal { amount: healing } => self.of_hp(id, hp + amount(healing)),
            Action::SetHp { amount: to } => self.of_hp(id, amount(to)),
            Action::SwapHp => {
                let own = self.of_hp(self.user, unit.hp_fraction() * f64::from(user.health.max_hp));
                self.of_hp(id, user.hp_fraction() * max_hp) + self.side_sign(id) * own
            }
            Action::Shield { amount: shield } => {
                SHIELD * (amount(shield) / max_hp).min(0.5)
                    / (1.0 + 8.0 * f64::from(unit.health.shield) / max_hp)
            }
            Action::Attack { power, element, category } => {
                let Some(current) = frame.in_play else { return 0.0 };
                let strike = state.attack_in_play(current, amount(power), (*element, *category));
                -self.harm(
                    id,
                    state.expected_hit_damage(
                        self.user,
                        id,
                        &mut state.strike_frame(self.user, id, strike, 1),
                    ),
                )
            }
            Action::ApplyStatus(effect) => {
                let ApplyStatus { status, chance, stacks, category, .. } = &**effect;
                let status = &state.game.statuses[*status];
                let chance =
                    state.expected_status_chance(status, 100.0 * self.chance(chance, frame), [self.user, id]);
                chance * self.of_new_status(id, status, (amount(stacks), *category), frame)
            }
            Action::RemoveStacks { group, most } => {
                self.of_removal(id, *group, most.as_ref().map_or(f64::INFINITY, amount))
            }
            Action::Summon { summon, count } => {
                self.of_summons(id, &state.game.rules.summons[*summon], amount(count))
            }
            Action::RemoveStatus { filter } => -unit
                .statuses
                .iter()
                .filter(|held| state.matches(*filter, held.def))
                .map(|held| self.of_held(id, held))
                .sum::<f64>(),
            Action::TransferStatus(transfer) => {
                let moved = unit.statuses.iter().find(|held| state.matches(transfer.filter, held.def));
                let share = if transfer.mode == TransferMode::Steal { 2.0 } else { 1.0 };
                moved.map_or(0.0, |held| -share * self.of_held(id, held))
            }
            Action::StatStage { stat, stages } => {
                self.of_stages(id, *stat, math::whole(self.eval(stages, frame)))
            }
            Action::CopyStages { .. } => {
                let lead = unit
                    .stats
                    .iter()
                    .zip(user.stats.iter())
                    .map(|(theirs, own)| f64::from(theirs.stage) - f64::from(own.stage));
                self.side_sign(id) * STAGE * lead.sum::<f64>().clamp(-4.0, 4.0)
            }
            Action::Gauge { percent } if state.game.rules.scheduler.action_bar().is_some() => {
                self.turn_worth(id) * (self.eval(percent, frame) / 100.0).clamp(-1.0, 1.0)
            }
            Action::DrainHp { amount: healing } => {
                self.side_sign(id) * self.of_hp(self.user, f64::from(user.health.hp) + amount(healing))
            }
            Action::ChangeResource { resource, amount: change } => {
                self.of_resource(id, *resource, math::floor(self.eval(change, frame)))
            }
            Action::ChangePp { amount: uses, .. } => 0.01 * self.eval(uses, frame).clamp(-5.0, 5.0),
            Action::Cooldown { turns, .. } if state.game.rules.moves.cooldowns => {
                -COOLDOWN_TURN * self.turn_worth(id) * self.eval(turns, frame).clamp(-2.0, 2.0)
            }
            Action::ConsumeItem { .. } if unit.item.is_some_and(|item| !item.is_permanent) => -ITEM,
            Action::UseMove(_) => EXTRA_MOVE * self.turn_worth(id),
            Action::ExtraTurn if state.may_get_extra_turn(id) => self.turn_worth(id),
            Action::StealItem if user.item.is_none() && unit.item.is_some_and(|item| !item.is_permanent) => {
                -2.0 * ITEM
            }
            Action::SwitchOut { passes_stages: true, .. } if state.bench(unit.side).next().is_some() => 0.0,
            Action::ForceSwitch | Action::SwitchOut { .. } if state.bench(unit.side).next().is_some() => {
                -0.5 * STAGE * stages()
            }
            Action::ClearStages => -STAGE * stages(),
            // These are for the user, whoever it takes the move or the form from.
            Action::CallMove { .. } | Action::CopyMove { .. } | Action::Transform { .. } => {
                self.side_sign(id) * BORROWED_MOVE
            }
            // These would do nothing here.
            Action::Revive { .. }
            | Action::Gauge { .. }
            | Action::Cooldown { .. }
            | Action::ConsumeItem { .. }
            | Action::ExtraTurn
            | Action::ForceSwitch
            | Action::StealItem
            | Action::SwitchOut { .. } => 0.0,
            // `of_effect` has the worth of an arc, which goes on past its target.
            Action::Arc(_) => 0.0,
            // These are not given a worth.
            Action::PreventRevive { .. }
            | Action::ChangeCounter { .. }
            | Action::DecayStages
            | Action::SetStat { .. }
            | Action::CopyTypes
            | Action::SwapItems
            | Action::ChangeType { .. } => 0.0,
        }
    }

    /// What an effect of a status's trigger is worth to its holder, if it runs so many times. `None` if that is
    /// not known.
    pub(super) fn of_status_effect(
        &self,
        effect: &Effect,
        event: Event,
        holder: UnitId,
        times: f64,
        frame: &Frame<'g>,
    ) -> Option<f64> {
        match effect {
            Effect::Each(Selector::Owner, action) => self.of_repeated(action, holder, times, frame),
            Effect::CancelAction { .. } => Some(-times.min(GUARD_HORIZON) * self.turn_worth(holder)),
            Effect::MultiplyDamage { factor } => {
                let damage = if event == Event::ModifyDamageDealt {
                    self.turn_worth(holder)
                } else {
                    -self.danger(holder)
                };
                Some(times * damage * (self.eval(factor, frame) - 1.0).clamp(-1.0, 1.0))
            }
            Effect::Each(..)
            | Effect::BalanceHp { .. }
            | Effect::ModifyValue { .. }
            | Effect::Prevent { .. }
            | Effect::ReflectMove
            | Effect::RefreshTerm { .. }
            | Effect::StopHits
            | Effect::SetLastDamage { .. }
            | Effect::Message { .. }
            | Effect::SetField(_)
            | Effect::RemoveField { .. }
            | Effect::Delay(_) => None,
        }
    }

    /// The same for an action on the holder itself.
    fn of_repeated(&self, action: &Action, holder: UnitId, times: f64, frame: &Frame<'g>) -> Option<f64> {
        match action {
            Action::Damage { amount } => {
                Some(-self.future_harm(holder, (times * self.eval(amount, frame)).min(self.hp_left(holder))))
            }
            Action::Heal { amount } => Some(self.of_hp(
                holder,
                f64::from(self.state[holder].health.hp) + times * self.eval(amount, frame).max(0.0),
            )),
            Action::StatStage { .. }
            | Action::Shield { .. }
            | Action::SetHp { .. }
            | Action::SwapHp
            | Action::DrainHp { .. }
            | Action::Attack { .. }
            | Action::Revive { .. }
            | Action::PreventRevive { .. }
            | Action::ApplyStatus(_)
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
            | Action::SwitchOut { .. } => None,
        }
    }

    fn of_arc(&mut self, arc: &'g Arc, first: UnitId, frame: &Frame<'g>) -> f64 {
        let (state, start, mut frame) = (self.state, self.stack.len(), *frame);
        let status = &state.game.statuses[arc.status];
        state.list_chain(
            first,
            status,
            frame.in_play.map_or(&state.game.blank_move, |in_play| in_play.def),
            arc.chains,
            self.stack,
        );
        self.sum_from(start, |evaluator, unit| {
            frame[Role::Recipient] = Some(unit);
            let held = state[unit].status(status).map_or(0.0, |held| held.instance.stacks.into());
            let spent = arc.stacks.as_ref().map_or(held, |most| evaluator.eval(most, &frame).min(held));
            -evaluator.side_sign(unit)
                * evaluator.harm(
                    unit,
                    evaluator
                        .eval(&arc.amount, &frame.with(Local::Spent, spent))
                        .min(evaluator.hp_left(unit)),
                )
        })
    }

    /// Each turn of a summon is worth the summoner's use of the summon's best move, scaled by their stats.
    fn of_summons(&self, summoner: UnitId, summon: &Summon, count: f64) -> f64 {
        let (state, game) = (self.state, self.state.game);
        let (count @ 1.0.., Some(enemy)) =
            (count.min(state.room_for_summons(summoner) as f64), state.enemies(summoner).next())
        else {
            return FAILURE;
        };
        let share = |stat| {
            math::within(
                state.summoned_stat(summoner, summon, stat) / state.stat(summoner, stat).max(1.0),
                4.0,
            )
        };
        let damages = summon.moves.iter().map(|&id| &game.moves[id]).filter_map(|def| {
            Some(share(game.categories[def.category].stats?.0) * state.rough_damage(summoner, enemy, def))
        });
        let turns = f64::from(summon.lasts.unwrap_or(i32::MAX).min(SUMMON_HORIZON));
        count * turns * damages.fold(0.0, f64::max) / f64::from(state[enemy].health.max_hp)
    }

    fn of_stages(&self, id: UnitId, stat: StatId, asked: i32) -> f64 {
        let (state, stages) = (self.state, &self.state.game.rules.stats.stages);
        let before = state[id].stats[stat].stage;
        let after = before.saturating_add(asked).clamp(stages.min, stages.max);
        if after == before {
            return self.side_sign(id) * FAILURE;
        }
        let [old, new] = [before, after].map(|stage| state.stage_multiplier(stage).max(1e-3));
        let rise = if new > old { (new / old - 1.0).min(1.0) } else { new / old - 1.0 };
        let turns = (self.hp_left(id) / f64::from(state[id].health.max_hp) / self.danger(id).max(1e-3) - 0.5)
            .clamp(0.0, STAGE_HORIZON);
        NEW_STAGE * rise * turns * self.of_doubling(id, stat)
    }
}
