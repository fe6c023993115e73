//! Each study: its figures, its text, and the files that it writes.

use insta::assert_snapshot;
use serde_json::{Value, json};
use tiltyard::request::{Ai, AiLevel, Conditions};

use crate::planted::planted;
use crate::support::{Folder, Game, Running, covers, items, number};

const EVERY_STUDY: [&str; 9] = [
    "spar fern --count 40",
    "matrix --count 40 --loadouts best",
    "sweep --monster titan --vary moves.nova.power=20,60 --seed 1..2 --count 41",
    "weigh --count 40",
    "diff --set moves.nova.power=40 --count 100",
    "tune --monster titan --each --vary moves.nova.power=40..160:40 --target 0.3..0.7 --count 60",
    "coverage --count 40",
    "exploit --generations 0 --count 40",
    "bout --count 40",
];

#[test]
fn no_result_depends_on_the_threads() {
    let folder = planted().on_disk();
    for study in EVERY_STUDY {
        let [one, five] = [1, 5].map(|threads| folder.json(&format!("{study} --threads {threads}")));
        assert_eq!(one, five, "{study}");
    }
}

#[test]
fn each_has_a_text_a_table_and_a_page() {
    let folder = planted().on_disk();
    let shown = EVERY_STUDY.map(|study| {
        let ran = folder.run(&format!("{study} --out rows.csv --out rows.parquet --out page.html"));
        assert!(folder.read("page.html").contains("<table"), "{study}");
        assert!(std::fs::read(folder.path().join("rows.parquet")).unwrap().ends_with(b"PAR1"));
        let columns = folder.read("rows.csv").lines().next().unwrap().replace(',', " ");
        format!("$ {study}\nexit {}\n{}columns: {columns}\n", ran.code, ran.stdout)
    });
    assert_snapshot!(shown.join("\n"));
}

#[test]
fn a_matrix_has_a_mixture_dominated_entries_and_cycles() {
    let folder = planted().on_disk();
    let matrix = folder.json("matrix --loadouts first --count 600 --set moves.nova.power=1");
    let of = |id: &str| items(&matrix["ranking"]).iter().find(|entry| entry["id"] == id).unwrap();
    assert_eq!((&of("titan")["rank"], &of("titan")["nash"]["value"]), (&json!(4), &json!(0.0)));
    assert!(
        ["flint", "fern", "brook"].iter().all(|id| covers(&of(id)["nash"]["interval"], 1.0 / 3.0)),
        "{}",
        matrix["ranking"]
    );
    assert_eq!(items(&matrix["cycles"]).len(), 1);

    let strong = folder.json("matrix --loadouts first --count 200 --set moves.nova.power=900 --set moves.nova.accuracy=100 --set moves.nova.priority=1");
    assert_eq!(strong["ranking"][0]["nash"]["value"], 1.0);
    assert!(items(&strong["ranking"])[1..].iter().all(|entry| entry["dominated_by"] == json!(["titan"])));
}

#[test]
fn a_ring_of_four_is_a_cycle_too() {
    let mut game = planted().set("Moves.json", "/4", json!({"power": 40}));
    game.0.get_mut("Types.json").unwrap()["chart"] =
        json!({"stone": {"leaf": 3}, "leaf": {"wave": 3}, "wave": {"void": 3}, "void": {"stone": 3}});
    let matrix = game.on_disk().json("matrix --loadouts first --count 200");
    assert_eq!(
        items(&matrix["cycles"]).iter().map(|cycle| items(&cycle["entries"]).len()).collect::<Vec<_>>(),
        [4]
    );
}

#[test]
fn a_pairing_is_the_same_in_matrix_spar_and_simulate() {
    let folder = planted().on_disk();
    let (matrix, spar) =
        (folder.json("matrix --count 60 --level 7"), folder.json("spar . fern --count 60 --level 7"));
    for row in items(&spar["opponents"]) {
        let cell = items(&matrix["cells"])
            .iter()
            .find(|cell| cell["entry"] == "fern" && cell["opponent"] == row["opponent"])
            .unwrap();
        let teams = format!("random:fern,{}", row["opponent_team"].as_str().unwrap());
        let alone =
            folder.json(&format!("simulate --teams {teams} --count 60 --level 7 --seed {}", row["seed"]));
        assert_eq!([&cell["score"], &cell["mean_turns"]], [&row["score"], &row["mean_turns"]]);
        assert_eq!([&alone["score"], &alone["mean_turns"]], [&row["score"], &row["mean_turns"]]);
        assert!(row["control"] == false || row["score"] == 0.5);
    }
}

