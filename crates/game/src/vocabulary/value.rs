//! The value of a key, once it has been read by the key's shape.

use tiltyard_syntax::source::Setting;

use super::Word;

/// A formula, by its position among those of its setup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FormulaId(pub usize);

/// A message, likewise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MessageId(pub usize);

/// What a key holds, if it is not a list or an object.
#[derive(Clone, Debug)]
pub enum Value {
    Bool(bool),
    Integer(i32),
    Number(f64),
    Text(String),
    /// A position in the key's list of words.
    Word(usize),
    Formula(FormulaId),
    Message(MessageId),
}

/// A Rust type for the values of some shape of key.
pub trait FromValue: Sized {
    fn from_value(value: Value) -> Option<Self>;

    fn from_setting(Setting { value, span, key }: Setting<Value>) -> Option<Setting<Self>> {
        Some(Setting { value: Self::from_value(value)?, span, key })
    }
}

macro_rules! from_value {
    ($($type:ty: $variant:ident),*) => {$(
        impl FromValue for $type {
            fn from_value(value: Value) -> Option<Self> {
                if let Value::$variant(value) = value { Some(value) } else { None }
            }
        }
    )*};
}

from_value!(bool: Bool, i32: Integer, f64: Number, String: Text, FormulaId: Formula, MessageId: Message);

impl<W: Word> FromValue for W {
    fn from_value(value: Value) -> Option<Self> {
        if let Value::Word(at) = value { W::ALL.get(at).copied() } else { None }
    }
}

impl FromValue for Value {
    fn from_value(value: Value) -> Option<Self> {
        Some(value)
    }
}

/// The value of a key that takes a word or an id.
#[derive(Clone, Debug, PartialEq)]
pub enum WordOr<W> {
    Word(W),
    Id(String),
}

impl<W: Word> FromValue for WordOr<W> {
    fn from_value(value: Value) -> Option<Self> {
        match value {
            Value::Text(id) => Some(Self::Id(id)),
            other => W::from_value(other).map(Self::Word),
        }
    }
}
