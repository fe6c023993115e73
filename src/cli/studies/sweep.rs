//! `tiltyard sweep`.

use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_project::setup::Folder;
use tiltyard_project::studies::Sweep;
use tiltyard_study::Axis;

use super::Invocation;
use super::options::{Matchups, Options};
use super::output::Output;
use crate::cli::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// A value to vary: PATH=V1,V2,… or PATH=FROM..TO:STEP; several make a grid
    #[arg(long, value_name = "PATH=VALUES", required_unless_present_any = ["variants", "matchups", "seed"])]
    vary: Vec<Axis>,
    #[command(flatten)]
    matchups: Matchups,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub fn invocation(mut self, dialect: Option<Dialect>) -> Result<Invocation, Failure> {
        let more_seeds =
            self.options.conditions.seed.as_mut().map(|seeds| seeds.0.split_off(1)).unwrap_or_default();
        self.options.invocation(Folder { path: self.folder, dialect }, &self.output, |study| Sweep {
            study,
            vary: self.vary,
            more_seeds,
            matchups: self.matchups.asked(),
        })
    }
}
