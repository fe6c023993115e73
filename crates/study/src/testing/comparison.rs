//! Events as the lines of a golden, and a description of where two runs of a battle first differ.

use serde_json::Value;
use tiltyard_battle::engine::Cause;
use tiltyard_battle::transcript::LoggedEvent;
use tiltyard_compile::catalog::members;
use tiltyard_game::ir::Texts;
use tiltyard_game::vocabulary::{Holder, Word};
use tiltyard_syntax::diagnostic::{listed, quoted};

use super::Evidence;

/// The lines shown before and after the first that differs.
const CONTEXT: [usize; 2] = [6, 3];

/// One word for a value: as it is if it is plain, and otherwise as JSON.
pub(crate) fn word(value: &Value) -> String {
    let is_plain = |text: &&str| {
        !text.is_empty()
            && text.chars().all(|character| character.is_alphanumeric() || "_-.".contains(character))
    };
    let written = || {
        value
            .as_f64()
            .filter(|_| value.is_f64())
            .map_or_else(|| value.to_string(), |number| number.to_string())
    };
    value.as_str().filter(is_plain).map_or_else(written, String::from)
}

/// As in `  B1 damage 12 hp=88 source=A1 move=snap`. It goes by ids, and leaves out what is `null`,
/// `false` or unused, so that neither new wording nor a new key changes it.
pub(crate) fn plain_line(event: &Value) -> String {
    let kind = event["event"].as_str().unwrap_or_default();
    let is_shown = |&(key, value): &(&String, &Value)| match &**key {
        "event" | "monster" | "state" | "cause" | "name" => false,
        "monsters" => kind != "encounter",

        "turn" => kind == "turn",
        "text" => kind == "message",
        "absorbed" => value != 0,
        _ => !value.is_null() && value != false,
    };
    let is_main =
        |key: &str| key == kind || kind.starts_with(key) || matches!(key, "amount" | "multiplier" | "text");
    let details = members(event)
        .filter(is_shown)
        .map(|(key, value)| if is_main(key) { word(value) } else { format!("{key}={}", word(value)) });
    let words: Vec<_> =
        event["monster"].as_str().into_iter().chain([kind]).map(String::from).chain(details).collect();
    format!(
        "{}{}",
        if matches!(kind, "turn" | "end" | "encounter" | "encounter_end" | "interlude") { "" } else { "  " },
        words.join(" ")
    )
}

/// Both runs around the first line that differs, which is at `at`.
pub(crate) fn in_context(old: &[impl AsRef<str>], new: &[impl AsRef<str>], at: usize) -> Evidence {
    fn marked(
        mark: char,
        lines: &[impl AsRef<str>],
        range: std::ops::Range<usize>,
    ) -> impl Iterator<Item = (char, String)> {
        lines.iter().take(range.end).skip(range.start).map(move |line| (mark, line.as_ref().into()))
    }
    let after = at..at + CONTEXT[1];
    Evidence::Lines(
        marked(' ', new, at.saturating_sub(CONTEXT[0])..at)
            .chain(marked('-', old, after.clone()))
            .chain(marked('+', new, after))
            .collect(),
    )
}

/// The source of the move and the trigger that were running.
pub(crate) fn sources_of(logged: &LoggedEvent, texts: &Texts) -> Vec<Evidence> {
    let innermost = logged.causes.last();
    let its_move = logged
        .causes
        .iter()
        .rfind(|cause| cause.event.is_none())
        .filter(|_| innermost.is_some_and(|cause| cause.holder != Holder::Move));
    let sources = innermost.into_iter().chain(its_move).zip(["It comes from", "That ran during"]);
    let sources = sources.filter_map(|(&Cause { span, holder, label, event, .. }, lead)| {
        let trigger = event.map_or(String::new(), |event| format!("a `{}` trigger of ", event.text()));
        Some(Evidence::Source(
            format!("{lead} {trigger}the {} {}:", holder.name(), quoted(&texts[label.id])),
            span?,
        ))
    });
    sources.collect()
}

/// Says whether the setup or tiltyard has changed, given the parts of the setup that have.
pub(crate) fn what_changed(changed: &[&str], what: &str) -> String {
    match changed {
        [] => format!(
            "nothing that it uses has changed in the setup, so tiltyard has changed, unless the {what} was edited"
        ),
        _ => format!("the setup has changed, in {}", listed(changed.iter().copied())),
    }
}
