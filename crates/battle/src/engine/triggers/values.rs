//! The events that hold a `value` for triggers to change.

use tiltyard_game::ir::{Expr, Local, Status};
use tiltyard_game::vocabulary::Event;

use super::events::{Ended, Firing};
use crate::engine::{Battle, Chooser, Detail, Frame, Observer, Purpose, UnitId};

pub const HIT_CHANCE: [Event; 2] = [Event::ModifyHitChance, Event::ModifyHitChanceTaken];
pub const CRIT_CHANCE: [Event; 2] = [Event::ModifyCritChance, Event::ModifyCritChanceTaken];
pub const STATUS_CHANCE: [Event; 2] = [Event::ModifyStatusChance, Event::ModifyStatusChanceTaken];

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// What the triggers of `owner` make of a value.
    #[inline(always)]
    pub(crate) fn modified(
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
    pub(crate) fn modified_by_both(
        &mut self,
        events: [Event; 2],
        sides: [UnitId; 2],
        value: f64,
        frame: &Frame<'g>,
    ) -> f64 {
        if self.game.heard.has_any(events) { self.modify_by_both(events, sides, value, frame) } else { value }
    }

    #[inline(never)]
    fn modify_by_both(
        &mut self,
        [own, taken]: [Event; 2],
        [user, target]: [UnitId; 2],
        mut value: f64,
        frame: &Frame<'g>,
    ) -> f64 {
        let def = frame.in_play.map_or(&self.game.blank_move, |in_play| in_play.def);
        if self.state.hears_with(user, own, def) {
            value = self.modify(own, user, value, *frame);
        }
        if self.state.hears_with(target, taken, def) {
            value = self.modify(taken, target, value, frame.seen_by(target, Some(user)));
        }
        value
    }

    #[inline(never)]
    fn modify(&mut self, event: Event, owner: UnitId, value: f64, mut frame: Frame<'g>) -> f64 {
        frame[Local::Value] = value;
        self.dispatch(event, &mut Firing::new(owner, &mut frame), Ended::Nothing);
        frame[Local::Value]
    }

    /// Rolls the chance of a status, after the triggers of its giver and then of its target have changed it.
    #[inline(never)]
    pub(crate) fn rolls_for_status(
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
                    Frame::between(owner, Some(other)).about(Detail::of_status(status)),
                );
            }
        }
        self.dice.passes(Purpose::Chance, percent / 100.0)
    }

    /// The strength at which a status or a field answers `event` for `owner`, as the triggers on `asking` set it.
    #[inline(always)]
    pub(crate) fn strength(
        &mut self,
        asking: Event,
        event: Event,
        owner: UnitId,
        detail: impl FnOnce() -> Detail,
    ) -> f64 {
        if !self.game.heard.has(asking)
            || matches!(event, Event::ModifyStatusEffects | Event::ModifyFieldEffects)
        {
            return 1.0;
        }
        self.modify(asking, owner, 1.0, Frame::between(owner, None).about(detail()))
    }
}
