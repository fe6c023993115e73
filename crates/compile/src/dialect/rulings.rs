//! Reads the overrides and the supplied rolls of a script.

use tiltyard_game::ir::rulings::{Change, Override, SuppliedRoll};
use tiltyard_game::vocabulary::keys::{an_override, set_status, supplied_roll};
use tiltyard_game::vocabulary::{Key, Shape};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, listed, nearest, quoted};
use tiltyard_syntax::source::{Setting, Span};

use super::reader::{Item, Object, Reader};
use super::script::illegal;
use crate::ast::{MaybeExt, Name};

/// Reads an object in which an unknown key is an error, since to ignore one would change the round.
pub(super) fn strictly<T>(reader: &mut Reader, item: Item, read: impl FnOnce(&mut Object) -> T) -> Option<T> {
    let block = item.block();
    let known = || block.keys.iter().map(|key| key.name);
    let mut is_sound = true;
    for member in item.node.members().iter().filter(|member| known().all(|name| *name != *member.key)) {
        let message = format!("unknown key {} in {}", quoted(&member.key), block.what);
        let unknown = Diagnostic::new(Rule::IllegalChoice, member.key_span, message)
            .help(format!("its keys are {}", listed(known())));
        reader.diagnostics.push(unknown.suggest(nearest(&member.key, known())));
        is_sound = false;
    }
    if is_sound { reader.object(item.node, block.what, read) } else { None }
}

fn text(object: &mut Object, key: &'static Key) -> Option<String> {
    object.get::<String>(key).map(|text| text.value)
}

fn whole(object: &mut Object, key: &'static Key) -> Option<i32> {
    object.get(key).value()
}

/// One for each value that the object sets.
pub(super) fn overrides(reader: &mut Reader, item: Item) -> Option<Vec<Setting<Override>>> {
    use an_override::*;
    strictly(reader, item, |object| {
        let errors = object.reader.diagnostics.errors_in(object.span.file);
        let mut changes: Vec<(Span, Change)> = Vec::new();
        // HP comes first, so that the rest can be set on a monster that it revives.
        changes.extend(object.get(&HP).map(|hp| (hp.member(), Change::Hp(hp.value))));
        for Name { value, span, .. } in object.some(&WITHOUT, |reader, item| reader.scalar(item)) {
            changes.push((span, Change::Without(value)));
        }
        changes.extend(object.get::<String>(&ITEM).map(|item| (item.span, Change::Item(item.value))));
        changes.extend(object.some(&STATUSES, a_status));
        for (Name { value: id, span, .. }, stage) in object.map::<i32>(&STAGES) {
            changes
                .extend(stage.map(|stage| (span.to(stage.span), Change::Stage { id, stage: stage.value })));
        }
        for (Name { value: id, span, .. }, amount) in object.map::<i32>(&RESOURCES) {
            changes.extend(
                amount.map(|amount| (span.to(amount.span), Change::Resource { id, amount: amount.value })),
            );
        }
        if changes.is_empty() && object.reader.diagnostics.errors_in(object.span.file) == errors {
            illegal(object.reader, object.span, "this override sets nothing");
        }
        let (action, reason) = (whole(object, &ACTION).map(|action| action as u32), text(object, &REASON));
        let monster = text(object, &MONSTER)?;
        let each = changes.into_iter().map(|(span, change)| Setting {
            value: Override { round: 0, action, monster: monster.clone(), change, reason: reason.clone() },
            span,
            key: Some(span),
        });
        Some(each.collect())
    })?
}

fn a_status(reader: &mut Reader, item: Item) -> Option<(Span, Change)> {
    use set_status::*;
    let change = if let Shape::Block(_) = item.shape {
        strictly(reader, item, |object| {
            let [counter, turns, stacks] = [&COUNTER, &TURNS, &STACKS].map(|key| whole(object, key));
            let source = text(object, &SOURCE);
            Some(Change::Status { id: text(object, &STATUS)?, counter, turns, stacks, source })
        })??
    } else {
        let id = reader.scalar::<String>(item)?.value;
        Change::Status { id, counter: None, turns: None, stacks: None, source: None }
    };
    Some((item.node.span, change))
}

/// One for each number that the object gives.
pub(super) fn rolls(reader: &mut Reader, item: Item) -> Option<Vec<Setting<SuppliedRoll>>> {
    use supplied_roll::*;
    strictly(reader, item, |object| {
        let numbers: Vec<Setting<f64>> = object.some(&ROLL, |reader, item| reader.scalar(item));
        if let Some(list) = object.find(&ROLL).filter(|_| object.is_given(&ROLL)) {
            object.reader.require_some(list, "`roll` needs a number");
        }
        let action = whole(object, &ACTION).map(|action| action as u32);
        let [monster, purpose, target] = [&MONSTER, &FOR, &TARGET].map(|key| text(object, key));
        let first =
            SuppliedRoll { round: 0, action, monster: monster?, purpose: purpose?, target, roll: 0.0 };
        let is_lone = numbers.len() == 1;
        let each = numbers.into_iter().map(|Setting { value: roll, span, key }| Setting {
            value: SuppliedRoll { roll, ..first.clone() },
            span: if is_lone { object.span } else { span },
            key,
        });
        Some(each.collect())
    })?
}
