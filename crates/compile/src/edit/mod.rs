//! `PATH=VALUE`, `PATH+=VALUE` and `PATH-=VALUE`.

mod changes;
mod error;
pub(crate) mod path;
pub mod roots;

use std::fmt;
use std::str::FromStr;

pub use changes::{Change, changes, numbers};
pub use error::{EditError, ParseEditError, PathError};
use path::name_of;
pub use path::{Found, locate, path_at, with_usual_root};
use roots::blank;
pub use roots::{Root, roots};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_game::vocabulary::Shape;
use tiltyard_syntax::json::reconcile::reconcile;
use tiltyard_syntax::json::{self, Node};
use tiltyard_syntax::source::Content;

use crate::Input;
use crate::catalog::items;

/// It is serialised as its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Edit {
    pub path: String,
    operation: Operation,
    value: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operation {
    Set,
    /// To a list or a number.
    Add,
    /// From a list or a number.
    Drop,
}

impl From<Edit> for String {
    fn from(edit: Edit) -> Self {
        edit.to_string()
    }
}

impl TryFrom<String> for Edit {
    type Error = ParseEditError;

    fn try_from(text: String) -> Result<Self, ParseEditError> {
        text.parse()
    }
}

impl FromStr for Edit {
    type Err = ParseEditError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (path, value) = text.split_once('=').ok_or(ParseEditError::NoValue)?;
        if path.ends_with('.') {
            return Err(ParseEditError::EndsWithDot);
        }
        let (path, operation) = match (path.strip_suffix('+'), path.strip_suffix('-')) {
            (Some(path), _) => (path, Operation::Add),
            (_, Some(path)) => (path, Operation::Drop),
            _ => (path, Operation::Set),
        };
        Ok(Self { path: path.trim().into(), operation, value: value.trim().into() })
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}{}", self.path, ["=", "+=", "-="][self.operation as usize], self.value)
    }
}

impl Edit {
    /// The same below another path.
    pub fn under(&self, parent: &str) -> Self {
        Self { path: format!("{parent}.{}", self.path), ..self.clone() }
    }

    /// Whether what was at its path is gone afterwards.
    pub fn replaces(&self) -> bool {
        self.operation == Operation::Set
    }

    pub fn set(path: &str, value: &str) -> Self {
        Self { path: path.into(), operation: Operation::Set, value: value.into() }
    }
}

impl Found {
    /// In its file, of its value or else of the last one on the way that is written.
    pub fn offset(&self) -> usize {
        self.node.span.start as usize
    }
    /// What text typed for this place stands for: JSON, or else what it would be in quotes.
    pub fn read(&self, typed: &str) -> Value {
        read_typed(typed, self.shape)
    }
}

pub fn read_typed(typed: &str, shape: &Shape) -> Value {
    let is_text = matches!(
        shape,
        Shape::Text | Shape::Open(_) | Shape::Id(_) | Shape::Reference(_) | Shape::Message(_)
    );
    match (serde_json::from_str::<Value>(typed), shape) {
        (Ok(Value::Number(_) | Value::Bool(_)), _) if is_text => typed.into(),
        (Ok(value @ (Value::Array(_) | Value::Null)), _) => value,
        (Ok(value @ Value::Object(_)), Shape::List(_)) => vec![value].into(),
        (_, Shape::List(inner)) => typed
            .split(',')
            .map(str::trim)
            .filter(|item| !item.is_empty())
            .map(|item| read_typed(item, inner))
            .collect(),
        (Ok(value), _) => value,
        _ => typed
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite() && !is_text)
            .map_or(typed.into(), json::number),
    }
}

pub fn apply(input: &mut Input, edit: &Edit) -> Result<(), EditError> {
    let failed = |why| EditError { path: edit.path.clone(), why };
    let found = locate(input, &edit.path).map_err(failed)?;
    if let Some(team) = found.text_team {
        let as_json = (team.name.clone(), Content::Text(team.tree.to_plain().to_string()));
        let mut alone = Input { outside_teams: vec![as_json], ..Input::default() };
        apply(&mut alone, edit)?;
        let edited = json::rough_tree_of(alone.outside_teams[0].1.text()).to_plain();
        return input.put_text_teams(&[(team, edited)]).map_err(|why| failed(why.into()));
    }
    let value = found.read(&edit.value);
    let value = match (edit.operation, found.shape, value) {
        (Operation::Set, _, value) => value,
        (Operation::Add, Shape::List(_), Value::Array(more)) => [items(&found.value), &more].concat().into(),
        (Operation::Drop, Shape::List(_), Value::Array(dropped)) => {
            let mut kept: Vec<_> = found.node.items().iter().filter(|_| found.unwritten.is_empty()).collect();
            for item in &dropped {
                kept.remove(to_drop(&kept, item).map_err(failed)?);
            }
            kept.into_iter().map(Node::to_plain).collect()
        }
        (_, Shape::List(_), _) => return Err(failed(PathError::NoItems)),
        (operation, _, value) => match found.value.as_f64().zip(value.as_f64()) {
            Some((old, by)) => {
                json::number(decimal_sum(old, if operation == Operation::Add { by } else { -by }))
            }
            None => return Err(failed(PathError::NotListOrNumbers)),
        },
    };
    // In another dialect `null` can stand in place of a default.
    if value.is_null() && input.dialect.is_native() {
        if found.unwritten.is_empty() {
            rewrite(input, &found.file, |text| without(text, &found.node));
        }
        return Ok(());
    }
    let nested = found.unwritten.iter().rev().fold(value, |inner, key| serde_json::json!({ key: inner }));
    let is_added = !found.unwritten.is_empty() && matches!(found.node.value, json::Value::Object { .. });
    let whole = if is_added { json::merged(found.node.to_plain(), nested) } else { nested };
    rewrite(input, &found.file, |text| reconcile(text, found.node.span.start, &whole));
    Ok(())
}

/// With no more decimals than its terms have, so that 0.1 and 0.2 make 0.3.
fn decimal_sum(one: f64, other: f64) -> f64 {
    let decimals = |number: f64| number.to_string().split_once('.').map_or(0, |(_, part)| part.len());
    format!("{:.*}", decimals(one).max(decimals(other)), one + other).parse().unwrap_or(one + other)
}

/// A text without the key whose value `node` is. An item of a list becomes `null`.
fn without(text: &str, node: &Node) -> String {
    let tree = json::rough_tree_of(text);
    let holder = tree.around(node.span.start).find_map(|holder| {
        Some((holder, holder.members().iter().find(|member| member.node.span.start == node.span.start)?))
    });
    let Some((object, member)) = holder else { return reconcile(text, node.span.start, &Value::Null) };
    let mut rest = object.to_plain();
    rest.as_object_mut().into_iter().for_each(|members| _ = members.shift_remove(&*member.key));
    reconcile(text, object.span.start, &rest)
}

/// By its name, or else by its position.
fn to_drop(items: &[&Node], wanted: &Value) -> Result<usize, PathError> {
    let name = wanted.as_str().map_or(wanted.to_string(), String::from);
    let named = items.iter().position(|item| name_of(item) == Some(&name));
    named.or_else(|| name.parse().ok().filter(|&at| at < items.len())).ok_or(PathError::NotInList { name })
}

/// A file that is not there is begun.
pub fn rewrite(input: &mut Input, file: &str, change: impl FnOnce(&str) -> String) {
    match input.files.iter_mut().chain(&mut input.outside_teams).find(|(path, _)| path == file) {
        Some((_, Content::Text(text))) => *text = change(text),
        Some(_) => {}
        None => input.files.push((file.into(), Content::Text(change(blank(file))))),
    }
}
