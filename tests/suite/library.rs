//! Requests, through the library.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use serde_json::{Value, json};
use tiltyard::answer::TeamId;
use tiltyard::error::{AuthoringError, OptionError, StudyError};
use tiltyard::request::{
    Ai, AiLevel, Battle, Check, Conditions, Dialect, Folder as SetupFolder, Kind, Matchups, Matrix,
    NewBattle, Output, Rename, Set, Simulate, Size, Start, Study, Sweep, TeamSpec, Teams, Test,
};
use tiltyard::{Answer, Error, ErrorKind, Host, Progress, Request, Severity, run};

use crate::support::{Folder, Game, Running, run_in};

/// Hears everything, and cancels after so many battles.
#[derive(Default)]
struct Listener {
    stages: Mutex<Vec<(String, u64)>>,
    battles: AtomicU64,
    patience: Option<u64>,
    notes: Mutex<Vec<String>>,
}

impl Progress for Listener {
    fn begin(&self, stage: &str, battles: u64) {
        self.stages.lock().unwrap().push((stage.into(), battles));
    }

    fn advance(&self, battles: u64) {
        self.battles.fetch_add(battles, Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.patience.is_some_and(|patience| self.battles.load(Relaxed) >= patience)
    }
}

impl Host for Listener {
    fn cache_folder(&self) -> Option<std::path::PathBuf> {
        Some(crate::support::cache_folder())
    }

