//! Locks, decoys, stored stats, steps of damage and borrowed moves, on the tiny game and under every scheduler.

use serde_json::{Value, json};
use tiltyard_testkit::tiny::Game;

use crate::scripted::{Play, under_every_pair};

/// The hare only pokes and the toad only rests, so `*` plays both under any scheduler.
fn one_sided() -> Game {
    Game::new().set("Teams/A.json", "/members/0", json!({"moves": ["poke"]})).set(
        "Teams/B.json",
        "/members/0",
        json!({"moves": ["rest"]}),
    )
}

fn at_the_start(effects: Value) -> Value {
    json!({"on": "switchIn", "effects": effects})
}

fn begins(game: Game, kind: &str, keys: &[&str], expected: &str) {
    under_every_pair(game, |game, rules| {
        let found = game.play("*", "*").of(kind, keys);
        assert!(found.starts_with(expected), "{rules}: {found}");
    });
}

#[test]
fn a_decoy_takes_whole_hits_until_it_breaks() {
    let game = one_sided()
        .push("Statuses.json", "", json!({"id": "doll", "kind": "volatile", "decoy": true, "counter": 15}))
        .with_trigger("B", at_the_start(json!([{"type": "applyStatus", "status": "doll"}])))
        .poke(json!({"hits": 3, "triggers": [{"on": "hit", "condition": "brokeDecoy", "effects": [{"type": "stopHits"}]}]}));
    under_every_pair(game, |game, rules| {
        let events = game.play("*", "*");
        assert_eq!(events.of("decoy", &["amount", "left"]), "10:5 10:0", "{rules}");
        let first_turn = |kind| events.of(kind, &["turn"]).split(' ').next().map(String::from);
        assert_ne!(first_turn("damage"), first_turn("decoy"), "{rules}");
    });
}

#[test]
fn later_hits_can_repeat_the_first() {
    let game = one_sided().rules(json!({"damage": "move.power * hitIndex"}));
    begins(game.clone().poke(json!({"hits": 2})), "damage", &["amount"], "10 20");
    begins(game.poke(json!({"hits": 2, "repeatsDamage": true})), "damage", &["amount"], "10 10");
}

#[test]
fn steps_run_before_and_after_the_damage_formula() {
    let game = one_sided().rules(json!({
        "beforeDamage": [{"attack": "attack * 3", "defense": "attack / 2"}, {"if": "attack < 30", "attack": 1}],
        "afterDamage": [{"damage": "damage / 8"}, {"if": "damage > 7", "damage": "damage * 2 + lastDamage"}],
    }));
    // 10 × 30 / 5 = 60, and 60 / 8 × 2 = 15.
    begins(game, "damage", &["amount"], "15 30");
}

#[test]
fn a_move_can_have_an_effectiveness_of_its_own() {
    let poke = |keys| one_sided().poke(json!({"type": "sun"})).poke(keys);
    begins(poke(json!({})), "damage", &["amount"], "20");
    begins(poke(json!({"effectiveness": "effectiveness / 4"})), "damage", &["amount"], "5");
    let crash = json!([{"on": "noEffect", "effects": [{"type": "damage", "target": "self", "amount": 7}]}]);
    begins(poke(json!({"effectiveness": 0, "triggers": crash})), "damage", &["monster", "amount"], "A1:7");
}

#[test]
fn a_stored_stat_holds_until_its_stage_changes() {
    let once_at =
        |hp, effect| json!({"on": "damaged", "condition": format!("self.hp == {hp}"), "effects": [effect]});
    let triggers = [
        once_at(90, json!({"type": "setStat", "stat": "guard", "value": "value * 5"})),
        once_at(86, json!({"type": "statStage", "stat": "guard", "stages": 1})),
        json!({"on": "stageChanged", "effects": [{"type": "setStat", "value": "value + 5 * stages"}]}),
        once_at(81, json!({"type": "clearStages"})),
    ];
    begins(one_sided().holding("B", json!({"triggers": triggers})), "damage", &["amount"], "10 2 2 5 10");
}

#[test]
fn an_action_has_an_event_before_it_and_after_it() {
    let triggers = json!([
        {"on": "beforeAct", "limit": 1, "effects": [{"type": "cancelAction"}]},
        {"on": "afterAct", "effects": [{"type": "damage", "amount": 1}]},
    ]);
    begins(
        one_sided().holding("A", json!({"triggers": triggers})),
        "damage",
        &["monster", "amount"],
        "A1:1 B1:10 A1:1",
    );
}

