//! The rules that understand the game: what each finds in every slot, and what it lets pass.

use serde_json::{Value, json};
use tiltyard_testkit::tiny::Game;

use crate::{faults, findings};

/// These games are fragments, so the rules about all that is in play are left to `mistakes.rs`.
fn rules_of(game: &Game) -> String {
    let of_play = ["does-nothing", "never-fires", "never-given", "wrong-side"];
    let rules = faults(&game.texts()).into_iter().map(|finding| finding.rule);
    rules.filter(|rule| !of_play.contains(rule)).collect::<Vec<_>>().join(" ")
}

fn notes_of(game: &Game) -> Vec<String> {
    findings(&game.texts()).into_iter().map(|finding| finding.message).collect()
}

fn reacting(on: &str, keys: Value) -> Game {
    let mut trigger = json!({"on": on, "effects": []});
    trigger.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    Game::new().push("Statuses.json", "", json!({"id": "ill", "kind": "major"})).with_trigger("A", trigger)
}

#[test]
fn conditions() {
    for (condition, expected) in [
        ("self.hpPercent > 100", "constant-condition"),
        ("self.hp > 100", "constant-condition"),
        ("self.hp >= 0", "constant-condition"),
        ("self.level > 100", "constant-condition"),
        ("turn == 1.5", "constant-condition"),
        ("turn % 2 == 2", "constant-condition"),
        ("allies > 0", "constant-condition"),
        ("effectiveness > 2", "constant-condition"),
        ("statusStacks(self, 'ill') > 1", "constant-condition"),
        ("self.hp > self.hp", "constant-condition"),
        ("self.gauge > 50", "constant-condition"),
        ("chance(0)", "constant-condition"),
        ("turn > 5 && turn < 6", "contradictory-condition"),
        ("self.hpPercent < 50 || self.hpPercent >= 50", "contradictory-condition"),
        ("isCrit && damage > 3 && !isCrit", "contradictory-condition"),
        ("move.type == 'sun' && move.type == 'mud'", "contradictory-condition"),
        ("move.type != 'sun' || move.type != 'mud'", "contradictory-condition"),
        ("self.spe > other.spe && self.spe <= other.spe", "contradictory-condition"),
        ("(self.hpPercent < 50 ? 1 : self.hpPercent < 25 ? 2 : 0) > 0", "contradictory-condition"),
        ("1 < turn < 5", "chained-comparison"),
        ("turn / self.gauge > 1", "division-by-zero"),
        ("self.hpPercent <= 0.5", "fraction-for-percent"),
        ("0.5 > other.hp", "fraction-for-percent"),
        ("random() < move.accuracy", "fraction-for-percent"),
        ("chance(0.3)", "fraction-for-percent"),
        ("self.hp / self.maxHp < 50", "percent-for-fraction"),
        ("random() < 30", "percent-for-fraction"),
        ("move.category == 'blw'", "unknown-id-in-formula"),
        ("hitType == 'heavy'", "unknown-id-in-formula"),
        ("hasItem(self, 'charm')", "unknown-id-in-formula"),
        ("self.hpPercent < 1 / 2", "fraction-for-percent"),
        ("self.hp * 100 / self.maxHp < 0.5", "fraction-for-percent"),
        ("(self.maxHp - self.hp) / self.maxHp > 50", "percent-for-fraction"),
        ("turn == 1 || 2", "constant-condition"),
        ("self.hpPercent >= -5 && self.hpPercent < 25", "constant-condition"),
        ("self.hpPercent >= 0 && self.hpPercent < 25", ""),
        ("self.hpPercent > 75 && self.hpPercent <= 100", ""),
        ("turn > 1 && false", ""),
        ("false", ""),
        ("self.hp > 0 && self.hp * 3 <= self.maxHp", ""),
        ("self.hpPercent > 25 && self.hpPercent < 75", ""),
        ("(turn < 3) == (damage < 3)", ""),
        ("chance(50) && !chance(50) && random() < random()", ""),
        ("move.type == 'sun' || move.type == 'mud'", ""),
        ("turn / self.stage.might > 1", ""),
        ("(self.hpPercent < 25 ? 2 : self.hpPercent < 50 ? 1 : 0) > 0", ""),
    ] {
        assert_eq!(rules_of(&reacting("hit", json!({"condition": condition}))), expected, "{condition}");
    }
}

#[test]
fn a_moves_own_hits_and_a_statuss_own_stacks_bound_its_formulas() {
    let third = |hits| Game::new().poke(json!({"hits": hits, "power": "hitIndex == 3 ? 20 : 10"}));
    assert_eq!([third("2"), third("randint(2, 3)")].each_ref().map(rules_of), ["constant-condition", ""]);
    let status = |max| json!({"id": "rot", "kind": "buff", "stacking": "stack", "maxStacks": max, "statModifiers": {"might": "stacks >= 3 ? 2 : 1"}});
    assert_eq!(
        [2, 3].map(|max| rules_of(&Game::new().push("Statuses.json", "", status(max)))),
        ["constant-condition", ""]
    );
}

