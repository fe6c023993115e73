//! Each study's result in all its forms, one file for each study.

mod bout;
mod campaign;
mod cases;
mod coverage;
mod diff;
mod exploit;
mod findings;
mod habits;
mod lcov;
mod matrix;
mod metagame;
mod orders;
mod phrases;
mod report;
mod spar;
mod stalls;
mod sweep;
mod training;
mod tune;
mod verdicts;
mod weigh;

pub use cases::side_by_side;
use serde::Serialize;
use serde_json::Value;
pub(crate) use stalls::stalls;
use tiltyard_study::statistics::Measure;

use crate::Commands;
use crate::document::{Block, Document};
use crate::rows::Row;

/// What a write-up needs besides the figures.
pub struct Writer {
    /// The game's name.
    pub game: String,
    pub commands: Commands,
    /// What tables and plots lead with.
    pub measure: Measure,
    /// Whether anybody will read the write-up's JSON.
    pub needs_json: bool,
    /// The same of its rows.
    pub needs_rows: bool,
}

#[derive(Debug, Default)]
pub struct Writeup {
    pub json: Value,
    pub document: Document,
    pub rows: Vec<Row>,
    /// Whether the rows are a square for a spreadsheet, which takes no other columns.
    pub is_wide: bool,
    /// The few figures by which variants are compared.
    pub headlines: Vec<(String, String)>,
    /// A form that only this study has: LCOV, a team file, a patch or a player.
    pub attachment: Option<String>,
    /// The team that it found, in the form that Showdown exports.
    pub team_text: Option<String>,
    /// Whether a gate failed, a target was missed, or a point could not run.
    pub failed: bool,
}

impl Writer {
    fn writeup(&self, topic: &str, result: &impl Serialize, blocks: Vec<Block>) -> Writeup {
        let document = Document { title: format!("{}: {topic}", self.game), blocks };
        let json = if self.needs_json { plain(result) } else { Value::Null };
        Writeup { json, document, ..Writeup::default() }
    }
}

fn plain(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}
