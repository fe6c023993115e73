//! `--fix`, `--unsafe-fixes` and `--diff`.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, Game, Running};

const REST: &str = r#"{"id": "rest", "category": "trick", "target": "self"}"#;

fn with_poke(keys: &str) -> Folder {
    let folder = Game::new().on_disk();
    folder.write("Moves.json", format!("[{REST},\n{{\"id\": \"poke\", \"category\": \"blow\", {keys}}}]"));
    folder
}

#[test]
fn each_fix_changes_only_its_own_bytes_and_a_second_run_nothing() {
    for (before, safe, unsafe_too) in [
        (r#""power": 9, "name": "a" "b""#, r#""power": 9, "name": "a" "b""#, None),
        (r#""power": 9, "flags": "a, b""#, r#""power": 9, "flags": "a, b""#, None),
        (
            r#""power": 9, "nme": "a", "nmae": "b""#,
            r#""power": 9, "nme": "a", "nmae": "b""#,
            Some(r#""power": 9, "name": "a", "nmae": "b""#),
        ),
        (r#""power": 10 /* a */ "pp": "5""#, r#""power": 10, /* a */ "pp": 5"#, None),
        (
            r#"power: 10, "name": 'Po"ke', "flags": "sharp""#,
            r#""power": 10, "name": "Po\"ke", "flags": ["sharp"]"#,
            None,
        ),
        (
            r#""power": "user.speed = 1 and turn > 2 ? 5 : 9""#,
            r#""power": "user.spe == 1 && turn > 2 ? 5 : 9""#,
            None,
        ),
        (
            r#""power": 9, "type": "Sun", "target": "all enemies""#,
            r#""power": 9, "type": "sun", "target": "allEnemies""#,
            None,
        ),
        (
            r#""power": 9, "acuracy": 0.07"#,
            r#""power": 9, "acuracy": 0.07"#,
            Some(r#""power": 9, "accuracy": 7"#),
        ),
        (
            r#""power": 9, "type": "snu""#,
            r#""power": 9, "type": "snu""#,
            Some(r#""power": 9, "type": "sun""#),
        ),
        (
            r#""power": "hasType(\"mdu\", user) + 5""#,
            r#""power": "hasType(\"mdu\", user) + 5""#,
            Some(r#""power": "hasType(user, 'mud') + 5""#),
        ),
        (
            r#""power": "1 < turn < 5""#,
            r#""power": "1 < turn < 5""#,
            Some(r#""power": "1 < turn && turn < 5""#),
        ),
        (
            "\"power\": 9, // why,\n \"cooldown\": 2",
            "\"power\": 9, // why,\n \"cooldown\": 2",
            Some("\"power\": 9 // why,\n "),
        ),
        (r#""cooldown": 2, "power": 9"#, r#""cooldown": 2, "power": 9"#, Some(r#""power": 9"#)),
        ("\n  // tiltyard: ignore[unknown-key] old\n  \"power\": 9", "\n  \"power\": 9", None),
        // The key is there already, and a repeat would be an error.
        (r#""power": 9, "pwer": 8"#, r#""power": 9, "pwer": 8"#, None),
    ] {
        let folder = with_poke(before);
        for (options, expected) in [
            ("", safe),
            ("", safe),
            ("--unsafe-fixes", unsafe_too.unwrap_or(safe)),
            ("--unsafe-fixes", unsafe_too.unwrap_or(safe)),
        ] {
            folder.run(&format!("check --fix {options}"));
            assert_eq!(
                folder.read("Moves.json"),
                with_poke(expected).read("Moves.json"),
                "{before} {options}"
            );
        }
    }
}

#[test]
fn a_display_name_outweighs_a_nearer_id() {
    let game = Game::new()
        .push("Rules.json", "/stats", json!("sped"))
        .holding("A", json!({"statModifiers": {"speed": 2}}));
    let finding = game.faults().into_iter().find(|finding| finding.rule == "unknown-id").unwrap();
    assert_eq!((finding.help.as_deref(), finding.fix), (Some("did you mean `spe`?"), Some("safe")));
}

#[test]
fn encoding_and_line_ends_are_kept() {
    let text = |pp: &str| {
        format!(
            "\u{feff}[\r\n\t// é\r\n\t{REST},\r\n\t{{\"id\": \"poke\", \"category\": \"blow\", \"power\": 1, \"pp\": {pp}}},\r\n]"
        )
    };
    let encodings: [fn(String) -> Vec<u8>; 3] = [
        String::into_bytes,
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let folder = Game::new().on_disk();
        folder.write("Moves.json", encode(text("\"5\"")));
        assert_eq!(folder.run("check --fix").stdout, "Checked 1 setup: nothing wrong. Fixed 1.\n");
        assert_eq!(std::fs::read(folder.path().join("Moves.json")).unwrap(), encode(text("5")));
    }
}

#[test]
fn stdin_and_diffs_keep_a_byte_order_mark() {
    let text =
        |pp: &str| format!("\u{feff}[{REST}, {{\"id\": \"poke\", \"category\": \"blow\", \"pp\": {pp}}}]");
    let folder = Game::new().on_disk();
    assert_eq!(
        folder.run_with_input("check --fix --stdin-filename Moves.json", &text("\"5\"")).stdout,
        text("5")
    );
    folder.write("Moves.json", text("\"5\""));
    assert!(folder.run("check --diff").stdout.contains(&format!("\n+{}", text("5"))));
}

#[test]
fn two_fixes_never_write_one_key() {
    let thorns = json!({"on": "attacked", "effects": [{"type": "damage", "taget": "other", "amount": 5}]});
    let folder = Game::new().with_trigger("A", thorns).on_disk();
    let before = folder.read("Items.json");
    assert_eq!(folder.run("check --fix --unsafe-fixes --deny-warnings").code, 0);
    assert_eq!(folder.read("Items.json"), before.replace("taget", "target"));
}

#[test]
fn a_diff_writes_nothing() {
    let folder = with_poke(r#""power": 9, "pp": "5""#);
    let before = folder.read("Moves.json");
    assert_snapshot!(folder.run("check --diff").all());
    assert_eq!(folder.read("Moves.json"), before);
    assert_eq!(Game::new().on_disk().run("check --diff").code, 0);
    let unfixable = Game::new().rules(json!({"damage": "1 +"})).on_disk().run("check --diff");
    assert!(unfixable.code == 1 && unfixable.stdout.is_empty(), "{}", unfixable.all());
}

#[test]
fn an_image_path_is_spelt_as_on_the_disk() {
    let folder = Game::new().set("Bakemons.json", "/0", json!({"image": "art\\Hare.PNG"})).on_disk();
    folder.write("Art/hare.png", "");
    assert_eq!(folder.run("check --fix --deny-warnings").code, 0);
    assert!(folder.read("Bakemons.json").contains(r#""image": "Art/hare.png""#));
}
