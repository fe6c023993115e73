//! The steps that a sequence is made of: the rolls for accuracy and for a critical hit, the events that modify
//! damage, and what the log says of a hit.

use tiltyard_game::ir::{HitType, Local, Move};
use tiltyard_game::vocabulary::{Event, Role};

use crate::engine::triggers::events::{Ended, Firing};
use crate::engine::triggers::values::{CRIT_CHANCE, HIT_CHANCE};
use crate::engine::{Battle, Chooser, Detail, Fill, Frame, InPlay, Note, Observer, Purpose, Remark, UnitId};

/// One hit about to be dealt.
#[derive(Clone, Copy)]
pub(crate) struct Hit<'g> {
    pub user: UnitId,
    pub target: UnitId,
    pub in_play: InPlay<'g>,
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// The chance to hit, after the triggers of the user and of the target.
    #[inline(always)]
    pub(crate) fn final_hit_chance(
        &mut self,
        user: UnitId,
        target: UnitId,
        def: &Move,
        frame: &Frame<'g>,
    ) -> f64 {
        if !self.state.can_miss(user, target) {
            return 1.0;
        }
        let chance = self.state.hit_chance(user, def, frame, &mut self.dice);
        self.modified_by_both(HIT_CHANCE, [user, target], chance, frame)
    }

    /// Rolls for accuracy, and tells of a miss.
    #[inline(always)]
    pub(crate) fn roll_to_hit(&mut self, user: UnitId, target: UnitId, def: &'g Move, chance: f64) -> bool {
        self.remark(Remark::HitChance { target, chance });
        self.set_roller(user, Some(target), def.label);
        let hits = self.dice.passes(Purpose::Hit, chance);
        if !hits {
            self.miss(user, target, def, false);
        }
        hits
    }

    /// Whether the target is out of reach as it charges a move. Tells of the miss if it is.
    #[inline(always)]
    pub(crate) fn misses_out_of_reach(&mut self, user: UnitId, target: UnitId, def: &'g Move) -> bool {
        let is_out_of_reach = target != user && self.state[target].is_out_of_reach();
        if is_out_of_reach {
            self.miss(user, target, def, true);
        }
        is_out_of_reach
    }

    #[cold]
    #[inline(never)]
    fn miss(&mut self, user: UnitId, target: UnitId, def: &'g Move, out_of_reach: bool) {
        self.state.last_damage = 0;
        self.note(Note::Missed { unit: user, target, out_of_reach });
        self.fire_with(Event::Missed, user, def, || Frame::of_move(user, Some(target), InPlay::new(def)));
    }

    /// Whether the type chart stops the strike. Tells of it if it does.
    #[inline]
    pub(crate) fn is_immune(&mut self, target: UnitId, frame: &Frame<'g>) -> bool {
        let immune = frame[Local::Effectiveness] <= 0.0;
        if immune {
            self.meet_immunity(target, frame);
        }
        immune
    }

    #[inline(never)]
    fn meet_immunity(&mut self, target: UnitId, frame: &Frame<'g>) {
        self.state.last_damage = 0;
        self.tell_matchup(target, 0.0);
        if let Some((user, in_play)) =
            frame[Role::User].zip(frame.in_play).filter(|(_, in_play)| !in_play.is_attack_effect)
        {
            self.fire_with(Event::NoEffect, user, in_play.def, || {
                Frame::of_move(user, Some(target), in_play)
            });
        }
    }

    /// Rolls for a critical hit, and sets the frame for the result. With `for_each_hit` it rolls once for each of the
    /// frame's hits, which are dealt as one.
    #[inline(always)]
    pub(crate) fn roll_crit(
        &mut self,
        Hit { user, target, in_play }: Hit<'g>,
        frame: &mut Frame<'g>,
        for_each_hit: bool,
    ) {
        self.set_roller(user, Some(target), in_play.def.label);
        let chance = self.state.crit_chance(user, in_play.def, frame, &mut self.dice);
        let chance = self.modified_by_both(CRIT_CHANCE, [user, target], chance, frame);
        self.remark(Remark::CritChance { target, chance });
        let is_critical = if for_each_hit {
            self.roll_crits(chance, frame)
        } else {
            self.dice.passes(Purpose::Crit, chance)
        };
        frame.set_crit(is_critical.then(|| self.state.crit_multiplier(user, frame, &mut self.dice)));
    }

    /// Rolls once for each hit, and counts the critical ones in the frame. True if there is any.
    #[cold]
    #[inline(never)]
    fn roll_crits(&mut self, chance: f64, frame: &mut Frame<'g>) -> bool {
        let hits = (0..frame[Local::HitCount] as i32)
            .map_while(|_| self.budget.spend().then(|| self.dice.passes(Purpose::Crit, chance)));
        frame[Local::Crits] = hits.filter(|&is_critical| is_critical).count() as f64;
        frame[Local::Crits] > 0.0
    }

    /// Fires `modifyDamageDealt`, if `may_boost`, and then `modifyDamageTaken`. Gives `damage` times `factor` and
    /// their multipliers; `None` if they prevented the hit, or the target is gone.
    #[inline(always)]
    pub(crate) fn modify_damage(
        &mut self,
        Hit { user, target, in_play }: Hit<'g>,
        frame: &mut Frame<'g>,
        damage: i32,
        mut factor: f64,
        may_boost: bool,
    ) -> Option<i32> {
        frame[Local::Damage] = damage.into();
        if may_boost {
            factor *= self.fire_in(Event::ModifyDamageDealt, user, in_play.def, frame);
        }
        if self.hears(target, Event::ModifyDamageTaken) {
            // The frame is lent to the target and taken back, which is cheaper than a copy.
            frame.set_owner(target, Some(user));
            let mut firing = Firing::new(target, frame);
            self.dispatch_in_place(Event::ModifyDamageTaken, &mut firing, Ended::Nothing);
            firing.frame.set_owner(user, Some(target));
            if let Some(trigger) = firing.cancelled_by {
                self.tell_outcome(trigger, &firing, Note::Failed { unit: target });
                return None;
            }
            factor *= firing.factor;
        }
        if !self.state[target].is_active() {
            return None;
        }
        Some(if factor == 1.0 { damage } else { self.state.scale(damage, factor, 1.0) })
    }

    /// Tells what is special about a hit that is about to be dealt. The match-up is told only for the first.
    #[inline(always)]
    pub(crate) fn tell_hit(
        &mut self,
        Hit { user, target, in_play }: Hit<'g>,
        frame: &Frame,
        hit_type: Option<&'g HitType>,
        is_first: bool,
    ) {
        if !O::READS_MESSAGES {
            return;
        }
        if frame.is_crit() {
            self.note(Note::Critical { target });
        }
        if let Some(hit_type) = hit_type {
            let wording = self
                .wording_of(hit_type.message.as_ref(), |_| Fill::of_move(user, Some(target), in_play.name));
            self.tell(Note::SpecialHit { target, hit_type }, wording);
        }
        if is_first && (frame[Local::Effectiveness] - 1.0).abs() >= 1e-9 {
            self.tell_matchup(target, frame[Local::Effectiveness]);
        }
    }

    #[cold]
    #[inline(never)]
    fn tell_matchup(&mut self, target: UnitId, multiplier: f64) {
        let rules = &self.game.rules.damage;
        let message = match multiplier {
            ..=0.0 => &rules.immune_message,
            ..=1.0 => &rules.weak_message,
            _ => &rules.strong_message,
        };
        self.tell(
            Note::Matchup { target, multiplier },
            self.wording_of(Some(message), |_| Fill::about(target, None)),
        );
    }

    /// After a hit has been dealt, leaves its damage in the frame, and fires `tookCrit` if it was critical.
    #[inline(always)]
    pub(crate) fn finish_hit(
        &mut self,
        Hit { user, target, .. }: Hit<'g>,
        frame: &mut Frame<'g>,
        dealt: i32,
    ) {
        (frame[Local::Damage], self.state.last_damage) = (dealt.into(), dealt);
        if frame.is_crit() && !matches!(frame.detail, Detail::Decoy { .. }) {
            self.fire(Event::TookCrit, target, || frame.seen_by(target, Some(user)));
        }
    }
}
