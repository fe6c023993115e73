//! `add`, `rename` and `remove` on Pictuary's own files.

use serde_json::{Value, json};

use crate::pictuary::{cast, plain};
use crate::shipped::CAST;
use crate::support::{Folder, items};

fn done(folder: &Folder, command: &str) {
    let ran = folder.run(command);
    assert_eq!(ran.code, 0, "{command}: {}", ran.all());
}

fn ids(folder: &Folder, kind: &str) -> Vec<Value> {
    items(&folder.json(&format!("show {kind}"))["entries"]).iter().map(|entry| entry["id"].clone()).collect()
}

const TESTS: &str = r#"{"scenarios": [
  {"name": "own", "A": {"species": "ant", "does": "bump", "pp": {"Bump": 3}}, "B": "Busy Bee", "happens": {"event": "move", "move": "ant.bump"}},
  {"name": "lent", "A": {"species": "bee", "does": "ant.bump"}, "B": "bee", "expect": "B.hp < B.maxHp"},
  {"name": "other", "A": {"species": "bee", "does": "bump"}, "B": "bee", "expect": "B.hp < B.maxHp"}
]}"#;

fn hive() -> Folder {
    let folder = cast([("bugs/ant", plain("Red Ant", 50)), ("bugs/bee", plain("Busy Bee", 50))]);
    folder.replace("bugs/ant.json", "\"tier\"", "// the first\n  \"tier\"");
    folder.write("Teams/Pair.json", r#"{"members": ["ant", "Busy Bee"]}"#);
    folder.write("Teams/Bare.json", r#"[{"species": "Red Ant", "moves": ["bump"]}, "BEE"]"#);
    folder.write("Tests/Own.json", TESTS);
    folder
}

#[test]
fn a_copy_differs_from_its_model_only_in_what_was_given() {
    let folder = hive();
    done(&folder, "add monster wood_ant --from ant --set baseStats.hp=70");
    let copy =
        folder.read("bugs/ant.json").replace("Red Ant", "Wood Ant").replace("\"hp\": 50", "\"hp\": 70");
    assert_eq!(folder.read("bugs/wood_ant.json"), copy);
    done(&folder, "add team Again --from Pair");
    assert_eq!(folder.read("Teams/Again.json"), folder.read("Teams/Pair.json"));
}

#[test]
fn new_entries_are_made_from_options() {
    let folder = Folder::copy_of(CAST);
    done(&folder, "add monster mop --type water,ice --moves flick,kettlekin.pour --abilities keepsies");
    done(&folder, "add move mop.wring_out --power 70 --accuracy 80 --category special --set priority=-1");
    done(&folder, "add monster pail");
    done(&folder, "add ability pail.tinny --from thimblet.dimpled_cap");
    done(&folder, "add move splash --from kettlekin.pour");
    done(&folder, "add team Cupboard --members mop,Pail");
    let mop: Value = folder.read("monsters/mop.json").parse().unwrap();
    let names: Vec<_> = items(&mop["movepool"]).iter().map(|a_move| &a_move["name"]).collect();
    assert_eq!(names, ["Flick", "Pour", "Wring Out"]);
    let last = &mop["movepool"][2];
    assert_eq!(
        json!([
            mop["secondaryType"],
            mop["specialAbility"]["name"],
            last["type"],
            last["power"],
            last["priority"]
        ]),
        json!(["ice", "Keepsies", "water", 70, -1])
    );
    assert!(
        ids(&folder, "ability").contains(&json!("pail.tinny"))
            && folder.read("moves/splash.json").contains("Splash")
    );
    done(&folder, "battle --teams Cupboard,Hall");
    assert!(!folder.names().iter().any(|name| ["Bakemons.json", "Moves.json"].contains(&&**name)));
}

#[test]
fn a_rename_follows_ids_and_leaves_names_that_still_hold() {
    let folder = hive();
    let (before, bare) = (folder.read("bugs/ant.json"), folder.read("Teams/Bare.json"));
    done(&folder, "rename monster ant emmet");
    assert_eq!(
        (folder.read("bugs/emmet.json"), folder.read("Teams/Bare.json")),
        (before.clone(), bare.clone())
    );
    assert_eq!(folder.read("Teams/Pair.json"), r#"{"members": ["emmet", "Busy Bee"]}"#);
    assert_eq!(folder.read("Tests/Own.json"), TESTS.replace("\"ant", "\"emmet"));
    assert_eq!(ids(&folder, "monster"), ["bee", "emmet"]);

    done(&folder, "rename move emmet.bump hard_nip");
    assert_eq!(folder.read("bugs/emmet.json"), before.replace("Bump", "Hard Nip"));
    assert_eq!(folder.read("Teams/Bare.json"), bare.replace("bump", "hard_nip"));
    let tests = TESTS.replace("\"ant", "\"emmet").replace("Bump", "Hard Nip").replacen("bump", "hard_nip", 3);
    assert_eq!(folder.read("Tests/Own.json"), tests);
    done(&folder, "rename team Pair Couple");
    done(&folder, "test");
}

#[test]
fn a_rename_keeps_the_goldens_passing() {
    let folder = Folder::copy_of(CAST);
    done(&folder, "rename monster wickling stub");
    done(&folder, "rename ability last_flicker 'Last Gasp'");
    done(&folder, "test --filter Goldens");
    done(&folder, "test --filter Mechanics");
}

#[test]
fn a_removal_takes_its_uses_only_if_asked() {
    let folder = hive();
    let before = folder.files();
    assert!(folder.run("remove monster ant").code != 0 && folder.files() == before);
    done(&folder, "add move bee.sting");
    done(&folder, "remove move sting");
    assert_eq!(folder.files(), before);

    done(&folder, "remove monster ant --uses");
    assert_eq!(ids(&folder, "monster"), ["bee"]);
    assert_eq!(
        [folder.read("Teams/Pair.json"), folder.read("Teams/Bare.json")],
        [r#"{"members": ["Busy Bee"]}"#, r#"["BEE"]"#]
    );
    let tests: Value = folder.read("Tests/Own.json").parse().unwrap();
    assert_eq!(
        items(&tests["scenarios"]).iter().map(|scenario| &scenario["name"]).collect::<Vec<_>>(),
        ["other"]
    );
    folder.write("bugs/cut.json", r#"{"name": "Cut", "movepool": ["#);
    done(&folder, "remove monster cut");
}

#[test]
fn an_id_that_would_be_read_as_something_else_is_refused() {
    let folder = hive();
    let before = folder.files();
    let commands = [
        "rename monster ant BEE",
        "rename monster ant 'busy bee'",
        "rename monster ant Pair",
        "rename monster ant ../out",
        "rename team Pair bee",
        "rename move bump nip",
        "rename move ant.bump bee.nip",
        "add monster Moves",
        "add monster wasp --power 3",
        "add monster wasp --type fire,ice,bug",
        "add move ant.Bump",
        "add ability ant.grit",
        "add status itch",
    ];
    let said = commands.map(|command| format!("{command}\n  {}", folder.run(command).stderr));
    assert!(folder.run("remove move bee.bump --uses").code != 0 && folder.files() == before);
    insta::assert_snapshot!(said.concat());
}
