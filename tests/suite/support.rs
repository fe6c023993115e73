//! Ways to run a game through the library and the binary.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;
use tiltyard::{Finding, Level, Setup, Severity, Simulation};
pub use tiltyard_testkit::tiny::{Events, Game, member};

/// Ways to check and run the tiny game.
pub trait Running {
    fn setup(&self) -> Setup;
    /// The errors and warnings.
    fn faults(&self) -> Vec<Finding>;
    fn on_disk(&self) -> Folder;
}

impl Running for Game {
    fn setup(&self) -> Setup {
        Setup::from_files(self.texts())
    }

    fn faults(&self) -> Vec<Finding> {
        faults(&self.setup())
    }

    fn on_disk(&self) -> Folder {
        let folder = Folder::empty();
        self.texts().iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }
}

/// With an AI that needs no training.
pub fn untrained() -> Simulation {
    Simulation::new().ai(Level::Normal, Level::Normal)
}

pub fn faults(setup: &Setup) -> Vec<Finding> {
    setup.findings().filter(|finding| finding.severity != Severity::Note).collect()
}

/// It is always called `game`, as a game without a name goes by its folder's.
pub struct Folder {
    path: PathBuf,
    _parent: TempDir,
}

impl Folder {
    pub fn empty() -> Self {
        let parent = TempDir::new().unwrap();
        let path = parent.path().join("game");
        std::fs::create_dir(&path).unwrap();
        Self { path, _parent: parent }
    }

    /// A copy of a folder of the repository.
    pub fn copy_of(source: &str) -> Self {
        let folder = Self::empty();
        files_under(Path::new(source)).iter().for_each(|(name, bytes)| folder.write(name, bytes));
        folder
    }

    /// For `coverage`, where `--ai` would also keep `easy` from playing a share of the battles.
    pub fn played_by_normal(self) -> Self {
        self.write("tiltyard.toml", "[studies]\nai = \"normal\"\n");
        self
    }

    /// Every file's bytes, by its path.
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        files_under(self.path())
    }

    /// Replaces the first occurrence of a text, which must be there.
    pub fn replace(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old}");
        self.write(name, text.replacen(old, new, 1));
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn run_with_input(&self, arguments: &str, stdin: &str) -> Ran {
        assert_cmd::Command::from_std(command(self.path(), arguments))
            .write_stdin(stdin)
            .output()
            .unwrap()
            .into()
    }

    /// The JSON of a command that succeeds.
    pub fn json(&self, arguments: &str) -> Value {
        let ran = self.run(&format!("{arguments} --format json"));
        assert_eq!(ran.code, 0, "{arguments}: {}", ran.all());
        ran.json()
    }

    /// Each finding of `check` as its rule, severity and line.
    pub fn findings(&self, options: &str) -> Vec<String> {
        let report = self.run(&format!("check --format json {options}")).json();
        let brief = |finding: &Value| {
            format!("{} {} {}", finding["rule"], finding["severity"], finding["line"]).replace('"', "")
        };
        report["diagnostics"].as_array().unwrap().iter().map(brief).collect()
    }

    pub fn run(&self, arguments: &str) -> Ran {
        run_in(self.path(), arguments)
    }
}

/// A folder with the shipped games, as the repository has.
pub fn checkout() -> Folder {
    let folder = Folder::empty();
    Folder::copy_of("setups")
        .files()
        .iter()
        .for_each(|(name, bytes)| folder.write(&format!("setups/{name}"), bytes));
    folder
}

fn files_under(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = ignore::WalkBuilder::new(folder)
        .standard_filters(false)
        .build()
        .map(|entry| entry.unwrap().into_path());
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
    paths.filter(|path| path.is_file()).map(|path| (name(&path), std::fs::read(&path).unwrap())).collect()
}

pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }

    /// Everything, for a snapshot.
    pub fn all(&self) -> String {
        format!("exit {}\n--- stdout\n{}--- stderr\n{}", self.code, self.stdout, self.stderr)
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap_or(-1), stdout, stderr }
    }
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

pub fn covers(interval: &Value, truth: f64) -> bool {
    number(&interval[0]) <= truth && truth <= number(&interval[1])
}

pub const BINARY: &str = env!("CARGO_BIN_EXE_tiltyard");

/// The commands that are played by `expert` unless they say otherwise, each with the AI that tests give it instead.
const UNTRAINED: [(&str, &[&str]); 2] = [
    (
        "normal",
        &[
            "simulate", "battle", "play", "report", "matrix", "spar", "weigh", "sweep", "tune", "diff",
            "exploit", "habits", "meta",
        ],
    ),
    ("normal,easy", &["bout"]),
];

/// As [`command_as_typed`], but where neither it nor its config names an AI, it gets one that needs no training and
/// whose figures stay put. `expert.rs` tests the default.
pub fn command(folder: &Path, arguments: &str) -> std::process::Command {
    let (mut command, name) =
        (command_as_typed(folder, arguments), arguments.split(' ').next().unwrap_or_default());
    let config = std::fs::read_to_string(folder.join("tiltyard.toml")).unwrap_or_default();
    let has_own = ["--ai", "--continue", "--help", " -- "].iter().any(|option| arguments.contains(option))
        || config.lines().any(|line| line.starts_with("ai "))
        || (name == "play" && !arguments.contains("--teams"));
    if let Some((ai, _)) = UNTRAINED.iter().find(|(_, names)| names.contains(&name) && !has_own) {
        command.args(["--ai", ai]);
    }
    command
}

/// `arguments` are split as a shell would.
pub fn command_as_typed(folder: &Path, arguments: &str) -> std::process::Command {
    let mut command = std::process::Command::new(BINARY);
    command.current_dir(folder).args(shlex::split(arguments).unwrap()).env_remove("CLICOLOR_FORCE");
    command.env("TILTYARD_CACHE_DIR", cache_folder());
    command
}

/// One for each build, so that no test meets a player that other code trained.
pub fn cache_folder() -> PathBuf {
    let built =
        std::fs::metadata(BINARY).unwrap().modified().unwrap().duration_since(std::time::UNIX_EPOCH).unwrap();
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("cache-{}", built.as_secs()))
}

pub fn run_in(folder: &Path, arguments: &str) -> Ran {
    let mut command = assert_cmd::Command::from_std(command(folder, arguments));
    command.timeout(std::time::Duration::from_secs(300)).output().unwrap().into()
}

/// Runs in the repository's root.
pub fn run(arguments: &str) -> Ran {
    run_in(Path::new(env!("CARGO_MANIFEST_DIR")), arguments)
}

/// For the tests that train so many players that the usual build would take too long.
pub fn optimised_binary() -> PathBuf {
    let built = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("release").join("tiltyard");
    assert!(
        built.with_extension(std::env::consts::EXE_EXTENSION).is_file(),
        "run `cargo build --release` first"
    );
    built
}
