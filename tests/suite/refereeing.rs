//! Orders for a round, and battles that go on from their logs.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::shipped::BBP;
use crate::support::{Folder, Game, Ran, Running, items};

const FIRST_ROUND: &str =
    "battle --teams Hearth,Quarry --seed 7 --script Orders/round1.json --log match.json";
const SECOND_ROUND: &str = "battle --continue match.json --script Orders/round2.json --log match.json";

/// Plays a round in which A1 has these orders, and the others chill.
fn round_with(folder: &Folder, orders: Value) -> Ran {
    let idle = ["A2", "B1", "B2"].map(|tag| json!({"monster": tag, "does": ["chill", "chill", "chill"]}));
    let orders: Vec<_> = idle.into_iter().chain([orders]).collect();
    folder.write("Orders/round1.json", json!({"orders": orders}).to_string());
    folder.run(FIRST_ROUND)
}

fn moves_of_a1(ran: &Ran) -> Vec<&str> {
    ran.stdout.lines().filter_map(|line| line.trim().strip_prefix("Cindrake uses ")).collect()
}

#[test]
fn a_round_is_worked_out_and_continued() {
    let folder = Folder::copy_of(BBP);
    assert_snapshot!("first_round", folder.run(FIRST_ROUND).all());
    let second = folder.run(SECOND_ROUND);
    assert!(second.code == 0 && second.stdout.contains("Round 2") && !second.stdout.contains("Round 1"));
    assert_eq!(folder.run("replay --verify match.json").code, 0);
    assert!(folder.run("replay match.json").stdout.contains("Round 1"));
    assert!(folder.run("battle --continue match.json").stdout.contains(" wins in "));
}

#[test]
fn a_new_battle_does_not_replace_a_match_that_is_under_way() {
    let drawn = FIRST_ROUND.replace("--seed 7 ", "");
    for rounds in [&[FIRST_ROUND, FIRST_ROUND, SECOND_ROUND][..], &[&drawn]] {
        let folder = Folder::copy_of(BBP);
        rounds.iter().for_each(|round| assert_eq!(folder.run(round).code, 0, "{round}"));
        let (saved, again) = (folder.read("match.json"), folder.run(FIRST_ROUND));
        assert!(again.code == 2 && again.stderr.contains("under way"), "{}", again.all());
        assert_eq!(folder.read("match.json"), saved);
    }
}

#[test]
fn a_changed_setup_does_not_rewrite_the_past() {
    let folder = Folder::copy_of(BBP);
    folder.run(FIRST_ROUND);
    let saved = folder.read("match.json");
    assert_eq!(folder.run("set moves.gust_cut.power=30").code, 0);
    assert_snapshot!(folder.run(SECOND_ROUND).all());
    assert_eq!(folder.read("match.json"), saved);
}

#[test]
fn a_substitution_is_made_while_its_formula_holds() {
    let orders = json!({
        "monster": "A1", "does": vec![json!({"move": "ember_fist", "target": "B1"}); 3],
        "substitutions": [{"if": "action == 2", "then": "kindle_sky"}]
    });
    let ran = round_with(&Folder::copy_of(BBP), orders);
    assert_eq!(moves_of_a1(&ran), ["Ember Fist.", "Kindle Sky.", "Ember Fist."]);
}

#[test]
fn a_pair_that_makes_no_combo_is_used_one_by_one() {
    let orders = json!({"monster": "A1", "does": [{"of": ["brace", "ember_fist"], "target": "B1"}, "chill", "kindle_sky"]});
    let ran = round_with(&Folder::copy_of(BBP), orders);
    assert_eq!(moves_of_a1(&ran), ["Brace.", "Ember Fist.", "Kindle Sky."], "{}", ran.all());
}

#[test]
fn an_illegal_order_saves_nothing() {
    let folder = Folder::copy_of(BBP);
    let z_move = json!({"move": "z_strike", "of": ["ember_fist"], "target": "B1"});
    let ran = round_with(&folder, json!({"monster": "A1", "does": [z_move, "chill", z_move]}));
    assert_eq!(ran.code, 1);
    assert_snapshot!(ran.stderr);
    assert!(!folder.names().contains(&"match.json".into()));
}

