//! The worth of what a move does to one target, under each strike.

use tiltyard_battle::engine::{Detail, Frame, InPlay, StrikeEstimate, UnitId, VolleyEstimate};
use tiltyard_game::ir::{Local, Move};
use tiltyard_game::vocabulary::{Event, Strike};

use super::Evaluator;
use super::weights::{FAILURE, FIRST_STRIKE};

/// What one use of a move would do by its strikes, to all its targets together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strikes {
    /// The mean damage to enemies and to allies, in bars of HP.
    pub dealt: f32,
    pub to_allies: f32,
    /// The damage if it lands, as a share of the HP that is left, for the enemy where that is greatest.
    pub of_rest: f32,
    /// That it lands on that enemy.
    pub chance: f32,
    /// The mean number of enemies that it fells.
    pub knock_outs: f32,
}

impl<'g> Evaluator<'_, 'g> {
    #[inline(always)]
    fn count_strike(&mut self, target: UnitId, chance: f64, damage: f64) {
        let (Some(strikes), true) = (&mut self.strikes, chance > 0.0 && damage > 0.0) else { return };
        let (unit, chance, damage) = (&self.state[target], chance.min(1.0) as f32, damage as f32);
        let rest = (unit.health.hp as f32 + unit.health.shield as f32).max(1.0);
        let dealt = chance * (damage.min(rest) / unit.health.max_hp as f32).min(2.0);
        if unit.side == self.state[self.user].side {
            strikes.to_allies += dealt;
            return;
        }
        strikes.dealt += dealt;
        strikes.knock_outs += if damage >= rest { chance } else { 0.0 };
        if damage / rest > strikes.of_rest {
            (strikes.of_rest, strikes.chance) = ((damage / rest).min(2.0), chance);
        }
    }

    /// `is_aim` is false for a target that is only in the move's pattern.
    #[inline]
    pub(super) fn of_strike(&mut self, def: &'g Move, target: UnitId, targets: usize, is_aim: bool) -> f64 {
        match self.state.game.rules.strike {
            Strike::Hits => self.of_hits(def, target, targets),
            Strike::Volley => self.of_volley(def, target, targets, is_aim),
        }
    }

    /// The worth of a status that does nothing by itself, and that no move spends. `None` leaves it to its kind.
    pub(super) fn of_unused_status(&self) -> Option<f64> {
        match self.state.game.rules.strike {
            // A formula may read it.
            Strike::Hits => None,
            Strike::Volley => Some(0.0),
        }
    }

    fn of_hits(&mut self, def: &'g Move, target: UnitId, targets: usize) -> f64 {
        let (state, user) = (self.state, self.user);
        let mut frame = def.triggers.events.has(Event::Hit).then(Frame::empty);
        let StrikeEstimate { effectiveness, unstopped, hit_chance, damage, hits } =
            state.estimate_strike([user, target], def, targets, frame.as_mut());
        if unstopped == 0.0
            || (target != user && state[target].is_out_of_reach())
            || (def.deals_damage && effectiveness <= 0.0)
        {
            return FAILURE;
        }
        let (accuracy, on_hit) = (unstopped * hit_chance, def.triggers.on(Event::Hit));
        if !def.deals_damage {
            let worth = frame.as_mut().map(|frame| {
                (frame[Local::Effectiveness], frame[Local::HitIndex], frame[Local::HitCount]) =
                    (1.0, 1.0, 1.0);
                self.of_each(on_hit, frame)
            });
            return accuracy * worth.unwrap_or(0.0);
        }
        let hp_and_shield = f64::from(state[target].health.hp) + f64::from(state[target].health.shield);
        self.count_strike(target, accuracy, damage);
        self.pending_damage = Some((target, damage));
        let on_hit = hits
            * frame.as_mut().map_or(0.0, |frame| {
                frame[Local::Damage] = damage.min(hp_and_shield) / hits;
                self.of_each(on_hit, frame)
            });
        self.pending_damage = None;
        // A knock-out that strikes first also spares the user the reply.
        let first_strike = if damage >= hp_and_shield && def.priority > 0 { FIRST_STRIKE } else { 1.0 };
        accuracy * (self.side_sign(target) * -self.harm(target, damage) * first_strike + on_hit)
    }

    fn of_volley(&mut self, def: &'g Move, target: UnitId, targets: usize, is_aim: bool) -> f64 {
        let (state, user) = (self.state, self.user);
        let VolleyEstimate { effectiveness, hit_chance: chance, damage: each, hits } =
            state.estimate_volley([user, target], def, targets, is_aim);
        let seen = |detail, damage: f64| {
            let mut frame = state.strike_frame(user, target, InPlay::new(def), targets);
            (frame[Local::Damage], frame.detail) = (damage, detail);
            frame
        };
        let (aimed, mut lands, mut damage) = (Detail::aimed(is_aim), chance, 0.0);
        let mut worth = self.of_triggers(def, Event::ModifyPower, || seen(aimed, 0.0));
        if let Some(each) = each {
            if hits != 1.0 {
                lands = 1.0 - (0..(hits as u32).min(20)).fold(1.0, |none, _| none * (1.0 - chance));
            }
            if lands == 0.0 || effectiveness <= 0.0 {
                return FAILURE;
            }
            let landing = hits * chance / lands;
            damage = state.past_guards(target, def, each, landing);
            self.count_strike(target, lands, damage);
            self.pending_damage = Some((target, damage));
            worth -= lands
                * self.side_sign(target)
                * (self.harm(target, damage) + self.harm(target, each * landing - damage).min(0.2) / 2.0);
            worth += hits * chance * self.of_triggers(def, Event::Contact, || seen(aimed, damage));
        }
        let resolved = Detail::Strike { is_aim, landed: true, parried: false };
        worth += lands
            * (self.of_triggers(def, Event::Hit, || seen(aimed, damage))
                + self.of_triggers(def, Event::Resolved, || seen(resolved, damage)));
        self.pending_damage = None;
        worth
    }
}
