//! Teams in the text form that Showdown exports: reading, printing and editing them.

use insta::assert_snapshot;
use serde_json::{Value, json};
use tiltyard::Setup;
use tiltyard_battle::TeamId;
use tiltyard_compile::Input;
use tiltyard_compile::catalog::Catalog;
use tiltyard_compile::dialect::team_text::{Names, heading};
use tiltyard_game::vocabulary::Kind;
use tiltyard_study::teams::{TeamSpec, team_file};
use tiltyard_study::{Matchup, MatchupSpec, Version};
use tiltyard_syntax::source::Content;

use crate::shipped::{BBP, BOOKS, CAST, GAMES, GEN1};
use crate::support::{Folder, Game, Running, items};

const PASTED: &str = "\
Émile (March Hare) (M) @ Lucky Foot
Trait: Jumpy
Level: 40
Shiny: Yes
EVs: 4 HP / 252 SpA / 6 Spe
Jolly Nature
IVs: 0 Atk
- Sharp Poke
~ rest

Toad
Ability: No Ability
- Rest [Fire]
";

fn game() -> Game {
    let named = json!({"name": "March Hare", "abilities": ["jumpy"]});
    Game::new()
        .rules(json!({"statPoints": {"total": 12}}))
        .poke(json!({"name": "Sharp Poke"}))
        .push("Abilities.json", "", json!({"id": "jumpy"}))
        .push("Items.json", "", json!({"id": "foot", "name": "Lucky Foot"}))
        .set("Bakemons.json", "/0", named)
        .set("Teams/A.json", "/members/0", json!({"ability": "jumpy"}))
}

fn with_text(text: &str) -> Folder {
    let folder = game().on_disk();
    folder.write("Teams/T.txt", text);
    folder
}

fn input_of(files: impl IntoIterator<Item = (String, String)>) -> Input {
    Input::of(files.into_iter().map(|(name, text)| (name, Content::Text(text))).collect(), None)
}

fn members_in(game: &Game, text: &str) -> Value {
    let input = input_of(game.texts().into_iter().chain([("Teams/T.txt".into(), text.into())]));
    Catalog::new(&input).get(Kind::Team, "T")["members"].clone()
}

/// Each finding in a text file, as its rule and line.
fn findings(folder: &Folder) -> Vec<String> {
    let report = folder.run("check --format json").json();
    let own =
        items(&report["diagnostics"]).iter().filter(|own| own["file"].as_str().unwrap().ends_with(".txt"));
    own.map(|own| format!("{} {}", own["rule"].as_str().unwrap(), own["line"])).collect()
}

fn succeeds(folder: &Folder, arguments: &str) -> String {
    let ran = folder.run(arguments);
    assert_eq!(ran.code, 0, "{arguments}: {}", ran.all());
    ran.stdout
}

#[test]
fn a_pasted_team_is_read_however_its_lines_end() {
    let wanted = json!([
        {"species": "hare", "nickname": "Émile", "item": "foot", "ability": "jumpy", "level": 40,
            "points": {"hp": 4, "spe": 6}, "moves": ["poke", "rest"]},
        {"species": "toad", "level": 50, "moves": ["rest"]}
    ]);
    for end in ["\n", "  \r\n", "\r", "\r\r\n", "\n\n", "\u{a0}\n\t"] {
        assert_eq!(members_in(&game(), &PASTED.replace('\n', end)), wanted, "{end:?}");
    }
    assert_eq!(members_in(&game(), &PASTED.replace("\n\n", "\n")), wanted);
    assert_eq!(members_in(&game(), &format!("=== [any] Box/Mine ===\n\n{PASTED}")), wanted);
    let notes = [1, 4, 5, 6, 7, 13].map(|line| format!("ignored-text {line}"));
    assert_eq!(findings(&with_text(PASTED)), notes);
}

#[test]
fn names_match_in_any_case_accents_and_punctuation() {
    for (name, typed) in [
        ("Mr. Hop", "mr hop"),
        ("Hop’d", "HOP'D"),
        ("Hop-F", "Hop♀"),
        ("Hop♀", "Hop (F)"),
        ("Lièvre", "Lievre"),
        ("Lievre", "Lie\u{300}vre"),
        ("Kind: None", "Kind: None"),
        ("Hop (Wet)", "Al (Hop (Wet)) (F)"),
        ("🐇", "🐇"),
        ("Anything", "HARE"),
    ] {
        let game = Game::new().set("Bakemons.json", "/0", json!({"name": name}));
        assert_eq!(members_in(&game, &format!("{typed}\n- Poke"))[0]["species"], "hare", "{typed}");
    }
}

