//! What a move does to a target. Every figure comes from battles that the engine fights from one situation.
//!
//! `situation` stages the moment at which the user chooses, and `trial` fights on from there while `ledger` writes
//! down what happens. `tries` repeats a trial for every way that the dice can fall, or for a sample. The other files
//! each make one part of the answer from such tries.

mod answer;
mod derivation;
mod effects;
mod knockout;
mod ledger;
mod moves;
mod order;
mod parts;
mod situation;
mod trial;
mod tries;

use std::ops::RangeInclusive;

pub use answer::{Calculation, Combatant, MoveFigures, Pair, Precision};
pub use derivation::Derivation;
pub use effects::{EffectKind, Happening, Named, ObstacleKind, Source, Whom};
pub use knockout::MAX_USES;
pub use order::{Exception, Order};
pub use parts::Step;
use serde_json::Value;
use tiltyard_battle::engine::Lineup;
use tiltyard_compile::Input;
use tiltyard_game::ir::Tracing;
use tiltyard_game::ir::suite::Scenario;
pub use tries::Figure;

use self::situation::Situation;
use super::{only_scenario, with_only_scenario, with_scenarios};
use crate::{Error, Runner, Version};

pub const MAX_PAIRS: usize = 10_000;
pub const COUNTS: RangeInclusive<u64> = 1..=100_000;
pub const TURNS: RangeInclusive<u64> = 1..=100;

/// The usual count of tries is these shared among the pairs, within the bounds below.
const TRIES_IN_ALL: u64 = 10_000;
const USUAL_COUNTS: RangeInclusive<u64> = 200..=2000;

/// A user and a target.
pub struct Setting {
    /// The keys of a scenario, whose first monsters are the two.
    pub keys: Value,
    /// Whether they give more than who the monsters are.
    pub has_given_state: bool,
    /// How a command names each.
    pub written: [String; 2],
}

pub struct Question<'a> {
    /// At least one.
    pub settings: Vec<Setting>,
    /// Without one, it takes all of each user's, unless there is only a formula to work out.
    pub move_id: Option<&'a str>,
    /// The tries behind a figure that is sampled.
    pub count: Option<u64>,
    /// The last turn for which the chance of a knock-out is found.
    pub turns: Option<u32>,
}

pub fn calculate(runner: &Runner, input: &Input, question: &Question) -> Result<Calculation, Error> {
    let settings = &question.settings;
    if let [first, _, ..] = &settings[..] {
        // So that a mistake in what all of them share is told once.
        only_scenario(&with_only_scenario(input, "calc", first.keys.clone(), Tracing::Off))?;
    }
    let version =
        with_scenarios(input, "calc", settings.iter().map(|setting| setting.keys.clone()), Tracing::Parts);
    only_scenario(&version)?;
    let scenarios = version.compiled.suites.iter().flat_map(|suite| &suite.scenarios);
    let asked: Vec<_> = scenarios.zip(settings).collect();
    let usual = (TRIES_IN_ALL / asked.len() as u64).clamp(*USUAL_COUNTS.start(), *USUAL_COUNTS.end());
    let count = question.count.unwrap_or(usual);

    runner.progress.begin("calculating", asked.len() as u64 * count);
    let mut pairs = runner.map(&asked, |&(scenario, setting)| {
        pair(&version, scenario, setting, question, count).inspect(|_| runner.progress.advance(count))
    })?;
    let first = if pairs.len() == 1 { pairs.remove(0) } else { pairs[0].clone() };
    Ok(Calculation { first, pairs, turns: question.turns })
}

fn pair(
    version: &Version,
    scenario: &Scenario,
    setting: &Setting,
    question: &Question,
    count: u64,
) -> Result<Pair, Error> {
    let game = version.game()?;
    let lineups = scenario.teams.each_ref().map(|team| Lineup::new(game, team));
    let mut situation = Situation::new(version, scenario, &lineups, setting, count)?;
    let (state, user) = (&situation.state, situation.user);
    let moves: Vec<_> = match question.move_id {
        Some(text) => vec![derivation::find_move(state, user, text)?],
        None => state[user].plain_moves().filter(|_| game.question.is_none()).collect(),
    };
    moves.iter().for_each(|def| situation.state.teach(user, def));

    let formula = game.question.as_ref().map(|formula| situation.answer(formula, moves.first().copied()));
    let [user_written, target_written] = &setting.written;
    Ok(Pair {
        user: Combatant::new(&situation.state, situation.user, user_written),
        target: Combatant::new(&situation.state, situation.target, target_written),
        formula: formula.transpose()?,
        moves: moves
            .into_iter()
            .map(|def| situation.move_figures(def, question.turns))
            .collect::<Result<_, _>>()?,
    })
}
