//! The worth of a move's triggers, effect by effect.

use tiltyard_battle::engine::{Expected, Frame, State, UnitId};
use tiltyard_game::ir::{Action, Effect, Move, StatId, Trigger, math};
use tiltyard_game::vocabulary::{Event, FieldSide, Role, TransferMode, TurnSystem};

use super::Appraiser;
use super::weights::*;

impl<'g> Appraiser<'_, 'g> {
    #[inline(always)]
    pub(super) fn of_triggers(
        &mut self,
        def: &'g Move,
        event: Event,
        frame: impl FnOnce() -> Frame<'g>,
    ) -> f64 {
        if def.triggers.events.has(event) { self.of_each(def.triggers.on(event), &mut frame()) } else { 0.0 }
    }

    fn of_each(&mut self, triggers: &'g [Trigger], frame: &mut Frame<'g>) -> f64 {
        let worths = triggers.iter().map(|trigger| match self.state.odds(trigger, self.user, frame) {
            0.0 => 0.0,
            odds => odds * self.of_effects(&trigger.effects, frame),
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
                self.sum_from(start, |it, first| it.of_arc(arc, first, frame))
            }
            Effect::Each(selector, action) => {
                state.list_selected(*selector, self.user, frame, &mut Expected, self.stack);
                self.sum_from(start, |it, target| {
                    frame[Role::Recipient] = Some(target);
                    it.favour(target) * it.benefit(action, target, frame)
                })
            }
            Effect::BalanceHp(selector) => {
                state.list_selected(*selector, self.user, frame, &mut Expected, self.stack);
                let group = &self.stack[start..];
                let mean =
                    group.iter().map(|&unit| state[unit].hp_fraction()).sum::<f64>() / group.len() as f64;
                self.sum_from(start, |it, unit| {
                    it.favour(unit) * it.of_hp(unit, mean * f64::from(state[unit].max_hp))
                })
            }
            Effect::SetField(effect) => {
                let def = &state.game.fields[effect.field];
                let is_new = |place| {
                    state.field_at(def, place).is_none_or(|it| it.instance.stacks < def.lasting.max_stacks)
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
                    setter.map_or(*from == FieldSide::Both, |it| state[it].side == side)
                };
                removed.map(|field| if is_own(field.instance.source) { -FIELD / 2.0 } else { FIELD }).sum()
            }
            Effect::Delay(delay) => DELAYED * self.of_effects(&delay.effects, frame),
            Effect::MultiplyDamage(_)
            | Effect::SetValue(..)
            | Effect::Reflect
            | Effect::Cancel(_)
            | Effect::Say(_) => 0.0,
        }
    }

    /// What an action is worth to the monster that it is done to.
    fn benefit(&self, action: &'g Action, id: UnitId, frame: &Frame<'g>) -> f64 {
        let (state, unit, user) = (self.state, &self.state[id], &self.state[self.user]);
        let (hp, max_hp) = (f64::from(unit.hp), f64::from(unit.max_hp));
        let amount = |amount| math::floor(self.eval(amount, frame)).max(0.0);
        match action {
            Action::Revive(hp, _) if unit.can_be_revived() => KNOCK_OUT + (amount(hp) / max_hp).min(1.0),
            _ if unit.is_fainted() => 0.0,
            Action::Damage(damage) => -self.harm(id, amount(damage)),
            Action::Heal(_) if unit.hp == unit.max_hp => FAILURE,
            Action::Heal(healing) => self.of_hp(id, hp + amount(healing)),
            Action::SetHp(to) => self.of_hp(id, amount(to)),
            Action::SwapHp => {
                let own = self.of_hp(self.user, unit.hp_fraction() * f64::from(user.max_hp));
                self.of_hp(id, user.hp_fraction() * max_hp) + self.favour(id) * own
            }
            Action::Shield(shield) => {
                SHIELD * (amount(shield) / max_hp).min(0.5) / (1.0 + 8.0 * f64::from(unit.shield) / max_hp)
            }
            Action::Attack { power, element, category } => {
                let Some(current) = frame.in_play else { return 0.0 };
                let strike = state.attack_in_play(current, amount(power), (*element, *category));
                -self.harm(
                    id,
                    state.expected_damage(self.user, id, &mut state.strike_frame(self.user, id, strike, 1)),
                )
            }
            Action::ApplyStatus { status, chance, stacks, category, .. } => {
                let status = &state.game.statuses[*status];
                let chance =
                    state.foreseen_status_chance(status, 100.0 * self.chance(chance, frame), [self.user, id]);
                chance * self.of_new_status(id, status, (amount(stacks), *category), frame)
            }
            Action::RemoveStacks(holding, most) => {
                self.of_removal(id, *holding, most.as_ref().map_or(f64::INFINITY, amount))
            }
            Action::Summon(summon, count) => {
                self.of_summons(id, &state.game.rules.summons[*summon], amount(count))
            }
            Action::RemoveStatus(filter) => -unit
                .statuses
                .iter()
                .filter(|it| state.matches(*filter, it.def))
                .map(|it| self.of_held(id, it))
                .sum::<f64>(),
            Action::TransferStatus(transfer) => {
                let moved = unit.statuses.iter().find(|held| state.matches(transfer.filter, held.def));
                let share = if transfer.mode == TransferMode::Steal { 2.0 } else { 1.0 };
                moved.map_or(0.0, |held| -share * self.of_held(id, held))
            }
            Action::StatStage(stat, stages) => {
                self.of_stages(id, *stat, math::whole(self.eval(stages, frame)))
            }
            Action::CopyStages { .. } => {
                let lead = unit
                    .stats
                    .iter()
                    .zip(user.stats.iter())
                    .map(|(it, own)| f64::from(it.stage) - f64::from(own.stage));
                self.favour(id) * STAGE * lead.sum::<f64>().clamp(-4.0, 4.0)
            }
            Action::Gauge(percent) if state.game.rules.turn_system == TurnSystem::ActionBar => {
                self.turn_worth(id) * (self.eval(percent, frame) / 100.0).clamp(-1.0, 1.0)
            }
            Action::Drain(healing) => {
                self.favour(id) * self.of_hp(self.user, f64::from(user.hp) + amount(healing))
            }
            Action::Resource(resource, change) => {
                self.of_resource(id, *resource, math::floor(self.eval(change, frame)))
            }
            Action::Pp(uses, _) => 0.01 * self.eval(uses, frame).clamp(-5.0, 5.0),
            Action::Cooldown(turns, _) if state.game.rules.cooldowns => {
                -COOLDOWN_TURN * self.turn_worth(id) * self.eval(turns, frame).clamp(-2.0, 2.0)
            }
            Action::ConsumeItem(_) if unit.item.is_some_and(|it| !it.is_permanent) => -ITEM,
            Action::UseMove(_) => BORROWED_MOVE * self.turn_worth(id),
            Action::ExtraTurn if !state.had_extra_turn.contains(&id) => self.turn_worth(id),
            Action::ForceSwitch | Action::SwitchOut if state.bench(unit.side).next().is_some() => {
                -0.5 * STAGE
                    * unit.stats.iter().map(|stat| f64::from(stat.stage)).sum::<f64>().clamp(-4.0, 4.0)
            }
            _ => 0.0,
        }
    }

    fn of_stages(&self, id: UnitId, stat: StatId, asked: i32) -> f64 {
        let (state, stages) = (self.state, &self.state.game.rules.stages);
        let before = state[id].stats[stat].stage;
        let after = before.saturating_add(asked).clamp(stages.min, stages.max);
        if after == before {
            return self.favour(id) * FAILURE;
        }
        let [old, new] = [before, after].map(|stage| state.stage_multiplier(stage).max(1e-3));
        let rise = if new > old { (new / old - 1.0).min(1.0) } else { new / old - 1.0 };
        let turns = (self.hp_left(id) / f64::from(state[id].max_hp) / self.danger(id).max(1e-3) - 0.5)
            .clamp(0.0, STAGE_HORIZON);
        NEW_STAGE * rise * turns * self.of_doubling(id, stat)
    }
}
