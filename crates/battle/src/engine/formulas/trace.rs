//! Where a traced game's formulas report their values.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use tiltyard_syntax::formula::is_true;
use tiltyard_syntax::source::Span;

/// What one part of a formula came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Readings {
    /// How often it was false, and how often true.
    pub counts: [u64; 2],
    pub last: f64,
}

/// It has a lock only so that a battle, which may refer to one, can go from thread to thread.
#[derive(Debug, Default)]
pub struct Trace {
    readings: Mutex<BTreeMap<Span, Readings>>,
    paused: AtomicBool,
}

impl Trace {
    pub fn record(&self, span: Span, value: f64) {
        if !self.paused.load(Relaxed) {
            let mut all = self.readings.lock().unwrap_or_else(PoisonError::into_inner);
            let readings = all.entry(span).or_default();
            readings.counts[usize::from(is_true(value))] += 1;
            readings.last = value;
        }
    }

    /// Records nothing meanwhile, as for an AI's estimates, which are not part of the battle.
    pub fn paused<T>(&self, work: impl FnOnce() -> T) -> T {
        self.paused.store(true, Relaxed);
        let result = work();
        self.paused.store(false, Relaxed);
        result
    }

    pub fn take(&self) -> BTreeMap<Span, Readings> {
        std::mem::take(&mut self.readings.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
