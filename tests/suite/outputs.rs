//! No output replaces an input, a file of a game, or a file of another kind.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, Game};

/// Those that take a name of any ending, or one that a game's files have.
const JSON_WRITERS: [&str; 5] = [
    "battle GAME --log",
    "play GAME --log",
    "simulate GAME --count 1000000000000 --shard 1/2 --out",
    "exploit GAME --count 1000000000000 --out",
    "check GAME --update-baseline --baseline",
];

/// Two games, and files that commands read beside them.
fn desk() -> Folder {
    let folder = Folder::empty();
    let game = Game::new().set("Bakemons.json", "/0", json!({"image": "hare.png"})).with_tests(json!({}));
    for (name, text) in game.texts() {
        ["own", "other"].iter().for_each(|game| folder.write(&format!("{game}/{name}"), &text));
    }
    folder.write("own/hare.png", b"\x89PNG\0");
    folder.write("own/Tests/Goldens/first.golden", "tiltyard golden 1\n");
    folder.write("tiltyard.toml", "version = 1\n");
    folder.write("script.json", "// The opening\n{\"A\": [], \"B\": []}");
    folder.write("README.md", "# Our games\n");
    folder
}

fn refused(folder: &Folder, arguments: &str) -> String {
    let (before, ran) = (folder.files(), folder.run(arguments));
    assert_eq!((ran.code, &*ran.stdout), (2, ""), "{arguments}: {}", ran.stderr);
    assert!(folder.files() == before, "{arguments}");
    format!("$ {arguments}\n{}", ran.stderr)
}

#[test]
fn a_games_files_are_safe_from_every_writer() {
    let folder = desk();
    let there = [
        "own/Moves.json",
        "own/Teams/../Teams/A.json",
        "own/Tests/Own.json",
        "own/hare.png",
        "other/Types.json",
    ];
    let beside = ["own/Tests/Goldens/first.golden", "tiltyard.toml", "script.json", "README.md"];
    let new = ["own/MOVES.json", "own/Teams/a.json", "other/Tests/New.json", "own/tiltyard.toml"];
    for writer in JSON_WRITERS {
        for name in there.iter().chain(&beside).chain(&new) {
            refused(&folder, &format!("{} {name}", writer.replace("GAME", "own")));
        }
    }
}

#[test]
fn so_are_those_of_the_other_dialects() {
    for (game, names) in
        [("bricabrac", ["monsters/taw.json", "Bakemons.json"]), ("tidewrack", ["skills.json", "CAST.json"])]
    {
        let folder = Folder::copy_of(&format!("setups/{game}"));
        for (writer, name) in JSON_WRITERS.iter().flat_map(|writer| names.map(|name| (writer, name))) {
            refused(&folder, &format!("{} {name}", writer.replace("GAME", ".")));
        }
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_no_way_round() {
    let folder = desk();
    let at = |name: &str| folder.path().join(name);
    for (number, name) in ["own/Rules.json", "own/hare.png", "tiltyard.toml"].into_iter().enumerate() {
        std::os::unix::fs::symlink(at(name), at(&format!("soft{number}.csv"))).unwrap();
        std::fs::hard_link(at(name), at(&format!("hard{number}.csv"))).unwrap();
        for writer in ["simulate own --out", "matrix own --out", "export moves --setup own --out"] {
            ["soft", "hard"]
                .iter()
                .for_each(|link| drop(refused(&folder, &format!("{writer} {link}{number}.csv"))));
        }
    }
    std::fs::rename(at("own/Teams"), at("squads")).unwrap();
    std::os::unix::fs::symlink("../squads", at("own/Teams")).unwrap();
    refused(&folder, "battle own --log squads/new.json");
}

#[test]
fn an_output_replaces_an_earlier_one_of_its_kind() {
    let folder = desk();
    for arguments in [
        "battle own --log own/log.json",
        "simulate own --count 2 --out own/rows.csv --out-moves own/moves.parquet",
        "simulate own --count 2 --shard 1/1 --out Moves.json",
        "merge Moves.json --out own/rows.csv",
        "matrix own --count 2 --wide --out own/wide.csv --out own/page.html --out own/page.md",
        "report own --count 2 --out own/page.md",
        "sweep own --count 2 --vary moves.poke.power=9,10 --out own/page.md",
        "diff own other --count 2 --out own/page.md",
        "coverage own --ai normal --count 2 --out own/page.md --out own/seen.lcov",
        "exploit own --count 2 --generations 1 --out own/page.md --out own/best.json",
        "export monsters --setup own --out own/sheet.csv",
        "schema --out own/schemas",
        "check own --update-baseline --baseline own/known.json",
    ] {
        for _ in 0..2 {
            let ran = folder.run(arguments);
            assert_eq!(ran.code, 0, "{arguments}: {}", ran.stderr);
        }
    }
    assert_eq!(folder.run("exploit own --count 2 --generations 1 --out own/Teams/Best.json").code, 0);
    folder.write("tiltyard.toml", "version = 1\n[[house-rules]]\nfiles = \"**/Moves.json\"\nschema = \"own/schemas/moves.schema.json\"\n");
    let slips = [
        "exploit own --out own/Teams/Best.json",
        "exploit own --against own/best.json --out own/best.json",
        "schema --out own/schemas",
        "battle own --log own/Teams/C.json",
        "battle own --log Moves.json",
        "simulate own --shard 1/2 --out own/log.json",
        "simulate own --out own/sheet.csv",
        "export moves --setup own --out own/rows.csv",
        "report own --out README.md",
    ];
    assert_snapshot!(slips.map(|arguments| refused(&folder, arguments)).concat().replace('\\', "/"));
}
