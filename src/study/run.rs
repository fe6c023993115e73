//! Runs a match-up's battles on many threads, and hands their rows on in order.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::record::{BattleRow, Detail, MonsterRow, MoveRow, Recorder, Rows};
use super::tally::{Tally, half_points};
use super::{Matchup, Summary, random_team};
use crate::ai::{Policies, TeamId};
use crate::engine::{Battle, Ending, Halt, Limit, Lineup};
use crate::ir::Id;
use crate::source::Span;

pub const DEFAULT_COUNT: u64 = 10_000;
/// About how many rows are held before they are handed on. It does not depend on the threads,
/// so neither do a Parquet file's row groups.
const ROWS_A_WAVE: u64 = 1 << 17;
/// The most battles that a thread takes at once. Smaller shares even out the end of a wave.
const BATTLES_A_SHARE: u64 = 256;
/// Formulas nest 500 deep and call one another, inside ten events.
const STACK_BYTES: usize = 16 << 20;

pub struct Run<'a, 'g> {
    pub matchup: &'a Matchup<'g>,
    /// At least 1.
    pub count: u64,
    /// `None` is one for each core.
    pub threads: Option<usize>,
    pub detail: Detail,
    /// Told of each number of battles finished.
    pub progress: &'a (dyn Fn(u64) + Sync),
    /// Stops the run when it is set.
    pub interrupt: &'a AtomicBool,
}

/// A battle that ran over its budget.
#[derive(Clone, Debug)]
pub struct Overrun {
    pub battle: u64,
    pub turn: u32,
    pub limit: Limit,
    /// The triggers and moves that were running, innermost first.
    pub trail: Vec<Span>,
}

#[derive(Debug)]
pub enum Stop<E> {
    /// Of those that did, the one with the lowest index.
    Overrun(Overrun),
    Interrupted,
    NoThreads(rayon::ThreadPoolBuildError),
    Sink(E),
}

#[derive(Default)]
struct Share {
    tally: Tally,
    rows: Rows,
    overrun: Option<Overrun>,
}

