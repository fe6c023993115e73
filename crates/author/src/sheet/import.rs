//! Takes into a setup the cells that were changed in a sheet.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::Value;
use tiltyard_compile::catalog::{Catalog, Unknown};
use tiltyard_compile::dialect::{Column, Row, Table};
use tiltyard_game::vocabulary::Presence;
use tiltyard_syntax::diagnostic::{listed, quoted};
use tiltyard_syntax::json::{self, Node, Value as Json, set_key};
use tiltyard_syntax::names::is_alike;

use super::cell::{self, are_same, is_formula, shows, text_of};
use super::grid::{Grid, Line};
use super::record::{Record, Unreadable};
use super::{CellError, Conflict, EXPORTED, ID, NAME, SheetError};
use crate::{Draft, Error};

/// What an import came to.
#[derive(Default)]
pub struct Import {
    /// Each cell that was taken, by its name, such as `C4`, with whether it holds a formula.
    pub cells: Vec<(String, bool)>,
    /// Those of them that take the place of a change in the game.
    pub conflicts: Vec<Conflict>,
    /// What was passed over, or may not be meant.
    pub notes: Vec<String>,
}

/// The things of which an import tells, each list in one note.
#[derive(Default)]
struct Remarks {
    names: Vec<String>,
    kept: Vec<String>,
    gone: Vec<String>,
    unrecorded: Vec<String>,
    flattened: Vec<String>,
}

struct Reading<'a> {
    grid: &'a Grid,
    table: &'a Table,
    catalog: &'a Catalog,
    /// Whether the game is a translation, whose numbers sheets without records may hold.
    is_translated: bool,
    id_column: usize,
    /// Each of the table's that the sheet has, with its position there.
    columns: Vec<(usize, &'a Column)>,
    /// The positions of those that the game does not have.
    strays: Vec<usize>,
    /// The rows that change: by file, and then by where each begins.
    changed: BTreeMap<usize, HashMap<u32, Value>>,
    import: Import,
    remarks: Remarks,
}

impl Draft {
    /// Takes the cells that differ from what was exported or, in a row that does not tell what that was, from the game.
    pub fn import(&mut self, text: &str) -> Result<Import, Error> {
        let (grid, tables, catalog) = (Grid::parse(text)?, self.tables(), self.catalog());
        let records = records(&grid)?;
        let table = table_of(&grid, &records, &tables, &catalog)?;
        let mut reading = Reading::new(&grid, table, &catalog, !self.0.dialect.is_native())?;
        reading.lines(&records)?;
        for (&file, rows) in &reading.changed {
            let (path, content) = self.0.files[file].clone();
            self.change(&path, |value| {
                *value = with_rows(&json::rough_tree_of(content.text()), rows);
                Ok(())
            })?;
        }
        Ok(reading.finish())
    }
}

/// That of each line, if it has one.
fn records(grid: &Grid) -> Result<Vec<Option<Record>>, SheetError> {
    let column = grid.column(EXPORTED);
    let record = |line: &Line| {
        let Some(at) = column.filter(|&at| !line.cell(at).is_empty()) else { return Ok(None) };
        Record::parse(line.cell(at)).map(Some).map_err(|why| match why {
            _ if let Some(extra) = extra_cell(grid, line) => extra,
            Unreadable::Damaged => SheetError::DamagedRecord(line.name_of(at)),
            Unreadable::LaterVersion(version) => SheetError::LaterVersion { cell: line.name_of(at), version },
        })
    };
    grid.lines.iter().map(record).collect()
}

fn extra_cell(grid: &Grid, line: &Line) -> Option<SheetError> {
    let extra = (grid.headings.cells.len()..line.cells.len()).find(|&at| !line.cell(at).is_empty())?;
    Some(SheetError::ExtraCell { cell: line.name_of(extra) })
}