/// Plays a script's round on BBP, between teams that are written inline.
pub fn round(folder: &Folder, teams: &str, script: Value) -> Ran {
    folder.write("orders.json", script.to_string());
    folder.run(&format!("battle --teams {teams} --seed 7 --script orders.json --log match.json"))
}

/// Orders from each monster's choices.
pub fn orders(choices: Value) -> Value {
    let each = choices.as_object().unwrap().iter();
    json!({"orders": each.map(|(monster, does)| json!({"monster": monster, "does": does})).collect::<Vec<_>>()})
}

pub const RESTS: [&str; 3] = ["chill"; 3];

/// The lines that say which moves a monster uses.
fn uses<'a>(ran: &'a Ran, name: &str) -> Vec<&'a str> {
    assert_eq!(ran.code, 0, "{}", ran.all());
    ran.stdout.lines().filter_map(|line| line.trim().strip_prefix(name)?.strip_prefix(" uses ")).collect()
}

pub fn errors(ran: &Ran) -> String {
    assert_eq!(ran.code, 1, "{}", ran.all());
    ran.stderr.lines().filter(|line| line.starts_with("error[")).collect::<Vec<_>>().join("\n")
}

#[test]
fn names_give_the_same_round_as_ids_and_tags() {
    let folder = Folder::copy_of(BBP);
    let teams = "cindrake@fire_crystal:ember_fist,flare_gout,tuffet+brinehog";
    let by_id = json!({
        "A1": [{"of": ["ember_fist", "flare_gout"], "target": "B2"}, "chill", {"move": "z_strike", "of": ["ember_fist"], "target": "B1"}],
        "B1": RESTS, "B2": RESTS
    });
    let by_name = json!({
        "CINDRAKE": [{"move": "ember-fist + FlareGout", "target": "brinehog"}, "Cooldown (Chill)", {"move": "Z-Strike (Ember Fist)", "target": "Tuffet!"}],
        "tuffet": ["Chill", "CHILL", "chill."], "b2": RESTS
    });
    let [wanted, got] = [by_id, by_name].map(|choices| round(&folder, teams, orders(choices)));
    assert_eq!(uses(&wanted, "Cindrake"), ["Combo (Ember Fist + Flare Gout).", "Z-Strike (Ember Fist)."]);
    assert_eq!(got.all(), wanted.all());
}

#[test]
fn a_replacement_is_found_on_its_own_team() {
    let folder = Folder::copy_of(BBP);
    let teams = "tuffet+brinehog,tuffet --set rules.team.active=1";
    round(&folder, teams, orders(json!({"A1": RESTS, "B1": RESTS})));
    let second = json!([{"monster": "Brinehog", "replaces": "Tuffet", "does": RESTS}, {"monster": "B1", "does": RESTS}]);
    folder.write("orders.json", json!({"orders": second}).to_string());
    assert_eq!(uses(&folder.run("battle --continue match.json --script orders.json"), "Brinehog").len(), 3);
}

#[test]
fn an_illegal_order_says_why() {
    let folder = Folder::copy_of(BBP);
    let teams = "duskwyrm:jeer,swipe+tuffet:thump,brace+seerlet,tuffet:thump,whet+cairnox";
    let cases = [
        ("B1", json!(["chill", "whet", "chill"])),
        ("B1", json!(["Thumb"])),
        ("B1", json!(["Ember Fist"])),
        ("B1", json!(["Thump"])),
        ("B1", json!([{"move": "Thump", "target": "Tuffet"}])),
        ("B1", json!([{"move": "Thump", "target": "Duskworm"}])),
        ("B1", json!([{"move": "Thump", "target": "B7"}])),
        ("B1", json!([{"move": "Thump", "target": "Seerlet"}])),
        ("B1", json!([{"move": "Thump", "target": "B1"}])),
        ("B1", json!([{"move": "Thump", "target": ["A1", "A2"]}])),
        ("B1", json!([{"move": "Z-Strike (Thump)", "target": "A1"}])),
        ("B1", json!(["Z-Strike"])),
        ("A2", json!(["Brace", "Brace"])),
        ("A2", json!([{"switch": "Seerlet"}])),
        ("Cairnox", json!(RESTS)),
    ];
    assert_snapshot!(
        cases
            .map(|(monster, does)| {
                let jeer = json!({"move": "jeer", "target": "B1"});
                let mut choices =
                    json!({"A1": [jeer, "chill", "chill"], "A2": RESTS, "B1": RESTS, "B2": RESTS});
                choices[monster] = does;
                errors(&round(&folder, teams, orders(choices)))
            })
            .join("\n")
    );
}

