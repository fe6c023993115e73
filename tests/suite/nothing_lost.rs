//! An editing command uses all that was typed or refuses it, and names all that it deletes.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::authoring::starter;
use crate::support::{Folder, Game, Running, items};

fn with_statuses() -> Game {
    ["sore", "slow"]
        .into_iter()
        .fold(Game::new(), |game, id| game.push("Statuses.json", "", json!({"id": id, "kind": "volatile"})))
}

/// The move that `add` makes of these options.
fn added(options: &str) -> Value {
    let folder = with_statuses().push("Fields.json", "", json!({"id": "fog"})).on_disk();
    let ran = folder.run(&format!("add move new {options}"));
    assert_eq!(ran.code, 0, "{options}: {}", ran.all());
    folder.read("Moves.json").parse::<Value>().unwrap()[2].take()
}

/// One key of the first effect of each of a move's triggers.
fn effects(a_move: &Value, key: &str) -> Value {
    items(&a_move["triggers"]).iter().map(|trigger| trigger["effects"][0][key].clone()).collect()
}

/// What each command says. None may write.
fn refused(folder: &Folder, commands: &[&str]) -> String {
    let before = folder.files();
    let said = commands.iter().map(|command| {
        let ran = folder.run(command);
        assert!(ran.code != 0 && folder.files() == before, "{command}: {}", ran.all());
        format!("$ {command}\nexit {}\n{}\n", ran.code, ran.stderr)
    });
    said.collect()
}

#[test]
fn a_power_beside_a_harmless_preset_strikes_the_enemy() {
    for preset in ["heal", "raise-stat --with stat=might", "set-field --with field=fog", "fixed-damage"] {
        let a_move = added(&format!("--power 25 --preset {preset}"));
        assert_eq!(
            [&a_move["power"], &a_move["category"], &a_move["target"]],
            [&json!(25), &json!("blow"), &Value::Null]
        );
    }
    assert_eq!(effects(&added("--power 25 --preset heal"), "target"), json!(["self"]));
    assert_eq!(added("--preset fixed-power,heal --with power=30")["power"], 30);
    let both = added("--preset inflict,heal --with status=sore");
    assert_eq!([&both["target"], &effects(&both, "target")], [&Value::Null, &json!([null, "self"])]);
    assert_eq!(added("--preset heal --set power=25")["category"], "blow");
    assert_eq!(added("--preset heal")["target"], "self");
}

#[test]
fn every_value_for_a_preset_is_used() {
    let twice =
        added("--preset inflict --with status=sore --with status=slow --with chance=10 --with chance=20");
    assert_eq!(
        [effects(&twice, "status"), effects(&twice, "chance")],
        [json!(["sore", "slow"]), json!([10, 20])]
    );
    let in_order = added("--preset lower-stat,raise-stat --with stat=guard --with stat=might");
    assert_eq!(effects(&in_order, "stat"), json!(["guard", "might"]));
    assert_eq!(added("--name null --description '[1]'")["name"], "null");
}

#[test]
fn an_option_that_would_be_lost_is_refused() {
    let native = [
        "add move new --preset inflict --with status=sore --with chance=10 --with chance=20",
        "add move new --preset fixed-power --power 20 --with power=30",
        "add move new --preset power-from-stat --with stat=might --power 20",
        "add move new --preset several-hits,random-hits",
        "add move new --preset double-against-status --with status=sore --with status=slow",
        "add move new --preset drain --with chance=10",
        "add move new --power 20 --set power=30",
        "add status new --preset skip-turns --with turns=3 --set duration=1",
        "add type new --against sun=2,sun=3",
        "add origin new",
        "edit --replace",
        "new other --yes --dialect hexarena",
        "new Moves.json --yes",
    ];
    let books =
        ["add pattern new --from single --name New", "add skill new --element water --set element=fire"];
    assert_snapshot!(
        refused(&with_statuses().on_disk(), &native) + &refused(&Folder::copy_of("setups/tidewrack"), &books)
    );
}

#[test]
fn a_build_that_is_copied_takes_no_members() {
    let folder = Folder::copy_of("setups/tidewrack");
    let build = folder.read("builds.json").parse::<Value>().unwrap()["builds"][0]["id"].take();
    assert!(
        refused(&folder, &[&format!("add build new --from {build} --members gull")])
            .contains("no `--members`")
    );
}

#[test]
fn tune_writes_no_number_over_a_formula() {
    let folder = Game::thirty_percent().poke(json!({"power": "user.might * 10"})).on_disk();
    let tune = |values: &str| {
        format!("tune --teams A,B --count 20 --tolerance 50 --vary 'moves.poke.power={values}'")
    };
    assert_snapshot!(refused(&folder, &[&(tune("1..9") + " --write")]));
    assert!(folder.run(&tune("1..3")).stderr.contains("the patch would replace"));
    assert_eq!(folder.run(&(tune("user.might * 20,user.might * 30") + " --write")).code, 0);
    assert!(!folder.read("Moves.json").contains("might * 10"));
}

#[test]
fn a_sum_is_written_as_a_person_would() {
    let folder = Game::new().poke(json!({"critBonus": 0.1})).on_disk();
    assert_eq!(folder.run("set moves.poke.critBonus+=0.2").code, 0);
    assert!(folder.read("Moves.json").contains("\"critBonus\": 0.3\n"));
}