#[test]
fn a_loadout_can_turn_the_last_into_the_first() {
    let game = planted().rules(json!({"maxMoves": 1})).set("Moves.json", "/0", json!({"power": 5})).set(
        "Bakemons.json",
        "/3/baseStats",
        json!({"hp": 70}),
    );
    let folder = game.on_disk();
    let titan = |how: &str| {
        let matrix = folder.json(&format!("matrix --loadouts {how} --count 200"));
        items(&matrix["ranking"]).iter().find(|entry| entry["id"] == "titan").unwrap().clone()
    };
    assert_eq!([&titan("first")["rank"], &titan("best")["rank"]], [4, 1]);
    let range = &titan("sample")["range"];
    assert!(
        number(&range["worst"]["score"]["value"]) < 0.1 && number(&range["best"]["score"]["value"]) > 0.75,
        "{range}"
    );
}

#[test]
fn the_matrix_can_be_written_wide() {
    let mut game = Game::new();
    let team = game.0["Teams/A.json"].clone();
    game.0.insert("Teams/=1+1.json".into(), team);
    let folder = game.on_disk();
    folder.json("matrix --count 10 --wide --out wide.csv");
    assert_snapshot!(folder.read("wide.csv"));
}

#[test]
fn a_sweep_is_simulate_at_each_point_and_touches_nothing() {
    let folder = Game::thirty_percent().on_disk();
    let before = folder.read("Moves.json");
    let ran = folder.run("sweep --teams A,B --count 51 --vary moves.poke.accuracy=-5,0.1..0.3:0.1,60 --vary 'moves.poke.power=100,max(1, 2)' --format json");
    let (sweep, points) = (ran.json(), 10);
    assert_eq!((ran.code, items(&sweep["points"]).len(), folder.read("Moves.json")), (1, points, before));
    let accuracies: Value = items(&sweep["points"])
        .iter()
        .step_by(2)
        .map(|point| point["values"]["moves.poke.accuracy"].clone())
        .collect();
    assert_eq!(accuracies, json!([-5, 0.1, 0.2, 0.3, 60]));
    assert_eq!(sweep["points"][0]["diagnostics"][0]["rule"], "out-of-range");
    let alone = folder
        .json("simulate --teams A,B --count 51 --set moves.poke.accuracy=60 --set moves.poke.power=100");
    assert!(alone.as_object().unwrap().iter().all(|(key, value)| sweep["points"][8][key] == *value));
}

#[test]
fn weighing_gives_known_worths() {
    // With a certain hit the hare always wins, and without its lens it does 30% of the time.
    let game = Game::thirty_percent()
        .holding("A", json!({}))
        .rules(json!({"hitChance": "hasItem(user) ? 1 : move.accuracy / 100"}));
    let weighing = game.on_disk().json("weigh --teams A,B --count 1000");
    let worth = |id: &str| items(&weighing["weights"]).iter().find(|weight| weight["id"] == id).unwrap();
    assert!(worth("poke")["delta"] == 1.0 && covers(&worth("charm_A")["interval"], 0.7));
    assert_eq!([&worth("spe")["delta"], &worth("spe")["matters"]], [&json!(0.0), &json!(false)]);
}

#[test]
fn tune_makes_the_smallest_change_and_says_what_is_out_of_reach() {
    // The score is the accuracy, and a hundredth of the PP besides.
    let game = Game::thirty_percent()
        .poke(json!({"pp": 10, "accuracy": 20}))
        .rules(json!({"hitChance": "(move.accuracy + move.pp) / 100"}));
    let folder = game.on_disk();
    let both = folder.json("tune --teams A,B --vary moves.poke.accuracy=0..100 --vary moves.poke.pp=1..101 --target 0.7 --count 3000");
    let [accuracy, pp] = [0, 1].map(|at| number(&both["values"][at]["new"]));
    assert!((accuracy - 40.0).abs() <= 6.0 && (pp - 30.0).abs() <= 6.0, "{accuracy} {pp}");

    let before = folder.read("Moves.json");
    let far =
        folder.run("tune --teams A,B --vary moves.poke.accuracy=0..40 --target 90% --count 200 --write");
    assert_snapshot!(far.all());
    assert_eq!(folder.read("Moves.json"), before);
}

