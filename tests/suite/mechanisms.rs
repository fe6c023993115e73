//! Resources, terms, named formulas, restrictions and derived moves, apart from any one game.
//! `setups/bbp/Tests` has scenarios for them together.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Game, Running, items};

fn with_mana(resource: Value) -> Game {
    Game::new()
        .rules(json!({"resources": [{"id": "mana", "max": 10}]}))
        .set("Rules.json", "/resources/0", resource)
        .poke(json!({"cost": {"mana": 4}}))
}

/// What stops `battle`, given A's choices.
fn refusal(game: &Game, choices: Value) -> String {
    let folder = game.on_disk();
    folder.write("script.json", json!({"A": choices, "B": vec![json!({"move": "rest"}); 9]}).to_string());
    let ran = folder.run("battle --teams A,B --script script.json");
    assert_eq!(ran.code, 1);
    ran.stderr
}

#[test]
fn a_move_that_costs_too_much_is_not_on_offer() {
    let game = with_mana(json!({}));

    assert_snapshot!(refusal(&game, json!(vec![json!({"move": "poke"}); 3])));
}

#[test]
fn the_ai_keeps_from_spending_itself_to_death() {
    let game = with_mana(json!({"overdraw": true, "atZero": "faint"}))
        .rest_does(json!([{"type": "changeResource", "resource": "mana", "amount": 8}]));
    assert_eq!(
        game.on_disk().json("simulate --teams A,B --ai normal,first-usable --count 4")["wins"],
        json!([4, 0])
    );
}

#[test]
fn faults_in_named_formulas_are_found_once() {
    let game = Game::new().rules(json!({
        "formulas": [
            {"id": "hen", "formula": "egg + 1"},
            {"id": "egg", "formula": "hen + 1"},
            {"id": "twice", "parameters": ["it"], "formula": "2 * it"},
            {"id": "late", "formula": "hpBefore"}
        ],
        "damage": "hen + twice(1, 2) + late"
    }));
    assert_snapshot!(game.on_disk().run("check --format concise").stdout);
}

#[test]
fn statuses_and_conditions_take_choices_away() {
    let bound = |status: Value| {
        Game::new().with_bench("A", "toad").push("Statuses.json", "", status).with_trigger(
            "A",
            json!({"on": "turnStart", "effects": [{"type": "applyStatus", "status": "bound", "target": "self"}]}),
        )
    };
    let cases = [
        (
            bound(json!({"id": "bound", "kind": "debuff", "blockMove": "move.power > 0"})),
            json!({"move": "poke"}),
        ),
        (bound(json!({"id": "bound", "kind": "debuff", "traps": true})), json!({"switch": "A2"})),
        (Game::new().poke(json!({"requires": "target.hp < 50"})), json!({"move": "poke"})),
    ];
    assert_snapshot!(cases.map(|(game, choice)| refusal(&game, json!([choice]))).join("\n"));
}

fn with_pattern() -> Game {
    let pattern = json!({
        "id": "double", "category": "blow", "power": "first.power + second.power + 1",
        "derive": {"parts": "same", "if": "first.power > 0"}
    });
    Game::new().rules(json!({"pp": true, "commands": ["double"]})).poke(json!({"pp": 3})).push(
        "Moves.json",
        "",
        pattern,
    )
}

#[test]
fn a_derived_move_spends_its_parts() {
    let scenario = json!({
        "name": "twice", "A": {"species": "hare", "moves": ["poke"], "does": vec![json!({"of": ["poke", "poke"]}); 2]},
        "B": "toad", "expect": "B.hp == 100 - 2 * 21"
    });
    let results = with_pattern().with_tests(json!({"scenarios": [scenario]})).on_disk().json("test");
    assert_eq!(items(&results["tests"])[0]["verdict"], "pass");
    let (double, poke) = (json!({"of": ["poke", "poke"]}), json!({"move": "poke"}));
    assert_snapshot!(
        [json!([double, poke, poke]), json!([{"of": ["rest", "rest"]}])]
            .map(|pattern| refusal(&with_pattern(), pattern))
            .join("\n")
    );
}

#[test]
fn their_ids_are_renamed_inside_formulas() {
    let folder = crate::support::Folder::copy_of(crate::shipped::BBP);
    let play = || folder.json("simulate --teams Hearth,Tide --ai easy --count 10")["turns"].clone();
    let before = play();
    for names in ["resource energy vigour", "term damagePlus extra", "formula stab kinship"] {
        let ran = folder.run(&format!("rename {names}"));
        assert_eq!(ran.code, 0, "{}", ran.all());
    }
    assert!(folder.read("Tests/Energy.json").contains("A.vigour"));
    assert_eq!(folder.findings(""), [""; 0]);
    assert_eq!(play(), before);
}