#[test]
fn a_status_can_force_the_move_that_it_keeps_at_no_cost() {
    let lock = json!({"type": "applyStatus", "target": "self", "status": "frenzy", "keepMove": "current"});
    let game = Game::new()
        .push("Statuses.json", "", json!({"id": "frenzy", "kind": "volatile", "forcesMove": true}))
        .poke(json!({"pp": 1, "triggers": [{"on": "hit", "effects": [lock]}]}))
        .set("Teams/B.json", "/members/0", json!({"moves": ["rest"]}));
    under_every_pair(game, |game, rules| {
        let events = game.play("*", "*");
        assert_eq!(events.damage(), ["B1:10"; 10].join(" "), "{rules}");
        assert_eq!(events.of("prompt", &["actor", "moves"]).matches(r#"A1:["poke"]"#).count(), 9, "{rules}");
    });
}

#[test]
fn a_status_can_block_the_move_that_it_keeps() {
    let gag = json!({"on": "damaged", "effects": [{"type": "applyStatus", "target": "other", "status": "gag", "keepMove": "last"}]});
    let game = Game::new()
        .push("Statuses.json", "", json!({"id": "gag", "kind": "debuff", "blockMove": "move.id == keptMove"}))
        .with_trigger("B", gag)
        .set("Teams/B.json", "/members/0", json!({"moves": ["rest"]}));
    under_every_pair(game, |game, rules| assert_eq!(game.play("*", "*").damage(), "B1:10", "{rules}"));
}

#[test]
fn a_team_limit_counts_the_bench() {
    let game = |limit| {
        Game::new()
            .push("Statuses.json", "", json!({"id": "rash", "kind": "major", "teamLimit": limit}))
            .poke(
                json!({"triggers": [{"on": "hit", "effects": [{"type": "applyStatus", "status": "rash"}]}]}),
            )
            .with_bench("B", "hare")
    };
    assert_eq!(game(1).play("poke poke", "rest >B2").of("status", &["monster"]), "B1");
    assert_eq!(game(2).play("poke poke", "rest >B2").of("status", &["monster"]), "B1 B2");
}

#[test]
fn a_faint_can_end_the_turn() {
    let game = |ends: bool| {
        Game::new()
            .rules(json!({"faintEndsTurn": ends}))
            .with_bench("A", "toad")
            .rest_does(json!([{"type": "setHp", "amount": 0}]))
            .with_trigger("B", json!({"on": "turnEnd", "effects": [{"type": "damage", "amount": 1}]}))
    };
    assert_eq!(game(false).play("rest +A2", "rest +B1").of("move", &["monster"]), "A1 B1");
    assert_eq!(game(true).play("rest +A2", "rest").of("move", &["monster"]), "A1");
    assert_eq!(game(true).play("rest +A2", "rest").damage(), "A1:100 B1:1");
}

#[test]
fn a_chosen_move_is_hidden_until_everyone_has_chosen() {
    let game = Game::new().poke(json!({
        "power": "target.chosenMove == 'rest' ? 30 : target.lastMove == 'rest' ? 20 : 10",
        "requires": "target.chosenMove == '' || target.acted || self.acted",
    }));
    assert_eq!(game.play("poke rest poke", "rest rest poke").damage(), "B1:30 B1:20 A1:10");
}

#[test]
fn a_monster_gets_its_own_form_and_moves_back_on_leaving() {
    let borrow = |id, effect| json!({"id": id, "category": "trick", "pp": 3, "triggers": [{"on": "hit", "effects": [effect]}]});
    let game = Game::new()
        .push("Moves.json", "", borrow("ape", json!({"type": "copyMove", "pick": "last"})))
        .push("Moves.json", "", borrow("morph", json!({"type": "transform", "pp": 1})))
        .set("Bakemons.json", "/0", json!({"moves": ["poke", "rest", "ape", "morph"]}))
        .set("Bakemons.json", "/1", json!({"baseStats": {"hp": 100, "might": 30, "guard": 10, "spe": 10}}))
        .set("Teams/A.json", "/members/0", json!({"moves": ["ape", "morph"]}))
        .with_bench("A", "toad");
    let events = game.play("ape ape morph poke >A2 >A1 ape", "rest rest rest rest rest rest rest");
    assert_eq!(events.damage(), "B1:30");
    let offers = events.of("prompt", &["actor", "moves"]);
    let offers: Vec<_> = offers.split(' ').filter_map(|offer| offer.strip_prefix("A1:")).collect();
    let [own, aped, morphed] = [r#"["ape","morph"]"#, r#"["rest","morph"]"#, r#"["poke","rest"]"#];
    assert_eq!(offers, [own, own, aped, morphed, morphed, own]);
}

#[test]
fn a_called_move_charges() {
    let game = Game::new()
        .poke(json!({"charge": {}}))
        .set("Moves.json", "/1", json!({"flags": ["plain"]}))
        .rest_does(json!([{"type": "callMove", "target": "enemies", "pick": "any", "except": "plain"}]))
        .set("Teams/A.json", "/members/0", json!({"moves": ["rest"]}));
    under_every_pair(game, |game, rules| {
        let events = game.play("*", "*");
        assert!(events.of("charge", &["monster", "move"]).starts_with("A1:poke"), "{rules}");
        assert!(events.damage().starts_with("B1:10"), "{rules}");
    });
}
