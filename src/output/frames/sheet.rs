//! The table of a study, whose columns are the keys of its rows.

use std::path::Path;

use polars::prelude::{Column, DataFrame};
use serde_json::{Map, Value};

use super::{Encoding, Writer};
use crate::workspace::{Error, PendingFile};

/// No value is a list or an object.
pub type Row = Map<String, Value>;

/// The keys of some objects, flattened: `{"a": {"value": 1, "interval": [0, 2]}}` gives `a`, `a_low`
/// and `a_high`.
pub fn tidy_row<const N: usize>(objects: [Value; N]) -> Row {
    fn add(row: &mut Row, name: &str, value: Value) {
        let under = |key: &str| [name, key].join(if name.is_empty() || key.is_empty() { "" } else { "_" });
        let Value::Object(members) = value else {
            let texts = value
                .as_array()
                .map(|items| items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(","));
            row.insert(name.into(), texts.map_or(value, Value::from));
            return;
        };
        for (key, value) in members {
            match &*key {
                "value" => add(row, &under(""), value),
                "interval" => {
                    row.extend([(under("low"), value[0].clone()), (under("high"), value[1].clone())])
                }
                _ => add(row, &under(&key), value),
            }
        }
    }
    let mut row = Row::new();
    objects.into_iter().for_each(|object| add(&mut row, "", object));
    row
}

pub fn write_sheet(
    path: &Path,
    encoding: Encoding,
    rows: &[Row],
    metadata: Value,
) -> Result<PendingFile, Error> {
    // A row that lacks columns, as a failed point does, must not set their order.
    let fullest = rows.iter().rev().max_by_key(|row| row.len());
    let names: Row =
        fullest.into_iter().chain(rows).flat_map(Row::keys).map(|name| (name.clone(), Value::Null)).collect();
    let columns = names.keys().map(|name| {
        column(
            encoding,
            name,
            &rows.iter().map(|row| row.get(name).filter(|it| !it.is_null())).collect::<Vec<_>>(),
        )
    });
    let frame = DataFrame::new(rows.len(), columns.collect());
    let mut writer = Writer::create(path, encoding, frame.clone(), metadata)?;
    writer.write(frame)?;
    writer.finish()
}

/// Of the narrowest type that holds all its cells.
fn column(encoding: Encoding, name: &str, cells: &[Option<&Value>]) -> Column {
    fn all<T>(cells: &[Option<&Value>], read: fn(&Value) -> Option<T>) -> Option<Vec<Option<T>>> {
        cells.iter().flatten().next()?;
        cells.iter().map(|cell| cell.map_or(Some(None), |cell| read(cell).map(Some))).collect()
    }
    let name = encoding.guarded(name).as_ref().into();
    match (all(cells, Value::as_i64), all(cells, Value::as_f64), all(cells, Value::as_bool)) {
        (Some(integers), ..) => Column::new(name, integers),
        (_, Some(numbers), _) => Column::new(name, numbers),
        (.., Some(truths)) => Column::new(name, truths),
        _ => {
            let text =
                |cell: &Value| cell.as_str().map_or(cell.to_string(), |text| encoding.guarded(text).into());
            Column::new(name, cells.iter().map(|cell| cell.map(text)).collect::<Vec<_>>())
        }
    }
}
