//! A whole game on one page: the findings first, and then the figures behind them.

use std::collections::BTreeMap;

use serde_json::json;
use tiltyard_study::balance_report::{BalanceReport, MAX_SHOWN};
use tiltyard_study::matrix::Matrix;
use tiltyard_study::statistics::Measure;
use tiltyard_study::{Conditions, Counts, Summary};
use tiltyard_syntax::diagnostic::{Finding, counted};
use tiltyard_syntax::json::merged;

use super::matrix::{self, heat_map, ranking, square, structure};
use super::phrases::{self, STARRED, battles, change_cell};
use super::{Writer, Writeup, coverage, exploit, habits, metagame, stalls, weigh};
use crate::document::{Block, Cell, Plot, Style, Table};
use crate::rows::Row;
use crate::{grouped, shell_line};

const BARS: u32 = 25;
const FEW_BATTLES: u64 = 20;

impl Writer {
    /// `lints` are the findings of `check`.
    pub fn report(&self, report: &BalanceReport, lints: &[Finding]) -> Writeup {
        let (findings, findings_json): (Vec<_>, Vec<_>) = self.findings(report).into_iter().unzip();
        let mut blocks = vec![metagame::conditions(&report.metagame), Block::Heading("Findings".into())];
        blocks.push(if findings.is_empty() {
            Block::Text("Nothing stands out.".into())
        } else {
            Block::Findings(findings)
        });
        blocks.push(Block::Heading("The metagame".into()));
        blocks.extend(metagame::usage(&report.metagame));
        blocks.push(Block::Long(vec![Block::Command(self.metagame_command(&report.metagame))]));
        blocks.extend(report.tiers.iter().map(by_tier));
        blocks.extend(self.how_played(&report.metagame, Some(&report.in_metagame)));
        if let Some(matrix) = report.monsters.as_ref().filter(|matrix| matrix.tabled > 1) {
            let heading = Block::Heading("Teams with one monster against teams with another".into());
            blocks.push(Block::Long([heading].into_iter().chain(heat_map(matrix, Measure::Score)).collect()));
        }
        if let Some(matrix) = &report.teams {
            blocks.push(Block::Heading("Saved teams, ranked".into()));
            blocks.extend(ranking(matrix, self.measure));
            let mut long = vec![Block::Heading("Saved teams, match-up by match-up".into())];
            long.extend(heat_map(matrix, Measure::Score).into_iter().chain(structure(matrix)));
            long.push(Block::Command(self.matrix_command(matrix)));
            blocks.push(Block::Long(long));
        }
        blocks.extend(self.skill(report));
        let mut long = self.knockouts(report);
        long.extend(self.lengths(report));
        long.extend(self.entries(report));
        long.extend(habits::sections(&report.habits));
        long.push(Block::Command(self.habits_command(&report.habits)));
        if let Some(best_team) = &report.exploit {
            long.push(Block::Heading("The best team found".into()));
            long.extend(
                exploit::sections(best_team, self.measure)
                    .into_iter()
                    .chain([Block::Command(self.commands.of("exploit", &best_team.conditions, &[]))]),
            );
        }
        long.push(Block::Heading("Coverage".into()));
        long.extend(
            coverage::sections(&report.coverage)
                .into_iter()
                .chain([Block::Command(self.coverage_command(report))]),
        );
        blocks.extend([Block::Long(long), Block::Heading("Lint".into())]);
        blocks.push(Block::Text(if lints.is_empty() {
            "The check finds nothing.".into()
        } else {
            format!("The check has {}.", counted(lints.len(), "finding"))
        }));
        blocks.push(Block::Long(self.lints(lints)));

        let has_tiers = !report.tiers.is_empty();
        let with_kind = |matrix: &Matrix| {
            matrix::rows(matrix)
                .into_iter()
                .map(|row| {
                    [("of".into(), matrix.of.into())]
                        .into_iter()
                        .chain(has_tiers.then(|| ("tier".into(), json!(matrix.tier))))
                        .chain(row)
                        .collect()
                })
                .collect::<Vec<Row>>()
        };
        let teams = report.teams.iter().flat_map(|matrix| &matrix.ranking);
        let writeup = self.writeup("balance report", report, blocks);
        Writeup {
            json: merged(
                merged(json!({ "findings": findings_json }), writeup.json),
                json!({ "diagnostics": lints }),
            ),
            rows: report.matrices().flat_map(with_kind).collect(),
            headlines: metagame::headlines(&report.metagame)
                .into_iter()
                .chain(teams.map(|row| (row.entry.name.clone(), phrases::score(row.figures.score))))
                .collect(),
            ..writeup
        }
    }

