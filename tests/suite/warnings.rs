//! What a run says of the game's warnings, and of what it leaves out.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, Game, Running, untrained};

const SAID: &str = "which `tiltyard check` explains: ";

fn misspelt() -> Game {
    Game::new().poke(json!({"acuracy": 50}))
}

#[test]
fn every_command_that_fights_or_computes_says_it_once() {
    let folder = misspelt().on_disk();
    folder.write(
        "variants.json",
        json!({"variants": [{"name": "hard", "set": ["moves.poke.power=20"]}]}).to_string(),
    );
    for command in [
        "simulate --count 2",
        "simulate --count 2 --variants variants.json",
        "simulate --count 2 --shard 1/1 --out shard.json",
        "merge shard.json",
        "battle --teams A,B --log battle.json",
        "replay --verify battle.json",
        "play --teams A,B",
        "calc --user hare",
        "test --update",
        "matrix --count 2",
        "report --count 2",
        "coverage --count 2",
        "weigh --count 2",
        "bout --ai easy,normal --count 2",
        "habits --ai easy --count 2",
        "exploit --generations 1 --count 2",
        "sweep --teams A,B --vary moves.poke.power=9,11 --count 2",
        "diff --set moves.poke.power=11 --count 2",
        "--setups .. --simulate game --count 2",
    ] {
        let ran = folder.run_with_input(command, "quit\n");
        assert!(
            ran.stderr.matches(SAID).count() == 1 && !ran.stdout.contains(SAID),
            "{command}: {}",
            ran.all()
        );
    }
}

#[test]
fn the_first_few_are_named_and_the_rest_counted() {
    let folder = Game::new().poke(json!({"accuracy": 0.5, "one": 1, "two": 2, "three": 3})).on_disk();
    ["C", "D", "E", "F"].iter().for_each(|team| folder.write(&format!("Teams/{team}.json"), "{"));
    assert_snapshot!(folder.run("simulate --teams A,B --count 2").stderr);
}

#[test]
fn what_the_designer_has_silenced_stays_quiet() {
    let is_quiet = |folder: &Folder| {
        ["simulate --count 2", "calc --user hare", "--setups .. --simulate game --count 2"]
            .iter()
            .all(|command| folder.run(command).stderr.is_empty())
    };
    for config in [
        "rules.unknown-key = \"off\"",
        "rules.unknown-key = \"note\"",
        "ignores.\"Moves.json\" = [\"unknown-key\"]",
    ] {
        let folder = misspelt().on_disk();
        folder.write("tiltyard.toml", config);
        assert!(is_quiet(&folder), "{config}");
    }
    let folder = misspelt().on_disk();
    assert!(!is_quiet(&folder));
    folder.replace("Moves.json", "[", "// tiltyard: ignore[unknown-key, house-rule]\n[");
    assert!(is_quiet(&folder));
}

#[test]
fn what_is_published_says_it_too() {
    let folder = misspelt().on_disk();
    assert_eq!(folder.json("matrix --count 2 --out page.html --out page.md")["warnings"], 1);
    for page in ["page.html", "page.md"] {
        assert!(
            folder.read(page).contains("the game has 1 warning") && folder.read(page).contains("acuracy"),
            "{page}"
        );
    }
    assert_eq!(folder.json("simulate --count 2")["warnings"], 1);
    assert_eq!(Game::new().on_disk().json("simulate --count 2").get("warnings"), None);
    assert_eq!(misspelt().setup().simulate(&untrained().battles(2)).unwrap().warnings, 1);
}

#[test]
fn a_comparison_speaks_of_the_other_versions_too() {
    let (old, new) = (misspelt().on_disk(), Game::new().on_disk());
    let ran = new.run(&format!("diff '{}' . --count 2", old.path().display()));
    assert!(ran.stderr.starts_with("note: the old game has 1 warning"), "{}", ran.all());
    new.write(
        "variants.json",
        json!({"variants": [{"name": "odd", "set": ["moves.poke.accuracy=0.5"]}]}).to_string(),
    );
    let ran = new.run("matrix --count 2 --variants variants.json");
    assert!(ran.stderr.starts_with("note: the variant `odd` has 1 warning"), "{}", ran.all());
}

#[test]
fn other_dialects_name_what_they_cannot_run() {
    let cast = Folder::copy_of(crate::shipped::CAST);
    cast.write("monsters/newcomer.json", r#"{"name": "Newcomer", "movepool": ["#);
    let books = Folder::copy_of(crate::shipped::BOOKS);
    books.replace("passives.json", "\"id\":", "\"renews\": [], \"id\":");
    books.write("squads.json", "{");
    assert_snapshot!([cast, books].map(|folder| folder.run("simulate --count 2").stderr).concat());
}
