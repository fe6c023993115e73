//! JSON with comments and trailing commas, as a tree of spans.

mod layout;
mod lexer;
mod navigate;
mod parser;
pub mod reconcile;
pub mod splice;
mod string;

pub use layout::{Layout, one_line};
pub use lexer::{Kind as TokenKind, comments, token_at};
pub use navigate::{merged, number};
pub use parser::{parse as parse_text, value_at};
pub use string::{StringSpans, decode};

use crate::diagnostic::{Diagnostic, Diagnostics, Rule};
use crate::source::{Content, FileId, MAX_FILE_BYTES, Sources, Span};

pub const MAX_DEPTH: usize = 512;

#[derive(Clone, Debug)]
pub struct Node {
    pub span: Span,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Value {
    Null,
    Bool(bool),
    Number(f64),
    String(Box<str>),
    Array(Box<[Node]>),
    /// A `damaged` object holds a syntax error, so it may have lost members or gained a neighbour's.
    Object {
        members: Box<[Member]>,
        damaged: bool,
    },
    Error,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub key: Box<str>,
    pub key_span: Span,
    pub node: Node,
}

/// A type of JSON value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    Bool,
    Number,
    Text,
    List,
    Object,
}

impl Value {
    pub fn form(&self) -> Option<ValueType> {
        match self {
            Self::Null | Self::Error => None,
            Self::Bool(_) => Some(ValueType::Bool),
            Self::Number(_) => Some(ValueType::Number),
            Self::String(_) => Some(ValueType::Text),
            Self::Array(_) => Some(ValueType::List),
            Self::Object { .. } => Some(ValueType::Object),
        }
    }

    /// The value's type, as a message names it.
    pub fn describe(&self) -> &'static str {
        match self {
            Self::Null => "`null`",
            Self::Bool(true) => "`true`",
            Self::Bool(false) => "`false`",
            Self::Number(_) => "a number",
            Self::String(_) => "text",
            Self::Array(_) => "a list",
            Self::Object { .. } => "an object",
            Self::Error => "a broken value",
        }
    }
}

#[derive(Debug)]
pub struct Document {
    pub root: Node,
    /// False if a syntax error may have hidden part of the file.
    pub whole: bool,
}

pub fn parse(sources: &Sources, file: FileId, diagnostics: &mut Diagnostics) -> Document {
    match text_of(sources, file) {
        Ok(text) => parser::parse(text, file, diagnostics),
        Err(refusal) => {
            let root = Node { span: refusal.span, value: Value::Error };
            diagnostics.push(*refusal);
            Document { root, whole: false }
        }
    }
}

/// The tree of a text that has no syntax errors. Only the ranges of its spans count.
pub fn tree_of(text: &str) -> Option<Node> {
    let mut diagnostics = Diagnostics::default();
    let root = parser::parse(text, FileId::NOWHERE, &mut diagnostics).root;
    (diagnostics.errors_in(FileId::NOWHERE) == 0).then_some(root)
}

/// Likewise of any text, as far as it can be made out.
pub fn rough_tree_of(text: &str) -> Node {
    parser::parse(text, FileId::NOWHERE, &mut Diagnostics::default()).root
}

/// A file's text, or why it has none.
pub fn text_of(sources: &Sources, file: FileId) -> Result<&str, Box<Diagnostic>> {
    let not_text = |text: &str, bad: char, message: &str| {
        let at = text.find(bad).map_or(0..0, |at| at..at + bad.len_utf8());
        Diagnostic::new(Rule::InvalidEncoding, Span::new(file, at), message).help("save the file as UTF-8")
    };
    let refusal = match &sources[file].content {
        Content::TooLarge => Diagnostic::new(
            Rule::FileTooLarge,
            Span::new(file, 0..0),
            format!("this file is over the limit of {} MiB", MAX_FILE_BYTES >> 20),
        ),
        Content::Malformed(text) => {
            not_text(text, char::REPLACEMENT_CHARACTER, "this file has bytes that are not UTF-8 text")
        }
        Content::Text(text) if text.contains('\0') => {
            not_text(text, '\0', "this file has NUL bytes, so it is not UTF-8 text")
        }
        Content::Text(text) => return Ok(text),
    };
    Err(Box::new(refusal))
}

/// Sets a key of an object, or with `null` takes it away.
pub fn set_key(object: &mut serde_json::Value, key: &str, value: serde_json::Value) {
    match (object.as_object_mut(), value) {
        (Some(members), serde_json::Value::Null) => drop(members.shift_remove(key)),
        (Some(members), value) => drop(members.insert(key.into(), value)),
        (None, _) => {}
    }
}
