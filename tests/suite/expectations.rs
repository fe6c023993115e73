//! Balance as a test.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Game, Running, covers, items};

/// A scores 0.3 whichever side it is on, and every battle is one turn.
fn against(keys: Value) -> Value {
    let mut expectation = json!({"name": keys.to_string(), "teams": ["A", "B"], "maxBattles": 8000});
    expectation.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    expectation
}

#[test]
fn a_verdict_goes_by_the_interval() {
    let bands = [
        json!({"score": "15–45%"}),
        json!({"score": ">=0.45"}),
        json!({"score": "29%..31%"}),
        json!({"draws": "<2%", "medianTurns": "<2"}),
        json!({"medianTurns": ">1"}),
    ];
    let folder = Game::thirty_percent().with_tests(json!({"expectations": bands.map(against)})).on_disk();
    assert_snapshot!(folder.run("test").all());
    assert_eq!(folder.run("test --filter 29%").code, 1);
    assert_eq!(
        folder.run("test --threads 1 --format json").stdout,
        folder.run("test --threads 3 --format json").stdout
    );
}

#[test]
fn a_truth_on_the_edge_of_its_band_is_never_put_outside_it_by_noise() {
    let edges: Vec<_> = (0..40).map(|seed| against(json!({"score": if seed % 2 == 0 { "<=30%" } else { ">=30%" }, "seed": seed, "maxBattles": 2000}))).collect();
    let results = Game::thirty_percent()
        .with_tests(json!({"expectations": edges}))
        .on_disk()
        .run("test --format json")
        .json();
    assert_eq!(results["undecided"], 40);
    assert!(items(&results["tests"]).iter().all(|test| covers(&test["measurements"][0]["interval"], 0.3)));
}

#[test]
fn each_names_whoever_is_out_of_its_band() {
    let each = |what| json!({"name": what, "each": what, "score": "<60%"});
    let folder = Game::new().with_tests(json!({"expectations": [each("monster"), each("team")]})).on_disk();
    let results = folder.run("test --format json").json();
    let messages: Vec<_> =
        items(&results["tests"]).iter().map(|test| test["message"].as_str().unwrap()).collect();
    assert!(
        messages[0].starts_with("hare: score 100.0%") && messages[1].starts_with("A: score 100.0%"),
        "{messages:?}"
    );
    assert_eq!(results["failed"], 2);
}

#[test]
fn an_undecided_figure_fights_on_and_fails_at_its_limit() {
    let near = |name, band| json!({"name": name, "teams": ["A", "B"], "ai": "easy", "score": band});
    let tests = [near("inside", ">28.8%"), near("outside", "<28.5%"), against(json!({"score": "<30.1%"}))];
    let folder = Game::thirty_percent().with_tests(json!({"expectations": tests})).on_disk();
    let results = folder.run("test --format json").json();
    let brief = |test: &Value| json!([test["verdict"], test["measurements"][0]["battles"]]);
    assert_eq!(
        items(&results["tests"]).iter().map(brief).collect::<Value>(),
        json!([["pass", 128_000], ["fail", 128_000], ["undecided", 8000]])
    );
    let ran = folder.run("test --filter 30.1 --format junit");
    assert!(
        ran.code == 1 && ran.stdout.contains("<failure") && ran.stdout.contains("maxBattles"),
        "{}",
        ran.all()
    );
}
