//! The numbers of monsters and moves as a spreadsheet, and back.

use std::collections::HashMap;

use serde_json::Value;
use tiltyard_compile::catalog::{Catalog, unknown};
use tiltyard_compile::edit::roots::root_name;
use tiltyard_compile::edit::{Edit, apply};
use tiltyard_compile::parts::DataFile;
use tiltyard_game::vocabulary::keys::{moves, species};
use tiltyard_game::vocabulary::{Function, Key, Kind, Role, Shape, Unit, Variable, Word};
use tiltyard_syntax::diagnostic::{listed, quoted};
use tiltyard_syntax::formula::{self, ExprKind};
use tiltyard_syntax::json::{number, set_key};

use crate::draft::{Draft, object_at};
use crate::{CellError, Error, SheetError};

static MOVE_COLUMNS: [&Key; 8] = [
    &moves::POWER,
    &moves::ACCURACY,
    &moves::PP,
    &moves::COOLDOWN,
    &moves::PRIORITY,
    &moves::HITS,
    &moves::CRIT_BONUS,
    &moves::IGNORE_DEFENSE,
];

/// A move's key, or a species' base value of a stat.
enum Column<'a> {
    Key(&'static Key),
    Stat(&'a str),
}

impl Column<'_> {
    fn name(&self) -> String {
        match self {
            Self::Key(key) => key.name.into(),
            Self::Stat(id @ ("id" | "name")) => format!("base {id}"),
            Self::Stat(id) => id.to_string(),
        }
    }

    fn get<'v>(&self, entry: &'v Value) -> &'v Value {
        match self {
            Self::Key(key) => &entry[key.name],
            Self::Stat(id) => &entry[species::BASE_STATS.name][id],
        }
    }
}

fn columns(catalog: &Catalog, kind: Kind) -> Vec<Column<'_>> {
    if kind == Kind::Move {
        MOVE_COLUMNS.map(Column::Key).into()
    } else {
        catalog.ids(Kind::Stat).map(Column::Stat).collect()
    }
}

/// Without the apostrophe that keeps a spreadsheet from running it.
fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.trim_start().starts_with(['=', '+', '-', '@'])).unwrap_or(text)
}

/// The header and the rows. `kind` is that of moves or of species.
pub fn export(catalog: &Catalog, kind: Kind) -> Vec<Vec<Value>> {
    let columns = columns(catalog, kind);
    let header = ["id".into(), "name".into()]
        .into_iter()
        .chain(columns.iter().map(|column| column.name().into()))
        .collect();
    let rows = catalog.all(kind).iter().map(|(id, entry)| {
        [id, catalog.name(kind, id)]
            .map(Value::from)
            .into_iter()
            .chain(columns.iter().map(|column| column.get(entry).clone()))
            .collect()
    });
    std::iter::once(header).chain(rows).collect()
}

pub struct Import {
    /// Each cell that differed, by its name, such as `C4`, with whether it holds a formula.
    pub cells: Vec<(String, bool)>,
    /// What was passed over.
    pub notes: Vec<String>,
}

fn same_word(one: &str, other: &str) -> bool {
    let letters = |text: &str| {
        text.chars()
            .filter(|letter| letter.is_alphanumeric())
            .flat_map(char::to_lowercase)
            .collect::<String>()
    };
    letters(one) == letters(other)
}

/// The rows from the header on, each with its number in the sheet. The header is the first row with
/// an `id` beside other cells, under whichever separator gives it one.
fn table(text: &str) -> Result<Vec<(u64, Vec<String>)>, SheetError> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    for separator in [b',', b';', b'\t', b'|'] {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let (mut rows, mut number) = (Vec::new(), 0);
        for record in reader.records().flatten() {
            // The reader skips empty lines, which a spreadsheet counts as rows.
            let rest = &text[record.position().map_or(0, |position| position.byte() as usize)..];
            number += 1 + rest.bytes().take_while(|&byte| byte == b'\n').count() as u64;
            let cells: Vec<_> = record.iter().map(|cell| cell.trim().to_string()).collect();
            if !rows.is_empty() || (cells.len() > 1 && cells.iter().any(|cell| same_word(cell, "id"))) {
                rows.push((number, cells));
            }
        }
        if !rows.is_empty() {
            return Ok(rows);
        }
    }
    Err(SheetError::NoHeader)
}

