//! Plays a scenario, and holds it to what it expects.

use std::cell::Cell;

use serde_json::Value;
use tiltyard_battle::Seating;
use tiltyard_battle::engine::{
    Battle, Choice, Chooser, Expected, Frame, Halt, Lineup, Opening, Outcome as End, Prompt, Refused, Seed,
    Side, State, Stream, Trace, UnitId,
};
use tiltyard_battle::transcript::{LoggedEvent, Transcript};
use tiltyard_game::ir::Game;
use tiltyard_game::ir::script::ScriptChoice;
use tiltyard_game::ir::suite::{Assertion, Pattern, Scenario};
use tiltyard_game::vocabulary::{LogEvent, Word};
use tiltyard_player::{Illegal, legal_choice, legal_entrant};
use tiltyard_syntax::diagnostic::{counted, quoted};
use tiltyard_syntax::formula::is_true;
use tiltyard_syntax::source::{Setting, Span};

use super::comparison::plain_line;
use super::{Evidence, Outcome};
use crate::{Error, Matchup, MatchupSpec, Version};

/// The most lines of its battle that a failure shows.
const LINES_SHOWN: usize = 40;

type Failure = (String, Vec<(Span, String)>);

pub(super) fn run(
    version: &Version,
    game: &Game,
    scenario: &Scenario,
    outcome: Outcome,
) -> Result<Outcome, Error> {
    let trace = Trace::default();
    let left = Cell::new(scenario.choices.iter().flatten().map(Vec::len).sum());
    let lists = scenario.choices.each_ref().map(|team| team.iter().map(Vec::as_slice).collect());
    let (mut chooser, mut transcript) =
        (ScenarioChooser { lists, left: &left, refusal: None }, Transcript::new(Seating::A_FIRST));
    let lineups = scenario.teams.each_ref().map(|team| Lineup::new(game, team));
    let mut battle = Battle::watched(game, &mut chooser, &mut transcript).traced(&trace);
    battle.fix_dice(scenario.fixed_dice.clone());
    scenario.active.into_iter().for_each(|active| battle.set_width(active));
    battle.start(Opening { lineups: lineups.each_ref(), fields: &[], seed: Seed::new(scenario.seed) });
    battle.stage(&scenario.staging);
    let mut ending = None;
    while ending.is_none() && battle.halted().is_none() {
        let turn = battle.state().turn;
        let state = battle.state();
        let is_charging =
            state.units.ids().any(|id| state[id].is_active() && state[id].moves.charging.is_some());
        let goes_on = scenario
            .turns
            .map_or(left.get() > 0 || is_charging, |turns| turn < scenario.staging.turns + turns);
        if !goes_on && !battle.state().is_decided() {
            break;
        }
        ending = battle.play_turn();
    }
    if let Some(Halt::OverBudget(limit)) = battle.halted() {
        return Err(Matchup::without_teams(version, &MatchupSpec::default())?.overrun(&battle, 0, limit));
    }
    let state = battle.state().clone();
    ending.into_iter().for_each(|ending| transcript.end(&state, End { ending, turns: state.turn }));
    if transcript.is_overflowing() {
        return Err(Error::TooManyEvents);
    }

    let mut failures: Vec<_> = impossible_hp(scenario, &state).chain(chooser.refusal.take()).collect();
    if failures.is_empty() {
        failures.extend(chooser.unused(&state));
        failures.extend(
            scenario.assertions.iter().filter_map(|assertion| failed_assertion(assertion, &state, &trace)),
        );
        failures.extend(missing(&scenario.happens, &transcript.logged_events));
        failures
            .extend(scenario.never.iter().filter_map(|pattern| unwanted(pattern, &transcript.logged_events)));
    }
    let Some((message, _)) = failures.first().cloned() else { return Ok(outcome) };
    let mut evidence: Vec<_> =
        failures.into_iter().map(|(message, places)| Evidence::Places(message, places)).collect();
    let skipped = transcript.logged_events.len().saturating_sub(LINES_SHOWN);
    evidence.push(Evidence::Text(if skipped > 0 { "The battle ended:" } else { "The battle went:" }.into()));
    evidence.push(Evidence::Lines(
        transcript.logged_events[skipped..].iter().map(|logged| (' ', plain_line(&logged.event))).collect(),
    ));
    Ok(outcome.failed(message, evidence))
}

