//! One AI against another.

use tiltyard_study::bout::{Bout, Round};
use tiltyard_study::statistics::Measure::Score;

use super::phrases::{self, battles, interval_cell, other_cells};
use super::{Writer, Writeup, plain};
use crate::document::{Block, Cell, Table};
use crate::rows::tidy_row;

impl Writer {
    pub fn bout(&self, result: &Bout) -> Writeup {
        let name = |round: &Round| {
            format!(
                "{} against {}{}",
                round.ai.name(),
                round.opponent.name(),
                if round.control { " (control)" } else { "" }
            )
        };
        let rows = result.rounds.iter().map(|round| {
            let score = round.figures.score;
            let own = [
                Cell::code(name(round)),
                phrases::figure_cell(Score, score),
                Cell::bar(score, 0.5, 0.5),
                interval_cell(Score, score),
            ];
            own.into_iter().chain(other_cells(&round.figures, self.measure)).collect()
        });
        let size = format!(
            "{} a row of {}",
            battles(result.rounds[0].figures.battles),
            result.conditions.teams_text(" and ")
        );
        let mut blocks = vec![
            phrases::conditions(&size, &result.conditions),
            Block::Table(Table::new(["AI", "Score", "", "Interval", "Draws", "Turns"], rows)),
            Block::Aside("Each AI plays both teams from both sides on the same dice. `first-usable` never changes, so scores against it can be compared between releases.".into()),
        ];
        blocks
            .extend(phrases::draws_warning(result.rounds.iter().map(|round| (name(round), &round.figures))));
        Writeup {
            rows: result.rounds.iter().map(|round| tidy_row([plain(round)])).collect(),
            headlines: result
                .rounds
                .iter()
                .map(|round| {
                    (name(round), phrases::with_margin(self.measure, round.figures.get(self.measure)))
                })
                .collect(),
            ..self.writeup("one AI against another", result, blocks)
        }
    }
}
