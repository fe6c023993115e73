//! The names and functions of formulas: what a battle gives for each, against what the reference says and `calc` shows.

use serde_json::{Value, json};
use tiltyard::request::Calc;
use tiltyard_battle::Seating;
use tiltyard_battle::engine::{Battle, Lineup, Opening, Seed};
use tiltyard_battle::transcript::Transcript;
use tiltyard_player::{Player, Policies};

use crate::calc_generated::compiled;
use crate::support::{Events, Game, Running};

/// The battle in which everyone uses its first move.
fn fight(game: &Game) -> Events {
    let version = compiled(game.texts());
    let game = version.game().unwrap_or_else(|_| panic!("{:#?}", version.compiled.diagnostics));
    let lineups: Vec<_> = version.valid_teams().map(|(_, team)| Lineup::new(game, team)).collect();
    let (mut policies, mut log) =
        (Policies::new([Player::FirstUsable, Player::FirstUsable]), Transcript::new(Seating::A_FIRST));
    let opening = Opening { lineups: [&lineups[0], &lineups[1]], fields: &[], seed: Seed::new(1) };
    Battle::watched(game, &mut policies, &mut log).run(opening).unwrap();
    Events(log.logged_events.into_iter().map(|logged| logged.event).collect())
}

fn resting_toad(turns: u32) -> Game {
    Game::new()
        .rules(json!({"turnLimit": turns}))
        .set("Bakemons.json", "/1/baseStats", json!({"hp": 100_000}))
        .set("Teams/B.json", "/members/0", json!({"moves": ["rest"]}))
}

/// The toad is the faster. The hare has lost 40 HP, and has a shield, a status, a stage and two fields.
fn eventful() -> Game {
    let opening = json!([
        {"type": "damage", "amount": 40}, {"type": "shield", "amount": 7}, {"type": "statStage", "stat": "might", "stages": 2},
        {"type": "applyStatus", "status": "glad", "stacks": 2}, {"type": "setField", "field": "sky", "stacks": 2},
        {"type": "setField", "field": "wall", "stacks": 3}
    ]);
    let stacking = json!({"stacking": "stack", "maxStacks": 5, "duration": 4});
    let lasting = |keys: Value| tiltyard_syntax::json::merged(keys, stacking.clone());
    resting_toad(2)
        .set("Bakemons.json", "/1/baseStats", json!({"spe": 30}))
        .rules(json!({"cooldowns": true, "team": {"max": 4, "active": 2}}))
        .poke(json!({"type": "sun", "accuracy": 100, "pp": 9, "cooldown": 3, "hits": 2, "flags": ["loud"], "target": "allEnemies"}))
        .push("Statuses.json", "", lasting(json!({"id": "glad", "kind": "buff", "counter": 6, "traps": true})))
        .push("Fields.json", "", lasting(json!({"id": "sky"})))
        .push("Fields.json", "", lasting(json!({"id": "wall", "scope": "side"})))
        .push("Teams/B.json", "/members", json!({"species": "toad", "level": 50, "moves": ["rest"]}))
        .with_trigger("A", json!({"on": "switchIn", "effects": opening}))
}

