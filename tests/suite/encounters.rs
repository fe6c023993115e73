//! A party against one enemy's team: its freedom from the rules, goals, phases, and the bag.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Folder, Game, Running, items, member};

/// The toad has so many HP, and its team has that encounter.
pub fn against(hp: u32, encounter: Value) -> Game {
    Game::new().set("Teams/B.json", "", json!({ "encounter": encounter })).set(
        "Teams/B.json",
        "/members/0",
        json!({ "stats": { "hp": hp } }),
    )
}

/// Team A has so many potions, which heal 25 HP.
pub fn with_potions(game: Game, count: u32) -> Game {
    let heal = json!([{ "on": "hit", "effects": [{ "type": "heal", "target": "target", "amount": 25 }] }]);
    let potion = json!({ "id": "potion", "category": "trick", "target": "allyOrSelf", "consumable": true, "triggers": heal });
    game.push("Moves.json", "", potion).set("Teams/A.json", "", json!({ "bag": { "potion": count } }))
}

fn events(game: &Game) -> Vec<Value> {
    items(&game.on_disk().json("battle --teams A,B --ai first-usable")["events"]).into()
}

pub fn of_kind<'a>(events: &'a [Value], kind: &str) -> Vec<&'a Value> {
    events.iter().filter(|event| event["event"] == kind).collect()
}

fn ending(game: &Game) -> (Value, Value) {
    let end = events(game).pop().unwrap();
    (end["winner"].clone(), end["turns"].clone())
}

fn turn_systems() -> [Value; 4] {
    [
        json!({}),
        json!({ "round": { "actions": 2 } }),
        json!({ "turnSystem": "action_bar" }),
        json!({ "turnSystem": "action_value" }),
    ]
}

#[test]
fn an_enemy_has_the_stats_that_its_team_gives() {
    assert_eq!(ending(&against(30, json!({}))), (json!("A"), json!(3)));
}

#[test]
fn an_enemy_team_is_free_of_the_rules_and_a_party_is_not() {
    let crowd = |game: Game, team| (0..5).fold(game, |game, _| game.with_bench(team, "toad"));
    assert_eq!(
        crowd(against(30, json!({})), "B")
            .set("Teams/B.json", "/members/1", json!({ "level": 900 }))
            .faults(),
        []
    );
    assert!(crowd(against(30, json!({})), "A").faults().iter().any(|fault| fault.rule == "illegal-team"));
}

#[test]
fn a_goal_ends_the_battle() {
    let leader = against(30, json!({ "win": "B1.fainted" })).with_bench("B", "toad");
    assert_eq!(ending(&leader), (json!("A"), json!(3)));
    assert_eq!(ending(&against(500, json!({ "win": "turn >= 4" }))), (json!("A"), json!(4)));
    assert_eq!(
        ending(&against(500, json!({ "lose": "A1.fainted" })).with_bench("A", "hare")),
        (json!("B"), json!(10))
    );
}

#[test]
fn a_time_limit_does_not_take_back_a_win_in_its_last_turn() {
    assert_eq!(ending(&against(30, json!({ "lose": "turn >= 3" }))), (json!("A"), json!(3)));
    assert_eq!(ending(&against(40, json!({ "lose": "turn >= 3" }))), (json!("B"), json!(3)));
}

#[test]
fn a_phase_brings_its_reinforcements_in_every_turn_system() {
    for rules in turn_systems() {
        let phase = json!({ "when": "B1.hp <= 20", "reinforcements": [member("toad")] });
        let events = events(&against(40, json!({ "active": 2, "phases": [phase] })).rules(rules.clone()));
        let at = events.iter().position(|event| event["event"] == "phase").unwrap();
        let hit =
            of_kind(&events[..at], "damage").into_iter().rfind(|event| event["monster"] == "B1").unwrap();
        assert_eq!((&hit["hp"], &events[at + 1]["monster"]), (&json!(20), &json!("B2")), "{rules}");
        assert!(of_kind(&events[at..], "move").iter().any(|event| event["monster"] == "B2"), "{rules}");
    }
}

