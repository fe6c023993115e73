//! A player's learning curve.

use tiltyard_study::players::Training;
use tiltyard_study::statistics::Measure::Score;
use tiltyard_syntax::diagnostic::grouped;

use super::phrases::{self, battles, interval_cell};
use super::{Writer, Writeup, plain};
use crate::document::{Block, Cell, Curve, Plot, Table};
use crate::rows::tidy_row;

impl Writer {
    pub fn training(&self, result: &Training) -> Writeup {
        let title = format!("Score against {}", result.conditions.ai[1].name());
        let rows = result.curve.iter().map(|point| {
            vec![
                Cell::number(point.self_play_battles as f64, grouped(point.self_play_battles)),
                phrases::figure_cell(Score, point.score),
                Cell::bar(point.score, 0.5, 0.5),
                interval_cell(Score, point.score),
            ]
        });
        let points = result.curve.iter().map(|point| {
            let (score, [low, high]) = (point.score.times(100.0), point.score.times(100.0).interval());
            [point.self_play_battles as f64, score.value, low, high]
        });
        let plot = Plot {
            title: format!("{title}, with its 95% band"),
            x_title: "battles of self-play".into(),
            y_unit: "%",
            curves: vec![Curve { name: String::new(), points: points.collect() }],
            reference: Some(50.0),
            ..Plot::default()
        };
        let size = format!("{} a row of {}", battles(result.battles), result.conditions.teams_text(" and "));
        let blocks = vec![
            phrases::conditions(&size, &result.conditions),
            Block::Plot(plot),
            Block::Table(Table::new(["Battles of self-play", &title, "", "Interval"], rows)),
            Block::Aside("`--out NAME.player` saves the player, and `--ai NAME.player` plays with it. If the score is still rising, a higher `--effort` gives a better one.".into()),
        ];
        Writeup {
            rows: result.curve.iter().map(|point| tidy_row([plain(point)])).collect(),
            headlines: result
                .curve
                .last()
                .map(|last| (title, phrases::with_margin(Score, last.score)))
                .into_iter()
                .collect(),
            attachment: Some(result.player.text()),
            ..self.writeup("training", result, blocks)
        }
    }
}
