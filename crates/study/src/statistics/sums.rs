//! Totals of samples. They are integers, so they merge to the same in any order.

use tiltyard_battle::engine::MAX_TURNS;

use super::estimate::Z;
use super::{Estimate, Measure};

/// What came of battles that share their dice: a pair, or one alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Sample {
    pub battles: i64,
    /// Of team A, and of the first side: a win is 2 and a draw 1.
    pub half_points: i64,
    pub first_half_points: i64,
    pub draws: i64,
    /// Battles that ran out of turns.
    pub stalls: i64,
    pub turns: i64,
    /// Team A's share of its HP at the end less team B's, in thousandths.
    pub lead: i64,
}

impl Sample {
    /// The measure's numerator and denominator.
    fn ratio(&self, measure: Measure) -> (i64, i64) {
        match measure {
            Measure::Score => (self.half_points, 2 * self.battles),
            Measure::Draws => (self.draws, self.battles),
            Measure::Turns => (self.turns, self.battles),
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            battles: self.battles + other.battles,
            half_points: self.half_points + other.half_points,
            first_half_points: self.first_half_points + other.first_half_points,
            draws: self.draws + other.draws,
            stalls: self.stalls + other.stalls,
            turns: self.turns + other.turns,
            lead: self.lead + other.lead,
        }
    }

    /// As team B sees it.
    pub(crate) fn reversed(self) -> Self {
        Self { half_points: 2 * self.battles - self.half_points, lead: -self.lead, ..self }
    }
}

/// What the ratio of two totals, and its variance, are worked out from.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Sums {
    pub samples: i64,
    /// The largest denominator of one sample.
    pub size: i64,
    pub top: i64,
    pub bottom: i64,
    pub top_squares: i128,
    pub products: i64,
    pub bottom_squares: i64,
}

impl Sums {
    #[inline]
    fn record(&mut self, (top, bottom): (i64, i64)) {
        let (top_squares, products, bottom_squares) = ((top * top).into(), top * bottom, bottom * bottom);
        self.add(&Self { samples: 1, size: bottom, top, bottom, top_squares, products, bottom_squares });
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        self.samples += other.samples;
        self.size = self.size.max(other.size);
        self.top += other.top;
        self.bottom += other.bottom;
        self.top_squares += other.top_squares;
        self.products += other.products;
        self.bottom_squares += other.bottom_squares;
    }

    /// `pseudo_samples` are added at each bound, to keep the interval wide enough at the bounds and when
    /// every
    /// sample agrees. With z²/2 of them it is Agresti and Coull's. `unbiased` makes up for a variance
    /// taken about the samples' own mean, where too few are added to cover that.
    fn estimate(&self, bounds: [f64; 2], pseudo_samples: f64, unbiased: bool) -> Estimate {
        let [samples, size, top, bottom] =
            [self.samples, self.size, self.top, self.bottom].map(|sum| sum as f64);
        let all = bottom + 2.0 * pseudo_samples * size;
        let centre = (top + pseudo_samples * size * (bounds[0] + bounds[1])) / all;
        let real = self.top_squares as f64 - 2.0 * centre * self.products as f64
            + centre * centre * self.bottom_squares as f64;
        let at_bounds: f64 =
            bounds.iter().map(|bound| (bound - centre) * size).map(|gap| pseudo_samples * gap * gap).sum();
        let error = match self.samples {
            ..=1 if unbiased => (bounds[1] - bounds[0]) / 2.0,
            _ if unbiased => (real.max(0.0) * samples / (samples - 1.0) + at_bounds).sqrt() / all,
            _ => (real.max(0.0) + at_bounds).sqrt() / all,
        };
        Estimate { value: top / bottom, centre, error, bounds }
    }

    /// Even if every sample agrees, the next might be a turn longer. One sample says nothing of the spread.
    fn length(&self, least: f64) -> Estimate {
        let estimate = self.estimate([least, MAX_TURNS.into()], 0.0, true);
        let error =
            if self.samples > 1 { estimate.error.max(1.0 / self.samples as f64) } else { f64::INFINITY };
        Estimate { error, ..estimate }
    }

    /// As one of `parts` whose mean is wanted. They share the pseudo-samples, as Price and
    /// Bonett have it.
    pub fn share(&self, parts: usize) -> Estimate {
        self.estimate([0.0, 1.0], Z * Z / 2.0 / parts as f64, parts > 1)
    }
}

/// The totals of one match-up.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Totals {
    pub(crate) sum: Sample,
    /// By measure.
    measures: [Sums; 3],
    first_side: Sums,
}

