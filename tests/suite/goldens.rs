//! Recording goldens, and what does and does not move them.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Folder, Game, Running};

const GOLDEN: &str = "Tests/Goldens/a-against-b.golden";

fn recorded() -> Folder {
    let sting = json!({"on": "damaged", "effects": [{"type": "damage", "target": "other", "amount": 5}]});
    let folder = Game::new().poke(json!({"power": 40, "accuracy": 90})).with_trigger("B", sting).on_disk();
    assert_eq!(folder.run("test --update").code, 0);
    folder
}

#[test]
fn only_update_writes_and_what_it_writes_is_readable() {
    let folder = Game::new().on_disk();
    let before = folder.files();
    assert_eq!((folder.run("test").code, folder.files()), (1, before));
    let folder = recorded();
    assert_snapshot!(folder.read("Tests/Goldens.json") + &folder.read(GOLDEN));
}

#[test]
fn they_pass_on_any_threads_and_with_windows_line_ends() {
    let folder = recorded();
    for (name, bytes) in folder.files() {
        folder.write(&name, format!("\u{feff}{}", String::from_utf8(bytes).unwrap().replace('\n', "\r\n")));
    }
    let before = folder.files();
    for arguments in ["test --threads 1", "test --threads 5", "test --update"] {
        assert_eq!(folder.json(arguments)["passed"], 1, "{arguments}");
    }
    assert_eq!(folder.files(), before);
}

#[test]
fn a_failure_names_the_change_and_shows_the_event_and_its_source() {
    let folder = recorded();
    folder.replace("Items.json", "\"amount\": 5", "\"amount\": 30");
    assert_snapshot!(folder.run("test").all());
    assert_eq!([folder.run("test --update").code, folder.run("test").code], [0, 0]);
    folder.replace("Moves.json", "\"power\": 40", "\"power\": 41");
    assert_eq!(
        folder.run("test --format json").json()["tests"][0]["message"],
        "the setup has changed, in `moves.poke`"
    );
}

#[test]
fn with_the_setup_as_it_was_the_blame_falls_on_tiltyard() {
    let folder = recorded();
    folder.replace(GOLDEN, "damage 40", "damage 39");
    assert!(folder.run("test").stdout.contains("so tiltyard has changed"));
    folder.replace(GOLDEN, "golden 1", "golden 2");
    assert!(folder.run("test --update").stdout.contains("needs a newer tiltyard"));
}

#[test]
fn edits_that_cannot_affect_play_change_no_golden() {
    for game in crate::shipped::GAMES {
        let folder = Folder::copy_of(game);
        let goldens =
            || folder.files().into_iter().filter(|(name, _)| name.ends_with(".golden")).collect::<Vec<_>>();
        let before = goldens();
        for file in ["Bakemons", "Moves", "Abilities", "Items", "Statuses", "Fields", "Types"] {
            let mut value: Value = folder.read(&format!("{file}.json")).parse().unwrap();
            let list = value[file.to_lowercase()].as_array_mut().unwrap();
            list.reverse();
            list.push(list[0].clone());
            list.last_mut().unwrap()["id"] = "newcomer".into();
            list.iter_mut().for_each(|entry| entry["name"] = "Renamed".into());
            list.iter_mut().filter(|_| file == "Moves").for_each(|entry| {
                entry["description"] = "Reworded.".into();
                entry["hits"] = entry.get("hits").cloned().unwrap_or(json!("1"));
            });
            if file == "Types" {
                value["chart"]["newcomer"] =
                    value["chart"].as_object().unwrap().values().next().unwrap().clone();
            }
            folder.write(&format!("{file}.json"), value.to_string().replace(" * ", "*"));
        }
        std::fs::remove_file(folder.path().join("Tests/Balance.json")).unwrap();
        assert_eq!(folder.run("test --update").code, 0);
        assert!(goldens() == before, "{game}");
    }
}

#[test]
fn update_drops_stale_goldens_unless_it_cannot_tell() {
    let folder = recorded();
    folder.replace("Tests/Goldens.json", "A against B", "the duel");
    folder.write("Tests/Goldens/notes.golden", "mine");
    let names = || {
        folder
            .files()
            .into_keys()
            .filter(|name| name.ends_with(".golden"))
            .collect::<Vec<_>>()
            .join(" ")
            .replace("Tests/Goldens/", "")
    };
    assert!(folder.run("test").stdout.contains("has not been recorded"));
    folder.write("Tests/Broken.json", "{");
    assert_eq!(
        (folder.run("test --update").code, names().as_str()),
        (1, "a-against-b.golden notes.golden the-duel.golden")
    );
    folder.write("Tests/Broken.json", r#"{"goldens": []}"#);
    assert_eq!((folder.run("test --update").code, names().as_str()), (0, "notes.golden the-duel.golden"));
}

#[test]
fn a_setup_without_teams_gets_some_written_down() {
    let mut game = Game::new();
    game.0.retain(|name, _| !name.starts_with("Teams/"));
    let folder = game.on_disk();
    assert_eq!(folder.json("test --update")["passed"], 1);
    folder
        .write("Bakemons.json", json!([game.0["Bakemons.json"][1], game.0["Bakemons.json"][0]]).to_string());
    assert_eq!((&folder.json("test")["passed"], folder.findings("")), (&json!(1), vec![]));
}

#[test]
fn a_power_that_rounding_hides_still_fails_and_a_rewritten_formula_passes() {
    let folder = recorded();
    folder.replace("Rules.json", "move.power * attack", "attack * move.power");
    assert!(folder.json("test")["tests"][0]["message"].as_str().unwrap().contains("`rules.damage`, but no"));
    folder.replace("Moves.json", "\"power\": 40", "\"power\": 40.1");
    let ran = folder.run("test");
    assert!(ran.code == 1 && ran.stdout.contains("moves.poke.power was 40, and is 40.1"), "{}", ran.all());
}

#[test]
fn only_a_constant_that_the_teams_read_is_part_of_a_golden() {
    let folder = crate::authoring::starter("");
    let remark = || folder.run("test --filter Goldens").stdout;
    assert_eq!(folder.run("add move leech --power 20 --preset drain").code, 0);
    assert!(!remark().contains("changed"), "{}", remark());
    assert_eq!(folder.run("set rules.critMultiplier=1.5+0*leech_percent").code, 0);
    assert!(remark().contains("`rules.constants.leech_percent`"), "{}", remark());
}
