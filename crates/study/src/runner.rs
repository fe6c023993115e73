//! Shares a study's work among threads, so that no result depends on their number.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tiltyard_player::Player;

use tiltyard_player::outside::Agent;

use crate::kept::Kept;
use crate::players::{Experts, PlayerCache, PlayerFile};
use crate::progress::DuringTraining;
use crate::sampler::{Sampler, split};
use crate::shards::{ShardSums, Summed};
use crate::statistics::{Shifts, Totals};
use crate::{Error, Matchup, Progress};

/// The most battles that a thread takes at once. Smaller chunks even out the end of a job.
const BATTLES_A_CHUNK: u64 = 256;
/// Formulas nest 500 deep and call one another, inside ten events.
const STACK_BYTES: usize = 16 << 20;

pub struct Runner<'a> {
    pool: rayon::ThreadPool,
    pub progress: &'a dyn Progress,
    /// Set for a shard or a merge.
    pub shards: Option<&'a ShardSums>,
    pub(crate) cache: &'a dyn PlayerCache,
    /// Those that the match-ups name, by path.
    pub player_files: BTreeMap<Arc<str>, Arc<PlayerFile>>,
    /// Likewise, by name.
    pub agents: BTreeMap<Arc<str>, Arc<dyn Agent>>,
    pub(crate) experts: Experts,
    pub(crate) kept: Kept,
    /// The battles of this stage so far.
    fought: AtomicU64,
    repeats: AtomicU64,
}

impl<'a> Runner<'a> {
    /// `None` is a thread for each core.
    pub fn new(threads: Option<usize>, progress: &'a dyn Progress) -> Result<Self, Error> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).stack_size(STACK_BYTES).build();
        Ok(Self {
            pool: pool?,
            progress,
            shards: None,
            cache: &(),
            player_files: BTreeMap::new(),
            agents: BTreeMap::new(),
            experts: Experts::default(),
            kept: Kept::default(),
            fought: 0.into(),
            repeats: 1.into(),
        })
    }

    pub fn with_cache(mut self, cache: &'a dyn PlayerCache) -> Self {
        self.cache = cache;
        self
    }

    /// Whether it fights only a share of each study, whose results are then thrown away.
    pub(crate) fn is_shard(&self) -> bool {
        matches!(self.shards, Some(ShardSums::Writing { .. }))
    }

    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// A stage begins that takes about that many battles, of which a shard fights its share.
    pub fn begin(&self, stage: &str, battles: u64) {
        let shares = if let Some(&ShardSums::Writing { of, .. }) = self.shards { of } else { 1 };
        self.fought.store(0, Relaxed);
        self.progress.begin(stage, battles.div_ceil(shares));
    }

    /// Does work that goes through like stages about that many times.
    pub fn repeating<T>(&self, times: usize, work: impl FnOnce() -> T) -> T {
        let expect = |times| {
            self.repeats.store(times, Relaxed);
            self.progress.expect_repeats(times);
        };
        let outer = self.repeats.load(Relaxed);
        expect(outer.saturating_mul(times as u64));
        let result = work();
        expect(outer);
        result
    }

    /// Does work with other threads than its own, any of which may be waiting for that work. The one that calls
    /// this must take up nothing else meanwhile, as a thread of a pool does while it waits for another pool.
    pub(crate) fn aside<T: Send>(
        &self,
        work: impl FnOnce(&Runner) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let (progress, threads) = (DuringTraining(self.progress), self.threads());
        let on_own_threads = || {
            let runner = Runner::new(Some(threads), &progress)?.with_cache(self.cache);
            runner.pool.install(|| work(&runner))
        };
        std::thread::scope(|scope| scope.spawn(on_own_threads).join())
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// Does work that uses the threads of the pool that it is in.
    pub(crate) fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool.install(work)
    }

    pub(crate) fn join<A: Send, B: Send>(
        &self,
        one: impl FnOnce() -> A + Send,
        other: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        self.pool.join(one, other)
    }

