//! Mistakes in JSON and in formulas: each is one finding, at its own place.

use serde_json::json;
use tiltyard_syntax::diagnostic::{Finding, Severity};
use tiltyard_testkit::tiny::Game;

use crate::{faults, findings};

/// Each error and warning as its rule and the text under it, with one file replaced.
fn found(file: &str, text: &str) -> Vec<String> {
    let mut texts = Game::new().texts();
    texts.insert(file.into(), text.into());
    let under = |finding: &Finding| {
        let line = texts[&finding.file].lines().nth(finding.line - 1).unwrap_or("");
        line.chars().take(finding.end_column - 1).skip(finding.column - 1).collect::<String>()
    };
    faults(&texts).iter().map(|finding| format!("{} {}", finding.rule, under(finding))).collect()
}

fn found_in_move(keys: &str) -> Vec<String> {
    found(
        "Moves.json",
        &format!(
            r#"[{{"id": "poke", "category": "blow", {keys}}}, {{"id": "rest", "category": "trick", "target": "self"}}]"#
        ),
    )
}

#[test]
fn the_test_game_is_clean() {
    assert_eq!(faults(&Game::new().texts()), []);
}

#[test]
fn a_span_inside_a_formula_maps_back_through_escapes() {
    let keys = r#""name": "🐸é", "power": "move.name == \"\u00e9\ud83d\udc38\n\" ? user.m\u0069te : 1""#;
    assert_eq!(found_in_move(keys), [r"unknown-variable m\u0069te"]);
}

#[test]
fn one_mistake_in_json_is_one_error() {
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
            let errors =
                findings(&texts).iter().filter(|finding| finding.severity == Severity::Error).count();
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
        found_in_move(r#""power": "hasType(user, 'SUN') + (self == target) + (move.type == '')""#),
        [""; 0]
    );
}

#[test]
fn a_broken_declaration_does_not_fault_its_uses() {
    assert_eq!(found("Types.json", r#"["sun", "mud"]"#), ["wrong-type \"", "wrong-type \""]);
    assert_eq!(found("Moves.json", "7"), ["wrong-type 7"]);
}

#[test]
fn the_depth_limits_are_exact() {
    let rules = |power: String| {
        faults(&Game::new().poke(json!({"power": power})).texts())
            .iter()
            .map(|finding| finding.rule)
            .collect::<Vec<_>>()
    };
    let nested = |levels| format!("{}turn{}", "(".repeat(levels), ")".repeat(levels));
    // Debug builds have large frames, and a test's thread a small stack.
    let test = move || {
        assert_eq!(rules(nested(200)), [""; 0]);
        assert_eq!(rules(nested(201)), ["nesting-too-deep"]);
        assert_eq!(rules(format!("turn{}", " + turn".repeat(499))), [""; 0]);
        assert_eq!(rules(format!("turn{}", " + turn".repeat(500))), ["nesting-too-deep"]);
    };
    std::thread::Builder::new().stack_size(16 << 20).spawn(test).unwrap().join().unwrap();
}
