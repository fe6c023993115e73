//! Priority lists: how they play, who follows them, and how they are checked, edited and covered.

use insta::assert_snapshot;
use serde_json::{Value, json};
use tiltyard::{Level, Simulation};
use tiltyard_testkit::GeneratedGame;

use crate::support::{Events, Folder, Game, Running, covers, items, member, number};

fn with_list(mut game: Game, name: &str, list: Value) -> Game {
    game.0.insert(format!("PriorityLists/{name}.json"), list);
    game
}

/// Team A follows these rules.
fn following(game: Game, rules: Value) -> Game {
    with_list(game, "Own", json!({"version": 1, "rules": rules})).set(
        "Teams/A.json",
        "",
        json!({"list": "Own"}),
    )
}

/// Whatever no list decides is the first move, `poke`.
fn events(game: &Game, ai: &str) -> Events {
    let ran = game.on_disk().run(&format!("battle --teams A,B --ai {ai} --format jsonl"));
    assert_eq!(ran.code, 0, "{}", ran.all());
    Events(ran.stdout.lines().map(|line| line.parse().unwrap()).collect())
}

/// The first values of a key in the events of a kind that are about the monsters whose tags begin so.
fn first(events: &Events, count: usize, [kind, tag, key]: [&str; 3]) -> String {
    let is_wanted =
        |event: &&Value| event["event"] == kind && event["monster"].as_str().unwrap().starts_with(tag);
    let values = events.0.iter().filter(is_wanted).take(count).map(|event| event[key].as_str().unwrap());
    values.collect::<Vec<_>>().join(" ")
}

fn moves_of_a(game: &Game, count: usize) -> String {
    first(&events(game, "first-usable"), count, ["move", "A", "move"])
}

fn doubles() -> Game {
    Game::new().rules(json!({"team": {"max": 4, "active": 2}})).with_bench("B", "hare")
}

/// The share of A's moves that are `rest`, in battles of one turn.
fn share_of_rests(game: Game) -> f64 {
    let summary = game
        .rules(json!({"turnLimit": 1}))
        .on_disk()
        .json("simulate --teams A,B --ai first-usable --count 4000 --one-way");
    let is_rest = |row: &&Value| row["team"] == "a" && row["move"] == "rest";
    items(&summary["moves"]).iter().find(is_rest).map_or(0.0, |row| number(&row["uses"])) / 4000.0
}

#[test]
fn the_first_rule_that_applies_is_followed_in_every_turn_system() {
    let rules =
        json!([{"if": "other.hp == 80 && self.lastMove != 'rest'", "move": "rest"}, {"move": "poke"}]);
    let systems = [
        json!({"turnSystem": "speed_order"}),
        json!({"turnSystem": "speed_order", "round": {"actions": 2}}),
        json!({"turnSystem": "action_bar"}),
        json!({"turnSystem": "action_value"}),
    ];
    for system in systems {
        let game = following(Game::new().rules(system.clone()), rules.clone());
        assert_eq!(moves_of_a(&game, 5), "poke poke rest poke poke", "{system}");
    }
}

#[test]
fn a_rule_whose_action_is_not_on_offer_is_skipped() {
    let game = Game::new().set("Moves.json", "/1", json!({"pp": 2}));
    let rules = json!([{"switch": true}, {"pass": true}, {"send": true}, {"move": "rest"}]);
    assert_eq!(moves_of_a(&following(game, rules), 4), "rest rest poke poke");
}

#[test]
fn targets_are_filtered_and_ranked_by_formulas() {
    let victims = |rule: Value| {
        let events = events(&following(doubles(), json!([rule])), "first-usable");
        first(&events, 3, ["damage", "B", "monster"])
    };
    assert_eq!(victims(json!({"move": "poke", "highest": "target.spe"})), "B2 B2 B2");
    assert_eq!(victims(json!({"move": "poke", "lowest": "target.spe"})), "B1 B1 B1");
    assert_eq!(victims(json!({"move": "poke", "if": "target.id == 'hare' && target.hp > 80"})), "B2 B2 B1");
    assert_eq!(victims(json!({"move": "poke", "highest": "target.hp + target.spe / 100"})), "B2 B1 B2");
}

