//! The clear rate of each level of play, and how it goes by the party's level.

use std::collections::BTreeMap;

use serde::Serialize;
use tiltyard_battle::TeamId;
use tiltyard_player::{Ai, Level};

use super::with_its_players;
use crate::statistics::{Estimate, Totals};
use crate::{Error, Matchup, Runner};

/// The levels that are tried on either side of the party's own, before any search.
const AROUND: i32 = 3;

#[derive(Debug, Serialize)]
pub struct Skill {
    pub ai: Ai,
    /// With the party as it is.
    pub clear_rate: Estimate,
    /// With every member starting at one level. It is empty if the rules have only one.
    pub by_level: Vec<AtLevel>,
    /// A level at which it clears at the rate that was asked for, and below which it does not. `None` if even the
    /// highest is too low.
    pub level_needed: Option<i32>,
}

#[derive(Debug, Serialize)]
pub struct AtLevel {
    pub level: i32,
    pub clear_rate: Estimate,
}

/// `easy`, `normal` and `hard`, and the match-up's own AI, whose totals are `own`. `counts` are the runs of the party as
/// it is, and of each other level.
pub(super) fn ladder(
    runner: &Runner,
    matchup: &Matchup,
    own: Totals,
    counts: [u64; 2],
    rate: f64,
) -> Result<Vec<Skill>, Error> {
    let mut ais: Vec<Ai> = [Level::Easy, Level::Normal, Level::Hard].map(Into::into).into();
    if !ais.contains(&matchup.ai[0]) {
        ais.insert(if matchup.ai[0] == Level::FirstUsable { 0 } else { ais.len() }, matchup.ai[0].clone());
    }
    let rungs = ais.into_iter().map(|ai| {
        let played = matchup.with_party_played_by(ai.clone());
        runner.begin("levels", counts[0] + counts[1] * (2 * AROUND as u64 + 1));
        let totals = if ai == matchup.ai[0] { own } else { runner.totals(&played, 0..counts[0])? };
        let mut curve = Curve { runner, matchup: &played, count: counts[1], rates: BTreeMap::new() };
        let level_needed = curve.search(rate)?;
        let by_level = curve.rates.into_iter().map(|(level, clear_rate)| AtLevel { level, clear_rate });
        Ok(Skill { ai, clear_rate: totals.score(), by_level: by_level.collect(), level_needed })
    });
    rungs.collect()
}

/// Every level meets the same dice.
struct Curve<'a, 'g> {
    runner: &'a Runner<'a>,
    matchup: &'a Matchup<'g>,
    count: u64,
    rates: BTreeMap<i32, Estimate>,
}

impl Curve<'_, '_> {
    fn rate_at(&mut self, level: i32) -> Result<f64, Error> {
        if !self.rates.contains_key(&level) {
            let at_level = Matchup { level: Some(level), ..self.matchup.clone() };
            let sums = with_its_players(self.runner, self.matchup, None, &[at_level], self.count)?;
            self.rates.insert(level, sums[0].0.score());
        }
        Ok(self.rates[&level].value)
    }

    /// Tries some levels around the party's own, and then halves the stretch in which the rate is passed.
    fn search(&mut self, rate: f64) -> Result<Option<i32>, Error> {
        let (lowest, highest) = self.matchup.game.team_rules.levels.clone().into_inner();
        if lowest == highest {
            return Ok(None);
        }
        let party = self.matchup.team(TeamId::A, 0);
        let total: i64 = party.members.iter().map(|member| i64::from(member.level)).sum();
        let own = (total / party.members.len().max(1) as i64) as i32;
        for away in -AROUND..=AROUND {
            self.rate_at(own.saturating_add(away.saturating_mul((own / 12).max(1))).clamp(lowest, highest))?;
        }
        // A shard has only a part of the runs, so it is for the merge to search.
        if self.runner.is_shard() {
            return Ok(None);
        }
        let mut reach = 1_i32;
        loop {
            let passes = self.rates.iter().find(|(_, own)| own.value >= rate).map(|(&level, _)| level);
            let fails = self.rates.keys().copied().take_while(|&level| Some(level) != passes).last();
            reach = reach.saturating_mul(2);
            self.rate_at(match (fails, passes) {
                (Some(low), Some(high)) if high - low > 1 => low.midpoint(high),
                (Some(low), None) if low < highest => low.saturating_add(reach).min(highest),
                (None, Some(high)) if high > lowest => high.saturating_sub(reach).max(lowest),
                _ => return Ok(passes),
            })?;
        }
    }
}
