//! All the studies that a report is made of, sized by how long the game's battles are.

mod claims;
mod knockouts;
mod monsters;
mod remedy;

use std::collections::BTreeSet;

pub use claims::{Cause, Claim, Finding, Verdict};
pub use knockouts::Knockout;
pub use remedy::Remedy;
use serde::Serialize;
use serde_json::json;

use crate::bout::{Round, skill_by_level};
use crate::coverage::Among;
use crate::habits::Habits;
use crate::matrix::{Entries, Matrix, Selection, tiers};
use crate::metagame::{Metagame, Solution};
use crate::orders::Orders;
use crate::search::{Exploit, ExploitPlan};
use crate::teams::{NamedTeam, TeamSpec, find_species, random};
use crate::weigh::{self, WeighPlan, Weighing};
use crate::{Budget, Conditions, Coverage, Error, Matchup, MatchupSpec, Runner, Summary, digest};

/// The entries that a table of pairings shows.
pub const MAX_SHOWN: usize = 30;

/// The battles of each part. Each has a share of the work of a first training, within some bounds.
#[derive(Clone, Copy)]
struct Sizes {
    overview: u64,
    /// For each saved team, in their ranking and in the one that tests its findings.
    team: u64,
    recheck: u64,
    orders: u64,
    /// Of random teams, and of a strong saved one. Each is fought again for every entry that the team has.
    weighing: u64,
    cause: u64,
    coverage: u64,
    skill: u64,
    habits: u64,
}

impl Sizes {
    fn of(base: &Matchup, solution: &Solution) -> Self {
        let size = |share, each: u64, [least, most]: [u64; 2]| {
            (solution.battles(base, share) / each.max(1)).clamp(least, most).next_multiple_of(4)
        };
        let (teams, entries) = (
            base.version.valid_teams().count() as u64,
            (random::size(base.game) * base.game.team_rules.max_moves.min(8).saturating_add(2)) as u64,
        );
        Self {
            overview: size(0.04, 1, [400, 4000]),
            team: size(0.16, teams * 3 / 4, [200, 6000]),
            recheck: size(0.06, teams * 3 / 4, [200, 3000]),
            orders: size(0.08, 1, [0, 10_000]),
            weighing: size(0.25, entries, [200, weigh::count_for(base, 1000)]).min(2000),
            cause: size(0.04, entries, [60, 1000]),
            coverage: size(0.02, 1, [200, weigh::count_for(base, 600)]),
            skill: size(0.012, 1, [200, 1600]),
            habits: size(0.03, 1, [200, 2000]),
        }
    }
}

