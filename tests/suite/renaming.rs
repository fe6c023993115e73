//! Renaming changes spellings and nothing else.

use insta::assert_snapshot;
use rayon::prelude::*;
use serde_json::{Value, json};
use tiltyard::{Level, Setup, Simulation};

use crate::support::{Folder, Game, Running, items};

/// Random teams field every entry, and their results go by no id.
fn results(folder: &Folder) -> Value {
    let setup = Setup::load(folder.path()).unwrap();
    assert_eq!(setup.findings().collect::<Vec<_>>(), []);
    let summary =
        setup.simulate(&Simulation::new().ai(Level::Easy, Level::Easy).battles(20).threads(1)).unwrap();
    json!([summary.wins, summary.turns.mean, summary.turns.max])
}

fn without_goldens(game: &str) -> Folder {
    let folder = Folder::copy_of(game);
    std::fs::remove_dir_all(folder.path().join("Tests/Goldens")).unwrap();
    folder
}

#[test]
fn any_id_of_a_shipped_game_can_be_renamed_and_renamed_back() {
    for game in crate::shipped::GAMES {
        let original = without_goldens(game);
        let (entries, before, files) =
            (original.json("show")["entries"].take(), results(&original), original.files());
        // A thread that waits for a simulation takes on other jobs meanwhile, each deeper in its stack.
        items(&entries).par_iter().with_min_len(items(&entries).len() / 4).for_each(|entry| {
            let (folder, kind, id) = (without_goldens(game), &entry["kind"], &entry["id"]);
            let rename = |from: &str, to: &str| {
                let ran = folder.run(&format!("rename {kind} {from} {to}"));
                assert_eq!(ran.code, 0, "{kind} {id}: {}", ran.all());
            };
            rename(&id.to_string(), "a_new_id");
            assert_eq!(results(&folder), before, "{kind} {id}");
            rename("a_new_id", &id.to_string());
            assert!(folder.files() == files, "{kind} {id}");
        });
    }
}

#[test]
fn tests_and_goldens_follow_a_rename() {
    let folder = crate::authoring::starter("");
    let before = folder.files();
    let renames = [
        ("move", "scorch", "sear"),
        ("status", "singed", "\"it's hot\""),
        ("stat", "hp", "life"),
        ("team", "Shore", "Coast"),
    ];
    for (kind, old, new) in renames {
        assert_eq!(folder.run(&format!("rename {kind} {old} {new}")).code, 0);
        assert_eq!(folder.json("test")["passed"], 3, "{old}");
    }
    for (kind, old, new) in renames {
        assert_eq!(folder.run(&format!("rename {kind} {new} {old}")).code, 0);
    }
    assert!(folder.files() == before);
}

#[test]
fn in_a_formula_only_ids_of_that_kind_change() {
    let power = |status: &str, stat: &str| {
        format!(
            "hasStatus(target, '{status}') && move.type != 'sun' && user.name != 'sun' ? user.raw.{stat} : target.{stat}"
        )
    };
    let game = Game::new()
        .push("Statuses.json", "", json!({"id": "sun"}))
        .poke(json!({"power": power("sun", "might")}));
    let folder = game.on_disk();
    assert_eq!(
        [folder.run("rename status sun glare").code, folder.run("rename stat might brawn").code],
        [0, 0]
    );
    assert!(folder.read("Moves.json").contains(&power("glare", "brawn")));
}

#[test]
fn a_rename_that_may_change_results_is_refused_at_its_place() {
    let power = |formula: &str| Game::new().poke(json!({"power": formula}));
    let scenario = |keys: Value| {
        let mut scenario = json!({"name": "it", "A": {"species": "hare", "does": "poke"}, "B": "toad"});
        scenario.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        json!({"scenarios": [scenario]})
    };
    let named = json!({"formulas": [{"id": "used", "formula": "move.id"}]});
    let cases = [
        (power("move.id == 'smash' ? 30 : 10"), "move poke smash"),
        (power("hasType(user, 'SUN') ? 30 : 10"), "type mud Sun"),
        (power("move.name == 'poke' ? 30 : 10"), "move poke prod"),
        (power("hasType(user, move.id) ? 30 : 10"), "move poke sun"),
        (power("used == 'poke' ? 30 : 10").rules(named), "move poke prod"),
        (
            Game::new().with_tests(scenario(json!({"never": {"event": "miss", "text": "hare"}}))),
            "monster hare leveret",
        ),
    ];
    let said = cases.map(|(game, what)| {
        let folder = game.on_disk();
        let (before, ran) = (folder.files(), folder.run(&format!("rename {what}")));
        assert!(ran.code == 1 && folder.files() == before, "{what}: {}", ran.all());
        ran.stderr
    });
    assert_snapshot!(said.concat());
}

