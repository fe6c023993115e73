//! Rewrites an entry's tree into what its generator plainly meant, before it is read: the spelling of keys and words,
//! the types of values, and where keys stand. Each change is a finding, whose fix makes the same change to the file.

mod arrangement;
mod spelling;
mod unknown_keys;

use std::collections::HashMap;

use serde_json::Value;
pub use spelling::{is_spelling_of, meant_condition, meant_word, squashed};
use tiltyard_game::vocabulary::{Block, Key, Shape, Word};
use tiltyard_syntax::diagnostic::{Diagnostics, Fix, Quoting, quoted};
use tiltyard_syntax::json::{self, Member, Node, Value as Json};
use tiltyard_syntax::source::Span;
pub use unknown_keys::with_consequence;

use super::findings::meant;
use super::vocabulary::{Condition, Mechanic, OverrideWord, Step, WORKING_FLAGS, extra, moves};
use super::wrapping::Entry;

pub fn mend(entry: &mut Entry, text: &str, diagnostics: &mut Diagnostics) {
    Mender { text, id: &entry.id, diagnostics }.value(&mut entry.node, entry.sort.shape(), "");
}

struct Mender<'a> {
    text: &'a str,
    /// The entry's.
    id: &'a str,
    diagnostics: &'a mut Diagnostics,
}

/// The number that a text is, and whether it has a percent sign.
fn number_in(text: &str) -> Option<(f64, bool)> {
    let digits = text.trim().trim_matches(['%', 'x', '×']).trim();
    digits.parse().ok().filter(|number: &f64| number.is_finite()).map(|number| (number, text.contains('%')))
}

/// The change that a number of stages, a percentage or a multiplier stands for. 0.5 could be either way.
fn step_of(number: f64) -> Option<Step> {
    match number {
        1.0 | 25.0 | 1.25 => Some(Step::Increase),
        -1.0 | -25.0 | 0.75 => Some(Step::Decrease),
        2.0 | 50.0 | 1.5 => Some(Step::GreatlyIncrease),
        -2.0 | -50.0 => Some(Step::GreatlyDecrease),
        _ => None,
    }
}

