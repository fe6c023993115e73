//! The key under which the GitHub action caches its build.
#![cfg(unix)]

use std::process::Command;

use crate::support::Folder;

fn digest(folder: &Folder, root: &str) -> String {
    let ran =
        Command::new("bash").arg(folder.path().join(root).join("scripts/source-digest")).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    String::from_utf8(ran.stdout).unwrap()
}

#[test]
fn the_key_follows_the_sources_wherever_they_are_checked_out() {
    let folder = Folder::empty();
    for root in [".", "tools/tilt yard"] {
        for name in ["Cargo.toml", "Cargo.lock", "src/main.rs", "crates/game/src/lib.rs"] {
            folder.write(&format!("{root}/{name}"), name);
        }
        folder
            .write(&format!("{root}/scripts/source-digest"), std::fs::read("scripts/source-digest").unwrap());
    }
    let init =
        Command::new("git").args(["init", "-q"]).env_remove("GIT_DIR").current_dir(folder.path()).status();
    assert!(init.unwrap().success());
    let before = digest(&folder, "tools/tilt yard");
    assert_eq!(digest(&folder, "."), before);

    folder.write("src/main.rs", "another program");
    assert_eq!(digest(&folder, "tools/tilt yard"), before);
    folder.write("tools/tilt yard/crates/game/src/lib.rs", "another game");
    assert_ne!(digest(&folder, "tools/tilt yard"), before);
}
