//! `tiltyard schema`.

use std::io::Write;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use serde_json::{Map, Value};
use tiltyard_project::files;
use tiltyard_report::manual::schemas;
use tiltyard_report::write_json;

use super::{Exit, Failure};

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

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let wanted = schemas()
        .into_iter()
        .filter(|schema| arguments.kind.as_ref().is_none_or(|kind| kind.eq_ignore_ascii_case(&schema.name)));
    let schemas: Map<_, _> = wanted.map(|schema| (schema.name.clone(), schema.to_json())).collect();
    match (&arguments.out, &arguments.kind) {
        (Some(folder), _) => {
            files::create_folder(folder)?;
            for (name, schema) in &schemas {
                files::rewrite(&folder.join(format!("{name}.schema.json")), &format!("{schema:#}\n"))?
                    .commit()?;
            }
        }
        (None, Some(_)) => schemas.values().try_for_each(|schema| write_json(out, schema))?,
        (None, None) => write_json(out, &Value::Object(schemas))?,
    }
    Ok(Exit::Done)
}
