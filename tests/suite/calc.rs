//! What a move does to a target.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Folder, Game, Running, covers, items, number, run};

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
        [&json!([30, 59]), &json!([60, 119]), &json!([2, 4])]
    );
    assert_eq!([number(&plain["hit_chance"]), number(&plain["crit_chance"])], [0.8, 0.25]);
    // Two rolls, each from 30 to 59, reach 100 in 190 of 900 ways.
    assert!(
        (number(&plain["knockout_chance"]) - 190.0 / 900.0).abs() < 0.06
            && (number(&plain["mean_damage"]) - 44.5).abs() < 0.6
    );
    assert_eq!(
        poke("--target toad --given user.stage.might=2,target.status.soft,target.hp=1")["damage"],
        json!([120, 239])
    );
    assert_eq!(poke("--target toad --given turn=11")["damage"], json!([40, 79]));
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

fn poke(game: &Game, options: &str) -> Value {
    game.on_disk().json(&format!("calc --user A --target B --move poke {options}"))["moves"][0].take()
}

fn exact(value: f64) -> Value {
    json!({"value": value, "interval": [value, value], "tries": null})
}

fn on_hit(effects: Value) -> Value {
    json!({"triggers": [{"on": "hit", "effects": effects}]})
}

#[test]
fn a_whole_use_is_exact_where_the_dice_have_few_outcomes() {
    let repeating = Game::new()
        .poke(json!({"hits": "1 + successes(50, 3)", "accuracy": 80}))
        .rules(json!({"critChance": 0.25, "critMultiplier": 2}));
    let figures = poke(&repeating, "");
    assert_eq!(
        [&figures["hits"], &figures["damage"], &figures["whole_damage"]],
        [&json!([1, 4]), &json!([10, 40]), &json!([0, 80])]
    );
    // 1 + 1/2 + 1/4 + 1/8 hits, and then 0.8 of uses at 1.25 times the damage.
    assert_eq!(
        [&figures["precision"]["mean_damage"], &figures["precision"]["expected_damage"]],
        [&exact(18.75), &exact(18.75)]
    );
    // In a volley each of the hits may miss.
    let volley = poke(
        &repeating
            .poke(json!({"hits": 2, "accuracy": 50}))
            .rules(json!({"strike": "volley", "critChance": 0})),
        "",
    );
    assert_eq!(
        [&volley["damage"], &volley["precision"]["expected_damage"]],
        [&json!([20, 20]), &exact(10.0)]
    );
}

#[test]
fn what_a_roll_decides_is_sampled_and_the_rest_stays_exact() {
    let sore = json!([{"type": "applyStatus", "status": "sore", "chance": 30}]);
    let game = Game::new()
        .push("Statuses.json", "", json!({"id": "sore", "kind": "debuff"}))
        .poke(json!({"power": "random(10, 20)", "accuracy": 90}))
        .poke(on_hit(sore));
    let figures = poke(&game, "--count 500");
    let mean = &figures["precision"]["expected_damage"];
    assert!(mean["tries"] == 500 && covers(&mean["interval"], 0.9 * 14.5), "{mean}");
    assert_eq!([&figures["damage"], &figures["effects"][0]["chance"]], [&json!([10, 19]), &exact(0.27)]);
}

#[test]
fn a_knockout_counts_what_happens_between_uses_in_every_turn_system() {
    let each_turn = |effect: &str| json!([{"on": "turnEnd", "effects": [{"type": effect, "amount": 10}]}]);
    for rules in [
        json!({}),
        json!({"round": {"actions": 2}}),
        json!({"turnSystem": "action_bar"}),
        json!({"turnSystem": "action_value"}),
    ] {
        let game = Game::new()
            .rules(rules.clone())
            .set("Bakemons.json", "/1/baseStats", json!({"spe": 19}))
            .poke(json!({"power": 25}))
            .push(
                "Statuses.json",
                "",
                json!({"id": "ill", "kind": "major", "triggers": each_turn("damage")}),
            );
        let fed = game.clone().holding("B", json!({"triggers": each_turn("heal")}));
        for (game, options, turn) in [(&game, "", 4), (&game, "--given target.status.ill", 3), (&fed, "", 6)]
        {
            let figures = poke(game, options);
            let by_turn = items(&figures["knockout_by_turn"]);
            assert_eq!(by_turn[turn - 2..turn], [exact(0.0), exact(1.0)], "{rules} {options}");
            assert_eq!(figures["uses_to_knock_out"], json!([turn, turn]), "{rules} {options}");
        }
    }
    let unsure = poke(&Game::new().poke(json!({"power": 50, "accuracy": 90})), "--turns 3");
    assert_eq!(unsure["knockout_by_turn"], json!([exact(0.0), exact(0.81), exact(0.972)]));
    // 10, 20, 30 and 40.
    let growing = poke(&Game::new().poke(json!({"power": "10 + 10 * move.streak"})), "");
    assert_eq!([&growing["damage"], &growing["uses_to_knock_out"]], [&json!([10, 10]), &json!([4, 4])]);
}