#[test]
fn a_move_for_several_applies_if_it_does_for_any_of_them() {
    let game = doubles().with_bench("A", "toad").set("Moves.json", "/1", json!({"target": "team"}));
    let rests = |condition: &str| {
        let game = following(game.clone(), json!([{"if": condition, "move": "rest"}]));
        first(&events(&game, "first-usable"), 1, ["move", "A1", "move"]) == "rest"
    };
    let conditions = ["target.id == 'toad'", "other.id == 'hare'", "other.id == 'toad'", "other.hp < 50"];
    assert_eq!(conditions.map(rests), [true, true, true, false]);
}

#[test]
fn damage_and_effectiveness_are_those_of_the_move_on_the_target() {
    let game = Game::new().set(
        "Moves.json",
        "/1",
        json!({"category": "blow", "type": "sun", "power": 7, "target": "enemy"}),
    );
    let rules = json!([{"if": "damage == 14 && effectiveness == 2 && sameType && turn == 1", "move": true}, {"move": true, "lowest": "damage"}]);
    assert_eq!(moves_of_a(&following(game, rules), 2), "rest poke");
}

#[test]
fn weights_give_their_shares_among_the_rules_that_apply() {
    let drawn = json!([{"move": "rest", "weight": "self.spe * 3"}, {"move": "poke", "weight": 20}, {"if": "turn > 1", "move": "poke", "weight": 500}]);
    let share = share_of_rests(following(Game::new(), json!([{"oneOf": drawn}])));
    assert!((share - 0.75).abs() < 0.03, "{share}");
}

#[test]
fn a_chance_is_rolled_once_however_many_targets_there_are() {
    let game = doubles().set("Moves.json", "/1", json!({"target": "enemy"}));
    let share = share_of_rests(following(game, json!([{"if": "chance(30)", "move": "rest"}])));
    assert!((share - 0.3).abs() < 0.03, "{share}");
}

#[test]
fn a_list_switches_and_sends_in_replacements() {
    let game = Game::new().with_bench("A", "hare").with_bench("A", "toad");
    let entrants = |game: Game, rules| {
        first(&events(&following(game, rules), "first-usable"), 3, ["enter", "A", "monster"])
    };
    assert_eq!(entrants(game.clone(), json!([{"if": "turn == 2", "switch": "toad"}])), "A1 A3 A1");
    let deadly = game.set("Teams/A.json", "/members/0", json!({"moves": ["rest"]})).set(
        "Bakemons.json",
        "/1/baseStats",
        json!({"might": 100}),
    );
    assert_eq!(entrants(deadly.clone(), json!([])), "A1 A2 A3");
    assert_eq!(
        entrants(deadly, json!([{"if": "self.fainted", "send": true, "lowest": "target.spe"}])),
        "A1 A3 A2"
    );
}

#[test]
fn the_list_of_the_monster_that_leaves_picks_its_replacement() {
    let game = doubles()
        .rest_does(json!([{"type": "switchOut"}]))
        .with_bench("A", "toad")
        .with_bench("A", "hare")
        .with_bench("A", "toad");
    let game = with_list(
        game,
        "Own",
        json!({"rules": [{"if": "turn == 1", "move": "rest"}, {"if": "self.id == 'toad'", "send": "toad"}]}),
    );
    let game = game.set("Teams/A.json", "/members/1", json!({"list": "Own"}));
    assert_eq!(first(&events(&game, "first-usable"), 3, ["enter", "A", "monster"]), "A1 A2 A4");
}

#[test]
fn a_pass_ends_a_streak_whether_or_not_the_battle_is_watched() {
    let game = Game::new()
        .rules(json!({"passing": true, "turnLimit": 6}))
        .poke(json!({"power": "10 + 40 * move.streak"}));
    let game = game.set("Teams/B.json", "/members/0", json!({"moves": ["rest"]}));
    let game = following(game, json!([{"if": "turn % 2 == 0", "pass": true}]));
    assert_eq!(events(&game, "first-usable").damage(), "B1:10 B1:10 B1:10");
    assert_eq!(game.on_disk().json("simulate --teams A,B --ai first-usable --count 2")["draws"], 2);
}

