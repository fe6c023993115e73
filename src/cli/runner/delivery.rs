//! Prints a study's result, and writes it to the files that were asked for.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;
use tiltyard_compile::parts::DataFile;
use tiltyard_project::files::{self, PendingFile};
use tiltyard_project::rows::{Encoding, FORMAT_VERSION, write_sheet};
use tiltyard_report::rows::Row;
use tiltyard_report::writeup::Writeup;
use tiltyard_report::{shell_line, write_json};
use tiltyard_study::Conditions;

use crate::cli::simulate::catch_signals;
use crate::cli::{Failure, notice, shard};

#[derive(clap::Args)]
#[group(id = "delivery")]
#[command(next_help_heading = "Output")]
pub struct Delivery {
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Also write it to a file: a table as .csv or .parquet, a page as .html, or .md; may be repeated
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For people
    Text,
    /// For programs
    Json,
    /// For a pull request
    #[value(alias = "md")]
    Markdown,
    /// For coverage tools; `coverage` only
    Lcov,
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

const PAGES: [&str; 2] = ["html", "htm"];

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Delivery {
    pub fn plain(format: crate::cli::Format, out: Vec<PathBuf>) -> Self {
        Self { format: if format == crate::cli::Format::Json { Format::Json } else { Format::Text }, out }
    }

    /// Refuses, before a long study, what could not be written after it.
    pub fn check(&self, attachment: Option<Attachment>) -> Result<(), Failure> {
        if self.format == Format::Lcov && attachment != Some(Attachment::Lcov) {
            return Err(Failure::usage(
                "`--format lcov` is for the coverage of one setup, without variants or match-ups",
            ));
        }
        let known =
            [&["csv", "parquet", "md"][..], &PAGES, attachment.map_or(&[], Attachment::extensions)].concat();
        for path in &self.out {
            if !known.contains(&&*extension(path)) {
                return Err(Failure::usage(format!(
                    "cannot write {}: its name must end in .{}",
                    path.display(),
                    known.join(", .")
                )));
            }
            if path.file_name().and_then(|name| DataFile::named(name.to_str()?)).is_some() {
                return Err(Failure::usage(format!(
                    "cannot write {}: a setup's own file has that name",
                    path.display()
                )));
            }
            PendingFile::create(path)?;
        }
        Ok(())
    }

    pub fn hand_over(
        &self,
        writeup: &Writeup,
        game: &str,
        conditions: &Conditions,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let attachment = writeup.attachment.as_deref().unwrap_or_default();
        if !self.out.is_empty() {
            // The files are whole or absent, even if the run is interrupted now.
            catch_signals()?;
        }
        let files = self.out.iter().map(|path| match (Encoding::of(path), &*extension(path)) {
            (Some(encoding), _) => write_sheet(
                path,
                encoding,
                &stamped(writeup, conditions),
                json!({ "game": game, "conditions": conditions }),
            ),
            (_, "md") => files::pending(path, writeup.document.to_markdown().as_bytes()),
            (_, other) if PAGES.contains(&other) => {
                files::pending(path, writeup.document.to_html(&invocation()).as_bytes())
            }
            _ => files::pending(path, attachment.as_bytes()),
        });
        files.collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(PendingFile::commit)?;
        match self.format {
            Format::Text => writeup.document.write_text(out)?,
            Format::Json => write_json(out, &writeup.json)?,
            Format::Markdown => out.write_all(writeup.document.to_markdown().as_bytes())?,
            Format::Lcov => out.write_all(attachment.as_bytes())?,
        }
        out.flush()?;
        self.out.iter().for_each(|path| notice(&format!("wrote {}", path.display())));
        Ok(())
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

/// The command line, without the option that changes no result.
fn invocation() -> String {
    let typed = || std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let mut words = shard::merged_command().unwrap_or_else(typed);
    words.retain(|word| !word.starts_with("--threads="));
    while let Some(at) = words.iter().position(|word| word == "--threads") {
        words.drain(at..words.len().min(at + 2));
    }
    shell_line(["tiltyard"].into_iter().chain(words.iter().map(String::as_str)))
}
