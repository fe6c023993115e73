//! Many runs of a campaign: how often it is cleared, where runs end, and what the party needs.
//!
//! `course` watches the runs of the AI that was asked for. `levels` finds each level of play's clear rate by the party's
//! level, `parts` what the party's members, moves and items are worth, and `findings` what a designer should look at.

mod course;
mod findings;
mod levels;
mod parts;
mod watching;

pub use course::{Cause, Encounter, Endings, Met, Supplies, Supply, SupplyKind};
pub use findings::Finding;
pub use levels::{AtLevel, Skill};
pub use parts::{Part, PartKind, Worth};
use serde::Serialize;
use tiltyard_game::ir::MoveId;
use tiltyard_player::Player;

use crate::shards::Summed;
use crate::statistics::{Estimate, Measure, Shifts, Totals};
use crate::{Budget, Conditions, Error, Matchup, Runner};

const USUAL_COUNT: u64 = 4000;
/// Each level of the party, and each part that it goes without, gets so many times fewer runs, within these bounds.
const FEWER: u64 = 4;
const FEWER_BOUNDS: [u64; 2] = [200, 5000];
pub const USUAL_RATE: f64 = 0.7;

#[derive(Debug, Serialize)]
pub struct Runs {
    pub conditions: Conditions,
    /// Its file's stem.
    pub campaign: String,
    pub name: String,
    pub runs: u64,
    pub clear_rate: Estimate,
    pub mean_turns: Estimate,
    /// The index of the first run that clears it.
    pub first_clear: Option<u64>,
    pub encounters: Vec<Encounter>,
    pub supplies: Vec<Supply>,
    /// The clear rate for which a level is looked for.
    pub rate: f64,
    /// From the weakest level of play.
    pub skill: Vec<Skill>,
    /// The runs behind each figure by level, and behind each part's worth.
    pub runs_each: u64,
    /// The most valuable first.
    pub parts: Vec<Worth>,
    pub findings: Vec<Finding>,
}

impl Runs {
    pub fn study(runner: &Runner, matchup: &Matchup, rate: f64, budget: Budget) -> Result<Self, Error> {
        let campaign = matchup.campaign().ok_or(Error::NoCampaigns)?;
        if matchup.ai[1] != matchup.with_party_played_by(matchup.ai[0].clone()).ai[1] {
            return Err(Error::AiOfEnemies);
        }
        let runs = budget.count(USUAL_COUNT, 1, matchup.seed, |seed, count, measure| {
            runner.begin("pilot", count);
            Ok(vec![Totals::mean(&[runner.totals(&matchup.with_seed(seed), 0..count)?], measure)])
        })?;
        let runs_each = (runs / FEWER).clamp(FEWER_BOUNDS[0], FEWER_BOUNDS[1]).min(runs);
        let sums = watching::watch(runner, matchup, campaign, runs)?;
        let (encounters, supplies) =
            (course::encounters(matchup, campaign, &sums), course::supplies(matchup, &sums));
        let skill = levels::ladder(runner, matchup, sums.totals, [runs, runs_each], rate)?;
        let trials = parts::Trials { runner, matchup, campaign, count: runs_each };
        let parts = trials.worths(&sums)?;
        let mut findings = findings::of_course(&encounters, &supplies, &parts);
        findings.splice(0..0, trials.short_cuts(&skill)?);
        Ok(Self {
            conditions: matchup.conditions(),
            campaign: campaign.id.clone(),
            name: campaign.name.clone(),
            runs,
            clear_rate: sums.totals.score(),
            mean_turns: Totals::mean(&[sums.totals], Measure::Turns),
            first_clear: sums.first_clear,
            encounters,
            supplies,
            rate,
            skill,
            runs_each,
            parts,
            findings,
        })
    }
}

/// Makes the same runs of each of `others` with the players of `matchup`, which are not trained anew. With `favoured`,
/// the party uses that move whenever it can.
fn with_its_players(
    runner: &Runner,
    matchup: &Matchup,
    favoured: Option<MoveId>,
    others: &[Matchup],
    count: u64,
) -> Result<Vec<(Totals, Shifts)>, Error> {
    let [party, enemies] = runner.players(matchup)?;
    let players = [favoured.map_or(party, Player::Favouring), enemies];
    let what = Summed::Runs { trained_at: matchup.level, favoured };
    runner.side_by_side_with(what, others, 0..count, &|_| Ok(players.clone()))
}
