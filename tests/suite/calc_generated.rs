//! Holds `calc` to the engine: on generated games, whole battles on real dice must bear out its figures.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use tiltyard::Setup;
use tiltyard::request::Calc;
use tiltyard_battle::engine::{
    Battle, Cause, Choice, Chooser, Lineup, Note, Opening, Prompt, Refused, Seed, Side, State, Stream,
    UnitId, Watcher, Wording,
};
use tiltyard_compile::Input;
use tiltyard_game::ir::{Game, Id, Team};
use tiltyard_game::vocabulary::Holder;
use tiltyard_study::Version;
use tiltyard_study::testing::calc::Figure;
use tiltyard_syntax::source::Content;
use tiltyard_testkit::GeneratedGame;

use crate::properties::seeded;

const BATTLES: i64 = 100;
const TURNS: u32 = 3;

pub fn compiled(texts: BTreeMap<String, String>) -> Version {
    Version::new(
        Input::of(texts.into_iter().map(|(path, text)| (path, Content::Text(text))).collect(), None),
        &[],
    )
    .unwrap()
}

/// What is seen of one duel, in which the first monster uses one move and the second waits.
#[derive(Default)]
struct Seen {
    /// The battle as the user first chose.
    start: Option<String>,
    uses: u32,
    turn: u32,
    running: Vec<Holder>,
    damage: i64,
    knockout: Option<u32>,
}

fn duellists() -> [UnitId; 2] {
    [0, 1].map(UnitId::new)
}

impl Watcher for Seen {
    fn note<'g>(&mut self, _: &State<'g>, note: Note<'_, 'g>, _: Option<Wording<'g>>) {
        match note {
            Note::Turn { actor, extra: false } if self.start.is_some() => {
                self.turn += u32::from(actor.is_none_or(|actor| actor == duellists()[0]))
            }
            Note::Damaged { unit, source, lost, absorbed, overkill, .. }
                if [source, unit] == duellists() && self.running.first() == Some(&Holder::Move) =>
            {
                self.damage += [lost, absorbed, overkill].map(i64::from).iter().sum::<i64>()
            }
            _ => {}
        }
    }

    fn enter(&mut self, cause: Cause) {
        self.running.push(cause.holder);
    }

    fn leave(&mut self) {
        self.running.pop();
    }
}

struct Duellist<'a> {
    move_id: &'a str,
    most_uses: u32,
    seen: &'a RefCell<Seen>,
}

impl Chooser for Duellist<'_> {
    fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        _: &mut Stream,
    ) -> Result<Choice<'g>, Refused> {
        let ([user, target], mut seen) = (duellists(), self.seen.borrow_mut());
        if prompt.actor != user {
            return Ok(Choice::WAIT);
        }
        if seen.start.is_none() {
            let each = state.units.ids().map(|id| {
                let unit = &state[id];
                let statuses: Vec<_> =
                    unit.statuses.iter().map(|held| (held.instance, held.counter)).collect();
                let stats: Vec<_> = state.game.stats.ids().map(|stat| state.stat(id, stat)).collect();
                format!("{:?}", (unit.health, statuses, stats, state.gauge(id), unit.item.is_some()))
            });
            let fields = state.fields.iter().map(|field| format!("{:?}", field.instance));
            (seen.start, seen.turn) = (Some(each.chain(fields).chain([state.turn.to_string()]).collect()), 1);
        }
        let option =
            prompt.moves.iter().find(|option| state.game.texts[option.def.label.id] == *self.move_id);
        let has_chance = seen.uses < self.most_uses;
        seen.uses += 1;
        let choice = option.filter(|_| has_chance).and_then(|&option| {
            let is_wanted = |aim: &Option<UnitId>| {
                !option.def.target.may_be_enemy() || aim.is_none_or(|aim| aim == target)
            };
            let aim = state.aims(user, option.def, &mut Vec::new()).find(is_wanted)?;
            let at = aim.or(option.def.target.may_be_enemy().then_some(target));
            (!state.is_blocked(user, option.def, at)).then(|| Choice::use_move(option, aim))
        });
        Ok(choice.unwrap_or(Choice::WAIT))
    }

    fn replace(
        &mut self,
        _: &State,
        _: Side,
        candidates: &[UnitId],
        _: &mut Stream,
    ) -> Result<UnitId, Refused> {
        Ok(candidates[0])
    }
}

