//! One value that a tuning may change.

use serde_json::Value;
use tiltyard_compile::edit::{Edit, EditError};

use crate::{Axis, Error, Version};

/// A range without a step gets at least this many.
const USUAL_STEPS: f64 = 50.0;

/// The values that one path may take, in order, and the place of its own among them.
pub(super) struct Parameter {
    pub path: String,
    pub place: tiltyard_compile::edit::Found,
    pub values: Vec<String>,
    own: Option<usize>,
}

impl Parameter {
    pub fn new(version: &Version, axis: &Axis) -> Result<Self, Error> {
        let place = tiltyard_compile::edit::locate(&version.input, &axis.path)
            .map_err(|why| EditError { path: axis.path.clone(), why })?;
        let mut values = axis.values(&place, USUAL_STEPS)?;
        let mut own = values.iter().position(|value| place.read(value) == place.value);
        let numbers: Option<Vec<f64>> = values.iter().map(|value| value.parse().ok()).collect();
        // A value between two steps may stay as it is.
        if let (None, Some(current), Some(numbers)) = (own, place.value.as_f64(), numbers) {
            own = numbers
                .windows(2)
                .position(|pair| (pair[0] < current) != (pair[1] < current))
                .map(|at| at + 1);
            own.inspect(|&at| values.insert(at, place.value.to_string()));
        }
        Ok(Self { path: axis.path.clone(), place, values, own })
    }

    /// Its own value, or else the end that is nearer to it, or else the middle.
    pub fn start(&self) -> usize {
        let gap = |at: usize| Some((self.values[at].parse::<f64>().ok()? - self.place.value.as_f64()?).abs());
        let last = self.values.len() - 1;
        self.own.unwrap_or(
            gap(0).zip(gap(last)).map_or(last / 2, |(first, end)| if first <= end { 0 } else { last }),
        )
    }

    pub fn value(&self, at: usize) -> Value {
        self.place.read(&self.values[at])
    }
}

/// The edits that give each parameter its value at `point`.
pub(super) fn edits_at(parameters: &[Parameter], point: &[usize]) -> Vec<Edit> {
    let changed = parameters.iter().zip(point).filter(|&(parameter, &at)| parameter.own != Some(at));
    changed.map(|(parameter, &at)| Edit::set(&parameter.path, &parameter.values[at])).collect()
}
