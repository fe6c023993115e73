//! Finding things in a tree.

use super::{Member, Node, Value};
use crate::source::Span;

/// A whole number becomes an integer.
pub fn number(value: f64) -> serde_json::Value {
    if value as i64 as f64 == value { (value as i64).into() } else { value.into() }
}

/// An object with another's keys added.
pub fn merged(mut one: serde_json::Value, other: serde_json::Value) -> serde_json::Value {
    if let (Some(one), serde_json::Value::Object(other)) = (one.as_object_mut(), other) {
        one.extend(other);
    }
    one
}

impl Member {
    /// The key and its value.
    pub fn span(&self) -> Span {
        self.key_span.to(self.node.span)
    }
}

impl Node {
    pub fn members(&self) -> &[Member] {
        if let Value::Object { members, .. } = &self.value { members } else { &[] }
    }

    pub fn items(&self) -> &[Node] {
        if let Value::Array(items) = &self.value { items } else { &[] }
    }

    pub fn member(&self, key: &str) -> Option<&Member> {
        self.members().iter().find(|member| &*member.key == key)
    }

    pub fn member_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Value::Object { members, .. } = &mut self.value else { return None };
        members.iter_mut().find(|member| &*member.key == key).map(|member| &mut member.node)
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::String(text) = &self.value { Some(text) } else { None }
    }

    /// The text under a key.
    pub fn text_of(&self, key: &str) -> Option<&str> {
        self.member(key)?.node.text()
    }

    /// The tree of a value that stands in no file, with every part at one place.
    pub fn of(value: &serde_json::Value, span: Span) -> Self {
        use serde_json::Value as Plain;
        let member = |(key, value): (&String, _)| Member {
            key: key.as_str().into(),
            key_span: span,
            node: Self::of(value, span),
        };
        let value = match value {
            Plain::Null => Value::Null,
            &Plain::Bool(truth) => Value::Bool(truth),
            Plain::Number(number) => Value::Number(number.as_f64().unwrap_or_default()),
            Plain::String(text) => Value::String(text.as_str().into()),
            Plain::Array(items) => Value::Array(items.iter().map(|item| Self::of(item, span)).collect()),
            Plain::Object(members) => {
                Value::Object { members: members.iter().map(member).collect(), damaged: false }
            }
        };
        Self { span, value }
    }

    /// The member that holds the id of an entry, or the species of a team's member.
    pub fn identity(&self) -> Option<(&Member, &str)> {
        let member = self.member("id").or_else(|| self.member("species"))?;
        if let Value::String(id) = &member.node.value { Some((member, id)) } else { None }
    }

    /// The keys and ids on the way down to a place, which stay the same when lines move.
    pub fn path_to(&self, offset: u32) -> Vec<&str> {
        let (mut node, mut path) = (self, Vec::new());
        loop {
            let (members, items) = (node.members(), node.items());
            let member = members.get(members.partition_point(|member| member.span().end <= offset));
            let item = items.get(items.partition_point(|item| item.span.end <= offset));
            let (step, inner) = match (member, item) {
                (Some(member), _) if member.key_span.start <= offset => (&*member.key, &member.node),
                (_, Some(item)) if item.span.start <= offset => {
                    (item.identity().map_or("*", |(_, id)| id), item)
                }
                _ => return path,
            };
            path.push(step);
            node = inner;
        }
    }

    /// The objects and lists on the way down to a place, and last the innermost value there.
    pub fn around(&self, offset: u32) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), move |node| {
            let (members, items) = (node.members(), node.items());
            let member = members
                .get(members.partition_point(|member| member.node.span.end <= offset))
                .map(|member| &member.node);
            member
                .or(items.get(items.partition_point(|item| item.span.end <= offset)))
                .filter(|child| child.span.start <= offset)
        })
    }

    /// The spans of this node and of every member and element in it, in the order they begin.
    pub fn all_spans(&self) -> Vec<Span> {
        let (mut spans, mut waiting) = (Vec::new(), vec![(self.span, self)]);
        while let Some((span, node)) = waiting.pop() {
            spans.push(span);
            waiting.extend(node.members().iter().rev().map(|member| (member.span(), &member.node)));
            waiting.extend(node.items().iter().rev().map(|item| (item.span, item)));
        }
        spans
    }

    /// The same value without spans.
    pub fn to_plain(&self) -> serde_json::Value {
        match &self.value {
            Value::Null | Value::Error => serde_json::Value::Null,
            &Value::Bool(truth) => truth.into(),
            &Value::Number(value) => number(value),
            Value::String(text) => (**text).into(),
            Value::Array(items) => items.iter().map(Self::to_plain).collect(),
            Value::Object { members, .. } => {
                members.iter().map(|member| (member.key.to_string(), member.node.to_plain())).collect()
            }
        }
    }
}
