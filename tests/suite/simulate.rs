//! `tiltyard simulate`: its figures, and what they do and do not depend on.

use insta::assert_snapshot;
use serde_json::json;
use tiltyard::Level;

use crate::support::{Game, Running, run, untrained};

#[test]
fn the_report_for_people() {
    assert_snapshot!(run("simulate setups/lanternfen --teams Wisps,Mudlarks --count 200").all());
}

#[test]
fn the_report_for_programs() {
    let folder = Game::new().poke(json!({"power": 40, "accuracy": 80})).on_disk();
    assert_snapshot!(folder.run("simulate --teams A,B --count 10 --format json").stdout);
}

#[test]
fn intervals_cover_a_known_win_rate_about_95_times_in_100() {
    let setup = Game::thirty_percent().setup();
    // The two battles of a pair end alike here, so counting them apart would cover only 83%.
    for simulation in [untrained(), untrained().one_way()] {
        let simulation = simulation.teams("A", "B").ai(Level::Easy, Level::Easy).battles(200).threads(1);
        let covers = |&seed: &i64| {
            let [low, high] = setup.simulate(&simulation.clone().seed(seed)).unwrap().interval;
            low <= 0.3 && 0.3 <= high
        };
        let covered = (0..600).filter(covers).count();
        assert!((555..=585).contains(&covered), "{covered} of 600");
    }
}

#[test]
fn a_mirror_scores_exactly_one_half() {
    for (game, team) in [("lanternfen", "Wisps"), ("clockspire", "Wardens")] {
        let summary = run(&format!("simulate setups/{game} --teams {team} --count 40 --format json")).json();
        assert_eq!(summary["score"], 0.5);
        assert!(summary["interval"][0].as_f64().unwrap() < 0.5);
    }
}

#[test]
fn the_first_sides_edge_is_measured() {
    let game = Game::new()
        .push("Fields.json", "", json!({"id": "hill", "scope": "side", "statModifiers": {"might": 10}}))
        .rules(json!({"startFields": [{"field": "hill", "side": "side1"}]}));
    let summary = game.on_disk().run("simulate --teams A,B --count 100 --format json").json();
    assert_eq!((&summary["score"], &summary["first_side_edge"]["value"]), (&json!(0.5), &json!(0.5)));
}

#[test]
fn the_order_of_entries_and_an_unused_one_change_nothing() {
    let game = Game::new().poke(json!({"accuracy": 60}));
    let mut changed = game.clone().push(
        "Items.json",
        "",
        json!({"id": "idle", "triggers": [{"on": "turnStart", "effects": [{"type": "heal", "amount": 1}]}]}),
    );
    ["Moves.json", "Bakemons.json"]
        .iter()
        .for_each(|file| changed.0.get_mut(*file).unwrap().as_array_mut().unwrap().reverse());
    let [before, after] = [game, changed].map(|version| {
        version.on_disk().run("simulate --teams A,B --ai easy --count 50 --format json").stdout
    });
    assert_eq!(before, after);
}

#[test]
fn stalls_are_remarked_on() {
    let folder = Game::new().rules(json!({"turnLimit": 2})).on_disk();
    assert!(
        folder.run("simulate --count 10").stdout.contains("100.0% of the battles ended at the turn limit")
    );
}

#[test]
fn a_battle_without_a_limit_is_unfinished_at_a_hundred_thousand_turns() {
    let folder = Game::new().rules(json!({"turnLimit": 0})).poke(json!({"power": 0})).on_disk();
    let summary = folder.run("simulate --teams A,B --ai easy --count 1 --format json").json();
    assert_eq!(
        (&summary["draws_by_ending"]["unfinished"], &summary["turns"]["max"]),
        (&json!(1), &json!(100_000))
    );
}

#[test]
fn teams_come_by_name_in_any_case_or_from_a_file() {
    let folder = Game::thirty_percent().on_disk();
    folder.write("Teams/Salt, Pepper.json", folder.read("Teams/A.json"));
    folder.write("Teams/What_.json", folder.read("Teams/A.json"));
    folder.write("elsewhere/guest.json", folder.read("Teams/A.json"));
    let wins = |teams| {
        folder.run(&format!("simulate --teams '{teams}' --count 100 --format json")).json()["wins"].clone()
    };
    for teams in ["a, b", "Salt, Pepper,B", "what?,B", "elsewhere/guest.json,B"] {
        assert_eq!(wins(teams), wins("A,B"), "{teams}");
    }
}

#[test]
fn extra_fields_hold_in_every_battle_and_in_its_replay() {
    let game = Game::thirty_percent().push(
        "Fields.json",
        "",
        json!({"id": "calm", "duration": 0, "rules": {"hitChance": 1}}),
    );
    let folder = game.on_disk();
    let summary =
        folder.run("simulate --teams A,B --fields CALM,calm --seed -3 --count 20 --format json").json();
    assert_eq!(summary["wins"], json!([20, 0]));
    let replay = summary["examples"][0]["command"].as_str().unwrap().strip_prefix("tiltyard ").unwrap();
    assert!(folder.run(replay).stdout.contains("calm begins"));
}

#[test]
fn random_teams_obey_the_clauses() {
    let game = Game::new()
        .rules(json!({"team": {"max": 5, "speciesClause": true, "itemClause": true}, "maxMoves": 1}))
        .push("Items.json", "", json!({"id": "only"}));
    let folder = game.on_disk();
    for index in 0..6 {
        let events = folder.run(&format!("battle --index {index} --format json")).json();
        let monsters = &events["events"][0]["monsters"];
        assert_eq!(monsters.as_object().unwrap().len(), 4);
        assert_ne!(monsters["A1"]["species"], monsters["A2"]["species"]);
        assert_eq!((&monsters["A1"]["item"], &monsters["A2"]["item"]), (&json!("only"), &json!(null)));
        assert_eq!(monsters["B2"]["moves"], json!(["poke"]));
    }
}

#[test]
fn normal_finishes_heals_when_it_pays_and_avoids_what_would_fail() {
    let moves = |game: Game| {
        let events = game.on_disk().run("battle --teams A,B --format json").json();
        let own = events["events"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|event| event["event"] == "move" && event["monster"] == "A1");
        own.take(3).map(|event| event["move"].as_str().unwrap().to_string()).collect::<Vec<_>>().join(" ")
    };
    let healer = Game::new().poke(json!({"power": 35})).rest_does(json!([{"type": "heal", "amount": 70}]));
    let healer = healer.set("Teams/B.json", "/members/0", json!({"moves": ["poke"]}));
    assert_eq!(moves(healer.clone()), "poke poke poke");
    assert_eq!(moves(healer.set("Bakemons.json", "/1/baseStats", json!({"hp": 200}))), "poke poke rest");
    let immune = Game::new().set(
        "Moves.json",
        "/1",
        json!({"category": "blow", "power": 90, "type": "sun", "target": "enemy"}),
    );
    assert_eq!(moves(immune.set("Types.json", "/chart", json!({"sun": {"mud": 0}}))), "poke poke");
}