/// The one that the sheet was exported from, or else the one that has most of its ids and headings.
fn table_of<'t>(
    grid: &Grid,
    records: &[Option<Record>],
    tables: &'t [Table],
    catalog: &Catalog,
) -> Result<&'t Table, SheetError> {
    if let Some((line, record)) =
        grid.lines.iter().zip(records).find_map(|(line, record)| Some((line, record.as_ref()?)))
    {
        return tables.iter().find(|table| catalog.noun(table.kind) == record.noun).ok_or_else(|| {
            SheetError::OtherDialect {
                cell: line.name_of(grid.column(EXPORTED).unwrap_or(0)),
                noun: record.noun.clone(),
            }
        });
    }
    let mut native_headings = tables.iter().flat_map(|table| table.native_headings);
    if let Some(heading) = native_headings.find(|heading| grid.column(heading).is_some()) {
        return Err(SheetError::NativeUnits(heading.to_string()));
    }
    let id_column = grid.column(ID).unwrap_or(0);
    let ids: HashSet<_> = grid.lines.iter().map(|line| line.cell(id_column)).collect();
    let headings =
        |table: &Table| table.columns.iter().filter_map(|column| grid.column(&column.heading)).count();
    let rows = |table: &Table| table.rows.iter().filter(|row| ids.contains(&*row.id)).count();
    let fitting = tables.iter().filter(|table| headings(table) > 0);
    fitting.max_by_key(|table| (rows(table), headings(table))).ok_or(SheetError::NoColumns)
}

impl<'a> Reading<'a> {
    fn new(
        grid: &'a Grid,
        table: &'a Table,
        catalog: &'a Catalog,
        is_translated: bool,
    ) -> Result<Self, SheetError> {
        let headings = &grid.headings.cells;
        // Two stats may differ only in case, so a column goes first to the one that is spelt as it is.
        let is_anothers = |at: usize, own: &Column| {
            headings[at] != own.heading && table.columns.iter().any(|other| other.heading == headings[at])
        };
        let columns: Vec<_> = table
            .columns
            .iter()
            .filter_map(|column| Some((grid.column(&column.heading)?, column)))
            .filter(|&(at, column)| !is_anothers(at, column))
            .collect();
        let own = [ID, NAME, EXPORTED].map(|heading| grid.column(heading));
        let is_used = |at: usize| own.contains(&Some(at)) || columns.iter().any(|&(used, _)| used == at);
        let strays: Vec<_> =
            (0..headings.len()).filter(|&at| !headings[at].is_empty() && !is_used(at)).collect();
        let used: Vec<_> = (0..headings.len()).filter(|&at| is_used(at)).collect();
        if let Some(&at) =
            strays.iter().find(|&&at| used.iter().any(|&used| is_alike(&headings[used], &headings[at])))
        {
            return Err(SheetError::RepeatedColumn {
                cell: grid.headings.name_of(at),
                title: headings[at].clone(),
            });
        }
        Ok(Self {
            grid,
            table,
            catalog,
            is_translated,
            id_column: own[0].unwrap_or(0),
            columns,
            strays,
            changed: BTreeMap::new(),
            import: Import::default(),
            remarks: Remarks::default(),
        })
    }