fn cell_name(row: u64, column: usize) -> String {
    let letters = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1))
        .map(|rest| char::from(b'A' + (rest % 26) as u8));
    format!("{}{row}", letters.collect::<Vec<_>>().into_iter().rev().collect::<String>())
}

impl Draft {
    /// Changes the cells that differ. The sheet's columns say whether it is of moves or of species.
    pub fn import(&mut self, text: &str) -> Result<Import, Error> {
        let (catalog, mut rows) = (self.catalog(), table(text)?.into_iter());
        let (header_row, header) = rows.next().unwrap_or_default();
        let find = |name: &str| {
            header
                .iter()
                .position(|title| title == name)
                .or_else(|| header.iter().position(|title| same_word(title, name)))
        };
        let present = |kind| {
            columns(&catalog, kind)
                .into_iter()
                .filter_map(|column| Some((find(&column.name())?, column)))
                .collect::<Vec<_>>()
        };
        let (kind, columns) = [Kind::Move, Kind::Species]
            .map(|kind| (kind, present(kind)))
            .into_iter()
            .max_by_key(|(_, found)| found.len())
            .filter(|(_, found)| !found.is_empty())
            .ok_or(SheetError::NoColumns)?;
        let (id_column, name_column) = (find("id").unwrap_or(0), find("name"));
        let mut import = Import { cells: Vec::new(), notes: Vec::new() };
        for (at, title) in header.iter().enumerate().filter(|&(at, title)| {
            !title.is_empty()
                && at != id_column
                && Some(at) != name_column
                && !columns.iter().any(|known| known.0 == at)
        }) {
            if header[..at].iter().any(|earlier| same_word(earlier, title)) {
                return Err(SheetError::RepeatedColumn {
                    cell: cell_name(header_row, at),
                    title: title.clone(),
                }
                .into());
            }
            import.notes.push(format!("the column {} is not imported", quoted(title)));
        }

        let (mut changes, mut seen, mut renamed) =
            (HashMap::<String, Vec<_>>::new(), HashMap::new(), Vec::new());
        for (row, cells) in rows.filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty())) {
            let cell = |at: usize| cells.get(at).map_or("", |text| unguarded(text));
            let id = cell(id_column);
            if id.is_empty() && columns.iter().all(|&(at, _)| cell(at).is_empty()) {
                continue;
            }
            let entry = catalog.all(kind).get(id).ok_or_else(|| SheetError::UnknownId {
                cell: cell_name(row, id_column),
                unknown: unknown(kind, id, catalog.ids(kind)),
            })?;
            if let Some(first_row) = seen.insert(id.to_string(), row) {
                return Err(SheetError::RepeatedId {
                    cell: cell_name(row, id_column),
                    id: id.into(),
                    first_row,
                }
                .into());
            }
            if let Some(extra) = (header.len()..cells.len()).find(|&at| !cell(at).is_empty()) {
                return Err(SheetError::ExtraCell { cell: cell_name(row, extra) }.into());
            }
            renamed.extend(
                name_column
                    .filter(|&at| cell(at) != catalog.name(kind, id).trim())
                    .map(|at| cell_name(row, at)),
            );
            // A row that is cut short says nothing of the cells that it lacks.
            for (at, column) in columns.iter().filter(|(at, _)| *at < cells.len()) {
                if let Some(value) =
                    difference(column, column.get(entry), cell(*at)).map_err(|why| SheetError::BadValue {
                        cell: cell_name(row, *at),
                        column: column.name(),
                        id: id.into(),
                        why: Box::new(why),
                    })?
                {
                    import.cells.push((cell_name(row, *at), value.is_string()));
                    changes.entry(id.into()).or_default().push((column, value));
                }
            }
        }
        import.notes.extend((!renamed.is_empty()).then(|| {
            format!(
                "names are not imported, though these differ: {}",
                listed(renamed.iter().map(String::as_str))
            )
        }));
        if !self.0.dialect.is_native() {
            let root = root_name(DataFile::of(kind).unwrap_or(DataFile::Moves));
            for (id, (column, value)) in catalog
                .ids(kind)
                .flat_map(|id| changes.remove(id).into_iter().flatten().map(move |change| (id, change)))
            {
                let key = match column {
                    Column::Key(key) => key.name.into(),
                    Column::Stat(stat) => format!("{}.{stat}", species::BASE_STATS.name),
                };
                apply(&mut self.0, &Edit::set(&format!("{root}.{id}.{key}"), &value.to_string()))?;
            }
            return Ok(import);
        }
        self.change_list(kind, |list| {
            for entry in list {
                for (column, value) in
                    entry["id"].as_str().and_then(|id| changes.remove(id)).unwrap_or_default()
                {
                    match column {
                        Column::Key(key) => set_key(entry, key.name, value),
                        Column::Stat(id) => object_at(entry, species::BASE_STATS.name)[id] = value,
                    }
                }
            }
            Ok(import)
        })
    }
}

