//! That `diff` measures whatever changed, and that its gates pass only what they have looked at.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Folder, Game, Ran, Running, items, member, number};

/// Battles take a few turns of uneven damage. The newt is in no saved team.
fn pond() -> Game {
    Game::new()
        .rules(json!({"team": {"max": 2}, "maxMoves": 2, "damage": "move.power * attack / defense * effectiveness * random(0.3, 1.7)"}))
        .set("Types.json", "", json!({"types": [{"id": "sun"}, {"id": "mud"}, {"id": "reed"}], "chart": {}}))
        .poke(json!({"power": 30}))
        .push("Moves.json", "", json!({"id": "lash", "type": "reed", "category": "blow", "power": 30}))
        .push("Bakemons.json", "", monster("newt", 10, &["lash", "rest"]))
}

fn monster(id: &str, might: u32, moves: &[&str]) -> Value {
    json!({"id": id, "types": ["reed"], "baseStats": {"hp": 100, "might": might, "guard": 10, "spe": 15}, "moves": moves})
}

fn without(mut game: Game, files: &[&str]) -> Game {
    game.0.retain(|name, _| !files.contains(&&**name));
    game
}

fn side_by_side(old: &Game, new: &Game) -> Folder {
    let folder = Folder::empty();
    for (name, game) in [("old", old), ("new", new)] {
        game.texts().iter().for_each(|(file, text)| folder.write(&format!("{name}/{file}"), text));
    }
    folder
}

fn gate(old: &Game, new: &Game, options: &str) -> Ran {
    side_by_side(old, new).run(&format!("diff old new --fail-over 5 --count 200 {options}"))
}

/// The names of what fails, and each unmeasured change with its reason.
fn failures(ran: &Ran) -> Vec<String> {
    let diff = ran.json();
    let rows =
        items(&diff["matchups"]).iter().chain(items(&diff["additions"])).filter(|row| row["fails"] == true);
    let unmeasured = items(&diff["unmeasured"]).iter().filter(|change| change["fails"] == true);
    let all: Vec<_> = rows
        .map(|row| row["matchup"].to_string())
        .chain(unmeasured.map(|change| format!("{}: {}", change["subject"], change["reason"])))
        .map(|text| text.replace('"', ""))
        .collect();
    assert_eq!((ran.code, &diff["passed"]), (i32::from(!all.is_empty()), &json!(all.is_empty())));
    all
}

#[track_caller]
fn fails_on(old: &Game, new: &Game, options: &str, name: &str) {
    let failed = failures(&gate(old, new, &format!("{options} --format json")));
    assert!(failed.iter().any(|own| own == name), "{name} is not among {failed:?}");
}

#[track_caller]
fn passes(old: &Game, new: &Game, options: &str) {
    assert_eq!(failures(&gate(old, new, &format!("{options} --format json"))), [""; 0]);
}

fn bleeding(amount: u32) -> Value {
    json!({"triggers": [{"on": "turnEnd", "effects": [{"type": "damage", "amount": amount}]}]})
}

fn with_id(id: &str, keys: Value) -> Value {
    tiltyard_syntax::json::merged(json!({"id": id}), keys)
}

fn mighty(factor: f64) -> Value {
    json!({"statModifiers": {"might": factor}})
}

#[test]
fn a_change_of_any_kind_fails_though_no_saved_team_has_it() {
    let lash_does = |effect: Value| json!({"triggers": [{"on": "hit", "effects": [effect]}]});
    let old = pond()
        .push("Abilities.json", "", with_id("vim", mighty(1.0)))
        .set("Bakemons.json", "/2", json!({"abilities": ["vim"]}))
        .push("Items.json", "", with_id("bead", mighty(1.0)))
        .push("Statuses.json", "", with_id("welt", bleeding(1)))
        .set("Statuses.json", "/0", json!({"kind": "major"}))
        .push("Statuses.json", "", json!({"id": "crest", "kind": "attachment"}))
        .push("Fields.json", "", json!({"id": "mire", "selectable": true}))
        .set("Moves.json", "/2", lash_does(json!({"type": "applyStatus", "status": "welt"})));
    let for_newts = "hasType(self, 'reed') ? 3 : 1";
    let edits = [
        ("Bakemons.json", "/2/baseStats", json!({"might": 30}), "newt against the cast"),
        ("Moves.json", "/2", json!({"power": 90}), "a monster with the move lash"),
        ("Abilities.json", "/0", mighty(3.0), "a team with the ability vim"),
        ("Items.json", "/0", mighty(3.0), "a monster with the item bead"),
        ("Statuses.json", "/0", bleeding(40), "a monster that brings the status welt"),
        ("Statuses.json", "/1", mighty(3.0), "a monster with the status crest"),
        (
            "Fields.json",
            "/0",
            json!({"statModifiers": {"might": for_newts}}),
            "newt against the cast, in mire",
        ),
        ("Types.json", "/chart", json!({"reed": {"mud": 4}}), "a monster with a reed move against mud"),
        (
            "Rules.json",
            "",
            json!({"critChance": "hasType(user, 'reed') ? 1 : 0", "damage": "move.power * crit * crit"}),
            "a team with newt",
        ),
    ];
    for (file, pointer, keys, name) in edits {
        let new = old.clone().set(file, pointer, keys);
        fails_on(&old, &new, "", name);
        let [old, new] = [&old, &new].map(|game| without(game.clone(), &["Teams/A.json", "Teams/B.json"]));
        fails_on(&old, &new, "", name);
    }
}

