//! Everything that `explain` can explain.

use serde::Serialize;
use tiltyard_compile::check::{self, Example};
use tiltyard_compile::dialect::Dialect;
use tiltyard_game::vocabulary::{
    EffectKind, Event, Function, Key, MonsterField, MoveField, MoveTarget, Placeholder, Role, Selector,
    Shape, Variable, Word,
};
use tiltyard_syntax::diagnostic::Rule;

use super::{blocks, holds, in_backticks, presence};

#[derive(Debug, Serialize)]
pub struct Topic {
    pub name: &'static str,
    /// What sort of thing it is: "rule", "key of a move".
    pub kind: String,
    /// In Markdown.
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<&'static Example>,
}

pub fn topics() -> Vec<Topic> {
    let mut topics: Vec<_> = Rule::ALL.iter().map(|&rule| of_rule(rule)).collect();
    let mut add =
        |name, kind: &str, text: String| topics.push(Topic { name, kind: kind.into(), text, example: None });
    for block in blocks() {
        block.keys.iter().for_each(|key| add(key.name, &format!("key of {}", block.what), of_key(key)));
    }
    for dialect in Dialect::ALL {
        for block in dialect.explained_blocks() {
            let kind = format!("{}: key of {}", dialect.name(), block.what);
            block.keys.iter().for_each(|key| add(key.name, &kind, of_key(key)));
        }
    }
    Event::ALL.iter().for_each(|&event| add(event.text(), "event", of_event(event)));
    for &effect in EffectKind::ALL {
        let keys: Vec<_> = effect
            .keys()
            .iter()
            .map(|key| format!("- `{}`: {}", key.name, of_key(key).replace("\n\n", " ")))
            .collect();
        add(effect.text(), "effect", format!("{}\n\n{}", effect.help(), keys.join("\n")));
    }
    let mut effect_keys: Vec<&Key> = Vec::new();
    for &key in EffectKind::ALL.iter().flat_map(|effect| effect.keys()) {
        if !effect_keys.iter().any(|known| std::ptr::eq(*known, key)) {
            effect_keys.push(key);
            let users = EffectKind::ALL
                .iter()
                .filter(|effect| effect.keys().iter().any(|own| std::ptr::eq(*own, key)));
            add(
                key.name,
                &format!("key of {}", in_backticks(users.map(|effect| effect.text()))),
                of_key(key),
            );
        }
    }
    for &function in Function::ALL {
        let signature = function.signature();
        add(
            function.text(),
            "function",
            format!("`{}` gives {}. {}", signature.usage, signature.gives.describe(), function.help()),
        );
    }
    for list in [
        Variable::LIST,
        Role::LIST,
        MonsterField::LIST,
        MoveField::LIST,
        MoveTarget::LIST,
        Selector::LIST,
        Placeholder::LIST,
    ] {
        list.texts.iter().zip(list.helps).for_each(|(text, help)| add(text, list.name, help.to_string()));
    }
    topics
}

pub(super) fn of_rule(rule: Rule) -> Topic {
    let mut text = rule.summary().to_string();
    let doc = check::doc(rule);
    text.extend(doc.map(|doc| format!("\n\n{}", doc.why)));
    let example = doc.and_then(|doc| doc.example.as_ref());
    text.extend(example.map(|Example { file, bad, good }| {
        let (language, comment) = if file.ends_with(".toml") { ("toml", "#") } else { ("jsonc", "//") };
        format!("\n\n```{language}\n{comment} {file}, bad\n{bad}\n{comment} good\n{good}\n```")
    }));
    text.extend(doc.and_then(|doc| doc.fix).map(|fix| format!("\n\nFix. {fix}")));
    Topic { name: rule.name(), kind: format!("rule, {}", rule.severity().name()), text, example }
}

pub fn of_key(key: &Key) -> String {
    let presence = match presence(key).as_str() {
        "" => String::new(),
        "required" => ", and is required".into(),
        default => format!(", by default {default}"),
    };
    let mut text = format!("{}\n\nIt holds {}{presence}.", key.help, holds(&key.shape));
    if let Shape::Block(block) = key.shape {
        text += &format!(" Its keys are {}.", in_backticks(block.keys.iter().map(|inner| inner.name)));
    }
    if let Shape::Formula { slot, .. } | Shape::Switch(slot) = key.shape
        && !slot.facts().variables.is_empty()
    {
        text += &format!(
            " Its own variables are {}.",
            in_backticks(slot.facts().variables.iter().map(|variable| variable.text()))
        );
    }
    text
}

pub fn of_event(event: Event) -> String {
    let facts = event.facts();
    let names = facts.has_other.then_some("other").into_iter().chain(facts.has_move.then_some("move"));
    let names = in_backticks(
        ["self"].into_iter().chain(names).chain(facts.variables.iter().map(|variable| variable.text())),
    );
    let moves = if facts.for_moves { "can" } else { "cannot" };
    format!("{}\n\nIt has {names}. A move's own triggers {moves} listen to it.", event.help())
}
