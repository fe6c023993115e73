//! Signals, limits and closed pipes: a command ends with its files whole, and leaves nothing behind.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use serde_json::json;

use crate::support::{BINARY, Folder, Game, Ran, Running, command};

fn with_many_teams() -> Folder {
    let folder = Game::new().on_disk();
    (0..60).for_each(|number| folder.write(&format!("Teams/T{number}.json"), folder.read("Teams/A.json")));
    folder
}

/// Sends the signal once something is so, unless the command ends first. Gives the signal that it ended by.
fn signal_when(mut child: Child, signal: &str, is_due: impl Fn() -> bool) -> Option<i32> {
    // It is started beforehand, since a write is over sooner than a shell starts.
    let script = format!("read line; kill -{signal} {}", child.id());
    let mut sender = Command::new("sh").args(["-c", &script]).stdin(Stdio::piped()).spawn().unwrap();
    while !is_due() {
        if child.try_wait().unwrap().is_some() {
            sender.kill().unwrap();
            break;
        }
    }
    sender.wait().unwrap();
    child.wait().unwrap().signal()
}

fn in_shell(folder: &Folder, first: &str, arguments: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{first}; exec \"$0\" {arguments}"), BINARY]).current_dir(folder.path());
    shell
}

fn start(folder: &Folder, first: &str, arguments: &str) -> Child {
    in_shell(folder, first, arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

#[test]
fn a_rename_is_in_all_files_or_none_after_any_signal() {
    let done = with_many_teams();
    let old = done.files();
    assert_eq!(done.run("rename move poke prod").code, 0);
    for signal in ["INT", "TERM", "HUP", "QUIT", "KILL"] {
        for is_late in [false, true] {
            let folder = with_many_teams();
            signal_when(start(&folder, "ulimit -c 0", "rename move poke prod"), signal, || match is_late {
                true => folder.read("Bakemons.json").contains("prod"),
                false => folder.names().iter().any(|name| name.ends_with(".new")),
            });
            if signal == "KILL" {
                assert_eq!(folder.run("check").code, 0);
            }
            assert!([&old, &done.files()].contains(&&folder.files()), "{signal}: {:?}", folder.names());
        }
    }
}

#[test]
fn convert_can_be_run_again_after_it_was_killed() {
    let folder = with_many_teams();
    assert_eq!(folder.run("convert . whole").code, 0);
    let copy = |name| Folder::copy_of(folder.path().join(name).to_str().unwrap()).files();
    for (signal, name) in [("INT", "one"), ("KILL", "two")] {
        let arguments = format!("convert . {name}");
        signal_when(start(&folder, ":", &arguments), signal, || {
            folder.path().join(name).join("Teams").exists()
        });
        folder.run(&arguments);
        assert_eq!(copy(name), copy("whole"), "{signal}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_slow_battle_is_stopped_at_once_and_leaves_no_rows() {
    let folder = Game::new().on_disk();
    let before = folder.files();
    for (signal, number) in [("HUP", 1), ("KILL", 9), ("TERM", 15)] {
        let child = start(&folder, ":", "simulate --ai search:1000000 --threads 1 --out rows.csv");
        let open = format!("/proc/{}/fd", child.id());
        let has_rows = || {
            let mut files = std::fs::read_dir(&open).into_iter().flatten().flatten();
            files.any(|file| {
                file.path().read_link().is_ok_and(|path| path.to_string_lossy().ends_with("(deleted)"))
            })
        };
        assert_eq!((signal_when(child, signal, has_rows), folder.files()), (Some(number), before.clone()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_that_the_command_was_started_to_ignore_cancels_no_write() {
    let folder = with_many_teams();
    let child = start(&folder, "trap '' HUP", "rename move poke prod");
    assert_eq!(signal_when(child, "HUP", || folder.path().join(".tiltyard-journal").exists()), None);
    assert!(folder.read("Teams/T59.json").contains("prod"));
}

#[test]
fn limits_on_files() {
    let folder = with_many_teams();
    folder.write("Teams/T9.json", folder.read("Teams/A.json") + &" ".repeat(40_000));
    let before = folder.files();
    for arguments in
        ["rename move poke prod", "convert . copy/inner", "schema --out schemas", "new fresh --yes"]
    {
        let ran = Ran::from(in_shell(&folder, "ulimit -f 16", arguments).output().unwrap());
        assert!(ran.code == 2 && ran.stderr.contains("cannot write"), "{arguments}: {}", ran.all());
        assert_eq!((folder.files(), folder.names().len()), (before.clone(), 9), "{arguments}");
    }
    let ran = Ran::from(in_shell(&folder, "ulimit -n 16", "rename move poke prod").output().unwrap());
    assert_eq!(ran.code, 0, "{}", ran.all());
}

#[test]
fn a_closed_pipe_changes_no_exit_code_and_loses_no_file() {
    let folder = Game::new().poke(json!({"Accuracy": 90})).on_disk();
    let cases = [
        ("battle --explain --log saved.json", 0),
        ("replay saved.json --verify", 0),
        ("matrix --count 2 --out table.csv", 0),
        ("play --teams A,B --log played.json", 0),
        ("test --update", 0),
        ("schema", 0),
        ("completions bash", 0),
        ("--help", 0),
        ("check --watch", 0),
        ("check --deny-warnings --format sarif", 1),
        ("check --diff --unsafe-fixes", 1),
        ("diff --set bakemons.toad.baseStats.might=900 --teams A,B --count 200 --fail-over 5", 1),
        ("set moves.poke.power=60 --format json", 0),
        ("test", 1),
    ];
    for (arguments, code) in cases {
        let closed = || std::io::pipe().unwrap().1;
        let ran = Ran::from(command(folder.path(), arguments).stdout(closed()).output().unwrap());
        assert!(ran.code == code && !ran.stderr.contains("error"), "{arguments}: {}", ran.all());
        let both = command(folder.path(), arguments).stdout(closed()).stderr(closed()).output().unwrap();
        assert_eq!(both.status.code(), Some(code), "{arguments}");
    }
    assert!(["table.csv", "played.json"].iter().all(|name| folder.path().join(name).is_file()));
}
