//! The rules of a battle, each worked out by hand on the tiny game.

use serde_json::{Value, json};
use tiltyard_testkit::tiny::Game;

use crate::scripted::Play;

fn action_bar() -> Game {
    Game::new().rules(json!({"turnSystem": "action_bar"}))
}

fn doubles() -> Game {
    Game::new().rules(json!({"team": {"active": 2}})).with_bench("A", "toad").with_bench("B", "toad")
}

fn on(event: &str, effects: Value) -> Value {
    json!({"on": event, "effects": effects})
}

#[test]
fn switches_go_first_then_priority_then_speed() {
    assert_eq!(Game::new().play("poke", "poke").damage(), "B1:10 A1:10");
    let eager = Game::new().set("Moves.json", "/1", json!({"priority": 1}));
    assert_eq!(eager.play("poke", "rest").of("move", &["monster"]), "B1 A1");
    assert_eq!(Game::new().with_bench("B", "hare").play("poke", ">B2").damage(), "B2:10");
}

#[test]
fn a_field_can_reverse_speed_and_replace_the_damage_formula() {
    let game = Game::new()
        .push("Fields.json", "", json!({"id": "odd", "rules": {"reverseSpeed": true, "damage": "turnsLeft"}}))
        .rules(json!({"startFields": [{"field": "odd", "duration": 2}]}));
    assert_eq!(game.play("poke poke poke", "poke poke poke").damage(), "A1:2 B1:2 A1:1 B1:1 B1:10 A1:10");
}

#[test]
fn the_chart_stages_and_modifiers_multiply() {
    assert_eq!(Game::new().poke(json!({"type": "sun"})).play("poke", "rest").damage(), "B1:20");
    assert_eq!(Game::new().poke(json!({"type": "mud"})).play("rest", "poke").damage(), "");
    let game = Game::new()
        .rest_does(json!([{"type": "statStage", "stat": "might", "stages": 2}]))
        .holding("A", json!({"statModifiers": {"might": "self.hp < 100 ? 3 : 1"}}));
    assert_eq!(game.play("rest poke poke", "rest poke rest").damage(), "B1:20 A1:20 B1:60");
}

#[test]
fn damage_modifiers_see_what_is_pending() {
    let game = Game::new()
        .poke(json!({"power": 70}))
        .with_trigger("A", on("modifyDamageDealt", json!([{"type": "multiplyDamage", "value": 2}])))
        .with_trigger(
            "B",
            json!({"on": "modifyDamageTaken", "condition": "damage >= self.hp", "limit": 1,
            "effects": [{"type": "multiplyDamage", "value": "(self.hp - 1) / damage"}]}),
        );
    assert_eq!(game.play("poke poke", "rest rest").damage(), "B1:99 B1:1");
}

#[test]
fn hits_have_their_own_power_crit_and_type() {
    let game = Game::new().poke(json!({"power": "10 * hitIndex", "hits": 3})).rules(json!({
        "critChance": 1, "critMultiplier": 2,
        "hitTypes": [{"id": "graze", "chance": "hitIndex == 2 ? 100 : 0", "multiplier": 0.5, "cancelsCrit": true}]
    }));
    assert_eq!(game.play("poke", "rest").damage(), "B1:20 B1:10 B1:60");
}

#[test]
fn a_shield_takes_damage_first_but_not_from_set_hp() {
    let game =
        Game::new().rest_does(json!([{"type": "shield", "amount": 4}, {"type": "setHp", "amount": 90}]));
    assert_eq!(game.play("rest", "poke").of("damage", &["amount", "absorbed"]), "10:0 6:4");
}

#[test]
fn a_status_lasts_for_its_holders_actions_whoever_was_faster() {
    let game = Game::new()
        .push(
            "Statuses.json",
            "",
            json!({"id": "doze", "kind": "volatile", "duration": 1,
            "triggers": [on("beforeMove", json!([{"type": "cancelAction"}]))]}),
        )
        .rest_does(json!([{"type": "applyStatus", "target": "enemies", "status": "doze"}]));
    assert_eq!(game.play("rest poke", "poke poke").of("cancel", &["turn", "monster"]), "1:B1");
    assert_eq!(game.play("poke poke poke", "rest poke poke").of("cancel", &["turn", "monster"]), "2:A1");
}

#[test]
fn statuses_stack_to_their_cap_and_only_a_major_one_survives_the_bench() {
    let tick = |amount| [on("turnEnd", json!([{"type": "damage", "amount": amount}]))];
    let game = Game::new()
        .push("Statuses.json", "", json!({"id": "rot", "kind": "debuff", "stacking": "stack", "maxStacks": 3, "triggers": tick("stacks")}))
        .push("Statuses.json", "", json!({"id": "curse", "kind": "major", "triggers": tick("7")}))
        .rest_does(json!([{"type": "applyStatus", "status": "rot", "stacks": 2}, {"type": "applyStatus", "status": "curse"}]))
        .poke(json!({"power": 0}))
        .with_bench("A", "toad");
    assert_eq!(game.play("rest rest >A2 >A1", "poke poke poke poke").damage(), "A1:2 A1:7 A1:3 A1:7 A1:7");
}

