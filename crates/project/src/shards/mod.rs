//! A study spread over several runs. A shard is a request and a share of its battles; a merge runs that
//! request again, with the shards' sums in place of the battles.

mod error;
mod file;
mod inputs;
mod merge;

use std::path::PathBuf;
use std::str::FromStr;

pub use error::ShardError;
use file::ShardFile;
pub(crate) use inputs::{Defaults, Sharding};
pub use merge::{Merge, Merged};
use serde::{Deserialize, Serialize};
use tiltyard_study::shards::ShardSums;

use crate::files::Data;
use crate::outputs::{self, OutputKind, Target};
use crate::rows::Encoding;
use crate::studies::Size;
use crate::{Context, Error, Job, Request};

const MAX_SHARDS: u64 = 100_000;
/// Those with many battles that do not depend on the results of earlier ones.
const STUDIES: [&str; 10] =
    ["simulate", "meta", "campaign", "sweep", "matrix", "spar", "weigh", "diff", "bout", "habits"];

/// Fights one share of a study's battles, and writes their sums to a file for a [`Merge`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shard {
    /// The whole study. Its own files are not written.
    pub study: Box<Request>,
    /// Which part of it to fight.
    pub share: Share,
    /// The file for the sums.
    pub out: PathBuf,
}

/// One of several equal parts of every match-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Share {
    /// From 1.
    pub number: u64,
    /// How many parts there are.
    pub of: u64,
}

impl Share {
    fn checked(self) -> Result<Self, ShardError> {
        if 1 <= self.number && self.number <= self.of && self.of <= MAX_SHARDS {
            Ok(self)
        } else {
            Err(ShardError::Share)
        }
    }
}

impl FromStr for Share {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let numbers = text.split_once('/').and_then(|(number, of)| number.parse().ok().zip(of.parse().ok()));
        numbers.map(|(number, of)| Self { number, of }).ok_or(ShardError::Share)?.checked()
    }
}

/// The study as all its shards must agree on it, without its files and its threads; and its typed arguments.
fn without_outputs(mut request: Request) -> Result<(Request, Vec<String>), ShardError> {
    let name = request.name();
    if let Request::Simulate(simulate) = &mut request {
        (simulate.out_monsters, simulate.out_moves) = (None, None);
    }
    let study =
        request.study_mut().filter(|_| STUDIES.contains(&name)).ok_or(ShardError::NotShardable(name))?;
    if let Size::Precision(_) = study.size {
        return Err(ShardError::Precision);
    }
    study.threads = None;
    let arguments = std::mem::take(&mut study.output).arguments;
    Ok((request, arguments))
}

impl Job for Shard {
    type Answer = ();

    fn run(&self, context: &Context) -> Result<(), Error> {
        let (mut asked, share) = ((*self.study).clone(), self.share.checked()?);
        let threads = asked.study_mut().and_then(|study| study.threads);
        let (request, arguments) = without_outputs(asked)?;
        if self.out.extension().is_none() || Encoding::of(&self.out).is_some() {
            return Err(ShardError::Destination.into());
        }
        let mut study = request.clone();
        let folder = study.study_mut().map(|study| study.setup.path()).transpose()?.unwrap_or_default();
        let target = Target::new(&self.out, OutputKind::Shard, &[&folder])?;
        study
            .study_mut()
            .into_iter()
            .for_each(|study| (study.threads, study.output.omits_json) = (threads, true));

        let sharding = Sharding::new(
            ShardSums::Writing { shard: share.number - 1, of: share.of, entries: Default::default() },
            Vec::new(),
        );
        study.run(&Context { sharding: Some(&sharding), ..*context })?;
        let file = ShardFile::new(share, request, arguments, sharding.inputs(), sharding.sums.into_written());
        let text = format!("{:#}\n", serde_json::json!(file));
        outputs::write([(&target, Data::Bytes(text.into()))], context.host)?;
        context.host.note(&format!("wrote shard {} of {} to {}", share.number, share.of, self.out.display()));
        Ok(())
    }
}
