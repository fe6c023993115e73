//! Arithmetic on ranges of numbers. Every result holds all the values that the engine could give.

use tiltyard_syntax::formula::Binary;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
    /// Whether every value in it is a whole number.
    pub whole: bool,
}

impl Interval {
    /// NaN too, so it settles no comparison.
    pub const ANY: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY, whole: false };
    pub(crate) const TRUTH: Self = Self { low: 0.0, high: 1.0, whole: true };

    pub fn new(low: f64, high: f64) -> Self {
        if low <= high { Self { low, high, whole: false } } else { Self::ANY }
    }

    pub(crate) fn wholes(low: impl Into<f64>, high: impl Into<f64>) -> Self {
        let interval = Self::new(low.into(), high.into());
        Self { whole: interval != Self::ANY, ..interval }
    }

    pub fn at_least(low: f64) -> Self {
        Self::new(low, f64::INFINITY)
    }

    pub fn exactly(value: f64) -> Self {
        Self { whole: value.fract() == 0.0, ..Self::new(value, value) }
    }

    pub(crate) fn of_truth(truth: Option<bool>) -> Self {
        truth.map_or(Self::TRUTH, |truth| Self::exactly(u8::from(truth).into()))
    }

    pub fn single(self) -> Option<f64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn truth(self) -> Option<bool> {
        if self.single() == Some(0.0) {
            Some(false)
        } else {
            (self.low > 0.0 || self.high < 0.0).then_some(true)
        }
    }

    pub(crate) fn hull(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            whole: self.whole && other.whole,
        }
    }

    /// The part that is also in `other`, or all of it if there is none.
    pub fn within(self, other: Self) -> Self {
        let (mut low, mut high) = (self.low.max(other.low), self.high.min(other.high));
        if self.whole {
            (low, high) = (low.ceil(), high.floor());
        }
        if low <= high { Self { low, high, ..self } } else { self }
    }

    /// For a function that never falls as its argument rises.
    pub fn map(self, function: impl Fn(f64) -> f64) -> Self {
        Self::new(function(self.low), function(self.high))
    }

    pub fn rounded(self, function: impl Fn(f64) -> f64) -> Self {
        Self::wholes(function(self.low), function(self.high))
    }

    pub(crate) fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low, ..self }
    }

    /// For `min` and `max`. A NaN argument gives NaN, which only [`Self::ANY`] holds, but `max(1, …)` is still taken to be at least 1.
    pub(crate) fn pairwise(self, other: Self, function: fn(f64, f64) -> f64) -> Self {
        Self {
            low: function(self.low, other.low),
            high: function(self.high, other.high),
            whole: self.whole && other.whole,
        }
    }

    pub fn arithmetic(self, operator: Binary, other: Self) -> Self {
        if let Some((left, right)) = self.single().zip(other.single()) {
            return Self::exactly(operator.apply(left, right));
        }
        let corners = |other: Self| {
            // An endless bound stands for large finite values, whose product with zero is zero.
            let corner = |left: f64, right: f64| match operator.apply(left, right) {
                nan if nan.is_nan() && operator != Binary::Add => Self::exactly(0.0),
                value => Self::new(value, value),
            };
            let [a, b] =
                [self.low, self.high].map(|left| corner(left, other.low).hull(corner(left, other.high)));
            Self { whole: false, ..a.hull(b) }
        };
        let whole = self.whole && other.whole;
        match operator {
            Binary::Add => Self { whole, ..Self::new(self.low + other.low, self.high + other.high) },
            Binary::Subtract => self.arithmetic(Binary::Add, other.negated()),
            Binary::Multiply => Self { whole, ..corners(other) },
            Binary::Divide | Binary::Remainder if other.single() == Some(0.0) => Self::exactly(0.0),
            Binary::Divide if other.truth() == Some(true) => corners(other),
            Binary::Divide if other.low == 0.0 && other.whole => {
                corners(Self { low: 1.0, ..other }).hull(Self::exactly(0.0))
            }
            Binary::Divide if other.low == 0.0 && self.low >= 0.0 => Self::at_least(0.0),
            Binary::Remainder => {
                let limit = other.high.abs().max(other.low.abs()) - if whole { 1.0 } else { 0.0 };
                Self { low: self.low.min(0.0).max(-limit), high: self.high.max(0.0).min(limit), whole }
            }
            Binary::Power if self.low >= 0.0 => Self::at_least(0.0),
            _ => Self::ANY,
        }
    }

    /// The comparison's result, if it is the same for all values.
    pub fn compare(self, operator: Binary, other: Self) -> Option<bool> {
        let settled = |always: bool, never: bool| (always || never).then_some(always);
        let is_fraction = |range: Self| range.single().is_some() && !range.whole;
        match operator {
            _ if self == Self::ANY || other == Self::ANY => None,
            Binary::Less => settled(self.high < other.low, self.low >= other.high),
            Binary::LessOrEqual => settled(self.high <= other.low, self.low > other.high),
            Binary::Greater => other.compare(Binary::Less, self),
            Binary::GreaterOrEqual => other.compare(Binary::LessOrEqual, self),
            Binary::Equal => {
                let apart = self.high < other.low || other.high < self.low;
                let never = apart || (self.whole && is_fraction(other)) || (other.whole && is_fraction(self));
                settled(self.single().is_some() && self.single() == other.single(), never)
            }
            _ => self.compare(Binary::Equal, other).map(|equal| !equal),
        }
    }

    /// The values that stand in that relation to some value of this interval.
    pub(crate) fn satisfying(self, operator: Binary) -> Self {
        match operator {
            Binary::Less => Self::new(f64::NEG_INFINITY, self.high.next_down()),
            Binary::LessOrEqual => Self::new(f64::NEG_INFINITY, self.high),
            Binary::Greater => Self::at_least(self.low.next_up()),
            Binary::GreaterOrEqual => Self::at_least(self.low),
            Binary::Equal => self,
            _ => Self::ANY,
        }
    }
}

impl std::fmt::Display for Interval {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let [low, high] = [self.low, self.high].map(|bound| (bound * 1000.0).round() / 1000.0 + 0.0);
        match (low.is_finite(), high.is_finite()) {
            _ if low == high => write!(out, "always {low}"),
            (true, true) => write!(out, "from {low} to {high}"),
            (true, false) => write!(out, "at least {low}"),
            (false, true) => write!(out, "at most {high}"),
            (false, false) => write!(out, "any number"),
        }
    }
}
