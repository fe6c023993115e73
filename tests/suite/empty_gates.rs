//! A run of tests that measured nothing, or less than it seems to, fails.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Folder, Game, Running, items};

fn one_scenario() -> Value {
    json!({"scenarios": [{"name": "a poke hurts", "A": {"species": "hare", "does": "poke"}, "B": "toad", "expect": "B.hp == 90"}]})
}

fn tested() -> Folder {
    Game::new().with_tests(one_scenario()).on_disk()
}

/// The messages of the tests that did not pass, once every format has been seen to fail.
fn failures(folder: &Folder, arguments: &str) -> Vec<String> {
    let [text, junit, json] =
        ["text", "junit", "json"].map(|format| folder.run(&format!("test {arguments} --format {format}")));
    assert_eq!([text.code, junit.code, json.code], [1; 3], "{}", text.all());
    assert!(text.stdout.contains("test result: FAILED") && junit.stdout.contains("<failure"));
    let results = json.json();
    let failed = items(&results["tests"]).iter().filter(|test| test["verdict"] != "pass");
    failed.map(|test| test["message"].as_str().unwrap().into()).collect()
}

#[test]
fn no_tests_and_no_match_are_failures() {
    let (bare, tested) = (Game::new().on_disk(), tested());
    assert_snapshot!(bare.run("test").all() + &tested.run("test --filter pkoe").all());
    assert_eq!(failures(&bare, "--filter poke"), ["there are no tests in ."]);
    assert_eq!(failures(&tested, "--filter pkoe --update"), ["no test's name holds `pkoe`"]);
    bare.write("Tests/Goldens.json", r#"{"goldens": []}"#);
    assert_eq!(failures(&bare, "--update"), ["there are no tests in ."]);
}

#[test]
fn each_path_that_is_named_must_have_tests() {
    let folder = tested();
    folder.write("Tests/later/notes.txt", "to do");
    assert_eq!(folder.run("test").code, 0);
    assert_eq!(failures(&folder, "Tests/Own.json Tests/later"), ["there are no tests in Tests/later"]);
}

#[test]
fn a_test_file_that_is_empty_or_misnamed_fails() {
    for empty in ["{}", r#"{"scenarios": []}"#] {
        let folder = tested();
        folder.write("Tests/Empty.json", empty);
        assert_eq!(failures(&folder, ""), ["this test file has no tests"]);
    }
    for (name, is_lost) in [
        ("Tests/More.jsonc", true),
        ("Tests/deep/er/More", true),
        ("Test/More.json", true),
        ("tests.json", true),
        ("Tests/Own.json.bak", false),
        ("Tests/.More.json.swp", false),
        ("drafts/More.json", false),
    ] {
        let folder = tested();
        folder.write(name, one_scenario().to_string());
        match is_lost {
            true => assert_eq!(failures(&folder, ""), ["this file holds tests, but is not read"], "{name}"),
            false => assert_eq!(folder.run("test").code, 0, "{name}"),
        }
    }
}

#[test]
fn among_several_games_one_without_tests_is_named() {
    let folder = Folder::empty();
    for (place, game) in
        [("pond", Game::new().with_tests(one_scenario())), ("new/a", Game::new()), ("new/b", Game::new())]
    {
        game.texts().iter().for_each(|(name, text)| folder.write(&format!("{place}/{name}"), text));
    }
    assert_eq!(folder.json("test")["untested"], json!(["./new/a", "./new/b"]));
    let ran = folder.run("test --format junit");
    assert!(
        ran.stdout.matches("<skipped").count() == 2 && ran.stderr.contains("new/b has no tests"),
        "{}",
        ran.all()
    );
    assert_eq!(failures(&folder, "new"), ["there are no tests in new"]);
    assert_eq!(failures(&folder, "pond new/a"), ["there are no tests in new/a"]);
    folder.write("new/b/Tests/.keep", "");
    assert_eq!(failures(&folder, ""), ["there are no tests in ./new/b"]);
}

#[test]
fn a_test_that_could_never_fail_does() {
    let with = |tests: Value| Game::new().with_tests(tests).on_disk();
    let literal = json!({"scenarios": [{"name": "x", "A": "hare", "B": "toad", "expect": "true"}]});
    assert_eq!(failures(&with(literal), ""), ["this test file has errors"]);
    let idle = json!({"scenarios": [{"name": "x", "A": "hare", "B": "toad", "never": {"event": "miss"}}]});
    assert_eq!(failures(&with(idle), ""), ["this test file has errors"]);
    for teams in [json!(null), json!(["A"]), json!(["B", "B"])] {
        let mirror = json!({"expectations": [{"name": "even", "teams": teams, "score": "40%..60%"}]});
        assert!(failures(&with(mirror), "")[0].starts_with("both sides are alike"), "{teams}");
    }
    let skill = json!({"name": "skill pays", "teams": ["A"], "ai": "normal,easy", "score": ">60%"});
    assert_eq!(with(json!({"expectations": [skill]})).json("test")["passed"], 1);
}

#[test]
fn an_expectation_about_everybody_fails_if_anybody_is_left_out() {
    let folder = Folder::copy_of(crate::shipped::CAST);
    folder.write("monsters/newcomer.json", r#"{"name": "Newcomer", "movepool": ["#);
    let claims = [
        json!({"each": "monster"}),
        json!({"monster": "taw"}),
        json!({}),
        json!({"teams": ["Hall", "Study"]}),
    ];
    let claims = claims.map(|claim| {
        tiltyard_syntax::json::merged(claim, json!({"name": "ends", "ai": "easy", "draws": "<50%"}))
    });
    folder.write("Tests/Own.json", json!({"expectations": claims}).to_string());
    assert_eq!(
        failures(&folder, "Tests/Own.json"),
        ["it needs every monster, and some are left out for their errors"; 3]
    );
    let junit = folder.run("test Tests/Own.json --format junit").stdout;
    assert!(junit.contains(r#"name="Own::ends (4)""#), "{junit}");

    let each = json!({"expectations": [{"name": "ends", "each": "team", "draws": "<50%"}]});
    let folder = Game::new().with_tests(each).on_disk();
    folder.write("Teams/C.json", "{");
    assert_eq!(failures(&folder, ""), ["it needs every team, and some are left out for their errors"]);
}