/// Has each monster make the scenario's choices for it, and then wait.
struct ScenarioChooser<'s> {
    /// By team and place, those still to be made.
    lists: [Vec<&'s [Setting<ScriptChoice>]>; 2],
    /// How many there are in all. It is shared, as the battle holds the chooser.
    left: &'s Cell<usize>,
    refusal: Option<Failure>,
}

impl<'s> ScenarioChooser<'s> {
    fn next(&mut self, side: Side, place: usize) -> Option<&'s Setting<ScriptChoice>> {
        let next = self.lists[side as usize].get_mut(place)?.split_off_first()?;
        self.left.set(self.left.get() - 1);
        Some(next)
    }

    fn answer<T>(
        &mut self,
        choice: &Setting<ScriptChoice>,
        answer: Result<T, Illegal>,
        turn: u32,
    ) -> Result<T, Refused> {
        answer.map_err(|Illegal { why, help, .. }| {
            let message = format!("{} is not legal on turn {turn}: {why}", quoted(&choice.value.to_string()));
            self.refusal = Some((message, vec![(choice.span, help)]));
            Refused
        })
    }

    fn unused(&self, state: &State) -> Option<Failure> {
        let choice = self.lists.iter().flatten().find_map(|list| list.first())?;
        let message = format!("this choice was never asked for, by the end of turn {}", state.turn);
        Some((
            message,
            vec![(choice.span, "its monster had fainted or was benched, or the turns ran out".into())],
        ))
    }
}

impl Chooser for ScenarioChooser<'_> {
    fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        _: &mut Stream,
    ) -> Result<Choice<'g>, Refused> {
        let (side, place) = (state[prompt.actor].side, state[prompt.actor].identity.place);
        let switches = matches!(
            self.lists[side as usize].get(place).and_then(|list| list.first()),
            Some(Setting { value: ScriptChoice::Switch(_), .. })
        );
        match (switches || !state.is_switch_phase()).then(|| self.next(side, place)).flatten() {
            None | Some(Setting { value: ScriptChoice::Pass, .. }) => Ok(Choice::WAIT),
            Some(choice) => {
                self.answer(choice, legal_choice(state, prompt, Seating::A_FIRST, &choice.value), state.turn)
            }
        }
    }

    /// A `send` is taken from whichever of the side's monsters has one next; without one, the first comes in.
    fn replace(
        &mut self,
        state: &State,
        side: Side,
        candidates: &[UnitId],
        _: &mut Stream,
    ) -> Result<UnitId, Refused> {
        let sends = |list: &&[Setting<ScriptChoice>]| {
            matches!(list.first(), Some(Setting { value: ScriptChoice::Send(_), .. }))
        };
        match self.lists[side as usize].iter().position(sends).and_then(|place| self.next(side, place)) {
            Some(choice) => self.answer(
                choice,
                legal_entrant(state, candidates, Seating::A_FIRST, &choice.value),
                state.turn,
            ),
            None => candidates.first().copied().ok_or(Refused),
        }
    }
}

pub(super) fn impossible_hp(scenario: &Scenario, state: &State) -> impl Iterator<Item = Failure> {
    scenario.staging.monsters.iter().filter_map(|monster| {
        let (hp, most) = (monster.hp?, state[state.tagged(monster.tag)?].health.max_hp);
        (hp.value > most).then(|| {
            (
                format!("{} cannot have {} HP, as its most is {most}", monster.tag, hp.value),
                vec![(hp.span, String::new())],
            )
        })
    })
}

