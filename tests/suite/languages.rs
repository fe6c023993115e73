//! Vietnamese, and the files of messages.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::Entry;
use insta::assert_snapshot;
use tiltyard::request::Language;
use tiltyard_author::templates::QUESTIONS;
use tiltyard_game::vocabulary::{EffectKind, Event, Kind, MoveTarget, StatusKind, Word};

use crate::support::{Folder, command, run};

fn files_under(folder: &str, ending: &str) -> Vec<String> {
    let paths = ignore::Walk::new(folder).map(|entry| entry.unwrap().into_path());
    paths
        .filter(|path| path.extension().is_some_and(|own| own == ending))
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect()
}

/// Each id with its variables.
fn messages(language: Language) -> BTreeMap<String, BTreeSet<String>> {
    let (text, mut all) =
        (files_under(&format!("crates/words/messages/{}", language.code()), "ftl").concat(), BTreeMap::new());
    for entry in fluent_syntax::parser::parse(&*text).unwrap().body {
        let Entry::Message(message) = entry else { continue };
        let tree = format!("{message:?}");
        let variables = tree.split("VariableReference { id: Identifier { name: \"").skip(1);
        let variables = variables.map(|rest| rest.split('"').next().unwrap().to_string()).collect();
        assert!(
            all.insert(message.id.name.to_string(), variables).is_none(),
            "{} stands twice",
            message.id.name
        );
    }
    all
}

#[test]
fn no_message_is_missing_or_unused() {
    let [english, vietnamese] = Language::ALL.map(messages);
    for (id, variables) in &english {
        assert!(
            vietnamese.get(id).is_some_and(|own| own.is_subset(variables)),
            "{id} is missing, or has other variables"
        );
    }
    let code = [files_under("src", "rs"), files_under("crates", "rs")].concat().concat();
    let named = code.split('"').filter(|text| {
        ["bench-", "battle-", "entry-", "dialect-", "room-"].iter().any(|start| text.starts_with(start))
    });
    for id in named.filter(|text| !text.contains([' ', '.'])) {
        assert!(english.contains_key(id), "{id} is used, and has no message");
    }
    assert!(english.len() > 500, "only {} were read", english.len());
    for id in english.keys().filter(|id| !id.starts_with("count-")) {
        assert!(code.contains(&format!("\"{id}\"")), "{id} is never used");
    }
}

#[test]
fn every_term_of_the_vocabulary_is_translated() {
    let mut terms: Vec<(&str, String)> = Vec::new();
    terms.extend(Kind::ENTRIES.into_iter().chain(Kind::FOREIGN).map(|kind| ("kind", kind.name().into())));
    terms.extend(MoveTarget::ALL.iter().map(|target| ("aim", target.text().into())));
    terms.extend(StatusKind::ALL.iter().map(|kind| ("status-kind", kind.text().into())));
    terms.extend(Event::ALL.iter().filter_map(|event| Some(("value", event.adjusts()?.into()))));
    for question in QUESTIONS.iter() {
        terms.push(("question", question.flag.clone()));
        terms.extend(
            question.alternatives.iter().map(|own| ("answer", format!("{}-{}", question.flag, own.id))),
        );
    }
    for (family, key) in terms {
        assert!(Language::Vietnamese.known_term(family, &key).is_some(), "{family}-{key}");
    }
    let vietnamese = messages(Language::Vietnamese);
    for kind in EffectKind::ALL.iter().filter(|kind| kind.facts().template.is_some()) {
        assert!(vietnamese.contains_key(&format!("effect-{}", kind.text())), "{kind:?}");
    }
}

#[test]
fn every_game_is_described_and_fought_without_the_english_of_tiltyard() {
    for game in ["lanternfen", "clockspire", "bricabrac", "bbp", "tidewrack", "saltmarrow", "gen1"]
        .map(|name| format!("setups/{name}"))
        .iter()
        .chain([&"testdata/gamut".into()])
    {
        let shown = run(&format!("show --search '' --setup {game} --lang vi"));
        let fought = run(&format!("battle {game} --teams random --ai easy --lang vi"));
        for (ran, english) in
            [(shown, ["When it ", "Its holder", " accurate"]), (fought, ["\nTurn ", " uses ", " sends in "])]
        {
            assert!(ran.code == 0 && ran.stdout.contains('ư'), "{}", ran.all());
            assert_eq!(english.into_iter().find(|words| ran.stdout.contains(words)), None, "{game}");
        }
    }
}

#[test]
fn a_formats_stock_messages_are_translated_and_a_games_own_are_not() {
    let fought = |game: &str, language: &str| {
        let seeds = (1..=6).map(|seed| {
            format!("battle setups/{game} --teams random --ai easy --seed {seed} --lang {language}")
        });
        seeds.map(|command| run(&command).stdout).collect::<String>()
    };
    for (game, english, vietnamese) in [
        ("tidewrack", "It has the advantage.", "Đòn đánh khắc hệ."),
        ("tidewrack", " replies.", " phản đòn."),
        ("bricabrac", "It's super effective!", "Rất hiệu quả!"),
        ("lanternfen", " shrugs off the worst of it.", " shrugs off the worst of it."),
    ] {
        let times = fought(game, "en").matches(english).count();
        assert!(times > 0, "{english}");
        assert_eq!(fought(game, "vi").matches(vietnamese).count(), times, "{english}");
    }
}

#[test]
fn descriptions_and_battles_read_well() {
    let shown =
        [("lanternfen", "duskbat"), ("lanternfen", "moonfall"), ("tidewrack", "vice"), ("bricabrac", "burn")];
    let shown =
        shown.map(|(game, id)| run(&format!("show {id} --setup setups/{game} --lang vi")).stdout).concat();
    let fought = run("battle setups/lanternfen --teams Wisps,Mudlarks --ai easy --lang vi").stdout;
    assert_snapshot!(shown + &fought.split_inclusive('\n').take(25).collect::<String>());
}

#[test]
fn json_and_logs_never_change_and_the_flag_beats_the_variable() {
    let folder = Folder::copy_of("setups/lanternfen");
    for line in ["battle --ai easy --format json", "show moves --format json"] {
        assert_eq!(folder.run(&format!("{line} --lang vi")).stdout, folder.run(line).stdout);
    }
    folder.run("battle --ai easy --log vi.json --lang vi");
    folder.run("battle --ai easy --log en.json");
    assert_eq!(folder.read("vi.json"), folder.read("en.json"));
    let with = |value, line| command(folder.path(), line).env("TILTYARD_LANG", value).output().unwrap();
    assert_eq!(with("vi", "show lurk").stdout, folder.run("show lurk --lang vi").stdout.as_bytes());
    assert_eq!(with("vi", "show lurk --lang en").stdout, folder.run("show lurk").stdout.as_bytes());
    let refused = with("fr", "show lurk");
    assert!(
        refused.status.code() == Some(2) && String::from_utf8_lossy(&refused.stderr).contains("`en` or `vi`")
    );
}
