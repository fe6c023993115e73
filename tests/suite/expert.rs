//! The `expert` level: what it learns, and that neither threads nor the cache reach a result.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{
    Folder, Game, Ran, Running, command_as_typed, covers, items, member, number, optimised_binary,
};

/// A game, with a cache of its own.
struct Trained {
    game: Folder,
    cache: Folder,
}

impl Trained {
    fn of(game: &Game) -> Self {
        Self { game: game.on_disk(), cache: Folder::empty() }
    }

    fn run_with_cache(&self, cache: &Path, arguments: &str) -> Ran {
        command_as_typed(self.game.path(), arguments)
            .env("TILTYARD_CACHE_DIR", cache)
            .output()
            .unwrap()
            .into()
    }

    fn run(&self, arguments: &str) -> Ran {
        self.run_with_cache(self.cache.path(), arguments)
    }

    fn json(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --format json")).json()
    }

    fn score(&self, options: &str) -> f64 {
        number(&self.json(&format!("simulate --teams A,B --one-way --count 200 {options}"))["score"])
    }

    fn cached(&self) -> BTreeMap<String, Vec<u8>> {
        self.cache.files()
    }
}

/// `hard` loses it, and the default player wins.
#[track_caller]
fn assert_solved(game: &Game) {
    let puzzle = Trained::of(game);
    let [greedy, learned] = ["--ai hard", ""].map(|options| puzzle.score(options));
    assert!(greedy <= 0.3 && learned >= 0.95, "`hard` scores {greedy}, and `expert` {learned}");
}

/// The toad can only poke, with that might.
fn against_a_plain_toad(might: u32) -> Game {
    Game::new().set("Bakemons.json", "/1/baseStats", json!({"might": might})).set(
        "Teams/B.json",
        "/members/0",
        json!({"moves": ["poke"]}),
    )
}

/// `rest` lights a fuse, which does nothing that can be priced until it ends and deals that much.
fn with_a_fuse(game: Game, turns: u32, damage: u32) -> Game {
    let blast = json!({"on": "statusRemoved", "effects": [{"type": "damage", "target": "enemies", "amount": damage}]});
    game.push(
        "Statuses.json",
        "",
        json!({"id": "fuse", "kind": "volatile", "duration": turns, "stacking": "ignore", "triggers": [blast]}),
    )
    .rest_does(json!([{"type": "applyStatus", "target": "self", "status": "fuse"}]))
}

#[test]
fn it_lights_a_fuse_that_pays_only_later_in_every_turn_system() {
    let systems = [
        json!({}),
        json!({"turnSystem": "action_bar", "turnLimit": 90}),
        json!({"turnSystem": "action_value", "turnLimit": 90}),
        json!({"round": {"actions": 2}}),
    ];
    for rules in systems {
        assert_solved(&with_a_fuse(against_a_plain_toad(25), 2, 100).rules(rules));
    }
}

#[test]
fn it_passes_while_any_move_would_cost_the_battle() {
    // For three turns, the toad's guard sends 60 back for each blow.
    let spikes = json!({"on": "damaged", "condition": "turn <= 3", "effects": [{"type": "damage", "target": "other", "amount": 60}]});
    let game = against_a_plain_toad(10)
        .with_trigger("B", spikes)
        .poke(json!({"power": 10}))
        .rules(json!({"passing": true}));
    assert_solved(&game.set("Bakemons.json", "/0/baseStats", json!({"might": 25})).set(
        "Teams/A.json",
        "/members/0",
        json!({"moves": ["poke"]}),
    ));
}

#[test]
fn it_sends_in_the_replacement_whose_entry_wins() {
    // The lead falls at once. The weakling fells the toad only if it enters while the other is still on the bench.
    let ambush = json!({"on": "switchIn", "condition": "turn <= 2", "effects": [{"type": "damage", "target": "enemies", "amount": 100}]});
    let game = against_a_plain_toad(30)
        .push("Abilities.json", "", json!({"id": "ambush", "triggers": [ambush]}))
        .push("Bakemons.json", "", json!({"id": "gnat", "baseStats": {"hp": 5, "might": 1, "guard": 10, "spe": 1}, "moves": ["poke", "rest"]}))
        .push("Bakemons.json", "", json!({"id": "wren", "baseStats": {"hp": 5, "might": 1, "guard": 10, "spe": 1}, "moves": ["poke", "rest"], "abilities": ["ambush"]}))
        .rules(json!({"switching": false}))
        .set("Teams/A.json", "", json!({"members": [member("gnat"), member("hare"), member("wren")]}))
        .set("Teams/A.json", "/members/2", json!({"ability": "ambush"}));
    assert_solved(&game);
}

