//! The forms in which the table describes a key.

use tiltyard_syntax::json::ValueType;

use super::{Kind, Placeholder, Slot};

/// A kind of JSON object.
#[derive(Debug)]
pub struct Block {
    /// With its article, as a message names it: "a move".
    pub what: &'static str,
    pub keys: &'static [&'static Key],
}

impl Block {
    /// The kind of id that such an object declares.
    pub fn declares(&self) -> Option<Kind> {
        self.keys.iter().find_map(|key| if let Shape::Id(kind) = key.shape { Some(kind) } else { None })
    }
}

#[derive(Debug)]
pub struct Key {
    pub name: &'static str,
    pub shape: Shape,
    pub presence: Presence,
    pub help: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    Required,
    Optional,
    /// The default, for each type of JSON value.
    OrNumber(f64),
    OrBool(bool),
    OrText(&'static str),
}

impl Presence {
    pub fn default(self) -> Option<serde_json::Value> {
        match self {
            Self::Required | Self::Optional => None,
            Self::OrNumber(number) if number.fract() == 0.0 => Some((number as i64).into()),
            Self::OrNumber(number) => Some(number.into()),
            Self::OrBool(truth) => Some(truth.into()),
            Self::OrText(text) => Some(text.into()),
        }
    }
}

/// What a formula's result measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Plain,
    Condition,
    /// A probability from 0 to 100.
    Chance,
    /// Any other share from 0 to 100.
    Percent,
    /// A probability from 0 to 1.
    Fraction,
    Multiplier,
    /// No number, but an id of that kind.
    Id(Kind),
}

