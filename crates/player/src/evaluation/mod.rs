//! What a move is worth to its user's side right now, read from its IR without dice. The unit is
//! about one full bar of HP.

#![deny(clippy::wildcard_enum_match_arm)]

mod effects;
mod statuses;
mod strikes;
mod weights;

use std::cell::Cell;

pub(super) use strikes::Strikes;
use tiltyard_battle::engine::{Expected, Frame, InPlay, State, UnitId};
use tiltyard_game::ir::{Effect, Expr, Move, ResourceId, Trigger, math};
use tiltyard_game::vocabulary::{Event, MoveTarget};
use weights::*;

/// The mean damage of one use of a move that lands, with all its hits.
pub fn mean_damage<'g>(state: &State<'g>, user: UnitId, def: &'g Move, target: UnitId) -> f64 {
    state.estimate_strike([user, target], def, 1, None).damage
}

/// The same with its misses, for each turn that a use takes.
#[inline]
pub(super) fn damage_per_turn<'g>(state: &State<'g>, user: UnitId, def: &'g Move, target: UnitId) -> f64 {
    let strike = state.estimate_strike([user, target], def, 1, None);
    let turns = 1.0 + def.charge.as_ref().map_or(0.0, |charge| charge.turns.into());
    strike.hit_chance * strike.damage / turns
}

/// An evaluator's buffers. They outlive it, so that evaluating allocates nothing.
#[derive(Debug, Default)]
pub(super) struct Buffers {
    stack: Vec<UnitId>,
    turn_worths: Vec<Cell<f64>>,
}

pub(super) struct Evaluator<'a, 'g> {
    state: &'a State<'g>,
    user: UnitId,
    /// A stack of the lists of monsters being walked.
    stack: &'a mut Vec<UnitId>,
    /// By monster; NaN until it is worked out.
    turn_worths: &'a [Cell<f64>],
    /// While a move's effects are evaluated, its target and the damage that comes before them.
    pending_damage: Option<(UnitId, f64)>,
    /// Whether an enemy counts for more the more damage it deals.
    pub weighs_threats: bool,
    /// While they are wanted, the strikes of the move so far.
    strikes: Option<Strikes>,
    /// The latest move and the worth of its costs, which is the same for all its targets.
    costs: Option<(&'g Move, f64)>,
}

impl<'a, 'g> Evaluator<'a, 'g> {
    pub fn new(state: &'a State<'g>, user: UnitId, buffers: &'a mut Buffers) -> Self {
        buffers.turn_worths.clear();
        buffers.turn_worths.resize(state.units.len(), Cell::new(f64::NAN));
        Self {
            state,
            user,
            stack: &mut buffers.stack,
            turn_worths: &buffers.turn_worths,
            pending_damage: None,
            weighs_threats: false,
            strikes: None,
            costs: None,
        }
    }

    /// The worth of one use of a move. `chosen` is its target, if that is chosen.
    pub fn worth(&mut self, def: &'g Move, chosen: Option<UnitId>) -> f64 {
        let (state, user, start) = (self.state, self.user, self.stack.len());
        let def = if state.game.is_tactical { state.as_used(user, chosen, def) } else { def };
        let is_random = matches!(def.target, MoveTarget::RandomEnemy | MoveTarget::RandomEnemies);
        let aim = if is_random { MoveTarget::AllEnemies } else { def.target };
        if let (Some(target), true) = (chosen, def.splash.is_empty()) {
            self.stack.push(target)
        } else if def.splash.is_empty() || is_random {
            state.list_targets(user, aim, chosen, &mut Expected, self.stack)
        } else {
            state.list_covered(user, def, chosen, &mut Expected, self.stack)
        }
        let (primary, count) = (self.stack.get(start).copied(), self.stack.len() - start);
        let (targets, share) = if is_random { (1, 1.0 / count as f64) } else { (count, 1.0) };
        let on_targets = self.sum_from(start, |evaluator, target| {
            let is_aim = def.splash.is_empty() || Some(target) == primary;
            share * evaluator.target_weight(target) * evaluator.of_strike(def, target, targets, is_aim)
        });

        let frame = || Frame::of_move(user, primary, InPlay::new(def));
        if state.may_block_moves_of(user) && state.is_blocked(user, def, primary) {
            return FAILURE;
        }
        let cancels = |trigger: &&Trigger| {
            trigger.effects.iter().any(|effect| matches!(effect, Effect::CancelAction { .. }))
        };
        let before = def.triggers.on(Event::BeforeMove).iter().filter(cancels);
        let goes_ahead: f64 = before
            .map(|trigger| {
                1.0 - self.state.firing_chance(trigger, user, &frame())
                    * if trigger.limit > 0 { LIMITED_CANCEL } else { 1.0 }
            })
            .product();
        let mut worth = on_targets
            + self.of_triggers(def, Event::AfterMove, frame)
            + self.of_triggers(def, Event::MoveBegins, frame);
        if state.game.restricts_moves {
            worth += self.of_costs(def);
        }
        if def.is_consumable {
            worth -= CONSUMABLE;
        }
        let charge = def
            .charge
            .as_ref()
            .filter(|charge| !charge.skip_if.as_ref().is_some_and(|skip| self.holds(skip, &frame())));
        let turns = charge.map_or(0.0, |charge| {
            f64::from(charge.turns) * if charge.invulnerable { INVULNERABLE_TURN } else { 1.0 }
        });
        // Of two moves that do the same, the one that is back sooner is the better.
        let cooldown = if state.game.rules.moves.cooldowns {
            OWN_COOLDOWN * f64::from(def.cooldown.min(5))
        } else {
            0.0
        };
        goes_ahead * worth / (1.0 + turns + cooldown) + (1.0 - goes_ahead) * FAILURE
    }

