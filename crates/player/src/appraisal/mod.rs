//! What a move is worth to its user's side right now, read from its IR without dice. The unit is
//! about one full bar of HP.

mod effects;
mod statuses;
mod tactics;
mod weights;

use std::cell::Cell;

use tiltyard_battle::engine::{Expected, Frame, InPlay, State, UnitId};
use tiltyard_game::ir::{Effect, Expr, Local, Move, ResourceId, Trigger, math};
use tiltyard_game::vocabulary::{Event, MoveTarget};
use weights::*;

/// A move's later hits are taken to be like these first ones.
const HITS_WORKED_OUT: f64 = 4.0;

/// The mean damage of one use of a move that lands, with all its hits.
pub fn mean_damage<'g>(state: &State<'g>, user: UnitId, def: &'g Move, target: UnitId) -> f64 {
    let mut frame = state.strike_frame(user, target, InPlay::new(def), 1);
    let mut notes = Notes::default();
    Appraiser::new(state, user, &mut notes).damage(def, target, &mut frame).0
}

/// What an appraiser writes down. It outlives one, so that appraising allocates nothing.
#[derive(Debug, Default)]
pub(super) struct Notes {
    stack: Vec<UnitId>,
    turn_worths: Vec<Cell<f64>>,
}

pub(super) struct Appraiser<'a, 'g> {
    state: &'a State<'g>,
    user: UnitId,
    /// A stack of the lists of monsters being walked.
    stack: &'a mut Vec<UnitId>,
    /// By monster; NaN until it is worked out.
    turn_worths: &'a [Cell<f64>],
    /// The damage that the move in hand deals its target before the effects in hand.
    wound: Option<(UnitId, f64)>,
    /// Whether an enemy counts for more the more harm it does.
    pub is_wary: bool,
}

impl<'a, 'g> Appraiser<'a, 'g> {
    pub fn new(state: &'a State<'g>, user: UnitId, notes: &'a mut Notes) -> Self {
        notes.turn_worths.clear();
        notes.turn_worths.resize(state.units.len(), Cell::new(f64::NAN));
        Self {
            state,
            user,
            stack: &mut notes.stack,
            turn_worths: &notes.turn_worths,
            wound: None,
            is_wary: false,
        }
    }

    pub fn worth(&mut self, def: &'g Move, chosen: Option<UnitId>) -> f64 {
        let (state, user, start) = (self.state, self.user, self.stack.len());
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
        let on_targets = self.sum_from(start, |it, target| {
            share
                * it.urgency(target)
                * match state.game.rules.is_volley {
                    true => {
                        it.of_volley(def, target, targets, def.splash.is_empty() || Some(target) == primary)
                    }
                    false => it.on_target(def, target, targets),
                }
        });

        let frame = || Frame::of_move(user, primary, InPlay::new(def));
        if state.may_block_moves() && state.is_blocked(user, def, primary) {
            return FAILURE;
        }
        let cancels =
            |trigger: &&Trigger| trigger.effects.iter().any(|effect| matches!(effect, Effect::Cancel(_)));
        let before = def.triggers.on(Event::BeforeMove).iter().filter(cancels);
        let goes_ahead: f64 = before
            .map(|trigger| {
                1.0 - self.state.odds(trigger, user, &frame())
                    * if trigger.limit > 0 { LIMITED_CANCEL } else { 1.0 }
            })
            .product();
        let mut worth = on_targets
            + self.of_triggers(def, Event::AfterMove, frame)
            + self.of_triggers(def, Event::MoveBegins, frame);
        if state.game.restricts_moves {
            let costs = state
                .game
                .rules
                .resources
                .ids()
                .map(|it| self.of_resource(user, it, -f64::from(state.cost(user, def, it))));
            worth += costs.sum::<f64>();
        }
        let charge = def
            .charge
            .as_ref()
            .filter(|it| !it.skip_if.as_ref().is_some_and(|skip| self.holds(skip, &frame())));
        let turns =
            charge.map_or(0.0, |it| f64::from(it.turns) * if it.invulnerable { HIDDEN_TURN } else { 1.0 });
        // Of two moves that do the same, the one that is back sooner is the better.
        let rest = if state.game.rules.cooldowns { REST * f64::from(def.cooldown.min(5)) } else { 0.0 };
        goes_ahead * worth / (1.0 + turns + rest) + (1.0 - goes_ahead) * FAILURE
    }

    fn urgency(&self, target: UnitId) -> f64 {
        if !self.is_wary || self.favour(target) > 0.0 {
            return 1.0;
        }
        let enemies = self.state.enemies(self.user);
        let mean = enemies.clone().map(|it| self.turn_worth(it)).sum::<f64>() / enemies.len() as f64;
        BOLDNESS * (1.0 - WARINESS + WARINESS * self.turn_worth(target) / mean.max(1e-9))
    }

    /// The mean damage of the user's best ready move on one target, with its misses.
    pub fn best_blow(&self, target: UnitId) -> f64 {
        let ready = self.state[self.user]
            .moves
            .iter()
            .filter(|known| known.is_ready() && known.def.deals_damage && known.def.parts.is_empty());
        let blows = ready.map(|known| {
            let mut frame = self.state.strike_frame(self.user, target, InPlay::new(known.def), 1);
            let turns = 1.0 + known.def.charge.as_ref().map_or(0.0, |it| it.turns.into());
            self.state.foreseen_hit_chance(self.user, target, known.def, &frame)
                * self.damage(known.def, target, &mut frame).0
                / turns
        });
        blows.fold(0.0, f64::max)
    }

