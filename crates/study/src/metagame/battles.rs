//! Fights battles between teams that are made for each.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tiltyard_battle::engine::Lineup;
use tiltyard_game::ir::Team;
use tiltyard_player::Player;

use crate::sampler::Sampler;
use crate::statistics::Sample;
use crate::{Error, Matchup, Runner};

/// How much of a result goes by the HP that is left, and what lead counts as a whole win. The lead makes a result less
/// noisy, and tells apart teams that always lose.
const LEAD_SHARE: f32 = 0.35;
const USUAL_LEAD: f32 = 300.0;

/// How one battle went for team A: its half points, the turns, whether they ran out, and its lead in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Outcome(u8, u32, bool, i16);

impl Outcome {
    /// `number` is the battle's.
    pub fn sample(self, number: u64) -> Sample {
        let Self(half_points, turns, is_stall, lead) = self;
        let half_points = i64::from(half_points);
        Sample {
            battles: 1,
            half_points,
            first_half_points: if number.is_multiple_of(2) { half_points } else { 2 - half_points },
            draws: (half_points == 1).into(),
            stalls: is_stall.into(),
            turns: turns.into(),
            lead: lead.into(),
        }
    }

    /// The score, less one half.
    pub fn result(self) -> f32 {
        f32::from(self.0) / 2.0 - 0.5
    }

    pub fn result_with_lead(self) -> f32 {
        (1.0 - LEAD_SHARE) * self.result()
            + LEAD_SHARE * (0.5 * f32::from(self.3) / USUAL_LEAD).clamp(-1.0, 1.0)
    }

    pub fn turns(self) -> u32 {
        self.1
    }
}

/// Fights one battle after another under the same conditions.
pub(super) struct Arena<'a, 'g> {
    base: &'a Matchup<'g>,
    sampler: Sampler<'a, 'g>,
}

impl<'a, 'g> Arena<'a, 'g> {
    /// Each number has dice of its own, and team A sits first in the even ones.
    pub fn fight(&mut self, teams: [&Team; 2], number: u64) -> Result<Outcome, Error> {
        self.sampler.lineups = teams.map(|team| Lineup::new(self.base.game, team));
        let battle = 2 * number + number % 2;
        let sample = self.sampler.fight(battle..battle + 1, &mut |_, _| {})?;
        Ok(Outcome(sample.half_points as u8, sample.turns as u32, sample.stalls > 0, sample.lead as i16))
    }
}

/// What `each` gives for those numbers, in their order. It is for work inside [`Runner::fold`].
pub(super) fn fight_each<'g, T>(
    runner: &Runner,
    base: &Matchup<'g>,
    player: &Player,
    numbers: Range<u64>,
    each: impl Fn(&mut Arena<'_, 'g>, u64) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let mut arena =
        Arena { base, sampler: Sampler::with_players(runner, base, [player.clone(), player.clone()], 0) };
    runner.samples(numbers, 1).map(|one| each(&mut arena, one.start)).collect()
}