fn failed_assertion(assertion: &Assertion, state: &State, trace: &Trace) -> Option<Failure> {
    let frame: Frame = assertion.tags.iter().map(|&tag| state.tagged(tag)).collect();
    let (holds, readings) = (state.holds(&assertion.expr, &frame, &mut Expected), trace.take());
    let values = assertion.shown_parts.iter().filter_map(|&(span, is_truth)| {
        let value = readings.get(&span)?.last;
        Some((span, if is_truth { format!("is {}", is_true(value)) } else { format!("is {value}") }))
    });
    let mut places: Vec<_> = values.collect();
    places.extend(places.is_empty().then(|| (assertion.span, "is false".into())));
    (!holds).then(|| ("expected this to hold, but it does not".into(), places))
}

fn has(event: &Value, key: &str, wanted: &Value) -> bool {
    match (&event[key], wanted) {
        (Value::String(line), Value::String(part)) if key == "text" => line.contains(part),
        (Value::Number(found), Value::Number(wanted)) => {
            found.as_f64().zip(wanted.as_f64()).is_some_and(|(a, b)| (a - b).abs() < 1e-9)
        }
        (Value::Null, _) if key == "turn" => event["turns"] == *wanted,
        (found, _) => found == wanted,
    }
}

fn of_kind(event: LogEvent, logged_events: &[LoggedEvent]) -> impl Iterator<Item = (usize, &Value)> {
    logged_events
        .iter()
        .enumerate()
        .filter(move |(_, logged)| logged.kind() == Some(event))
        .map(|(at, logged)| (at, &logged.event))
}

fn matches<'m>(
    pattern: &Pattern,
    logged_events: &'m [LoggedEvent],
) -> impl Iterator<Item = (usize, &'m Value)> {
    of_kind(pattern.event, logged_events)
        .filter(|(_, event)| pattern.keys.iter().all(|(key, wanted)| has(event, key, &wanted.value)))
}

fn missing(patterns: &[Pattern], logged_events: &[LoggedEvent]) -> Vec<Failure> {
    let (mut failures, mut from) = (Vec::new(), 0);
    for pattern in patterns {
        let (found, name): (Vec<_>, _) =
            (matches(pattern, logged_events).map(|(at, _)| at).collect(), pattern.event.text());
        let (label, span) = match (pattern.times, found.iter().find(|&&at| at >= from)) {
            _ if found.is_empty() => {
                failures.push((
                    format!("expected such a `{name}` event, but there is none"),
                    nearest_miss(pattern, logged_events),
                ));
                continue;
            }
            (Some(times), _) if times.value as usize != found.len() => {
                (format!("it happens {}", counted(found.len(), "time")), times.span)
            }
            (_, None) => ("it happens, but not after the one listed before it".into(), pattern.span),
            (_, Some(at)) => {
                from = at + 1;
                continue;
            }
        };
        failures.push((format!("this `{name}` event does not happen as expected"), vec![(span, label)]));
    }
    failures
}

/// Labels the keys that the most similar event has other values for.
fn nearest_miss(pattern: &Pattern, logged_events: &[LoggedEvent]) -> Vec<(Span, String)> {
    let misses = of_kind(pattern.event, logged_events).map(|(_, event)| {
        let wrong = pattern.keys.iter().filter(|(key, wanted)| !has(event, key, &wanted.value));
        wrong
            .map(|(key, wanted)| (wanted.span, format!("the nearest event has {}", event[key])))
            .collect::<Vec<_>>()
    });
    misses
        .min_by_key(Vec::len)
        .unwrap_or_else(|| vec![(pattern.span, "no event of this kind happens".into())])
}

fn unwanted(pattern: &Pattern, logged_events: &[LoggedEvent]) -> Option<Failure> {
    let (_, event) = matches(pattern, logged_events).next()?;
    let message = format!("expected no such `{}` event, but there is one", pattern.event.text());
    Some((message, vec![(pattern.span, plain_line(event).trim().into())]))
}