impl<'g> Run<'_, 'g> {
    /// `sink` gets the rows in the order of their battles, a wave at a time, while the next wave runs.
    pub fn go<E: Send>(
        &self,
        sink: &mut (dyn FnMut(&Rows) -> Result<(), E> + Send),
    ) -> Result<Summary, Stop<E>> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0)).stack_size(STACK_BYTES);
        pool.build().map_err(Stop::NoThreads)?.install(|| {
            let (mut tally, mut waiting) = (Tally::default(), None);
            for battles in split(0..self.count, self.wave_size()) {
                let (wave, written) =
                    rayon::join(|| self.wave(battles), || waiting.as_ref().map_or(Ok(()), &mut *sink));
                written.map_err(Stop::Sink)?;
                if self.interrupt.load(Relaxed) {
                    return Err(Stop::Interrupted);
                }
                if let Some(overrun) = wave.overrun {
                    return Err(Stop::Overrun(overrun));
                }
                tally.add(&wave.tally);
                waiting = Some(wave.rows);
            }
            waiting.as_ref().map_or(Ok(()), sink).map_err(Stop::Sink)?;
            Ok(Summary::new(self.matchup, &tally))
        })
    }

    fn wave_size(&self) -> u64 {
        let game = self.matchup.game;
        let sizes = self
            .matchup
            .entrants
            .iter()
            .map(|it| it.team.map_or(random_team::size(game), |team| team.members.len()));
        let monsters = sizes.sum::<usize>() as u64;
        let rows = match self.detail {
            Detail { moves: true, .. } => 4 * monsters,
            Detail { monsters: true, .. } => monsters,
            _ => 1,
        };
        (ROWS_A_WAVE / rows).max(1).next_multiple_of(2)
    }

    fn wave(&self, battles: Range<u64>) -> Share {
        let even_share = (battles.end - battles.start) / (32 * rayon::current_num_threads() as u64);
        let shares: Vec<_> =
            split(battles, even_share.clamp(1, BATTLES_A_SHARE).next_multiple_of(2)).collect();
        let first_overrun = AtomicU64::new(u64::MAX);
        let shares =
            shares.into_par_iter().with_max_len(1).map(|battles| self.share(battles, &first_overrun));
        let merged = shares.reduce_with(|mut earlier, mut later| {
            earlier.tally.add(&later.tally);
            earlier.rows.append(&mut later.rows);
            Share { overrun: earlier.overrun.or(later.overrun), ..earlier }
        });
        merged.unwrap_or_default()
    }

    fn share(&self, battles: Range<u64>, first_overrun: &AtomicU64) -> Share {
        let matchup = self.matchup;
        let mut share = Share::default();
        let mut battle = Battle::new(matchup.game, Policies::default(), Recorder::default());
        let mut lineups = matchup.lineups(battles.start);
        for sample in split(battles.clone(), matchup.sample_size()) {
            if self.interrupt.load(Relaxed) || sample.start > first_overrun.load(Relaxed) {
                return share;
            }
            for team in TeamId::BOTH {
                if matchup.entrants[team as usize].team.is_none() && sample.start > battles.start {
                    lineups[team as usize] = matchup.lineup(team, sample.start);
                }
            }
            let (mut of_a, mut of_first) = (0, 0);
            for index in sample.clone() {
                let Some(row) = self.fight(&mut battle, index, &lineups, &mut share) else {
                    first_overrun.fetch_min(index, Relaxed);
                    return share;
                };
                of_a += half_points(TeamId::A, row.winner);
                of_first += half_points(row.first, row.winner);
            }
            share.tally.scores.record(sample.end - sample.start, of_a);
            share.tally.first_side_scores.record(sample.end - sample.start, of_first);
        }
        (self.progress)(battles.end - battles.start);
        share
    }

    /// Runs one battle and records it. `None` if it did not end.
    fn fight(
        &self,
        battle: &mut Battle<'g, Policies, Recorder>,
        index: u64,
        lineups: &[Lineup<'g>; 2],
        share: &mut Share,
    ) -> Option<BattleRow> {
        let (matchup, seating) = (self.matchup, self.matchup.seating(index));
        battle.chooser.levels = matchup.seated_levels(seating);
        battle.observer.reset(lineups.iter().map(|lineup| lineup.members().len()).sum());
        let outcome = battle.run(matchup.opening(index, lineups));
        if let Err(Halt::OverBudget(limit)) = outcome {
            share.overrun = Some(Overrun {
                battle: index,
                turn: battle.state().turn,
                limit,
                trail: battle.trail().to_vec(),
            });
        }
        let (outcome, state) = (outcome.ok()?, battle.state());
        let winner = if let Ending::Won(side) = outcome.ending { Some(seating.team(side)) } else { None };
        let row = BattleRow {
            battle: index,
            first: seating.first,
            winner,
            ending: outcome.ending,
            turns: outcome.turns,
        };
        share.tally.record(row);
        if self.detail.battles {
            share.rows.battles.push(row);
        }
        for team in TeamId::BOTH {
            for id in state.members(seating.side(team)) {
                let (unit, deeds) = (&state[id], &battle.observer.deeds[id.index()]);
                let (place, species) = (unit.place, unit.species_id);
                let is_saved = matchup.entrants[team as usize].team.is_some();
                share.tally.record_monster(
                    team,
                    if is_saved { place } else { species.index() },
                    winner,
                    deeds,
                );
                if self.detail.monsters {
                    let start = &lineups[team as usize].members()[place];
                    let [ability, item] =
                        [start.ability, start.item].map(|it| it.map(|passive| passive.label.id));
                    let (hp, max_hp, counts) = (unit.hp, unit.max_hp, deeds.own);
                    share.rows.monsters.push(MonsterRow {
                        battle: index,
                        team,
                        place,
                        species,
                        ability,
                        item,
                        winner,
                        hp,
                        max_hp,
                        counts,
                    });
                }
                if self.detail.moves {
                    let rows = deeds.moves.iter().map(|&(id, counts)| MoveRow {
                        battle: index,
                        team,
                        place,
                        species,
                        id,
                        counts,
                    });
                    share.rows.moves.extend(rows);
                }
            }
        }
        Some(row)
    }
}

/// Cuts a range into pieces of `size`; the last may be shorter.
fn split(range: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> {
    range.clone().step_by(size as usize).map(move |start| start..start.saturating_add(size).min(range.end))
}
