//! Games with known faults, which the studies must find and mend.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Game, Running, items, number};

/// `flint`, `fern` and `brook` beat one another in a ring. `titan` is like them but for `nova`,
/// which is far too strong, and `pebble` waits for a turn that never comes.
pub fn planted() -> Game {
    let species = |id: &str, kind: &str, own: &str| json!({"id": id, "name": id.to_uppercase(), "types": [kind], "baseStats": {"hp": 100, "might": 10, "guard": 10, "spe": 10}, "moves": ["poke", own]});
    let attack = |id: &str, kind: &str, power: i32| json!({"id": id, "type": kind, "category": "blow", "power": power, "accuracy": 75});
    let never = json!({"on": "damaged", "condition": "turn > 25 && self.hp > 99", "effects": [{"type": "heal", "amount": 50}]});
    let mut game = Game::new().rules(json!({"team": {"max": 2, "speciesClause": true}, "damage": "move.power * attack / defense * effectiveness * random(0.6, 1.4)"}));
    let types = ["stone", "leaf", "wave", "void"].map(|id| json!({"id": id}));
    game.0.extend([
        ("Types.json", json!({"types": types, "chart": {"stone": {"leaf": 2}, "leaf": {"wave": 2}, "wave": {"stone": 2}}})),
        ("Bakemons.json", json!([species("flint", "stone", "chip"), species("fern", "leaf", "frond"), species("brook", "wave", "splash"), species("titan", "void", "nova")])),
        ("Moves.json", json!([{"id": "poke", "category": "blow", "power": 25}, attack("chip", "stone", 40), attack("frond", "leaf", 40), attack("splash", "wave", 40), attack("nova", "void", 160)])),
        ("Items.json", json!([{"id": "pebble", "triggers": [never]}, {"id": "lens", "statModifiers": {"might": 1.1}}])),
    ].map(|(name, value)| (name.to_string(), value)));
    game.0.retain(|name, _| !name.starts_with("Teams/"));
    game
}

fn findings_of<'a>(report: &'a Value, kind: &str) -> Vec<&'a Value> {
    items(&report["findings"]).iter().filter(|finding| finding["kind"] == kind).collect()
}

#[test]
fn report_names_the_strong_monster_its_move_and_a_remedy_that_works() {
    let folder = planted().on_disk();
    let report = folder.json("report --count 2000 --out report.md");
    let subjects = |kind| {
        findings_of(&report, kind).iter().map(|finding| finding["subjects"].clone()).collect::<Value>()
    };
    assert_eq!(subjects("strong"), json!([["titan", "nova"]]));
    assert_eq!(subjects("overpowered"), json!([["nova"]]));
    assert_eq!(subjects("dead"), json!([["pebble"]]));
    assert_eq!(report["monsters"]["ranking"][0]["id"], "titan");
    assert_snapshot!(folder.read("report.md"));

    // The first command gives the very figures that the finding quotes, and the last tests its remedy.
    let commands = items(&findings_of(&report, "strong")[0]["commands"]);
    let again = |command: &Value, more| {
        folder.json(&format!("{} {more}", command.as_str().unwrap().trim_start_matches("tiltyard ")))
    };
    assert_eq!(again(&commands[0], ""), report["metagame"]);
    let shifts = &again(commands.last().unwrap(), "--count 2000")["metagame"];
    let titan = items(shifts).last().unwrap();
    assert_eq!(
        [&titan["id"], &titan["significant"], &titan["old"]["verdict"]],
        [&json!("titan"), &json!(true), &json!("strong")]
    );
    assert_ne!(titan["new"]["verdict"], "strong");
}

#[test]
fn report_names_a_ring_of_monsters() {
    let report =
        planted().rules(json!({"team": {"max": 1}})).on_disk().json("report --ban titan --count 500");
    let mut trio: Vec<_> =
        items(&findings_of(&report, "cycle")[0]["subjects"]).iter().map(|id| id.as_str().unwrap()).collect();
    let flint = trio.iter().position(|&id| id == "flint").unwrap();
    trio.rotate_left(flint);
    assert_eq!(trio, ["flint", "fern", "brook"]);
    assert!(findings_of(&report, "strong").is_empty() && findings_of(&report, "weak").is_empty());
}

#[test]
fn tune_repairs_the_move_and_diff_confirms_it() {
    let (old, new) = (planted().on_disk(), planted().on_disk());
    let moves = new
        .read("Moves.json")
        .replace("\"power\": 160", "\"power\" : 160 /* too much? */")
        .replace('\n', "\r\n");
    new.write("Moves.json", &moves);
    let tuning =
        new.json("tune --vary moves.nova.power=10..160 --target 0.5 --monster titan --count 1500 --write");
    let power = &tuning["values"][0]["new"];
    assert_eq!(tuning["verdict"], "reached");
    assert!((35.0..=45.0).contains(&number(power)), "{power}");
    assert_eq!(new.read("Moves.json"), moves.replace("160", &power.to_string()));

    let diff = new.json(&format!("diff {} . --monster titan --count 3000", old.path().display()));
    assert_eq!(
        diff["changes"],
        json!([{"variant": null, "path": "moves.nova.power", "old": 160, "new": power}])
    );
    let row = &diff["matchups"][0];
    assert!(
        row["significant"] == true
            && number(&row["old"]["score"]) > 0.75
            && (number(&row["new"]["score"]) - 0.5).abs() < 0.04,
        "{row}"
    );
}

