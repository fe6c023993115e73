//! `meta`, on games whose metagame is known; and the studies that rest on it.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::planted::{planted, with_a_combination};
use crate::support::{Folder, Game, Running, cache_folder, covers, items, number, optimised_binary};

fn species(id: &str, hp: i32, ability: Option<&str>) -> Value {
    json!({"id": id, "baseStats": {"hp": hp, "might": 10, "guard": 10, "spe": 10}, "moves": ["poke"], "abilities": Vec::from_iter(ability)})
}

/// Two against two, with four monsters that are all alike, and these.
fn doubles(others: &[Value], abilities: Value) -> Game {
    let mut game = Game::new().poke(json!({"power": 25})).rules(json!({
        "team": {"max": 2, "active": 2, "speciesClause": true},
        "damage": "move.power * attack / defense * random(0.5, 1.5)"
    }));
    let plain = ["oak", "ash", "elm", "yew"].map(|id| species(id, 100, None));
    game.0.extend([
        ("Bakemons.json".into(), json!([&plain, others].concat())),
        ("Abilities.json".into(), abilities),
    ]);
    game.0.retain(|name, _| !name.starts_with("Teams/"));
    game
}

fn usage_of<'a>(meta: &'a Value, id: &str) -> &'a Value {
    items(&meta["usage"]).iter().find(|usage| usage["id"] == id).unwrap()
}

fn with_verdict<'a>(meta: &'a Value, verdict: &str) -> Vec<&'a str> {
    let called = items(&meta["usage"]).iter().filter(|usage| usage["verdict"] == verdict);
    called.map(|usage| usage["id"].as_str().unwrap()).collect()
}

/// `ivy` loses its duels, and makes its partner's guard four times as high. `twig` is only frail.
fn with_a_support() -> Game {
    let cover = json!({"on": "battleStart", "effects": [{"type": "statStage", "target": "allies", "stat": "guard", "stages": 6}]});
    doubles(
        &[species("ivy", 60, Some("cover")), species("twig", 55, None)],
        json!([{"id": "cover", "triggers": [cover]}]),
    )
}

#[test]
fn a_support_is_strong_although_it_loses_its_duels() {
    let folder = with_a_support().on_disk();
    let duels = folder.json("spar ivy --count 100");
    assert!(number(&duels["score"]) < 0.25, "{}", duels["score"]);
    let meta = folder.json("meta --count 1000 --out meta.csv");
    assert_eq!([with_verdict(&meta, "strong"), with_verdict(&meta, "weak")], [["ivy"], ["twig"]]);
    assert_eq!(
        [&meta["usage"][0]["id"], &meta["usage"][0]["tier"], &meta["usage"][5]["id"]],
        ["ivy", "S", "twig"]
    );
    assert!(items(&usage_of(&meta, "ivy")["checks"]).iter().all(|check| check["id"] != "twig"));
    assert_eq!(items(&usage_of(&meta, "ivy")["checks"]).len(), 3);
    let weights: f64 = items(&meta["teams"]).iter().map(|team| number(&team["weight"])).sum();
    assert!((weights - 1.0).abs() < 1e-9);
    assert_snapshot!(folder.run("meta --count 1000").stdout);
    assert_eq!(folder.read("meta.csv").lines().count(), 7);
}

#[test]
fn monsters_that_are_alike_share_their_usage_within_its_intervals() {
    let folder = doubles(&[], json!([])).on_disk();
    let runs = [1, 2, 3, 4, 5].map(|seed| folder.json(&format!("meta --count 500 --seed {seed}")));
    let all = || runs.iter().flat_map(|meta| items(&meta["usage"]));
    assert!(all().filter(|usage| covers(&usage["interval"], 0.5)).count() >= 17);
    assert!(all().all(|usage| usage["verdict"].is_null() && number(&usage["interval"][1]) < 0.9));
    assert_ne!(runs[0]["usage"], runs[1]["usage"]);
}

#[test]
fn a_ring_is_played_in_thirds_however_many_of_one_kind_there_are() {
    let mut game = planted().rules(json!({"team": {"max": 1}}));
    for id in ["moss", "vine"] {
        let mut leaf = game.0["Bakemons.json"][1].clone();
        (leaf["id"], leaf["name"]) = (id.into(), id.into());
        game = game.push("Bakemons.json", "", leaf);
    }
    let meta = game.on_disk().json("meta --ban titan --count 2000");
    let usage = |id| number(&usage_of(&meta, id)["usage"]);
    for kind in [usage("flint"), usage("brook"), usage("fern") + usage("moss") + usage("vine")] {
        assert!((kind - 1.0 / 3.0).abs() < 0.08, "{kind}");
    }
    assert!(items(&meta["usage"]).iter().all(|usage| usage["verdict"].is_null()));
    assert!(number(&meta["exploitability"]["value"]) < 0.08, "{}", meta["exploitability"]);
    assert_eq!(usage_of(&meta, "fern")["counters"][0]["id"], "flint");
}

