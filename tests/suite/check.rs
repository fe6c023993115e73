//! `tiltyard check`: what it finds, where, and how it says so.

use insta::assert_snapshot;
use serde_json::json;
use tiltyard::Setup;

use crate::support::{Folder, Game, Running, faults};

/// Each error and warning as its rule and the text under it, with one file replaced.
fn found(file: &str, text: &str) -> Vec<String> {
    let mut texts = Game::new().texts();
    texts.insert(file.into(), text.into());
    let under = |finding: &tiltyard::Finding| {
        let line = texts[&finding.file].lines().nth(finding.line - 1).unwrap_or("");
        line.chars().take(finding.end_column - 1).skip(finding.column - 1).collect::<String>()
    };
    faults(&Setup::from_files(&texts))
        .iter()
        .map(|finding| format!("{} {}", finding.rule, under(finding)))
        .collect()
}

fn found_in_move(keys: &str) -> Vec<String> {
    found(
        "Moves.json",
        &format!(r#"[{{"id": "poke", "category": "blow", {keys}}}, {{"id": "rest", "category": "trick"}}]"#),
    )
}

#[test]
fn the_test_game_is_clean() {
    assert_eq!(Game::new().faults(), []);
}

#[test]
fn findings_show_the_source_a_second_place_and_a_suggestion() {
    let folder = Game::new().on_disk();
    folder.write(
        "Moves.json",
        r#"[
  // Several mistakes, and each is reported once.
  {"id": "poke", "category": "blow", "power": "user.speed > 5 ? 10 : 'low'", "acuracy": 90},
  {"id": "rest", "category": "trik" "target": "self"},
  {"id": "poke", "category": "blow", "triggers": [
    {"on": "missed", "condition": "damage > 0", "effects": [{"type": "multiplyDamage", "value": 2}]}
  ]}
]"#,
    );
    assert_snapshot!(folder.run("check").all());
}

#[test]
fn json_output_has_the_promised_keys() {
    let folder = Game::new().poke(json!({"pp": -1})).on_disk();
    let ran = folder.run("check . --format json");
    assert_eq!(ran.code, 1);
    let expected = json!({"rule": "out-of-range", "severity": "error", "file": "Moves.json", "line": 6, "column": 11, "end_line": 6, "end_column": 13});
    let report = ran.json();
    expected
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(&report["diagnostics"][0][key], value, "{key}"));
}

#[test]
fn a_span_inside_a_formula_maps_back_through_escapes() {
    let keys = r#""name": "🐸é", "power": "move.name == \"\u00e9\ud83d\udc38\n\" ? user.m\u0069te : 1""#;
    assert_eq!(found_in_move(keys), [r"unknown-variable m\u0069te"]);
}

