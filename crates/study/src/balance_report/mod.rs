//! All the studies that a report is made of, sized so that a game takes seconds.

mod claims;
mod knockouts;

pub use claims::{Cause, Claim, Finding, Verdict};
pub use knockouts::Knockout;
use serde::Serialize;

use crate::bout::{Round, skill_by_level};
use crate::coverage::Among;
use crate::habits::Habits;
use crate::matrix::{Entries, Loadouts, Matrix, Selection, tiers};
use crate::search::{Exploit, ExploitPlan};
use crate::statistics::Measure;
use crate::teams::{NamedTeam, TeamSpec, find_species};
use crate::weigh::{self, WeighPlan, Weighing};
use crate::{Budget, Conditions, Coverage, Error, Matchup, MatchupSpec, Runner, Summary};

/// The longest margin of an interval in the rankings.
const PRECISION: f64 = 0.014;
/// Battles for each entry of a sampled ranking.
const SAMPLED: u64 = 4000;
const OVERVIEW: u64 = 4000;
const SKILL: u64 = 1600;
const HABITS: u64 = 2000;
const COVERAGE: u64 = 600;
/// Battles for each entry weighed, and each entry of a matrix that only tests a finding.
const WEIGHING: u64 = 1000;
const RECHECK: u64 = 3000;
/// The monsters that a table of pairings shows: the best and the worst.
const MAX_SHOWN: usize = 30;

#[derive(Debug, Serialize)]
pub struct BalanceReport {
    pub conditions: Conditions,
    #[serde(skip)]
    pub findings: Vec<Finding>,
    /// Battles between random teams.
    pub overview: Summary,
    /// The pairing of saved teams that stalls most, if it stalls often.
    pub stalling_teams: Option<Summary>,
    /// `None` where there are fewer than two.
    pub monsters: Option<Matrix>,
    pub teams: Option<Matrix>,
    /// A ranking of each tier that has two monsters or more, if the game has several tiers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tiers: Vec<Matrix>,
    pub weighing: Weighing,
    pub knockouts: Vec<Knockout>,
    pub coverage: Coverage,
    pub exploit: Option<Exploit>,
    /// Each level of AI against `normal`, with random teams.
    pub skill: Vec<Round>,
    /// Those of the report's AI, with random teams.
    pub habits: Habits,
}

impl BalanceReport {
    /// `base` has random teams, and `budget` is that of the rankings.
    pub fn run(
        runner: &Runner,
        base: &Matchup,
        spec: &MatchupSpec,
        budget: Budget,
        exploit_plan: Option<&ExploitPlan>,
    ) -> Result<Self, Error> {
        let precise =
            if let Budget::Usual = budget { Budget::Precision(PRECISION, Measure::Score) } else { budget };
        let rank = |entries: &Entries| {
            Matrix::fight(
                runner,
                base,
                entries.clone(),
                if entries.is_sampled() { budget } else { precise },
                SAMPLED,
            )?
            .with_nash_weights(runner)
        };
        let saved: Vec<_> = base.version.valid_teams().map(|(stem, _)| stem).collect();
        let select = |selection, size: usize| {
            (size > 1)
                .then(|| Entries::select(runner, base, &selection)?.with_loadout_ranges(runner, base, None))
                .transpose()
        };
        let entry_lists = [
            select(Selection::Monsters(Vec::new(), Loadouts::Sample), base.game.allowed.species.len())?,
            select(Selection::Teams(Vec::new()), saved.len())?,
        ];
        let [monsters, teams] = entry_lists.each_ref().map(|entries| entries.as_ref().map(rank).transpose());
        let (monsters, teams, names) = (monsters?, teams?, tiers(base.game));
        let members = |tier: &str| {
            base.game
                .allowed
                .species
                .iter()
                .filter(|&&id| base.game.species[id].tier.is_some_and(|own| base.game.texts[own] == *tier))
                .count()
        };
        let by_tier = names
            .iter()
            .filter(|_| names.len() > 1)
            .map(|&tier| select(Selection::Tier(tier.into(), Loadouts::Sample), members(tier)));
        let by_tier: Vec<_> = by_tier.filter_map(Result::transpose).collect::<Result<_, _>>()?;

        let summary = |matchup: &Matchup, count| {
            runner.begin("battles", count);
            runner.summary(matchup, count)?.with_stalls_explained(runner, matchup)
        };
        let cells =
            teams.iter().flat_map(|matrix| &matrix.cells).filter(|cell| cell.figures.stall_share > 0.0);
        let worst =
            cells.rev().max_by(|one, other| one.figures.stall_share.total_cmp(&other.figures.stall_share));
        let lone_team = if let [only] = saved[..] { Some([only; 2]) } else { None };
        let stalling = worst.map(|cell| [&*cell.entry, &cell.opponent]).or(lone_team).map(|names| {
            let [a, b] = names.map(|name| NamedTeam::find(base.version, &TeamSpec::Saved(name.into())));
            summary(&base.between(a?, b?), OVERVIEW / 8)
        });
        let shown: Vec<_> = monsters
            .iter()
            .flat_map(|matrix| shown(matrix).into_iter().map(|at| &matrix.ranking[at].entry.id))
            .collect();
        let shown = shown.iter().map(|id| find_species(base.game, id)).collect::<Result<Vec<_>, _>>()?;
        let pairs: Vec<_> =
            shown.iter().flat_map(|&one| shown.iter().map(move |&other| [one, other])).collect();
        let mut report = Self {
            conditions: base.shared_conditions(),
            findings: Vec::new(),
            overview: summary(base, OVERVIEW)?,
            stalling_teams: stalling.transpose()?.filter(|summary| summary.stalls.is_some()),
            weighing: WeighPlan::ENTRIES.weigh(runner, base, weigh::count_for(base, WEIGHING))?,
            knockouts: runner.map(&pairs, |&pair| Ok(knockouts::knockout(base, pair)))?,
            coverage: Coverage::measure(
                runner,
                base.version,
                spec,
                Among::All,
                weigh::count_for(base, COVERAGE),
            )?,
            skill: skill_by_level(
                runner,
                base,
                if let Budget::Count(count) = budget { count.min(SKILL) } else { SKILL },
            )?,
            habits: Habits::measure(
                runner,
                base,
                Budget::Count(if let Budget::Count(count) = budget { count.min(HABITS) } else { HABITS }),
            )?,
            exploit: exploit_plan.map(|plan| plan.run(runner, base, precise)).transpose()?,
            monsters,
            teams,
            tiers: by_tier.iter().map(rank).collect::<Result<_, _>>()?,
        };
        report.findings = claims::findings(
            runner,
            base,
            &report,
            entry_lists.into_iter().flatten().chain(by_tier).collect(),
        )?;
        Ok(report)
    }

    /// The monsters', the teams', and each tier's.
    pub fn matrices(&self) -> impl Iterator<Item = &Matrix> + Clone {
        self.monsters.iter().chain(&self.teams).chain(&self.tiers)
    }
}

/// The places in the ranking of the entries that a table of pairings shows.
pub fn shown(matrix: &Matrix) -> Vec<usize> {
    let size = matrix.tabled;
    (0..size).filter(|&at| at < MAX_SHOWN / 2 || at + MAX_SHOWN / 2 >= size).collect()
}
