//! `--ban`: what it keeps out of drawn teams, what it leaves alone, and where it is recorded.

use proptest::prelude::*;
use serde_json::json;
use tiltyard_battle::TeamId;
use tiltyard_compile::{Input, Legality};
use tiltyard_study::teams::{TeamSpec, team_file};
use tiltyard_study::{Matchup, MatchupSpec, Version};
use tiltyard_syntax::source::Content;
use tiltyard_testkit::GeneratedGame;

use crate::support::{Folder, Game, Running, items, untrained};

const BANS: &str = "--ban ogre,doom,wrath,relic";

/// The species `ogre`, the move `doom`, the ability `wrath` and the item `relic` are each the best of their kind.
/// `doom` is every species' first move, and the saved team `C` has it.
pub fn armoury() -> Game {
    let moves = json!(["doom", "poke", "rest"]);
    let species = |id, might| json!({"id": id, "types": [], "baseStats": {"hp": 40, "might": might, "guard": 10, "spe": 15}, "moves": moves, "abilities": ["wrath", "calm"]});
    let mighty = |id| json!({"id": id, "statModifiers": {"might": 3}});
    let mut game = Game::new()
        .rules(json!({"team": {"max": 2}}))
        .push("Moves.json", "", json!({"id": "doom", "category": "blow", "power": 90}))
        .set("Bakemons.json", "/0", json!({"moves": moves}))
        .set("Bakemons.json", "/1", json!({"moves": moves}))
        .push("Bakemons.json", "", species("ogre", 40))
        .push("Bakemons.json", "", species("wren", 20))
        .push("Abilities.json", "", mighty("wrath"))
        .push("Abilities.json", "", json!({"id": "calm", "statModifiers": {"guard": 1.1}}))
        .push("Items.json", "", mighty("relic"))
        .push("Items.json", "", json!({"id": "twig", "statModifiers": {"guard": 1.1}}));
    game.0.insert(
        "Teams/C.json".into(),
        json!({"members": [{"species": "hare", "level": 50, "moves": ["doom"]}]}),
    );
    game
}

/// The banned ids that a result has anywhere but in its conditions and its commands.
fn leaks(folder: &Folder, command: &str) -> Vec<&'static str> {
    let text = folder.json(command).to_string();
    let text = text.replace(r#"["ogre","doom","wrath","relic"]"#, "").replace("ogre,doom,wrath,relic", "");
    ["ogre", "doom", "wrath", "relic"].into_iter().filter(|id| text.contains(id)).collect()
}

