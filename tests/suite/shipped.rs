//! The games in `setups/`, and the dice that their results depend on.

use insta::assert_snapshot;
use tiltyard::{Level, Setup, Simulation};

const GAMES: [&str; 2] = ["setups/lanternfen", "setups/clockspire"];

#[test]
fn they_check_clean() {
    for game in GAMES {
        assert_eq!(Setup::load(game).unwrap().findings().collect::<Vec<_>>(), []);
    }
}

#[test]
fn their_teams_are_evenly_matched_and_rarely_draw() {
    for setup in GAMES.map(|game| Setup::load(game).unwrap()) {
        let teams: Vec<_> = setup.teams().collect();
        assert!(teams.len() >= 4);
        for (at, a) in teams.iter().enumerate() {
            for b in &teams[at + 1..] {
                let summary = setup.simulate(&Simulation::new().teams(*a, *b).battles(120)).unwrap();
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
