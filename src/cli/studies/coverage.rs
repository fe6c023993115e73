//! `tiltyard coverage`.

use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_project::setup::Folder;
use tiltyard_project::studies::Coverage;

use super::Order;
use super::options::{Matchups, Options};
use super::output::Output;
use crate::cli::Failure;

#[derive(clap::Args)]
#[command(mut_arg("precision", |it| it.hide(true)), mut_arg("measure", |it| it.hide(true)))]
#[command(mut_arg("count", |it| it.help("How many battles among saved teams, and as many among random ones [default: 2000]")))]
#[command(mut_arg("shard", |it| it.hide(true)))]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    #[command(flatten)]
    matchups: Matchups,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub fn order(self, dialect: Option<Dialect>) -> Result<Order, Failure> {
        self.options.order(Folder { path: self.folder, dialect }, &self.output, |study| Coverage {
            study,
            matchups: self.matchups.asked(),
        })
    }
}