#[derive(Debug, Serialize)]
pub struct BalanceReport {
    pub conditions: Conditions,
    #[serde(skip)]
    pub findings: Vec<Finding>,
    pub metagame: Metagame,
    /// Battles between its teams.
    pub in_metagame: Summary,
    /// Battles between random teams.
    pub overview: Summary,
    /// The pairing of saved teams that stalls most, if it stalls often.
    pub stalling_teams: Option<Summary>,
    /// The metagame as a ranking, and that of the saved teams. Each is `None` where there are fewer than two.
    pub monsters: Option<Matrix>,
    pub teams: Option<Matrix>,
    /// The saved teams whose order matters.
    pub orders: Vec<Orders>,
    /// The monsters of each tier that has two or more, if the game gives its species several tiers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tiers: Vec<Matrix>,
    pub weighing: Weighing,
    pub knockouts: Vec<Knockout>,
    pub coverage: Coverage,
    /// The paths of the mechanisms that ran among the metagame's teams, which find combinations that others miss.
    #[serde(skip)]
    pub ran_in_metagame: BTreeSet<String>,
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
        let solution = Solution::of(runner, base, budget)?;
        let key =
            digest(&json!([solution.key, base.version.digest(), env!("CARGO_PKG_VERSION")]).to_string());
        runner.keeping_sums(&key, || Self::of(runner, base, spec, &solution, budget, exploit_plan))
    }

    fn of(
        runner: &Runner,
        base: &Matchup,
        spec: &MatchupSpec,
        solution: &Solution,
        budget: Budget,
        exploit_plan: Option<&ExploitPlan>,
    ) -> Result<Self, Error> {
        let (metagame, version) = (Metagame::of(runner, base, solution)?, solution.as_version(base));
        let field = NamedTeam::find(&version, &TeamSpec::Meta)?;
        let base = &Matchup { version: &version, game: version.game()?, ..base.clone() };
        let sizes = Sizes::of(base, solution);

        let of_metagame = |tier| {
            Ok::<_, Error>(
                Some(Matrix::of_metagame(base, solution, tier)?).filter(|matrix| matrix.ranking.len() > 1),
            )
        };
        let (monsters, names) = (of_metagame(None)?, tiers(base.game));
        let by_tier =
            names.iter().filter(|_| names.len() > 1).filter_map(|&tier| of_metagame(Some(tier)).transpose());
        let saved: Vec<_> = base.version.valid_teams().map(|(stem, _)| stem).collect();
        let entries = (saved.len() > 1)
            .then(|| Entries::select(runner, base, &Selection::Teams(Vec::new())))
            .transpose()?;
        let teams = entries
            .clone()
            .map(|entries| {
                Matrix::fight(runner, base, entries, budget, sizes.team)?.with_nash_weights(runner)
            })
            .transpose()?;
        let named: Vec<_> =
            entries.iter().flat_map(|entries| &entries.list).map(|entry| entry.named_team()).collect();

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
            summary(&base.between(a?, b?), sizes.overview / 4)
        });
        let shown = metagame.usage.iter().take(MAX_SHOWN).filter(|_| monsters.is_some());
        let shown =
            shown.map(|usage| find_species(base.game, &usage.species.id)).collect::<Result<Vec<_>, _>>()?;
        let pairs: Vec<_> =
            shown.iter().flat_map(|&one| shown.iter().map(move |&other| [one, other])).collect();
        let mut report = Self {
            conditions: base.shared_conditions(),
            findings: Vec::new(),
            in_metagame: summary(&base.between(field.clone(), field), sizes.overview)?,
            overview: summary(base, sizes.overview)?,
            orders: Orders::that_matter(runner, base, &named, sizes.orders)?,
            stalling_teams: stalling.transpose()?.filter(|summary| summary.stalls.is_some()),
            weighing: WeighPlan::ENTRIES.weigh(runner, base, sizes.weighing)?,
            knockouts: runner.map(&pairs, |&pair| Ok(knockouts::knockout(base, pair)))?,
            coverage: Coverage::measure(runner, base.version, spec, Among::All, sizes.coverage)?,
            ran_in_metagame: {
                let spec = MatchupSpec { teams: [TeamSpec::Meta, TeamSpec::Meta], ..spec.clone() };
                let all = Coverage::measure(runner, base.version, &spec, Among::Given, sizes.coverage / 2)?
                    .mechanisms;
                all.into_iter()
                    .filter(|mechanism| mechanism.runs > 0)
                    .map(|mechanism| mechanism.path)
                    .collect()
            },
            skill: skill_by_level(runner, base, sizes.skill)?,
            habits: Habits::measure(runner, base, Budget::Count(sizes.habits))?,
            exploit: exploit_plan.map(|plan| plan.run(runner, base, budget)).transpose()?,
            tiers: by_tier.collect::<Result<_, _>>()?,
            metagame,
            monsters,
            teams,
        };
        report.findings = claims::findings(runner, base, &report, solution, entries, sizes)?;
        Ok(report)
    }

    /// Of random teams, of the metagame, and of the saved teams that stall.
    pub fn summaries(&self) -> impl Iterator<Item = &Summary> {
        [&self.overview, &self.in_metagame].into_iter().chain(&self.stalling_teams)
    }

    /// The monsters', the teams', and each tier's.
    pub fn matrices(&self) -> impl Iterator<Item = &Matrix> + Clone {
        self.monsters.iter().chain(&self.teams).chain(&self.tiers)
    }
}

/// The places in the ranking of the entries that a table of pairings shows: the best and the worst.
pub fn shown(matrix: &Matrix) -> Vec<usize> {
    let size = matrix.tabled;
    (0..size).filter(|&at| at < MAX_SHOWN / 2 || at + MAX_SHOWN / 2 >= size).collect()
}
