//! The sheets of a cast: the monsters' base stats, and their moves' numbers.

use tiltyard_game::vocabulary::Kind;

use super::files::parts;
use super::vocabulary::{base_stats, monster, moves};
use super::wrapping::{Entry, entries_of};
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
        for Entry { id, sort, node } in entries_of(&id, input.files[file].1.text()) {
            for (kind, id, node) in [(sort.kind(), id.clone(), &node)].into_iter().chain(parts(&id, &node)) {
                if let Some(table) = tables.iter_mut().find(|table| table.kind == kind) {
                    table.rows.push(Row::new(id, node.text_of(monster::NAME.name), file, node));
                }
            }
        }
    }
    tables
}
