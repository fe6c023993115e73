//! The sheets of native files: the species' base stats, and the moves' numbers.

use tiltyard_game::vocabulary::keys::{moves, species};
use tiltyard_game::vocabulary::{Key, Kind, Presence, Shape};
use tiltyard_syntax::json;

use crate::Input;
use crate::catalog::Catalog;
use crate::dialect::{Column, Row, Table};
use crate::parts::DataFile;

static MOVE_KEYS: [&Key; 8] = [
    &moves::POWER,
    &moves::ACCURACY,
    &moves::PP,
    &moves::COOLDOWN,
    &moves::PRIORITY,
    &moves::HITS,
    &moves::CRIT_BONUS,
    &moves::IGNORE_DEFENSE,
];

pub fn tables(input: &Input) -> Vec<Table> {
    let catalog = Catalog::new(input);
    let stats = catalog.ids(Kind::Stat).map(|id| Column {
        heading: id.into(),
        steps: vec![species::BASE_STATS.name.into()],
        key: id.into(),
        shape: &Shape::Amount,
        presence: Presence::Required,
        is_percent: false,
    });
    let numbers = MOVE_KEYS.map(|key| {
        let column = Column::of(key);
        Column { is_percent: column.is_percent || key.name == moves::ACCURACY.name, ..column }
    });
    vec![table(input, DataFile::Species, stats.collect()), table(input, DataFile::Moves, numbers.into())]
}

fn table(input: &Input, data: DataFile, columns: Vec<Column>) -> Table {
    let mut rows = Vec::new();
    if let Some(file) = data.position(&input.files) {
        let tree = json::rough_tree_of(input.files[file].1.text());
        let list = data.list().and_then(|key| tree.member(key.name)).map_or(&tree, |member| &member.node);
        rows.extend(list.items().iter().filter_map(|entry| {
            Some(Row::new(
                entry.text_of(moves::ID.name)?.into(),
                entry.text_of(moves::NAME.name),
                file,
                entry,
            ))
        }));
    }
    Table { kind: data.declares()[0], columns, rows, native_headings: &[] }
}
