//! Rounds of several actions. Each action is a turn in speed order, with more events around it.

use tiltyard_game::ir::{Move, Round, math};
use tiltyard_game::vocabulary::{Event, MoveTarget};

use super::speed_order::Plan;
use crate::engine::events::{Ended, Firing};
use crate::engine::{Battle, Chooser, Decision, Frame, InPlay, Note, Observer, Side, State, UnitId};

impl State<'_> {
    /// Where the rules have no rounds of actions, each turn is one.
    pub fn round(&self) -> u32 {
        if self.game.rules.round.is_some() { self.round } else { self.turn }
    }

    /// From 1; 0 between two rounds.
    pub fn action(&self) -> u32 {
        if self.game.rules.round.is_some() { self.action } else { self.turn.min(1) }
    }

    fn is_a_side_empty(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.active(side).len() == 0)
    }

    pub fn is_switch_phase(&self) -> bool {
        self.game.rules.round.is_some() && self.action == 0
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    #[inline(never)]
    pub(in crate::engine) fn play_action(&mut self, round: Round) {
        self.state.turn += 1;
        if self.state.action == 0 {
            self.open_round(round);
        }
        self.run_action(round);
        self.close_action(round);
    }

    pub(super) fn close_action(&mut self, round: Round) {
        if !self.state.is_decided()
            && (self.state.action == round.actions
                || (round.has_switch_phase && self.state.is_a_side_empty()))
        {
            self.close_round();
        }
        if !round.has_switch_phase {
            self.replace_fainted();
        }
    }

    fn open_round(&mut self, round: Round) {
        self.state.round += 1;
        self.note(Note::Round);
        if round.has_switch_phase && self.state.round > 1 {
            self.run_switch_phase();
        }
        self.fire_for_everyone(Event::RoundStart);
    }

    /// The fainted are replaced. Then the others choose, and then they switch.
    pub(super) fn run_switch_phase(&mut self) {
        let veterans = self.list(|state, _, list| list.extend(state.all_active()));
        self.replace_fainted();
        self.plans.clear();
        for at in veterans.clone() {
            let actor = self.lists[at];
            if let Some(entrant) = self.ask_switch(actor, veterans.end..self.lists.len()) {
                self.lists.push(entrant);
                self.plans.push(Plan::switch(actor, entrant));
            }
        }
        self.lists.truncate(veterans.start);
        for at in 0..self.plans.len() {
            if let Plan { actor, decision: Some(Decision::Switch(entrant)), .. } = self.plans[at]
                && self.state[actor].is_active()
                && !self.state.is_decided()
            {
                self.switch(actor, entrant, false);
            }
        }
        self.replace_fainted();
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
        self.state.action = 0;
    }

    pub(super) fn run_action(&mut self, round: Round) {
        if self.state.is_a_side_empty() {
            return;
        }
        self.state.action += 1;
        self.note(Note::Turn { actor: None, extra: false });
        self.fire_for_everyone(Event::TurnStart);
        if !self.state.is_decided() {
            self.run_places(round);
            self.end_action();
        }
    }

    pub(super) fn run_places(&mut self, round: Round) {
        self.plan_turn();
        self.plan_wind_ups();
        self.state.mid_turn = true;
        let (mut next, mut last) = (0, None);
        while let Some(plan) = self.next_plan(&mut next) {
            if round.synchronizes {
                self.state.partner = self.partner(&plan, last, next);
            }
            last = self.take_place(plan).then_some(plan);
            self.state.partner = None;
        }
    }

    pub(super) fn end_action(&mut self) {
        self.run_extra_turns();
        if !self.state.is_decided() {
            self.end_turn_in_step();
        }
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
        let following = self.plans[next..].iter().find(|it| self.state.can_follow(it));
        let is_partner = |it: &&Plan| {
            it.actor != plan.actor
                && !it.is_wind_up
                && self.state[it.actor].side == self.state[plan.actor].side
                && it.a_move().is_some_and(|other| (other.id, &other.parts) == (def.id, &def.parts))
        };
        last.iter().chain(following).find(is_partner).map(|it| it.actor)
    }

    /// One monster's place in the action. False if it is stopped.
    fn take_place(&mut self, plan: Plan<'g>) -> bool {
        let actor = plan.actor;
        let aimed = match (plan.decision, self.state[actor].charging) {
            (Some(Decision::Move(option, target)), _) => Some((option.def, target)),
            (None, Some(charging)) => Some((charging.def, charging.target)),
            _ => None,
        };
        let is_first_place = !std::mem::replace(&mut self.state[actor].acted, true);
        let is_switch = matches!(plan.decision, Some(Decision::Switch(_)));
        let is_stopped = is_first_place && !is_switch && self.is_stopped(actor, aimed);
        match aimed {
            _ if is_stopped => self.state[actor].interrupted = true,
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
        if !self.state.is_decided() {
            self.fire_if_active(Event::AfterAct, actor);
        }
        !is_stopped
    }

    /// Fires `beforeAct`.
    fn is_stopped(&mut self, actor: UnitId, aimed: Option<(&'g Move, Option<UnitId>)>) -> bool {
        let mut frame = aimed.map_or(Frame::between(actor, None), |(def, target)| {
            Frame::of_move(actor, target, InPlay::new(def))
        });
        let mut firing = Firing::new(actor, &mut frame);
        self.dispatch(Event::BeforeAct, &mut firing, Ended::Nothing);
        if firing.cancelled_by.is_none() {
            return !self.state[actor].is_active() || self.state.is_decided();
        }
        let Some((def, _)) = aimed else {
            self.tell(Note::Waited { unit: actor }, firing.cancel_wording);
            return true;
        };
        self.tell(Note::Cancelled { unit: actor, def }, firing.cancel_wording);
        self.state[actor].charging = None;
        self.state.break_streaks(actor);
        true
    }
}