/// What a cell holds, if that is not what is there already.
fn difference(column: &Column, old: &Value, text: &str) -> Result<Option<Value>, CellError> {
    let (shape, default) = match column {
        Column::Key(key) => (&key.shape, key.presence.default()),
        Column::Stat(_) => (&Shape::Amount, None),
    };
    if old.as_str().map_or(old.is_number() && *old.to_string() == *text, |formula| formula.trim() == text) {
        return Ok(None);
    }
    let new = match (read_number(text, shape)?, shape) {
        (Some(value), _) => value,
        _ if text.is_empty() && matches!(column, Column::Key(_)) => {
            return Ok((!old.is_null()).then_some(Value::Null));
        }
        (_, Shape::Formula { .. }) if is_formula(text) => return Ok(Some(text.into())),
        _ if text.is_empty() => return Err(CellError::Empty),
        _ => return Err(CellError::NotANumber(text.into())),
    };
    // A spreadsheet saves only the digits that it shows.
    let written = old
        .as_f64()
        .or_else(|| old.as_str()?.trim().parse().ok())
        .or_else(|| default.filter(|_| old.is_null())?.as_f64());
    if written.is_some_and(|old| (old - new).abs() <= 1e-8 * old.abs() && (old == new || old.fract() != 0.0))
    {
        return Ok(None);
    }
    let (least, is_whole) = match *shape {
        Shape::Integer { min, .. } => (min.into(), true),
        Shape::Formula { min, .. } => (min, false),
        _ => (0.0, false),
    };
    match new {
        _ if new < least => Err(CellError::TooSmall { text: text.into(), least }),
        _ if is_whole && (new.fract() != 0.0 || new > i32::MAX.into()) => {
            Err(CellError::NotWhole(text.into()))
        }
        _ => Ok(Some(number(new))),
    }
}

/// Whether a cell is a formula. It must use a known name, since a date such as `1/2/2026` would pass for arithmetic.
fn is_formula(text: &str) -> bool {
    let tree = formula::tree_of(text);
    let is_known =
        |name: &str| Role::find(name).is_some() || Variable::find(name).is_some() || name == "move";
    let mut names = tree.nodes().filter_map(|node| match &node.kind {
        ExprKind::Path(parts) => Some(is_known(&parts[0].text)),
        ExprKind::Call(callee, _) => Some(Function::find(&callee.text).is_some()),
        ExprKind::Error | ExprKind::Fragment(_) => Some(false),
        _ => None,
    });
    names.next() == Some(true) && names.all(|known| known)
}

/// A number as a spreadsheet may show it. One that could mean two things is refused.
fn read_number(text: &str, shape: &Shape) -> Result<Option<f64>, CellError> {
    let plain: String =
        text.replace('−', "-").chars().filter(|letter| !matches!(letter, '\u{a0}' | '\u{202f}')).collect();
    let (digits, is_percent) =
        plain.strip_suffix('%').map_or((&*plain, false), |digits| (digits.trim_end(), true));
    let is_grouped = digits
        .rsplit_once([',', '.'])
        .is_some_and(|(whole, part)| part.len() == 3 && !whole.trim_start_matches(['-', '0']).is_empty());
    let Some(value) = digits.replacen(',', ".", 1).parse().ok().filter(|number: &f64| number.is_finite())
    else {
        return Ok(None);
    };
    match shape {
        _ if is_grouped => Err(CellError::AmbiguousMark(text.into())),
        _ if !is_percent => Ok(Some(value)),
        Shape::Formula { unit: Unit::Fraction, .. } => Ok(format!("{value}e-2").parse().ok()),
        Shape::Formula { unit: Unit::Percent, .. } => Ok(Some(value)),
        _ => {
            if std::ptr::eq(shape, &moves::ACCURACY.shape) {
                Ok(Some(value))
            } else {
                Err(CellError::NotAPercentage)
            }
        }
    }
}
