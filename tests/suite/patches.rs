//! Patches that other tools apply, and git's own variables.

use std::path::Path;
use std::process::Command;

use serde_json::json;

use crate::support::{Folder, Game, Ran, Running, command};

fn tool(folder: &Path, words: &str, input: &[u8]) {
    let words = shlex::split(words).unwrap();
    let mut tool = assert_cmd::Command::from_std(Command::new(&words[0]));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("GIT_")) {
        tool.env_remove(name);
    }
    let ran = tool.current_dir(folder).args(&words[1..]).write_stdin(input).output().unwrap();
    let said = [input, &ran.stdout, &ran.stderr].map(String::from_utf8_lossy);
    assert!(ran.status.success(), "{words:?}: {}", said.concat());
}

const GAME: &str = "our \"jeu\" é";

/// A repository with a game whose files are each awkward in another way.
fn repository() -> Folder {
    let folder = Folder::empty();
    for (name, text) in Game::new().poke(json!({"category": "Blow"})).texts() {
        let bytes = match &*name {
            "Moves.json" => format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n")).into(),
            "Bakemons.json" => text.replace("\"moves\"", "/* \u{2028} \u{7f} \r \x1b[0m */ \"moves\"").into(),
            "Teams/B.json" => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => text.into_bytes(),
        };
        folder.write(&format!("{}/{name}", game()), bytes);
    }
    tool(folder.path(), "git init --quiet", b"");
    tool(folder.path(), "git config core.autocrlf false", b"");
    folder
}

/// Windows has no quotes in names.
fn game() -> String {
    if cfg!(windows) { GAME.replace('"', "") } else { GAME.into() }
}

fn game_files(folder: &Folder) -> Vec<(String, Vec<u8>)> {
    folder.files().into_iter().filter(|(name, _)| !name.starts_with(".git/")).collect()
}

#[test]
fn a_patch_does_what_the_edit_would() {
    let edits = [
        ("check PATH --fix", "check PATH --diff"),
        ("rename move poke prod --setup PATH", "rename move poke prod --setup PATH --dry-run"),
        ("rename team A 'Les Lièvres' --setup PATH", "rename team A 'Les Lièvres' --setup PATH --dry-run"),
        ("remove team B --setup PATH", "remove team B --setup PATH --dry-run"),
    ];
    // Where the command runs, how it names the game, and where and by what the patch is applied.
    let ways = [
        (false, "./NAME", false, "git apply"),
        (true, ".", true, "git apply"),
        (true, "WHOLE", false, "patch -p1"),
    ];
    for (edit, preview) in edits {
        let wanted = repository();
        assert_eq!(wanted.run(&edit.replace("PATH", &shlex::try_quote(&game()).unwrap())).code, 0, "{edit}");
        for (runs_inside, path, applies_inside, applier) in ways {
            // Only GNU's `patch` is known to take every one of these.
            if applier.starts_with("patch") && !cfg!(target_os = "linux") {
                continue;
            }
            let folder = repository();
            let place = |is_inside| if is_inside { folder.path().join(game()) } else { folder.path().into() };
            let path = path.replace("NAME", &game()).replace("WHOLE", place(true).to_str().unwrap());
            let arguments = preview.replace("PATH", &shlex::try_quote(&path).unwrap());
            tool(
                &place(applies_inside),
                applier,
                &command(&place(runs_inside), &arguments).output().unwrap().stdout,
            );
            assert!(game_files(&folder) == game_files(&wanted), "{arguments} | {applier}");
        }
    }
}

#[test]
fn all_that_tune_prints_can_be_applied_outside_a_repository_too() {
    let folder = Game::thirty_percent().on_disk();
    folder.write("Moves.json", folder.read("Moves.json").replace('\n', "\r\n"));
    let ran =
        folder.run("tune --teams A,B --ai easy --count 400 --tolerance 5 --vary moves.poke.accuracy=30,50");
    tool(folder.path(), "git -c core.autocrlf=false apply", ran.stdout.as_bytes());
    assert!(folder.read("Moves.json").contains("\"accuracy\": 50\r\n"));
}

#[test]
fn a_base_is_read_whatever_variables_a_hook_has() {
    let folder = Folder::empty();
    Game::new().texts().iter().for_each(|(name, text)| folder.write(&format!("main/data/{name}"), text));
    let main = folder.path().join("main");
    let commit =
        "git -c user.name=A -c user.email=a@example.com -c commit.gpgsign=false commit --quiet -m First";
    for words in ["git init --quiet", "git add .", commit, "git worktree add --quiet ../linked"] {
        tool(&main, words, b"");
    }
    Game::new().texts().iter().for_each(|(name, text)| folder.write(&format!("apart/data/{name}"), text));
    ["main", "linked", "apart"]
        .iter()
        .for_each(|tree| folder.replace(&format!("{tree}/data/Moves.json"), "10", "11"));
    let linked = main.join(".git/worktrees/linked");
    let hooks: [(_, _, &[_]); 5] = [
        ("main", "data", &[("GIT_DIR", ".git"), ("GIT_INDEX_FILE", ".git/index")]),
        ("main/data", ".", &[("GIT_DIR", ".git"), ("GIT_WORK_TREE", ".")]),
        ("linked", "data", &[("GIT_DIR", linked.to_str().unwrap())]),
        ("apart", "data", &[("GIT_DIR", "../main/.git")]),
        ("", "apart/data", &[("GIT_DIR", "main/.git"), ("GIT_WORK_TREE", "apart")]),
    ];
    for (here, game, variables) in hooks {
        let mut diff =
            command(&folder.path().join(here), &format!("diff {game} --base HEAD --count 2 --format json"));
        let ran = Ran::from(diff.envs(variables.iter().copied()).output().unwrap());
        assert_eq!(ran.json()["changes"][0]["path"], "moves.poke.power", "{here}");
    }
}
