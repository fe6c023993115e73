//! Reads a number in the unit that it is plainly in: a fraction that stands for a percentage, or the reverse.

use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Rule};
use tiltyard_syntax::source::Setting;

use super::findings::meant;
use crate::dialect::reader::Reader;

/// From here on, a multiplier is a percentage.
const LEAST_PERCENT_FOR_MULTIPLIER: f64 = 10.0;
/// From here on, a share is a percentage. Between 1 and this it is a multiplier.
const LEAST_PERCENT_FOR_SHARE: f64 = 5.0;

/// Without the error of binary arithmetic, so that 0.07 gives 7.
fn shifted(number: f64, places: i32) -> f64 {
    format!("{number}e{places}").parse().unwrap_or(number)
}

pub fn as_percent(fraction: f64) -> f64 {
    shifted(fraction, 2)
}

/// The fix is unsafe, since it puts a reading in the place of what was written.
fn report(reader: &mut Reader, rule: Rule, written: Setting<f64>, value: f64, message: String) -> f64 {
    let fix = Fix::replace(written.span, value.to_string());
    reader.diagnostics.push(Diagnostic::new(rule, written.span, message).fix(fix));
    value
}

fn from_fraction(reader: &mut Reader, written: Setting<f64>) -> f64 {
    let percent = as_percent(written.value);
    let message = format!("this is a percentage, so the fraction {} runs as {percent}%", written.value);
    report(reader, Rule::FractionForPercent, written, percent, message)
}

/// A percentage of max HP. `1` may well be 1%, but `1.0` is the whole.
pub fn percent(reader: &mut Reader, written: Setting<f64>) -> f64 {
    let has_point = reader.sources[written.span.file].text()[written.span.range()].contains('.');
    let is_fraction = written.value > 0.0 && (written.value < 1.0 || (written.value == 1.0 && has_point));
    if is_fraction { from_fraction(reader, written) } else { written.value }
}

/// A chance or an accuracy, in percent. Nobody means 1%.
pub fn odds(reader: &mut Reader, written: Setting<f64>) -> f64 {
    match written.value {
        0.0 => 0.0,
        ..=1.0 => from_fraction(reader, written),
        ..=100.0 => written.value,
        over => {
            let finding =
                meant(written.span, format!("a percentage of {over} is over the most, and runs as 100"));
            reader.diagnostics.push(finding.fix(Fix::replace(written.span, "100").safe_if(true)));
            100.0
        }
    }
}

pub fn multiplier(reader: &mut Reader, written: Setting<f64>) -> f64 {
    if written.value < LEAST_PERCENT_FOR_MULTIPLIER {
        return written.value;
    }
    let times = shifted(written.value, -2);
    let message = format!("this is a multiplier, so the percentage {} runs as ×{times}", written.value);
    report(reader, Rule::PercentForFraction, written, times, message)
}

/// A share of some damage, for which the format takes both a fraction and a percentage.
pub fn share(reader: &mut Reader, written: Setting<f64>) -> f64 {
    match written.value {
        ..=1.0 => written.value,
        LEAST_PERCENT_FOR_SHARE.. => written.value / 100.0,
        times => {
            let percent = as_percent(times);
            let message =
                format!("{times} is too little for a percentage, and runs as {percent}% of the damage");
            report(reader, Rule::FractionForPercent, written, percent, message);
            times
        }
    }
}
