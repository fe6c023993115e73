//! What a tuning found, and its patch.

use serde_json::json;
use tiltyard_study::tune::{Target, Tuning, TuningStatus};
use tiltyard_syntax::diagnostic::counted;
use tiltyard_syntax::json::merged;

use super::phrases::{self, amount, and, battles, margin_cell, title, typed};
use super::{Writer, Writeup, plain};
use crate::document::{Block, Cell, Table};
use crate::rows::tidy_row;
use crate::shell_line;

impl Writer {
    pub fn tuning(&self, result: &Tuning, patch: String) -> Writeup {
        let targets = and(result.targets.iter().map(|target| in_words(target, result.tolerance)));
        let limits: Vec<_> =
            result.values.iter().filter(|value| value.at_limit).map(|value| &value.path).collect();
        let conclusion = match result.status {
            TuningStatus::Reached if result.edits.is_empty() => {
                format!("The setup meets the target already: {targets}.")
            }
            TuningStatus::Reached if result.figures.iter().all(|confirmed| confirmed.met_before) => {
                format!("Reached, though the setup meets the target as it is: {targets}.")
            }
            TuningStatus::Reached => format!("Reached, and confirmed on fresh dice: {targets}."),
            TuningStatus::Unconfirmed => format!(
                "Not confirmed: on fresh dice the best values just miss the target, {targets}. A finer :STEP or a larger --count may settle it."
            ),
            TuningStatus::OutOfReach if limits.is_empty() => {
                format!("Out of reach: no values tried give {targets}. These come closest.")
            }
            TuningStatus::OutOfReach => format!(
                "Out of reach: no values tried give {targets}. These come closest, with {} at the end of its range.",
                and(limits)
            ),
        };
        let values = result
            .values
            .iter()
            .map(|value| [value.path.clone(), typed(&value.old), typed(&value.new)].map(Cell::code).into());
        let figures = result.figures.iter().map(|confirmed| {
            let [before, after] =
                [confirmed.before, confirmed.after].map(|figure| margin_cell(confirmed.measure, figure));
            vec![
                (&confirmed.subject).into(),
                title(confirmed.measure).into(),
                before,
                after,
                if confirmed.met { "met" } else { "missed" }.into(),
            ]
        });
        let size = format!(
            "{} tried, and the best confirmed over {} a row",
            counted(result.trials.len(), "setting"),
            battles(result.figures[0].battles)
        );
        let mut blocks = vec![
            phrases::conditions(&size, &result.conditions),
            Block::Text(conclusion),
            Block::Table(Table::new(["Path", "Old", "New"], values)),
            Block::Table(Table::new(["Of", "Measure", "Before", "After", "Target"], figures)),
        ];
        let drawn = result.figures.iter().find(|confirmed| confirmed.mostly_draws);
        blocks.extend(drawn.map(|confirmed| {
            Block::Warning(format!("{}: mostly draws, so its score says little.", confirmed.subject))
        }));
        if !result.edits.is_empty() {
            let options = shell_line(result.edits.iter().flat_map(|edit| ["--set", edit]));
            blocks.extend([
                Block::Code(patch.clone()),
                Block::Text("To try it in any study:".into()),
                Block::Command(options),
            ]);
        }
        let writeup = self.writeup("tuning", result, blocks);
        let values = || {
            result.values.iter().map(|value| {
                (
                    value.path.clone(),
                    if value.new.is_number() { value.new.clone() } else { typed(&value.new).into() },
                )
            })
        };
        let outcome = ("Verdict".into(), typed(&plain(&result.status)).replace('_', " "));
        Writeup {
            json: merged(writeup.json, json!({ "patch": patch })),
            rows: result
                .figures
                .iter()
                .map(|figure| {
                    values()
                        .chain(tidy_row([plain(figure), json!({ "seed": result.confirmation_seed })]))
                        .collect()
                })
                .collect(),
            headlines: result
                .values
                .iter()
                .map(|value| (value.path.clone(), typed(&value.new)))
                .chain([outcome])
                .collect(),
            attachment: Some(patch),
            failed: result.status != TuningStatus::Reached,
            ..writeup
        }
    }
}

fn in_words(target: &Target, tolerance: f64) -> String {
    let (name, [low, high]) =
        (target.measure.name(), target.band(tolerance).map(|end| amount(target.measure, end)));
    match (target.low, target.high) {
        (None, _) => format!("{name} under {high}"),
        (_, None) => format!("{name} over {low}"),
        _ => format!("{name} from {low} to {high}"),
    }
}
