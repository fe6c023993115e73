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
    pub fn tuning(&self, it: &Tuning, patch: String) -> Writeup {
        let targets = and(it.targets.iter().map(|target| in_words(target, it.tolerance)));
        let limits: Vec<_> = it.values.iter().filter(|it| it.at_limit).map(|it| &it.path).collect();
        let conclusion = match it.status {
            TuningStatus::Reached if it.edits.is_empty() => {
                format!("The setup meets the target already: {targets}.")
            }
            TuningStatus::Reached if it.figures.iter().all(|it| it.met_before) => {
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
        let values = it
            .values
            .iter()
            .map(|it| [it.path.clone(), typed(&it.old), typed(&it.new)].map(Cell::code).into());
        let figures = it.figures.iter().map(|it| {
            let [before, after] = [it.before, it.after].map(|figure| margin_cell(it.measure, figure));
            vec![
                (&it.subject).into(),
                title(it.measure).into(),
                before,
                after,
                if it.met { "met" } else { "missed" }.into(),
            ]
        });
        let size = format!(
            "{} tried, and the best confirmed over {} a row",
            counted(it.trials.len(), "setting"),
            battles(it.figures[0].battles)
        );
        let mut blocks = vec![
            phrases::conditions(&size, &it.conditions),
            Block::Text(conclusion),
            Block::Table(Table::new(["Path", "Old", "New"], values)),
            Block::Table(Table::new(["Of", "Measure", "Before", "After", "Target"], figures)),
        ];
        let drawn = it.figures.iter().find(|it| it.mostly_draws);
        blocks
            .extend(drawn.map(|it| {
                Block::Warning(format!("{}: mostly draws, so its score says little.", it.subject))
            }));
        if !it.edits.is_empty() {
            let options = shell_line(it.edits.iter().flat_map(|edit| ["--set", edit]));
            blocks.extend([
                Block::Code(patch.clone()),
                Block::Text("To try it in any study:".into()),
                Block::Command(options),
            ]);
        }
        let writeup = self.writeup("tuning", it, blocks);
        let values = || {
            it.values.iter().map(|it| {
                (it.path.clone(), if it.new.is_number() { it.new.clone() } else { typed(&it.new).into() })
            })
        };
        let outcome = ("Verdict".into(), typed(&plain(&it.status)).replace('_', " "));
        Writeup {
            json: merged(writeup.json, json!({ "patch": patch })),
            rows: it
                .figures
                .iter()
                .map(|figure| {
                    values()
                        .chain(tidy_row([plain(figure), json!({ "seed": it.confirmation_seed })]))
                        .collect()
                })
                .collect(),
            headlines: it
                .values
                .iter()
                .map(|it| (it.path.clone(), typed(&it.new)))
                .chain([outcome])
                .collect(),
            attachment: Some(patch),
            failed: it.status != TuningStatus::Reached,
            ..writeup
        }
    }
}

fn in_words(target: &Target, tolerance: f64) -> String {
    let (name, [low, high]) =
        (target.measure.name(), target.band(tolerance).map(|it| amount(target.measure, it)));
    match (target.low, target.high) {
        (None, _) => format!("{name} under {high}"),
        (_, None) => format!("{name} over {low}"),
        _ => format!("{name} from {low} to {high}"),
    }
}
