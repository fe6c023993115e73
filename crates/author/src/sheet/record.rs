//! What a row held when it was exported, as one cell's text: `v1 move snap power=19 pp=8 #5d0c9e1f`.
//!
//! It starts with a letter, and has only ASCII and none of the separators of CSV, so that no spreadsheet reads it as
//! anything but text. The checksum at its end shows up a "replace all" that has reached it.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use tiltyard_compile::dialect::{Row, Table};

const VERSION: u32 = 1;
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'=').add(b'"').add(b',').add(b';').add(b'|');

pub struct Record {
    /// What the dialect calls such an entry.
    pub noun: String,
    pub id: String,
    /// By heading. An empty cell has none.
    pub values: Map<String, Value>,
}

pub enum Unreadable {
    Damaged,
    LaterVersion(u32),
}

fn checksum(text: &str) -> String {
    Sha256::digest(text)[..4].iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Record {
    pub fn of(noun: &str, table: &Table, row: &Row) -> Self {
        let values = table.columns.iter().map(|column| (column.heading.clone(), column.get(row).clone()));
        Self {
            noun: noun.into(),
            id: row.id.clone(),
            values: values.filter(|(_, value)| !value.is_null()).collect(),
        }
    }

    pub fn text(&self) -> String {
        let escaped = |text: &str| utf8_percent_encode(text, ESCAPED).to_string();
        let mut text = format!("v{VERSION} {} {}", escaped(&self.noun), escaped(&self.id));
        for (heading, value) in &self.values {
            let value = value.as_str().map_or_else(|| value.to_string(), String::from);
            text += &format!(" {}={}", escaped(heading), escaped(&value));
        }
        format!("{text} #{}", checksum(&text))
    }

    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        let version = text.strip_prefix('v').and_then(|rest| rest.split(' ').next()?.parse().ok());
        if let Some(later) = version.filter(|&version| version > VERSION) {
            return Err(Unreadable::LaterVersion(later));
        }
        let plain = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let read = || {
            let (body, _) = text.rsplit_once(" #").filter(|&(body, sum)| checksum(body) == sum)?;
            let mut words = body.split(' ').skip(1);
            let (noun, id) = (plain(words.next()?), plain(words.next()?));
            let values = words.map(|word| {
                let (heading, value) = word.split_once('=')?;
                let value = plain(value);
                Some((plain(heading), value.parse().map_or_else(|_| value.into(), Value::Number)))
            });
            Some(Self { noun, id, values: values.collect::<Option<_>>()? })
        };
        read().ok_or(Unreadable::Damaged)
    }
}
