//! The seed of a refereed match: drawn afresh, kept in the log, and in nothing that is posted.

use serde_json::Value;

use crate::support::{Folder, items, number};

const BEGIN: &str =
    "battle match --teams hare:poke,rest,toad:poke,rest --set rules.turnLimit=8 --script orders.json";
const GO_ON: &str = "battle --continue log.json --script orders.json";

fn folder() -> Folder {
    Folder::copy_of("testdata/logs")
}

fn seed_in(folder: &Folder, log: &str) -> String {
    serde_json::from_str::<Value>(&folder.read(log)).unwrap()["seed"].as_str().unwrap().into()
}

fn rolls(battle: &Value) -> Vec<f64> {
    let rolls = items(&battle["events"]).iter().filter(|event| event["event"] == "roll");
    rolls.map(|event| number(&event["roll"])).collect()
}

#[test]
fn each_match_draws_a_seed_of_its_own_whatever_the_config_says() {
    let folder = folder();
    folder.write("match/tiltyard.toml", "[studies]\nseed = 5\n");
    let [one, other] = ["one.json", "other.json"].map(|log| {
        folder.json(&format!("{BEGIN} --log {log}"));
        seed_in(&folder, log)
    });
    assert_ne!(one, other);
    assert_ne!(rolls(&folder.json(BEGIN)), rolls(&folder.json(BEGIN)));
    assert!(folder.run("battle match").stdout.starts_with("Battle 0 of seed 5"));
}

#[test]
fn nothing_that_is_printed_has_the_seed_until_the_match_is_over() {
    let folder = folder();
    let first = folder.run(&format!("{BEGIN} --log log.json")).all();
    let digits = seed_in(&folder, "log.json").replace('-', "");
    assert!(!first.contains(&digits));
    for command in
        [GO_ON, "battle --continue log.json --explain", "replay log.json", "replay --verify log.json"]
    {
        for format in ["text", "json", "jsonl"] {
            let ran = folder.run(&format!("{command} --format {format}"));
            assert!(ran.code == 0 && !ran.all().contains(&digits), "{command}: {}", ran.all());
        }
    }
    folder.run("battle --continue log.json --log log.json");
    assert!(folder.run("replay log.json").stdout.contains(&digits));
}

#[test]
fn the_seed_in_the_log_gives_the_same_match() {
    let folder = folder();
    let drawn = folder.json(&format!("{BEGIN} --log log.json"));
    assert_eq!(folder.json(&format!("{BEGIN} --seed {}", seed_in(&folder, "log.json"))), drawn);
    assert_eq!(folder.json(GO_ON), folder.json(GO_ON));
}

#[test]
fn a_long_seed_is_hashed_and_a_short_one_is_not() {
    let folder = folder();
    folder.write("script.json", r#"{"A": [{"move": "poke"}], "B": [{"move": "poke"}]}"#);
    let is_as_in_a_plain_battle = |seed: i64| {
        let plain = folder
            .run(&format!("{} --seed {seed} --explain --format json", BEGIN.replace("orders", "script")));
        let refereed = folder.json(&format!("{BEGIN} --seed {seed}"));
        (rolls(&plain.json())[0] - rolls(&refereed)[0]).abs() < 1e-4
    };
    assert!(is_as_in_a_plain_battle(7) && !is_as_in_a_plain_battle(1 << 60));
}

#[test]
fn rolls_are_no_finer_in_json_than_in_the_text() {
    let rolls = rolls(&folder().json(&format!("{BEGIN} --seed 7")));
    assert!(
        !rolls.is_empty() && rolls.iter().all(|roll| roll.to_string().len() <= "0.1234".len()),
        "{rolls:?}"
    );
}
