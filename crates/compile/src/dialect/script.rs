//! Reads a battle script.

use tiltyard_game::ir::script::{Orders, Script, ScriptChoice, Tag};
use tiltyard_game::vocabulary::Shape;
use tiltyard_game::vocabulary::keys::{choice, order, script, substitution};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule, quoted};
use tiltyard_syntax::json::{self, Node};
use tiltyard_syntax::source::{FileId, Setting, Sources, Span};

use super::reader::{Item, Object, Reader};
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
            let choices =
                object.each(key, |reader, item| reader.object(item.node, choice::BLOCK.what, a_choice)?);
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
        (Script { teams, has_orders: !orders.is_empty() }, orders)
    })
}

fn illegal(reader: &mut Reader, span: Span, message: impl Into<String>) {
    reader.diagnostics.push(Diagnostic::new(Rule::IllegalChoice, span, message));
}

fn orders(object: &mut Object) -> Option<Orders<FormulaId>> {
    let [monster, replaces] = [&order::MONSTER, &order::REPLACES].map(|key| {
        let Name { value, span, key } = object.get(key)?;
        let tag = Tag::parse(&value);
        if tag.is_none() {
            illegal(
                object.reader,
                span,
                format!("{} is no tag; write one like `A1` or `B2`", quoted(&value)),
            );
        }
        Some(Setting { value: tag?, span, key })
    });
    let substitutions = object.each(&order::SUBSTITUTIONS, |reader, item| {
        reader.object(item.node, substitution::BLOCK.what, |object| {
            object
                .get(&substitution::IF)
                .zip(object.find(&substitution::THEN).and_then(|item| a_step(object.reader, item)))
        })?
    });
    let does = object.each(&order::DOES, a_step);
    Some(Orders { monster: monster?, replaces, does, substitutions })
}

/// A choice, or a bare move.
pub(super) fn a_step(reader: &mut Reader, item: Item) -> Maybe<ScriptChoice> {
    if let Shape::Block(block) = item.shape {
        return reader.object(item.node, block.what, a_choice)?;
    }
    let Setting { value: id, span, key } = reader.scalar(item)?;
    Some(Setting { value: ScriptChoice::Move { id, parts: Vec::new(), target: None }, span, key })
}

fn a_choice(object: &mut Object) -> Maybe<ScriptChoice> {
    let [id, target, switch, send] = [&choice::MOVE, &choice::TARGET, &choice::SWITCH, &choice::SEND]
        .map(|key| object.get::<String>(key).map(|text| text.value));
    let parts: Vec<String> = object.list(&choice::OF).into_iter().map(|part| part.value).collect();
    let id = id.or((!parts.is_empty()).then(String::new));
    let value = match (id, switch, send, object.get(&choice::PASS).value().unwrap_or(false)) {
        (Some(id), None, None, false) => ScriptChoice::Move { id, parts, target },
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