#[test]
fn pp_and_cooldowns_limit_the_moves_on_offer() {
    let game = Game::new().rules(json!({"cooldowns": true})).poke(json!({"pp": 2, "cooldown": 1}));
    let events = game.play("poke rest poke rest rest", "rest rest rest rest rest");
    let offered = events
        .0
        .iter()
        .filter(|event| event["event"] == "prompt" && event["side"] == "A")
        .map(|event| event["moves"].as_array().unwrap().len());
    assert_eq!(offered.collect::<Vec<_>>(), [2, 1, 2, 1, 1]);
}

#[test]
fn a_monster_without_moves_uses_the_fallback_or_waits() {
    let spent =
        Game::new().poke(json!({"pp": 1})).set("Teams/A.json", "/members/0", json!({"moves": ["poke"]}));
    assert_eq!(spent.play("poke -", "rest rest").of("wait", &["monster"]), "A1");
    let flailing = spent
        .push("Moves.json", "", json!({"id": "flail", "category": "blow", "power": 3}))
        .rules(json!({"fallbackMove": "flail"}));
    assert_eq!(flailing.play("poke flail", "rest rest").damage(), "B1:10 B1:3");
    // With nobody to aim it at the fallback is not offered, but a pass still uses it.
    let lonely = flailing.set("Moves.json", "/2", json!({"target": "ally"}));
    assert_eq!(lonely.play("poke -", "rest rest").of("move", &["move"]), "poke rest flail rest");
}

#[test]
fn a_charge_skips_a_choice_and_can_be_out_of_reach() {
    let game = Game::new().set(
        "Moves.json",
        "/1",
        json!({"category": "blow", "power": 30, "target": "enemy", "charge": {"invulnerable": true}}),
    );
    let events = game.play("rest", "poke poke");
    assert_eq!((events.of("miss", &["turn"]), events.damage()), ("1".into(), "B1:30 A1:10".into()));
}

#[test]
fn an_area_move_counts_only_the_targets_left_after_before_move() {
    let game = doubles()
        .rules(json!({"damage": "move.power * effectiveness * crit / targets"}))
        .poke(json!({"target": "allEnemies"}));
    assert_eq!(game.play("poke rest", "rest rest").damage(), "B1:5 B2:5");
    let game = game
        .with_trigger("A", on("beforeMove", json!([{"type": "damage", "target": "other", "amount": 100}])));
    assert_eq!(game.play("poke rest", "rest rest").damage(), "B1:100 B2:10");
}

#[test]
fn a_revive_waits_for_the_faint_and_undoes_the_defeat() {
    let game = Game::new().poke(json!({"power": 500})).with_trigger(
        "B",
        json!({"on": "fainted", "limit": 1, "effects": [{"type": "revive", "amount": "self.maxHp / 4"}]}),
    );
    let events = game.play("poke poke", "poke poke");
    assert_eq!(
        (events.damage(), events.of("end", &["winner", "turns"])),
        ("B1:100 B1:25".into(), "A:2".into())
    );
    let barred =
        game.with_trigger("A", on("knockedOut", json!([{"type": "preventRevive", "target": "other"}])));
    assert_eq!(barred.play("poke", "poke").of("end", &["winner", "turns"]), "A:1");
}

#[test]
fn a_monster_revived_in_an_earlier_round_keeps_its_extra_turn() {
    let game = Game::new()
        .poke(json!({"power": 500}))
        .with_bench("B", "toad")
        .rest_does(json!([{"type": "revive", "target": "faintedAllies", "amount": 50}]))
        .with_trigger(
            "B",
            json!({"on": "switchIn", "condition": "turn > 0", "effects": [{"type": "extraTurn"}]}),
        );
    assert_eq!(
        game.play("poke rest rest", "rest +B2 rest >B1 rest").of("move", &["turn", "monster"]),
        "1:A1 2:A1 2:B2 3:A1 3:B1"
    );
}

#[test]
fn counters_nest_three_deep_and_events_ten() {
    let counter = on("attacked", json!([{"type": "useMove", "power": 50}]));
    let game = Game::new().with_trigger("A", counter.clone()).with_trigger("B", counter);
    assert_eq!(game.play("poke", "rest").damage(), "B1:10 A1:5 B1:5 A1:5");
    let bleeding = Game::new().with_trigger("B", on("damaged", json!([{"type": "damage", "amount": 1}])));
    assert_eq!(bleeding.play("poke", "rest").damage(), format!("B1:10{}", " B1:1".repeat(10)));
}