    /// The harm of the user's best ready move to one target.
    pub fn threat(&mut self, target: UnitId) -> f64 {
        let ready =
            self.state[self.user].moves.iter().filter(|known| known.is_ready() && known.def.deals_damage);
        let harms = ready.map(|known| {
            let mut frame = self.state.strike_frame(self.user, target, InPlay::new(known.def), 1);
            self.harm(target, self.damage(known.def, target, &mut frame).0)
        });
        harms.fold(0.0, f64::max)
    }

    fn on_target(&mut self, def: &'g Move, target: UnitId, targets: usize) -> f64 {
        let (state, user) = (self.state, self.user);
        let mut frame = state.strike_frame(user, target, InPlay::new(def), targets);
        let reach = state.reach(user, target, def, &frame);
        if reach == 0.0
            || (target != user && state[target].is_out_of_reach())
            || (def.deals_damage && frame[Local::Effectiveness] <= 0.0)
        {
            return FAILURE;
        }
        let accuracy = reach * state.foreseen_hit_chance(user, target, def, &frame);
        if !def.deals_damage {
            let frame =
                || frame.with(Local::Effectiveness, 1).with(Local::HitIndex, 1).with(Local::HitCount, 1);
            return accuracy * self.of_triggers(def, Event::Hit, frame);
        }
        let (damage, hits) = self.damage(def, target, &mut frame);
        let room = f64::from(state[target].hp) + f64::from(state[target].shield);
        self.wound = Some((target, damage));
        let riders =
            hits * self.of_triggers(def, Event::Hit, || frame.with(Local::Subject, damage.min(room) / hits));
        self.wound = None;
        // A finishing blow that strikes first also spares the user the reply.
        let haste = if damage >= room && def.priority > 0 { FIRST_STRIKE } else { 1.0 };
        accuracy * (self.favour(target) * -self.harm(target, damage) * haste + riders)
    }

    /// The mean damage of all the hits on one target, and their number.
    fn damage(&self, def: &'g Move, target: UnitId, frame: &mut Frame<'g>) -> (f64, f64) {
        let hits = self.eval(&def.hits, frame).max(1.0);
        frame[Local::HitCount] = hits;
        if self.state.game.rules.is_volley {
            let strikes = self.state.foresee_volley([self.user, target], def, true, frame);
            return (if strikes { self.past_guards(def, target, hits, frame).0 } else { 0.0 }, hits);
        }
        let hits = if self.state.game.rules.one_blow { 1.0 } else { hits };
        let worked_out = math::floor(hits.min(HITS_WORKED_OUT));
        let mut total = 0.0;
        for hit in 1..=worked_out as i32 {
            frame[Local::HitIndex] = hit.into();
            let power = def.power.as_ref().map_or(0.0, |power| self.eval(power, frame)).max(0.0);
            frame.in_play = Some(InPlay { power, ..InPlay::new(def) });
            frame[Local::Subject] = self.state.expected_damage(self.user, target, frame);
            if self.state.may_boost(self.user, &InPlay::new(def)) {
                self.modify(Event::ModifyDamageDealt, self.user, def, frame);
            }
            if self.state.hears_with(target, Event::ModifyDamageTaken, def) {
                let mut seen = frame.seen_by(target, Some(self.user));
                self.modify(Event::ModifyDamageTaken, target, def, &mut seen);
                frame[Local::Subject] = seen[Local::Subject];
            }
            total += frame[Local::Subject].max(0.0);
        }
        (total * hits / worked_out, hits)
    }

    /// Multiplies the frame's damage as the triggers of `owner` on a modify event would.
    fn modify(&self, event: Event, owner: UnitId, def: &Move, frame: &mut Frame<'g>) {
        self.state.foresee(event, owner, def, frame, |effect, odds, frame| match effect {
            Effect::MultiplyDamage(factor) => {
                frame[Local::Subject] *= 1.0 + odds * (self.eval(factor, frame) - 1.0)
            }
            Effect::Cancel(_) => frame[Local::Subject] *= 1.0 - odds,
            _ => {}
        });
    }

    /// The worth to a monster of a change in a resource, which is dearer the further it lags behind its HP.
    fn of_resource(&self, id: UnitId, resource: ResourceId, change: f64) -> f64 {
        let (unit, def) = (&self.state[id], &self.state.game.rules.resources[resource]);
        let (before, max) = (f64::from(self.state.pool(id, resource)), f64::from(def.max));
        let after = math::clamp(before + change, 0.0, max);
        if def.faints_at_zero && change < 0.0 && after == 0.0 {
            return self.of_hp(id, 0.0);
        }
        let lag = (unit.hp_fraction() - (before + after) / (2.0 * max)).max(0.0);
        (0.25 + 1.5 * lag) * (after - before) / max
    }

    /// The worth to a monster of its HP going to `hp`. Healing pays more the more is missing.
    fn of_hp(&self, id: UnitId, hp: f64) -> f64 {
        let unit = &self.state[id];
        match hp.min(unit.max_hp.into()) - f64::from(unit.hp) {
            change @ ..0.0 => -self.harm(id, f64::from(unit.shield) - change),
            change => HEALING * (1.0 - unit.hp_fraction()) * change / f64::from(unit.max_hp),
        }
    }

    /// Damage counts by the share of the whole bar, and by how near it brings a knock-out.
    fn harm(&self, id: UnitId, damage: f64) -> f64 {
        let unit = &self.state[id];
        let room = f64::from(unit.hp) + f64::from(unit.shield);
        let dealt = damage.min(room);
        (1.0 - NEARNESS) * dealt / f64::from(unit.max_hp)
            + NEARNESS * dealt / room
            + if damage >= room { KNOCK_OUT } else { 0.0 }
    }

    /// 1 for the user's side and -1 for the other.
    fn favour(&self, unit: UnitId) -> f64 {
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
