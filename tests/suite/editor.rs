//! The language server under a real client.

use crate::support::{BINARY, Folder};

#[test]
#[ignore = "needs Neovim"]
fn a_real_editor_gets_a_diagnostic_a_completion_a_definition_and_a_rename() {
    // Any setup whose first move has a plain power will do.
    let folder =
        Folder::copy_of(&std::env::var("TILTYARD_EDITOR_SETUP").unwrap_or("setups/lanternfen".into()));
    let ran = std::process::Command::new("nvim")
        .args([
            "--headless",
            "--clean",
            "-n",
            "Moves.json",
            "-c",
            concat!("luafile ", env!("CARGO_MANIFEST_DIR"), "/tests/suite/editor.lua"),
        ])
        .current_dir(folder.path())
        .envs([("TILTYARD", BINARY), ("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"))])
        .output()
        .unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    assert!(folder.read("Moves.json").contains("/* 🔥🐇 */ \"power\": \"user.renamed\""));
    assert!(folder.read("Bakemons.json").contains("\"renamed\":"));
    assert_eq!(folder.run("check").code, 0);
}
