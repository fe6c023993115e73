//! Which team sits where, and the tags that name monsters by team.

use crate::engine::{Side, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum TeamId {
    A,
    B,
}

impl TeamId {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    pub fn letter(self) -> &'static str {
        ["A", "B"][self as usize]
    }

    /// As frames and summaries write it.
    pub fn key(self) -> &'static str {
        ["a", "b"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seating {
    pub first: TeamId,
}

impl Seating {
    pub const A_FIRST: Self = Self { first: TeamId::A };

    /// The teams swap seats in each pair of battles.
    #[inline]
    pub fn of_battle(battle: u64, one_way: bool) -> Self {
        Self { first: if one_way || battle.is_multiple_of(2) { TeamId::A } else { TeamId::B } }
    }

    #[inline]
    pub fn team(self, side: Side) -> TeamId {
        TeamId::BOTH[side as usize ^ self.first as usize]
    }

    #[inline]
    pub fn side(self, team: TeamId) -> Side {
        Side::BOTH[team as usize ^ self.first as usize]
    }

    /// Its team's letter and its place in that team: `A1`, `B3`.
    pub fn tag(self, unit: &Unit) -> String {
        format!("{}{}", self.team(unit.side).letter(), unit.identity.place + 1)
    }
}
