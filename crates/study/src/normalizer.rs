//! Reduces the values of native files to what they mean in a battle, and notes what they refer to.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tiltyard_compile::catalog::{items, members, setting};
use tiltyard_game::vocabulary::keys::moves;
use tiltyard_game::vocabulary::{EffectKind, Key, Kind, OneMove, Shape, Word, effect};
use tiltyard_syntax::formula::plain_constant;
use tiltyard_syntax::json::number;

const FOR_PLAYERS: [&str; 7] = ["name", "nickname", "description", "short", "selectable", "image", "tier"];

#[derive(Default)]
pub(crate) struct Normalizer {
    pub keeps_names: bool,
    /// The entries that have been referred to.
    pub waiting: Vec<(Kind, String)>,
    /// Those of them that are brought into a battle, as a status is by the effect that applies it.
    pub brought: Vec<(Kind, String)>,
    /// For each effect that picks any move of the game, the flag of those that it never picks.
    pub any_move_but: Vec<Option<String>>,
    /// The texts of all the formulas so far.
    pub formulas: String,
    /// Set inside an effect that brings nothing.
    pub only_mentions: bool,
}

impl Normalizer {
    /// Whether a formula so far reads a name, so that names matter.
    pub fn reads_names(&self) -> bool {
        self.formulas.contains(".name")
    }

    /// Without the keys that have their defaults.
    pub fn object(&mut self, object: &Value, keys: &[&'static Key]) -> Value {
        let mut kept = BTreeMap::new();
        for key in keys {
            if FOR_PLAYERS.contains(&key.name) && !(self.keeps_names && key.name.ends_with("name")) {
                continue;
            }
            let [value, default] =
                [object, &Value::Null].map(|source| self.value(&setting(source, key), &key.shape));
            kept.extend((value != default).then_some((key.name, value)));
        }
        json!(kept)
    }

    fn value(&mut self, value: &Value, shape: &'static Shape) -> Value {
        match (shape, value) {
            (Shape::List(inner @ (Shape::Text | Shape::Reference(Kind::Type))), _) => {
                let mut unordered: Vec<_> = items(value).iter().map(|item| self.value(item, inner)).collect();
                unordered.sort_by_key(Value::to_string);
                unordered.into()
            }
            (Shape::List(inner), _) => items(value).iter().map(|item| self.value(item, inner)).collect(),
            (&Shape::Map(Some(Kind::Move), _), Value::Object(bag)) => {
                self.waiting.extend(bag.keys().map(|id| (Kind::Move, id.clone())));
                json!(bag.iter().collect::<BTreeMap<_, _>>())
            }
            (Shape::Map(_, inner), _) => json!(
                members(value).map(|(key, item)| (key, self.value(item, inner))).collect::<BTreeMap<_, _>>()
            ),
            // An empty `charge` block still makes a move charge, so it differs from none.
            (Shape::Block(_), Value::Null) if std::ptr::eq(shape, &moves::CHARGE.shape) => Value::Null,
            (Shape::Block(block), _) => self.object(value, block.keys),
            (Shape::Effect, _) => {
                let kind = value[effect::TYPE.name].as_str().and_then(EffectKind::find);
                let brings = matches!(
                    kind,
                    Some(
                        EffectKind::ApplyStatus
                            | EffectKind::SetField
                            | EffectKind::UseMove
                            | EffectKind::Summon
                    )
                );
                let picks = [&effect::PICK, &effect::KEEP_MOVE].map(|key| value[key.name].as_str());
                if picks.contains(&Some(OneMove::Any.text())) {
                    self.any_move_but.push(value[effect::EXCEPT.name].as_str().map(String::from));
                }
                let outer = std::mem::replace(&mut self.only_mentions, !brings);
                let normal = kind.map(|kind| json!([kind.text(), self.object(value, kind.keys())]));
                self.only_mentions = outer;
                normal.into()
            }
            // A message matters only if it is empty, which keeps its event out of the log.
            (Shape::Message(_), _) => (value == "").into(),
            (Shape::Switch(_), Value::Bool(false)) => Value::Null,
            (Shape::Word(list) | Shape::WordOrReference(list, _), Value::String(text))
                if let Some(at) = list.position(text) =>
            {
                list.texts[at].into()
            }
            (&Shape::Reference(kind) | &Shape::WordOrReference(_, kind), Value::String(id)) => {
                self.waiting.push((kind, id.clone()));
                self.brought.extend((!self.only_mentions).then(|| (kind, id.clone())));
                value.clone()
            }
            (Shape::Formula { .. } | Shape::Switch(_), Value::String(text)) => {
                self.formulas.push_str(text);
                plain_constant(text)
                    .map_or_else(|| text.split_whitespace().collect::<String>().into(), number)
            }
            _ => value.clone(),
        }
    }
}
