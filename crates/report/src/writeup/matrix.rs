//! A ranking, its match-ups, and their structure.

use serde_json::json;
use tiltyard_study::balance_report::shown;
use tiltyard_study::matrix::{Cycle, Entry, Loadouts, Matrix, RankedEntry};
use tiltyard_study::statistics::Measure;

use super::phrases::{self, STARRED, and, battles, change, interval_cell, other_cells, star};
use super::{Writer, Writeup, plain};
use crate::document::{Block, Cell, Style, Table};
use crate::rows::{Row, tidy_row};
use crate::text::{percent, short};

/// The most columns that a terminal has room for.
const NARROW: usize = 10;

impl Writer {
    /// `wide` gives a row for each entry, and a column for each opponent.
    pub fn matrix(&self, matrix: &Matrix, wide: bool) -> Writeup {
        let size = matrix
            .battles_an_entry
            .map_or(format!("{} a pairing", battles(matrix.battles_a_pairing)), |count| {
                format!("{} for each", battles(count))
            });
        let mut blocks = vec![phrases::conditions(&size, &matrix.conditions)];
        blocks.extend(ranking(matrix, self.measure));
        blocks.extend([Block::Heading("Match-ups".into())].into_iter().chain(heat_map(matrix, self.measure)));
        blocks.extend(structure(matrix));
        let headline = |ranked: &RankedEntry| {
            (ranked.entry.name.clone(), phrases::with_margin(self.measure, ranked.figures.get(self.measure)))
        };
        Writeup {
            rows: if wide { wide_rows(matrix, self.measure) } else { rows(matrix) },
            is_wide: wide,
            headlines: matrix.ranking.iter().map(headline).collect(),
            ..self.writeup(&format!("all the {} against one another", what_is_ranked(matrix)), matrix, blocks)
        }
    }
}

/// `teams`, `monsters`, or `monsters of the high tier`.
pub(super) fn what_is_ranked(matrix: &Matrix) -> String {
    matrix.tier.as_ref().map_or(matrix.of.into(), |tier| format!("{} of the {tier} tier", matrix.of))
}

/// One for each pairing, and one with no opponent for each entry that is in none. A sampled ranking has only those.
pub(super) fn rows(matrix: &Matrix) -> Vec<Row> {
    let own = |ranked: &RankedEntry| json!({ "entry_rank": ranked.rank, "entry_score": ranked.figures.score, "entry_nash": ranked.nash.map(|weight| weight.value) });
    let alone = |ranked: &RankedEntry| {
        tidy_row([
            json!({ "entry": ranked.entry.id, "opponent": null, "seed": null }),
            plain(&ranked.figures),
            json!({ "significant": ranked.significant }),
            own(ranked),
        ])
    };
    let paired = if matrix.battles_an_entry.is_some() { 0 } else { matrix.tabled };
    let rows = matrix.cells.chunks(matrix.tabled.max(1)).zip(&matrix.ranking[..paired]).flat_map(
        |(cells, ranked)| {
            let own = own(ranked);
            cells.iter().map(move |cell| tidy_row([plain(cell), own.clone()]))
        },
    );
    rows.chain(matrix.ranking[paired..].iter().map(alone)).collect()
}

fn wide_rows(matrix: &Matrix, measure: Measure) -> Vec<Row> {
    let rows = matrix.cells.chunks(matrix.tabled).map(|cells| {
        let figures =
            cells.iter().map(|cell| (cell.opponent.clone(), cell.figures.get(measure).value.into()));
        // No id is blank, so the corner cannot be taken for an opponent.
        [(" ".into(), cells[0].entry.clone().into())].into_iter().chain(figures).collect()
    });
    rows.collect()
}