#[test]
fn coverage_counts_what_battles_run_and_not_what_the_ai_considers() {
    let game = Game::new()
        .poke(json!({"power": "turn > 2 ? 50 : (turn < 0 && user.hp > 1 ? 1 : 10)"}))
        .push("Moves.json", "", json!({"id": "tickle", "category": "blow", "power": "turn > 0 ? 1 : 2"}))
        .push("Bakemons.json", "/0/moves", json!("tickle"))
        .push("Teams/A.json", "/members/0/moves", json!("tickle"))
        .holding("B", json!({"statModifiers": {"guard": "self.level > 1 ? 1 : 2"}, "triggers": [{"on": "healed", "effects": []}]}));
    let folder = game.on_disk();
    assert_snapshot!(
        folder.run("coverage --teams A,B --ai normal --count 2 --out coverage.info").stdout
            + &folder.read("coverage.info")
    );
}

#[test]
fn a_bout_cancels_the_teams() {
    // The hare wins whoever plays it, so each AI takes half.
    let bout = Game::new()
        .poke(json!({"power": 100}))
        .set("Teams/A.json", "/members/0", json!({"moves": ["poke"]}))
        .on_disk()
        .json("bout --teams A,B --count 40");
    assert_eq!(
        items(&bout["rounds"]).iter().map(|round| number(&round["score"])).collect::<Vec<_>>(),
        [0.5; 4]
    );
}

/// If this changes, so has the ruler that every stored bout was measured by.
#[test]
fn first_usable_is_frozen() {
    let bout = crate::support::run("bout setups/clockspire --ai easy --count 100 --format json").json();
    let brief = |round: &Value| {
        format!("{} {} {} {}", round["ai"], round["opponent"], round["score"], round["mean_turns"]["value"])
    };
    assert_snapshot!(items(&bout["rounds"]).iter().map(brief).collect::<Vec<_>>().join("\n"));
}

#[test]
fn diff_reads_a_git_revision_and_gates_a_pull_request() {
    let folder = Folder::empty();
    Game::thirty_percent()
        .texts()
        .iter()
        .for_each(|(name, text)| folder.write(&format!("my game/{name}"), text));
    for arguments in [
        "init -q",
        "add .",
        "-c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -qm one",
    ] {
        assert!(
            std::process::Command::new("git")
                .current_dir(folder.path())
                .args(arguments.split(' '))
                .status()
                .unwrap()
                .success()
        );
    }
    folder.write(
        "my game/Moves.json",
        folder
            .read("my game/Moves.json")
            .replace("30", "60")
            .replace("\"rest\"", "\"rest\", \"name\": \"<b>@all | *x*\""),
    );
    let diff = |options: &str| folder.run(&format!("diff 'my game' --count 400 {options}"));
    assert_snapshot!(diff("--base HEAD --fail-over 10 --format markdown").all());
    assert_eq!(diff("--base HEAD --fail-over 50").code, 0);
    for revision in ["nowhere", "--output=x"] {
        let refused = diff(&format!("--base={revision}"));
        assert!(refused.code == 2 && refused.stderr.contains(revision), "{}", refused.all());
    }
}

#[test]
fn bad_requests_are_refused_at_once() {
    let folder = Game::new().on_disk();
    let requests = [
        "spar hair",
        "spar hare --level 101",
        "spar hare --seed 1..3",
        "matrix --ai easy,normal",
        "matrix --teams A",
        "matrix --out rows.xlsx",
        "matrix --out nowhere/rows.csv",
        "matrix --format lcov",
        "sweep --vary moves.poke.power=1..1e9",
        "sweep --vary moves.poke.power=1..1000 --vary moves.poke.pp=1..1000",
        "sweep --vary moves.poke.power=1..1000 --seed 1..2000",
        "tune --vary moves.poke.power=1..9 --matrix teams --loadouts best",
        "tune --vary moves.poke.power=1..9 --one-way --loadouts best",
        "sweep --vary moves.poke.power=1..5:0",
        "sweep --vary moves.poke.power=1 --vary moves.poke.power=2",
        "sweep --vary moves.pok.power=1",
        "tune --vary moves.poke.power=1..9 --target 50",
    ];
    let said = requests.map(|request| {
        let ran = folder.run(request);
        assert_eq!((ran.code, &*ran.stdout), (2, ""), "{request}");
        format!("$ {request}\n{}", ran.stderr.lines().next().unwrap())
    });
    assert_snapshot!(said.join("\n"));
}

