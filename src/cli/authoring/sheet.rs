//! `tiltyard export` and `import`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::Value;
use tiltyard_author::sheet;
use tiltyard_game::vocabulary::Kind;
use tiltyard_project::files::{self, Finder};
use tiltyard_report::findings::write_error;
use tiltyard_report::{csv_text, printable_lines, write_json};
use tiltyard_syntax::diagnostic::{counted, listed};
use tiltyard_syntax::source::{Content, MAX_FILE_BYTES};

use super::ask::Asker;
use super::{Saving, SetupFolder, admit};
use crate::cli::setup::build;
use crate::cli::{Exit, Failure, notice};

#[derive(clap::Args)]
pub struct Export {
    /// Whose numbers to write
    #[arg(value_parser = ["monsters", "moves"])]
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
    #[command(flatten)]
    setup: SetupFolder,
    #[command(flatten)]
    saving: Saving,
}

fn csv_name(text: &str) -> Result<PathBuf, &'static str> {
    if text.to_lowercase().ends_with(".csv") { Ok(text.into()) } else { Err("its name must end in .csv") }
}

pub fn export(it: &Export, out: &mut dyn Write) -> Result<Exit, Failure> {
    let ((_, draft), asker, kinds) = (it.setup.open()?, Asker::new(false), [Kind::Species, Kind::Move]);
    let ask = || {
        asker
            .need("`monsters` or `moves`")
            .and_then(|()| asker.select("Whose numbers?", ["monsters", "moves"], 0))
    };
    let kind = it.kind.as_deref().and_then(Kind::named).map_or_else(|| ask().map(|at| kinds[at]), Ok)?;
    // What cannot be read would be left out in silence.
    if draft.require_native().is_ok() {
        draft.clone().change_list(kind, |_| Ok(()))?;
    } else {
        build(draft.0.clone(), &[], &[])?;
    }
    let rows = sheet::export(&draft.catalog(), kind);
    if it.format == "json" {
        let objects = rows[1..]
            .iter()
            .map(|row| rows[0].iter().filter_map(Value::as_str).zip(row.iter().cloned()).collect::<Value>());
        return Ok(write_json(out, &serde_json::json!({ "rows": objects.collect::<Value>() }))
            .map(|()| Exit::Done)?);
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    let cell = |value: &Value| {
        value.as_str().map_or_else(
            || if value.is_null() { String::new() } else { value.to_string() },
            |text| csv_text(text).into(),
        )
    };
    rows.iter().try_for_each(|row| writer.write_record(row.iter().map(cell))).map_err(io::Error::other)?;
    let text = String::from_utf8_lossy(&writer.into_inner().map_err(io::Error::other)?).into_owned();
    match &it.out {
        // Without the mark, Excel reads UTF-8 as a legacy encoding.
        Some(path) => {
            files::pending(path, [if text.is_ascii() { "" } else { "\u{feff}" }, &text].concat().as_bytes())?
                .commit()?
        }
        None => out.write_all(printable_lines(&text).as_bytes())?,
    }
    Ok(Exit::Done)
}

pub fn import(it: &Import, out: &mut dyn Write) -> Result<Exit, Failure> {
    let (folder, before) = it.setup.open()?;
    let (path, mut draft) =
        (Asker::new(false).given(it.file.as_ref(), "a FILE", "Which CSV file?")?, before.clone());
    let imported = match files::read_file(path.as_ref())? {
        Content::TooLarge => Err(format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20)),
        content if content.text().contains('\0') => Err("it is not text; save the sheet as CSV".into()),
        content => draft.import(content.text()).map_err(|why| why.to_string()),
    };
    let imported =
        imported.map_err(|why| Failure::faults(|out| write_error(out, &format!("{path}: {why}"), None)))?;
    admit(&before, &draft).inspect_err(|_| {
        let formulas: Vec<_> =
            imported.cells.iter().filter(|(_, is_formula)| *is_formula).map(|(cell, _)| &**cell).collect();
        notice(&format!("the cells with new formulas are: {}", listed(formulas)));
    })?;
    imported.notes.iter().for_each(|note| notice(note));
    notice(&format!(
        "{} of {path} differ{}",
        counted(imported.cells.len(), "cell"),
        if imported.cells.len() == 1 { "s" } else { "" }
    ));
    it.saving.finish(&Finder::default().changes_between(&folder, &before.0, &draft.0), true, out)
}