pub(super) fn range_cell(entry: &Entry) -> Cell {
    entry.range.as_ref().map_or(Cell::default(), |range| {
        // Where loadouts hardly differ, the fresh dice may put them the other way round.
        let [worst, best] = [&range.worst, &range.best].map(|loadout| loadout.score.value);
        let (low, high) = (worst.min(best), worst.max(best));
        Cell::number(high - low, format!("{:.0}% to {:.0}%", 100.0 * low, 100.0 * high))
    })
}

pub(super) fn ranking(matrix: &Matrix, measure: Measure) -> Vec<Block> {
    let reach = matrix
        .ranking
        .iter()
        .map(|ranked| (ranked.figures.score.value - 0.5).abs() + ranked.figures.score.margin())
        .fold(0.1, f64::max);
    let rows = matrix.ranking.iter().map(|RankedEntry { entry, figures, nash, significant, .. }| {
        let nash = nash.map_or(Cell::default(), |weight| {
            let [value, low, high] = [
                weight.value,
                weight.interval.map_or(0.0, |ends| ends[0]),
                weight.interval.map_or(0.0, |ends| ends[1]),
            ]
            .map(|share| (100.0 * share).round());
            Cell::number(
                value,
                if low < high { format!("{value}% ({low} to {high})") } else { format!("{value}%") },
            )
        });
        let score = percent(figures.score.value) + if *significant { star(true) } else { "  " };
        let own = [
            (&entry.name).into(),
            entry.tier.as_ref().filter(|_| matrix.tier.is_none()).map_or(Cell::default(), Into::into),
            Cell::number(figures.score.value, score),
            Cell::bar(figures.score, 0.5, reach),
            interval_cell(Measure::Score, figures.score),
        ];
        own.into_iter().chain([range_cell(entry), nash]).chain(other_cells(figures, measure)).collect()
    });
    let kind = if matrix.loadouts.is_some() { "Monster" } else { "Team" };
    let mut blocks = vec![Block::Table(Table::new(
        [kind, "Tier", "Score", "", "Interval", "Range", "Nash", "Draws", "Turns"],
        rows,
    ))];
    let about = format!(
        "{} Nash is the share of a mixture that nothing here beats. {STARRED} The first side is worth {} points.",
        matrix
            .loadouts
            .map(|how| phrases::loadouts(
                how,
                matrix.ranking.iter().any(|ranked| ranked.entry.range.is_some())
            ))
            .unwrap_or_default(),
        change(Measure::Score, matrix.first_side_edge),
    );
    blocks.push(Block::Aside(about.trim_start().into()));
    blocks.extend(matrix.battles_an_entry.map(|count| Block::Aside(format!(
"The cast is sampled: each fought {} against others drawn at random. Only the best {} met each other, so Nash, the match-ups and the cycles are among those.", battles(count), matrix.tabled))));
    let size = matrix.tabled;
    let pairings = (0..size).flat_map(|row| (row + 1..size).map(move |column| (row, column)));
    blocks.extend(phrases::draws_warning(pairings.map(|(row, column)| {
        let [one, other] = [row, column].map(|at| &matrix.ranking[at].entry.name);
        (format!("{one} against {other}"), &matrix.cell(row, column).figures)
    })));
    if matrix.ranking[0].nash.is_none() {
        blocks.push(Block::Warning("The Nash mixture could not be solved for these scores.".into()));
    }
    if matrix.loadouts == Some(Loadouts::Best) {
        let rows = matrix
            .ranking
            .iter()
            .map(|ranked| vec![(&ranked.entry.name).into(), Cell::code(ranked.entry.team.to_string())]);
        blocks.push(Block::Table(Table::new(["Monster", "Best loadout"], rows)));
    }
    blocks
}

