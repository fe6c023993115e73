//! A setup's rules and entries as plain values, by kind and id. What cannot be read is left out.

use serde_json::{Map, Value, json};
use tiltyard_game::vocabulary::keys::{field, moves, named_formula, rules, types};
use tiltyard_game::vocabulary::{Key, Kind, StatusKind, Word};
use tiltyard_syntax::diagnostic::{Diagnostics, listed, nearest, quoted};
use tiltyard_syntax::json::Node;
use tiltyard_syntax::source::{FileId, Span};

use crate::dialect::{Dialect, Entries, extends};
use crate::parts::{DataFile, Part};
use crate::{Input, native_files};

#[derive(Debug, Default)]
pub struct Catalog {
    pub rules: Value,
    /// By attacking type, and then by defending type.
    pub chart: Value,
    dialect: Dialect,
    /// The entries as they are written, if the dialect describes them itself.
    pub written: Option<Box<dyn Entries>>,
    /// With the keys that they inherit.
    entries: [Map<String, Value>; Kind::COUNT],
    templates: [Map<String, Value>; Kind::COUNT],
}

impl Catalog {
    pub fn new(input: &Input) -> Self {
        let mut catalog = Self { dialect: input.dialect, ..Self::default() };
        for (path, mut file) in native_files(input) {
            let data = match Dialect::NATIVE.part_of(&path) {
                Some(Part::Data(data)) => data,
                Some(ref part) if let Some((kind, stem)) = part.named_entry() => {
                    catalog.entries[kind as usize].insert(stem.into(), file);
                    continue;
                }
                _ => continue,
            };
            let Some(key) = data.list() else {
                catalog.add(Kind::Stat, file[rules::STATS.name].clone());
                catalog.add(Kind::HitType, file[rules::HIT_TYPES.name].clone());
                let constants = members(&file[rules::CONSTANTS.name])
                    .map(|(id, value)| json!({ "id": id, named_formula::FORMULA.name: value }));
                catalog.add(Kind::Formula, constants.collect());
                for (kind, key) in [
                    (Kind::Resource, &rules::RESOURCES),
                    (Kind::Term, &rules::TERMS),
                    (Kind::Formula, &rules::FORMULAS),
                    (Kind::Pattern, &rules::PATTERNS),
                    (Kind::Ruleset, &rules::RULESETS),
                    (Kind::Summon, &rules::SUMMONS),
                ] {
                    catalog.add(kind, file[key.name].clone());
                }
                catalog.entries[Kind::Category as usize] =
                    file[rules::CATEGORIES.name].as_object().cloned().unwrap_or_default();
                catalog.rules = file;
                continue;
            };
            if data == DataFile::Types {
                catalog.chart = file[types::CHART.name].clone();
            }
            catalog
                .add_written_out(data.declares()[0], file.get_mut(key.name).map(Value::take).unwrap_or(file));
        }
        let flags: Vec<_> = catalog
            .all(Kind::Move)
            .values()
            .chain(catalog.all(Kind::Status).values())
            .flat_map(|entry| texts(&entry[moves::FLAGS.name]))
            .collect();
        let groups: Vec<_> =
            catalog.all(Kind::Field).values().filter_map(|field| field[field::GROUP.name].as_str()).collect();
        let tags = [
            (Kind::Flag, json!(flags)),
            (Kind::Group, json!(groups)),
            (Kind::StatusKind, json!(StatusKind::LIST.texts)),
        ];
        tags.into_iter().for_each(|(kind, list)| catalog.add(kind, list));
        if let Some(written) = input.dialect.entries(&input.files) {
            Kind::FOREIGN.into_iter().for_each(|kind| catalog.add(kind, written.list(kind).into()));
            catalog.written = Some(written);
        }
        catalog
    }

    /// The kinds that its files have entries of.
    pub fn kinds(&self) -> Vec<Kind> {
        let optional = [Kind::Ruleset, Kind::List, Kind::Campaign]
            .into_iter()
            .filter(|&kind| !self.all(kind).is_empty());
        self.dialect.kinds().into_iter().chain(optional).collect()
    }

