//! Turns a second on one thread, for each shipped game and AI, and what a second thread and a frame do to them.
#![allow(clippy::expect_used, reason = "a benchmark has nobody to report an error to")]

use std::process::Command;

use divan::Bencher;
use divan::counter::ItemsCount;
use serde_json::json;
use tiltyard::request::Simulate;
use tiltyard::{Level, Setup, Simulation};

const GAMES: [&str; 6] = ["lanternfen", "clockspire", "bricabrac", "bbp", "tidewrack", "gen1"];
const LEVELS: [Level; 5] = [Level::Easy, Level::Normal, Level::Hard, Level::Expert, Level::Search];

fn main() {
    // A change for speed must leave these as they are.
    for (game, level) in GAMES.into_iter().flat_map(|game| LEVELS.map(|level| (game, level))) {
        let (setup, simulation) = prepare(game, level);
        let summary = setup.simulate(&simulation).expect("a shipped game runs");
        println!("checksum {game} {}: {:?} {}", level.name(), summary.wins, summary.turns.mean);
    }
    divan::main();
}

/// Its first two teams.
fn prepare(game: &str, level: Level) -> (Setup, Simulation) {
    let setup = Setup::load(format!("setups/{game}")).expect("a shipped game loads");
    let teams: Vec<_> = setup.teams().collect();
    let simulation = Simulation::new().teams(teams[0], teams[1]).ai(level, level).playouts(100);
    (setup, simulation.battles(if level == Level::Search { 2 } else { 1000 }).threads(1))
}

fn measure(bencher: Bencher, game: &str, level: Level) {
    let (setup, simulation) = prepare(game, level);
    let summary = setup.simulate(&simulation).expect("a shipped game runs");
    bencher
        .counter(ItemsCount::new((summary.turns.mean * summary.battles as f64) as u64))
        .bench_local(|| setup.simulate(&simulation));
}

#[divan::bench(args = GAMES, sample_count = 10)]
fn easy(bencher: Bencher, game: &str) {
    measure(bencher, game, Level::Easy);
}

#[divan::bench(args = GAMES, sample_count = 10)]
fn normal(bencher: Bencher, game: &str) {
    measure(bencher, game, Level::Normal);
}

#[divan::bench(args = GAMES, sample_count = 10)]
fn hard(bencher: Bencher, game: &str) {
    measure(bencher, game, Level::Hard);
}

/// With the player in the cache, from which it is read each time.
#[divan::bench(args = GAMES, sample_count = 10)]
fn expert(bencher: Bencher, game: &str) {
    measure(bencher, game, Level::Expert);
}

#[divan::bench(args = GAMES, sample_count = 3)]
fn search_100(bencher: Bencher, game: &str) {
    measure(bencher, game, Level::Search);
}

/// One run of Saltmarrow's five encounters, or the same five as battles. The party is strong and starts each afresh, so
/// that the fights are the same, and short. Compare their turns a second.
#[divan::bench(args = ["run", "battles"], sample_count = 15)]
fn campaign(bencher: Bencher, how: &str) {
    const TEAMS: [&str; 5] = ["Rats", "Crabs", "Smugglers", "Eels", "Mother"];
    let steps = TEAMS.map(|team| json!({ "team": team }));
    let edits = [
        format!("campaigns.Descent.encounters={}", json!(steps)),
        "campaigns.Descent.between=null".into(),
        r#"campaigns.Descent.carry={"hp": false, "resources": false, "bag": false}"#.into(),
    ];
    let opponents = if how == "run" { vec!["campaign:Descent"] } else { TEAMS.into() };
    let requests = opponents.into_iter().map(|opponent| {
let conditions = json!({ "ai": ["easy", "easy"], "level": 20, "set": edits });
let study = json!({ "setup": { "path": "setups/saltmarrow" }, "conditions": conditions, "size": { "count": 5000 }, "threads": 1 });
let request = json!({ "study": study, "matchups": { "teams": { "text": format!("Delvers,{opponent}") } } });
serde_json::from_value::<Simulate>(request).expect("a request") });
    let requests: Vec<_> = requests.collect();
    let turns = |request: &Simulate| {
        let simulated = tiltyard::run(request, &()).expect("a shipped game runs");
        simulated.summary().map_or(0.0, |summary| summary.turns.mean * summary.battles as f64)
    };
    let all = || requests.iter().map(turns).sum::<f64>() as u64;
    bencher.counter(ItemsCount::new(all())).bench_local(all);
}

/// Reading, checking and lowering, which each point of a sweep does again.
#[divan::bench(args = GAMES, sample_count = 20)]
fn load(game: &str) -> Setup {
    Setup::load(format!("setups/{game}")).expect("a shipped game loads")
}

/// The whole command, for 100,000 battles of Lanternfen.
#[divan::bench(args = ["--threads 1", "--threads 2", "--threads 2 --out rows.parquet"], sample_count = 5)]
fn command(bencher: Bencher, options: &str) {
    let (folder, game) = (
        tempfile::tempdir().expect("a temporary folder"),
        concat!(env!("CARGO_MANIFEST_DIR"), "/setups/lanternfen"),
    );
    let mut command = Command::new(env!("CARGO_BIN_EXE_tiltyard"));
    command
        .current_dir(&folder)
        .args(["simulate", game, "--teams", "Wisps,Mudlarks", "--ai", "normal", "--count", "100000"])
        .args(options.split(' '));
    bencher.bench_local(|| assert!(command.output().expect("the binary runs").status.success()));
}
