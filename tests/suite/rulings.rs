//! A referee's overrides, and rolls that were made elsewhere.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::refereeing::{RESTS, errors, orders, round};
use crate::shipped::BBP;
use crate::support::{Folder, Game, Ran, Running};

const TEAMS: &str = "galewing:gust_cut,flurry+mossling@crumbs:drowse_spore+seerlet,tuffet+brinehog";

/// Galewing cuts at Tuffet twice and flurries, and Mossling tries to put Brinehog to sleep.
fn ruled(folder: &Folder, key: &str, rulings: Value) -> Ran {
    let at = |id: &str, target: &str| json!({"move": id, "target": target});
    let mut script = orders(json!({
        "A1": [at("gust_cut", "B1"), at("gust_cut", "B1"), at("flurry", "B1")],
        "A2": [at("drowse_spore", "B2"), "chill", "chill"], "B1": RESTS, "B2": RESTS
    }));
    script[key] = rulings;
    round(folder, TEAMS, script)
}

fn of_referee(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.contains(" referee ")).map(str::trim).collect()
}

/// Holds the log to the round that wrote it, and plays one more.
fn assert_reproduced(folder: &Folder, first: &Ran) {
    assert_eq!(first.code, 0, "{}", first.all());
    folder.write(
        "orders.json",
        orders(json!({"A1": RESTS, "A2": RESTS, "B1": RESTS, "B2": RESTS})).to_string(),
    );
    let second = folder.run("battle --continue match.json --script orders.json --log match.json");
    assert!(second.code == 0 && of_referee(&second.stdout).is_empty(), "{}", second.all());
    assert_eq!(of_referee(&folder.run("replay match.json").stdout), of_referee(&first.stdout));
    assert_eq!(folder.run("replay --verify match.json").code, 0);
}

#[test]
fn overrides_are_told_kept_and_replayed() {
    let folder = Folder::copy_of(BBP);
    let ran = ruled(
        &folder,
        "overrides",
        json!([
            {"monster": "Tuffet", "hp": 90, "resources": {"Energy": 30}, "reason": "a slip last round"},
            {"monster": "Seerlet", "statuses": "Burn", "item": "Mendberry"},
            {"monster": "Mossling", "action": 2, "stages": {"Defense": -2}, "without": "Crumbs", "statuses": {"status": "Sleep", "counter": 2}},
            {"monster": "Mossling", "action": 3, "statuses": [{"status": "Sleep", "counter": 3}, {"status": "Taunted", "turns": 4}]},
            {"monster": "Seerlet", "action": 3, "without": ["Burn"]}
        ]),
    );
    let summary = ran.stdout.split_once("After round 1").map_or(ran.stderr.as_str(), |(_, summary)| summary);
    assert_snapshot!(of_referee(&ran.stdout).join("\n") + summary);
    assert_reproduced(&folder, &ran);
}

#[test]
fn an_override_can_fell_and_revive() {
    let folder = Folder::copy_of(BBP);
    let ran = ruled(
        &folder,
        "overrides",
        json!([{"monster": "B2", "resources": {"energy": 0}}, {"monster": "B2", "action": 3, "hp": 5, "resources": {"energy": 9}}]),
    );
    assert!(ran.stdout.contains("Brinehog faints.") && ran.stdout.contains("Brinehog is revived (5/110)."));
    assert_reproduced(&folder, &ran);
}

#[test]
fn an_override_works_under_every_turn_system_and_can_end_the_match() {
    for system in ["speed_order", "action_bar", "action_value"] {
        let folder = Game::new().rules(json!({"turnSystem": system})).on_disk();
        let mut script = orders(json!({"A1": ["rest"], "B1": ["rest"]}));
        assert_eq!(round(&folder, "A,B", script.clone()).code, 0);
        script["overrides"] = json!([{"monster": "toad", "hp": 0}]);
        folder.write("orders.json", script.to_string());
        let ran = folder.run("battle --continue match.json --script orders.json --log match.json");
        assert!(of_referee(&ran.stdout).len() == 1 && ran.stdout.contains(" wins in "), "{}", ran.all());
        assert_eq!(folder.run("replay --verify match.json").code, 0, "{system}");
    }
}

