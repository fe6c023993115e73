//! Where runs end, and what the party has left on the way.

use tiltyard_study::campaign::{Encounter, Runs, Supply, SupplyKind};
use tiltyard_study::statistics::Estimate;
use tiltyard_study::statistics::Measure::Score;

use super::point;
use crate::Commands;
use crate::document::{Block, Cell, Curve, Plot, Table};
use crate::text::percent;
use crate::writeup::phrases::margin_cell;

fn share_cell(share: Option<f64>) -> Cell {
    share.map_or_else(Cell::default, |share| Cell::number(share, format!("{:.0}%", 100.0 * share)))
}

fn mean_cell(mean: Option<f64>) -> Cell {
    mean.map_or_else(Cell::default, |mean| Cell::number(mean, format!("{mean:.1}")))
}

fn rate_cell(rate: Option<Estimate>) -> Cell {
    rate.map_or_else(Cell::default, |rate| margin_cell(Score, rate))
}

fn numbered(runs: &Runs) -> impl Iterator<Item = (String, &Encounter)> {
    runs.encounters
        .iter()
        .zip(1..)
        .map(|(encounter, number)| (format!("{number}. {}", encounter.name), encounter))
}

/// What ends most of the runs that end in it.
pub(super) fn main_cause(encounter: &Encounter) -> Option<String> {
    let endings = &encounter.endings;
    match encounter.causes.first() {
        _ if endings.out_of_turns > endings.wiped_out.max(endings.failed_goal) => {
            Some("the turn limit".into())
        }
        _ if endings.failed_goal > endings.wiped_out => Some("a failed goal".into()),
        cause => cause.map(|cause| cause.name.clone()),
    }
}

fn by_encounter(title: &str, curves: Vec<Curve>) -> Block {
    Block::Plot(Plot {
        title: title.into(),
        x_title: "Encounter".into(),
        y_unit: "%",
        curves,
        ..Plot::default()
    })
}

fn curve(runs: &Runs, name: &str, figure: impl Fn(&Encounter) -> Option<Estimate>) -> Curve {
    let points =
        runs.encounters.iter().zip(1..).filter_map(|(own, number)| Some(point(number.into(), figure(own)?)));
    Curve { name: name.into(), points: points.collect() }
}

pub(super) fn endings(runs: &Runs) -> Vec<Block> {
    let rows = numbered(runs).flat_map(|(name, own)| {
        let row = vec![
            name.into(),
            Cell::number(own.reached, percent(own.reached)),
            rate_cell(own.loss_rate),
            share_cell(own.hp_lost),
            mean_cell(own.faints),
            mean_cell(own.mean_turns),
            main_cause(own).unwrap_or_default().into(),
        ];
        let drawn = own.teams.iter().filter(|_| own.teams.len() > 1).map(|met| {
            let reached = met.runs as f64 / runs.runs as f64;
            let mut row = vec![
                format!("– {}", met.team).into(),
                Cell::number(reached, percent(reached)),
                rate_cell(met.loss_rate),
            ];
            row.resize_with(7, Cell::default);
            row
        });
        [row].into_iter().chain(drawn)
    });
    let curves = vec![
        curve(runs, "Runs that end in it", |own| own.loss_rate),
        curve(runs, "HP that it takes", |own| own.hp_lost.map(Estimate::exact)),
    ];
    vec![
        Block::Heading("Where runs end".into()),
        by_encounter("The difficulty curve", curves),
        Block::Table(Table::new(
            ["Encounter", "Reach it", "End in it", "HP lost", "Faints", "Turns", "Mostly to"],
            rows,
        )),
        Block::Aside(
            "After the first, each figure is of the runs that reach it. HP is a share of the whole party's."
                .into(),
        ),
    ]
}

pub(super) fn amount(supply: &Supply, left: f64) -> String {
    if supply.kind == SupplyKind::Consumable { format!("{left:.1}") } else { format!("{:.0}%", 100.0 * left) }
}

pub(super) fn supplies(runs: &Runs) -> Vec<Block> {
    let left = |own: &Encounter, supply: &Supply| {
        Some(own.before.as_ref()?.left.get(&supply.key).copied().unwrap_or(0.0))
    };
    let cell = |supply: &Supply, left: Option<f64>| {
        left.map_or_else(Cell::default, |left| Cell::number(left, amount(supply, left)))
    };
    let row = |name: String, own: [Cell; 2], of_supply: &dyn Fn(&Supply) -> Cell| {
        [name.into()].into_iter().chain(own).chain(runs.supplies.iter().map(of_supply)).collect::<Vec<_>>()
    };
    let reached = numbered(runs).filter_map(|(name, own)| Some((name, own, own.before.as_ref()?)));
    let mut rows: Vec<_> = reached
        .map(|(name, own, before)| {
            let party = [share_cell(Some(before.hp)), mean_cell(Some(before.standing))];
            row(name, party, &|supply| cell(supply, left(own, supply)))
        })
        .collect();
    if !runs.supplies.is_empty() {
        rows.push(row("After a clear".into(), Default::default(), &|supply| cell(supply, supply.left)));
        rows.push(row("Runs short in".into(), Default::default(), &|supply| {
            share_cell(Some(supply.short.value))
        }));
    }
    let shares = runs.supplies.iter().filter(|supply| supply.kind != SupplyKind::Consumable);
    let curves = shares.map(|supply| curve(runs, &supply.name, |own| left(own, supply).map(Estimate::exact)));
    let hp = curve(runs, "HP", |own| Some(Estimate::exact(own.before.as_ref()?.hp)));
    let columns =
        ["Before", "HP", "Standing"].into_iter().chain(runs.supplies.iter().map(|supply| &*supply.name));
    vec![
        Block::Heading("What the party has left".into()),
        by_encounter("As each encounter begins", [hp].into_iter().chain(curves).collect()),
        Block::Table(Table::new(columns, rows)),
    ]
}

/// A clear, and a loss in the encounter that ends most runs.
pub(super) fn runs_to_watch(runs: &Runs, commands: &Commands) -> Vec<Block> {
    let worst = runs.encounters.iter().rev().max_by(|one, other| one.lost.total_cmp(&other.lost));
    let loss = worst.and_then(|own| Some((format!("A run that ends at {}:", own.name), own.first_loss?)));
    let examples = runs.first_clear.map(|index| ("A clear:".into(), index)).into_iter().chain(loss);
    let blocks = examples.flat_map(|(text, index)| {
        [Block::Text(text), Block::Command(commands.battle(&runs.conditions, index))]
    });
    [Block::Heading("Runs to watch".into())].into_iter().chain(blocks).collect()
}
