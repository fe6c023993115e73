//! Every preset, by what it does in a battle. The scenarios are in `presets/`, under each preset's id.
//!
//! A monster there is a hare on side A and a toad on side B unless it says otherwise. `it` is the entry that the
//! preset makes, which a monster `holds` as an ability, an item or a status.

use std::collections::{BTreeMap, BTreeSet};

use insta::assert_snapshot;
use serde_json::{Map, Value, json};
use tiltyard_author::presets::{Arguments, BEHAVIOURS, CONDITIONS, EFFECTS, Preset};
use tiltyard_compile::Input;
use tiltyard_compile::catalog::Catalog;
use tiltyard_syntax::json::merged;
use tiltyard_syntax::source::Content;

use crate::authoring::starter;
use crate::support::{Folder, Game, Running, items, number};

fn game() -> Game {
    let on_hit = |effect: Value| json!([{"on": "hit", "effects": [effect]}]);
    let gives = |status: &str| on_hit(json!({"type": "applyStatus", "status": status}));
    let stage = |stages: i32| on_hit(json!({"type": "statStage", "stat": "might", "stages": stages}));
    let hurts = |event: &str| json!([{"on": event, "effects": [{"type": "damage", "amount": 5}]}]);
    let doubled = json!([{"on": "modifyDamageTaken", "effects": [{"type": "multiplyDamage", "value": 2}]}]);
    let entries = json!({
        "Moves.json": [
            {"id": "mist", "type": "fog", "category": "blow", "power": 10, "flags": ["touch"], "triggers": gives("sore")},
            {"id": "smog", "type": "fog", "category": "blow", "power": 10, "target": "all"},
            {"id": "hex", "type": "fog", "category": "trick", "triggers": gives("sore")},
            {"id": "cheer", "category": "trick", "target": "self", "triggers": gives("glad")},
            {"id": "growl", "category": "trick", "triggers": stage(-1)},
            {"id": "flex", "category": "trick", "target": "self", "triggers": stage(1)},
            {"id": "call", "category": "trick", "triggers": on_hit(json!({"type": "useMove", "move": "mist"}))},
            {"id": "flurry", "category": "blow", "power": 10, "hits": 3, "accuracy": 50, "hitAccuracy": "each"},
            {"id": "wind", "category": "blow", "power": 10, "charge": {"turns": 1}}
        ],
        "Statuses.json": [
            {"id": "sore", "kind": "debuff"}, {"id": "glad", "kind": "buff"}, {"id": "seen", "kind": "volatile"},
            {"id": "ill", "kind": "major", "triggers": hurts("turnEnd")}, {"id": "frail", "kind": "debuff", "triggers": doubled}
        ],
        "Fields.json": [{"id": "sky", "group": "weather"}, {"id": "thorns", "scope": "side", "triggers": hurts("switchIn")}],
        "Items.json": [{"id": "pebble"}],
        "Bakemons.json": [{"id": "wisp", "types": ["fog"], "baseStats": {"hp": 100, "might": 10, "guard": 10, "spe": 15}, "terms": {"weight": 35}, "moves": ["poke"]}]
    });
    let game = Game::new().rules(json!({"critChance": 0.1, "terms": [{"id": "weight"}]})).push(
        "Types.json",
        "/types",
        json!({"id": "fog"}),
    );
    let each = entries
        .as_object()
        .unwrap()
        .iter()
        .flat_map(|(file, list)| items(list).iter().map(move |entry| (file, entry)));
    each.fold(game, |game, (file, entry)| game.push(file, "", entry.clone())).set(
        "Types.json",
        "/chart",
        json!({"fog": {"fog": 2}}),
    )
}

/// Its default numbers, and these ids. Some go with the status that another preset makes.
fn arguments(preset: &Preset) -> Arguments {
    let ids = json!({"stat": "might", "type": "fog", "status": "sore", "flag": "touch", "field": "sky", "category": "blow", "move": "mist", "term": "weight"});
    let partner = match &*preset.id {
        "choice-lock" => Some("locked_move_status"),
        "protect" => Some("protection_status"),
        "substitute" => Some("decoy_status"),
        _ => None,
    };
    let ids = merged(ids, partner.map_or(json!({}), |status| json!({"status": status})));
    preset
        .with
        .iter()
        .map(|(name, usual)| (name.clone(), usual.as_str().map_or(usual, |kind| &ids[kind]).clone()))
        .collect()
}

