//! A value in a book, read by the vocabulary's keys. What is absent or broken reads as its default, and a
//! number as within its range, so nothing that reads one can fail.

use tiltyard_game::vocabulary::{Key, Presence, Shape, Word};
use tiltyard_syntax::json::{Node, Value as Json};
use tiltyard_syntax::source::Span;

#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    node: Option<&'a Node>,
    /// If it is absent, the opening of the object that lacks it.
    pub span: Span,
    /// Its key, if it has one.
    pub head: Span,
}

impl<'a> View<'a> {
    pub fn new(node: &'a Node) -> Self {
        Self { node: Some(node), span: node.span, head: node.span.opening() }
    }

    pub fn get(self, key: &Key) -> Self {
        match self
            .node
            .and_then(|node| node.member(key.name))
            .filter(|member| !matches!(member.node.value, Json::Null))
        {
            Some(member) => Self { head: member.key_span, ..Self::new(&member.node) },
            None => Self { node: None, span: self.span.opening(), head: self.span.opening() },
        }
    }

    /// Where a finding about it stands: itself, or the key of a list or an object.
    pub fn place(self) -> Span {
        if self.node.is_some_and(|node| matches!(node.value, Json::Array(_) | Json::Object { .. })) {
            self.head
        } else {
            self.span
        }
    }

    pub fn given(self) -> Option<Self> {
        self.node.map(|_| self)
    }

    pub fn plain(self) -> serde_json::Value {
        self.node.map(Node::to_plain).unwrap_or_default()
    }

    /// Whether a key holds more than 0, `false` or nothing.
    pub fn has(self, key: &Key) -> bool {
        self.get(key).node.is_some_and(|node| match &node.value {
            &Json::Bool(truth) => truth,
            &Json::Number(number) => number != 0.0,
            Json::String(text) => !text.is_empty(),
            Json::Array(items) => !items.is_empty(),
            _ => true,
        })
    }

    /// Whether it has a key that the vocabulary lacks.
    pub fn mentions(self, name: &str) -> bool {
        self.node.is_some_and(|node| node.member(name).is_some())
    }

    pub fn int(self, key: &Key) -> i64 {
        let number = match (self.get(key).node.map(|node| &node.value), key.presence) {
            (Some(&Json::Number(number)), _) | (_, Presence::OrNumber(number)) => number as i64,
            _ => 0,
        };
        if let Shape::Integer { min, max } = key.shape {
            number.clamp(min.into(), max.into())
        } else {
            number
        }
    }

    /// For a key whose 0 counts as 1.
    pub fn count(self, key: &Key) -> i64 {
        self.int(key).max(1)
    }

    pub fn as_text(self) -> &'a str {
        self.node.and_then(Node::text).unwrap_or_default()
    }

    pub fn text(self, key: &Key) -> &'a str {
        match (self.get(key).as_text(), key.presence) {
            ("", Presence::OrText(default)) => default,
            (text, _) => text,
        }
    }

    /// `None` if it is blank.
    pub fn words(self, key: &Key) -> Option<&'a str> {
        Some(self.text(key)).filter(|text| !text.trim().is_empty())
    }

    pub fn word<W: Word>(self, key: &Key) -> Option<W> {
        W::find(self.text(key))
    }

    /// Those of a list. A lone text is a list of one.
    pub fn items(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        let items = self
            .node
            .map(|node| if node.text().is_some() { std::slice::from_ref(node) } else { node.items() });
        items.unwrap_or_default().iter().map(Self::new)
    }

    pub fn list(self, key: &Key) -> impl ExactSizeIterator<Item = Self> + Clone + use<'a> {
        self.get(key).items()
    }

    pub fn texts(self, key: &Key) -> Vec<&'a str> {
        self.list(key).map(Self::as_text).collect()
    }

    /// What an entry goes by: its `id`, or a pattern's `name`.
    pub fn identity(self) -> Self {
        let member = self.node.and_then(|node| node.member("id").or_else(|| node.member("name")));
        member.map_or(Self { node: None, ..self }, |member| Self::new(&member.node))
    }

    pub fn id(self) -> &'a str {
        self.identity().as_text()
    }
}
