//! The options that every study takes.

use std::path::PathBuf;

use tiltyard_project::Request;
use tiltyard_project::setup::Folder;
use tiltyard_project::shards::Share;
use tiltyard_project::studies::{self, Size, Study};
use tiltyard_study::{matrix, statistics};

use super::Invocation;
use super::output::Output;
use crate::cli::Failure;
use crate::cli::options::{Conditions, Teams, threads};

#[derive(clap::Args)]
#[group(id = "study")]
pub struct Options {
    #[command(flatten)]
    pub conditions: Conditions,
    /// A JSON file of named variants, each several edits, to compare with the setup as it is
    #[arg(long, value_name = "FILE")]
    variants: Option<PathBuf>,
    /// How many battles to fight in each match-up [default: about 10000 for each figure]
    #[arg(long, value_name = "N", help_heading = "Size", value_parser = clap::value_parser!(u64).range(1..=i64::MAX as u64))]
    count: Option<u64>,
    /// Fight until intervals reach this many points, or turns, to either side; a pilot run fixes the count
    #[arg(long, value_name = "POINTS", help_heading = "Size", conflicts_with = "count", value_parser = precision)]
    precision: Option<f64>,
    /// What to show first, and what --precision is of
    #[arg(long, value_enum, help_heading = "Size", default_value_t)]
    measure: Measure,
    /// How many threads to use; results do not depend on it [default: one for each core]
    #[arg(long, value_name = "T", help_heading = "Size", value_parser = threads())]
    threads: Option<usize>,
    /// Fight only the Kth of N parts of each match-up, and write their sums to --out, for `merge`
    #[arg(long, value_name = "K/N", help_heading = "Size", conflicts_with = "precision")]
    shard: Option<Share>,
}

/// Who fights, in a study that can take several match-ups.
#[derive(clap::Args)]
#[group(id = "several")]
pub struct Matchups {
    #[command(flatten)]
    pub teams: Teams,
    /// A JSON file of match-ups, each fought on its own dice
    #[arg(long, value_name = "FILE", conflicts_with_all = ["teams", "monster", "campaign"])]
    pub matchups: Option<PathBuf>,
}

fn precision(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|points| Size::PRECISIONS.contains(points))
        .ok_or("it must be a number from 0.01 to 1000")
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Measure {
    /// The first team's share of the wins, a draw counting half
    #[default]
    Score,
    /// The share of draws
    Draws,
    /// The mean length of a battle
    Turns,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Loadouts {
    /// Its first moves and ability, with no item or points
    First,
    /// A random legal one for each pair of battles
    #[default]
    Sample,
    /// The best against the cast of the first and some random ones
    Best,
}

impl From<Loadouts> for matrix::Loadouts {
    fn from(loadouts: Loadouts) -> Self {
        match loadouts {
            Loadouts::First => Self::First,
            Loadouts::Sample => Self::Sample,
            Loadouts::Best => Self::Best,
        }
    }
}

impl Options {
    /// `request` makes one study's request from what all studies take.
    pub fn invocation<R: Into<Request>>(
        self,
        setup: Folder,
        output: &Output,
        request: impl FnOnce(Study) -> R,
    ) -> Result<Invocation, Failure> {
        let study = Study {
            setup: setup.into(),
            conditions: self.conditions.with_one_seed()?,
            variants: self.variants,
            size: self.count.map(Size::Count).or(self.precision.map(Size::Precision)).unwrap_or_default(),
            measure: match self.measure {
                Measure::Score => statistics::Measure::Score,
                Measure::Draws => statistics::Measure::Draws,
                Measure::Turns => statistics::Measure::Turns,
            },
            threads: self.threads,
            output: output.asked(),
        };
        Ok(Invocation {
            request: request(study).into(),
            share: self.shard,
            format: output.format,
            saves_tuning: false,
        })
    }
}

impl Matchups {
    pub fn asked(&self) -> studies::Matchups {
        studies::Matchups {
            teams: self.teams.asked(),
            file: self.matchups.clone(),
            one_way: self.teams.one_way,
        }
    }
}