/// Fails unless the file has exactly these presets.
fn cases(text: &str, presets: &[Preset]) -> Map<String, Value> {
    let cases: Map<_, _> = serde_json::from_str(text).unwrap();
    assert_eq!(BTreeSet::from_iter(cases.keys()), presets.iter().map(|preset| &preset.id).collect());
    cases
}

/// `lead` has the defaults of the first monster of side A.
fn scenario(name: String, written: &Value, lead: Value) -> Value {
    let mut scenario = merged(json!({"name": name}), written.clone());
    for (side, species, lead) in [("A", "hare", lead), ("B", "toad", json!({}))] {
        let given = written[side]
            .as_array()
            .cloned()
            .unwrap_or(vec![written.get(side).cloned().unwrap_or(json!({}))]);
        let usual = std::iter::once(lead).chain(std::iter::repeat(json!({})));
        scenario[side] = usual
            .zip(given)
            .map(|(usual, own)| merged(merged(json!({"species": species}), usual), own))
            .collect();
    }
    scenario
}

fn assert_pass(folder: &Folder, scenarios: &[Value]) {
    folder.write("Tests/Presets.json", format!("{:#}", json!({"scenarios": scenarios})));
    let ran = folder.run("test");
    assert!(ran.code == 0 && ran.stdout.contains(&format!(" {} passed", scenarios.len())), "{}", ran.all());
}

fn add(folder: &Folder, arguments: &str) {
    let ran = folder.run(&format!("add {arguments}"));
    assert_eq!(ran.code, 0, "{arguments}: {}", ran.all());
}

/// What `show` says of the entries that have a description, which is their preset's.
fn shown(folder: &Folder, kinds: &[&str]) -> String {
    let all =
        kinds.iter().map(|kind| folder.run(&format!("show {kind}")).stdout).collect::<Vec<_>>().join("\n");
    all.split("\n\n")
        .filter(|entry| entry.contains("Meant: "))
        .map(str::trim)
        .collect::<Vec<_>>()
        .join("\n\n")
}

#[test]
fn every_behaviour_does_what_it_says() {
    let (cases, folder) = (cases(include_str!("presets/behaviours.json"), &BEHAVIOURS), game().on_disk());
    let mut scenarios = Vec::new();
    for preset in BEHAVIOURS.iter() {
        assert!(!items(&cases[&preset.id]).is_empty(), "{}", preset.id);
        let ids = arguments(preset)
            .into_iter()
            .filter_map(|(name, value)| Some(format!(" --with {name}={}", value.as_str()?)));
        let options = format!(
            "--preset {}{} --description \"Meant: {}.\"",
            preset.id,
            ids.collect::<String>(),
            preset.help
        );
        for kind in &preset.kinds {
            let id = format!("{}_{kind}", preset.id.replace('-', "_"));
            let has_own_power = ["Power", "No power"].iter().any(|lead| preset.help.starts_with(lead));
            add(
                &folder,
                &format!(
                    "{kind} {id} {options} {}",
                    if kind == "move" && !has_own_power { "--power 10" } else { "" }
                ),
            );
            let holds = if kind == "status" { "statuses" } else { kind };
            let text = cases[&preset.id].to_string().replace("\"holds\"", &format!("\"{holds}\""));
            let own: Vec<Value> = serde_json::from_str(
                &text.replace("\"it\"", &format!("\"{id}\"")).replace("'it'", &format!("'{id}'")),
            )
            .unwrap();
            scenarios.extend(
                own.iter().zip(1..).map(|(written, at)| scenario(format!("{id} {at}"), written, json!({}))),
            );
        }
    }
    assert_pass(&folder, &scenarios);
    assert_snapshot!(shown(&folder, &["statuses", "abilities", "items", "fields", "moves"]));
}

