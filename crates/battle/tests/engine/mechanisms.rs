//! Resources, terms and the order of triggers, each worked out by hand on the tiny game.

use serde_json::{Value, json};
use tiltyard_testkit::tiny::Game;

use crate::scripted::Play;

fn with_mana(resource: Value) -> Game {
    Game::new()
        .rules(json!({"resources": [{"id": "mana", "max": 10}]}))
        .set("Rules.json", "/resources/0", resource)
        .poke(json!({"cost": {"mana": 4}}))
}

#[test]
fn a_move_takes_its_cost() {
    assert_eq!(
        with_mana(json!({})).play("poke poke", "rest rest").of("resource", &["monster", "amount"]),
        "A1:6 A1:2"
    );
}

#[test]
fn an_overdrawn_move_strikes_before_its_user_faints() {
    let events =
        with_mana(json!({"overdraw": true, "atZero": "faint"})).play("poke poke poke", "rest rest rest");
    assert_eq!(events.damage(), "B1:10 B1:10 B1:10");
    assert_eq!(events.of("faint", &["monster"]), "A1");
}

#[test]
fn a_streak_ends_with_another_move() {
    let game = with_mana(json!({"max": 100, "cost": "move.mana * (1 + move.streak)"}));
    let events = game.play("poke poke poke rest poke", "rest rest rest rest rest");
    assert_eq!(events.of("resource", &["change"]), "-4 -8 -12 -4");
}

#[test]
fn terms_add_up_or_multiply() {
    let game = Game::new()
        .rules(json!({
            "terms": [{"id": "bonus"}, {"id": "scale", "combine": "product"}],
            "formulas": [{"id": "twice", "parameters": ["it"], "formula": "2 * it"}],
            "damage": "(move.power + twice(user.bonus + move.bonus)) * target.scale"
        }))
        .poke(json!({"terms": {"bonus": 1}}))
        .holding("A", json!({"terms": {"bonus": "self.hp == 100 ? 4 : 0", "scale": 0.5}}));
    assert_eq!(game.play("poke poke", "poke rest").damage(), "B1:20 A1:6 B1:12");
}

#[test]
fn triggers_run_in_their_order_across_monsters() {
    let sting = |order, amount| json!({"on": "turnEnd", "order": order, "effects": [{"type": "damage", "target": "self", "amount": amount}]});
    let game = Game::new()
        .holding("A", json!({"triggers": [sting(3, 3), sting(1, 1)]}))
        .with_trigger("B", sting(2, 2));
    assert_eq!(game.play("rest", "rest").damage(), "A1:1 B1:2 A1:3");
}
