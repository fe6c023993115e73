//! The strike `hits`: one roll for accuracy, and then each hit is worked out afresh. An `attack` effect deals one
//! such hit, whatever the rules' strike.

use tiltyard_game::ir::{CategoryId, HitType, Local, Move, Sym, Trigger, TypeId, math};
use tiltyard_game::vocabulary::{Event, HitAccuracy, MoveTarget};

use super::steps::Hit;
use super::{Aim, Sequence, StrikeOutcome};
use crate::engine::dice::Randomness;
use crate::engine::mechanisms::health::Origin;
use crate::engine::moves::MoveUse;
use crate::engine::triggers::events::Firing;
use crate::engine::{
    Battle, Chooser, Credit, Detail, Dice, Expected, Frame, InPlay, Observer, State, UnitId,
};

/// An estimate takes a move's later hits to be like these first ones.
const HITS_ESTIMATED: f64 = 4.0;

pub(crate) struct Hits;

impl Sequence for Hits {
    #[inline]
    fn can_miss_allies(&self) -> bool {
        false
    }

    #[inline(never)]
    fn strike<'g>(
        &self,
        battle: &mut Battle<'g, impl Chooser, impl Observer>,
        move_use: &MoveUse<'g>,
        target: UnitId,
        aim: Aim,
    ) -> StrikeOutcome {
        battle.strike_with_hits::<false>(move_use, target, aim)
    }

    fn first_hit_damage<'g>(
        &self,
        state: &State<'g>,
        [user, target]: [UnitId; 2],
        def: &'g Move,
        frame: &mut Frame<'g>,
        dice: &mut Dice,
    ) -> i32 {
        state.base_damage(Hit { user, target, in_play: InPlay::new(def) }, frame, 1.0, dice)
    }

    #[inline]
    fn expected_damage<'g>(
        &self,
        state: &State<'g>,
        [user, target]: [UnitId; 2],
        def: &'g Move,
        frame: &mut Frame<'g>,
    ) -> (f64, f64) {
        let hits = if state.game.rules.damage.one_blow { 1.0 } else { frame[Local::HitCount] };
        let (estimated, mut total) = (math::floor(hits.min(HITS_ESTIMATED)), 0.0);
        for index in 1..=estimated as i32 {
            frame[Local::HitIndex] = index.into();
            let in_play = InPlay { power: state.power(def, frame, &mut Expected), ..InPlay::new(def) };
            frame.in_play = Some(in_play);
            frame[Local::Damage] = state.expected_hit_damage(user, target, frame);
            if state.may_boost(user, &in_play) {
                state.expect_multipliers(Event::ModifyDamageDealt, user, def, frame);
            }
            if state.hears_with(target, Event::ModifyDamageTaken, def) {
                let mut seen = frame.seen_by(target, Some(user));
                state.expect_multipliers(Event::ModifyDamageTaken, target, def, &mut seen);
                frame[Local::Damage] = seen[Local::Damage];
            }
            total += frame[Local::Damage].max(0.0);
        }
        (total * hits / estimated, hits)
    }
}

impl<'g> State<'g> {
    /// Puts the two stats in the frame as they are now, and gives the damage formula times `multiplier`.
    #[inline(always)]
    fn base_damage(
        &self,
        Hit { user, target, in_play }: Hit<'g>,
        frame: &mut Frame<'g>,
        multiplier: f64,
        randomness: &mut impl Randomness,
    ) -> i32 {
        let Some((attack, defense)) = self.game.categories[in_play.category].stats else { return 0 };
        let defense = self.after_ignore_defense(self.stat(target, defense), in_play.def, frame, randomness);
        (frame[Local::Attack], frame[Local::Defense]) = (self.stat(user, attack), defense);
        self.formula_damage(user, frame, multiplier, randomness)
    }

