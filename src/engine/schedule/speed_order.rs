//! Rounds: everyone chooses, and then the actions run by priority and speed.

use std::cmp::Reverse;

use crate::engine::dice::Purpose;
use crate::engine::{Battle, Choice, Chooser, Decision, Frame, InPlay, Note, Observer, State, UnitId};
use crate::ir::{Field, math};
use crate::vocabulary::{Event, FieldScope};

/// An action chosen for this round.
#[derive(Clone, Copy, Debug)]
pub struct Plan<'g> {
    actor: UnitId,
    /// `None` for a monster that is charging.
    decision: Option<Decision<'g>>,
    /// Switches are above every move.
    priority: i64,
    /// Negated when a field reverses speed.
    speed: f64,
    /// Its place by speed alone, with ties settled.
    rank: u32,
}

impl Plan<'_> {
    fn order(&self) -> (Reverse<i64>, u32) {
        (Reverse(self.priority), self.rank)
    }
}

impl State<'_> {
    /// Negative while a field reverses speed.
    #[inline]
    pub(in crate::engine) fn speed_sign(&self) -> f64 {
        let reverses = |field: &Field| field.reverses_speed && field.scope == FieldScope::Global;
        if self.fields.iter().any(|field| reverses(field.def)) { -1.0 } else { 1.0 }
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    pub(in crate::engine) fn play_round(&mut self) {
        self.state.turn += 1;
        self.note(Note::Turn { actor: None, extra: false });
        if self.anyone_hears(Event::TurnStart) {
            let order = self.fastest_first();
            self.walk(order, |battle, unit| battle.fire_if_active(Event::TurnStart, unit));
            if self.state.is_decided() {
                return;
            }
        }
        self.plan_round();
        self.state.mid_round = true;
        self.run_plans();
        while !self.state.is_decided()
            && let Some(unit) = self.take_extra_turn()
        {
            if self.state[unit].is_active() && !self.state.just_revived.contains(&unit) {
                self.note(Note::Turn { actor: Some(unit), extra: true });
                self.choose_and_act(unit);
            }
        }
        if self.state.is_decided() {
            return;
        }
        self.state.mid_round = false;
        self.state.had_extra_turn.clear();

        let order = self.fastest_first();
        self.walk(order, Self::end_turn_of);
        self.run_delays(None);
        self.count_fields_down(None)
    }

    #[inline]
    fn plan_round(&mut self) {
        let sign = self.state.speed_sign();
        self.plans.clear();
        self.state.just_revived.clear();
        let actors = self.list(|state, _, list| state.all_active().for_each(|unit| list.push(unit)));
        for at in actors.clone() {
            let actor = self.lists[at];
            let unit = &mut self.state[actor];
            unit.interrupted = false;
            let decision = match unit.charging {
                Some(_) => None,
                None => Some(self.ask(actor, self.taken_by_side_of(actor, actors.end))),
            };
            if let Some(Decision::Switch(entrant)) = decision {
                self.lists.push(entrant);
            }
            let (priority, speed) = (self.priority(actor, decision), sign * self.state.speed(actor));
            self.plans.push(Plan { actor, decision, priority, speed, rank: self.plans.len() as u32 });
        }
        self.lists.truncate(actors.start);
        self.sort_plans();
    }

    /// The part of the entrants listed from `start` that is on the actor's own side.
    #[inline]
    fn taken_by_side_of(&self, actor: UnitId, start: usize) -> std::ops::Range<usize> {
        let others =
            self.lists[start..].iter().take_while(|&&unit| self.state[unit].side != self.state[actor].side);
        start + others.count()..self.lists.len()
    }

    #[inline]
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
        if let [first, second] = &mut self.plans[..] {
            if first.speed < second.speed || (first.speed == second.speed && self.dice.overtakes()) {
                (first.rank, second.rank) = (1, 0);
            }
            if second.order() < first.order() {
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
        self.plans.iter_mut().zip(0..).for_each(|(plan, rank)| plan.rank = rank);
        self.plans.sort_unstable_by_key(Plan::order);
    }

    #[inline]
    fn run_plans(&mut self) {
        let mut next = 0;
        while let Some(&Plan { actor, decision, .. }) =
            self.plans.get(next).filter(|_| !self.state.is_decided())
        {
            if self.state[actor].is_active() && !self.state[actor].interrupted {
                if let Some(Decision::Switch(entrant)) = decision
                    && (self.state[entrant].is_fainted() || self.state[entrant].slot.is_some())
                {
                    self.replan(next);
                    continue;
                }
                self.act(actor, decision);
            }
            next += 1;
        }
    }

    /// Turns a switch that can no longer happen into the first legal action, at that action's
    /// place in the order.
    #[cold]
    #[inline(never)]
    fn replan(&mut self, at: usize) {
        let actor = self.plans[at].actor;
        self.state.list_moves(actor, &mut self.options);
        let choice = self.options.first().copied().map_or(Choice::PASS, |option| {
            let targets =
                self.list(|state, _, list| state.list_target_options(actor, option.def.target, list));
            Choice::use_move(option, self.lists.drain(targets).next())
        });
        let decision = Some(self.state.or_fallback(choice.decision()));
        self.plans[at] = Plan { decision, priority: self.priority(actor, decision), ..self.plans[at] };
        self.plans[at..].sort_unstable_by_key(Plan::order);
    }
}
