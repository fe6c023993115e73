//! Renaming changes spellings and nothing else.

use rayon::prelude::*;
use serde_json::{Value, json};
use tiltyard::{Level, Setup, Simulation};

use crate::support::{Folder, Game, Running, items};

/// Random teams field every entry, and their results go by no id.
fn results(folder: &Folder) -> Value {
    let setup = Setup::load(folder.path()).unwrap();
    assert_eq!(setup.findings().collect::<Vec<_>>(), []);
    let summary =
        setup.simulate(&Simulation::new().ai(Level::Easy, Level::Easy).battles(20).threads(1)).unwrap();
    json!([summary.wins, summary.turns.mean, summary.turns.max])
}

fn without_goldens(game: &str) -> Folder {
    let folder = Folder::copy_of(game);
    std::fs::remove_dir_all(folder.path().join("Tests/Goldens")).unwrap();
    folder
}

#[test]
fn any_id_of_a_shipped_game_can_be_renamed_and_renamed_back() {
    for game in crate::shipped::GAMES {
        let original = without_goldens(game);
        let (entries, before, files) =
            (original.json("show")["entries"].take(), results(&original), original.files());
        items(&entries).par_iter().for_each(|entry| {
            let (folder, kind, id) = (without_goldens(game), &entry["kind"], &entry["id"]);
            let rename = |from: &str, to: &str| {
                let ran = folder.run(&format!("rename {kind} {from} {to}"));
                assert_eq!(ran.code, 0, "{kind} {id}: {}", ran.all());
            };
            rename(&id.to_string(), "a_new_id");
            assert_eq!(results(&folder), before, "{kind} {id}");
            rename("a_new_id", &id.to_string());
            assert!(folder.files() == files, "{kind} {id}");
        });
    }
}

#[test]
fn tests_and_goldens_follow_a_rename() {
    let folder = crate::authoring::starter("");
    let before = folder.files();
    let renames = [
        ("move", "scorch", "sear"),
        ("status", "singed", "\"it's hot\""),
        ("stat", "hp", "life"),
        ("team", "Shore", "Coast"),
    ];
    for (kind, old, new) in renames {
        assert_eq!(folder.run(&format!("rename {kind} {old} {new}")).code, 0);
        assert_eq!(folder.json("test")["passed"], 3, "{old}");
    }
    for (kind, old, new) in renames {
        assert_eq!(folder.run(&format!("rename {kind} {new} {old}")).code, 0);
    }
    assert!(folder.files() == before);
}

#[test]
fn in_a_formula_only_ids_of_that_kind_change() {
    let power = |status: &str, stat: &str| {
        format!(
            "hasStatus(target, '{status}') && move.type != 'sun' && user.name != 'sun' ? user.raw.{stat} : target.{stat}"
        )
    };
    let game = Game::new()
        .push("Statuses.json", "", json!({"id": "sun"}))
        .poke(json!({"power": power("sun", "might")}));
    let folder = game.on_disk();
    assert_eq!(
        [folder.run("rename status sun glare").code, folder.run("rename stat might brawn").code],
        [0, 0]
    );
    assert!(folder.read("Moves.json").contains(&power("glare", "brawn")));
}