#[test]
fn a_new_monster_is_held_to_the_range_of_the_cast() {
    let with = |might| pond().push("Bakemons.json", "", monster("eft", might, &["lash", "rest"]));
    passes(&pond(), &with(10), "");
    passes(&without(pond(), &["Teams/B.json"]), &without(with(10), &["Teams/B.json"]), "");
    fails_on(&pond(), &with(40), "", "eft against the cast");
    fails_on(&pond(), &with(1), "", "a team with eft");
    assert_snapshot!(gate(&pond(), &with(40), "").all());
}

#[test]
fn a_new_monster_that_beats_one_that_beat_all_fails() {
    let mut old = without(pond(), &["Teams/A.json", "Teams/B.json"]).rules(json!({"team": {"max": 1}}));
    for (at, might) in [10; 12].into_iter().chain([60]).enumerate() {
        old = old.push("Bakemons.json", "", monster(&format!("eft{at}"), might, &["lash"]));
    }
    let new = old.clone().push("Bakemons.json", "", monster("pike", 900, &["lash"]));
    fails_on(
        &old,
        &new.set("Bakemons.json", "/16/baseStats", json!({"spe": 99})),
        "",
        "pike against the strongest",
    );
}

#[test]
fn a_new_option_fails_only_if_it_is_too_good() {
    let learns = |power: u32| {
        pond().push("Moves.json", "", json!({"id": "whip", "category": "blow", "power": power})).push(
            "Bakemons.json",
            "/2/moves",
            json!("whip"),
        )
    };
    passes(&pond(), &learns(5), "");
    fails_on(&pond(), &learns(90), "", "a monster that gains the move whip");

    let old = pond().push("Items.json", "", with_id("bead", mighty(1.5))).push(
        "Items.json",
        "",
        with_id("pip", mighty(1.0)),
    );
    let item = |factor| old.clone().push("Items.json", "", with_id("fang", mighty(factor)));
    passes(&old, &item(1.5), "");
    fails_on(&old, &item(3.0), "", "a monster with fang");

    let field = |keys| {
        pond().push("Fields.json", "", with_id("mire", keys)).set(
            "Fields.json",
            "/0",
            json!({"selectable": true}),
        )
    };
    passes(&pond(), &field(mighty(1.1)), "");
    let for_newts = json!({"statModifiers": {"might": "hasType(self, 'reed') ? 5 : 1"}});
    fails_on(&pond(), &field(for_newts), "", "newt against the cast, in mire");
}

#[test]
fn a_move_that_the_ai_never_picks_is_played_by_easy() {
    let old = pond().push("Moves.json", "", json!({"id": "flick", "category": "blow", "power": 1})).set(
        "Bakemons.json",
        "/2",
        json!({"moves": ["lash", "flick"]}),
    );
    let folder = old.rules(json!({"damage": "move.power"})).on_disk();
    let diff = folder.json("diff --set moves.flick.power=9 --count 1000");
    let row = |name: &str| items(&diff["matchups"]).iter().find(|row| row["matchup"] == name).unwrap();
    assert_eq!(row("a monster with the move flick")["delta"], 0.0);
    assert_eq!(row("a monster with the move flick, played by easy")["significant"], true);
}

#[test]
fn words_order_and_renames_pass() {
    let described = pond().set("Bakemons.json", "/2", json!({"description": "Slippery.", "name": "Eft"}));
    let unused = |words| {
        pond().push("Moves.json", "", json!({"id": "nap", "category": "trick", "description": words}))
    };
    let mut reordered = pond();
    reordered.0.get_mut("Bakemons.json").unwrap().as_array_mut().unwrap().reverse();
    passes(&pond(), &pond(), "--fail-over 0");
    passes(&pond(), &described, "--fail-over 0");
    passes(&unused("Short."), &unused("Long."), "");
    passes(&pond(), &reordered, "");

    let folder = side_by_side(&pond(), &pond());
    for rename in ["species newt eft", "move lash whip", "type reed rush", "team A Sprinters"] {
        assert_eq!(folder.run(&format!("rename {rename} --setup new")).code, 0);
    }
    let diff = folder.json("diff old new --fail-over 5 --count 200");
    let renamed = items(&diff["renamed"]).iter().map(|entry| entry["new"].as_str().unwrap());
    assert_eq!(Vec::from_iter(renamed), ["eft", "whip", "rush", "Sprinters"]);
    assert!(items(&diff["matchups"]).iter().all(|row| row["delta"] == 0.0), "{diff}");
}