#[test]
fn it_aims_at_its_own_ally_where_that_wins() {
    // A blow makes the second hare rage, and only its rage gets through the toad in time.
    let rage = json!({"on": "damaged", "condition": "other.id == 'hare'", "effects": [{"type": "damage", "target": "enemies", "amount": 150}]});
    let game = against_a_plain_toad(35)
        .poke(json!({"target": "any"}))
        .rules(json!({"team": {"max": 2, "active": 2}}))
        .set("Bakemons.json", "/1/baseStats", json!({"hp": 300}))
        .with_trigger("A", rage)
        .with_bench("A", "hare");
    assert_solved(&game);
}

#[test]
fn it_mixes_where_any_fixed_choice_is_punished() {
    // Both choose high or low, blind. The hare scores if they match, and the toad if they do not.
    let sides = ["high", "low"];
    let mut game = Game::new().set("Bakemons.json", "/0", json!({"moves": sides})).set(
        "Bakemons.json",
        "/1",
        json!({"moves": sides}),
    );
    for side in sides {
        let show =
            json!({"on": "hit", "effects": [{"type": "applyStatus", "target": "self", "status": side}]});
        let amount = format!("hasStatus(recipient, '{side}') == (self.id == 'hare') ? 25 : 0");
        let triggers = json!([
            {"on": "turnEnd", "effects": [{"type": "damage", "target": "enemies", "amount": amount}]},
            {"on": "turnStart", "effects": [{"type": "removeStatus", "status": side}]}]);
        game = game
            .push(
                "Moves.json",
                "",
                json!({"id": side, "category": "trick", "target": "self", "triggers": [show]}),
            )
            .push("Statuses.json", "", json!({"id": side, "kind": "volatile", "triggers": triggers}));
    }
    let game = game.set("Teams/A.json", "/members/0", json!({"moves": sides})).set(
        "Teams/B.json",
        "/members/0",
        json!({"moves": sides}),
    );
    // With one turn there is one state, so the mix is not that of pure choices in different states.
    let summary = Trained::of(&game).json("simulate --teams A,B --count 2000 --set rules.turnLimit=1");
    let uses: Vec<_> = items(&summary["moves"]).iter().map(|row| number(&row["uses"]) / 2000.0).collect();
    assert!(uses.len() == 4 && uses.iter().all(|share| (0.2..=0.8).contains(share)), "{uses:?}");
}

#[test]
fn it_cannot_see_the_other_sides_pending_choice() {
    let gamble = json!([{"type": "damage", "target": "enemies", "amount": "randint(0, 21)"}]);
    let game = Trained::of(&Game::new().rest_does(gamble));
    let openings = |ai| {
        let firsts = (1..=8).map(|seed| {
            let log = game.json(&format!("battle --teams A,B --ai {ai},expert --seed {seed}"));
            let mut moves = items(&log["events"])
                .iter()
                .filter(|event| event["event"] == "move")
                .map(|event| event["move"].clone());
            (moves.next(), moves.next())
        });
        firsts.unzip::<_, _, Vec<_>, Vec<_>>()
    };
    let (steady, random) = (openings("first-usable"), openings("easy"));
    assert_ne!(steady.0, random.0);
    assert_eq!(steady.1, random.1);
}

/// Dice decide much, so that a slightly different player gives different figures.
fn chancy() -> Game {
    let gamble = json!([{"type": "damage", "target": "enemies", "amount": "randint(0, 50)"}]);
    Game::new()
        .poke(json!({"power": 30, "accuracy": 80}))
        .rest_does(gamble)
        .with_bench("A", "toad")
        .with_bench("B", "hare")
}

