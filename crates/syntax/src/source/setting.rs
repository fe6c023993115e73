//! A value that was read from a file.

use super::Span;

/// A value and where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Setting<T> {
    pub value: T,
    /// For a default, the opening bracket of the object that leaves it out.
    pub span: Span,
    /// Its key; the value itself in a list; `None` for a default.
    pub key: Option<Span>,
}

impl<T> Setting<T> {
    pub fn is_written(&self) -> bool {
        self.key.is_some()
    }

    /// The key with all of its value.
    pub fn member(&self) -> Span {
        self.key.unwrap_or(self.span).to(self.span)
    }

    /// The key with its value, or the key alone if the value is long.
    pub fn with_key(&self) -> Span {
        match self.key {
            Some(key) if self.span.end.saturating_sub(key.end) <= 22 => key.to(self.span),
            Some(key) => key,
            None => self.span,
        }
    }
}
