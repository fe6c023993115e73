//! Battles a second on one thread, for each shipped game and AI.
#![allow(clippy::expect_used, reason = "a benchmark has nobody to report an error to")]

use divan::{Bencher, counter::ItemsCount};
use tiltyard::{Level, Setup, Simulation};

const BATTLES: u64 = 2000;
const GAMES: [(&str, &str, &str); 2] =
    [("lanternfen", "Wisps", "Mudlarks"), ("clockspire", "Wardens", "Saboteurs")];

fn main() {
    // A change for speed must leave these as they are.
    for (game, level) in GAMES.iter().flat_map(|game| [(game, Level::Easy), (game, Level::Normal)]) {
        let (setup, simulation) = prepare(game, level);
        let summary = setup.simulate(&simulation).expect("a shipped game runs");
        println!("checksum {} {}: {:?} {}", game.0, level.name(), summary.wins, summary.turns.mean);
    }
    divan::main();
}

fn prepare(&(game, a, b): &(&str, &str, &str), level: Level) -> (Setup, Simulation) {
    let setup = Setup::load(format!("setups/{game}")).expect("a shipped game loads");
    (setup, Simulation::new().teams(a, b).ai(level, level).battles(BATTLES).threads(1))
}

fn measure(bencher: Bencher, game: usize, level: Level) {
    let (setup, simulation) = prepare(&GAMES[game], level);
    bencher.counter(ItemsCount::new(BATTLES)).bench_local(|| setup.simulate(&simulation));
}

#[divan::bench(args = [Level::Easy, Level::Normal], sample_count = 10)]
fn lanternfen(bencher: Bencher, level: Level) {
    measure(bencher, 0, level);
}

#[divan::bench(args = [Level::Easy, Level::Normal], sample_count = 10)]
fn clockspire(bencher: Bencher, level: Level) {
    measure(bencher, 1, level);
}
