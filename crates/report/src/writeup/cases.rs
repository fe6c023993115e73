//! One study made several times, for each variant or each match-up of a file.

use serde_json::{Map, json};
use tiltyard_syntax::json::merged;

use super::Writeup;
use crate::document::{Block, Cell, Document, Table};
use crate::rows::Row;

/// `kind` is `variant` or `matchup`, and each case has its name.
pub fn side_by_side(kind: &str, cases: Vec<(String, Writeup)>) -> Writeup {
    let mut figures = Map::new();
    for (at, (_, case)) in cases.iter().enumerate() {
        for (name, figure) in &case.headlines {
            figures.entry(name).or_insert_with(|| vec![""; cases.len()].into())[at] = figure.clone().into();
        }
    }
    let rows = figures.iter().map(|(name, cells)| {
        let cells =
            cases.iter().enumerate().map(|(at, _)| Cell::number(0.0, cells[at].as_str().unwrap_or("")));
        std::iter::once(name.into()).chain(cells).collect()
    });
    let table = Table::new(std::iter::once("").chain(cases.iter().map(|(name, _)| &**name)), rows);
    let title = cases.first().map_or(String::new(), |(_, case)| case.document.title.clone());
    let mut all =
        Writeup { document: Document { title, blocks: vec![Block::Table(table)] }, ..Writeup::default() };
    let mut results = Vec::new();
    for (name, case) in cases {
        let heading = if kind == "variant" { "Variant" } else { "Match-up" };
        all.document.blocks.push(Block::Heading(format!("{heading}: {name}")));
        all.document.blocks.extend(case.document.blocks);
        all.rows.extend(
            case.rows
                .into_iter()
                .map(|row| [(kind.into(), json!(name))].into_iter().chain(row).collect::<Row>()),
        );
        all.headlines
            .extend(case.headlines.into_iter().map(|(figure, text)| (format!("{name}: {figure}"), text)));
        all.failed |= case.failed;
        all.is_wide |= case.is_wide;
        results.push(merged(json!({ kind: name }), case.json));
    }
    Writeup { json: json!({ format!("{kind}s"): results }), ..all }
}
