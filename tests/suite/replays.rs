//! Saved battles.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, Game, Running};

fn saved(options: &str) -> Folder {
    let folder = Game::new()
        .poke(json!({"power": "randint(50, 60)"}))
        .push("Fields.json", "", json!({"id": "wall", "scope": "side"}))
        .on_disk();
    std::fs::create_dir(folder.path().join("logs")).unwrap();
    assert_eq!(folder.run(&format!("battle --log logs/one.json {options}")).code, 0);
    folder
}

#[test]
fn a_log_prints_without_its_setup() {
    let folder = saved("--teams A,B");
    std::fs::remove_file(folder.path().join("Moves.json")).unwrap();
    assert_snapshot!(
        folder.read("logs/one.json").replace(env!("CARGO_PKG_VERSION"), "…")
            + &folder.run("replay logs/one.json").all()
    );
}

#[test]
fn it_verifies_whatever_the_conditions() {
    for options in [
        "--index 3 --ai easy",
        "--teams random:hare,toad:poke --seed -9223372036854775807 --one-way --index 18446744073709551615",
        "--teams A,B --level 7 --fields wall:side2 --set moves.poke.power=33 --set teams.A.0.nickname=Bob",
    ] {
        let ran = saved(options).run("replay logs/one.json --verify");
        assert!(ran.code == 0 && ran.stdout.ends_with("the same.\n"), "{options}: {}", ran.all());
    }
}

#[test]
fn any_one_number_edited_fails_at_that_event() {
    let folder = saved("--teams A,B");
    let text = folder.read("logs/one.json");
    let events = text.find("\"events\"").unwrap();
    for (at, digit) in text.char_indices().filter(|&(at, character)| {
        at > events && character.is_ascii_digit() && !text.as_bytes()[at - 1].is_ascii_digit()
    }) {
        folder.write(
            "logs/edited.json",
            format!("{}{}{}", &text[..at], if digit == '7' { 8 } else { 7 }, &text[at + 1..]),
        );
        let ran = folder.run("replay logs/edited.json --verify --format json");
        assert_eq!(
            (ran.code, &ran.json()["difference"]["line"]),
            (1, &json!(text[..at].lines().count())),
            "{}",
            ran.all()
        );
    }
}

#[test]
fn it_tells_a_changed_setup_and_finds_a_moved_one() {
    let folder = saved("--teams A,B");
    let elsewhere = Folder::empty();
    elsewhere.write("one.json", folder.read("logs/one.json"));
    assert!(elsewhere.run("replay one.json --verify").stderr.contains("`--setup DIR`"));
    folder.replace("Bakemons.json", "\"id\": \"hare\",", "\"id\": \"hare\", \"name\": \"Jack\",");
    assert_eq!(
        elsewhere.run(&format!("replay one.json --verify --setup {}", folder.path().display())).code,
        0
    );
    folder.replace("Moves.json", "randint(50, 60)", "45");
    assert_snapshot!(
        folder
            .run("replay logs/one.json --verify")
            .all()
            .replace(&format!("{}/", folder.path().canonicalize().unwrap().display()), "")
    );
}

#[test]
fn other_files_are_refused() {
    let folder = saved("--teams A,B");
    folder.write("cut.json", &folder.read("logs/one.json")[..200]);
    folder.write("typed.json", folder.read("logs/one.json").replace("\"fields\": []", "\"fields\": [3]"));
    folder.replace("logs/one.json", "\"version\": 1", "\"version\": 99");
    for (file, why) in [
        ("Rules.json", "has no"),
        ("cut.json", "not JSON"),
        ("typed.json", "fields[0]: invalid type"),
        ("logs/one.json", "newer tiltyard"),
    ] {
        let ran = folder.run(&format!("replay {file}"));
        assert!(ran.code == 2 && ran.stderr.contains(why), "{}", ran.all());
    }
}

#[test]
fn a_log_is_never_saved_over_a_part_of_the_setup() {
    let folder = crate::support::Game::new().on_disk();
    let before = folder.files();
    let codes = ["Moves.json", "Teams/New.json"].map(|file| folder.run(&format!("battle --log {file}")).code);
    assert_eq!((codes, folder.files()), ([2, 2], before));
}