#[test]
fn a_list_names_a_derived_move_by_its_parts_in_either_order() {
    let combo = json!({"id": "both", "category": "blow", "power": 1, "derive": {"parts": "different"}});
    let game = Game::new().push("Moves.json", "", combo).rules(json!({"commands": ["both"]}));
    let rules = json!([{"if": "turn == 1", "of": ["rest", "poke"]}, {"if": "turn == 2", "move": "both", "of": ["poke", "rest"]}, {"if": "turn == 3", "move": "both"}]);
    assert_eq!(moves_of_a(&following(game, rules), 4), "both both both poke");
}

#[test]
fn a_members_list_replaces_its_teams_and_both_come_before_the_ai() {
    let rests = |turn: u32| json!({"rules": [{"if": format!("turn == {turn}"), "move": "rest"}]});
    let game = with_list(with_list(Game::new(), "First", rests(1)), "Second", rests(2));
    let game = with_list(game, "Third", json!({"rules": rests(3)["rules"], "otherwise": "first-usable"}));
    let played = |game: &Game| first(&events(game, "Third"), 4, ["move", "A", "move"]);
    assert_eq!(played(&game), "poke poke rest poke");
    let game = game.set("Teams/A.json", "", json!({"list": "First"}));
    assert_eq!(played(&game), "rest poke rest poke");
    let game = game.set("Teams/A.json", "/members/0", json!({"list": "Second"}));
    assert_eq!(played(&game), "poke rest rest poke");
    let game = game.set("PriorityLists/Second.json", "", json!({"otherwise": "first-usable"}));
    assert_eq!(played(&game), "poke rest poke poke");
}

#[test]
fn a_list_that_never_applies_changes_no_battle() {
    let folder = Folder::copy_of("setups/lanternfen");
    let figures = |ai: &str| {
        let mut summary = folder.json(&format!("simulate --teams Wisps,random --ai {ai} --count 60"));
        ["wins", "turns", "moves"].map(|key| summary[key].take())
    };
    let before = figures("hard");
    let rule = json!({"if": "chance(50) && self.hp * 2 > self.maxHp * 3", "move": true});
    folder.write("PriorityLists/Idle.json", json!({"rules": [rule], "otherwise": "hard"}).to_string());
    assert_eq!(figures("hard"), before);
    assert_eq!(figures("Idle"), before);
}

#[test]
fn a_list_makes_only_legal_choices_in_generated_games_and_mirrors_itself() {
    let rules = json!([
        {"if": "chance(10)", "switch": true, "highest": "target.hp"},
        {"if": "chance(10)", "pass": true},
        {"send": true, "lowest": "target.spe - other.spe"},
        {"oneOf": [{"move": true, "highest": "damage"}, {"move": true, "weight": "self.hpPercent / 50"}]}
    ]);
    let mut replayed = 0;
    for seed in 0..40 {
        let mut game = GeneratedGame::new(seed);
        game.0.insert("PriorityLists/Own.json".into(), json!({"rules": rules, "otherwise": "easy"}));
        let folder = Game(game.0).on_disk();
        let ran = folder.run("simulate --teams A --ai Own --count 4 --threads 1 --format json");
        if ran.stderr.contains("passed the limit") {
            continue;
        }
        assert_eq!(ran.json()["score"], 0.5, "game {seed}");
        // A replay refuses a choice that is not on offer.
        assert_eq!(folder.run("battle --teams A,B --ai Own --log ../own.json").code, 0, "game {seed}");
        let replay = folder.run("replay ../own.json");
        assert_eq!(replay.code, 0, "game {seed}: {}", replay.all());
        replayed += 1;
    }
    assert!(replayed > 30, "{replayed}");
}

