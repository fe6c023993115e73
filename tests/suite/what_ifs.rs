//! `--set`, inline teams, variants and files of match-ups.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::planted::planted;
use crate::support::{Folder, Game, Running, items, member, number};

/// The monsters that a battle starts with.
fn monsters(folder: &Folder, options: &str) -> Value {
    folder.json(&format!("battle {options}"))["events"][0]["monsters"].clone()
}

#[test]
fn an_edit_is_the_same_as_changing_the_file() {
    let base = || Game::new().with_bench("A", "toad").poke(json!({"accuracy": 70}));
    let hit = json!({"on": "hit", "effects": [{"type": "damage", "amount": 7}]});
    let cases = [
        ("moves.poke.power=user.level / 2", base().poke(json!({"power": "user.level / 2"}))),
        ("moves.poke.power+=15", base().poke(json!({"power": 25}))),
        ("Moves.Poke.accuracy=null", base().poke(json!({"accuracy": null}))),
        ("moves.poke.charge.turns=2", base().poke(json!({"charge": {"turns": 2}}))),
        (&format!("moves.poke.triggers+={hit}"), base().poke(json!({"triggers": [hit]}))),
        ("rules.critChance=.5", base().rules(json!({"critChance": 0.5}))),
        ("bakemons.toad.baseStats.spe=99", base().set("Bakemons.json", "/1/baseStats", json!({"spe": 99}))),
        (
            "teams.A.members[0].moves-=poke",
            base().set("Teams/A.json", "/members/0", json!({"moves": ["rest"]})),
        ),
        ("teams.a.hare.moves=rest", base().set("Teams/A.json", "/members/0", json!({"moves": ["rest"]}))),
        ("teams.A.members-=hare", base().set("Teams/A.json", "", json!({"members": [member("toad")]}))),
    ];
    let events = |folder: Folder, options: &str| {
        items(&folder.json(&format!("battle --teams A,B {options}"))["events"])[1..].to_vec()
    };
    for (edit, changed) in cases {
        let edited = events(base().on_disk(), &format!("--set '{edit}'"));
        assert_eq!(edited, events(changed.on_disk(), ""), "{edit}");
        assert_ne!(edited, events(base().on_disk(), ""), "{edit}");
    }
}

