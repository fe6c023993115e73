//! The numbers of a kind of entry as a spreadsheet, and back.

mod cell;
mod error;
mod grid;
mod import;
mod record;

use std::collections::HashSet;

pub use error::{CellError, Conflict, SheetError};
pub use import::Import;
use record::Record;
use serde_json::Value;
use tiltyard_compile::dialect::Table;
use tiltyard_game::vocabulary::{Kind, plural};
use tiltyard_syntax::names::is_alike;

use crate::{Draft, Error};

const ID: &str = "id";
const NAME: &str = "name";
/// The heading of the column that holds each row's [`Record`].
const EXPORTED: &str = "exported";

impl Draft {
    /// With no two rows of one id, and no column that could be taken for one of a sheet's own.
    fn tables(&self) -> Vec<Table> {
        let mut tables = self.0.dialect.tables(&self.0);
        for table in &mut tables {
            let mut ids = HashSet::new();
            table.rows.retain(|row| ids.insert(row.id.clone()));
            for column in &mut table.columns {
                if [ID, NAME, EXPORTED].iter().any(|own| is_alike(own, &column.heading)) {
                    column.heading.insert_str(0, "base ");
                }
            }
        }
        tables
    }

    /// The kinds that have sheets, each with the word that asks for it.
    pub fn sheet_kinds(&self) -> Vec<(Kind, String)> {
        let word = |kind| match self.0.dialect.noun(kind) {
            noun if noun == Kind::Species.name() => "monsters".into(),
            noun => plural(noun),
        };
        self.tables().iter().map(|table| (table.kind, word(table.kind))).collect()
    }

    /// The headings and the rows.
    pub fn export(&self, kind: Kind) -> Result<Vec<Vec<Value>>, Error> {
        let no_sheet =
            || Error::NoSheet { known: self.sheet_kinds().into_iter().map(|(_, word)| word).collect() };
        let table = self.tables().into_iter().find(|table| table.kind == kind).ok_or_else(no_sheet)?;
        let own = table.columns.iter().map(|column| &*column.heading);
        let headings = [ID, NAME].into_iter().chain(own).chain([EXPORTED]).map(Value::from).collect();
        let rows = table.rows.iter().map(|row| {
            let record = Record::of(self.0.dialect.noun(kind), &table, row);
            let values = table.columns.iter().map(|column| column.get(row).clone());
            [&*row.id, &row.name]
                .map(Value::from)
                .into_iter()
                .chain(values)
                .chain([record.text().into()])
                .collect()
        });
        Ok(std::iter::once(headings).chain(rows).collect())
    }
}
