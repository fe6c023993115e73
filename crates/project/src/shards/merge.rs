//! `merge`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tiltyard_study::shards::ShardSums;

use super::file::ShardFile;
use super::{ShardError, Sharding, without_outputs};
use crate::studies::Output;
use crate::{Answer, Context, Error, Job};

/// Puts the shards of a study together. It reads the setup again, so the study's paths must lead to the same files.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Merge {
    /// Every shard of one study, in any order.
    pub shards: Vec<PathBuf>,
    /// For whatever the study fights after its main count.
    pub threads: Option<usize>,
    /// As for the study. Its arguments follow the study's own.
    pub output: Output,
}

/// What a merge gives.
#[derive(Debug)]
#[non_exhaustive]
pub struct Merged {
    /// The same as that of the study in one run.
    pub answer: Answer,
    /// How many battles no shard had, so that they were fought now.
    pub refought: u64,
}

impl Job for Merge {
    type Answer = Merged;

    fn run(&self, context: &Context) -> Result<Merged, Error> {
        let mut shards = Vec::new();
        for path in &self.shards {
            let mut file = ShardFile::read(path)?;
            let request = file.request.take().or_else(|| (context.study_from_arguments)(&file.arguments));
            file.request = request.and_then(|request| Some(without_outputs(request).ok()?.0));
            shards.push((file, path));
        }
        shards.sort_by_key(|(file, _)| file.shard);
        check_whole(&shards)?;

        let mut request = shards[0].0.request.take().ok_or(ShardError::NoStudy)?;
        let study = request.study_mut().ok_or(ShardError::NoStudy)?;
        let arguments = [&shards[0].0.arguments[..], &self.output.arguments].concat();
        (study.threads, study.output) = (self.threads, Output { arguments, ..self.output.clone() });
        let inputs: BTreeMap<_, _> =
            shards.iter().map(|(file, _)| (file.key_version(), file.inputs.clone())).collect();
        let shards = shards.into_iter().map(|(file, _)| (file.key_version(), file.entries)).collect();
        let sharding =
            Sharding::new(ShardSums::Reading { shards, fought: 0.into() }, inputs.into_iter().collect());
        let answer = request.run(&Context { sharding: Some(&sharding), ..*context })?;
        Ok(Merged { answer, refought: sharding.sums.refought() })
    }
}

/// Whether these, in order, are all the shards of one study, each once.
fn check_whole(shards: &[(ShardFile, &PathBuf)]) -> Result<(), ShardError> {
    let ((first, _), rest) = shards.split_first().ok_or(ShardError::NoStudy)?;
    let mut last_of_format = BTreeMap::new();
    for ((one, one_path), (other, other_path)) in shards.iter().zip(rest) {
        let paths = || [one_path, other_path].map(|&path| path.clone());
        if json!(one.request) != json!(other.request) || one.of != other.of {
            return Err(ShardError::DifferentStudies {
                paths: paths(),
                commands: [one, other].map(ShardFile::command),
            });
        }
        // Only shards of one format have comparable digests. The study later compares each format's with the files.
        last_of_format.insert(one.key_version(), (one, *one_path));
        if let Some(&(earlier, path)) = last_of_format.get(&other.key_version())
            && let Some((name, _)) =
                earlier.inputs.iter().find(|&(name, own)| other.inputs.get(name) != Some(own))
        {
            return Err(ShardError::DifferentInputs {
                paths: [path.clone(), other_path.into()],
                input: name.clone(),
            });
        }
        if one.shard == other.shard {
            return Err(ShardError::Repeated(paths()));
        }
    }
    let is_missing =
        |&number: &u64| shards.get(number as usize - 1).is_none_or(|(file, _)| file.shard != number);
    match (1..=first.of).find(is_missing) {
        Some(number) => Err(ShardError::Missing { number, of: first.of, given: shards.len() }),
        None => Ok(()),
    }
}
