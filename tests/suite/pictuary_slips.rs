//! Pictuary files that are nearly right. Each slip runs as what it means, or a finding says how it runs.

use std::collections::HashMap;

use insta::assert_snapshot;
use serde_json::{Value, json};
use tiltyard_compile::dialect::Dialect;
use tiltyard_compile::{Goal, Input, compile, native_files};
use tiltyard_syntax::diagnostic::Rule;
use tiltyard_syntax::json::merged;
use tiltyard_syntax::source::Content;

use crate::pictuary::{MECHANICS, cast, monster, plain};
use crate::support::{Folder, items, number};

fn input(files: impl IntoIterator<Item = (String, String)>) -> Input {
    let files = files.into_iter().map(|(stem, text)| (format!("{stem}.json"), Content::Text(text)));
    Input::of(files.collect(), Some(Dialect::Pictuary))
}

/// The game that one file stands for.
fn game(text: &str) -> Vec<(String, Value)> {
    native_files(&input([("gnat".into(), text.into())]))
}

/// Those that are not about balance, by the stems of their files.
fn findings(input: Input) -> HashMap<String, Vec<String>> {
    let (compiled, mut all) = (compile(input, &|_| None, Goal::Check), HashMap::<_, Vec<_>>::new());
    for finding in compiled.diagnostics.iter().filter(|finding| finding.rule != Rule::NoDrawback) {
        let stem = compiled.sources[finding.span.file].name.replace(".json", "");
        all.entry(stem).or_default().push(format!("{}: {}", finding.rule.name(), finding.message));
    }
    all
}

fn findings_of(text: &str) -> Vec<String> {
    findings(input([("gnat".into(), text.into())])).into_values().flatten().collect()
}

fn hit() -> Value {
    json!({"type": "damage", "target": "opponent", "formula": "standard"})
}

fn a_move(keys: Value, blocks: Value) -> Value {
    merged(json!({"name": "Try", "category": "physical", "power": 40, "effects": blocks}), keys)
}

fn attack(block: Value) -> Value {
    a_move(json!({}), json!([hit(), block]))
}

fn trick(block: Value) -> Value {
    a_move(json!({"category": "status", "power": 0}), json!([block]))
}

fn always(block: Value) -> Value {
    json!({"name": "Knack", "effects": [block]})
}

fn on(event: &str, block: Value) -> Value {
    json!({"name": "Knack", "triggers": [{"event": event, "effects": [block]}]})
}

fn rule(mechanic: &str, value: impl Into<Value>, keys: Value) -> Value {
    merged(json!({"type": "mechanicOverride", "mechanic": mechanic, "value": value.into()}), keys)
}

