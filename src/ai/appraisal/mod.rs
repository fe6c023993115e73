//! What a move is worth to its user's side right now, read from its IR without dice. The unit is
//! about one full bar of HP.

mod statuses;
mod tactics;

use std::cell::Cell;

use crate::engine::{Expected, Frame, InPlay, State, UnitId};
use crate::ir::{Action, Effect, Expr, Local, Move, ResourceId, StatId, Trigger, math};
use crate::vocabulary::{Event, FieldSide, MoveTarget, Role, TransferMode};

const KNOCK_OUT: f64 = 0.45;
const STAGE: f64 = 0.11;
const FIELD: f64 = 0.2;
const TURN: f64 = 0.25;
/// What each turn of a cooldown takes off a move.
const REST: f64 = 0.025;
/// The worth of a move that would fail, which is below that of one that merely does nothing.
const FAILURE: f64 = -0.01;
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
}

impl<'a, 'g> Appraiser<'a, 'g> {
    pub fn new(state: &'a State<'g>, user: UnitId, notes: &'a mut Notes) -> Self {
        notes.turn_worths.clear();
        notes.turn_worths.resize(state.units.len(), Cell::new(f64::NAN));
        Self { state, user, stack: &mut notes.stack, turn_worths: &notes.turn_worths, wound: None }
    }

