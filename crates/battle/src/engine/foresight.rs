//! What triggers would make of a move, worked out without dice and without running them.

use tiltyard_game::ir::{Effect, Local, LocalText, Move, Status, Trigger, math};
use tiltyard_game::vocabulary::{Audience, Event};

use super::dice::Expected;
use super::modify::{CRIT_CHANCE, HIT_CHANCE, STATUS_CHANCE};
use super::{Frame, InPlay, State, UnitId};

impl<'g> State<'g> {
    /// The chance that a trigger fires.
    pub fn odds(&self, trigger: &Trigger, owner: UnitId, frame: &Frame<'g>) -> f64 {
        if self[owner].firings.contains(&(trigger.span, trigger.limit))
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
        (self[owner].hears | self.fields_hear | def.triggers.events).has(event)
    }

    /// The same for `modifyDamageDealt`, whose triggers mostly ask for one type.
    #[inline(always)]
    pub fn may_boost(&self, user: UnitId, in_play: &InPlay) -> bool {
        let types = self[user].boosted;
        (self.fields_hear | in_play.def.triggers.events).has(Event::ModifyDamageDealt)
            || match in_play.element {
                Some(element) => types.may_have(element),
                None => types.is_all(),
            }
    }

    /// Visits each effect that an event of `owner`'s may run, with the chance that it does.
    pub fn foresee(
        &self,
        event: Event,
        owner: UnitId,
        def: &Move,
        frame: &mut Frame<'g>,
        mut visit: impl FnMut(&Effect, f64, &mut Frame<'g>),
    ) {
        let mut apply = |triggers: &[Trigger], instance, covered: bool| {
            let listens =
                |it: &&Trigger| it.audience == Audience::All || (it.audience == Audience::Covered) == covered;
            for trigger in triggers.iter().filter(listens) {
                Option::into_iter(instance).for_each(|instance| frame.remember(instance));
                let odds = self.odds(trigger, owner, frame);
                trigger.effects.iter().filter(|_| odds > 0.0).for_each(|effect| visit(effect, odds, frame));
            }
        };
        apply(def.triggers.on(event), None, true);
        if self[owner].hears.has(event) {
            let held = self.working_ability(owner).into_iter().chain(self.working_item(owner));
            held.for_each(|passive| apply(passive.triggers.on(event), None, true));
            self[owner]
                .statuses
                .iter()
                .for_each(|it| apply(it.def.passive.triggers.on(event), Some(&it.instance), true));
        }
        for field in self.fields.iter().filter(|it| it.def.passive.triggers.events.has(event)) {
            apply(
                field.def.passive.triggers.on(event),
                Some(&field.instance),
                field.covers(self[owner].side),
            );
        }
    }

    /// From 0 to 1. `frame` is a strike's.
    #[inline]
    pub fn foreseen_hit_chance(&self, user: UnitId, target: UnitId, def: &Move, frame: &Frame<'g>) -> f64 {
        let chance = self.hit_chance(user, target, def, frame, &mut Expected);
        if self[user].side == self[target].side && !self.game.rules.is_volley {
            chance
        } else {
            self.foreseen(HIT_CHANCE, [user, target], def, chance, frame)
        }
    }

    #[inline(always)]
    pub fn foreseen_crit_chance(
        &self,
        user: UnitId,
        target: UnitId,
        in_play: InPlay,
        frame: &Frame<'g>,
    ) -> f64 {
        self.foreseen(
            CRIT_CHANCE,
            [user, target],
            in_play.def,
            self.crit_chance(user, in_play, frame, &mut Expected),
            frame,
        )
    }

    #[inline(always)]
    fn foreseen(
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
                    chance =
                        self.foreseen_value(event, owner, def, chance, &frame.seen_by(owner, Some(other)));
                }
            }
        }
        math::within(chance, 1.0)
    }

    /// What the triggers of `owner` would make of a value.
    #[inline]
    pub fn foreseen_value(
        &self,
        event: Event,
        owner: UnitId,
        def: &Move,
        value: f64,
        frame: &Frame<'g>,
    ) -> f64 {
        if !self.hears_with(owner, event, def) {
            return value;
        }
        let mut frame = frame.with(Local::Subject, value);
        self.foresee(event, owner, def, &mut frame, |effect, odds, frame| {
            if let Effect::SetValue(value, _) = effect {
                frame[Local::Subject] +=
                    odds * (self.eval(value, frame, &mut Expected) - frame[Local::Subject]);
            }
        });
        frame[Local::Subject]
    }

    /// From 0 to 1.
    pub fn foreseen_status_chance(
        &self,
        status: &Status,
        mut percent: f64,
        [giver, target]: [UnitId; 2],
    ) -> f64 {
        for (event, (owner, other)) in STATUS_CHANCE.into_iter().zip([(giver, target), (target, giver)]) {
            if (self[owner].hears | self.fields_hear).has(event) {
                let frame =
                    Frame::between(owner, Some(other)).with_text(LocalText::Subject, status.passive.label.id);
                percent = self.foreseen_value(event, owner, &self.game.blank_move, percent, &frame);
            }
        }
        math::within(percent / 100.0, 1.0)
    }

    /// The chance that the target neither prevents nor reflects the move.
    #[inline(always)]
    pub fn reach(&self, user: UnitId, target: UnitId, def: &Move, frame: &Frame<'g>) -> f64 {
        let mut reach = 1.0;
        if target != user && self.hears_with(target, Event::Targeted, def) {
            self.foresee(
                Event::Targeted,
                target,
                def,
                &mut frame.seen_by(target, Some(user)),
                |effect, odds, _| {
                    reach *=
                        if matches!(effect, Effect::Cancel(_) | Effect::Reflect) { 1.0 - odds } else { 1.0 };
                },
            );
        }
        reach
    }
}
