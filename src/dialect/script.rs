//! Reads a battle script.

use super::reader::{Object, Reader};
use crate::ast::{MaybeExt, Script, ScriptChoice, Setting};
use crate::diagnostic::{Diagnostic, Diagnostics, Rule};
use crate::source::{FileId, Sources, Span};
use crate::syntax::json;
use crate::vocabulary::keys::{choice, script};

pub fn read(sources: &Sources, file: FileId, diagnostics: &mut Diagnostics) -> Option<Script> {
    let document = json::parse(sources, file, diagnostics);
    Reader::new(sources, diagnostics).object(&document.root, script::BLOCK.what, |it| {
        it.allow("$schema");
        it.get::<i32>(&script::VERSION);
        let teams = [&script::A, &script::B].map(|key| {
            let list = it.find(key).map_or(it.span, |list| list.node.span);
            let choices =
                it.each(key, |reader, item| reader.object(item.node, choice::BLOCK.what, a_choice)?);
            (
                choices,
                Span {
                    start: sources[file].text().floor_char_boundary(list.end as usize - 1) as u32,
                    ..list
                },
            )
        });
        Script { teams }
    })
}

pub(super) fn a_choice(it: &mut Object) -> Option<Setting<ScriptChoice>> {
    let [id, target, switch, send] = [&choice::MOVE, &choice::TARGET, &choice::SWITCH, &choice::SEND]
        .map(|key| it.get::<String>(key).map(|text| text.value));
    let value = match (id, switch, send, it.get(&choice::PASS).value().unwrap_or(false)) {
        (Some(id), None, None, false) => ScriptChoice::Move { id, target },
        (None, Some(tag), None, false) => ScriptChoice::Switch(tag),
        (None, None, Some(tag), false) => ScriptChoice::Send(tag),
        (None, None, None, true) => ScriptChoice::Pass,
        _ => {
            let message = "a choice must have exactly one of `move`, `switch`, `send` and `pass`";
            it.reader.diagnostics.push(Diagnostic::new(Rule::IllegalChoice, it.span, message));
            return None;
        }
    };
    Some(Setting { value, span: it.span, key: Some(it.span) })
}
