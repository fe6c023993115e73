//! Runs through a campaign: what carries over, what happens between encounters, and the commands that take one.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::encounters::{against, of_kind, with_potions};
use crate::support::{Folder, Game, Running, items, member, number, run};

const EXAMPLE: &str = "setups/saltmarrow";

/// The hare meets so many toads in turn. Under `first-usable` each takes three turns, and 20 of the hare's 100 HP.
fn cave(game: Game, toads: usize, keys: Value) -> Game {
    let mut game = game;
    let campaign = json!({ "version": 1, "party": "A", "encounters": vec![json!({ "team": "B" }); toads] });
    game.0.insert("Campaigns/Cave.json".into(), campaign);
    game.set("Campaigns/Cave.json", "", keys)
}

fn toads() -> Game {
    against(30, json!({}))
}

/// The state as each encounter begins.
fn before_each(game: &Game, ai: &str) -> Vec<Value> {
    let log = game.on_disk().json(&format!("battle --campaign Cave --ai {ai}"));
    of_kind(items(&log["events"]), "encounter").into_iter().map(|event| event["state"].clone()).collect()
}

fn each(game: &Game, ai: &str, pointer: &str) -> Value {
    before_each(game, ai).iter().map(|state| state.pointer(pointer).cloned().unwrap_or_default()).collect()
}

fn hp(game: &Game) -> Value {
    each(game, "first-usable", "/monsters/A1/hp")
}

fn kinds(runs: &Value) -> Vec<&str> {
    items(&runs["findings"]).iter().map(|finding| finding["kind"].as_str().unwrap()).collect()
}

#[test]
fn wounds_carry_over_unless_the_campaign_says_otherwise() {
    assert_eq!(hp(&cave(toads(), 7, json!({}))), json!([100, 80, 60, 40, 20]));
    assert_eq!(hp(&cave(toads(), 3, json!({ "carry": { "hp": false } }))), json!([100, 100, 100]));
}

#[test]
fn a_rest_gives_back_a_share_and_a_step_may_have_its_own() {
    let game = cave(toads(), 4, json!({ "between": { "rest": { "hp": 5 } } }));
    let game =
        game.set("Campaigns/Cave.json", "/encounters/1", json!({ "after": { "rest": { "hp": 100 } } }));
    assert_eq!(hp(&game), json!([100, 85, 100, 85]));
}

#[test]
fn the_fallen_stay_down_until_a_rest_revives_them() {
    let pair = || against(120, json!({})).with_bench("A", "hare");
    assert_eq!(hp(&cave(pair(), 2, json!({}))), json!([100, 0]));
    assert_eq!(hp(&cave(pair(), 2, json!({ "carry": { "fainting": false } }))), json!([100, 1]));
    assert_eq!(hp(&cave(pair(), 2, json!({ "between": { "rest": { "revive": 30 } } }))), json!([100, 30]));
}

#[test]
fn a_level_gives_the_hp_that_it_adds() {
    let game = toads().rules(json!({ "statFormulas": { "hp": "2 * level", "default": "base" } }));
    assert_eq!(hp(&cave(game, 3, json!({ "between": { "levels": 5 } }))), json!([100, 90, 80]));
}

#[test]
fn a_resource_that_starts_full_carries_over_and_another_does_not() {
    let resources = json!([{ "id": "mp", "max": 20 }, { "id": "rage", "max": 20, "start": 10 }]);
    let game =
        toads().rules(json!({ "resources": resources })).poke(json!({ "cost": { "mp": 2, "rage": 1 } }));
    let left = each(&cave(game, 3, json!({})), "first-usable", "/monsters/A1/resources");
    assert_eq!(left, json!([{ "mp": 20, "rage": 10 }, { "mp": 14, "rage": 10 }, { "mp": 8, "rage": 10 }]));
}

#[test]
fn only_the_statuses_that_are_named_carry_over_and_a_rest_may_cure_them() {
    let sting = json!([{ "on": "hit", "effects": [{ "type": "applyStatus", "target": "target", "status": "sore" }] }]);
    let game = || {
        toads()
            .push("Statuses.json", "", json!({ "id": "sore", "kind": "major" }))
            .poke(json!({ "triggers": sting }))
    };
    let sore = |keys| each(&cave(game(), 2, keys), "first-usable", "/monsters/A1/statuses/sore")[1].clone();
    assert_eq!(sore(json!({})), Value::Null);
    assert_eq!(sore(json!({ "carry": { "statuses": ["sore"] } })), json!(1));
    assert_eq!(
        sore(json!({ "carry": { "statuses": true }, "between": { "rest": { "cure": true } } })),
        Value::Null
    );
}

#[test]
fn a_camp_follows_its_list_and_takes_from_the_bag() {
    let keys = json!({ "between": { "list": "Camp", "rewards": { "potion": 1 } } });
    let mut game = cave(with_potions(toads(), 0), 4, keys);
    let rule = json!({ "if": "target.hp < 70", "move": "potion" });
    game.0.insert("PriorityLists/Camp.json".into(), json!({ "version": 1, "rules": [rule] }));
    assert_eq!(hp(&game), json!([100, 80, 85, 90]));
    assert_eq!(each(&game, "first-usable", "/bags/A/potion"), json!([0, 1, 1, 1]));
}

