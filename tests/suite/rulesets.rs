//! Rule sets: how they are checked, chosen, shown and edited.

use serde_json::{Value, json};

use crate::bans::armoury;
use crate::support::{Folder, Game, Running, items, member};

/// `cup` bans the best of each kind, and `trio` has larger teams at a lower level. The team `Three` is for `trio`.
fn league() -> Game {
    let bans = json!({"species": ["ogre"], "moves": ["doom"], "abilities": ["wrath"], "items": ["relic"]});
    let trio = json!({"id": "trio", "name": "Trio", "team": {"min": 3, "max": 3, "speciesClause": true}, "level": {"max": 20}});
    let mut game = armoury()
        .rules(json!({"rulesets": [{"id": "cup", "bans": bans, "teamLimits": {"daze": 1}}, trio]}))
        .push("Statuses.json", "", json!({"id": "daze", "kind": "major", "statModifiers": {"spe": 0.9}}))
        .poke(json!({"triggers": [{"on": "hit", "effects": [{"type": "applyStatus", "status": "daze"}]}]}))
        .set("Teams/A.json", "", json!({"ruleset": "cup"}));
    let members = ["hare", "toad", "wren"].map(|id| json!({"species": id, "level": 20, "moves": ["poke"], "ability": (id == "wren").then_some("calm")}));
    game.0.insert("Teams/Three.json".into(), json!({"ruleset": "trio", "members": members}));
    game
}

fn transcript<const N: usize>(folder: &Folder, commands: [&str; N]) -> String {
    commands.map(|command| format!("$ {command}\n{}", folder.run(command).all())).join("\n")
}

fn rules(folder: &Folder) -> Value {
    serde_json::from_str(&folder.read("Rules.json")).unwrap()
}

#[test]
fn check_holds_each_team_to_its_rule_set() {
    let folder = league().on_disk();
    let check = "check --format concise --select illegal-team";
    let clean = transcript(
        &folder,
        [check, &format!("{check} --ruleset cup"), &format!("{check} --ruleset trio"), "check --ruleset cap"],
    );
    let ogre = json!({"species": "ogre", "ability": "wrath", "item": "relic", "moves": ["doom"]});
    let broken =
        league().set("Teams/A.json", "/members/0", ogre).set("Teams/B.json", "", json!({"ruleset": "cap"}));
    insta::assert_snapshot!(clean + "\n" + &transcript(&broken.on_disk(), [check]));
}

#[test]
fn a_rule_set_is_checked() {
    let faults = |keys: Value| {
        let game = league().push("Rules.json", "/rulesets", json!({"id": "odd"})).set(
            "Rules.json",
            "/rulesets/2",
            keys,
        );
        game.faults().into_iter().map(|finding| finding.message).collect::<Vec<_>>().join("; ")
    };
    for (keys, message) in [
        (json!({}), ""),
        (json!({"id": "cup"}), "there is already a rule set id `cup`"),
        (json!({"bans": {"moves": ["dom"]}}), "unknown move `dom`"),
        (json!({"teamLimits": {"dazed": 1}}), "unknown status `dazed`"),
        (json!({"bans": {"moves": ["doom", "doom"]}}), "the move `doom` is banned twice"),
        (json!({"team": {"min": 3}}), "`team.min` is 3, which is above `team.max`, 2"),
        (json!({"level": {"max": 101}}), "`level.max` is 101, which is above `rules.level.max`, 100"),
        (json!({"level": {"max": 9, "default": 10}}), "`level.default` is 10, which is above `level.max`, 9"),
        (
            json!({"bans": {"species": ["hare", "toad", "ogre", "wren"]}}),
            "the rule set `odd` leaves 0 species, and a team needs 1",
        ),
    ] {
        assert_eq!(faults(keys), message);
    }
    let noted = Game::new().set("Teams/A.json", "", json!({"ruleset": "my own note"}));
    assert_eq!(noted.on_disk().run("simulate --teams A,B --count 2").code, 0);
}

#[test]
fn a_rule_set_shapes_random_teams_and_combines_with_bans_and_edits() {
    let folder = league().on_disk();
    let species = |options: &str| {
        let summary = folder.json(&format!("simulate --ai easy --count 60 {options}"));
        let of_a = items(&summary["monsters"]).iter().filter(|monster| monster["team"] == "a");
        let mut ids: Vec<_> = of_a.map(|monster| monster["species"].as_str().unwrap()).collect();
        ids.sort_unstable();
        ids.join(" ")
    };
    assert_eq!(species(""), "hare ogre toad wren");
    assert_eq!(species("--ruleset CUP"), "hare toad wren");
    assert_eq!(species("--ruleset cup --ban hare --set rules.rulesets.cup.bans.species+=toad"), "wren");
    folder.write("tiltyard.toml", "[studies]\nruleset = \"cup\"\n");
    assert_eq!([species(""), species("--ruleset none")], ["hare toad wren", "hare ogre toad wren"]);
    assert_eq!(folder.json("simulate --count 2")["conditions"]["ruleset"], "cup");

    assert_eq!(folder.run("battle --ruleset trio --log fight.json").code, 0);
    let log: Value = serde_json::from_str(&folder.read("fight.json")).unwrap();
    let levels: Vec<_> = items(&log["teams"][0]["members"]).iter().map(|member| &member["level"]).collect();
    assert_eq!(json!([levels, log["setup"]["ruleset"]]), json!([[20, 20, 20], "trio"]));
    assert_eq!(
        folder.json("exploit --ruleset trio --ai easy --generations 0 --count 2")["team"]["ruleset"],
        "trio"
    );
    let diff = "diff --ruleset cup --set rules.rulesets.cup.bans.species+=wren --ai easy --count 2";
    assert_eq!(folder.json(diff)["conditions"]["ruleset"], "cup");
}

