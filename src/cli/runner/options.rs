//! The options that every study takes.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use tiltyard_compile::ast::MaybeExt;
use tiltyard_study::statistics::Measure;
use tiltyard_study::{Budget, Progress, Runner, Version};

use crate::cli::matchup::{Conditions, Teams};
use crate::cli::setup::Place;
use crate::cli::{Failure, shard};

#[derive(clap::Args)]
#[group(id = "study")]
pub struct Options {
    #[command(flatten)]
    pub conditions: Conditions,
    /// A JSON file of named variants, each several edits, to compare with the setup as it is
    #[arg(long, value_name = "FILE")]
    pub variants: Option<PathBuf>,
    /// How many battles to fight in each match-up [default: about 10000 for each figure]
    #[arg(long, value_name = "N", help_heading = "Size", value_parser = clap::value_parser!(u64).range(1..=i64::MAX as u64))]
    count: Option<u64>,
    /// Fight until intervals reach this many points, or turns, to either side; a pilot run fixes the count
    #[arg(long, value_name = "POINTS", help_heading = "Size", conflicts_with = "count", value_parser = precision)]
    precision: Option<f64>,
    /// What to show first, and what --precision is of
    #[arg(long, value_enum, help_heading = "Size", default_value_t)]
    pub measure: Measure,
    /// How many threads to use; results do not depend on it [default: one for each core]
    #[arg(long, value_name = "T", help_heading = "Size", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    threads: Option<usize>,
    /// Fight only the Kth of N parts of each match-up, and write their sums to --out, for `merge`
    #[arg(long, value_name = "K/N", help_heading = "Size", conflicts_with = "precision", value_parser = shard::parse)]
    shard: Option<(u64, u64)>,
}

/// Who fights, in a study that can take several match-ups.
#[derive(clap::Args)]
#[group(id = "fixtures")]
pub struct Fixtures {
    #[command(flatten)]
    pub teams: Teams,
    /// A JSON file of match-ups, each fought on its own dice
    #[arg(long, value_name = "FILE", conflicts_with_all = ["teams", "monster"])]
    pub matchups: Option<PathBuf>,
}

fn precision(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|points| (0.01..=1000.0).contains(points))
        .ok_or("it must be a number from 0.01 to 1000")
}

impl Options {
    /// A count is rounded up to whole pairs.
    pub fn budget(&self, place: &Place) -> Budget {
        match self.exact_budget(place) {
            Budget::Count(count) => Budget::Count(count.next_multiple_of(2)),
            other => other,
        }
    }

    /// For `simulate` and `sweep`, which fight exactly the count.
    pub fn exact_budget(&self, place: &Place) -> Budget {
        let precision =
            self.precision.map(|points| Budget::Precision(points * self.measure.unit(), self.measure));
        let configured = place.studies.count.value().map(|count| Budget::Count(count as u64));
        self.count.map(Budget::Count).or(precision).or(configured).unwrap_or(Budget::Usual)
    }

    pub fn runner<'a>(
        &self,
        place: &Place,
        version: &Version,
        progress: &'a dyn Progress,
    ) -> Result<Runner<'a>, Failure> {
        let mut runner = Runner::new(
            self.threads.or(place.studies.threads.value().map(|threads| threads as usize)),
            progress,
        )?;
        shard::depends_on("the setup", || version.digest().into())?;
        shard::depends_on("tiltyard.toml", || {
            let teams = place.studies.teams.as_ref().map(|it| &it.value);
            format!("{:?}", (place.spec.seed, place.spec.ai, self.exact_budget(place), teams))
        })?;
        runner.ledger = shard::ledger();
        Ok(runner)
    }
}
