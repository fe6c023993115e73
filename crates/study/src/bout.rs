//! One AI against another. Each plays both teams from both sides on the same dice, so whatever
//! favours a team or a side cancels exactly.

use std::ops::Range;

use serde::Serialize;
use tiltyard_player::{Ai, Level, Player};

use crate::sampler::Sampler;
use crate::shards::Summed;
use crate::statistics::{Figures, Sample, Totals};
use crate::{Budget, Conditions, DEFAULT_COUNT, Error, Matchup, Runner};

/// A search that is cheap enough for a report, and how many times fewer battles it gets.
const SKILL_PLAYOUTS: u32 = 40;
const SKILL_SEARCH_DIVISOR: u64 = 16;

#[derive(Debug, Serialize)]
pub struct Bout {
    pub conditions: Conditions,
    /// The two that were asked for, each of them against `first-usable`, and `first-usable` against itself as
    /// a control.
    pub rounds: Vec<Round>,
}

#[derive(Debug, Serialize)]
pub struct Round {
    pub ai: Ai,
    pub opponent: Ai,
    /// An AI against itself, which scores exactly one half.
    pub control: bool,
    #[serde(flatten)]
    pub figures: Figures,
}

pub fn bout(runner: &Runner, matchup: &Matchup, budget: Budget) -> Result<Bout, Error> {
    if matchup.has_party() {
        return Err(Error::PartyCannotSwap);
    }
    let ([one, other], baseline, mut pairs) = (matchup.ai.each_ref(), &Level::FirstUsable.into(), Vec::new());
    for pair in [[one, other], [one, baseline], [other, baseline], [baseline, baseline]] {
        if !pairs.contains(&pair) && !pairs.contains(&[pair[1], pair[0]]) {
            pairs.push(pair);
        }
    }
    let rounds = |seed, count: u64| {
        runner.begin("bouts", (count / 2).saturating_mul(pairs.len() as u64));
        runner.map(&pairs, |&[ai, opponent]| {
            let figures = Figures::of(&[swapped(
                runner,
                &Matchup { ai: [ai.clone(), opponent.clone()], ..matchup.with_seed(seed) },
                count,
            )?]);
            Ok(Round { ai: ai.clone(), opponent: opponent.clone(), control: ai == opponent, figures })
        })
    };
    let count = budget.count(DEFAULT_COUNT, 1, matchup.seed, |seed, count, measure| {
        Ok(rounds(seed, count)?.iter().map(|round| round.figures.get(measure)).collect())
    })?;
    Ok(Bout { conditions: matchup.conditions(), rounds: rounds(matchup.seed, count)? })
}

/// Each level against `normal`, from the weakest. `count` is the battles of a level that does not search.
pub(crate) fn skill_by_level(runner: &Runner, matchup: &Matchup, count: u64) -> Result<Vec<Round>, Error> {
    let mut levels: Vec<(Ai, _)> = vec![
        (Level::Easy.into(), count),
        (Level::Hard.into(), count),
        (Level::Search(SKILL_PLAYOUTS).into(), count / SKILL_SEARCH_DIVISOR),
    ];
    // Only a report that has trained a player anyway measures it.
    levels.extend(
        matches!(matchup.ai[0], Ai::Level(Level::Expert) | Ai::File(_))
            .then(|| (matchup.ai[0].clone(), count)),
    );
    let rounds = levels.into_iter().map(|(ai, count)| {
        runner.begin("skill", count / 2);
        let totals = swapped(
            runner,
            &Matchup { ai: [ai.clone(), Level::Normal.into()], ..matchup.clone() },
            count.max(4),
        )?;
        Ok(Round { ai, opponent: Level::Normal.into(), control: false, figures: Figures::of(&[totals]) })
    });
    rounds.collect()
}

/// The first AI's totals.
fn swapped(runner: &Runner, matchup: &Matchup, count: u64) -> Result<Totals, Error> {
    let work = |battles| {
        let mut totals = Totals::default();
        fight_swapped(runner, matchup, &runner.players(matchup)?, battles, |sample| totals.record(sample))?;
        Ok(totals)
    };
    runner.fold_shared(
        Summed::Bout,
        std::slice::from_ref(matchup),
        0..count.next_multiple_of(4) / 2,
        work,
        |earlier: &mut Totals, later| earlier.add(&later),
    )
}

/// Each sample of the first of two players, which take the place of the match-up's AIs.
pub(crate) fn swapped_samples(
    runner: &Runner,
    matchup: &Matchup,
    players: &[Player; 2],
    count: u64,
) -> Result<Vec<Sample>, Error> {
    let work = |battles| {
        let mut samples = Vec::new();
        fight_swapped(runner, matchup, players, battles, |sample| samples.push(sample))?;
        Ok(samples)
    };
    runner.fold(0..count.next_multiple_of(4) / 2, work, |earlier: &mut Vec<Sample>, later| {
        earlier.extend(later)
    })
}

/// A sample is four battles: the first player has each team on each side.
fn fight_swapped(
    runner: &Runner,
    matchup: &Matchup,
    [one, other]: &[Player; 2],
    battles: Range<u64>,
    mut each: impl FnMut(Sample),
) -> Result<(), Error> {
    let exchanged = Matchup { ai: [matchup.ai[1].clone(), matchup.ai[0].clone()], ..matchup.clone() };
    let mut with_a = Sampler::with_players(runner, matchup, [one.clone(), other.clone()], battles.start);
    let mut with_b = Sampler::with_players(runner, &exchanged, [other.clone(), one.clone()], battles.start);
    for pair in runner.samples(battles, 2) {
        each(with_a.sample(pair.clone())?.plus(with_b.sample(pair)?.reversed()));
    }
    Ok(())
}