    fn note(&self, message: &str) {
        self.notes.lock().unwrap().push(message.into());
    }
}

fn counted(setup: impl Into<tiltyard::request::Source>, battles: u64) -> Study {
    let conditions = Conditions { ai: Some(Ai::both(AiLevel::Normal)), ..Conditions::default() };
    Study { size: Size::Count(battles), conditions, ..Study::of(setup) }
}

fn a_against_b(study: Study) -> Simulate {
    Simulate { study, matchups: Teams::saved("A", "B").into(), ..Simulate::default() }
}

/// What the command line prints of an answer with `--format json`, where that is the whole answer.
fn as_json(answer: &Answer) -> Option<Value> {
    match answer {
        Answer::Simulate(simulated) if let Some(summary) = simulated.summary() => Some(json!(summary)),
        Answer::Merge(merged) => as_json(&merged.answer),
        Answer::Calc(calculation) => Some(json!(calculation)),
        Answer::Show(shown) => Some(json!(shown)),
        Answer::Battle(fought) => Some(fought.text.parse().unwrap()),
        Answer::Replay(replay) => Some(json!({"events": replay.events})),
        Answer::Explain(topics) => Some(json!({"topics": topics})),
        Answer::Presets(presets) => Some(json!({"presets": presets})),
        Answer::Schemas(schemas) => Some(json!(schemas)),
        Answer::Check(checked) => {
            Some(json!({"diagnostics": Vec::from_iter(checked.findings()), "omitted": 0}))
        }
        Answer::Review(reviewed) => {
            Some(json!({"diagnostics": Vec::from_iter(reviewed.findings()), "omitted": 0}))
        }
        Answer::New(changes)
        | Answer::Add(changes)
        | Answer::Set(changes)
        | Answer::SetRules(changes)
        | Answer::Rename(changes)
        | Answer::Remove(changes)
        | Answer::Import(changes)
        | Answer::Convert(changes) => {
            let files: Vec<_> = changes.files.iter().map(|file| &file.path).collect();
            Some(json!({"written": false, "files": files, "patch": changes.patch()}))
        }
        other => other.writeup().map(|writeup| writeup.json.clone()),
    }
}

/// The names of all the requests, from serde's words for an unknown one.
fn request_names() -> BTreeSet<String> {
    let message = serde_json::from_value::<Request>(json!({"?": {}})).unwrap_err().to_string();
    message.split('`').skip(3).step_by(2).map(String::from).collect()
}

const DUNGEON: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/setups/saltmarrow");

#[test]
fn every_request_survives_json_and_answers_as_its_command_does() {
    let game = Game::thirty_percent().push("Items.json", "", json!({"id": "pebble"}));
    let (folder, elsewhere) = (game.on_disk(), Folder::empty());
    elsewhere.write("moves.csv", "id,power\npoke,90\n");
    let [path, out] = [&folder, &elsewhere].map(|folder| folder.path().to_str().unwrap());
    let setup = json!({"path": path});
    let study =
        json!({"setup": setup, "size": {"count": 8}, "conditions": {"ai": ["easy", "easy"], "seed": -5}});
    let pair = json!({"teams": {"pair": [{"saved": "A"}, {"inline": "toad:rest"}]}});
    let (of_study, of_pair) = (format!("{path} --count 8 --ai easy --seed -5"), "--teams A,toad:rest");
    let (of_edit, log) = (format!("--setup {path} --dry-run"), format!("{out}/log.json"));
    let simulate = json!({"simulate": {"study": study, "matchups": pair}});
    let mut edited = study.clone();
    edited["conditions"]["set"] = json!(["moves.poke.accuracy=60"]);
    let target = json!({"measure": "score", "low": 0.5, "high": 0.5});
    let cases = [
        (simulate.clone(), format!("simulate {of_study} {of_pair}")),
        (json!({"report": {"study": study}}), format!("report {of_study}")),
        (
            json!({"matrix": {"study": study, "of": {"monsters": [[], "first"]}}}),
            format!("matrix {of_study} --loadouts first"),
        ),
        (json!({"meta": {"study": study}}), format!("meta {of_study}")),
        (json!({"spar": {"study": study, "species": "hare"}}), format!("spar hare {of_study}")),
        (json!({"weigh": {"study": study, "matchups": pair}}), format!("weigh {of_study} {of_pair}")),
        (
            json!({"sweep": {"study": study, "vary": ["moves.poke.accuracy=20..40:10"]}}),
            format!("sweep {of_study} --vary moves.poke.accuracy=20..40:10"),
        ),
        (
            json!({"tune": {"study": study, "vary": ["moves.poke.accuracy=10..90"], "targets": [target]}}),
            format!("tune {of_study} --vary moves.poke.accuracy=10..90"),
        ),
        (json!({"diff": {"study": edited}}), format!("diff {of_study} --set moves.poke.accuracy=60")),
        (json!({"coverage": {"study": study}}), format!("coverage {of_study}")),
        (
            json!({"exploit": {"study": study, "generations": 0}}),
            format!("exploit {of_study} --generations 0"),
        ),
        (
            json!({"campaign": {"study": {"setup": {"path": DUNGEON}, "conditions": {"ai": ["easy", "easy"]}, "size": {"count": 2}}}}),
            format!("campaign {DUNGEON} --ai easy --count 2"),
        ),
        (json!({"bout": {"study": study}}), format!("bout {of_study}")),
        (json!({"habits": {"study": study}}), format!("habits {of_study}")),
        (
            json!({"train": {"study": {"setup": setup, "size": {"count": 8}}, "effort": 0.01}}),
            format!("train {path} --count 8 --effort 0.01"),
        ),
        (
            json!({"shard": {"study": simulate, "share": {"number": 1, "of": 1}, "out": format!("{out}/1.json")}}),
            String::new(),
        ),
        (json!({"merge": {"shards": [format!("{out}/1.json")]}}), format!("simulate {of_study} {of_pair}")),
        (
            json!({"check": {"paths": [path], "select": ["unused-entry", "harmless-species"]}}),
            format!("check {path} --select unused-entry,harmless-species"),
        ),
        (json!({"review": {"setup": {"files": Vec::from_iter(game.texts())}}}), "check".into()),
        (json!({"test": {"paths": [path]}}), String::new()),
        (
            json!({"battle": {"start": {"new": {"setup": setup, "conditions": {"ai": ["normal", "normal"]}, "index": 3}}, "log": log, "format": "json"}}),
            format!("battle {path} --index 3"),
        ),
        (json!({"replay": {"file": log}}), format!("replay {log}")),
        (json!({"verify": {"file": log}}), String::new()),
        (
            json!({"calc": {"setup": setup, "user": "hare", "move": "poke", "given": ["user.hp=20"]}}),
            "calc --user hare --move poke --given user.hp=20".into(),
        ),
        (json!({"explain": {"name": "power"}}), "explain power".into()),
        (json!({"schemas": {}}), "schema".into()),
        (
            json!({"new": {"folder": format!("{out}/new"), "empty": true, "without_schemas": true}}),
            format!("new {out}/new --yes --empty --dry-run"),
        ),
        (
            json!({"add": {"setup": setup, "kind": "move", "entry": {"id": "sip", "preset": ["drain"]}}}),
            format!("add move sip --preset drain {of_edit}"),
        ),
        (
            json!({"set": {"setup": setup, "edits": ["moves.poke.power=7"]}}),
            format!("set moves.poke.power=7 {of_edit}"),
        ),
        (
            json!({"set_rules": {"setup": setup, "answers": {"damage": "flat"}, "replace": true}}),
            format!("edit --damage flat --replace {of_edit}"),
        ),
        (
            json!({"rename": {"setup": setup, "kind": "species", "old": "toad", "new": "frog"}}),
            format!("rename monster toad frog {of_edit}"),
        ),
        (
            json!({"remove": {"setup": setup, "kind": "item", "id": "pebble"}}),
            format!("remove item pebble {of_edit}"),
        ),
        (
            json!({"import": {"setup": setup, "file": format!("{out}/moves.csv")}}),
            format!("import {out}/moves.csv {of_edit}"),
        ),
        (
            json!({"convert": {"setup": setup, "destination": format!("{out}/native")}}),
            format!("convert {path} {out}/native --dry-run"),
        ),
        (
            json!({"export": {"setup": setup, "kind": "move", "out": format!("{out}/sheet.csv")}}),
            String::new(),
        ),
        (json!({"show": {"setup": setup, "kind": "species"}}), "show monsters".into()),
        (json!({"presets": {"kind": "item"}}), "show presets items".into()),
        (
            json!({"save": {"files": [{"path": format!("{out}/saved.txt"), "before": null, "after": "text"}]}}),
            String::new(),
        ),
    ];

    let (before, mut names) = (folder.files(), BTreeSet::new());
    for (written, command) in cases {
        let first: Request =
            serde_json::from_value(written.clone()).unwrap_or_else(|error| panic!("{written}: {error}"));
        let request: Request = serde_json::from_value(json!(first)).unwrap();
        assert_eq!(json!(request), json!(first));
        let answer = run(&request, &Listener::default()).unwrap_or_else(|error| panic!("{written}: {error}"));
        // Paths are shown from the current folder, so a command with a whole path runs where the request did.
        let here = if command.contains(path) || command.starts_with("new ") {
            Path::new(".")
        } else {
            folder.path()
        };
        let printed = (!command.is_empty()).then(|| run_in(here, &format!("{command} --format json")).json());
        // Both go through text, as reading a number can change its last bit.
        assert_eq!(as_json(&answer).map(|value| value.to_string().parse().unwrap()), printed, "{command}");
        if let Answer::Verify(verified) = &answer {
            assert!(verified.events > 0 && verified.difference.is_none());
        }
        names.insert(request.name().to_string());
    }
    assert_eq!(names, request_names());
    assert_eq!(elsewhere.read("sheet.csv"), folder.run("export moves").stdout);
    assert_eq!(elsewhere.read("saved.txt"), "text");
    assert!(folder.files() == before, "no request above may write to the game");
}

#[test]
fn a_misspelt_key_in_a_request_is_refused() {
    let error =
        serde_json::from_value::<Request>(json!({"simulate": {"study": {"conditions": {"sead": 3}}}}));
    assert!(error.unwrap_err().to_string().contains("unknown field `sead`"));
}

#[test]
fn a_host_hears_every_battle() {
    let listener = Listener::default();
    let simulated = run(&a_against_b(counted(&Game::thirty_percent().setup(), 1001)), &listener).unwrap();
    assert_eq!(simulated.summary().unwrap().battles, 1001);
    assert_eq!(*listener.stages.lock().unwrap(), [("simulating".to_string(), 1001)]);
    assert_eq!(listener.battles.load(Relaxed), 1001);
}

#[test]
fn a_cancelled_job_stops_with_no_result_and_no_file() {
    let tests = json!({"expectations": [{"name": "even", "teams": ["A", "B"], "score": ">30%", "maxBattles": 1_000_000}]});
    let (folder, elsewhere) = (Game::thirty_percent().with_tests(tests).on_disk(), Folder::empty());
    let output = Output { files: vec![elsewhere.path().join("rows.csv")], ..Output::default() };
    let endless = Study { output, ..counted(folder.path(), 1 << 40) };
    let requests: [Request; 4] = [
        a_against_b(endless.clone()).into(),
        Matrix { study: endless.clone(), ..Matrix::default() }.into(),
        // These two take a failed run for a result, which a cancelled one is not.
        Sweep { study: endless, vary: vec!["moves.poke.power=1,2".parse().unwrap()], ..Sweep::default() }
            .into(),
        Test { paths: vec![folder.path().into()], ..Test::default() }.into(),
    ];
    for request in requests {
        let error = run(&request, &Listener { patience: Some(10), ..Listener::default() }).unwrap_err();
        assert!(matches!(error, Error::Interrupted), "{}: {error}", request.name());
        assert!(elsewhere.names().is_empty(), "{}", request.name());
    }
}

#[test]
fn one_folder_can_be_read_as_two_dialects_at_once() {
    let errors_as = |dialect: Dialect| {
        let check =
            Check { paths: vec!["setups/lanternfen".into()], dialect: Some(dialect), ..Check::default() };
        run(&check, &()).map_or(usize::MAX, |checked| checked.count(Severity::Error))
    };
    let battles_of = |path: &str, dialect: &str| {
        let setup = SetupFolder { path: path.into(), dialect: Dialect::named(dialect) };
        let simulated = run(&Simulate { study: counted(setup, 4), ..Simulate::default() }, &()).unwrap();
        simulated.summary().unwrap().battles
    };
    std::thread::scope(|scope| {
        let foreign = scope.spawn(|| errors_as(Dialect::named("pictuary").unwrap()));
        let studies = [("setups/tidewrack", "hexarena"), ("setups/bricabrac", "pictuary")]
            .map(|(path, dialect)| scope.spawn(move || battles_of(path, dialect)));
        assert!(foreign.join().unwrap() > 0);
        assert_eq!(errors_as(Dialect::NATIVE), 0);
        assert_eq!(studies.map(|study| study.join().unwrap()), [4, 4]);
    });
}

#[test]
fn an_edit_writes_nothing_until_its_changes_are_run() {
    let (folder, listener) = (Game::new().on_disk(), Listener::default());
    let set = |edit: &str| Set { setup: folder.path().into(), edits: vec![edit.parse().unwrap()] };
    let changes = run(&set("moves.poke.power=77"), &listener).unwrap();
    assert!(changes.patch().contains("+    \"power\": 77") && !folder.read("Moves.json").contains("77"));
    run(&changes, &listener).unwrap();
    assert!(folder.read("Moves.json").contains("77"));
    assert!(listener.notes.lock().unwrap()[0].ends_with("Moves.json"));
    assert!(run(&changes, &()).unwrap_err().to_string().contains("has changed since it was read"));

    let broken = run(&set("moves.poke.category=nothing"), &()).unwrap_err();
    assert!(
        matches!(&broken, Error::Authoring(AuthoringError::NewErrors { findings, .. }) if findings.len() == 1)
    );
    assert_eq!(broken.kind(), ErrorKind::Game);
    let rename = Rename {
        setup: folder.path().into(),
        kind: Kind::Move,
        old: "poke".into(),
        new: "rest".into(),
        force: false,
    };
    assert_eq!(run(&rename, &()).unwrap_err().kind(), ErrorKind::Request);
}

#[test]
fn a_team_is_what_its_type_says() {
    // A saved team may have a species' name, and a comma in it.
    let mut game = Game::new().poke(json!({"power": 100}));
    game.0.insert("Teams/hare.json".into(), game.0["Teams/B.json"].clone());
    game.0.insert("Teams/x,y.json".into(), game.0["Teams/A.json"].clone());
    let (setup, folder) = (game.setup(), game.on_disk());
    let winner = |a: TeamSpec, b: TeamSpec| {
        let conditions = Conditions { ai: Some(Ai::both(AiLevel::FirstUsable)), ..Conditions::default() };
        let new = NewBattle {
            setup: (&setup).into(),
            conditions,
            teams: Teams::Pair([a, b]),
            ..NewBattle::default()
        };
        run(&Battle { start: Start::New(new), ..Battle::default() }, &()).unwrap().winner
    };
    let (slow, fast) = (|| TeamSpec::Saved("hare".into()), || TeamSpec::Saved("x,y".into()));
    assert_eq!(winner(slow(), fast()), Some(TeamId::B));
    assert_eq!(winner(TeamSpec::File(folder.path().join("Teams/A.json")), slow()), Some(TeamId::A));
    assert_eq!(winner(slow(), TeamSpec::Inline("hare".into())), Some(TeamId::B));
}

#[test]
fn errors_say_what_they_are() {
    let setup = Game::new().setup();
    let error_of = |request: Simulate| run(&request, &()).unwrap_err();
    assert!(matches!(error_of(a_against_b(counted(&setup, 0))), Error::Options(OptionError::NoBattles)));
    let precise = Study { size: Size::Precision(f64::NAN), ..Study::of(&setup) };
    assert!(matches!(
        error_of(a_against_b(precise)),
        Error::Options(OptionError::OutOfRange { option: "precision", .. })
    ));
    let unknown =
        Simulate { matchups: Matchups::from(Teams::saved("A", "C")), ..a_against_b(counted(&setup, 2)) };
    assert!(
        matches!(error_of(unknown), Error::Study(StudyError::Unknown { kind: "team", name, .. }) if name == "C")
    );

    let broken = error_of(a_against_b(counted(&Game::new().poke(json!({"category": "blwo"})).setup(), 2)));
    let mut account = Vec::new();
    broken.write(&mut account).unwrap();
    assert_eq!(broken.kind(), ErrorKind::Game);
    assert!(String::from_utf8(account).unwrap().contains("did you mean `blow`?"));
}

#[test]
fn what_the_command_line_would_not_parse_is_refused_as_a_request() {
    let folder = Game::new().on_disk();
    let (before, setup, moves) =
        (folder.files(), json!({"path": folder.path()}), folder.path().join("Moves.json"));
    let study = json!({"setup": setup, "size": {"count": 2}});
    let tune =
        |target| json!({"tune": {"study": study, "vary": ["moves.poke.power=1..9"], "targets": [target]}});
    for written in [
        tune(json!({"measure": "score"})),
        tune(json!({"measure": "score", "low": 0.6, "high": 0.4})),
        json!({"diff": {"study": study, "old": setup, "fail_over": [{"measure": "score", "limit": -5}]}}),
        json!({"check": {"paths": [folder.path()], "update_baseline": true}}),
        json!({"export": {"setup": setup, "kind": "move", "out": moves}}),
        json!({"shard": {"study": {"simulate": {"study": study}}, "share": {"number": 1, "of": 1}, "out": moves}}),
    ] {
        let request: Request = serde_json::from_value(written.clone()).unwrap();
        assert!(matches!(run(&request, &()), Err(Error::Options(_) | Error::Destination(_))), "{written}");
    }
    let mut idle = counted(folder.path(), 2);
    idle.conditions.ai = Some([AiLevel::Search(0).into(), AiLevel::Easy.into()]);
    assert!(matches!(run(&a_against_b(idle), &()), Err(Error::Options(_))));

    let set = Set { setup: folder.path().into(), edits: vec!["moves.poke.power=77".parse().unwrap()] };
    let cancelled = Listener { patience: Some(0), ..Listener::default() };
    assert!(matches!(run(&run(&set, &()).unwrap(), &cancelled), Err(Error::Interrupted)));
    assert!(folder.files() == before);
}

/// Cancels a job at its first note.
#[derive(Default)]
struct Impatient(std::sync::OnceLock<String>);

impl Progress for Impatient {
    fn is_cancelled(&self) -> bool {
        self.0.get().is_some()
    }
}

impl Host for Impatient {
    fn note(&self, message: &str) {
        self.0.get_or_init(|| message.into());
    }
}

#[test]
fn work_of_years_says_so_and_short_work_says_nothing() {
    let folder = Game::new().on_disk();
    for (battles, is_long) in [(1 << 50, true), (100, false)] {
        let study = Study { threads: Some(1), ..counted(folder.path(), battles) };
        for request in [json!({"simulate": {"study": study}}), json!({"weigh": {"study": study}})] {
            let host = Impatient::default();
            let answer = run(&serde_json::from_value::<Request>(request).unwrap(), &host);
            let says_years =
                host.0.get().map(|note| note.contains("years, for 1,125,899,906,842,624 battles"));
            assert_eq!((answer.is_err(), says_years), (is_long, is_long.then_some(true)));
        }
    }
}

/// Keeps players in a folder of its own, and cancels once training has come so far.
struct Trainee {
    cache: Folder,
    patience: f64,
    shares: Mutex<Vec<f64>>,
}

impl Progress for Trainee {
    fn train(&self, share: f64) {
        self.shares.lock().unwrap().push(share);
    }