    /// Tries the hit types in order, and sets the frame for the one that comes up. Gives it and its multiplier.
    #[inline(never)]
    fn roll_hit_type(&self, frame: &mut Frame<'g>, dice: &mut Dice) -> (Option<&'g HitType>, f64) {
        let comes_up = |hit_type: &&HitType| {
            let percent = self.eval(&hit_type.chance, frame, dice);
            dice.comes_up(hit_type.id, percent / 100.0)
        };
        let Some(hit_type) = self.game.rules.damage.hit_types.iter().find(comes_up) else {
            return (None, 1.0);
        };
        if hit_type.cancels_crit {
            frame.set_crit(None);
            frame[Local::Crits] = 0.0;
        }
        let multiplier = self.hit_type_multiplier(hit_type, frame, dice);
        frame.hit_type = hit_type.id;
        (Some(hit_type), multiplier)
    }

    fn hit_type_multiplier(
        &self,
        hit_type: &HitType,
        frame: &Frame<'g>,
        randomness: &mut impl Randomness,
    ) -> f64 {
        let multiplier = self.eval(&hit_type.multiplier, frame, randomness);
        if multiplier.is_nan() { 1.0 } else { multiplier.max(0.0) }
    }

    /// A quick figure for one use of a move that lands, under any strike: it has no crit and no trigger.
    pub fn rough_damage(&self, user: UnitId, target: UnitId, def: &'g Move) -> f64 {
        let in_play = InPlay::new(def);
        let mut frame = self.strike_frame(user, target, in_play, 1);
        let (hits, power) =
            (self.eval(&def.hits, &frame, &mut Expected).max(1.0), self.power(def, &frame, &mut Expected));
        if power == 0.0 || frame[Local::Effectiveness] <= 0.0 {
            return 0.0;
        }
        frame.set_first_hit(def, power);
        frame[Local::HitCount] = hits;
        let each = self.base_damage(Hit { user, target, in_play }, &mut frame, 1.0, &mut Expected);
        f64::from(each) * if self.game.rules.damage.one_blow { 1.0 } else { hits }
    }

    /// The mean damage of one hit that lands, before the modify events. `frame` is a strike's, with the hit's number
    /// and power set.
    #[inline(always)]
    pub fn expected_hit_damage(&self, user: UnitId, target: UnitId, frame: &mut Frame<'g>) -> f64 {
        let Some(in_play) =
            frame.in_play.filter(|in_play| in_play.power > 0.0 && frame[Local::Effectiveness] > 0.0)
        else {
            return 0.0;
        };
        frame[Local::Power] = in_play.power;
        let crit = self.expected_crit(user, target, in_play.def, frame);
        let mut multiplier = 1.0;
        if !self.game.rules.damage.hit_types.is_empty() {
            // The formula has the crit's share of the mean already.
            let [critical, usual] = self.expected_factors(frame, crit.multiplier);
            let mean = crit.chance * critical + (1.0 - crit.chance) * usual;
            multiplier = Some(mean / crit.mean())
                .filter(|scale| crit.mean() > 0.0 && scale.is_finite())
                .unwrap_or(1.0);
        }
        (frame[Local::Crit], frame[Local::IsCrit]) = (crit.mean(), 0.0);
        frame[Local::Crits] = crit.chance * frame[Local::HitCount];
        self.base_damage(Hit { user, target, in_play }, frame, multiplier, &mut Expected).into()
    }

