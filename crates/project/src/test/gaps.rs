//! The ways in which a run of tests can measure less than it seems to. Each is a failed test.

use std::collections::HashSet;
use std::path::Path;

use tiltyard_compile::Compiled;
use tiltyard_compile::parts::TESTS_FOLDER;
use tiltyard_compile::triage::{self, Config};
use tiltyard_game::vocabulary::keys::suite::{EXPECTATIONS, GOLDENS, SCENARIOS};
use tiltyard_study::Version;
use tiltyard_study::testing::{Evidence, Kind, Outcome};
use tiltyard_syntax::diagnostic::{Severity, nearest, quoted};
use tiltyard_syntax::json;
use tiltyard_syntax::source::FileId;

use crate::files;

fn failure(name: &str, message: String, help: &str) -> Outcome {
    let evidence = vec![Evidence::Problem(message.clone(), help.into())];
    Outcome::new(Kind::Check, name.into(), None).failed(message, evidence)
}

pub fn no_tests(path: &Path) -> Outcome {
    failure(
        "the tests",
        format!("there are no tests in {}", path.display()),
        "tests are the .json files in a game's Tests folder; `tiltyard test --update` records a first set",
    )
}

pub fn no_match(filter: &str) -> Outcome {
    failure(
        "the filter",
        format!("no test's name holds {}", quoted(filter)),
        "`tiltyard test` without `--filter` lists the names",
    )
}

/// The test files that have findings, and then those that have no tests. `tested` are those that have some.
pub fn faulty_files(version: &Version, tested: &HashSet<FileId>) -> Vec<(FileId, Outcome)> {
    let compiled: &Compiled = &version.compiled;
    let name = |file: FileId| &compiled.sources[file].name[version.input.prefix.len()..];
    // A misspelt key or id is only a warning, but would let a test pass that should not.
    let mut findings = triage::review(compiled, &Config::default(), &|_| String::new());
    findings.retain(|finding| finding.severity != Severity::Note && compiled.is_test_file(finding.span.file));
    let broken = findings.chunk_by(|one, other| one.span.file == other.span.file).map(|findings| {
        let file = findings[0].span.file;
        let what = if findings.iter().any(|finding| finding.is_error()) { "errors" } else { "warnings" };
        let outcome = Outcome::new(Kind::Check, name(file).into(), None);
        (
            file,
            outcome.failed(format!("this test file has {what}"), vec![Evidence::Findings(findings.into())]),
        )
    });
    let with_findings: HashSet<_> = findings.iter().map(|finding| finding.span.file).collect();
    let empty = compiled.parts.iter().map(|&(file, _)| file).filter(|file| {
        // An empty list of goldens is how a game says that it wants none.
        compiled.is_test_file(*file)
            && !tested.contains(file)
            && !with_findings.contains(file)
            && json::rough_tree_of(compiled.sources[*file].text()).member(GOLDENS.name).is_none()
    });
    let empty = empty.map(|file| {
        (file, failure(name(file), "this test file has no tests".into(), "add one, or delete the file"))
    });
    broken.chain(empty).collect()
}

/// The files of a setup that hold tests, and are not read because of their names, such as `Tests/Moves.jsonc`
/// or `Test/Moves.json`. A copy beside its original, such as `Moves.json.bak`, is not one.
pub fn unread_files(version: &Version, folder: &Path) -> Vec<Outcome> {
    let is_like_tests =
        |name: &str| nearest(name.split('.').next().unwrap_or(name), [TESTS_FOLDER]).is_some();
    let read: HashSet<_> = version.input.files.iter().map(|(name, _)| &**name).collect();
    let is_read_or_copy =
        |name: &str| read.contains(name) || name.char_indices().any(|(end, _)| read.contains(&name[..end]));
    let holds_tests = |name: &str| {
        files::read_regular(&folder.join(name)).is_ok_and(|content| {
            let root = json::rough_tree_of(content.text());
            [&SCENARIOS, &EXPECTATIONS, &GOLDENS].iter().any(|key| root.member(key.name).is_some())
        })
    };
    let unread = files::paths_under(folder, is_like_tests).into_iter().filter(|name| {
        // A folder of another name may have other setups further down.
        let is_near =
            name.matches('/').count() < 2 || version.input.part_of(&format!("{name}.json")).is_some();
        is_near
            && !name.ends_with(tiltyard_study::testing::EXTENSION)
            && !is_read_or_copy(name)
            && holds_tests(name)
    });
    let help = "tests are the .json files in the Tests folder; rename this one, or move it elsewhere";
    unread.map(|name| failure(&name, "this file holds tests, but is not read".into(), help)).collect()
}
