//! `PATH=V1,V2,…`, `PATH=FROM..TO:STEP` and `PATH=-20%..+20%`: the values that a sweep or a tuning tries.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tiltyard_compile::Input;
use tiltyard_compile::edit::{Found, numbers, with_usual_root};
use tiltyard_game::vocabulary::{Shape, Unit};

use crate::Error;

/// The most points of a sweep, and the most values of one path.
pub const MAX_POINTS: usize = 100_000;
const ANY_STEP: &str = "*";
const MAX_DECIMALS: usize = 9;

/// Serialised, it is its text.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Axis {
    pub path: String,
    /// The values as they were written.
    list: String,
    items: Vec<Item>,
}

#[derive(Clone, Debug)]
enum Item {
    Value(String),
    Range {
        from: f64,
        to: f64,
        step: Option<f64>,
    },
    /// From and to so many percent more than the present value.
    Around([f64; 2]),
}

#[derive(Debug, thiserror::Error)]
pub enum AxisError {
    #[error("write PATH=V1,V2,… or PATH=FROM..TO:STEP")]
    NoValues,
    #[error("a range has two dots between its ends, as in 20..40")]
    Dots,
    #[error("a value of the list is empty")]
    EmptyValue,
    #[error("a step must be a number above 0")]
    Step,
    #[error("a range is FROM..TO or FROM..TO:STEP, in numbers")]
    Range,
}

impl From<Axis> for String {
    fn from(axis: Axis) -> Self {
        format!("{}={}", axis.path, axis.list)
    }
}

impl TryFrom<String> for Axis {
    type Error = AxisError;

    fn try_from(text: String) -> Result<Self, AxisError> {
        text.parse()
    }
}

impl FromStr for Axis {
    type Err = AxisError;

    fn from_str(text: &str) -> Result<Self, AxisError> {
        let (path, list) = text.split_once('=').ok_or(AxisError::NoValues)?;
        Ok(Self {
            path: path.trim().into(),
            list: list.into(),
            items: outer_items(list).map(item).collect::<Result<_, _>>()?,
        })
    }
}

/// Cuts at the commas that are outside brackets and quotes, so that a formula stays whole.
fn outer_items(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quote) = (0, None);
    let is_cut = move |character| {
        match (character, quote) {
            (_, Some(open)) => quote = quote.filter(|_| character != open),
            ('"' | '\'', _) => quote = Some(character),
            ('(' | '[' | '{', _) => depth += 1,
            (')' | ']' | '}', _) => depth -= 1,
            _ => return character == ',' && depth == 0,
        }
        false
    };
    list.split(is_cut).map(str::trim)
}

fn item(text: &str) -> Result<Item, AxisError> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e15);
    let percent =
        |text: &str| number(text.trim().strip_suffix('%').filter(|text| text.starts_with(['-', '+']))?);
    if let Some((Some(from), Some(to))) = text.split_once("..").map(|(from, to)| (percent(from), percent(to)))
    {
        return Ok(Item::Around([from, to]));
    }
    let is_dashed = text
        .split_once('-')
        .is_some_and(|ends| !text.contains(' ') && number(ends.0).zip(number(ends.1)).is_some());
    if is_dashed || text.contains("...") {
        return Err(AxisError::Dots);
    }
    let Some((from, rest)) = text.split_once("..").and_then(|(from, rest)| Some((number(from)?, rest)))
    else {
        return if text.is_empty() { Err(AxisError::EmptyValue) } else { Ok(Item::Value(text.into())) };
    };
    let (to, step) = rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
    let step =
        step.map(|step| number(step).map(f64::abs).filter(|&size| size >= 1e-9).ok_or(AxisError::Step));
    Ok(Item::Range { from, to: number(to).ok_or(AxisError::Range)?, step: step.transpose()? })
}

impl Axis {
    /// One for each number of the game that its path fits, where `*` is a step of it. Otherwise just itself.
    pub fn expanded(&self, input: &Input) -> Result<Vec<Self>, Error> {
        let pattern = with_usual_root(&self.path);
        let wanted: Vec<_> = pattern.split('.').collect();
        if !wanted.contains(&ANY_STEP) {
            return Ok(vec![self.clone()]);
        }
        let fits = |path: &String| {
            path.split('.').count() == wanted.len()
                && path.split('.').zip(&wanted).all(|(step, wanted)| [step, ANY_STEP].contains(wanted))
        };
        let all: Vec<_> = numbers(input)
            .into_iter()
            .map(|(path, _)| path)
            .filter(fits)
            .map(|path| Self { path, ..self.clone() })
            .collect();
        if all.is_empty() { Err(Error::NoNumberFits(self.path.clone())) } else { Ok(all) }
    }

    /// As they would be typed. A range without a step gets about `steps` round ones, which are
    /// whole if that is what `place` holds.
    pub fn values(&self, place: &Found, steps: f64) -> Result<Vec<String>, Error> {
        let mut values = Vec::new();
        for item in &self.items {
            let (from, to, step) = match *item {
                Item::Value(ref value) => {
                    values.push(value.clone());
                    continue;
                }
                Item::Range { from, to, step } => (from, to, step),
                Item::Around(percents) => {
                    let own = place.value.as_f64().ok_or_else(|| Error::NotANumber(self.path.clone()))?;
                    let ends = percents.map(|percent| own * (1.0 + percent / 100.0));
                    let step = usual_step(
                        place,
                        ends[0].round(),
                        ends[0].round() + (ends[1] - ends[0]).abs().ceil(),
                        steps,
                    );
                    let step = if step == 1.0 { step } else { usual_step(place, ends[0], ends[1], steps) };
                    let [from, to] = ends
                        .map(|end| own + ((end - own) / step + 1e-9_f64.copysign(end - own)).trunc() * step);
                    (from, to, Some(step))
                }
            };
            let step = step.unwrap_or_else(|| usual_step(place, from, to, steps));
            let count = ((to - from).abs() / step + 1e-9).floor() + 1.0;
            if count + values.len() as f64 > MAX_POINTS as f64 {
                return Err(Error::TooManyValues { path: self.path.clone(), count });
            }
            values.extend((0..count as usize).map(|at| decimal(from + step.copysign(to - from) * at as f64)));
        }
        Ok(values)
    }
}

fn usual_step(place: &Found, from: f64, to: f64, steps: f64) -> f64 {
    let fine = libm::pow(10.0, libm::floor(libm::log10(((to - from).abs() / steps).max(1e-9))));
    let numbers = || [from, to].into_iter().chain(place.value.as_f64());
    let is_whole = match place.shape {
        Shape::Integer { .. } => true,
        Shape::Formula { unit: Unit::Multiplier | Unit::Fraction, .. } => false,
        // A plain number has no unit, so a multiplier, as in the type chart, is known by its size.
        Shape::Amount | Shape::Positive | Shape::Real if numbers().all(|number| number.abs() <= 2.0) => false,
        _ => numbers().all(|number| number.fract() == 0.0),
    };
    if is_whole { 1.0 } else { fine }
}

/// Without the error of adding up steps.
fn decimal(value: f64) -> String {
    let rounded: f64 = format!("{value:.MAX_DECIMALS$}").parse().unwrap_or(value);
    (rounded + 0.0).to_string()
}