#[test]
fn a_delay_keeps_its_roles_and_dies_with_its_monster() {
    let later =
        json!([{"type": "delay", "turns": 2, "effects": [{"type": "damage", "amount": "damage + turn"}]}]);
    let game = Game::new().poke(json!({"triggers": [on("hit", later)]})).with_bench("B", "toad");
    assert_eq!(game.play("poke rest", "rest rest").damage(), "B1:10 B1:12");
    assert_eq!(game.play("poke rest", "rest >B2").damage(), "B1:10");
}

#[test]
fn fields_replace_their_group_block_and_disable() {
    let game = Game::new()
        .push("Fields.json", "", json!({"id": "hush", "group": "air", "rules": {"disableItems": true, "blockStatStage": "stages > 0"}}))
        .push("Fields.json", "", json!({"id": "gale", "group": "air"}))
        .rules(json!({"startFields": [{"field": "hush"}]}))
        .holding("A", json!({"statModifiers": {"might": 2}}))
        .rest_does(json!([{"type": "statStage", "stat": "might", "stages": 1}, {"type": "setField", "field": "gale"}]));
    let events = game.play("poke poke", "rest rest");
    assert_eq!((events.damage(), events.of("block", &["turn"])), ("B1:10 B1:20".into(), "1".into()));
    assert_eq!(events.of("field_end", &["field"]), "hush");
}

#[test]
fn bars_fill_in_continuous_time_and_the_fuller_wins_a_tie() {
    assert_eq!(
        action_bar().play("rest rest rest rest", "rest rest").of("move", &["monster"]),
        "A1 B1 A1 A1 B1 A1"
    );
    let hasty = action_bar().rest_does(json!([{"type": "extraTurn"}]));
    assert_eq!(
        hasty.play("rest rest", "rest").of("turn", &["actor", "extra"]),
        "A1:false A1:true B1:false B1:true"
    );
}

#[test]
fn fill_rates_are_read_before_the_turn_is_counted() {
    let game = action_bar().rules(json!({"actionBar": {"fill": "turn == 0 ? 1 / speed : speed"}}));
    assert_eq!(game.play("", "rest").of("move", &["monster"]), "B1");
}

#[test]
fn a_battle_in_which_no_bar_fills_is_a_draw() {
    let game = action_bar().rules(json!({"actionBar": {"fill": 0}}));
    assert_eq!(game.play("", "").of("end", &["winner", "ending", "turns"]), "null:standstill:0");
}

#[test]
fn a_switch_out_effect_asks_in_the_middle_of_the_move() {
    let game = Game::new()
        .with_bench("A", "toad")
        .poke(json!({"triggers": [on("afterMove", json!([{"type": "switchOut"}]))]}));
    assert_eq!(game.play("poke +A2", "poke").damage(), "B1:10 A2:10");
}

#[test]
fn messages_are_filled_in() {
    let game = Game::new().poke(json!({"name": "Big Poke"})).holding("B", json!({"name": "Burr", "triggers": [
        {"on": "damaged", "message": "{self}'s {item} felt {damage} from {other}'s {move} {sic}", "effects": []}
    ]}));
    assert_eq!(
        game.play("poke", "rest").of("message", &["text"]),
        "toad's Burr felt 10 from hare's Big Poke {sic}"
    );
}

#[test]
fn three_hundred_of_anything_works_like_three() {
    let mut game = Game::new().rules(json!({"team": {"max": 300}}));
    for n in 0..300 {
        game = game.push("Statuses.json", "", json!({"id": format!("s{n}"), "kind": "buff", "statModifiers": {"might": if n == 299 { 2 } else { 1 }}}));
        game = if n > 0 { game.with_bench("B", "toad") } else { game };
    }
    let all: Vec<_> = (0..300).map(|n| json!({"type": "applyStatus", "status": format!("s{n}")})).collect();
    assert_eq!(game.rest_does(json!(all)).play("rest poke", ">B299 >B300").damage(), "B300:20");
}

#[test]
fn a_monster_that_one_field_switches_out_is_not_reached_by_the_next() {
    let field = |id, effect| json!({"id": id, "scope": "side", "triggers": [{"on": "damaged", "limit": 1, "effects": [effect]}]});
    let game = Game::new()
        .with_bench("B", "hare")
        .push("Fields.json", "", field("chute", json!({"type": "switchOut"})))
        .push(
            "Fields.json",
            "",
            field("mire", json!({"type": "statStage", "target": "other", "stat": "spe", "stages": -1})),
        );
    let stages = |order: [&str; 2]| {
        let fields = order.map(|id| json!({"field": id}));
        game.clone().rules(json!({"startFields": fields})).play("poke", "rest +B2").of("stage", &["monster"])
    };
    assert_eq!(stages(["mire", "chute"]), "A1");
    assert_eq!(stages(["chute", "mire"]), "");
}
