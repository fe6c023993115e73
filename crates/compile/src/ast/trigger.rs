//! Triggers and their effects. An effect holds whatever keys its row in the vocabulary lists.

use tiltyard_game::vocabulary::{
    Audience, EffectKind, Event, Holder, Key, Place, Role, Selector, Site, Slot, effect,
};
use tiltyard_syntax::source::{Setting, Span};

use super::{FormulaId, FromValue, Maybe, MaybeExt, MessageId, Value};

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
    pub(crate) fn all_effects(&self) -> impl Iterator<Item = (&Effect, bool)> {
        let mut waiting: Vec<_> = self.effects.iter().rev().map(|effect| (effect, false)).collect();
        std::iter::from_fn(move || {
            let (effect, delayed) = waiting.pop()?;
            waiting.extend(effect.nested.iter().rev().map(|effect| (effect, true)));
            Some((effect, delayed))
        })
    }

    /// Who an effect of this trigger affects when it does not say.
    pub(crate) fn default_target(&self) -> Selector {
        if self.holder == Holder::Move { Selector::Target } else { Selector::Owner }
    }

    /// `self` or `other` in place of `user` or `target`, where that is always the same monster.
    pub(crate) fn plain_role(&self, selector: Selector) -> Option<Role> {
        let site = Site { holder: self.holder, in_trigger: true, event: self.event.value() };
        Some(Place { slot: Slot::Trigger, site }.plain_role(selector.role()?))
    }

    pub(crate) fn target_of(&self, of: &Effect) -> Selector {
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
    pub(crate) fn takes_target(&self) -> bool {
        self.kind.value.keys().iter().any(|key| key.name == effect::TARGET.name)
    }

    /// The argument with that key's name.
    pub fn get<T: FromValue>(&self, key: &Key) -> Maybe<T> {
        let argument = self.arguments.iter().find(|argument| argument.key.name == key.name)?;
        T::from_setting(argument.setting.clone())
    }
}
