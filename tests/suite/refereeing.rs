//! Orders for a round, and battles that go on from their logs.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::shipped::BBP;
use crate::support::{Folder, Ran};

const FIRST_ROUND: &str =
    "battle --teams Hearth,Quarry --seed 7 --script Orders/round1.json --log match.json";
const SECOND_ROUND: &str = "battle --continue match.json --script Orders/round2.json --log match.json";

/// Plays a round in which A1 has these orders, and the others chill.
fn round_with(folder: &Folder, orders: Value) -> Ran {
    let idle = ["A2", "B1", "B2"].map(|tag| json!({"monster": tag, "does": ["chill", "chill", "chill"]}));
    let orders: Vec<_> = idle.into_iter().chain([orders]).collect();
    folder.write("Orders/round1.json", json!({"orders": orders}).to_string());
    folder.run(FIRST_ROUND)
}

fn moves_of_a1(ran: &Ran) -> Vec<&str> {
    ran.stdout.lines().filter_map(|line| line.trim().strip_prefix("Cindrake uses ")).collect()
}

#[test]
fn a_round_is_worked_out_and_continued() {
    let folder = Folder::copy_of(BBP);
    assert_snapshot!("first_round", folder.run(FIRST_ROUND).all());
    let second = folder.run(SECOND_ROUND);
    assert!(second.code == 0 && second.stdout.contains("Round 2") && !second.stdout.contains("Round 1"));
    assert_eq!(folder.run("replay --verify match.json").code, 0);
    assert!(folder.run("replay match.json").stdout.contains("Round 1"));
    assert!(folder.run("battle --continue match.json").stdout.contains(" wins in "));
}

#[test]
fn a_changed_setup_does_not_rewrite_the_past() {
    let folder = Folder::copy_of(BBP);
    folder.run(FIRST_ROUND);
    let saved = folder.read("match.json");
    assert_eq!(folder.run("set moves.gust_cut.power=30").code, 0);
    assert_snapshot!(folder.run(SECOND_ROUND).all());
    assert_eq!(folder.read("match.json"), saved);
}

#[test]
fn a_substitution_is_made_while_its_formula_holds() {
    let orders = json!({
        "monster": "A1", "does": vec![json!({"move": "ember_fist", "target": "B1"}); 3],
        "substitutions": [{"if": "action == 2", "then": "kindle_sky"}]
    });
    let ran = round_with(&Folder::copy_of(BBP), orders);
    assert_eq!(moves_of_a1(&ran), ["Ember Fist.", "Kindle Sky.", "Ember Fist."]);
}

#[test]
fn a_pair_that_makes_no_combo_is_used_one_by_one() {
    let orders = json!({"monster": "A1", "does": [{"of": ["brace", "ember_fist"], "target": "B1"}, "chill", "kindle_sky"]});
    let ran = round_with(&Folder::copy_of(BBP), orders);
    assert_eq!(moves_of_a1(&ran), ["Brace.", "Ember Fist.", "Kindle Sky."], "{}", ran.all());
}

#[test]
fn an_illegal_order_saves_nothing() {
    let folder = Folder::copy_of(BBP);
    let z_move = json!({"move": "z_strike", "of": ["ember_fist"], "target": "B1"});
    let ran = round_with(&folder, json!({"monster": "A1", "does": [z_move, "chill", z_move]}));
    assert_eq!(ran.code, 1);
    assert_snapshot!(ran.stderr);
    assert!(!folder.names().contains(&"match.json".into()));
}

#[test]
fn calc_shows_a_combo_and_a_capture() {
    let folder = Folder::copy_of(BBP);
    let asked = [
        "calc --user Hearth.1 --target Quarry.2 --move ember_fist+flare_gout",
        "calc --user cindrake --target tuffet+mossling --given target.hp=40,target.status.sleep --formula 'capture(30)'",
    ];
    assert_snapshot!(asked.map(|command| folder.run(command).all()).join("\n"));
}

#[test]
fn a_person_can_order_a_combo() {
    let ran = Folder::copy_of(BBP)
        .run_with_input("play --teams Hearth,Quarry", "ember_fist+flare_gout\n1\nchill\n");
    assert!(ran.stdout.contains("(Ember Fist + Flare Gout)."), "{}", ran.all());
}