/// A table with those names down and across.
pub(super) fn square(names: &[&str], about: String, cell: impl Fn([usize; 2]) -> Cell) -> Vec<Block> {
    let rows = names.iter().enumerate().map(|(row, name)| {
        std::iter::once(short(name).into())
            .chain((0..names.len()).map(|column| cell([row, column])))
            .collect()
    });
    let table = Table::new(std::iter::once(String::new()).chain(names.iter().map(|name| short(name))), rows);
    let blocks = vec![Block::Table(Table { is_square: true, ..table }), Block::Aside(about)];
    if names.len() <= NARROW {
        return blocks;
    }
    vec![
        Block::Long(blocks),
        Block::Brief(vec![Block::Aside("`--out FILE.csv --wide` has them all, for a spreadsheet.".into())]),
    ]
}

pub(super) fn heat_map(matrix: &Matrix, measure: Measure) -> Vec<Block> {
    let figures = || matrix.cells.iter().map(|cell| cell.figures.get(measure));
    let most = figures().map(|figure| figure.value).fold(f64::MIN_POSITIVE, f64::max);
    let widest = figures().max_by(|one, other| one.margin().total_cmp(&other.margin()));
    let margin = widest.map(|figure| phrases::margin(measure, figure)).unwrap_or_default();
    let what = ["The row's score against the column, in percent", "Draws, in percent", "Mean turns"]
        [measure as usize];
    let places = shown(matrix);
    let names: Vec<_> = places.iter().map(|&place| &*matrix.ranking[place].entry.name).collect();
    let cut = if places.len() < matrix.tabled { " Only the best and the worst are shown." } else { "" };
    square(&names, format!("{what}; each is ± {margin} at most.{cut}"), |place| {
        let [row, column] = place.map(|at| places[at]);
        let value = matrix.cell(row, column).figures.get(measure).value;
        match measure {
            Measure::Score if row == column => Cell { text: "·".into(), style: Style::Shaded(0.0) },
            _ => {
                let shade = if measure == Measure::Score { 2.0 * value - 1.0 } else { -value / most };
                Cell { text: format!("{:.0}", value / measure.unit()), style: Style::Shaded(shade) }
            }
        }
    })
}

pub(super) fn name_in<'a>(matrix: &'a Matrix, id: &'a str) -> &'a str {
    matrix.place_of(id).map_or(id, |place| &matrix.ranking[place].entry.name)
}

/// "A beats B (80%), B beats C (75%) and C beats A (90%)".
pub(super) fn links(matrix: &Matrix, Cycle { entries, scores }: &Cycle) -> String {
    let links = entries.iter().zip(entries.iter().cycle().skip(1)).zip(scores);
    and(links.map(|((one, next), score)| {
        format!("{} beats {} ({:.0}%)", name_in(matrix, one), name_in(matrix, next), 100.0 * score)
    }))
}

pub(super) fn structure(matrix: &Matrix) -> Vec<Block> {
    const SHOWN: usize = 3;
    let dominated = matrix.table().iter().rev().filter(|ranked| !ranked.dominated_by.is_empty());
    let lines = dominated.clone().take(NARROW).map(|ranked| {
        let more = Some(ranked.dominated_by.len().saturating_sub(SHOWN))
            .filter(|&more| more > 0)
            .map(|more| format!("{more} more"));
        let betters =
            ranked.dominated_by.iter().take(SHOWN).map(|id| name_in(matrix, id).to_string()).chain(more);
        format!("{} is dominated by {}.", ranked.entry.name, and(betters))
    });
    let more = Some(dominated.count().saturating_sub(NARROW))
        .filter(|&more| more > 0)
        .map(|more| format!("So are {more} more."));
    let dominated = lines.chain(more).collect::<Vec<_>>().join(" ");
    let mut blocks = vec![Block::Text(match &*dominated {
        "" => "Nothing is dominated.".into(),
        _ => dominated + " A dominated entry loses to the other, and does no better against any third.",
    })];
    blocks.extend(
        matrix
            .distinct_cycles()
            .into_iter()
            .map(|cycle| Block::Text(format!("Counter cycle: {}.", links(matrix, cycle)))),
    );
    blocks.extend(matrix.cycles.is_empty().then(|| Block::Text("There is no counter cycle.".into())));
    blocks
}
