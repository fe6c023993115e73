//! `explain`, the rules' examples, the schemas, and the files generated from them.

use insta::assert_snapshot;
use serde_json::{Value, json};
use tiltyard_compile::dialect::Dialect;

use crate::support::{Folder, Game, Running, run};

/// The game that the rules' examples are written for, with one example in it.
fn example_game(file: &str, example: &str) -> Folder {
    let folder = Folder::empty();
    folder.write(file, example);
    if file == "move.json" {
        return folder;
    }
    let lists = [
        (
            "Bakemons.json",
            r#"{"id": "imp", "baseStats": {"hp": 50, "atk": 50, "def": 50, "spe": 50}, "moves": ["jab", "brace"]}"#,
        ),
        (
            "Moves.json",
            r#"{"id": "jab", "type": "sun", "category": "blow", "power": 40, "flags": ["contact"]}, {"id": "brace", "category": "trick", "target": "self"},
            {"id": "nudge", "type": "sun", "category": "blow", "power": 20, "flags": ["contact"]}"#,
        ),
        ("Abilities.json", r#"{"id": "calm"}"#),
        ("Items.json", r#"{"id": "bead", "statModifiers": {"def": 1.1}}"#),
        ("Statuses.json", r#"{"id": "ill", "kind": "major"}"#),
        ("Fields.json", r#"{"id": "rain", "selectable": true, "statModifiers": {"spe": 0.9}}"#),
    ];
    let objects = [
        (
            "Rules.json",
            json!({"turnSystem": "speed_order", "stats": ["hp", "atk", "def", "spe"], "turnLimit": 100, "critChance": 0.1,
            "resources": [{"id": "mana", "max": 100}],
            "categories": {"blow": {"attack": "atk", "defense": "def"}, "trick": {}}, "damage": "move.power * effectiveness * crit"}),
        ),
        ("Types.json", json!({"types": [{"id": "sun"}, {"id": "mud"}], "chart": {"sun": {"mud": 2}}})),
    ];
    folder.write("Assets/newt.png", "");
    for (name, entries) in lists {
        folder.write(name, format!("[{entries},\n{}]", if name == file { example } else { "" }));
    }
    for (name, mut object) in objects {
        let keys: Value = if name == file { example.parse().unwrap() } else { json!({}) };
        object.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        folder.write(name, object.to_string());
    }
    folder
}

#[test]
fn each_rules_bad_example_is_found_and_its_good_one_is_clean() {
    let topics = run("explain --format json").json();
    let mut without_example = Vec::new();
    for topic in topics["topics"].as_array().unwrap() {
        let (rule, example) = (topic["name"].as_str().unwrap(), &topic["example"]);
        assert!(topic["text"].as_str().unwrap().contains("\n\n"), "{rule} has no explanation");
        let Some(file) = example["file"].as_str() else {
            without_example.push(rule);
            continue;
        };
        let [bad, good] = ["bad", "good"].map(|which| example_game(file, example[which].as_str().unwrap()));
        // Examples add entries that nothing uses.
        let is_own = |finding: &String| finding.starts_with(&format!("{rule} "));
        let count = |folder: &Folder| folder.findings("").iter().filter(|finding| is_own(finding)).count();
        assert!(count(&bad) > count(&good), "{rule}: {:?}", bad.findings(""));
        let stray = good.findings("").into_iter().find(|finding| !finding.starts_with("unused-entry"));
        assert_eq!(stray, None, "the good example of {rule}");
        let is_fixable = !bad.run("check --diff --unsafe-fixes").stdout.is_empty();
        assert!(
            !is_fixable || topic["text"].as_str().unwrap().contains("Fix. ") || rule == "invalid-ignore",
            "{rule} has a fix that it does not mention"
        );
    }
    assert_snapshot!(without_example.join(" "), @"missing-file missing-optional-file file-too-large invalid-encoding team-syntax nesting-too-deep illegal-choice shadowed-team ignored-text file-name-case tier-outlier stray-file lone-entry element-chart over-budget cannot-carry digit-in-flavour invalid-image balance-bound short-reach not-simulated house-rule stale-baseline");
}

#[test]
fn explain_finds_every_sort_of_name() {
    let said: Vec<_> = ["trigger-loop", "accuracy", "Attacked", "swapHp", "randint()", "acuracy"]
        .map(|name| run(&format!("explain '{name}'")).all())
        .into();
    assert_snapshot!(said.join("\n"));
}

#[test]
fn generated_files_are_fresh() {
    let stored = |path: &str| std::fs::read_to_string(path).unwrap();
    for page in tiltyard_report::manual::page_names() {
        let file = if Dialect::named(page).is_some() { format!("{page}-reference") } else { page.into() };
        let fresh = run(&format!("explain --page {page}")).stdout;
        assert!(fresh == stored(&format!("docs/reference/{file}.md")), "run scripts/generate");
    }
    for (name, schema) in run("schema").json().as_object().unwrap() {
        assert!(
            *schema == stored(&format!("schemas/{name}.schema.json")).parse::<Value>().unwrap(),
            "run scripts/generate"
        );
    }
}

fn fits_schema(file: &str, value: &Value) -> bool {
    let kind = if file.starts_with("Teams/") {
        "team".into()
    } else if file.starts_with("Tests/") {
        "tests".into()
    } else {
        file.trim_end_matches(".json").to_lowercase()
    };
    let schema = std::fs::read_to_string(format!("schemas/{kind}.schema.json")).unwrap().parse().unwrap();
    jsonschema::is_valid(&schema, value)
}

#[test]
fn the_schemas_and_the_checker_agree_on_structure() {
    const STRUCTURAL: [&str; 6] =
        ["missing-key", "unknown-key", "wrong-type", "unknown-choice", "out-of-range", "invalid-id"];
    let effect =
        |effect: Value| Game::new().rest_does(json!([{"type": "delay", "turns": 1, "effects": [effect]}]));
    let games = [
        Game::new(),
        Game::new()
            .poke(json!({"target": "ALLenemies", "type": null, "pp": 3.0, "power": "5", "charge": {}})),
        Game::new().rules(json!({"$schema": "x", "statPoints": null})),
        effect(json!({"type": "HEAL", "amount": 5})),
        Game::new().poke(json!({"pp": -1})),
        Game::new().poke(json!({"pp": 1.5})),
        Game::new().poke(json!({"pp": "5"})),
        Game::new().poke(json!({"hits": 0})),
        Game::new().poke(json!({"power": true})),
        Game::new().poke(json!({"target": "foe"})),
        Game::new().poke(json!({"category": null})),
        Game::new().poke(json!({"acuracy": 5})),
        Game::new().poke(json!({"id": " "})),
        Game::new().push("Rules.json", "/stats", json!("2nd")),
        Game::new().rules(json!({"actionBar": {"size": 0}})),
        Game::new().set("Types.json", "/chart/sun", json!({"mud": -1})),
        Game::new().set("Teams/A.json", "/members/0", json!({"level": null})),
        effect(json!({"type": "heal"})),
        effect(json!({"type": "heal", "amount": 5, "stat": "hp"})),
        effect(json!({"type": "mend", "amount": 5})),
    ];
    for (at, game) in games.iter().enumerate() {
        let is_sound = !game.faults().iter().any(|finding| STRUCTURAL.contains(&finding.rule));
        assert_eq!(
            (is_sound, game.0.iter().all(|(file, value)| fits_schema(file, value))),
            (at < 4, at < 4),
            "case {at}"
        );
    }
}

#[test]
fn the_config_schema_knows_the_rules() {
    let schema = run("schema config").json();
    let fits = |config: Value| jsonschema::is_valid(&schema, &config);
    assert!(fits(
        json!({"rules": {"unknown-key": "off"}, "ignores": {"old": ["trigger-loop"]}, "studies": {"count": 5}})
    ));
    assert!(
        !fits(json!({"rules": {"unknown-kye": "off"}})) && !fits(json!({"house-rules": [{"files": "*"}]}))
    );
}
