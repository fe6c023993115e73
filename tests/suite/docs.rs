//! The Markdown files: their links lead somewhere, and their commands print what they show.
//!
//! In a `console` block, `$ ` starts a command and the lines under it are its output, with `...` for one or more
//! lines left out. A command with no lines under it may print anything. It must exit 0, unless `echo $?` comes
//! next. A `jsonc` block that opens with `// NAME.json` is a file for the reader to save.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::support::{Folder, cache_folder, checkout, optimised_binary};

const TUTORIAL: &str = "docs/tutorial/first-game.md";
const LEFT_OUT: &str = "...";
const SHOW_EXIT_CODE: &str = "echo $?";

#[derive(Default)]
struct Page {
    anchors: HashSet<String>,
    links: Vec<String>,
    steps: Vec<Step>,
}

enum Step {
    Save { name: String, text: String },
    Run { command: String, shown: Vec<String> },
}

impl Page {
    fn read(path: &Path) -> Self {
        let (markdown, mut page) = (std::fs::read_to_string(path).unwrap(), Self::default());
        // The text and the language of the heading or the code block that began last.
        let (mut text, mut language) = (String::new(), String::new());
        for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::Start(Tag::CodeBlock(kind)) => {
                    text.clear();
                    language = match kind {
                        CodeBlockKind::Fenced(name) => name.into_string(),
                        CodeBlockKind::Indented => String::new(),
                    };
                }
                Event::Text(part) | Event::Code(part) => text += &part,
                Event::End(TagEnd::Heading(_)) => page.add_anchor(&text),
                Event::End(TagEnd::CodeBlock) if language == "console" => page.add_commands(&text),
                Event::End(TagEnd::CodeBlock) if language == "jsonc" => page.add_file(&text),
                _ => {}
            }
        }
        page
    }

    /// By GitHub's rule, which numbers a repeated heading.
    fn add_anchor(&mut self, heading: &str) {
        let mut plain = heading.to_lowercase().replace(' ', "-");
        plain.retain(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_'));
        let numbered = (1..).map(|number| format!("{plain}-{number}"));
        let unused = std::iter::once(plain.clone()).chain(numbered).find(|name| !self.anchors.contains(name));
        self.anchors.extend(unused);
    }

    fn add_commands(&mut self, block: &str) {
        assert!(block.starts_with("$ "), "this block has output before any command:\n{block}");
        for line in block.replace("\\\n", "").lines() {
            if let Some(command) = line.strip_prefix("$ ") {
                self.steps.push(Step::Run { command: command.into(), shown: Vec::new() });
            } else if let Some(Step::Run { shown, .. }) = self.steps.last_mut() {
                shown.push(line.into());
            }
        }
    }

    fn add_file(&mut self, block: &str) {
        let comment = block.lines().next().and_then(|line| line.strip_prefix("// "));
        let name = comment.filter(|name| name.ends_with(".json"));
        self.steps.extend(name.map(|name| Step::Save { name: name.into(), text: block.into() }));
    }
}

fn markdown_files() -> Vec<PathBuf> {
    let paths = ignore::WalkBuilder::new(".").require_git(false).build();
    let paths = paths.map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

fn shows(shown: &[String], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((line, rest)) if line == LEFT_OUT => {
            (1..=printed.len()).any(|skipped| shows(rest, &printed[skipped..]))
        }
        Some((line, rest)) => printed.first() == Some(&line.as_str()) && shows(rest, &printed[1..]),
    }
}

/// The exit code, and stdout and stderr together as a terminal would show them.
fn run_in_shell(folder: &Path, command: &str) -> (i32, String) {
    let inherited = std::env::var_os("PATH").unwrap();
    let own = optimised_binary().parent().map(Path::to_path_buf);
    let output = Command::new("bash")
        .args(["-c", &format!("exec 2>&1; {command}")])
        .current_dir(folder)
        .stdin(Stdio::null())
        .env("PATH", std::env::join_paths(own.into_iter().chain(std::env::split_paths(&inherited))).unwrap())
        .env_remove("CLICOLOR_FORCE")
        .env("TILTYARD_CACHE_DIR", cache_folder())
        .envs(["GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME", "EMAIL"].map(|name| (name, "test")))
        .env("GIT_CONFIG_GLOBAL", "/dev/null")
        .output()
        .unwrap();
    (output.status.code().unwrap_or(-1), String::from_utf8(output.stdout).unwrap())
}

/// Does what a page says, in order, starting in a folder.
fn follow(page: &Path, steps: &[Step], start: &Folder) {
    let (mut folder, mut code) = (PathBuf::new(), 0);
    for (at, step) in steps.iter().enumerate() {
        match step {
            Step::Save { name, text } => start.write(folder.join(name).to_str().unwrap(), text),
            Step::Run { command, shown } if command == SHOW_EXIT_CODE => {
                assert_eq!(shown, &[code.to_string()], "{}: an exit code", page.display());
            }
            Step::Run { command, .. } if command.starts_with("cd ") => folder.push(&command["cd ".len()..]),
            Step::Run { command, shown } => {
                let printed;
                (code, printed) = run_in_shell(&start.path().join(&folder), command);
                let may_fail =
                    matches!(steps.get(at + 1), Some(Step::Run { command, .. }) if command == SHOW_EXIT_CODE);
                let is_as_shown = shown.is_empty() || shows(shown, &Vec::from_iter(printed.lines()));
                assert!(
                    (code == 0 || may_fail) && is_as_shown,
                    "{}: `{command}` exits {code} and prints:\n{printed}\nThe page shows:\n{}",
                    page.display(),
                    shown.join("\n")
                );
            }
        }
    }
}

#[test]
#[ignore = "needs a release build"]
fn the_tutorials_commands_print_what_it_shows() {
    let (page, folder) = (Path::new(TUTORIAL), Folder::empty());
    follow(page, &Page::read(page).steps, &folder);
    assert!(folder.read("my-game/report.html").contains("Eddy"));
}

#[test]
#[ignore = "needs a release build, and takes minutes"]
fn the_other_pages_commands_print_what_they_show() {
    let mut steps = 0;
    for path in markdown_files().iter().filter(|path| !path.ends_with(TUTORIAL)) {
        let page = Page::read(path);
        follow(path, &page.steps, &checkout());
        steps += page.steps.len();
    }
    assert!(steps > 50, "only {steps} steps were found");
}

#[test]
fn every_relative_link_leads_to_a_file_and_a_heading() {
    let (mut count, mut broken) = (0, Vec::new());
    for path in markdown_files() {
        for link in Page::read(&path).links.iter().filter(|link| !link.contains("://")) {
            let (file, anchor) =
                link.split_once('#').map_or((&**link, None), |(file, anchor)| (file, Some(anchor)));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            if !target.exists() || anchor.is_some_and(|name| !Page::read(&target).anchors.contains(name)) {
                broken.push(format!("{}: {link}", path.display()));
            }
            count += 1;
        }
    }
    assert!(broken.is_empty(), "broken links:\n{}", broken.join("\n"));
    assert!(count > 100, "only {count} links were found");
}
