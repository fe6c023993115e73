//! The strike `volley`: the power, the stats and the chance to hit are fixed for a target, and then each hit is
//! rolled by itself, and meets parries and barriers. A target at 0 HP faints only at the end.

use tiltyard_game::ir::{Local, Move};
use tiltyard_game::vocabulary::{Event, MoveTarget, StackUse};

use super::steps::Hit;
use super::{Aim, Sequence, StrikeOutcome};
use crate::engine::formulas::memo::{EstimateKind, Subject};
use crate::engine::mechanisms::health::Origin;
use crate::engine::moves::MoveUse;
use crate::engine::{
    Battle, Chooser, Credit, Detail, Dice, Expected, Frame, InPlay, Observer, State, UnitId,
};

pub(crate) struct Volley;

impl Sequence for Volley {
    #[inline]
    fn can_miss_allies(&self) -> bool {
        true
    }

    #[inline(never)]
    fn strike<'g>(
        &self,
        battle: &mut Battle<'g, impl Chooser, impl Observer>,
        move_use: &MoveUse<'g>,
        target: UnitId,
        aim: Aim,
    ) -> StrikeOutcome {
        battle.strike_with_volley(move_use, target, aim)
    }

    fn first_hit_damage<'g>(
        &self,
        state: &State<'g>,
        [user, target]: [UnitId; 2],
        def: &'g Move,
        frame: &mut Frame<'g>,
        dice: &mut Dice,
    ) -> i32 {
        if state.expect_volley_at(frame[Local::Power], [user, target], def, true, frame) {
            state.formula_damage(user, frame, 1.0, dice)
        } else {
            0
        }
    }

    #[inline]
    fn expected_damage<'g>(
        &self,
        state: &State<'g>,
        [user, target]: [UnitId; 2],
        def: &'g Move,
        frame: &mut Frame<'g>,
    ) -> (f64, f64) {
        let hits = frame[Local::HitCount];
        if !state.expect_volley_numbers([user, target], def, true, frame) {
            return (0.0, hits);
        }
        (state.past_guards(target, def, state.expected_volley_hit([user, target], def, frame), hits), hits)
    }
}

/// What a volley would do to one target, on average.
#[derive(Clone, Copy, Debug)]
pub struct VolleyEstimate {
    pub effectiveness: f64,
    /// Of each hit.
    pub hit_chance: f64,
    /// Of each hit that lands. `None` if it deals no damage.
    pub damage: Option<f64>,
    pub hits: f64,
}

impl<'g> Frame<'g> {
    #[inline]
    fn set_volley_numbers(&mut self, def: &'g Move, [power, attack, defense]: [f64; 3]) {
        self.set_first_hit(def, power);
        (self[Local::Attack], self[Local::Defense]) = (attack, defense);
    }
}

impl<'g> State<'g> {
    /// Puts in a strike's frame the numbers that a volley would fix, if its triggers only changed values.
    /// False if it deals no damage.
    fn expect_volley_numbers(
        &self,
        [user, target]: [UnitId; 2],
        def: &'g Move,
        is_aim: bool,
        frame: &mut Frame<'g>,
    ) -> bool {
        frame[Local::HitIndex] = 1.0;
        if def.power_reads_hit_count {
            frame[Local::HitCount] = self.eval(&def.hits, frame, &mut Expected).max(1.0);
        }
        let power = self.power(def, frame, &mut Expected);
        self.expect_volley_at(power, [user, target], def, is_aim, frame)
    }

    /// The same, given what its power formula comes to.
    #[inline]
    fn expect_volley_at(
        &self,
        power: f64,
        [user, target]: [UnitId; 2],
        def: &'g Move,
        is_aim: bool,
        frame: &mut Frame<'g>,
    ) -> bool {
        frame.detail = Detail::aimed(is_aim);
        let power = self.expected_value(Event::ModifyPower, user, def, power, frame);
        let Some((attack, defense)) = self.opposed_stats(user, target, def.category).filter(|_| power > 0.0)
        else {
            return false;
        };
        let defense = self.after_ignore_defense(defense, def, frame, &mut Expected);
        let defense = self.expected_value(Event::ModifyDefense, user, def, defense, frame);
        frame.set_volley_numbers(def, [power, attack, defense]);
        true
    }

    /// `frame` has the volley's numbers.
    fn expected_volley_hit(&self, [user, target]: [UnitId; 2], def: &'g Move, frame: &mut Frame<'g>) -> f64 {
        frame[Local::Crit] = self.expected_crit(user, target, def, frame).mean();
        self.formula_damage(user, frame, 1.0, &mut Expected).into()
    }

