//! Reads a band: `45%..55%`, `<2%`, `>=0.4` or `20..30`.

use tiltyard_game::ir::suite::{Band, Quantity};

use crate::ast::Name;

/// Why a text is no band.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum BandError {
    #[error("write a band like `45%..55%`, `<2%` or `>=0.4`")]
    NotShares,
    #[error("write a band like `<30` or `10..20`")]
    NotTurns,
    #[error("a share is from 0 to 1, or from 0% to 100%")]
    ShareOutOfRange,
    #[error("this band holds no value; it goes from its lower end to its higher")]
    Empty,
    #[error("this band holds every value, so the test could never fail")]
    Everything,
}

pub fn parse(text: &Name, quantity: Quantity) -> Result<Band, BandError> {
    let (written, is_share) = (text.value.trim(), quantity != Quantity::MedianTurns);
    let top = if is_share { 1.0 } else { f64::INFINITY };
    let form = if is_share { BandError::NotShares } else { BandError::NotTurns };
    // One sign after the band serves both its ends.
    let scale = if is_share && written.ends_with('%') { 100.0 } else { 1.0 };
    let number = |text: &str| {
        let digits = if scale > 1.0 { text.trim().trim_end_matches('%') } else { text };
        match digits.trim().parse::<f64>().map(|number| number / scale) {
            Ok(value) if value.is_finite() && (0.0..=top).contains(&value) => Ok(value),
            Ok(_) if is_share => Err(BandError::ShareOutOfRange),
            _ => Err(form),
        }
    };
    // Turns are whole, so a strict bound is the next one in.
    let strict = |bound: f64, step: f64| if is_share || bound.fract() != 0.0 { bound } else { bound + step };
    let ends = ["..", "–", "-"].into_iter().find_map(|mark| written.split_once(mark));
    let (low, high) = match (written.as_bytes(), ends) {
        ([b'<', b'=', ..], _) => (0.0, number(&written[2..])?),
        ([b'>', b'=', ..], _) => (number(&written[2..])?, top),
        ([b'<', ..], _) => (0.0, strict(number(&written[1..])?, -1.0)),
        ([b'>', ..], _) => (strict(number(&written[1..])?, 1.0), top),
        (_, Some((low, high))) => (number(low)?, number(high)?),
        _ => return Err(form),
    };
    match (low, high) {
        _ if low > high => Err(BandError::Empty),
        (0.0, high) if high == top => Err(BandError::Everything),
        _ => Ok(Band { span: text.span, quantity, low, high }),
    }
}
