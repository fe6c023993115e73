//! The sheets of a cast: the monsters' base stats, and their moves' numbers.

use tiltyard_game::vocabulary::Kind;
use tiltyard_syntax::json;

use super::files::{Sort, declarations};
use super::vocabulary::{base_stats, monster, moves};
use crate::Input;
use crate::dialect::{Column, Row, Table};

pub fn tables(input: &Input) -> Vec<Table> {
    let stats = base_stats::BLOCK
        .keys
        .iter()
        .map(|key| Column { steps: vec![monster::BASE_STATS.name.into()], ..Column::of(key) });
    let numbers = [&moves::POWER, &moves::ACCURACY, &moves::PP, &moves::PRIORITY]
        .map(|key| Column { is_percent: key.name == moves::ACCURACY.name, ..Column::of(key) });
    let mut tables = Vec::from(
        [(Kind::Species, stats.collect()), (Kind::Move, numbers.into())].map(|(kind, columns)| Table {
            kind,
            columns,
            rows: Vec::new(),
            native_headings: &[],
        }),
    );
    for (file, id) in input.entry_ids() {
        let tree = json::rough_tree_of(input.files[file].1.text());
        for (kind, id, node) in Sort::of(&tree).into_iter().flat_map(|_| declarations(&id, &tree)) {
            if let Some(table) = tables.iter_mut().find(|table| table.kind == kind) {
                table.rows.push(Row::new(id, node.text_of(monster::NAME.name), file, node));
            }
        }
    }
    tables
}
