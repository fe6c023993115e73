//! The commands on a game of hexarena's books.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::shipped::BOOKS;
use crate::support::{Folder, items, number, run};

fn all(folder: &Folder, commands: &[&str]) -> String {
    commands
        .iter()
        .map(|command| format!("$ {command}\n{}", folder.run(command).all()))
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn the_converted_game_fights_the_same_battles() {
    let folder = Folder::copy_of(BOOKS);
    assert_eq!(folder.run("convert . ../native").code, 0);
    for teams in ["ally,enemy", "rockpool,smack", "cold_snap,hermit.wall", "random", "gull,wick"] {
        let [books, native] = [".", "../native"].map(|place| {
            folder
                .run(&format!("simulate {place} --teams {teams} --count 30 --out ../rows.csv"))
                .code
                .to_string()
                + &folder.read("../rows.csv")
        });
        assert!(books.starts_with('0') && books.lines().count() == 31);
        assert_eq!(books, native, "{teams}");
    }
    let [test, check] = ["test ../native --filter Mechanics", "check ../native --deny-warnings"]
        .map(|command| folder.run(command));
    assert!(test.code == 0 && check.code == 0, "{}{}", test.all(), check.all());
}

#[test]
fn every_mirror_is_exactly_even() {
    for row in items(&run(&format!("show characters --setup {BOOKS} --format json")).json()["entries"]) {
        let summary = run(&format!("simulate {BOOKS} --teams {} --count 10 --format json", row["id"])).json();
        assert_eq!(summary["score"], 0.5, "{}", row["id"]);
    }
}

#[test]
fn the_shipped_game_fields_everything_in_its_books() {
    let ran = Folder::copy_of(BOOKS).played_by_normal().run("coverage --count 600");
    assert!(ran.stdout.contains("Everything ran."), "{}", ran.all());
}

#[test]
fn normal_plays_statuses_guards_and_summons_and_beats_the_ruler() {
    let summary = run(&format!("simulate {BOOKS} --teams rockpool,ally --count 40 --format json")).json();
    let uses = |id: &str| {
        items(&summary["moves"])
            .iter()
            .filter(|figures| figures["move"] == id)
            .map(|figures| number(&figures["uses"]))
            .sum::<f64>()
    };
    assert_eq!(
        ["bloom", "drift", "wrap", "poultice", "squabble"]
            .into_iter()
            .filter(|id| uses(id) == 0.0)
            .collect::<Vec<_>>(),
        [""; 0]
    );
    let summary =
        run(&format!("simulate {BOOKS} --teams enemy --ai normal,first-usable --count 100 --format json"))
            .json();
    assert!(number(&summary["interval"][0]) > 0.6, "{summary}");
}

#[test]
fn a_broken_squad_stops_only_itself() {
    let folder = Folder::copy_of(BOOKS);
    folder.replace("squads.json", "\"nettles\"", "\"netles\"");
    assert_snapshot!(all(&folder, &["simulate --teams smack --count 2"]));
    assert_eq!(folder.run("simulate --teams rockpool,cold_snap --count 2").code, 0);
    folder.replace("skills.json", "\"cracked\"", "\"craked\"");
    assert_eq!(folder.run("simulate --teams rockpool --count 2").code, 1);
}

#[test]
fn a_missing_book_is_named_once() {
    let folder = Folder::copy_of(BOOKS);
    std::fs::remove_dir_all(folder.path().join("Tests")).unwrap();
    ["skills.json", "builds.json"]
        .iter()
        .for_each(|name| std::fs::remove_file(folder.path().join(name)).unwrap());
    assert_eq!(folder.findings(""), ["missing-file error 1"]);
}

#[test]
fn entries_are_shown_in_the_books_words() {
    let shown = [
        "",
        "skill crackle",
        "skill squabble",
        "skill poultice",
        "trait at_bay",
        "character hermit",
        "status numb",
        "species fish",
        "bonuses",
        "squad rockpool",
    ];
    let commands = shown.map(|entry| format!("show {entry}"));
    assert_snapshot!(all(&Folder::copy_of(BOOKS), &commands.each_ref().map(String::as_str)));
}

#[test]
fn entries_are_added_and_changed_in_their_books() {
    let folder = Folder::copy_of(BOOKS);
    let commands = [
        "set skills.wring.power=1200 statuses.sting.tick_power+=20 --dry-run",
        "add skill spit --element water --power 700 --set range=2 --dry-run",
        "add origin almanac --name 'The Almanac' --set medium=comic",
        "add species mollusc",
        "add character tern --archetype harrier --origin almanac --set species+=bird",
        "add squad flock --members tern,tern@30,hermit,kelp --dry-run",
        "add character wrong --archetype harrier --element fire",
        "add trait bare",
        "rename status stun dazed",
    ];
    assert_snapshot!(all(&folder, &commands));
    assert_eq!(folder.findings(""), [""; 0]);
    assert_eq!(folder.json("simulate --teams tern,gull --count 2")["battles"], 2);
}

#[test]
fn a_rename_reaches_every_book_and_comes_back() {
    let folder = Folder::copy_of(BOOKS);
    let before = folder.files();
    for (kind, id) in [
        ("skill", "peck"),
        ("character", "hermit"),
        ("status", "sting"),
        ("trait", "at_bay"),
        ("pattern", "wake"),
        ("species", "drifter"),
        ("origin", "keepers_log"),
        ("archetype", "harrier"),
        ("squad", "smack"),
    ] {
        for (old, new) in [(id, "other"), ("other", id)] {
            let ran = folder.run(&format!("rename {kind} {old} {new}"));
            assert!(ran.code == 0 && folder.findings("").is_empty(), "{}", ran.all());
        }
    }
    assert!(folder.files() == before);
    assert_eq!(folder.run("remove skill thermal --uses").code, 0);
    assert!(!folder.read("cast.json").contains("thermal") && !folder.names().contains(&"Teams".into()));
}

#[test]
fn a_sweep_takes_paths_into_the_books() {
    let sweep = run(&format!(
        "sweep {BOOKS} --teams ally,enemy --vary skills.tingle.power=0,5000 --count 20 --format json"
    ))
    .json();
    let [low, high] = [0, 1].map(|at| number(&sweep["points"][at]["score"]));
    assert!(low < 0.5 && high > 0.9, "{sweep}");
}

#[test]
fn a_battle_draws_the_board_and_the_queue() {
    let log = run(&format!("battle {BOOKS} --teams rockpool,cold_snap --ai first-usable")).stdout;
    assert_snapshot!(log.lines().take(60).collect::<Vec<_>>().join("\n"));
    let played = Folder::copy_of(BOOKS).run_with_input("play --teams ally,enemy", "");
    assert!(played.stdout.contains("A1 100% |") && played.stdout.contains("(now)"), "{}", played.all());
}

#[test]
fn the_figures_on_paper_are_those_of_a_battle() {
    let folder = Folder::copy_of(BOOKS);
    let stats = |attack, defense| json!({"hp": 2000, "attack": attack, "defense": defense, "speed": 50, "accuracy": 0, "dodge": 0});
    let unit = |id, side, stats| json!({"id": id, "name": id, "side": side, "slot": [2, 1], "element": "neutral", "stats": stats, "skills": ["nip"]});
    folder.write(
        "roster.json",
        json!({"units": [unit("a", "ally", stats(800, 0)), unit("b", "enemy", stats(1, 400))]}).to_string(),
    );
    folder.replace("progression.json", "700", "800");
    let lines = |what: &str| folder.json(&format!("show {what}"))["entries"][0]["lines"].to_string();
    let number_after = |text: &str, lead: &str| {
        text.split_once(lead).unwrap().1.split(' ').next().unwrap().parse::<i64>().unwrap()
    };
    let (damage, spent) = (
        number_after(&lines("skill stoop"), "power 1300: "),
        number_after(&lines("character hermit"), "crusted, Kettleback spends "),
    );
    let scenarios: Value = json!([
        {"name": "damage", "A": {"species": "roster.a", "does": "stoop"}, "B": "roster.b", "expect": format!("B.hp == 2000 - {damage}")},
        {"name": "budget", "A": {"species": "hermit", "form": "Kettleback", "ability": "crusted"}, "B": "gull", "turns": 0, "expect": format!("floor(A.hp * 1000 / floor(250000 / (250 + A.defense))) == {spent}")},
    ]);
    folder.write("Tests/Paper.json", json!({"scenarios": scenarios}).to_string());
    let ran = folder.run("test --filter Paper");
    assert!(ran.stdout.contains("2 passed"), "{}", ran.all());
}

#[test]
fn a_unit_may_pass_though_it_has_a_skill_to_use() {
    let folder = Folder::copy_of(BOOKS);
    let passes = vec![json!({"pass": true}); 3];
    folder.write("../script.json", json!({"A": passes, "B": passes}).to_string());
    let scripted = folder.run("battle --teams gull,hermit --script ../script.json").stdout;
    assert!(scripted.contains("Gull waits.") && scripted.contains("Kettleback waits."), "{scripted}");

    let played =
        folder.run_with_input("play --teams gull,hermit --seed 1 --log ../log.json", "pass\nfinish\n");
    assert!(played.stdout.contains("Gull waits."), "{}", played.all());
    assert_eq!(folder.run("replay ../log.json --verify").code, 0);
}