/// The game with an item that has this trigger, and the defaults of a monster that holds it and pokes.
fn with_item(game: Game, preset: &Preset, trigger: Value) -> (Game, Value) {
    let id = preset.id.replace('-', "_");
    let item = json!({"id": id, "description": format!("Meant: {}.", preset.help), "triggers": [trigger]});
    (game.push("Items.json", "", item), json!({"item": id, "does": "poke"}))
}

fn catalog() -> Catalog {
    Catalog::new(&Input::of(
        game().texts().into_iter().map(|(path, text)| (path, Content::Text(text))).collect(),
        None,
    ))
}

#[test]
fn every_condition_holds_when_it_says_and_not_otherwise() {
    let (cases, catalog) = (cases(include_str!("presets/conditions.json"), &CONDITIONS), catalog());
    let (mut game, mut scenarios) = (game(), Vec::new());
    for preset in CONDITIONS.iter() {
        let case = &cases[&preset.id];
        let trigger = json!({
            "on": case["on"].as_str().unwrap_or("hit"), "condition": preset.filled(&catalog, &arguments(preset)),
            "effects": [{"type": "applyStatus", "status": "seen"}]
        });
        let lead;
        (game, lead) = with_item(game, preset, trigger);
        for (answer, expect) in [("yes", "hasStatus(A, 'seen')"), ("no", "!hasStatus(A, 'seen')")] {
            assert!(!items(&case[answer]).is_empty(), "{}", preset.id);
            scenarios.extend(items(&case[answer]).iter().zip(1..).map(|(written, at)| {
                merged(
                    scenario(format!("{} {answer} {at}", preset.id), written, lead.clone()),
                    json!({"expect": expect}),
                )
            }));
        }
    }
    let folder = game.on_disk();
    assert_pass(&folder, &scenarios);
    assert_snapshot!(shown(&folder, &["items"]));
}

#[test]
fn every_effect_does_what_it_says() {
    let (cases, catalog) = (cases(include_str!("presets/effects.json"), &EFFECTS), catalog());
    let mut by_rules = BTreeMap::<String, (Game, Vec<Value>)>::new();
    for preset in EFFECTS.iter() {
        let (case, mut arguments) = (&cases[&preset.id], arguments(preset));
        arguments.insert("target".into(), "other".into());
        arguments.extend(case["with"].as_object().cloned().unwrap_or_default());
        let rules = case.get("rules").cloned().unwrap_or(json!({}));
        let (game, scenarios) =
            by_rules.entry(rules.to_string()).or_insert_with(|| (game().rules(rules), Vec::new()));
        let trigger = json!({"on": case["on"].as_str().unwrap_or("hit"), "limit": 1, "effects": [preset.filled(&catalog, &arguments)]});
        let (with_it, lead) = with_item(std::mem::take(game), preset, trigger);
        *game = with_it;
        assert!(!items(&case["shows"]).is_empty(), "{}", preset.id);
        let own = items(&case["shows"]).iter().zip(1..);
        scenarios
            .extend(own.map(|(written, at)| scenario(format!("{} {at}", preset.id), written, lead.clone())));
    }
    let descriptions = by_rules.values().map(|(game, scenarios)| {
        let folder = game.on_disk();
        assert_pass(&folder, scenarios);
        shown(&folder, &["items"])
    });
    assert_snapshot!(descriptions.collect::<Vec<_>>().join("\n\n"));
}

