//! Native files in the making. They are plain JSON, in which a value may carry its place in the files
//! of another dialect.

use serde_json::{Value, json};
use tiltyard_syntax::json::{Member, Node, Value as Json};
use tiltyard_syntax::source::Span;

/// The key that holds a place, as a position among the marks.
const MARK: &str = "@";
/// Beside a mark, the key of a value that is no object.
const LONE: &str = "=";

/// The places of objects, each with that of its `id` or its `on`.
#[derive(Default)]
pub struct Marks(Vec<[Span; 2]>);

/// Text in a formula.
pub fn literal(text: &str) -> String {
    format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'"))
}

/// Without the keys that are `null` or empty.
pub fn pruned(mut object: Value) -> Value {
    let is_empty = |it: &Value| it.is_null() || *it == json!([]) || *it == json!({});
    object.as_object_mut().into_iter().for_each(|members| members.retain(|_, value| !is_empty(value)));
    object
}

impl Marks {
    pub fn object(&mut self, whole: Span, head: Span, object: Value) -> Value {
        let mut object = pruned(object);
        object[MARK] = self.0.len().into();
        self.0.push([whole, head]);
        object
    }

    /// For any value but a formula or a message, whose parts would be looked for at that place.
    pub fn value(&mut self, span: Span, value: impl Into<Value>) -> Value {
        self.0.push([span; 2]);
        json!({ MARK: self.0.len() - 1, LONE: value.into() })
    }

    /// A value that has no place of its own is at the opening of the nearest object that has.
    pub fn tree(&self, value: &Value, around: Span) -> Node {
        let mark = value[MARK].as_u64().and_then(|at| self.0.get(at as usize));
        let [span, head] = mark.copied().unwrap_or([around.opening(); 2]);
        let member = |(key, value): (&String, &Value)| {
            let is_head = (key == "id" || key == "on") && value.is_string();
            let node = if is_head { Node::of(value, head) } else { self.tree(value, span) };
            Member { key: key.as_str().into(), key_span: node.span, node }
        };
        match value {
            Value::Array(items) => {
                Node { span, value: Json::Array(items.iter().map(|it| self.tree(it, span)).collect()) }
            }
            Value::Object(members) if let Some(lone) = members.get(LONE).filter(|_| mark.is_some()) => {
                Node { span, ..self.tree(lone, span) }
            }
            Value::Object(members) => {
                let own = members.iter().filter(|(key, _)| *key != MARK || mark.is_none());
                Node { span, value: Json::Object { members: own.map(member).collect(), damaged: false } }
            }
            _ => Node::of(value, span),
        }
    }
}