    pub fn worth(&mut self, def: &'g Move, chosen: Option<UnitId>) -> f64 {
        let (state, user, start) = (self.state, self.user, self.stack.len());
        let is_random = matches!(def.target, MoveTarget::RandomEnemy | MoveTarget::RandomEnemies);
        let aim = if is_random { MoveTarget::AllEnemies } else { def.target };
        if def.splash.is_empty() || is_random {
            state.list_targets(user, aim, chosen, &mut Expected, self.stack)
        } else {
            state.list_covered(user, def, chosen, &mut Expected, self.stack)
        }
        let (primary, count) = (self.stack.get(start).copied(), self.stack.len() - start);
        let (targets, share) = if is_random { (1, 1.0 / count as f64) } else { (count, 1.0) };
        let on_targets = self.sum_from(start, |it, target| {
            share
                * match state.game.rules.is_volley {
                    true => {
                        it.of_volley(def, target, targets, def.splash.is_empty() || Some(target) == primary)
                    }
                    false => it.on_target(def, target, targets),
                }
        });

        let frame = Frame::of_move(user, primary, InPlay::new(def));
        if state.is_blocked(user, def, primary) {
            return FAILURE;
        }
        let cancels =
            |trigger: &&Trigger| trigger.effects.iter().any(|effect| matches!(effect, Effect::Cancel(_)));
        let before = def.triggers.on(Event::BeforeMove).iter().filter(cancels);
        let goes_ahead: f64 = before.map(|trigger| 1.0 - self.state.odds(trigger, user, &frame)).product();
        let mut worth = on_targets
            + self.of_triggers(def, Event::AfterMove, frame)
            + self.of_triggers(def, Event::MoveBegins, frame);
        if state.game.vets_moves {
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
            .filter(|it| !it.skip_if.as_ref().is_some_and(|skip| self.holds(skip, &frame)));
        let turns = charge.map_or(0.0, |it| f64::from(it.turns) * if it.invulnerable { 0.3 } else { 1.0 });
        // Of two moves that do the same, the one that is back sooner is the better.
        let rest = if state.game.rules.cooldowns { REST * f64::from(def.cooldown.min(5)) } else { 0.0 };
        goes_ahead * worth / (1.0 + turns + rest) + (1.0 - goes_ahead) * FAILURE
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
            let frame = frame.with(Local::Effectiveness, 1).with(Local::HitIndex, 1).with(Local::HitCount, 1);
            return accuracy * self.of_triggers(def, Event::Hit, frame);
        }
        let (damage, hits) = self.damage(def, target, &mut frame);
        let room = f64::from(state[target].hp) + f64::from(state[target].shield);
        self.wound = Some((target, damage));
        let riders =
            hits * self.of_triggers(def, Event::Hit, frame.with(Local::Subject, damage.min(room) / hits));
        self.wound = None;
        // A finishing blow that strikes first also spares the user the reply.
        let haste = if damage >= room && def.priority > 0 { 1.15 } else { 1.0 };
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
            self.modify(Event::ModifyDamageDealt, self.user, def, frame);
            if self.state.game.heard.has(Event::ModifyDamageTaken) {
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

    #[inline(always)]
    fn of_triggers(&mut self, def: &'g Move, event: Event, frame: Frame<'g>) -> f64 {
        if def.triggers.events.has(event) { self.of_each(def.triggers.on(event), frame) } else { 0.0 }
    }

    fn of_each(&mut self, triggers: &'g [Trigger], mut frame: Frame<'g>) -> f64 {
        let worths = triggers.iter().map(|trigger| match self.state.odds(trigger, self.user, &frame) {
            0.0 => 0.0,
            odds => odds * self.of_effects(&trigger.effects, &mut frame),
        });
        worths.sum()
    }

    fn of_effects(&mut self, effects: &'g [Effect], frame: &mut Frame<'g>) -> f64 {
        effects.iter().map(|effect| self.of_effect(effect, frame)).sum()
    }

    fn of_effect(&mut self, effect: &'g Effect, frame: &mut Frame<'g>) -> f64 {
        let (state, side, start) = (self.state, self.state[self.user].side, self.stack.len());
        match effect {
            Effect::Each(selector, Action::Arc(arc)) => {
                state.list_selected(*selector, self.user, frame, &mut Expected, self.stack);
                self.sum_from(start, |it, first| it.of_arc(arc, first, frame))
            }
            Effect::Each(selector, action) => {
                state.list_selected(*selector, self.user, frame, &mut Expected, self.stack);
                self.sum_from(start, |it, target| {
                    frame[Role::Recipient] = Some(target);
                    it.favour(target) * it.benefit(action, target, frame)
                })
            }
            Effect::BalanceHp(selector) => {
                state.list_selected(*selector, self.user, frame, &mut Expected, self.stack);
                let group = &self.stack[start..];
                let mean =
                    group.iter().map(|&unit| state[unit].hp_fraction()).sum::<f64>() / group.len() as f64;
                self.sum_from(start, |it, unit| {
                    it.favour(unit) * it.of_hp(unit, mean * f64::from(state[unit].max_hp))
                })
            }
            Effect::SetField(effect) => {
                let def = &state.game.fields[effect.field];
                let is_new = |place| {
                    state.field_at(def, place).is_none_or(|it| it.instance.stacks < def.lasting.max_stacks)
                };
                let worth =
                    if State::places_of(def, effect.side, side).any(is_new) { FIELD } else { FAILURE };
                worth * self.chance(&effect.chance, frame)
            }
            Effect::RemoveField { filter, side: from, .. } => {
                let removed =
                    state.fields.iter().filter(|field| state.is_removed_by(field, *filter, *from, side));
                let is_own = |setter: Option<UnitId>| {
                    setter.map_or(*from == FieldSide::Both, |it| state[it].side == side)
                };
                removed.map(|field| if is_own(field.instance.source) { -FIELD / 2.0 } else { FIELD }).sum()
            }
            Effect::Delay(delay) => 0.7 * self.of_effects(&delay.effects, frame),
            Effect::MultiplyDamage(_)
            | Effect::SetValue(..)
            | Effect::Reflect
            | Effect::Cancel(_)
            | Effect::Say(_) => 0.0,
        }
    }

    /// What an action is worth to the monster that it is done to.
    fn benefit(&self, action: &'g Action, id: UnitId, frame: &Frame<'g>) -> f64 {
        let (state, unit, user) = (self.state, &self.state[id], &self.state[self.user]);
        let (hp, max_hp) = (f64::from(unit.hp), f64::from(unit.max_hp));
        let amount = |amount| math::floor(self.eval(amount, frame)).max(0.0);
        match action {
            Action::Revive(hp, _) if unit.can_be_revived() => KNOCK_OUT + (amount(hp) / max_hp).min(1.0),
            _ if unit.is_fainted() => 0.0,
            Action::Damage(damage) => -self.harm(id, amount(damage)),
            Action::Heal(_) if unit.hp == unit.max_hp => FAILURE,
            Action::Heal(healing) => self.of_hp(id, hp + amount(healing)),
            Action::SetHp(to) => self.of_hp(id, amount(to)),
            Action::SwapHp => {
                let own = self.of_hp(self.user, unit.hp_fraction() * f64::from(user.max_hp));
                self.of_hp(id, user.hp_fraction() * max_hp) + self.favour(id) * own
            }
            Action::Shield(shield) => {
                0.6 * (amount(shield) / max_hp).min(0.5) / (1.0 + 8.0 * f64::from(unit.shield) / max_hp)
            }
            Action::Attack { power, element, category } => {
                let Some(current) = frame.in_play else { return 0.0 };
                let strike = state.attack_in_play(current, amount(power), (*element, *category));
                -self.harm(
                    id,
                    state.expected_damage(self.user, id, &mut state.strike_frame(self.user, id, strike, 1)),
                )
            }
            Action::ApplyStatus { status, chance, stacks, category, .. } => {
                let status = &state.game.statuses[*status];
                let chance =
                    state.foreseen_status_chance(status, 100.0 * self.chance(chance, frame), [self.user, id]);
                chance * self.of_new_status(id, status, (amount(stacks), *category), frame)
            }
            Action::RemoveStacks(holding, most) => {
                self.of_removal(id, *holding, most.as_ref().map_or(f64::INFINITY, amount))
            }
            Action::Summon(summon, count) => {
                self.of_summons(id, &state.game.rules.summons[*summon], amount(count))
            }
            Action::RemoveStatus(filter) => -unit
                .statuses
                .iter()
                .filter(|it| state.matches(*filter, it.def))
                .map(|it| self.of_held(id, it))
                .sum::<f64>(),
            Action::TransferStatus(transfer) => {
                let moved = unit.statuses.iter().find(|held| state.matches(transfer.filter, held.def));
                let share = if transfer.mode == TransferMode::Steal { 2.0 } else { 1.0 };
                moved.map_or(0.0, |held| -share * self.of_held(id, held))
            }
            Action::StatStage(stat, stages) => {
                self.of_stages(id, *stat, math::whole(self.eval(stages, frame)))
            }
            Action::CopyStages { .. } => {
                let lead = unit
                    .stats
                    .iter()
                    .zip(user.stats.iter())
                    .map(|(it, own)| f64::from(it.stage) - f64::from(own.stage));
                self.favour(id) * STAGE * lead.sum::<f64>().clamp(-4.0, 4.0)
            }
            Action::Gauge(percent) => TURN * (self.eval(percent, frame) / 100.0).clamp(-1.0, 1.0),
            Action::Drain(healing) => {
                self.favour(id) * self.of_hp(self.user, f64::from(user.hp) + amount(healing))
            }
            Action::Resource(resource, change) => {
                self.of_resource(id, *resource, math::floor(self.eval(change, frame)))
            }
            Action::Pp(uses, _) => 0.01 * self.eval(uses, frame).clamp(-5.0, 5.0),
            Action::Cooldown(turns, _) => -0.05 * self.eval(turns, frame).clamp(-2.0, 2.0),
            Action::ConsumeItem(_) if unit.item.is_some() => -0.08,
            Action::UseMove(_) => 0.7 * TURN,
            Action::ExtraTurn if !state.had_extra_turn.contains(&id) => TURN,
            Action::ForceSwitch | Action::SwitchOut if state.bench(unit.side).next().is_some() => {
                -0.5 * STAGE
                    * unit.stats.iter().map(|stat| f64::from(stat.stage)).sum::<f64>().clamp(-4.0, 4.0)
            }
            _ => 0.0,
        }
    }

    fn of_stages(&self, id: UnitId, stat: StatId, asked: i32) -> f64 {
        let (state, stages) = (self.state, &self.state.game.rules.stages);
        let before = state[id].stats[stat].stage;
        let after = before.saturating_add(asked).clamp(stages.min, stages.max);
        if after == before {
            return self.favour(id) * FAILURE;
        }
        let change = (f64::from(after) - f64::from(before)).clamp(-3.0, 3.0);
        let already = (f64::from(before) * change.signum()).max(0.0);
        STAGE * change * state[id].hp_fraction() / (1.0 + already * already)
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
            change => 1.3 * (1.0 - unit.hp_fraction()) * change / f64::from(unit.max_hp),
        }
    }

    /// Damage counts by the share of the whole bar, and by how near it brings a knock-out.
    fn harm(&self, id: UnitId, damage: f64) -> f64 {
        let unit = &self.state[id];
        let room = f64::from(unit.hp) + f64::from(unit.shield);
        let dealt = damage.min(room);
        0.75 * dealt / f64::from(unit.max_hp)
            + 0.25 * dealt / room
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
