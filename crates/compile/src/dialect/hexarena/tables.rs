//! The sheets of the books: every number of the characters' stages, the skills, the statuses and the traits.

use serde_json::Value;
use tiltyard_game::vocabulary::{Block, Kind, Shape};
use tiltyard_syntax::json::{self, Node};

use super::vocabulary::{Book, character, skill, stage};
use crate::Input;
use crate::catalog::items;
use crate::dialect::{Column, Row, Table};

/// No book has these, and a sheet that has them gives chances in percent.
const NATIVE_HEADINGS: &[&str] = &["hp", "pp", "priority", "hits", "critBonus", "ignoreDefense"];

pub fn tables(input: &Input) -> Vec<Table> {
    let table = |kind| {
        let book = Book::of(kind)?;
        let (block, mut rows) = (if book == Book::Cast { &stage::BLOCK } else { book.entry()? }, Vec::new());
        if let Some(file) = input.files.iter().position(|(path, _)| Book::named(path) == Some(book)) {
            let tree = json::rough_tree_of(input.files[file].1.text());
            let entries = tree.member(book.list()?.name).into_iter().flat_map(|list| list.node.items());
            rows.extend(entries.filter_map(|entry| rows_of(book, file, entry)).flatten());
        }
        let objects: Vec<_> = rows.iter().map(|row| &row.object).collect();
        let columns = columns(block, &objects, &[]);
        Some(Table { kind, columns, rows, native_headings: NATIVE_HEADINGS })
    };
    [Kind::Species, Kind::Move, Kind::Status, Kind::Ability].into_iter().filter_map(table).collect()
}

/// A character's numbers are in its stages, so each of those is a row.
fn rows_of(book: Book, file: usize, entry: &Node) -> Option<Vec<Row>> {
    let (id, name) = (entry.text_of(skill::ID.name)?, entry.text_of(skill::NAME.name));
    if book != Book::Cast {
        return Some(vec![Row::new(id.into(), name, file, entry)]);
    }
    let stages = entry.member(character::STAGES.name)?.node.items().iter().filter_map(|node| {
        Some(Row::new(format!("{id}/{}", node.text_of(stage::NAME.name)?), name, file, node))
    });
    Some(stages.collect())
}

/// One for each number of a block, and of each object inside it that one of `objects` has.
fn columns(block: &'static Block, objects: &[&Value], steps: &[String]) -> Vec<Column> {
    let mut all = Vec::new();
    for key in block.keys {
        let values: Vec<_> = objects.iter().map(|object| &object[key.name]).collect();
        let below = [steps, &[key.name.into()]].concat();
        match key.shape {
            Shape::Integer { .. } => {
                let path = below.join(".");
                let heading = path.strip_prefix(&format!("{}.", stage::STATS.name)).unwrap_or(&path).into();
                all.push(Column { heading, steps: steps.into(), ..Column::of(key) });
            }
            Shape::Block(inner) if values.iter().any(|value| value.is_object()) => {
                all.extend(columns(inner, &values, &below));
            }
            Shape::List(&Shape::Block(inner)) => {
                for at in 0..values.iter().map(|list| items(list).len()).max().unwrap_or(0) {
                    let nth: Vec<_> = values.iter().filter_map(|list| list.get(at)).collect();
                    all.extend(columns(inner, &nth, &[&below[..], &[at.to_string()]].concat()));
                }
            }
            _ => {}
        }
    }
    all
}
