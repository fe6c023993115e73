//! How a compiled effect is made from the keys that were written for it. The type of a field says how its key is read.

use super::{
    CategoryId, Effect, Expr, FieldId, Id, Message, ResourceId, StatId, StatusId, SummonId, Sym, TermId,
    TypeId,
};
use crate::vocabulary::{Key, Selector, Word};

/// The keys of one written effect, with their defaults. Each method gives `None` if the key has no such value.
pub trait Arguments {
    /// Those whom the effect is done to.
    fn target(&self) -> Selector;
    fn formula(&mut self, key: &Key) -> Option<Expr>;
    fn message(&self, key: &Key) -> Option<Message>;
    fn text(&mut self, key: &Key) -> Option<Sym>;
    fn truth(&self, key: &Key) -> Option<bool>;
    fn id<I: Id>(&self, key: &Key) -> Option<I>;
    fn word<W: Word>(&self, key: &Key) -> Option<W>;
    /// The effects that are written inside it.
    fn effects(&mut self) -> Option<Vec<Effect>>;
}

/// The type of a field of a compiled effect.
pub(super) trait Argument: Sized {
    fn read(arguments: &mut impl Arguments, key: &Key) -> Option<Self>;
}

impl<T: Argument> Argument for Option<T> {
    fn read(arguments: &mut impl Arguments, key: &Key) -> Option<Self> {
        Some(T::read(arguments, key))
    }
}

impl<W: Word> Argument for W {
    fn read(arguments: &mut impl Arguments, key: &Key) -> Option<Self> {
        arguments.word(key)
    }
}

impl Argument for Vec<Effect> {
    fn read(arguments: &mut impl Arguments, _: &Key) -> Option<Self> {
        arguments.effects()
    }
}

macro_rules! read_by {
    ($($method:ident: $($type:ty),*;)*) => {$($(
        impl Argument for $type {
            fn read(arguments: &mut impl Arguments, key: &Key) -> Option<Self> {
                arguments.$method(key)
            }
        }
    )*)*};
}

read_by! {
    formula: Expr;
    message: Message;
    text: Sym;
    truth: bool;
    id: CategoryId, FieldId, ResourceId, StatId, StatusId, SummonId, TermId, TypeId;
}

/// An effect with so many fields that it has a struct of its own.
pub(super) trait FromArguments: Sized {
    fn from_arguments(arguments: &mut impl Arguments) -> Option<Self>;
}

/// Declares such structs, whose fields are written `name: Type = KEY`.
macro_rules! effect_structs {
    ($(pub struct $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty = $key:ident,)* })*) => {$(
        #[derive(Clone, Debug)]
        pub struct $name { $($(#[$doc])* pub $field: $type,)* }

        impl FromArguments for $name {
            fn from_arguments(arguments: &mut impl Arguments) -> Option<Self> {
                Some(Self { $($field: Argument::read(arguments, &$key)?,)* })
            }
        }
    )*};
}
pub(super) use effect_structs;

/// Declares `Effect` and `Action`, with one variant between them for each `EffectKind`. A variant has no fields,
/// fields that are written `name: Type = KEY`, or one of the structs above, which it keeps in a box.
macro_rules! effects {
    (
        $(#[$effect_doc:meta])* pub enum Effect {$(
            $(#[$once_doc:meta])* $once:ident $(($once_struct:ty))?
            $({ $($once_field:ident: $once_type:ty = $once_key:ident),* })?,
        )*}
        $(#[$action_doc:meta])* pub enum Action {$(
            $(#[$each_doc:meta])* $each:ident $(($each_struct:ty))?
            $({ $($each_field:ident: $each_type:ty = $each_key:ident),* })?,
        )*}
    ) => {
        // The plain tags make a match on them one load.
        $(#[$effect_doc])*
        #[derive(Clone, Debug)]
        #[repr(u8)]
        pub enum Effect {
            /// Done to each monster that the selector picks.
            Each(Selector, Action),
            $($(#[$once_doc])* $once $((Box<$once_struct>))? $({ $($once_field: $once_type),* })?,)*
        }

        $(#[$action_doc])*
        #[derive(Clone, Debug)]
        #[repr(u8)]
        pub enum Action {
            $($(#[$each_doc])* $each $((Box<$each_struct>))? $({ $($each_field: $each_type),* })?,)*
        }

        impl Effect {
            /// `None` if a key that it needs is missing.
            pub fn new(kind: EffectKind, arguments: &mut impl Arguments) -> Option<Self> {
                Some(match kind {
                    $(EffectKind::$once => Self::$once
                        $((Box::new(<$once_struct>::from_arguments(arguments)?)))?
                        $({ $($once_field: Argument::read(arguments, &$once_key)?),* })?,)*
                    $(EffectKind::$each => Self::Each(arguments.target(), Action::$each
                        $((Box::new(<$each_struct>::from_arguments(arguments)?)))?
                        $({ $($each_field: Argument::read(arguments, &$each_key)?),* })?),)*
                })
            }
        }

        impl Action {
            #[inline]
            pub fn kind(&self) -> EffectKind {
                match self { $(Self::$each { .. } => EffectKind::$each,)* }
            }
        }
    };
}
pub(super) use effects;
