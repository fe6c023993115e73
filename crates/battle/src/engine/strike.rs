//! The sequence of a strike on one target: reach, accuracy, immunity, and then each hit.

use tiltyard_game::ir::{CategoryId, HitType, Local, LocalText, Move, Sym, Trigger, TypeId, math};
use tiltyard_game::vocabulary::{Event, HitAccuracy, MoveTarget};
use tiltyard_syntax::formula::truth;

use super::dice::Purpose;
use super::events::{Ended, Firing};
use super::health::Blow;
use super::modify::{CRIT_CHANCE, HIT_CHANCE};
use super::{Battle, Chooser, Fill, Frame, InPlay, Note, Observer, UnitId};

/// One use of a move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sally<'g> {
    pub user: UnitId,
    pub def: &'g Move,
    pub targets: usize,
    /// Percent of its damage that it deals.
    pub strength: f64,
    /// Where its targets begin on the stack of those struck.
    pub first_struck: usize,
}

/// One hit about to be dealt.
#[derive(Clone, Copy)]
struct Hit<'g> {
    user: UnitId,
    target: UnitId,
    /// With its power fixed.
    in_play: InPlay<'g>,
    /// Percent of its damage that it deals.
    strength: f64,
    credit: Option<&'g Move>,
}

/// One hit, before the modify events.
struct Roll<'g> {
    damage: i32,
    critical: bool,
    hit_type: Option<&'g HitType>,
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// `struck` is the target's place on the stack of those struck. `scattered` is the number of
    /// this hit and the total, for a move that aims each hit anew.
    #[inline(never)]
    pub(super) fn strike_target(
        &mut self,
        sally: &Sally<'g>,
        target: UnitId,
        struck: Option<usize>,
        scattered: Option<(i32, i32)>,
    ) {
        if let (Some(dealt), Some(at)) = (self.strike::<false>(sally, target, scattered), struck) {
            let struck = &mut self.struck[at];
            (struck.damage, struck.landed) = (struck.damage.saturating_add(dealt), true);
        }
    }

    /// The damage dealt, if it lands. `IS_PLAIN` promises a plain move and a target that is there.
    #[inline(always)]
    pub(super) fn strike<const IS_PLAIN: bool>(
        &mut self,
        sally: &Sally<'g>,
        target: UnitId,
        scattered: Option<(i32, i32)>,
    ) -> Option<i32> {
        let Sally { user, def, .. } = *sally;
        if !self.spend() || !(IS_PLAIN || self.state.is_there_for(def, target)) {
            return None;
        }
        let mut frame = self.state.strike_frame(user, target, InPlay::new(def), sally.targets);
        if !self.connects(user, target, def, &frame) {
            return None;
        }
        if !def.deals_damage || (!IS_PLAIN && def.target == MoveTarget::FaintedAlly) {
            (frame[Local::Effectiveness], frame[Local::HitIndex], frame[Local::HitCount]) = (1.0, 1.0, 1.0);
            self.fire_in(Event::Hit, user, def, &mut frame);
            return Some(0);
        }
        if self.is_immune(target, &frame) {
            return None;
        }
        let (first, last, count) = match scattered {
            _ if IS_PLAIN => (1, 1, 1),
            Some((hit, count)) => (hit, hit, if self.game.rules.one_blow { 1 } else { count }),
            None => {
                let count = math::whole(self.eval(&def.hits, &frame)).max(1);
                (1, if count > 1 && self.game.rules.one_blow { 1 } else { count }, count)
            }
        };
        frame[Local::HitCount] = count.into();
        let mut total: Option<i32> = None;
        for hit in first..=last {
            if hit > first {
                frame.in_play = Some(InPlay::new(def));
                if !self.spend()
                    || !self.state[user].is_active()
                    || !self.state[target].is_active()
                    || self.state.is_decided()
                    || (def.hit_accuracy == HitAccuracy::Each && !self.is_accurate(user, target, def, &frame))
                {
                    break;
                }
            }
            frame[Local::HitIndex] = hit.into();
            let power = self.state.power(def, &frame, &mut self.dice);
            frame.in_play.iter_mut().for_each(|it| it.power = power);
            let hit = Hit {
                user,
                target,
                in_play: InPlay { power, ..InPlay::new(def) },
                strength: sally.strength,
                credit: Some(def),
            };
            let Some(dealt) = self.land_hit::<IS_PLAIN>(hit, &mut frame, total.unwrap_or(0) == 0) else {
                break;
            };
            total = Some(total.unwrap_or(0).saturating_add(dealt));
            if !self.state.is_decided() || self.game.rules.finishes_last_move {
                frame[Local::Subject] = dealt.into();
                self.fire_in(Event::Hit, user, def, &mut frame);
            }
            if IS_PLAIN {
                break;
            }
        }
        total
    }

    /// The `attack` effect.
    pub(super) fn attack(
        &mut self,
        target: UnitId,
        power: f64,
        (element, category): (Option<TypeId>, Option<CategoryId>),
        trigger: &Trigger,
        firing: &Firing<'_, 'g>,
    ) {
        let game = self.game;
        let stand_in = InPlay { name: trigger.holder_label.name, ..InPlay::new(&game.blank_move) };
        let current = firing.frame.in_play.unwrap_or(stand_in);
        if !(power > 0.0 && self.state[target].is_active()) || self.state.is_decided() {
            return;
        }
        let in_play =
            InPlay { is_strike: true, ..self.state.attack_in_play(current, power, (element, category)) };
        let mut frame = self.state.strike_frame(firing.owner, target, in_play, 1);
        (frame[Local::HitIndex], frame[Local::HitCount]) = (1.0, 1.0);
        if !self.is_immune(target, &frame) {
            let hit =
                Hit { user: firing.owner, target, in_play, strength: 100.0, credit: firing.credit(trigger) };
            self.land_hit::<false>(hit, &mut frame, true);
        }
    }

    #[inline(always)]
    fn connects(&mut self, user: UnitId, target: UnitId, def: &'g Move, frame: &Frame<'g>) -> bool {
        if target != user && self.state[target].is_out_of_reach() {
            return self.miss(user, target, def, true);
        }
        self.is_accurate(user, target, def, frame)
    }

    #[inline(always)]
    fn is_accurate(&mut self, user: UnitId, target: UnitId, def: &'g Move, frame: &Frame<'g>) -> bool {
        let mut chance = self.state.hit_chance(user, target, def, frame, &mut self.dice);
        if self.game.heard.has_any(HIT_CHANCE) && self.state[user].side != self.state[target].side {
            chance = self.contested(HIT_CHANCE, [user, target], chance, frame);
        }
        if self.dice.passes(Purpose::Hit, chance) { true } else { self.miss(user, target, def, false) }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn miss(&mut self, user: UnitId, target: UnitId, def: &'g Move, out_of_reach: bool) -> bool {
        self.note(Note::Missed { unit: user, target, out_of_reach });
        self.fire_with(Event::Missed, user, def, || Frame::of_move(user, Some(target), InPlay::new(def)));
        false
    }

    #[inline]
    pub(super) fn is_immune(&mut self, target: UnitId, frame: &Frame) -> bool {
        let immune = frame[Local::Effectiveness] <= 0.0;
        if immune {
            self.tell_matchup(target, 0.0);
        }
        immune
    }

    /// Deals one hit. Gives the damage done, or `None` if the modify events prevented it, or left nobody to deal or take it.
    #[inline(always)]
    fn land_hit<const IS_PLAIN: bool>(
        &mut self,
        hit: Hit<'g>,
        frame: &mut Frame<'g>,
        tells_matchup: bool,
    ) -> Option<i32> {
        let Hit { user, target, in_play, strength, credit } = hit;
        (frame[Local::Power], frame[Local::IsCrit]) = (in_play.power, 0.0);
        frame.texts[LocalText::Subject as usize] = Sym::EMPTY;
        if in_play.power == 0.0 {
            return Some(0);
        }
        let roll = self.roll_damage::<IS_PLAIN>(user, target, in_play, frame);
        let base =
            if strength == 100.0 { roll.damage } else { self.state.scale(roll.damage, strength, 100.0) };

        frame[Local::Subject] = base.into();
        let mut factor = if self.state.may_boost(user, &in_play) {
            self.fire_in(Event::ModifyDamageDealt, user, in_play.def, frame)
        } else {
            1.0
        };
        if self.hears(target, Event::ModifyDamageTaken) {
            factor *= self.modify_taken(target, frame.seen_by(target, Some(user)))?;
        }
        if !self.state[target].is_active() || !(in_play.is_strike || self.state[user].is_active()) {
            return None;
        }
        let damage = if factor == 1.0 {
            base
        } else if base > 0 {
            self.state.scale(base, factor, 1.0)
        } else {
            0
        };
        if damage == 0 {
            return Some(0);
        }
        if O::READS_MESSAGES {
            self.tell_hit(user, target, in_play, &roll, tells_matchup.then_some(frame[Local::Effectiveness]));
        }
        let dealt = if self.graze(target, damage, user, credit) {
            damage
        } else {
            self.hurt(
                target,
                damage,
                &Blow { source: user, in_play: Some(in_play.unfixed()), credit, pierces: false },
            )
        };
        if roll.critical {
            self.fire(Event::TookCrit, target, || {
                frame.seen_by(target, Some(user)).with(Local::Subject, dealt)
            });
        }
        Some(dealt)
    }

    /// The product of the multipliers, unless the hit is prevented.
    #[inline(always)]
    pub(super) fn modify_taken(&mut self, target: UnitId, mut frame: Frame<'g>) -> Option<f64> {
        let mut firing = Firing::new(target, &mut frame);
        self.dispatch_in_place(Event::ModifyDamageTaken, &mut firing, Ended::Nothing);
        if firing.cancelled_by.is_some() {
            self.tell(Note::Failed { unit: target }, firing.cancel_wording);
            return None;
        }
        Some(firing.factor)
    }

    /// Rolls for each hit of one blow. True if any is critical.
    #[cold]
    #[inline(never)]
    fn roll_crits(&mut self, chance: f64, frame: &mut Frame<'g>) -> bool {
        let hits = (0..frame[Local::HitCount] as i32)
            .map_while(|_| self.spend().then(|| self.dice.passes(Purpose::Crit, chance)));
        frame[Local::CRITS] = hits.filter(|&is_critical| is_critical).count() as f64;
        frame[Local::CRITS] > 0.0
    }

    #[inline(always)]
    fn roll_damage<const IS_PLAIN: bool>(
        &mut self,
        user: UnitId,
        target: UnitId,
        in_play: InPlay<'g>,
        frame: &mut Frame<'g>,
    ) -> Roll<'g> {
        let chance = self.state.crit_chance(user, in_play, frame, &mut self.dice);
        let chance = self.contested(CRIT_CHANCE, [user, target], chance, frame);
        let mut critical = if !IS_PLAIN && self.game.rules.one_blow {
            self.roll_crits(chance, frame)
        } else {
            self.dice.passes(Purpose::Crit, chance)
        };
        let (state, dice) = (&self.state, &mut self.dice);
        frame[Local::Crit] = if critical { state.crit_multiplier(user, frame, dice) } else { 1.0 };
        frame[Local::IsCrit] = truth(critical);

        let (mut hit_type, mut multiplier) = (None, 1.0);
        if !self.game.rules.hit_types.is_empty() {
            (hit_type, multiplier) = state.roll_hit_type(frame, dice);
            critical &= !hit_type.is_some_and(|it| it.cancels_crit);
        }
        let damage = self.showing_terms(
            [user, target],
            #[inline(always)]
            |it| it.state.base_damage(user, target, in_play, frame, multiplier, &mut it.dice),
        );
        Roll { damage, critical, hit_type }
    }

    fn tell_hit(
        &mut self,
        user: UnitId,
        target: UnitId,
        in_play: InPlay<'g>,
        roll: &Roll<'g>,
        matchup: Option<f64>,
    ) {
        if roll.critical {
            self.note(Note::Critical { target });
        }
        if let Some(hit_type) = roll.hit_type {
            let wording =
                self.word(hit_type.message.as_ref(), |_| Fill::of_move(user, Some(target), in_play.name));
            self.tell(Note::SpecialHit { target, hit_type }, wording);
        }
        if let Some(multiplier) = matchup.filter(|multiplier| (multiplier - 1.0).abs() >= 1e-9) {
            self.tell_matchup(target, multiplier);
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn tell_matchup(&mut self, target: UnitId, multiplier: f64) {
        let rules = &self.game.rules;
        let message = match multiplier {
            ..=0.0 => &rules.immune_message,
            ..=1.0 => &rules.weak_message,
            _ => &rules.strong_message,
        };
        self.tell(
            Note::Matchup { target, multiplier },
            self.word(Some(message), |_| Fill::about(target, None)),
        );
    }
}
