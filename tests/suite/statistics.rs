//! That intervals cover known truths as often as they claim, and that verdicts allow for their number.

use serde_json::{Value, json};

use crate::support::{Folder, Game, Running, covers, items, number};

/// One run then gives that many independent trials.
fn with_trials(game: Game, count: usize) -> Folder {
    let folder = game.on_disk();
    let matchups: Vec<_> =
        (0..count).map(|at| json!({"name": format!("trial {at}"), "teams": ["A", "B"]})).collect();
    folder.write("trials.json", json!({"matchups": matchups}).to_string());
    folder
}

/// 95% of 600 is 570, with a standard deviation of 5.3.
fn assert_about_95_in_100<'a>(intervals: impl Iterator<Item = &'a Value>, truth: f64) {
    let hits: Vec<_> = intervals.map(|interval| covers(interval, truth)).collect();
    let covered = hits.iter().filter(|&&hit| hit).count();
    assert!(hits.len() == 600 && (553..=588).contains(&covered), "{covered} of {}", hits.len());
}

#[test]
fn the_interval_of_a_difference_covers_it() {
    let folder = with_trials(Game::thirty_percent(), 600);
    let diff = folder.json("diff --set moves.poke.accuracy=50 --matchups trials.json --count 200");
    assert_about_95_in_100(items(&diff["matchups"]).iter().map(|row| &row["interval"]), 0.2);
}

#[test]
fn the_interval_of_a_length_covers_it() {
    // The hare ends the battle with a chance of one half each turn, so the mean is 2.
    let game = Game::new().poke(json!({"power": 100, "accuracy": 50})).set(
        "Teams/B.json",
        "/members/0",
        json!({"moves": ["rest"]}),
    );
    let sweep = with_trials(game, 600).json("simulate --matchups trials.json --count 400");
    assert_about_95_in_100(items(&sweep["points"]).iter().map(|row| &row["mean_turns"]["interval"]), 2.0);
}

#[test]
fn the_interval_of_a_ranking_covers_it() {
    // Each of thirty hares wins 30% against each toad, and is even with the other hares.
    let mut game = Game::thirty_percent();
    let (hare, toad) = (game.0.remove("Teams/A.json").unwrap(), game.0.remove("Teams/B.json").unwrap());
    game.0.extend((0..30).map(|at| {
        (
            format!("Teams/{}{at}.json", if at < 15 { "hare" } else { "toad" }),
            if at < 15 { hare.clone() } else { toad.clone() },
        )
    }));
    let folder = game.on_disk();
    let rankings: Vec<_> = (0..20)
        .map(|seed| {
            folder.json(&format!(
                "tune --matrix teams --vary moves.poke.priority=0 --tolerance 50 --count 4 --seed {seed}"
            ))
        })
        .collect();
    let intervals = rankings.iter().flat_map(|tuning| items(&tuning["figures"])).map(|figure| {
        let (interval, is_hare) =
            (&figure["after"]["interval"], figure["subject"].as_str().unwrap().starts_with("hare"));
        if is_hare {
            interval.clone()
        } else {
            json!([1.0 - number(&interval[1]), 1.0 - number(&interval[0])])
        }
    });
    assert_about_95_in_100(intervals.collect::<Vec<_>>().iter(), (15.0 * 0.3 + 14.0 * 0.5) / 29.0);
}

#[test]
fn a_setup_against_itself_gives_exactly_zero() {
    let diff =
        crate::support::run("diff setups/clockspire setups/clockspire --count 6 --fail-over 0 --format json");
    assert_eq!((diff.code, items(&diff.json()["matchups"]).len()), (0, 11));
    for row in items(&diff.json()["matchups"]) {
        for difference in [row, &row["draw_share"], &row["mean_turns"]] {
            assert_eq!(
                [&difference["delta"], &difference["interval"], &difference["significant"]],
                [&json!(0.0), &json!([0.0, 0.0]), &json!(false)]
            );
        }
    }
}

#[test]
fn many_comparisons_raise_no_false_alarm() {
    // The extra draw changes the luck and nothing else.
    let folder = with_trials(Game::thirty_percent(), 200);
    let diff = folder.json(
        "diff --set 'rules.hitChance=move.accuracy / 100 + 0 * random()' --matchups trials.json --count 200",
    );
    let rows = items(&diff["matchups"]);
    assert!(rows.iter().filter(|row| !covers(&row["interval"], 0.0)).count() >= 4);
    assert!(rows.iter().all(|row| row["significant"] == false));
}

#[test]
fn precision_fixes_the_count_by_a_pilot_that_is_thrown_away() {
    for (accuracy, points, most) in [(30, 1.0, 24_000.0), (30, 4.0, 1600.0), (100, 0.5, 4000.0)] {
        let folder = Game::thirty_percent().poke(json!({"accuracy": accuracy})).on_disk();
        let run = folder.json(&format!("simulate --teams A,B --precision {points}"));
        assert!(
            items(&run["interval"])
                .iter()
                .all(|end| (number(end) - number(&run["score"])).abs() <= points / 100.0),
            "{run}"
        );
        assert!(number(&run["battles"]) <= most, "{}", run["battles"]);
        assert_eq!(run, folder.json(&format!("simulate --teams A,B --count {}", run["battles"])));
    }
}
