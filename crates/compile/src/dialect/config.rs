//! Reads `tiltyard.toml`. Its tree is turned into JSON's, so that one reader serves both.

use tiltyard_game::vocabulary::keys::{config, house_rule, studies};
use tiltyard_game::vocabulary::{Level, LevelError};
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

fn read_config(it: &mut Object) -> Config {
    it.get::<i32>(&config::VERSION);
    let globs = it.find(&config::IGNORES).map(|map| it.reader.members(map)).unwrap_or_default();
    let ignores = globs.into_iter().map(|(glob, list)| {
        let names = it.reader.items(list).into_iter().flatten();
        (glob, names.filter_map(|name| it.reader.scalar(name)).collect())
    });
    Config {
        ignores: ignores.collect(),
        rules: it.map(&config::RULES),
        house_rules: it.each(&config::HOUSE_RULES, |reader, item| {
            reader.object(item.node, house_rule::BLOCK.what, read_house_rule)?
        }),
        studies: it.section(&config::STUDIES, |it| Studies {
            teams: it.get(&studies::TEAMS),
            ai: it.get::<String>(&studies::AI).and_then(|written| {
                let report = |why: LevelError| {
                    it.reader.diagnostics.push(Diagnostic::new(
                        Rule::InvalidConfig,
                        written.span,
                        why.to_string(),
                    ))
                };
                Level::pair(&written.value).map_err(report).ok()
            }),
            seed: it.get(&studies::SEED),
            count: it.get(&studies::COUNT),
            threads: it.get(&studies::THREADS),
        }),
    }
}

fn read_house_rule(it: &mut Object) -> Option<HouseRule> {
    let (schema, files) = (it.get(&house_rule::SCHEMA), it.get(&house_rule::FILES));
    let (each_entry, loudness) =
        (it.get(&house_rule::EACH_ENTRY).value(), it.get(&house_rule::LOUDNESS).value());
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
        DeValue::Integer(it) => {
            Value::Number(i64::from_str_radix(it.as_str(), it.radix()).map_or(f64::MAX, |it| it as f64))
        }
        DeValue::Float(it) => Value::Number(it.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::Boolean(truth) => Value::Bool(*truth),
        DeValue::Array(items) => Value::Array(items.iter().map(|item| node(file, item)).collect()),
        DeValue::Table(table) => object(file, table),
    };
    Node { span: Span::new(file, spanned.span()), value }
}
