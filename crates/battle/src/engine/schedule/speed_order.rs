//! Turns in speed order: everyone chooses, and then the actions run by priority and speed.

use std::cmp::Reverse;
use std::ops::Range;

use tiltyard_game::ir::{Expr, Field, Move, math};
use tiltyard_game::vocabulary::{Event, FieldScope};

use crate::engine::dice::{Dice, Expected, Purpose};
use crate::engine::{
    Battle, Choice, Chooser, Decision, Frame, InPlay, Note, Observer, ShortCut, State, UnitId,
};

/// An action chosen for this turn.
#[derive(Clone, Copy, Debug)]
pub struct Plan<'g> {
    pub(super) actor: UnitId,
    /// `None` for a monster that is charging.
    pub(super) decision: Option<Decision<'g>>,
    /// Switches are above every move.
    pub(super) priority: i64,
    /// Negated when a field reverses speed.
    pub(super) speed: f64,
    /// Its place by speed alone, with ties settled.
    pub(super) rank: u32,
    /// It only readies the move, which has a later plan of its own.
    pub(super) is_wind_up: bool,
}

impl<'g> Plan<'g> {
    pub(super) fn switch(actor: UnitId, entrant: UnitId) -> Self {
        Self {
            actor,
            decision: Some(Decision::Switch(entrant)),
            priority: i64::MAX,
            speed: 0.0,
            rank: 0,
            is_wind_up: false,
        }
    }

    pub(super) fn a_move(&self) -> Option<&'g Move> {
        if let Some(Decision::Move(option, _)) = self.decision { Some(option.def) } else { None }
    }

    pub(super) fn order(&self) -> (Reverse<i64>, u32) {
        (Reverse(self.priority), self.rank)
    }
}

/// Ranks two plans by speed, and tells their order.
#[inline(always)]
fn is_second_sooner(first: &mut Plan, second: &mut Plan, dice: &mut Dice) -> bool {
    let is_faster = first.speed < second.speed || (first.speed == second.speed && dice.overtakes());
    (first.rank, second.rank) = (is_faster.into(), (!is_faster).into());
    if first.priority == second.priority { is_faster } else { second.priority > first.priority }
}

