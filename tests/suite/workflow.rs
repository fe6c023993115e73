//! Choosing findings: options, the config, comments, baselines and house rules; stdin and `--watch`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, Game, Running, command};

/// With an unknown key on line 2 and an accuracy of 0.5 on line 3.
const MOVES: &str = r#"[
{"id": "rest", "category": "trick", "note": 1},
{"id": "poke", "category": "blow", "power": 9, "accuracy": 0.5}
]"#;
const BOTH: [&str; 2] = ["unknown-key warning 2", "fraction-for-percent warning 3"];

fn project(moves: &str) -> Folder {
    let folder = Folder::empty();
    Game::new().texts().iter().for_each(|(name, text)| folder.write(&format!("games/pond/{name}"), text));
    folder.write("games/pond/Moves.json", moves);
    folder
}

#[test]
fn options_select_rules_and_deny_warnings() {
    let folder = project(MOVES);
    assert_eq!(folder.findings(""), BOTH);
    assert_eq!(folder.findings("--select unknown-key,trigger-loop"), BOTH[..1]);
    assert_eq!(folder.findings("--ignore unknown-key"), BOTH[1..]);
    let codes = [
        "",
        "--deny-warnings",
        "--deny-warnings --select trigger-loop",
        "--select unknown-kye",
        "--statistics --format sarif",
    ];
    assert_eq!(codes.map(|options| folder.run(&format!("check {options}")).code), [0, 1, 0, 2, 2]);
}

#[test]
fn no_option_hides_an_error_or_fixes_one_that_is_not_selected() {
    let folder = Game::new().poke(json!({"pp": "5"})).on_disk();
    let before = folder.files();
    for options in ["--ignore wrong-type", "--select trigger-loop", "--select unknown-key --fix"] {
        assert_eq!(folder.findings(options), ["wrong-type error 6"], "{options}");
        assert_eq!(folder.run(&format!("check {options}")).code, 1);
    }
    assert_eq!(folder.files(), before);
    assert_eq!(folder.run("check --select unknown-key --ignore unknown-key").code, 2);
}

#[test]
fn the_nearest_config_above_sets_severities_and_ignores_paths() {
    let folder = project(MOVES);
    folder.write("tiltyard.toml", "[rules]\nunknown-key = \"error\"\nfraction-for-percent = \"off\"\n");
    assert_eq!(folder.findings(""), ["unknown-key error 2"]);
    assert_eq!((folder.run("check").code, folder.run("simulate games/pond --count 2").code), (1, 0));
    for (glob, expected) in [
        ("pond/Moves.json", &BOTH[1..]),
        ("moves.json", &BOTH[1..]),
        ("pond", &BOTH[1..]),
        ("games/pond/*", &["unused-config warning 2", BOTH[0], BOTH[1]]),
    ] {
        folder.write("games/tiltyard.toml", format!("[ignores]\n\"{glob}\" = [\"unknown-key\"]\n"));
        assert_eq!(folder.findings(""), expected, "{glob}");
    }
}

#[test]
fn the_config_gives_studies_their_defaults() {
    let folder = project(MOVES);
    folder.write(
        "tiltyard.toml",
        "[studies]\nteams = \"B,A\"\nai = \"easy\"\nseed = -8\ncount = 6\nthreads = 1\n",
    );
    let summary = folder.run("simulate games/pond --ai normal,easy --format json").json();
    let conditions = &summary["conditions"];
    assert_eq!(
        json!([summary["battles"], conditions["teams"], conditions["ai"], conditions["seed"]]),
        json!([6, ["B", "A"], ["normal", "easy"], -8])
    );
}

