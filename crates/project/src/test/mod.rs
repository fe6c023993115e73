//! `test`.

mod gaps;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tiltyard_compile::dialect::Dialect;
use tiltyard_compile::parts::TESTS_FOLDER;
use tiltyard_compile::{Input, Legality, LegalityError};
use tiltyard_game::ir::Tracing;
use tiltyard_report::tests::TestRun;
use tiltyard_study::testing::{
    EXTENSION, Evidence, FOLDER, Kind, Outcome, STARTER_FILE, Status, TestSession, starter_goldens,
};
use tiltyard_study::{Progress, Runner, Version};
use tiltyard_syntax::source::{Content, FileId, MAX_FILE_BYTES};

use crate::authoring::Changes;
use crate::files::{self, Basis, FileChange, Finder, real};
use crate::setup::Warnings;
use crate::studies::OptionError;
use crate::{Context, Error, Job};

/// Runs the scenarios, expectations and goldens of some setups.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Test {
    /// Folders to search for setups, or test files or folders of them. With none, the current folder.
    pub paths: Vec<PathBuf>,
    /// Without it, the files' content tells.
    pub dialect: Option<Dialect>,
    /// Runs only the tests whose names hold this text, in any letter case.
    pub filter: Option<String>,
    /// The rule set of the scenarios and expectations that name none, in each setup that has it.
    pub ruleset: Option<String>,
    /// Records the goldens anew and drops stale ones. A setup without any gets a default set.
    pub update: bool,
    /// No result depends on it. The default is one for each core.
    pub threads: Option<usize>,
}

/// What came of the tests.
#[derive(Debug)]
#[non_exhaustive]
pub struct Tested {
    /// One for each setup.
    pub runs: Vec<TestRun>,
}

impl Tested {
    /// Of every test that ran.
    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.runs.iter().flat_map(|run| &run.outcomes)
    }

    /// Whether any test failed or stayed undecided. A run that had nothing to test has a failed test that says so.
    pub fn failed(&self) -> bool {
        self.outcomes().any(|outcome| outcome.status != Status::Pass)
    }
}

impl Job for Test {
    type Answer = Tested;

    fn run(&self, context: &Context) -> Result<Tested, Error> {
        OptionError::check_threads(self.threads)?;
        let (mut runs, setups) = (Vec::new(), setups(self)?);
        let rulesets = self.rulesets(setups.values().map(|(folder, _)| &**folder))?;
        for ((folder, asked), ruleset) in setups.values().zip(rulesets) {
            let run = test_setup(self, folder, ruleset, asked, setups.len() > 1, context)?;
            context.host.tested(&run)?;
            runs.push(run);
        }
        if runs.iter().all(|run| run.outcomes.is_empty()) {
            let gap = match &self.filter {
                Some(filter) if runs.iter().any(|run| run.filtered_out > 0) => gaps::no_match(filter),
                _ => gaps::no_tests(self.paths.first().map_or(Path::new("."), PathBuf::as_path)),
            };
            runs.first_mut().into_iter().for_each(|run| run.outcomes.push(gap.clone()));
        }
        Ok(Tested { runs })
    }
}

impl Test {
    /// For each setup, the request's rule set if it has that. At least one must.
    fn rulesets<'f>(&self, folders: impl Iterator<Item = &'f Path>) -> Result<Vec<Option<&str>>, Error> {
        let Some(wanted) = self.ruleset.as_deref() else { return Ok(folders.map(|_| None).collect()) };
        let mut refusals = Vec::new();
        for folder in folders {
            let input = Finder { dialect: self.dialect }.read_setup(folder)?;
            let version = Version::new(Input { legality: Legality::of(self.ruleset.clone()), ..input }, &[])?;
            let refusal = version.compiled.refusal.clone();
            refusals.push(refusal.filter(|refusal| matches!(refusal, LegalityError::UnknownRuleset(_))));
        }
        match refusals.first() {
            Some(Some(first)) if refusals.iter().all(Option::is_some) => {
                Err(tiltyard_study::Error::from(first.clone()).into())
            }
            _ => Ok(refusals.iter().map(|refusal| refusal.is_none().then_some(wanted)).collect()),
        }
    }
}