#[test]
fn two_that_are_good_only_together_are_found() {
    let wet = json!({"on": "battleStart", "effects": [{"type": "applyStatus", "target": "allies", "status": "wet"}]});
    let surge = json!({"on": "modifyDamageDealt", "condition": "hasStatus(self, 'wet')", "effects": [{"type": "multiplyDamage", "value": 4}]});
    let abilities = json!([{"id": "douse", "triggers": [wet]}, {"id": "surge", "triggers": [surge]}]);
    let game = doubles(&[species("cloud", 75, Some("douse")), species("eel", 75, Some("surge"))], abilities);
    let meta = game
        .push("Statuses.json", "", json!({"id": "wet", "kind": "buff"}))
        .on_disk()
        .json("meta --count 1000");
    let mut strong = with_verdict(&meta, "strong");
    strong.sort_unstable();
    assert_eq!(strong, ["cloud", "eel"]);
    assert!(number(&meta["teams"][0]["share"]) > 0.9);
}

#[test]
fn a_move_and_an_item_that_are_useless_apart_are_found() {
    let meta = with_a_combination().on_disk().json("meta --count 2000");
    let fern = &meta["usage"][0];
    assert_eq!([&fern["id"], &fern["verdict"], &fern["items"][0]["id"]], ["fern", "strong", "prism"]);
    let mut needed: Vec<_> =
        items(&fern["relies_on"])[..2].iter().map(|entry| entry["id"].as_str().unwrap()).collect();
    needed.sort_unstable();
    assert_eq!(needed, ["prism", "spark"]);
}

/// Between them they have clauses, points, forms, a board and attachments.
#[test]
fn its_teams_are_legal_in_every_dialect() {
    for game in ["lanternfen", "tidewrack", "bricabrac", "bbp"] {
        let folder = Folder::copy_of(&format!("setups/{game}"));
        let meta = folder.json("meta --ai first-usable --count 16");
        let teams = items(&meta["teams"]).iter().map(|team| &team["inline"]);
        let matchups: Vec<_> = teams.map(|team| json!({"teams": [team, meta["best_response"]]})).collect();
        assert!(matchups.len() >= 5, "{game}");
        folder.write("../matchups.json", json!({"matchups": matchups}).to_string());
        let fought = folder.json("simulate --matchups ../matchups.json --ai easy --count 2");
        assert!(items(&fought["points"]).iter().all(|point| point["battles"] == 2), "{game}");
    }
}

#[test]
fn it_is_the_same_with_any_threads_with_a_cache_and_from_shards() {
    let (folder, study) = (planted().on_disk(), "meta --ai expert --count 100 --format json");
    let without_cache = |arguments: &str| {
        let (cache, mut command) = (Folder::empty(), crate::support::command(folder.path(), arguments));
        String::from_utf8(command.env("TILTYARD_CACHE_DIR", cache.path()).output().unwrap().stdout).unwrap()
    };
    let whole = without_cache(&format!("{study} --threads 1"));
    assert!(whole.contains("titan"));
    for _ in 0..2 {
        assert_eq!(folder.run(&format!("{study} --threads 3")).stdout, whole);
    }
    for at in [1, 2] {
        assert_eq!(
            folder.run(&format!("meta --ai expert --count 100 --shard {at}/2 --out ../{at}.json")).code,
            0
        );
    }
    assert_eq!(without_cache("merge ../1.json ../2.json --format json"), whole);
}

#[test]
fn a_ban_shows_what_takes_the_place_of_the_most_used() {
    let meta = with_a_support().on_disk().json("meta --ban ivy --count 500");
    assert_eq!(items(&meta["usage"]).len(), 5);
    assert!(with_verdict(&meta, "strong").is_empty() && !meta["teams"].to_string().contains("ivy"));
}

#[test]
fn diff_shows_who_falls_and_no_shift_for_an_edit_that_changes_no_battle() {
    let folder = with_a_support().on_disk();
    let diff = |edit: &str| format!("diff --meta --count 1000 --set {edit}");
    let same = folder.json(&diff("rules.turnLimit=31"));
    assert!(
        items(&same["metagame"]).iter().all(|shift| shift["delta"] == 0.0 && shift["significant"] == false)
    );
    let text = folder.run(&diff("abilities.cover.triggers.0.effects.0.stages=1")).stdout;
    assert_snapshot!(text[text.find("Usage in").unwrap()..text.find("Values").unwrap()]);
}

