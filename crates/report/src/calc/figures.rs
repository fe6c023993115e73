//! Ranges, chances and means in words. None is rounded to a certainty, or to all or none of a monster's HP.

use tiltyard_battle::transcript::numbers::keeping_side;
use tiltyard_study::testing::calc::{Figure, MAX_USES, MoveFigures, Order};

/// A knock-out is told of until its chance reaches this.
const ALL_BUT_SURE: f64 = 0.999;

pub fn range<T: PartialEq + ToString>([low, high]: [T; 2]) -> String {
    if low == high { low.to_string() } else { format!("{} to {}", low.to_string(), high.to_string()) }
}

pub fn percent(share: f64) -> String {
    let shown = keeping_side(100.0 * share, if share < 0.5 { 0.0 } else { 100.0 }, 1);
    match shown {
        _ if shown > 0.0 && shown < 0.01 => "<0.01%".into(),
        _ if shown > 99.99 && shown < 100.0 => ">99.99%".into(),
        _ if shown.fract() == 0.0 => format!("{shown:.1}%"),
        _ => format!("{shown}%"),
    }
}

pub fn chance(figure: Figure) -> String {
    percent(figure.value()) + &margin(figure, 100.0)
}

pub fn mean(figure: Figure) -> String {
    format!("{:.1}{}", figure.value(), margin(figure, 1.0))
}

/// It is rounded up, so that nothing that is sampled has a margin of 0.
fn margin(figure: Figure, scale: f64) -> String {
    let tenths = (10.0 * scale * figure.estimate.margin()).ceil().max(1.0);
    figure.tries.map_or(String::new(), |_| format!(" ± {:.1}", tenths / 10.0))
}

pub fn damage(ends: [i64; 2], max_hp: i32) -> String {
    format!("{} ({})", range(ends), range(ends.map(|end| percent(end as f64 / f64::from(max_hp)))))
}

pub fn first(figure: Figure) -> String {
    match (figure.value(), figure.tries) {
        (1.0, None) => "yes".into(),
        (0.0, None) => "no".into(),
        _ => chance(figure),
    }
}

pub fn exceptions(order: &Order) -> impl Iterator<Item = String> {
    order.exceptions.iter().map(|exception| format!("against {}: {}", exception.name, first(exception.first)))
}

pub fn uses(figures: &MoveFigures) -> String {
    match figures.uses_to_knock_out {
        [None, _] if figures.damage[1] == 0 => String::new(),
        [None, _] => format!("over {MAX_USES}, or the fight ends first"),
        [Some(fewest), None] => format!("{fewest} or more"),
        [Some(fewest), Some(most)] => range([fewest, most]),
    }
}

/// The turns, from 1, in which the chance of a knock-out grows, until it is all but sure.
pub fn telling_turns(by_turn: &[Figure]) -> impl Iterator<Item = (usize, Figure)> {
    let before = std::iter::once(0.0).chain(by_turn.iter().map(Figure::value));
    let turns =
        (1..).zip(by_turn.iter().copied()).zip(before).take_while(|&(_, before)| before < ALL_BUT_SURE);
    turns.filter(|((_, chance), before)| chance.value() > *before).map(|(turn, _)| turn)
}

pub fn by_turn((turn, figure): (usize, Figure)) -> String {
    format!("by turn {turn}: {}", chance(figure))
}

/// The last turn that was tried.
pub fn last_turn(by_turn: &[Figure]) -> Option<(usize, Figure)> {
    by_turn.last().map(|&chance| (by_turn.len(), chance))
}
