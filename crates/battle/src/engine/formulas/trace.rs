//! Where a traced game's formulas report their values.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use tiltyard_syntax::formula::is_true;
use tiltyard_syntax::source::Span;

/// What one part of a formula came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Readings {
    /// How often it was false, and how often true.
    pub counts: [u64; 2],
    pub last: f64,
}

#[derive(Debug, Default)]
pub struct Trace {
    readings: RefCell<BTreeMap<Span, Readings>>,
    paused: Cell<bool>,
}

impl Trace {
    pub fn record(&self, span: Span, value: f64) {
        if !self.paused.get() {
            let mut all = self.readings.borrow_mut();
            let readings = all.entry(span).or_default();
            readings.counts[usize::from(is_true(value))] += 1;
            readings.last = value;
        }
    }

    /// Records nothing meanwhile, as for an AI's estimates, which are not part of the battle.
    pub fn paused<T>(&self, work: impl FnOnce() -> T) -> T {
        self.paused.set(true);
        let result = work();
        self.paused.set(false);
        result
    }

    pub fn take(&self) -> BTreeMap<Span, Readings> {
        self.readings.take()
    }
}
