//! Triggers and their effects. An effect holds whatever keys its row in the vocabulary lists.

use super::{FormulaId, Maybe, MaybeExt, MessageId, Setting};
use crate::source::Span;
use crate::vocabulary::{Audience, EffectKind, Event, Holder, Key, Selector, Word, effect};

#[derive(Debug)]
pub struct Trigger {
    pub span: Span,
    pub holder: Holder,
    pub event: Maybe<Event>,
    /// Only a field's trigger has one.
    pub audience: Maybe<Audience>,
    pub condition: Maybe<FormulaId>,
    pub chance: Maybe<FormulaId>,
    pub limit: Maybe<i32>,
    pub order: Maybe<i32>,
    pub message: Maybe<MessageId>,
    pub effects: Vec<Effect>,
}

impl Trigger {
    /// Every effect, nested ones too, each with whether it is inside a delay.
    pub fn all_effects(&self) -> impl Iterator<Item = (&Effect, bool)> {
        let mut waiting: Vec<_> = self.effects.iter().rev().map(|effect| (effect, false)).collect();
        std::iter::from_fn(move || {
            let (effect, delayed) = waiting.pop()?;
            waiting.extend(effect.nested.iter().rev().map(|effect| (effect, true)));
            Some((effect, delayed))
        })
    }

    /// Who an effect of this trigger affects when it does not say.
    pub fn default_target(&self) -> Selector {
        if self.holder == Holder::Move { Selector::Target } else { Selector::Owner }
    }

    pub fn target_of(&self, of: &Effect) -> Selector {
        of.get(&effect::TARGET).value().unwrap_or(self.default_target())
    }
}

#[derive(Debug)]
pub struct Effect {
    pub span: Span,
    pub kind: Setting<EffectKind>,
    pub arguments: Vec<Argument>,
    /// The effects of a delay.
    pub nested: Vec<Effect>,
}

#[derive(Debug)]
pub struct Argument {
    pub key: &'static Key,
    pub setting: Setting<Value>,
}

impl Effect {
    /// The argument with that key's name.
    pub fn get<T: FromValue>(&self, key: &Key) -> Maybe<T> {
        let argument = self.arguments.iter().find(|argument| argument.key.name == key.name)?;
        argument.setting.clone().narrow()
    }
}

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

impl Setting<Value> {
    pub fn narrow<T: FromValue>(self) -> Maybe<T> {
        Some(Setting { value: T::from_value(self.value)?, span: self.span, key: self.key })
    }
}

/// A Rust type for the values of some shape of key.
pub trait FromValue: Sized {
    fn from_value(value: Value) -> Option<Self>;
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
