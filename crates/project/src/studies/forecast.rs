//! Tells the host early on if a study will take long, from its planned battles and the pace of its first ones.

#![allow(clippy::disallowed_methods, reason = "the clock reaches only a note, never a result")]

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tiltyard_study::Progress;
use tiltyard_syntax::diagnostic::grouped;

use crate::Host;

/// How often the pace is looked at, and the least time that it is judged from.
const INTERVAL: Duration = Duration::from_secs(1);
/// In seconds. Shorter work goes unremarked.
const LONG: f64 = 600.0;
/// A later forecast is told only if it is this many times the last.
const REVISION: f64 = 4.0;

/// Passes a study's progress on to its host, and times it.
pub(super) struct Forecast<'a> {
    host: &'a dyn Host,
    pace: Mutex<Pace>,
}

#[derive(Default)]
struct Pace {
    /// The battles that the threads can be in the middle of as a stage begins: a pair each.
    under_way: u64,
    repeats: u64,
    stage: Stage,
    /// The time that the earlier stages took.
    spent: Duration,
    /// The last forecast that the host heard, in seconds.
    told: f64,
}

#[derive(Default)]
struct Stage {
    planned: u64,
    fought: u64,
    /// When its first battle began, put off by the time that it has waited for training.
    began: Option<Instant>,
    waits_since: Option<Instant>,
}

impl Pace {
    /// What to tell the host, if anything, once the stage has run for that long.
    fn news(&mut self, elapsed: Duration) -> Option<String> {
        let Stage { planned, fought, .. } = self.stage;
        // Until some battles have ended, the pace is at best that of all those under way ending now.
        let is_least = fought < planned.min(self.under_way);
        let done = if is_least { planned.min(fought + self.under_way) } else { fought };
        let battles = planned.saturating_mul(self.repeats.max(1));
        let seconds = elapsed.as_secs_f64() * battles as f64 / done.max(1) as f64;
        if seconds < LONG.max(REVISION * self.told) {
            return None;
        }
        self.told = seconds;
        Some(format!(
            "this will take {} {}, for {} battles; a lower `--count` or a quicker `--ai` shortens it",
            if is_least { "at least" } else { "about" },
            in_words(seconds),
            grouped(battles)
        ))
    }
}

/// In the largest unit of which there are two or more.
fn in_words(seconds: f64) -> String {
    let units = [("years", 31_557_600.0), ("days", 86_400.0), ("hours", 3600.0)];
    let (unit, size) =
        units.into_iter().find(|&(_, size)| seconds >= 2.0 * size).unwrap_or(("minutes", 60.0));
    format!("{} {unit}", grouped((seconds / size).round() as u64))
}

impl<'a> Forecast<'a> {
    pub fn new(host: &'a dyn Host) -> Self {
        Self { host, pace: Mutex::default() }
    }

    /// Does the work, while another thread watches its pace: a single battle may take minutes.
    pub fn during<T>(&self, threads: usize, work: impl FnOnce() -> T) -> T {
        self.pace().under_way = 2 * threads as u64;
        std::thread::scope(|scope| {
            let (_working, finished) = channel::<()>();
            scope.spawn(move || {
                while finished.recv_timeout(INTERVAL / 4) == Err(RecvTimeoutError::Timeout) {
                    self.look(|_, elapsed| elapsed >= INTERVAL);
                }
            });
            work()
        })
    }

    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `is_due` is given the time that the stage has run for.
    fn look(&self, is_due: impl FnOnce(&mut Pace, Duration) -> bool) {
        let mut pace = self.pace();
        let Some(elapsed) =
            pace.stage.began.filter(|_| pace.stage.waits_since.is_none()).map(|began| began.elapsed())
        else {
            return;
        };
        let news = if is_due(&mut pace, elapsed) { pace.news(elapsed) } else { None };
        drop(pace);
        news.into_iter().for_each(|news| self.host.note(&news));
    }

    /// Stages that are each too short to be judged may add up to hours.
    fn end_stage(&self) {
        self.look(|pace, elapsed| {
            pace.spent += elapsed;
            pace.spent >= INTERVAL && pace.stage.fought > 0
        });
        self.pace().stage = Stage::default();
    }
}

impl Progress for Forecast<'_> {
    fn begin(&self, stage: &str, battles: u64) {
        self.end_stage();
        self.pace().stage.planned = battles;
        self.host.begin(stage, battles);
    }

    fn expect_repeats(&self, times: u64) {
        self.end_stage();
        self.pace().repeats = times;
        self.host.expect_repeats(times);
    }

    fn advance(&self, battles: u64) {
        let mut pace = self.pace();
        pace.stage.began.get_or_insert_with(Instant::now);
        pace.stage.fought = pace.stage.fought.saturating_add(battles);
        drop(pace);
        self.host.advance(battles);
    }

    fn train(&self, share: f64) {
        self.pace().stage.waits_since.get_or_insert_with(Instant::now);
        self.host.train(share);
    }

    fn end_training(&self) {
        let stage = &mut self.pace().stage;
        if let (Some(since), Some(began)) = (stage.waits_since.take(), &mut stage.began) {
            *began += since.max(*began).elapsed();
        }
        self.host.end_training();
    }

    fn end(&self) {
        self.host.end();
    }

    fn is_cancelled(&self) -> bool {
        self.host.is_cancelled()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pace(planned: u64, fought: u64, repeats: u64) -> Pace {
        Pace {
            under_way: 4,
            repeats,
            stage: Stage { planned, fought, ..Stage::default() },
            ..Pace::default()
        }
    }

    fn after(seconds: u64, pace: &mut Pace) -> String {
        let news = pace.news(Duration::from_secs(seconds)).unwrap_or_default();
        news.split(';').next().unwrap().into()
    }

    #[test]
    fn only_long_work_is_told() {
        assert_eq!(after(1, &mut pace(10_000, 20, 1)), "");
        assert_eq!(after(1, &mut pace(10_000, 20, 36)), "this will take about 5 hours, for 360,000 battles");
        assert_eq!(after(30, &mut pace(2, 0, 1)), "");
    }

    #[test]
    fn a_battle_that_has_not_ended_gives_the_least_time_which_is_revised_as_it_grows() {
        let mut slow = pace(10_000, 0, 1);
        let said = [1, 2, 4].map(|seconds| after(seconds, &mut slow));
        let least = |time| format!("this will take at least {time}, for 10,000 battles");
        assert_eq!(said, [least("42 minutes"), String::new(), least("3 hours")]);
    }
}
