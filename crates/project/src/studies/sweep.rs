//! `sweep`.

use serde::{Deserialize, Serialize};
use tiltyard_study::sweep::{self, Grid};
use tiltyard_study::{Axis, MAX_POINTS, NamedMatchup};

use super::session::{Session, WithoutTeams};
use super::{Matchups, OptionError, Studied, Study};
use crate::{Context, Error, Job};

/// Fights the same match-ups on the same dice, at each of many values.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sweep {
    /// What every study takes.
    pub study: Study,
    /// The values to vary. Several make a grid.
    pub vary: Vec<Axis>,
    /// Each point is fought with these seeds too, after that of the conditions.
    pub more_seeds: Vec<i64>,
    /// Who fights.
    pub matchups: Matchups,
}

impl Job for Sweep {
    type Answer = Studied<sweep::Sweep>;

    fn run(&self, context: &Context) -> Result<Self::Answer, Error> {
        OptionError::check("seeds", (self.more_seeds.len() + 1) as f64, 1.0..=MAX_POINTS as f64)?;
        let (session, matchups) =
            Session::with_matchups(&self.study, context, &self.matchups, WithoutTeams::Usual)?;
        let mut seen = std::collections::HashSet::new();
        let seeds = std::iter::once(&session.setup.spec.seed).chain(&self.more_seeds).copied();
        let seeds: Vec<_> = seeds.filter(|&seed| seen.insert(seed)).collect();
        let keeps_counts = !self.study.output.omits_json;
        let grid = Grid { axes: &self.vary, matchups: &matchups, seeds: &seeds, keeps_counts };
        session.each_variant(None, |runner, writer, version| {
            let mut sweep = grid.sweep(runner, version, session.exact_budget())?;
            sweep.summaries().for_each(|summary| writer.commands.add_replays(summary));
            let battles = sweep.summaries().map(|summary| summary.battles).sum();
            session.mention_orders(
                runner,
                version,
                NamedMatchup::teams_of_only(&matchups),
                battles,
                Studied::new(sweep, |sweep| writer.sweep(sweep)),
            )
        })
    }
}
