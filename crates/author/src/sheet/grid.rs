//! The cells of a CSV text, however a spreadsheet saved it.

use tiltyard_syntax::names::is_alike;

use super::{ID, SheetError};

/// One row of a sheet.
pub struct Line {
    /// From 1, as a spreadsheet counts.
    pub number: u64,
    pub cells: Vec<String>,
}

pub struct Grid {
    pub headings: Line,
    /// Those below the headings that are not blank.
    pub lines: Vec<Line>,
}

impl Line {
    /// Without the apostrophe that keeps a spreadsheet from running it.
    pub fn cell(&self, column: usize) -> &str {
        let text = self.cells.get(column).map_or("", String::as_str);
        let is_guarded = |rest: &&str| rest.trim_start().starts_with(['=', '+', '-', '@']);
        text.strip_prefix('\'').filter(is_guarded).unwrap_or(text)
    }

    /// Such as `C4`.
    pub fn name_of(&self, column: usize) -> String {
        let letters = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1))
            .map(|rest| char::from(b'A' + (rest % 26) as u8));
        format!("{}{}", letters.collect::<Vec<_>>().into_iter().rev().collect::<String>(), self.number)
    }
}

impl Grid {
    /// The headings are the first row with an `id` beside other cells, under whichever separator gives it one.
    pub fn parse(text: &str) -> Result<Self, SheetError> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        for separator in [b',', b';', b'\t', b'|'] {
            let mut reader = csv::ReaderBuilder::new()
                .delimiter(separator)
                .has_headers(false)
                .flexible(true)
                .from_reader(text.as_bytes());
            let mut number = 0;
            let mut lines = reader.records().flatten().map(|record| {
                // The reader skips empty lines, which a spreadsheet counts as rows.
                let rest = &text[record.position().map_or(0, |position| position.byte() as usize)..];
                number += 1 + rest.bytes().take_while(|&byte| byte == b'\n').count() as u64;
                Line { number, cells: record.iter().map(|cell| cell.trim().to_string()).collect() }
            });
            let has_id =
                |line: &Line| line.cells.len() > 1 && line.cells.iter().any(|cell| is_alike(cell, ID));
            if let Some(headings) = lines.find(has_id) {
                let lines = lines.filter(|line| line.cells.iter().any(|cell| !cell.is_empty())).collect();
                return Ok(Self { headings, lines });
            }
        }
        Err(SheetError::NoHeader)
    }

    /// The column with that heading, or else with one that differs only in case and punctuation.
    pub fn column(&self, heading: &str) -> Option<usize> {
        let all = &self.headings.cells;
        all.iter()
            .position(|own| own == heading)
            .or_else(|| all.iter().position(|own| is_alike(own, heading)))
    }
}
