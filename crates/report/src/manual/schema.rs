//! JSON Schemas (draft 7, which editors know best) for each kind of file.

use serde_json::{Map, Value, json};
use tiltyard_compile::dialect::{Dialect, Relaxation};
use tiltyard_compile::edit::roots::root_name;
use tiltyard_compile::parts::DataFile;
use tiltyard_game::vocabulary::keys::{
    campaign, config, matchups, moves, priority_list, rules, script, stat, suite, team, types, variants,
};
use tiltyard_game::vocabulary::{Block, EffectKind, Key, Presence, Shape, Variants, Word, WordList, effect};
use tiltyard_syntax::diagnostic::Rule;
use tiltyard_syntax::json::merged;

/// The schema of one kind of file.
pub struct Schema {
    /// The name that asks for it.
    pub name: String,
    top: Top,
    relaxation: Relaxation,
}

/// What stands at the top of a file.
#[derive(Clone, Copy)]
enum Top {
    Data(DataFile),
    Other(&'static Block),
}

/// Those of the native files, and then each dialect's.
pub fn schemas() -> Vec<Schema> {
    let data = DataFile::ALL.map(|data| (root_name(data), Top::Data(data)));
    let shared = [
        ("team", &team::BLOCK),
        ("tests", &suite::BLOCK),
        ("list", &priority_list::BLOCK),
        ("campaign", &campaign::BLOCK),
        ("script", &script::BLOCK),
        ("variants", &variants::BLOCK),
        ("matchups", &matchups::BLOCK),
        ("config", &config::BLOCK),
    ];
    let others = shared
        .map(|(name, block)| (name.to_string(), block))
        .into_iter()
        .chain(Dialect::ALL.iter().flat_map(|dialect| dialect.schemas()));
    let strict = data.into_iter().chain(others.map(|(name, block)| (name, Top::Other(block))));
    let relaxed = Dialect::ALL.iter().flat_map(|dialect| dialect.relaxed_schemas());
    strict
        .map(|(name, top)| Schema { name, top, relaxation: Relaxation::default() })
        .chain(relaxed.map(|(name, block, relaxation)| Schema {
            name: name.into(),
            top: Top::Other(block),
            relaxation,
        }))
        .collect()
}

impl Schema {
    pub fn to_json(&self) -> Value {
        schema(&self.name, self.top, &self.relaxation)
    }
}

fn schema(name: &str, top: Top, relaxation: &Relaxation) -> Value {
    let mut builder = Builder { definitions: Map::new(), relaxation };
    let (keys, list) = match top {
        Top::Data(DataFile::Rules) => (rules::BLOCK.keys.to_vec(), None),
        Top::Data(DataFile::Types) => (types::BLOCK.keys.to_vec(), Some(&types::TYPES)),
        Top::Data(data) => (data.list().into_iter().collect(), data.list()),
        Top::Other(block) => (block.keys.to_vec(), builder.short_form(block)),
    };
    let mut file = builder.object(&keys);
    if name == "config" {
        let names = json!({ "enum": Rule::ALL.iter().map(|rule| rule.name()).collect::<Vec<_>>() });
        file["properties"][config::RULES.name]["propertyNames"] = names.clone();
        file["properties"][config::IGNORES.name]["additionalProperties"]["items"] = names;
    } else {
        file["properties"]["$schema"] = json!({ "description": "Where an editor finds this schema." });
    }
    let body = list.map_or(
        file.clone(),
        |list| json!({ "if": { "type": "array" }, "then": builder.shape(&list.shape), "else": file }),
    );
    let head = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": format!("tiltyard: {name}"),
        "allowComments": true,
        "allowTrailingCommas": true,
    });
    merged(merged(head, body), json!({ "definitions": builder.definitions }))
}

struct Builder<'r> {
    definitions: Map<String, Value>,
    relaxation: &'r Relaxation,
}

fn is_among(key: &Key, keys: &[&Key]) -> bool {
    keys.iter().any(|other| std::ptr::eq(key, *other))
}

