//! `tiltyard battle`: logs, scripts and replays.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Game, Running, run};

#[test]
fn the_log_of_a_game_in_rounds() {
    assert_snapshot!(run("battle setups/lanternfen --teams Wisps,Mudlarks --ai easy,normal").stdout);
}

#[test]
fn the_log_of_a_game_with_action_bars() {
    let log = run("battle setups/clockspire --teams Wardens,Saboteurs --index 1").stdout;
    assert_snapshot!(log.lines().take(70).collect::<Vec<_>>().join("\n"));
}

#[test]
fn colour_is_for_terminals_or_on_request() {
    let folder = Game::new().set("Bakemons.json", "/0", json!({"name": "\u{1b}]0;x\u{7}"})).on_disk();
    assert!(!folder.run("battle --teams A,B").stdout.contains('\u{1b}'));
    let coloured = folder.run("battle --teams A,B --color").stdout;
    assert!(coloured.contains("\u{1b}[31m") && !coloured.contains("\u{1b}]"));
}

#[test]
fn a_prompt_has_the_state_at_the_moment_of_asking() {
    let folder = Game::new().on_disk();
    folder.write(
        "script.json",
        json!({"A": vec![json!({"move": "poke"}); 2], "B": vec![json!({"move": "rest"}); 2]}).to_string(),
    );
    let ran = folder.run("battle --teams A,B --script script.json --format jsonl");
    let events: Vec<serde_json::Value> =
        ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let prompt = events.iter().find(|event| event["event"] == "prompt" && event["turn"] == 2).unwrap();
    let monster = |hp| json!({"hp": hp, "active": true, "shield": 0, "statuses": {}, "stages": {}});
    let expected = json!({
        "event": "prompt", "turn": 2, "side": "A", "actor": "A1", "moves": ["poke", "rest"],
        "choice": {"move": "poke", "target": "B1"},
        "state": {"monsters": {"A1": monster(100), "B1": monster(90)}, "fields": []}
    });
    assert_eq!(prompt, &expected);
}

#[test]
fn json_is_the_same_events_in_one_document() {
    let folder = Game::new().on_disk();
    let lines: Vec<serde_json::Value> =
        folder.run("battle --format jsonl").stdout.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(folder.run("battle --format json").json(), json!({"events": lines}));
}

#[test]
fn an_illegal_or_missing_choice_is_named_with_the_legal_ones() {
    let folder = Game::new().with_bench("B", "hare").on_disk();
    let mut said = String::new();
    for script in [
        r#"{"A": [{"move": "poke"}], "B": [{"switch": "B1"}]}"#,
        r#"{"A": [{"move": "rest"}], "B": []}"#,
        r#"{"A": [{}]}"#,
    ] {
        folder.write("script.json", script);
        let ran = folder.run("battle --teams A,B --script script.json");
        assert_eq!(ran.code, 1);
        said += &ran.stderr;
    }
    assert_snapshot!(said);
}

#[test]
fn each_row_of_a_run_can_be_replayed() {
    let folder = crate::support::Folder::empty();
    let game = concat!(env!("CARGO_MANIFEST_DIR"), "/setups/lanternfen");
    for options in ["--teams Wisps,random --ai easy,normal --seed -5", "--one-way"] {
        let options = format!("{} {options}", shlex::try_quote(game).unwrap());
        assert_eq!(folder.run(&format!("simulate {options} --count 7 --out rows.csv")).code, 0);
        for row in folder.read("rows.csv").lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>()) {
            let events = folder.run(&format!("battle {options} --index {} --format json", row[1])).json();
            let end = events["events"].as_array().unwrap().last().unwrap();
            let winner = end["winner"].as_str().unwrap_or("draw").to_lowercase();
            assert_eq!((winner.as_str(), end["turns"].to_string().as_str()), (row[5], row[6]));
        }
    }
}
