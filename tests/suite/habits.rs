//! `habits`, on games in which the AI's rule is known.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Game, Running, covers, items, number, run};

/// The first usable move is `mend` under a third of the HP, and else `poke`. Nobody gets as far as `rest`. A wounded
/// monster is also `sore`, which says nothing new.
fn menders() -> Game {
    let low = "user.hp * 3 < user.maxHp";
    let heal = json!([{"on": "hit", "effects": [{"type": "heal", "amount": 15}]}]);
    let sore = json!({"grants": [{"status": "sore", "while": "self.hp < 45"}]});
    let moves = json!({"moves": ["mend", "poke", "rest"]});
    let mut game = Game::new()
        .rules(json!({"damage": "move.power * random(0.2, 1.8)"}))
        .poke(json!({"power": 20, "accuracy": 80}))
        .push(
            "Moves.json",
            "",
            json!({"id": "mend", "category": "trick", "target": "self", "requires": low, "triggers": heal}),
        )
        .push("Statuses.json", "", json!({"id": "sore", "kind": "debuff", "statModifiers": {"spe": 0.9}}));
    for (team, species) in [("A", "/0"), ("B", "/1")] {
        game = game.set("Bakemons.json", species, moves.clone());
        game =
            game.set(&format!("Teams/{team}.json"), "/members/0", moves.clone()).holding(team, sore.clone());
    }
    game
}

fn habit<'a>(habits: &'a Value, name: &str) -> &'a Value {
    let found = items(&habits["choices"]).iter().find(|habit| habit["id"] == name || habit["kind"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {habits}"))
}

#[test]
fn it_finds_the_rule_of_an_ai_and_nothing_that_repeats_it() {
    let (folder, study) = (menders().on_disk(), "habits --teams A,B --ai first-usable --count 400");
    let habits = folder.json(study);
    let situations = items(&habit(&habits, "poke")["situations"]);
    assert_eq!(situations.len(), 1, "{situations:?}");
    assert_eq!(situations[0]["kind"], "user_low_hp");
    assert_eq!([number(&situations[0]["rate"]), number(&situations[0]["otherwise"])], [0.0, 1.0]);
    assert_eq!(situations[0]["usable"], habit(&habits, "mend")["chosen"]);
    assert_eq!([&habit(&habits, "rest")["unwanted"], &habit(&habits, "poke")["unwanted"]], [true, false]);

    let text = folder.run(&format!("{study} --out rows.csv --out page.html")).all();
    assert!(folder.read("page.html").contains("the user is under a third of its HP"));
    assert_snapshot!(text + &folder.read("rows.csv"));
}

#[test]
fn an_ai_that_picks_at_random_has_no_habits() {
    let folder = Game::new().rules(json!({"damage": "move.power * random(0.2, 3.8)"})).on_disk();
    let runs =
        (1..=10).map(|seed| folder.json(&format!("habits --teams A,B --ai easy --count 200 --seed {seed}")));
    let pokes: Vec<_> = runs.map(|habits| habit(&habits, "poke").clone()).collect();
    assert!(pokes.iter().filter(|poke| covers(&poke["rate"]["interval"], 0.5)).count() >= 8);
    assert!(pokes.iter().filter(|poke| poke["situations"] != json!([])).count() <= 1, "{pokes:?}");
}

#[test]
fn only_real_choices_count_and_of_two_ais_only_the_first() {
    let forced = Game::thirty_percent().on_disk();
    assert_eq!(forced.json("habits --teams A,B --ai easy --count 4")["choices"], json!([]));

    // The hare pokes ten times, and the toad would have as many turns.
    let folder = Game::new().rules(json!({"passing": true})).with_bench("A", "toad").on_disk();
    let habits = folder.json("habits --teams A,B --ai first-usable,easy --count 2");
    let counts = ["poke", "rest", "switch", "pass"].map(|name| {
        let habit = habit(&habits, name);
        [number(&habit["usable"]), number(&habit["chosen"])]
    });
    assert_eq!(counts, [[20.0, 20.0], [20.0, 0.0], [20.0, 0.0], [20.0, 0.0]]);
    assert_eq!([&habits["both_teams"], &habit(&habits, "rest")["unwanted"]], [false, false]);
}

#[test]
fn in_every_turn_system_no_result_depends_on_the_threads() {
    for game in ["lanternfen", "clockspire", "bricabrac", "bbp", "tidewrack"] {
        let [one, three] = [1, 3].map(|threads| {
            run(&format!("habits setups/{game} --ai normal --count 60 --threads {threads} --format json"))
                .json()
        });
        assert_eq!(one, three, "{game}");
        assert!(!items(&one["choices"]).is_empty(), "{game}");
    }
}

#[test]
fn a_game_of_very_many_moves_and_species_does_not_count_each_with_each() {
    let mut game = Game::new();
    for at in 0..510 {
        let stats = json!({"hp": 30, "might": 10, "guard": 10, "spe": 10});
        let species = json!({"id": format!("s{at}"), "types": ["sun"], "baseStats": stats, "moves": ["poke", format!("m{at}")]});
        let attack = json!({"id": format!("m{at}"), "category": "blow", "power": 10});
        game = game.push("Bakemons.json", "", species).push("Moves.json", "", attack);
    }
    let folder = game.on_disk();
    assert_eq!(folder.json("habits --ai easy --count 2")["untried"], json!(["species"]));
    assert_eq!(folder.json("habits --teams A,B --ai easy --count 2")["untried"], json!([]));
}

#[test]
fn the_report_names_the_moves_that_its_ai_does_not_want() {
    let folder = Game::new().rules(json!({"team": {"max": 1}})).poke(json!({"power": 40})).on_disk();
    let report = folder.json("report --ai normal --count 300");
    let finding = items(&report["findings"]).iter().find(|finding| finding["kind"] == "unwanted").unwrap();
    assert_eq!(finding["subjects"], json!(["rest"]));
    assert_eq!(finding["text"], "The normal AI never chooses rest, although it often could.");
    let command = finding["commands"][0].as_str().unwrap().trim_start_matches("tiltyard ");
    assert_eq!(folder.json(command), report["habits"]);
}
