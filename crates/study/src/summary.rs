//! The figures of a run, each with its conditions and its uncertainty.

use std::collections::BTreeMap;

use serde::Serialize;
use tiltyard_battle::TeamId;
use tiltyard_game::ir::{Id, SpeciesId};

use crate::stalls::Stalls;
use crate::statistics::{Estimate, Figures, Totals};
use crate::tally::Tally;
use crate::{Conditions, Counts, Matchup};

/// The result of a simulation. Serialised, it is what `simulate --format json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// How many battles were fought.
    pub battles: u64,
    /// The wins of the first team and of the second.
    pub wins: [u64; 2],
    /// Battles that neither won.
    pub draws: u64,
    /// The first team's score from 0 to 1, a draw counting half.
    pub score: f64,
    /// The 95% interval of `score`.
    pub interval: [f64; 2],
    /// How long the battles were.
    pub turns: Turns,
    /// `None` if the teams did not swap seats.
    pub first_side_edge: Option<Estimate>,
    pub draws_by_ending: Draws,
    pub draw_share: Estimate,
    pub mean_turns: Estimate,
    pub mostly_draws: bool,
    pub conditions: Conditions,
    /// How many warnings the game has. With any, it may not fight as its author meant.
    #[serde(skip_serializing_if = "is_zero")]
    pub warnings: usize,
    pub examples: Vec<Example>,
    pub monsters: Vec<MonsterFigures>,
    pub moves: Vec<MoveFigures>,
    /// Worked out on request, if many battles ran out of turns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stalls: Option<Stalls>,
    #[serde(skip)]
    pub figures: Figures,
    /// Each length that occurred, and how often.
    #[serde(skip)]
    pub lengths: Vec<(u32, u64)>,
    #[serde(skip)]
    pub(super) stalled: Vec<u64>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// The spread of the battles' lengths, in rounds or turns.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Turns {
    /// The mean.
    pub mean: f64,
    /// The standard deviation.
    pub sd: f64,
    /// The shortest battle.
    pub min: u32,
    /// The 5th percentile.
    pub p5: u32,
    /// The median; of two middle values, the lower.
    pub median: u32,
    /// The 95th percentile.
    pub p95: u32,
    /// The longest battle.
    pub max: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Draws {
    pub turn_limit: u64,
    pub both_fainted: u64,
    pub standstill: u64,
    pub unfinished: u64,
}

/// A battle worth watching.
#[derive(Clone, Debug, Serialize)]
pub struct Example {
    /// `shortest`, `longest` or `draw`.
    pub kind: &'static str,
    pub battle: u64,
    pub turns: u32,
    /// The command that replays it, which only the command line knows.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub command: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct MonsterFigures {
    pub team: &'static str,
    /// From 1; `None` in a random team, where a species is counted as one.
    pub place: Option<usize>,
    /// In a campaign, the stem of an enemy's team.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enemies: Option<String>,
    pub species: String,
    pub name: String,
    /// How many times it was in the team.
    pub battles: u64,
    /// Its team's score in those battles.
    pub score: f64,
    #[serde(flatten)]
    pub counts: Counts,
}

#[derive(Clone, Debug, Serialize)]
pub struct MoveFigures {
    pub team: &'static str,
    #[serde(rename = "move")]
    pub id: String,
    pub name: String,
    #[serde(flatten)]
    pub counts: Counts,
}

