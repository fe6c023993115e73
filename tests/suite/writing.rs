//! Every write is whole, excludes other writers, and spares what it did not read.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use insta::assert_snapshot;
use serde_json::json;
use tiltyard::request::{Changes, Check, Fixes, Kind, Rename, Set};
use tiltyard::{Error, Host, Progress};

use crate::support::{Folder, Game, Running, command};

fn set(folder: &Folder, edit: &str) -> Changes {
    tiltyard::run(&Set { setup: folder.path().into(), edits: vec![edit.parse().unwrap()] }, &()).unwrap()
}

fn rename_poke(folder: &Folder) -> Changes {
    let rename = Rename {
        setup: folder.path().into(),
        kind: Kind::Move,
        old: "poke".into(),
        new: "prod".into(),
        force: false,
    };
    tiltyard::run(&rename, &()).unwrap()
}

/// A host that is asked whether to stop, and answers by how often it has been asked since the writing began.
struct During<F> {
    asked: AtomicUsize,
    answer: F,
}

fn during<F: Fn(usize) -> bool + Sync>(answer: F) -> During<F> {
    During { asked: 0.into(), answer }
}

impl<F: Fn(usize) -> bool + Sync> Progress for During<F> {
    fn is_cancelled(&self) -> bool {
        self.asked.load(Relaxed) > 0 && (self.answer)(self.asked.fetch_add(1, Relaxed))
    }
}

impl<F: Fn(usize) -> bool + Sync> Host for During<F> {
    fn before_writing(&self) -> std::io::Result<()> {
        self.asked.fetch_max(1, Relaxed);
        Ok(())
    }
}

#[test]
fn edits_typed_at_once_take_turns() {
    let folder = Game::new().on_disk();
    let before = folder.names();
    let children: Vec<_> = (0..6)
        .map(|_| {
            command(folder.path(), "set moves.poke.power+=1")
                .stderr(std::process::Stdio::null())
                .spawn()
                .unwrap()
        })
        .collect();
    assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
    assert!(folder.read("Moves.json").contains("\"power\": 16"));
    assert_eq!(folder.names(), before);
}

#[test]
fn of_two_threads_that_write_one_file_only_one_succeeds() {
    for _ in 0..10 {
        let folder = Game::new().on_disk();
        let edits = [21, 22].map(|power| set(&folder, &format!("moves.poke.power={power}")));
        let succeeded = std::thread::scope(|scope| {
            let threads = edits.each_ref().map(|changes| scope.spawn(|| tiltyard::run(changes, &()).is_ok()));
            threads.map(|thread| thread.join().unwrap())
        });
        assert_ne!(succeeded[0], succeeded[1]);
        assert_eq!(succeeded, ["21", "22"].map(|power| folder.read("Moves.json").contains(power)));
    }
}