#[test]
fn a_team_fights_only_under_rules_that_it_fits() {
    let folder = league().on_disk();
    let commands = [
        "simulate --teams Three",
        "simulate --teams Three --ruleset trio",
        "simulate --teams C --ruleset cup",
        "simulate --teams wren --ruleset cup",
        "simulate --ruleset cap",
    ];
    let said = commands.map(|command| {
        let ran = folder.run(&format!("{command} --count 2"));
        format!("$ {command}\nexit {}\n{}", ran.code, ran.stderr)
    });
    insta::assert_snapshot!(said.join("\n"));
    assert_eq!(items(&folder.json("matrix --ruleset cup --count 2")["ranking"]).len(), 2);
}

#[test]
fn a_test_runs_under_its_rule_set_and_a_log_keeps_it() {
    let scenario = |name: &str, ruleset: Option<&str>, expect: &str| json!({"name": name, "ruleset": ruleset, "A": {"species": "hare", "does": "poke"}, "B": ["toad", {"species": "wren", "statuses": "daze"}], "expect": expect});
    let written = json!({"members": [member("hare")]});
    let folder = league()
        .with_tests(json!({
            "scenarios": [scenario("limited", Some("cup"), "!hasStatus(B1, 'daze')"), scenario("free", None, "hasStatus(B1, 'daze')")],
            "expectations": [{"name": "short", "ruleset": "cup", "each": "monster", "ai": "first-usable", "draws": "<50%"}],
            "goldens": [{"name": "three", "ruleset": "trio", "teams": ["Three"], "count": 2}, {"name": "plain", "teams": [written, "B"], "count": 20}],
        }))
        .on_disk();
    let ran = folder.run("test --update");
    assert_eq!(ran.code, 0, "{}", ran.all());
    let codes = ["", "--ruleset cup --filter free", "--ruleset trio", "--ruleset cap"];
    assert_eq!(codes.map(|options| folder.run(&format!("test {options}")).code), [0, 1, 0, 2]);
    assert_eq!(folder.run("rename ruleset trio triple").code, 0);
    assert_eq!(folder.run("test").code, 0);

    let pair = "--teams hare:poke,toad:rest+toad:rest --set rules.team.active=2 --ai easy";
    assert_eq!(folder.run(&format!("battle --ruleset cup {pair} --log fight.json")).code, 0);
    assert_eq!(folder.run("replay fight.json --verify").code, 0);
    folder.replace("fight.json", "\"cup\"", "\"none\"");
    assert_eq!(folder.run("replay fight.json --verify").code, 1, "without the limit, both toads are dazed");
}

#[test]
fn show_and_calc_take_a_rule_set() {
    let folder = league().on_disk();
    insta::assert_snapshot!(transcript(
        &folder,
        [
            "show rulesets",
            "show team A",
            "show doom --ruleset cup",
            "show daze --ruleset cup",
            "show Three --ruleset cup",
            "show --ruleset cap"
        ]
    ));
    assert_eq!(folder.json("show hare --ruleset trio")["entries"][0]["level"], 20);
    assert_eq!(folder.json("calc --user hare --ruleset trio")["user"]["level"], 20);
    assert!(!folder.json("calc --user all --ruleset cup").to_string().contains("doom"));
}

#[test]
fn rule_sets_and_their_ids_follow_edits() {
    let folder = league().on_disk();
    folder.write("tiltyard.toml", "[studies]\nruleset = \"cup\"\n");
    let edit = |command: &str| {
        let ran = folder.run(command);
        assert_eq!(ran.code, 0, "{command}: {}", ran.all());
    };
    [
        "rename ruleset cup open",
        "rename move doom ruin",
        "rename status daze stun",
        "remove item relic --uses",
    ]
    .into_iter()
    .for_each(edit);
    let bans = json!({"species": ["ogre"], "moves": ["ruin"], "abilities": ["wrath"], "items": []});
    assert_eq!(rules(&folder)["rulesets"][0], json!({"id": "open", "bans": bans, "teamLimits": {"stun": 1}}));
    assert!(
        folder.read("Teams/A.json").contains("\"open\"") && folder.read("tiltyard.toml").contains("\"open\"")
    );
    assert!(folder.run("remove ruleset open --uses").stderr.contains("is the default rule set"));

    folder.write("tiltyard.toml", "[studies]\nruleset = \"opne\"\n");
    assert_eq!(folder.findings("--select unused-config"), ["unused-config warning 2"]);
    ["remove ruleset open --uses", "add ruleset duel --set team.max=1"].into_iter().for_each(edit);
    assert!(!folder.read("Teams/A.json").contains("ruleset"));
    assert_eq!(rules(&folder)["rulesets"][1]["team"], json!({"max": 1}));
}
