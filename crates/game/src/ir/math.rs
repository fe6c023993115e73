//! The arithmetic of the built-in functions, shared by constant folding and the engine.
//!
//! Rounding is written out because `f64::floor` is a library call on baseline x86-64.

/// From here up every `f64` is whole.
const ALL_WHOLE: f64 = (1u64 << 52) as f64;

/// Added before rounding damage down, so that a product such as 0.1 × 30 is not one short.
pub const ROUNDING_MARGIN: f64 = 1e-7;

#[inline]
pub fn floor(x: f64) -> f64 {
    // As bits, negative numbers and NaN are above every positive number, so this is one comparison.
    if x.to_bits() < ALL_WHOLE.to_bits() {
        return floor_small(x);
    }
    std::hint::cold_path();
    if x < 0.0 && x > -ALL_WHOLE { at_most(x, (x - ALL_WHOLE) + ALL_WHOLE) } else { x }
}

/// For `x` from 0 up to `ALL_WHOLE`.
#[inline(always)]
fn floor_small(x: f64) -> f64 {
    // The sum has no room for a fraction, so it rounds to the nearest whole number.
    at_most(x, (x + ALL_WHOLE) - ALL_WHOLE)
}

/// The floor of `x`, given the whole number that is nearest to it.
#[inline(always)]
fn at_most(x: f64, nearest: f64) -> f64 {
    nearest - if nearest > x { 1.0 } else { 0.0 }
}

/// Halves go up.
#[inline]
pub fn round(x: f64) -> f64 {
    let below = floor(x);
    if x - below >= 0.5 { below + 1.0 } else { below }
}

pub fn sqrt(x: f64) -> f64 {
    if x >= 0.0 { x.sqrt() } else { 0.0 }
}

pub fn log2(x: f64) -> f64 {
    if x > 0.0 { libm::log2(x) } else { 0.0 }
}

/// NaN if either is; -0 is below 0.
#[inline]
pub fn min(a: f64, b: f64) -> f64 {
    if a < b || a.is_nan() || (a == b && a.is_sign_negative()) { a } else { b }
}

#[inline]
pub fn max(a: f64, b: f64) -> f64 {
    if a > b || a.is_nan() || (a == b && a.is_sign_positive()) { a } else { b }
}

/// The lower bound is tested first, and a NaN bound is ignored.
#[inline]
pub fn clamp(x: f64, low: f64, high: f64) -> f64 {
    if x < low {
        low
    } else if x > high {
        high
    } else {
        x
    }
}

/// Rounds down to an `i32`, saturating; NaN is 0.
#[inline(always)]
pub fn whole(x: f64) -> i32 {
    if x >= 0.0 { x as i32 } else { whole_negative(x) }
}

#[cold]
#[inline(never)]
fn whole_negative(x: f64) -> i32 {
    floor(x) as i32
}

/// Held from 0 to `high`; NaN is 0.
#[inline]
pub fn within(x: f64, high: f64) -> f64 {
    if x > 0.0 { x.min(high) } else { 0.0 }
}

/// `a × b / c` in whole numbers, cut towards 0.
#[inline(never)]
pub fn mul_div(a: f64, b: f64, c: f64) -> f64 {
    // Below 2^52 the product is exact, and the quotient cannot round up to the next whole number.
    if a >= 1.0 && b >= 1.0 && (1.0..ALL_WHOLE).contains(&c) && a * b < ALL_WHOLE {
        return floor_small(floor_small(a) * floor_small(b) / floor_small(c));
    }
    let [a, b, c] = [a as i64, b as i64, c as i64];
    match a.checked_mul(b).and_then(|product| product.checked_div(c)) {
        _ if c == 0 => 0.0,
        Some(quotient) => quotient as f64,
        None => (i128::from(a) * i128::from(b) / i128::from(c)) as f64,
    }
}

#[inline]
pub fn saturate(gap: f64, push: f64) -> f64 {
    if gap > 0.0 && push > 0.0 { mul_div(gap, push, gap + push) } else { 0.0 }
}

/// The value in a place that counts from 1, which is rounded down and held within the list.
#[inline]
pub fn pick<T>(place: f64, values: &[T]) -> Option<&T> {
    values.get((place as usize).saturating_sub(1)).or(values.last())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floor_agrees_with_the_standard_library() {
        let sizes = [
            0.0,
            f64::MIN_POSITIVE,
            0.3,
            0.5,
            1.0,
            1.5,
            2.5,
            7.999,
            ALL_WHOLE - 0.5,
            ALL_WHOLE,
            1e300,
            f64::INFINITY,
        ];
        for x in sizes.into_iter().flat_map(|size| [size, -size]) {
            assert_eq!(floor(x).to_bits(), x.floor().to_bits(), "{x}");
        }
        assert!(floor(f64::NAN).is_nan());
    }
}