#[test]
fn results_logs_and_copies_of_a_team_say_which_list_it_follows() {
    let folder = following(Game::new(), json!([{"move": "rest"}])).on_disk();
    let summary = folder.json("simulate --teams A,B --ai easy --count 2");
    assert_eq!(summary["conditions"]["lists"], json!({"A": ["Own"]}));
    let head =
        |command: &str, lines| folder.run(command).stdout.lines().take(lines).collect::<Vec<_>>().join("\n");
    let text = folder.run("show team A --format showdown").stdout;
    assert_snapshot!(
        [
            head("simulate --teams A,B --ai easy --count 2", 2),
            head("battle --teams A,B --ai easy,Own --log ../own.json", 3),
            head("replay ../own.json", 3),
            head("matrix --teams A,B --ai easy --count 2", 3),
            text.clone(),
            head("show team A", 9),
        ]
        .join("\n\n")
    );
    folder.write("Teams/Copy.txt", text);
    for team in ["Copy", "hare:poke,rest,list=Own"] {
        let summary = folder.json(&format!("simulate --teams {team},B --ai first-usable --count 2"));
        assert_eq!(summary["wins"], json!([0, 2]), "{team}");
    }
    let without = folder.json("simulate --teams A,B --ai first-usable --count 2 --set teams.A.list=null");
    assert_eq!((&without["wins"], &without["conditions"]["lists"]), (&json!([2, 0]), &Value::Null));
}

#[test]
fn a_list_is_an_ai_in_the_config_match_ups_tests_and_shards() {
    let tests = json!({
        "expectations": [{"name": "idle loses", "teams": ["A", "B"], "ai": "Idle, first-usable", "score": "<10%"}],
        "goldens": [{"name": "idle duel", "teams": ["A", "B"], "ai": "Idle,easy"}]
    });
    let game = with_list(Game::new(), "Idle", json!({"rules": [{"move": "rest"}], "otherwise": "easy"}));
    let folder = game.with_tests(tests).on_disk();
    folder.write("tiltyard.toml", "[studies]\nai = \"Idle,first-usable\"\n");
    folder.write(
        "../pairs.json",
        json!({"matchups": [{"teams": ["A", "B"], "ai": "first-usable,Idle"}]}).to_string(),
    );
    assert_eq!(folder.json("simulate --teams A,B --count 2")["wins"], json!([0, 2]));
    assert!(folder.run("simulate --matchups ../pairs.json --count 2").stdout.contains("100.0%"));
    assert_eq!(["test --update", "test"].map(|command| folder.run(command).code), [0, 0]);

    assert_eq!(folder.run("rename list Idle Lazy").code, 0);
    assert!(folder.read("tiltyard.toml").contains("\"Lazy,first-usable\""));
    assert!(folder.read("Tests/Own.json").contains("\"Lazy, first-usable\""));
    assert_eq!(folder.run("test").code, 0);

    for shard in [1, 2] {
        let ran =
            folder.run(&format!("simulate --teams A,B --count 8 --shard {shard}/2 --out ../{shard}.shard"));
        assert_eq!(ran.code, 0, "{}", ran.all());
    }
    assert_eq!(folder.json("merge ../1.shard ../2.shard")["wins"], json!([0, 8]));
    folder.replace("PriorityLists/Lazy.json", "\"rest\"", "\"poke\"");
    assert_ne!(folder.run("merge ../1.shard ../2.shard").code, 0);
    assert!(folder.run("test").stdout.contains("lists.Lazy"));
}

#[test]
fn the_library_and_play_take_a_list() {
    let game = with_list(Game::new(), "Idle", json!({"rules": [{"move": "rest"}]}));
    let simulation = Simulation::new().teams("A", "B").ai(Level::FirstUsable, Level::FirstUsable).battles(2);
    assert_eq!(game.setup().simulate(&simulation.lists(Some("idle"), None)).unwrap().wins, [0, 2]);
    let played =
        game.on_disk().run_with_input("play --teams A,B --ai Idle --seed 1", &"1\n".repeat(3)).stdout;
    assert!(played.contains("toad uses rest") && !played.contains("toad uses poke"), "{played}");
}

#[test]
fn an_ai_that_is_neither_a_level_nor_a_list_is_refused_with_a_suggestion() {
    let folder = following(Game::new(), json!([])).on_disk();
    let refusals = ["Onw", "hadr"].map(|ai| folder.run(&format!("simulate --count 2 --ai {ai}")).all());
    folder.write("tiltyard.toml", "[studies]\nai = \"Own,Onw\"\n");
    assert_snapshot!(refusals.concat() + &folder.run("check").all());
}

