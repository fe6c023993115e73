//! Action bars: each monster's fills in continuous time, and it takes a turn when it is full.

use tiltyard_game::ir::{ActionBar, Expr, FieldRule, math};
use tiltyard_game::vocabulary::{Event, Variable};

use super::Schedule;
use crate::engine::dice::Randomness;
use crate::engine::{
    Battle, Chooser, Detail, Ending, Expected, Frame, Note, Observer, Purpose, State, UnitId,
};

/// Bars and waits this close count as equal.
const TOLERANCE: f64 = 1e-9;

impl Schedule for ActionBar {
    fn start<'g>(&'g self, battle: &mut Battle<'g, impl Chooser, impl Observer>) {
        let leads = battle.list(|state, _, list| list.extend(state.all_active()));
        battle.walk(leads, |battle, lead| {
            let percent = battle.eval(&self.start, &battle.state.bar_frame(lead));
            battle.state[lead].timing.bar = math::within(percent * self.size / 100.0, self.size);
        });
    }

    #[inline(never)]
    fn play_turn<'g>(&'g self, battle: &mut Battle<'g, impl Chooser, impl Observer>) -> Option<Ending> {
        let Some((actor, extra)) = battle.next_actor(self) else { return Some(Ending::Standstill) };
        battle.play_bar_turn(actor, extra);
        self.settle(battle);
        None
    }

    fn resume_choice<'g>(&'g self, battle: &mut Battle<'g, impl Chooser, impl Observer>, actor: UnitId) {
        battle.finish_bar_turn(actor);
        self.settle(battle);
    }

    fn sort_by_next_turn(&self, state: &State, units: &mut [UnitId]) {
        let wait = |unit: UnitId| {
            let rate = state.fill_rate(self, unit, &mut Expected);
            if rate > 0.0 { (self.size - state[unit].timing.bar) / rate } else { f64::INFINITY }
        };
        units.sort_by(|&one, &other| wait(one).total_cmp(&wait(other)));
    }
}

impl<'g> State<'g> {
    /// How full a monster's bar is, in percent. Without action bars it is 0, unless a scenario has set it.
    #[inline]
    pub fn gauge(&self, unit: UnitId) -> f64 {
        self[unit].timing.bar * 100.0 / self.bar_size()
    }

    pub(crate) fn set_gauge(&mut self, unit: UnitId, percent: f64) {
        self[unit].timing.bar = percent * self.bar_size() / 100.0;
    }

    /// Does nothing without action bars.
    pub(crate) fn fill_bar(&mut self, unit: UnitId) {
        if let Some(bar) = self.game.rules.scheduler.action_bar() {
            self[unit].timing.bar = bar.size;
        }
    }

    #[inline]
    fn bar_size(&self) -> f64 {
        self.game.rules.scheduler.action_bar().map_or(100.0, |bar| bar.size)
    }

    #[inline]
    fn bar_frame(&self, unit: UnitId) -> Frame<'g> {
        Frame::between(unit, None).about(Detail::Speed(self.speed(unit)))
    }

    #[inline(always)]
    fn fill_rate(&self, bar: &ActionBar, unit: UnitId, randomness: &mut impl Randomness) -> f64 {
        if matches!(bar.fill, Expr::Detail(Variable::Speed)) && !self.fields.rules.has(FieldRule::BarFill) {
            return self.speed(unit);
        }
        self.eval_rule(FieldRule::BarFill, &bar.fill, unit, &self.bar_frame(unit), randomness)
    }
}

impl<C: Chooser, O: Observer> Battle<'_, C, O> {
    /// The `gauge` effect.
    pub(crate) fn move_bar(&mut self, target: UnitId, percent: f64) {
        if let Some(bar) = self.game.rules.scheduler.action_bar().filter(|_| percent.abs() > 0.0) {
            let unit = &mut self.state[target];
            unit.timing.bar = math::within(unit.timing.bar + percent * bar.size / 100.0, bar.size);
            self.note(Note::BarMoved { unit: target, percent });
        }
    }

    /// Who goes next, and whether that is an extra turn. `None` if no bar will ever fill.
    #[inline(never)]
    fn next_actor(&mut self, bar: &ActionBar) -> Option<(UnitId, bool)> {
        while let Some(unit) = self.state.schedule.extra_turns.take_next() {
            if self.state[unit].is_active() {
                return Some((unit, true));
            }
        }
        let (state, size) = (&self.state, bar.size);
        self.ranked.clear();
        for unit in state.all_active() {
            let rate = state.fill_rate(bar, unit, &mut self.dice);
            self.ranked.push((if rate > 0.0 { rate } else { 0.0 }, unit));
        }
        let wait = |&(rate, unit): &(f64, UnitId)| match size - state[unit].timing.bar {
            ..=TOLERANCE => 0.0,
            missing => missing / rate,
        };
        let elapsed = Some(self.ranked.iter().map(wait).fold(f64::INFINITY, f64::min))
            .filter(|time| time.is_finite())?;

        let ready =
            self.ranked.iter().filter(|entry| wait(entry) - elapsed <= TOLERANCE).map(|&(_, unit)| unit);
        let start = self.lists.len();
        self.lists.extend(ready);
        let tied = &self.lists[start..];
        let actor = if let [only] = *tied {
            only
        } else {
            let fullest = tied.iter().map(|&unit| state[unit].timing.bar).fold(0.0, f64::max);
            let tied = tied.iter().copied().filter(|&unit| fullest - state[unit].timing.bar <= TOLERANCE);
            let fastest = tied.clone().map(|unit| state.speed(unit)).fold(0.0, f64::max);
            self.dice.pick(Purpose::Tie, tied.filter(|&unit| state.speed(unit) == fastest))?
        };
        self.lists.truncate(start);
        if elapsed > 0.0 {
            for &(rate, unit) in &self.ranked {
                self.state[unit].timing.bar = (self.state[unit].timing.bar + rate * elapsed).min(size);
            }
        }
        Some((actor, false))
    }

    fn play_bar_turn(&mut self, actor: UnitId, extra: bool) {
        self.state.turn += 1;
        self.state.schedule.actor = Some(actor);
        self.state.schedule.just_revived.clear();
        self.state[actor].timing.bar = 0.0;
        if !extra {
            self.state.schedule.extra_turns.allow(actor);
        }
        self.note(Note::Turn { actor: Some(actor), extra });
        if !self.spend_summon_turn(actor) {
            self.state.schedule.actor = None;
            return;
        }
        self.fire_if_active(Event::TurnStart, actor);
        if !self.state.is_decided() {
            self.finish_bar_turn(actor);
        }
    }

    #[inline(always)]
    fn finish_bar_turn(&mut self, actor: UnitId) {
        if self.state[actor].is_active() && !self.state.schedule.just_revived.contains(&actor) {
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
        self.state.schedule.actor = None;
    }
}
