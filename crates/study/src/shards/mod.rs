//! The sums of a study that is spread over several runs. Each shard fights its part of the pairs of every
//! match-up; a merge makes the study again, and takes those parts in place of fighting them.

mod key;
pub mod key_version_1;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

pub use key::KeyVersion;
pub(crate) use key::Summed;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Matchup};

/// The JSON of sums, by the digest of what they are the sums of.
pub type SumsByKey = BTreeMap<String, String>;

#[derive(Debug)]
pub enum ShardSums {
    /// `shard` counts from 0.
    Writing { shard: u64, of: u64, entries: Mutex<SumsByKey> },
    /// In the order of the shards, with the battles that none of them had.
    Reading { shards: Vec<(KeyVersion, SumsByKey)>, fought: AtomicU64 },
}

/// One of `of` runs of whole pairs, which are as even as can be.
fn part(battles: &Range<u64>, at: u64, of: u64) -> Range<u64> {
    let pairs = u128::from((battles.end - battles.start).div_ceil(2));
    let bound =
        |at: u64| (battles.start + 2 * (pairs * u128::from(at) / u128::from(of)) as u64).min(battles.end);
    bound(at)..bound(at + 1)
}

impl ShardSums {
    /// The sums that a shard has fought.
    pub fn into_written(self) -> SumsByKey {
        match self {
            Self::Writing { entries, .. } => entries.into_inner().unwrap_or_else(PoisonError::into_inner),
            Self::Reading { .. } => SumsByKey::new(),
        }
    }

    /// How many battles a merge has had to fight, as no shard had them.
    pub fn refought(&self) -> u64 {
        if let Self::Reading { fought, .. } = self { fought.load(Relaxed) } else { 0 }
    }

    /// What `fight` gives for all the battles; or in a shard, for its own, which only has to let the study go on.
    pub(super) fn sums<T: Serialize + DeserializeOwned + Default>(
        &self,
        what: Summed,
        matchups: &[Matchup],
        battles: Range<u64>,
        fight: impl Fn(Range<u64>) -> Result<T, Error>,
        merge: impl Fn(&mut T, T),
    ) -> Result<T, Error> {
        match self {
            Self::Writing { shard, of, entries } => {
                let own = part(&battles, *shard, *of);
                if own.is_empty() {
                    return fight(battles.start..battles.end.min(battles.start + 2));
                }
                let (key, sums) = (KeyVersion::Two.key(what, matchups, &battles), fight(own)?);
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
                let mut keys = BTreeMap::new();
                let mut all = parts.filter(|(_, part)| !part.is_empty()).map(|((version, entries), part)| {
                    let key = keys.entry(version).or_insert_with(|| version.key(what, matchups, &battles));
                    entries.get(key).and_then(|text| serde_json::from_str(text).ok()).map_or_else(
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
