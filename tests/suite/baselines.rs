//! What a baseline may hide, what an update keeps, and when an entry is stale.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Folder, Game, Running, items, run_in};

const GATE: &str = "check --baseline known.json --deny-warnings";
const UPDATE: &str = "check --baseline known.json --update-baseline";

/// With an `unknown-key` and a `fraction-for-percent`.
fn flawed() -> Game {
    Game::new().poke(json!({"note": 1, "accuracy": 0.5}))
}

fn save(folder: &Folder, place: &str, game: &Game) {
    game.texts().iter().for_each(|(name, text)| folder.write(&format!("{place}/{name}"), text));
}

/// Two flawed games, recorded.
fn two_games() -> Folder {
    let folder = Folder::empty();
    ["games/fen", "games/pond"].iter().for_each(|place| save(&folder, place, &flawed()));
    assert_eq!(folder.run(UPDATE).code, 0);
    folder
}

fn entries(folder: &Folder, name: &str) -> Vec<String> {
    let baseline: Value = folder.read(name).parse().unwrap();
    let brief = |entry: &Value| format!("{} {}", entry["file"], entry["rule"]).replace('"', "");
    items(&baseline["findings"]).iter().map(brief).collect()
}

fn stale(folder: &Folder, arguments: &str) -> usize {
    let findings = folder.findings(&format!("--baseline known.json {arguments}"));
    findings.iter().filter(|finding| finding.starts_with("stale-baseline")).count()
}

#[test]
fn an_error_is_neither_recorded_nor_hidden() {
    let folder = flawed().poke(json!({"pp": -1})).on_disk();
    let old =
        r#"{"file": "Moves.json", "path": ["poke", "pp"], "rule": "out-of-range", "text": "-1", "count": 1}"#;
    folder.write("known.json", format!(r#"{{"version": 1, "findings": [{old}]}}"#));
    assert_eq!([folder.run("check --baseline known.json").code, folder.run(UPDATE).code], [1, 1]);
    assert!(!folder.read("known.json").contains("out-of-range"));

    let raised = flawed().on_disk();
    raised.write("tiltyard.toml", "rules.unknown-key = \"error\"");
    assert_eq!([UPDATE, GATE].map(|command| raised.run(command).code), [0, 0]);
}

#[test]
fn an_update_replaces_only_what_it_looked_at() {
    let folder = two_games();
    let all = entries(&folder, "known.json");
    ["games/fen", "games/pond"].iter().for_each(|place| save(&folder, place, &Game::new()));
    let ran = folder.run(&format!("{UPDATE} games/pond/Moves.json --select unknown-key"));
    assert_eq!(
        ran.stderr,
        "note: recorded 0 findings in known.json, and kept 3 that this check did not cover\n"
    );
    assert_eq!(entries(&folder, "known.json"), all[..3]);
    folder.run(&format!("{UPDATE} games/pond"));
    assert_eq!(entries(&folder, "known.json"), all[..2]);

    // A game that cannot be read in full says nothing of its old findings.
    folder.write("games/fen/Moves.json", "[");
    folder.run(UPDATE);
    assert_eq!(entries(&folder, "known.json"), all[..2]);
    std::fs::remove_dir_all(folder.path().join("games/fen")).unwrap();
    folder.run(&format!("{UPDATE} games/pond"));
    assert_eq!(entries(&folder, "known.json"), [""; 0]);
}

#[test]
fn the_entry_of_a_file_that_was_never_there_is_kept() {
    let folder = two_games();
    std::fs::remove_file(folder.path().join("games/fen/Items.json")).unwrap();
    folder.run(UPDATE);
    folder.run(&format!("{UPDATE} games/pond"));
    assert_eq!(folder.run(GATE).all(), "exit 0\n--- stdout\nChecked 2 setups: nothing wrong.\n--- stderr\n");
}

#[test]
fn a_mended_mistake_leaves_a_stale_entry_that_fails_a_strict_gate() {
    let folder = two_games();
    save(&folder, "games/pond", &Game::new().poke(json!({"accuracy": 0.5})));
    assert_snapshot!(folder.run(GATE).all());
    assert_eq!(folder.run("check --baseline known.json").code, 0);
    for (arguments, count) in [
        ("games/pond", 1),
        ("--select unknown-key", 1),
        ("--select stale-baseline", 1),
        ("games/fen", 0),
        ("--select trigger-loop", 0),
        ("--ignore unknown-key", 0),
        ("--ignore stale-baseline", 0),
    ] {
        assert_eq!(stale(&folder, arguments), count, "{arguments}");
    }
    for config in [
        "rules.unknown-key = \"off\"",
        "rules.stale-baseline = \"off\"",
        "rules = 1",
        "ignores.pond = [\"unknown-key\"]",
    ] {
        folder.write("tiltyard.toml", config);
        assert_eq!(stale(&folder, ""), 0, "{config}");
    }
    folder.write("tiltyard.toml", "");
    std::fs::remove_dir_all(folder.path().join("games/fen")).unwrap();
    assert_eq!([stale(&folder, ""), stale(&folder, "games"), stale(&folder, "games/pond")], [3, 3, 1]);
    assert_eq!([UPDATE, GATE].map(|command| folder.run(command).code), [0, 0]);
}

#[test]
fn one_file_of_a_cast_is_updated_alone() {
    let folder = Folder::copy_of(crate::shipped::CAST);
    let files = ["monsters/taw.json", "monsters/wickling.json"];
    files.iter().for_each(|name| folder.replace(name, "{", r#"{"note": 1,"#));
    folder.run(UPDATE);
    files.iter().for_each(|name| folder.replace(name, r#""note": 1,"#, ""));
    assert_eq!([stale(&folder, ""), stale(&folder, files[0])], [2, 1]);
    folder.run(&format!("{UPDATE} {}", files[0]));
    assert_eq!(entries(&folder, "known.json"), ["monsters/wickling.json unknown-key"]);
}

#[test]
fn it_works_from_anywhere_and_may_be_kept_anywhere() {
    let folder = two_games();
    folder.write("ci/known.json", "");
    folder.run("check games --baseline ci/known.json --update-baseline");
    assert_eq!(entries(&folder, "ci/known.json")[0], "../games/fen/Moves.json fraction-for-percent");
    let absolute = format!("'{}' --baseline ../ci/known.json", folder.path().display());
    for (from, arguments) in [
        ("games/pond", "--baseline ../../known.json"),
        ("games/pond", "../fen/ . --baseline ../../ci/known.json"),
        ("ci", "../games/./pond --baseline known.json"),
        ("games", &absolute),
    ] {
        let ran = run_in(&folder.path().join(from), &format!("check --deny-warnings {arguments}"));
        assert_eq!(ran.code, 0, "{arguments}: {}", ran.all());
    }
}

#[test]
fn the_short_names_that_a_baseline_beside_a_game_once_had_still_count() {
    let folder = Folder::empty();
    save(&folder, "pond", &flawed());
    folder.run("check pond --baseline pond/known.json --update-baseline");
    folder.write("ci/known.json", folder.read("pond/known.json"));
    assert_eq!(folder.findings("--baseline ci/known.json"), [""; 0]);
    folder.run("check --baseline ci/known.json --update-baseline --select unknown-key");
    assert_eq!(
        entries(&folder, "ci/known.json"),
        ["../pond/Moves.json fraction-for-percent", "../pond/Moves.json unknown-key"]
    );
}