/// Tests run side by side, so the stages inside them mean nothing to whoever waits.
struct OneStage<'a>(&'a dyn Progress);

impl Progress for OneStage<'_> {
    fn advance(&self, battles: u64) {
        self.0.advance(battles);
    }

    fn train(&self, share: f64) {
        self.0.train(share);
    }

    fn end_training(&self) {
        self.0.end_training();
    }

    fn end(&self) {
        self.0.end();
    }

    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

/// A path of the request that leads to a setup.
struct Asked {
    path: PathBuf,
    /// The real path that the test files must be under. It is empty if they are all wanted.
    within: PathBuf,
    /// Whether the path leads to other setups too.
    is_shared: bool,
}

/// By its real path: each setup, and what was asked of it.
fn setups(Test { paths, dialect, .. }: &Test) -> Result<BTreeMap<PathBuf, (PathBuf, Vec<Asked>)>, Error> {
    let mut setups = BTreeMap::<_, (PathBuf, Vec<_>)>::new();
    for path in paths.iter().map(PathBuf::as_path).chain(paths.is_empty().then_some(Path::new("."))) {
        let folders = Finder { dialect: *dialect }.find_setups(path)?;
        for folder in &folders {
            let (tests, asked) = (real(&files::child(folder, TESTS_FOLDER)), real(path));
            let is_narrower = asked.starts_with(&tests) && !asked.starts_with(files::child(&tests, FOLDER));
            setups.entry(real(folder)).or_insert((folder.clone(), Vec::new())).1.push(Asked {
                path: path.into(),
                within: if is_narrower { asked } else { PathBuf::new() },
                is_shared: folders.len() > 1,
            });
        }
    }
    Ok(setups)
}