#[test]
fn one_slip_in_json_is_one_error() {
    for (keys, expected) in [
        (r#""power": 10 "pp": 3"#, "json-syntax 0"),
        (r#""power": 1,5"#, "json-syntax 5"),
        (r#"power: 10"#, "json-syntax power"),
        (r#""name": 'Poke'"#, "json-syntax 'Poke'"),
        (r#""name": “Poke”"#, "json-syntax “Poke”"),
        (r#""power": True"#, "json-syntax True"),
        (r#""power": 1e999"#, "json-syntax 1e999"),
        (r#""name": "a\qb""#, r"json-syntax \q"),
        (r#""power": 1,, "pp": 2"#, "json-syntax ,"),
        (r#""flags": ["a", "pp": 2"#, r#"json-syntax "pp""#),
        (r#""pp": 1, "pp": 2"#, r#"repeated-key "pp""#),
    ] {
        assert_eq!(found_in_move(keys), [expected], "{keys}");
    }
}

#[test]
fn no_deleted_character_gives_more_than_three_errors() {
    let texts = Game::new().texts();
    for file in ["Rules.json", "Moves.json", "Types.json"] {
        for (at, _) in texts[file].match_indices(['{', '}', '[', ']', ',', ':', '"']) {
            let mut texts = texts.clone();
            texts.get_mut(file).unwrap().remove(at);
            let errors = Setup::from_files(&texts)
                .findings()
                .filter(|finding| finding.severity == tiltyard::Severity::Error)
                .count();
            assert!((1..=3).contains(&errors), "{errors} errors in {}", texts[file]);
        }
    }
}

#[test]
fn formulas_are_type_checked() {
    for (formula, expected) in [
        ("user.might +", "formula-syntax +"),
        ("user.hp = 1", "formula-syntax ="),
        ("turn > 1 and turn < 5", "formula-syntax and"),
        ("5.", "formula-syntax 5."),
        ("floor(turn", "formula-syntax ("),
        ("attacker.hp", "unknown-variable attacker"),
        ("user.hp.max", "unknown-variable max"),
        ("user.raw.luck", "unknown-variable luck"),
        ("damage", "unavailable-name damage"),
        ("recipient.hp", "unavailable-name recipient"),
        ("stacks", "unavailable-name stacks"),
        ("random(1)", "wrong-argument-count random"),
        ("flor(1)", "unknown-function flor"),
        ("user + 1", "type-mismatch user"),
        ("turn > 1 ? move.id : 1", "type-mismatch move.id"),
        ("fieldActive('fog')", "unknown-id 'fog'"),
        ("hasType(user, 'ice')", "unknown-id-in-formula 'ice'"),
        ("hasType('sun', user)", "wrong-argument-type hasType('sun', user)"),
        ("move.type == 1", "mismatched-comparison move.type == 1"),
    ] {
        assert_eq!(found_in_move(&format!(r#""power": "{formula}""#)), [expected], "{formula}");
    }
    assert_eq!(
        found_in_move(r#""power": "hasType(user, 'SUN') + (self == user) + (move.type == '')""#),
        [""; 0]
    );
}

#[test]
fn a_broken_declaration_does_not_fault_its_uses() {
    assert_eq!(found("Types.json", r#"["sun", "mud"]"#), ["wrong-type \"", "wrong-type \""]);
    assert_eq!(found("Moves.json", "7"), ["wrong-type 7"]);
}

#[test]
fn teams_are_held_to_the_rules() {
    let game = Game::new()
        .rules(json!({"team": {"max": 1, "speciesClause": true}, "maxMoves": 1, "statPoints": {"total": 5}}))
        .push(
            "Teams/A.json",
            "/members",
            json!({"species": "hare", "level": 101, "moves": ["poke"], "points": {"hp": 3, "spe": 3}}),
        );
    let messages: Vec<_> = game
        .faults()
        .into_iter()
        .filter(|finding| finding.file == "Teams/A.json")
        .map(|finding| finding.message)
        .collect();
    assert_snapshot!(messages.join("\n"));
}

#[test]
fn a_faulty_team_stops_only_its_own_runs() {
    let folder = Game::new().set("Teams/B.json", "/members/0", json!({"level": 0})).on_disk();
    assert_eq!(folder.run("check").code, 1);
    assert_eq!(folder.run("simulate --teams A --count 2").code, 0);
    assert_snapshot!(folder.run("simulate --teams A,B --count 2").all());
}

#[test]
fn setups_are_found_under_a_folder_or_from_one_of_their_files() {
    let folder = Folder::empty();
    for (place, game) in [("good", Game::new()), ("deep/er/bad", Game::new().poke(json!({"pp": -1})))] {
        game.texts().iter().for_each(|(name, text)| folder.write(&format!("{place}/{name}"), text));
    }
    folder.write("notes.json", "{");
    assert!(folder.run("check").stdout.contains("Checked 2 setups: 1 error"));
    assert_eq!(
        folder.run("check good/Teams/A.json good/Moves.json good").stdout,
        "Checked 1 setup: nothing wrong.\n"
    );
    assert_eq!(folder.run("check deep/er/bad/Teams/A.json").code, 1);
    assert_eq!(folder.run("check notes.json").code, 2);
}

#[test]
fn files_as_people_save_them_give_the_same_game() {
    let clean = Game::new().poke(json!({"accuracy": 70}));
    let result = |setup: Setup| {
        assert_eq!(faults(&setup), []);
        serde_json::to_string(
            &setup.simulate(&tiltyard::Simulation::new().teams("A", "B").battles(20)).unwrap(),
        )
        .unwrap()
    };
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    type Form<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let forms: [Form; 6] = [
        &|text| format!("\u{feff}{text}").into(),
        &|text| utf16(text, u16::to_le_bytes),
        &|text| utf16(text, u16::to_be_bytes),
        &|text| text.replace('\n', " // note\r\n").into(),
        &|text| text.replace('\n', " // note\r").into(),
        &|text| text.replace("\n  }", ", /* last */ }").into(),
    ];
    for form in forms {
        let texts = clean
            .texts()
            .into_iter()
            .map(|(name, text)| (name.replace("Teams", "TEAMS").replace("Rules", "rules"), form(&text)));
        assert_eq!(result(Setup::from_files(texts)), result(clean.setup()));
    }
}

#[test]
fn a_long_line_is_shown_in_part_and_a_flood_is_counted() {
    let folder = Game::new().on_disk();
    let moves: Vec<_> =
        (0..300).map(|n| json!({"id": format!("m{n}"), "category": "no\u{1b}[31m"})).collect();
    folder.write("Moves.json", json!(moves).to_string());
    let ran = folder.run("check --color");
    assert!(ran.stdout.len() < 60_000 && ran.stdout.contains("more;"), "{}", ran.stdout.len());
    assert!(ran.stdout.contains("no␛[31m") && !ran.stdout.contains("no\u{1b}"));
}

#[test]
fn the_depth_limits_are_exact() {
    let rules = |power: String| {
        Game::new()
            .poke(json!({"power": power}))
            .faults()
            .iter()
            .map(|finding| finding.rule)
            .collect::<Vec<_>>()
    };
    let nested = |levels| format!("{}turn{}", "(".repeat(levels), ")".repeat(levels));
    // Debug builds have large frames, and a test's thread a small stack.
    let test = move || {
        assert_eq!(rules(nested(199)), [""; 0]);
        assert_eq!(rules(nested(200)), ["nesting-too-deep"]);
        assert_eq!(rules(format!("turn{}", " + turn".repeat(499))), [""; 0]);
        assert_eq!(rules(format!("turn{}", " + turn".repeat(500))), ["nesting-too-deep"]);
    };
    std::thread::Builder::new().stack_size(16 << 20).spawn(test).unwrap().join().unwrap();
}
