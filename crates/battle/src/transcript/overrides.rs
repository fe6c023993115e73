//! A referee's override, as the keys of its event and in words.

use serde_json::{Value, json};
use tiltyard_game::ir::Label;
use tiltyard_syntax::diagnostic::counted;

use crate::engine::refereeing::Change;
use crate::engine::{State, UnitId};

/// For a status, `to` is its counter. It is `null` for what is taken away.
pub(super) fn keys(state: &State, unit: UnitId, change: Change) -> Value {
    let game = state.game;
    let (what, label, to) = match change {
        Change::Hp(hp) => ("hp", None, json!(hp)),
        Change::Resource(id, amount) => ("resource", Some(game.rules.resources[id].label), json!(amount)),
        Change::Stage(id, stage) => ("stage", Some(game.stats[id].label), json!(stage)),
        Change::Status { id, .. } => {
            let def = &game.statuses[id];
            ("status", Some(def.passive.label), json!(state[unit].status(def).map(|held| held.counter)))
        }
        Change::NoStatus(def) => ("status", Some(def.passive.label), Value::Null),
        Change::Item(item) => ("item", Some(item.label), json!(1)),
        Change::NoItem(item) => ("item", Some(item.label), Value::Null),
    };
    json!({ "what": what, "id": label.map(|label| &game.texts[label.id]), "to": to })
}

pub(super) fn line(
    state: &State,
    (unit, monster): (UnitId, &str),
    change: Change,
    from: Option<i32>,
    reason: Option<&str>,
) -> String {
    let (game, before) = (state.game, from.unwrap_or(0));
    let name = |label: Label| &game.texts[label.name];
    let deed = match change {
        Change::Hp(hp) => format!("sets {monster}'s HP from {before} to {hp}"),
        Change::Resource(id, amount) => {
            format!("sets {monster}'s {} from {before} to {amount}", name(game.rules.resources[id].label))
        }
        Change::Stage(id, stage) => {
            format!("sets {monster}'s {} from stage {before:+} to {stage:+}", name(game.stats[id].label))
        }
        Change::Status { id, .. } => {
            let def = &game.statuses[id];
            let unit_of_time = if def.lasting.counts_rounds { "round" } else { "turn" };
            let numbers = state[unit].status(def).into_iter().flat_map(|held| {
                [
                    (held.instance.stacks > 1).then(|| counted(held.instance.stacks as usize, "stack")),
                    (def.counter.is_some() || held.counter > 0).then(|| format!("counter {}", held.counter)),
                    held.instance
                        .turns
                        .map(|turns| format!("{} left", counted(turns as usize, unit_of_time))),
                ]
            });
            let (status, numbers) =
                (name(def.passive.label), numbers.flatten().collect::<Vec<_>>().join(", "));
            match from {
                _ if numbers.is_empty() => format!("gives {monster} {status}"),
                None => format!("gives {monster} {status} ({numbers})"),
                Some(_) => format!("sets {monster}'s {status} to {numbers}"),
            }
        }
        Change::NoStatus(def) => format!("takes {} from {monster}", name(def.passive.label)),
        Change::Item(item) => format!("gives {monster} {}", name(item.label)),
        Change::NoItem(item) => format!("takes {} from {monster}", name(item.label)),
    };
    match reason {
        Some(reason) => format!("The referee {deed}: {}.", reason.trim_end_matches('.')),
        None => format!("The referee {deed}."),
    }
}