    fn is_cancelled(&self) -> bool {
        self.shares.lock().unwrap().last().is_some_and(|&share| share > self.patience)
    }
}

impl Host for Trainee {
    fn cache_folder(&self) -> Option<std::path::PathBuf> {
        Some(self.cache.path().into())
    }
}

#[test]
fn a_host_hears_of_training_can_cancel_it_and_chooses_where_players_are_kept() {
    let setup = Game::new().setup();
    let job = Simulate { study: Study { size: Size::Count(2), ..Study::of(&setup) }, ..Simulate::default() };
    let host = Trainee { cache: Folder::empty(), patience: 0.1, shares: Mutex::default() };
    assert_eq!(tiltyard::run(&job, &host).unwrap_err().kind(), tiltyard::ErrorKind::Stopped);
    assert!(host.cache.files().is_empty(), "a player that is half trained is not kept");

    let host = Trainee { patience: 1.0, shares: Mutex::default(), ..host };
    tiltyard::run(&job, &host).unwrap();
    let shares = std::mem::take(&mut *host.shares.lock().unwrap());
    assert!(shares.is_sorted() && shares.last() == Some(&1.0), "{shares:?}");
    tiltyard::run(&job, &host).unwrap();
    assert_eq!((host.cache.files().len(), host.shares.lock().unwrap().len()), (1, 0));
}
