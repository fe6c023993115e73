//! The rows of a study's table.

use serde_json::{Map, Value};

/// No value is a list or an object.
pub type Row = Map<String, Value>;

/// The keys of some objects, flattened: `{"a": {"value": 1, "interval": [0, 2]}}` gives `a`, `a_low`
/// and `a_high`.
pub(crate) fn tidy_row<const N: usize>(objects: [Value; N]) -> Row {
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
