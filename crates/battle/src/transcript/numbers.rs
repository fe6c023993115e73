//! Numbers for people to read. Rounding never carries one onto or across a boundary that decides a result.

/// More decimals than these tell no two numbers of a battle apart.
const MAX_DECIMALS: usize = 17;

/// To so many decimals, without trailing zeros. It has more if it would otherwise read as a whole number or a half,
/// at which `floor`, `ceil` and `round` turn: 62.999 is not 63.
pub fn readable(number: f64, decimals: usize) -> String {
    keeping_side(number, nearest_half(number), decimals).to_string()
}

/// Two numbers that are compared, to so many decimals, or to as many as keep their order.
pub fn compared([one, other]: [f64; 2], decimals: usize) -> [String; 2] {
    let mut shown = (decimals..=MAX_DECIMALS).map(|decimals| [one, other].map(|each| to(each, decimals)));
    let in_order = shown.find(|[first, second]| first.partial_cmp(second) == one.partial_cmp(&other));
    in_order.unwrap_or([one, other]).map(|number| number.to_string())
}

/// Whether it is a hair from a whole number or a half, as 90 × 0.7 is in floating point.
pub fn is_just_off(number: f64) -> bool {
    (f64::MIN_POSITIVE..1e-9).contains(&(number - nearest_half(number)).abs())
}

/// Rounded to the fewest decimals, from so many, that leave it on its own side of the boundary.
pub fn keeping_side(number: f64, boundary: f64, decimals: usize) -> f64 {
    let mut shown = (decimals..=MAX_DECIMALS).map(|decimals| to(number, decimals));
    shown.find(|shown| shown.partial_cmp(&boundary) == number.partial_cmp(&boundary)).unwrap_or(number)
}

fn nearest_half(number: f64) -> f64 {
    (2.0 * number).round() / 2.0
}

fn to(number: f64, decimals: usize) -> f64 {
    // Adding 0 drops the sign of -0.
    format!("{number:.decimals$}").parse().unwrap_or(number) + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_has_the_decimals_that_keep_it_off_a_boundary() {
        let shown = [90.0 * 0.7, 62.996, 2.4999, 0.001, -0.001, 1.1 * 3.0, 1.0 / 3.0, 63.0, f64::NAN];
        assert_eq!(
            shown.map(|number| readable(number, 2)),
            ["62.99999999999999", "62.996", "2.4999", "0.001", "-0.001", "3.3", "0.33", "63", "NaN"]
        );
    }

    #[test]
    fn compared_numbers_keep_their_order() {
        assert_eq!(compared([4.1661, 100.0 / 24.0], 2), ["4.166", "4.167"]);
        assert_eq!(compared([27.481, 95.0], 2), ["27.48", "95"]);
    }
}