    fn lines(&mut self, records: &[Option<Record>]) -> Result<(), SheetError> {
        let (grid, id_column, mut seen) = (self.grid, self.id_column, HashMap::new());
        let rows: HashMap<_, _> = self.table.rows.iter().map(|row| (row.id.trim(), row)).collect();
        let by_id: HashMap<_, _> =
            records.iter().flatten().map(|record| (record.id.trim(), record)).collect();
        let ids: HashSet<_> = grid.lines.iter().map(|line| line.cell(id_column)).collect();
        for (line, own) in grid.lines.iter().zip(records) {
            let (id, cell) = (line.cell(id_column), line.name_of(id_column));
            if id.is_empty() && self.columns.iter().all(|&(at, _)| line.cell(at).is_empty()) {
                continue;
            }
            // A sort may have left the records behind. One whose id no row has is of a row that was given a new id.
            let record =
                own.as_ref().filter(|own| own.id.trim() == id).or(by_id.get(id).copied()).or_else(|| {
                    own.as_ref()
                        .filter(|own| !ids.contains(own.id.trim()) && !rows.contains_key(own.id.trim()))
                });
            let Some(row) = rows.get(id) else {
                match record.filter(|record| record.id.trim() == id) {
                    Some(record) if self.is_untouched(line, record) => self.remarks.gone.push(id.into()),
                    Some(_) => return Err(SheetError::EntryGone { cell, id: id.into() }),
                    None if self.is_translated_entry(line, id) => {}
                    None if id.is_empty() => return Err(SheetError::NoId(cell)),
                    None if id.contains(char::REPLACEMENT_CHARACTER) => {
                        return Err(SheetError::NotUtf8(cell));
                    }
                    None => {
                        let known = self.table.rows.iter().map(|row| &*row.id);
                        let unknown = Unknown::new(self.catalog.noun(self.table.kind), id, known);
                        return Err(SheetError::UnknownId { cell, unknown });
                    }
                }
                continue;
            };
            if let Some(first_row) = seen.insert(id, line.number) {
                return Err(SheetError::RepeatedId { cell, id: id.into(), first_row });
            }
            extra_cell(grid, line).map_or(Ok(()), Err)?;
            self.line(line, row, record)?;
        }
        Ok(())
    }

    /// A row that is cut short says nothing of the cells that it lacks.
    fn cells_of(&self, line: &Line) -> Vec<(usize, &'a Column)> {
        self.columns.iter().copied().filter(|&(at, _)| at < line.cells.len()).collect()
    }

    fn is_untouched(&self, line: &Line, record: &Record) -> bool {
        self.cells_of(line).into_iter().all(|(at, column)| {
            self.exported(record, column).is_some_and(|exported| shows(column, line.cell(at), exported))
        })
    }