#[test]
fn a_cost_and_a_cooldown_are_named_too() {
    let with_mana =
        json!({"round": {"actions": 2}, "cooldowns": true, "resources": [{"id": "mana", "max": 5}]});
    let why = [json!({"cost": {"mana": 4}}), json!({"cooldown": 2})].map(|keys| {
        let folder = Game::new().rules(with_mana.clone()).poke(keys).on_disk();
        errors(&round(&folder, "A,B", orders(json!({"A1": ["poke", "poke"], "B1": ["rest", "rest"]}))))
    });
    assert!(why[0].ends_with("costs 4 mana, with only 1 left"), "{why:?}");
    assert!(why[1].ends_with("is on cooldown for 2 turns"), "{why:?}");
}

#[test]
fn a_lost_action_costs_nothing_and_is_replayed() {
    let (folder, teams) = (Folder::copy_of(BBP), "duskwyrm:jeer,tuffet:thump,whet");
    let with =
        |second: Value| orders(json!({"A1": ["jeer", "chill", "chill"], "B1": ["thump", second, "thump"]}));
    let ruled = round(&folder, teams, with(json!({"pass": true})));
    assert_eq!(uses(&ruled, "Tuffet"), ["Thump.", "Thump."]);
    assert!(ruled.stdout.contains("Tuffet spends 5 Energy (90/100)."), "{}", ruled.stdout);
    assert_eq!(folder.run("replay --verify match.json").code, 0);

    let mut script = with(json!("whet"));
    script["passIfIllegal"] = true.into();
    let automatic = round(&folder, teams, script);
    assert_eq!(automatic.stdout, ruled.stdout);
    assert!(automatic.stderr.contains("B1 Tuffet loses its action: Whet is blocked by Taunted"));
}

#[test]
fn a_plain_script_still_cannot_pass() {
    let folder = Game::new().on_disk();
    folder.write("script.json", json!({"A": [{"pass": true}], "B": []}).to_string());
    assert!(errors(&folder.run("battle --teams A,B --script script.json")).ends_with("has a move to use"));
}

#[test]
fn named_targets_are_struck_and_replayed() {
    let folder = Folder::copy_of(BBP);
    let teams = "cindrake:heat_haze,tuffet+brinehog+rimefox+pugilope --set rules.team.max=4 --set rules.team.active=4";
    let with = |targets: Value| {
        let does = vec![json!({"move": "heat_haze", "target": targets}); 3];
        round(&folder, teams, orders(json!({"A1": does, "B1": RESTS, "B2": RESTS, "B3": RESTS, "B4": RESTS})))
    };
    assert_eq!(with(json!(["Tuffet", "B3", "B4"])).code, 0);
    let events = folder.json("replay match.json")["events"].take();
    let struck = items(&events).iter().filter(|event| event["event"] == "damage" || event["event"] == "miss");
    assert_eq!(struck.map(|event| &event["monster"]).collect::<Vec<_>>(), ["B1", "B3", "B4"].repeat(3));
    assert_eq!(folder.run("replay --verify match.json").code, 0);
    assert!(errors(&with(json!(["B1", "B2", "B3", "B4"]))).ends_with("takes at most 3 targets"));
    assert!(errors(&with(json!(["B1", "Tuffet"]))).ends_with("is named twice"));
}

