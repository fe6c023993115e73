//! The prompts of `new` and `add`, in a pseudo-terminal.
#![cfg(unix)]

use rexpect::process::WaitStatus;
use rexpect::session::PtySession;

use crate::authoring::starter;
use crate::support::{BINARY, Folder, number};

/// A prompt turns bracketed paste off as it closes.
const PROMPT_END: &str = "\u{1b}[?2004l";

/// Each step is a part of a prompt, and the keys to press before Enter. Typing narrows a menu.
fn converse(folder: &Folder, arguments: &str, steps: &[(&str, &str)]) -> i32 {
    let mut command = std::process::Command::new("sh");
    command.current_dir(folder.path()).env("NO_COLOR", "1").args([
        "-c",
        &format!("stty cols 200 rows 50; exec \"$0\" {arguments}"),
        BINARY,
    ]);
    let mut session: PtySession = rexpect::session::spawn_command(command, Some(30_000)).unwrap();
    for &(prompt, keys) in steps {
        session.exp_string(prompt).unwrap();
        session.send(&format!("{keys}\r")).unwrap();
        session.flush().unwrap();
        session.exp_string(PROMPT_END).unwrap();
    }
    session.exp_eof().unwrap();
    let WaitStatus::Exited(_, code) = session.process().wait().unwrap() else { panic!("it was killed") };
    code
}

#[test]
fn add_asks_for_what_a_playable_game_needs() {
    let folder = starter("--empty");
    let status = [
        ("The id", "sore"),
        ("Its name", ""),
        ("ready-made", "damage-over-time"),
        ("percent", "10"),
        ("turns", ""),
    ];
    let jab = [("Its name", ""), ("ready-made", "none"), ("Its category", "physical"), ("Its power", "30")];
    let imp = [
        ("Its name", ""),
        ("base HP", "80"),
        ("base Attack", ""),
        ("base Defence", ""),
        ("base Speed", ""),
        ("Its moves", ""),
    ];
    let team = [
        ("Its name", ""),
        ("has 0 members", "Add"),
        ("Which species?", "imp"),
        ("Its moves", ""),
        ("has 1 member", "Done"),
    ];
    for (what, steps) in
        [("status", &status[..]), ("move jab", &jab), ("monster imp", &imp), ("team Imps", &team)]
    {
        assert_eq!(converse(&folder, &format!("add {what}"), steps), 0, "{what}");
    }
    assert!(number(&folder.json("simulate --teams Imps,Imps --count 20")["wins"][0]) > 0.0);
}

#[test]
fn new_asks_only_for_what_its_flags_leave_open() {
    let (folder, flags) = (
        Folder::empty(),
        "--stats simple --team-size 2 --active 1 --levels none --damage flat --accuracy never --crits none",
    );
    let steps =
        [("called?", ""), ("How are turns taken?", "bars"), ("What limits", "cooldowns"), ("small cast", "")];
    assert_eq!(converse(&folder, &format!("new . {flags}"), &steps), 0);
    assert!(folder.files() == starter(&format!("{flags} --turns bars --uses cooldowns")).files());
}
