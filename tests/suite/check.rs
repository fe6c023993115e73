//! `tiltyard check`: what it finds, where, and how it says so.

use insta::assert_snapshot;
use serde_json::json;
use tiltyard::Setup;

use crate::support::{Folder, Game, Running, faults};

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
    folder.write("empty/notes.txt", "");
    for nothing in ["good goood", "empty", "empty --dialect pictuary"] {
        assert_eq!(folder.run(&format!("check {nothing}")).code, 2, "{nothing}");
    }
}

#[test]
fn files_as_people_save_them_give_the_same_game() {
    let clean = Game::new().poke(json!({"accuracy": 70}));
    let result = |setup: Setup| {
        assert_eq!(faults(&setup), []);
        serde_json::to_string(
            &setup.simulate(&crate::support::untrained().teams("A", "B").battles(20)).unwrap(),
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
fn a_loop_and_a_contradiction_are_shown_with_their_causes() {
    let folder = Game::new().on_disk();
    folder.write(
        "Items.json",
        r#"[{"id": "salve", "triggers": [
  {"on": "damaged", "effects": [{"type": "heal", "amount": 2}, {"type": "applyStatus", "status": "rash"}]},
  {"on": "turnEnd", "condition": "turn > 9 && turn < 3", "effects": []},
  {"on": "turnEnd", "condition": "self.stage.spe < -6", "effects": []}
]}]"#,
    );
    folder.write(
        "Statuses.json",
        r#"[{"id": "rash", "kind": "debuff", "triggers": [
  {"on": "healed", "effects": [{"type": "damage", "amount": 1}]}
]}]"#,
    );
    assert_snapshot!(folder.run("check").all());
}

#[test]
fn mistakes_of_design_are_shown_with_their_causes_and_mended() {
    let folder = Game::new().rules(json!({"damage": "move.power * defense / attack"})).on_disk();
    folder.write(
        "Moves.json",
        r#"[
  {"id": "poke", "category": "blow", "power": 10, "accuracy": 900, "triggers": [
    {"on": "hit", "effects": [{"type": "heal", "amount": "damage / 2"}, {"type": "setField", "field": "burrs"}]}
  ]},
  {"id": "rest", "category": "trick", "triggers": [
    {"on": "hit", "condition": "self.hp < self.maxHp * 50", "effects": [{"type": "shield", "amount": 20}]}
  ]}
]"#,
    );
    folder.write(
        "Fields.json",
        r#"[{"id": "burrs", "scope": "side", "triggers": [{"on": "switchIn", "effects": [{"type": "damage", "amount": 5}]}]}]"#,
    );
    let (found, fixed) = (folder.run("check").all(), folder.run("check --fix --unsafe-fixes").all());
    assert_snapshot!(format!("{found}\n{fixed}\n{}", folder.read("Moves.json")));
}
