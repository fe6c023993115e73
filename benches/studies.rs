//! What a sweep costs beyond its battles, and how long a report takes. Each times the whole command.
#![allow(clippy::unwrap_used, reason = "a benchmark")]

use std::process::{Command, Stdio};

fn main() {
    divan::main();
}

fn run(arguments: &str) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tiltyard"));
    assert!(command.args(arguments.split(' ')).stdout(Stdio::null()).status().unwrap().success());
}

const MATCHUP: &str = "setups/lanternfen --teams Wisps,Mudlarks --ai normal --format json";

/// No battle comes near the turn limit, so every point is the same work.
#[divan::bench(sample_count = 3)]
fn sweep_of_100_points_of_2000_battles() {
    run(&format!("sweep {MATCHUP} --count 2000 --vary rules.turnLimit=101..200"));
}

#[divan::bench(sample_count = 3)]
fn the_200_000_battles_alone() {
    run(&format!("simulate {MATCHUP} --count 200000"));
}

#[divan::bench(args = ["lanternfen", "clockspire"], sample_count = 3)]
fn report(game: &str) {
    run(&format!("report setups/{game}"));
}
