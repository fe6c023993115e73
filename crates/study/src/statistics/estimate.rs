//! A measured value with its standard error, and which of many such values are beyond doubt.

use serde::ser::{Serialize, SerializeStruct, Serializer};
use statrs::distribution::{ContinuousCDF, Normal};
use tiltyard_battle::engine::Stream;

/// The 97.5th percentile of the standard normal distribution.
pub(super) const Z: f64 = 1.959_963_984_540_054;
/// The chance that a family of tests gives any false positive.
const FAMILY_RISK: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// The middle of its interval, which is drawn a little away from the bounds.
    pub(super) centre: f64,
    pub error: f64,
    /// The least and the most that the value can be.
    pub(super) bounds: [f64; 2],
}

impl Estimate {
    pub const fn exact(value: f64) -> Self {
        Self { value, centre: value, error: 0.0, bounds: [value; 2] }
    }

    /// The mean of some values that lie within the bounds. As in Agresti and Coull's interval, z²/2 more are imagined
    /// at each bound, which keeps it wide enough when they all agree.
    pub(crate) fn of_samples(values: &[f64], bounds: [f64; 2]) -> Self {
        let (count, total, imagined) = (values.len() as f64, values.iter().sum::<f64>(), Z * Z / 2.0);
        let all = count + 2.0 * imagined;
        let centre = (total + imagined * (bounds[0] + bounds[1])) / all;
        let squares =
            |values: &[f64]| values.iter().map(|value| (value - centre) * (value - centre)).sum::<f64>();
        Self {
            value: total / count,
            centre,
            error: (squares(values) + imagined * squares(&bounds)).sqrt() / all,
            bounds,
        }
    }

    /// The share of some independent trials, with Agresti and Coull's interval.
    pub(crate) fn of_count(hits: u64, trials: u64) -> Self {
        let all = trials as f64 + Z * Z;
        let centre = (hits as f64 + Z * Z / 2.0) / all;
        Self {
            value: hits as f64 / trials as f64,
            centre,
            error: (centre * (1.0 - centre) / all).sqrt(),
            bounds: [0.0, 1.0],
        }
    }

    /// A share with that interval, which need not be even about it.
    pub(crate) fn share_within(value: f64, [low, high]: [f64; 2]) -> Self {
        Self { value, centre: low.midpoint(high), error: (high - low) / 2.0 / Z, bounds: [0.0, 1.0] }
    }

    /// Given that the value is known to be no lower.
    pub(crate) fn at_least(self, least: f64) -> Self {
        Self { value: self.value.max(least), bounds: [self.bounds[0].max(least), self.bounds[1]], ..self }
    }

    /// At 95%.
    pub fn interval(&self) -> [f64; 2] {
        self.interval_at(Z)
    }

    /// `z` standard errors wide on either side.
    pub fn interval_at(&self, z: f64) -> [f64; 2] {
        let [low, high] = self.bounds;
        [
            (self.centre - z * self.error).max(low).min(self.value),
            (self.centre + z * self.error).min(high).max(self.value),
        ]
    }

    /// The longer arm of the interval.
    pub fn margin(&self) -> f64 {
        let [low, high] = self.interval();
        (self.value - low).max(high - self.value)
    }

    /// The chance of lying this far from `null`, either way, if that were the truth.
    pub fn p_value(&self, null: f64) -> f64 {
        if self.value == null {
            1.0
        } else {
            libm::erfc((self.centre - null).abs() / self.error / std::f64::consts::SQRT_2)
        }
    }

    pub fn plus(self, offset: f64) -> Self {
        self.mapped(1.0, offset)
    }

    /// The other was measured apart from it.
    pub(crate) fn minus(self, other: Self) -> Self {
        let bounds = [self.bounds[0] - other.bounds[1], self.bounds[1] - other.bounds[0]];
        Self {
            value: self.value - other.value,
            centre: self.centre - other.centre,
            error: libm::hypot(self.error, other.error),
            bounds,
        }
    }

    pub fn times(self, factor: f64) -> Self {
        self.mapped(factor, 0.0)
    }

    fn mapped(self, factor: f64, offset: f64) -> Self {
        let [value, centre, one, other] =
            [self.value, self.centre, self.bounds[0], self.bounds[1]].map(|number| number * factor + offset);
        Self { value, centre, error: self.error * factor.abs(), bounds: [one.min(other), one.max(other)] }
    }

    /// The mean of independent estimates of one kind.
    pub(super) fn mean(parts: &[Self]) -> Self {
        let mean = |of: fn(&Self) -> f64| parts.iter().map(of).sum::<f64>() / parts.len() as f64;
        Self {
            value: mean(|part| part.value),
            centre: mean(|part| part.centre),
            error: (mean(|part| part.error * part.error) / parts.len() as f64).sqrt(),
            bounds: [mean(|part| part.bounds[0]), mean(|part| part.bounds[1])],
        }
    }
}

impl Serialize for Estimate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize_as("value", serializer)
    }
}

impl Estimate {
    pub(crate) fn serialize_as<S: Serializer>(
        &self,
        name: &'static str,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Estimate", 2)?;
        fields.serialize_field(name, &self.value)?;
        fields.serialize_field("interval", &self.interval())?;
        fields.end()
    }
}

/// A draw from the standard normal distribution.
pub(crate) fn standard_normal(dice: &mut Stream) -> f64 {
    Normal::standard().inverse_cdf(dice.unit().max(f64::EPSILON))
}

/// Which of a family of p-values are significant, by Holm's method. It holds however they depend
/// on one another.
pub(crate) fn holm(p_values: &[f64]) -> Vec<bool> {
    let mut order: Vec<_> = (0..p_values.len()).collect();
    order.sort_by(|&one, &other| p_values[one].total_cmp(&p_values[other]));
    let mut significant = vec![false; p_values.len()];
    let passing = order.into_iter().zip((1..=p_values.len()).rev());
    passing
        .take_while(|&(at, left)| p_values[at] * (left as f64) < FAMILY_RISK)
        .for_each(|(at, _)| significant[at] = true);
    significant
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holm_relaxes_step_by_step_and_stops_at_the_first_failure() {
        // The limits are 0.05 / 4, 0.05 / 3, 0.05 / 2 and 0.05.
        assert_eq!(holm(&[0.016, 0.04, 0.03, 0.012]), [true, false, false, true]);
    }
}
