//! Makes valid but wild games, with every event, effect, target and field rule.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::support::Game;

const EVENTS: &str = "battleStart switchIn switchOut turnStart turnEnd beforeMove afterMove hit missed modifyDamageDealt \
    modifyDamageTaken dealtDamage damaged healed statusApplied statusRemoved statusInflicted fainted knockedOut allyFainted \
    enemyFainted revived allyRevived enemyRevived fieldSet fieldRemoved targeted attacked allyDamaged enemyDamaged \
    allyUsedMove enemyUsedMove";
const MOVE_EVENTS: &str = "beforeMove hit hit hit missed modifyDamageDealt afterMove knockedOut";
const SELECTORS: &str = "self other user target otherTarget allies team enemies all randomEnemy randomAlly lowestHpAlly \
    lowestHpEnemy highestHpEnemy faintedAllies randomFaintedAlly";
const MOVE_TARGETS: &str = "enemy enemy allEnemies randomEnemy randomEnemies lowestHpEnemy self ally allyOrSelf allAllies team \
    lowestHpAlly faintedAlly all";
/// Valid wherever `self` is, and without dice.
const STEADY: &str = "0 1 2 0.5 -3 40 1e18 -1e18 1e999 (0-8)^0.5 self.hp self.hpPercent/50 self.might turn%3 statusCount(self) \
    hasItem(self) fieldTurns('sky') sideFieldStacks(self,'wall')+1 self.stage.might self.gauge self.shield enemies";
const LIVELY: &str = "1 2 25 60 randint(-2,3) random(0,80) other.hp target.guard move.power user.maxHp/3";

fn word(words: &'static str) -> impl Strategy<Value = &'static str> + Clone {
    select(words.split_whitespace().collect::<Vec<_>>())
}

fn number() -> impl Strategy<Value = &'static str> + Clone {
    prop_oneof![word(STEADY), word(LIVELY)]
}

fn effect() -> impl Strategy<Value = Value> {
    let parts = (
        0..27usize,
        word(SELECTORS),
        word(SELECTORS),
        number(),
        number(),
        word("ill glad"),
        word("sky sea wall"),
    );
    let plain = parts.prop_map(|(kind, target, to, n, m, status, field)| match kind {
        0..=7 => {
            let kind = ["damage", "heal", "shield", "setHp", "gauge", "cooldown", "revive", "revive"][kind];
            json!({"type": kind, "target": target, "amount": n})
        }
        8..=14 => {
            let kind = [
                "balanceHp",
                "swapHp",
                "consumeItem",
                "preventRevive",
                "extraTurn",
                "forceSwitch",
                "switchOut",
            ][kind - 8];
            json!({"type": kind, "target": target})
        }
        15 => json!({"type": "attack", "target": target, "power": n}),
        16 => json!({"type": "multiplyDamage", "value": n}),
        17 => json!({"type": "cancelAction"}),
        18 => json!({"type": "applyStatus", "target": target, "status": status, "duration": n, "stacks": m}),
        19 => json!({"type": "applyStatus", "target": target, "status": status}),
        20 => json!({"type": "removeStatus", "target": target, "status": "all"}),
        21 => json!({"type": "transferStatus", "target": target, "to": to, "status": "all", "count": n}),
        22 => json!({"type": "statStage", "target": target, "stat": "might", "stages": n}),
        23 => json!({"type": "copyStages", "target": target, "to": to}),
        24 => json!({"type": "setField", "field": field, "side": "both", "stacks": m}),
        25 => json!({"type": "removeField", "field": field}),
        _ => json!({"type": "useMove", "actor": target, "move": "same", "moveTarget": to, "power": n}),
    });
    plain.prop_recursive(2, 4, 2, |inner| {
        (number(), prop::collection::vec(inner, 1..3))
            .prop_map(|(turns, effects)| json!({"type": "delay", "turns": turns, "effects": effects}))
    })
}

fn triggers(events: &'static str) -> impl Strategy<Value = Vec<Value>> {
    let trigger = (word(events), prop::option::of(number()), 0..4, prop::collection::vec(effect(), 1..3));
    let trigger = trigger.prop_map(|(on, condition, limit, effects)| json!({"on": on, "condition": condition, "limit": limit, "effects": effects}));
    prop::collection::vec(trigger, 0..4)
}

fn passive() -> impl Strategy<Value = Value> {
    (triggers(EVENTS), word("might guard spe"), word(STEADY))
        .prop_map(|(triggers, stat, factor)| json!({"triggers": triggers, "statModifiers": {stat: factor}}))
}

fn a_move() -> impl Strategy<Value = Value> {
    (word(MOVE_TARGETS), number(), word("1 1 2 randint(0,4)"), 0..3, 0..5, triggers(MOVE_EVENTS)).prop_map(|(target, power, hits, pp, charge, triggers)| {
        json!({"target": target, "power": format!("({power})"), "hits": hits, "pp": pp, "cooldown": pp, "accuracy": 80, "triggers": triggers,
            "charge": (charge == 0).then(|| json!({"invulnerable": true}))})
    })
}

fn field() -> impl Strategy<Value = Value> {
    let rule = word(
        "damage hitChance critChance actionBarFill disableItems disableAbilities blockMove blockStatus blockStatStage",
    );
    (passive(), rule, word(STEADY)).prop_map(|(mut field, rule, formula)| {
        field["rules"] = json!({rule: formula});
        field
    })
}

pub fn game() -> impl Strategy<Value = Game> {
    let rules = (word("speed_order action_bar"), 1..4, any::<bool>());
    (rules, [a_move(), a_move()], [passive(), passive(), passive(), passive()], [field(), field(), field()]).prop_map(
        |((system, active, cooldowns), [poke, rest], [item, other_item, ill, glad], [sky, sea, wall])| {
            let lasting = |id, keys: Value| {
                let mut entry = json!({"id": id, "duration": 2, "stacking": "stack", "maxStacks": 3});
                entry.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
                entry
            };
            Game::new()
                .rules(json!({"turnSystem": system, "team": {"max": 4, "active": active}, "cooldowns": cooldowns, "turnLimit": 15,
                    "fallbackMove": "poke", "critChance": 0.2, "startFields": [{"field": "sea", "permanent": false}]}))
                .poke(poke)
                .set("Moves.json", "/1", rest)
                .holding("A", item)
                .holding("B", other_item)
                .push("Statuses.json", "", lasting("ill", ill))
                .push("Statuses.json", "", lasting("glad", glad))
                .set("Statuses.json", "/0", json!({"kind": "major"}))
                .set("Statuses.json", "/1", json!({"kind": "buff"}))
                .push("Fields.json", "", lasting("sky", sky))
                .push("Fields.json", "", lasting("sea", sea))
                .push("Fields.json", "", lasting("wall", wall))
                .set("Fields.json", "/0", json!({"group": "air"}))
                .set("Fields.json", "/1", json!({"group": "air"}))
                .set("Fields.json", "/2", json!({"scope": "side"}))
        },
    )
}
