//! The games in `setups/`, and the dice that their results depend on.

use insta::assert_snapshot;
use tiltyard::{Level, Setup, Simulation};

use crate::support::{Folder, items, run, untrained};

pub const GAMES: [&str; 2] = ["setups/lanternfen", "setups/clockspire"];
pub const CAST: &str = "setups/bricabrac";
pub const BBP: &str = "setups/bbp";
pub const GEN1: &str = "setups/gen1";
pub const BOOKS: &str = "setups/tidewrack";

#[test]
fn they_check_clean() {
    for game in GAMES.into_iter().chain([CAST, BBP, BOOKS, GEN1, "setups/saltmarrow"]) {
        assert_eq!(Setup::load(game).unwrap().findings().collect::<Vec<_>>(), []);
    }
}

#[test]
fn they_have_all_three_kinds_of_test_and_pass_them() {
    for game in GAMES.into_iter().chain([CAST, BBP, BOOKS, GEN1, "setups/saltmarrow"]) {
        let results = run(&format!("test {game} --format json")).json();
        let tests = items(&results["tests"]);
        assert!(tests.iter().all(|test| test["verdict"] == "pass"), "{results:#}");
        assert!(
            ["scenario", "expectation", "golden"]
                .iter()
                .all(|kind| tests.iter().any(|test| test["kind"] == *kind))
        );
    }
}

/// `testdata/` has what each release wrote. It must open, and say the same, in every later one.
#[test]
fn stored_goldens_and_logs_still_hold() {
    let ran = run("test testdata");
    assert!(ran.stdout.contains("Goldens::") && ran.code == 0, "{}", ran.all());
    for log in ["version-1", "version-1-paused", "version-2"] {
        let ran = run(&format!("replay --verify testdata/logs/{log}.json"));
        assert_eq!(ran.code, 0, "{}", ran.all());
    }
}

#[test]
fn their_teams_are_evenly_matched_and_rarely_draw() {
    for setup in GAMES.map(|game| Setup::load(game).unwrap()) {
        let teams: Vec<_> = setup.teams().collect();
        assert!(teams.len() >= 4);
        for (at, a) in teams.iter().enumerate() {
            for b in &teams[at + 1..] {
                let summary = setup.simulate(&untrained().teams(*a, *b).battles(120)).unwrap();
                let [low, high] = summary.interval;
                assert!(low < 0.6 && high > 0.4 && summary.draws <= 2, "{a} against {b}: {}", summary.score);
            }
        }
    }
}

/// If this changes, so have stored results: raise the version of the dice, or find the fault.
#[test]
fn easy_and_the_dice_are_frozen() {
    let results = GAMES.map(|game| {
        let simulation = Simulation::new().ai(Level::Easy, Level::Easy).battles(200);
        let summary = Setup::load(game).unwrap().simulate(&simulation).unwrap();
        format!("{game}: wins {:?}, mean turns {}", summary.wins, summary.turns.mean)
    });
    assert_snapshot!(results.join("\n"));
}

/// Chance does not lead to these two, so scenarios do: a sleeper that wakes between the stages of a move, and a frozen
/// monster that comes into the sun.
#[test]
fn every_other_trigger_of_bbp_fires() {
    let report = Folder::copy_of(BBP).played_by_normal().run("coverage").stdout;
    let unfired: Vec<_> = report.lines().filter_map(|line| line.strip_suffix(" never fired")).collect();
    assert_eq!(unfired, ["note: statuses.sleep.triggers.2", "note: statuses.freeze.triggers.6"]);
}