#[test]
fn teams_are_matched_or_reported() {
    let renamed = |game: Game| {
        let mut new = without(game.clone(), &["Teams/A.json"]);
        new.0.insert("Teams/Sprinters.json".into(), game.0["Teams/A.json"].clone());
        new
    };
    let buffed = pond().set("Bakemons.json", "/0/baseStats", json!({"might": 30}));
    fails_on(&pond(), &renamed(buffed.clone()), "", "Sprinters against B");
    fails_on(&pond(), &renamed(buffed), "--teams A,B", "A against B");
    fails_on(&pond(), &renamed(pond().with_bench("A", "toad")), "", "Sprinters against B");
    fails_on(&pond(), &without(pond(), &["Teams/B.json"]), "", "the team `B`: removed");
    passes(&pond(), &without(pond(), &["Teams/B.json"]), "--allow-unmeasured");
    let broken = pond().set("Teams/B.json", "/members/0", json!({"moves": ["lash"]}));
    fails_on(&pond(), &broken, "--allow-unmeasured", "the team `B`: broken");

    let alone = |game| without(game, &["Teams/B.json"]);
    fails_on(&alone(pond()), &alone(pond().with_bench("A", "toad")), "", "A against random teams");
    let with_team = |members: Value| {
        let mut game = pond();
        game.0.insert("Teams/C.json".into(), json!({"members": members}));
        game
    };
    passes(&pond(), &with_team(json!([member("toad")])), "");
    fails_on(&pond(), &with_team(json!([member("hare"), member("hare")])), "", "C against the saved teams");
}

#[test]
fn a_change_that_no_battle_can_measure_fails() {
    let idle =
        |power: u32| pond().push("Moves.json", "", json!({"id": "nap", "category": "blow", "power": power}));
    fails_on(&idle(5), &idle(6), "", "the move `nap`: unused");
    passes(&idle(5), &idle(6), "--allow-unmeasured");

    let late = |amount| {
        let effects = json!([{"type": "applyStatus", "status": "welt"}]);
        pond()
            .push("Statuses.json", "", with_id("welt", bleeding(amount)))
            .set("Statuses.json", "/0", json!({"kind": "major"}))
            .set(
                "Moves.json",
                "/2",
                json!({"triggers": [{"on": "hit", "condition": "turn > 99", "effects": effects}]}),
            )
    };
    fails_on(&late(1), &late(50), "", "the status `welt`: never_in_play");

    let mut lone = without(Game::new(), &["Teams/B.json"]);
    lone.0.get_mut("Bakemons.json").unwrap().as_array_mut().unwrap().pop();
    let buffed = lone.clone().set("Bakemons.json", "/0/baseStats", json!({"might": 30}));
    fails_on(&lone, &buffed, "", "the species `hare`: only_mirrors");

    let mut gone = idle(5);
    gone.0.get_mut("Bakemons.json").unwrap().as_array_mut().unwrap().pop();
    assert_snapshot!(gate(&pond(), &gone, "").all());
}

#[test]
fn named_match_ups_are_added_to_under_a_gate_for_what_they_do_not_contain() {
    let new = pond().set("Bakemons.json", "/2/baseStats", json!({"might": 30}));
    fails_on(&pond(), &new, "--teams A,B", "newt against the cast");
    fails_on(&pond(), &new, "--teams random", "newt against the cast");
    passes(&pond(), &new, "--teams A,B --allow-unmeasured");
    let folder = side_by_side(&pond(), &new);
    let ungated = folder.json("diff old new --teams A,B --count 20");
    assert_eq!(
        (items(&ungated["matchups"]).len(), &ungated["unmeasured"][0]["reason"]),
        (1, &json!("not_reached"))
    );
    let reached = folder.json("diff old --set moves.poke.pp=90 --teams A,B --count 200 --fail-over 5");
    assert_eq!((items(&reached["matchups"]).len(), &reached["unmeasured"]), (1, &json!([])));
}

#[test]
fn a_gate_fights_on_until_it_can_decide_or_else_fails() {
    let folder = Game::thirty_percent().on_disk();
    let row = |accuracy: u32, limit: u32| {
        let edit = format!("--set moves.poke.accuracy={accuracy}");
        let ran = folder.run(&format!("diff {edit} --teams A,B --count 2 --fail-over {limit} --format json"));
        let row = ran.json()["matchups"][0].clone();
        assert!(number(&row["new"]["battles"]) > 2.0, "{row}");
        (ran.code, row["undecided"] == true)
    };
    assert_eq!([row(90, 10), row(31, 10), row(33, 5)], [(1, false), (0, false), (1, true)]);
}

