//! What an AI chooses, and when. It only watches battles, so it works for any AI.
//!
//! `watching` hands on each choice with the situations that `reading` finds, and `sums` adds them up. `sifting` picks
//! the situations to show, for which the first battles are watched again.

mod reading;
mod sifting;
mod situation;
mod sums;
mod watching;

use reading::Reader;
use serde::Serialize;
use sifting::{Candidate, Candidates, Overlapping, Overlaps};
pub use situation::SituationKind;
use sums::{HabitSums, Summing};
use tiltyard_game::ir::{Game, Id};
use watching::{Action, watch, watches_both};

use crate::shards::{ShardSums, Summed};
use crate::statistics::{Estimate, Measure, RateSums};
use crate::{Budget, Conditions, DEFAULT_COUNT, Error, Matchup, Runner};

/// The most battles that are watched again.
const WATCHED_AGAIN: u64 = 4000;
/// A move is unwanted if its rate is at most the first, and its whole interval under the second.
const UNWANTED: [f64; 2] = [0.01, 0.05];
/// A precision is of the rates that have this many pairs in the pilot run, since a rarer one could take any number.
const PAIRS_FOR_PRECISION: i64 = 30;

#[derive(Debug, Serialize)]
pub struct Habits {
    pub conditions: Conditions,
    pub battles: u64,
    /// False where the teams have different AIs, and only the first's choices are counted.
    pub both_teams: bool,
    /// All that were ever usable beside another, from the most chosen.
    pub choices: Vec<Habit>,
    /// The kinds of entry that no situation is about, as the game has too many.
    pub untried: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Habit {
    /// `move`, `switch` or `pass`.
    pub kind: &'static str,
    /// A move's.
    pub id: Option<String>,
    pub name: String,
    /// The decisions in which it was one of several choices.
    pub usable: u64,
    pub chosen: u64,
    pub rate: Estimate,
    /// Whether it is a move that is never or almost never chosen, though it is often usable.
    pub unwanted: bool,
    /// From the strongest.
    pub situations: Vec<Influence>,
}

/// A situation that raises or lowers the rate of a choice.
#[derive(Debug, Serialize)]
pub struct Influence {
    pub kind: SituationKind,
    /// Of the status, field, species or other entry that it is about.
    pub id: Option<String>,
    pub text: String,
    pub usable: u64,
    pub rate: f64,
    /// The rate outside it.
    pub otherwise: f64,
    /// The variance of the choice that it accounts for.
    #[serde(skip)]
    pub strength: f64,
}

impl Habits {
    pub fn measure(runner: &Runner, matchup: &Matchup, budget: Budget) -> Result<Self, Error> {
        let reader = Reader::new(matchup);
        let budget = match budget {
            Budget::Precision(margin, measure) => {
                Budget::Precision(margin / measure.unit() * Measure::Score.unit(), Measure::Score)
            }
            other => other,
        };
        let battles = budget.count(DEFAULT_COUNT, 1, matchup.seed, |seed, count, _| {
            let pilot = sum(runner, &matchup.with_seed(seed), &reader, count)?;
            let rates =
                pilot.0.values().map(|sums| sums.all).filter(|all| all.samples() >= PAIRS_FOR_PRECISION);
            Ok(rates.map(|all| all.estimate()).collect())
        })?;
        let sums = sum(runner, matchup, &reader, battles)?;
        let candidates = sifting::candidates(&sums);
        let overlaps = overlaps(runner, matchup, &reader, &candidates, battles.min(WATCHED_AGAIN))?;
        let choices = sums.0.iter().filter_map(|(&action, sums)| {
            let kept = candidates.get(&action).map_or(Vec::new(), |own| overlaps.unrepeated(action, own));
            Habit::new(matchup.game, action, &sums.all, &kept)
        });
        let mut choices: Vec<_> = choices.collect();
        choices.sort_by(|one, other| {
            other.rate.value.total_cmp(&one.rate.value).then(other.usable.cmp(&one.usable))
        });
        Ok(Self {
            conditions: matchup.conditions(),
            battles,
            both_teams: watches_both(matchup),
            choices,
            untried: reader.untried.iter().map(|kind| kind.plural()).collect(),
        })
    }
}

fn sum(runner: &Runner, matchup: &Matchup, reader: &Reader, count: u64) -> Result<HabitSums, Error> {
    runner.begin("watching", count);
    let work = |battles| {
        let mut summing = Summing::default();
        watch(runner, matchup, reader, battles, &mut summing).map(|()| summing.sums)
    };
    runner.fold_shared(Summed::Habits, std::slice::from_ref(matchup), 0..count, work, HabitSums::add)
}

fn overlaps(
    runner: &Runner,
    matchup: &Matchup,
    reader: &Reader,
    candidates: &Candidates,
    count: u64,
) -> Result<Overlaps, Error> {
    // A shard has only a part of the sums, so this is left to the merge.
    if matches!(runner.shards, Some(ShardSums::Writing { .. }))
        || candidates.values().all(|own| own.len() < 2)
    {
        return Ok(Overlaps::default());
    }
    runner.begin("comparing situations", count);
    let work = |battles| {
        let mut overlapping = Overlapping { candidates, overlaps: Overlaps::default() };
        watch(runner, matchup, reader, battles, &mut overlapping).map(|()| overlapping.overlaps)
    };
    runner.fold(0..count, work, Overlaps::add)
}

impl Habit {
    /// `None` if a shard's file has been altered to name a move that the game lacks.
    fn new(game: &Game, action: Action, sums: &RateSums, situations: &[Candidate]) -> Option<Self> {
        let (kind, id, name) = match action {
            Action::Move(id) => {
                let label = game.moves.get(id.index())?.label;
                ("move", Some(game.texts[label.id].to_string()), &game.texts[label.name])
            }
            Action::Switch => ("switch", None, "Switching"),
            Action::Pass => ("pass", None, "Passing"),
        };
        let situations = situations.iter().map(|candidate| Influence {
            kind: candidate.situation.0,
            id: candidate.situation.subject(game).map(|label| game.texts[label.id].into()),
            text: candidate.situation.in_words(game),
            usable: candidate.inside.chances as u64,
            rate: candidate.inside.rate(),
            otherwise: candidate.outside.rate(),
            strength: candidate.strength(),
        });
        let (total, rate) = (sums.total(), sums.estimate());
        // The fallback move is meant to be a last resort.
        let is_own_move = matches!(action, Action::Move(id) if Some(id) != game.rules.moves.fallback);
        Some(Self {
            kind,
            id,
            name: name.into(),
            usable: total.chances as u64,
            chosen: total.taken as u64,
            rate,
            unwanted: is_own_move && rate.value <= UNWANTED[0] && rate.interval()[1] < UNWANTED[1],
            situations: situations.collect(),
        })
    }
}
