//! What a person may ask of a state. Nothing here changes it.

use super::dice::{Dice, Expected};
use super::unit::KnownMove;
use super::{Frame, InPlay, State, UnitId};
use crate::ir::{Expr, Field, FieldRule, Local, Move, math};
use crate::vocabulary::TurnSystem;

/// Why a move cannot be used.
#[derive(Clone, Copy, Debug)]
pub enum Hindrance<'g> {
    NoPp,
    Cooldown(i32),
    NoTarget,
    Blocked(&'g Field),
}

/// The figures of the first hit of a move, before any trigger.
#[derive(Debug)]
pub struct HitPart<'g> {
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
    pub fn hindrance(&self, actor: UnitId, known: &KnownMove<'g>) -> Option<Hindrance<'g>> {
        let frame = || Frame::of_move(actor, None, InPlay::new(known.def));
        match known {
            KnownMove { pp: Some(0), .. } => Some(Hindrance::NoPp),
            KnownMove { cooldown: turns @ 1.., .. } => Some(Hindrance::Cooldown(*turns)),
            _ if !self.has_target(actor, known.def.target, self.enemies(actor).len() > 0) => {
                Some(Hindrance::NoTarget)
            }
            _ => self
                .blocker(FieldRule::BlockMove, actor, frame, &mut Expected)
                .map(|(field, _)| Hindrance::Blocked(field)),
        }
    }

    /// The active monsters as they will next act, leaving aside priority, ties and whatever happens meanwhile.
    pub fn turn_order(&self) -> Vec<UnitId> {
        let rules = &self.game.rules;
        let wait = |unit: UnitId| match rules.turn_system {
            TurnSystem::SpeedOrder => -self.speed_sign() * self.speed(unit),
            TurnSystem::ActionBar if self.actor == Some(unit) => f64::NEG_INFINITY,
            TurnSystem::ActionBar => {
                let frame = Frame::between(unit, None).with(Local::Subject, self.speed(unit));
                let rate = self.ruled(FieldRule::BarFill, &rules.bar_fill, unit, &frame, &mut Expected);
                if rate > 0.0 { (rules.bar_size - self[unit].bar) / rate } else { f64::INFINITY }
            }
        };
        let mut order: Vec<_> = self.all_active().collect();
        order.sort_by(|&one, &other| wait(one).total_cmp(&wait(other)));
        order
    }

    /// The chances are means; the rest goes by the dice.
    pub fn first_hit(&self, user: UnitId, def: &'g Move, target: UnitId, dice: &mut Dice) -> HitPart<'g> {
        let mut in_play = InPlay::new(def);
        let mut frame = self.strike_frame(user, target, in_play, 1);
        let hit_chance = self.foreseen_hit_chance(user, target, def, &frame);
        frame[Local::HitCount] = math::whole(self.eval(&def.hits, &frame, dice)).max(1).into();
        frame[Local::HitIndex] = 1.0;
        in_play.power = self.power(def, &frame, dice);
        (frame.in_play, frame[Local::Power], frame[Local::Crit]) = (Some(in_play), in_play.power, 1.0);
        let covering = self.fields.iter().rev().filter(|field| field.covers(self[user].side));
        let replacement = covering.filter_map(|field| field.def.rule(FieldRule::Damage)).next();
        HitPart {
            hit_chance,
            crit_chance: self.foreseen_crit_chance(user, target, in_play, &frame),
            crit_multiplier: self.crit_multiplier(user, &frame, &mut Expected),
            formula: replacement.map_or(&self.game.rules.damage, |(formula, _)| formula),
            damage: self.base_damage(user, target, in_play, &mut frame, 1.0, dice),
            frame,
        }
    }
}
