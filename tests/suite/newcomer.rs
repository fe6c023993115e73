//! The commands that the README and `--help` give, and the completions.

use insta::assert_snapshot;

use crate::support::{Folder, checkout, run};

/// Runs a command as it is written, but for less work, which a debug build needs.
fn follow(folder: &Folder, arguments: &str) {
    let name = arguments.split(' ').next().unwrap();
    let smaller = match name {
        "test" if !arguments.contains("--filter") => "--filter Goldens",
        "report" => "--count 4 --ai first-usable",
        "exploit" => "--count 2 --generations 1 --ai easy",
        "tune" => "--count 20 --tolerance 30",
        _ if run(&format!("{name} --help")).stdout.contains("--count <")
            && !arguments.contains("--shard") =>
        {
            "--count 4"
        }
        _ => "",
    };
    let ran = folder.run_with_input(&format!("{arguments} {smaller}"), "quit\n");
    assert_eq!(ran.code, 0, "{arguments}: {}", ran.all());
}

#[test]
fn the_readmes_command_works() {
    let readme = std::fs::read_to_string("README.md").unwrap();
    let arguments = readme.lines().find_map(|line| line.strip_prefix("cargo run --release -- "));
    follow(&checkout(), arguments.unwrap());
}

#[test]
fn help_lists_every_command_by_task_with_an_example_that_works() {
    let (folder, help) = (checkout(), run("--help").stdout);
    assert_snapshot!(help);
    let listed = help
        .split("\nOptions:")
        .next()
        .unwrap()
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let mut names: Vec<_> = listed.filter(|name| !name.is_empty()).collect();
    for &name in &names {
        let own = run(&format!("{name} --help")).stdout;
        let examples = own
            .split_once("Example:\n")
            .unwrap()
            .1
            .lines()
            .map(|line| line.trim().strip_prefix("tiltyard ").unwrap());
        // These need a terminal, an editor or other players.
        examples
            .filter(|_| !matches!(name, "edit" | "lsp" | "host" | "join"))
            .for_each(|example| follow(&folder, example));
    }
    let fish = run("completions fish").stdout;
    let offered = fish
        .lines()
        .filter(|line| line.contains("needs_command\" -f -a"))
        .filter_map(|line| line.split('"').nth(3));
    let mut offered: Vec<_> = offered.filter(|&name| name != "help").collect();
    names.sort_unstable();
    offered.sort_unstable();
    assert_eq!(names, offered);
}

#[test]
fn bash_completes_commands_and_options() {
    let folder = Folder::empty();
    folder.write("completions", run("completions bash").stdout);
    for (words, at, completed) in
        [("tiltyard simu", 1, "simulate\n"), ("tiltyard sweep --sha", 2, "--shard\n")]
    {
        let script = format!(
            "source completions; COMP_WORDS=({words}); COMP_CWORD={at}; _tiltyard tiltyard ${{COMP_WORDS[{at}]}} ''; echo $COMPREPLY"
        );
        let ran = std::process::Command::new("bash")
            .current_dir(folder.path())
            .args(["-c", &script])
            .output()
            .unwrap();
        assert_eq!(String::from_utf8(ran.stdout).unwrap(), completed);
    }
}