#[test]
fn an_edit_is_refused_if_any_file_has_changed_appeared_or_gone() {
    let meddlings: [fn(&Folder); 4] = [
        |folder| folder.replace("Moves.json", "blow", "trick"),
        |folder| folder.replace("Teams/B.json", "50", "49"),
        |folder| folder.write("Teams/C.json", folder.read("Teams/A.json")),
        |folder| std::fs::remove_file(folder.path().join("Fields.json")).unwrap(),
    ];
    let refusals = meddlings.map(|meddle| {
        let folder = Game::new().on_disk();
        let sent = serde_json::to_string(&set(&folder, "moves.poke.power=11")).unwrap();
        meddle(&folder);
        let before = folder.files();
        let refusal = tiltyard::run(&serde_json::from_str::<Changes>(&sent).unwrap(), &()).unwrap_err();
        assert_eq!(folder.files(), before);
        refusal.to_string().replace(folder.path().to_str().unwrap(), "game").replace('\\', "/")
    });
    assert_snapshot!(refusals.join("\n"), @r"
    cannot write game/Moves.json: it has changed since it was read, so nothing was written
    game/Teams/B.json has changed since the setup was read, so nothing was written
    game/Teams/C.json has changed since the setup was read, so nothing was written
    game/Fields.json has changed since the setup was read, so nothing was written
    ");
}

#[test]
fn a_write_that_is_cancelled_at_any_point_leaves_nothing() {
    let folder = Game::new().on_disk();
    let (before, changes) = (folder.files(), rename_poke(&folder));
    let attempts = (1..).take_while(|&last| match tiltyard::run(&changes, &during(|asked| asked >= last)) {
        Ok(()) => false,
        Err(error) => {
            assert!(matches!(error, Error::Interrupted) && folder.files() == before, "{error}");
            true
        }
    });
    assert!(attempts.count() >= changes.files.len());
    assert_eq!(folder.files().len(), before.len());
}

#[test]
fn files_that_were_replaced_are_put_back_if_a_later_one_has_changed() {
    let folder = Game::new().on_disk();
    let (mut before, changes) = (folder.files(), Changes::from(rename_poke(&folder).files));
    let host = during(|_| {
        folder.write("Teams/B.json", "saved meanwhile");
        false
    });
    assert!(tiltyard::run(&changes, &host).unwrap_err().to_string().contains("B.json: it has changed"));
    before.insert("Teams/B.json".into(), b"saved meanwhile".into());
    assert_eq!(folder.files(), before);
}

fn two_games_to_fix() -> (Folder, Check) {
    let folder = Folder::empty();
    for (name, text) in Game::new().poke(json!({"category": "Blow"})).texts() {
        ["one", "two"].iter().for_each(|game| folder.write(&format!("{game}/{name}"), &text));
    }
    let check = Check { paths: vec![folder.path().into()], fixes: Fixes::Apply, ..Check::default() };
    (folder, check)
}

#[test]
fn fixes_are_worked_out_again_after_an_edit_that_was_saved_meanwhile() {
    let (folder, check) = two_games_to_fix();
    let host = during(|asked| {
        if asked == 1 {
            folder.replace("two/Moves.json", "10", "33");
        }
        false
    });
    assert_eq!(tiltyard::run(&check, &host).unwrap().fixed, 2);
    let moves = folder.read("two/Moves.json");
    assert!(moves.contains("33") && moves.contains("blow"), "{moves}");
}

#[test]
fn fixes_are_in_every_game_or_in_none() {
    let (folder, check) = two_games_to_fix();
    let before = folder.files();
    let host = during(|_| folder.path().join("two/.tiltyard-journal").exists());
    assert!(tiltyard::run(&check, &host).is_err());
    assert_eq!(folder.files(), before);
}

#[test]
fn a_read_only_file_is_refused_by_every_writer() {
    let folder = Game::new().on_disk();
    let makers = [
        "check --baseline known.json --update-baseline",
        "export moves --out moves.csv",
        "battle --log log.json",
    ];
    let others = ["test --update", "schema moves --out .", "simulate --count 2 --out rows.csv"];
    makers
        .iter()
        .chain(&others)
        .for_each(|arguments| assert_eq!(folder.run(arguments).code, 0, "{arguments}"));
    folder.replace("Moves.json", "10", "12");
    folder.replace("Teams/B.json", "\"level\"", "\"Nickname\": \"Warts\", \"level\"");
    let before = folder.files();
    for name in before.keys() {
        let path = folder.path().join(name);
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(path, permissions).unwrap();
    }
    let edits = [
        "set moves.poke.power=3",
        "rename team A C",
        "remove move rest --uses",
        "check --fix --unsafe-fixes",
    ];
    for arguments in makers.iter().chain(&others).chain(&edits) {
        let ran = folder.run(arguments);
        assert!(ran.code == 2 && ran.stderr.contains("it is read-only"), "{arguments}: {}", ran.all());
    }
    assert_eq!(folder.files(), before);
}

#[test]
fn bytes_that_are_no_text_are_not_lost() {
    let folder = Game::new().on_disk();
    folder.write("Teams/A.json", [b"// caf\xe9\n", folder.read("Teams/A.json").as_bytes()].concat());
    let before = folder.files();
    assert_ne!(folder.run("rename move poke prod").code, 0);
    assert_eq!(folder.files(), before);
}

#[cfg(unix)]
#[test]
fn links_permissions_and_encodings_are_kept_also_by_a_file_that_moves() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, shared) =
        (Game::new().set("Teams/A.json", "", json!({"name": "A"})).on_disk(), Folder::empty());
    let at = |name| folder.path().join(name);
    for name in ["Moves.json", "Teams/B.json"] {
        shared.write(name, folder.read(name));
        std::fs::remove_file(at(name)).unwrap();
        symlink(shared.path().join(name), at(name)).unwrap();
    }
    folder.write("Teams/A.json", format!("\u{feff}{}", folder.read("Teams/A.json")));
    std::fs::set_permissions(at("Teams/A.json"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("later.csv", at("rows.csv")).unwrap();
    for arguments in [
        "rename team A Hares",
        "rename team B Toads",
        "rename move poke prod",
        "simulate --count 2 --out rows.csv",
    ] {
        assert_eq!(folder.run(arguments).code, 0, "{arguments}");
    }
    assert!(["Moves.json", "Teams/Toads.json", "rows.csv"].iter().all(|name| at(name).is_symlink()));
    assert!(shared.files().values().all(|bytes| String::from_utf8_lossy(bytes).contains("prod")));
    assert!(folder.read("Teams/Hares.json").starts_with('\u{feff}') && at("later.csv").is_file());
    assert_eq!(at("Teams/Hares.json").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

/// Of the text `new`.
const CHECKSUM: u64 = 0x2138_d519_2571_b731;

fn journal(files: serde_json::Value) -> String {
    format!("{}\n", json!({"version": 1, "created": 1, "number": 7, "files": files, "folders": []}))
}

fn hidden(at: usize, ending: &str) -> String {
    format!(".tiltyard-0000000000000007-{at}.{ending}")
}

#[test]
fn a_write_that_was_cut_short_is_undone_by_a_command_that_only_reads() {
    let folder = Game::new().on_disk();
    let mut before = folder.files();
    let written = ["Moves.json", "Teams/C.json", "Types.json", "Items.json"];
    let mut files = Vec::from(written.map(|path| json!({"path": path, "checksum": CHECKSUM})));
    files.push(json!({"path": "Rules.json", "checksum": null}));
    folder.write(".tiltyard-journal", journal(files.into()));
    for (at, name) in [(0, "Moves.json"), (2, "Types.json"), (3, "Items.json"), (4, "Rules.json")] {
        folder.write(&hidden(at, "old"), folder.read(name));
    }
    // One file was replaced, one made, one not reached, one replaced and saved over since, and one removed.
    folder.write("Moves.json", "new");
    folder.write("Teams/C.json", "new");
    folder.write(&format!("Teams/{}", hidden(1, "none")), "");
    folder.write(&hidden(2, "new"), "new");
    folder.write("Items.json", "[ ]");
    std::fs::remove_file(folder.path().join("Rules.json")).unwrap();

    assert_eq!(folder.run("check Rules.json").code, 0);
    before.insert("Items.json".into(), b"[ ]".into());
    assert_eq!(folder.files(), before);
}

#[test]
fn a_write_that_was_done_stands() {
    let folder = Game::new().on_disk();
    folder.write("notes", "new");
    let before = folder.files();
    folder.write(".tiltyard-journal", journal(json!([{"path": "notes", "checksum": CHECKSUM}])) + "done\n");
    folder.write(&hidden(0, "old"), "old");
    assert_eq!((folder.run("show").code, folder.files()), (0, before));
}

#[test]
fn a_journal_from_elsewhere_reaches_nothing_outside_the_game() {
    let folder = Folder::empty();
    Game::new().texts().iter().for_each(|(name, text)| folder.write(&format!("theirs/{name}"), text));
    #[cfg(unix)]
    std::os::unix::fs::symlink("../mine", folder.path().join("theirs/door")).unwrap();
    folder.write("mine/diary", "new");
    (0..3).for_each(|at| folder.write(&format!("mine/{}", hidden(at, "old")), "planted"));
    let before = folder.files();
    let paths = [json!("../mine/diary"), json!("door/diary"), json!(folder.path().join("mine/diary"))];
    let files = paths.map(|path| json!({"path": path, "checksum": CHECKSUM}));
    for text in [journal(json!(files)), "{\"version\": 1, \"fil".into(), String::new()] {
        folder.write("theirs/.tiltyard-journal", text);
        assert_eq!((folder.run("check theirs").code, folder.files()), (0, before.clone()));
    }
    folder.write("theirs/.tiltyard-journal", "{\"version\": 2}\n");
    let ran = folder.run("check theirs");
    assert!(ran.code == 2 && ran.stderr.contains("a later version of tiltyard"), "{}", ran.all());
}

/// Each would take hours if its searches ran to their ends.
#[test]
fn a_search_is_cancelled_in_the_middle_of_a_battle() {
    struct Soon(AtomicUsize);

    impl Progress for Soon {
        fn is_cancelled(&self) -> bool {
            self.0.fetch_add(1, Relaxed) > 20
        }
    }

    impl Host for Soon {}

    let folder = Game::new().on_disk();
    let (before, conditions) = (folder.files(), json!({"ai": ["search:1000000", "search:1000000"]}));
    let (setup, at) = (json!({"path": folder.path()}), |name| folder.path().join(name));
    let study = json!({"setup": setup, "conditions": conditions, "threads": 1, "output": {"files": [at("rows.csv")]}});
    for request in [
        json!({"simulate": {"study": study}}),
        json!({"coverage": {"study": study}}),
        json!({"battle": {"start": {"new": {"setup": setup, "conditions": conditions}}, "log": at("log.json")}}),
    ] {
        let stopped =
            tiltyard::run(&serde_json::from_value::<tiltyard::Request>(request).unwrap(), &Soon(0.into()));
        assert!(matches!(stopped, Err(Error::Interrupted)), "{stopped:?}");
    }
    assert_eq!(folder.files(), before);
}
