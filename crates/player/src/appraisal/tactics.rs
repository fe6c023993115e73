//! The worth of volleys, arcs and summons.

use tiltyard_battle::engine::{Expected, Frame, InPlay, UnitId};
use tiltyard_game::ir::{Arc, Local, Move, Summon, math};
use tiltyard_game::vocabulary::{Event, MoveTarget, Role, StackUse};
use tiltyard_syntax::formula::truth;

use super::{Appraiser, FAILURE};

/// The most turns of a summon's that are counted.
const SUMMON_HORIZON: i32 = 3;

impl<'g> Appraiser<'_, 'g> {
    pub(super) fn of_volley(&mut self, def: &'g Move, target: UnitId, targets: usize, is_aim: bool) -> f64 {
        let (state, user) = (self.state, self.user);
        let mut frame = state.strike_frame(user, target, InPlay::new(def), targets);
        let mut seen = frame.with(Local::IS_AIM, truth(is_aim));
        let mut worth = self.of_triggers(def, Event::ModifyPower, || seen);
        let chance = if def.target == MoveTarget::User {
            1.0
        } else {
            state.foreseen_hit_chance(user, target, def, &frame)
        };
        let mut lands = chance;
        if state.foresee_volley([user, target], def, is_aim, &mut frame) {
            let hits = self.eval(&def.hits, &frame).max(1.0);
            lands = if hits == 1.0 {
                chance
            } else {
                1.0 - (0..(hits as u32).min(20)).fold(1.0, |none, _| none * (1.0 - chance))
            };
            if lands == 0.0 || frame[Local::Effectiveness] <= 0.0 {
                return FAILURE;
            }
            let (damage, worn) = self.past_guards(def, target, hits * chance / lands, &mut frame);
            (seen[Local::Subject], self.wound) = (damage, Some((target, damage)));
            worth -= lands
                * self.favour(target)
                * (self.harm(target, damage) + self.harm(target, worn).min(0.2) / 2.0);
            worth += hits * chance * self.of_triggers(def, Event::Contact, || seen);
        }
        worth += lands
            * (self.of_triggers(def, Event::Hit, || seen)
                + self.of_triggers(def, Event::Resolved, || seen.with(Local::Detail, 1)));
        self.wound = None;
        worth
    }

    /// The mean damage of so many hits that gets through, and that which parries and barriers take.
    pub(super) fn past_guards(
        &self,
        def: &'g Move,
        target: UnitId,
        hits: f64,
        frame: &mut Frame<'g>,
    ) -> (f64, f64) {
        let (state, user) = (self.state, self.user);
        let crit = state.foreseen_crit_chance(user, target, InPlay::new(def), frame);
        if crit > 0.0 {
            frame[Local::Crit] = 1.0 + crit * (state.crit_multiplier(user, frame, &mut Expected) - 1.0);
        }
        let each = f64::from(state.volley_damage(user, frame, &mut Expected));
        if def.is_unblockable || state[target].statuses.is_empty() {
            return (each * hits, 0.0);
        }
        let parries: i32 = state[target]
            .statuses
            .iter()
            .filter(|held| held.def.parries)
            .map(|held| held.instance.stacks)
            .sum();
        let through = (each * (hits - f64::from(parries))
            - f64::from(state.kept_as(target, StackUse::Barrier)))
        .max(0.0);
        (through, each * hits - through)
    }

    pub(super) fn of_arc(&mut self, arc: &'g Arc, first: UnitId, frame: &Frame<'g>) -> f64 {
        let (state, start, mut frame) = (self.state, self.stack.len(), *frame);
        let status = &state.game.statuses[arc.status];
        state.list_chain(
            first,
            status,
            frame.in_play.map_or(&state.game.blank_move, |it| it.def),
            arc.chains,
            self.stack,
        );
        self.sum_from(start, |it, unit| {
            frame[Role::Recipient] = Some(unit);
            let held = state[unit].status(status).map_or(0.0, |held| held.instance.stacks.into());
            let spent = arc.stacks.as_ref().map_or(held, |most| it.eval(most, &frame).min(held));
            -it.favour(unit)
                * it.harm(unit, it.eval(&arc.amount, &frame.with(Local::SPENT, spent)).min(it.hp_left(unit)))
        })
    }

    /// They buy turns, each worth the summoner's use of their best move, scaled to their stat.
    pub(super) fn of_summons(&self, summoner: UnitId, summon: &Summon, count: f64) -> f64 {
        let (state, game) = (self.state, self.state.game);
        let (count @ 1.0.., Some(enemy)) =
            (count.min(state.room_for_summons(summoner) as f64), state.enemies(summoner).next())
        else {
            return FAILURE;
        };
        let share = |stat| {
            math::within(
                state.summoned_stat(summoner, summon, stat) / state.stat(summoner, stat).max(1.0),
                4.0,
            )
        };
        let blows = summon.moves.iter().map(|&id| &game.moves[id]).filter_map(|def| {
            Some(share(game.categories[def.category].stats?.0) * state.plain_damage(summoner, enemy, def))
        });
        let turns = f64::from(summon.lasts.unwrap_or(i32::MAX).min(SUMMON_HORIZON));
        count * turns * blows.fold(0.0, f64::max) / f64::from(state[enemy].max_hp)
    }
}