impl Mender<'_> {
    /// `key` is the name of the nearest key above.
    fn value(&mut self, node: &mut Node, shape: &'static Shape, key: &str) {
        let takes_list = shape.takes(json::ValueType::List);
        match (shape, &node.value) {
            (_, Json::Null | Json::Error) => return,
            (Shape::List(_), Json::String(text)) if key == moves::FLAGS.name => {
                let flags = text.split(',').map(str::trim).filter(|flag| !flag.is_empty()).collect();
                self.replace(node, flags, "needs to be a list");
            }
            (Shape::List(_), Json::Object { .. }) => {
                let fix = Fix::replace(node.span, format!("[{}]", self.written(node.span)));
                let message = format!("{} needs a list, so this runs as a list of one", quoted(key));
                self.diagnostics.push(meant(node.span.opening(), message).fix(fix.safe_if(true)));
                node.value = Json::Array([node.clone()].into());
            }
            (_, Json::Array(items)) if !takes_list && items.len() == 1 => {
                let fix = Fix::replace(node.span, self.written(items[0].span));
                let message = format!("{} takes no list, so this runs as its one item", quoted(key));
                self.diagnostics.push(meant(node.span.opening(), message).fix(fix.safe_if(true)));
                *node = items[0].clone();
            }
            _ => {}
        }
        match (shape, &mut node.value) {
            (&Shape::List(inner), Json::Array(items)) => {
                let (nulls, mut kept): (Vec<_>, Vec<_>) =
                    std::mem::take(items).into_iter().partition(|item| matches!(item.value, Json::Null));
                for null in nulls {
                    let fix = Fix::remove_item(null.span).safe_if(true);
                    self.diagnostics.push(meant(null.span, "`null` in a list is passed over").fix(fix));
                }
                kept.iter_mut().for_each(|item| self.value(item, inner, key));
                *items = kept.into();
            }
            (&Shape::Block(block), Json::Object { .. }) => self.object(node, block),
            (Shape::Variants(variants), Json::Object { .. }) => {
                self.keys(node, &[variants.tag]);
                self.kind_of_block(node);
                self.values(node, &[variants.tag]);
                let kind = node.text_of(variants.tag.name).zip(variants.words());
                if let Some(at) = kind.and_then(|(kind, words)| words.position(kind)) {
                    self.object(node, (variants.block)(at));
                }
            }
            _ => self.scalar(node, shape, key),
        }
    }

    fn object(&mut self, node: &mut Node, block: &'static Block) {
        let keys = [block.keys, extra::keys_of(block)].concat();
        self.keys(node, &keys);
        self.rearrange(node, block);
        self.values(node, &keys);
    }

    fn values(&mut self, node: &mut Node, keys: &[&'static Key]) {
        for key in keys {
            node.member_mut(key.name).into_iter().for_each(|value| self.value(value, &key.shape, key.name));
        }
    }

    /// Of a key that is given twice the last counts, as it does for JavaScript.
    fn keys(&mut self, node: &mut Node, keys: &[&'static Key]) {
        let Json::Object { members, damaged } = &mut node.value else { return };
        let lasts: HashMap<_, _> =
            members.iter().map(|member| (member.key.clone(), member.key_span)).collect();
        let (mut kept, earlier): (Vec<Member>, Vec<_>) = std::mem::take(members)
            .into_iter()
            .partition(|member| *damaged || lasts[&member.key] == member.key_span);
        for member in earlier {
            let message = format!("the key {} is given twice, and only the last counts", quoted(&member.key));
            let finding = meant(member.key_span, message).related(lasts[&member.key], "this one counts");
            self.diagnostics.push(finding.fix(Fix::remove_item(member.span())));
        }
        for key in keys {
            let is_meant = |member: &&mut Member| {
                keys.iter().all(|known| known.name != &*member.key) && is_spelling_of(&member.key, key.name)
            };
            if !lasts.contains_key(key.name)
                && let Some(member) = kept.iter_mut().find(is_meant)
            {
                let message = format!("the key {} is read as {}", quoted(&member.key), quoted(key.name));
                let fix = Fix::replace(member.key_span, Quoting::Json.quote(key.name)).safe_if(true);
                self.diagnostics.push(meant(member.key_span, message).fix(fix));
                member.key = key.name.into();
            }
        }
        *members = kept.into();
    }

    fn scalar(&mut self, node: &mut Node, shape: &'static Shape, key: &str) {
        let text = node.text().map(String::from);
        let (text, is_free) = (text.as_deref(), matches!(shape, Shape::OneOf(_)));
        let truth = text.and_then(|text| text.trim().to_lowercase().parse::<bool>().ok());
        let written = if let Json::Number(number) = node.value { Some((number, false)) } else { None };
        let word = match (shape, written.or(text.and_then(number_in))) {
            (Shape::Bool | Shape::OneOf(_), _) if let Some(truth) = truth => {
                return self.replace(node, truth.into(), "is text");
            }
            (Shape::Word(list), Some((number, _))) if list.name == Step::LIST.name => {
                step_of(number).map(|step| step.text().into())
            }
            (
                Shape::Integer { .. } | Shape::Amount | Shape::Positive | Shape::OneOf(_),
                Some((number, is_percent)),
            ) => {
                let is_factor = is_free || key == "multiplier";
                // `+50%` adds to the whole.
                let whole = if text.is_some_and(|text| text.starts_with(['+', '-'])) { 100.0 } else { 0.0 };
                return self.number(
                    node,
                    shape,
                    if is_percent && is_factor { (whole + number) / 100.0 } else { number },
                );
            }
            (Shape::Word(list), _) => text
                .filter(|text| list.position(text).is_none())
                .and_then(|text| meant_word(text, list.texts))
                .map(String::from),
            (Shape::Open(list), _) if list.name == Condition::LIST.name => text.and_then(meant_condition),
            (Shape::Open(list), _) if list.name == Mechanic::LIST.name => {
                text.and_then(|text| spelling::meant_phrase(text, list.texts))
            }
            (Shape::OneOf(_), _) => {
                text.and_then(|text| meant_word(text, OverrideWord::LIST.texts)).map(String::from)
            }
            (Shape::Text, _) if key == moves::FLAGS.name => {
                text.and_then(|text| meant_word(text, &WORKING_FLAGS)).map(String::from)
            }
            _ => None,
        };
        if let Some(word) = word.filter(|word| Some(&**word) != text) {
            self.replace(node, word.into(), "is not one of the format's words");
        }
    }

    fn number(&mut self, node: &mut Node, shape: &Shape, number: f64) {
        let (nearest, why) = match *shape {
            Shape::Integer { min, .. } if number < min.into() => {
                (min.into(), format!("is under the least, {min}"))
            }
            Shape::Integer { max, .. } if number > max.into() => {
                (max.into(), format!("is over the most, {max}"))
            }
            Shape::Integer { .. } if number.fract() != 0.0 => {
                (number.round(), "is not a whole number".into())
            }
            Shape::Positive if number == 0.0 => (1.0, "is under the least, 1".into()),
            _ if node.text().is_some() => (number, "is text".into()),
            _ => return,
        };
        self.replace(node, json::number(nearest), &why);
    }

    fn replace(&mut self, node: &mut Node, value: Value, why: &str) {
        let shown = |value: &Value| quoted(&json::one_line(value));
        let message = format!("{} {why}, and runs as {}", shown(&node.to_plain()), shown(&value));
        let fix = Fix::replace(node.span, json::one_line(&value)).safe_if(true);
        self.diagnostics.push(meant(node.span, message).fix(fix));
        *node = Node::of(&value, node.span);
    }

    fn written(&self, span: Span) -> &str {
        &self.text[span.range()]
    }
}
