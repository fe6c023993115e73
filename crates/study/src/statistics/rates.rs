//! The rate of something that has many chances in one sample, and whether a part of those chances has another rate.
//! The chances of a sample go together, so they count for less than as many apart would.

use serde::{Deserialize, Serialize};

use super::Estimate;
use super::sums::Sums;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Count {
    pub taken: i64,
    pub chances: i64,
}

impl Count {
    pub fn record(&mut self, is_taken: bool) {
        self.add(Self { taken: is_taken.into(), chances: 1 });
    }

    pub fn add(&mut self, other: Self) {
        (self.taken, self.chances) = (self.taken + other.taken, self.chances + other.chances);
    }

    pub fn less(self, part: Self) -> Self {
        Self { taken: self.taken - part.taken, chances: self.chances - part.chances }
    }

    pub fn rate(self) -> f64 {
        self.taken as f64 / self.chances as f64
    }

    fn times(self, other: Self) -> Products {
        let [own, other] = [self, other].map(|count| [count.taken, count.chances]);
        Products([own[0] * other[0], own[0] * other[1] + own[1] * other[0], own[1] * other[1]])
    }
}

/// The sum over samples of `(taken − rate × chances)` of one count times that of another, by the powers of `−rate`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Products([i64; 3]);

impl Products {
    fn add(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, more)| *own += more);
    }

    fn at(self, rate: f64) -> f64 {
        let [of_taken, mixed, of_chances] = self.0.map(|sum| sum as f64);
        of_taken - rate * mixed + rate * rate * of_chances
    }

    fn of_chances(self) -> f64 {
        self.0[2] as f64
    }
}

/// The samples, the chances that were taken, all the chances, and the squares. A shard holds many, so they have no names.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RateSums(i64, i64, i64, Products);

impl RateSums {
    pub fn of(sample: Count) -> Self {
        Self(1, sample.taken, sample.chances, sample.times(sample))
    }

    pub fn add(&mut self, other: &Self) {
        (self.0, self.1, self.2) = (self.0 + other.0, self.1 + other.1, self.2 + other.2);
        self.3.add(other.3);
    }

    pub fn samples(&self) -> i64 {
        self.0
    }

    pub fn total(&self) -> Count {
        Count { taken: self.1, chances: self.2 }
    }

    pub fn estimate(&self) -> Estimate {
        let Self(samples, top, bottom, Products([top_squares, mixed, bottom_squares])) = *self;
        // The imagined samples are as large as the one that an average chance is in.
        let (size, products) = (bottom_squares / bottom.max(1), mixed / 2);
        Sums { samples, size, top, bottom, top_squares: top_squares.into(), products, bottom_squares }
            .share(1)
    }
}

/// The sums of a part of the chances, and their products with those of the whole.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PartSums(RateSums, Products);

impl PartSums {
    pub fn of(part: Count, whole: Count) -> Self {
        Self(RateSums::of(part), part.times(whole))
    }

    pub fn add(&mut self, other: &Self) {
        self.0.add(&other.0);
        self.1.add(other.1);
    }

    pub fn own(&self) -> &RateSums {
        &self.0
    }

    /// The chance of a rate so far from that of the rest, if the two were the same. Some of the whole's chances must be
    /// outside the part, and its rate neither 0 nor 1.
    pub fn p_value(&self, whole: &RateSums) -> f64 {
        let (part, all) = (self.0.total(), whole.total());
        let (rate, chances) = (all.rate(), all.chances as f64);
        let (share, spread) = (part.chances as f64 / chances, rate * (1.0 - rate));
        let between = |of: &dyn Fn(Products) -> f64| {
            of(self.0.3) - 2.0 * share * of(self.1) + share * share * of(whole.3)
        };
        let seen = between(&|products| products.at(rate));
        // A few samples may agree by luck, and show no spread. So it is at least what the whole leads one to expect,
        // given how much the chances of one sample go together.
        let pairs_of_chances = (whole.3.of_chances() - chances).max(1.0);
        let together = ((whole.3.at(rate) / spread - chances) / pairs_of_chances).clamp(0.0, 1.0);
        let apart = (1.0 - together) * chances * share * (1.0 - share);
        let expected = spread * (apart + together * between(&Products::of_chances));
        // With no variance, the samples are all alike, and the half keeps a rounding error from counting.
        let excess = ((part.taken as f64 - rate * part.chances as f64).abs() - 0.5).max(0.0);
        libm::erfc(excess / (2.0 * seen.max(expected).max(f64::MIN_POSITIVE)).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use tiltyard_battle::engine::Seed;

    use super::*;

    /// In 200 samples of up to 40 chances, each sample takes all or none, with that probability. One in eight is in the
    /// part, where the probability is `in_part`.
    fn trial(seed: i64, [in_part, elsewhere]: [f64; 2]) -> (RateSums, PartSums) {
        let (mut dice, mut whole, mut part) =
            (Seed::new(seed).stream(0), RateSums::default(), PartSums::default());
        for at in 0..200 {
            let (chances, is_in_part) = (1 + dice.below(40) as i64, at % 8 == 0);
            let is_taken = dice.unit() < if is_in_part { in_part } else { elsewhere };
            let count = Count { taken: chances * i64::from(is_taken), chances };
            whole.add(&RateSums::of(count));
            if is_in_part {
                part.add(&PartSums::of(count, count));
            }
        }
        (whole, part)
    }

    #[test]
    fn chances_that_go_together_fool_neither_the_interval_nor_the_test() {
        for truth in [0.05, 0.5] {
            let trials: Vec<_> = (0..600).map(|seed| trial(seed, [truth; 2])).collect();
            let covers = |[low, high]: [f64; 2]| low <= truth && truth <= high;
            let covered = trials.iter().filter(|(whole, _)| covers(whole.estimate().interval())).count();
            let false_alarms = trials.iter().filter(|(whole, part)| part.p_value(whole) < 0.05).count();
            assert!(
                (555..600).contains(&covered) && false_alarms <= 42,
                "{truth}: {covered}, {false_alarms}"
            );
        }
    }

    #[test]
    fn a_real_difference_is_found() {
        let (whole, part) = trial(1, [0.9, 0.1]);
        assert!(part.p_value(&whole) < 0.001, "{}", part.p_value(&whole));
    }
}
