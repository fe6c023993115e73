//! Reads `tiltyard.toml`. Its tree is turned into JSON's, so that one reader serves both.

use tiltyard_game::vocabulary::keys::{config, house_rule, studies};
use tiltyard_game::vocabulary::{Ai, LevelError};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule};
use tiltyard_syntax::json::{self, Member, Node, Value};
use tiltyard_syntax::source::{FileId, Sources, Span};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::reader::{Object, Reader};
use crate::ast::{Config, HouseRule, MaybeExt, Studies};

pub fn read(sources: &Sources, file: FileId, diagnostics: &mut Diagnostics) -> Config {
    let parsed = json::text_of(sources, file).and_then(|text| {
        DeTable::parse(text).map_err(|error| {
            Box::new(Diagnostic::new(
                Rule::InvalidConfig,
                Span::new(file, error.span().unwrap_or(0..0)),
                error.message(),
            ))
        })
    });
    let root = match parsed {
        Ok(table) => Node { span: Span::new(file, 0..0), value: object(file, table.get_ref()) },
        Err(error) => {
            diagnostics.push(*error);
            return Config::default();
        }
    };
    Reader::new(sources, diagnostics).object(&root, config::BLOCK.what, read_config).unwrap_or_default()
}

fn read_config(object: &mut Object) -> Config {
    object.get::<i32>(&config::VERSION);
    let globs = object.find(&config::IGNORES).map(|map| object.reader.members(map)).unwrap_or_default();
    let ignores = globs.into_iter().map(|(glob, list)| {
        let names = object.reader.items(list).into_iter().flatten();
        (glob, names.filter_map(|name| object.reader.scalar(name)).collect())
    });
    Config {
        ignores: ignores.collect(),
        rules: object.map(&config::RULES),
        house_rules: object.each(&config::HOUSE_RULES, |reader, item| {
            reader.object(item.node, house_rule::BLOCK.what, read_house_rule)?
        }),
        studies: object.section(&config::STUDIES, |object| Studies {
            teams: object.get(&studies::TEAMS),
            ai: object.get::<String>(&studies::AI).and_then(|written| {
                let report = |why: LevelError| {
                    object.reader.diagnostics.push(Diagnostic::new(
                        Rule::InvalidConfig,
                        written.span,
                        why.to_string(),
                    ))
                };
                Ai::pair(&written.value).map_err(report).ok()
            }),
            ai_text: object.has_text(&studies::AI).then(|| object.get(&studies::AI)).flatten(),
            ruleset: object.get(&studies::RULESET),
            seed: object.get(&studies::SEED),
            count: object.get(&studies::COUNT),
            threads: object.get(&studies::THREADS),
        }),
    }
}

fn read_house_rule(object: &mut Object) -> Option<HouseRule> {
    let (schema, files) = (object.get(&house_rule::SCHEMA), object.get(&house_rule::FILES));
    let (each_entry, loudness) =
        (object.get(&house_rule::EACH_ENTRY).value(), object.get(&house_rule::LOUDNESS).value());
    Some(HouseRule { schema: schema?, files: files?, each_entry: each_entry?, loudness })
}

fn object(file: FileId, table: &DeTable) -> Value {
    let members = table.iter().map(|(key, value)| Member {
        key: key.get_ref().as_ref().into(),
        key_span: Span::new(file, key.span()),
        node: node(file, value),
    });
    Value::Object { members: members.collect(), damaged: false }
}

fn node(file: FileId, spanned: &Spanned<DeValue>) -> Node {
    let value = match spanned.get_ref() {
        DeValue::String(text) => Value::String(text.as_ref().into()),
        DeValue::Datetime(time) => Value::String(time.to_string().into()),
        DeValue::Integer(integer) => Value::Number(
            i64::from_str_radix(integer.as_str(), integer.radix()).map_or(f64::MAX, |whole| whole as f64),
        ),
        DeValue::Float(float) => Value::Number(float.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::Boolean(truth) => Value::Bool(*truth),
        DeValue::Array(items) => Value::Array(items.iter().map(|item| node(file, item)).collect()),
        DeValue::Table(table) => object(file, table),
    };
    Node { span: Span::new(file, spanned.span()), value }
}
