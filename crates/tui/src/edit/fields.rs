//! The rows of a form, which come from the vocabulary of the game's own dialect.

use serde_json::Value;
use tiltyard_author::Describer;
use tiltyard_compile::catalog::{items, members};
use tiltyard_compile::parts::DataFile;
use tiltyard_game::vocabulary::keys::{member, trigger};
use tiltyard_game::vocabulary::{Block, EffectKind, Holder, Key, Kind, Shape, Word, effect};
use tiltyard_syntax::json::ValueType;
use tiltyard_words::Language;

use crate::ui::Row;

pub struct Field {
    pub label: String,
    pub step: Value,
    pub shape: &'static Shape,
    pub key: Option<&'static Key>,
    /// As it is written.
    pub value: Value,
}

pub fn holder_of(kind: Option<Kind>) -> Holder {
    kind.and_then(DataFile::of).map_or(Holder::Game, DataFile::holder)
}

pub fn is_block(shape: &Shape, block: &Block) -> bool {
    matches!(shape, Shape::Block(own) if own.what == block.what && own.keys.len() == block.keys.len())
}

/// Of several shapes, that of the value, or else the first.
pub fn fitted(shape: &'static Shape, value: &Value) -> &'static Shape {
    let form = match value {
        Value::Null => None,
        Value::Bool(_) => Some(ValueType::Bool),
        Value::Number(_) => Some(ValueType::Number),
        Value::String(_) => Some(ValueType::Text),
        Value::Array(_) => Some(ValueType::List),
        Value::Object(_) => Some(ValueType::Object),
    };
    match shape.fitted(form) {
        Shape::OneOf([first, ..]) => first,
        own => own,
    }
}

/// Whether it has a form of its own.
pub fn is_nested(shape: &'static Shape) -> bool {
    match shape {
        Shape::Block(_) | Shape::Map(..) | Shape::Effect | Shape::Variants(_) => true,
        Shape::List(inner) => is_nested(inner),
        Shape::OneOf(shapes) => shapes.iter().any(is_nested),
        _ => false,
    }
}

/// `critBonus` as "crit bonus".
pub fn label(language: Language, key: &str) -> String {
    let spaced = key
        .chars()
        .flat_map(|letter| letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase()));
    language.known_term("key", key).map_or_else(|| spaced.collect::<String>().replace('_', " "), String::from)
}

/// `is_entry` leaves out the id, which only a rename may change.
pub fn fields(describer: Describer, shape: &'static Shape, value: &Value, is_entry: bool) -> Vec<Field> {
    let field = |label, step, shape, key, value: &Value| Field {
        label,
        step,
        shape: fitted(shape, value),
        key,
        value: value.clone(),
    };
    let keys: Vec<&'static Key> = match shape {
        Shape::List(inner) => {
            let each = items(value).iter().enumerate();
            return each
                .map(|(at, item)| field((at + 1).to_string(), at.into(), inner, None, item))
                .collect();
        }
        Shape::Map(kind, inner) => {
            let known: Vec<_> = kind
                .iter()
                .flat_map(|&kind| describer.ids(kind).map(move |id| (id, describer.catalog.name(kind, id))))
                .collect();
            let others = members(value)
                .map(|(id, _)| (&**id, &**id))
                .filter(|(id, _)| known.iter().all(|(own, _)| own != id));
            return known
                .iter()
                .copied()
                .chain(others)
                .map(|(id, name)| field(name.into(), id.into(), inner, None, &value[id]))
                .collect();
        }
        Shape::Block(block) => block.keys.into(),
        Shape::Variants(variants) => variants.keys(value[variants.tag.name].as_str()),
        Shape::Effect => {
            let own = value[effect::TYPE.name]
                .as_str()
                .and_then(EffectKind::find)
                .map_or(&[][..], EffectKind::keys);
            [&effect::TYPE]
                .into_iter()
                .chain(own.iter().copied().filter(|key| key.name != effect::TYPE.name))
                .collect()
        }
        _ => Vec::new(),
    };
    let shown = keys.into_iter().filter(|key| {
        !key.name.starts_with('$') && !(is_entry && (key.name == "id" || matches!(key.shape, Shape::Id(_))))
    });
    shown
        .map(|key| {
            field(
                label(describer.language, key.name),
                key.name.into(),
                &key.shape,
                Some(key),
                &value[key.name],
            )
        })
        .collect()
}

/// Without the marks of JSON.
fn plainly(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(list) => list.iter().map(plainly).collect::<Vec<_>>().join(", "),
        Value::Object(keys) => {
            keys.iter().map(|(key, own)| format!("{key} {}", plainly(own))).collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}

impl Field {
    /// What is written, or else the default.
    pub fn setting(&self) -> Value {
        self.key
            .and_then(|key| key.presence.default())
            .filter(|_| self.value.is_null())
            .unwrap_or(self.value.clone())
    }

    /// As it is typed.
    pub fn text(&self) -> String {
        plainly(&self.setting())
    }

    pub fn row(&self, describer: Describer, holder: Holder) -> Row {
        let (language, value) = (describer.language, self.setting());
        let words = match (self.shape, &value) {
            (_, Value::Bool(is_on)) => {
                if *is_on { language.text("bench-yes") } else { language.text("bench-no") }.into()
            }
            (&Shape::Reference(kind), Value::String(id)) => describer.name(kind, id).into(),
            (Shape::Effect, Value::Object(_)) => describer.effect(&value, holder),
            (shape, Value::Object(_)) if is_block(shape, &trigger::BLOCK) => {
                describer.trigger(&value, holder)
            }
            (shape, Value::Object(_)) if is_block(shape, &member::BLOCK) => {
                let nickname = value[member::NICKNAME.name].as_str().map(|nickname| format!("{nickname}: "));
                nickname.unwrap_or_default() + &describer.member(&value)
            }
            (Shape::List(_), Value::Array(list)) if list.iter().any(Value::is_object) => {
                format!("({})", list.len())
            }
            _ => plainly(&value),
        };
        Row { is_dim: self.value.is_null(), ..Row::new(&self.label, words) }
    }
}
