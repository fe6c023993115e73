//! A change to a file's text that mends a finding.

use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Fix {
    pub edit: Edit,
    /// A safe fix guesses nothing, and changes no battle of a setup that runs.
    pub is_safe: bool,
}

#[derive(Clone, Debug)]
pub enum Edit {
    Replace(Span, String),
    /// Exchanges two texts; the first stands before the second.
    Swap(Span, Span),
    /// Adds text and then a copy of the span after it.
    Repeat(Span, &'static str),
    /// Removes a member or an element, with its comma.
    RemoveItem(Span),
    /// Removes a comment, with the blank space that only it needed.
    RemoveComment(Span),
}

impl Fix {
    pub fn new(edit: Edit) -> Self {
        Self { edit, is_safe: false }
    }

    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self::new(Edit::Replace(span, text.into()))
    }

    pub fn swap(first: Span, second: Span) -> Self {
        Self::new(Edit::Swap(first, second))
    }

    pub fn remove_item(span: Span) -> Self {
        Self::new(Edit::RemoveItem(span))
    }

    pub fn safe_if(self, is_safe: bool) -> Self {
        Self { is_safe, ..self }
    }
}

/// How a name is written where it stands in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    /// As a JSON string.
    Json,
    /// As it is, such as a name in a formula.
    Bare,
    /// As text in a formula, which is itself in a JSON string.
    FormulaText,
}

impl Quoting {
    pub fn quote(self, name: &str) -> String {
        match self {
            Self::Json => serde_json::Value::from(name).to_string(),
            Self::Bare => name.into(),
            Self::FormulaText => {
                let json =
                    Self::Json.quote(&format!("'{}'", name.replace('\\', "\\\\").replace('\'', "\\'")));
                json[1..json.len() - 1].into()
            }
        }
    }
}