    fn skill(&self, report: &BalanceReport) -> Vec<Block> {
        let about = "How each AI scores against the normal one with random teams. The further the scores are from 50%, the more a battle goes by play, and the less by teams and dice.";
        let rows = report.skill.iter().map(|round| {
            let score = round.figures.score;
            vec![
                Cell::code(round.ai.name()),
                phrases::figure_cell(Measure::Score, score),
                Cell::bar(score, 0.5, 0.5),
                phrases::interval_cell(Measure::Score, score),
                Cell::number(round.figures.battles as f64, grouped(round.figures.battles)),
            ]
        });
        let commands = report.skill.iter().map(|round| {
            let conditions =
                Conditions { ai: [round.ai.clone(), round.opponent.clone()], ..report.conditions.clone() };
            Block::Command(self.commands.of(
                "bout",
                &conditions,
                &[("--count", &round.figures.battles.to_string())],
            ))
        });
        let mut blocks = vec![
            Block::Heading("Skill".into()),
            Block::Table(Table::new(["AI", "Score", "", "Interval", "Battles"], rows)),
            Block::Aside(about.into()),
            Block::Long(commands.collect()),
        ];
        blocks.extend(habits::in_brief(&report.habits));
        blocks.push(Block::Command(self.habits_command(&report.habits)));
        blocks
    }

    fn knockouts(&self, report: &BalanceReport) -> Vec<Block> {
        if report.knockouts.is_empty() {
            return Vec::new();
        }
        let names: Vec<_> =
            report.metagame.usage.iter().take(MAX_SHOWN).map(|usage| &*usage.species.name).collect();
        let (size, mut all) =
            (names.len(), report.knockouts.iter().filter_map(|knockout| knockout.uses).collect::<Vec<_>>());
        all.sort_unstable();
        let usual = all.get(all.len() / 2).copied().unwrap_or(1);
        let about = "Uses of the row's best learnable move that knock out the column from full HP, at its mean damage when it lands. Each has its first ability, and no item or points.";
        let table = square(&names, about.into(), |[down, across]| {
            match report.knockouts[down * size + across].uses {
                Some(uses) => Cell {
                    text: uses.to_string(),
                    style: Style::Shaded(
                        (libm::log2(f64::from(usual) / f64::from(uses)) / 2.0).clamp(-1.0, 1.0),
                    ),
                },
                None => Cell { text: "∞".into(), style: Style::Shaded(-1.0) },
            }
        });
        let command = self.commands.of("report", &report.conditions, &[("--format", "json")]);
        [Block::Heading("Hits to knock out".into())]
            .into_iter()
            .chain(table)
            .chain([Block::Command(command)])
            .collect()
    }

    fn lengths(&self, report @ BalanceReport { overview, in_metagame, .. }: &BalanceReport) -> Vec<Block> {
        let (turns, width) = (&overview.turns, (overview.turns.max - overview.turns.min + 1).div_ceil(BARS));
        let mut bars = BTreeMap::<u32, f64>::new();
        for &(length, count) in &overview.lengths {
            *bars.entry(length / width * width).or_default() +=
                100.0 * count as f64 / overview.battles as f64;
        }
        let mut blocks = vec![
            Block::Heading("Battle lengths".into()),
            Block::Text(format!(
                "Between random teams the median is {} turns, and nine in ten take {} to {}. Draws are {}. In the metagame the median is {}.",
                turns.median,
                turns.p5,
                turns.p95,
                phrases::with_margin(Measure::Draws, overview.draw_share),
                in_metagame.turns.median
            )),
            Block::Plot(Plot {
                title: format!("Share of {}", battles(overview.battles)),
                x_title: "Turns".into(),
                y_unit: "%",
                bars: bars
                    .into_iter()
                    .map(|(from, share)| [from.into(), (from + width).into(), share])
                    .collect(),
                ..Plot::default()
            }),
            Block::Command(self.simulate_command(overview)),
        ];
        for (summary, found) in
            report.summaries().filter_map(|summary| Some((summary, summary.stalls.as_ref()?)))
        {
            blocks.push(Block::Heading(format!("Stalls: {}", summary.conditions.teams_text(" against "))));
            blocks.extend(stalls(found, &self.commands, &summary.conditions));
        }
        blocks
    }

