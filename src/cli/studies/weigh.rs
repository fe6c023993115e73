//! `tiltyard weigh`.

use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_project::setup::Folder;
use tiltyard_project::studies::Weigh;

use super::Invocation;
use super::options::{Matchups, Options};
use super::output::Output;
use crate::cli::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    #[command(flatten)]
    matchups: Matchups,
    /// The percent by which each stat is raised
    #[arg(long, value_name = "PERCENT", default_value_t = Weigh::USUAL_NUDGE, allow_negative_numbers = true, value_parser = clap::value_parser!(i32).range(i64::from(*Weigh::NUDGES.start())..=i64::from(*Weigh::NUDGES.end())))]
    nudge: i32,
    /// Weigh only moves, abilities and items
    #[arg(long, conflicts_with = "nudge")]
    no_stats: bool,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub fn invocation(self, dialect: Option<Dialect>) -> Result<Invocation, Failure> {
        self.options.invocation(Folder { path: self.folder, dialect }, &self.output, |study| Weigh {
            study,
            matchups: self.matchups.asked(),
            nudge: (!self.no_stats).then_some(self.nudge),
        })
    }
}
