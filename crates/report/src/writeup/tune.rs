//! What a tuning found, and its patch.

use serde_json::json;
use tiltyard_study::metagame::Verdict;
use tiltyard_study::statistics::Measure;
use tiltyard_study::tune::{Reason, Target, Tuning, TuningStatus, Unmended, WorstPairing};
use tiltyard_syntax::diagnostic::counted;
use tiltyard_syntax::json::merged;

use super::phrases::{self, amount, and, battles, margin_cell, title, typed};
use super::{Writer, Writeup, plain};
use crate::document::{Block, Cell, Table};
use crate::rows::tidy_row;
use crate::shell_line;

impl Writer {
    pub fn tuning(&self, result: &Tuning, patch: String) -> Writeup {
        let of_pairings = result.worst_pairing.iter().filter_map(|worst| {
            Some(format!(
                "no pairing over {}",
                amount(Measure::Score, worst.limit.filter(|&limit| limit < 1.0)?)
            ))
        });
        let of_cast = result.unmended.iter().map(|_| "a metagame with no strong or weak monster".into());
        let targets = and(result
            .targets
            .iter()
            .map(|target| in_words(target, result.tolerance))
            .chain(of_pairings)
            .chain(of_cast));
        let is_met_before = result.figures.iter().all(|confirmed| confirmed.met_before)
            && result
                .worst_pairing
                .iter()
                .all(|worst| worst.limit.is_none_or(|limit| worst.before.score.value <= limit));
        // Of the many values of a cast, most stay as they are.
        let shown =
            || result.values.iter().filter(|value| result.unmended.is_none() || value.old != value.new);
        let limits: Vec<_> = shown()
            .filter(|value| value.at_limit && value.matters != Some(false))
            .map(|value| &value.path)
            .collect();
        let conclusion = match result.status {
            TuningStatus::Reached if result.edits.is_empty() => {
                format!("The setup meets the target already: {targets}.")
            }
            TuningStatus::Reached if is_met_before => {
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
        let values = shown()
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
        let worst = result.worst_pairing.iter().map(|WorstPairing { before, after, limit, met }| {
            let [was, is] = [before, after].map(|pairing| pairing.entries.join(" against "));
            let subject = if was == is {
                format!("worst pairing: {is}")
            } else {
                format!("worst pairing: {is} (was {was})")
            };
            let [before, after] = [before, after].map(|pairing| margin_cell(Measure::Score, pairing.score));
            vec![
                Cell::long(subject),
                title(Measure::Score).into(),
                before,
                after,
                limit.map_or("", |_| if *met { "met" } else { "missed" }).into(),
            ]
        });
        let over = result
            .figures
            .first()
            .filter(|_| result.unmended.is_none())
            .map_or("on a metagame that was learned afresh".into(), |first| {
                format!("over {} a row", battles(first.battles))
            });
        let size =
            format!("{} tried, and the best confirmed {over}", counted(result.trials.len(), "setting"));
        let mut blocks = vec![phrases::conditions(&size, &result.conditions), Block::Text(conclusion)];
        let tables = [
            Table::new(["Path", "Old", "New"], values),
            Table::new(["Of", "Measure", "Before", "After", "Target"], figures.chain(worst)),
        ];
        blocks.extend(tables.into_iter().filter(|table| !table.rows.is_empty()).map(Block::Table));
        blocks.extend(result.unmended.iter().flatten().map(unmended));
        let idle =
            result.values.iter().filter(|value| value.matters == Some(false)).map(|value| value.path.clone());
        blocks.extend(
            phrases::some_of(idle.collect(), 10)
                .map(|paths| Block::Warning(format!("No battle changed with any value tried of {paths}."))),
        );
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

fn unmended(Unmended { name, verdict, reason, .. }: &Unmended) -> Block {
    let why = match reason {
        Reason::NoValue => "no value that may change helps it",
        Reason::AtLimit => "the values that help it are at the ends of their ranges",
        Reason::Unsettled => "its values could go further, so tune again from this patch",
    };
    Block::Warning(format!(
        "{name} is still {}: {why}.",
        if *verdict == Verdict::Strong { "strong" } else { "weak" }
    ))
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