#[test]
fn units_and_amounts_in_every_slot() {
    let effect = |effect: Value| reacting("modifyDamageDealt", json!({"effects": [effect]}));
    let field = |rules: Value| Game::new().push("Fields.json", "", json!({"id": "fog", "rules": rules}));
    let bar = || Game::new().rules(json!({"turnSystem": "action_bar"}));
    for (game, expected) in [
        (Game::new().poke(json!({"accuracy": 1})), "fraction-for-percent"),
        (Game::new().poke(json!({"ignoreDefense": 0.5})), "fraction-for-percent"),
        (reacting("hit", json!({"chance": "isCrit ? 0.5 : 0"})), "fraction-for-percent"),
        (reacting("hit", json!({"chance": "1 - self.hp / self.maxHp"})), "fraction-for-percent"),
        (
            effect(json!({"type": "applyStatus", "target": "other", "status": "ill", "chance": 0.3})),
            "fraction-for-percent",
        ),
        (bar().rest_does(json!([{"type": "gauge", "amount": -0.3}])), "fraction-for-percent"),
        (bar().rules(json!({"actionBar": {"start": 0.5}})), "fraction-for-percent"),
        (Game::new().rules(json!({"hitTypes": [{"id": "heavy", "chance": 0.2}]})), "fraction-for-percent"),
        (Game::new().rest_does(json!([{"type": "useMove", "power": 1.5}])), "fraction-for-percent"),
        (Game::new().poke(json!({"critBonus": "sameType ? 25 : 0"})), "percent-for-fraction"),
        (field(json!({"hitChance": "move.accuracy * 0.6"})), "percent-for-fraction"),
        (field(json!({"critChance": 50})), "percent-for-fraction"),
        (effect(json!({"type": "multiplyDamage", "value": 150})), "percent-for-fraction"),
        (effect(json!({"type": "heal", "amount": "self.maxHp * 25"})), "percent-for-fraction"),
        (effect(json!({"type": "multiplyDamage", "value": -0.5})), "negative-multiplier"),
        (effect(json!({"type": "heal", "amount": "self.maxHp / 200"})), "rounds-to-nothing"),
        (effect(json!({"type": "shield", "amount": -10})), "rounds-to-nothing"),
        (effect(json!({"type": "statStage", "stat": "might", "stages": 0.5})), "rounds-to-nothing"),
        (
            effect(json!({"type": "applyStatus", "target": "other", "status": "ill", "duration": 0.5})),
            "rounds-to-nothing",
        ),
        (Game::new().rules(json!({"actionBar": {"size": 100, "fill": "speed", "start": "0"}})), ""),
        (reacting("hit", json!({"chance": 1})), ""),
        (Game::new().rules(json!({"hitChance": "move.accuracy / target.guard"})), ""),
        (effect(json!({"type": "heal", "amount": "self.maxHp / 100"})), ""),
        (effect(json!({"type": "statStage", "stat": "might", "stages": -0.5})), ""),
    ] {
        assert_eq!(rules_of(&game), expected, "{:?}", faults(&game.texts()));
    }
}

#[test]
fn context() {
    let hurt = json!({"effects": [{"type": "damage", "amount": 3}]});
    let sunny = || Game::new().poke(json!({"type": "sun"}));
    for (game, expected) in [
        (reacting("turnEnd", json!({"condition": "target.hp > 1"})), "always-absent"),
        (reacting("healed", json!({"condition": "move.type == 'sun'"})), "always-absent"),
        (reacting("switchIn", json!({"effects": [{"type": "copyStages", "target": "enemies", "to": "other"}]})), "always-absent"),
        (Game::new().holding("A", json!({"statModifiers": {"might": "hasType(self, 'sun') ? 2 : 1"}})), ""),
        (Game::new().push("Statuses.json", "", json!({"id": "seed", "kind": "debuff", "triggers": [{"on": "turnEnd", "effects": [{"type": "heal", "target": "other", "amount": 3}]}]})), ""),
        (Game::new().rules(json!({"pp": false})).poke(json!({"pp": 5})), "disabled-by-rules"),
        (Game::new().rules(json!({"turnSystem": "action_bar"})).poke(json!({"priority": 1})), "disabled-by-rules"),
        (Game::new().rules(json!({"actionBar": {"size": 50}})), "disabled-by-rules"),
        (Game::new().rest_does(json!([{"type": "cooldown", "amount": -1}])), "disabled-by-rules"),
        (Game::new().poke(json!({"cooldown": 2, "power": "10 * move.cooldown"})), ""),
        (sunny().rules(json!({"damage": "move.power"})), "ignored-input"),
        (Game::new().rules(json!({"damage": "attack - defense"})), "ignored-input"),
        (Game::new().rules(json!({"damage": "move.power", "critChance": 0.1})), "ignored-input"),
        (Game::new().rules(json!({"hitChance": 0.9})).poke(json!({"accuracy": 50})), "ignored-input"),
        (sunny().rules(json!({"damage": "move.power", "hitTypes": [{"id": "heavy", "chance": "effectiveness > 1 ? 100 : 0", "multiplier": 2}]})), ""),
        (reacting("attacked", hurt.clone()), "harm-to-owner"),
        (reacting("hit", json!({"effects": [{"type": "applyStatus", "status": "ill"}]})), "harm-to-owner"),
        (reacting("hit", hurt.clone()), ""),
        (reacting("turnEnd", hurt), ""),
        (reacting("attacked", json!({"effects": [{"type": "statStage", "stat": "guard", "stages": -1}, {"type": "statStage", "stat": "spe", "stages": 2}]})), ""),
    ] {
        assert_eq!(rules_of(&game), expected, "{:?}", faults(&game.texts()));
    }
}

