//! The totals of many battles. They are integers, so they merge to the same however they are split.

use tiltyard_battle::TeamId;
use tiltyard_battle::engine::Ending;

use crate::record::{BattleRow, MonsterCounts};
use crate::statistics::Totals;

const STALLS_KEPT: usize = 64;

/// The totals of one member of a saved team, or of one species in a random team.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct MonsterTally {
    pub battles: u64,
    pub half_points: u64,
    #[serde(rename = "deeds")]
    pub counts: MonsterCounts,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Tally {
    pub wins: [u64; 2],
    pub both_fell: u64,
    pub turn_limit: u64,
    pub standstill: u64,
    pub unfinished: u64,
    pub totals: Totals,
    /// Battles by their number of turns.
    pub lengths: Vec<u64>,
    pub shortest: Option<BattleRow>,
    pub longest: Option<BattleRow>,
    pub first_draw: Option<BattleRow>,
    /// The first battles that ran out of turns.
    pub stalled: Vec<u64>,
    /// By team, and then by place or by species.
    pub monsters: [Vec<MonsterTally>; 2],
}

/// A win is 2 and a draw 1.
#[inline]
pub(crate) fn half_points(team: TeamId, winner: Option<TeamId>) -> usize {
    winner.map_or(1, |winner| 2 * usize::from(winner == team))
}

impl Tally {
    pub fn record(&mut self, row: BattleRow) {
        *match (row.winner, row.ending) {
            (Some(team), _) => &mut self.wins[team as usize],
            (None, Ending::TurnLimit) => &mut self.turn_limit,
            (None, Ending::Standstill) => &mut self.standstill,
            (None, Ending::Unfinished) => &mut self.unfinished,
            (None, _) => &mut self.both_fell,
        } += 1;
        *grown_to(&mut self.lengths, row.turns as usize) += 1;
        self.consider(row);
        if row.is_stall() && self.stalled.len() < STALLS_KEPT {
            self.stalled.push(row.battle);
        }
    }

    pub fn record_monster(
        &mut self,
        team: TeamId,
        key: usize,
        winner: Option<TeamId>,
        counts: &MonsterCounts,
    ) {
        let tally = grown_to(&mut self.monsters[team as usize], key);
        tally.battles += 1;
        tally.half_points += half_points(team, winner) as u64;
        tally.counts.add(counts);
    }

    /// `other`'s battles come after its own.
    pub fn add(&mut self, other: &Self) {
        self.both_fell += other.both_fell;
        self.turn_limit += other.turn_limit;
        self.standstill += other.standstill;
        self.unfinished += other.unfinished;
        self.totals.add(&other.totals);
        self.stalled.extend(other.stalled.iter().take(STALLS_KEPT - self.stalled.len()));
        other
            .lengths
            .iter()
            .enumerate()
            .rev()
            .for_each(|(turns, count)| *grown_to(&mut self.lengths, turns) += count);
        [other.shortest, other.longest, other.first_draw]
            .into_iter()
            .flatten()
            .for_each(|row| self.consider(row));
        for team in 0..2 {
            self.wins[team] += other.wins[team];
            for (key, theirs) in other.monsters[team].iter().enumerate() {
                let own = grown_to(&mut self.monsters[team], key);
                own.battles += theirs.battles;
                own.half_points += theirs.half_points;
                own.counts.add(&theirs.counts);
            }
        }
    }

    /// Keeps a battle if it is an extreme. Of equals, the earliest stays.
    #[inline]
    fn consider(&mut self, row: BattleRow) {
        let keep = |kept: &mut Option<BattleRow>, key: fn(&BattleRow) -> (i64, u64)| {
            if kept.is_none_or(|kept| key(&row) < key(&kept)) {
                *kept = Some(row);
            }
        };
        keep(&mut self.shortest, |row| (row.turns.into(), row.battle));
        keep(&mut self.longest, |row| (-i64::from(row.turns), row.battle));
        if row.winner.is_none() {
            keep(&mut self.first_draw, |row| (0, row.battle));
        }
    }
}

#[inline]
fn grown_to<T: Default>(list: &mut Vec<T>, at: usize) -> &mut T {
    if list.len() <= at {
        list.resize_with(at + 1, T::default);
    }
    &mut list[at]
}
