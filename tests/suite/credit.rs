//! Whose damage and healing a status's or a field's is.

use serde_json::{Value, json};

use crate::support::{Game, Running, items};

/// For three turns the hare uses `rest`, with those effects, and the toad uses `poke`. Gives the hare's damage, healing
/// and knock-outs, and then those of `rest`.
fn credited(effects: Value, statuses: Value, fields: Value) -> [Value; 2] {
    let mut game = Game::new()
        .rules(json!({"turnLimit": 3}))
        .rest_does(effects)
        .set("Teams/A.json", "/members/0", json!({"moves": ["rest"]}))
        .set("Teams/B.json", "/members/0", json!({"moves": ["poke"]}));
    game.0.extend([("Statuses.json".into(), statuses), ("Fields.json".into(), fields)]);
    let summary = game.on_disk().json("simulate --teams A,B --ai first-usable --count 1");
    ["monsters", "moves"].map(|table| {
        let row = items(&summary[table]).iter().find(|row| row["team"] == "a").unwrap();
        json!([row["damage"], row["healing"], row["knockouts"]])
    })
}

fn on(event: &str, effect: Value) -> Value {
    json!([{"on": event, "effects": [effect]}])
}

fn status(id: &str, triggers: Value) -> Value {
    json!({"id": id, "kind": "debuff", "triggers": triggers})
}

fn gives(status: &str, target: &str) -> Value {
    json!({"type": "applyStatus", "status": status, "target": target})
}

fn both(counts: [i32; 3]) -> [Value; 2] {
    [json!(counts), json!(counts)]
}

#[test]
fn a_status_on_an_enemy_works_for_the_move_that_gave_it() {
    let rot = |amount| json!([status("rot", on("turnEnd", json!({"type": "damage", "amount": amount})))]);
    assert_eq!(credited(json!([gives("rot", "enemies")]), rot(7), json!([])), both([21, 0, 0]));
    assert_eq!(credited(json!([gives("rot", "enemies")]), rot(60), json!([])), both([100, 0, 1]));
}

#[test]
fn so_does_one_on_its_user_that_heals_or_strikes_back() {
    let mend = status("mend", on("turnEnd", json!({"type": "heal", "amount": 4})));
    let barbs = status("barbs", on("damaged", json!({"type": "damage", "target": "other", "amount": 5})));
    assert_eq!(
        credited(json!([gives("mend", "self"), gives("barbs", "self")]), json!([mend, barbs]), json!([])),
        both([15, 12, 0])
    );
}

#[test]
fn a_field_and_the_status_that_it_gives_go_back_to_the_move_that_set_it() {
    let rot = status("rot", on("turnEnd", json!({"type": "damage", "amount": 7})));
    let smog = json!({"id": "smog", "triggers": [{"on": "turnEnd", "effects": [{"type": "damage", "amount": 2}, gives("rot", "self")]}]});
    // The smog hurts the toad in all three turns, and the rot in the last two. What the hare suffers is nobody's damage.
    assert_eq!(
        credited(json!([{"type": "setField", "field": "smog"}]), json!([rot]), json!([smog])),
        both([20, 0, 0])
    );
}
