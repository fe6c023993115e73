//! The forms that findings are printed in.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Folder, Game, Running};

/// A setup with an error, a warning and a note, whose names would break any format that forgot to escape them.
fn awkward(blank_lines: usize) -> Folder {
    let folder = Folder::empty();
    Game::new().texts().iter().for_each(|(name, text)| folder.write(&format!("a b,é%/{name}"), text));
    let moves = r#"[{"id": "poke", "category": "blow", "power": 9, "x\n::error::<&>{0}\u0007": 1}, {"id": "rest", "category": "trick", "target": "self"}]"#;
    folder.write("a b,é%/Moves.json", "\n".repeat(blank_lines) + moves);
    folder.write("a b,é%/Fields.json", r#"[{"id": "fog"}]"#);
    folder.write(
        "a b,é%/Teams/B.json",
        r#"{"members": [{"species": "toad", "level": 1, "moves": ["poke", "poke"]}]}"#,
    );
    folder
}

#[test]
fn each_text_format() {
    let folder = awkward(0);
    let said = [
        "concise",
        "github",
        "gitlab",
        "junit",
        "junit --deny-warnings",
        "full --statistics",
        "json --statistics",
    ];
    assert_snapshot!(said.map(|format| folder.run(&format!("check --format {format}")).stdout).join("\n"));
}

#[test]
fn sarif_has_its_required_shape() {
    let log = awkward(0).run("check --format sarif").json();
    let (run, results) = (&log["runs"][0], log["runs"][0]["results"].as_array().unwrap());
    assert_eq!(
        (&log["version"], &run["tool"]["driver"]["name"], results.len()),
        (&json!("2.1.0"), &json!("tiltyard"), 3)
    );
    for result in results {
        assert_eq!(
            run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"],
            result["ruleId"]
        );
    }
    assert_snapshot!(format!("{:#}", json!([results[0], results[2]])));
}

#[test]
fn fingerprints_survive_lines_moving() {
    let prints = |blank_lines| {
        let issues = awkward(blank_lines).run("check --format gitlab").json();
        issues.as_array().unwrap().iter().map(|issue| issue["fingerprint"].clone()).collect::<Vec<Value>>()
    };
    assert_eq!(prints(0), prints(5));
}

#[test]
fn a_clean_setup_is_a_valid_empty_report_in_each_format() {
    let folder = Game::new().on_disk();
    assert_eq!(folder.run("check --format gitlab").json(), json!([]));
    assert_eq!(folder.run("check --format sarif").json()["runs"][0]["results"], json!([]));
    assert_eq!(folder.run("check --format github").stdout, "");
    assert!(folder.run("check --format junit").stdout.contains(r#"tests="1""#));
}

#[test]
fn findings_in_one_place_keep_apart() {
    let folder = Game::new().on_disk();
    folder.write("Moves.json", "[{}]");
    let issues = folder.run("check --format gitlab").json();
    let issues = issues.as_array().unwrap();
    let prints: std::collections::HashSet<_> =
        issues.iter().map(|issue| issue["fingerprint"].as_str()).collect();
    assert!(issues.len() > 1 && prints.len() == issues.len());
    assert!(folder.run("check --format junit").stdout.contains("missing-key at Moves.json:1:2 (2)"));
}