#[test]
fn a_table_is_drawn_by_its_weights() {
    let table = json!([{ "oneOf": [{ "team": "B", "weight": 3 }, { "team": "Giant" }] }]);
    let mut game = cave(toads(), 1, json!({ "encounters": table }));
    game.0.insert("Teams/Giant.json".into(), json!({ "members": [member("toad"), member("toad")] }));
    let runs = game.on_disk().json("campaign --ai first-usable --count 4000");
    assert!((number(&runs["clear_rate"]["value"]) - 0.75).abs() < 0.025, "{}", runs["clear_rate"]);
    assert_eq!(runs["encounters"][0]["teams"][1]["loss_rate"]["value"], 1.0);
}

#[test]
fn a_run_that_is_counted_is_the_run_that_is_watched() {
    let folder = Folder::copy_of(EXAMPLE);
    assert_eq!(folder.run("simulate --campaign Descent --ai normal --count 6 --out runs.csv").code, 0);
    for (index, row) in folder.read("runs.csv").lines().skip(1).enumerate() {
        let log =
            folder.json(&format!("battle --campaign Descent --ai normal --index {index} --log run.json"));
        let (events, cells): (_, Vec<_>) = (items(&log["events"]), row.split(',').collect());
        let end = events.last().unwrap();
        let watched = [
            end["winner"].as_str().unwrap().to_lowercase(),
            end["turns"].to_string(),
            of_kind(events, "encounter").len().to_string(),
        ];
        assert_eq!(watched, [cells[5], cells[6], cells[8]]);
        assert_eq!(folder.run("replay run.json --verify").code, 0);
    }
}

#[test]
fn the_study_is_written_up() {
    assert_snapshot!(run(&format!("campaign {EXAMPLE} --ai normal --count 60 --level 7")).all());
}

#[test]
fn it_finds_a_spike_an_idle_encounter_and_a_bag_that_is_too_full() {
    let mut game = cave(with_potions(against(10, json!({})), 0), 3, json!({}));
    let gamble = json!({ "species": "toad", "level": 50, "moves": ["doom"], "stats": { "hp": 20 } });
    game.0.insert("Teams/Doom.json".into(), json!({ "members": [gamble], "encounter": {} }));
    let game = game
        .push("Moves.json", "", json!({ "id": "doom", "category": "blow", "power": 100, "accuracy": 40 }))
        .rules(json!({ "resources": [{ "id": "mp", "max": 90 }] }))
        .poke(json!({ "cost": { "mp": 1 } }))
        .set("Campaigns/Cave.json", "/encounters/1", json!({ "team": "Doom" }));
    let runs = game.on_disk().json("campaign --ai normal --count 400");
    let found: Vec<_> = items(&runs["findings"]).iter().filter(|own| own["part"].is_null()).collect();
    let wanted = json!([
        { "kind": "never_threatens", "encounter": 1 },
        { "kind": "spike", "encounter": 2 },
        { "kind": "never_threatens", "encounter": 3 },
        { "kind": "never_short", "supply": "resources.mp" },
    ]);
    assert_eq!(json!(found), wanted);
    assert_eq!(runs["encounters"][1]["causes"][0]["move"], "doom");
}

#[test]
fn it_finds_the_move_that_makes_a_run_trivial_and_the_level_that_is_needed() {
    let game = against(500, json!({})).set("Teams/B.json", "/members/0", json!({ "moves": ["poke"] }));
    let game = game
        .rules(json!({ "statFormulas": { "hp": "level", "default": "base" } }))
        .poke(json!({ "power": 20 }));
    let game = game.set("Moves.json", "/1", json!({ "category": "blow", "power": 170, "target": "enemy" }));
    let runs = cave(game, 1, json!({})).on_disk().json("campaign --ai normal --count 200");
    assert_eq!((kinds(&runs)[0], &runs["findings"][0]["part"]["id"]), ("one_move", &json!("rest")));
    // It takes two blows of 20 before its third lands.
    assert_eq!(runs["skill"][1]["level_needed"], 41);
}

#[test]
fn the_expert_saves_what_the_last_encounter_needs() {
    let game = cave(against(20, json!({})), 3, json!({}));
    let mut game = game
        .set("Moves.json", "/1", json!({ "category": "blow", "power": 200, "target": "enemy", "pp": 1 }))
        .set("Teams/B.json", "/members/0", json!({ "moves": ["poke"] }))
        .set("Campaigns/Cave.json", "/encounters/2", json!({ "team": "Giant" }));
    let giant =
        json!({ "species": "toad", "level": 50, "moves": ["poke"], "stats": { "hp": 200, "might": 60 } });
    game.0.insert("Teams/Giant.json".into(), json!({ "members": [giant], "encounter": {} }));
    let folder = game.on_disk();
    let score =
        |ai| number(&folder.json(&format!("simulate --campaign Cave --ai {ai} --count 100"))["score"]);
    assert!(score("hard") < 0.1 && score("expert") > 0.9);
}

