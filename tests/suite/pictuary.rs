//! The Pictuary front end. `setups/bricabrac/Tests` has a scenario for each mechanic.

use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};
use tiltyard::{Setup, Severity};

use crate::shipped::CAST;
use crate::support::{Folder, items, number, run, untrained};

pub fn monster(name: &str, base: u32, blocks: Value) -> Value {
    json!({
        "name": name, "tier": "low", "primaryType": "normal",
        "baseStats": {"hp": base, "attack": base, "defense": base, "fieldAttack": base, "fieldDefense": base, "speed": base},
        "movepool": [{"name": "Bump", "category": "physical", "power": 40, "pp": 30, "effects": blocks}]
    })
}

pub fn plain(name: &str, base: u32) -> Value {
    monster(name, base, json!([{"type": "damage"}]))
}

pub fn cast<'a>(files: impl IntoIterator<Item = (&'a str, Value)>) -> Folder {
    let folder = Folder::empty();
    files
        .into_iter()
        .for_each(|(stem, content)| folder.write(&format!("{stem}.json"), format!("{content:#}")));
    folder
}

fn schema() -> Value {
    run("schema pictuary").json()
}

#[test]
fn faults_are_shown_in_the_monsters_own_words() {
    let folder = Folder::empty();
    folder.write("gnat.json", r#"{
  "name": "Gnat", "primaryType": "Bug", "secondaryType": "cosmic", "nature": "grumpy",
  "baseStats": {"hp": 40, "attack": 40, "defense": 40, "fieldAttack": 40, "fieldDefense": 40, "speed": 40},
  "specialAbility": {"name": "Hum", "triggers": [
    {"event": "onLowHp", "effects": [{"type": "heal", "value": 10}]},
    {"event": "onSwitchIn", "condition": "ifWeather:hail", "effects": [{"type": "heal", "value": 0.5}]}
  ]},
  "movepool": [
    {"name": "Sting", "power": 140, "effects": [{"type": "damage"}, {"type": "applyStatus", "status": "poisoned"}]},
    {"name": "Prick", "power": 40, "effects": [{"type": "damage"}]},
    {"name": "Muddle", "effects": [
      {"type": "damage", "formula": "custom"},
      {"type": "fieldEffect", "effect": "spike"},
      {"type": "mechanicOverride", "mechanic": "extraTurn", "value": "twice"},
      {"type": "heal", "value": 5, "condition": "onCharging"},
      {"type": "applyStatus", "status": "sleep", "chance": 0}
    ]}
  ]
}"#);
    assert_snapshot!(folder.run("check gnat.json").all());
    folder.run("check --fix");
    assert!(folder.read("gnat.json").contains(r#""status": "poison"}"#));
}

#[test]
fn blocks_that_can_never_act_are_found() {
    let blocks = json!([
        {"type": "damage", "value": 30},
        {"type": "modifyStats", "stats": {}},
        {"type": "applyStatus", "status": "burn", "chance": 150},
    ]);
    assert_snapshot!(cast([("a", monster("A", 50, blocks))]).run("check --format concise").stdout);
}

#[test]
fn hp_changes_at_the_end_of_the_turn_that_is_named() {
    let blocks = json!([{"type": "damage", "formula": "fixed", "value": 7, "condition": "nextTurn"}]);
    let folder = cast([("a", monster("A", 50, blocks)), ("b", plain("B", 50))]);
    let scenario = json!({
        "name": "late", "A": {"species": "a", "does": "bump"}, "B": "b", "turns": 3,
        "happens": {"event": "damage", "amount": 7, "turn": 2, "times": 1}
    });
    folder.write("Tests/Own.json", json!({"scenarios": [scenario]}).to_string());
    assert_eq!(folder.json("test")["tests"][0]["verdict"], "pass");
}

#[test]
fn stats_far_from_their_tier_are_found() {
    let folder = cast(
        [("a", 50), ("b", 52), ("c", 47), ("d", 55), ("e", 90)].map(|(stem, base)| (stem, plain(stem, base))),
    );
    assert_snapshot!(folder.run("check --format concise").stdout);
    folder.replace("e.json", "low", "high");
    assert_eq!(folder.findings(""), [""; 0]);
}

#[test]
fn results_say_what_they_left_out() {
    let blocks = json!([{"type": "damage"}, {"type": "applyStatus", "status": "smitten"}]);
    let folder = cast([("a", plain("A", 50)), ("b", plain("B", 55)), ("c", monster("C", 50, blocks))]);
    folder.write("d.json", r#"{"name": "D", "movepool": ["#);
    assert_eq!(folder.run("check").code, 1);
    let matrix = folder.json("matrix --count 20");
    let left_out: Vec<_> = items(&matrix["conditions"]["left_out"])
        .iter()
        .map(|omission| format!("{} {}", omission["what"], omission["file"]))
        .collect();
    assert_eq!(
        (items(&matrix["ranking"]).len(), left_out.join(", ")),
        (3, r#""block" "c.json", "file" "d.json""#.into())
    );
    assert!(
        folder
            .run("simulate --teams a,c --count 2")
            .stdout
            .contains("leaving out 1 block that cannot be run")
    );
    assert_eq!(folder.json("simulate --teams a,b --count 2")["conditions"]["left_out"], Value::Null);
    assert_eq!(folder.run("simulate --teams a,d").code, 1);
}

#[test]
fn rules_and_types_beside_the_monsters_override_the_defaults() {
    let blocks = json!([{"type": "damage"}, {"type": "applyStatus", "status": "poison"}]);
    let folder = cast([("a", monster("A", 40, blocks)), ("b", plain("B", 40))]);
    folder.write("Tests/Own.json", json!({"scenarios": [{
        "name": "one turn", "A": {"species": "a", "does": "bump"}, "B": "b", "dice": {"roll": "highest"}, "expect": "B.hp == 100 - 19 - 12"
    }]}).to_string());
    assert_eq!(folder.run("test").code, 0);
    folder.write("Rules.json", r#"{"damage": "move.power * effectiveness", "numbers": {"poisonDamage": 5}}"#);
    folder.write("Types.json", r#"{"types": [{"id": "normal"}], "chart": {"normal": {"normal": 2}}}"#);
    folder.replace("a.json", r#""power": 40"#, r#""type": "normal", "power": 40"#);
    folder.replace("Tests/Own.json", "19 - 12", "80 - 5");
    assert_eq!(folder.run("test").code, 0);
}

#[test]
fn a_converted_cast_checks_clean_and_fights_the_same_battles() {
    let folder = Folder::copy_of(CAST);
    let native = Folder::empty();
    assert_eq!(folder.run(&format!("convert . '{}'", native.path().display())).code, 0);
    assert_eq!(native.findings("").into_iter().find(|finding| finding.contains(" error ")), None);
    for teams in ["random", "Sewing,Hall", "taw,vanity"] {
        let [one, other] = [&folder, &native]
            .map(|game| game.json(&format!("simulate --teams {teams} --ai easy,normal --count 100")));
        assert!(
            ["wins", "turns", "monsters", "moves"]
                .iter()
                .all(|key| one[key] == other[key] && !one[key].is_null())
        );
    }
    assert_eq!(native.run("test --filter Goldens").code, 0);
    assert_eq!(folder.run(&format!("convert . '{}'", native.path().display())).code, 2);
}

#[test]
fn edits_reach_into_the_monsters_files() {
    let folder = Folder::copy_of(CAST);
    let sweep = folder.json("sweep --teams taw,camphora --vary moves.taw.flick.power=1,200 --count 40");
    let [weak, strong] = [0, 1].map(|at| number(&sweep["points"][at]["score"]));
    assert!(weak < strong && strong == 1.0, "{sweep}");
    let before = folder.read("monsters/taw.json");
    assert_eq!(folder.run("set moves.flick.power=36").code, 0);
    assert_eq!(folder.read("monsters/taw.json"), before.replace(r#""power": 35"#, r#""power": 36"#));
    assert_snapshot!(folder.run("show monster taw").stdout + &folder.run("show move taw.long_shot").stdout);
}

#[test]
fn show_speaks_of_blocks_and_not_of_what_they_become() {
    let folder = Folder::copy_of(CAST);
    let shown = ["move", "ability", "status", "field"].map(|kind| folder.json(&format!("show {kind}")));
    let entries = shown.iter().flat_map(|shown| items(&shown["entries"])).map(|entry| {
        let lines: Vec<_> = items(&entry["lines"]).iter().filter_map(Value::as_str).collect();
        format!("{}: {}\n", entry["id"].as_str().unwrap(), lines.join(" "))
    });
    let text: String = entries.collect();
    assert!(!text.contains('`') && !text.contains("  "));
    assert_snapshot!(text);
}

#[test]
fn a_report_judges_a_monster_within_its_tier() {
    let all = [("a", 40, "low"), ("b", 40, "low"), ("c", 80, "high"), ("d", 90, "high")];
    let folder = cast(all.map(|(stem, base, _)| (stem, plain(stem, base))));
    all.iter().for_each(|(stem, _, tier)| folder.replace(&format!("{stem}.json"), "low", tier));
    folder.write("Rules.json", r#"{"team": {"max": 1}}"#);
    let report = folder.json("report --count 100");
    assert_eq!([&report["tiers"][0]["tier"], &report["tiers"][1]["tier"]], ["high", "low"]);
    let lopsided = items(&report["findings"])
        .iter()
        .filter(|finding| finding["kind"] == "strong" || finding["kind"] == "weak");
    assert_eq!(lopsided.map(|finding| finding["subjects"][0].clone()).collect::<Vec<_>>(), ["d"]);
    let ids =
        |matrix: &Value| items(&matrix["ranking"]).iter().map(|row| row["id"].clone()).collect::<Value>();
    assert_eq!(
        [ids(&folder.json("matrix --tier HIGH --count 100")), ids(&report["tiers"][0])],
        [json!(["d", "c"]), json!(["d", "c"])]
    );
}

#[test]
fn a_large_cast_is_sampled() {
    let stems: Vec<_> = (0..120).map(|at| format!("m{at}")).collect();
    let folder = cast(stems.iter().map(|stem| (&**stem, plain(stem, if stem == "m77" { 90 } else { 50 }))));
    let matrix = folder.json("matrix --count 2");
    assert_eq!((&matrix["ranking"][0]["id"], &matrix["battles_an_entry"]), (&json!("m77"), &json!(200)));
    assert_eq!([&matrix["ranking"], &matrix["cells"]].map(|list| items(list).len()), [120, 30 * 30]);
    assert_eq!(folder.run("matrix --count 2 --threads 1 --out ranks.csv").code, 0);
    assert_eq!(folder.read("ranks.csv").lines().count(), 121);
}

#[test]
fn the_shipped_cast_fits_the_schema_and_fields_every_block_and_mechanic() {
    let (files, schema) = (Folder::copy_of(CAST).files(), schema());
    let text = |name: &str| String::from_utf8(files[name].clone()).unwrap();
    let monsters: Vec<_> =
        files.keys().filter(|path| path.starts_with("monsters/")).map(|path| text(path)).collect();
    // This schema knows no field effect of a game's own.
    let fits = |monster: &String| {
        jsonschema::is_valid(&schema, &monster.replace("\"dustfall\"", "\"reflect\"").parse().unwrap())
    };
    assert!(monsters.len() >= 12 && monsters.iter().all(fits));
    for word in BLOCKS.iter().chain(&MECHANICS) {
        assert!(monsters.iter().any(|monster| monster.contains(&format!("\"{word}\""))), "{word}");
    }
    for word in MECHANICS.map(|mechanic| mechanic.trim_end_matches(":poison")) {
        assert!(text("Tests/Mechanics.json").contains(&format!("\"{word}: ")), "{word}");
    }
    for block in [
        json!({"type": "applyStatus", "status": "smitten"}),
        json!({"type": "damage", "formula": "custom"}),
        json!({"type": "heal"}),
    ] {
        assert!(!jsonschema::is_valid(&schema, &monster("A", 50, json!([block]))));
    }
}

const BLOCKS: [&str; 10] = [
    "damage",
    "modifyStats",
    "applyStatus",
    "heal",
    "manipulatePP",
    "fieldEffect",
    "counter",
    "priority",
    "removeStatus",
    "mechanicOverride",
];
pub const MECHANICS: [&str; 19] = [
    "criticalHits",
    "statusImmunity",
    "damageReflection",
    "healingInversion",
    "healingBlocked",
    "priorityOverride",
    "accuracyBypass",
    "typeImmunity",
    "contactDamage",
    "drainInversion",
    "weatherImmunity",
    "damageAbsorption",
    "damageCalculation",
    "damageMultiplier",
    "statusEffect:poison",
    "statModification",
    "targetRedirection",
    "typeChange",
    "extraTurn",
];

fn word(words: &'static str) -> impl Strategy<Value = &'static str> {
    select(words.split_whitespace().collect::<Vec<_>>())
}

fn any_block() -> impl Strategy<Value = Value> {
    let values = json!([true, false, 0.5, 2, -1, "invert", "double", "matchMoveType", "fire", ["sleep"]]);
    let does = prop_oneof![
        word("standard fixed percentage recoil drain").prop_map(|mechanic| json!({"type": "damage", "formula": mechanic, "value": 20})),
        select(items(&json!([
            {"type": "modifyStats", "stats": {"speed": "increase", "accuracy": "decrease"}}, {"type": "applyStatus", "status": "paralyze"},
            {"type": "heal", "value": 20}, {"type": "manipulatePP", "action": "disable", "targetMove": "random"}, {"type": "counter"},
            {"type": "manipulatePP", "action": "drain", "amount": 2}, {"type": "priority", "value": 1}, {"type": "removeStatus", "status": "all"},
            {"type": "fieldEffect", "effect": "spikes", "target": "field"}
        ])).to_vec()),
        (select(&MECHANICS[..]), select(items(&values).to_vec())).prop_map(|(mechanic, value)| json!({"type": "mechanicOverride", "mechanic": mechanic, "value": value})),
    ];
    let when = word(
        "always always onHit afterUse onCritical afterKO endOfTurn onSwitchIn onOpponentContactMove onCharging afterCharging thisTurn nextTurn \
        restOfBattle ifLowHp ifDamagedThisTurn whileFrozen ifStatus:burn ifWeather:fog vsPhysical ifMoveType:fire ifNotSuperEffective ifLucky50 ifUnlucky50 ifTargetLowHp",
    );
    let extra = select(items(&json!([{}, {}, {"chance": 40}, {"duration": 2}])).to_vec());
    (does, word("self self opponent attacker all allies ally"), when, extra).prop_map(
        |(block, target, when, extra)| {
            let mut block = tiltyard_syntax::json::merged(block, extra);
            block["target"] = block.get("target").cloned().unwrap_or(target.into());
            block["condition"] = when.into();
            block
        },
    )
}

proptest! {
    #![proptest_config(crate::properties::seeded(150))]

    #[test]
    fn any_mix_of_blocks_is_run_or_left_out(
        blocks in proptest::array::uniform3(proptest::collection::vec(any_block(), 1..5)),
        flag in word("contact charging multiHit"),
        event in word("always ifLowHp onFullHP onDamageTaken onDamageDealt onContactDamage onOpponentContactMove onStatusInflicted onStatusMove \
            onCriticalHit onHit onHPDrained onKO onSwitchIn onSwitchOut onWeatherChange beforeMoveUse afterMoveUse onLowHP endOfTurn"),
    ) {
        let mut generated = monster("A", 50, json!([&[json!({"type": "damage"})], &blocks[0][..]].concat()));
        generated["movepool"][0]["flags"] = json!([flag]);
        generated["specialAbility"] = json!({"name": "Knack", "effects": blocks[1], "triggers": [{"event": event, "effects": blocks[2]}]});
        let folder = cast([("a", generated), ("b", plain("B", 50))]);
        let setup = Setup::load(folder.path()).unwrap();
        prop_assert_eq!(setup.findings().find(|finding| finding.severity == Severity::Error), None);
        prop_assert_eq!(setup.simulate(&untrained().battles(4)).err().map(|error| error.to_string()), None);
    }
}
