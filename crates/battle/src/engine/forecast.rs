//! What a person may ask of a state. Nothing here changes it.

use tiltyard_game::ir::{Expr, FieldRule, Local, Move, math};
use tiltyard_game::vocabulary::TurnSystem;

use super::dice::{Dice, Expected};
use super::{Frame, InPlay, State, UnitId};

/// The figures of the first hit of a move, before any trigger.
#[derive(Debug)]
pub struct FirstHit<'g> {
    pub hit_chance: f64,
    pub crit_chance: f64,
    pub crit_multiplier: f64,
    /// The damage formula that is in force.
    pub formula: &'g Expr,
    /// For a hit that is not critical.
    pub damage: i32,
    /// With every variable of the damage formula.
    pub frame: Frame<'g>,
}

impl<'g> State<'g> {
    /// The active monsters as they will next act, leaving aside priority, ties and whatever happens meanwhile.
    pub fn turn_order(&self) -> Vec<UnitId> {
        let rules = &self.game.rules;
        let wait = |unit: UnitId| match rules.turn_system {
            TurnSystem::SpeedOrder => -self.speed_sign() * self.speed(unit),
            TurnSystem::ActionBar | TurnSystem::ActionValue if self.actor == Some(unit) => f64::NEG_INFINITY,
            TurnSystem::ActionValue => 0.0,
            TurnSystem::ActionBar => {
                let frame = Frame::between(unit, None).with(Local::Subject, self.speed(unit));
                let rate = self.ruled(FieldRule::BarFill, &rules.bar_fill, unit, &frame, &mut Expected);
                if rate > 0.0 { (rules.bar_size - self[unit].bar) / rate } else { f64::INFINITY }
            }
        };
        let mut order: Vec<_> = self.all_active().collect();
        order.sort_by_key(|&unit| self.queue_key(unit));
        order.sort_by(|&one, &other| wait(one).total_cmp(&wait(other)));
        order
    }

    /// The one that is in force for a user.
    pub(super) fn damage_formula(&self, user: UnitId) -> &'g Expr {
        let mut covering = self.fields.iter().rev().filter(|field| field.covers(self[user].side));
        covering
            .find_map(|field| field.def.rule(FieldRule::Damage))
            .map_or(&self.game.rules.damage, |(formula, _)| formula)
    }

    /// The chances are means; the rest goes by the dice.
    pub fn first_hit(&self, user: UnitId, def: &'g Move, target: UnitId, dice: &mut Dice) -> FirstHit<'g> {
        let mut in_play = InPlay::new(def);
        let mut frame = self.strike_frame(user, target, in_play, 1);
        let hit_chance = self.foreseen_hit_chance(user, target, def, &frame);
        frame[Local::HitCount] = math::whole(self.eval(&def.hits, &frame, dice)).max(1).into();
        frame[Local::HitIndex] = 1.0;
        in_play.power = self.power(def, &frame, dice);
        (frame.in_play, frame[Local::Power], frame[Local::Crit]) = (Some(in_play), in_play.power, 1.0);

        let damage = match self.game.rules.is_volley {
            true if self.foresee_volley([user, target], def, true, &mut frame) => {
                self.volley_damage(user, &frame, dice)
            }
            true => 0,
            false => self.base_damage(user, target, in_play, &mut frame, 1.0, dice),
        };
        FirstHit {
            hit_chance,
            crit_chance: self.foreseen_crit_chance(user, target, in_play, &frame),
            crit_multiplier: self.crit_multiplier(user, &frame, &mut Expected),
            formula: self.damage_formula(user),
            damage,
            frame,
        }
    }
}