impl State<'_> {
    #[inline]
    pub(super) fn can_follow(&self, plan: &Plan) -> bool {
        self[plan.actor].is_active() && !self[plan.actor].interrupted
    }

    /// Negative while a field reverses speed.
    #[inline]
    pub(in crate::engine) fn speed_sign(&self) -> f64 {
        let reverses = |field: &Field| field.reverses_speed && field.scope == FieldScope::Global;
        if self.fields.iter().any(|field| reverses(field.def)) { -1.0 } else { 1.0 }
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    pub(in crate::engine) fn play_speed_turn(&mut self) {
        self.state.turn += 1;
        self.note(Note::Turn { actor: None, extra: false });
        if self.anyone_hears(Event::TurnStart) {
            self.start_turn();
            if self.state.is_decided() {
                return;
            }
        }
        self.run_plans();
        self.close_speed_turn();
    }

    #[inline(always)]
    pub(super) fn run_plans(&mut self) {
        match self.state.duellists().filter(|_| self.game.rules.tie_break.is_none()) {
            Some(duellists) if self.observer.allows(ShortCut::OneAgainstOne) => self.run_duel(duellists),
            _ => {
                self.plan_turn();
                self.follow_plans();
            }
        }
    }

    /// The same for one against one, which needs no lists.
    #[inline(always)]
    fn run_duel(&mut self, [one, other]: [UnitId; 2]) {
        let sign = self.state.speed_sign();
        self.state.just_revived.clear();
        let mut plans = [self.plan(one, 0..0, sign, 0), self.plan(other, 0..0, sign, 1)];
        let [first, second] = &mut plans;
        let order = if is_second_sooner(first, second, &mut self.dice) { [1, 0] } else { [0, 1] };
        if plans.iter().any(|plan| matches!(plan.decision, Some(Decision::Switch(_)))) {
            self.plans.clear();
            self.plans.extend(order.map(|at| plans[at]));
            return self.follow_plans();
        }
        self.state.mid_turn = true;
        for plan in order.map(|at| &plans[at]) {
            if !self.state.is_decided() && self.state.can_follow(plan) {
                self.act(plan.actor, plan.decision);
            }
        }
    }

    #[inline(never)]
    fn follow_plans(&mut self) {
        self.state.mid_turn = true;
        let mut next = 0;
        while let Some(plan) = self.next_plan(&mut next) {
            self.act(plan.actor, plan.decision);
        }
    }

    #[inline(always)]
    pub(super) fn close_speed_turn(&mut self) {
        self.run_extra_turns();
        if self.state.is_decided() {
            return;
        }
        if self.game.ordered.has(Event::TurnEnd) {
            return self.end_turn_in_step();
        }
        self.end_turn(
            #[inline(always)]
            |battle, unit| battle.end_turn_of(unit),
        )
    }

    #[inline(never)]
    fn start_turn(&mut self) {
        if self.game.ordered.has(Event::TurnStart) {
            return self.fire_for_everyone(Event::TurnStart);
        }
        let order = self.fastest_first();
        self.walk(order, |battle, unit| battle.fire_if_active(Event::TurnStart, unit));
    }

    #[inline(always)]
    pub(super) fn run_extra_turns(&mut self) {
        while !self.state.is_decided()
            && let Some(unit) = self.take_extra_turn()
        {
            if self.state[unit].is_active() && !self.state.just_revived.contains(&unit) {
                self.note(Note::Turn { actor: Some(unit), extra: true });
                self.choose_and_act(unit);
            }
        }
    }

    /// `each` is what every monster does, from the fastest.
    #[inline(always)]
    fn end_turn(&mut self, mut each: impl FnMut(&mut Self, UnitId)) {
        self.state.mid_turn = false;
        self.state.had_extra_turn.clear();
        if let Some([one, other]) = self.state.duellists()
            && self.observer.allows(ShortCut::OneAgainstOne)
        {
            for unit in if self.is_faster(other, one) { [other, one] } else { [one, other] } {
                each(self, unit);
            }
        } else {
            let order = self.fastest_first();
            self.walk(order, each);
        }
        self.run_delays(None);
        self.count_fields_down(None)
    }

    /// The end of a turn at which everyone's `turnEnd` comes before anyone's countdown.
    #[cold]
    #[inline(never)]
    pub(super) fn end_turn_in_step(&mut self) {
        self.fire_for_everyone(Event::TurnEnd);
        if !self.state.is_decided() {
            self.end_turn(Self::count_down);
        }
    }

    #[inline(never)]
    pub(super) fn plan_turn(&mut self) {
        let sign = self.state.speed_sign();
        self.plans.clear();
        self.state.just_revived.clear();
        let actors = self.list(|state, _, list| state.all_active().for_each(|unit| list.push(unit)));
        for at in actors.clone() {
            let actor = self.lists[at];
            let plan =
                self.plan(actor, self.taken_by_side_of(actor, actors.end), sign, self.plans.len() as u32);
            if let Some(Decision::Switch(entrant)) = plan.decision {
                self.lists.push(entrant);
            }
            self.plans.push(plan);
        }
        self.lists.truncate(actors.start);
        self.sort_plans();
    }

    #[inline(always)]
    fn plan(&mut self, actor: UnitId, taken: Range<usize>, sign: f64, rank: u32) -> Plan<'g> {
        let unit = &mut self.state[actor];
        unit.interrupted = false;
        let decision = if unit.charging.is_some() { None } else { Some(self.ask(actor, taken)) };
        let (priority, speed) = (self.priority(actor, decision), sign * self.state.speed(actor));
        Plan { actor, decision, priority, speed, rank, is_wind_up: false }
    }

    /// The part of the entrants listed from `start` that is on the actor's own side.
    #[inline]
    fn taken_by_side_of(&self, actor: UnitId, start: usize) -> Range<usize> {
        let others =
            self.lists[start..].iter().take_while(|&&unit| self.state[unit].side != self.state[actor].side);
        start + others.count()..self.lists.len()
    }

    #[inline(always)]
    fn priority(&mut self, actor: UnitId, decision: Option<Decision<'g>>) -> i64 {
        let (def, target) = match (decision, self.state[actor].charging) {
            (Some(Decision::Move(option, target)), _) => (option.def, target),
            (None, Some(charging)) => (charging.def, charging.target),
            (Some(Decision::Switch(_)), _) => return i64::MAX,
            _ => return 0,
        };
        if !self.game.heard.has(Event::ModifyPriority) {
            return def.priority.into();
        }
        let frame = || Frame::of_move(actor, target, InPlay::new(def));
        math::whole(self.modified(Event::ModifyPriority, actor, def.priority.into(), frame)).into()
    }

    #[inline]
    fn sort_plans(&mut self) {
        if let Some(tie_break) = &self.game.rules.tie_break {
            self.sort_plans_by(tie_break);
        } else if let [first, second] = &mut self.plans[..]
            && self.observer.allows(ShortCut::OneAgainstOne)
        {
            if is_second_sooner(first, second, &mut self.dice) {
                std::mem::swap(first, second);
            }
        } else {
            self.sort_many_plans();
        }
    }

    #[inline(never)]
    fn sort_many_plans(&mut self) {
        self.plans
            .sort_unstable_by(|one, other| other.speed.total_cmp(&one.speed).then(one.rank.cmp(&other.rank)));
        self.plans
            .chunk_by_mut(|one, other| one.speed == other.speed)
            .for_each(|tied| self.dice.shuffle(Purpose::Tie, tied));
        self.rank_plans();
    }

    /// Speed, then the rules' `tieBreak`, and then the dice.
    #[cold]
    #[inline(never)]
    fn sort_plans_by(&mut self, tie_break: &Expr) {
        self.ranked.clear();
        for plan in &self.plans {
            let frame = plan
                .a_move()
                .map_or(Frame::between(plan.actor, None), |def| self.state.plan_frame(plan.actor, def));
            self.ranked.push((self.state.eval(tie_break, &frame, &mut Expected) + 0.0, plan.actor));
        }
        let edge = |plan: &Plan| self.ranked[plan.rank as usize].0;
        let compare = |one: &Plan, other: &Plan| {
            other
                .priority
                .cmp(&one.priority)
                .then(other.speed.total_cmp(&one.speed))
                .then(edge(other).total_cmp(&edge(one)))
        };
        self.plans.sort_unstable_by(|one, other| compare(one, other).then(one.rank.cmp(&other.rank)));
        for tied in self.plans.chunk_by_mut(|one, other| compare(one, other).is_eq()) {
            match tied {
                [_, _] if self.dice.passes(Purpose::Tie, 0.5) => {}
                [first, second] => std::mem::swap(first, second),
                _ => self.dice.shuffle(Purpose::Tie, tied),
            }
        }
        // A wind-up or a changed plan takes its place among others by rank, which must go by speed first.
        self.plans.iter_mut().zip(0..).for_each(|(plan, rank)| plan.rank = rank);
        self.plans
            .sort_unstable_by(|one, other| other.speed.total_cmp(&one.speed).then(one.rank.cmp(&other.rank)));
        self.rank_plans();
    }

    /// Given plans in the order of speed, puts them in that of play.
    fn rank_plans(&mut self) {
        self.plans.iter_mut().zip(0..).for_each(|(plan, rank)| plan.rank = rank);
        self.plans.sort_unstable_by_key(Plan::order);
    }

    /// The first plan from `next` on that can be followed, unless the battle is decided.
    #[inline(always)]
    pub(super) fn next_plan(&mut self, next: &mut usize) -> Option<Plan<'g>> {
        loop {
            let plan = *self.plans.get(*next).filter(|_| !self.state.is_decided())?;
            match plan.decision {
                _ if !self.state.can_follow(&plan) => *next += 1,
                Some(Decision::Switch(entrant))
                    if self.state[entrant].is_fainted() || self.state[entrant].slot.is_some() =>
                {
                    self.replan(*next)
                }
                _ => {
                    *next += 1;
                    return Some(plan);
                }
            }
        }
    }

    /// Turns a switch that can no longer happen into the first legal action, at that action's
    /// place in the order.
    #[cold]
    #[inline(never)]
    fn replan(&mut self, at: usize) {
        let actor = self.plans[at].actor;
        let choice = self.first_on_offer(actor).map_or(Choice::PASS, |option| {
            let targets = self.list(|state, _, list| state.list_target_options(actor, option.def, list));
            Choice::use_move(option, self.lists.drain(targets).next())
        });
        let decision = Some(self.state.or_fallback(choice.decision()));
        self.plans[at] = Plan { decision, priority: self.priority(actor, decision), ..self.plans[at] };
        self.plans[at..].sort_unstable_by_key(Plan::order);
    }
}
