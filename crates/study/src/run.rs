//! Runs a match-up's battles in full detail, and hands their rows on in order.

use std::ops::Range;

use tiltyard_battle::TeamId;
use tiltyard_game::ir::Id;

use crate::record::{BattleRow, Detail, Enemy, MonsterCounts, MonsterRow, MoveRow, Rows};
use crate::sampler::{Sampler, split};
use crate::shards::Summed;
use crate::tally::Tally;
use crate::teams::{TeamSource, random};
use crate::{Error, Matchup, Runner, Summary};

/// About how many rows are held before they are handed on. It does not depend on the threads,
/// so neither do a Parquet file's row groups.
const ROWS_A_BATCH: u64 = 1 << 17;

pub struct Run<'a, 'g> {
    pub matchup: &'a Matchup<'g>,
    /// At least 1.
    pub count: u64,
    pub detail: Detail,
}

#[derive(Default)]
struct Results {
    tally: Tally,
    rows: Rows,
}

impl Runner<'_> {
    pub(crate) fn summary(&self, matchup: &Matchup, count: u64) -> Result<Summary, Error> {
        Ok(Summary::new(matchup, self.tally(matchup, 0..count)?))
    }

    pub(crate) fn tally(&self, matchup: &Matchup, battles: Range<u64>) -> Result<Tally, Error> {
        let run = Run { matchup, count: battles.end, detail: Detail::default() };
        Ok(run.batch(self, battles)?.tally)
    }
}

impl<'g> Run<'_, 'g> {
    /// `sink` gets the rows in the order of their battles, a batch at a time, while the next batch runs.
    pub fn go<E: From<Error> + Send>(
        &self,
        runner: &Runner,
        sink: &mut (dyn FnMut(&Rows) -> Result<(), E> + Send),
    ) -> Result<Summary, E> {
        let (mut tally, mut waiting) = (Tally::default(), None);
        for battles in split(0..self.count, self.batch_size()) {
            let (batch, written) =
                runner.join(|| self.batch(runner, battles), || waiting.as_ref().map_or(Ok(()), &mut *sink));
            written?;
            let batch = batch?;
            tally.add(&batch.tally);
            waiting = Some(batch.rows);
        }
        waiting.as_ref().map_or(Ok(()), sink)?;
        Ok(Summary::new(self.matchup, tally))
    }

    fn batch_size(&self) -> u64 {
        let Matchup { game, teams, .. } = self.matchup;
        let sizes = teams.iter().map(|named| match named.source {
            TeamSource::Campaign(campaign) => {
                campaign.steps.iter().map(|step| campaign.teams[step.table[0].0].1.members.len()).sum()
            }
            source => source.fixed().map_or(random::size(game), |team| team.members.len()),
        });
        let monsters = sizes.sum::<usize>() as u64;
        let rows = match self.detail {
            Detail { moves: true, .. } => 4 * monsters,
            Detail { monsters: true, .. } => monsters,
            _ => 1,
        };
        (ROWS_A_BATCH / rows).max(1).next_multiple_of(2)
    }

    fn batch(&self, runner: &Runner, battles: Range<u64>) -> Result<Results, Error> {
        if let Detail { battles: false, monsters: false, moves: false, is_direct: false } = self.detail {
            let (work, matchups) =
                (|battles| Ok(self.fight_chunk(runner, battles)?.tally), std::slice::from_ref(self.matchup));
            let tally = runner.fold_shared(
                Summed::Tally,
                matchups,
                battles,
                work,
                |earlier: &mut Tally, later| earlier.add(&later),
            )?;
            return Ok(Results { tally, rows: Rows::default() });
        }
        runner.fold(
            battles,
            |battles| self.fight_chunk(runner, battles),
            |earlier, mut later| {
                earlier.tally.add(&later.tally);
                earlier.rows.append(&mut later.rows);
            },
        )
    }

    fn fight_chunk(&self, runner: &Runner, battles: Range<u64>) -> Result<Results, Error> {
        let (mut results, mut sampler) =
            (Results::default(), Sampler::new(runner, self.matchup, battles.start)?);
        sampler.battle.observer.is_direct = self.detail.is_direct;
        for battles in runner.samples(battles, self.matchup.sample_size()) {
            sampler.draw(battles.start);
            let sample =
                sampler.fight(battles, &mut |sampler, row| self.record(sampler, row, &mut results))?;
            results.tally.totals.record(sample);
        }
        Ok(results)
    }

    fn record(&self, sampler: &Sampler, row: BattleRow, results: &mut Results) {
        let (BattleRow { battle, winner, .. }, state) = (row, sampler.battle.state());
        results.tally.record(row);
        if self.detail.battles {
            results.rows.battles.push(row);
        }
        let (recorder, campaign) = (&sampler.battle.observer, self.matchup.campaign());
        for team in TeamId::BOTH.into_iter().take(if campaign.is_some() { 1 } else { 2 }) {
            let is_fixed = self.matchup.teams[team as usize].source.fixed().is_some();
            for id in state.members(self.matchup.seating(battle).side(team)) {
                let (unit, counts) = (&state[id], &recorder.monsters[id.index()]);
                let (place, species) = (unit.identity.place, unit.identity.species_id);
                results.tally.record_monster(
                    team,
                    if is_fixed { place } else { species.index() },
                    winner,
                    counts,
                );
                if self.detail.monsters || self.detail.moves {
                    let start = &sampler.lineups[team as usize].members()[place];
                    let [ability, item] =
                        [start.ability, start.item].map(|held| held.map(|passive| passive.label.id));
                    let (encounter, hp, max_hp) = (None, unit.health.hp, unit.health.max_hp);
                    let row = MonsterRow {
                        battle,
                        encounter,
                        team,
                        place,
                        species,
                        ability,
                        item,
                        winner,
                        hp,
                        max_hp,
                        counts: counts.own,
                    };
                    self.add_rows(row, counts, &mut results.rows);
                }
            }
        }
        let Some(teams) = campaign.map(|campaign| &campaign.teams) else { return };
        for &Enemy { step, team, place, hp, max_hp, ref counts } in &recorder.enemies {
            let before: usize = teams[..team].iter().map(|(_, team)| team.members.len()).sum();
            results.tally.record_monster(TeamId::B, before + place, winner, counts);
            let (game, member) = (self.matchup.game, &teams[team].1.members[place]);
            let (ability, item) = (
                member.ability.map(|id| game.abilities[id].label.id),
                member.item.map(|id| game.items[id].label.id),
            );
            let (encounter, team, species) = (Some(step + 1), TeamId::B, member.species);
            let row = MonsterRow {
                battle,
                encounter,
                team,
                place,
                species,
                ability,
                item,
                winner,
                hp,
                max_hp,
                counts: counts.own,
            };
            self.add_rows(row, counts, &mut results.rows);
        }
    }

    fn add_rows(&self, row: MonsterRow, counts: &MonsterCounts, rows: &mut Rows) {
        let MonsterRow { battle, encounter, team, place, species, .. } = row;
        rows.monsters.extend(self.detail.monsters.then_some(row));
        let moves = counts.moves.iter().filter(|_| self.detail.moves);
        rows.moves.extend(moves.map(|&(id, counts)| MoveRow {
            battle,
            encounter,
            team,
            place,
            species,
            id,
            counts,
        }));
    }
}