impl Totals {
    #[inline]
    pub(crate) fn record(&mut self, sample: Sample) {
        self.sum = self.sum.plus(sample);
        Measure::ALL
            .into_iter()
            .for_each(|measure| self.measures[measure as usize].record(sample.ratio(measure)));
        self.first_side.record((sample.first_half_points, 2 * sample.battles));
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.sum = self.sum.plus(other.sum);
        self.measures.iter_mut().zip(&other.measures).for_each(|(own, other)| own.add(other));
        self.first_side.add(&other.first_side);
    }

    /// As team B sees them.
    pub(crate) fn reversed(mut self) -> Self {
        let score = &mut self.measures[Measure::Score as usize];
        score.top_squares += i128::from(score.bottom_squares) - 2 * i128::from(score.products);
        (score.top, score.products) = (score.bottom - score.top, score.bottom_squares - score.products);
        Self { sum: self.sum.reversed(), ..self }
    }

    /// The mean score of these battles alone.
    pub(crate) fn score(self) -> Estimate {
        Self::mean(&[self], Measure::Score)
    }

    /// The mean over match-ups that were each fought on dice of their own.
    pub fn mean(parts: &[Self], measure: Measure) -> Estimate {
        let each = parts.iter().map(|part| &part.measures[measure as usize]).map(|sums| match measure {
            Measure::Turns => sums.length(0.0),
            _ => sums.share(parts.len()),
        });
        Estimate::mean(&each.collect::<Vec<_>>())
    }

    /// The first side's score less one half.
    pub(crate) fn first_side_edge(parts: &[Self]) -> Estimate {
        Estimate::mean(&parts.iter().map(|part| part.first_side.share(parts.len())).collect::<Vec<_>>())
            .plus(-0.5)
    }
}

impl FromIterator<Sample> for Totals {
    fn from_iter<Samples: IntoIterator<Item = Sample>>(samples: Samples) -> Self {
        let mut totals = Self::default();
        samples.into_iter().for_each(|sample| totals.record(sample));
        totals
    }
}

/// The totals of the differences between two match-ups on the same dice.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Shifts {
    pub battles: u64,
    /// Whether any sample went another way.
    pub any: bool,
    measures: [Sums; 3],
}

impl Shifts {
    pub(crate) fn record(&mut self, old: Sample, new: Sample) {
        self.battles += new.battles as u64;
        self.any |= old != new;
        for measure in Measure::ALL {
            let ((before, _), (after, size)) = (old.ratio(measure), new.ratio(measure));
            self.measures[measure as usize].record((after - before, size));
        }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.battles += other.battles;
        self.any |= other.any;
        self.measures.iter_mut().zip(&other.measures).for_each(|(own, other)| own.add(other));
    }

    /// A share gets one pseudo-sample at each bound, as in Bonett and Price's paired interval.
    pub fn estimate(&self, measure: Measure) -> Estimate {
        let sums = &self.measures[measure as usize];
        match measure {
            Measure::Turns => sums.length(-f64::from(MAX_TURNS)),
            _ => sums.estimate([-1.0, 1.0], 1.0, false),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn totals(battles: i64, wins: usize, losses: usize) -> Totals {
        let mut totals = Totals::default();
        let points = std::iter::repeat_n(2 * battles, wins).chain(std::iter::repeat_n(0, losses));
        points.for_each(|half_points| totals.record(Sample { battles, half_points, ..Sample::default() }));
        totals
    }

    fn interval(totals: Totals) -> [f64; 2] {
        totals.score().interval()
    }

    #[test]
    fn single_battles_give_the_agresti_coull_interval() {
        // Worked out apart from this code: p = (30 + z²/2) / (100 + z²), ± z √(p (1 − p) / (100 + z²)).
        let [low, high] = interval(totals(1, 30, 70));
        assert!((low - 0.218_651).abs() < 1e-6 && (high - 0.396_146).abs() < 1e-6, "{low} {high}");
    }

    #[test]
    fn a_clean_sweep_keeps_its_doubt() {
        let [low, high] = interval(totals(1, 20, 0));
        assert!(low < 0.85 && high == 1.0, "{low} {high}");
    }

    #[test]
    fn pairs_that_agree_count_once() {
        assert_eq!(interval(totals(2, 30, 70)), interval(totals(1, 30, 70)));
    }

    #[test]
    fn reversed_totals_are_the_other_teams() {
        assert_eq!(interval(totals(2, 30, 70).reversed()), interval(totals(2, 70, 30)));
    }
}
