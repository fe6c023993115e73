//! Speed order: everyone chooses, and then the actions run by priority and speed.

use tiltyard_game::ir::SpeedOrder;
use tiltyard_game::vocabulary::Event;

use super::Schedule;
use super::plans::is_second_sooner;
use crate::engine::{Battle, Chooser, Decision, Ending, Note, Observer, ShortCut, State, UnitId};

impl Schedule for SpeedOrder {
    #[inline(always)]
    fn play_turn<'g>(&'g self, battle: &mut Battle<'g, impl Chooser, impl Observer>) -> Option<Ending> {
        if battle.open_shared_turn() && battle.fire_turn_start() {
            battle.run_plans(self);
            battle.close_speed_turn();
        }
        self.settle(battle);
        None
    }

    fn resume_choice<'g>(&'g self, battle: &mut Battle<'g, impl Chooser, impl Observer>, actor: UnitId) {
        if battle.state.schedule.mid_turn {
            battle.take_extra_action(actor)
        } else {
            battle.run_plans(self)
        }
        battle.close_speed_turn();
        self.settle(battle);
    }

    fn sort_by_next_turn(&self, state: &State, units: &mut [UnitId]) {
        let speed = |unit: UnitId| state.speed_sign() * state.speed(unit);
        units.sort_by(|&one, &other| speed(other).total_cmp(&speed(one)));
    }
}

impl<C: Chooser, O: Observer> Battle<'_, C, O> {
    /// Counts a turn as begun. False if the last of a side was a summon, and has left.
    #[inline(always)]
    fn open_shared_turn(&mut self) -> bool {
        self.state.turn += 1;
        self.note(Note::Turn { actor: None, extra: false });
        !self.state.has_summons() || self.spend_summon_turns()
    }

    /// Fires `turnStart` for everyone. False if that decides the battle.
    #[inline(always)]
    fn fire_turn_start(&mut self) -> bool {
        if !self.anyone_hears(Event::TurnStart) {
            return true;
        }
        self.fire_heard_turn_start();
        !self.state.is_decided()
    }

    #[inline(never)]
    fn fire_heard_turn_start(&mut self) {
        if self.game.ordered.has(Event::TurnStart) {
            return self.fire_for_everyone(Event::TurnStart);
        }
        let order = self.fastest_first();
        self.walk(order, |battle, unit| battle.fire_if_active(Event::TurnStart, unit));
    }

    #[inline(always)]
    fn run_plans(&mut self, order: &SpeedOrder) {
        match self.state.one_against_one().filter(|_| order.tie_break.is_none()) {
            Some(one_against_one) if self.observer.allows(ShortCut::OneAgainstOne) => {
                self.run_one_against_one(one_against_one)
            }
            _ => {
                self.plan_turn(order);
                self.follow_plans();
            }
        }
    }

    /// A short cut for one against one, which needs no lists.
    #[inline(always)]
    fn run_one_against_one(&mut self, [one, other]: [UnitId; 2]) {
        let sign = self.state.speed_sign();
        self.state.schedule.just_revived.clear();
        let mut plans = [self.plan(one, 0..0, sign, 0), self.plan(other, 0..0, sign, 1)];
        plans.iter().for_each(|plan| self.remember_choice(plan.actor, plan.decision));
        let [first, second] = &mut plans;
        let order = if is_second_sooner(first, second, &mut self.dice) { [1, 0] } else { [0, 1] };
        if plans.iter().any(|plan| matches!(plan.decision, Some(Decision::Switch(_)))) {
            self.plans.clear();
            self.plans.extend(order.map(|at| plans[at]));
            return self.follow_plans();
        }
        self.state.schedule.mid_turn = true;
        for plan in order.map(|at| &plans[at]) {
            if !self.state.is_decided() && self.state.can_follow(plan) {
                self.take_action(plan.actor, plan.decision);
                self.update_grants();
            }
        }
    }

    #[inline(never)]
    fn follow_plans(&mut self) {
        self.state.schedule.mid_turn = true;
        let mut next = 0;
        while let Some(plan) = self.next_plan(&mut next) {
            self.take_action(plan.actor, plan.decision);
            self.update_grants();
        }
    }

    #[inline(always)]
    fn close_speed_turn(&mut self) {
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

    #[inline(always)]
    pub(crate) fn run_extra_turns(&mut self) {
        while !self.state.is_decided()
            && let Some(unit) = self.state.schedule.extra_turns.take_next()
        {
            if self.state[unit].is_active() && !self.state.schedule.just_revived.contains(&unit) {
                self.note(Note::Turn { actor: Some(unit), extra: true });
                self.take_extra_action(unit);
            }
        }
    }

    pub(crate) fn take_extra_action(&mut self, unit: UnitId) {
        self.choose_and_act(unit);
        self.update_grants();
    }

    /// `each` is what every monster does, from the fastest.
    #[inline(always)]
    fn end_turn(&mut self, mut each: impl FnMut(&mut Self, UnitId)) {
        self.state.schedule.mid_turn = false;
        self.state.schedule.extra_turns.allow_everyone();
        if let Some([one, other]) = self.state.one_against_one()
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
    pub(crate) fn end_turn_in_step(&mut self) {
        self.fire_for_everyone(Event::TurnEnd);
        if !self.state.is_decided() {
            self.end_turn(Self::count_down);
        }
    }
}
