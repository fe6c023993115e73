//! Results that are kept, so that a study which is run again need not fight its battles again.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::shards::{KeyVersion, Summed, SumsByKey};
use crate::{Error, Matchup, Runner};

const REMEMBERED: usize = 12;

#[derive(Default)]
pub(crate) struct Kept {
    /// What was last remembered, as JSON by its key, from the newest.
    recent: Mutex<VecDeque<(String, String)>>,
    /// Set while a study keeps its sums.
    sums: Mutex<Option<SumsByKey>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What is known, or else what `work` gives, with its JSON. Either way it is read from that, so that keeping it changes
/// no result.
fn known_or<T: Serialize + DeserializeOwned>(
    known: Option<String>,
    work: impl FnOnce() -> Result<T, Error>,
    store: impl FnOnce(&str),
) -> Result<(T, String), Error> {
    if let Some(found) = known.and_then(|text| Some((serde_json::from_str(&text).ok()?, text))) {
        return Ok(found);
    }
    let value = work()?;
    let text = serde_json::to_string(&value).unwrap_or_default();
    store(&text);
    Ok((serde_json::from_str(&text).unwrap_or(value), text))
}

impl Runner<'_> {
    /// What `work` gives, or gave before under that key, in this run or in one that shared the cache.
    pub(crate) fn remembered<T: Serialize + DeserializeOwned>(
        &self,
        key: &str,
        work: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        let recent = || locked(&self.kept.recent);
        let at = recent().iter().position(|(own, _)| own == key);
        let known =
            at.and_then(|at| recent().remove(at)).map(|(_, text)| text).or_else(|| self.cache.load(key));
        let (value, text) = known_or(known, work, |text| self.cache.store(key, text))?;
        recent().truncate(REMEMBERED - 1);
        recent().push_front((key.into(), text));
        Ok(value)
    }

    /// Does a study whose many sums are cached together. `key` must say all that its players depend on.
    pub(crate) fn keeping_sums<T>(
        &self,
        key: &str,
        study: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        let known: SumsByKey =
            self.cache.load(key).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
        let count = known.len();
        *locked(&self.kept.sums) = Some(known).filter(|_| self.shards.is_none());
        let result = study();
        if let Some(sums) = locked(&self.kept.sums).take().filter(|sums| sums.len() > count) {
            self.cache.store(key, &serde_json::to_string(&sums).unwrap_or_default());
        }
        result
    }

    /// [`Self::fold`], for sums that such a study may have kept. `what` and the match-ups must say all that they depend on.
    pub(crate) fn fold_kept<T: Default + Send + Serialize + DeserializeOwned>(
        &self,
        what: Summed,
        matchups: &[Matchup],
        battles: Range<u64>,
        work: impl Fn(Range<u64>) -> Result<T, Error> + Sync,
        merge: impl Fn(&mut T, T) + Sync,
    ) -> Result<T, Error> {
        let (sums, fight) = (|| locked(&self.kept.sums), || self.fold(battles.clone(), work, merge));
        if sums().is_none() {
            return fight();
        }
        let key = KeyVersion::Two.key(what, matchups, &battles);
        let known = sums().as_ref().and_then(|sums| sums.get(&key).cloned());
        let store = |text: &str| _ = sums().as_mut().map(|sums| sums.insert(key, text.into()));
        Ok(known_or(known, fight, store)?.0)
    }
}