#[test]
fn tune_repairs_a_cast_and_says_what_it_cannot_mend() {
    let folder = doubles(&[species("trunk", 170, None), species("twig", 55, None)], json!([])).on_disk();
    let tune = |vary: &str| folder.run(&format!("tune --meta --count 1000 --vary {vary}"));
    let short = tune("'monsters.trunk.baseStats.hp=-5%..+5%' --vary moves.rest.pp=0..9");
    assert_eq!(short.code, 1);
    assert_snapshot!(short.stdout[..short.stdout.find("diff --git").unwrap()]);

    let mended = tune("'monsters.*.baseStats.hp=-50%..+100%' --write --format json").json();
    assert_eq!([&mended["verdict"], &mended["unmended"]], [&json!("reached"), &json!([])]);
    let moved: Vec<_> =
        items(&mended["values"]).iter().filter(|value| value["old"] != value["new"]).collect();
    assert_eq!(moved.len(), 2, "{}", mended["edits"]);
    assert!(moved.iter().all(|value| (85.0..=120.0).contains(&number(&value["new"]))), "{}", mended["edits"]);
    assert!(
        items(&folder.json("meta --count 1000 --seed 7")["usage"])
            .iter()
            .all(|usage| usage["verdict"].is_null())
    );

    let unknown = tune("'monsters.*.baseStats.luck=1..2'");
    assert!(
        unknown.code == 2 && unknown.stderr.contains("no number of the game has a path like"),
        "{}",
        unknown.all()
    );
}

#[test]
fn any_study_can_field_its_teams() {
    let folder = with_a_support().on_disk();
    let score = |teams: &str| number(&folder.json(&format!("simulate --teams {teams} --count 400"))["score"]);
    assert!(score("meta:not:ivy,meta") < 0.2 && score("meta:twig,meta") < 0.4 && score("meta,random") > 0.7);
    let weighed = folder.json("weigh --teams meta:ivy,meta --no-stats --count 200");
    let cover = items(&weighed["weights"]).iter().find(|weight| weight["id"] == "cover").unwrap();
    assert!(number(&cover["delta"]) > 0.3);
    assert!(
        folder.json("exploit --against meta --generations 0 --count 100")["inline"]
            .as_str()
            .unwrap()
            .contains("ivy")
    );
    let stages = "abilities.cover.triggers.0.effects.0.stages";
    let tuned = folder.json(&format!(
        "tune --teams meta:ivy,meta:not:ivy --vary {stages}=0..6 --target 35%..65% --count 200"
    ));
    assert!(tuned["verdict"] == "reached" && number(&tuned["values"][0]["new"]) < 6.0);

    let longest = &folder.json("simulate --teams meta,meta --count 20")["examples"][1];
    let replayed = folder.json(longest["command"].as_str().unwrap().trim_start_matches("tiltyard "));
    assert_eq!(items(&replayed["events"]).last().unwrap()["turns"], longest["turns"]);

    folder.write(
        "Teams/meta.json",
        json!({"members": [{"species": "twig", "level": 50, "moves": ["poke"]}]}).to_string(),
    );
    assert!(score("meta,random") < 0.05, "a saved team keeps its name");
}

/// A drain leaves its teams more HP than their wins are worth, and a few teams are in most battles.
#[test]
#[ignore = "it trains a player, and so needs the release build"]
fn no_teams_that_it_shows_beat_it_by_more_than_its_exploitability() {
    let folder = Folder::empty();
    for step in [
        "new . --yes",
        "add move riptide --type brine --power 80 --pp 10 --preset drain",
        "add monster eddy --from sprat --moves riptide,nudge",
    ] {
        assert_eq!(folder.run(step).code, 0, "{step}");
    }
    let mut command = std::process::Command::new(optimised_binary());
    command
        .current_dir(folder.path())
        .args(["meta", "--format", "json"])
        .env("TILTYARD_CACHE_DIR", cache_folder());
    let meta: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    let figures = items(&meta["usage"]).iter().flat_map(|usage| [&usage["with"], &usage["without"]]);
    let best = figures.filter_map(|figures| figures["score"].as_f64()).fold(0.0, f64::max);
    assert!(best < 0.55, "some of its teams score {best}");
    assert!(best - 0.5 < number(&meta["exploitability"]["interval"][1]), "{}", meta["exploitability"]);
}

#[test]
fn a_report_is_the_same_from_the_cache_and_follows_an_edit_of_a_team() {
    let (folder, report) = (planted().on_disk(), "report --ai normal --count 40 --format json");
    let without_cache = || {
        let (cache, mut command) = (Folder::empty(), crate::support::command(folder.path(), report));
        String::from_utf8(command.env("TILTYARD_CACHE_DIR", cache.path()).output().unwrap().stdout).unwrap()
    };
    let write_team = |name: &str, species: &str, own: &str| {
        folder.write(
            &format!("Teams/{name}.json"),
            json!({"members": [{"species": species, "level": 50, "moves": [own]}]}).to_string(),
        );
    };
    write_team("A", "flint", "chip");
    write_team("B", "fern", "frond");
    let first = without_cache();
    (0..2).for_each(|_| assert_eq!(folder.run(report).stdout, first));
    write_team("B", "titan", "nova");
    let second = without_cache();
    assert_ne!(second, first);
    assert_eq!(folder.run(report).stdout, second);
}
