//! Ready-made behaviours, conditions and effects. They are data, in the files beside this one: keys
//! in which `$name` stands for a value that the designer gives.

mod benefit;
mod combination;
mod constants;

use std::collections::BTreeMap;
use std::sync::LazyLock;

pub use combination::{Behaviour, Combination, Given, share_out};
pub use constants::name_numbers;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tiltyard_compile::catalog::{Catalog, members};
use tiltyard_game::vocabulary::keys::{rules, status};
use tiltyard_game::vocabulary::{FieldSide, Kind, StatusKind, Word};
use tiltyard_syntax::json::number;

use crate::{Error, built_in};

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    pub id: String,
    /// The kinds of entry that it suits; none for a condition or an effect.
    #[serde(default, rename = "for")]
    pub kinds: Vec<String>,
    pub help: String,
    /// A parameter's default number, or the kind of id that it takes.
    #[serde(default)]
    pub with: Map<String, Value>,
    #[serde(skip_serializing)]
    keys: Value,
}

/// The values of parameters, by name.
pub type Arguments = BTreeMap<String, Value>;

pub static BEHAVIOURS: LazyLock<Vec<Preset>> = LazyLock::new(|| built_in(include_str!("behaviours.json")));
/// Each fills in to a formula.
pub static CONDITIONS: LazyLock<Vec<Preset>> = LazyLock::new(|| built_in(include_str!("conditions.json")));
/// Each fills in to an effect. `$target` stands for a selector.
pub static EFFECTS: LazyLock<Vec<Preset>> = LazyLock::new(|| built_in(include_str!("effects.json")));

pub fn behaviours(kind: Kind) -> impl Iterator<Item = &'static Preset> {
    BEHAVIOURS.iter().filter(move |preset| preset.kinds.iter().any(|own| own == kind.name()))
}

pub fn behaviour(kind: Kind, id: &str) -> Result<&'static Preset, Error> {
    behaviours(kind).find(|preset| preset.id == id).ok_or_else(|| {
        match BEHAVIOURS.iter().find(|preset| preset.id == id) {
            Some(other) => Error::UnsuitedPreset { kind, id: id.into(), suits: other.kinds.clone() },
            None => Error::UnknownPreset {
                kind,
                id: id.into(),
                known: behaviours(kind).map(|preset| preset.id.clone()).collect(),
            },
        }
    })
}

/// The kind of id that a parameter takes, given its entry in `with`.
pub fn kind_of(parameter: &Value) -> Option<Kind> {
    Kind::named(parameter.as_str()?)
}

/// What a typed value stands for. A number may be the name of a constant.
pub fn argument(catalog: &Catalog, name: &str, parameter: &Value, typed: &str) -> Result<Value, Error> {
    match kind_of(parameter) {
        Some(kind) => Ok(catalog.find(kind, typed).map(|_| typed.into())?),
        None if catalog.constant(typed).is_some() => Ok(typed.into()),
        None => typed
            .trim()
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .map(number)
            .ok_or_else(|| Error::NotANumber { parameter: name.into(), typed: typed.into() }),
    }
}

impl Preset {
    /// Its default numbers, and an id of each kind that it needs; `None` if the game has none.
    pub fn sample(&self, catalog: &Catalog) -> Option<Arguments> {
        let values = self.with.iter().map(|(name, parameter)| {
            let hp = catalog.rule(&[&rules::HP_STAT]);
            let value = kind_of(parameter).map_or(Some(parameter.clone()), |kind| {
                catalog.ids(kind).find(|id| kind != Kind::Stat || hp != *id).map(Value::from)
            });
            Some((name.clone(), value?))
        });
        values.collect()
    }

    pub(crate) fn needs_target(&self) -> bool {
        self.keys.to_string().contains("$target")
    }

    /// Its keys, filled in. `$speed` is always the speed stat, `$side` is the enemy's if `$field` harms the side that
    /// it covers and is otherwise left out, and `$kind` is that of a status which multiplies a stat by `$factor`.
    pub fn filled(&self, catalog: &Catalog, arguments: &Arguments) -> Value {
        let mut arguments = arguments.clone();
        arguments.insert("speed".into(), catalog.rule(&[&rules::SPEED_STAT]));
        let field = arguments.get("field").and_then(Value::as_str);
        let is_hostile =
            field.is_some_and(|id| benefit::harms_its_side(catalog, catalog.get(Kind::Field, id)));
        arguments.insert("side".into(), is_hostile.then(|| FieldSide::Enemy.text()).into());
        let lowers = (arguments
            .get("factor")
            .and_then(|factor| factor.as_f64().or_else(|| catalog.constant(factor.as_str()?))))
        .is_some_and(|factor| factor < 1.0);
        arguments
            .insert("kind".into(), if lowers { StatusKind::Debuff } else { StatusKind::Buff }.text().into());
        fill(&self.keys, &arguments)
    }

    /// Lays it over an entry.
    pub fn apply(&self, catalog: &Catalog, arguments: &Arguments, entry: &mut Value) {
        lay_over(entry, &self.filled(catalog, arguments));
    }
}

/// Triggers and modifiers are added to those that are there.
fn lay_over(entry: &mut Value, keys: &Value) {
    for (key, value) in members(keys) {
        match (&mut entry[key], value) {
            (Value::Array(own), Value::Array(more)) => own.extend(more.iter().cloned()),
            (Value::Object(own), Value::Object(more))
                if key == status::STAT_MODIFIERS.name || key == "rules" =>
            {
                own.extend(more.clone())
            }
            (own, _) => *own = value.clone(),
        }
    }
}

fn fill(template: &Value, arguments: &Arguments) -> Value {
    match template {
        Value::String(text)
            if let Some(value) = text.strip_prefix('$').and_then(|name| arguments.get(name)) =>
        {
            value.clone()
        }
        Value::String(text)
            if let Some(value) = text.strip_prefix("-$").and_then(|name| arguments.get(name)?.as_f64()) =>
        {
            number(-value)
        }
        Value::String(text) => {
            let mut pieces = text.split('$');
            let first = pieces.next().unwrap_or_default().to_string();
            let rest = pieces.map(|piece| {
                let (name, rest) = piece.split_at(
                    piece.find(|letter: char| !letter.is_ascii_alphabetic()).unwrap_or(piece.len()),
                );
                let value = arguments.get(name).unwrap_or(&Value::Null);
                // An id stands between quotes in a formula.
                value
                    .as_str()
                    .map_or_else(|| value.to_string(), |id| id.replace('\\', "\\\\").replace('\'', "\\'"))
                    + rest
            });
            std::iter::once(first).chain(rest).collect::<String>().into()
        }
        Value::Array(items) => items.iter().map(|item| fill(item, arguments)).collect(),
        Value::Object(members) => {
            let key = |key: &str| fill(&key.into(), arguments).as_str().unwrap_or(key).to_string();
            let filled = members.iter().map(|(name, value)| (key(name), fill(value, arguments)));
            filled.filter(|(_, value)| !value.is_null()).collect()
        }
        _ => template.clone(),
    }
}
