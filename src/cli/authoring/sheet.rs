//! `tiltyard export` and `import`.

use std::io::Write;
use std::path::PathBuf;

use serde_json::Value;
use tiltyard_compile::dialect::Dialect;
use tiltyard_project::authoring::ask::Asker;
use tiltyard_project::authoring::{self, Sheet};
use tiltyard_report::{printable_lines, write_json};
use tiltyard_syntax::diagnostic::listed;

use super::{Saving, SetupFolder, kind_name};
use crate::cli::{Exit, Failure, Terminal};

#[derive(clap::Args)]
pub struct Export {
    /// Whose numbers to write: monsters or moves. In hexarena: cast, skills, statuses or traits
    #[arg(value_parser = kind_name)]
    kind: Option<String>,
    /// Write them to this .csv file, instead of printing them
    #[arg(long, value_name = "FILE", value_parser = csv_name)]
    out: Option<PathBuf>,
    /// How to print them
    #[arg(long, value_parser = ["csv", "json"], default_value = "csv", conflicts_with = "out")]
    format: String,
    #[command(flatten)]
    setup: SetupFolder,
}

#[derive(clap::Args)]
pub struct Import {
    /// A sheet like one that `export` writes, with any of its rows and columns
    #[arg(value_name = "FILE")]
    file: Option<String>,
    /// Take the sheet's value where the game has changed too since the export
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    setup: SetupFolder,
    #[command(flatten)]
    saving: Saving,
}

fn csv_name(text: &str) -> Result<PathBuf, &'static str> {
    if text.to_lowercase().ends_with(".csv") { Ok(text.into()) } else { Err("its name must end in .csv") }
}

pub fn export(arguments: Export, dialect: Option<Dialect>, out: &mut dyn Write) -> Result<Exit, Failure> {
    let (setup, terminal) = (arguments.setup.read_to_show(dialect)?, Terminal::asking(false));
    let kind = match arguments.kind.as_deref().and_then(|text| setup.draft().kind_named(text)) {
        Some(kind) => kind,
        None => {
            let (asker, kinds) = (Asker::new(&terminal), setup.draft().sheet_kinds());
            let words = || kinds.iter().map(|(_, word)| word.as_str());
            asker.need(&format!("one of {}", listed(words())))?;
            kinds[asker.select("Whose numbers?", words(), 0)?].0
        }
    };
    let request = authoring::Export { setup: setup.into(), kind, out: arguments.out };
    let Sheet { rows, csv, .. } = tiltyard_project::run(&request, &terminal)?;
    if arguments.format == "json" {
        let objects = rows[1..]
            .iter()
            .map(|row| rows[0].iter().filter_map(Value::as_str).zip(row.iter().cloned()).collect::<Value>());
        write_json(out, &serde_json::json!({ "rows": objects.collect::<Value>() }))?;
    } else if request.out.is_none() {
        out.write_all(printable_lines(&csv).as_bytes())?;
    }
    Ok(Exit::Done)
}

pub fn import(
    Import { file, overwrite, setup, saving }: Import,
    dialect: Option<Dialect>,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    let (setup, terminal) = (setup.read(dialect)?.into(), Terminal::asking(false));
    let file = Asker::new(&terminal).given(file, "a FILE", "Which CSV file?")?.into();
    saving.finish(
        &tiltyard_project::run(&authoring::Import { setup, file, overwrite }, &terminal)?,
        true,
        out,
    )
}
