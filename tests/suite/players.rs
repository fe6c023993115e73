//! What `hard` and `search` can do that `normal` cannot, and what they may not know.

use serde_json::json;

use crate::support::{Events, Game, Running, items, number, run};

fn score(game: &Game, ai: &str, count: u32) -> f64 {
    number(&game.on_disk().json(&format!("simulate --teams A,B --ai {ai} --count {count}"))["score"])
}

fn watch(game: &Game, ai: &str, seed: u32) -> Events {
    let log = game.on_disk().json(&format!("battle --teams A,B --ai {ai} --seed {seed}"));
    Events(items(&log["events"]).to_vec())
}

/// Team A leads with a toad, which cannot touch the newt's sun, and has a hare on its bench that can.
fn outmatched() -> Game {
    Game::new()
        .rules(json!({"switching": true}))
        .push("Moves.json", "", json!({"id": "splat", "type": "mud", "category": "blow", "power": 30}))
        .poke(json!({"type": "sun", "power": 15}))
        .set("Bakemons.json", "/1", json!({"moves": ["splat"]}))
        .set("Teams/A.json", "", json!({"members": [{"species": "toad", "level": 50, "moves": ["splat"]}]}))
        .with_bench("A", "hare")
        .push("Bakemons.json", "", json!({"id": "newt", "types": ["sun"], "baseStats": {"hp": 100, "might": 10, "guard": 5, "spe": 15}, "moves": ["poke"]}))
        .set("Teams/B.json", "", json!({"members": [{"species": "newt", "level": 50, "moves": ["poke"]}]}))
}

#[test]
fn hard_leaves_a_lost_duel_and_normal_stays() {
    let leaves = |ai| {
        (1..=5)
            .filter(|&seed| watch(&outmatched(), ai, seed).of("prompt", &["choice"]).contains("switch"))
            .count()
    };
    assert_eq!(leaves("normal"), 0);
    assert!(leaves("hard,normal") >= 3);
}

#[test]
fn search_finds_a_plan_that_pays_only_later() {
    // The fuse does nothing that can be priced, and then wins the battle as it ends.
    let game = Game::new()
        .push(
            "Statuses.json",
            "",
            json!({"id": "fuse", "kind": "debuff", "duration": 2, "stacking": "ignore", "triggers": [
            {"on": "statusRemoved", "effects": [{"type": "damage", "target": "enemies", "amount": 100}]}]}),
        )
        .rest_does(json!([{"type": "applyStatus", "target": "self", "status": "fuse"}]))
        .set("Bakemons.json", "/1", json!({"baseStats": {"hp": 100, "might": 15, "guard": 10, "spe": 10}}));
    assert_eq!(score(&game, "hard", 4), 0.0);
    assert_eq!(score(&game, "search:60,hard", 4), 1.0);
}

#[test]
fn search_cannot_see_the_dice() {
    // A gamble wins at once 30% of the time, and otherwise loses. Playing safe is a draw.
    let gamble = json!([{"type": "damage", "target": "enemies", "amount": "chance(30) ? 100 : 0"}, {"type": "damage", "target": "self", "amount": "enemies > 0 ? 100 : 0"}]);
    let game = Game::new().poke(json!({"power": 1})).rest_does(gamble).rules(json!({"turnLimit": 4}));
    let summary = game
        .set("Teams/B.json", "/members/0", json!({"moves": ["poke"]}))
        .on_disk()
        .json("simulate --teams A,B --ai search:400,easy --count 20");
    assert_eq!(summary["draws"], 20);
}

#[test]
fn search_cannot_see_the_other_sides_pending_choice() {
    // Whatever the first side has just chosen, the second side's first choice on one seed is the same.
    let game =
        Game::new().rest_does(json!([{"type": "damage", "target": "enemies", "amount": "randint(0, 21)"}]));
    let openings = |ai| {
        let firsts = (1..=6).map(|seed| {
            watch(&game, ai, seed)
                .of("move", &["move"])
                .split(' ')
                .take(2)
                .map(String::from)
                .collect::<Vec<_>>()
        });
        firsts.map(|moves| (moves[0].clone(), moves[1].clone())).unzip::<_, _, Vec<_>, Vec<_>>()
    };
    let (steady, random) = (openings("first-usable,search:30"), openings("easy,search:30"));
    assert_ne!(steady.0, random.0);
    assert_eq!(steady.1, random.1);
}

#[test]
fn search_plays_every_turn_system_the_same_on_any_threads() {
    for game in ["lanternfen", "clockspire", "bricabrac", "bbp", "tidewrack"] {
        let [one, two] = [1, 2].map(|threads| {
            run(&format!(
                "simulate setups/{game} --ai search:3,easy --count 4 --threads {threads} --format json"
            ))
            .json()
        });
        assert_eq!(one, two);
        assert!(number(&one["score"]) >= 0.5, "{game}");
    }
}

#[test]
fn a_budget_that_is_no_count_is_refused() {
    for ai in ["search:0", "search:many", "search:", "hard:5"] {
        let ran = run(&format!("simulate setups/lanternfen --ai {ai}"));
        assert!(ran.code == 2 && ran.stderr.contains("search"), "{}", ran.all());
    }
}