#[derive(Debug)]
pub enum Shape {
    Bool,
    Text,
    /// A whole number from `min` to `max`.
    Integer {
        min: i32,
        max: i32,
    },
    /// Any number that is not negative.
    Amount,
    /// Any number above zero.
    Positive,
    /// Any number.
    Real,
    /// The id that an entry declares.
    Id(Kind),
    Reference(Kind),
    /// One of the words, or else a reference.
    WordOrReference(&'static WordList, Kind),
    Word(&'static WordList),
    /// Text that is usually one of the words. Whoever reads it judges any other.
    Open(&'static WordList),
    /// A number or a formula. A plain constant must be at least `min`.
    Formula {
        slot: Slot,
        unit: Unit,
        min: f64,
    },
    /// A formula, or `true` for always, or `false` for never.
    Switch(Slot),
    /// Text with placeholders: these, and inside a trigger also those of its event.
    Message(&'static [Placeholder]),
    List(&'static Shape),
    /// An object whose keys are references of the kind given, or else free.
    Map(Option<Kind>, &'static Shape),
    Block(&'static Block),
    Effect,
    Variants(&'static Variants),
    /// Whichever of these takes the type of JSON value that is written.
    OneOf(&'static [Shape]),
}

/// Objects whose other keys go by the word under one of them.
#[derive(Debug)]
pub struct Variants {
    pub tag: &'static Key,
    /// By the word's position in its list.
    pub block: fn(usize) -> &'static Block,
}

impl Variants {
    pub fn words(&self) -> Option<&'static WordList> {
        if let Shape::Word(list) = self.tag.shape { Some(list) } else { None }
    }

    /// The tag, and those of the object that has this word.
    pub fn keys(&self, word: Option<&str>) -> Vec<&'static Key> {
        let own = self
            .words()
            .zip(word)
            .and_then(|(list, word)| list.position(word))
            .map_or(&[][..], |at| (self.block)(at).keys);
        [&[self.tag], own].concat()
    }
}

impl Shape {
    pub(crate) const INTEGER: Self = Self::at_least(i32::MIN);

    pub const fn at_least(min: i32) -> Self {
        Self::Integer { min, max: i32::MAX }
    }

    pub const fn formula(slot: Slot, unit: Unit) -> Self {
        Self::Formula { slot, unit, min: f64::NEG_INFINITY }
    }

    pub fn takes(&self, form: ValueType) -> bool {
        match self {
            Self::Bool => form == ValueType::Bool,
            Self::Integer { .. } | Self::Amount | Self::Positive | Self::Real => form == ValueType::Number,
            Self::Formula { .. } => matches!(form, ValueType::Number | ValueType::Text),
            Self::Switch(_) => matches!(form, ValueType::Number | ValueType::Text | ValueType::Bool),
            Self::List(_) => form == ValueType::List,
            Self::Map(..) | Self::Block(_) | Self::Effect | Self::Variants(_) => form == ValueType::Object,
            Self::OneOf(shapes) => shapes.iter().any(|shape| shape.takes(form)),
            _ => form == ValueType::Text,
        }
    }

    /// Of several, the one that takes such a value, if any does.
    pub fn fitted(&'static self, form: Option<ValueType>) -> &'static Self {
        let (Self::OneOf(shapes), Some(form)) = (self, form) else { return self };
        shapes.iter().find(|shape| shape.takes(form)).map_or(self, |shape| shape.fitted(Some(form)))
    }

    /// What a value must be, as a message or the reference says it.
    pub fn describe(&self) -> String {
        match self {
            Self::Bool => "`true` or `false`".into(),
            Self::Text | Self::Id(_) | Self::Message(_) => "text".into(),
            Self::Integer { .. } => "a whole number".into(),
            Self::Amount | Self::Positive | Self::Real => "a plain number".into(),
            Self::Reference(kind) | Self::WordOrReference(_, kind) => kind.an_id(),
            Self::Word(list) | Self::Open(list) => format!("the name of {}", list.a_name()),
            Self::Formula { .. } => "a number or a formula".into(),
            Self::Switch(_) => "a formula, `true` or `false`".into(),
            Self::List(_) => "a list".into(),
            Self::Map(..) | Self::Block(_) | Self::Effect | Self::Variants(_) => "an object".into(),
            Self::OneOf(shapes) => shapes.iter().map(Self::describe).collect::<Vec<_>>().join(" or "),
        }
    }
}

/// Every kind of object under these shapes, each once, in the order that they are met.
pub fn blocks_under(shapes: impl IntoIterator<Item = &'static Shape>) -> Vec<&'static Block> {
    fn visit(shape: &'static Shape, found: &mut Vec<&'static Block>) {
        match shape {
            Shape::List(inner) | Shape::Map(_, inner) => visit(inner, found),
            Shape::OneOf(shapes) => shapes.iter().for_each(|inner| visit(inner, found)),
            Shape::Block(block) if !found.iter().any(|known| std::ptr::eq(*known, *block)) => {
                found.push(block);
                block.keys.iter().for_each(|key| visit(&key.shape, found));
            }
            _ => {}
        }
    }
    let mut found = Vec::new();
    shapes.into_iter().for_each(|shape| visit(shape, &mut found));
    found
}

/// A closed list of words.
#[derive(Debug)]
pub struct WordList {
    pub name: &'static str,
    pub texts: &'static [&'static str],
    pub helps: &'static [&'static str],
    pub ignore_case: bool,
}

impl WordList {
    pub fn position(&self, text: &str) -> Option<usize> {
        self.texts
            .iter()
            .position(|word| if self.ignore_case { word.eq_ignore_ascii_case(text) } else { *word == text })
    }

    pub fn a_name(&self) -> String {
        super::kind::with_article(self.name)
    }
}

/// An enum with one variant for each word of a list.
pub trait Word: Copy + 'static {
    const LIST: &'static WordList;
    const ALL: &'static [Self];

    fn index(self) -> usize;

    fn text(self) -> &'static str {
        Self::LIST.texts[self.index()]
    }

    fn help(self) -> &'static str {
        Self::LIST.helps[self.index()]
    }

    fn find(text: &str) -> Option<Self> {
        Self::LIST.position(text).map(|at| Self::ALL[at])
    }
}

/// Declares a [`Word`] enum. With `=> method: Type`, each row also gives that method's value.
#[macro_export]
macro_rules! words {
    ($name:ident $what:literal $case:ident { $($variant:ident $text:literal $help:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($variant,)* }

        impl $crate::vocabulary::Word for $name {
            const LIST: &'static $crate::vocabulary::WordList = &$crate::vocabulary::WordList {
                name: $what,
                texts: &[$($text,)*],
                helps: &[$($help,)*],
                ignore_case: $crate::words!(@$case),
            };
            const ALL: &'static [Self] = &[$(Self::$variant,)*];

            fn index(self) -> usize { self as usize }
        }
    };
    ($name:ident $what:literal $case:ident => $method:ident: $type:ty
        { $($variant:ident $text:literal $value:expr, $help:literal;)* }) => {
        $crate::words!($name $what $case { $($variant $text $help,)* });

        impl $name {
            pub fn $method(self) -> $type {
                match self { $(Self::$variant => const { $value },)* }
            }
        }
    };
    (@any_case) => { true };
    (@exact_case) => { false };
}

/// Declares a module with one [`Key`] a row and, if it is named, the [`Block`] of them all.
#[macro_export]
macro_rules! keys {
    ($module:ident $($what:literal)? { $($key:ident $name:literal $shape:expr, $presence:expr, $help:expr;)* }) => {
        pub mod $module {
            use super::*;
            $(pub static $key: Key = Key { name: $name, shape: $shape, presence: $presence, help: $help };)*
            $crate::keys!(@block $($what)? [$(&$key,)*]);
        }
    };
    (@block $what:literal $keys:tt) => { pub static BLOCK: Block = Block { what: $what, keys: &$keys }; };
    (@block $keys:tt) => {};
}
