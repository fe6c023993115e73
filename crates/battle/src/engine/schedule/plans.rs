//! Where everyone chooses at once: asks for the choices, and puts them in order of priority and speed.

use std::cmp::Reverse;
use std::ops::Range;

use tiltyard_game::ir::{Expr, Field, Label, Move, SpeedOrder, math};
use tiltyard_game::vocabulary::{Event, FieldScope};

use crate::engine::{
    Battle, Choice, Chooser, Decision, Dice, Expected, Frame, InPlay, Observer, Purpose, ShortCut, State,
    UnitId,
};

/// An action chosen for this turn.
#[derive(Clone, Copy, Debug)]
pub struct Plan<'g> {
    pub(crate) actor: UnitId,
    /// `None` for a monster that is charging.
    pub(crate) decision: Option<Decision<'g>>,
    /// Switches are above every move.
    pub(crate) priority: i64,
    /// Negated when a field reverses speed.
    pub(crate) speed: f64,
    /// Its place by speed alone, with ties settled.
    pub(crate) rank: u32,
    /// It only readies the move, which has a later plan of its own.
    pub(crate) is_wind_up: bool,
}

impl<'g> Plan<'g> {
    pub(crate) fn switch(actor: UnitId, entrant: UnitId) -> Self {
        Self {
            actor,
            decision: Some(Decision::Switch(entrant)),
            priority: i64::MAX,
            speed: 0.0,
            rank: 0,
            is_wind_up: false,
        }
    }

    pub(crate) fn a_move(&self) -> Option<&'g Move> {
        if let Some(Decision::Move(option, _)) = self.decision { Some(option.def) } else { None }
    }

    pub(crate) fn order(&self) -> (Reverse<i64>, u32) {
        (Reverse(self.priority), self.rank)
    }
}

/// Ranks two plans by speed. True if the second goes first, by priority or else by that rank.
#[inline(always)]
pub(crate) fn is_second_sooner(first: &mut Plan, second: &mut Plan, dice: &mut Dice) -> bool {
    let is_faster = first.speed < second.speed || (first.speed == second.speed && dice.second_wins_tie());
    (first.rank, second.rank) = (is_faster.into(), (!is_faster).into());
    if first.priority == second.priority { is_faster } else { second.priority > first.priority }
}

impl State<'_> {
    #[inline]
    pub(crate) fn can_follow(&self, plan: &Plan) -> bool {
        self[plan.actor].is_active() && !self[plan.actor].timing.interrupted
    }

    /// Negative while a field reverses speed.
    #[inline]
    pub fn speed_sign(&self) -> f64 {
        let reverses = |field: &Field| field.reverses_speed && field.scope == FieldScope::Global;
        if self.fields.iter().any(|field| reverses(field.def)) { -1.0 } else { 1.0 }
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Asks every active monster, and leaves the plans in the order of play.
    #[inline(never)]
    pub(crate) fn plan_turn(&mut self, order: &SpeedOrder) {
        let sign = self.state.speed_sign();
        self.plans.clear();
        self.state.schedule.just_revived.clear();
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
        for at in 0..self.plans.len() {
            self.remember_choice(self.plans[at].actor, self.plans[at].decision);
        }
        self.sort_plans(order);
    }

    #[inline(always)]
    pub(crate) fn plan(&mut self, actor: UnitId, taken: Range<usize>, sign: f64, rank: u32) -> Plan<'g> {
        let unit = &mut self.state[actor];
        unit.timing.interrupted = false;
        let decision = if unit.moves.charging.is_some() { None } else { Some(self.ask(actor, taken)) };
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
        let (def, target) = match (decision, self.state[actor].moves.charging) {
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
    fn sort_plans(&mut self, order: &SpeedOrder) {
        if let Some(tie_break) = &order.tie_break {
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
    #[inline(never)]
    fn sort_plans_by(&mut self, tie_break: &Expr) {
        self.ranked.clear();
        for plan in &self.plans {
            let frame = plan
                .a_move()
                .map_or(Frame::between(plan.actor, None), |def| self.state.plan_frame(plan.actor, def));
            self.ranked.push((self.state.eval(tie_break, &frame, &mut Expected) + 0.0, plan.actor));
        }
        let tie_value = |plan: &Plan| self.ranked[plan.rank as usize].0;
        let compare = |one: &Plan, other: &Plan| {
            other
                .priority
                .cmp(&one.priority)
                .then(other.speed.total_cmp(&one.speed))
                .then(tie_value(other).total_cmp(&tie_value(one)))
        };
        self.plans.sort_unstable_by(|one, other| compare(one, other).then(one.rank.cmp(&other.rank)));
        for tied in self.plans.chunk_by_mut(|one, other| compare(one, other).is_eq()) {
            let [first, second] = tied else {
                self.dice.shuffle(Purpose::Tie, tied);
                continue;
            };
            if O::READS_MESSAGES {
                self.dice.set_roller(&self.state, first.actor, Some(second.actor), Label::BLANK);
            }
            if !self.dice.passes(Purpose::Tie, 0.5) {
                std::mem::swap(first, second);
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
    pub(crate) fn next_plan(&mut self, next: &mut usize) -> Option<Plan<'g>> {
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