impl Builder<'_> {
    /// The key whose value may stand for the whole of such an object.
    fn short_form(&self, block: &Block) -> Option<&'static Key> {
        self.relaxation.short_forms.iter().find(|(own, _)| std::ptr::eq(*own, block)).map(|&(_, key)| key)
    }

    fn object(&mut self, keys: &[&'static Key]) -> Value {
        let properties: Map<_, _> = keys.iter().map(|key| (key.name.to_string(), self.key(key))).collect();
        let is_required =
            |key: &Key| key.presence == Presence::Required && !is_among(key, &self.relaxation.supplied);
        let required: Vec<_> = keys.iter().filter(|key| is_required(key)).map(|key| key.name).collect();
        let object = json!({ "type": "object", "properties": properties, "additionalProperties": false });
        if keys.iter().all(|key| key.name != moves::EXTENDS.name) {
            return merged(object, json!({ "required": required }));
        }
        // An entry may inherit the keys that it needs, and a template may leave them to those that extend it.
        let families = [&moves::EXTENDS, &moves::TEMPLATE].map(|key| json!({ "required": [key.name] }));
        merged(
            object,
            json!({ "required": [moves::ID.name], "if": { "anyOf": families }, "else": { "required": required } }),
        )
    }

    fn key(&mut self, key: &'static Key) -> Value {
        let mut schema = self.shape(&key.shape);
        if is_among(key, &self.relaxation.open) {
            schema = json!({ "anyOf": [schema, { "type": "string" }] });
        }
        if key.presence != Presence::Required {
            schema = match schema["type"].clone() {
                Value::String(one) => merged(schema, json!({ "type": [one, "null"] })),
                Value::Array(several) => {
                    merged(schema, json!({ "type": ([several, vec![json!("null")]].concat()) }))
                }
                _ => json!({ "anyOf": [schema, { "type": "null" }] }),
            };
        } else if schema.get("$ref").is_some() {
            // Draft 7 ignores whatever stands beside a reference.
            schema = json!({ "allOf": [schema] });
        }
        let described = merged(json!({ "description": key.help }), schema);
        key.presence
            .default()
            .map_or(described.clone(), |value| merged(described, json!({ "default": value })))
    }

    fn shape(&mut self, shape: &'static Shape) -> Value {
        match shape {
            Shape::Bool => json!({ "type": "boolean" }),
            Shape::Text | Shape::Reference(_) | Shape::Message(_) => json!({ "type": "string" }),
            Shape::WordOrReference(list, _) => json!({ "type": "string", "examples": list.texts }),
            Shape::Id(kind) if kind.is_simple() => {
                json!({ "type": "string", "pattern": "^[A-Za-z_][A-Za-z0-9_]*$" })
            }
            Shape::Id(_) => json!({ "type": "string", "pattern": "\\S" }),
            Shape::Integer { min, max } => json!({ "type": "integer", "minimum": min, "maximum": max }),
            Shape::Amount => json!({ "type": "number", "minimum": 0 }),
            Shape::Real => json!({ "type": "number" }),
            Shape::Positive => json!({ "type": "number", "exclusiveMinimum": 0 }),
            Shape::Formula { min, .. } if min.is_finite() => {
                json!({ "type": ["number", "string"], "pattern": "\\S", "minimum": min })
            }
            Shape::Formula { .. } => json!({ "type": ["number", "string"], "pattern": "\\S" }),
            Shape::Switch(_) => json!({ "type": ["boolean", "number", "string"], "pattern": "\\S" }),
            Shape::List(inner) => json!({ "type": "array", "items": self.shape(inner) }),
            Shape::Map(_, inner) => json!({ "type": "object", "additionalProperties": self.shape(inner) }),
            Shape::Block(block) if std::ptr::eq(*block, &stat::BLOCK) => {
                json!({ "if": { "type": "string" }, "then": self.shape(&stat::ID.shape), "else": self.object(block.keys) })
            }
            Shape::Block(block) => match self.short_form(block) {
                Some(key) => {
                    json!({ "if": { "type": "object" }, "then": self.object(block.keys), "else": self.shape(&key.shape) })
                }
                None => self.object(block.keys),
            },
            Shape::Word(list) | Shape::Open(list) => {
                self.defined(&list.name.replace(' ', "-"), |_| words(list))
            }
            Shape::OneOf(shapes) => {
                json!({ "anyOf": shapes.iter().map(|inner| self.shape(inner)).collect::<Value>() })
            }
            Shape::Effect => self.defined("an-effect", Self::effect),
            Shape::Variants(variants) => self.defined("a-block", |builder| builder.variants(variants)),
        }
    }

    /// A reference to a definition, which is made once even if it refers to itself.
    fn defined(&mut self, name: &str, make: impl FnOnce(&mut Self) -> Value) -> Value {
        if !self.definitions.contains_key(name) {
            self.definitions.insert(name.into(), Value::Null);
            self.definitions[name] = make(self);
        }
        json!({ "$ref": format!("#/definitions/{name}") })
    }

    /// One closed object for each word, which is the form that constrained generators take.
    fn variants(&mut self, variants: &Variants) -> Value {
        let words = variants.words().into_iter().flat_map(|list| list.texts.iter().zip(list.helps));
        let cases = words.map(|(word, help)| {
            let mut case = self.object(&variants.keys(Some(word)));
            case["properties"][variants.tag.name] = json!({ "description": help, "const": word });
            case
        });
        json!({ "anyOf": cases.collect::<Value>() })
    }

    fn effect(&mut self) -> Value {
        let cases = EffectKind::ALL.iter().map(|kind| {
            let is_it = json!({ "properties": { "type": { "type": "string", "pattern": any_case(&[kind.text()]) } }, "required": ["type"] });
            let mut keys = self.object(kind.keys());
            keys["properties"]["type"] = json!({ "description": kind.help() });
            json!({ "if": is_it, "then": keys })
        });
        let cases: Vec<_> = cases.collect();
        json!({ "type": "object", "properties": { "type": self.key(&effect::TYPE) }, "required": ["type"], "allOf": cases })
    }
}

/// The list is for completion. A pattern lets any letter case pass, or a name after a word that ends in a colon.
fn words(list: &WordList) -> Value {
    if !list.ignore_case {
        let (leads, plain): (Vec<_>, Vec<_>) =
            list.texts.iter().copied().zip(list.helps).partition(|(text, _)| text.ends_with(':'));
        let (texts, helps): (Vec<_>, Vec<&&str>) = plain.into_iter().unzip();
        let named = leads.iter().map(|(lead, help)| json!({ "description": help, "type": "string", "pattern": format!("^{lead}\\S+$") }));
        return json!({ "anyOf": std::iter::once(json!({ "enum": texts, "enumDescriptions": helps })).chain(named).collect::<Value>() });
    }
    json!({ "anyOf": [{ "enum": list.texts, "enumDescriptions": list.helps }, { "type": "string", "pattern": any_case(list.texts) }] })
}

/// A schema's patterns have no flag for this.
fn any_case(texts: &[&str]) -> String {
    let letter = |letter: char| {
        if letter.is_ascii_alphabetic() {
            format!("[{}{}]", letter.to_ascii_lowercase(), letter.to_ascii_uppercase())
        } else {
            letter.into()
        }
    };
    format!(
        "^({})$",
        texts.iter().map(|text| text.chars().map(letter).collect::<String>()).collect::<Vec<_>>().join("|")
    )
}
