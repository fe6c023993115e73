//! A hit's damage, part by part.

use std::collections::BTreeMap;

use serde_json::{Map, Value};
use tiltyard_syntax::source::{Sources, Span};

use super::narration::rounded;
use super::numbers::is_just_off;
use crate::engine::Readings;

/// The innermost parts of a formula that were worked out, with their values, and the formula with those put in.
pub struct Workings {
    pub values: Map<String, Value>,
    sum: String,
    /// What the whole formula came to, before it was rounded down.
    result: Option<f64>,
    /// The larger parts that are a hair from what they seem to come to.
    near_misses: Vec<String>,
}

impl Workings {
    pub fn new(sources: &Sources, formula: Span, readings: &BTreeMap<Span, Readings>) -> Self {
        let mut parts: Vec<_> = readings.iter().filter(|(span, _)| formula.contains(**span)).collect();
        parts.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
        let (text, mut from) = (sources[formula.file].text(), formula.start as usize);
        let result = readings.get(&formula).map(|reading| reading.last);
        let mut workings = Self { values: Map::new(), sum: String::new(), result, near_misses: Vec::new() };
        for (at, (span, reading)) in parts.iter().enumerate() {
            // A default formula stands in no file, and all its parts have one span.
            if **span != formula && !parts.get(at + 1).is_some_and(|(next, _)| span.contains(**next)) {
                let value = rounded(reading.last);
                workings.sum += &text[from..span.start as usize];
                workings.sum += &if reading.last < 0.0 { format!("({value})") } else { value };
                workings.values.insert(text[span.range()].into(), reading.last.into());
                from = span.end as usize;
            } else if **span != formula && is_just_off(reading.last) {
                workings.near_misses.push(format!(
                    "In floating point, {} is {}.",
                    &text[span.range()],
                    reading.last
                ));
            }
        }
        workings.sum += &text[from..formula.end as usize];
        workings
    }

    pub fn lines(&self, amount: i32) -> Vec<String> {
        let values: Vec<_> = self
            .values
            .iter()
            .map(|(name, value)| format!("{name} {}", rounded(value.as_f64().unwrap_or(f64::NAN))))
            .collect();
        let result = self.result.filter(|&result| result != f64::from(amount)).map(rounded);
        if values.is_empty() {
            let result = result.map_or(String::new(), |result| format!("{result} gives "));
            return vec![format!("Damage: {result}{amount}.")];
        }
        let result = result.map_or(String::new(), |result| format!(" is {result}, which"));
        let damage = format!("Damage: {}{result} gives {amount}.", self.sum);
        let terms = format!("Terms: {}.", values.join(", "));
        [terms].into_iter().chain(self.near_misses.iter().cloned()).chain([damage]).collect()
    }
}
