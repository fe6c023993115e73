//! The events that hold a `value` for triggers to change, and what a changed strength does to the
//! effects of a status or a field.

use tiltyard_game::ir::{Action, Effect, Expr, Local, LocalText, Status, Sym, Trigger, math};
use tiltyard_game::vocabulary::{Event, Role};

use super::dice::Purpose;
use super::effects::blow;
use super::events::{Ended, Firing};
use super::health::Blow;
use super::{Battle, Chooser, Frame, Observer, UnitId};

pub const HIT_CHANCE: [Event; 2] = [Event::ModifyHitChance, Event::ModifyHitChanceTaken];
pub const CRIT_CHANCE: [Event; 2] = [Event::ModifyCritChance, Event::ModifyCritChanceTaken];

pub const STATUS_CHANCE: [Event; 2] = [Event::ModifyStatusChance, Event::ModifyStatusChanceTaken];

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// What the triggers of `owner` make of a value.
    #[inline(always)]
    pub(super) fn modified(
        &mut self,
        event: Event,
        owner: UnitId,
        value: f64,
        frame: impl FnOnce() -> Frame<'g>,
    ) -> f64 {
        if self.game.heard.has(event) { self.modify(event, owner, value, frame()) } else { value }
    }

    /// The same for a strike's user, and then for its target.
    #[inline(always)]
    pub(super) fn contested(
        &mut self,
        events: [Event; 2],
        sides: [UnitId; 2],
        value: f64,
        frame: &Frame<'g>,
    ) -> f64 {
        if self.game.heard.has_any(events) { self.contest(events, sides, value, frame) } else { value }
    }

    #[cold]
    #[inline(never)]
    fn contest(
        &mut self,
        [own, taken]: [Event; 2],
        [user, target]: [UnitId; 2],
        value: f64,
        frame: &Frame<'g>,
    ) -> f64 {
        let value = self.modify(own, user, value, *frame);
        self.modify(taken, target, value, frame.seen_by(target, Some(user)))
    }

    #[cold]
    #[inline(never)]
    fn modify(&mut self, event: Event, owner: UnitId, value: f64, mut frame: Frame<'g>) -> f64 {
        frame[Local::Subject] = value;
        self.dispatch(event, &mut Firing::new(owner, &mut frame), Ended::Nothing);
        frame[Local::Subject]
    }

    /// Rolls the chance of a status, once its giver and then its target have had their say.
    #[inline(never)]
    pub(super) fn rolls_for_status(
        &mut self,
        status: &Status,
        chance: &Option<Expr>,
        [giver, target]: [UnitId; 2],
        frame: &Frame<'g>,
    ) -> bool {
        let mut percent = chance.as_ref().map_or(100.0, |chance| self.eval(chance, frame));
        for (event, (owner, other)) in STATUS_CHANCE.into_iter().zip([(giver, target), (target, giver)]) {
            if self.hears(owner, event) {
                percent = self.modify(
                    event,
                    owner,
                    percent,
                    Frame::between(owner, Some(other)).with_text(LocalText::Subject, status.passive.label.id),
                );
            }
        }
        self.dice.passes(Purpose::Chance, percent / 100.0)
    }

    /// How strongly the status or field `id` answers `event` for `owner`. `asking` is the event that says so.
    #[inline(always)]
    pub(super) fn strength(&mut self, asking: Event, event: Event, owner: UnitId, id: Sym) -> f64 {
        if !self.game.heard.has(asking)
            || matches!(event, Event::ModifyStatusEffects | Event::ModifyFieldEffects)
        {
            return 1.0;
        }
        self.modify(asking, owner, 1.0, Frame::between(owner, None).with_text(LocalText::Subject, id))
    }

    /// Runs an effect at a strength other than 1. False if that makes no difference to it.
    #[cold]
    #[inline(never)]
    pub(super) fn run_altered(
        &mut self,
        effect: &'g Effect,
        trigger: &'g Trigger,
        firing: &mut Firing<'_, 'g>,
    ) -> bool {
        let (owner, strength) = (firing.owner, firing.strength);
        match effect {
            Effect::Each(
                selector,
                action @ (Action::Damage(amount) | Action::Heal(amount) | Action::StatStage(_, amount)),
            ) => {
                let targets = self.select_living(*selector, owner, firing.frame);
                self.walk(targets, |battle, target| {
                    firing.frame[Role::Recipient] = Some(target);
                    let amount = math::floor(battle.eval(amount, firing.frame));
                    match *action {
                        _ if battle.state[target].is_fainted() => {}
                        Action::StatStage(stat, _) => {
                            battle.change_stage(target, stat, (amount * strength) as i32, owner)
                        }
                        Action::Damage(_) => {
                            battle.shift_hp(target, -amount.max(0.0) * strength, &blow(trigger, firing))
                        }
                        _ => battle.shift_hp(target, amount.max(0.0) * strength, &blow(trigger, firing)),
                    }
                });
            }
            Effect::MultiplyDamage(factor) => {
                let factor = libm::pow(self.eval(factor, firing.frame), strength);
                firing.multiply(if factor.is_finite() { factor } else { 1.0 });
            }
            Effect::Cancel(_) | Effect::Each(_, Action::ApplyStatus { .. } | Action::Attack { .. }) => {
                return strength <= 0.0;
            }
            _ => return false,
        }
        true
    }

    /// Heals a living monster, or below 0 hurts it.
    fn shift_hp(&mut self, target: UnitId, change: f64, blow: &Blow<'g>) {
        match change as i32 {
            change @ ..0 => _ = self.hurt(target, change.saturating_neg(), blow),
            change => self.mend(target, change, blow.source, blow.credit),
        }
    }
}