    /// `None` for a column that is newer than the record.
    fn exported<'r>(&self, record: &'r Record, column: &Column) -> Option<&'r Value> {
        match record.values.get(&column.heading) {
            None if column.presence == Presence::Required
                && record.values.keys().any(|old| self.is_former(old)) =>
            {
                let mut former = record.values.iter().filter(|(heading, _)| self.is_former(heading));
                former.next().filter(|_| former.next().is_none()).map(|(_, value)| value)
            }
            value => Some(value.unwrap_or(&Value::Null)),
        }
    }

    /// Whether a heading is in neither the game nor the sheet, as that of a stat which both have renamed.
    fn is_former(&self, heading: &str) -> bool {
        self.table.columns.iter().all(|column| column.heading != heading)
            && self.grid.column(heading).is_none()
    }

    fn line(&mut self, line: &Line, row: &Row, record: Option<&Record>) -> Result<(), SheetError> {
        let is_renamed = |&at: &usize| {
            at < line.cells.len()
                && line.cell(at) != row.name.trim()
                && !line.cell(at).contains(char::REPLACEMENT_CHARACTER)
        };
        self.remarks.names.extend(self.grid.column(NAME).filter(is_renamed).map(|at| line.name_of(at)));
        for &at in self.strays.iter().filter(|&&at| at < line.cells.len()) {
            let heading = &self.grid.headings.cells[at];
            let exported = record.and_then(|record| record.values.get(heading));
            if exported.is_some_and(|exported| text_of(exported) != line.cell(at).replace(',', ".")) {
                return Err(SheetError::ColumnGone { cell: line.name_of(at), heading: heading.clone() });
            }
        }
        for (at, column) in self.cells_of(line) {
            let (text, in_game, cell) = (line.cell(at), column.get(row), line.name_of(at));
            let exported = record.and_then(|record| self.exported(record, column));
            let path = || format!("{}.{}", row.id, column.heading);
            if shows(column, text, in_game)
                || (record.is_none() && self.shows_translation(&row.id, column, text))
            {
                continue;
            }
            if exported.is_some_and(|exported| shows(column, text, exported)) {
                self.remarks.kept.push(path());
                continue;
            }
            if text.contains(char::REPLACEMENT_CHARACTER) {
                return Err(SheetError::NotUtf8(cell));
            }
            let is_new_formula = self.take(row, column, text).map_err(|why| SheetError::BadValue {
                cell: cell.clone(),
                column: column.heading.clone(),
                id: row.id.clone(),
                why: Box::new(why),
            })?;
            match exported {
                None => self.remarks.unrecorded.push(cell.clone()),
                Some(exported) if are_same(column, exported, in_game) => {}
                Some(exported) => self.import.conflicts.push(Conflict {
                    cell: cell.clone(),
                    column: column.heading.clone(),
                    id: row.id.clone(),
                    exported: text_of(exported),
                    in_game: text_of(in_game),
                    in_sheet: text.into(),
                }),
            }
            self.remarks.flattened.extend((is_formula(in_game) && !is_new_formula).then(path));
            self.import.cells.push((cell, is_new_formula));
        }
        Ok(())
    }

    /// Sheets of release 0.2.0 hold the translation, which leaves out a number that has no effect, and has entries that
    /// no file does.
    fn shows_translation(&self, id: &str, column: &Column, text: &str) -> bool {
        let translation = self.catalog.get(self.table.kind, id);
        self.is_translated
            && self.table.native_headings.is_empty()
            && column.steps.is_empty()
            && translation.is_object()
            && text_of(&translation[&column.key]) == text
    }

    fn is_translated_entry(&self, line: &Line, id: &str) -> bool {
        let cells = self.cells_of(line);
        !cells.is_empty()
            && cells.into_iter().all(|(at, column)| self.shows_translation(id, column, line.cell(at)))
    }

    /// Gives whether the new value is a formula.
    fn take(&mut self, row: &Row, column: &Column, text: &str) -> Result<bool, CellError> {
        let object =
            self.changed.entry(row.file).or_default().entry(row.start).or_insert_with(|| row.object.clone());
        let holder = object.pointer_mut(&column.holder()).filter(|holder| holder.is_object());
        let holder = holder.ok_or_else(|| CellError::NoHolder(column.steps.join(".")))?;
        let value = cell::read(column, text, self.catalog)?;
        let is_formula = value.is_string();
        set_key(holder, &column.key, value);
        Ok(is_formula)
    }

    fn finish(mut self) -> Import {
        let Remarks { names, kept, gone, unrecorded, flattened } = self.remarks;
        let strays = self.strays.iter().map(|&at| &self.grid.headings.cells[at]);
        self.import
            .notes
            .extend(strays.map(|heading| format!("the column {} is not imported", quoted(heading))));
        let remarks = [
            ("names are not imported, though these differ", names),
            ("these have changed in the game since the export, and stay as the game has them", kept),
            ("the game no longer has these, whose rows were not changed", gone),
            ("no `exported` cell tells what these held, so they replace whatever the game has", unrecorded),
            ("these were formulas, and no longer are", flattened),
        ];
        for (words, things) in remarks.into_iter().filter(|(_, things)| !things.is_empty()) {
            self.import.notes.push(format!("{words}: {}", listed(things.iter().map(String::as_str))));
        }
        self.import
    }
}

/// Its value, with other objects in place of those that begin at these places.
fn with_rows(node: &Node, rows: &HashMap<u32, Value>) -> Value {
    match &node.value {
        _ if let Some(row) = rows.get(&node.span.start) => row.clone(),
        Json::Array(items) => items.iter().map(|item| with_rows(item, rows)).collect(),
        Json::Object { members, .. } => {
            members.iter().map(|member| (member.key.to_string(), with_rows(&member.node, rows))).collect()
        }
        _ => node.to_plain(),
    }
}
