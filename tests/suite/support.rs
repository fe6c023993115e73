//! A tiny game to change a little in each test, and ways to run it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;
use tiltyard::{Finding, Setup, Severity};

/// Two sides with one monster each: `hare` (A1, faster) and `toad` (B1), both with 100 HP.
/// Damage is the move's power times the chart, so every number can be worked out by eye.
#[derive(Clone, Debug)]
pub struct Game(pub BTreeMap<String, Value>);

impl Game {
    pub fn new() -> Self {
        let species = |id, kind, speed| json!({"id": id, "types": [kind], "baseStats": {"hp": 100, "might": 10, "guard": 10, "spe": speed}, "moves": ["poke", "rest"]});
        let files = [
            (
                "Rules.json",
                json!({
                    "turnSystem": "speed_order",
                    "team": {"max": 4},
                    "stats": ["hp", "might", "guard", {"id": "spe", "name": "Speed"}],
                    "categories": {"blow": {"attack": "might", "defense": "guard"}, "trick": {}},
                    "damage": "move.power * attack / defense * effectiveness * crit",
                    "turnLimit": 30
                }),
            ),
            (
                "Types.json",
                json!({"types": [{"id": "sun"}, {"id": "mud"}], "chart": {"sun": {"mud": 2}, "mud": {"sun": 0}}}),
            ),
            ("Bakemons.json", json!([species("hare", "sun", 20), species("toad", "mud", 10)])),
            (
                "Moves.json",
                json!([
                    {"id": "poke", "category": "blow", "power": 10},
                    {"id": "rest", "category": "trick", "target": "self"}
                ]),
            ),
            ("Abilities.json", json!([])),
            ("Items.json", json!([])),
            ("Statuses.json", json!([])),
            ("Fields.json", json!([])),
            ("Teams/A.json", json!({"members": [member("hare")]})),
            ("Teams/B.json", json!({"members": [member("toad")]})),
        ];
        Self(files.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }

    /// The faster hare wins with a 30% chance, the accuracy of `poke`, and otherwise the toad does.
    pub fn thirty_percent() -> Self {
        Self::new()
            .poke(json!({"power": 100, "accuracy": 30}))
            .set("Moves.json", "/1", json!({"category": "blow", "power": 100, "target": "enemy"}))
            .set("Teams/A.json", "/members/0", json!({"moves": ["poke"]}))
            .set("Teams/B.json", "/members/0", json!({"moves": ["rest"]}))
    }

    /// Sets keys of the object at a JSON pointer.
    pub fn set(mut self, file: &str, pointer: &str, keys: Value) -> Self {
        let object = self.0.get_mut(file).unwrap().pointer_mut(pointer).unwrap().as_object_mut().unwrap();
        object.extend(keys.as_object().unwrap().clone());
        self
    }

    /// Adds to the list at a JSON pointer.
    pub fn push(mut self, file: &str, pointer: &str, item: Value) -> Self {
        self.0.get_mut(file).unwrap().pointer_mut(pointer).unwrap().as_array_mut().unwrap().push(item);
        self
    }

    pub fn rules(self, keys: Value) -> Self {
        self.set("Rules.json", "", keys)
    }

    pub fn poke(self, keys: Value) -> Self {
        self.set("Moves.json", "/0", keys)
    }

    /// Makes `rest` run these effects.
    pub fn rest_does(self, effects: Value) -> Self {
        self.set("Moves.json", "/1", json!({"triggers": [{"on": "hit", "effects": effects}]}))
    }

    /// Gives the first member of a team an item with these keys.
    pub fn holding(self, team: &str, keys: Value) -> Self {
        let id = format!("charm_{team}");
        let mut item = json!({"id": id});
        item.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        self.push("Items.json", "", item).set(
            &format!("Teams/{team}.json"),
            "/members/0",
            json!({"item": id}),
        )
    }

    pub fn with_trigger(self, team: &str, trigger: Value) -> Self {
        self.holding(team, json!({"triggers": [trigger]}))
    }

    pub fn with_bench(self, team: &str, species: &str) -> Self {
        self.push(&format!("Teams/{team}.json"), "/members", member(species))
    }

    /// With one test file of these keys.
    pub fn with_tests(mut self, keys: Value) -> Self {
        self.0.insert("Tests/Own.json".into(), keys);
        self
    }

    pub fn texts(&self) -> BTreeMap<String, String> {
        self.0
            .iter()
            .map(|(name, value)| (name.clone(), serde_json::to_string_pretty(value).unwrap()))
            .collect()
    }

    pub fn setup(&self) -> Setup {
        Setup::from_files(self.texts())
    }

    /// The errors and warnings.
    pub fn faults(&self) -> Vec<Finding> {
        faults(&self.setup())
    }

    pub fn on_disk(&self) -> Folder {
        let folder = Folder::empty();
        self.texts().iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    /// Plays until the script runs out, and gives the events. A choice is a move's id, `move@TAG`,
    /// `>TAG` to switch, `+TAG` to send, or `-` to pass.
    pub fn play(&self, a: &str, b: &str) -> Events {
        let choice = |word: &str| match (word.split_at(1), word.split_once('@')) {
            (("-", _), _) => json!({"pass": true}),
            ((">", tag), _) => json!({"switch": tag}),
            (("+", tag), _) => json!({"send": tag}),
            (_, Some((id, target))) => json!({"move": id, "target": target}),
            _ => json!({"move": word}),
        };
        let [a, b] = [a, b].map(|words| words.split_whitespace().map(choice).collect::<Vec<_>>());
        let folder = self.on_disk();
        folder.write("script.json", json!({"A": a, "B": b}).to_string());
        let ran = folder.run("battle --teams A,B --script script.json --format jsonl");
        assert!(ran.code == 0 || ran.stderr.contains("run out"), "{}", ran.stderr);
        Events(ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
    }
}

pub fn member(species: &str) -> Value {
    json!({"species": species, "level": 50, "moves": ["poke", "rest"]})
}

pub fn faults(setup: &Setup) -> Vec<Finding> {
    setup.findings().filter(|finding| finding.severity != Severity::Note).collect()
}

pub struct Events(pub Vec<Value>);

impl Events {
    /// The values of some keys in each event of a kind, as words: `"B1:10 A1:10"`.
    pub fn of(&self, kind: &str, keys: &[&str]) -> String {
        let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        let events = self.0.iter().filter(|event| event["event"] == kind);
        let words =
            events.map(|event| keys.iter().map(|key| word(&event[key])).collect::<Vec<_>>().join(":"));
        words.collect::<Vec<_>>().join(" ")
    }

    pub fn damage(&self) -> String {
        self.of("damage", &["monster", "amount"])
    }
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
        let brief = |it: &Value| format!("{} {} {}", it["rule"], it["severity"], it["line"]).replace('"', "");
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
    let paths =
        ignore::WalkBuilder::new(folder).standard_filters(false).build().map(|it| it.unwrap().into_path());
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

/// `arguments` are split as a shell would.
pub fn command(folder: &Path, arguments: &str) -> std::process::Command {
    let mut command = std::process::Command::new(BINARY);
    command.current_dir(folder).args(shlex::split(arguments).unwrap()).env_remove("CLICOLOR_FORCE");
    command
}

pub fn run_in(folder: &Path, arguments: &str) -> Ran {
    let mut command = assert_cmd::Command::from_std(command(folder, arguments));
    command.timeout(std::time::Duration::from_secs(300)).output().unwrap().into()
}

/// Runs in the repository's root.
pub fn run(arguments: &str) -> Ran {
    run_in(Path::new(env!("CARGO_MANIFEST_DIR")), arguments)
}