#[test]
fn mistakes_in_lists_are_explained() {
    let tests = json!({
        "expectations": [{"name": "unknown", "ai": "Onw", "score": "<60%"}],
        "goldens": [{"name": "loose", "teams": ["A", "B"]}, {"name": "estimated", "teams": ["B"], "ai": "Greedy"}]
    });
    let folder = following(Game::new(), json!([])).with_tests(tests).on_disk();
    folder.replace("Teams/B.json", "\"level\"", "\"list\": \"own\", \"level\"");
    folder.write(
        "PriorityLists/Greedy.json",
        r#"{"rules": [{"move": true, "highest": "damage"}], "otherwise": "easy"}"#,
    );
    folder.write("PriorityLists/easy.json", "{\"rules\": []}");
    folder.write("PriorityLists/Own.json", r#"{"rules": [], "otherwise": "hard"}"#);
    folder.write(
        "PriorityLists/Wrong.json",
        r#"{"version": 2, "otherwise": "nromal", "rules": [
  {"move": "pokee"},
  {"if": "target.hpp < 3", "switch": ["hare", "taod"]},
  {"if": "turn > 1"},
  {"move": "poke", "pass": true},
  {"move": false},
  {"move": []},
  {"move": true, "lowest": 1, "highest": 2},
  {"move": "rest", "weight": 3},
  {"oneOf": [{"move": "rest", "weight": -1}, {"oneOf": []}]}
]}"#,
    );
    assert_snapshot!(folder.run("check --format concise").all());
}

#[test]
fn rules_that_never_fire_are_found_and_their_twins_are_not() {
    let game = Game::new().rules(json!({"switching": false})).push(
        "Moves.json",
        "",
        json!({"id": "lost", "category": "blow", "power": 9}),
    );
    let folder = game.on_disk();
    folder.write(
        "PriorityLists/Dead.json",
        r#"{"rules": [
  {"if": "self.hp < 50", "move": ["rest", "poke"]},
  {"if": "self.hp<50", "move": "rest"},
  {"move": "rest"},
  {"oneOf": [{"move": "rest"}, {"move": "poke", "weight": 0}]},
  {"move": "lost"},
  {"move": "poke", "of": ["poke", "rest"]},
  {"switch": true},
  {"pass": true, "lowest": "turn"},
  {"oneOf": []},
  {"send": true, "highest": "damage"},
  {"if": "turn > 3", "send": "toad"}
]}"#,
    );
    folder.write(
        "PriorityLists/Live.json",
        r#"{"rules": [
  {"if": "chance(50)", "move": "rest"},
  {"if": "chance(50)", "move": "rest", "highest": "move.power"},
  {"if": "turn > 9", "oneOf": [{"move": "rest"}, {"move": "rest"}]},
  {"move": "rest"},
  {"move": ["rest", "poke"]},
  {"send": "toad"},
  {"send": true}
]}"#,
    );
    assert_snapshot!(folder.run("check --format concise").stdout);
}

#[test]
fn coverage_shows_the_rules_that_never_fire() {
    let folder =
        with_list(following(Game::new(), json!([])), "Spare", json!({"rules": [{"move": "rest"}]})).on_disk();
    folder.write(
        "PriorityLists/Own.json",
        r#"{"rules": [
  {"if": "turn > 1 && self.shield > 0", "move": "rest"},
  {"oneOf": [{"move": "poke"}, {"switch": true}]}
]}"#,
    );
    assert_snapshot!(folder.run("coverage --teams A,B --ai easy --count 20").stdout);
    let totals = &folder.json("coverage --teams B --ai Spare --count 2")["totals"]["rule"];
    assert_eq!((&totals["all"], &totals["ran"]), (&json!(1), &json!(1)));
}