#[test]
fn each_mistake_is_one_error_at_its_line_and_most_have_a_fix() {
    for (right, wrong, finding, is_fixed) in [
        ("March Hare", "Marsh Hare", "unknown-id 1", true),
        ("Lucky Foot", "Lucky Fot", "unknown-id 1", true),
        ("Sharp Poke", "Shrap Poke", "unknown-id 8", true),
        ("Jumpy", "Grumpier", "unknown-id 2", false),
        ("Level:", "Levle:", "team-syntax 3", true),
        ("- Sharp Poke", "Sharp Poke", "team-syntax 8", true),
        ("6 Spe", "6 Mihgt", "unknown-id 5", false),
        ("Level: 40", "Level: high", "team-syntax 3", false),
        ("Shiny: Yes", "Level: 41", "repeated-key 4", false),
        ("Level: 40", "Level: 101", "illegal-team 3", false),
        ("6 Spe", "13 Spe", "illegal-team 5", false),
        ("~ rest", "- poke", "illegal-team 9", false),
        ("- Sharp Poke\n~ rest\n", "", "illegal-team 1", false),
    ] {
        let folder = with_text(&PASTED.replace(right, wrong));
        let errors: Vec<_> =
            findings(&folder).into_iter().filter(|own| !own.starts_with("ignored")).collect();
        assert_eq!(errors, [finding], "{wrong}");
        assert_eq!(folder.run("check").code, 1);
        assert_eq!(folder.run("battle --teams T,B").code, 1);
        folder.run("check --fix --unsafe-fixes");
        assert!(!is_fixed || folder.read("Teams/T.txt") == PASTED, "{wrong}");
    }
    let folder = with_text("Toad @ Lucky Fot\nBold Nature\n- Rest\n");
    succeeds(&folder, "battle --teams A,B");
    assert_snapshot!(folder.run("check").all());
}

#[test]
fn a_file_from_anywhere_fights_like_its_json() {
    let folder = with_text(PASTED);
    let as_json = json!({"members": members_in(&game(), PASTED)}).to_string();
    folder.write("paste", PASTED);
    folder.write("json.txt", as_json);
    let [saved, outside, plain] = ["T", "paste", "json.txt"]
        .map(|team| folder.json(&format!("simulate --teams {team},A --count 20"))["turns"].take());
    assert!(saved == outside && saved == plain);
    folder.write("empty.txt", "");
    folder.write("two.txt", "=== X ===\nToad\n- Rest\n=== Y ===\nToad\n- Poke\n");
    for (file, words) in [("empty.txt", "0 members"), ("two.txt", "holds 2 teams"), ("lost.txt", "lost.txt")]
    {
        let ran = folder.run(&format!("battle --teams {file},A"));
        assert!(ran.code != 0 && ran.stderr.contains(words), "{}", ran.all());
    }
}

#[test]
fn notes_beside_the_teams_break_nothing() {
    let latin: &[u8] = b"Caf\xe9 notes\n";
    for notes in [
        b"".as_slice(),
        latin,
        b"Ideas\n- A is too fast\n- try Rest\n",
        b"Toad\n- too slow, give it more speed\n",
        b"=== Notes ===\n\nLevel: keep it at 50\nWe test these weekly.\n",
        b"Write a team so:\n\nToad\n- Rest\n\nThen run the checker.\nAsk if it fails.\n",
        b"{\"members\": 3}",
    ] {
        let folder = game().on_disk();
        folder.write("Teams/A.txt", notes);
        assert_eq!(findings(&folder), ["ignored-text 1"]);
        succeeds(&folder, "rename move rest nap");
        succeeds(&folder, "remove team A");
        assert_eq!(folder.files()["Teams/A.txt"], notes);
    }
}

#[test]
fn a_backup_gives_a_team_for_each_heading() {
    let backup = "=== [x] Box/Calm ===\n\nToad\n- Rest\n\n=== [x] Broken ===\n\nToad\n- Pok\n\n=== a ===\n\nToad\n- Poke\n";
    let folder = with_text(backup);
    assert_eq!(findings(&folder), ["unknown-id 9", "shadowed-team 11"]);
    succeeds(&folder, "battle --teams Calm,A");
    assert_eq!(folder.run("battle --teams Broken,A").code, 1);
    succeeds(&folder, "rename team Calm Still");
    succeeds(&folder, "set teams.Still.members.toad.level=7");
    assert_eq!(
        folder.read("Teams/T.txt"),
        backup.replace("Calm ===\n\nToad\n", "Still ===\n\nToad\nLevel: 7\n")
    );
    assert!(folder.run("remove team Still").stderr.contains("one of several teams in Teams/T.txt"));
}