#[test]
fn a_rename_may_mend_references_that_are_errors() {
    let folder = Game::new().poke(json!({"id": "pkoe"})).on_disk();
    assert_eq!(
        [folder.run("check").code, folder.run("rename move pkoe poke").code, folder.run("check").code],
        [1, 0, 0]
    );
}

#[test]
fn no_golden_is_recorded_over_that_failed_before_or_fails_after() {
    let folder = Game::new().poke(json!({"power": "move.id == 'smash' ? 30 : 10"})).on_disk();
    assert_eq!(folder.run("test --update").code, 0);
    let golden = || folder.read("Tests/Goldens/a-against-b.golden");
    let recorded = golden();
    let forced = folder.run("rename move poke smash --force");
    assert!(forced.code == 0 && forced.stderr.contains("the golden `A against B`"), "{}", forced.all());
    let later = folder.run("rename move rest doze");
    assert!(later.code == 0 && later.stderr.contains("not recorded again: `A against B`"), "{}", later.all());
    assert!(golden() == recorded && folder.run("test").code == 1);
}

#[test]
fn the_config_follows_a_rename() {
    let config = |team: &str, monster: &str, a_move: &str| {
        format!(
            "version = 1 # ours\n[ignores]\n\"Teams/{team}.json\" = [\"unknown-key\"]\n\"Teams\" = [\"unused-entry\"]\n\
             [[house-rules]]\nfiles = \"**/{team}.*\"\nschema = \"any.schema\"\n\
             [studies]\nteams = \"{team},{monster}:{a_move},rest,level=5\"\n"
        )
    };
    let folder = Game::new().on_disk();
    folder.write("tiltyard.toml", config("A", "toad", "poke"));
    folder.write("any.schema", "{}");
    for what in ["team A Sprinters", "monster toad frog", "move poke prod"] {
        assert_eq!(folder.run(&format!("rename {what}")).code, 0, "{what}");
    }
    assert_eq!(folder.read("tiltyard.toml"), config("Sprinters", "frog", "prod"));
    assert_eq!(folder.run("simulate --count 2").code, 0);
}

#[test]
fn what_a_rename_cannot_follow_is_pointed_at() {
    let (folder, config) = (
        Folder::empty(),
        "[ignores]\n\"one/Teams/[A-C].json\" = [\"unknown-key\"]\n[studies]\nteams = \"A,B\"\n",
    );
    for (name, text) in Game::new().texts() {
        ["one", "two"].iter().for_each(|game| folder.write(&format!("{game}/{name}"), &text));
    }
    folder.write("tiltyard.toml", config);
    folder.write("one/plans/goals.json", "{\"matchups\": [\n{\"teams\": [\"A\", \"B\"]}]}");
    assert_snapshot!(folder.run("rename team A Sprinters --setup one").all());
    assert_eq!(folder.read("tiltyard.toml"), config);
}

#[test]
fn tests_follow_a_cause_and_a_team_in_any_case() {
    let tests = |item: &str, team: &str| {
        json!({
            "scenarios": [{"name": "it", "A": "hare", "B": "toad", "never": {"event": "damage", "by": item}}],
            "expectations": [{"name": "ends", "teams": [team, "B"], "draws": "<50%"}]
        })
    };
    let folder = Game::new().holding("A", json!({})).with_tests(tests("charm_A", "a")).on_disk();
    assert_eq!([folder.run("rename item charm_A ring").code, folder.run("rename team A Z").code], [0, 0]);
    assert_eq!(folder.read("Tests/Own.json").parse::<Value>().unwrap(), tests("ring", "Z"));
}
