//! The numbers of one kind of entry as its own files have them, for a spreadsheet.

use serde_json::Value;
use tiltyard_game::vocabulary::{Key, Kind, Presence, Shape, Unit};
use tiltyard_syntax::json::Node;

pub struct Table {
    pub kind: Kind,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// Headings of native sheets whose numbers are in other units than this table's.
    pub native_headings: &'static [&'static str],
}

pub struct Column {
    pub heading: String,
    /// The keys and positions from a row's object down to the object that holds the value.
    pub steps: Vec<String>,
    /// The value's key there.
    pub key: String,
    pub shape: &'static Shape,
    pub presence: Presence,
    /// Whether `90%` is 90.
    pub is_percent: bool,
}

pub struct Row {
    /// Unique in the table.
    pub id: String,
    pub name: String,
    /// Its file's position in the input.
    pub file: usize,
    /// Where its object begins in that file.
    pub start: u32,
    pub object: Value,
}

impl Column {
    /// Of a key of the row's own object.
    pub fn of(key: &'static Key) -> Self {
        Self {
            heading: key.name.into(),
            steps: Vec::new(),
            key: key.name.into(),
            shape: &key.shape,
            presence: key.presence,
            is_percent: matches!(key.shape, Shape::Formula { unit: Unit::Percent, .. }),
        }
    }

    /// The JSON pointer of the object that holds its value.
    pub fn holder(&self) -> String {
        self.steps.iter().map(|step| format!("/{step}")).collect()
    }

    /// `null` where none is written.
    pub fn get<'a>(&self, row: &'a Row) -> &'a Value {
        row.object.pointer(&self.holder()).map_or(&Value::Null, |holder| &holder[&self.key])
    }
}

impl Row {
    /// Without a name of its own, it has its id for one.
    pub fn new(id: String, name: Option<&str>, file: usize, node: &Node) -> Self {
        let name = name.filter(|name| !name.trim().is_empty()).unwrap_or(&id).into();
        Self { id, name, file, start: node.span.start, object: node.to_plain() }
    }
}
