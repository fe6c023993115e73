//! Rounds of several actions. Each action is a turn in speed order, with more events around it.

use tiltyard_game::ir::{Rounds, math};
use tiltyard_game::vocabulary::{Event, MoveTarget};

use super::Schedule;
use super::plans::Plan;
use crate::engine::{Battle, Chooser, Decision, Ending, Frame, InPlay, Note, Observer, Side, State, UnitId};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RoundState {
    /// The rounds begun.
    number: u32,
    /// The actions begun in this round; 0 between two rounds.
    pub action: u32,
    /// The allies whom the running move spares, as their moves are synchronized: before it, and after it.
    pub partners: [Option<UnitId>; 2],
}

impl RoundState {
    /// Counts an action as begun, and its round too if it is the first.
    pub fn skip_into_action(&mut self) {
        self.number += u32::from(self.action == 0);
        self.action += 1;
    }
}

impl Schedule for Rounds {
    #[inline(never)]
    fn play_turn<'g>(&'g self, battle: &mut Battle<'g, impl Chooser, impl Observer>) -> Option<Ending> {
        battle.state.turn += 1;
        if battle.state.schedule.round.action == 0 {
            battle.state.schedule.round.number += 1;
            battle.note(Note::Round);
            battle.override_in_round(self);
            battle.open_round(self);
        }
        battle.run_action(self);
        battle.close_action(self);
        None
    }

    fn resume_choice<'g>(&'g self, battle: &mut Battle<'g, impl Chooser, impl Observer>, actor: UnitId) {
        if battle.state.is_switching(self) {
            return self.resume_replacement(battle);
        }
        if battle.state.schedule.mid_turn {
            battle.take_extra_action(actor)
        } else {
            battle.run_places(self)
        }
        battle.end_action();
        battle.close_action(self);
    }

    fn resume_replacement<'g>(&'g self, battle: &mut Battle<'g, impl Chooser, impl Observer>) {
        if !battle.state.is_switching(self) {
            return self.settle(battle);
        }
        battle.open_round(self);
        battle.run_action(self);
        battle.close_action(self);
    }

    fn sort_by_next_turn(&self, state: &State, units: &mut [UnitId]) {
        self.order.sort_by_next_turn(state, units);
    }
}

