//! Playing a battle, through a pipe and through a pseudo-terminal.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, Game, Running};

fn game() -> Folder {
    Game::new()
        .poke(json!({"power": 60, "pp": 1}))
        .push("Fields.json", "", json!({"id": "wall", "name": "Wall", "scope": "side", "selectable": true, "rules": {"blockMove": "move.id == 'rest'"}}))
        .with_bench("A", "toad")
        .on_disk()
}

#[test]
fn two_people_pick_teams_and_fields_and_are_told_what_they_cannot_do() {
    let input = "a second person\nA\n2\n2\nyes\nPlayer 1\nrest\ninfo poke\ninfo B1\n9\n1\nrest\n1\n";
    assert_snapshot!(game().run_with_input("play --seed 1", input).all());
}

#[test]
fn undo_lands_where_the_battle_was() {
    let folder = Folder::copy_of("setups/lanternfen");
    for (log, input) in [
        ("straight", "1\nauto\nfinish\n"),
        ("winding", "2\nundo\nundo\n1\n3\nundo\nauto\nfinish\nundo\nfinish\n"),
    ] {
        assert_eq!(
            folder.run_with_input(&format!("play --teams Wisps,random --seed 5 --log {log}"), input).code,
            0
        );
    }
    assert!(
        folder.read("straight").contains("\"event\":\"end\"")
            && folder.read("straight") == folder.read("winding")
    );
    assert_eq!(folder.run("replay winding --verify").code, 0);
}

#[test]
fn a_battle_saved_halfway_verifies_and_the_end_of_input_quits() {
    let folder = game();
    let ran = folder.run_with_input("play --teams A,B", "1\nsave nowhere/x\nsave half.json\nrematch\n");
    assert!(ran.code == 0 && ran.stderr.is_empty() && ran.stdout.contains("Battle 1 of"), "{}", ran.all());
    assert_eq!(folder.run("replay half.json --verify").code, 0);
}

#[cfg(unix)]
#[test]
fn it_is_played_to_the_end_in_a_pseudo_terminal() -> Result<(), rexpect::error::Error> {
    let command =
        crate::support::command("setups".as_ref(), "--setups . --setup LANTERNFEN --seed 2 --no-color");
    let mut session = rexpect::session::spawn_command(command, Some(60_000))?;
    for answer in ["easy", "Wisps", "Mudlarks", ""] {
        session.exp_string("> ")?;
        session.send_line(answer)?;
    }
    let mut choices = 0;
    while !session.exp_string("> ")?.contains("`rematch`") {
        choices += 1;
        session.send_line(&(choices % 4 + 1).to_string())?;
    }
    session.send_control('d')?;
    session.exp_eof()?;
    assert!(choices > 4 && matches!(session.process().wait()?, rexpect::process::WaitStatus::Exited(_, 0)));
    Ok(())
}

#[test]
fn commands_work_while_a_target_is_asked_for() {
    let folder = Folder::copy_of("setups/clockspire");
    let ran = folder
        .run_with_input("play --teams Wardens,Saboteurs --seed 1", "5\nnonsense\nsave kept.json\nfinish\n");
    let asked = ran.stdout.split_once("At whom?").unwrap().1;
    assert!(asked.contains("from 1 to 4, or `help`") && asked.contains(" wins in "), "{asked}");
    assert!(folder.names().contains(&"kept.json".into()));
}
