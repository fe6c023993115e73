//! `tiltyard simulate`.

use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_project::setup::Folder;
use tiltyard_project::studies::Simulate;

use super::options::{Matchups, Options};
use super::output::Output;
use super::{Invocation, output};
use crate::cli::{Failure, Format};

#[derive(clap::Args)]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    #[command(flatten)]
    matchups: Matchups,
    /// Write a row for each battle to a .csv or .parquet file; with --variants or --matchups, one for each of those
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write a row for each monster in each battle
    #[arg(long, value_name = "FILE", conflicts_with_all = ["variants", "matchups", "shard"])]
    out_monsters: Option<PathBuf>,
    /// Write a row for each move that each monster used in each battle
    #[arg(long, value_name = "FILE", conflicts_with_all = ["variants", "matchups", "shard"])]
    out_moves: Option<PathBuf>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    options: Options,
}

impl Arguments {
    pub fn invocation(self, dialect: Option<Dialect>) -> Result<Invocation, Failure> {
        let format = if self.format == Format::Json { output::Format::Json } else { output::Format::Text };
        let (output, out_monsters, out_moves) =
            (Output { format, out: self.out.into_iter().collect() }, self.out_monsters, self.out_moves);
        self.options.invocation(Folder { path: self.folder, dialect }, &output, |study| Simulate {
            study,
            matchups: self.matchups.asked(),
            out_monsters,
            out_moves,
            tells: None,
        })
    }
}