#[test]
fn a_move_sets_a_field_on_the_side_that_a_designer_expects() {
    let on = |event: &str, effect: Value| json!({"triggers": [{"on": event, "effects": [effect]}]});
    let written = [
        ("web", "B", on("switchIn", json!({"type": "statStage", "stat": "spe", "stages": "-stacks"}))),
        ("fumes", "B", on("switchIn", json!({"type": "applyStatus", "status": "ill"}))),
        ("mire", "B", json!({"statModifiers": {"spe": 0.5}})),
        ("hush", "B", json!({"rules": {"disableItems": true}})),
        ("spring", "A", on("turnEnd", json!({"type": "heal", "amount": 5}))),
        ("barbs", "A", on("attacked", json!({"type": "damage", "target": "other", "amount": 5}))),
        (
            "moat",
            "A",
            json!({"triggers": [{"on": "switchIn", "for": "opponents", "effects": [{"type": "damage", "amount": 5}]}]}),
        ),
    ];
    let side_field = |game: Game, (id, _, keys): &(&str, &str, Value)| {
        game.push("Fields.json", "", merged(json!({"id": id, "scope": "side"}), keys.clone()))
    };
    let folder = written.iter().fold(game(), side_field).on_disk();
    let made = [
        ("tacks", "B", "hazard"),
        ("wall", "A", "screen"),
        ("glass", "B", "screen --with factor=1.5"),
        ("breeze", "A", "speed-boost"),
        ("drag", "B", "speed-boost --with factor=0.5"),
        ("veil", "A", "block-statuses"),
        ("haze", "A", "block-stat-drops"),
    ];
    made.iter().for_each(|(id, _, preset)| add(&folder, &format!("field {id} --preset {preset}")));
    let sides = written.iter().map(|&(id, side, _)| (id, side)).chain(made.map(|(id, side, _)| (id, side)));
    let scenarios = sides.map(|(id, side)| {
        add(&folder, &format!("move set_{id} --preset set-field --with field={id}"));
        let expect =
            [format!("sideField({side}, '{id}')"), format!("sideField(A, '{id}') != sideField(B, '{id}')")];
        scenario(id.into(), &json!({"expect": expect}), json!({"does": format!("set_{id}")}))
    });
    assert_pass(&folder, &scenarios.collect::<Vec<_>>());
}

#[test]
fn a_lowered_stat_is_a_debuff_and_a_share_of_little_hp_is_not_nothing() {
    let folder = game().set("Bakemons.json", "/1/baseStats", json!({"hp": 9})).on_disk();
    add(&folder, "status dull --preset stat-change --with stat=might --with factor=0.5");
    add(&folder, "status rash --preset damage-over-time");
    let written = json!({"A": {"statuses": "dull"}, "B": {"statuses": "rash"}, "turns": 1, "expect": ["statusCount(A, 'debuff') == 1", "B.hp == 8"]});
    assert_pass(&folder, &[scenario("both".into(), &written, json!({}))]);
}

#[test]
fn the_starter_teams_can_each_win_under_any_rules() {
    let rules = [
        "",
        "--turns bars",
        "--active 2",
        "--team-size 1",
        "--team-size 2",
        "--damage difference",
        "--damage flat",
        "--uses cooldowns",
    ];
    for options in rules {
        let summary = starter(options).json("simulate --teams Hearth,Shore --count 400 --threads 1");
        assert!(
            (0.15..0.85).contains(&number(&summary["score"])) && summary["draws"] == 0,
            "{options}: {}",
            summary["score"]
        );
    }
}

#[test]
fn a_number_inside_a_formula_is_a_constant_that_can_be_varied_shared_and_removed() {
    let folder = game().on_disk();
    let constants =
        || serde_json::from_str::<Value>(&folder.read("Rules.json")).unwrap()["constants"].clone();
    add(&folder, "status rash --preset damage-over-time --with percent=5");
    add(&folder, "status pox --preset damage-over-time --with percent=rash_percent");
    assert_eq!(constants(), json!({"rash_percent": 5}));

    assert_eq!(folder.run("set rules.constants.rash_percent=20").code, 0);
    let written = json!({"A": {"statuses": "pox"}, "turns": 1, "expect": "A.hp == 80"});
    assert_pass(&folder, &[scenario("shared".into(), &written, json!({}))]);
    assert!(folder.run("show status pox").stdout.contains("20% of its max HP"));

    assert_eq!(folder.run("remove status rash").code, 0);
    assert_eq!(constants(), json!({"rash_percent": 20}));
    assert_eq!(folder.run("remove status pox --uses").code, 0);
    assert_eq!(constants(), json!({}));
}

#[test]
fn a_sweep_reaches_a_constant() {
    let rules = json!({"constants": {"edge": 0}, "damage": "move.power + (user.id == 'hare' ? edge : 0)"});
    let swept =
        game().rules(rules).on_disk().json("sweep --vary rules.constants.edge=-9,90 --teams A,B --count 20");
    let scores: Vec<_> = items(&swept["points"]).iter().map(|point| number(&point["score"])).collect();
    assert_eq!(scores, [0.0, 1.0]);
}