/// What the damage formula reads in that game.
const AT_THE_FIRST_HIT: &[(&str, f64)] = &[
    ("allies + 10 * enemies + 100 * targets", 220.0),
    ("attack + 100 * defense", 1020.0),
    ("effectiveness + 10 * sameType + 100 * crit", 112.0),
    ("isCrit + crits + (hitType != '')", 0.0),
    ("hitIndex + 10 * hitCount", 21.0),
    ("user.hp + user.maxHp + 10 * user.hpPercent", 760.0),
    ("user.level + 100 * user.shield", 750.0),
    ("user.gauge + user.fainted + user.revives + user.reviveBlocked + user.charging", 0.0),
    ("user.acted", 1.0),
    ("(user.id == 'hare') + (other.id == 'toad') + (self.name == 'hare')", 3.0),
    ("user.might + user.raw.might + user.base.spe + 100 * user.stage.might", 250.0),
    ("(move.id == 'poke') + (move.type == 'sun') + (move.category == 'blow') + (move.name == 'poke')", 4.0),
    ("move.power + move.accuracy + move.priority + move.streak", 110.0),
    ("move.pp + 10 * move.cooldown", 39.0),
    ("hasType(user, 'sun') + hasType(target, 'sun') + 10 * typeCount(target, 'mud')", 21.0),
    ("hasStatus(user, 'glad') + 10 * statusStacks(user, 'glad') + 100 * statusCounter(user, 'glad')", 621.0),
    ("statusCount(user) + 10 * statusCount(user, 'debuff') + 100 * isTrapped(user)", 101.0),
    ("hasItem(user) + hasItem(user, 'charm_A') + hasItem(target) + hasFlag('loud')", 3.0),
    ("fieldActive('wall') + 10 * fieldStacks('sky') + 100 * fieldTurns('sky')", 421.0),
    ("sideField(user, 'wall') + sideField(target, 'wall') + 10 * sideFieldStacks(user, 'wall')", 31.0),
    (
        "typeMultiplier('mud', user) + typeMultiplier('sun', target) + sameSide(user, target) + damageTaken(user)",
        2.0,
    ),
    (
        "min(user.hp, 3) + max(user.shield, 9) + clamp(user.hp, 0, 20) + abs(-user.shield) + if(user.hp, 1, 2)",
        40.0,
    ),
    ("floor(user.shield / 2) + ceil(user.shield / 2) + round(user.shield / 2) + pow(user.shield, 2)", 60.0),
    ("sqrt(user.maxHp) + sqrt(-user.hp) + log2(user.shield + 1) + log2(-user.hp)", 13.0),
    ("mulDiv(user.shield, 10, 4) + saturate(user.hp, 40)", 41.0),
    (
        "random(user.shield, 7) + randint(user.shield, 7) + chance(user.maxHp) + successes(user.maxHp, 3)",
        18.0,
    ),
];

#[test]
fn the_damage_formula_reads_the_same_in_a_battle_and_in_calc() {
    let in_rounds = [("turn + round + action", 3.0), ("target.acted", 1.0)];
    // The two toads have had a turn each.
    let with_bars = [("turn + round + action", 7.0), ("target.acted", 0.0)];
    let systems = [
        (json!({}), in_rounds),
        (json!({"round": {"actions": 2}, "strike": "volley"}), in_rounds),
        (json!({"turnSystem": "action_bar", "turnLimit": 3}), with_bars),
    ];
    for (rules, own) in systems {
        for &(formula, value) in AT_THE_FIRST_HIT.iter().chain(&own) {
            let game = eventful().rules(rules.clone()).rules(json!({"damage": format!("1 + ({formula})")}));
            let dealt = fight(&game)
                .0
                .into_iter()
                .find(|event| event["event"] == "damage" && event["monster"] == "B1");
            let request = Calc {
                setup: (&game.setup()).into(),
                user: "hare@charm_A".into(),
                target: Some("toad+toad".into()),
                move_id: Some("poke".into()),
                formula: Some(formula.into()),
                turns: Some(1),
                ..Calc::default()
            };
            let shown = tiltyard::run(&request, &()).unwrap().first;
            let by_calc =
                [shown.formula.unwrap()[0].value[0], f64::from(shown.moves[0].formula_damage[0] - 1)];
            assert_eq!(
                (dealt.unwrap()["amount"].as_f64().unwrap() - 1.0, by_calc),
                (value, [value; 2]),
                "{formula} under {rules}"
            );
        }
    }
}

/// A trigger whose shield is one more than what a formula gives.
fn reading(event: &str, formula: &str) -> Value {
    json!({"on": event, "effects": [{"type": "shield", "target": "self", "amount": format!("1 + {formula}")}]})
}

fn readings(game: &Game) -> Vec<i64> {
    let events = fight(game).0.into_iter().filter(|event| event["event"] == "shield");
    events.map(|event| event["amount"].as_i64().unwrap() - 1).collect()
}

#[test]
fn a_streak_leaves_out_the_present_use_wherever_it_is_read() {
    for event in ["beforeMove", "moveBegins", "hit", "afterMove"] {
        assert_eq!(
            readings(&resting_toad(3).with_trigger("A", reading(event, "move.streak"))),
            [0, 1, 2],
            "{event}"
        );
    }
    for event in ["targeted", "attacked", "enemyUsedMove"] {
        assert_eq!(
            readings(&resting_toad(3).with_trigger("B", reading(event, "move.streak"))),
            [0, 1, 2],
            "{event}"
        );
    }
    let growing = |turns| resting_toad(turns).poke(json!({"power": "10 + move.streak"}));
    assert_eq!(fight(&growing(3)).damage(), "B1:10 B1:11 B1:12");
    assert_eq!(fight(&growing(6).poke(json!({"charge": {"turns": 1}}))).damage(), "B1:10 B1:11 B1:12");
    let echo = json!({"on": "moveBegins", "limit": 1, "effects": [{"type": "useMove", "move": "rest"}]});
    assert_eq!(fight(&growing(2).with_trigger("A", echo)).damage(), "B1:10 B1:11");
}

