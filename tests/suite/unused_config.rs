//! Settings of `tiltyard.toml` that apply to nothing.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, Game, Running};

fn house_rule(files: &str, more: &str) -> String {
    format!("[[house-rules]]\nfiles = \"{files}\"\nschema = \"entry.schema\"\n{more}\n")
}

fn write_schema(folder: &Folder) {
    folder.write("entry.schema", json!({"properties": {"power": {"maximum": 150}}}).to_string());
}

#[test]
fn each_is_reported_where_it_is_written() {
    let folder = Game::new().with_tests(json!({"goldens": []})).on_disk();
    write_schema(&folder);
    let rules = [
        house_rule("Move.json", "each-entry = true"),
        house_rule("Items.json", "each-entry = true"),
        house_rule("Moves.json", ""),
        house_rule("Tests", ""),
        house_rule("Moves.json", "each-entry = true"),
        house_rule("Move.json", "severity = \"off\""),
    ];
    let settings =
        "studies.teams = \"A,Bee\"\nignores.drafts = [\"unknown-key\"]\nignores.Teams = [\"unknown-key\"]\n";
    folder.write("tiltyard.toml", settings.to_string() + &rules.concat());
    assert_snapshot!(folder.run("check --deny-warnings").all());
    assert_eq!(folder.findings("--ignore unused-config"), [""; 0]);
    folder.write("tiltyard.toml", format!("rules.unused-config = \"off\"\n{settings}"));
    assert_eq!(folder.findings(""), [""; 0]);
    for teams in ["a", "A, random", "hare,toad", "elsewhere.json,B"] {
        folder.write("tiltyard.toml", format!("studies.teams = \"{teams}\""));
        assert_eq!(folder.findings(""), [""; 0], "{teams}");
    }
}

#[test]
fn a_setting_may_be_for_another_game_that_uses_the_config() {
    let folder = Folder::empty();
    for place in ["fen", "pond"] {
        Game::new().texts().iter().for_each(|(name, text)| folder.write(&format!("{place}/{name}"), text));
    }
    write_schema(&folder);
    folder.write("pond/Teams/C.json", folder.read("pond/Teams/A.json"));
    folder.write(
        "tiltyard.toml",
        "studies.teams = \"A,C\"\n".to_string() + &house_rule("pond/Moves.json", "each-entry = true"),
    );
    assert_eq!(folder.findings("fen"), [""; 0]);
    folder.write("pond/tiltyard.toml", "");
    assert_eq!(folder.findings(""), ["unused-config warning 1", "unused-config warning 3"]);
}
