//! Seeded properties. Debug builds also compare every cached stat with a fresh one.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use tiltyard::{Level, Setup, Severity, Simulation};
use tiltyard_testkit::GeneratedGame;

use crate::support::{Game, Running, untrained};

pub fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

fn splinter() -> impl Strategy<Value = Vec<u8>> {
    let marks = [
        "", "{", "}", "[", "]", "\"", "'", "\\", "\\u", "\\ud83d", ",", ":", "(", ")", "?", ".", "/*", "//",
        "\r", "é", "“", "🐸", "null", "-", "e+",
    ];
    prop_oneof![9 => select(marks.to_vec()).prop_map(Vec::from), 1 => prop::collection::vec(any::<u8>(), 1..4)]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_setup_that_checks_clean_never_panics_or_hangs(game_seed: u64, seed: i64) {
        let setup = Setup::from_files(GeneratedGame::new(game_seed).texts());
        prop_assert_eq!(setup.findings().find(|finding| finding.severity == Severity::Error), None);
        let simulation = Simulation::new().ai(Level::Easy, Level::Normal).battles(4).seed(seed).threads(1);
        match setup.simulate(&simulation) {
            Ok(summary) => prop_assert_eq!(summary.wins[0] + summary.wins[1] + summary.draws, 4),
            Err(error) => prop_assert!(error.to_string().contains("passed the limit"), "{error}"),
        }
    }

    #[test]
    fn mangled_files_never_panic_and_findings_stay_inside_them(
        game_seed in any::<u64>(),
        cuts in prop::collection::vec((any::<Index>(), 0..6usize, splinter()), 1..5),
    ) {
        let texts = GeneratedGame::new(game_seed).texts();
        let mut files: Vec<_> = texts.into_iter().map(|(name, text)| (name, text.into_bytes())).collect();
        for (_, bytes) in &mut files {
            for (at, length, splinter) in &cuts {
                let start = at.index(bytes.len() + 1);
                bytes.splice(start..(start + length).min(bytes.len()), splinter.iter().copied());
            }
        }
        for finding in Setup::from_files(files.clone()).findings() {
            let (_, bytes) = files.iter().find(|(name, _)| *name == finding.file).unwrap();
            prop_assert!((finding.line, finding.column) <= (finding.end_line, finding.end_column));
            prop_assert!(finding.end_line <= bytes.split(|byte| b"\r\n".contains(byte)).count());
        }
    }

    #[test]
    fn any_formula_is_checked_without_a_panic(parts in prop::collection::vec(select(FORMULA_PARTS), 0..14)) {
        let game = Game::new().poke(serde_json::json!({"power": parts.concat()}));
        let setup = game.setup();
        let runs = setup.simulate(&untrained().battles(1).threads(1)).is_ok();
        prop_assert_eq!(runs, setup.findings().all(|finding| finding.severity != Severity::Error));
    }
}

const FORMULA_PARTS: &[&str] = &[
    "1",
    "2.5",
    "e",
    ".",
    " ",
    "+",
    "-",
    "*",
    "^",
    "!",
    "==",
    "<",
    "&&",
    "=",
    "?",
    ":",
    "(",
    ")",
    ",",
    "'",
    "'sun'",
    "\\",
    "\"",
    "é",
    "user",
    "user.hp",
    "move.type",
    "min(",
    "if(",
    "hasType(",
    "turn",
    "true",
];
