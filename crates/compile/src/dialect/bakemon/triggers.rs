//! Reads triggers and effects.

use tiltyard_game::vocabulary::keys::trigger::{
    BLOCK, CHANCE, CONDITION, EFFECTS, FOR, LIMIT, MESSAGE, ON, ORDER,
};
use tiltyard_game::vocabulary::{EffectKind, Event, Holder, Key, Selector, Shape, Site, Word, effect};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};

use crate::ast::{Argument, Effect, Maybe, MaybeExt, Trigger};
use crate::dialect::reader::Object;

pub fn read(holder: &mut Object, key: &'static Key) -> Vec<Trigger> {
    let outside = holder.reader.site;
    let triggers = holder.each(key, |reader, item| reader.object(item.node, BLOCK.what, trigger));
    holder.reader.site = outside;
    triggers
}

fn trigger(it: &mut Object) -> Trigger {
    let holder = it.reader.site.holder;
    let event: Maybe<Event> = it.get(&ON);
    it.reader.site = Site { holder, in_trigger: true, event: event.value() };
    Trigger {
        span: it.span,
        holder,
        event,
        audience: if holder == Holder::Field { it.get(&FOR) } else { None },
        condition: it.get(&CONDITION),
        chance: it.get(&CHANCE),
        limit: it.get(&LIMIT),
        order: it.later(&ORDER, Object::get),
        message: it.get(&MESSAGE),
        effects: effects(it, &EFFECTS),
    }
}

fn effects(list: &mut Object, key: &'static Key) -> Vec<Effect> {
    list.each(key, |reader, item| reader.object(item.node, "this effect", an_effect)?)
}

fn an_effect(it: &mut Object) -> Option<Effect> {
    let Some(kind) = it.get::<EffectKind>(&effect::TYPE) else {
        it.excuse();
        return None;
    };
    let mut read = Effect { span: it.span, kind, arguments: Vec::new(), nested: Vec::new() };
    for &key in kind.value.keys() {
        match key.shape {
            Shape::List(_) => read.nested = effects(it, key),
            _ => read.arguments.extend(it.get(key).map(|setting| Argument { key, setting })),
        }
    }
    let takes_target = kind.value.keys().iter().any(|key| key.name == effect::TARGET.name);
    if !takes_target
        && it.has(&effect::TARGET)
        && let Some(target) = it.get::<Selector>(&effect::TARGET)
    {
        let message = format!("`{}` takes no `target`", kind.value.text());
        it.reader
            .diagnostics
            .push(Diagnostic::new(Rule::UnknownKey, target.with_key(), message).label("ignored"));
    }
    Some(read)
}