    /// The mean of the crit and hit type multipliers together, with a critical roll and without.
    fn expected_factors(&self, frame: &mut Frame<'g>, on_crit: f64) -> [f64; 2] {
        let (mut means, mut left) = ([0.0; 2], [1.0; 2]);
        for hit_type in &self.game.rules.damage.hit_types {
            let mut read = |crit: Option<f64>| {
                frame.set_crit(crit);
                let chance = math::within(self.eval(&hit_type.chance, frame, &mut Expected) / 100.0, 1.0);
                if hit_type.cancels_crit {
                    frame.set_crit(None);
                }
                (chance, self.hit_type_multiplier(hit_type, frame, &mut Expected))
            };
            let usual = read(None);
            let critical = if hit_type.reads_crit { read(Some(on_crit)) } else { usual };
            let kept = [if hit_type.cancels_crit { 1.0 } else { on_crit }, 1.0];
            for (at, (chance, multiplier)) in [critical, usual].into_iter().enumerate() {
                let share = left[at] * chance;
                means[at] += share * kept[at] * multiplier;
                left[at] -= share;
            }
        }
        [means[0] + left[0] * on_crit, means[1] + left[1]]
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// `IS_PLAIN` promises a plain move and a target that is there.
    #[inline(always)]
    pub(crate) fn strike_with_hits<const IS_PLAIN: bool>(
        &mut self,
        move_use: &MoveUse<'g>,
        target: UnitId,
        aim: Aim,
    ) -> StrikeOutcome {
        let (MoveUse { user, def, strength, .. }, mut outcome) = (*move_use, StrikeOutcome::default());
        if !self.budget.spend() || !(IS_PLAIN || self.state.is_there_for(def, target)) {
            return outcome;
        }
        let mut frame = self.state.strike_frame(user, target, InPlay::new(def), move_use.targets);
        if self.misses_out_of_reach(user, target, def) || !self.is_accurate(user, target, def, &frame) {
            return outcome;
        }
        if !def.deals_damage || (!IS_PLAIN && def.target == MoveTarget::FaintedAlly) {
            (frame[Local::Effectiveness], frame[Local::HitIndex], frame[Local::HitCount]) = (1.0, 1.0, 1.0);
            self.fire_in(Event::Hit, user, def, &mut frame);
            return StrikeOutcome::landed(0);
        }
        if self.is_immune(target, &frame) {
            return outcome;
        }
        let one_blow = self.game.rules.damage.one_blow;
        let (first, last, count) = match aim {
            _ if IS_PLAIN => (1, 1, 1),
            Aim::Scattered { hit, hits } => (hit, hit, if one_blow { 1 } else { hits }),
            Aim::Direct | Aim::Splash => {
                let count = self.state.hit_count(def, &frame, &mut self.dice);
                (1, if one_blow { 1 } else { count }, count)
            }
        };
        frame[Local::HitCount] = count.into();
        let mut first_dealt = 0;
        for index in first..=last {
            if index > first {
                (frame.in_play, frame.detail) = (Some(InPlay::new(def)), Detail::None);
                if f64::from(index) > frame[Local::HitCount]
                    || !self.budget.spend()
                    || !self.state[user].is_active()
                    || !self.state[target].is_active()
                    || self.state.is_decided()
                    || (def.hit_accuracy == HitAccuracy::Each && !self.is_accurate(user, target, def, &frame))
                {
                    break;
                }
            }
            frame[Local::HitIndex] = index.into();
            let power = self.state.power(def, &frame, &mut self.dice);
            frame.in_play.iter_mut().for_each(|in_play| in_play.power = power);
            let hit = Hit { user, target, in_play: InPlay { power, ..InPlay::new(def) } };
            let dealt = if !IS_PLAIN && index > first && def.repeats_damage {
                Some(self.land_hit(hit, &mut frame, first_dealt, Credit::of_move(def)))
            } else {
                self.deal_hit::<IS_PLAIN>(
                    hit,
                    &mut frame,
                    strength,
                    Credit::of_move(def),
                    outcome.damage == 0,
                )
            };
            let Some(dealt) = dealt else { break };
            first_dealt = if index == first { dealt } else { first_dealt };
            outcome.add(StrikeOutcome::landed(dealt));
            if !self.state.is_decided() || self.game.rules.moves.finishes_last {
                frame[Local::Damage] = dealt.into();
                self.fire_in(Event::Hit, user, def, &mut frame);
            }
            if IS_PLAIN {
                break;
            }
        }
        outcome
    }

    /// The `attack` effect.
    pub(crate) fn attack(
        &mut self,
        target: UnitId,
        power: f64,
        (element, category): (Option<TypeId>, Option<CategoryId>),
        trigger: &Trigger,
        firing: &Firing<'_, 'g>,
    ) {
        if !(power > 0.0 && self.state[target].is_active()) || self.state.is_decided() {
            return;
        }
        let without_move = InPlay { name: trigger.holder_label.name, ..InPlay::new(&self.game.blank_move) };
        let current = firing.frame.in_play.unwrap_or(without_move);
        let in_play = InPlay {
            is_attack_effect: true,
            ..self.state.attack_in_play(current, power, (element, category))
        };
        let mut frame = self.state.strike_frame(firing.owner, target, in_play, 1);
        (frame[Local::HitIndex], frame[Local::HitCount]) = (1.0, 1.0);
        if !self.is_immune(target, &frame) {
            let hit = Hit { user: firing.owner, target, in_play };
            self.deal_hit::<false>(hit, &mut frame, 100.0, firing.credit(trigger), true);
        }
    }

    #[inline(always)]
    fn is_accurate(&mut self, user: UnitId, target: UnitId, def: &'g Move, frame: &Frame<'g>) -> bool {
        let chance = self.final_hit_chance(user, target, def, frame);
        self.roll_to_hit(user, target, def, chance)
    }

    /// Deals `strength` percent of one hit, whose power is fixed. Gives the damage done, or `None` if the modify events
    /// prevented it, or left nobody to deal or take it.
    #[inline(always)]
    fn deal_hit<const IS_PLAIN: bool>(
        &mut self,
        hit: Hit<'g>,
        frame: &mut Frame<'g>,
        strength: f64,
        credit: Credit<'g>,
        is_first: bool,
    ) -> Option<i32> {
        let Hit { user, target, in_play } = hit;
        (frame[Local::Power], frame[Local::IsCrit], frame.hit_type) = (in_play.power, 0.0, Sym::EMPTY);
        if in_play.power == 0.0 {
            self.state.last_damage = 0;
            return Some(0);
        }
        self.roll_crit(hit, frame, !IS_PLAIN && self.game.rules.damage.one_blow);
        let (hit_type, multiplier) = if self.game.rules.damage.hit_types.is_empty() {
            (None, 1.0)
        } else {
            self.state.roll_hit_type(frame, &mut self.dice)
        };
        let damage = self.explaining_damage(
            [user, target],
            #[inline(always)]
            |battle| battle.state.base_damage(hit, frame, multiplier, &mut battle.dice),
        );
        let damage = if strength == 100.0 { damage } else { self.state.scale(damage, strength, 100.0) };
        let damage = self.modify_damage(hit, frame, damage, 1.0, self.state.may_boost(user, &in_play))?;
        if !(in_play.is_attack_effect || self.state[user].is_active()) {
            return None;
        }
        if damage > 0 {
            self.tell_hit(hit, frame, hit_type, is_first);
        }
        Some(self.land_hit(hit, frame, damage, credit))
    }

    /// Takes a hit's final damage from the target, or from its decoy. Gives the damage done.
    #[inline(always)]
    fn land_hit(&mut self, hit: Hit<'g>, frame: &mut Frame<'g>, damage: i32, credit: Credit<'g>) -> i32 {
        let Hit { user, target, in_play } = hit;
        if damage == 0 {
            self.state.last_damage = 0;
            return 0;
        }
        let dealt = if self.hits_decoy([user, target], damage, frame)
            || self.try_plain_damage(target, damage, user, credit)
        {
            damage
        } else {
            self.hurt(
                target,
                damage,
                &Origin {
                    source: user,
                    in_play: Some(in_play.without_hit_power()),
                    credit,
                    ignores_shield: false,
                },
            )
        };
        self.finish_hit(hit, frame, dealt);
        dealt
    }
}
