//! `tiltyard test`.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::RangedU64ValueParser;
use tiltyard_compile::parts::TESTS_FOLDER;
use tiltyard_compile::triage::{self, Config};
use tiltyard_game::ir::Tracing;
use tiltyard_project::files::{self, FileChange, real};
use tiltyard_report::tests::{TestFormat, TestRun, write_results};
use tiltyard_study::testing::{
    EXTENSION, Evidence, FOLDER, Kind, Outcome, STARTER_FILE, Session, Status, starter_goldens,
};
use tiltyard_study::{Runner, Version};
use tiltyard_syntax::diagnostic::Severity;
use tiltyard_syntax::source::{Content, FileId, MAX_FILE_BYTES};

use super::authoring::save;
use super::progress::Spinner;
use super::setup::mention_omissions;
use super::{Exit, Failure, notice};

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders to search for setups, or test files or folders of them [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run only the tests whose names hold this text, in any letter case
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Record the goldens anew and drop stale ones; a setup without any gets a default set
    #[arg(long)]
    update: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = TestFormat::Text)]
    format: TestFormat,
    /// How many threads to use; results do not depend on it [default: one for each core]
    #[arg(long, value_name = "T", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    threads: Option<usize>,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let mut runs = Vec::new();
    for (folder, asked) in setups(&arguments.paths)?.into_values() {
        let run = test_setup(arguments, &folder, &asked)?;
        if arguments.format == TestFormat::Text {
            run.write_list(out)?;
            out.flush()?;
        }
        runs.push(run);
    }
    write_results(out, arguments.format, &runs)?;
    if arguments.filter.is_some() && runs.iter().all(|run| run.outcomes.is_empty()) {
        notice("no test's name holds the text of `--filter`");
    }
    let fails = runs.iter().flat_map(|run| &run.outcomes).any(|it| it.verdict == Status::Fail);
    Ok(if fails { Exit::Faulty } else { Exit::Done })
}

/// By its real path: each setup, and the real paths that its test files must be under.
fn setups(paths: &[PathBuf]) -> Result<BTreeMap<PathBuf, (PathBuf, Vec<PathBuf>)>, Failure> {
    let mut setups = BTreeMap::<_, (PathBuf, Vec<_>)>::new();
    for path in paths.iter().map(PathBuf::as_path).chain(paths.is_empty().then_some(Path::new("."))) {
        for folder in files::Finder::default().find_setups(path)? {
            let (tests, asked) = (real(&files::child(&folder, TESTS_FOLDER)), real(path));
            let is_narrower = asked.starts_with(&tests) && !asked.starts_with(files::child(&tests, FOLDER));
            setups.entry(real(&folder)).or_insert((folder, Vec::new())).1.push(if is_narrower {
                asked
            } else {
                PathBuf::new()
            });
        }
    }
    Ok(setups)
}

