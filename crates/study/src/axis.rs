//! `PATH=V1,V2,…` and `PATH=FROM..TO:STEP`: the values that a sweep or a tuning tries.

use std::str::FromStr;

use tiltyard_compile::edit::Found;
use tiltyard_game::vocabulary::{Shape, Unit};

/// The most points of a sweep, and the most values of one path.
pub const MAX_POINTS: usize = 100_000;
const MAX_DECIMALS: usize = 9;

#[derive(Clone, Debug)]
pub struct Axis {
    pub path: String,
    items: Vec<Item>,
}

#[derive(Clone, Debug)]
enum Item {
    Value(String),
    Range { from: f64, to: f64, step: Option<f64> },
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (path, list) = text.split_once('=').ok_or("write PATH=V1,V2,… or PATH=FROM..TO:STEP")?;
        Ok(Self { path: path.trim().into(), items: outer_items(list).map(item).collect::<Result<_, _>>()? })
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

fn item(text: &str) -> Result<Item, String> {
    let number = |text: &str| text.trim().parse().ok().filter(|it: &f64| it.abs() < 1e15);
    let is_dashed = text
        .split_once('-')
        .is_some_and(|ends| !text.contains(' ') && number(ends.0).zip(number(ends.1)).is_some());
    if is_dashed || text.contains("...") {
        return Err("a range has two dots between its ends, as in 20..40".into());
    }
    let Some((from, rest)) = text.split_once("..").and_then(|(from, rest)| Some((number(from)?, rest)))
    else {
        return if text.is_empty() {
            Err("a value of the list is empty".into())
        } else {
            Ok(Item::Value(text.into()))
        };
    };
    let (to, step) = rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
    let step = step.map(|step| {
        number(step).map(f64::abs).filter(|&it| it >= 1e-9).ok_or("a step must be a number above 0")
    });
    Ok(Item::Range {
        from,
        to: number(to).ok_or("a range is FROM..TO or FROM..TO:STEP, in numbers")?,
        step: step.transpose()?,
    })
}

impl Axis {
    /// As they would be typed. A range without a step gets about `steps` round ones, which are
    /// whole if that is what `place` holds.
    pub fn values(&self, place: &Found, steps: f64) -> Result<Vec<String>, String> {
        let mut values = Vec::new();
        for item in &self.items {
            let &Item::Range { from, to, step } = item else {
                values.extend(if let Item::Value(value) = item { Some(value.clone()) } else { None });
                continue;
            };
            let step = step.unwrap_or_else(|| usual_step(place, from, to, steps));
            let count = ((to - from).abs() / step + 1e-9).floor() + 1.0;
            if count + values.len() as f64 > MAX_POINTS as f64 {
                return Err(format!(
                    "`{}` would take {count} values, which is over the limit of {MAX_POINTS}",
                    self.path
                ));
            }
            values.extend((0..count as usize).map(|at| decimal(from + step.copysign(to - from) * at as f64)));
        }
        Ok(values)
    }
}

fn usual_step(place: &Found, from: f64, to: f64, steps: f64) -> f64 {
    let fine = libm::pow(10.0, libm::floor(libm::log10(((to - from).abs() / steps).max(1e-9))));
    let is_whole = match place.shape {
        Shape::Integer { .. } => true,
        Shape::Formula { unit: Unit::Multiplier | Unit::Fraction, .. } => false,
        _ => {
            [from, to].into_iter().chain(place.value.as_f64()).all(|it| it.fract() == 0.0)
                && (to - from).abs() > 2.0
        }
    };
    if is_whole { 1.0 } else { fine }
}

/// Without the error of adding up steps.
fn decimal(value: f64) -> String {
    let rounded: f64 = format!("{value:.MAX_DECIMALS$}").parse().unwrap_or(value);
    (rounded + 0.0).to_string()
}