/// Each slip, and what it means in the format's own words.
fn slips() -> Vec<(Value, Value)> {
    let none = || json!({});
    let own = |keys: Value| a_move(keys, json!([hit()]));
    let burn = |keys: Value| attack(merged(json!({"type": "applyStatus", "status": "burn"}), keys));
    let heal = |keys: Value| trick(merged(json!({"type": "heal"}), keys));
    let slow = |stats: Value| attack(json!({"type": "modifyStats", "target": "opponent", "stats": stats}));
    let damage = |keys: Value| merged(hit(), keys);
    let [dealt, taken] =
        ["damageMultiplier", "damageCalculation"].map(|name| move |value: f64, keys| rule(name, value, keys));
    let when = |condition: &str| json!({"condition": condition});
    let thorns = |target: &str| json!({"type": "damage", "target": target, "formula": "fixed", "value": 9});
    let gnat = |keys: Value| merged(plain("Gnat", 50), keys);
    vec![
        (own(json!({"accuracy": 0.85})), own(json!({"accuracy": 85}))),
        (own(json!({"accuracy": 1})), own(none())),
        (own(json!({"accuracy": 120})), own(none())),
        (own(json!({"accuracy": "85%"})), own(json!({"accuracy": 85}))),
        (own(json!({"power": "40"})), own(none())),
        (own(json!({"pp": 7.4})), own(json!({"pp": 7}))),
        (own(json!({"priority": -7})), own(json!({"priority": -5}))),
        (own(json!({"flags": "Contact, multi_hit"})), own(json!({"flags": ["contact", "multiHit"]}))),
        (
            own(json!({"flags": ["priority"], "priority": 0})),
            own(json!({"flags": ["priority"], "priority": 1})),
        ),
        (own(json!({"category": "status"})), own(json!({"category": "special"}))),
        (a_move(none(), json!([])), own(none())),
        (a_move(none(), hit()), own(none())),
        (a_move(none(), json!([hit(), null])), own(none())),
        (a_move(none(), json!([{"type": "Damage", "target": "enemy", "formula": "normal"}])), own(none())),
        (a_move(none(), json!([damage(json!({"target": "self"}))])), own(none())),
        (a_move(none(), json!([damage(when("afterUse"))])), own(none())),
        (a_move(json!({"power": 0}), json!([damage(json!({"value": 40}))])), own(none())),
        (
            a_move(none(), json!([damage(json!({"multiplier": 150}))])),
            a_move(none(), json!([damage(json!({"multiplier": 1.5}))])),
        ),
        (a_move(none(), json!([damage(when("afterCharging"))])), own(json!({"flags": ["charging"]}))),
        (
            a_move(json!({"priority": 1}), json!([hit(), {"type": "priority", "value": 1}])),
            own(json!({"priority": 1})),
        ),
        (
            attack(json!({"type": "drain", "target": "self", "value": 50})),
            a_move(none(), json!([damage(json!({"formula": "drain", "value": 0.5}))])),
        ),
        (
            attack(damage(json!({"formula": "recoil", "multiplier": 0.3}))),
            attack(json!({"type": "damage", "formula": "recoil", "value": 30})),
        ),
        (burn(json!({"chance": 0.3})), burn(json!({"chance": 30}))),
        (
            burn(json!({"Probability": "30", "when": "on_hit"})),
            burn(json!({"chance": 30, "condition": "onHit"})),
        ),
        (burn(json!({"status": ["Burned"]})), burn(none())),
        (heal(json!({"value": 0.5})), heal(json!({"value": 50}))),
        (heal(json!({"value": 1.0})), heal(json!({"value": 100}))),
        (heal(json!({"amount": 30})), heal(json!({"value": 30}))),
        (heal(json!({"amount": "fixed", "value": "30%"})), heal(json!({"value": 30}))),
        (heal(json!({"amount": "fixed", "value": 0.3})), heal(json!({"value": 30}))),
        (heal(json!({"value": 30, "target": "attacker"})), heal(json!({"value": 30}))),
        (slow(json!({"spAtk": -2})), slow(json!({"fieldAttack": "greatly_decrease"}))),
        (slow(json!({"speed": "greatlyDecrease"})), slow(json!({"speed": "greatly_decrease"}))),
        (
            attack(json!({"type": "debuff", "stat": "speed", "change": "lower"})),
            slow(json!({"speed": "decrease"})),
        ),
        (
            attack(json!({"type": "modifyStats", "stats": {"speed": "decrease"}, "condition": "afterUse"})),
            attack(
                json!({"type": "modifyStats", "target": "self", "stats": {"speed": "decrease"}, "condition": "afterUse"}),
            ),
        ),
        (
            trick(json!({"type": "counter", "target": "self", "multiplier": 200})),
            trick(json!({"type": "counter"})),
        ),
        (
            trick(
                json!({"type": "fieldEffect", "effect": "toxic_spikes", "target": "opponent", "condition": "onSwitchIn"}),
            ),
            trick(json!({"type": "fieldEffect", "effect": "toxicSpikes"})),
        ),
        (attack(rule("criticalHits", "true", when("onHit"))), attack(rule("criticalHits", true, none()))),
        (attack(dealt(2.0, json!({"target": "opponent"}))), attack(dealt(2.0, none()))),
        (
            attack(json!({"type": "healingBlocked"})),
            attack(rule("healingBlocked", true, json!({"target": "opponent"}))),
        ),
        (trick(dealt(0.5, when("thisTurn"))), trick(taken(0.5, when("thisTurn")))),
        (
            trick(rule("damageAbsorption", true, none())),
            trick(rule("damageAbsorption", true, when("thisTurn"))),
        ),
        (always(dealt(0.5, when("vsSpecial"))), always(taken(0.5, when("vsSpecial")))),
        (always(dealt(0.5, when("ifMoveType:fire"))), always(taken(0.5, when("ifMoveType:fire")))),
        (always(dealt(0.5, when("onDamageTaken"))), always(taken(0.5, none()))),
        (always(dealt(75.0, none())), always(taken(0.75, none()))),
        (always(taken(1.5, when("ifLowHp"))), always(dealt(1.5, when("ifLowHp")))),
        (on("onFullHP", dealt(0.5, none())), on("onFullHP", taken(0.5, none()))),
        (
            on("onContactDamage", dealt(0.5, json!({"target": "attacker"}))),
            on("onContactDamage", taken(0.5, none())),
        ),
        (on("vsPhysical", taken(0.5, none())), always(taken(0.5, when("vsPhysical")))),
        (always(rule("damageReflection", 1.5, none())), always(rule("damageReflection", 150, none()))),
        (on("onHit", thorns("attacker")), on("onDamageTaken", thorns("attacker"))),
        (
            on("on_contact", json!({"type": "damage", "target": "attacker", "amount": 9})),
            on("onContactDamage", thorns("attacker")),
        ),
        (
            json!({"name": "Knack", "triggers": ["onContactDamage"], "effects": [thorns("attacker")]}),
            on("onContactDamage", thorns("attacker")),
        ),
        (gnat(json!({"secondaryType": "None", "nature": "none", "specialAbility": {}})), gnat(none())),
        (
            gnat(json!({"primaryType": "bug/wind"})),
            gnat(json!({"primaryType": "bug", "secondaryType": "wind"})),
        ),
        (
            json!({"types": ["normal"], "tier": "low", "moves": gnat(none())["movepool"],
                "stats": {"HP": 50, "atk": 50, "defence": 50, "special_attack": 50, "specialDefense": 50, "speed": "50"}}),
            gnat(none()),
        ),
    ]
}

