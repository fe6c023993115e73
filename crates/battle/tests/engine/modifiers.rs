//! Native triggers that change a value, keep something off, or act on PP and types.

use serde_json::{Value, json};
use tiltyard_testkit::tiny::Game;

use crate::scripted::Play;

fn setting(event: &str, value: &str) -> Value {
    json!({"on": event, "effects": [{"type": "modifyValue", "value": value}]})
}

fn doing(event: &str, effect: &str) -> Value {
    json!({"on": event, "effects": [{"type": effect}]})
}

/// `rest` gives its user a status that costs 8 HP a turn.
fn sickly() -> Game {
    let tick = json!({"on": "turnEnd", "effects": [{"type": "damage", "amount": 8}]});
    Game::new()
        .push("Statuses.json", "", json!({"id": "ill", "kind": "volatile", "triggers": [tick]}))
        .rest_does(json!([{"type": "applyStatus", "status": "ill"}]))
}

#[test]
fn priority_can_depend_on_the_battle() {
    let game = Game::new().with_trigger("B", setting("modifyPriority", "self.hp < 100 ? value + 1 : value"));
    assert_eq!(game.play("poke poke", "poke poke").of("move", &["monster"]), "A1 B1 B1 A1");
}

#[test]
fn the_one_aimed_at_has_the_last_word_on_hits_and_crits() {
    let blind = Game::new().with_trigger("A", setting("modifyHitChance", "0"));
    assert_eq!(blind.play("poke", "rest").damage(), "");
    assert_eq!(
        blind.with_trigger("B", setting("modifyHitChanceTaken", "1")).play("poke", "rest").damage(),
        "B1:10"
    );
    let keen =
        Game::new().rules(json!({"critMultiplier": 3})).with_trigger("A", setting("modifyCritChance", "1"));
    assert_eq!(keen.play("poke", "rest").damage(), "B1:30");
    assert_eq!(
        keen.with_trigger("B", setting("modifyCritChanceTaken", "0")).play("poke", "rest").damage(),
        "B1:10"
    );
}

#[test]
fn healing_and_stages_can_be_scaled_or_reversed() {
    let game = |value| {
        Game::new()
            .rest_does(json!([{"type": "heal", "amount": 4}]))
            .with_trigger("B", setting("modifyHealing", value))
    };
    assert_eq!(game("value * 2").play("poke", "rest").of("heal", &["amount"]), "8");
    assert_eq!(game("-value").play("poke", "rest").damage(), "B1:10 B1:4");
    let game = Game::new()
        .rest_does(json!([{"type": "statStage", "stat": "might", "stages": 2}]))
        .with_trigger("B", setting("modifyStages", "-value"));
    assert_eq!(game.play("rest", "rest").of("stage", &["monster", "change"]), "A1:2 B1:-2");
}

#[test]
fn a_status_can_be_prevented_doubled_or_inverted() {
    assert_eq!(
        sickly().with_trigger("B", doing("beforeStatus", "prevent")).play("rest", "rest").damage(),
        "A1:8"
    );
    assert_eq!(
        sickly().with_trigger("B", setting("modifyStatusEffects", "2")).play("rest", "rest").damage(),
        "A1:8 B1:16"
    );
    let events = sickly().with_trigger("B", setting("modifyStatusEffects", "-1")).play("poke", "rest");
    assert_eq!((&*events.damage(), &*events.of("heal", &["amount"])), ("B1:10", "8"));
}

#[test]
fn a_move_can_be_prevented_or_reflected_but_not_back_again() {
    assert_eq!(Game::new().with_trigger("B", doing("targeted", "prevent")).play("poke", "rest").damage(), "");
    let mirrors = Game::new()
        .with_trigger("A", doing("targeted", "reflectMove"))
        .with_trigger("B", doing("targeted", "reflectMove"));
    let events = mirrors.play("poke", "rest");
    assert_eq!((&*events.damage(), &*events.of("reflect", &["monster"])), ("A1:10", "B1"));
}

#[test]
fn pp_stays_between_none_and_its_full_count() {
    let game = |amount: i32| {
        Game::new()
            .poke(json!({"pp": 5}))
            .rest_does(json!([{"type": "changePp", "target": "enemies", "amount": amount, "which": "last"}]))
    };
    assert_eq!(game(-9).play("poke", "rest").of("pp", &["monster", "move", "change"]), "A1:poke:-4");
    assert_eq!(game(9).play("poke", "rest").of("pp", &["change"]), "1");
}

#[test]
fn a_changed_type_lasts_until_the_monster_leaves() {
    let game = Game::new()
        .poke(json!({"type": "sun"}))
        .rest_does(json!([{"type": "changeType", "into": "sun"}]))
        .with_bench("B", "hare");
    assert_eq!(game.play("poke poke poke poke", "rest rest >B2 >B1").damage(), "B1:20 B1:10 B2:10 B1:20");
}

#[test]
fn damage_taken_is_that_of_this_turn() {
    let game = Game::new().rest_does(
        json!([{"type": "damage", "target": "enemies", "amount": "damageTaken(self, 'blow') * 2"}]),
    );
    assert_eq!(game.play("poke rest poke", "rest rest rest").damage(), "B1:10 A1:20 B1:10 A1:20");
}

#[test]
fn a_drain_is_heard_by_its_victim() {
    let drain = json!({"on": "hit", "effects": [{"type": "drainHp", "amount": "damage / 2"}]});
    let game =
        Game::new().poke(json!({"triggers": [drain]})).with_trigger("A", setting("drained", "value - 3"));
    assert_eq!(game.play("poke", "poke").of("heal", &["monster", "amount"]), "B1:2");
}

#[test]
fn the_last_blow_may_still_cost_its_user() {
    let recoil = json!({"on": "hit", "effects": [{"type": "damage", "target": "self", "amount": "damage"}]});
    let game = Game::new().poke(json!({"power": 100, "triggers": [recoil]}));
    assert_eq!(game.play("poke", "rest").damage(), "B1:100");
    assert_eq!(game.rules(json!({"finishLastMove": true})).play("poke", "rest").damage(), "B1:100 A1:100");
}
