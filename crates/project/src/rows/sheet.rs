//! The table of a study, whose columns are the keys of its rows.

use std::path::Path;

use serde_json::Value;
use tiltyard_frames::{Cells, Column};
use tiltyard_report::rows::Row;

use super::{Encoding, Writer};
use crate::files::{Data, Error};

pub fn write_sheet(path: &Path, encoding: Encoding, rows: &[Row], metadata: Value) -> Result<Data, Error> {
    in_columns(rows, encoding, |frame| {
        let mut writer = Writer::create(path, encoding, frame, metadata)?;
        writer.write(frame)?;
        writer.finish()
    })
}

/// Lends the rows of a write-up as the columns that a Parquet file of them has.
pub fn with_columns<T>(rows: &[Row], work: impl FnOnce(&[Column]) -> T) -> T {
    in_columns(rows, Encoding::Parquet, work)
}

fn in_columns<T>(rows: &[Row], encoding: Encoding, work: impl FnOnce(&[Column]) -> T) -> T {
    // A row that lacks columns, as a failed point does, must not set their order.
    let fullest = rows.iter().rev().max_by_key(|row| row.len());
    let names: Row =
        fullest.into_iter().chain(rows).flat_map(Row::keys).map(|name| (name.clone(), Value::Null)).collect();
    let columns = names.keys().map(|name| {
        column(
            encoding,
            name,
            &rows.iter().map(|row| row.get(name).filter(|cell| !cell.is_null())).collect::<Vec<_>>(),
        )
    });
    work(&columns.collect::<Vec<_>>())
}

/// Of the narrowest type that holds all its cells.
fn column<'a>(encoding: Encoding, name: &'a str, cells: &[Option<&'a Value>]) -> Column<'a> {
    fn all<T>(cells: &[Option<&Value>], read: fn(&Value) -> Option<T>) -> Option<Vec<Option<T>>> {
        cells.iter().flatten().next()?;
        cells.iter().map(|cell| cell.map_or(Some(None), |cell| read(cell).map(Some))).collect()
    }
    let text = |cell: &'a Value| cell.as_str().map_or(cell.to_string().into(), |text| encoding.guarded(text));
    let cells = match (all(cells, Value::as_i64), all(cells, Value::as_f64), all(cells, Value::as_bool)) {
        (Some(integers), ..) => Cells::Integers(integers),
        (_, Some(numbers), _) => Cells::Numbers(numbers),
        (.., Some(truths)) => Cells::Booleans(truths),
        _ => Cells::Texts(cells.iter().map(|cell| cell.map(text)).collect()),
    };
    Column { name: encoding.guarded(name), cells }
}
