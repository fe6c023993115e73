//! Events and their lines name the ability, item, status or field that they come from.

use serde_json::{Value, json};
use tiltyard_testkit::tiny::{Events, Game};

use crate::scripted::Play;

/// The lines of the events that have a cause, each after that cause.
fn caused(events: &Events) -> Vec<String> {
    let line = |event: &Value| Some(format!("{} | {}", event["cause"].as_str()?, event["text"].as_str()?));
    events.0.iter().filter_map(line).collect()
}

fn toad_holds(trigger: Value) -> Game {
    Game::new().holding("B", json!({"name": "Charm", "triggers": [trigger]}))
}

#[test]
fn an_item_that_heals_is_named_and_the_move_before_it_is_not() {
    let game = toad_holds(json!({"on": "turnEnd", "effects": [{"type": "heal", "amount": 3}]}));
    assert_eq!(caused(&game.play("poke", "rest")), ["items.charm_B | Charm: toad regains 3 HP (93/100)."]);
}

#[test]
fn the_owner_is_named_where_another_is_affected() {
    let thorns = json!({"on": "damaged", "effects": [{"type": "damage", "target": "other", "amount": 4}]});
    assert_eq!(
        caused(&toad_holds(thorns).play("poke", "rest")),
        ["items.charm_B | toad's Charm: hare loses 4 HP (96/100)."]
    );
}

#[test]
fn statuses_and_fields_are_named() {
    let sting = json!([{"on": "turnEnd", "limit": 1, "effects": [{"type": "damage", "amount": 2}]}]);
    let game = Game::new()
        .push("Statuses.json", "", json!({"id": "rash", "name": "Rash", "kind": "debuff", "triggers": sting}))
        .push("Fields.json", "", json!({"id": "grit", "name": "Grit", "scope": "side", "triggers": sting}))
        .rest_does(json!([{"type": "applyStatus", "status": "rash"}, {"type": "setField", "field": "grit"}]));
    assert_eq!(
        caused(&game.play("poke", "rest")),
        ["statuses.rash | Rash: toad loses 2 HP (88/100).", "fields.grit | Grit: toad loses 2 HP (86/100)."]
    );
}

#[test]
fn what_stops_or_returns_a_move_is_named() {
    for (event, effect, line) in [
        ("targeted", "prevent", "Charm: It does nothing for toad."),
        ("modifyDamageTaken", "prevent", "Charm: It does nothing for toad."),
        ("targeted", "reflectMove", "Charm: toad reflects poke."),
        ("beforeMove", "cancelAction", "Charm: toad's rest is stopped."),
    ] {
        let game = toad_holds(
            json!({"on": event, "condition": "turn == 1", "limit": 1, "effects": [{"type": effect}]}),
        );
        let lines = caused(&game.play("poke", "rest"));
        assert!(matches!(&lines[..], [only] if only.ends_with(line)), "{event}: {lines:?}");
    }
}

#[test]
fn a_changed_number_is_told() {
    let hide = json!({"on": "modifyDamageTaken", "effects": [{"type": "multiplyDamage", "value": 0.5}]});
    let events = toad_holds(hide).play("poke", "rest");
    assert_eq!(caused(&events), ["items.charm_B | toad's Charm: damage 10 to 5."]);
    assert_eq!(events.damage(), "B1:5");
}

#[test]
fn a_move_that_an_item_calls_is_its_own_cause_once_it_has_begun() {
    let riposte = json!({"on": "damaged", "effects": [{"type": "useMove", "move": "poke"}]});
    let events = toad_holds(riposte).play("poke", "rest");
    assert_eq!(caused(&events), ["items.charm_B | Charm: toad uses poke."]);
    assert_eq!(events.damage(), "B1:10 A1:10");
}
