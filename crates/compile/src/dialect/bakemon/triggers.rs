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

fn trigger(object: &mut Object) -> Trigger {
    let holder = object.reader.site.holder;
    let event: Maybe<Event> = object.get(&ON);
    object.reader.site = Site { holder, in_trigger: true, event: event.value() };
    Trigger {
        span: object.span,
        holder,
        event,
        audience: if holder == Holder::Field { object.get(&FOR) } else { None },
        condition: object.get(&CONDITION),
        chance: object.get(&CHANCE),
        limit: object.get(&LIMIT),
        order: object.later(&ORDER, Object::get),
        message: object.get(&MESSAGE),
        effects: effects(object, &EFFECTS),
    }
}

fn effects(list: &mut Object, key: &'static Key) -> Vec<Effect> {
    list.each(key, |reader, item| reader.object(item.node, "this effect", an_effect)?)
}

fn an_effect(object: &mut Object) -> Option<Effect> {
    let Some(kind) = object.get::<EffectKind>(&effect::TYPE) else {
        object.allow_all();
        return None;
    };
    let mut read = Effect { span: object.span, kind, arguments: Vec::new(), nested: Vec::new() };
    for &key in kind.value.keys() {
        match key.shape {
            Shape::List(_) => read.nested = effects(object, key),
            _ => read.arguments.extend(object.get(key).map(|setting| Argument { key, setting })),
        }
    }
    if !read.takes_target()
        && object.has(&effect::TARGET)
        && let Some(target) = object.get::<Selector>(&effect::TARGET)
    {
        let message = format!("`{}` takes no `target`", kind.value.text());
        object
            .reader
            .diagnostics
            .push(Diagnostic::new(Rule::UnknownKey, target.with_key(), message).label("ignored"));
    }
    Some(read)
}
