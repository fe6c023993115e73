//! `tiltyard train`.

use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_project::setup::{Folder, Teams};
use tiltyard_project::studies::Train;

use super::Invocation;
use super::options::Options;
use super::output::Output;
use crate::cli::Failure;

#[derive(clap::Args)]
#[command(
    mut_arg("ai", |option| option.help("The player to begin with, expert or FILE.player, and the AI to measure it against [default: expert,hard]")),
    mut_arg("count", |option| option.help("How many battles measure each point of the curve [default: 2000]")),
    mut_arg("out", |option| option.help("Save the player as .player; or the curve as .csv, .parquet, .html or .md; may be repeated")),
    mut_arg("precision", |option| option.hide(true)),
    mut_arg("shard", |option| option.hide(true)),
    mut_arg("measure", |option| option.hide(true))
)]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// The teams to train with, in place of random ones
    #[arg(long, value_name = "A[,B]")]
    teams: Option<String>,
    /// How many times as long as a first training, at its longest [default: 4]
    #[arg(long, value_name = "TIMES")]
    effort: Option<f64>,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub fn invocation(self, dialect: Option<Dialect>) -> Result<Invocation, Failure> {
        self.options.invocation(Folder { path: self.folder, dialect }, &self.output, |study| Train {
            study,
            teams: self.teams.map_or(Teams::Usual, Teams::Text),
            effort: self.effort,
        })
    }
}
