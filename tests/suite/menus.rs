//! The prompts of `new` and `edit`, in a pseudo-terminal.
#![cfg(unix)]

use rexpect::process::WaitStatus;
use rexpect::session::PtySession;

use crate::authoring::starter;
use crate::support::{BINARY, Folder, number};

const ESCAPE: &str = "\u{1b}";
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
        session.send(&if keys == ESCAPE { keys.into() } else { format!("{keys}\r") }).unwrap();
        session.flush().unwrap();
        session.exp_string(PROMPT_END).unwrap();
    }
    session.exp_eof().unwrap();
    let WaitStatus::Exited(_, code) = session.process().wait().unwrap() else { panic!("it was killed") };
    code
}

#[test]
fn a_playable_game_is_built_from_nothing() {
    let folder = starter("--empty");
    let steps = [
        ("What next?", "statuses"),
        ("Which status?", "Add"),
        ("The id", "sore"),
        ("Its name", ""),
        ("ready-made", "damage-over-time"),
        ("percent", "10"),
        ("turns", ""),
        ("What about it?", "Back"),
        ("Which status?", "Back"),
        ("What next?", "moves"),
        ("Which move?", "Add"),
        ("The id", "jab"),
        ("Its name", ""),
        ("ready-made", "none"),
        ("Its category", "physical"),
        ("Its power", "30"),
        ("What about it?", "Edit"),
        ("Which part?", "triggers"),
        ("Which trigger?", "Add"),
        ("When does it fire?", "when it hits"),
        ("Only if?", "always"),
        ("Its chance", "30"),
        ("How often", ""),
        ("What does it do?", "give a status"),
        ("Which status?", "sore"),
        ("To whom?", "the target"),
        ("What does it do?", "nothing more"),
        ("Which trigger?", "Done"),
        ("Which part?", "Done"),
        ("What about it?", "Back"),
        ("Which move?", "Back"),
        ("What next?", "monsters"),
        ("Which species?", "Add"),
        ("The id", "imp"),
        ("Its name", ""),
        ("base HP", "80"),
        ("base Attack", ""),
        ("base Defence", ""),
        ("base Speed", ""),
        ("Its moves", ""),
        ("What about it?", "Back"),
        ("Which species?", "Back"),
        ("What next?", "teams"),
        ("Which team?", "Add"),
        ("The id", "Imps"),
        ("Its name", ""),
        ("has 0 members", "Add"),
        ("Which species?", "imp"),
        ("Its moves", ""),
        ("has 1 member", "Done"),
        ("What about it?", "Back"),
        ("Which team?", "Back"),
        ("What next?", "Checklist"),
        ("What next?", "Save"),
    ];
    assert_eq!(converse(&folder, "edit", &steps), 0);
    assert_eq!(folder.findings(""), [""; 0]);
    assert!(folder.run("show jab").stdout.contains("When it hits, 30% chance: gives the target Sore."));
    assert!(number(&folder.json("simulate --teams Imps,Imps --count 20")["wins"][0]) > 0.0);
}

#[test]
fn a_form_keeps_what_it_was_not_asked_to_change_and_discarding_keeps_all() {
    let folder = Folder::copy_of("setups/lanternfen");
    let before = folder.files();
    let edit = |ending: &[(&str, &str)]| {
        let steps = [
            ("What next?", "moves"),
            ("Which move?", "lurk"),
            ("What about it?", "Edit"),
            ("Which part?", "pp"),
            ("Uses in a battle", "77"),
            ("Which part?", ESCAPE),
            ("Discard what you changed here?", "n"),
            ("Which part?", "Done"),
            ("What about it?", ESCAPE),
            ("Which move?", ESCAPE),
        ];
        assert_eq!(converse(&folder, "edit", &[&steps, ending].concat()), 0);
    };
    edit(&[("What next?", "Discard"), ("Discard your changes?", "y")]);
    assert!(folder.files() == before);
    edit(&[("What next?", "Save")]);
    let by_flag = Folder::copy_of("setups/lanternfen");
    assert!(by_flag.run("set moves.lurk.pp=77").code == 0 && folder.files() == by_flag.files());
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
