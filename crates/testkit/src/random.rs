//! The generator's dice. They roll through a shared reference, so that rolls can nest inside one `json!`.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use tiltyard_game::vocabulary::Word;

pub struct Random(RefCell<SplitMix64>);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(RefCell::new(SplitMix64::seed_from_u64(seed)))
    }

    fn below(&self, count: usize) -> usize {
        (self.0.borrow_mut().next_u64() % count as u64) as usize
    }

    pub fn between(&self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.below(range.clone().count()) as i32
    }

    pub fn chance(&self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn maybe<T>(&self, percent: usize, make: impl FnOnce() -> T) -> Option<T> {
        self.chance(percent).then(make)
    }

    /// `true` with that chance, and otherwise a key that is left out.
    pub fn flag(&self, percent: usize) -> Option<bool> {
        self.maybe(percent, || true)
    }

    pub fn several<T>(&self, count: RangeInclusive<i32>, make: impl FnMut() -> T) -> Vec<T> {
        std::iter::repeat_with(make).take(self.between(count) as usize).collect()
    }

    /// `options` must not be empty.
    pub fn pick<T: Clone>(&self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    /// Different ones, in a random order; all of them if there are too few.
    pub fn sample<T: Clone>(&self, count: RangeInclusive<i32>, options: &[T]) -> Vec<T> {
        let mut left = options.to_vec();
        let count = (self.between(count) as usize).min(left.len());
        (0..count).map(|_| left.swap_remove(self.below(left.len()))).collect()
    }

    pub fn word<W: Word>(&self) -> &'static str {
        self.pick(W::LIST.texts)
    }
}