#[test]
fn edits_change_only_the_lines_that_they_must() {
    for (command, old, new) in [
        ("rename move poke jab", "", ""),
        ("rename item foot paw", "", ""),
        ("rename monster toad frog", "Toad", "frog"),
        ("rename ability jumpy calm", "Trait: Jumpy", "Ability: calm"),
        ("set teams.T.members.hare.level=41", "Level: 40", "Level: 41"),
        ("set teams.T.members.hare.nickname=null", "Émile (March Hare)", "March Hare"),
        ("set teams.T.members.toad.moves+=poke", "[Fire]\n", "[Fire]\n- Sharp Poke\n"),
        ("set teams.T.members-=toad", "\nToad\nAbility: No Ability\n- Rest [Fire]\n", ""),
        ("remove item foot --uses", " @ Lucky Foot", ""),
        ("remove move poke --uses", "- Sharp Poke\n", ""),
    ] {
        let as_saved = |text: &str| text.replace('\n', "  \r\n").replace("\n  \r\n", "\n\r\n");
        let folder = with_text(&as_saved(PASTED));
        succeeds(&folder, command);
        assert_eq!(folder.read("Teams/T.txt"), as_saved(&PASTED.replacen(old, new, 1)), "{command}");
    }
    let folder = with_text("Toad\n- Rest\n");
    assert!(folder.run("remove move rest").stderr.contains("Teams/T.txt:2"));
    let refused = folder.run("set 'teams.T.members.toad.nickname=- x'");
    assert!(refused.code != 0 && refused.stderr.contains("Teams/T.txt is text"), "{}", refused.all());
    assert!(folder.run("set teams.T.members.toad.moves=xyzzy").stderr.contains("pass for notes"));
    succeeds(&folder, "remove move rest --uses");
    succeeds(&folder, "rename team T U");
    assert_eq!(folder.read("Teams/U.txt"), "Toad\n- Sharp Poke\n");
    succeeds(&folder, "remove team U");
    assert!(!folder.files().keys().any(|name| name.ends_with(".txt")));
}

#[test]
fn the_format_in_a_heading_is_a_rule_set() {
    let cup = json!({"id": "cup", "level": {"min": 5, "max": 5, "default": 5}});
    let folder = game().rules(json!({"rulesets": [cup]})).on_disk();
    folder.write("Teams/T.txt", "=== [CUP] T ===\nToad\nLevel: 6\n- Rest\n");
    assert_eq!(findings(&folder), ["illegal-team 3"]);
    folder.replace("Teams/T.txt", "Level: 6\n", "");
    assert_eq!(
        succeeds(&folder, "show team T --format showdown"),
        "=== [cup] T ===\n\ntoad\nLevel: 5\n- rest\n"
    );
    succeeds(&folder, "rename ruleset cup low");
    succeeds(&folder, "set teams.T.members.toad.moves+=poke");
    assert_eq!(folder.read("Teams/T.txt"), "=== [low] T ===\nToad\n- Rest\n- Sharp Poke\n");
}

#[test]
fn an_edition_may_come_before_the_rule_set() {
    let folder =
        game().rules(json!({"rulesets": [{"id": "cup"}, {"id": "low"}, {"id": "set2low"}]})).on_disk();
    let printed_heading = |format: &str| {
        folder.write("Teams/T.txt", format!("=== [{format}] T ===\nToad\n- Rest\n"));
        succeeds(&folder, "show team T --format showdown").lines().next().unwrap().to_string()
    };
    assert_eq!(printed_heading("set2low"), "=== [set2low] T ===");
    assert!(!printed_heading("gen1teacup").contains("[cup]"));
    assert_eq!(printed_heading("gen12cup"), "=== [cup] T ===");
    succeeds(&folder, "set teams.T.members.0.level=7");
    assert!(folder.read("Teams/T.txt").starts_with("=== [gen12cup] T ===\n"));
}

