//! Names for the numbers that a preset would bury in a formula, where no path could reach them.

use serde_json::{Map, Value};
use tiltyard_compile::catalog::Catalog;
use tiltyard_game::vocabulary::Kind;

use super::Behaviour;

/// Puts a name, such as `burn_percent`, in place of each such number of the entry `id`. Gives the constants to declare.
pub fn name_numbers(catalog: &Catalog, id: &str, behaviours: &mut [Behaviour]) -> Map<String, Value> {
    let simple = id.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    let stem = simple.trim_start_matches(|letter: char| !letter.is_ascii_alphabetic());
    let stem = if stem.is_empty() { "constant" } else { stem };
    let mut constants = Map::new();
    for Behaviour { preset, arguments, .. } in behaviours {
        for (parameter, value) in arguments.iter_mut() {
            if !value.is_number() || !is_buried(&preset.keys, &format!("${parameter}")) {
                continue;
            }
            let (mut name, mut count) = (format!("{stem}_{parameter}"), 1);
            while constants.contains_key(&name) || catalog.all(Kind::Formula).contains_key(&name) {
                count += 1;
                name = format!("{stem}_{parameter}{count}");
            }
            constants.insert(name.clone(), std::mem::replace(value, name.into()));
        }
    }
    constants
}

/// Whether a text has the placeholder as a part of a longer formula.
fn is_buried(keys: &Value, placeholder: &str) -> bool {
    match keys {
        Value::String(text) => text.contains(placeholder) && text.trim_start_matches('-') != placeholder,
        Value::Array(items) => items.iter().any(|item| is_buried(item, placeholder)),
        Value::Object(members) => members.values().any(|value| is_buried(value, placeholder)),
        _ => false,
    }
}