#[test]
fn what_is_given_has_not_worn_off_when_a_slow_user_moves() {
    let game = Game::new()
        .rules(json!({"turnSystem": "action_bar"}))
        .set("Bakemons.json", "/1/baseStats", json!({"spe": 90}))
        .push(
            "Statuses.json",
            "",
            json!({"id": "soft", "kind": "debuff", "duration": 1, "statModifiers": {"guard": 0.5}}),
        );
    let figures = poke(&game, "--given target.status.soft");
    assert_eq!([&figures["damage"], &figures["order"]["first"]], [&json!([20, 20]), &exact(0.0)]);
}

#[test]
fn a_grant_that_goes_by_the_turn_is_as_a_slow_user_finds_it() {
    let game = Game::new()
        .rules(json!({"turnSystem": "action_bar"}))
        .set("Bakemons.json", "/1/baseStats", json!({"spe": 30}))
        .push("Statuses.json", "", json!({"id": "hard", "kind": "buff", "statModifiers": {"guard": 2}}))
        .holding("B", json!({"grants": [{"status": "hard", "while": "turn > 0"}]}));
    for options in ["", "--given user.hp=50"] {
        assert_eq!(poke(&game, options)["damage"], json!([5, 5]), "{options}");
    }
}

#[test]
fn the_first_to_move_goes_by_priority_then_speed_then_the_dice() {
    let first = |game: &Game, options| poke(game, options)["order"]["first"].take();
    let even = Game::new().set("Bakemons.json", "/1/baseStats", json!({"spe": 20}));
    assert_eq!(
        [first(&Game::new(), ""), first(&Game::new(), "--given target.stage.spe=6"), first(&even, "")],
        [1.0, 0.0, 0.5].map(exact)
    );
    assert_eq!(first(&even.clone().rules(json!({"turnSystem": "action_bar"})), ""), exact(0.5));
    let quick = json!({"on": "modifyPriority", "chance": 20, "effects": [{"type": "modifyValue", "value": "value + 1"}]});
    assert_eq!(first(&even.with_trigger("A", quick), ""), exact(0.6));
    let order = poke(&Game::new().set("Moves.json", "/1", json!({"priority": 1})), "")["order"].take();
    assert_eq!(
        order,
        json!({"first": exact(1.0), "priority": [0, 0], "exceptions": [{"move": "rest", "name": "rest", "first": exact(0.0)}]})
    );
}

