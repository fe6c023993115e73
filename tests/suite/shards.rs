//! `--shard` and `merge`.

use insta::assert_snapshot;
use serde_json::Value;

use crate::support::{Folder, items};

const SIMULATE: &str = "simulate --teams Wisps,random --ai easy --count 31";

/// Gives the names of the shards.
fn shard(folder: &Folder, study: &str, of: u32) -> String {
    let names = (1..=of).map(|at| {
        let ran = folder.run(&format!("{study} --shard {at}/{of} --out {at}.json --threads {}", 1 + at % 2));
        assert_eq!((ran.code, &*ran.stdout), (0, ""), "{study}: {}", ran.stderr);
        format!("{at}.json")
    });
    names.rev().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_merge_is_the_unsharded_study_and_fights_none_of_it() {
    let folder = Folder::copy_of("setups/lanternfen");
    for (study, of) in [
        (SIMULATE, 3),
        ("simulate --one-way --ai easy --count 7", 6),
        ("sweep --teams Wisps,Mudlarks --ai easy --vary moves.lurk.power=20,40 --seed 1..2 --count 21", 2),
        ("matrix --ai easy --count 10", 3),
        ("matrix --monsters --loadouts first --ai easy --count 6", 2),
        ("spar siltclaw --loadouts first --ai easy --count 8", 2),
        ("weigh --teams Wisps,Mudlarks --no-stats --ai easy --count 8", 3),
        ("diff --set moves.lurk.power=60 --ai easy --count 8", 2),
        ("bout --teams Wisps,Mudlarks --ai normal,easy --count 8", 2),
        ("habits --teams Wisps,Mudlarks --ai normal --count 100", 3),
    ] {
        let merged = folder.run(&format!("merge {} --format json", shard(&folder, study, of)));
        assert_eq!((merged.code, &*merged.stderr), (0, ""), "{study}");
        assert_eq!(merged.stdout, folder.run(&format!("{study} --format json")).stdout, "{study}");
    }
}

#[test]
fn what_depends_on_results_is_fought_by_the_merge_and_still_agrees() {
    let (folder, study) = (Folder::copy_of("setups/lanternfen"), "spar siltclaw --ai easy --count 8");
    let merged = folder.run(&format!("merge {} --out merged.csv", shard(&folder, study, 2)));
    assert_eq!(merged.stdout, folder.run(&format!("{study} --out whole.csv")).stdout);
    assert_eq!(folder.read("merged.csv"), folder.read("whole.csv"));
}

#[test]
fn shards_that_do_not_make_one_study_are_refused() {
    let folder = Folder::copy_of("setups/lanternfen");
    shard(&folder, SIMULATE, 2);
    folder.run(&format!("{SIMULATE} --seed 2 --shard 2/2 --out seed.json"));
    let altered = |name: &str, key: &str, value: Value| {
        let mut shard: Value = folder.read("2.json").parse().unwrap();
        shard[key] = value;
        folder.write(name, shard.to_string());
    };
    altered("later.json", "format_version", 3.into());
    altered("damaged.json", "entries", serde_json::json!({}));
    altered("typed.json", "of", "two".into());
    altered("policy.json", "policy_version", 0.into());
    folder.replace("Moves.json", "\"power\": ", "\"power\": 1");
    folder.run(&format!("{SIMULATE} --shard 2/2 --out edited.json"));
    let merges = [
        "",
        "1.json",
        "seed.json",
        "edited.json",
        "later.json",
        "damaged.json",
        "typed.json",
        "policy.json",
        "Rules.json",
        "2.json",
    ]
    .map(|other| format!("merge 1.json {other}"));
    let others = [
        "simulate --shard 3/2 --out x.json",
        "simulate --shard 1/2",
        "exploit --shard 1/2 --out x.json",
        "simulate --precision 1 --shard 1/2 --out x.json",
    ];
    let said = merges.iter().map(String::as_str).chain(others).map(|arguments| {
        let ran = folder.run(arguments);
        assert_eq!((ran.code, &*ran.stdout), (2, ""), "{arguments}");
        format!("$ {arguments}\n{}", ran.stderr)
    });
    assert_snapshot!(said.collect::<String>());
}

#[test]
fn a_change_to_anything_that_the_study_reads_is_refused() {
    let team = "--teams Wisps,Mudlarks --ai easy --count 4";
    for (study, file, old, new, named) in [
        (format!("diff old . {team}"), "old/Moves.json", "\"power\": ", "\"power\": 1", "the old setup"),
        (format!("simulate --variants v.json {team}"), "v.json", "=20", "=21", "v.json"),
        ("simulate --matchups m.json --ai easy --count 4".into(), "m.json", "Wisps", "Prowlers", "m.json"),
        ("matrix --ai easy".into(), "tiltyard.toml", "seed = 3", "seed = 4", "tiltyard.toml"),
        ("matrix --ai easy".into(), "tiltyard.toml", "count = 4", "count = 6", "tiltyard.toml"),
    ] {
        let folder = Folder::copy_of("setups/lanternfen");
        folder.files().iter().for_each(|(name, bytes)| folder.write(&format!("old/{name}"), bytes));
        folder.write("v.json", r#"{"variants": [{"name": "weak", "set": ["moves.lurk.power=20"]}]}"#);
        folder.write("m.json", r#"{"matchups": [{"teams": ["Wisps", "Mudlarks"]}]}"#);
        folder.write("tiltyard.toml", "[studies]\nseed = 3\ncount = 4\n");
        shard(&folder, &study, 2);
        folder.replace(file, old, new);
        folder.run(&format!("{study} --shard 2/2 --out late.json"));
        for shards in ["1.json 2.json", "1.json late.json"] {
            let ran = folder.run(&format!("merge {shards}"));
            assert!(ran.code == 2 && ran.stderr.contains(named), "{study}: {}", ran.all());
        }
    }
}

#[test]
fn a_merged_page_and_a_wide_table_are_the_studys_own() {
    let (folder, study) = (Folder::copy_of("setups/lanternfen"), "matrix --wide --ai easy --count 4");
    let written = |command: &str| {
        assert_eq!(folder.run(&format!("{command} --out page.html --out wide.csv")).code, 0);
        [folder.read("page.html"), folder.read("wide.csv")]
    };
    assert!(written(&format!("merge {}", shard(&folder, study, 2))) == written(study));
}

#[test]
fn options_in_another_order_make_the_same_study() {
    let folder = Folder::copy_of("setups/lanternfen");
    folder.run("matrix . --ai easy --count 4 --seed 2 --shard 1/2 --out 1.json");
    folder.run("matrix --seed=2 --shard=2/2 --format json --out 2.json --count 4 --ai easy,easy");
    let merged = folder.run("merge 2.json 1.json");
    assert_eq!((merged.code, &*merged.stderr), (0, ""));
    assert_eq!(merged.stdout, folder.run("matrix --ai easy --count 4 --seed 2").stdout);
}

/// A note on stderr would say that the merge had to fight what the shards should have held.
#[test]
fn stored_shards_of_every_version_merge_without_fighting_again() {
    let folder = Folder::copy_of("testdata/shards");
    for (name, study) in [
        ("simulate", "simulate game --fields mist:side2 --ai easy,search:3 --level 40 --count 6"),
        ("matrix", "matrix game --teams Reeds,random,random:newt,random:not:frog --ai easy --count 4"),
        ("weigh", "weigh game --ai first-usable --count 4"),
        ("bout", "bout game --ai hard,normal --count 8"),
    ] {
        let whole = folder.run(&format!("{study} --format json"));
        for [first, second] in [[1, 1], [2, 2], [1, 2]] {
            let merge =
                format!("merge version-{first}/{name}-1.json version-{second}/{name}-2.json --format json");
            let merged = folder.run(&merge);
            assert_eq!(
                (merged.code, &merged.stderr, &merged.stdout),
                (0, &whole.stderr, &whole.stdout),
                "{merge}"
            );
        }
    }
    // Those of a diff lack only the match-ups that are made to contain its changes.
    let merged = folder.run("merge version-1/diff-1.json version-1/diff-2.json --format json");
    let whole = folder.json("diff game --set moves.nip.power=20 --count 8");
    let made = items(&whole["matchups"]).iter().filter(|row| !row["subject"].is_null()).count();
    let note = format!("note: {} battles that no shard had were fought here\n", 8 * made);
    assert!(merged.stderr.ends_with(&note), "{}", merged.stderr);
    assert_eq!(merged.json(), whole);
    folder.replace("game/tiltyard.toml", "seed = 3", "seed = 4");
    assert!(
        folder
            .run("merge version-1/bout-1.json version-1/bout-2.json")
            .stderr
            .contains("tiltyard.toml has changed")
    );
}
