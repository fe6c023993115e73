//! A hit's damage, step by step and part by part.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value};
use tiltyard_game::ir::{DamageRules, WrittenStep};
use tiltyard_syntax::source::{Sources, Span};

use super::narration::rounded;
use super::numbers::is_just_off;
use crate::engine::Readings;

pub struct Workings {
    /// The innermost parts of the damage formula that were worked out.
    pub values: Map<String, Value>,
    /// In the order in which they were taken.
    pub steps: Vec<TakenStep>,
    /// How many of them came before the formula.
    steps_before: usize,
    formula: FilledIn,
}

/// What a step made of one variable.
#[derive(Serialize)]
pub struct TakenStep {
    condition: Option<String>,
    sets: &'static str,
    formula: String,
    pub value: f64,
    #[serde(skip)]
    filled_in: FilledIn,
}

/// A formula with the values of its innermost parts put in.
#[derive(Default)]
struct FilledIn {
    parts: Vec<(String, f64)>,
    text: String,
    /// What the whole came to, before any rounding.
    result: Option<f64>,
    /// The larger parts that are a hair from what they seem to come to.
    near_misses: Vec<String>,
}

impl FilledIn {
    fn new(sources: &Sources, formula: Span, readings: &BTreeMap<Span, Readings>) -> Self {
        let mut parts: Vec<_> = readings.iter().filter(|(span, _)| formula.contains(**span)).collect();
        parts.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
        let (text, mut from) = (sources[formula.file].text(), formula.start as usize);
        let mut filled =
            Self { result: readings.get(&formula).map(|reading| reading.last), ..Self::default() };
        for (at, (span, reading)) in parts.iter().enumerate() {
            // A default formula stands in no file, and all its parts have one span.
            if **span != formula && !parts.get(at + 1).is_some_and(|(next, _)| span.contains(**next)) {
                let value = rounded(reading.last);
                filled.text += &text[from..span.start as usize];
                filled.text += &if reading.last < 0.0 { format!("({value})") } else { value };
                filled.parts.push((text[span.range()].into(), reading.last));
                from = span.end as usize;
            } else if **span != formula && is_just_off(reading.last) {
                filled.near_misses.push(format!(
                    "In floating point, {} is {}.",
                    &text[span.range()],
                    reading.last
                ));
            }
        }
        filled.text += &text[from..formula.end as usize];
        filled
    }
}

impl TakenStep {
    fn all_of(steps: &[WrittenStep], sources: &Sources, readings: &BTreeMap<Span, Readings>) -> Vec<Self> {
        let text = |span: Span| sources[span.file].text()[span.range()].to_string();
        let formulas =
            steps.iter().flat_map(|step| step.formulas.iter().map(|&formula| (step.condition, formula)));
        let taken = formulas.filter_map(|(condition, (sets, span))| {
            let value = readings.get(&span)?.last;
            let filled_in = FilledIn::new(sources, span, readings);
            Some(Self { condition: condition.map(text), sets, formula: text(span), value, filled_in })
        });
        taken.collect()
    }

    fn lines(&self) -> impl Iterator<Item = String> {
        let mut sides = vec![self.formula.clone(), self.filled_in.text.clone(), rounded(self.value)];
        sides.dedup();
        let why = self.condition.as_ref().map_or(String::new(), |condition| format!(", as {condition}"));
        let line = format!("Step{why}: {} becomes {}.", self.sets, sides.join(" = "));
        self.filled_in.near_misses.iter().cloned().chain([line])
    }
}

impl Workings {
    /// `formula` is the damage formula that was in force, unless it is a literal.
    pub fn new(
        sources: &Sources,
        rules: &DamageRules,
        formula: Option<Span>,
        readings: &BTreeMap<Span, Readings>,
    ) -> Self {
        let formula = formula.map(|span| FilledIn::new(sources, span, readings)).unwrap_or_default();
        let [mut steps, after] =
            rules.written_steps().map(|steps| TakenStep::all_of(&steps, sources, readings));
        let steps_before = steps.len();
        steps.extend(after);
        let values = formula.parts.iter().map(|(name, value)| (name.clone(), Value::from(*value))).collect();
        Self { values, steps, steps_before, formula }
    }

    pub fn lines(&self, amount: i32) -> Vec<String> {
        let (before, after) = self.steps.split_at(self.steps_before);
        let mut lines: Vec<_> = before.iter().flat_map(TakenStep::lines).collect();
        let values: Vec<_> = self
            .values
            .iter()
            .map(|(name, value)| format!("{name} {}", rounded(value.as_f64().unwrap_or(f64::NAN))))
            .collect();
        let sum = (!values.is_empty()).then_some(&self.formula.text);
        if sum.is_some() {
            lines.push(format!("Terms: {}.", values.join(", ")));
            lines.extend_from_slice(&self.formula.near_misses);
        }
        let Some(last) = after.last() else {
            lines.push(damage_line(sum, self.formula.result, amount));
            return lines;
        };
        let sum = sum.map_or(String::new(), |sum| format!("{sum} = "));
        lines.extend(self.formula.result.map(|result| format!("Formula: {sum}{}.", rounded(result))));
        lines.extend(after.iter().flat_map(TakenStep::lines));
        lines.push(damage_line(None, Some(last.value), amount));
        lines
    }
}

/// `result` is what `sum` came to, and `amount` the whole number that was made of it.
fn damage_line(sum: Option<&String>, result: Option<f64>, amount: i32) -> String {
    match (sum, result.filter(|&result| result != f64::from(amount)).map(rounded)) {
        (None, None) => format!("Damage: {amount}."),
        (None, Some(result)) => format!("Damage: {result} gives {amount}."),
        (Some(sum), None) => format!("Damage: {sum} gives {amount}."),
        (Some(sum), Some(result)) => format!("Damage: {sum} is {result}, which gives {amount}."),
    }
}
