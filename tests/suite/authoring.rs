//! `new`, `add`, `set`, `remove`, `show`, and `edit` with flags.

use insta::assert_snapshot;
use rayon::prelude::*;
use serde_json::Value;

use crate::support::{Folder, Game, Running, items};

pub fn starter(answers: &str) -> Folder {
    let folder = Folder::empty();
    let ran = folder.run(&format!("new . --yes {answers}"));
    assert_eq!(ran.code, 0, "{answers}: {}", ran.all());
    folder
}

/// It must succeed without a warning.
fn change(folder: &Folder, arguments: &str) {
    let ran = folder.run(arguments);
    assert!(ran.code == 0 && !ran.stderr.contains("warning"), "{arguments}: {}", ran.all());
}

fn shown(folder: &Folder, commands: &[&str]) -> String {
    commands.iter().map(|command| format!("$ {command}\n{}\n", folder.run(command).all())).collect()
}

#[test]
fn every_answer_gives_a_clean_game_that_passes_its_tests() {
    let questions: Value = include_str!("../../crates/author/src/templates/questions.json").parse().unwrap();
    let flag = |question: &Value, answer: &Value| format!("--{} {}", question["flag"], answer["id"]);
    let worded = || items(&questions).iter().filter(|question| question["alternatives"].is_array());
    let mut cases: Vec<_> = worded()
        .flat_map(|question| {
            items(&question["alternatives"])[1..].iter().map(move |answer| flag(question, answer))
        })
        .collect();
    cases.push(
        worded()
            .map(|question| flag(question, items(&question["alternatives"]).last().unwrap()) + " ")
            .collect(),
    );
    cases.extend(
        ["", "--team-size 1", "--team-size 6 --active 3", "--stats life,arm,hide,legs,luck"]
            .map(String::from),
    );
    cases.par_iter().for_each(|answers| {
        let folder = starter(answers);
        assert_eq!(folder.findings(""), [""; 0], "{answers}");
        assert_eq!(folder.json("test")["passed"], 3, "{answers}");
    });
}

#[test]
fn an_empty_game_lists_what_it_needs_until_it_can_battle() {
    let folder = starter("--empty");
    assert_snapshot!(shown(
        &folder,
        &["check --format concise", "add monster imp", "new .", "add", "add team Imps"]
    ));
    for step in ["add move jab", "add monster imp", "add team Imps --members imp"] {
        change(&folder, step);
    }
    assert_eq!(folder.json("simulate --teams Imps,Imps --count 10")["draws"], 0);
}

#[test]
fn every_other_kind_can_be_added_and_removed_without_a_trace() {
    let folder = Folder::copy_of("setups/lanternfen");
    let before = folder.files();
    for (entry, options) in [
        ("stat luck", "--base 7"),
        ("category weird", "--set attack=wits --set defense=wits"),
        ("monster twin", "--from duskbat --set baseStats.dart+=5"),
        ("team Twins", "--from Wisps"),
        ("move echo", "--from snap --power 'turn * 3'"),
    ] {
        assert_eq!(folder.run(&format!("add {entry} {options}")).code, 0, "{entry}");
        assert!(folder.files() != before && folder.run("check").code == 0, "{entry}");
        change(&folder, &format!("remove {entry} --uses"));
        assert!(folder.files() == before, "{entry}");
    }
}

#[test]
fn a_new_type_gets_its_row_and_column() {
    assert_snapshot!(shown(
        &starter(""),
        &["add type tar --from moss --against brine=2 --suffers cinder=0 --dry-run"]
    ));
}

#[test]
fn edits_keep_comments_tabs_line_ends_and_the_encoding() {
    let (folder, saved) = (Game::new().on_disk(), |text: &str| {
        let units = "\u{feff}".encode_utf16().chain(text.encode_utf16());
        units.flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    });
    let rest = "\t{ \"id\": \"rest\", \"category\": \"trick\", \"target\": \"self\" }";
    let poke = |keys| {
        format!(
            "[ // moves 🐇\r\n\t{{\r\n\t\t\"id\":\"poke\", /* why */\r\n\t\t\"category\" : \"blow\",\r\n{keys}\r\n\t}},\r\n"
        )
    };
    folder.write("Moves.json", saved(&format!("{}{rest},\r\n]", poke("\t\t\"power\": 1.0e1 // ten"))));
    change(&folder, "set moves.poke.power=10 moves.poke.accuracy=90");
    change(&folder, "add move doze --from rest");
    let doze = "\t{ \"id\": \"doze\", \"category\": \"trick\", \"target\": \"self\", \"name\": \"Doze\" }";
    let wanted =
        format!("{}{rest},\r\n{doze},\r\n]", poke("\t\t\"power\": 1.0e1, // ten\r\n\t\t\"accuracy\": 90"));
    assert!(folder.files()["Moves.json"] == saved(&wanted));
}

#[test]
fn what_is_refused_or_only_shown_writes_nothing() {
    let folder = starter("");
    folder.replace("Rules.json", "move.power / 2", "move.power / 3");
    let before = folder.files();
    assert_snapshot!(shown(
        &folder,
        &[
            "set moves.nudge.power=50 moves.scorch.power=user.sped",
            "set moves.nudge.powr=50",
            "add move nudge",
            "add item charm --preset type-boost",
            "add item charm --power 3",
            "rename move nudge scorch",
            "rename stat atk 2x",
            "remove status singed",
            "remove stat atk --uses",
            "remove item rations --uses --dry-run",
            "edit --damage flat",
            "edit --damage flat --replace --turns bars --dry-run",
            "edit",
        ]
    ));
    assert!(folder.files() == before);
}

#[test]
fn a_change_is_written_to_all_files_or_to_none() {
    let folder = starter("");
    // The new name's place is taken by something that cannot be replaced.
    folder.write("Teams/Coast.json/notes.txt", "mine");
    let before = folder.files();
    assert!(folder.run("rename team Shore Coast").code == 2 && folder.files() == before);
}

#[test]
fn removing_any_entry_with_its_uses_leaves_no_error_or_changes_nothing() {
    for game in crate::shipped::GAMES {
        let entries = Folder::copy_of(game).json("show")["entries"].take();
        let removed = items(&entries).par_iter().filter(|entry| {
            let folder = Folder::copy_of(game);
            let (before, command) =
                (folder.files(), format!("remove {} {} --uses", entry["kind"], entry["id"]));
            let code = folder.run(&command).code;
            assert!(
                if code == 0 { folder.run("check").code == 0 } else { code == 1 && folder.files() == before },
                "{command}"
            );
            code == 0
        });
        assert!(removed.count() > items(&entries).len() / 2);
    }
}

#[test]
fn the_encyclopedia_says_what_the_rules_do() {
    for game in crate::shipped::GAMES {
        let name = game.rsplit('/').next().unwrap();
        assert_snapshot!(name, Folder::copy_of(game).run("show --search ''").stdout);
    }
    let commands =
        ["show", "show monster Limpet --level 10", "show --search singed", "show move nudg", "show nothing"];
    assert_snapshot!(shown(&starter("--levels growth"), &commands));
}

#[test]
fn setting_null_takes_a_key_away() {
    let folder = Folder::copy_of("setups/lanternfen");
    let before = folder.files();
    for edit in ["monsters.hushowl.tier=low", "bakemons.hushowl.tier=null", "moves.lurk.critBonus=null"] {
        assert_eq!(folder.run(&format!("set {edit}")).code, 0);
    }
    assert!(folder.files() == before);
}
