//! `tiltyard bout`.

use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_project::setup::Folder;
use tiltyard_project::studies::Bout;

use super::Invocation;
use super::options::{Matchups, Options};
use super::output::Output;
use crate::cli::Failure;

#[derive(clap::Args)]
#[command(mut_arg("ai", |option| option.help("The two AIs, or one to set against first-usable [default: expert,normal]")))]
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
    pub fn invocation(self, dialect: Option<Dialect>) -> Result<Invocation, Failure> {
        self.options.invocation(Folder { path: self.folder, dialect }, &self.output, |study| Bout {
            study,
            matchups: self.matchups.asked(),
        })
    }
}
