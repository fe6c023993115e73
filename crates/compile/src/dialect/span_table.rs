//! Native files in the making. They are plain JSON, in which a value may carry its place in the files
//! of another dialect.

use serde_json::{Value, json};
use tiltyard_syntax::json::{Member, Node, Value as Json};
use tiltyard_syntax::source::Span;

/// The key that holds a place, as a position in the [`SpanTable`].
const SPAN_KEY: &str = "@";
/// A value that is not an object is wrapped in one, under this key, so that it can have a place.
const VALUE_KEY: &str = "=";

/// The places of objects, each with that of its `id` or its `on`.
#[derive(Default)]
pub struct SpanTable(Vec<[Span; 2]>);

/// Text in a formula.
pub fn literal(text: &str) -> String {
    format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'"))
}

/// Without the keys that are `null` or empty.
pub fn pruned(mut object: Value) -> Value {
    let is_empty = |value: &Value| value.is_null() || *value == json!([]) || *value == json!({});
    object.as_object_mut().into_iter().for_each(|members| members.retain(|_, value| !is_empty(value)));
    object
}

impl SpanTable {
    pub fn object(&mut self, whole: Span, head: Span, object: Value) -> Value {
        let mut object = pruned(object);
        object[SPAN_KEY] = self.0.len().into();
        self.0.push([whole, head]);
        object
    }

    /// For any value but a formula or a message, whose parts would be looked for at that place.
    pub fn value(&mut self, span: Span, value: impl Into<Value>) -> Value {
        self.0.push([span; 2]);
        json!({ SPAN_KEY: self.0.len() - 1, VALUE_KEY: value.into() })
    }

    /// A value that has no place of its own is at the opening of the nearest object that has.
    pub fn tree(&self, value: &Value, around: Span) -> Node {
        let spans = value[SPAN_KEY].as_u64().and_then(|at| self.0.get(at as usize));
        let [span, head] = spans.copied().unwrap_or([around.opening(); 2]);
        let member = |(key, value): (&String, &Value)| {
            let is_head = (key == "id" || key == "on") && value.is_string();
            let node = if is_head { Node::of(value, head) } else { self.tree(value, span) };
            Member { key: key.as_str().into(), key_span: node.span, node }
        };
        match value {
            Value::Array(items) => {
                Node { span, value: Json::Array(items.iter().map(|item| self.tree(item, span)).collect()) }
            }
            Value::Object(members) if let Some(lone) = members.get(VALUE_KEY).filter(|_| spans.is_some()) => {
                Node { span, ..self.tree(lone, span) }
            }
            Value::Object(members) => {
                let own = members.iter().filter(|(key, _)| *key != SPAN_KEY || spans.is_none());
                Node { span, value: Json::Object { members: own.map(member).collect(), damaged: false } }
            }
            _ => Node::of(value, span),
        }
    }
}