#[test]
fn a_streak_ends_when_a_field_or_a_trigger_stops_a_charged_move() {
    let game = resting_toad(6).poke(json!({"power": "10 + move.streak", "charge": {"turns": 1}}));
    let stop = json!({"on": "beforeMove", "condition": "turn == 4", "effects": [{"type": "cancelAction"}]});
    assert_eq!(fight(&game.clone().with_trigger("A", stop)).damage(), "B1:10 B1:10");
    let field = json!({"id": "lull", "rules": {"blockMove": "turn == 4 && move.id == 'poke'"}});
    let lull = game.push("Fields.json", "", field).rules(json!({"startFields": [{"field": "lull"}]}));
    assert_eq!(fight(&lull).damage(), "B1:10 B1:10");
}

#[test]
fn a_volley_knows_its_hits() {
    let volley = |keys| resting_toad(1).rules(json!({"strike": "volley"})).poke(keys);
    assert_eq!(
        fight(&volley(json!({"hits": 3, "power": "60 / hitCount + hitIndex"}))).damage(),
        "B1:21 B1:21 B1:21"
    );
    let scattered =
        volley(json!({"hits": 3, "target": "randomEnemies", "power": "10 * hitCount + hitIndex"}));
    assert_eq!(fight(&scattered).damage(), "B1:31 B1:32 B1:33");
    let critical = volley(json!({})).rules(json!({"oneBlow": true, "critChance": 1, "damage": "10 + crits"}));
    assert_eq!(fight(&critical).damage(), "B1:11");
}

#[test]
fn a_term_reads_a_moves_power_outside_a_hit_and_0_inside_the_power() {
    let game = resting_toad(1)
        .rules(json!({"terms": [{"id": "heft"}]}))
        .poke(json!({"power": "10 + user.heft"}))
        .holding(
            "A",
            json!({"terms": {"heft": "move.power"}, "triggers": [reading("beforeMove", "self.heft")]}),
        );
    assert_eq!((readings(&game), fight(&game).damage()), (vec![10], "B1:10".into()));
}

#[test]
fn a_fields_grant_reads_its_turns() {
    let field =
        json!({"id": "dawn", "duration": 3, "grants": [{"status": "glad", "while": "turnsLeft == 3"}]});
    let game = resting_toad(2)
        .push("Statuses.json", "", json!({"id": "glad", "kind": "buff"}))
        .push("Fields.json", "", field)
        .rules(json!({"startFields": [{"field": "dawn", "permanent": false}]}))
        .with_trigger("A", reading("turnStart", "hasStatus(self, 'glad')"));
    assert_eq!(readings(&game), [1, 0]);
}

#[test]
fn each_event_gives_its_own_numbers() {
    let effects = json!([
        {"type": "heal", "amount": 4}, {"type": "statStage", "stat": "guard", "stages": -2}, {"type": "applyStatus", "status": "sore"}
    ]);
    let game = resting_toad(1)
        .push("Statuses.json", "", json!({"id": "sore", "kind": "debuff"}))
        .poke(json!({"type": "sun", "triggers": [{"on": "hit", "effects": effects}]}));
    for (event, formula, value) in [
        ("modifyDamageTaken", "damage + 100 * effectiveness + 1000 * hitIndex * hitCount", 1220),
        ("damaged", "damage + hpBefore", 100_020),
        ("attacked", "damage + 100 * landed", 120),
        ("healed", "amount", 4),
        ("modifyHealing", "value", 4),
        ("modifyStages", "-value + 10 * (stat == 'guard')", 12),
        ("statusApplied", "(status == 'sore')", 1),
        ("modifyStatusChanceTaken", "value", 100),
        ("modifyHitChanceTaken", "value", 1),
    ] {
        assert_eq!(readings(&game.clone().with_trigger("B", reading(event, formula))), [value], "{event}");
    }
}
