//! `export` and `import`.

use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_game::vocabulary::Kind;
use tiltyard_report::csv_text;
use tiltyard_syntax::diagnostic::{counted, listed};
use tiltyard_syntax::json;
use tiltyard_syntax::source::Content;

use super::{AuthoringError, Changes, check_draft};
use crate::files::Data;
use crate::outputs::{self, OutputKind, Target};
use crate::setup::Source;
use crate::studies::OptionError;
use crate::{Context, Error, Job, files};

/// Gives the numbers of a kind of entry as a sheet.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Export {
    /// The game.
    pub setup: Source,
    /// [`Kind::Species`] or [`Kind::Move`], or any other kind that the game's dialect has a sheet of.
    pub kind: Kind,
    /// Also writes the sheet to this CSV file.
    #[serde(default)]
    pub out: Option<PathBuf>,
}

/// Takes the numbers that were changed in a sheet since it was exported.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Import {
    /// The game.
    pub setup: Source,
    /// A CSV file like one that [`Export`] writes, with any of its rows and columns.
    pub file: PathBuf,
    /// Takes the sheet's value where the game has changed too. Without it, that is refused.
    pub overwrite: bool,
}

/// The numbers of a kind of entry.
#[derive(Debug)]
#[non_exhaustive]
pub struct Sheet {
    /// The headings, and then one for each entry.
    pub rows: Vec<Vec<Value>>,
    /// The same as CSV, in which no text can be taken for a spreadsheet's formula.
    pub csv: String,
}

impl Job for Export {
    type Answer = Sheet;

    fn run(&self, context: &Context) -> Result<Sheet, Error> {
        if let Some(path) =
            self.out.as_ref().filter(|path| !path.to_string_lossy().to_lowercase().ends_with(".csv"))
        {
            return Err(OptionError::UnknownEnding { path: path.clone(), allowed: vec!["csv"] }.into());
        }
        let setup = self.setup.snapshot()?;
        let draft = setup.draft();
        let rows = draft.export(self.kind)?;
        // What cannot be read would be left out in silence.
        if draft.require_native().is_ok() {
            draft.clone().change_list(self.kind, |_| Ok(()))?;
        } else {
            for (path, _) in draft.0.files.iter().filter(|(path, content)| {
                !draft.0.is_team_text(path) && json::tree_of(content.text()).is_none()
            }) {
                context.host.note(&format!("{path} is not JSON, so the sheet may lack what it holds"));
            }
        }
        let csv = as_csv(&rows)?;
        if let Some(path) = &self.out {
            // Without the mark, Excel reads UTF-8 as a legacy encoding.
            let text = [if csv.is_ascii() { "" } else { "\u{feff}" }, &csv].concat();
            let folder = setup.folder().map(|folder| &*folder.path);
            let target = Target::new(path, OutputKind::Sheet, folder.as_slice())?;
            outputs::write([(&target, Data::Bytes(text.into()))], context.host)?;
        }
        Ok(Sheet { rows, csv })
    }
}

fn as_csv(rows: &[Vec<Value>]) -> io::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let cell = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => csv_text(text).into(),
        other => other.to_string(),
    };
    rows.iter().try_for_each(|row| writer.write_record(row.iter().map(cell)))?;
    Ok(String::from_utf8_lossy(&writer.into_inner().map_err(io::Error::other)?).into_owned())
}

impl Job for Import {
    type Answer = Changes;

    fn run(&self, context: &Context) -> Result<Changes, Error> {
        let (setup, host, path) = (self.setup.snapshot()?, context.host, self.file.clone());
        let mut draft = setup.draft().clone();
        let mut imported = match files::read_file(&path)? {
            Content::TooLarge => Err(AuthoringError::SheetTooLarge(path)),
            content if content.text().contains('\0') => Err(AuthoringError::SheetNotText(path)),
            content => draft.import(content.text()).map_err(|cause| AuthoringError::BadSheet { path, cause }),
        }?;
        if !self.overwrite && !imported.conflicts.is_empty() {
            let (conflict, path) = (Box::new(imported.conflicts.remove(0)), self.file.clone());
            imported.conflicts.iter().for_each(|other| host.note(&format!("{}: {other}", path.display())));
            return Err(AuthoringError::SheetConflict { path, conflict }.into());
        }
        check_draft(setup.draft(), &draft, host).inspect_err(|_| {
            let formulas: Vec<_> = imported
                .cells
                .iter()
                .filter(|(_, is_formula)| *is_formula)
                .map(|(cell, _)| &**cell)
                .collect();
            if !formulas.is_empty() {
                host.note(&format!("the cells with new formulas are: {}", listed(formulas)));
            }
        })?;
        imported
            .conflicts
            .iter()
            .for_each(|conflict| host.note(&format!("{conflict}; the sheet's is taken")));
        imported.notes.iter().chain(&draft.describe_edit(setup.draft())).for_each(|note| host.note(note));
        let count = imported.cells.len();
        host.note(&format!(
            "{} of {} differ{}",
            counted(count, "cell"),
            self.file.display(),
            if count == 1 { "s" } else { "" }
        ));
        Ok(Changes::between(&setup, &draft))
    }
}