/// Under the 20 of `rest` the AI leaves `poke` alone, so the score is flat there, a little under the target.
#[test]
fn tune_finds_the_nearest_crossing_beyond_a_flat_stretch() {
    let folder = Game::new()
        .rules(json!({"damage": "move.power * random(0.3, 1.7)"}))
        .poke(json!({"power": 70}))
        .set("Moves.json", "/1", json!({"category": "blow", "power": 20, "target": "enemy"}))
        .push("Moves.json", "", json!({"id": "nip", "category": "blow", "power": 25}))
        .set("Bakemons.json", "/1", json!({"moves": ["nip"]}))
        .set("Teams/B.json", "/members/0", json!({"moves": ["nip"]}))
        .on_disk();
    let tuning = folder
        .json("tune --teams A,B --vary moves.poke.power=0..200 --target 0.5 --tolerance 4 --count 1000");
    assert!((21.0..=24.0).contains(&number(&tuning["values"][0]["new"])), "{tuning}");
    for mistake in ["20...40", "20-40"] {
        assert_eq!(folder.run(&format!("sweep --vary moves.poke.power={mistake}")).code, 2);
    }
}

#[test]
fn a_range_of_whole_numbers_goes_by_one_unless_it_is_of_a_multiplier() {
    let folder = Game::new().on_disk();
    let points = |axis: &str| items(&folder.json(&format!("sweep --vary {axis} --count 2"))["points"]).len();
    let axes = [
        "moves.poke.power=41..43",
        "moves.poke.hits=1..2",
        "bakemons.hare.baseStats.spe=1..2",
        "types.chart.sun.mud=1..2",
        "rules.critChance=0..1",
    ];
    assert_eq!(axes.map(points), [3, 2, 2, 11, 11]);
}

#[test]
fn a_bout_takes_the_ai_of_a_match_up_even_if_it_is_the_default() {
    let folder = Game::new().on_disk();
    let matchups = json!([{"name": "own", "teams": ["A", "B"], "ai": "normal"}, {"teams": ["A", "B"]}]);
    folder.write("m.json", json!({"matchups": matchups}).to_string());
    let bouts = folder.json("bout --matchups m.json --count 4");
    let ais: Value = items(&bouts["matchups"]).iter().map(|bout| bout["conditions"]["ai"].clone()).collect();
    assert_eq!(ais, json!([["normal", "normal"], ["normal", "easy"]]));
}

#[test]
fn one_pair_gives_no_interval_of_turns() {
    let folder = Game::new().on_disk();
    let studies = [
        "sweep --vary moves.poke.power=20",
        "diff --set moves.poke.power=20 --teams A,B",
        "bout --teams A,B",
    ];
    let shown = studies.map(|study| folder.run(&format!("{study} --count 2 --measure turns")).stdout);
    assert_snapshot!(shown.join("\n"));
}

#[test]
fn a_sweep_keeps_the_counts_of_monsters_only_for_its_json() {
    use tiltyard::request::{Output, Size, Study, Sweep};
    let folder = Game::new().on_disk();
    let sweep = |omits_json| {
        let output = Output { omits_json, ..Output::default() };
        let study = Study { size: Size::Count(8), output, ..Study::of(folder.path()) };
        let conditions = Conditions { ai: Some(Ai::both(AiLevel::Normal)), ..Conditions::default() };
        let study = Study { conditions, ..study };
        let vary = vec!["moves.poke.power=20".parse().unwrap()];
        let swept = tiltyard::run(&Sweep { study, vary, ..Sweep::default() }, &()).unwrap();
        (swept.result().points[0].summary().unwrap().monsters.len(), swept.writeup.document.to_markdown())
    };
    let [(kept, whole), (dropped, brief)] = [false, true].map(sweep);
    assert_eq!((kept, dropped, whole), (4, 0, brief));
    let refused =
        crate::support::run("sweep setups/lanternfen --vary moves.lurk.power=1..90000 --format json");
    assert!(refused.code == 2 && refused.stderr.contains("2000000 monsters and moves"), "{}", refused.all());
}