#[test]
fn a_slip_runs_as_what_it_means_and_says_so() {
    let (mut said, mut wrong) = (String::new(), Vec::new());
    for (slip, meant) in slips() {
        let [slip, meant] = [slip, meant].map(|value| value.to_string());
        if game(&slip) != game(&meant) || !findings_of(&meant).is_empty() || findings_of(&slip).is_empty() {
            wrong.push(format!("{slip} for {meant}"));
        }
        said += &(findings_of(&slip).join("\n    ") + "\n");
    }
    assert_snapshot!(said);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_fix_for_a_slip_changes_no_battle() {
    let (all, folder) = (slips(), Folder::empty());
    let path = |at: usize| format!("f{at}/gnat{at}.json");
    all.iter().enumerate().for_each(|(at, (slip, _))| folder.write(&path(at), format!("{slip:#}")));
    folder.run("check --fix --unsafe-fixes --dialect pictuary");
    let mut unmended = Vec::new();
    for (at, (_, meant)) in all.iter().enumerate() {
        let fixed = folder.read(&path(at)).replace(&format!("Gnat{at}"), "Gnat");
        assert!(serde_json::from_str::<Value>(&fixed).is_ok(), "{fixed}");
        assert!(game(&fixed) == game(&meant.to_string()), "{fixed} does not run as {meant}");
        unmended.extend(findings_of(&fixed));
    }
    assert_snapshot!(unmended.join("\n"));
}

#[test]
fn what_has_no_plain_reading_is_pointed_at() {
    let none = || json!({});
    let stats = |target: &str, step: &str| json!({"type": "modifyStats", "target": target, "stats": {"attack": step}});
    let extra = |condition: &str| merged(hit(), json!({"condition": condition}));
    let described = |entry: Value, text: &str| merged(entry, json!({"description": text}));
    let all = [
        trick(json!({"type": "heal", "target": "opponent", "value": 50})),
        trick(json!({"type": "heal", "value": 1})),
        trick(json!({"type": "heal", "value": 5, "condition": "restOfBattle"})),
        trick(json!({"type": "heal", "value": 5, "duration": 3})),
        trick(stats("self", "decrease")),
        trick(stats("opponent", "increase")),
        trick(json!({"type": "fieldEffect", "effect": "spikes", "target": "playerSide"})),
        trick(json!({"type": "fieldEffect", "effect": "reflect", "target": "field"})),
        trick(json!({"type": "fieldEffect", "effect": "toxicSpikes", "stackable": true})),
        trick(rule("damageReflection", 0.5, none())),
        merged(trick(stats("self", "increase")), json!({"accuracy": 70})),
        attack(json!({"type": "applyStatus", "target": "self", "status": "burn", "chance": 30})),
        attack(json!({"type": "damage", "formula": "fixed", "value": 40})),
        attack(json!({"type": "damage", "target": "all", "formula": "percentage", "value": 10})),
        attack(hit()),
        attack(extra("whenStatusAfflicted")),
        attack(extra("vsPhysical")),
        described(attack(extra("ifLowHp")), "Doubles against a weakened foe."),
        attack(
            json!({"type": "applyStatus", "status": "burn", "maxStacks": 2, "threshold": 50, "colour": "red"}),
        ),
        a_move(none(), json!([extra("ifDamagedThisTurn")])),
        a_move(
            json!({"accuracy": 0, "flags": ["reckless", "draining", "shiny"], "cooldown": 2}),
            json!([hit()]),
        ),
        always(json!({"type": "heal", "value": 5})),
        always(json!({"type": "damage", "target": "attacker", "formula": "fixed", "value": 5})),
        on("onContactDamage", json!({"type": "applyStatus", "target": "self", "status": "poison"})),
        on("onDamageTaken", rule("damageMultiplier", 1.5, none())),
        on("onDamageDealt", rule("damageMultiplier", 0.5, none())),
        on("onLowHP", rule("damageAbsorption", true, none())),
        on("onCriticalHit", rule("damageReflection", 0.5, none())),
        on("onSwitchOut", stats("self", "increase")),
        on("endOfTurn", json!({"type": "heal", "value": 5, "condition": "onHit"})),
        merged(on("onSwitchIn", stats("self", "increase")), json!({"trigger": "onKO"})),
    ];
    let said = all.map(|entry| findings_of(&entry.to_string()).join("\n    "));
    assert!(said.iter().all(|findings| !findings.is_empty()), "{said:#?}");
    assert_snapshot!(said.join("\n"));
}

/// Wherever a block stands, two values of one key give two games, or one of the two files has a finding.
#[test]
fn no_key_is_taken_and_ignored_in_silence() {
    let mut blocks = items(&json!([
        {"type": "damage"}, {"type": "damage", "formula": "fixed", "value": 7}, {"type": "damage", "formula": "percentage", "value": 7},
        {"type": "damage", "formula": "recoil", "value": 7}, {"type": "damage", "formula": "drain", "value": 7},
        {"type": "modifyStats", "stats": {"speed": "increase"}}, {"type": "applyStatus", "status": "burn"}, {"type": "heal", "value": 7},
        {"type": "manipulatePP", "action": "disable"}, {"type": "manipulatePP", "action": "drain", "amount": 1}, {"type": "counter"},
        {"type": "fieldEffect", "effect": "reflect"}, {"type": "priority", "value": 1}, {"type": "removeStatus", "status": "all"},
    ]))
    .to_vec();
    blocks.extend(MECHANICS.map(|mechanic| rule(mechanic, true, json!({}))));
    blocks.extend(["damageMultiplier", "damageCalculation"].map(|mechanic| rule(mechanic, 2, json!({}))));
    let changes = json!([
        ["chance", 20, 30],
        ["duration", 2, 3],
        ["amount", 2, 3],
        ["value", 2, 3],
        ["multiplier", 2, 3],
        ["stackable", true, false],
        ["targetMove", "last", "random"],
        ["counterType", "physical", "special"],
        ["status", "burn", "sleep"],
        ["target", "self", "opponent"],
        ["target", "allies", "all"],
        ["condition", "ifLowHp", "ifHighHp"],
        ["condition", "nextTurn", "turnAfterNext"],
        ["condition", "thisTurn", "restOfBattle"],
    ]);
    let places: [fn(Value) -> Value; 5] =
        [attack, trick, always, |block| on("onDamageTaken", block), |block| on("onSwitchIn", block)];
    let mut pairs = Vec::new();
    for (block, change) in
        blocks.iter().flat_map(|block| items(&changes).iter().map(move |change| (block, change)))
    {
        let with = |at: usize| merged(block.clone(), json!({ change[0].as_str().unwrap(): change[at] }));
        pairs.extend(places.map(|place| [place(with(1)), place(with(2))]));
    }
    let stem = |pair: usize, side: usize| format!("p{pair}s{side}e");
    let files = pairs
        .iter()
        .enumerate()
        .flat_map(|(at, pair)| [0, 1].map(|side| (stem(at, side), pair[side].to_string())));
    let input = input(files);
    let mut entries = HashMap::<String, String>::new();
    for entry in native_files(&input).iter().filter_map(|(_, list)| list.as_array()).flatten() {
        let stem = entry["id"].as_str().unwrap().split('.').next().unwrap();
        *entries.entry(stem.into()).or_default() += &entry.to_string().replace(stem, "");
    }
    let found = findings(input);
    let silent = pairs.iter().enumerate().filter(|&(at, _)| {
        let [one, other] = [0, 1].map(|side| stem(at, side));
        entries[&one] == entries[&other] && !found.contains_key(&one) && !found.contains_key(&other)
    });
    let silent: Vec<_> = silent.map(|(_, [one, other])| format!("{one} runs as {other}")).collect();
    assert!(silent.is_empty(), "{}", silent.join("\n"));
}

/// Two monsters of 1,000 HP, whose hits deal their power. `a` is the faster.
fn duel(keys: Value, blocks: Value) -> Folder {
    let mut first = monster("A", 940, blocks);
    first["movepool"][0] = merged(first["movepool"][0].take(), keys);
    first["baseStats"]["speed"] = 999.into();
    let mut second = plain("B", 940);
    second["movepool"] = json!([second["movepool"][0], a_move(json!({"power": 1}), json!([hit()]))]);
    cast([("a", first), ("b", second), ("Rules", json!({"damage": "move.power", "critChance": 0}))])
}

fn events(folder: &Folder, kind: &str, tag: &str) -> Vec<Value> {
    let battle = folder.json("battle --teams a,b --ai first-usable");
    items(&battle["events"])
        .iter()
        .filter(|event| event["event"] == kind && event["monster"] == tag)
        .cloned()
        .collect()
}

fn amounts(folder: &Folder, kind: &str, tag: &str, turn: u32) -> Vec<f64> {
    events(folder, kind, tag)
        .iter()
        .filter(|event| event["turn"] == turn)
        .map(|event| number(&event["amount"]))
        .collect()
}

#[test]
fn a_block_for_each_hit_gives_that_many_hits() {
    let folder = duel(json!({"flags": ["multiHit"]}), json!([hit(), hit(), hit()]));
    assert_eq!([1, 2].map(|turn| amounts(&folder, "damage", "B1", turn)), [[40.0; 3]; 2]);
}

#[test]
fn a_status_is_tested_on_the_target_unless_the_description_names_the_user() {
    let blocks = json!([hit(), merged(hit(), json!({"condition": "ifStatus:paralyze"})), {"type": "applyStatus", "status": "paralyze"}]);
    let second_hit = |keys| amounts(&duel(keys, blocks.clone()), "damage", "B1", 2);
    assert_eq!(second_hit(json!({})), [80.0]);
    assert_eq!(second_hit(json!({"description": "Doubles if the user is paralyzed."})), [40.0]);
}

#[test]
fn a_chance_is_rolled_and_a_duration_is_kept() {
    let rare =
        duel(json!({}), json!([hit(), {"type": "damage", "formula": "fixed", "value": 3, "chance": 30}]));
    let pricks = events(&rare, "damage", "B1").iter().filter(|event| event["amount"] == 3).count();
    assert!((2..15).contains(&pricks), "{pricks} in about 24");

    let once = json!({"category": "status", "power": 0, "pp": 1});
    let brief = duel(
        once,
        json!([{"type": "damage", "formula": "fixed", "value": 3, "condition": "endOfTurn", "duration": 3}]),
    );
    assert_eq!(events(&brief, "damage", "B1").iter().filter(|event| event["amount"] == 3).count(), 4);

    let locked = |amount: u32| {
        let lock = json!([{"type": "manipulatePP", "action": "disable", "amount": amount}]);
        let folder = duel(json!({"category": "status", "power": 0, "pp": 1, "priority": -1}), lock);
        events(&folder, "move", "B1").iter().filter(|event| event["move"] == "b.try").count()
    };
    assert_eq!([locked(1), locked(4)], [1, 4]);
}

#[test]
fn a_change_of_stats_lasts_as_long_as_its_condition_says() {
    let raise = |condition| json!({"type": "modifyStats", "stats": {"attack": "greatly_increase"}, "condition": condition});
    let immune = merged(
        plain("C", 95),
        json!({"specialAbility": always(rule("statusEffect:paralyze", false, json!({})))}),
    );
    let [next, rest] =
        ["nextTurn", "restOfBattle"].map(|when| monster(when, 95, json!([hit(), raise(when)])));
    let folder = cast([("next", next), ("rest", rest), ("b", plain("B", 95)), ("c", immune)]);
    let scenarios = json!([
        {"name": "in force", "A": {"species": "next", "does": "bump"}, "B": "b", "turns": 1, "expect": "A.attack == 150"},
        {"name": "over", "A": {"species": "next", "does": "bump"}, "B": "b", "turns": 3, "expect": "A.attack == 100"},
        {"name": "kept", "B": "b", "expect": "A1.attack == 150",
            "A": [{"species": "rest", "does": ["bump", {"switch": "A2"}]}, {"species": "b", "does": {"switch": "A1"}}]},
        {"name": "not slowed", "A": {"species": "c", "statuses": "paralyze"}, "B": "b", "turns": 1, "expect": "A.speed == 100"},
    ]);
    folder.write("Tests/Own.json", json!({"scenarios": scenarios}).to_string());
    let ran = folder.run("test");
    assert_eq!(ran.code, 0, "{}", ran.all());
}

#[test]
fn a_wrapped_monster_fights_and_can_be_edited_and_unwrapped() {
    let bare = format!("{:#}", plain("Gnat", 50));
    for (text, rule) in [
        (format!("```json\n{bare}\n```\n"), "read-as-meant"),
        (
            format!(
                "Here's [your] monster {{as asked}}:\r\n\r\n```\r\n{bare}\r\n```\r\nIts \"power\": is 40."
            ),
            "read-as-meant",
        ),
        (format!("{bare}\n\nI hope that this helps!"), "read-as-meant"),
        (format!("{:#}", json!([plain("Gnat", 50)])), "read-as-meant"),
        (format!("{:#}", json!({"ok": true, "data": {"piclet": plain("Gnat", 50)}})), "read-as-meant"),
        (bare.replace("\"tier\"", "\"tier\": \"high\", // or not\n\"tier\""), "read-as-meant"),
        (bare.replace("\"pp\": 30", "\"pp\": +30"), "json-syntax"),
        (
            bare.trim_end_matches(['}', ']', '\n', ' ']).to_string() + "}]}, {\"name\": \"Cut of",
            "json-syntax",
        ),
        (json!({"choices": [{"text": format!("```json\n{bare}\n```")}]}).to_string(), "stray-file"),
    ] {
        let folder = cast([("b", plain("B", 50))]);
        folder.write("gnat.json", &text);
        assert!(folder.findings("")[0].starts_with(rule), "{text}: {:?}", folder.findings(""));
        if rule == "read-as-meant" {
            assert!(game(&text) == game(&bare), "{text}");
        }
        if rule == "read-as-meant" && !text.contains("or not") {
            assert_eq!(folder.run("set moves.gnat.bump.power=41 --dry-run").code, 0, "{text}");
        }
        folder.run("check --fix --unsafe-fixes");
        assert_eq!(folder.findings(""), [""; 0], "{text}");
        assert!(game(&folder.read("gnat.json")) == game(&bare), "{text}");
    }
}

#[test]
fn every_monster_of_a_list_fights_and_any_other_file_is_named() {
    let folder = cast([("notes", json!({"todo": []})), ("jab", attack(json!({"type": "heal", "value": 5})))]);
    let list = json!({"monsters": [plain("Ant", 50), plain("Old Bee", 50), plain("Cut", 50)]}).to_string();
    folder.write("hive.json", &list[..list.len() - 30]);
    let shown = folder.json("show monster");
    assert_eq!(
        items(&shown["entries"]).iter().map(|entry| &entry["id"]).collect::<Vec<_>>(),
        ["hive.ant", "hive.old_bee"]
    );
    assert_eq!(folder.run("battle --teams 'Ant,Old Bee'").code, 0);
    let found = folder.findings("");
    for rule in ["read-as-meant warning", "json-syntax error", "lone-entry note", "stray-file warning"] {
        assert!(found.iter().any(|finding| finding.starts_with(rule)), "{rule}: {found:?}");
    }
}

#[test]
fn a_house_rule_sees_a_wrapped_monster() {
    let folder = cast([("b", plain("B", 50))]);
    folder
        .write("gnat.json", format!("```json\n{:#}\n```", merged(plain("Gnat", 50), json!({"tier": "top"}))));
    folder.write(".rules/tiers.json", r#"{"properties": {"tier": {"const": "low"}}}"#);
    folder.write("tiltyard.toml", "[[house-rules]]\nschema = \".rules/tiers.json\"\nfiles = \"*.json\"\n");
    assert!(folder.findings("").contains(&"house-rule warning 4".into()), "{:?}", folder.findings(""));
}

#[test]
fn a_bracket_too_many_is_no_wrapping() {
    let text = plain("Gnat", 50).to_string().replace(",\"movepool\"", "},\"movepool\"");
    assert!(findings_of(&text).iter().all(|finding| !finding.starts_with("read-as-meant")));
    assert!(findings_of(&text).iter().any(|finding| finding.starts_with("json-syntax")));
}