#[test]
fn neither_threads_nor_the_state_of_the_cache_reach_a_result() {
    let (game, simulate) = (Trained::of(&chancy()), "simulate --teams A,B --count 400 --format json");
    let first = game.run(&format!("{simulate} --threads 1"));
    let cached = game.cached();
    assert_eq!((first.json()["conditions"]["ai"][0].as_str(), cached.len()), (Some("expert"), 2));
    assert_eq!(game.run(simulate).all(), first.all());

    for (name, bytes) in &cached {
        let at = bytes.iter().rposition(|&byte| byte == b'1').unwrap();
        game.cache.write(name, [&bytes[..at], b"7", &bytes[at + 1..]].concat());
    }
    assert_eq!(game.run(&format!("{simulate} --threads 3")).all(), first.all());
    assert!(game.cached() == cached, "the damaged players are trained again, to the same weights");

    let a_file = game.game.path().join("Rules.json");
    assert_eq!(game.run_with_cache(&a_file, simulate).all(), first.all());
}

#[test]
fn only_a_change_to_the_game_itself_trains_again() {
    let game =
        Trained::of(&chancy().rules(json!({"damage": "ceil(abs(move.power * sqrt(attack / defense)))"})));
    let simulate = || game.json("simulate --count 100")["wins"].clone();
    let (wins, cached) = (simulate(), game.cached());
    let moves: Value = serde_json::from_str(&game.game.read("Moves.json")).unwrap();
    game.game.write("Moves.json", format!("// All on one line.\n{moves}"));
    game.game.replace("Moves.json", "\"id\":\"poke\"", "\"description\":\"A nudge.\",\"id\":\"poke\"");
    game.game.write(
        "Teams/Another.json",
        json!({"members": [{"species": "hare", "nickname": "Dash", "level": 5, "moves": ["poke"]}]})
            .to_string(),
    );
    assert_eq!(simulate(), wins);
    assert!(game.cached() == cached);

    game.game.replace("Moves.json", "\"power\":30", "\"power\":31");
    simulate();
    assert_eq!(game.cached().len(), 2);
}

#[test]
fn a_battle_replays_the_row_of_its_simulation() {
    let game = Trained::of(&chancy().rules(json!({"passing": true})));
    assert_eq!(game.run("simulate --teams A,B --count 6 --out rows.csv").code, 0);
    let rows = game.game.read("rows.csv");
    for (index, row) in
        csv::Reader::from_reader(rows.as_bytes()).deserialize::<BTreeMap<String, String>>().enumerate()
    {
        let log = game.json(&format!("battle --teams A,B --index {index} --explain"));
        assert_eq!(items(&log["events"]).last().unwrap()["turns"].to_string(), row.unwrap()["turns"]);
    }
}

fn deltas(diff: &Value) -> Vec<(f64, bool)> {
    items(&diff["matchups"]).iter().map(|row| (number(&row["delta"]), row["significant"] == true)).collect()
}

#[test]
fn games_that_play_the_same_differ_by_exactly_nothing() {
    let game = Trained::of(&chancy().push(
        "Moves.json",
        "",
        json!({"id": "unlearnt", "category": "blow", "power": 5}),
    ));
    for edit in ["moves.poke.power=30", "moves.poke.name=Prod", "moves.unlearnt.power=90"] {
        assert_eq!(
            deltas(&game.json(&format!("diff --teams A,B --count 400 --set {edit}"))),
            [(0.0, false)],
            "{edit}"
        );
    }
}

#[test]
fn an_edit_that_makes_a_bad_move_the_best_is_seen() {
    // No estimate tells what the fuse will do, so the player must learn it again.
    let game = Trained::of(&with_a_fuse(against_a_plain_toad(15), 2, 1));
    let diff = game.json("diff --teams A,B --count 200 --set statuses.fuse.triggers.0.effects.0.amount=100");
    assert!(matches!(deltas(&diff)[..], [(0.95.., true)]), "{diff}");
}

#[test]
fn an_interval_covers_the_score_of_the_player_that_was_trained() {
    let game = Trained::of(&chancy());
    let truth = number(&game.json("simulate --teams A,B --count 40000 --seed 0")["score"]);
    let covered = (1..=60)
        .filter(|seed| {
            covers(&game.json(&format!("simulate --teams A,B --count 200 --seed {seed}"))["interval"], truth)
        })
        .count();
    assert!((0.1..0.9).contains(&truth) && covered >= 53, "{covered} of 60 cover {truth}");
}