#[test]
fn luck_fails_none_of_many_match_ups() {
    let mut old = pond();
    for at in 0..30 {
        old = old.push("Bakemons.json", "", monster(&format!("eft{at}"), 8 + at % 5, &["lash"]));
    }
    // The extra draw changes the luck and nothing else.
    let damage = "move.power * attack / defense * effectiveness * (0 * random() + 1) * random(0.3, 1.7)";
    let ran = side_by_side(&old, &old.clone().rules(json!({"damage": damage})))
        .run("diff old new --fail-over 10 --count 40 --format json");
    assert_eq!((failures(&ran), items(&ran.json()["matchups"]).len()), (vec![], 4 + 2 * 33));
}

#[test]
fn other_dialects_are_measured_in_their_own_files() {
    let folder = Folder::empty();
    let copy = |game: &str, to: &str| {
        Folder::copy_of(game)
            .files()
            .iter()
            .for_each(|(name, bytes)| folder.write(&format!("{to}/{name}"), bytes))
    };
    ["old", "new"].into_iter().for_each(|to| copy("setups/bricabrac", to));
    let failing =
        || failures(&folder.run("diff old new --teams Hall,Study --count 100 --fail-over 20 --format json"));
    let blotter = folder.read("old/monsters/blotter.json");
    folder.write("new/monsters/twin.json", blotter.replace("\"Blotter\"", "\"Twin\""));
    assert_eq!(failing(), [""; 0]);
    folder.write("new/monsters/twin.json", blotter.replace("\"speed\"", "\"luck\""));
    assert_eq!(failing(), ["the species `twin`: broken"]);

    copy("setups/tidewrack", "tide");
    let buffed = folder
        .run("diff tide --set skills.vice.power=9000 --teams ally --count 20 --fail-over 20 --format json");
    assert!(failures(&buffed).contains(&"a monster with the skill vice".into()), "{}", buffed.stdout);
}

#[test]
fn many_saved_teams_each_meet_the_rest() {
    let mut game = pond();
    let team = game.0["Teams/A.json"].clone();
    game.0.extend((0..99).map(|at| (format!("Teams/T{at}.json"), team.clone())));
    let diff = game.on_disk().json("diff --set bakemons.toad.baseStats.might=90 --count 40");
    let rows = items(&diff["matchups"]);
    let own = rows.iter().find(|row| row["matchup"] == "B against the other teams").unwrap();
    assert!(rows.len() < 110 && number(&own["delta"]) > 0.3, "{} {own}", rows.len());
}

#[test]
fn shards_of_a_gate_merge_into_the_whole() {
    let new = pond().push("Bakemons.json", "", monster("eft", 11, &["lash"])).set(
        "Moves.json",
        "/2",
        json!({"power": 31}),
    );
    let (folder, study) = (side_by_side(&pond(), &new), "diff old new --fail-over 10 --count 40");
    for shard in [1, 2] {
        assert_eq!(folder.run(&format!("{study} --shard {shard}/2 --out {shard}.json")).code, 0);
    }
    let whole = folder.run(&format!("{study} --threads 3 --format json"));
    assert_eq!(folder.run("merge 1.json 2.json --threads 1 --format json").json(), whole.json());
}

/// `rest` uses any move without the flag `known`. Nobody learns `spark`, if the game has it.
fn calling(spark: Option<Value>) -> Game {
    let call = json!([{"type": "callMove", "target": "enemies", "pick": "any", "except": "known"}]);
    let game = pond().rest_does(call).set("Moves.json", "/1", json!({"flags": ["known"]}));
    let plain = json!({"id": "spark", "category": "blow", "power": 30});
    spark.into_iter().fold(game, |game, keys| {
        game.push("Moves.json", "", tiltyard_syntax::json::merged(plain.clone(), keys))
    })
}

#[test]
fn a_move_that_only_a_call_of_any_move_reaches_is_measured() {
    let [usual, stronger, huge] = [30, 31, 300].map(|power| calling(Some(json!({"power": power}))));
    passes(&usual, &stronger, "--ai easy");
    let [barred, barred_huge] =
        [30, 300].map(|power| calling(Some(json!({"power": power, "flags": ["known"]}))));
    fails_on(&barred, &barred_huge, "--ai easy", "the move `spark`: unused");
    for [old, new] in [[&usual, &huge], [&calling(None), &huge], [&huge, &barred_huge]] {
        let diff = gate(old, new, "--ai easy --format json").json();
        assert_eq!(diff["unmeasured"], json!([]));
        let is_made_for_it = |row: &Value| row["subject"] == "the move `spark`";
        assert!(items(&diff["matchups"]).iter().any(is_made_for_it), "{diff}");
    }
}
