//! `tiltyard check` from start to exit, and `tiltyard lsp` from a key to its diagnostics, on a generated
//! game, by its number of species and of moves.
#![allow(clippy::expect_used, reason = "a benchmark has nobody to report an error to")]

use std::io::BufReader;
use std::process::{Command, Stdio};

use divan::Bencher;
use lsp_server::Message;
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

/// A letter is typed into a formula and deleted again, so that each key brings a finding or clears it.
#[divan::bench(args = SIZES, sample_count = 100)]
fn keystroke(bencher: Bencher, size: usize) {
    let folder = on_disk(size, 0);
    let mut server = Command::new(env!("CARGO_BIN_EXE_tiltyard"))
        .arg("lsp")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("the binary runs");
    let (mut input, output) = server.stdin.take().zip(server.stdout.take()).expect("pipes");
    let mut output = BufReader::new(output);
    // Gives the next message back.
    let mut exchange = |message: Value| {
        serde_json::from_value::<Message>(message).expect("a message").write(&mut input).expect("a server");
        json!(Message::read(&mut output).expect("an answer"))
    };
    let (uri, [.., (_, text), _, _, _]) =
        (format!("file://{}/Moves.json", folder.path().display()), game(size, 0));
    let (line, character) = text
        .lines()
        .enumerate()
        .find_map(|(at, line)| Some((at, line.find("hpPercent")?)))
        .expect("a formula");
    exchange(json!({"id": 1, "method": "initialize", "params": {"capabilities": {}}}));
    exchange(
        json!({"method": "textDocument/didOpen", "params": {"textDocument": {"uri": uri, "languageId": "json", "version": 0, "text": text}}}),
    );
    let mut version = 0;
    bencher.bench_local(|| {
version += 1;
let (typed, range) = (version % 2, [0, 1 - version % 2].map(|more| json!({"line": line, "character": character + more})));
let change = json!({"range": {"start": range[0], "end": range[1]}, "text": "x".repeat(typed)});
let told = exchange(json!({"method": "textDocument/didChange", "params": {"textDocument": {"uri": uri, "version": version}, "contentChanges": [change]}}));
assert_eq!((&told["params"]["version"], told["params"]["diagnostics"].as_array().map(Vec::len)), (&json!(version), Some(typed)));
});
    server.kill().and_then(|()| server.wait()).expect("the server stops");
}

#[allow(clippy::disallowed_methods, reason = "the binary needs its game on the disk")]
fn on_disk(size: usize, misspelt: usize) -> tempfile::TempDir {
    let folder = tempfile::tempdir().expect("a temporary folder");
    for (name, text) in game(size, misspelt) {
        std::fs::write(folder.path().join(name), text).expect("a writable folder");
    }
    folder
}

fn measure(bencher: Bencher, size: usize, misspelt: usize) {
    let folder = on_disk(size, misspelt);
    let findings: Vec<_> = Setup::load(folder.path()).expect("a readable setup").findings().collect();
    let suggested =
        findings.iter().filter(|finding| finding.rule == "unknown-id" && finding.fix.is_some()).count();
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
