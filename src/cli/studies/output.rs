//! Prints a study's answer.

use std::io::Write;
use std::path::PathBuf;

use tiltyard_project::Answer;
use tiltyard_project::studies::{self, Simulated};
use tiltyard_report::{printable_lines, summary, write_json};

use crate::cli::{Exit, Failure, notice};

#[derive(clap::Args)]
#[group(id = "output")]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub format: Format,
    /// Also write it to a file: a table as .csv or .parquet, a page as .html, or .md; may be repeated
    #[arg(long, value_name = "FILE")]
    pub out: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// For programs
    Json,
    /// For a pull request
    #[value(alias = "md")]
    Markdown,
    /// For coverage tools; `coverage` only
    Lcov,
    /// The team as Showdown's team builder exports it; `exploit` only
    Showdown,
}

impl Output {
    pub fn asked(&self) -> studies::Output {
        studies::Output {
            files: self.out.clone(),
            needs_lcov: self.format == Format::Lcov,
            omits_json: self.format != Format::Json,
            needs_team: self.format == Format::Showdown,
            arguments: Vec::new(),
        }
    }
}

impl Format {
    /// `files` are those that the request has written.
    pub fn show(self, answer: &Answer, files: &[PathBuf], out: &mut dyn Write) -> Result<Exit, Failure> {
        if let Answer::Simulate(simulated) = answer
            && let Simulated::One(one) = &**simulated
        {
            match self {
                Self::Text => summary::write(out, &one.game, &one.summary, &one.commands)?,
                Self::Json => write_json(out, &one.summary)?,
                Self::Markdown | Self::Lcov | Self::Showdown => {
                    return Err(Failure::usage("a simulation prints as `text` or `json`"));
                }
            }
        }
        let Some(writeup) = answer.writeup() else { return Ok(Exit::Done) };
        match self {
            Self::Text => writeup.document.write_text(out)?,
            Self::Json => write_json(out, &writeup.json)?,
            Self::Markdown => out.write_all(writeup.document.to_markdown().as_bytes())?,
            Self::Lcov => out.write_all(writeup.attachment.as_deref().unwrap_or_default().as_bytes())?,
            Self::Showdown => {
                let text = writeup
                    .team_text
                    .as_deref()
                    .ok_or_else(|| Failure::usage("only `exploit` prints a team"))?;
                out.write_all(printable_lines(text).as_bytes())?;
            }
        }
        out.flush()?;
        files.iter().for_each(|path| notice(&format!("wrote {}", path.display())));
        Ok(Exit::failing_if(writeup.failed))
    }
}
