//! `tiltyard convert`.

use std::io::Write;
use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_project::authoring::Convert;
use tiltyard_project::setup::Folder;

use super::Saving;
use crate::cli::{Exit, Failure, Terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// The setup, in any dialect
    #[arg(value_name = "SRC")]
    source: PathBuf,
    /// The folder to write; it must be empty, or not exist
    #[arg(value_name = "DEST")]
    destination: PathBuf,
    #[command(flatten)]
    saving: Saving,
}

pub fn run(
    Arguments { source, destination, saving }: Arguments,
    dialect: Option<Dialect>,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    saving.run(
        &Convert { setup: Folder { path: source, dialect }.into(), destination },
        &Terminal::default(),
        out,
    )
}
