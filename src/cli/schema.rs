//! `tiltyard schema`.

use std::io::Write;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use tiltyard_project::manual::Schemas;
use tiltyard_report::manual::schemas;
use tiltyard_report::write_json;

use super::{Exit, Failure, Terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// The kind of file [default: all of them, in one object]
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(schemas().into_iter().map(|schema| schema.name)))]
    kind: Option<String>,
    /// Write each as KIND.schema.json in this folder, instead of printing it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A schema is always JSON
    #[arg(long, value_parser = ["json"])]
    format: Option<String>,
}

pub fn run(Arguments { kind, out: folder, .. }: Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let request = Schemas { kind, out: folder };
    let schemas = tiltyard_project::run(&request, &Terminal::default())?;
    match (&request.out, &request.kind) {
        (Some(_), _) => {}
        (None, Some(_)) => schemas.values().try_for_each(|schema| write_json(out, schema))?,
        (None, None) => write_json(out, &schemas)?,
    }
    Ok(Exit::Done)
}
