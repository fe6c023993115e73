//! `tiltyard spar`.

use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_project::setup::Folder;
use tiltyard_project::studies::Spar;

use super::Invocation;
use super::options::{Loadouts, Options};
use super::output::Output;
use crate::cli::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    /// The monster's species
    id: String,
    /// The setup's folder, which may also come first [default: .]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// What each monster brings
    #[arg(long, value_enum, default_value_t)]
    loadouts: Loadouts,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub fn invocation(self, dialect: Option<Dialect>) -> Result<Invocation, Failure> {
        let (species, path) = match self.folder {
            Some(second) if !second.exists() && PathBuf::from(&self.id).exists() => {
                (second.display().to_string(), self.id.into())
            }
            folder => (self.id, folder.unwrap_or(".".into())),
        };
        self.options.invocation(Folder { path, dialect }, &self.output, |study| Spar {
            study,
            species,
            loadouts: self.loadouts.into(),
        })
    }
}
