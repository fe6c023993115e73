//! The points of a sweep, and their curves.

use serde_json::{Value, json};
use tiltyard_study::statistics::Measure;
use tiltyard_study::sweep::{Outcome, Point, Sweep};

use super::phrases::{self, amount, battles, interval_cell, margin_cell, title, typed};
use super::{Writer, Writeup, plain};
use crate::document::{Block, Cell, Curve, Plot, Table};
use crate::rows::{Row, tidy_row};

const MAX_FAILURES_SHOWN: usize = 10;

impl Writer {
    pub fn sweep(&self, sweep: &Sweep) -> Writeup {
        let (measure, points) = (self.measure, &sweep.points);
        let several = points.iter().any(|point| point.matchup != points[0].matchup);
        let others = || Measure::ALL.into_iter().filter(move |&other| other != measure);
        let rows = points.iter().map(|point| {
            let mut row: Vec<_> = point
                .values
                .values()
                .map(|value| {
                    value
                        .as_f64()
                        .map_or(Cell::code(typed(value)), |number| Cell::number(number, typed(value)))
                })
                .collect();
            row.push(if several || sweep.paths.is_empty() {
                (&point.matchup).into()
            } else {
                Cell::default()
            });
            match &point.outcome {
                Outcome::Fought { summary, spread } => {
                    let figure = summary.figures.get(measure);
                    let spread = spread.as_ref().map(|spread| spread.get(measure)).map_or(
                        Cell::default(),
                        |scatter| {
                            Cell::number(
                                scatter.sd,
                                format!(
                                    "{} to {}, sd {:.1}",
                                    amount(measure, scatter.min),
                                    amount(measure, scatter.max),
                                    scatter.sd / measure.unit()
                                ),
                            )
                        },
                    );
                    row.extend([
                        phrases::figure_cell(measure, figure),
                        interval_cell(measure, figure),
                        spread,
                    ]);
                    row.extend(others().map(|other| margin_cell(other, summary.figures.get(other))));
                }
                Outcome::Failed { .. } => row.extend(["cannot run", "", "", "", ""].map(Cell::from)),
            }
            row.push(
                if !sweep.paths.is_empty() && point.values == sweep.current { "as it is" } else { "" }.into(),
            );
            row
        });
        let columns = ["Match-up", title(measure), "Interval", "Across seeds"]
            .into_iter()
            .chain(others().map(title))
            .chain([""]);
        let table = Table::new(sweep.paths.iter().cloned().chain(columns.map(String::from)), rows);

        let first = points.iter().find_map(|point| {
            if let Outcome::Fought { summary, spread } = &point.outcome {
                Some((summary, spread))
            } else {
                None
            }
        });
        let size = first.map_or("No battles".into(), |(summary, spread)| match spread {
            Some(spread) => format!("{} a row over {} seeds", battles(summary.battles), spread.seeds.len()),
            None => format!("{} a row", battles(summary.battles)),
        });
        let mut blocks = vec![phrases::conditions(&size, &sweep.conditions)];
        blocks.extend(
            [measure]
                .into_iter()
                .chain(others())
                .filter_map(|plotted| plot(sweep, plotted, several))
                .map(Block::Plot),
        );
        blocks.push(Block::Table(table));
        blocks.extend(phrases::draws_warning(
            points.iter().filter_map(|point| Some((label(point, several, None), &point.summary()?.figures))),
        ));
        let failures = points.iter().filter_map(|point| {
            let Outcome::Failed { error, diagnostics } = &point.outcome else { return None };
            let lines = diagnostics.iter().map(|finding| {
                format!(
                    "{}:{}:{}: error[{}]: {}\n",
                    finding.file,
                    finding.line,
                    finding.column,
                    finding.rule,
                    finding.text().replace('\n', "; ")
                )
            });
            let lines =
                Some(lines.collect::<String>()).filter(|lines| !lines.is_empty()).unwrap_or(error.clone());
            Some([Block::Heading(format!("Cannot run: {}", label(point, several, None))), Block::Code(lines)])
        });
        blocks.extend(failures.take(MAX_FAILURES_SHOWN).flatten());
        let headline = |point: &Point| {
            Some((
                label(point, several, None),
                phrases::with_margin(measure, point.summary()?.figures.get(measure)),
            ))
        };
        let topic = if several { "match-ups".into() } else { points[0].matchup.clone() };
        Writeup {
            rows: points.iter().filter(|_| self.needs_rows).flat_map(rows_of).collect(),
            headlines: points.iter().filter_map(headline).collect(),
            failed: points.iter().any(|point| point.summary().is_none()),
            ..self.writeup(&topic, sweep, blocks)
        }
    }
}

