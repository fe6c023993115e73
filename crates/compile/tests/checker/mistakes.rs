//! Mistakes of design, each beside its correct twin, and deliberate designs that look like mistakes.
//!
//! A row of `mistakes.json` has some rules and entries to add to the tiny game, with `$` where the twins differ.

use serde_json::{Value, json};
use tiltyard_testkit::tiny::Game;

use crate::faults;

/// Both species get the row's moves and abilities.
fn game(row: &Value, blank: &Value) -> Game {
    let written = blank.to_string();
    let in_formula = blank.as_str().unwrap_or(&written);
    let parts: Value =
        row["game"].to_string().replace("\"$\"", &written).replace('$', in_formula).parse().unwrap();
    let mut game = Game::new();
    game.0.retain(|path, _| !path.starts_with("Teams/"));
    for species in ["/0", "/1"] {
        game = game.set("Bakemons.json", species, json!({"abilities": []}));
    }
    for (file, part) in parts.as_object().unwrap() {
        let Some(entries) = part.as_array() else {
            game = game.rules(part.clone());
            continue;
        };
        for entry in entries {
            game = game.push(&format!("{file}.json"), "", entry.clone());
            for species in (0..2).filter(|_| file == "Moves" || file == "Abilities") {
                game = game.push(
                    "Bakemons.json",
                    &format!("/{species}/{}", file.to_lowercase()),
                    entry["id"].clone(),
                );
            }
        }
    }
    game
}

fn rows(text: &str) -> Vec<Value> {
    serde_json::from_str(text).unwrap()
}

#[test]
fn each_mistake_is_found_by_its_rule_alone_and_its_twin_is_clean() {
    for row in rows(include_str!("mistakes.json")) {
        let [bad, good] = ["bad", "good"].map(|twin| faults(&game(&row, &row[twin]).texts()));
        let is_found = !bad.is_empty() && bad.iter().all(|finding| row["rule"] == finding.rule);
        assert!(is_found, "{}: {bad:?}", row["name"]);
        assert_eq!(good, [], "{}", row["name"]);
    }
}

#[test]
fn deliberate_designs_are_clean() {
    for row in rows(include_str!("designs.json")) {
        assert_eq!(faults(&game(&row, &Value::Null).texts()), [], "{}", row["name"]);
    }
}

#[test]
fn a_base_stat_is_absurd_only_far_above_the_rest_and_a_boss_may_have_more_hp() {
    let toad = |stats| faults(&Game::new().set("Bakemons.json", "/1/baseStats", stats).texts()).len();
    assert_eq!([json!({"might": 200}), json!({"might": 40}), json!({"hp": 2000})].map(toad), [1, 0, 0]);
}