#[test]
fn edits_follow_what_a_list_names() {
    let game = Game::new()
        .push("Statuses.json", "", json!({"id": "ill"}))
        .rest_does(json!([{"type": "applyStatus", "status": "ill"}]));
    let game = game.push("Moves.json", "", json!({"id": "kick", "category": "blow", "power": 12}));
    let folder = following(game.push("Bakemons.json", "/0/moves", json!("kick")), json!([])).on_disk();
    folder.write("Teams/Text.txt", "toad\nList: Own\n- poke\n");
    folder.write(
        "PriorityLists/Own.json",
        r#"{"rules": [
  {"if": "!hasStatus(self, 'ill')", "move": "rest"},
  {"if": "turn == 1", "move": "kick"},
  {"if": "turn == 2", "move": ["kick", "poke"]},
  {"oneOf": [{"move": "poke"}, {"move": "kick", "weight": 2}]}
]}"#,
    );
    let mut steps = Vec::new();
    for command in [
        "rename status ill sick",
        "rename move kick boot",
        "remove move boot --uses",
        "remove status sick --uses",
    ] {
        let ran = folder.run(command);
        assert_eq!(ran.code, 0, "{command}: {}", ran.all());
        steps.push(format!("{command}\n{}", folder.read("PriorityLists/Own.json")));
    }
    assert_snapshot!(steps.join("\n\n"));

    let lists = || ["Teams/A.json", "Teams/Text.txt"].map(|team| folder.read(team).contains("Mine"));
    assert_ne!(folder.run("rename list Own hard").code, 0);
    assert_eq!((folder.run("rename list Own Mine").code, lists()), (0, [true; 2]));
    assert_eq!(folder.run("remove list Mine").code, 1);
    assert_eq!((folder.run("remove list Mine --uses").code, lists()), (0, [false; 2]));
    assert!(!folder.files().keys().any(|path| path.starts_with("PriorityLists")));
}

#[test]
fn a_list_is_added_played_renamed_and_converted_in_every_dialect() {
    for game in ["lanternfen", "bricabrac", "tidewrack"] {
        let folder = Folder::copy_of(&format!("setups/{game}"));
        for command in [
            "add list Brute --yes",
            "set lists.Brute.otherwise=easy",
            "rename list Brute Bully",
            "check --deny-warnings",
        ] {
            let ran = folder.run(command);
            assert_eq!(ran.code, 0, "{game}, {command}: {}", ran.all());
        }
        assert!(
            folder.run("show list Bully").stdout.contains("Use any move, going by the highest"),
            "{game}"
        );
        let summary = folder.json("simulate --ai Bully,easy --count 200");
        assert!(
            number(&summary["score"]) > 0.5 && !covers(&summary["interval"], 0.5),
            "{game}: {}",
            summary["score"]
        );
        if game != "lanternfen" {
            assert_eq!(folder.run("convert . ../native").code, 0, "{game}");
            assert_eq!(
                folder.json("simulate ../native --ai Bully,easy --count 200")["wins"],
                summary["wins"]
            );
        }
    }
}

#[test]
fn diff_measures_an_edit_of_a_list_and_names_one_that_nobody_follows() {
    let game = with_list(
        following(Game::new(), json!([{"move": "poke"}])),
        "Spare",
        json!({"rules": [{"move": "poke"}]}),
    );
    let folder = game.on_disk();
    let diff = |list: &str, ai: &str| {
        folder.json(&format!("diff --set lists.{list}.rules.0.move=rest --ai {ai} --count 40"))
    };
    let has_dropped = |diff: &Value| items(&diff["matchups"]).iter().any(|row| number(&row["delta"]) < -0.4);
    assert!(has_dropped(&diff("Own", "first-usable")));
    assert_eq!(diff("Spare", "first-usable")["unmeasured"][0]["subject"], "the priority list `Spare`");
    assert_eq!(diff("Spare", "Spare,first-usable")["unmeasured"], json!([]));
}

#[test]
fn in_a_game_without_lists_the_key_is_the_designers_own() {
    let mut own = member("hare");
    own["list"] = json!(["a note"]);
    let folder = Game::new().set("Teams/A.json", "", json!({"members": [own]})).on_disk();
    folder.write("Teams/Text.txt", "toad\nList: groceries\nLast: week\n- poke\n");
    assert_eq!(folder.json("simulate --teams A,Text --ai first-usable --count 2")["wins"], json!([2, 0]));
}
