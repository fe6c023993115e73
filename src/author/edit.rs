//! `PATH=VALUE`, `PATH+=VALUE` and `PATH-=VALUE`.

use std::fmt;
use std::str::FromStr;

use serde_json::Value;

use super::path::name_of;
use super::{Found, locate, one_line, splice};
use crate::compile::Input;
use crate::diagnostic::quoted;
use crate::source::Content;
use crate::syntax::json::{self, Node};
use crate::vocabulary::Shape;

#[derive(Clone, Debug, PartialEq, Eq)]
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

#[derive(Debug, thiserror::Error)]
#[error("cannot change {}: {why}", quoted(.path))]
pub struct EditError {
    pub path: String,
    pub why: String,
}

impl FromStr for Edit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (path, value) = text.split_once('=').ok_or("write PATH=VALUE, such as `moves.ember.power=50`")?;
        if path.ends_with('.') {
            return Err("the path ends with a dot; an id that holds `=` goes by its position in its list");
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
    pub fn set(path: &str, value: &str) -> Self {
        Self { path: path.into(), operation: Operation::Set, value: value.into() }
    }
}

impl Found {
    /// What text typed for this place stands for: JSON, or else what it would be in quotes.
    pub fn read(&self, typed: &str) -> Value {
        read(typed, self.shape)
    }
}

fn read(typed: &str, shape: &Shape) -> Value {
    let is_text = matches!(shape, Shape::Text | Shape::Id(_) | Shape::Reference(_) | Shape::Message(_));
    match (serde_json::from_str::<Value>(typed), shape) {
        (Ok(Value::Number(_) | Value::Bool(_)), _) if is_text => typed.into(),
        (Ok(value @ (Value::Array(_) | Value::Null)), _) => value,
        (Ok(value @ Value::Object(_)), Shape::List(_)) => vec![value].into(),
        (_, Shape::List(inner)) => {
            typed.split(',').map(str::trim).filter(|it| !it.is_empty()).map(|it| read(it, inner)).collect()
        }
        (Ok(value), _) => value,
        _ => typed
            .parse()
            .ok()
            .filter(|it: &f64| it.is_finite() && !is_text)
            .map_or(typed.into(), json::number),
    }
}

pub fn apply(input: &mut Input, edit: &Edit) -> Result<(), EditError> {
    let failed = |why| EditError { path: edit.path.clone(), why };
    let found = locate(input, &edit.path).map_err(failed)?;
    let value = found.read(&edit.value);
    let Shape::List(_) = found.shape else {
        let value = match (edit.operation, found.value.as_f64().zip(value.as_f64())) {
            (Operation::Set, _) => value,
            (Operation::Add, Some((old, more))) => json::number(old + more),
            (Operation::Drop, Some((old, less))) => json::number(old - less),
            _ => return Err(failed("`+=` and `-=` need a list, or two plain numbers".into())),
        };
        set(input, &found, value);
        return Ok(());
    };
    let is_written = found.unwritten.is_empty() && found.value.is_array();
    let items = match (edit.operation, value) {
        (Operation::Add, Value::Array(items)) if is_written => items,
        (Operation::Drop, Value::Array(items)) => items,
        (Operation::Drop, _) => return Err(failed("name what to drop".into())),
        (_, value) => {
            set(input, &found, value);
            return Ok(());
        }
    };
    for item in items {
        let Found { file, node: list, .. } = locate(input, &edit.path).map_err(failed)?;
        if edit.operation == Operation::Add {
            rewrite(input, &file, |text| splice::append(text, &list, &one_line(&item)));
        } else {
            let item = to_drop(list.items(), &item).map_err(failed)?;
            rewrite(input, &file, |text| splice::remove(text, item.span));
        }
    }
    Ok(())
}

/// By its name, or else by its position.
fn to_drop<'n>(items: &'n [Node], wanted: &Value) -> Result<&'n Node, String> {
    let name = wanted.as_str().map_or(wanted.to_string(), String::from);
    let named = items.iter().find(|item| name_of(item) == Some(&name));
    named
        .or_else(|| items.get(name.parse::<usize>().ok()?))
        .ok_or_else(|| format!("it holds no {}", quoted(&name)))
}

fn set(input: &mut Input, found: &Found, value: Value) {
    let nested = |keys: &[String]| {
        keys.iter().rev().fold(value.clone(), |inner, key| serde_json::json!({ key: inner }))
    };
    rewrite(input, &found.file, |text| match (found.unwritten.split_first(), &found.node.value) {
        (Some((key, below)), json::Value::Object { .. }) => splice::append(
            text,
            &found.node,
            &format!("{}: {}", Value::from(&**key), one_line(&nested(below))),
        ),
        _ => splice::applied(text, &[(found.node.span.range(), one_line(&nested(&found.unwritten)))]),
    });
}

/// A list file that is not there is begun.
fn rewrite(input: &mut Input, file: &str, change: impl FnOnce(&str) -> String) {
    match input.files.iter_mut().chain(&mut input.guests).find(|(path, _)| path == file) {
        Some((_, Content::Text(text))) => *text = change(text),
        Some(_) => {}
        None => input.files.push((file.into(), Content::Text(change("[]")))),
    }
}