#[test]
fn mistakes_in_the_config_have_spans() {
    let folder = Game::new().on_disk();
    folder.write("bad.json", r#"{"properties": {"power": {"maximum": "high"}}}"#);
    folder.write(
        "tiltyard.toml",
        r#"[rules]
unknown-kye = "off"
unknown-id = "warning"
trigger-loop = "loud"

[ignore]
"*" = []

[ignores]
"[" = ["unknown-key"]

[studies]
ai = "sly"
count = 0

[[house-rules]]
files = "*"
schema = "bad.json"

[[house-rules]]
files = "*"
schema = "lost.json"
"#,
    );
    let mistakes = folder.run("check --format concise").all();
    folder.write("tiltyard.toml", "[rules\n");
    assert_snapshot!(mistakes + &folder.run("simulate").all());
}

#[test]
fn a_comment_covers_the_next_node_or_its_own_line() {
    let with = |before: &str, after: &str| {
        project(
            &MOVES
                .replace("{\"id\": \"rest", &format!("{before}{{\"id\": \"rest"))
                .replace("1},", &format!("1}},{after}")),
        )
    };
    assert_eq!(with("/* tiltyard: ignore[unknown-key] for our editor */ ", "").findings(""), BOTH[1..]);
    assert_eq!(with("", " // tiltyard: ignore[unknown-key]").findings(""), BOTH[1..]);
    assert_eq!(
        with("", " // tiltyard: ignore[fraction-for-percent]").findings(""),
        [BOTH[0], "unused-ignore warning 2", BOTH[1]]
    );
    assert_eq!(with("", "\n// tiltyard: ignore[fraction-for-percent]").findings(""), BOTH[..1]);
    assert_eq!(
        with("", " // tiltyard: ignore[unknown-id]").findings(""),
        [BOTH[0], "invalid-ignore warning 2", BOTH[1]]
    );
    assert_eq!(
        project(&format!("// tiltyard: ignore[unknown-key, fraction-for-percent]\n{MOVES}")).findings(""),
        [""; 0]
    );
    assert_eq!(
        project(&MOVES.replace("\"note\": 1", "\"note\": \"// tiltyard: ignore[unknown-key]\"")).findings(""),
        BOTH
    );
}

#[test]
fn a_baseline_allows_old_findings_wherever_they_move() {
    let folder = project(MOVES);
    assert_eq!(folder.run("check --baseline old.json").code, 2);
    assert_eq!(folder.run("check --baseline old.json --update-baseline --deny-warnings").code, 0);
    assert_snapshot!(folder.read("old.json"));
    let moved = "[\n\n{\"accuracy\": 0.5, \"id\": \"poke\", \"category\": \"blow\", \"power\": 9,\n\"note\": 1},\n{\"id\": \"rest\", \"category\": \"trick\", \"note\": 2}]";
    folder.write("games/pond/Moves.json", moved);
    assert_eq!(folder.findings("--baseline old.json"), ["unknown-key warning 4"]);
    let from_inside = crate::support::run_in(
        &folder.path().join("games/pond"),
        "check --baseline ../../old.json --format concise",
    );
    assert_eq!(from_inside.stdout.lines().count(), 2);
    assert_eq!(folder.run("check --baseline games/pond/Moves.json --update-baseline").code, 2);
    assert_eq!(folder.read("games/pond/Moves.json"), moved);
    assert_eq!(folder.run("check --baseline old.json --update-baseline").code, 0);
    assert!(folder.findings("--baseline old.json").is_empty());
    folder.write("old.json", r#"{"version": 2}"#);
    assert!(folder.run("check --baseline old.json").stderr.contains("it has version 2"));
    folder.write("old.json", r#"{"version": 1, "findings": [{"count": "one"}]}"#);
    assert!(folder.run("check --baseline old.json").stderr.contains("findings[0].count: invalid type"));
}

#[test]
fn house_rules_land_on_the_right_span() {
    let folder = project(
        "{\"moves\": [\n  {\"id\": \"poke\", \"category\": \"blow\", \"power\": 200, \"description\": \"Hard.\"},\n  {\"id\": \"rest\", \"category\": \"trick\", \"target\": \"self\"}\n]}",
    );
    let schema = json!({"title": "every move has a description", "required": ["description"],
        "properties": {"power": {"description": "power is at most 150", "maximum": 150}}});
    folder.write("house/moves.json", schema.to_string());
    folder.write("house/rules.json", r#"{"properties": {"stats": {"maxItems": 3}}} // comments are fine"#);
    folder.write("tiltyard.toml", "[[house-rules]]\nfiles = \"Moves.json\"\nschema = \"house/moves.json\"\neach-entry = true\n\n\
        [[house-rules]]\nfiles = \"games/*/Rules.json\"\nschema = \"house/rules.json\"\nseverity = \"error\"\n");
    assert_snapshot!(folder.run("check games").all());
}

#[test]
fn stdin_stands_in_for_one_file() {
    let folder = project(MOVES);
    let text = r#"{"members": [{"species": "toad", "level": "5", "moves": ["poke"]}]}"#;
    let ran = folder.run_with_input(
        "check --stdin-filename games/pond/Teams/New.json --format concise --select wrong-type -",
        text,
    );
    assert!(
        ran.code == 1 && ran.stdout.starts_with("games/pond/Teams/New.json:1:43: error[wrong-type]"),
        "{}",
        ran.all()
    );
    let ran =
        folder.run_with_input("check --stdin-filename games/pond/Teams/New.json --fix --unsafe-fixes", text);
    assert_eq!((ran.code, ran.stdout), (0, text.replace("\"5\"", "5")));
    assert_eq!(folder.read("games/pond/Moves.json"), MOVES);
}

#[test]
fn watch_checks_again_after_a_change() {
    let folder = project(MOVES);
    let mut child = command(folder.path(), "check --watch --format concise")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (sender, verdicts) = std::sync::mpsc::channel();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
    std::thread::spawn(move || {
        lines.filter(|line| line.starts_with("Checked")).try_for_each(|line| sender.send(line))
    });
    let next = || verdicts.recv_timeout(std::time::Duration::from_secs(120)).ok();
    let first = next();
    folder.write("tiltyard.toml", "rules = { unknown-key = \"off\", fraction-for-percent = \"off\" }");
    let is_clean = std::iter::from_fn(next).any(|verdict| verdict.contains("nothing wrong"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first.is_some_and(|verdict| verdict.contains("2 warnings")) && is_clean);
}