#[test]
fn a_fainted_target_gives_way_to_the_next() {
    let folder = Folder::copy_of(BBP);
    let thump = json!({"move": "thump", "target": "Brinehog"});
    let mut script = orders(json!({"A1": [thump, thump, "chill"], "B1": RESTS, "B2": RESTS}));
    script["overrides"] = json!([{"monster": "B1", "hp": 1}]);
    let ran = round(&folder, "tuffet:thump,brinehog+mossling", script);
    assert!(
        ran.stdout.contains("Mossling loses") && ran.stderr.contains("`move thump, target B2`"),
        "{}",
        ran.all()
    );
}

#[test]
fn a_substitution_can_wait_for_an_order() {
    let folder = Folder::copy_of(BBP);
    let hers = |ordered: Value| {
        let script = json!({"orders": [
            {"monster": "A1", "does": RESTS, "substitutions": [{"ordered": ordered, "then": "Whet"}]},
            {"monster": "B1", "does": ["Glimmer", "Frost Ray + Glimmer", "Glimmer"]}
        ]});
        uses(&round(&folder, "tuffet:whet,rimefox:glimmer,frost_ray", script), "Tuffet").join(" ")
    };
    // In the third action the order is lost to a cooldown.
    assert_eq!(hers(json!({"move": "Glimmer"})), "Whet. Whet. Chill.");
    assert_eq!(hers(json!({"monster": "Rimefox", "move": ["Combo", "Brace"]})), "Chill. Whet. Chill.");
    assert_eq!(hers(json!({"where": "move.type == 'fairy'", "target": "Tuffet"})), "Whet. Chill. Chill.");
    assert_eq!(hers(json!({"target": "Rimefox"})), "Chill. Chill. Chill.");
}

#[test]
fn it_sees_a_substitution_on_the_state_and_none_on_an_order() {
    let script = json!({"orders": [
        {"monster": "A1", "does": ["Thump", "Thump", "Thump"], "substitutions": [{"ordered": {"move": "Brace"}, "then": "Whet"}]},
        {"monster": "B1", "does": RESTS, "substitutions": [
            {"if": "action == 1", "then": "Brace"},
            {"if": "action == 3", "ordered": {"move": "Thump"}, "then": "Brace"}
        ]}
    ]});
    let ran = round(&Folder::copy_of(BBP), "tuffet:thump,whet,rimefox:brace", script);
    assert_eq!(uses(&ran, "Tuffet"), ["Whet.", "Thump.", "Thump."]);
    assert_eq!(uses(&ran, "Rimefox"), ["Brace.", "Chill.", "Brace."]);
}

#[test]
fn a_match_of_release_0_2_goes_on_with_the_same_dice() {
    let folder = Folder::copy_of("testdata/logs");
    assert_eq!(folder.run("replay --verify version-1-paused.json").code, 0);
    let second = folder.json("battle --continue version-1-paused.json --script orders.json --log next.json");
    let monsters = &items(&second["events"]).last().unwrap()["state"]["monsters"];
    // As that release goes on.
    assert_eq!([&monsters["A1"]["hp"], &monsters["B1"]["hp"]], [85, 69]);
    assert_eq!(folder.run("replay --verify next.json").code, 0);
}

#[test]
fn calc_shows_a_combo_and_a_capture() {
    let folder = Folder::copy_of(BBP);
    let asked = [
        "calc --user Hearth.1 --target Quarry.2 --move ember_fist+flare_gout",
        "calc --user cindrake --target tuffet+mossling --given target.hp=40,target.status.sleep --formula 'capture(30)'",
    ];
    assert_snapshot!(asked.map(|command| folder.run(command).all()).join("\n"));
}

#[test]
fn a_person_can_order_a_combo() {
    let ran = Folder::copy_of(BBP)
        .run_with_input("play --teams Hearth,Quarry", "ember_fist+flare_gout\n1\nchill\n");
    assert!(ran.stdout.contains("(Ember Fist + Flare Gout)."), "{}", ran.all());
}