#[test]
fn an_edit_copes_with_any_layout_and_any_id() {
    let layouts = [
        "[{\"id\": \"a.b=\", \"category\": \"blow\"}, {\"id\": \"poke.x\", \"category\": \"blow\"}, POKE, REST]",
        "{\"moves\": [\r\n\tREST, // last\r\n\tPOKE,\r\n]}",
        "[REST, {\n  \"id\": \"poke\",\n  \"category\": \"blow\" // no power\n}]",
        "[REST, {\"id\": \"poke\", \"category\": \"blow\", /* é */ }]",
    ];
    for layout in layouts {
        let folder = Game::new().on_disk();
        let text = layout
            .replace("POKE", r#"{"id": "poke", "category": "blow", "power": null}"#)
            .replace("REST", r#"{"id": "rest", "category": "trick"}"#);
        folder.write("Moves.json", text);
        let edits = r#"--set moves.poke.power=100 --set 'moves+={"id": "x.y", "category": "blow"}' --set moves.x.y.pp=1 --set moves-=x.y"#;
        assert_eq!(
            folder.json(&format!("simulate --teams A,B --count 2 {edits}"))["turns"]["max"],
            1,
            "{layout}"
        );
    }
}

#[test]
fn a_bad_edit_names_the_step() {
    let folder = Game::new().with_bench("A", "hare").on_disk();
    let edits = [
        "move.poke.power=1",
        "moves.poke.powr=1",
        "moves.poke.power.x=1",
        "moves.poke.triggers.0.chance=1",
        "bakemons.hare.baseStats.speed=1",
        "teams.C.members=[]",
        "teams.A.hare.level=1",
        "teams.A.members.0.moves-=jab",
        "rules.damage+=1",
        "moves.poke.power=user.mite",
        "teams.A.members.0.level=500",
    ];
    assert_snapshot!(
        edits
            .map(|edit| format!(
                "$ {edit}\n{}",
                folder.run(&format!("simulate --teams A,B --set {edit}")).all()
            ))
            .join("\n")
    );
}

#[test]
fn a_team_can_be_written_inline() {
    let folder = planted()
        .rules(json!({"statPoints": {"total": 9}, "statFormulas": {"hp": "base + points"}}))
        .on_disk();
    let brief = |teams: &str| {
        let all = monsters(&folder, &format!("--teams {teams}"));
        let each = all.as_object().unwrap().iter().map(|(tag, monster)| {
            format!(
                "{tag} {} {} {} {} {}",
                monster["species"], monster["level"], monster["max_hp"], monster["item"], monster["moves"]
            )
        });
        each.collect::<Vec<_>>().join("; ").replace('"', "")
    };
    assert_eq!(
        brief("fern@lens:frond,poke"),
        "A1 fern 50 100 lens [frond,poke]; B1 fern 50 100 lens [frond,poke]"
    );
    assert_eq!(
        brief("fern:frond,hp=7,level=3+FLINT,titan:nova"),
        "A1 fern 3 107 null [frond]; A2 flint 50 100 null [poke,chip]; B1 titan 50 100 null [nova]"
    );
    for (teams, complaint) in [
        ("fern:nova,titan", "`fern` cannot learn `nova`"),
        ("titan,fern:poke,frund", "did you mean `frond`?"),
    ] {
        let ran = folder.run(&format!("simulate --teams {teams}"));
        assert!(ran.code == 1 && ran.stderr.contains(complaint), "{}", ran.all());
    }
}

#[test]
fn variants_are_compared_in_one_run() {
    let folder = Game::thirty_percent().on_disk();
    let variants = json!({"version": 1, "variants": [
        {"name": "sharp", "set": ["moves.poke.accuracy=80"]},
        {"name": "slow and sharp", "set": ["moves.poke.accuracy=80", "bakemons.hare.baseStats.spe=1"]},
    ]});
    folder.write("variants.json", variants.to_string());
    assert_snapshot!(folder.run("simulate --teams A,B --variants variants.json --count 400").all());
    let matrices = folder.json("matrix --variants variants.json --count 400 --out rows.csv");
    let best = |entry: &Value| format!("{}: {}", entry["variant"], entry["ranking"][0]["id"]);
    assert_eq!(
        items(&matrices["variants"]).iter().map(best).collect::<Vec<_>>(),
        [r#""base": "B""#, r#""sharp": "A""#, r#""slow and sharp": "B""#]
    );
    assert!(
        folder.read("rows.csv").starts_with("variant,entry,opponent,")
            && folder.read("rows.csv").lines().count() == 13
    );

    folder.write("variants.json", r#"{"variants": [{"name": "base", "set": ["power"]}]}"#);
    assert_snapshot!(folder.run("weigh --variants variants.json").all());
}

#[test]
fn each_match_up_of_a_file_has_its_own_dice() {
    let folder = Game::thirty_percent().on_disk();
    folder.write("plans/guest.json", folder.read("Teams/A.json"));
    let scores = |matchups: Value| {
        folder.write("plans/list.json", json!({"matchups": matchups}).to_string());
        items(&folder.json("simulate --matchups plans/list.json --count 2000")["points"]).to_vec()
    };
    let (one, other) =
        (json!({"name": "one", "teams": ["A", "B"]}), json!({"teams": ["guest.json", "B"], "ai": "easy"}));
    let (both, reordered) = (scores(json!([one, other])), scores(json!([other, one])));
    assert!(
        both[0] == reordered[1]
            && both[0]["score"] != both[1]["score"]
            && (number(&both[1]["score"]) - 0.3).abs() < 0.05
    );
    assert_eq!(
        folder.json(&format!("simulate --teams A,B --count 2000 --seed {}", both[0]["conditions"]["seed"]))["wins"],
        both[0]["wins"]
    );
}
