//! One monster against the cast.

use serde_json::json;
use tiltyard_study::matrix::{Loadouts, Spar};
use tiltyard_study::statistics::Measure::Score;

use super::phrases::{self, STARRED, battles, change, interval_cell, other_cells, star};
use super::{Writer, Writeup, plain};
use crate::document::{Block, Cell, Table};
use crate::rows::tidy_row;
use crate::text::percent;

impl Writer {
    pub fn spar(&self, spar: &Spar) -> Writeup {
        let (monster, others) = (&spar.monster, spar.opponents.len() - 1);
        let rows = spar.opponents.iter().map(|opponent| {
            let (figures, edge) = (&opponent.cell.figures, opponent.cell.first_side_edge);
            let name =
                format!("{}{}", opponent.opponent_name, if opponent.control { " (control)" } else { "" });
            let score =
                percent(figures.score.value) + if opponent.cell.significant { star(true) } else { "  " };
            let own = [
                name.into(),
                Cell::number(figures.score.value, score),
                Cell::bar(figures.score, 0.5, 0.5),
                interval_cell(Score, figures.score),
            ];
            own.into_iter()
                .chain(other_cells(figures, self.measure))
                .chain([Cell::number(edge.value, change(Score, edge))])
                .collect()
        });
        let mut blocks = vec![
            phrases::conditions(&format!("{} a pairing", battles(spar.battles_a_pairing)), &spar.conditions),
            Block::Text(format!(
                "{} scores {} against the other {others}.",
                monster.name,
                phrases::score(spar.figures.score)
            )),
            Block::Table(Table::new(
                ["Opponent", "Score", "", "Interval", "Draws", "Turns", "First side"],
                rows,
            )),
            Block::Aside(format!(
                "{} The control is its exact mirror. First side is what that seat is worth, in points. {STARRED}",
                phrases::loadouts(spar.loadouts, monster.range.is_some())
            )),
        ];
        let named = spar.opponents[..others]
            .iter()
            .map(|opponent| (format!("Against {}", opponent.opponent_name), &opponent.cell.figures));
        blocks.extend(phrases::draws_warning(named));
        if let Some(range) = &monster.range {
            let rows = [("Worst", &range.worst), ("Best", &range.best)];
            let rows = rows.map(|(name, loadout)| {
                vec![name.into(), phrases::margin_cell(Score, loadout.score), Cell::code(&loadout.team)]
            });
            blocks.push(Block::Table(Table::new(["Range", "Score", "Loadout"], rows)));
        } else if spar.loadouts != Loadouts::Sample {
            blocks.extend([Block::Text("It brings:".into()), Block::Command(monster.team.to_string())]);
        }
        let figure = |figures: &tiltyard_study::statistics::Figures| {
            phrases::with_margin(self.measure, figures.get(self.measure))
        };
        let headlines = spar.opponents[..others]
            .iter()
            .map(|opponent| (opponent.opponent_name.clone(), figure(&opponent.cell.figures)));
        Writeup {
            rows: spar
                .opponents
                .iter()
                .map(|opponent| tidy_row([plain(opponent), json!({ "team": monster.team.to_string() })]))
                .collect(),
            headlines: [("Overall".into(), figure(&spar.figures))].into_iter().chain(headlines).collect(),
            ..self.writeup(&format!("{} against the cast", monster.name), spar, blocks)
        }
    }
}
