//! Teams whose score turns on their order, leads that the players choose, and pairings that even means hide.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::planted::planted;
use crate::support::{Events, Game, Running, items, member, number};

/// `A` is a toad and then a hare, and `B` one toad. A monster that starts the battle keeps its might, and any other has
/// none. A toad of `A` cannot beat that of `B`, and a hare can.
fn decided_by_the_lead() -> Game {
    let late = json!({"on": "switchIn", "condition": "turn > 0", "effects": [{"type": "statStage", "target": "self", "stat": "might", "stages": -6}]});
    let mut game = Game::new()
        .poke(json!({"power": 30}))
        .rules(json!({"switching": false, "startFields": [{"field": "dusk"}], "rulesets": [{"id": "open", "team": {"chooseLeads": true}}]}))
        .push("Fields.json", "", json!({"id": "dusk", "triggers": [late]}))
        .push("Moves.json", "", json!({"id": "pat", "category": "blow", "power": 1}))
        .push("Bakemons.json", "/1/moves", json!("pat"));
    let toad = json!({"species": "toad", "level": 50, "moves": ["pat"]});
    game.0.insert("Teams/A.json".into(), json!({"members": [toad, member("hare")]}));
    game
}

#[test]
fn a_study_says_when_the_order_of_a_team_matters() {
    let folder = decided_by_the_lead().on_disk();
    let text = folder.run("matrix --count 1000").stdout;
    assert_snapshot!(text[text.find("note: The order").unwrap()..]);
    for study in
        ["weigh --teams A,B --count 200", "sweep --teams A,B --vary moves.poke.power=30,31 --count 500"]
    {
        assert_eq!(folder.json(study)["orders"][0]["team"], "A", "{study}");
    }
    let report = folder.json("report --count 3000");
    assert!(
        items(&report["findings"])
            .iter()
            .any(|finding| finding["kind"] == "order" && finding["subjects"] == json!(["A"]))
    );
    assert!(folder.json("matrix --count 1000 --ruleset open")["orders"].is_null());
    assert!(
        folder.json("matrix --count 1000 --set fields.dusk.triggers.0.condition=turn<0")["orders"].is_null()
    );
}

#[test]
fn players_that_may_choose_their_leads_choose_the_best() {
    let folder = decided_by_the_lead().on_disk();
    let score =
        |options: &str| number(&folder.json(&format!("simulate --teams A,B --count 40 {options}"))["score"]);
    assert_eq!([score("--ai hard"), score("--ai first-usable --ruleset open")], [0.0, 0.0]);
    for ai in ["normal", "hard", "search:20", "expert"] {
        assert!(score(&format!("--ai {ai} --ruleset open")) > 0.9, "{ai}");
    }
}

#[test]
fn neither_side_sees_the_others_lead_and_a_log_replays_the_choice() {
    let folder = decided_by_the_lead().with_bench("B", "hare").on_disk();
    let battle = folder.json("battle --teams A,B --ruleset open --log ../log.json");
    let events = Events(items(&battle["events"]).into());
    let choices: Vec<_> = events.0.iter().filter(|event| event["event"] == "prompt").take(2).collect();
    assert!(
        choices
            .iter()
            .all(|prompt| prompt["turn"] == 0 && !prompt["state"].to_string().contains("\"active\":true"))
    );
    assert_eq!(folder.run("replay ../log.json --verify").code, 0);
}

#[test]
fn tune_does_not_call_a_ring_of_routs_balanced() {
    let mut game = planted();
    for (team, species, attack) in
        [("Stone", "flint", "chip"), ("Leaf", "fern", "frond"), ("Wave", "brook", "splash")]
    {
        game.0.insert(
            format!("Teams/{team}.json"),
            json!({"members": [{"species": species, "level": 50, "moves": [attack]}]}),
        );
    }
    let folder = game.on_disk();
    let ran = folder.run("tune --vary moves.chip.power=35..45 --vary moves.nova.power=100,160 --count 200");
    assert_eq!(ran.code, 1);
    assert_snapshot!(ran.stdout[..ran.stdout.find("diff --git").unwrap_or(ran.stdout.len())]);

    let cells = ["stone.leaf", "leaf.wave", "wave.stone"]
        .map(|cell| format!("--vary types.chart.{cell}=1..2"))
        .join(" ");
    let tuned = folder.json(&format!("tune {cells} --count 400"));
    assert_eq!(tuned["verdict"], "reached");
    let score = |when: &str| number(&tuned["worst_pairing"][when]["score"]["value"]);
    assert!(score("before") > 0.75 && score("after") <= 0.65);
    assert!(items(&tuned["values"]).iter().all(|value: &Value| value["matters"] == true));
}
