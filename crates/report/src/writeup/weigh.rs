//! What each entry is worth.

use tiltyard_study::statistics::Measure;
use tiltyard_study::teams::TeamSpec;
use tiltyard_study::weigh::{Weighing, Weight};

use super::phrases::{self, STARRED, battles, change, change_cell, title};
use super::{Writer, Writeup, plain};
use crate::document::{Block, Cell, Table};
use crate::grouped;
use crate::rows::tidy_row;

impl Writer {
    pub fn weighing(&self, result: &Weighing) -> Writeup {
        let (measure, [a, b]) = (self.measure, [0, 1].map(|team| in_words(&result.conditions.teams[team])));
        let nudge = result.nudge.map_or(String::new(), |share| {
            format!(" For a stat, it is what {}% more of it adds.", (1e4 * share).round() / 100.0)
        });
        let mut blocks = vec![
            phrases::conditions(
                &format!("{}, each fought again for each entry", battles(result.figures.battles)),
                &result.conditions,
            ),
            Block::Text(format!(
                "As it is, {a} scores {} against {b}.",
                phrases::score(result.figures.score)
            )),
            Block::Table(table(result.weights.iter(), measure)),
            Block::Aside(format!(
                "Each figure is with the entry less without it, in points or turns, in the battles where the team has it.{nudge} {STARRED}"
            )),
        ];
        blocks.extend(phrases::draws_warning([("As it is".into(), &result.figures)]));
        Writeup {
            rows: result
                .weights
                .iter()
                .filter(|_| self.needs_rows)
                .map(|weight| tidy_row([plain(weight)]))
                .collect(),
            headlines: result
                .weights
                .iter()
                .map(|weight| (full_name(weight), change(measure, weight.worth.get(measure).delta)))
                .collect(),
            ..self.writeup(&format!("what {a} owes to each entry"), result, blocks)
        }
    }
}

fn in_words(team: &TeamSpec) -> String {
    match team {
        TeamSpec::OtherThan(_) => "the cast".into(),
        TeamSpec::Random => "a random team".into(),
        TeamSpec::Monster(species) => species.clone(),
        other => other.to_string(),
    }
}

/// "move Ember", or "Embercub's move Ember".
pub(super) fn full_name(Weight { kind, id, name, monster, is_namesake, .. }: &Weight) -> String {
    match monster {
        Some(monster) => format!("{monster}'s {kind} {name}"),
        None if *is_namesake => format!("{kind} {name} ({id})"),
        None => format!("{kind} {name}"),
    }
}

/// Sorted by how much each adds to `measure`, the most first.
pub(super) fn table<'a>(weights: impl Iterator<Item = &'a Weight>, measure: Measure) -> Table {
    let (delta, mut weights) =
        (|weight: &Weight| weight.worth.get(measure).delta, weights.collect::<Vec<_>>());
    weights.sort_by(|one, other| delta(other).value.total_cmp(&delta(one).value));
    let reach = weights
        .iter()
        .map(|weight| delta(weight).value.abs() + delta(weight).margin())
        .fold(5.0 * measure.unit(), f64::max);
    let others = || Measure::ALL.into_iter().filter(move |&other| other != measure);
    let rows = weights.iter().map(|weight| {
        let monster = weight.monster.clone().unwrap_or_default().into();
        let own = [
            (&weight.name).into(),
            weight.kind.into(),
            monster,
            change_cell(measure, weight.worth.get(measure)),
            Cell::bar(delta(weight), 0.0, reach),
        ];
        let battles = if weight.place.is_none() {
            Cell::number(weight.battles as f64, grouped(weight.battles))
        } else {
            Cell::default()
        };
        let rest = [battles, if weight.matters { "" } else { "changed no battle" }.into()];
        own.into_iter()
            .chain(others().map(|other| change_cell(other, weight.worth.get(other))))
            .chain(rest)
            .collect()
    });
    Table::new(
        ["Entry", "Kind", "Of", title(measure), ""]
            .into_iter()
            .chain(others().map(title))
            .chain(["Battles", ""]),
        rows,
    )
}
