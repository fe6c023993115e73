//! Figures and conditions in words.

use tiltyard_game::vocabulary::Level;
use tiltyard_study::matrix::Loadouts;
use tiltyard_study::search::CANDIDATES;
use tiltyard_study::statistics::{Difference, Estimate, Figures, MANY_STALLS, Measure};
use tiltyard_study::{Conditions, Omission};

use crate::document::{Block, Cell};
use crate::grouped;
use crate::text::percent;

pub(super) const STARRED: &str = "* is beyond chance, allowing for the number of comparisons.";

/// In place of an interval that there are too few battles for.
const UNKNOWN: &str = "?";

pub(super) fn title(measure: Measure) -> &'static str {
    ["Score", "Draws", "Turns"][measure as usize]
}

pub(super) fn amount(measure: Measure, value: f64) -> String {
    if measure == Measure::Turns { format!("{:.1}", value.max(0.0)) } else { percent(value) }
}

/// `71.2% ± 1.1`, with the longer arm of its interval.
pub(super) fn with_margin(measure: Measure, figure: Estimate) -> String {
    format!("{} ± {}", amount(measure, figure.value), margin(measure, figure))
}

/// A margin above 0 is never rounded down to 0, which would claim that the figure is exact.
pub(super) fn margin(measure: Measure, figure: Estimate) -> String {
    if figure.error.is_infinite() {
        return UNKNOWN.into();
    }
    let margin = figure.margin() / measure.unit();
    format!("{:.1}", if margin > 0.0 { margin.max(0.1) } else { 0.0 })
}

pub(super) fn score(figure: Estimate) -> String {
    with_margin(Measure::Score, figure)
}

/// `71% ± 2`.
pub(super) fn rounded(score: Estimate) -> String {
    format!("{:.0}% ± {}", 100.0 * score.value, (100.0 * score.margin()).ceil())
}

/// In points, or in turns.
pub(super) fn signed(measure: Measure, value: f64) -> String {
    match (10.0 * value / measure.unit()).round() / 10.0 {
        0.0 => "0.0".into(),
        rounded => format!("{rounded:+.1}"),
    }
}

pub(super) fn change(measure: Measure, delta: Estimate) -> String {
    format!("{} ± {}", signed(measure, delta.value), margin(measure, delta))
}

pub(super) fn star(significant: bool) -> &'static str {
    if significant { " *" } else { "" }
}

pub(super) fn figure_cell(measure: Measure, figure: Estimate) -> Cell {
    Cell::number(figure.value, amount(measure, figure.value))
}

pub(super) fn margin_cell(measure: Measure, figure: Estimate) -> Cell {
    Cell::number(figure.value, with_margin(measure, figure))
}

pub(super) fn interval_cell(measure: Measure, figure: Estimate) -> Cell {
    let [low, high] = figure.interval();
    if figure.error.is_infinite() {
        return Cell::number(low, UNKNOWN);
    }
    Cell::number(low, format!("{} to {}", amount(measure, low), amount(measure, high)))
}

pub(super) fn change_cell(measure: Measure, Difference { delta, significant }: Difference) -> Cell {
    // The spaces keep the digits in line.
    Cell::number(delta.value, change(measure, delta) + if significant { " *" } else { "  " })
}

/// Its share of draws and its length, with the margin of the one that was asked for.
pub(super) fn other_cells(figures: &Figures, asked: Measure) -> [Cell; 2] {
    [Measure::Draws, Measure::Turns].map(|measure| {
        let cell = if measure == asked { margin_cell } else { figure_cell };
        cell(measure, figures.get(measure))
    })
}

pub(super) fn battles(count: u64) -> String {
    format!("{} battle{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `size` says how many battles there were.
pub(super) fn conditions(size: &str, given: &Conditions) -> Block {
    Block::Aside(setting(size, given) + " Intervals are 95%.")
}

pub(super) fn setting(size: &str, conditions: &Conditions) -> String {
    if conditions.has_party {
        return format!("{size}; {}.", circumstances(conditions).join("; "));
    }
    let seats =
        if conditions.one_way { "with A always on the first side" } else { "in pairs that swap sides" };
    format!("{size}, {seats}; {}.", circumstances(conditions).join("; "))
}

pub(super) fn circumstances(conditions: &Conditions) -> Vec<String> {
    let [a, b] = conditions.ai.each_ref().map(|ai| ai.name());
    let mut parts = vec![
        if a == b || (conditions.has_party && conditions.ai[1] == Level::Easy) {
            format!("{a} AI")
        } else {
            format!("{a} against {b} AI")
        },
        format!("seed {}", conditions.seed),
    ];
    parts.extend(conditions.lists_in_words());
    parts.extend(conditions.level.map(|level| format!("level {level}")));
    parts.extend(conditions.legality_in_words());
    parts.extend((!conditions.fields.is_empty()).then(|| format!("with {}", conditions.fields.join(", "))));
    parts.extend((!conditions.set.is_empty()).then(|| format!("edited by {}", conditions.set.join(", "))));
    parts.extend(Omission::in_words(&conditions.left_out));
    parts
}

pub(super) fn loadouts(how: Loadouts, has_ranges: bool) -> String {
    match how {
        Loadouts::Sample if !has_ranges => {
            "Duels, with a random legal loadout wherever there is a choice.".into()
        }
        Loadouts::First => {
            "Duels, in which each monster has its first moves and ability, and no item or points.".into()
        }
        Loadouts::Sample => format!(
            "Duels, with a random legal loadout for each pair of battles. A range runs from the worst to the best of {CANDIDATES} loadouts."
        ),
        Loadouts::Best => {
            format!("Duels, in which each monster has the best of {CANDIDATES} loadouts against the cast.")
        }
    }
}

/// A warning if any of the figures are mostly draws, or often run out of turns.
pub(super) fn draws_warning<'a>(all: impl IntoIterator<Item = (String, &'a Figures)>) -> Option<Block> {
    let flagged: Vec<_> = all
        .into_iter()
        .filter(|(_, figures)| figures.mostly_draws || figures.stall_share >= MANY_STALLS)
        .collect();
    let (name, worst) = flagged
        .iter()
        .rev()
        .max_by(|one, other| one.1.draw_share.value.total_cmp(&other.1.draw_share.value))?;
    let how = match worst.mostly_draws {
        true => format!("mostly draws ({}), so its score says little", percent(worst.draw_share.value)),
        false => format!(
            "{} of the battles run out of turns, which pulls the score towards 50%",
            percent(worst.stall_share)
        ),
    };
    let others = match flagged.len() - 1 {
        0 => String::new(),
        1 => " One other result has many draws too.".into(),
        more => format!(" {more} other results have many draws too."),
    };
    Some(Block::Warning(format!("{name}: {how}.{others}")))
}

/// `a`, `a and b`, `a, b and c`.
pub(super) fn and(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// A value of a setup, as it would be typed.
pub(super) fn typed(value: &serde_json::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// The first few, and how many more there are. `None` if there are none.
pub(super) fn some_of(mut items: Vec<String>, most: usize) -> Option<String> {
    let more = items.len().saturating_sub(most);
    items.truncate(most);
    items.extend((more > 0).then(|| format!("{more} more")));
    (!items.is_empty()).then(|| and(items))
}