/// What is said of one move's effects and obstacles.
fn rows(game: &Game, options: &str) -> String {
    let ran = game.on_disk().run(&format!("calc --user A --target B --move poke {options}"));
    assert_eq!(ran.code, 0, "{}", ran.all());
    let is_wanted = |line: &&str| {
        ["Takes", "Effects", "Does nothing", "Hindered"]
            .iter()
            .any(|name| line.trim_start().starts_with(name))
    };
    let lines = ran
        .stdout
        .lines()
        .skip_while(|line| !is_wanted(line))
        .take_while(|line| !line.contains("Moves first"));
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn it_says_what_else_a_move_does() {
    let game = Game::new()
        .push("Statuses.json", "", json!({"id": "sore", "name": "Sore", "kind": "debuff"}))
        .push("Fields.json", "", json!({"id": "tacks", "name": "Tacks", "scope": "side"}));
    let busy = game.clone().poke(json!({"hits": "randint(1, 2)"})).poke(on_hit(json!([
        {"type": "heal", "target": "self", "amount": "damage / 2"}, {"type": "applyStatus", "status": "sore", "chance": 50},
        {"type": "statStage", "stat": "spe", "stages": -1}, {"type": "setField", "field": "tacks", "side": "enemy"}
    ])));
    let barbs = json!({"on": "attacked", "effects": [{"type": "damage", "target": "other", "amount": 3}]});
    let recoil = game
        .clone()
        .poke(on_hit(json!([{"type": "damage", "target": "self", "amount": 4}])))
        .with_trigger("B", barbs);
    let later = game
        .poke(on_hit(json!([{"type": "delay", "turns": 3, "effects": [{"type": "damage", "amount": 30}]}])));
    assert_eq!(poke(&later, "")["damage"], json!([40, 40]));
    assert_snapshot!(
        [rows(&busy, "--given user.hp=50"), rows(&busy, ""), rows(&recoil, ""), rows(&later, "")]
            .join("\n\n")
    );
}

#[test]
fn it_names_what_keeps_a_move_from_working() {
    let does = |event: &str, effect: Value| json!({"on": event, "effects": [effect]});
    let guarded = |event, effect| Game::new().with_trigger("B", does(event, effect));
    let falters = json!({"on": "beforeMove", "chance": 25, "effects": [{"type": "cancelAction"}]});
    let game = Game::new()
        .push("Statuses.json", "", json!({"id": "ill", "kind": "major", "immuneTypes": ["mud"]}))
        .push("Statuses.json", "", json!({"id": "dazed", "kind": "major", "triggers": [falters]}))
        .push("Fields.json", "", json!({"id": "lull", "rules": {"blockMove": "move.id == 'poke'"}}));
    let trick = |effect: Value| {
        game.clone().poke(json!({"power": 0, "category": "trick"})).poke(on_hit(json!([effect])))
    };
    let own = |event: &str, effect: Value| {
        game.clone().poke(json!({"power": 0, "category": "trick", "triggers": [{"on": event, "condition": "target.hp < 50", "effects": [effect]}]}))
    };
    let cancels =
        json!([{"on": "beforeMove", "condition": "target.hp > 50", "effects": [{"type": "cancelAction"}]}]);
    let mana = json!({"resources": [{"id": "mana", "max": 10, "start": 2}]});
    let all = [
        (game.clone().poke(json!({"type": "sun"})).set("Types.json", "/chart/sun", json!({"mud": 0})), ""),
        (guarded("targeted", json!({"type": "prevent"})), ""),
        (guarded("modifyDamageTaken", json!({"type": "multiplyDamage", "value": 0})), ""),
        (guarded("modifyHitChanceTaken", json!({"type": "modifyValue", "value": 0})), ""),
        (game.clone(), "--fields lull"),
        (game.clone(), "--given user.status.dazed"),
        (game.clone().poke(json!({"requires": "user.hp < 50"})), ""),
        (game.clone().rules(mana).poke(json!({"cost": {"mana": 5}})), ""),
        (game.clone().poke(json!({"power": "user.maxHp - user.hp"})), ""),
        (game.clone().poke(json!({"triggers": cancels})), ""),
        (own("hit", json!({"type": "damage", "amount": 5})), ""),
        (trick(json!({"type": "applyStatus", "status": "ill"})), ""),
        (trick(json!({"type": "applyStatus", "status": "dazed"})), "--given target.status.dazed"),
        (trick(json!({"type": "statStage", "stat": "spe", "stages": -1})), "--given target.stage.spe=-6"),
    ];
    assert_snapshot!(all.iter().map(|(game, options)| rows(game, options)).collect::<Vec<_>>().join("\n"));
}

#[test]
fn several_users_or_targets_make_a_table() {
    let folder = game();
    let written = |options: &str| {
        let pairs = folder.json(&format!("calc --move poke --count 10 {options}"))["pairs"].take();
        let each = items(&pairs)
            .iter()
            .map(|pair| format!("{}>{}", pair["user"]["written"], pair["target"]["written"]));
        each.collect::<Vec<_>>().join(" ").replace('"', "")
    };
    assert_eq!(written("--user hare --target all"), "hare>hare hare>toad");
    assert_eq!(
        written("--user A.all,toad:poke,rest --user hare --target B"),
        "A.hare>B toad:poke,rest>B hare>B"
    );
    let commands = [
        "calc --user hare --target toad,B.all,hare --move poke --turns 2",
        "calc --user all --target toad --formula user.spe",
        "calc --user hare --target toad,hre",
        "calc --user hare --turns 0",
    ];
    assert_snapshot!(commands.map(|command| folder.run(command).all()).join("\n"));
}

#[test]
fn no_number_is_rounded_across_the_boundary_that_decides() {
    let game = Game::new().poke(json!({"power": 90, "accuracy": 99.98})).rules(json!({"turnLimit": 1}));
    let shown = ["move.power * 0.7", "floor(move.power * 0.7) + (user.hp / 3 > 33.3333)"].map(|formula| {
        let folder = game.clone().rules(json!({"damage": formula})).on_disk();
        let explained = folder.run("battle --teams A,B --ai first-usable --explain").stdout;
        let lines = explained.lines().filter(|line| line.contains("Damage:") || line.contains("floating"));
        folder.run("calc --user hare --target toad --move poke").stdout
            + &lines.take(2).collect::<Vec<_>>().join("\n")
    });
    assert_snapshot!(shown.join("\n\n"));
}

#[test]
fn a_decoy_and_a_transformation_are_effects() {
    let kind = |options: &str| {
        let ran = run(&format!("calc setups/gen1 --user mew --count 10 --turns 1 --format json {options}"));
        ran.json()["moves"][0]["effects"][0]["kind"].take()
    };
    assert_eq!(kind("--move transform"), "transform");
    assert_eq!(kind("--move pound --given target.status.substitute"), "decoy");
}

#[test]
fn every_shipped_game_can_be_calculated() {
    for game in ["bbp", "bricabrac", "clockspire", "lanternfen", "tidewrack"] {
        let cast = run(&format!("show monsters --setup setups/{game} --format json")).json();
        let first = cast.pointer("/entries/0/id").unwrap_or_else(|| panic!("{cast}")).as_str().unwrap();
        let ran = run(&format!(
            "calc setups/{game} --user {first} --target all --count 10 --turns 2 --format json"
        ));
        let pairs = ran.json()["pairs"].take();
        let mut moves = items(&pairs).iter().flat_map(|pair| items(&pair["moves"]));
        assert!(moves.any(|figures| number(&figures["expected_damage"]) > 0.0), "{game}");
    }
}

/// A hit has attack 20 and defense 5, so the formula gives 40, and the steps after it 60 and then 30.5.
fn in_steps(formula: &str) -> Folder {
    let rules = json!({
        "formulas": [{"id": "half", "parameters": ["whole"], "formula": "whole / 2"}],
        "beforeDamage": [{"attack": 20, "defense": "half(defense)"}, {"if": "isCrit", "defense": 1}],
        "damage": formula,
        "afterDamage": [{"if": "damage > 30", "damage": "damage * 1.5"}, {"damage": "half(damage + 1)"}],
        "critChance": 0
    });
    Game::new().rules(rules).on_disk()
}

#[test]
fn it_and_explain_show_the_steps_around_the_formula() {
    let folder = in_steps("move.power * attack / defense");
    let battle = "battle --teams A,B --ai first-usable --explain";
    let first_hit = |folder: &Folder| {
        let log = folder.run(battle).stdout;
        let lines =
            log.lines().skip_while(|line| !line.contains("uses")).take_while(|line| !line.contains("loses"));
        lines.collect::<Vec<_>>().join("\n")
    };
    let calculated = folder.run("calc --user hare --target toad --move poke").stdout;
    assert_snapshot!([calculated, first_hit(&folder), first_hit(&in_steps("40"))].join("\n"));

    let log = folder.json(battle);
    let hit = items(&log["events"]).iter().find(|event| event["event"] == "terms").unwrap();
    let values: Vec<_> = items(&hit["steps"]).iter().map(|step| number(&step["value"])).collect();
    assert_eq!((values, &hit["amount"]), (vec![20.0, 5.0, 60.0, 30.5], &json!(30)));
    let poke = &folder.json("calc --user hare --target toad --move poke")["moves"][0];
    assert_eq!(poke["before_damage"][0], json!({"depth": 0, "text": "attack = 20", "value": [20.0, 20.0]}));
    assert_eq!(poke["after_damage"][1]["value"], json!([60.0, 60.0]));
}