#[test]
fn supplied_rolls_are_told_kept_and_replayed() {
    let folder = Folder::copy_of(BBP);
    let ran = ruled(
        &folder,
        "rolls",
        json!([
            {"monster": "Galewing", "action": 2, "for": "Accuracy", "roll": 95},
            {"monster": "Galewing", "action": 1, "for": "Flinch", "target": "Tuffet", "roll": 29.5},
            {"monster": "Mossling", "for": "accuracy", "roll": 0},
            {"monster": "Mossling", "for": "Sleep", "roll": 1},
            {"monster": "A1", "action": 3, "for": "hit", "roll": 1},
            {"monster": "A1", "action": 3, "for": "Flurry", "roll": [10, 2]},
            {"monster": "A1", "action": 3, "for": "Critical", "roll": [1, 100]}
        ]),
    );
    assert_snapshot!(of_referee(&ran.stdout).join("\n"));
    for line in [
        "It misses Tuffet.",
        "Tuffet flinches.",
        "Sleep (counter 1)",
        "bap 6, bapModifier 1, stab 3, critical 1,",
    ] {
        assert!(ran.stdout.contains(line), "no {line} in {}", ran.all());
    }
    assert_reproduced(&folder, &ran);
}

#[test]
fn a_supplied_roll_leaves_the_other_rolls_alone() {
    let folder = Folder::copy_of(BBP);
    let usual = ruled(&folder, "rolls", json!([])).stdout;
    let supplied = ruled(&folder, "rolls", json!([{"monster": "A1", "for": "Accuracy", "roll": 1}])).stdout;
    assert_eq!(usual.lines().zip(supplied.lines()).filter(|(one, other)| one != other).count(), 1);
}

#[test]
fn a_speed_tie_can_be_supplied_for_either_monster() {
    let first_to_move = |roll: i32| {
        let mut script = orders(json!({"A1": RESTS, "B1": RESTS}));
        script["rolls"] = json!([{"monster": "B1", "action": 1, "for": "Speed tie", "roll": roll}]);
        let ran = round(&Folder::copy_of(BBP), "tuffet,tuffet", script);
        ran.stdout.lines().find(|line| line.contains(" uses ")).map(String::from).expect(&ran.stderr)
    };
    assert_ne!(first_to_move(10), first_to_move(90));
}

#[test]
fn a_ruling_that_is_not_used_is_an_error_and_saves_nothing() {
    let folder = Folder::copy_of(BBP);
    let cases = [
        ("rolls", json!([{"monster": "Tuffet", "for": "Accuracy", "roll": 5}])),
        ("rolls", json!([{"monster": "A1", "action": 1, "for": "Accuracy", "roll": [5, 6]}])),
        ("rolls", json!([{"monster": "A1", "for": "Accuracy", "target": "Brinehog", "roll": 5}])),
        ("rolls", json!([{"monster": "A1", "for": "Accuracy", "roll": 101}])),
        (
            "rolls",
            json!([{"monster": "A1", "action": 3, "for": "hit", "roll": 1}, {"monster": "A1", "for": "Flurry", "roll": [10, 2.5]}]),
        ),
        ("rolls", json!([{"monster": "A1", "for": "Flinsh", "roll": 5}])),
        ("rolls", json!([{"monster": "A1", "action": 4, "for": "hit", "roll": 5}])),
        ("overrides", json!([{"monster": "Tuffet", "hp": 101}])),
        ("overrides", json!([{"monster": "Tuffet", "energy": 5}])),
        ("overrides", json!([{"monster": "Tuffet"}])),
        ("overrides", json!([{"monster": "Tuffet", "without": "Burn"}])),
        ("overrides", json!([{"monster": "Tuffet", "statuses": "Slep"}])),
        ("overrides", json!([{"monster": "Seerlet", "stages": {"atk": 1}}])),
        ("overrides", json!([{"monster": "B1", "hp": 0, "statuses": "burn"}])),
        (
            "overrides",
            json!([{"monster": "B1", "hp": 0}, {"monster": "B2", "hp": 0}, {"monster": "A1", "action": 2, "hp": 1}]),
        ),
    ];
    assert_snapshot!(cases.map(|(key, rulings)| errors(&ruled(&folder, key, rulings))).join("\n"));
    assert!(!folder.names().contains(&"match.json".into()));
}

#[test]
fn a_log_of_version_2_still_verifies() {
    assert_eq!(Folder::copy_of("testdata/logs").run("replay --verify version-2.json").code, 0);
}