#[test]
fn loops() {
    let on = |event: &str, kind: &str, target: &str| json!({"on": event, "effects": [{"type": kind, "target": target, "amount": 2}]});
    let again = |keys: Value| {
        Game::new().poke(json!({"triggers": [{"on": "afterMove", "chance": keys, "effects": [{"type": "useMove", "move": "same"}]}]}))
    };
    let status = |trigger: Value| json!({"id": "ill", "kind": "major", "triggers": [trigger]});
    let berry = json!({"on": "damaged", "effects": [{"type": "consumeItem"}, {"type": "damage", "target": "other", "amount": 9}]});
    let war = |second: &str| {
        let sets = |field: &str| json!({"on": "fieldSet", "effects": [{"type": "setField", "field": field}]});
        let weather = |id: &str| json!({"id": id, "group": "sky"});
        let game =
            Game::new().push("Fields.json", "", weather("fog")).push("Fields.json", "", weather("hail"));
        game.with_trigger("A", sets("fog")).with_trigger("B", sets(second))
    };
    let piling = json!({"id": "rot", "kind": "buff", "stacking": "stack", "maxStacks": 99,
        "triggers": [{"on": "statusApplied", "effects": [{"type": "applyStatus", "status": "rot"}]}]});
    let always = json!({"condition": "true", "effects": [{"type": "damage", "target": "self", "amount": 2}]});
    for (game, expected) in [
        (war("hail"), "trigger-loop trigger-loop"),
        (war("fog"), ""),
        (Game::new().push("Statuses.json", "", piling), "trigger-loop"),
        (reacting("damaged", always), "trigger-loop"),
        (Game::new().with_trigger("A", on("damaged", "damage", "self")), "trigger-loop"),
        (Game::new().with_trigger("A", on("dealtDamage", "damage", "other")), "trigger-loop"),
        (
            Game::new().with_trigger("A", on("damaged", "heal", "self")).push(
                "Statuses.json",
                "",
                status(on("healed", "damage", "self")),
            ),
            "trigger-loop",
        ),
        (again(json!(null)), "trigger-loop"),
        (again(json!(30)), ""),
        // No monster holds both items.
        (
            Game::new()
                .with_trigger("A", on("damaged", "heal", "self"))
                .with_trigger("B", on("healed", "damage", "self")),
            "",
        ),
        (Game::new().with_trigger("A", on("dealtDamage", "damage", "self")), ""),
        (Game::new().with_trigger("A", on("attacked", "damage", "other")), ""),
        (Game::new().with_trigger("A", berry), ""),
    ] {
        assert_eq!(rules_of(&game), expected, "{:?}", game.0["Items.json"]);
    }
}

#[test]
fn reachability_is_transitive() {
    let applies = |status| json!([{"on": "hit", "effects": [{"type": "applyStatus", "target": "other", "status": status}]}]);
    let game = Game::new()
        .push("Moves.json", "", json!({"id": "lost", "category": "trick", "triggers": applies("faraway")}))
        .push("Statuses.json", "", json!({"id": "faraway", "kind": "debuff"}))
        .push("Statuses.json", "", json!({"id": "near", "kind": "debuff", "statModifiers": {"spe": 0.5}}))
        .poke(json!({"triggers": applies("near")}));
    assert_eq!(
        notes_of(&game),
        ["no species learns the move `lost`", "nothing in play applies the status `faraway`"]
    );
}

#[test]
fn a_move_is_outclassed_only_if_all_its_learners_have_the_better_one() {
    let game = Game::new()
        .push("Moves.json", "", json!({"id": "thump", "category": "blow", "power": 20}))
        .push("Bakemons.json", "/0/moves", json!("thump"));
    assert_eq!(notes_of(&game), [""; 0]);
    let game = game.push("Bakemons.json", "/1/moves", json!("thump"));
    assert_eq!(notes_of(&game), ["`poke` is no match for `thump`, which all its learners also learn"]);
    assert_eq!(notes_of(&game.set("Moves.json", "/2", json!({"accuracy": 95}))), [""; 0]);
}

#[test]
fn a_species_that_hurts_only_through_a_status_is_not_harmless() {
    let game = Game::new().poke(json!({"power": 0, "target": "self"}));
    assert_eq!(notes_of(&game).len(), 2);
    let venom = json!({"id": "venom", "kind": "major", "triggers": [{"on": "turnEnd", "effects": [{"type": "damage", "amount": 5}]}]});
    let game = game
        .push("Statuses.json", "", venom)
        .rest_does(json!([{"type": "applyStatus", "target": "enemies", "status": "venom"}]));
    assert_eq!(notes_of(&game), [""; 0]);
}
