//! `tiltyard meta`.

use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_project::setup::Folder;
use tiltyard_project::studies::Meta;

use super::Invocation;
use super::options::Options;
use super::output::Output;
use crate::cli::Failure;

#[derive(clap::Args)]
#[command(mut_arg("count", |option| option.help("How many battles measure each species [default: by the size of the game]")))]
#[command(mut_arg("measure", |option| option.hide(true)))]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub fn invocation(self, dialect: Option<Dialect>) -> Result<Invocation, Failure> {
        self.options.invocation(Folder { path: self.folder, dialect }, &self.output, |study| Meta { study })
    }
}
