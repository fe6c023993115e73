//! Plays every saved team of a setup against every other.
//!
//!     cargo run --release --example round_robin -- setups/lanternfen

use tiltyard::{Setup, Simulation};

fn main() -> Result<(), tiltyard::Error> {
    let setup = Setup::load(std::env::args().nth(1).unwrap_or_else(|| "setups/lanternfen".into()))?;
    for finding in setup.findings() {
        eprintln!("{}:{}:{}: {}", finding.file, finding.line, finding.column, finding.message);
    }
    let teams: Vec<_> = setup.teams().collect();
    for (at, &a) in teams.iter().enumerate() {
        for &b in &teams[at + 1..] {
            let summary = setup.simulate(&Simulation::new().teams(a, b).battles(4000))?;
            let [score, low, high] =
                [summary.score, summary.interval[0], summary.interval[1]].map(|share| 100.0 * share);
            println!("{a} scores {score:.1}% against {b} ({low:.1}% to {high:.1}%)");
        }
    }
    Ok(())
}
