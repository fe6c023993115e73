//! Action bars: each monster's fills in continuous time, and it takes a turn when it is full.

use tiltyard_game::ir::{Expr, FieldRule, Local, math};
use tiltyard_game::vocabulary::Event;

use crate::engine::dice::Purpose;
use crate::engine::{Battle, Chooser, Frame, Note, Observer, UnitId};

/// Bars and waits this close count as equal.
const TOLERANCE: f64 = 1e-9;

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    pub(in crate::engine) fn fill_starting_bars(&mut self) {
        let rules = &self.game.rules;
        let leads = self.list(|state, _, list| list.extend(state.all_active()));
        for at in leads.clone() {
            let lead = self.lists[at];
            let percent = self.eval(&rules.bar_start, &self.bar_frame(lead));
            self.state[lead].bar = math::within(percent * rules.bar_size / 100.0, rules.bar_size);
        }
        self.lists.truncate(leads.start);
    }

    fn bar_frame(&self, unit: UnitId) -> Frame<'g> {
        Frame::between(unit, None).with(Local::Subject, self.state.speed(unit))
    }

    /// Who goes next, and whether that is an extra turn. `None` if no bar will ever fill.
    #[inline(never)]
    pub(in crate::engine) fn next_actor(&mut self) -> Option<(UnitId, bool)> {
        while let Some(unit) = self.take_extra_turn() {
            if self.state[unit].is_active() {
                return Some((unit, true));
            }
        }
        let (state, size) = (&self.state, self.game.rules.bar_size);
        self.ranked.clear();
        for unit in state.all_active() {
            let rate = match &self.game.rules.bar_fill {
                Expr::Local(Local::Subject) if !state.field_rules.has(FieldRule::BarFill) => {
                    state.speed(unit)
                }
                fill => state.ruled(FieldRule::BarFill, fill, unit, &self.bar_frame(unit), &mut self.dice),
            };
            self.ranked.push((if rate > 0.0 { rate } else { 0.0 }, unit));
        }
        let wait = |&(rate, unit): &(f64, UnitId)| match size - state[unit].bar {
            ..=TOLERANCE => 0.0,
            missing => missing / rate,
        };
        let elapsed =
            Some(self.ranked.iter().map(wait).fold(f64::INFINITY, f64::min)).filter(|it| it.is_finite())?;

        let ready =
            self.ranked.iter().filter(|entry| wait(entry) - elapsed <= TOLERANCE).map(|&(_, unit)| unit);
        let start = self.lists.len();
        self.lists.extend(ready);
        let tied = &self.lists[start..];
        let actor = if let [only] = *tied {
            only
        } else {
            let fullest = tied.iter().map(|&unit| state[unit].bar).fold(0.0, f64::max);
            let tied = tied.iter().copied().filter(|&unit| fullest - state[unit].bar <= TOLERANCE);
            let fastest = tied.clone().map(|unit| state.speed(unit)).fold(0.0, f64::max);
            self.dice.pick(Purpose::Tie, tied.filter(|&unit| state.speed(unit) == fastest))?
        };
        self.lists.truncate(start);
        if elapsed > 0.0 {
            for &(rate, unit) in &self.ranked {
                self.state[unit].bar = (self.state[unit].bar + rate * elapsed).min(size);
            }
        }
        Some((actor, false))
    }

    #[inline(never)]
    pub(in crate::engine) fn play_bar_turn(&mut self, actor: UnitId, extra: bool) {
        self.state.turn += 1;
        self.state.actor = Some(actor);
        self.state.just_revived.clear();
        self.state[actor].bar = 0.0;
        self.state.had_extra_turn.retain(|&unit| extra || unit != actor);
        self.note(Note::Turn { actor: Some(actor), extra });
        self.fire_if_active(Event::TurnStart, actor);
        if !self.state.is_decided() {
            self.finish_bar_turn(actor);
        }
    }

    #[inline(always)]
    pub(super) fn finish_bar_turn(&mut self, actor: UnitId) {
        if self.state[actor].is_active() && !self.state.just_revived.contains(&actor) {
            self.choose_and_act(actor);
            if self.state.is_decided() {
                return;
            }
            if self.state[actor].is_active() {
                self.end_turn_of(actor);
                self.run_delays(Some(actor));
            }
        }
        self.count_fields_down(Some(self.state[actor].side));
        self.state.actor = None;
    }
}