#[test]
fn reinforcements_come_once_nobody_is_left_in_every_turn_system() {
    for rules in turn_systems() {
        let weak = json!({ "species": "toad", "level": 50, "moves": ["poke"], "stats": { "hp": 10 } });
        let events =
            events(&against(10, json!({ "phases": [{ "reinforcements": [weak] }] })).rules(rules.clone()));
        let fallen: Vec<_> = of_kind(&events, "faint").iter().map(|event| event["monster"].clone()).collect();
        assert_eq!(
            (fallen, &events.last().unwrap()["winner"]),
            (vec![json!("B1"), json!("B2")], &json!("A")),
            "{rules}"
        );
    }
}

#[test]
fn a_party_shares_its_bag() {
    let scenario = |name, does: Value, more: Value| {
        let mut keys = json!({ "name": name, "active": 2, "bags": { "A": { "potion": 1 } }, "B": [{ "species": "toad" }] });
        keys["A"] = json!([{ "species": "hare", "hp": 50, "does": does }, { "species": "toad", "hp": 50, "does": does }]);
        keys.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        keys
    };
    let both = scenario(
        "only the faster gets the last",
        json!({ "move": "potion", "target": "A1" }),
        json!({ "expect": "A1.hp == 75", "happens": { "event": "unusable", "monster": "A2" } }),
    );
    let ran = with_potions(Game::new(), 1).with_tests(json!({ "scenarios": [both] })).on_disk().run("test");
    assert_eq!(ran.code, 0, "{}", ran.all());
}

#[test]
fn a_bag_lasts_one_battle_and_is_not_spent_for_want_of_a_move() {
    let game = with_potions(against(500, json!({})), 2).poke(json!({ "pp": 1 }));
    let folder = game.set("Teams/A.json", "/members/0", json!({ "moves": ["poke"] })).on_disk();
    let uses = |ai| {
        let summary = folder.json(&format!("simulate --teams A,B --ai {ai},first-usable --count 10"));
        items(&summary["moves"])
            .iter()
            .find(|own| own["move"] == "potion")
            .map_or(0, |own| own["uses"].as_u64().unwrap())
    };
    assert_eq!([uses("easy"), uses("normal")], [20, 0]);
}

#[test]
fn enemies_keep_their_seat_their_level_and_their_play() {
    let folder = against(30, json!({})).on_disk();
    let conditions = &folder.json("simulate --teams A,B --ai hard --count 4")["conditions"];
    assert_eq!((&conditions["ai"], &conditions["one_way"]), (&json!(["hard", "easy"]), &json!(true)));
    let start = &folder.json("battle --teams A,B --level 7")["events"][0]["monsters"];
    assert_eq!((&start["A1"]["level"], &start["B1"]["level"]), (&json!(7), &json!(50)));
}

#[test]
fn no_study_drafts_an_enemy() {
    let folder = against(30, json!({})).set("Bakemons.json", "/1", json!({ "enemyOnly": true })).on_disk();
    let summary = folder.json("simulate --count 40");
    assert!(items(&summary["monsters"]).iter().all(|monster| monster["species"] == "hare"));
    let refusals =
        ["simulate --monster toad", "simulate --teams B,A", "matrix --teams A,B", "bout --teams A,B"];
    assert_snapshot!(refusals.map(|command| folder.run(command).all()).join("\n"));
}

#[test]
fn a_log_of_an_encounter_verifies_until_the_encounter_changes() {
    let folder: Folder = with_potions(against(30, json!({ "win": "turn >= 2" })), 1).on_disk();
    assert_eq!(folder.run("battle --teams A,B --ai easy --log fight.json").code, 0);
    assert_eq!(folder.run("replay fight.json --verify").code, 0);
    folder.replace("Teams/B.json", "turn >= 2", "turn >= 3");
    let ran = folder.run("replay fight.json --verify");
    assert!(ran.code == 1 && ran.all().contains("enemies.B"), "{}", ran.all());
}
