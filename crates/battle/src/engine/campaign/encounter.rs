//! An encounter's goals, phases and reinforcements.

use tiltyard_game::ir::campaign::{Condition, Encounter, Pause, Phase};
use tiltyard_game::ir::{Id, StatusId};
use tiltyard_game::vocabulary::Event;

use crate::engine::mechanisms::statuses::{Application, Duration};
use crate::engine::{Battle, Chooser, Expected, Fill, Frame, Note, Observer, Side, State, UnitId};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EncounterState<'g> {
    def: Option<&'g Encounter>,
    /// How many of its phases have begun, not counting the first.
    phases_begun: usize,
    /// The reinforcements that are still to come. They are the last members, and count as standing.
    pub waiting: usize,
}

impl<'g> EncounterState<'g> {
    pub fn new(def: Option<&'g Encounter>) -> Self {
        Self { def, phases_begun: 0, waiting: def.map_or(0, Encounter::reinforcements) }
    }
}

impl<'g> State<'g> {
    #[inline(always)]
    pub fn encounter(&self) -> Option<&'g Encounter> {
        self.encounter.def
    }

    /// Whether the first side is a party, and the second is authored enemies.
    #[inline]
    pub fn has_party(&self) -> bool {
        self.encounter.def.is_some() || self.run.is_some()
    }

    /// From 1.
    #[inline]
    pub fn phase(&self) -> u32 {
        self.encounter.phases_begun as u32 + 1
    }

    /// How many enemies have yet to join.
    pub fn reinforcements(&self) -> usize {
        self.encounter.waiting
    }

    fn is_so(&self, condition: &Condition, pause: Pause) -> bool {
        let frame = || condition.tags.iter().map(|&tag| self.tagged(tag)).collect::<Frame>();
        condition.needs <= pause && self.holds(&condition.expr, &frame(), &mut Expected)
    }

    fn due_phase(&self, pause: Pause) -> Option<&'g Phase> {
        let next =
            self.encounter()?.phases.get(self.encounter.phases_begun).filter(|_| !self.is_decided())?;
        let is_nobody_left = self.sides[Side::Second].standing == self.encounter.waiting;
        (is_nobody_left || next.when.as_ref().is_some_and(|when| self.is_so(when, pause))).then_some(next)
    }

    /// A fallen member's slot, or else a new one, unless the enemies' field is full.
    fn slot_for_reinforcement(&mut self) -> Option<usize> {
        let own = &self.sides[Side::Second];
        let vacant = own.slots.iter().position(|slot| slot.is_none_or(|unit| self[unit].is_fainted()));
        let (count, width) = (own.slots.len(), own.width);
        let members = own.slots.iter().flatten().filter(|&&unit| self[unit].summoned.is_none()).count();
        vacant.or_else(|| {
            (members < width).then(|| {
                self.sides[Side::Second].slots.push(None);
                count
            })
        })
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// To be called once a faint is over, and once the leads are in.
    #[inline(always)]
    pub(crate) fn judge_faints(&mut self) {
        if self.state.encounter().is_some() {
            self.judge_goals(Pause::AfterFaint);
        }
    }

    /// To be called once a turn is over.
    #[inline(always)]
    pub(crate) fn judge_turn(&mut self) {
        if self.state.encounter().is_some() && !self.state.is_decided() {
            self.judge_goals_and_phases();
        }
    }

    #[inline(never)]
    fn judge_goals_and_phases(&mut self) {
        let is_within_round = self.state.has_rounds() && self.state.action() > 0;
        let pause = if is_within_round { Pause::AfterTurn } else { Pause::AfterRound };
        self.judge_goals(pause);
        while let Some(phase) = self.state.due_phase(pause) {
            self.begin_phase(phase);
            if !self.state.is_decided() {
                self.judge_goals(pause);
            }
        }
    }

    /// A way to lose comes before a way to win, and counts even as the last enemy falls.
    #[inline(never)]
    fn judge_goals(&mut self, pause: Pause) {
        let state = &self.state;
        let Some(def) = state.encounter().filter(|_| state.sides.winner.is_none()) else { return };
        let has_won = |&side: &Side| {
            state.is_standing(Side::First)
                && (side == Side::Second || !state.is_decided())
                && def.goals[side as usize].iter().any(|goal| state.is_so(goal, pause))
        };
        if let Some(winner) = [Side::Second, Side::First].into_iter().find(has_won) {
            self.state.sides.winner = Some(winner);
            self.state.refresh_active();
            self.note(Note::Goal { winner });
        }
    }

    #[cold]
    fn begin_phase(&mut self, phase: &'g Phase) {
        self.state.encounter.phases_begun += 1;
        self.tell(Note::Phase { phase }, self.wording_of(phase.message.as_ref(), |_| Fill::default()));
        self.set_start_fields(&phase.fields);
        phase.statuses.iter().for_each(|&status| self.give_leader(status));
        let entrants = self.lists.len();
        for _ in 0..phase.reinforcements {
            let entrant = UnitId::new(self.state.summons.members - self.state.encounter.waiting);
            self.state.encounter.waiting -= 1;
            if let Some(slot) = self.state.slot_for_reinforcement() {
                self.state.find_cell_for(entrant);
                self.place(entrant, slot);
                self.lists.push(entrant);
            }
        }
        self.walk(entrants..self.lists.len(), |battle, entrant| {
            if !battle.state.is_decided() {
                battle.fire_if_active(Event::SwitchIn, entrant);
            }
        });
        self.withdraw_offers();
        // Where the fainted are replaced in a switch phase, they wait for it.
        if self.game.rules.scheduler.rounds().is_some_and(|rounds| rounds.has_switch_phase) {
            self.update_grants();
        } else {
            self.settle();
        }
    }

    fn give_leader(&mut self, status: StatusId) {
        if let Some(leader) = { self.state.members(Side::Second).next() } {
            let application = Application::new(Some(leader), Duration::Own, 1);
            self.apply_status(leader, &self.game.statuses[status], application, false);
        }
    }
}