    /// The same, with the damage that it comes from.
    #[inline]
    pub fn worth_and_strikes(&mut self, def: &'g Move, chosen: Option<UnitId>) -> (f64, Strikes) {
        self.strikes = Some(Strikes::default());
        (self.worth(def, chosen), self.strikes.take().unwrap_or_default())
    }

    fn of_costs(&mut self, def: &'g Move) -> f64 {
        let Self { state, user, .. } = *self;
        let known = self.costs.filter(|&(latest, _)| std::ptr::eq(latest, def));
        let costs =
            state.game.rules.resources.ids().map(|resource| {
                self.of_resource(user, resource, -f64::from(state.cost(user, def, resource)))
            });
        let worth = known.map_or_else(|| costs.sum(), |(_, worth)| worth);
        self.costs = Some((def, worth));
        worth
    }

    /// The weight of what is done to a target.
    fn target_weight(&self, target: UnitId) -> f64 {
        if !self.weighs_threats || self.side_sign(target) > 0.0 {
            return 1.0;
        }
        let enemies = self.state.enemies(self.user);
        let mean = enemies.clone().map(|enemy| self.turn_worth(enemy)).sum::<f64>() / enemies.len() as f64;
        ENEMY_WEIGHT * (1.0 - THREAT_WEIGHT + THREAT_WEIGHT * self.turn_worth(target) / mean.max(1e-9))
    }

    /// The mean damage of the user's best ready move on one target, with its misses.
    pub fn best_damage(&self, target: UnitId) -> f64 {
        let ready = self.state[self.user]
            .moves
            .iter()
            .filter(|known| known.is_ready() && known.def.deals_damage && known.def.parts.is_empty());
        ready.map(|known| damage_per_turn(self.state, self.user, known.def, target)).fold(0.0, f64::max)
    }

    /// The harm of the user's best ready move to one target.
    pub fn threat(&mut self, target: UnitId) -> f64 {
        let ready =
            self.state[self.user].moves.iter().filter(|known| known.is_ready() && known.def.deals_damage);
        let harms =
            ready.map(|known| self.harm(target, mean_damage(self.state, self.user, known.def, target)));
        harms.fold(0.0, f64::max)
    }

    /// The worth to a monster of a change in a resource, which counts for more the lower the resource is beside
    /// its share of HP.
    fn of_resource(&self, id: UnitId, resource: ResourceId, change: f64) -> f64 {
        let (unit, def) = (&self.state[id], &self.state.game.rules.resources[resource]);
        let (before, max) = (f64::from(self.state.resource(id, resource)), f64::from(def.max));
        let after = math::clamp(before + change, 0.0, max);
        if def.faints_at_zero && change < 0.0 && after == 0.0 {
            return self.of_hp(id, 0.0);
        }
        let shortfall = (unit.hp_fraction() - (before + after) / (2.0 * max)).max(0.0);
        (0.25 + 1.5 * shortfall) * (after - before) / max
    }

    /// The worth to a monster of its HP going to `hp`. Healing pays more the more is missing.
    fn of_hp(&self, id: UnitId, hp: f64) -> f64 {
        let unit = &self.state[id];
        match hp.min(unit.health.max_hp.into()) - f64::from(unit.health.hp) {
            change @ ..0.0 => -self.harm(id, f64::from(unit.health.shield) - change),
            change => HEALING * (1.0 - unit.hp_fraction()) * change / f64::from(unit.health.max_hp),
        }
    }

    /// Damage counts by the share of the whole bar, and by how near it brings a knock-out.
    fn harm(&self, id: UnitId, damage: f64) -> f64 {
        let unit = &self.state[id];
        let hp_and_shield = f64::from(unit.health.hp) + f64::from(unit.health.shield);
        let dealt = damage.min(hp_and_shield);
        (1.0 - REMAINING_HP_WEIGHT) * dealt / f64::from(unit.health.max_hp)
            + REMAINING_HP_WEIGHT * dealt / hp_and_shield
            + if damage >= hp_and_shield { KNOCK_OUT } else { 0.0 }
    }

    /// 1 for the user's side and -1 for the other.
    fn side_sign(&self, unit: UnitId) -> f64 {
        if self.state[unit].side == self.state[self.user].side { 1.0 } else { -1.0 }
    }

    /// Sums over the list from `start` on the stack, and takes it off.
    fn sum_from(&mut self, start: usize, mut worth: impl FnMut(&mut Self, UnitId) -> f64) -> f64 {
        let total = (start..self.stack.len()).map(|at| worth(self, self.stack[at])).sum();
        self.stack.truncate(start);
        total
    }

    fn chance(&self, percent: &Option<Expr>, frame: &Frame<'g>) -> f64 {
        percent.as_ref().map_or(1.0, |percent| math::within(self.eval(percent, frame) / 100.0, 1.0))
    }

    fn holds(&self, condition: &Expr, frame: &Frame<'g>) -> bool {
        self.state.holds(condition, frame, &mut Expected)
    }

    fn eval(&self, expr: &Expr, frame: &Frame<'g>) -> f64 {
        self.state.eval(expr, frame, &mut Expected)
    }
}
