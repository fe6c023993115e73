//! `tiltyard report`.

use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_project::setup::Folder;
use tiltyard_project::studies::Report;

use super::Order;
use super::options::Options;
use super::output::Output;
use crate::cli::Failure;

#[derive(clap::Args)]
#[command(mut_arg("count", |it| it.help("How many battles in each pairing of the rankings [default: enough for 1.4 points]")))]
#[command(mut_arg("shard", |it| it.hide(true)))]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Also search for the team that best beats the field
    #[arg(long)]
    exploit: bool,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub fn order(self, dialect: Option<Dialect>) -> Result<Order, Failure> {
        self.options.order(Folder { path: self.folder, dialect }, &self.output, |study| Report {
            study,
            exploit: self.exploit,
        })
    }
}
