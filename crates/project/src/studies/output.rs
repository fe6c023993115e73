//! Writes a study's result to the files that were asked for.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::json;
use tiltyard_compile::parts::DataFile;
use tiltyard_report::rows::Row;
use tiltyard_report::shell_line;
use tiltyard_report::writeup::Writeup;
use tiltyard_study::Conditions;

use super::OptionError;
use crate::files::{self, PendingFile};
use crate::rows::{Encoding, FORMAT_VERSION, write_sheet};
use crate::{Context, Error};

const PAGES: [&str; 2] = ["html", "htm"];

/// Where a study's result goes, besides its answer.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Output {
    /// By their endings: a table as `.csv` or `.parquet`, a page as `.html`, or `.md`. They are written whole or not at all.
    pub files: Vec<PathBuf>,
    /// Refuses at once a study whose write-up will have no LCOV attached.
    pub needs_lcov: bool,
    /// The arguments that ask the command line for this study, which a page and a shard state.
    pub arguments: Vec<String>,
}

/// A form that only one study has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attachment {
    Lcov,
    Team,
    Patch,
}

impl Attachment {
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Lcov => &["lcov", "info"],
            Self::Team => &["json"],
            Self::Patch => &["patch", "diff"],
        }
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn check_not_a_setup_file(path: &Path) -> Result<(), OptionError> {
    if path.file_name().and_then(|name| DataFile::named(name.to_str()?)).is_some() {
        return Err(OptionError::SetupFileName(path.into()));
    }
    Ok(())
}

impl Output {
    /// Refuses, before a long study, what could not be written after it.
    pub(super) fn check(&self, attachment: Option<Attachment>) -> Result<(), Error> {
        if self.needs_lcov && attachment != Some(Attachment::Lcov) {
            return Err(OptionError::NoLcov.into());
        }
        let allowed =
            [&Encoding::ENDINGS[..], &["md"], &PAGES, attachment.map_or(&[], Attachment::extensions)]
                .concat();
        for path in &self.files {
            if !allowed.contains(&&*extension(path)) {
                return Err(OptionError::UnknownEnding { path: path.clone(), allowed }.into());
            }
            check_not_a_setup_file(path)?;
            crate::rows::check_support(path)?;
            PendingFile::create(path)?;
        }
        Ok(())
    }

    pub(super) fn write(
        &self,
        writeup: &Writeup,
        game: &str,
        conditions: &Conditions,
        context: &Context,
    ) -> Result<(), Error> {
        if !self.files.is_empty() {
            context.host.before_writing()?;
        }
        let command = shell_line(["tiltyard"].into_iter().chain(self.arguments.iter().map(String::as_str)));
        let files = self.files.iter().map(|path| match (Encoding::of(path), &*extension(path)) {
            (Some(encoding), _) => write_sheet(
                path,
                encoding,
                &stamped(writeup, conditions),
                json!({ "game": game, "conditions": conditions }),
            ),
            (_, "md") => files::pending(path, writeup.document.to_markdown().as_bytes()),
            (_, other) if PAGES.contains(&other) => {
                files::pending(path, writeup.document.to_html(&command).as_bytes())
            }
            _ => files::pending(path, writeup.attachment.as_deref().unwrap_or_default().as_bytes()),
        });
        let files = files.collect::<Result<Vec<_>, _>>()?;
        context.check_cancelled()?;
        Ok(files.into_iter().try_for_each(PendingFile::commit)?)
    }
}

/// Each row with the conditions that it does not give itself.
fn stamped(writeup: &Writeup, conditions: &Conditions) -> Vec<Row> {
    let [a, b] = conditions.ai.map(|level| level.name());
    let stamps = [
        ("seed", json!(conditions.seed)),
        ("ai", json!(if a == b { a } else { format!("{a},{b}") })),
        ("format_version", json!(FORMAT_VERSION)),
    ];
    let mut rows = writeup.rows.clone();
    for row in rows.iter_mut().filter(|_| !writeup.is_wide) {
        stamps.iter().for_each(|(name, value)| _ = row.entry(*name).or_insert(value.clone()));
    }
    rows
}
