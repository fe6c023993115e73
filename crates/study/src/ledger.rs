//! The sums of a study that is spread over several runs. Each shard fights its part of the pairs of every
//! match-up; a merge makes the study again, and takes those parts in place of fighting them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Fault, Matchup, digest};

/// The JSON of sums, by the digest of what they are the sums of.
pub type SumsByKey = BTreeMap<String, String>;

#[derive(Debug)]
pub enum ShardSums {
    /// `shard` counts from 0.
    Writing { shard: u64, of: u64, entries: Mutex<SumsByKey> },
    /// In the order of the shards, with the battles that none of them had.
    Reading { shards: Vec<SumsByKey>, fought: AtomicU64 },
}

/// One of `of` runs of whole pairs, which are as even as can be.
fn part(battles: &Range<u64>, at: u64, of: u64) -> Range<u64> {
    let pairs = u128::from((battles.end - battles.start).div_ceil(2));
    let bound =
        |at: u64| (battles.start + 2 * (pairs * u128::from(at) / u128::from(of)) as u64).min(battles.end);
    bound(at)..bound(at + 1)
}

impl ShardSums {
    /// What `fight` gives for all the battles; or in a shard, for its own, which only has to let the study go on.
    pub(super) fn settle<T: Serialize + DeserializeOwned + Default>(
        &self,
        (what, matchups): (&str, &[Matchup]),
        battles: Range<u64>,
        fight: impl Fn(Range<u64>) -> Result<T, Fault>,
        merge: impl Fn(&mut T, T),
    ) -> Result<T, Fault> {
        let identity = |it: &Matchup| {
            format!(
                "{:?}",
                (it.version.digest(), &it.teams, it.ai, &it.fields, it.seed, it.one_way, it.level)
            )
        };
        let key =
            digest(&format!("{:?}", (what, matchups.iter().map(identity).collect::<Vec<_>>(), &battles)));
        match self {
            Self::Writing { shard, of, entries } => {
                let own = part(&battles, *shard, *of);
                if own.is_empty() {
                    return fight(battles.start..battles.end.min(battles.start + 2));
                }
                let sums = fight(own)?;
                entries
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .extend(serde_json::to_string(&sums).ok().map(|text| (key, text)));
                Ok(sums)
            }
            Self::Reading { shards, fought } => {
                let parts = shards
                    .iter()
                    .zip(0..)
                    .map(|(entries, at)| (entries, part(&battles, at, shards.len() as u64)));
                let mut all = parts.filter(|(_, part)| !part.is_empty()).map(|(entries, part)| {
                    entries.get(&key).and_then(|text| serde_json::from_str(text).ok()).map_or_else(
                        || {
                            fought.fetch_add(part.end - part.start, Relaxed);
                            fight(part)
                        },
                        Ok,
                    )
                });
                let first = all.next().unwrap_or_else(|| Ok(T::default()))?;
                all.try_fold(first, |mut earlier, later| {
                    later.map(|later| merge(&mut earlier, later)).map(|()| earlier)
                })
            }
        }
    }
}
