//! Text for a terminal.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};

/// Replaces each character that a terminal would obey, or that reorders a line, with one that it shows.
pub fn printable(text: &str) -> String {
    let shown = |character: char| match character {
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(character)).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(shown).collect()
}

/// The same, but for tabs, line ends and a byte-order mark, which a patch or an excerpt needs.
pub fn printable_lines(text: &str) -> String {
    const KEPT: [char; 4] = ['\t', '\r', '\n', '\u{feff}'];
    let pieces = text.split_inclusive(KEPT).map(|piece| {
        let plain = piece.trim_end_matches(KEPT);
        printable(plain) + &piece[plain.len()..]
    });
    pieces.collect()
}

/// The same as [`printable`], without the two other characters that XML has no way to write.
pub(crate) fn xml_text(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// Numbers the repeats of a name, for a format whose readers keep only one thing of each name.
#[derive(Default)]
pub(crate) struct UniqueNames(HashMap<String, usize>);

impl UniqueNames {
    pub fn of(&mut self, mut name: String) -> String {
        loop {
            let uses = self.0.entry(name.clone()).or_default();
            *uses += 1;
            if *uses == 1 {
                return name;
            }
            name = format!("{name} ({uses})");
        }
    }
}

/// A spreadsheet runs a CSV cell that starts like a formula; an apostrophe keeps it text.
pub fn csv_text(text: &str) -> Cow<'_, str> {
    let is_formula =
        text.starts_with(['\t', '\r', '\n']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}").into() } else { text.into() }
}

/// A name for a table or a heading: printable, and cut if it is long.
pub fn short(name: &str) -> String {
    match name.char_indices().nth(60) {
        Some((cut, _)) => printable(&name[..cut]) + "…",
        None => printable(name),
    }
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

pub fn write_json(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}