#[test]
#[ignore = "needs a release build, and adapts a hundred players"]
fn about_one_in_twenty_edits_that_are_too_small_to_matter_is_called_significant() {
    let game = Trained::of(&chancy());
    let diff = |at: u32| {
        let accuracy = 80.0 + f64::from(at) / 2000.0;
        let arguments = format!(
            "diff --teams A,B --count 2000 --format json --seed {at} --set moves.poke.accuracy={accuracy}"
        );
        let mut command = std::process::Command::new(optimised_binary());
        command
            .args(arguments.split(' '))
            .current_dir(game.game.path())
            .env("TILTYARD_CACHE_DIR", game.cache.path());
        deltas(&Ran::from(command.output().unwrap()).json())[0]
    };
    let all: Vec<_> = (1..=100).map(diff).collect();
    let [moved, significant] =
        [all.iter().filter(|row| row.0 != 0.0).count(), all.iter().filter(|row| row.1).count()];
    assert!(
        moved > 20 && significant <= 9,
        "{moved} edits moved the score, and {significant} were called significant"
    );
}

#[test]
fn train_shows_its_curve_and_saves_a_player_that_needs_no_cache() {
    let game = Trained::of(&with_a_fuse(against_a_plain_toad(25), 2, 100));
    let ran = game.run("train --effort 1 --count 200 --out hare.player");
    insta::assert_snapshot!(ran.all());
    let empty = Folder::empty();
    let played =
        game.run_with_cache(empty.path(), "simulate --teams A,B --ai hare.player --count 100 --format json");
    assert_eq!(
        (&played.json()["wins"], played.stderr.as_str(), empty.files().len()),
        (&json!([100, 0]), "", 0)
    );
    assert_eq!(game.run("train --ai hare.player --effort 0.1 --count 8 --out hare.player").code, 0);
}

#[test]
fn a_player_file_that_cannot_play_says_why() {
    let (game, stored) =
        (Trained::of(&Game::new()), std::fs::read_to_string("testdata/players/version-1.player").unwrap());
    game.game.write("other.player", "{}");
    game.game.write("cut.player", &stored[..2000]);
    game.game.write("later.player", stored.replacen("\"version\":1", "\"version\":2", 1));
    game.game.write("foreign.player", &stored);
    let simulate = |name| {
        let ran = game.run(&format!("simulate --ai {name}.player --count 2"));
        format!("exit {}: {}", ran.code, ran.stderr)
    };
    let refusal = game.run("train --ai easy").all();
    insta::assert_snapshot!(
        ["missing", "other", "cut", "later", "foreign"].map(simulate).concat() + &refusal
    );
}

/// If this fails, a stored player is read differently: its features need a migration.
#[test]
fn a_player_of_version_1_still_plays_well() {
    let game = Trained::of(&with_a_fuse(against_a_plain_toad(25), 2, 100));
    game.game.write("stored.player", std::fs::read("testdata/players/version-1.player").unwrap());
    assert_eq!(game.score("--ai stored.player"), 1.0);
}

/// A cache is keyed by `EXPERT_VERSION`. If this fails, raise that, and then put the new digests here.
#[test]
fn training_is_that_of_its_version() {
    let digests = ["lanternfen", "clockspire", "tidewrack"].map(|name| {
        let game = Trained { game: Folder::copy_of(&format!("setups/{name}")), cache: Folder::empty() };
        assert_eq!(game.run("train --effort 0.01 --count 4 --out short.player").code, 0);
        let mut file: Value = serde_json::from_str(&game.game.read("short.player")).unwrap();
        // Only a party learns these.
        for network in ["policy", "value"] {
            file["weights"][network]["common"]
                .as_object_mut()
                .unwrap()
                .retain(|name, _| !name.starts_with("Run."));
        }
        tiltyard_study::digest(&file["weights"].to_string())
    });
    insta::assert_snapshot!(format!("version {}: {digests:?}", tiltyard_player::expert::EXPERT_VERSION));
}