#[test]
fn no_study_draws_or_builds_a_banned_entry() {
    let folder = armoury().on_disk();
    for command in [
        "simulate --count 100",
        "simulate --monster wren --count 100",
        "simulate --teams wren,hare --count 2",
        "matrix --monsters --loadouts best --count 2",
        "matrix --monsters --loadouts first --count 2",
        "spar wren --count 2",
        "weigh --count 40",
        "exploit --generations 1 --count 2",
        "sweep --vary moves.poke.power=10,20 --count 40",
        "diff --set moves.poke.power=20 --count 40",
    ] {
        let command = format!("{command} --ai easy");
        assert_ne!(leaks(&folder, &command), [""; 0], "{command}");
        assert_eq!(leaks(&folder, &format!("{command} {BANS}")), [""; 0], "{command}");
    }
    assert_eq!(items(&folder.json(&format!("matrix --count 2 {BANS}"))["ranking"]).len(), 2);
    let report = folder.json(&format!("report --ai easy --count 2 {BANS}"));
    for part in ["findings", "monsters", "teams", "weighing", "knockouts"] {
        let text = report[part]
            .to_string()
            .replace(r#"["ogre","doom","wrath","relic"]"#, "")
            .replace("ogre,doom,wrath,relic", "");
        assert!(text != "null" && !text.contains("ogre") && !text.contains("doom"), "{part}: {text}");
    }
    let coverage = folder.json(&format!("coverage --ai easy --count 100 {BANS}"));
    let idle = items(&coverage["mechanisms"]).iter().filter(|mechanism| mechanism["runs"] == 0);
    let idle: Vec<_> = idle.map(|mechanism| mechanism["path"].as_str().unwrap()).collect();
    assert_eq!(idle, ["moves.doom", "abilities.wrath", "items.relic"]);
}

#[test]
fn a_diff_says_that_it_cannot_measure_a_banned_entry() {
    let folder = armoury().on_disk();
    for edit in ["moves.doom.power=1", "bakemons.ogre.baseStats.spe=1", "items.relic.statModifiers.might=2"] {
        let diff = folder.json(&format!("diff --set {edit} --ai easy --count 2 {BANS}"));
        assert_eq!(diff["unmeasured"][0]["reason"], "unused", "{edit}");
    }
    let old = Game::new().on_disk();
    let ran = folder.run(&format!("diff '{}' . --ai easy --count 2 {BANS}", old.path().display()));
    assert_eq!(ran.code, 0, "the old game need not have what is banned: {}", ran.all());
}

#[test]
fn a_ban_says_what_it_leaves_out_or_why_it_is_refused() {
    let folder = armoury()
        .push("Items.json", "", json!({"id": "rest", "statModifiers": {"guard": 2}}))
        .set("Bakemons.json", "/2", json!({"moves": ["doom"]}))
        .on_disk();
    let commands = [
        "simulate --ban dooom",
        "simulate --ban items.doom",
        "simulate --ban rest",
        "simulate --ban moves.rest,items.rest",
        "simulate --ban DOOM",
        "simulate --ban wrath,calm",
        "simulate --ban doom,poke,moves.rest",
        "simulate --ban ogre,wren,toad --set rules.team.min=2 --set rules.team.speciesClause=true",
        "simulate --ban doom --teams C,wren:doom",
        "simulate --ban doom --monster ogre",
        "spar wren --ban wren",
        "matrix --monsters hare,wren --ban wren",
    ];
    let said = commands.map(|command| {
        let ran = folder.run(&format!("{command} --ai easy --count 2"));
        format!("$ {command}\nexit {}\n{}", ran.code, ran.stderr)
    });
    insta::assert_snapshot!(said.join("\n"));
}

#[test]
fn a_species_is_drawn_only_at_a_level_at_which_it_has_a_move() {
    let unlocks = json!({"moveUnlocks": {"poke": {"level": 30}, "rest": {"level": 30}}});
    let folder = armoury().set("Bakemons.json", "/3", unlocks).on_disk();
    let has_wren = |level| {
        folder.json(&format!("simulate --ban doom --count 60 --level {level}")).to_string().contains("wren")
    };
    assert_eq!([29, 30].map(has_wren), [false, true]);
}

#[test]
fn results_logs_frames_and_shards_record_the_bans() {
    let folder = armoury().on_disk();
    let study = "simulate --ban ogre,moves.doom --ai easy --count 20";
    let whole = folder.json(study);
    assert_eq!(whole["conditions"]["ban"], json!(["ogre", "moves.doom"]));
    assert!(whole["examples"][0]["command"].as_str().unwrap().contains("ogre,moves.doom"));
    assert!(folder.run(&format!("{study} --out rows.csv")).stdout.contains("banning ogre, moves.doom"));
    assert!(folder.read("rows.csv").lines().nth(1).unwrap().ends_with(",\"ogre,moves.doom\",1"));

    assert_eq!(folder.run("matrix --ban ogre --count 2 --out table.csv --out page.md").code, 0);
    assert!(folder.read("table.csv").lines().next().unwrap().ends_with(",ban,format_version"));
    assert!(folder.read("page.md").contains("banning ogre"));

    assert_eq!(folder.run("battle --ban ogre --log fight.json").code, 0);
    assert!(folder.read("fight.json").contains(r#""ban": ["ogre"]"#));
    assert_eq!(folder.run("replay fight.json --verify").code, 0);

    for number in [1, 2] {
        assert_eq!(folder.run(&format!("{study} --shard {number}/2 --out {number}.shard")).code, 0);
    }
    assert_eq!(folder.json("merge 1.shard 2.shard"), whole);
    assert_eq!(folder.run("simulate --ban ogre --ai easy --count 20 --shard 2/2 --out 2.shard").code, 0);
    assert_eq!(folder.run("merge 1.shard 2.shard").code, 2);
}

#[test]
fn the_library_and_every_dialect_take_bans() {
    let summary = armoury().setup().simulate(&untrained().battles(60).ban("ogre")).unwrap();
    assert!(summary.monsters.iter().all(|monster| monster.species != "ogre"));
    for setup in ["setups/bricabrac", "setups/tidewrack"] {
        let folder = Folder::copy_of(setup);
        let free = folder.json("simulate --ai easy --count 10");
        let [species, a_move] =
            [&free["monsters"][0]["species"], &free["moves"][0]["move"]].map(|id| id.as_str().unwrap());
        let limited =
            folder.json(&format!("simulate --ai easy --count 10 --ban species.{species},moves.{a_move}"));
        assert!(items(&limited["monsters"]).iter().all(|monster| monster["species"] != species), "{setup}");
        assert!(items(&limited["moves"]).iter().all(|used| used["move"] != a_move), "{setup}");
    }
}

proptest! {
    #![proptest_config(crate::properties::seeded(24))]

    #[test]
    fn a_team_drawn_under_a_rule_set_passes_its_check(seed: u64) {
        let files = GeneratedGame::new(seed).texts().into_iter().map(|(path, text)| (path, Content::Text(text)));
        let input = Input { legality: Legality::of(Some("cup".into())), ..Input::of(files.collect(), None) };
        let version = Version::new(input, &[]).unwrap();
        let matchup = Matchup::new(&version, &MatchupSpec::default()).unwrap();
        let drawn = (0..8).map(|pair| {
            let team = team_file(matchup.game, "", &matchup.team(TeamId::A, 2 * pair));
            (format!("{pair}.json"), Content::Text(team.to_string()))
        });
        let checked = version.clone().with_outside_teams(drawn.collect());
        for pair in 0..8 {
            let found = tiltyard_study::teams::NamedTeam::find(&checked, &TeamSpec::File(format!("{pair}.json").into()));
            prop_assert!(found.is_ok(), "{found:?}");
        }
    }
}
