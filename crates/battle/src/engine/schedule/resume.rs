//! Takes up a copy of a battle at a choice, so that an AI can play out what may follow.

use tiltyard_game::vocabulary::{Event, TurnSystem};

use crate::engine::{Battle, Chooser, Observer, Seed, Side, State, UnitId};

impl State<'_> {
    /// Whether a side's replacement is asked for between turns. One that an effect asks for cannot be taken up.
    pub fn is_replacing(&self, side: Side) -> bool {
        !self.mid_turn
            && self.actor.is_none()
            && self.active(side).len() < self.camps[side as usize].slots.len()
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Plays the rest of the turn in which `actor`, or else a side that must replace, was asked. The dice are
    /// those of `seed`. Where all choose at once, all are asked again, as no state holds a pending choice.
    pub fn resume(&mut self, state: &State<'g>, actor: Option<UnitId>, seed: Seed) {
        self.take_up(state, seed);
        let rules = &self.game.rules;
        match (actor, rules.round.filter(|_| rules.turn_system == TurnSystem::SpeedOrder)) {
            (_, Some(round)) if round.has_switch_phase && state.is_switch_phase() && state.round() > 1 => {
                self.run_switch_phase();
                self.fire_for_everyone(Event::RoundStart);
                self.run_action(round);
                self.close_action(round);
            }
            (None, _) => self.settle_opening(),
            (Some(actor), Some(round)) => {
                if state.mid_turn {
                    self.choose_and_act(actor)
                } else {
                    self.run_places(round)
                }
                self.end_action();
                self.close_action(round);
            }
            (Some(actor), None) => self.finish_turn(actor),
        }
    }

    fn finish_turn(&mut self, actor: UnitId) {
        match self.game.rules.turn_system {
            TurnSystem::SpeedOrder => {
                if self.state.mid_turn {
                    self.choose_and_act(actor)
                } else {
                    self.run_plans()
                }
                self.close_speed_turn();
            }
            TurnSystem::ActionBar => self.finish_bar_turn(actor),
            TurnSystem::ActionValue => {
                self.choose_and_act(actor);
                self.end_timed_turn(actor);
                return self.close_timed_turn();
            }
        }
        self.replace_fainted();
    }
}
