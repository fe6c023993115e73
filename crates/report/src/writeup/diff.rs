//! The values that changed, beside what they did.

use serde_json::{Value, json};
use tiltyard_study::diff::{Comparison, Diff, Gate};
use tiltyard_study::statistics::Measure;
use tiltyard_syntax::json::merged;

use super::phrases::{self, STARRED, amount, battles, change, change_cell, title, typed};
use super::{Writer, Writeup, plain};
use crate::document::{Block, Cell, Table};
use crate::rows::tidy_row;

/// A longer value is cut.
const MAX_VALUE: usize = 70;

impl Writer {
    pub fn diff(&self, diff: &Diff, gates: &[Gate]) -> Writeup {
        let (matchups, measure) = (&diff.matchups, self.measure);
        let size = format!("{} a match-up and version, on the same dice", battles(matchups[0].new.battles));
        let mut blocks =
            vec![phrases::conditions(&size, &diff.conditions), Block::Text(conclusion(matchups))];
        for gate in gates {
            let unit = if gate.measure == Measure::Turns { "turns" } else { "points" };
            let failing: Vec<_> =
                matchups.iter().filter(|comparison| gate.stops(&comparison.differences)).map(name).collect();
            let limit = format!("a change of {} {unit} in {}", gate.limit, gate.measure.name());
            blocks.push(Block::Text(match &failing[..] {
                [] => format!("Passed: nothing is over {limit}."),
                _ => format!("FAILED: over {limit}: {}.", failing.join("; ")),
            }));
        }

        blocks.push(Block::Heading("Values".into()));
        let shown = |value: &Value| match typed(value) {
            _ if value.is_null() => "none".into(),
            text if text.chars().count() > MAX_VALUE => {
                Cell::code(text.chars().take(MAX_VALUE).chain(['…']).collect::<String>())
            }
            text => Cell::code(text),
        };
        let rows = diff.changes.iter().map(|changed| {
            vec![
                changed.variant.clone().unwrap_or_default().into(),
                Cell::code(&changed.change.path),
                shown(&changed.change.old),
                shown(&changed.change.new),
            ]
        });
        let changes = Table::new(["Variant", "Path", "Old", "New"], rows);
        blocks.push(if diff.changes.is_empty() {
            Block::Text("No value differs.".into())
        } else {
            Block::Table(changes)
        });

        let moves =
            |measure| matchups.iter().any(|comparison| comparison.differences.get(measure).significant);
        let is_shown = |&other: &Measure| {
            other != measure && (moves(other) || gates.iter().any(|gate| gate.measure == other))
        };
        for measure in [measure].into_iter().chain(Measure::ALL.into_iter().filter(is_shown)) {
            blocks.extend([Block::Heading(title(measure).into()), Block::Table(table(matchups, measure))]);
        }
        blocks.push(Block::Aside(format!("A change is the new less the old, in points or turns. {STARRED}")));
        blocks.extend(phrases::draws_warning(
            matchups.iter().map(|comparison| (name(comparison), &comparison.new)),
        ));
        let failed = matchups.iter().any(|comparison| comparison.fails);
        let writeup = self.writeup("what changed", diff, blocks);
        Writeup {
            json: merged(writeup.json, json!({ "gates": gates, "passed": !failed })),
            rows: matchups.iter().map(|comparison| tidy_row([plain(comparison)])).collect(),
            failed,
            ..writeup
        }
    }
}

fn name(comparison: &Comparison) -> String {
    comparison
        .variant
        .as_ref()
        .map_or(comparison.matchup.clone(), |variant| format!("{} ({variant})", comparison.matchup))
}

/// The largest change of each measure that is beyond chance.
fn conclusion(matchups: &[Comparison]) -> String {
    let sentences = Measure::ALL.into_iter().filter_map(|measure| {
        let (size, moved) = (
            |comparison: &Comparison| comparison.differences.get(measure).delta.value.abs(),
            matchups.iter().filter(|comparison| comparison.differences.get(measure).significant),
        );
        let most = moved.clone().rev().max_by(|one, other| size(one).total_cmp(&size(other)))?;
        let [old, new] = [most.old, most.new].map(|figures| amount(measure, figures.get(measure).value));
        let (count, delta) = (moved.count(), change(measure, most.differences.get(measure).delta));
        let place =
            if count == 1 { "only in".into() } else { format!("in {count} of {}, most in", matchups.len()) };
        Some(format!("{} moved {place} {}: from {old} to {new} ({delta}).", title(measure), name(most)))
    });
    Some(sentences.collect::<Vec<_>>().join(" "))
        .filter(|text| !text.is_empty())
        .unwrap_or("No score, share of draws or length moved by more than chance.".into())
}

fn table(matchups: &[Comparison], measure: Measure) -> Table {
    let deltas = matchups.iter().map(|comparison| comparison.differences.get(measure).delta);
    let reach = deltas.map(|delta| delta.value.abs() + delta.margin()).fold(5.0 * measure.unit(), f64::max);
    // A saved team's score against itself cannot move.
    let says_nothing = |comparison: &Comparison| {
        measure == Measure::Score
            && comparison.teams[0] == comparison.teams[1]
            && [comparison.old, comparison.new].map(|figures| figures.score.value) == [0.5; 2]
    };
    let is_all_there_is = matchups.iter().all(says_nothing);
    let rows =
        matchups.iter().filter(|comparison| is_all_there_is || !says_nothing(comparison)).map(|comparison| {
            let difference = comparison.differences.get(measure);
            let [old, new] = [comparison.old, comparison.new]
                .map(|figures| phrases::figure_cell(measure, figures.get(measure)));
            let variant = comparison.variant.clone().unwrap_or_default().into();
            vec![
                variant,
                (&comparison.matchup).into(),
                change_cell(measure, difference),
                Cell::bar(difference.delta, 0.0, reach),
                old,
                new,
            ]
        });
    Table::new(["Variant", "Match-up", "Change", "", "Old", "New"], rows)
}