    /// What its files call a kind.
    pub fn noun(&self, kind: Kind) -> &'static str {
        self.dialect.noun(kind)
    }

    fn add_written_out(&mut self, kind: Kind, list: Value) {
        let has_family = |entry: &Value| {
            [moves::EXTENDS.name, moves::TEMPLATE.name].iter().any(|key| entry.get(key).is_some())
        };
        if !items(&list).iter().any(has_family) {
            return self.add(kind, list);
        }
        let tree = Node::of(&list, Span::new(FileId::NOWHERE, 0..0));
        let templates = tree.items().iter().filter(|entry| extends::is_template(entry));
        self.templates[kind as usize] =
            templates.filter_map(|entry| Some((entry.text_of("id")?.into(), entry.to_plain()))).collect();
        let whole = extends::written_out(&tree, kind, &mut Diagnostics::default());
        self.add(kind, whole.as_ref().map_or(list, Node::to_plain));
    }

    fn add(&mut self, kind: Kind, list: Value) {
        let Value::Array(list) = list else { return };
        for entry in list {
            let entry = if entry.is_string() { json!({ "id": entry }) } else { entry };
            if let Some(id) = entry["id"].as_str() {
                self.entries[kind as usize].entry(id.to_string()).or_insert(entry);
            }
        }
    }

    /// In the order of their file, without templates.
    pub fn all(&self, kind: Kind) -> &Map<String, Value> {
        &self.entries[kind as usize]
    }

    /// An entry or a template; `null` if there is none.
    pub fn get(&self, kind: Kind, id: &str) -> &Value {
        self.all(kind).get(id).or(self.templates[kind as usize].get(id)).unwrap_or(&Value::Null)
    }

    pub fn ids(&self, kind: Kind) -> impl Iterator<Item = &str> {
        self.all(kind).keys().map(String::as_str)
    }

    pub fn find(&self, kind: Kind, id: &str) -> Result<&Value, Unknown> {
        Some(self.get(kind, id))
            .filter(|entry| !entry.is_null())
            .ok_or_else(|| unknown(kind, id, self.ids(kind)))
    }

    /// The number that the rules give a name.
    pub fn constant(&self, name: &str) -> Option<f64> {
        self.rules[rules::CONSTANTS.name][name].as_f64()
    }

    pub fn multiplier(&self, attacker: &str, defender: &str) -> f64 {
        self.chart[attacker][defender].as_f64().unwrap_or(1.0)
    }

    /// A value of the rules by its keys from the top, or else the last key's default.
    pub fn rule(&self, keys: &[&Key]) -> Value {
        keys.split_last().map_or(Value::Null, |(last, above)| {
            setting(above.iter().fold(&self.rules, |object, key| &object[key.name]), last)
        })
    }

    /// As players see it.
    pub fn name<'a>(&'a self, kind: Kind, id: &'a str) -> &'a str {
        self.get(kind, id)["name"].as_str().filter(|name| !name.trim().is_empty()).unwrap_or(id)
    }
}

/// What an object has for a key, or else the key's default.
pub fn setting(object: &Value, key: &Key) -> Value {
    Some(object[key.name].clone())
        .filter(|value| !value.is_null())
        .or(key.presence.default())
        .unwrap_or_default()
}

/// The items of a list; none if it is no list.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The texts in a list.
pub fn texts(list: &Value) -> impl Iterator<Item = &str> {
    items(list).iter().filter_map(Value::as_str)
}

/// The members of an object; none if it is no object.
pub fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// A name for players, from an id.
pub fn title_case(id: &str) -> String {
    let words = id.split(['_', '-', ' ']).filter(|word| !word.is_empty()).map(|word| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    });
    words.collect::<Vec<_>>().join(" ")
}

/// A name that is none of those that could stand in its place.
#[derive(Clone, Debug, thiserror::Error)]
#[error("there is no {what} {}; {}", quoted(.name), self.hint())]
pub struct Unknown {
    pub what: &'static str,
    pub name: String,
    pub known: Vec<String>,
}

impl Unknown {
    pub fn new<'a>(what: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self { what, name: name.into(), known: known.into_iter().map(String::from).collect() }
    }

    fn hint(&self) -> String {
        let known = self.known.iter().map(String::as_str);
        match nearest(&self.name, known.clone()) {
            Some(near) => format!("did you mean {}?", quoted(near)),
            None => format!("there are: {}", listed(known)),
        }
    }
}

/// Says that an id is none of these.
pub fn unknown<'a>(kind: Kind, id: &str, known: impl IntoIterator<Item = &'a str>) -> Unknown {
    Unknown::new(kind.name(), id, known)
}