impl State<'_> {
    /// Where the rules have no rounds of actions, each turn is one.
    #[inline]
    pub fn round(&self) -> u32 {
        if self.has_rounds() { self.schedule.round.number } else { self.turn }
    }

    /// From 1; 0 between two rounds.
    #[inline]
    pub fn action(&self) -> u32 {
        if self.has_rounds() { self.schedule.round.action } else { self.turn.min(1) }
    }

    #[inline]
    pub fn has_rounds(&self) -> bool {
        self.game.rules.scheduler.rounds().is_some()
    }

    /// Whether it is between two rounds, which is when a switch phase is.
    #[inline]
    pub fn is_switch_phase(&self) -> bool {
        self.has_rounds() && self.schedule.round.action == 0
    }

    /// Sets the round and the action from the count of turns, for a state that is staged.
    pub(crate) fn stage_rounds(&mut self) {
        if let Some(&Rounds { actions, .. }) = self.game.rules.scheduler.rounds() {
            (self.schedule.round.number, self.schedule.round.action) =
                (self.turn.div_ceil(actions), self.turn % actions);
        }
    }

    /// Whether a round is opening with a switch phase. The first has none.
    fn is_switching(&self, rounds: &Rounds) -> bool {
        rounds.has_switch_phase && self.schedule.round.action == 0 && self.schedule.round.number > 1
    }

    fn is_a_side_empty(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.active(side).len() == 0)
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// True if a referee has set anything.
    fn override_in_round(&mut self, rounds: &Rounds) -> bool {
        let has_any = self.make_overrides();
        if has_any {
            if !rounds.has_switch_phase {
                self.replace_fainted();
            }
            self.update_grants();
        }
        has_any
    }

    fn open_round(&mut self, rounds: &Rounds) {
        if self.state.is_switching(rounds) {
            self.run_switch_phase();
        }
        self.fire_for_everyone(Event::RoundStart);
    }

    /// The fainted are replaced. Then the others choose, and then they switch.
    fn run_switch_phase(&mut self) {
        let already_in = self.list(|state, _, list| list.extend(state.all_active()));
        self.replace_fainted();
        self.plans.clear();
        for at in already_in.clone() {
            let actor = self.lists[at];
            if let Some(entrant) = self.ask_switch(actor, already_in.end..self.lists.len()) {
                self.lists.push(entrant);
                self.plans.push(Plan::switch(actor, entrant));
            }
        }
        self.lists.truncate(already_in.start);
        for at in 0..self.plans.len() {
            if let Plan { actor, decision: Some(Decision::Switch(entrant)), .. } = self.plans[at]
                && self.state[actor].is_active()
                && !self.state.is_decided()
            {
                self.switch(actor, entrant, false);
            }
        }
        self.replace_fainted();
        self.update_grants();
    }

    fn run_action(&mut self, rounds: &Rounds) {
        if self.state.is_a_side_empty() {
            return;
        }
        self.state.schedule.round.action += 1;
        self.note(Note::Turn { actor: None, extra: false });
        if self.override_in_round(rounds) && self.state.is_a_side_empty() {
            return;
        }
        if self.state.has_summons() && !self.spend_summon_turns() {
            return;
        }
        self.fire_for_everyone(Event::TurnStart);
        if !self.state.is_decided() {
            self.run_places(rounds);
            self.end_action();
        }
    }

    fn run_places(&mut self, rounds: &Rounds) {
        self.plan_turn(&rounds.order);
        self.plan_wind_ups();
        self.state.schedule.mid_turn = true;
        let (mut next, mut last) = (0, None);
        while let Some(plan) = self.next_plan(&mut next) {
            let is_in_step =
                rounds.synchronizes && plan.a_move().is_some_and(|def| def.target == MoveTarget::All);
            let neighbours = if is_in_step { self.neighbours_in_step(&plan, last, next) } else { [None; 2] };
            let can_be_joined = is_in_step && self.can_use_move_of(&plan);
            last = (self.take_place(plan, neighbours) && can_be_joined).then_some(plan);
            self.state.schedule.round.partners = [None; 2];
            self.update_grants();
        }
    }

    fn end_action(&mut self) {
        self.run_extra_turns();
        if !self.state.is_decided() {
            self.end_turn_in_step();
        }
    }

    fn close_action(&mut self, rounds: &Rounds) {
        if !self.state.is_decided()
            && (self.state.schedule.round.action == rounds.actions
                || (rounds.has_switch_phase && self.state.is_a_side_empty()))
        {
            self.close_round();
        }
        if !rounds.has_switch_phase {
            self.replace_fainted();
        }
        self.update_grants();
    }

    fn close_round(&mut self) {
        self.fire_for_everyone(Event::RoundEnd);
        if self.state.is_decided() {
            return;
        }
        let everyone = self.fastest_first();
        self.walk(everyone, |battle, unit| battle.count_statuses_down(unit, true));
        self.count_each_field_down(None, true);
        self.fire_for_everyone(Event::AfterRound);
        self.state.schedule.round.action = 0;
    }

    fn plan_wind_ups(&mut self) {
        for at in 0..self.plans.len() {
            let plan = self.plans[at];
            let Some((def, priority)) = plan.a_move().and_then(|def| Some((def, def.wind_up.as_ref()?)))
            else {
                continue;
            };
            let priority = math::whole(self.eval(priority, &self.state.plan_frame(plan.actor, def))).into();
            self.plans.extend((priority > plan.priority).then_some(Plan {
                priority,
                is_wind_up: true,
                ..plan
            }));
        }
        self.plans.sort_unstable_by_key(Plan::order);
    }

    fn can_use_move_of(&self, plan: &Plan<'g>) -> bool {
        plan.a_move().is_some_and(|def| self.state.restriction(plan.actor, def, None).is_none())
    }

    /// The allies' plans for the same move, just before `plan` and just after it.
    fn neighbours_in_step(
        &self,
        plan: &Plan<'g>,
        last: Option<Plan<'g>>,
        next: usize,
    ) -> [Option<Plan<'g>>; 2] {
        let following = self.plans[next..].iter().find(|later| self.state.can_follow(later));
        let is_in_step = |neighbour: &Plan| {
            let moves = neighbour.a_move().zip(plan.a_move());
            neighbour.actor != plan.actor
                && !neighbour.is_wind_up
                && self.state[neighbour.actor].side == self.state[plan.actor].side
                && moves.is_some_and(|(one, other)| (one.id, &one.parts) == (other.id, &other.parts))
        };
        [last, following.copied()].map(|neighbour| neighbour.filter(is_in_step))
    }

    /// One monster's place in the action. False if it is stopped.
    fn take_place(&mut self, plan: Plan<'g>, [before, after]: [Option<Plan<'g>>; 2]) -> bool {
        let actor = plan.actor;
        self.running.is_cut_short = false;
        if !self.begins(&plan) {
            return false;
        }
        if let Some((def, target)) = self.aimed_move(actor, plan.decision).filter(|_| plan.is_wind_up) {
            if self.state.restriction(actor, def, target).is_none() {
                self.note(Note::Charging { unit: actor, def });
                self.fire_with(Event::Charging, actor, def, || {
                    Frame::of_move(actor, target, InPlay::new(def))
                });
            }
            return true;
        }
        // The later ally is spared only if it will use the move, so what may stop it comes first.
        let after = after.filter(|after| self.can_use_move_of(after) && self.begins(after));
        self.state.schedule.round.partners = [before, after].map(|plan| plan.map(|plan| plan.actor));
        if self.state.is_decided() || !self.state[actor].is_active() {
            return false;
        }
        self.act(actor, plan.decision);
        self.fire_after_act(actor);
        true
    }

    /// Begins a monster's action, unless it has begun. False if it is stopped, which ends that action.
    fn begins(&mut self, plan: &Plan<'g>) -> bool {
        let is_first_place = !std::mem::replace(&mut self.state[plan.actor].timing.acted, true);
        let is_switch = matches!(plan.decision, Some(Decision::Switch(_)));
        let is_stopped = is_first_place
            && !is_switch
            && self.is_stopped(plan.actor, self.aimed_move(plan.actor, plan.decision));
        if is_stopped {
            self.state[plan.actor].timing.interrupted = true;
            self.fire_after_act(plan.actor);
        }
        !is_stopped
    }
}
