//! `tiltyard merge`: runs the shards' study again, with their sums in place of its battles.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use tiltyard_battle::engine::DICE_VERSION;
use tiltyard_player::POLICY_VERSION;
use tiltyard_project::files;
use tiltyard_report::shell_line;
use tiltyard_study::ledger::ShardSums;
use tiltyard_syntax::diagnostic::counted;

use super::{FORMAT_VERSION, LEDGER, STUDIES, STUDY, Shard, checksum, inputs, parse, take};
use crate::cli::{Exit, Failure, notice};

#[derive(clap::Args)]
pub struct Merge {
    /// Every shard of one study. Run this in the folder that they were fought from
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// As for the study
    #[arg(long)]
    format: Option<String>,
    /// As for the study; may be repeated
    #[arg(long, value_name = "FILE")]
    out: Vec<String>,
    /// For whatever the study fights after its main count
    #[arg(long, value_name = "T")]
    threads: Option<String>,
}

fn read(path: &Path) -> Result<Shard, Failure> {
    let refuse = |why: String| Failure::usage(format!("{} {why}", path.display()));
    let value: serde_json::Value = serde_json::from_str(files::read_file(path)?.text())
        .map_err(|why| refuse(format!("is no shard: {why}")))?;
    if value["format_version"].as_u64().is_some_and(|it| it > FORMAT_VERSION.into()) {
        return Err(refuse("is from a later tiltyard".into()));
    }
    match serde_path_to_error::deserialize::<_, Shard>(value)
        .map_err(|why| refuse(format!("is no shard: {why}")))?
    {
        it if it.checksum != checksum(&it.entries) || parse(&format!("{}/{}", it.shard, it.of)).is_err() => {
            Err(refuse("is damaged; fight that shard again".into()))
        }
        it if (it.dice_version, it.policy_version) != (DICE_VERSION, POLICY_VERSION) => {
            Err(refuse("was fought with other dice or another AI than this tiltyard's".into()))
        }
        it => Ok(it),
    }
}

impl Shard {
    fn command(&self) -> String {
        let words = shell_line(self.arguments.iter().map(String::as_str));
        format!("{words} --shard {}/{}", self.shard, self.of)
    }
}

impl Merge {
    /// `study` runs a command line, if it is of one of these studies.
    pub fn run(
        &self,
        study: impl FnOnce(Vec<String>, &[&str]) -> Result<Exit, Failure>,
    ) -> Result<Exit, Failure> {
        let mut shards = self
            .files
            .iter()
            .map(|path| Ok((read(path)?, path.display())))
            .collect::<Result<Vec<_>, Failure>>()?;
        shards.sort_by_key(|(it, _)| it.shard);
        for ((one, first), (other, second)) in shards.iter().zip(&shards[1..]) {
            let differing = one.inputs.iter().find(|&(name, own)| other.inputs.get(name) != Some(own));
            let why = if one.arguments != other.arguments || one.of != other.of {
                let [one, other] = [one, other].map(Shard::command);
                format!("are of different commands: `{one}` and `{other}`")
            } else if let Some((name, _)) = differing {
                format!("do not belong together: {name} changed between them")
            } else if one.shard == other.shard {
                "are the same shard".into()
            } else {
                continue;
            };
            return Err(Failure::usage(format!("{first} and {second} {why}")));
        }
        let Shard { of, ref arguments, inputs: ref known, .. } = shards[0].0;
        if let Some(missing) =
            (1..=of).find(|&at| shards.get(at as usize - 1).is_none_or(|(it, _)| it.shard != at))
        {
            return Err(format!(
                "shard {missing} of {of} is missing; only {} given",
                counted(shards.len(), "shard")
            )
            .into());
        }
        let mut words: Vec<OsString> = arguments.iter().map(Into::into).collect();
        ["--shard", "--out", "--out-monsters", "--out-moves"]
            .into_iter()
            .for_each(|option| drop(take(&mut words, option)));
        let options =
            [("format", self.format.as_slice()), ("out", &self.out), ("threads", self.threads.as_slice())];
        let given = options.into_iter().flat_map(|(name, values)| values.iter().map(move |it| (name, it)));
        let own = given.flat_map(|(name, value)| match value.starts_with('-') {
            true => vec![format!("--{name}={value}")],
            false => vec![format!("--{name}"), value.clone()],
        });
        let words = words.iter().map(|it| it.to_string_lossy().into_owned()).chain(own);
        let words = STUDY.get_or_init(|| words.collect()).clone();
        inputs().clone_from(known);
        let ledger = LEDGER.get_or_init(|| ShardSums::Reading {
            shards: shards.into_iter().map(|(it, _)| it.entries).collect(),
            fought: 0.into(),
        });
        let exit = study(words, &STUDIES)?;
        if let ShardSums::Reading { fought, .. } = ledger
            && let count @ 1.. = fought.load(Relaxed)
        {
            notice(&format!("{} that no shard had were fought here", counted(count as usize, "battle")));
        }
        Ok(exit)
    }
}
