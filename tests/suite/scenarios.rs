//! Scenarios, and how `test` finds and reports its tests.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Game, Running, items};

fn verdicts(game: Game, scenarios: Value) -> String {
    let results = game.with_tests(json!({"scenarios": scenarios})).on_disk().run("test --format json").json();
    let told = |test: &Value| {
        if test["verdict"] == "pass" { "pass".into() } else { test["details"].as_str().unwrap().to_string() }
    };
    items(&results["tests"]).iter().map(told).collect::<Vec<_>>().join(" ")
}

fn pokes(times: usize, dice: Value, expect: &str) -> Value {
    json!({"name": expect, "A": {"species": "hare", "does": vec!["poke"; times]}, "B": "toad", "dice": dice, "expect": expect})
}

#[test]
fn the_dice_fall_as_they_are_told() {
    let game = Game::new()
        .rules(json!({"critChance": 0.5, "critMultiplier": 2, "hitTypes": [{"id": "graze", "chance": 50, "multiplier": 0.5}]}))
        .poke(json!({"accuracy": 50, "power": "randint(8, 12)", "triggers": [{"on": "hit", "chance": 50, "effects": [{"type": "damage", "amount": 1}]}]}));
    let scenarios = json!([
        pokes(1, json!({}), "B.hp == 90"),
        pokes(1, json!({"hit": "never"}), "B.hp == 100"),
        pokes(1, json!({"crit": "always"}), "B.hp == 80"),
        pokes(1, json!({"roll": "lowest"}), "B.hp == 92"),
        pokes(1, json!({"roll": "highest"}), "B.hp == 88"),
        pokes(1, json!({"chance": true}), "B.hp == 89"),
        pokes(1, json!({"hitType": "graze"}), "B.hp == 95"),
        pokes(
            4,
            json!({"hit": [true, false, "always"], "roll": [0, 0.25, "highest"]}),
            "B.hp == 100 - 8 - 9 - 12"
        ),
    ]);
    assert_eq!(verdicts(game, scenarios), ["pass"; 8].join(" "));
}

#[test]
fn ties_and_random_targets_can_be_settled_in_both_turn_systems() {
    for system in ["speed_order", "action_bar"] {
        let game = Game::new()
            .rules(json!({"turnSystem": system, "team": {"max": 4, "active": 2}}))
            .poke(json!({"target": "randomEnemy"}));
        let one = json!({"species": "hare", "does": "poke"});
        let scenarios = [("first", ["A", "B"], "B1"), ("last", ["B", "A"], "B2")].map(|(pick, order, target)| {
            json!({"name": pick, "A": one, "B": [one, "toad"], "dice": {"tie": pick, "target": pick}, "expect": format!("{target}.hp == 90"),
                "happens": order.map(|tag| json!({"event": "move", "monster": tag}))})
        });
        assert_eq!(verdicts(game, json!(scenarios)), "pass pass", "{system}");
    }
}

#[test]
fn the_given_state_is_laid_over_the_opening() {
    let game = Game::new()
        .rules(json!({"fallbackMove": "poke", "cooldowns": true}))
        .push("Statuses.json", "", json!({"id": "ill", "kind": "major", "stacking": "stack", "maxStacks": 3, "duration": 9,
            "triggers": [{"on": "turnEnd", "effects": [{"type": "damage", "amount": "stacks"}, {"type": "heal", "target": "other", "amount": 1}]}]}))
        .push("Fields.json", "", json!({"id": "wall", "scope": "side", "statModifiers": {"guard": 2}}));
    let scenarios = json!([
        {"name": "no turn", "A": {"species": "hare", "hpPercent": 25, "shield": 4, "stages": {"might": 2}}, "B": "toad", "startTurn": 7,
            "expect": ["A.hp == 25 && A.shield == 4", "A.might == 20", "turn == 6"]},
        {"name": "status", "A": {"species": "hare", "statuses": {"status": "ill", "stacks": 3, "turns": 2, "source": "B"}}, "B": {"species": "toad", "hp": 50},
            "turns": 4, "expect": ["A.hp == 94", "B.hp == 52", "!hasStatus(A, 'ill')"], "never": {"event": "move"}},
        {"name": "field", "A": {"species": "hare", "does": "poke"}, "B": "toad", "fields": {"field": "wall", "side": "B"}, "expect": ["B.hp == 95", "A.guard == 10"]},
        {"name": "fainted", "A": [{"species": "hare", "hp": 0, "does": {"send": "A3"}}, "hare", "toad"], "B": "toad", "expect": "A1.fainted",
            "happens": {"event": "enter", "monster": "A3"}},
        {"name": "end", "A": {"species": "hare", "does": "poke"}, "B": {"species": "toad", "hp": 1}, "happens": {"event": "end", "winner": "A", "turn": 1}}
    ]);
    assert_eq!(verdicts(game, scenarios), ["pass"; 5].join(" "));
}