/// `fern` wins every battle with the move `spark` and the item `prism`, each of which is useless alone.
pub fn with_a_combination() -> Game {
    let boost = json!({"on": "modifyDamageDealt", "condition": "move.id == 'spark'", "effects": [{"type": "multiplyDamage", "value": 40}]});
    let filler = |at| json!({"id": format!("trinket_{at}"), "statModifiers": {"guard": 1.05}});
    let game = planted()
        .rules(json!({"maxMoves": 2}))
        .set("Moves.json", "/4", json!({"power": 40}))
        .push("Moves.json", "", json!({"id": "spark", "category": "blow", "power": 3, "priority": 1}))
        .push("Bakemons.json", "/1/moves", json!("spark"))
        .push("Items.json", "", json!({"id": "prism", "triggers": [boost]}));
    (0..8).fold(game, |game, at| game.push("Items.json", "", filler(at)))
}

#[test]
fn exploit_finds_a_combination_that_no_saved_team_fields() {
    let mut game = with_a_combination();
    let member = |species, item, known| json!({"species": species, "level": 50, "item": item, "moves": ["poke", known]});
    game.0.insert(
        "Teams/Halves.json".into(),
        json!({"members": [member("fern", "lens", "spark"), member("flint", "prism", "chip")]}),
    );
    let folder = game.on_disk();

    let found = folder.json("exploit --generations 3 --count 400 --out Teams/Found.json");
    let mut needed: Vec<_> =
        items(&found["relies_on"])[..2].iter().map(|weight| weight["id"].as_str().unwrap()).collect();
    needed.sort_unstable();
    assert_eq!((needed, &found["combination_is_fielded"]), (vec!["prism", "spark"], &json!(false)));
    assert!(number(&found["score"]) > 0.9);
    // The file that it wrote is legal, and is the team that was measured.
    let opponent = &found["opponents"][0];
    let again =
        folder.json(&format!("simulate --teams Found,Halves --count 400 --seed {}", opponent["seed"]));
    assert_eq!(again["score"], opponent["score"]);
}

/// Attack falls as far as it goes, PP runs out, and `salve` outheals the fallback move.
fn stalling() -> Game {
    let recoil = json!([{"on": "hit", "effects": [{"type": "damage", "target": "user", "amount": 1}]}]);
    let salve = json!({"name": "Salve", "triggers": [{"on": "turnEnd", "effects": [{"type": "heal", "amount": 12}]}]});
    Game::new()
        .rules(json!({"fallbackMove": "flail", "turnLimit": 60}))
        .poke(json!({"pp": 3}))
        .rest_does(json!([{"type": "statStage", "stat": "might", "stages": -1}]))
        .set("Moves.json", "/1", json!({"target": "enemy", "pp": 8}))
        .push(
            "Moves.json",
            "",
            json!({"id": "flail", "name": "Flail", "category": "blow", "power": 20, "triggers": recoil}),
        )
        .holding("A", salve)
}

#[test]
fn a_stall_is_explained_and_its_mending_is_seen() {
    let folder = stalling().on_disk();
    let text = folder.run("simulate --teams A --count 20").stdout;
    assert_snapshot!(text[text.find("note:").unwrap()..text.find("Monsters, for").unwrap()]);
    // 20 power at a quarter of the attack is 5, and the recoil is 1.
    let flows = folder.json("simulate --teams A --count 20")["stalls"]["flows"].clone();
    assert_eq!(
        items(&flows).iter().map(|flow| number(&flow["hp_a_turn"])).collect::<Vec<_>>(),
        [6.0, -5.0, -1.0]
    );

    let mend = "diff --teams A --count 100 --set 'moves.flail.triggers.hit.effects.0.amount=user.maxHp / 4'";
    let row = &folder.json(mend)["matchups"][0];
    assert_eq!(
        (&row["delta"], &row["old"]["mostly_draws"], &row["new"]["stall_share"]),
        (&json!(0.0), &json!(true), &json!(0.0))
    );
    let codes = ["0.5", "turns=60", "turns=10"]
        .map(|gate| folder.run(&format!("{mend} --fail-over {gate} --allow-unmeasured")).code);
    assert_eq!(codes, [0, 0, 1]);
}

#[test]
fn tune_can_aim_at_draws_and_at_length() {
    let folder = stalling().on_disk();
    let tuned = |target: &str| {
        folder.json(&format!("tune --teams A --vary items.charm_A.triggers.0.effects.0.amount=0..12 --count 400 --target '{target}'"))
    };
    // The damage is 6 a turn, so the least change that ends every battle in time heals less than that.
    let (draws, turns) = (tuned("draws<0.05"), tuned("turns<35"));
    assert!(
        number(&turns["values"][0]["new"]) < number(&draws["values"][0]["new"])
            && number(&draws["values"][0]["new"]) < 6.0
    );
    assert!(
        number(&draws["figures"][0]["before"]["value"]) > 0.9
            && number(&turns["figures"][0]["after"]["value"]) < 35.0
    );
}
