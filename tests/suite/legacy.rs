//! The original engine's command line.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, Game};

fn with_setups(games: &[(&str, Game)]) -> Folder {
    let folder = Folder::empty();
    for (name, game) in games {
        game.texts().iter().for_each(|(file, text)| folder.write(&format!("Setups/{name}/{file}"), text));
    }
    folder
}

#[test]
fn validate_reports_each_setup() {
    let odd = Game::new().poke(json!({"acuracy": 1})).set("Teams/A.json", "/members/0", json!({"level": 0}));
    assert_eq!(with_setups(&[("odd", odd.clone())]).run("--validate").code, 0);
    let folder =
        with_setups(&[("Bad", Game::new().poke(json!({"pp": -1}))), ("fine", Game::new()), ("Odd", odd)]);
    assert_snapshot!(folder.run("--validate --no-color").all());
}

#[test]
fn simulate_prints_the_originals_rows() {
    let folder =
        with_setups(&[("Pond", Game::new().push("Fields.json", "", json!({"id": "fog", "name": "Fog"})))]);
    let ran = folder.run(
        "--simulate POND --setups Setups --count 5 --count 20 --teams a,b --ai EASY --fields fog --seed -4",
    );
    assert_eq!(ran.code, 0);
    assert_snapshot!(ran.stdout.split("  Speed: ").next().unwrap());
}

#[test]
fn the_exit_codes_are_the_originals() {
    let folder = with_setups(&[("pond", Game::new()), ("bad", Game::new().poke(json!({"pp": -1})))]);
    for (arguments, code) in [
        ("-?", 0),
        ("--setup pond", 0),
        ("--setup lake", 0),
        ("--simulate lake", 1),
        ("--simulate bad", 1),
        ("--simulate pond --teams nobody", 1),
        ("--validate --setups nowhere", 1),
        ("--validate --setups Setups/pond", 1),
        ("--simulate pond --fields fog", 2),
        ("--simulate pond --teams A,", 2),
        ("--simulate pond --count 0", 2),
        ("--simulate pond --validate", 2),
        ("--validate --count 3", 2),
        ("--count 3", 2),
        ("--frobnicate", 2),
    ] {
        let ran = folder.run(arguments);
        assert_eq!((ran.code, ran.stderr.is_empty()), (code, code != 2), "{arguments}: {}", ran.all());
    }
}
