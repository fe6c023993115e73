//! `--shard K/N`, and the file that it writes. It wraps a study, which runs as it always does.

mod merge;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

pub use merge::Merge;
use serde::{Deserialize, Serialize};
use tiltyard_battle::engine::DICE_VERSION;
use tiltyard_player::POLICY_VERSION;
use tiltyard_project::files::{self, PendingFile};
use tiltyard_study::digest;
use tiltyard_study::ledger::{ShardSums, SumsByKey};

use super::{Exit, Failure, notice};

const FORMAT_VERSION: u32 = 1;
const MAX_SHARDS: u64 = 100_000;
/// Those whose battles do not depend on the results of earlier ones.
const STUDIES: [&str; 7] = ["simulate", "sweep", "matrix", "spar", "weigh", "diff", "bout"];

static LEDGER: OnceLock<ShardSums> = OnceLock::new();
/// The digests of what the study has read, by name. A merge begins with those of its shards.
static INPUTS: Mutex<Inputs> = Mutex::new(Inputs::new());
/// In a merge, the study's command line.
static STUDY: OnceLock<Vec<String>> = OnceLock::new();

type Inputs = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
struct Shard {
    format_version: u32,
    shard: u64,
    of: u64,
    /// The study's, without those that change no result.
    arguments: Vec<String>,
    inputs: Inputs,
    dice_version: u32,
    policy_version: u32,
    /// Of the entries.
    checksum: String,
    entries: SumsByKey,
}

fn checksum(entries: &SumsByKey) -> String {
    digest(&serde_json::json!(entries).to_string())
}

pub fn parse(text: &str) -> Result<(u64, u64), String> {
    let numbers = text.split_once('/').and_then(|(shard, of)| shard.parse().ok().zip(of.parse().ok()));
    numbers
        .filter(|&(shard, of)| 1 <= shard && shard <= of && of <= MAX_SHARDS)
        .ok_or_else(|| format!("write K/N, with K from 1 to N, and N at most {MAX_SHARDS}"))
}

/// The ledger that a study is to keep or read, if there is one.
pub fn ledger() -> Option<&'static ShardSums> {
    LEDGER.get()
}

pub fn merged_command() -> Option<Vec<String>> {
    STUDY.get().cloned()
}

/// Notes something that a shard's result depends on; or in a merge, sees that it is still the same.
pub fn depends_on(name: &str, content: impl FnOnce() -> String) -> Result<(), Failure> {
    let Some(_) = LEDGER.get() else { return Ok(()) };
    let found = digest(&content());
    if *inputs().entry(name.into()).or_insert(found.clone()) == found {
        return Ok(());
    }
    Err(Failure::usage(format!("{name} has changed since these shards were fought")))
}

fn inputs() -> MutexGuard<'static, Inputs> {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes an option and its values out of a command line.
fn take(words: &mut Vec<OsString>, option: &str) -> Vec<OsString> {
    let (mut values, mut rest) = (Vec::new(), std::mem::take(words).into_iter());
    while let Some(word) = rest.next() {
        match word.to_str().and_then(|it| it.strip_prefix(option)) {
            Some("") => values.extend(rest.next()),
            Some(tail) if let Some(value) = tail.strip_prefix('=') => values.push(value.into()),
            _ => words.push(word),
        }
    }
    values
}

/// A command line that asks for a shard.
pub struct Order {
    part: OsString,
    files: Vec<OsString>,
    arguments: Vec<String>,
}

impl Order {
    /// If there is a `--shard`, takes `--out` away from the study, as that names the shard.
    pub fn of(words: &mut Vec<OsString>) -> Option<Self> {
        let mut own = words.clone();
        let part = take(&mut own, "--shard").pop()?;
        take(&mut own, "--out");
        take(&mut own, "--threads");
        Some(Self {
            part,
            files: take(words, "--out"),
            arguments: own.iter().skip(1).map(|it| it.to_string_lossy().into_owned()).collect(),
        })
    }

    /// `name` is the study's. What it prints is of a part of the battles, and is dropped.
    pub fn fill(
        self,
        name: &str,
        study: impl FnOnce(&mut dyn Write) -> Result<Exit, Failure>,
    ) -> Result<Exit, Failure> {
        if !STUDIES.contains(&name) {
            return Err(Failure::usage(format!(
                "`{name}` cannot be sharded, as it goes by its own results; these can: {}",
                STUDIES.join(", ")
            )));
        }
        let ((shard, of), path) = (
            parse(&self.part.to_string_lossy())?,
            match &self.files[..] {
                [path] if Path::new(path).extension().is_some_and(|it| it != "csv" && it != "parquet") => {
                    Path::new(path)
                }
                _ => {
                    return Err(Failure::usage(
                        "`--shard` needs one `--out FILE` for its sums, such as 1.json; `merge` writes the tables",
                    ));
                }
            },
        );
        PendingFile::create(path)?;
        let ledger =
            LEDGER.get_or_init(|| ShardSums::Writing { shard: shard - 1, of, entries: Default::default() });
        study(&mut std::io::sink())?;
        let ShardSums::Writing { entries, .. } = ledger else {
            return Err(Failure::usage("a shard cannot be made while others are merged"));
        };
        let entries = std::mem::take(&mut *entries.lock().unwrap_or_else(PoisonError::into_inner));
        let file = Shard {
            format_version: FORMAT_VERSION,
            shard,
            of,
            arguments: self.arguments,
            inputs: inputs().clone(),
            dice_version: DICE_VERSION,
            policy_version: POLICY_VERSION,
            checksum: checksum(&entries),
            entries,
        };
        files::pending(path, format!("{:#}\n", serde_json::json!(file)).as_bytes())?.commit()?;
        notice(&format!("wrote shard {shard} of {of} to {}", path.display()));
        Ok(Exit::Done)
    }
}
