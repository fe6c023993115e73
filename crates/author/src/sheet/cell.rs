//! What the text of one cell stands for.

use serde_json::Value;
use tiltyard_compile::catalog::Catalog;
use tiltyard_compile::dialect::Column;
use tiltyard_game::vocabulary::{Function, Kind, Presence, Role, Shape, Unit, Variable, Word};
use tiltyard_syntax::formula::{self, ExprKind};
use tiltyard_syntax::json::number;

use super::CellError;
use crate::index::is_move;

/// The number that a value is, or else the column's default where none is written.
fn as_number(column: &Column, value: &Value) -> Option<f64> {
    match value {
        Value::Null => column.presence.default()?.as_f64(),
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_f64(),
    }
}

/// As an untouched cell has it.
pub fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().replace("\r\n", "\n"),
        other => other.to_string(),
    }
}

pub fn is_formula(value: &Value) -> bool {
    value.as_str().is_some_and(|text| formula::plain_constant(text).is_none())
}

/// Whether two values mean the same, however each is spelt.
pub fn are_same(column: &Column, one: &Value, other: &Value) -> bool {
    text_of(one) == text_of(other)
        || as_number(column, one).is_some_and(|one| Some(one) == as_number(column, other))
}

/// Whether a cell's text is that value, as a spreadsheet may have saved it.
pub fn shows(column: &Column, text: &str, value: &Value) -> bool {
    let own = text_of(value);
    // A spreadsheet saves only the digits that it shows.
    let is_close =
        |(new, old): (f64, f64)| new == old || (old.fract() != 0.0 && (old - new).abs() <= 1e-8 * old.abs());
    own == text
        || (value.is_number() && own == text.replace(',', "."))
        || read_number(column, text).ok().flatten().zip(as_number(column, value)).is_some_and(is_close)
}

/// `null` is a key to remove.
pub fn read(column: &Column, text: &str, catalog: &Catalog) -> Result<Value, CellError> {
    let new = match (read_number(column, text)?, column.shape) {
        (Some(value), _) => value,
        _ if text.is_empty() && column.presence == Presence::Required => return Err(CellError::Empty),
        _ if text.is_empty() => return Ok(Value::Null),
        (_, Shape::Formula { .. }) if uses_known_names(text, catalog) => return Ok(text.into()),
        _ => return Err(CellError::NotANumber(text.into())),
    };
    let (least, most) = match *column.shape {
        Shape::Integer { min, max } => (min.into(), Some(f64::from(max))),
        Shape::Formula { min, .. } => (min, None),
        _ => (0.0, None),
    };
    match most {
        _ if new < least => Err(CellError::TooSmall { text: text.into(), least }),
        Some(_) if new.fract() != 0.0 => Err(CellError::NotWhole(text.into())),
        Some(most) if new > most => Err(CellError::TooLarge { text: text.into(), most }),
        _ => Ok(number(new)),
    }
}

/// A formula must use a known name, since a date such as `1/2/2026` would pass for arithmetic.
fn uses_known_names(text: &str, catalog: &Catalog) -> bool {
    let tree = formula::tree_of(text);
    let is_named = |name: &str| catalog.all(Kind::Formula).contains_key(name);
    let is_known = |name: &str| {
        Role::find(name).is_some() || Variable::find(name).is_some() || is_move(name) || is_named(name)
    };
    let mut names = tree.nodes().filter_map(|node| match &node.kind {
        ExprKind::Path(parts) => Some(is_known(&parts[0].text)),
        ExprKind::Call(callee, _) => Some(Function::find(&callee.text).is_some() || is_named(&callee.text)),
        ExprKind::Error | ExprKind::Fragment(_) => Some(false),
        _ => None,
    });
    names.next() == Some(true) && names.all(|known| known)
}

/// A number as a spreadsheet may show it. One that could mean two things is refused.
fn read_number(column: &Column, text: &str) -> Result<Option<f64>, CellError> {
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
    match column.shape {
        _ if is_grouped => Err(CellError::AmbiguousMark(text.into())),
        _ if !is_percent || column.is_percent => Ok(Some(value)),
        Shape::Formula { unit: Unit::Fraction, .. } => Ok(format!("{value}e-2").parse().ok()),
        _ => Err(CellError::NotAPercentage),
    }
}
