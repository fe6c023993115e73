//! Reads a battle script.

use tiltyard_game::ir::script::{AwaitedOrder, Orders, Script, ScriptChoice, Substitution};
use tiltyard_game::vocabulary::keys::{awaited_order, choice, named_choice, order, script, substitution};
use tiltyard_game::vocabulary::{Block, Shape};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule};
use tiltyard_syntax::json::{self, Node};
use tiltyard_syntax::source::{FileId, Setting, Sources, Span};

use super::reader::{Item, Object, Reader};
use super::rulings;
use crate::ast::{FormulaId, Maybe, MaybeExt, Name};

pub fn read(sources: &Sources, file: FileId, diagnostics: &mut Diagnostics) -> Option<Script> {
    let document = json::parse(sources, file, diagnostics);
    script(&mut Reader::new(sources, diagnostics), &document.root).map(|(script, _)| script)
}

pub(super) fn script(reader: &mut Reader, root: &Node) -> Option<(Script, Vec<Orders<FormulaId>>)> {
    let text = reader.sources[root.span.file].text();
    reader.object(root, script::BLOCK.what, |object| {
        object.allow("$schema");
        object.get::<i32>(&script::VERSION);
        let teams = [&script::A, &script::B].map(|key| {
            let list = object.find(key).map_or(object.span, |list| list.node.span);
            let choices = object.each(key, |reader, item| {
                reader.object(item.node, choice::BLOCK.what, |object| a_choice(object, &choice::BLOCK))?
            });
            (choices, Span { start: text.floor_char_boundary(list.end as usize - 1) as u32, ..list })
        });
        let orders = object
            .each(&script::ORDERS, |reader, item| reader.object(item.node, order::BLOCK.what, orders)?);
        if let Some((first, _)) = teams.iter().flat_map(|(choices, _)| choices).next().zip(orders.first()) {
            illegal(
                object.reader,
                first.span,
                "a script has `orders` or the choices of `A` and `B`, not both",
            );
        }
        for key in [&script::PASS_IF_ILLEGAL, &script::OVERRIDES, &script::ROLLS] {
            if let Some(span) = object.key_span(key.name).filter(|_| !object.has(&script::ORDERS)) {
                illegal(object.reader, span, format!("`{}` is only for a script with `orders`", key.name));
            }
        }
        let script = Script {
            teams,
            has_orders: !orders.is_empty(),
            passes_if_illegal: object.get(&script::PASS_IF_ILLEGAL).value() == Some(true),
            overrides: object.each(&script::OVERRIDES, rulings::overrides).concat(),
            rolls: object.each(&script::ROLLS, rulings::rolls).concat(),
        };
        (script, orders)
    })
}

pub(super) fn illegal(reader: &mut Reader, span: Span, message: impl Into<String>) {
    reader.diagnostics.push(Diagnostic::new(Rule::IllegalChoice, span, message));
}

fn orders(object: &mut Object) -> Option<Orders<FormulaId>> {
    let (monster, replaces) = (object.get(&order::MONSTER), object.get(&order::REPLACES));
    let substitutions = object.each(&order::SUBSTITUTIONS, |reader, item| {
        reader.object(item.node, substitution::BLOCK.what, a_substitution)?
    });
    let does = object.each(&order::DOES, a_step);
    Some(Orders { monster: monster?, replaces, does, substitutions })
}

fn a_substitution(object: &mut Object) -> Option<Substitution<FormulaId>> {
    use substitution::*;
    if !object.is_given(&IF) && !object.is_given(&ORDERED) {
        illegal(object.reader, object.span.opening(), "a substitution must have `if` or `ordered`");
    }
    let condition = object.get(&IF);
    let awaited = object.find(&ORDERED).and_then(|item| {
        rulings::strictly(object.reader, item, |object| AwaitedOrder {
            monster: object.get(&awaited_order::MONSTER),
            moves: object.some(&awaited_order::MOVE, |reader, item| reader.scalar(item)),
            target: object.get(&awaited_order::TARGET),
            condition: object.get(&awaited_order::WHERE),
        })
    });
    let then = object.find(&THEN).and_then(|item| a_step(object.reader, item))?;
    Some(Substitution { condition, awaited, then })
}

/// A choice, or a bare move.
pub(super) fn a_step(reader: &mut Reader, item: Item) -> Maybe<ScriptChoice> {
    if let Shape::Block(block) = item.shape {
        return reader.object(item.node, block.what, |object| a_choice(object, block))?;
    }
    let Setting { value: id, span, key } = reader.scalar(item)?;
    Some(Setting { value: ScriptChoice::Move { id, parts: Vec::new(), targets: Vec::new() }, span, key })
}

/// `block` says whether its moves are ids, which are checked with the game, or may be names.
fn a_choice(object: &mut Object, block: &Block) -> Maybe<ScriptChoice> {
    let (id, parts) = if std::ptr::eq(block, &named_choice::BLOCK) {
        (&named_choice::MOVE, &named_choice::OF)
    } else {
        (&choice::MOVE, &choice::OF)
    };
    let [id, switch, send] =
        [id, &choice::SWITCH, &choice::SEND].map(|key| object.get::<String>(key).map(|text| text.value));
    let targets: Vec<Name> = object.some(&choice::TARGET, |reader, item| reader.scalar(item));
    let targets = targets.into_iter().map(|target| target.value).filter(|text| !text.trim().is_empty());
    let parts: Vec<String> = object.list(parts).into_iter().map(|part| part.value).collect();
    let id = id.or((!parts.is_empty()).then(String::new));
    let value = match (id, switch, send, object.get(&choice::PASS).value().unwrap_or(false)) {
        (Some(id), None, None, false) => ScriptChoice::Move { id, parts, targets: targets.collect() },
        (None, Some(tag), None, false) => ScriptChoice::Switch(tag),
        (None, None, Some(tag), false) => ScriptChoice::Send(tag),
        (None, None, None, true) => ScriptChoice::Pass,
        _ => {
            illegal(
                object.reader,
                object.span,
                "a choice must have exactly one of `move`, `switch`, `send` and `pass`",
            );
            return None;
        }
    };
    Some(Setting { value, span: object.span, key: Some(object.span) })
}