#[test]
fn a_failure_shows_expected_and_actual_at_the_line() {
    let folder = Game::new().on_disk();
    folder.write("Tests/Poke.json", r#"{"scenarios": [
  {"name": "wrong all over", "A": {"species": "hare", "does": "poke"}, "B": {"species": "toad", "does": "poke"},
   "expect": ["B.hp == B.maxHp - 12", "A.fainted || hasItem(B)", "A.hp == 90"],
   "happens": [{"event": "damage", "monster": "B", "amount": 12},
               {"event": "move", "monster": "B"},
               {"event": "move", "monster": "A"},
               {"event": "damage", "times": 3},
               {"event": "crit"}],
   "never": {"event": "damage", "monster": "A"}},
  {"name": "on cooldown", "A": {"species": "hare", "moves": ["poke", "rest"], "cooldowns": {"poke": 1}, "does": "poke"}, "B": "toad", "expect": "A.hp > 0"},
  {"name": "too late", "A": {"species": "hare", "does": ["poke", "rest"]}, "B": {"species": "toad", "hp": 1}, "expect": "B.fainted"},
  {"name": "too healthy", "A": {"species": "hare", "hp": 101}, "B": "toad", "expect": "A.hp > 0"}
]}"#);
    assert_snapshot!(folder.run("test").all());
}

#[test]
fn test_files_are_checked_and_stop_nothing_else() {
    let folder = Game::new().on_disk();
    folder.write("Tests/Deep/Rules.json", r#"{"scenarios": [
  {"name": "a", "A": {"species": "hair", "stages": {"might": 7}, "hp": 1, "hpPercent": 2}, "B": "toad", "expect": ["B2.hp > 0", "self.hp > 0", "A.mihgt > 0"]},
  {"name": "b", "A": "hare", "B": "toad", "never": [{"event": "damage", "status": "ill"}, {"event": "miss", "monster": "C"}]},
  {"name": "c", "A": "hare", "B": "toad", "dice": {"roll": 2, "hit": "sometimes"}},
  {"name": "d", "A": "hare", "B": "toad"}],
 "expectations": [{"name": "e", "teams": ["A", "C"], "score": "55%..45%"}, {"name": "f", "draws": "<=100%", "ai": "clever"}, {"name": "g"}],
 "goldens": [{"name": "one", "teams": ["random"], "ai": "normal"}, {"name": "One!", "teams": [{"members": [{"species": "hare", "level": 0, "moves": ["poke"]}]}]}]}"#);
    folder.write("Tests/Fine.json", json!({"scenarios": [pokes(1, json!({}), "B.hp == 90")]}).to_string());
    assert_snapshot!(folder.run("check --format concise").all());
    assert_eq!(folder.run("simulate --teams A,B --count 2").code, 0);
    let ran = folder.run("test --format json");
    assert_eq!((ran.code, &ran.json()["passed"], &ran.json()["failed"]), (1, &json!(1), &json!(1)));
    assert_eq!(folder.json("test Tests/Fine.json")["passed"], 1);
}

#[test]
fn results_can_be_filtered_and_written_for_programs() {
    let scenarios = json!([pokes(1, json!({}), "B.hp == 90"), pokes(2, json!({}), "B.hp < 70")]);
    let folder = Game::new().with_tests(json!({"scenarios": scenarios})).on_disk();
    assert_snapshot!(
        [folder.run("test --filter own::b.HP\\ == --format json"), folder.run("test --format junit")]
            .map(|output| output.all())
            .join("\n")
    );
}

#[test]
fn a_scenario_that_could_pass_by_mistake_fails() {
    for keys in [
        json!({"happens": {"event": "damage", "ammount": 999}}),
        json!({"nevr": {"event": "damage"}}),
        json!({"never": {"event": "prompt"}}),
        json!({"dice": {"chances": "always"}}),
        json!({"expect": "3 < B.hp < 10"}),
        json!({"expect": "!hasStatus(B, 'brun')"}),
        json!({"expect": "B.hp"}),
    ] {
        let game = Game::new().with_tests(json!({"scenarios": [pokes(1, json!({}), "B.hp == 90")]}));
        assert_eq!(
            game.set("Tests/Own.json", "/scenarios/0", keys.clone()).on_disk().run("test").code,
            1,
            "{keys}"
        );
    }
}

#[test]
fn it_plays_on_until_a_charged_move_has_struck() {
    let game = Game::new().poke(json!({"charge": {"turns": 2}}));
    assert_eq!(verdicts(game, json!([pokes(1, json!({}), "B.hp == 90")])), "pass");
}