#[test]
fn set_says_which_of_two_values_holds() {
    let said = Game::new().on_disk().run("set moves.poke.power=1 moves.poke.power=2").stderr;
    assert!(said.contains("`moves.poke.power` is given twice, and the later value holds"), "{said}");
}

#[test]
fn an_answer_that_drops_stats_says_so() {
    assert!(
        starter("--stats hp,atk,def,spe,luck")
            .run("edit --stats simple --replace")
            .stderr
            .contains("loses its base values of `luck`")
    );
}

#[test]
fn remove_names_the_tests_and_teams_that_it_deletes_or_changes() {
    let written = json!({"members": [{"species": "hare", "level": 50, "moves": ["poke", "rest"]}]});
    let tests = json!({
        "scenarios": [
            {"name": "resting is safe", "A": {"species": "hare", "does": "rest"}, "B": "toad", "expect": "A.hp == 100"},
            {"name": "a poke hurts", "A": {"species": "hare", "does": "poke"}, "B": "toad", "expect": "B.hp < 100"}
        ],
        "expectations": [{"name": "a lone hare wins", "teams": [written, "B"], "score": ">40%"}],
        "goldens": [{"name": "rivals", "teams": ["A", "B"], "count": 2}]
    });
    let folder = Game::new().with_tests(tests).on_disk();
    assert_eq!(folder.run("test --update --filter rivals").code, 0);
    assert_snapshot!(folder.run("remove move rest --uses").all() + &folder.run("remove team A --uses").all());
}

#[test]
fn a_team_or_a_monster_of_the_config_stays() {
    let folder = Game::new().on_disk();
    folder.write(
        "tiltyard.toml",
        "[ignores]\n\"B.json\" = [\"unknown-key\"]\n[studies]\nteams = \"A,random:toad\"\n",
    );
    assert!(refused(&folder, &["remove monster toad --uses"]).contains("tiltyard.toml:4:9"));
    assert_snapshot!(refused(&folder, &["remove team A --uses"]) + &folder.run("remove team B").stderr);
}

#[test]
fn a_removal_leaves_comments_with_what_they_were_beside() {
    let apply = |id| format!(r#"{{"type": "applyStatus", "status": "{id}"}}"#);
    let moves = |first: &str, second: &str| {
        format!(
            "[{{\"id\": \"poke\", \"category\": \"blow\", \"power\": 1e1, \"triggers\": [\n\
             {{\"on\": \"hit\", /* always */ \"chance\": 100.0, \"effects\": [{first}{}]}}{second}\n\
             ]}}, {{\"id\": \"rest\", \"category\": \"trick\", \"target\": \"self\"}}]",
            apply("slow")
        )
    };
    let folder = with_statuses().on_disk();
    folder.write(
        "Moves.json",
        moves(&(apply("sore") + ", "), &format!(",\n{{\"on\": \"hit\", \"effects\": [{}]}}", apply("sore"))),
    );
    assert_eq!(folder.run("remove status sore --uses").code, 0);
    assert_eq!(folder.read("Moves.json"), moves("", ""));
}

#[test]
fn convert_takes_along_the_rest_of_the_folder() {
    let folder = starter("");
    assert_eq!(folder.run("set monsters.sprat.image=.art/sprat.png").code, 0);
    let others: [(_, &[u8]); 4] = [
        (".art/sprat.png", b"\x89PNG\xff\x00"),
        ("NOTES.md", b"caf\xe9"),
        ("Orders/first.json", b"{}"),
        ("tiltyard.toml", b"[studies]\nteams = \"Hearth,Shore\"\n"),
    ];
    others.iter().for_each(|(name, bytes)| folder.write(name, bytes));
    let (before, copy) = (folder.files(), Folder::empty());
    // An earlier conversion is a game of its own.
    assert_eq!(
        [
            folder.run("convert . inner").code,
            folder.run(&format!("convert . '{}'", copy.path().display())).code
        ],
        [0, 0]
    );
    assert!(copy.files() == before);
}

#[test]
fn convert_fails_on_what_it_cannot_translate() {
    let (cast, books) = (Folder::copy_of("setups/bricabrac"), Folder::copy_of("setups/tidewrack"));
    cast.replace("monsters/taw.json", "\"speed\"", "\"luck\"");
    books.replace("builds.json", "\"character\": \"", "\"character\": \"no_");
    assert!(refused(&cast, &["convert . native"]).contains("has errors in `monsters/taw.json`"));
    assert!(refused(&books, &["convert . native"]).contains("has errors in `builds.json`"));
    assert!(refused(&books, &["convert . cast.json"]).contains("cast.json is a file"));
}

#[test]
fn convert_names_what_the_new_game_lacks() {
    let folder = Folder::copy_of("setups/tidewrack");
    folder.replace(
        "passives.json",
        "\"id\": \"crusted\",",
        "\"id\": \"crusted\", \"renews\": [], /* for later */",
    );
    folder.write("tiltyard.toml", "[ignores]\n\"skills.json\" = [\"unknown-key\"]\n");
    folder.write("Tests/Own.json", "// ours\n{\"scenarios\": []}");
    assert_snapshot!(folder.run("convert . native --dry-run").stderr);
    assert_eq!(folder.run("convert . native").code, 0);
    assert_eq!(folder.read("native/Tests/Own.json"), folder.read("Tests/Own.json"));
}