impl Summary {
    pub(super) fn new(matchup: &Matchup, tally: Tally) -> Self {
        let Tally { turn_limit, both_fell: both_fainted, standstill, unfinished, .. } = tally;
        let draws = turn_limit + both_fainted + standstill + unfinished;
        let battles = tally.wins[0] + tally.wins[1] + draws;
        let (figures, edge) = (Figures::of(&[tally.totals]), Totals::first_side_edge(&[tally.totals]));
        let examples = [("shortest", tally.shortest), ("longest", tally.longest), ("draw", tally.first_draw)];
        let examples = examples.into_iter().filter_map(|(kind, row)| {
            row.map(|row| Example { kind, battle: row.battle, turns: row.turns, command: String::new() })
        });
        Self {
            battles,
            wins: tally.wins,
            draws,
            score: figures.score.value,
            interval: figures.score.interval(),
            turns: Turns::new(&tally.lengths, battles),
            first_side_edge: (!matchup.one_way && battles > 1).then_some(edge),
            draws_by_ending: Draws { turn_limit, both_fainted, standstill, unfinished },
            draw_share: figures.draw_share,
            mean_turns: figures.mean_turns,
            mostly_draws: figures.mostly_draws,
            conditions: matchup.conditions(),
            warnings: 0,
            examples: examples.collect(),
            monsters: TeamId::BOTH.into_iter().flat_map(|team| monsters(matchup, &tally, team)).collect(),
            moves: TeamId::BOTH.into_iter().flat_map(|team| moves(matchup, &tally, team)).collect(),
            stalls: None,
            figures,
            lengths: (0..).zip(tally.lengths).filter(|&(_, count)| count > 0).collect(),
            stalled: tally.stalled,
        }
    }
}

impl Turns {
    fn new(lengths: &[u64], battles: u64) -> Self {
        let weighted = || lengths.iter().zip(0u32..).map(|(&count, turns)| (count as f64, f64::from(turns)));
        let mean = weighted().map(|(count, turns)| count * turns).sum::<f64>() / battles as f64;
        let squares: f64 = weighted().map(|(count, turns)| count * (turns - mean) * (turns - mean)).sum();
        let percentile = |percent: u128| {
            let rank = (u128::from(battles) * percent).div_ceil(100).max(1);
            let mut seen = 0;
            let reaches = |&count: &u64| {
                seen += u128::from(count);
                seen >= rank
            };
            lengths.iter().position(reaches).unwrap_or(0) as u32
        };
        Self {
            mean,
            sd: (squares / (battles - 1).max(1) as f64).sqrt(),
            min: percentile(0),
            p5: percentile(5),
            median: percentile(50),
            p95: percentile(95),
            max: percentile(100),
        }
    }
}

fn monsters(matchup: &Matchup, tally: &Tally, team: TeamId) -> Vec<MonsterFigures> {
    let (game, source) = (matchup.game, matchup.teams[team as usize].source);
    let written = source.written().into_iter().enumerate();
    let written: Vec<_> = written
        .flat_map(|(at, team)| {
            team.members.iter().enumerate().map(move |(place, member)| (at, place, member))
        })
        .collect();
    let fielded = tally.monsters[team as usize].iter().enumerate().filter(|(_, monster)| monster.battles > 0);
    let figures = fielded.map(|(key, monster)| {
        let (own, campaign) = (written.get(key), matchup.campaign().filter(|_| team == TeamId::B));
        let member = own.map(|own| own.2);
        let species = &game.species[member.map_or(SpeciesId::new(key), |member| member.species)];
        MonsterFigures {
            team: team.key(),
            place: own.map(|own| own.1 + 1),
            enemies: campaign.zip(own).map(|(campaign, own)| campaign.teams[own.0].0.clone()),
            species: game.texts[species.id].into(),
            name: game.texts[member.map_or(species.names, |member| member.names).plain].into(),
            battles: monster.battles,
            score: monster.half_points as f64 / (2 * monster.battles) as f64,
            counts: monster.counts.own,
        }
    });
    figures.collect()
}

/// In the order of their ids, so that the order of a file's entries does not show.
fn moves(matchup: &Matchup, tally: &Tally, team: TeamId) -> impl Iterator<Item = MoveFigures> {
    let game = matchup.game;
    let mut totals = BTreeMap::<_, Counts>::new();
    for (id, counts) in tally.monsters[team as usize].iter().flat_map(|monster| &monster.counts.moves) {
        let label = game.moves[*id].label;
        totals.entry((&game.texts[label.id], &game.texts[label.name])).or_default().add(counts);
    }
    totals.into_iter().map(move |((id, name), counts)| MoveFigures {
        team: team.key(),
        id: id.into(),
        name: name.into(),
        counts,
    })
}
