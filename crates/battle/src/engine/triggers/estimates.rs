//! What triggers would make of a move, worked out without dice and without running them.

use tiltyard_game::ir::{Effect, Local, Move, Passive, Status, Trigger, Triggers, math};
use tiltyard_game::vocabulary::{Audience, Event};

use super::values::STATUS_CHANCE;
use crate::engine::{Detail, Expected, Frame, InPlay, Instance, State, UnitId};

impl<'g> State<'g> {
    /// The chance that a trigger fires.
    pub fn firing_chance(&self, trigger: &Trigger, owner: UnitId, frame: &Frame<'g>) -> f64 {
        if trigger.limit > 0 {
            self.read_fleeting();
        }
        if self[owner].firings.contains(&(trigger.key(), trigger.limit))
            || !trigger.conditions.iter().all(|condition| self.holds(condition, frame, &mut Expected))
        {
            return 0.0;
        }
        trigger
            .chance
            .as_ref()
            .map_or(1.0, |percent| math::within(self.eval(percent, frame, &mut Expected) / 100.0, 1.0))
    }

    /// Whether a trigger of the monster's, the move's or a field's listens to an event.
    #[inline(always)]
    pub fn hears_with(&self, owner: UnitId, event: Event, def: &Move) -> bool {
        (self[owner].passives.hears | self.fields.hears | def.triggers.events).has(event)
    }

    /// The same for `modifyDamageDealt`, whose triggers mostly ask for one type.
    #[inline(always)]
    pub fn may_boost(&self, user: UnitId, in_play: &InPlay) -> bool {
        let types = self[user].passives.boosted;
        (self.fields.hears | in_play.def.triggers.events).has(Event::ModifyDamageDealt)
            || match in_play.element {
                Some(element) => types.may_have(element),
                None => types.is_all(),
            }
    }

    /// Visits each effect that an event of `owner`'s may run, with the chance that it does.
    pub(crate) fn visit_likely_effects(
        &self,
        event: Event,
        owner: UnitId,
        def: &Move,
        frame: &mut Frame<'g>,
        mut visit: impl FnMut(&Effect, f64, &mut Frame<'g>),
    ) {
        let mut apply = |triggers: &Triggers, instance: Option<&Instance>, covered: bool| {
            for trigger in triggers.on(event) {
                if trigger.audience != Audience::All && (trigger.audience == Audience::Covered) != covered {
                    continue;
                }
                instance.into_iter().for_each(|instance| frame.set_instance(instance));
                if !frame.has_type_for(trigger) {
                    continue;
                }
                let likelihood = self.firing_chance(trigger, owner, frame);
                if likelihood > 0.0 {
                    trigger.effects.iter().for_each(|effect| visit(effect, likelihood, frame));
                }
            }
        };
        let (unit, listens) = (&self[owner], |passive: &Passive| passive.triggers.events.has(event));
        if def.triggers.events.has(event) {
            apply(&def.triggers, None, true);
        }
        if unit.passives.hears.has(event) {
            if unit.ability.is_some_and(listens)
                && let Some(ability) = self.working_ability(owner)
            {
                apply(&ability.triggers, None, true);
            }
            if unit.item.is_some_and(listens)
                && let Some(item) = self.working_item(owner)
            {
                apply(&item.triggers, None, true);
            }
            for held in unit.statuses.iter().filter(|held| listens(&held.def.passive)) {
                apply(&held.def.passive.triggers, Some(&held.instance), true);
            }
        }
        if self.fields.hears.has(event) {
            for field in self.fields.iter().filter(|field| listens(&field.def.passive)) {
                apply(&field.def.passive.triggers, Some(&field.instance), field.covers(unit.side));
            }
        }
    }

    /// What the triggers of a user, and then of its target, would make of a chance. From 0 to 1.
    #[inline(always)]
    pub(crate) fn expected_chance(
        &self,
        events: [Event; 2],
        [user, target]: [UnitId; 2],
        def: &Move,
        mut chance: f64,
        frame: &Frame<'g>,
    ) -> f64 {
        if self.game.heard.has_any(events) {
            for (event, (owner, other)) in events.into_iter().zip([(user, target), (target, user)]) {
                if self.hears_with(owner, event, def) {
                    chance = self.expected_value_in(
                        event,
                        owner,
                        def,
                        chance,
                        &mut frame.seen_by(owner, Some(other)),
                    );
                }
            }
        }
        math::within(chance, 1.0)
    }

    /// What the triggers of `owner` would make of a value.
    #[inline(always)]
    pub(crate) fn expected_value(
        &self,
        event: Event,
        owner: UnitId,
        def: &Move,
        value: f64,
        frame: &Frame<'g>,
    ) -> f64 {
        if self.hears_with(owner, event, def) {
            self.expected_value_in(event, owner, def, value, &mut { *frame })
        } else {
            value
        }
    }

    /// The same in a frame that it may change.
    fn expected_value_in(
        &self,
        event: Event,
        owner: UnitId,
        def: &Move,
        value: f64,
        frame: &mut Frame<'g>,
    ) -> f64 {
        frame[Local::Value] = value;
        self.visit_likely_effects(event, owner, def, frame, |effect, likelihood, frame| {
            if let Effect::ModifyValue { value, .. } = effect {
                frame[Local::Value] +=
                    likelihood * (self.eval(value, frame, &mut Expected) - frame[Local::Value]);
            }
        });
        frame[Local::Value]
    }

    /// What the triggers of its giver and its target would make of the chance of a status. From 0 to 1.
    pub fn expected_status_chance(
        &self,
        status: &Status,
        mut percent: f64,
        [giver, target]: [UnitId; 2],
    ) -> f64 {
        for (event, (owner, other)) in STATUS_CHANCE.into_iter().zip([(giver, target), (target, giver)]) {
            if (self[owner].passives.hears | self.fields.hears).has(event) {
                let mut frame = Frame::between(owner, Some(other)).about(Detail::of_status(status));
                percent = self.expected_value_in(event, owner, &self.game.blank_move, percent, &mut frame);
            }
        }
        math::within(percent / 100.0, 1.0)
    }

    /// Multiplies the frame's damage as the triggers of `owner` on one of the two modify events would.
    #[inline]
    pub(crate) fn expect_multipliers(&self, event: Event, owner: UnitId, def: &Move, frame: &mut Frame<'g>) {
        self.visit_likely_effects(event, owner, def, frame, |effect, likelihood, frame| {
            if let Effect::MultiplyDamage { factor } = effect {
                frame[Local::Damage] *= 1.0 + likelihood * (self.eval(factor, frame, &mut Expected) - 1.0);
            } else if let Effect::Prevent { .. } = effect {
                frame[Local::Damage] *= 1.0 - likelihood;
            }
        });
    }

    /// The chance that the target neither prevents nor reflects the move.
    #[inline(always)]
    pub fn chance_not_stopped(&self, user: UnitId, target: UnitId, def: &Move, frame: &Frame<'g>) -> f64 {
        let mut chance = 1.0;
        if target != user && self.hears_with(target, Event::Targeted, def) {
            self.visit_likely_effects(
                Event::Targeted,
                target,
                def,
                &mut frame.seen_by(target, Some(user)),
                |effect, likelihood, _| {
                    chance *= if matches!(effect, Effect::Prevent { .. } | Effect::ReflectMove) {
                        1.0 - likelihood
                    } else {
                        1.0
                    };
                },
            );
        }
        chance
    }
}
