//! What one move does to one target.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, Game, Running, number};

/// The toad's item halves the first hit that it takes.
fn game() -> Folder {
    let shell =
        json!({"on": "modifyDamageTaken", "limit": 1, "effects": [{"type": "multiplyDamage", "value": 0.5}]});
    Game::new()
        .rules(json!({"critChance": 0.25, "critMultiplier": 2, "damage": "move.power * attack / defense * effectiveness * crit * random(0.5, 1)"}))
        .poke(json!({"type": "sun", "accuracy": 80, "power": "turn + 29"}))
        .push("Statuses.json", "", json!({"id": "soft", "kind": "debuff", "statModifiers": {"guard": 0.5}}))
        .with_trigger("B", shell)
        .on_disk()
}

#[test]
fn it_shows_each_term_and_what_changes_the_result() {
    let folder = game();
    let commands = ["calc --user hare --target B.1 --move poke", "calc --user A --target toad"];
    assert_snapshot!(commands.map(|command| folder.run(command).all()).join("\n"));
}

#[test]
fn its_figures_are_those_worked_out_by_hand() {
    let folder = game();
    let poke =
        |options: &str| folder.json(&format!("calc --user hare --move poke {options}"))["moves"][0].take();
    let plain = poke("--target toad");
    assert_eq!(
        [&plain["damage"], &plain["crit_damage"], &plain["uses_to_knock_out"]],
        [&json!([30, 60]), &json!([60, 120]), &json!([2, 4])]
    );
    assert_eq!([number(&plain["hit_chance"]), number(&plain["crit_chance"])], [0.8, 0.25]);
    // Two rolls, each from 30 to 59, reach 100 in 190 of 900 ways.
    assert!(
        (number(&plain["knockout_chance"]) - 190.0 / 900.0).abs() < 0.06
            && (number(&plain["mean_damage"]) - 44.5).abs() < 0.6
    );
    assert_eq!(
        poke("--target toad --given user.stage.might=2,target.status.soft,target.hp=1")["damage"],
        json!([120, 240])
    );
    assert_eq!(poke("--target toad --given turn=11")["damage"], json!([40, 80]));
    assert_eq!(poke("--target B --given target.hp=90")["uses_to_knock_out"], json!([2, 4]));
}

#[test]
fn a_formula_is_worked_out_in_that_setting() {
    let folder = game();
    let value = |options: &str| {
        folder.json(&format!("calc --user hare --target toad {options}"))["formula"][0]["value"].take()
    };
    assert_eq!(value("--formula 'user.spe - target.spe + randint(1, 6)'"), json!([11.0, 16.0]));
    assert_eq!(value("--formula 'attack * effectiveness' --move poke"), json!([20.0, 20.0]));
    assert_eq!(value("--formula 'randint(1, 6) - randint(1, 6)'"), json!([-5.0, 5.0]));
    assert_eq!(value("--formula -3"), json!([-3.0, -3.0]));
    let bad = [
        "--formula user.sped",
        "--move prod",
        "--given user.hp=900",
        "--given user.mood=1",
        "--given user.status.sof",
    ];
    assert_snapshot!(bad.map(|options| folder.run(&format!("calc --user hare {options}")).all()).join("\n"));
}
