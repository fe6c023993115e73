//! Writes a study's result to the files that were asked for.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tiltyard_compile::dialect::team_text;
use tiltyard_compile::parts::has_ending;
use tiltyard_report::rows::Row;
use tiltyard_report::shell_line;
use tiltyard_report::writeup::Writeup;
use tiltyard_study::Conditions;

use super::OptionError;
use super::session::Session;
use crate::files::{self, Data};
use crate::outputs::{self, OutputKind, Target};
use crate::rows::{Encoding, FORMAT_VERSION, write_sheet};
use crate::{Context, Error};

/// Where a study's result goes, besides its answer.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Output {
    /// By their endings: a table as `.csv` or `.parquet`, a page as `.html`, or `.md`. They are written whole or not at all.
    pub files: Vec<PathBuf>,
    /// Refuses at once a study whose write-up will have no LCOV attached.
    pub needs_lcov: bool,
    /// Likewise one whose write-up will have no team as text.
    pub needs_team: bool,
    /// Leaves out the write-up's JSON and what only that shows, which can be most of a large study's memory. The table
    /// is then made only for `files`.
    pub omits_json: bool,
    /// The arguments that ask the command line for this study, which a page and a shard state.
    pub arguments: Vec<String>,
}

/// A form that only one study has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attachment {
    Lcov,
    Team,
    Patch,
    Player,
}

impl Attachment {
    fn kind(self) -> OutputKind {
        match self {
            Self::Lcov => OutputKind::Lcov,
            Self::Team => OutputKind::Team,
            Self::Patch => OutputKind::Patch,
            Self::Player => OutputKind::Player,
        }
    }
}

impl Output {
    /// Refuses, before a long study, what could not be written after it.
    pub(super) fn targets(
        &self,
        attachment: Option<Attachment>,
        session: &Session,
    ) -> Result<Vec<Target>, Error> {
        if self.needs_lcov && attachment != Some(Attachment::Lcov) {
            return Err(OptionError::NoLcov.into());
        }
        if self.needs_team && attachment != Some(Attachment::Team) {
            return Err(OptionError::NoTeam.into());
        }
        let usual = [OutputKind::Table, OutputKind::Markdown, OutputKind::Page];
        let kinds = || usual.into_iter().chain(attachment.map(Attachment::kind));
        let mut targets: Vec<Target> = Vec::new();
        for path in &self.files {
            let Some(kind) = kinds().find(|kind| kind.suits(path)) else {
                let allowed = kinds().flat_map(OutputKind::endings).copied().collect();
                return Err(OptionError::UnknownEnding { path: path.clone(), allowed }.into());
            };
            crate::rows::check_support(path)?;
            match targets.iter().find(|other| files::destination(other.path()) == files::destination(path)) {
                None => targets.push(session.target(path, kind)?),
                Some(other) if other.path().extension() == path.extension() => {}
                Some(_) => return Err(OptionError::SameFile(path.clone()).into()),
            }
        }
        Ok(targets)
    }

    pub(super) fn write(
        &self,
        targets: &[Target],
        writeup: &Writeup,
        game: &str,
        conditions: &Conditions,
        context: &Context,
    ) -> Result<(), Error> {
        let command = shell_line(["tiltyard"].into_iter().chain(self.arguments.iter().map(String::as_str)));
        let text = |text: String| Ok(Data::Bytes(text.into()));
        let data = targets.iter().map(Target::path).map(|path| match Encoding::of(path) {
            Some(encoding) => write_sheet(
                path,
                encoding,
                &stamped(writeup, conditions),
                json!({ "game": game, "conditions": conditions }),
            ),
            None if OutputKind::Markdown.suits(path) => text(writeup.document.to_markdown()),
            None if OutputKind::Page.suits(path) => text(writeup.document.to_html(&command)),
            None if has_ending(&path.to_string_lossy(), team_text::ENDING) => {
                text(writeup.team_text.clone().unwrap_or_default())
            }
            None => text(writeup.attachment.clone().unwrap_or_default()),
        });
        outputs::write(targets.iter().zip(data.collect::<Result<Vec<_>, _>>()?), context.host)
    }
}

/// Each row with the conditions that it does not give itself.
fn stamped(writeup: &Writeup, conditions: &Conditions) -> Vec<Row> {
    let [a, b] = conditions.ai.each_ref().map(|ai| ai.name());
    let stamps =
        [("seed", json!(conditions.seed)), ("ai", json!(if a == b { a } else { format!("{a},{b}") }))];
    let legality = conditions.legality().map(|(name, text)| (name, json!(text)));
    let stamps: Vec<_> =
        stamps.into_iter().chain(legality).chain([("format_version", json!(FORMAT_VERSION))]).collect();
    let mut rows = writeup.rows.clone();
    for row in rows.iter_mut().filter(|_| !writeup.is_wide) {
        stamps.iter().for_each(|(name, value)| _ = row.entry(*name).or_insert(value.clone()));
    }
    rows
}
