//! Summons and grants do the same under every scheduler and every strike.

use serde_json::{Value, json};
use tiltyard_testkit::tiny::Game;

use crate::scripted::{Play, under_every_pair};

/// The hare's one `call` summons an imp, which pokes. Otherwise the hare and the toad rest.
fn summoner(imp: Value, after_the_call: &[Value]) -> Game {
    let effects = [&[json!({"type": "summon", "summon": "imp"})], after_the_call].concat();
    let call = json!({"id": "call", "category": "trick", "target": "self", "pp": 1, "triggers": [{"on": "hit", "effects": effects}]});
    Game::new()
        .rules(json!({"pp": true, "team": {"max": 2, "active": 2}, "summons": [{"id": "imp", "moves": ["poke"]}]}))
        .set("Rules.json", "/summons/0", imp)
        .push("Moves.json", "", call)
        .push("Bakemons.json", "/0/moves", json!("call"))
        .set("Teams/A.json", "/members/0", json!({"moves": ["call", "rest"]}))
        .set("Teams/B.json", "/members/0", json!({"moves": ["rest"]}))
}

fn faint_self() -> Value {
    json!({"type": "setHp", "target": "self", "amount": 0})
}

#[test]
fn a_summon_acts_for_its_turns_and_then_leaves() {
    under_every_pair(summoner(json!({"lasts": 3}), &[]), |game, rules| {
        let events = game.play("*", "*");
        assert_eq!(events.of("enter", &["monster", "source"]), "A1:null B1:null A2:A1", "{rules}");
        assert_eq!(events.of("damage", &["source", "amount"]), "A2:10 A2:10 A2:10", "{rules}");
        assert_eq!(events.of("leave", &["monster"]), "A2", "{rules}");
    });
}

#[test]
fn a_summon_needs_room() {
    let game = summoner(json!({}), &[]).rules(json!({"team": {"max": 2, "active": 1}}));
    under_every_pair(game, |game, rules| {
        let events = game.play("*", "*");
        assert_eq!(events.of("enter", &["monster"]), "A1 B1", "{rules}");
        assert_eq!(events.of("fail", &["monster"]), "A1", "{rules}");
    });
}

#[test]
fn a_bound_summon_leaves_with_its_summoner() {
    under_every_pair(summoner(json!({"bound": true}), &[faint_self()]), |game, rules| {
        let events = game.play("*", "*");
        assert_eq!(events.of("leave", &["monster"]), "A2", "{rules}");
        assert_eq!(events.of("end", &["winner", "turns"]), "B:1", "{rules}");
    });
}

#[test]
fn a_side_loses_when_the_summon_that_outlived_it_leaves() {
    under_every_pair(summoner(json!({"bound": false, "lasts": 2}), &[faint_self()]), |game, rules| {
        let events = game.play("*", "*");
        assert_eq!(events.damage(), "A1:100 B1:10 B1:10", "{rules}");
        assert_eq!(events.of("end", &["winner"]), "B", "{rules}");
    });
}

/// The status `armour` halves the damage that its holder takes.
fn with_armour() -> Game {
    Game::new().push(
        "Statuses.json",
        "",
        json!({"id": "armour", "kind": "buff", "statModifiers": {"guard": 2}}),
    )
}

#[test]
fn a_lead_has_its_grants_before_the_first_action() {
    let grants = json!({"grants": [{"status": "armour", "if": "self.hp == 100"}]});
    under_every_pair(with_armour().holding("B", grants), |game, rules| {
        let events = game.play("poke poke", "rest rest rest");
        assert_eq!(events.of("grant", &["monster", "status"]), "B1:armour", "{rules}");
        assert_eq!(events.damage(), "B1:5 B1:5", "{rules}");
    });
}

#[test]
fn a_monster_that_comes_in_has_its_grants_before_the_next_action() {
    let game = with_armour()
        .push("Items.json", "", json!({"id": "plate", "grants": [{"status": "armour"}]}))
        .with_bench("A", "toad")
        .set("Teams/A.json", "/members/1", json!({"item": "plate"}))
        .set("Teams/A.json", "/members/0", json!({"moves": ["rest"]}))
        .rest_does(json!([{"type": "switchOut"}]));
    under_every_pair(game, |game, rules| {
        let events = game.play("*", "poke");
        assert_eq!(
            events.of("damage", &["monster", "amount"]).split(' ').find(|hit| hit.starts_with('A')),
            Some("A2:5"),
            "{rules}"
        );
    });
}

#[test]
fn a_grant_with_a_while_comes_and_goes() {
    let grants = json!({"grants": [{"status": "armour", "while": "self.hp < 100 && self.hp > 80"}]});
    let game =
        with_armour().holding("B", grants).set("Teams/B.json", "/members/0", json!({"moves": ["rest"]}));
    under_every_pair(game, |game, rules| {
        let damage = game.play("*", "*").damage();
        assert!(damage.starts_with("B1:10 B1:5 B1:5 B1:10 B1:10"), "{rules}: {damage}");
    });
}

#[test]
fn a_field_gives_its_grants_when_it_is_set_and_takes_them_back_when_it_ends() {
    for grant in [json!({"status": "armour"}), json!({"status": "armour", "while": "self.hp > 0"})] {
        let cover = json!({"id": "cover", "scope": "side", "grants": [grant]});
        let change = |hp, effect| json!({"on": "damaged", "condition": format!("self.hp == {hp}"), "effects": [{"type": effect, "field": "cover"}]});
        let game = with_armour()
            .push("Fields.json", "", cover)
            .holding("B", json!({"triggers": [change(90, "setField"), change(80, "removeField")]}))
            .set("Teams/B.json", "/members/0", json!({"moves": ["rest"]}));
        under_every_pair(game, |game, rules| {
            let damage = game.play("*", "*").damage();
            assert!(damage.starts_with("B1:10 B1:5 B1:5 B1:10 B1:10"), "{rules}: {damage}");
        });
    }
}

#[test]
fn an_item_that_is_used_up_or_disabled_grants_nothing() {
    let grants = json!([{"status": "armour"}]);
    let breaks =
        json!([{"on": "damaged", "condition": "self.hp == 90", "effects": [{"type": "consumeItem"}]}]);
    let used_up = with_armour().holding("B", json!({"grants": grants, "triggers": breaks}));
    let disabled = with_armour()
        .holding("B", json!({"grants": grants}))
        .push(
            "Fields.json",
            "",
            json!({"id": "hush", "scope": "global", "rules": {"disableItems": "self.hp <= 90"}}),
        )
        .rules(json!({"startFields": [{"field": "hush"}]}));
    for game in [used_up, disabled] {
        under_every_pair(
            game.set("Teams/B.json", "/members/0", json!({"moves": ["rest"]})),
            |game, rules| {
                let damage = game.play("*", "*").damage();
                assert!(damage.starts_with("B1:5 B1:5 B1:10 B1:10"), "{rules}: {damage}");
            },
        );
    }
}
