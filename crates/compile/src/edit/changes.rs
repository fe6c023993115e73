//! A setup's values by their paths, and those that differ between two versions. Layout and comments are not values.

use std::collections::HashSet;

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Root, roots};
use crate::Input;

#[derive(Clone, Debug, Serialize)]
pub struct Change {
    pub path: String,
    /// `null` where there is none.
    pub old: Value,
    pub new: Value,
}

pub fn changes(old: &Input, new: &Input) -> Vec<Change> {
    let [old, new] = [old, new].map(|input| values(roots(input).into_iter()));
    let mut changes = Vec::new();
    compare_parts("", &old, &new, &mut changes);
    changes
}

/// Every number that is written in the game, but not in its teams, lists or campaigns, with its path.
pub fn numbers(input: &Input) -> Vec<(String, f64)> {
    let of_game = roots(input).into_iter().filter(|root| root.part.named_entry().is_none());
    let (mut waiting, mut numbers) = (Vec::from_iter(values(of_game).into_iter().rev()), Vec::new());
    while let Some((path, value)) = waiting.pop() {
        waiting.extend(
            parts(&value).into_iter().flatten().rev().map(|(key, part)| (format!("{path}.{key}"), part)),
        );
        numbers.extend(value.as_f64().map(|number| (path, number)));
    }
    numbers
}

/// By their names.
fn values<'a>(roots: impl Iterator<Item = Root<'a>>) -> Map<String, Value> {
    roots.filter_map(|root| Some((root.name.clone(), root.start(&root.parse()?).0.to_plain()))).collect()
}

fn compare(path: String, old: &Value, new: &Value, changes: &mut Vec<Change>) {
    match (parts(old), parts(new)) {
        _ if old == new => {}
        (Some(old), Some(new)) => compare_parts(&format!("{path}."), &old, &new, changes),
        _ => changes.push(Change { path: path.clone(), old: old.clone(), new: new.clone() }),
    }
    // The order of a team decides who leads, and that of a list file what random teams draw.
    if let (Some(old), Some(new)) = (ids(old), ids(new)) {
        let shared = |own: &[&str], other: &[&str]| {
            let other: HashSet<_> = other.iter().collect();
            own.iter().filter(|id| other.contains(id)).copied().collect::<Value>()
        };
        let (old, new) = (shared(&old, &new), shared(&new, &old));
        changes.extend((old != new).then(|| Change { path, old, new }));
    }
}

fn compare_parts(
    prefix: &str,
    old: &Map<String, Value>,
    new: &Map<String, Value>,
    changes: &mut Vec<Change>,
) {
    for key in
        old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))).filter(|key| *key != "$schema")
    {
        let [old, new] = [old, new].map(|parts| parts.get(key).unwrap_or(&Value::Null));
        compare(format!("{prefix}{key}"), old, new, changes);
    }
}

/// An object's members, or a list's objects by id or else by position.
fn parts(value: &Value) -> Option<Map<String, Value>> {
    let Value::Array(items) = value else { return value.as_object().cloned() };
    let names: Vec<String> = match ids(value) {
        Some(ids) => ids.into_iter().map(String::from).collect(),
        None => (0..items.len()).map(|at| at.to_string()).collect(),
    };
    items.iter().all(Value::is_object).then(|| names.into_iter().zip(items.iter().cloned()).collect())
}

/// Those of a list whose items each have their own.
fn ids(list: &Value) -> Option<Vec<&str>> {
    let ids = list.as_array()?.iter().map(|item| item.get("id").or(item.get("species"))?.as_str());
    ids.collect::<Option<Vec<_>>>().filter(|ids| ids.iter().collect::<HashSet<_>>().len() == ids.len())
}