fn test_setup(
    request: &Test,
    folder: &Path,
    ruleset: Option<&str>,
    asked: &[Asked],
    is_one_of_several: bool,
    context: &Context,
) -> Result<TestRun, Error> {
    let (host, progress) = (context.host, OneStage(context.host));
    host.begin_open_ended(&format!("testing {}", folder.display()));
    let cache = files::Cache::under(context.host.cache_folder());
    let runner = Runner::new(request.threads, &progress)?.with_cache(&cache);
    let tests = files::child(folder, TESTS_FOLDER);
    let goldens = files::child(&tests, FOLDER);
    let mut version =
        Version::compile(Finder { dialect: request.dialect }.read_setup(folder)?, Vec::new(), Tracing::Off);
    let basis = request.update.then(|| Finder { dialect: request.dialect }.basis(folder, &version.input));
    let finish = |version: Version, outcomes, filtered_out| TestRun {
        setup: folder.display().to_string(),
        compiled: version.compiled,
        outcomes,
        filtered_out,
    };
    if let Err(errors) = version.game() {
        let outcome = Outcome::new(Kind::Check, "the setup".into(), None)
            .failed(errors.to_string(), vec![Evidence::Error(errors.into())]);
        return Ok(finish(version, vec![outcome], 0));
    }

    match Warnings::of(&version, folder) {
        warnings if is_one_of_several => warnings.mention_as(&folder.display().to_string(), host),
        warnings => warnings.mention(host),
    }
    let mut files = Vec::new();
    let wants_every_file = asked.iter().any(|asked| asked.within.as_os_str().is_empty());
    let is_whole = request.filter.is_none() && wants_every_file;
    if request.update
        && is_whole
        && broken_files(&version).next().is_none()
        && version.compiled.suites.iter().all(|suite| suite.goldens.is_none())
    {
        let (path, text) = (files::child(&tests, STARTER_FILE), starter_goldens(&runner, &version)?);
        if path.exists() {
            return Err(Error::GoldensFileTaken(path));
        }
        version.input.files.push((format!("{TESTS_FOLDER}/{STARTER_FILE}"), Content::Text(text.clone())));
        version = Version::compile(version.input, Vec::new(), Tracing::Off);
        files.push(FileChange { path, before: None, after: Some(text) });
    }

    let (compiled, prefix) = (&version.compiled, version.input.prefix.len());
    let filter = request.filter.as_deref().unwrap_or_default().to_lowercase();
    let is_within = |file: FileId, asked: &Asked| {
        real(&folder.join(&compiled.sources[file].name[prefix..])).starts_with(&asked.within)
    };
    let is_asked = |file: FileId| asked.iter().any(|asked| is_within(file, asked));
    let recorded = files::read_all(&goldens, EXTENSION)?;
    let session = TestSession { version: &version, ruleset, recorded: &recorded, update: request.update };
    let (ran, filtered_out) =
        session.run(&runner, &|file, _, name| name.to_lowercase().contains(&filter) && is_asked(file))?;
    let tested = session.files();
    let faulty = gaps::faulty_files(&version, &tested);
    // Among several games, one may simply have no tests yet. One that was named, or has a folder for them, may not.
    let empty = asked.iter().filter(|asked| {
        let mut files = tested.iter().chain(faulty.iter().map(|(file, _)| file));
        (!asked.is_shared || tests.exists()) && !files.any(|&file| is_within(file, asked))
    });
    let mut outcomes: Vec<_> =
        empty.map(|asked| gaps::no_tests(if asked.is_shared { folder } else { &asked.path })).collect();
    if wants_every_file {
        outcomes.extend(gaps::unread_files(&version, folder));
    }
    outcomes.extend(
        faulty.into_iter().filter(|&(file, _)| is_asked(file)).map(|(_, outcome)| outcome).chain(ran),
    );
    drop(runner);

    let path_of = |stem: &str| goldens.join(format!("{stem}.{EXTENSION}"));
    let change = |stem: &str, after| FileChange {
        path: path_of(stem),
        before: recorded.get(stem).map(|golden| golden.text().into()),
        after,
    };
    let recordings = outcomes.iter().flat_map(|outcome| &outcome.recording);
    files.extend(recordings.map(|(stem, text)| change(stem, Some(text.clone()))));
    // A golden only seems stale if the test file that names it is misnamed, or has a mistake.
    let knows_every_golden = is_whole && outcomes.iter().all(|outcome| outcome.kind != Kind::Check);
    let stale: Vec<_> = session.stale().filter(|_| knows_every_golden).collect();
    let dropped = stale.iter().filter(|_| request.update).map(|stem| change(stem, None)).collect();
    write_all(files, dropped, basis, context)?;
    for path in stale.into_iter().map(path_of) {
        host.note(&format!(
            "no test names {}; {}",
            path.display(),
            if request.update { "it is dropped" } else { "`--update` drops it" }
        ));
    }
    if outcomes.is_empty() && filtered_out == 0 {
        host.note(&format!(
            "{} has no tests; `tiltyard test --update` records a first set",
            folder.display()
        ));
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

fn write_all(
    written: Vec<FileChange>,
    dropped: Vec<FileChange>,
    basis: Option<Basis>,
    context: &Context,
) -> Result<(), Error> {
    let is_too_large =
        |file: &&FileChange| file.after.as_ref().is_some_and(|text| text.len() as u64 > MAX_FILE_BYTES);
    if let Some(file) = written.iter().find(is_too_large) {
        return Err(Error::GoldenTooLarge(file.path.clone()));
    }
    let all = Changes { basis, ..[&written[..], &dropped].concat().into() };
    files::write(&[all.batch()?.in_turn()], context.host)?;
    Changes::from(written).announce(context.host);
    Ok(())
}
