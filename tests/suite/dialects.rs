//! Only a dialect's own folder knows it.

use std::path::Path;

use tiltyard_compile::dialect::Dialect;

const FOLDER: &str = "crates/compile/src/dialect";

/// Whether a line of code names a dialect, or uses one of the words that only it has.
fn names(dialect: Dialect, line: &str) -> bool {
    let line = line.to_lowercase();
    match dialect.name() {
        // Its name is also that of the native file of species.
        "bakemon" => ["dialect::bakemon", "bakemon::"].iter().any(|path| line.contains(path)),
        "pictuary" if line.contains("piclet") => true,
        "hexarena" if ["book::", "::book", "_book", "books."].iter().any(|word| line.contains(word)) => true,
        name => line.contains(name),
    }
}

fn may_name(dialect: Dialect, path: &str, line: &str) -> bool {
    // Texts for users: the help of an option, and the documentation of a rule.
    let start = line.trim_start();
    let is_help = (path.starts_with("src/") && start.starts_with("///")) || start.starts_with("why: \"");
    let is_registry = path == format!("{FOLDER}/mod.rs") || path == "crates/syntax/src/diagnostic/rule.rs";
    // The others are built on the native reader.
    let home = if dialect.is_native() { FOLDER.into() } else { format!("{FOLDER}/{}/", dialect.name()) };
    is_help || is_registry || path.starts_with(&home)
}

#[test]
fn no_dialect_is_named_outside_its_folder() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (mut leaks, mut named) = (Vec::new(), Vec::new());
    for file in ["src", "crates"].into_iter().flat_map(|folder| ignore::Walk::new(root.join(folder))) {
        let file = file.unwrap().into_path();
        let path = file.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
        if !path.ends_with(".rs") || path.contains("/tests/") {
            continue;
        }
        let text = std::fs::read_to_string(&file).unwrap();
        for (number, line) in (1..).zip(text.lines()).take_while(|(_, line)| *line != "#[cfg(test)]") {
            for dialect in Dialect::ALL.into_iter().filter(|&dialect| names(dialect, line)) {
                named.push(dialect);
                if !may_name(dialect, &path, line) {
                    leaks.push(format!("{path}:{number}: {}", line.trim()));
                }
            }
        }
    }
    assert!(Dialect::ALL.iter().all(|dialect| named.contains(dialect)), "the sources were not read");
    assert!(leaks.is_empty(), "ask `FrontEnd` instead:\n{}", leaks.join("\n"));
}
