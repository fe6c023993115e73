//! The turn systems, one file for each, and what they share.

mod action_bar;
mod action_value;
mod resume;
mod rounds;
mod speed_order;

use std::ops::Range;

pub(super) use speed_order::Plan;
use tiltyard_game::vocabulary::{Event, TurnSystem};

use super::dice::Purpose;
use super::events::{Ended, Firing};
use super::moves::Occasion;
use super::{Battle, Chooser, Decision, Frame, MoveOption, Note, Observer, UnitId};

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Whether any active monster may hear an event. If none does, its order needs no dice.
    #[inline]
    pub(super) fn anyone_hears(&self, event: Event) -> bool {
        self.game.heard.has(event) && self.state.all_active().any(|unit| self.hears(unit, event))
    }

    /// Lists the active monsters, fastest first.
    #[inline]
    pub(super) fn fastest_first(&mut self) -> Range<usize> {
        let all = self.list(|state, _, list| list.extend(state.all_active()));
        self.sort_fastest_first(all.clone());
        all
    }

    #[inline(always)]
    pub(super) fn sort_fastest_first(&mut self, list: Range<usize>) {
        let [first, second] = self.lists[list.clone()] else { return self.sort_many(list) };
        if self.is_faster(second, first) {
            self.lists.swap(list.start, list.start + 1);
        }
    }

    /// The dice settle a tie.
    #[inline(always)]
    fn is_faster(&mut self, second: UnitId, first: UnitId) -> bool {
        let (one, other) = (self.state.speed(first), self.state.speed(second));
        one < other || (one == other && self.dice.overtakes())
    }

    #[inline(never)]
    fn sort_many(&mut self, list: Range<usize>) {
        let (state, units) = (&self.state, &mut self.lists[list]);
        self.ranked.clear();
        self.ranked.extend(units.iter().map(|&unit| (state.speed(unit), unit)));
        self.ranked.sort_unstable_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1)));
        self.ranked
            .chunk_by_mut(|one, other| one.0 == other.0)
            .for_each(|tied| self.dice.shuffle(Purpose::Tie, tied));
        units.iter_mut().zip(&self.ranked).for_each(|(place, &(_, unit))| *place = unit);
    }

    /// Fires an event for each active monster, until the battle is decided. Triggers of a lower `order`
    /// go first; then those of an older status; and then those of a faster monster.
    #[inline(never)]
    fn fire_for_everyone(&mut self, event: Event) {
        if !self.anyone_hears(event) {
            return;
        }
        let (game, fastest) = (self.game, self.fastest_first());
        for &order in &game.trigger_orders[event as usize] {
            self.lists.extend_from_within(fastest.clone());
            let (state, pass) = (&self.state, fastest.end..self.lists.len());
            let oldest = |unit: UnitId| {
                let mut held = state[unit].statuses.iter();
                held.find(|it| it.def.passive.triggers.on(event).iter().any(|it| it.order == order))
                    .map(|it| it.instance.serial)
            };
            self.lists[pass.clone()].sort_by_key(|&unit| oldest(unit));
            self.walk(pass, |battle, unit| {
                if battle.state[unit].is_active() && !battle.state.is_decided() {
                    let mut frame = Frame::between(unit, None);
                    battle.dispatch(
                        event,
                        &mut Firing { order: Some(order), ..Firing::new(unit, &mut frame) },
                        Ended::Nothing,
                    );
                }
            });
        }
        self.lists.truncate(fastest.start);
    }

    /// False if the monster is not on the field or has had its extra turn.
    pub(super) fn grant_extra_turn(&mut self, target: UnitId) -> bool {
        if !self.state[target].is_active() || self.state.had_extra_turn.contains(&target) {
            return false;
        }
        let rules = &self.game.rules;
        if rules.turn_system == TurnSystem::ActionBar {
            self.state[target].bar = rules.bar_size;
        }
        self.state.had_extra_turn.push(target);
        self.state.extra_turns.push(target);
        self.note(Note::ExtraTurn { unit: target });
        true
    }

    fn take_extra_turn(&mut self) -> Option<UnitId> {
        (!self.state.extra_turns.is_empty()).then(|| self.state.extra_turns.remove(0))
    }

    /// Has a monster choose, unless it is charging, and act at once.
    #[inline(never)]
    fn choose_and_act(&mut self, actor: UnitId) {
        let decision = if self.state[actor].charging.is_some() { None } else { Some(self.ask(actor, 0..0)) };
        self.act(actor, decision)
    }

    /// Runs a decision; without one, the monster goes on with its charge.
    #[inline(always)]
    fn act(&mut self, actor: UnitId, decision: Option<Decision<'g>>) {
        let unit = &mut self.state[actor];
        unit.acted = true;
        match (decision, unit.charging) {
            (Some(Decision::Move(option, target)), _)
                if option.known.is_none_or(|at| unit.moves[at].is_ready()) =>
            {
                self.use_move(actor, option, target, Occasion::Chosen);
            }
            (None, Some(charging)) => {
                self.use_move(
                    actor,
                    MoveOption { def: charging.def, known: None },
                    charging.target,
                    Occasion::Charged,
                );
            }
            (Some(Decision::Switch(entrant)), _) => self.switch(actor, entrant, false),
            (Some(Decision::Move(option, _)), _) => self.give_up(actor, option.def),
            (Some(Decision::Pass | Decision::Wait) | None, _) => self.note(Note::Waited { unit: actor }),
        }
    }

    /// A monster's `turnEnd` and its own countdown, each only if it is still on the field.
    #[inline(always)]
    fn end_turn_of(&mut self, unit: UnitId) {
        if !self.state[unit].is_active() {
            return;
        }
        if self.hears(unit, Event::TurnEnd) && (O::READS_MESSAGES || !self.keep_up(unit)) {
            self.fire_turn_end(unit);
            if !self.state[unit].is_active() {
                return;
            }
        }
        self.count_down(unit)
    }

    #[inline(never)]
    fn fire_turn_end(&mut self, unit: UnitId) {
        let mut frame = Frame::between(unit, None);
        self.dispatch_in_place(Event::TurnEnd, &mut Firing::new(unit, &mut frame), Ended::Nothing);
    }
}