/// What tells a point from the others, leaving out one path.
fn label(point: &Point, with_matchup: bool, except: Option<&String>) -> String {
    let values = point
        .values
        .iter()
        .filter(|(path, _)| Some(*path) != except)
        .map(|(path, value)| format!("{path}={}", typed(value)));
    let matchup = (with_matchup || point.values.is_empty()).then(|| point.matchup.clone());
    values.chain(matchup).collect::<Vec<_>>().join(", ")
}

/// A row for each seed.
fn rows_of(point: &Point) -> Vec<Row> {
    let values = point.values.iter().map(|(path, value)| {
        (
            path.clone(),
            if value.is_array() || value.is_object() { typed(value).into() } else { value.clone() },
        )
    });
    let row = |figures: Value| {
        values.clone().chain(tidy_row([json!({ "matchup": point.matchup }), figures])).collect()
    };
    match &point.outcome {
        Outcome::Fought { spread: Some(spread), .. } => {
            spread.seeds.iter().map(|of_seed| row(plain(of_seed))).collect()
        }
        Outcome::Fought { summary, .. } => vec![row(tiltyard_syntax::json::merged(
            json!({ "seed": summary.conditions.seed }),
            plain(&summary.figures),
        ))],
        Outcome::Failed { error, diagnostics } => {
            vec![row(json!({ "error": diagnostics.first().map_or(error, |finding| &finding.message) }))]
        }
    }
}

/// Along the path that has the most values, with a curve for each setting of the rest.
fn plot(sweep: &Sweep, measure: Measure, several: bool) -> Option<Plot> {
    let values_of = |path: &String| {
        let mut seen = std::collections::HashSet::new();
        sweep
            .points
            .iter()
            .map(|point| typed(&point.values[path]))
            .filter(|value| seen.insert(value.clone()))
            .collect::<Vec<_>>()
    };
    let (path, names) = sweep
        .paths
        .iter()
        .rev()
        .map(|path| (path, values_of(path)))
        .max_by_key(|(_, values)| values.len())?;
    let is_numeric = sweep.points.iter().all(|point| point.values[path].is_number());
    let (mut curves, scale) = (Vec::<Curve>::new(), 1.0 / measure.unit());
    let mut places = std::collections::HashMap::new();
    for (point, summary) in sweep.points.iter().filter_map(|point| Some((point, point.summary()?))) {
        let name = label(point, several, Some(path));
        let at = *places.entry(name.clone()).or_insert(curves.len());
        curves.extend((at == curves.len()).then_some(Curve { name, points: Vec::new() }));
        let value = &point.values[path];
        let x = if is_numeric {
            value.as_f64()?
        } else {
            names.iter().position(|name| *name == typed(value))? as f64
        };
        let figure = summary.figures.get(measure).times(scale);
        curves[at].points.push([x, figure.value, figure.interval()[0], figure.interval()[1]]);
    }
    curves.iter_mut().for_each(|curve| curve.points.sort_by(|one, other| one[0].total_cmp(&other[0])));
    curves
        .iter()
        .flat_map(|curve| &curve.points)
        .any(|point| point[1] > 0.0 || measure == Measure::Score)
        .then(|| Plot {
            title: format!("{}, with its 95% band", title(measure)),
            x_title: path.clone(),
            x_names: if is_numeric { Vec::new() } else { names },
            y_unit: if measure == Measure::Turns { "" } else { "%" },
            curves,
            reference: (measure == Measure::Score).then_some(50.0),
            ..Plot::default()
        })
}
