//! Many runs of a campaign.

mod course;
mod findings;

use serde_json::json;
use tiltyard_study::campaign::{Part, PartKind, Runs, Skill};
use tiltyard_study::statistics::Estimate;
use tiltyard_study::statistics::Measure::Score;

use super::phrases::{self, STARRED, change_cell, margin_cell};
use super::{Writer, Writeup, plain};
use crate::document::{Block, Cell, Curve, Plot, Table};
use crate::grouped;
use crate::rows::tidy_row;
use crate::text::percent;

impl Writer {
    pub fn campaign(&self, runs: &Runs) -> Writeup {
        let (conditions, ai) = (&runs.conditions, runs.conditions.ai[0].name());
        let party = conditions.teams.first().map(ToString::to_string).unwrap_or_default();
        let mut blocks = vec![
            phrases::conditions(&format!("{} runs of {party}", grouped(runs.runs)), conditions),
            Block::Text(format!(
                "Played by {ai}, the party clears it {} of the time. A run takes {:.0} turns on average.",
                phrases::score(runs.clear_rate),
                runs.mean_turns.value
            )),
            Block::Heading("Findings".into()),
        ];
        blocks.push(match findings::all(runs, &self.commands) {
            none if none.is_empty() => {
                Block::Text("No spike, no idle encounter and no short cut was found.".into())
            }
            found => Block::Findings(found),
        });
        blocks.extend(skill(runs));
        blocks.extend(course::endings(runs));
        blocks.extend(course::supplies(runs));
        blocks.extend(parts(runs));
        blocks.extend(course::runs_to_watch(runs, &self.commands));
        let rows = runs.encounters.iter().zip(1..).map(|(encounter, number)| {
            let mut own = plain(encounter);
            own.as_object_mut().into_iter().for_each(|keys| keys.retain(|_, value| !value.is_array()));
            tidy_row([json!({ "encounter": number }), own])
        });
        let headline =
            |rung: &Skill| (format!("cleared by {}", rung.ai.name()), phrases::score(rung.clear_rate));
        Writeup {
            rows: rows.collect(),
            headlines: runs.skill.iter().map(headline).collect(),
            ..self.writeup(&runs.name, runs, blocks)
        }
    }
}

/// In percent.
fn point(x: f64, figure: Estimate) -> [f64; 4] {
    let [low, high] = figure.interval();
    [x, 100.0 * figure.value, 100.0 * low, 100.0 * high]
}

fn skill(runs: &Runs) -> Vec<Block> {
    let rows = runs.skill.iter().map(|rung| {
        let needed = match (rung.level_needed, rung.by_level.last()) {
            (Some(level), _) => Cell::number(level.into(), level.to_string()),
            (None, Some(highest)) => Cell::number(f64::MAX, format!("not at {}", highest.level)),
            (None, None) => Cell::default(),
        };
        vec![
            Cell::code(rung.ai.name()),
            margin_cell(Score, rung.clear_rate),
            Cell::share(rung.clear_rate),
            needed,
        ]
    });
    let needed = format!("Level for {}", percent(runs.rate).replace(".0", ""));
    let mut blocks = vec![
        Block::Heading("Clear rate".into()),
        Block::Table(Table::new(["Played by", "Clears", "", &needed], rows)),
    ];
    let mut levels: Vec<_> = runs.skill.iter().flat_map(|rung| &rung.by_level).map(|at| at.level).collect();
    levels.sort_unstable();
    levels.dedup();
    if levels.is_empty() {
        return blocks;
    }
    let rows = levels.into_iter().map(|level| {
        let rates = runs.skill.iter().map(|rung| rung.by_level.iter().find(|at| at.level == level));
        let cells =
            rates.map(|at| at.map_or_else(Cell::default, |at| phrases::figure_cell(Score, at.clear_rate)));
        [Cell::number(level.into(), level.to_string())].into_iter().chain(cells).collect()
    });
    let curves = runs.skill.iter().map(|rung| Curve {
        name: rung.ai.name(),
        points: rung.by_level.iter().map(|at| point(at.level.into(), at.clear_rate)).collect(),
    });
    let columns = ["Starting level".into()].into_iter().chain(runs.skill.iter().map(|rung| rung.ai.name()));
    blocks.extend([
        Block::Plot(Plot {
            title: "Clear rate by the party's level".into(),
            x_title: "Starting level".into(),
            y_unit: "%",
            curves: curves.collect(),
            reference: Some(100.0 * runs.rate),
            ..Plot::default()
        }),
        Block::Table(Table::new(columns, rows)),
        Block::Aside(format!("Each level has {} runs, on the same dice.", grouped(runs.runs_each))),
    ]);
    blocks
}

/// "Warden", "Warden's Bash" or "Potion".
fn title(part: &Part) -> String {
    match &part.member {
        Some(member) if part.kind != PartKind::Member => format!("{member}'s {}", part.name),
        _ => part.name.clone(),
    }
}

fn parts(runs: &Runs) -> Vec<Block> {
    if runs.parts.is_empty() {
        return Vec::new();
    }
    let rows = runs.parts.iter().map(|own| {
        vec![
            title(&own.part).into(),
            phrases::typed(&plain(&own.part.kind)).into(),
            own.uses.map_or_else(Cell::default, |uses| Cell::number(uses, format!("{uses:.1}"))),
            phrases::figure_cell(Score, own.clear_rate_without),
            change_cell(Score, own.worth),
            Cell::bar(own.worth.delta, 0.0, 1.0),
        ]
    });
    vec![
        Block::Heading("What matters".into()),
        Block::Table(Table::new(["Part", "Kind", "Uses", "Clears without", "Worth", ""], rows)),
        Block::Aside(format!(
            "Its worth is the points of clear rate that the party loses without it, in {} runs by the same player. {STARRED}",
            grouped(runs.runs_each)
        )),
    ]
}