/// Duels from their very start, for so many of the user's turns.
fn duels(game: &Game, lineups: &[Lineup; 2], move_id: &str, most_uses: u32, turns: u32) -> Vec<Seen> {
    let duel = |seed| {
        let seen = RefCell::new(Seen::default());
        let (mut chooser, mut watcher) = (Duellist { move_id, most_uses, seen: &seen }, &seen);
        let mut battle = Battle::watched(game, &mut chooser, &mut watcher);
        battle.start(Opening { lineups: lineups.each_ref(), fields: &[], seed: Seed::new(seed) });
        let both_stand = |state: &State| duellists().iter().all(|&unit| state[unit].is_active());
        while both_stand(battle.state())
            && seen.borrow().turn <= turns
            && battle.state().turn < 100
            && battle.play_turn().is_none()
        {}
        let has_fainted = battle.state()[duellists()[1]].is_fainted();
        let seen = seen.take();
        Seen { knockout: has_fainted.then_some(seen.turn), ..seen }
    };
    (1..=BATTLES).map(duel).collect()
}

/// Within five standard errors of each. `range` bounds the values, for when they all agree.
fn bears_out(values: &[f64], figure: Figure, range: f64) -> bool {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squares = values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() + range * range;
    (mean - figure.value()).abs()
        <= 5.0 * (squares.sqrt() / count + figure.estimate.error) + 1e-9 * mean.abs()
}

/// The number of moves that it could be held to.
fn check(seed: u64) -> Result<usize, TestCaseError> {
    let texts = GeneratedGame::new(seed).texts();
    let (setup, version) = (Setup::from_files(texts.clone()), compiled(texts));
    let game = version.game().unwrap();
    let leads: Vec<_> = version.valid_teams().map(|(_, team)| Team::of(team.members[..1].into())).collect();
    let lineups = [0, 1].map(|team| Lineup::new(game, &leads[team]));
    let (user, target) = ("A.1".into(), Some("B.1".into()));
    let request = Calc {
        setup: (&setup).into(),
        user,
        target,
        turns: Some(TURNS),
        count: Some(100),
        ..Calc::default()
    };
    let calculation = match tiltyard::run(&request, &()) {
        Ok(calculation) => calculation,
        Err(error) => {
            prop_assert!(
                ["passed the limit", "has fainted"].iter().any(|why| error.to_string().contains(why)),
                "{error}"
            );
            return Ok(0);
        }
    };
    let mut checked = 0;
    for one in &calculation.moves {
        let (once, again) = (
            duels(game, &lineups, &one.id, 1, one.turns + 3),
            duels(game, &lineups, &one.id, u32::MAX, TURNS),
        );
        // `calc` starts from one situation, so it says nothing of a game whose opening is left to chance.
        let starts: BTreeSet<_> = once.iter().map(|seen| &seen.start).collect();
        if starts.len() > 1 || starts.contains(&&None) {
            return Ok(0);
        }
        let (damage, [low, high]) = (
            Vec::from_iter(once.iter().map(|seen| seen.damage as f64)),
            one.whole_damage.map(|end| end as f64),
        );
        let figure = one.precision.expected_damage;
        prop_assert!(
            bears_out(&damage, figure, high - low),
            "game {seed}, {}: {figure:?} against {damage:?}",
            one.id
        );
        let is_within = damage.iter().all(|dealt| (low..=high).contains(dealt));
        prop_assert!(
            is_within || figure.tries.is_some(),
            "game {seed}, {}: {low} to {high} against {damage:?}",
            one.id
        );
        for (&figure, turn) in one.knockout_by_turn.iter().zip(1..) {
            let fell = Vec::from_iter(
                again.iter().map(|seen| f64::from(seen.knockout.is_some_and(|at| at <= turn))),
            );
            let is_certain = figure.tries.is_none() && [0.0, 1.0].contains(&figure.value());
            let holds = bears_out(&fell, figure, 1.0)
                && (!is_certain || fell.iter().all(|&fell| fell == figure.value()));
            prop_assert!(holds, "game {seed}, {} by turn {turn}: {figure:?} against {fell:?}", one.id);
        }
        checked += 1;
    }
    Ok(checked)
}

#[test]
fn battles_bear_out_its_damage_and_its_knockouts() {
    let (checked, mut runner) = (std::cell::Cell::new(0), proptest::test_runner::TestRunner::new(seeded(40)));
    runner
        .run(&any::<u64>().no_shrink(), |seed| check(seed).map(|moves| checked.set(checked.get() + moves)))
        .unwrap();
    assert!(checked.get() > 40, "only {} moves could be compared", checked.get());
}
