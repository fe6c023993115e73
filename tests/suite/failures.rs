//! Bad input and bad luck: each ends in a clear message and the right exit code.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{BINARY, Game, Ran, Running};

#[test]
fn files_that_are_not_json_text() {
    let folder = Game::new().on_disk();
    let deep = "[".repeat(100_000);
    let mut said = String::new();
    for bytes in [&b""[..], b"[{\"id\": \"po", b"\x89PNG\0\0", b"[{\"id\": \"caf\xe9\"}]", deep.as_bytes()] {
        folder.write("Moves.json", bytes);
        let ran = folder.run("simulate");
        assert_eq!((ran.code, ran.stdout.as_str()), (1, ""));
        said += &ran.stderr;
    }
    std::fs::File::create(folder.path().join("Moves.json")).unwrap().set_len(1 << 32).unwrap();
    assert_snapshot!(said + &folder.run("simulate").stderr);
}

#[test]
fn bad_usage_exits_2() {
    let folder = Game::new().on_disk();
    let mut said = String::new();
    for arguments in [
        "check nowhere",
        "simulate --teams A,Bee",
        "simulate --teams A,B,A",
        "simulate --teams lost.json",
        "simulate --fields fog",
        "simulate --out nowhere/rows.csv",
        "simulate --out rows.csv --out-moves ./rows.csv",
        "battle --script nowhere.json",
    ] {
        let ran = folder.run(arguments);
        assert_eq!((ran.code, ran.stdout.as_str()), (2, ""), "{arguments}");
        said += &ran.stderr;
    }
    assert_snapshot!(said);
    for arguments in
        ["", "simulate --count 0", "simulate --ai sly", "simulate --out rows.xlsx", "--seed 3 simulate"]
    {
        assert_eq!(folder.run(arguments).code, 2, "{arguments}");
    }
}

#[test]
fn triggers_that_multiply_stop_at_the_budget() {
    let effects = |kind| vec![json!({"type": kind, "amount": 1}); 4].into_iter();
    let churn: Vec<_> = effects("heal").zip(effects("damage")).flat_map(<[_; 2]>::from).collect();
    let triggers = ["damaged", "healed"].map(|event| json!({"on": event, "effects": churn}));
    let folder = Game::new().holding("B", json!({"triggers": triggers})).on_disk();
    let ran = folder.run("simulate --teams A,B --count 50 --out rows.csv");
    assert!(!folder.names().iter().any(|name| name.contains("rows") || name.contains("tiltyard")));
    assert_snapshot!(ran.all());

    let shown = folder.run("battle --teams A,B --log saved.json");
    assert!(shown.code == 1 && shown.stderr.contains("only its beginning is shown"), "{}", shown.stderr);
    assert!(shown.stdout.lines().count() < 20_100 && !folder.path().join("saved.json").exists());
}

#[test]
fn a_random_team_is_not_sized_by_a_huge_number() {
    let ran = Game::new().rules(json!({"team": {"max": 2_000_000_000}})).on_disk().run("simulate");
    assert!(ran.code == 1 && ran.stderr.contains("over the limit of 1000"), "{}", ran.stderr);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_frame() {
    let folder = Game::new().on_disk();
    for name in ["rows.csv", "rows.parquet"] {
        folder.write(name, "old");
        let before = folder.names();
        let script =
            format!("ulimit -f 4; exec \"$0\" simulate --count 3000 --ai easy --teams A,B --out {name}");
        let ran = Ran::from(
            std::process::Command::new("sh")
                .args(["-c", &script, BINARY])
                .current_dir(folder.path())
                .output()
                .unwrap(),
        );
        assert!(ran.code == 2 && ran.stderr.contains(&format!("cannot write {name}")), "{}", ran.all());
        assert_eq!((folder.read(name), folder.names()), ("old".into(), before));
    }
}