    fn entries(&self, BalanceReport { overview, weighing, .. }: &BalanceReport) -> Vec<Block> {
        let weigh = || Block::Command(self.weigh_command(&weighing.conditions, weighing.figures.battles));
        let moves = pooled(
            overview.moves.iter().map(|figures| (&*figures.id, &*figures.name, figures.counts, 0, 0.0)),
        );
        let moves = moves.into_iter().map(|(id, (name, counts, ..))| {
            let weight = weighing.weights.iter().find(|weight| weight.kind == "move" && weight.id == id);
            let worth =
                weight.map_or(Cell::default(), |weight| change_cell(Measure::Score, weight.worth.score));
            (
                weight.map_or(f64::MIN, |weight| weight.worth.score.delta.value),
                [name.into(), worth].into_iter().chain(means(counts, 2 * overview.battles)).collect(),
            )
        });
        let mut moves: Vec<(f64, Vec<Cell>)> = moves.collect();
        moves.sort_by(|one, other| other.0.total_cmp(&one.0));
        let counts = ["Uses", "Damage", "Healing", "Knock-outs"];
        let mut blocks = vec![
            Block::Heading("Monsters in random teams".into()),
            Block::Table(Table::new(
                ["Monster", "Team's score"].into_iter().chain(counts),
                monster_rows(overview),
            )),
            Block::Aside("For each battle that it is in, with all that its statuses and fields did.".into()),
            Block::Command(self.simulate_command(overview)),
            Block::Heading("Moves".into()),
            Block::Table(Table::new(
                ["Move", "Worth"].into_iter().chain(counts),
                moves.into_iter().map(|(_, row)| row),
            )),
            Block::Aside(format!(
                "Worth is the points that a random team loses when the move is taken from it. The rest is for each battle of a team. {STARRED}"
            )),
            weigh(),
        ];
        let passives = weighing.weights.iter().filter(|weight| weight.kind != "move");
        if passives.clone().next().is_some() {
            blocks.extend([
                Block::Heading("Abilities and items".into()),
                Block::Table(weigh::table(passives, Measure::Score)),
                weigh(),
            ]);
        }
        blocks
    }

    fn lints(&self, lints: &[Finding]) -> Vec<Block> {
        let rows = lints.iter().map(|lint| {
            vec![
                Cell::code(lint.rule),
                lint.severity.name().into(),
                Cell::code(format!("{}:{}", lint.file, lint.line)),
                (&lint.message).into(),
            ]
        });
        let table = (!lints.is_empty())
            .then(|| Block::Table(Table::new(["Rule", "Severity", "Place", "Finding"], rows)));
        table
            .into_iter()
            .chain([Block::Command(shell_line(["tiltyard", "check", &self.commands.folder]))])
            .collect()
    }
}

/// A line on the monsters that the game gives one tier.
fn by_tier(matrix: &Matrix) -> Block {
    let scores = matrix
        .ranking
        .iter()
        .map(|ranked| format!("{} {}", ranked.entry.name, phrases::rounded(ranked.figures.score)));
    let scores = phrases::some_of(scores.collect(), MAX_SHOWN).unwrap_or_default();
    Block::Text(format!(
        "Teams with a monster of the game's {} tier score: {scores}.",
        matrix.tier.as_deref().unwrap_or_default()
    ))
}

/// What a species does in a battle, on average. `None` if it was in too few of them.
pub(super) fn deeds(summary: &Summary, species: &str) -> Option<String> {
    let own = summary.monsters.iter().filter(|monster| monster.species == species);
    let (_, (_, counts, battles, _)) =
        pooled(own.map(|monster| (species, "", monster.counts, monster.battles, 0.0))).pop_first()?;
    let [uses, damage, healing, knockouts] = means(counts, battles).map(|cell| cell.text);
    (battles >= FEW_BATTLES).then(|| {
        format!(
            "{uses} moves, {damage} damage, {healing} healing and {knockouts} knock-outs, over {}",
            phrases::battles(battles)
        )
    })
}

/// Adds up both teams' counts, battles and points, by id.
fn pooled<'a>(
    all: impl Iterator<Item = (&'a str, &'a str, Counts, u64, f64)>,
) -> BTreeMap<&'a str, (&'a str, Counts, u64, f64)> {
    let mut totals = BTreeMap::new();
    for (id, name, counts, battles, points) in all {
        let total = totals.entry(id).or_insert((name, Counts::default(), 0, 0.0));
        total.1.add(&counts);
        (total.2, total.3) = (total.2 + battles, total.3 + points);
    }
    totals
}

fn monster_rows(summary: &Summary) -> Vec<Vec<Cell>> {
    let all = summary.monsters.iter().map(|monster| {
        (
            &*monster.species,
            &*monster.name,
            monster.counts,
            monster.battles,
            monster.score * monster.battles as f64,
        )
    });
    let mut all: Vec<_> = pooled(all)
        .into_values()
        .map(|(name, counts, battles, points)| (points / battles as f64, name, means(counts, battles)))
        .collect();
    all.sort_by(|one, other| other.0.total_cmp(&one.0));
    let rows = all.into_iter().map(|(score, name, means)| {
        [name.into(), Cell::number(score, phrases::amount(Measure::Score, score))]
            .into_iter()
            .chain(means)
            .collect()
    });
    rows.collect()
}

fn means(Counts { uses, damage, healing, knockouts, .. }: Counts, battles: u64) -> [Cell; 4] {
    [(uses, 2), (damage, 1), (healing, 1), (knockouts, 2)].map(|(total, decimals)| {
        let mean = total as f64 / battles as f64;
        Cell::number(mean, format!("{mean:.decimals$}"))
    })
}