fn test_setup(arguments: &Arguments, folder: &Path, asked: &[PathBuf]) -> Result<TestRun, Failure> {
    let spinner = Spinner::new(format!("testing {}", folder.display()));
    let runner = Runner::new(arguments.threads, &spinner)?;
    let tests = files::child(folder, TESTS_FOLDER);
    let goldens = files::child(&tests, FOLDER);
    let mut version =
        Version::compile(files::Finder::default().read_setup(folder)?, Vec::new(), Tracing::Off);
    let finish = |version: Version, outcomes, filtered_out| TestRun {
        setup: folder.display().to_string(),
        compiled: version.compiled,
        outcomes,
        filtered_out,
    };
    if let Err(errors) = version.game() {
        let outcome = Outcome::new(Kind::Check, "the setup".into(), None)
            .failed(errors.to_string(), vec![Evidence::Fault(errors.into())]);
        return Ok(finish(version, vec![outcome], 0));
    }

    mention_omissions(&version);
    let mut files = Vec::new();
    let is_whole = arguments.filter.is_none() && asked.contains(&PathBuf::new());
    if arguments.update
        && is_whole
        && broken_files(&version).next().is_none()
        && version.compiled.suites.iter().all(|it| it.goldens.is_none())
    {
        let (path, text) = (files::child(&tests, STARTER_FILE), starter_goldens(&runner, &version)?);
        if path.exists() {
            return Err(Failure::usage(format!(
                "{} is in the way of the default goldens; give it a `goldens` list",
                path.display()
            )));
        }
        version.input.files.push((format!("{TESTS_FOLDER}/{STARTER_FILE}"), Content::Text(text.clone())));
        version = Version::compile(version.input, Vec::new(), Tracing::Off);
        files.push((path, text));
    }

    let (compiled, prefix) = (&version.compiled, version.input.prefix.len());
    let filter = arguments.filter.as_deref().unwrap_or_default().to_lowercase();
    let is_asked = |file: FileId| {
        asked.iter().any(|path| real(&folder.join(&compiled.sources[file].name[prefix..])).starts_with(path))
    };
    let session = Session {
        version: &version,
        recorded: &files::read_all(&goldens, EXTENSION)?,
        update: arguments.update,
    };
    let (ran, filtered_out) =
        session.run(&runner, &|file, _, name| name.to_lowercase().contains(&filter) && is_asked(file))?;
    // A misspelt key or id is only a warning, but would let a test pass that should not.
    let mut faults = triage::review(compiled, &Config::default(), &|_| String::new());
    faults.retain(|it| it.severity != Severity::Note && compiled.is_test_file(it.span.file));
    let broken = faults
        .chunk_by(|one, other| one.span.file == other.span.file)
        .filter(|it| is_asked(it[0].span.file))
        .map(|faults| {
            let what = if faults.iter().any(|it| it.is_error()) { "errors" } else { "warnings" };
            Outcome::new(Kind::Check, compiled.sources[faults[0].span.file].name[prefix..].into(), None)
                .failed(format!("this test file has {what}"), vec![Evidence::Findings(faults.into())])
        });
    let outcomes: Vec<_> = broken.chain(ran).collect();
    drop(runner);
    drop(spinner);

    let path_of = |stem: &str| goldens.join(format!("{stem}.{EXTENSION}"));
    files.extend(
        outcomes.iter().flat_map(|it| &it.recording).map(|(stem, text)| (path_of(stem), text.clone())),
    );
    write_all(&files)?;
    // A file that cannot be read may well name them.
    for path in session.stale().filter(|_| is_whole && broken_files(&version).next().is_none()).map(path_of) {
        if arguments.update {
            files::remove(&path)?;
        }
        notice(&format!(
            "no test names {}; {}",
            path.display(),
            if arguments.update { "it is dropped" } else { "`--update` drops it" }
        ));
    }
    if outcomes.is_empty() && filtered_out == 0 && !arguments.update {
        notice(&format!("{} has no tests; `tiltyard test --update` records a first set", folder.display()));
    }
    Ok(finish(version.clone(), outcomes, filtered_out))
}

fn broken_files(version: &Version) -> impl Iterator<Item = FileId> {
    let compiled = &version.compiled;
    compiled
        .parts
        .iter()
        .map(|&(file, _)| file)
        .filter(|&file| compiled.is_test_file(file) && compiled.diagnostics.errors_in(file) > 0)
}

fn write_all(files: &[(PathBuf, String)]) -> Result<(), Failure> {
    if let Some((path, _)) = files.iter().find(|(_, text)| text.len() as u64 > MAX_FILE_BYTES) {
        return Err(Failure::usage(format!(
            "{} would be over the limit of {} MiB; list fewer `logs`",
            path.display(),
            MAX_FILE_BYTES >> 20
        )));
    }
    let before = |path: &PathBuf| {
        path.exists().then(|| files::read_regular(path).map(|it| it.text().into())).transpose()
    };
    let changes = files.iter().map(|(path, text)| {
        Ok(FileChange { path: path.clone(), before: before(path)?, after: Some(text.clone()) })
    });
    save(&changes.collect::<Result<Vec<_>, Failure>>()?)
}