    /// The results are in the items' order. Of several errors, it gives the first.
    pub(crate) fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl Fn(&I) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let work = |at| work(&items[at as usize]).map(|result| vec![result]);
        self.reduce(items.len() as u64, &work, &|earlier: &mut Vec<T>, later| earlier.extend(later))
    }

    /// Works through battles in chunks of whole pairs. The chunks depend on the threads, so `merge`
    /// must be exactly associative.
    pub(super) fn fold<T: Default + Send>(
        &self,
        battles: Range<u64>,
        work: impl Fn(Range<u64>) -> Result<T, Error> + Sync,
        merge: impl Fn(&mut T, T) + Sync,
    ) -> Result<T, Error> {
        let count = battles.end - battles.start;
        let share_of = |battles: u64| {
            (battles / (16 * self.threads() as u64)).clamp(2, BATTLES_A_CHUNK).next_multiple_of(2)
        };
        let size = share_of(count);
        // A stage begins a pair at a time, so that its progress shows at once however slow a battle is.
        let piece = |start: &mut u64, end: u64| {
            let piece = *start..(*start + share_of(self.fought.load(Relaxed))).min(end);
            let (result, fought) = (work(piece.clone())?, piece.end - piece.start);
            *start = piece.end;
            self.fought.fetch_add(fought, Relaxed);
            self.progress.advance(fought);
            Ok::<T, Error>(result)
        };
        let work = |at: u64| {
            let mut start = battles.start + at * size;
            let end = (start + size).min(battles.end);
            let mut result = piece(&mut start, end)?;
            while start < end {
                self.check_cancelled()?;
                merge(&mut result, piece(&mut start, end)?);
            }
            Ok(result)
        };
        self.progress.advance(0);
        self.reduce(count.div_ceil(size), &work, &merge)
    }

    /// The same for sums that shards can share. `what` and the match-ups must say all that they depend on.
    pub(super) fn fold_shared<T: Default + Send + Serialize + DeserializeOwned>(
        &self,
        what: Summed,
        matchups: &[Matchup],
        battles: Range<u64>,
        work: impl Fn(Range<u64>) -> Result<T, Error> + Sync,
        merge: impl Fn(&mut T, T) + Sync,
    ) -> Result<T, Error> {
        match self.shards {
            Some(shards) => {
                shards.sums(what, matchups, battles, |battles| self.fold(battles, &work, &merge), &merge)
            }
            None => self.fold_kept(what, matchups, battles, work, merge),
        }
    }

    fn reduce<T: Default + Send>(
        &self,
        count: u64,
        work: &(dyn Fn(u64) -> Result<T, Error> + Sync),
        merge: &(dyn Fn(&mut T, T) + Sync),
    ) -> Result<T, Error> {
        let work = &|at| self.check_cancelled().and_then(|()| work(at));
        let reduction = Reduction { work, merge, first_failure: u64::MAX.into() };
        let result = self.pool.install(|| reduction.of(0..count));
        // Work that was cut short may have given a part of its sums, or taken the error for a result.
        self.check_cancelled().and(result)
    }

    pub(crate) fn check_cancelled(&self) -> Result<(), Error> {
        if self.progress.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// The battles in runs of `size`, which end early if the study is cancelled. For work inside [`Self::fold`].
    pub(super) fn samples(&self, battles: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> {
        split(battles, size).take_while(|_| !self.progress.is_cancelled())
    }

    pub fn totals(&self, matchup: &Matchup, battles: Range<u64>) -> Result<Totals, Error> {
        Ok(self.side_by_side(std::slice::from_ref(matchup), battles)?[0].0)
    }

    /// Fights the same battles in each match-up. Gives its totals, and its shifts from the first.
    pub(crate) fn side_by_side(
        &self,
        matchups: &[Matchup],
        battles: Range<u64>,
    ) -> Result<Vec<(Totals, Shifts)>, Error> {
        self.side_by_side_with(Summed::Totals, matchups, battles, &|matchup| self.players(matchup))
    }

    /// The same with other players, of which `what` must say all.
    pub(crate) fn side_by_side_with(
        &self,
        what: Summed,
        matchups: &[Matchup],
        battles: Range<u64>,
        players: &(dyn Fn(&Matchup) -> Result<[Player; 2], Error> + Sync),
    ) -> Result<Vec<(Totals, Shifts)>, Error> {
        let work = |battles: Range<u64>| {
            let (mut results, mut firsts) = (Vec::new(), Vec::new());
            for matchup in matchups {
                let (mut sampler, mut totals, mut shifts) = (
                    Sampler::with_players(self, matchup, players(matchup)?, battles.start),
                    Totals::default(),
                    Shifts::default(),
                );
                for (at, battles) in self.samples(battles.clone(), matchup.sample_size()).enumerate() {
                    let sample = sampler.sample(battles)?;
                    totals.record(sample);
                    match firsts.get(at) {
                        Some(&first) => shifts.record(first, sample),
                        None => firsts.push(sample),
                    }
                }
                results.push((totals, shifts));
            }
            Ok(results)
        };
        self.fold_shared(what, matchups, battles, work, |earlier: &mut Vec<(Totals, Shifts)>, later| {
            for (own, other) in earlier.iter_mut().zip(later) {
                own.0.add(&other.0);
                own.1.add(&other.1);
            }
        })
    }
}

impl Drop for Runner<'_> {
    fn drop(&mut self) {
        self.progress.end();
    }
}

struct Reduction<'a, T> {
    work: &'a (dyn Fn(u64) -> Result<T, Error> + Sync),
    merge: &'a (dyn Fn(&mut T, T) + Sync),
    /// The index of the first work that failed. Later work is skipped.
    first_failure: AtomicU64,
}

impl<T: Default + Send> Reduction<'_, T> {
    fn of(&self, Range { start, end }: Range<u64>) -> Result<T, Error> {
        if start == end || start > self.first_failure.load(Relaxed) {
            return Ok(T::default());
        }
        if end - start == 1 {
            return (self.work)(start).inspect_err(|_| _ = self.first_failure.fetch_min(start, Relaxed));
        }
        let middle = start.midpoint(end);
        let (earlier, later) = rayon::join(|| self.of(start..middle), || self.of(middle..end));
        let mut merged = earlier?;
        (self.merge)(&mut merged, later?);
        Ok(merged)
    }
}
