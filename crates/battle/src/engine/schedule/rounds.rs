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
    /// The ally whom the running move spares, as their moves are synchronized.
    pub partner: Option<UnitId>,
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
            if rounds.synchronizes {
                self.state.schedule.round.partner = self.partner(&plan, last, next);
            }
            last = self.take_place(plan).then_some(plan);
            self.state.schedule.round.partner = None;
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

    /// The ally that uses the same move on everyone, just before `plan` or just after it.
    fn partner(&self, plan: &Plan<'g>, last: Option<Plan<'g>>, next: usize) -> Option<UnitId> {
        let def = plan.a_move().filter(|def| def.target == MoveTarget::All)?;
        let following = self.plans[next..].iter().find(|later| self.state.can_follow(later));
        let is_partner = |neighbour: &&Plan| {
            neighbour.actor != plan.actor
                && !neighbour.is_wind_up
                && self.state[neighbour.actor].side == self.state[plan.actor].side
                && neighbour.a_move().is_some_and(|other| (other.id, &other.parts) == (def.id, &def.parts))
        };
        last.iter().chain(following).find(is_partner).map(|partner| partner.actor)
    }

    /// One monster's place in the action. False if it is stopped.
    fn take_place(&mut self, plan: Plan<'g>) -> bool {
        let actor = plan.actor;
        let aimed = self.aimed_move(actor, plan.decision);
        self.running.is_cut_short = false;
        let is_first_place = !std::mem::replace(&mut self.state[actor].timing.acted, true);
        let is_switch = matches!(plan.decision, Some(Decision::Switch(_)));
        let is_stopped = is_first_place && !is_switch && self.is_stopped(actor, aimed);
        match aimed {
            _ if is_stopped => self.state[actor].timing.interrupted = true,
            Some((def, target)) if plan.is_wind_up => {
                if self.state.restriction(actor, def, target).is_none() {
                    self.note(Note::Charging { unit: actor, def });
                    self.fire_with(Event::Charging, actor, def, || {
                        Frame::of_move(actor, target, InPlay::new(def))
                    });
                }
                return true;
            }
            _ => self.act(actor, plan.decision),
        }
        self.fire_after_act(actor);
        !is_stopped
    }
}