    /// `targets` is how many the move has, and `is_aim` is false for one that is only in its pattern.
    #[inline]
    pub fn estimate_volley(
        &self,
        [user, target]: [UnitId; 2],
        def: &'g Move,
        targets: usize,
        is_aim: bool,
    ) -> VolleyEstimate {
        let work = |_: Option<&mut Frame<'g>>| {
            let mut frame = self.strike_frame(user, target, InPlay::new(def), targets);
            let hit_chance = if def.target == MoveTarget::User {
                1.0
            } else {
                self.expected_hit_chance(user, target, def, &frame)
            };
            if !self.expect_volley_numbers([user, target], def, is_aim, &mut frame) {
                return [frame[Local::Effectiveness], hit_chance, 0.0, 0.0, 0.0];
            }
            let hits = self.eval(&def.hits, &frame, &mut Expected).max(1.0);
            [
                frame[Local::Effectiveness],
                hit_chance,
                self.expected_volley_hit([user, target], def, &mut frame),
                hits,
                0.0,
            ]
        };
        let subject = Subject { def, kind: EstimateKind::Volley { targets: targets as u32, is_aim } };
        let [effectiveness, hit_chance, damage, hits, _] =
            self.remembered([user, target], subject, None, work);
        VolleyEstimate { effectiveness, hit_chance, damage: (hits > 0.0).then_some(damage), hits }
    }

    /// What gets past the target's parries and barriers, of so many hits that land.
    #[inline]
    pub fn past_guards(&self, target: UnitId, def: &Move, each: f64, hits: f64) -> f64 {
        let statuses = &self[target].statuses;
        if def.is_unblockable || statuses.is_empty() {
            return each * hits;
        }
        let parries: i32 =
            statuses.iter().filter(|held| held.def.parries).map(|held| held.instance.stacks).sum();
        (each * (hits - f64::from(parries)) - f64::from(self.kept_as(target, StackUse::Barrier))).max(0.0)
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    #[inline(always)]
    fn strike_with_volley(&mut self, move_use: &MoveUse<'g>, target: UnitId, aim: Aim) -> StrikeOutcome {
        let (MoveUse { user, def, .. }, mut outcome) = (*move_use, StrikeOutcome::default());
        if !self.budget.spend() || !self.state.is_there_for(def, target) {
            return outcome;
        }
        let (mut frame, is_aim) =
            (self.state.strike_frame(user, target, InPlay::new(def), move_use.targets), aim != Aim::Splash);
        // The volley's own events see none of the numbers of its hits.
        let event_frame = frame.about(Detail::aimed(is_aim));
        let outer_damage = std::mem::take(&mut self.running.volley_damage);
        // The hits are counted after the chance to hit is fixed, unless the power needs their number.
        let (first, count) = match aim {
            Aim::Scattered { hit, hits } => (hit, hits),
            _ if def.power_reads_hit_count => (1, self.state.hit_count(def, &frame, &mut self.dice)),
            Aim::Direct | Aim::Splash => (1, 0),
        };
        (frame[Local::HitIndex], frame[Local::HitCount]) = (first.into(), count.into());
        let power = self.state.power(def, &frame, &mut self.dice);
        let power = self.modified_by_user(Event::ModifyPower, move_use, power, &event_frame);
        match self.state.opposed_stats(user, target, def.category).filter(|_| power > 0.0) {
            _ if !self.state.is_there_for(def, target) || self.misses_out_of_reach(user, target, def) => {}
            Some(_) if self.is_immune(target, &frame) => {}
            Some((attack, defense)) => {
                let defense = self.state.after_ignore_defense(defense, def, &frame, &mut self.dice);
                let defense = self.modified_by_user(Event::ModifyDefense, move_use, defense, &event_frame);
                frame.set_volley_numbers(def, [power, attack, defense]);
                outcome = self.roll_hits(move_use, (target, aim), &mut frame, &event_frame);
            }
            None => {
                let chance = self.volley_hit_chance(move_use, target, &frame);
                outcome.landed = self.roll_to_hit(user, target, def, chance);
                if outcome.landed {
                    self.fire_with(Event::Hit, user, def, || {
                        frame.with(Local::HitIndex, 1).with(Local::HitCount, 1)
                    });
                }
            }
        }
        outcome.damage = std::mem::replace(&mut self.running.volley_damage, outer_damage);
        self.fire_with(Event::Resolved, user, def, || event_frame.with_outcome(outcome, is_aim));
        self.faint_if_down(target, &origin_of(move_use), outcome.damage);
        self.update_conditional_grants(target);
        self.update_conditional_grants(user);
        outcome
    }

    /// What the triggers of a move and of its user make of a value.
    #[inline(always)]
    fn modified_by_user(
        &mut self,
        event: Event,
        &MoveUse { user, def, .. }: &MoveUse<'g>,
        value: f64,
        frame: &Frame<'g>,
    ) -> f64 {
        if self.state.hears_with(user, event, def) {
            self.modified(event, user, value, || *frame)
        } else {
            value
        }
    }

    fn volley_hit_chance(
        &mut self,
        &MoveUse { user, def, .. }: &MoveUse<'g>,
        target: UnitId,
        frame: &Frame<'g>,
    ) -> f64 {
        if def.target == MoveTarget::User { 1.0 } else { self.final_hit_chance(user, target, def, frame) }
    }

    /// The outcome has no damage, which the running volley counts.
    fn roll_hits(
        &mut self,
        move_use: &MoveUse<'g>,
        (target, aim): (UnitId, Aim),
        frame: &mut Frame<'g>,
        event_frame: &Frame<'g>,
    ) -> StrikeOutcome {
        let (MoveUse { user, def, .. }, mut outcome) = (*move_use, StrikeOutcome::default());
        let chance = self.volley_hit_chance(move_use, target, frame);
        if frame[Local::HitCount] == 0.0 {
            frame[Local::HitCount] = self.state.hit_count(def, frame, &mut self.dice).into();
        }
        let hits = match aim {
            Aim::Scattered { hit, .. } => hit..=hit,
            Aim::Direct | Aim::Splash => 1..=frame[Local::HitCount] as i32,
        };
        let mut first_damage = None;
        for index in hits {
            if f64::from(index) > frame[Local::HitCount]
                || !self.budget.spend()
                || !self.state[target].is_active()
                || !self.state[user].is_active()
            {
                break;
            }
            frame[Local::HitIndex] = index.into();
            if !self.roll_to_hit(user, target, def, chance) {
                continue;
            }
            if !def.is_unblockable && self.parry(target) {
                outcome.parried = true;
            } else {
                let damage = self.deal_volley_hit(move_use, target, frame, first_damage);
                first_damage = first_damage.or(damage);
                outcome.landed = first_damage.is_some();
            }
            self.fire_with(Event::Contact, user, def, || event_frame.with(Local::HitIndex, index));
        }
        outcome
    }

    /// Gives the hit's damage before barriers, or `None` if a trigger prevents it. `first` is that of the first hit that landed.
    fn deal_volley_hit(
        &mut self,
        move_use: &MoveUse<'g>,
        target: UnitId,
        frame: &mut Frame<'g>,
        first: Option<i32>,
    ) -> Option<i32> {
        let MoveUse { user, def, strength, .. } = *move_use;
        let hit = Hit { user, target, in_play: InPlay::new(def) };
        frame.detail = Detail::None;
        let damage = match first.filter(|_| def.repeats_damage) {
            Some(damage) => damage,
            None => {
                self.roll_crit(hit, frame, false);
                frame[Local::Crits] = frame[Local::IsCrit];
                let damage = self.explaining_damage([user, target], |battle| {
                    battle.state.formula_damage(user, frame, 1.0, &mut battle.dice)
                });
                let damage = self.modify_damage(hit, frame, damage, strength / 100.0, true)?;
                self.tell_hit(hit, frame, None, first.is_none());
                damage
            }
        };
        let dealt = if self.hits_decoy([user, target], damage, frame) {
            damage
        } else {
            let blocked = if def.is_unblockable { 0 } else { self.absorb_with_barriers(target, damage) };
            self.running.volley_damage = self.running.volley_damage.saturating_add(damage - blocked);
            let dealt = self.take_hp(target, damage - blocked, blocked, &origin_of(move_use));
            self.drop_empty_barriers(target, blocked);
            dealt
        };
        self.finish_hit(hit, frame, dealt);
        self.fire_in(Event::Hit, user, def, frame);
        Some(damage)
    }
}

#[inline]
fn origin_of<'g>(&MoveUse { user, def, .. }: &MoveUse<'g>) -> Origin<'g> {
    Origin {
        source: user,
        in_play: Some(InPlay::new(def)),
        credit: Credit::of_move(def),
        ignores_shield: false,
    }
}