#[test]
fn house_rules_apply_to_it() {
    let folder = with_text(PASTED);
    folder.write("named.json", r#"{"required": ["nickname"]}"#);
    folder.write(
        "tiltyard.toml",
        "[[house-rules]]\nfiles = \"Teams/*.txt\"\nschema = \"named.json\"\neach-entry = true\n",
    );
    assert!(findings(&folder).contains(&"house-rule 11".into()), "{}", folder.run("check").all());
}

#[test]
fn exploit_prints_and_saves_its_team_but_replaces_no_other() {
    let folder = with_text(PASTED);
    folder.write("../mine.txt", PASTED);
    let exploit = "exploit --against T --generations 0 --count 2 --ai easy";
    for taken in ["Teams/T.txt", "Teams/T.json", "Teams/a.txt", "../mine.txt"] {
        assert!(folder.run(&format!("{exploit} --out {taken}")).stderr.contains("cannot write"), "{taken}");
    }
    folder.write("../found.txt", heading("Exploit", None) + PASTED);
    let printed =
        succeeds(&folder, &format!("{exploit} --format showdown --out Teams/Found.txt --out ../found.txt"));
    assert_eq!(heading("Exploit", None) + &succeeds(&folder, "show team Found --format showdown"), printed);
    assert_eq!(folder.read("../found.txt"), folder.read("Teams/Found.txt"));
    assert_eq!(folder.run("matrix --format showdown").code, 2);
}

#[test]
fn a_nickname_that_text_cannot_hold_is_named() {
    let folder = Game::new().set("Teams/B.json", "/members/0", json!({"nickname": "- x"})).on_disk();
    let ran = folder.run("show team B --format showdown");
    assert!(
        ran.stdout.starts_with("toad\n") && ran.stderr.contains("the `nickname` of member 1"),
        "{}",
        ran.all()
    );
}

#[test]
fn another_dialects_monster_need_only_be_named_and_convert_keeps_it() {
    let folder = Folder::copy_of(CAST);
    let species = folder.json("show monsters")["entries"][0]["name"].take();
    folder.write("Teams/Lone.txt", species.as_str().unwrap().to_uppercase());
    folder.write("Teams/README.txt", "Our teams.\n");
    let printed = succeeds(&folder, "show team Lone --format showdown");
    assert!(printed.contains("\n- "), "{printed}");
    succeeds(&folder, &format!("rename monster {species} Zed"));
    // Its id has changed, and its name has not.
    assert_eq!(folder.read("Teams/Lone.txt"), species.as_str().unwrap().to_uppercase());
    let printed = succeeds(&folder, "show team Lone --format showdown");
    succeeds(&folder, "convert . ../native");
    assert_eq!(succeeds(&folder, "show team Lone --format showdown --setup ../native"), printed);
    assert_eq!(folder.read("../native/Teams/README.txt"), "Our teams.\n");
}

#[test]
fn saved_and_random_teams_of_every_shipped_game_read_back_as_they_were_printed() {
    const NICKNAMES: [&str; 6] = ["Al", "Zoë 2", "(x)", "a@b", "Al (M)", "Level 5"];
    for path in GAMES.into_iter().chain([CAST, BBP, BOOKS, GEN1]) {
        let mut input = tiltyard_project::files::Finder::default().read_setup(path.as_ref()).unwrap();
        let version = Version::new(input.clone(), &[]).unwrap();
        let spec =
            MatchupSpec { teams: [TeamSpec::Random, TeamSpec::Random], seed: 5, ..MatchupSpec::default() };
        let (matchup, game) = (Matchup::new(&version, &spec).unwrap(), version.game().unwrap());
        let mut teams: Vec<_> = version.valid_teams().map(|(_, team)| team_file(game, "", team)).collect();
        for pair in 0..60 {
            let mut team = team_file(game, "", &matchup.team(TeamId::A, 2 * pair));
            team["members"][0]["nickname"] = NICKNAMES[pair as usize % NICKNAMES.len()].into();
            teams.push(team);
        }
        let (names, mut backup) = (Names::of(&input), String::new());
        for (at, team) in teams.iter().enumerate() {
            let printed = names.print(team);
            assert!(printed.lost.is_empty(), "{path}: {printed:?}");
            backup += &(heading(&format!("Copy {at}"), None) + &printed.text);
        }
        input.files.push(("Teams/Backup.txt".into(), Content::Text(backup)));
        let read = Version::new(input, &[]).unwrap();
        let copies = read.valid_teams().filter(|(name, _)| name.starts_with("Copy "));
        let copies: Vec<_> = copies.map(|(_, team)| team_file(read.game().unwrap(), "", team)).collect();
        assert_eq!(copies, teams, "{path}");
    }
}

#[test]
fn the_library_takes_it_from_memory() {
    let setup = Setup::from_files(game().texts().into_iter().chain([("Teams/T.txt".into(), PASTED.into())]));
    assert_eq!(setup.teams().collect::<Vec<_>>(), ["A", "B", "T"]);
}