#[test]
fn shards_and_threads_change_nothing() {
    let (folder, study) = (Folder::copy_of(EXAMPLE), "campaign --ai easy --count 12 --level 12");
    for shard in 1..=2 {
        assert_eq!(folder.run(&format!("{study} --shard {shard}/2 --out {shard}.json")).code, 0);
    }
    assert_eq!(folder.json("merge 1.json 2.json"), folder.json(&format!("{study} --threads 1")));
}

#[test]
fn tune_and_sweep_take_a_campaign() {
    let folder = cave(toads(), 3, json!({})).on_disk();
    let vary = "--campaign Cave --ai first-usable --count 4 --vary teams.B.members.0.stats.hp=30..60:10";
    let points = folder.json(&format!("sweep {vary}"))["points"].clone();
    assert_eq!(
        items(&points).iter().map(|point| number(&point["score"])).collect::<Vec<_>>(),
        [1.0, 1.0, 0.0, 0.0]
    );
    let tuned = folder.json(&format!("tune {vary} --target '<10%' --count 200"));
    assert_eq!(tuned["values"][0]["new"], 50);
}

#[test]
fn a_gate_sees_every_edit_of_a_campaign_whatever_teams_are_named() {
    let folder = cave(with_potions(toads(), 0), 5, json!({ "between": { "rest": { "hp": 10 } } })).on_disk();
    for edit in [
        "campaigns.Cave.between.rest.hp=0",
        "teams.B.members.0.stats.hp=60",
        "bakemons.toad.baseStats.might=30",
    ] {
        for teams in ["", "--teams A"] {
            let ran =
                folder.run(&format!("diff --ai first-usable --count 200 --fail-over 5 --set {edit} {teams}"));
            assert!(
                ran.code == 1 && ran.stdout.contains("A in the campaign Cave"),
                "{edit} {teams}: {}",
                ran.all()
            );
        }
    }
}

#[test]
fn expectations_and_goldens_hold_a_campaign() {
    let tests = json!({
        "expectations": [{ "name": "it is cleared", "campaign": "Cave", "ai": "first-usable", "score": ">80%" }],
        "goldens": [{ "name": "a run", "campaign": "Cave", "ai": "first-usable", "count": 2, "logs": [0] }],
    });
    let folder = cave(toads(), 2, json!({})).with_tests(tests).on_disk();
    assert_eq!(folder.run("test --update").code, 0);
    assert_snapshot!(folder.read("Tests/Goldens/a-run.golden"));
    assert_eq!(folder.run("set teams.B.members.0.stats.hp=90").code, 0);
    let ran = folder.run("test");
    assert!(ran.stdout.contains("0 passed; 2 failed") && ran.stdout.contains("`enemies.B`"), "{}", ran.all());
}

#[test]
fn mistakes_in_campaigns_are_explained() {
    let steps = json!([{ "team": "Bee" }, {}, { "team": "B", "after": { "rewards": { "poke": 1 } } }, { "team": "B" }]);
    let game = cave(against(30, json!({ "win": "B3.fainted" })), 1, json!({ "encounters": steps }));
    assert_snapshot!(
        game.set("Teams/A.json", "/members/0", json!({ "stats": { "hp": 5 } })).on_disk().run("check").all()
    );
}

#[test]
fn renames_and_removals_reach_campaigns() {
    let folder = Folder::copy_of(EXAMPLE);
    std::fs::remove_dir_all(folder.path().join("Tests")).unwrap();
    for edit in [
        "rename team Mother Boss",
        "rename move potion salve",
        "rename campaign Descent Down",
        "remove team Crabs --uses",
        "remove team Rats --uses",
        "check",
    ] {
        let ran = folder.run(edit);
        assert_eq!(ran.code, 0, "{edit}: {}", ran.all());
    }
    assert_snapshot!(folder.run("show campaign").all() + &folder.run("show team Boss").stdout);
}

#[test]
fn a_person_can_play_through_one() {
    let folder =
        cave(with_potions(against(10, json!({})), 1), 2, json!({ "between": { "use": true } })).on_disk();
    let ran = folder.run_with_input(
        "play --campaign Cave --ai first-usable --seed 1",
        "rest\npoke\npotion\npoke\nquit\n",
    );
    assert_snapshot!(ran.all());
}

#[test]
fn coverage_runs_the_campaigns() {
    let coverage = Folder::copy_of(EXAMPLE).played_by_normal().json("coverage --count 20");
    let rules = items(&coverage["mechanisms"]).iter().filter(|own| own["kind"] == "rule");
    assert!(
        rules.clone().count() > 3 && rules.clone().all(|rule| number(&rule["runs"]) > 0.0),
        "{:?}",
        rules.collect::<Vec<_>>()
    );
}

#[test]
fn the_template_checks_clean_and_passes_its_tests() {
    let folder = Folder::empty();
    assert_eq!(folder.run("new . --template dungeon --yes").code, 0);
    assert_eq!((folder.findings(""), folder.run("test").code), (Vec::new(), 0));
}
