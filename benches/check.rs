//! `tiltyard check` from start to exit on a generated game, by its number of species and of moves.
#![allow(clippy::expect_used, reason = "a benchmark has nobody to report an error to")]

use std::process::Command;

use divan::Bencher;
use serde_json::{Value, json};
use tiltyard::Setup;

const SIZES: [usize; 2] = [1000, 10_000];
const TYPES: usize = 18;
const STATUSES: usize = 20;

fn main() {
    divan::main();
}

#[divan::bench(args = SIZES, sample_count = 10)]
fn clean(bencher: Bencher, size: usize) {
    measure(bencher, size, 0);
}

#[divan::bench(args = SIZES, sample_count = 10)]
fn a_thousand_misspelt(bencher: Bencher, size: usize) {
    measure(bencher, size, 1000);
}

#[divan::bench(args = SIZES, sample_count = 10)]
fn one_misspelt_in_each_species(bencher: Bencher, size: usize) {
    measure(bencher, size, size);
}

#[allow(clippy::disallowed_methods, reason = "the binary needs its game on the disk")]
fn measure(bencher: Bencher, size: usize, misspelt: usize) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    for (name, text) in game(size, misspelt) {
        std::fs::write(folder.path().join(name), text).expect("a writable folder");
    }
    let findings: Vec<_> = Setup::load(folder.path()).expect("a readable setup").findings().collect();
    let suggested = findings.iter().filter(|it| it.rule == "unknown-id" && it.fix.is_some()).count();
    assert_eq!((suggested, findings.len()), (misspelt, misspelt), "{:?}", findings.first());
    bencher.bench_local(|| {
        let check = Command::new(env!("CARGO_BIN_EXE_tiltyard")).arg("check").arg(folder.path()).output();
        assert_eq!(check.expect("the binary runs").status.code(), Some((misspelt > 0).into()));
    });
}

fn game(size: usize, misspelt: usize) -> [(&'static str, String); 7] {
    let element = |n: usize| format!("type_{}", n % TYPES);
    let species = (0..size).map(|n| {
        let mut moves: Vec<_> = (0..8).map(|k| format!("strike_{}", (n + k * 97) % size)).collect();
        if n < misspelt {
            moves[0] = moves[0].replace("strike", "stirke");
        }
        json!({"id": format!("beast_{n}"), "name": format!("Beast {n}"), "types": [element(n), element(n + 1)], "moves": moves,
            "abilities": ["grit"], "baseStats": {"hp": 50 + n % 60, "atk": 40 + n % 70, "def": 40 + n % 50, "spe": 30 + n % 90}})
    });
    let moves = (0..size).map(|n| {
        json!({"id": format!("strike_{n}"), "name": format!("Strike {n}"), "type": element(n), "category": "blow", "pp": 10, "accuracy": 90,
            "power": format!("target.hpPercent < 50 && user.spe > target.spe ? {} : 40", 60 + n % 40),
            "triggers": [{"on": "hit", "condition": "damage > 0", "chance": 20, "message": "{user} presses on!",
                "effects": [{"type": "applyStatus", "status": format!("ailment_{}", n % STATUSES)}]}]})
    });
    let statuses = (0..STATUSES)
        .map(|n| json!({"id": format!("ailment_{n}"), "kind": "debuff", "statModifiers": {"atk": 0.9}}));
    let chart: serde_json::Map<_, _> =
        (0..TYPES).map(|n| (element(n), json!({element(n + 1): 2, element(n + 2): 0.5}))).collect();
    let rules = json!({"turnSystem": "speed_order", "stats": ["hp", "atk", "def", "spe"], "turnLimit": 200,
        "categories": {"blow": {"attack": "atk", "defense": "def"}}, "damage": "move.power * attack / defense * effectiveness"});
    [
        ("Rules.json", rules),
        ("Types.json", json!({"types": (0..TYPES).map(|n| json!({"id": element(n)})).collect::<Value>(), "chart": chart})),
        ("Bakemons.json", species.collect()),
        ("Moves.json", moves.collect()),
        ("Abilities.json", json!([{"id": "grit"}])),
        ("Items.json", json!([])),
        ("Statuses.json", statuses.collect()),
    ]
    .map(|(name, value)| (name, format!("{value:#}")))
}
