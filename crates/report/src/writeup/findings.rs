//! A balance report's findings in plain words, each with the commands that reproduce it.

use serde_json::{Value, json};
use tiltyard_study::balance_report::{self, BalanceReport, Cause, Claim, Verdict};
use tiltyard_study::matrix::Matrix;
use tiltyard_study::statistics::{Estimate, Measure};
use tiltyard_study::{Conditions, Summary};

use super::matrix::{links, what_is_ranked};
use super::phrases::{and, battles, change};
use super::weigh::full_name;
use super::{Writer, coverage, exploit, habits, stalls};
use crate::document::Finding;

/// A range of loadouts this wide is remarked on.
const WIDE_RANGE: f64 = 0.3;

/// A finding for people, and the same for programs.
pub(super) type WrittenFinding = (Finding, Value);

fn written(kind: &str, ids: Vec<&str>, text: String, commands: Vec<String>) -> WrittenFinding {
    let json = json!({ "kind": kind, "subjects": ids, "text": text, "checks": [], "commands": commands });
    (Finding { text, caveat: String::new(), commands }, json)
}

fn rounded(score: Estimate) -> String {
    format!("{:.0}% ± {}", 100.0 * score.value, (100.0 * score.margin()).ceil())
}

impl Writer {
    pub(super) fn matrix_command(&self, matrix: &Matrix) -> String {
        let count = matrix.battles_a_pairing.to_string();
        let monsters = matrix
            .loadouts
            .map(|_| matrix.tier.as_deref().map_or(("--monsters", ""), |tier| ("--tier", tier)));
        self.commands.of(
            "matrix",
            &matrix.conditions,
            &monsters.into_iter().chain([("--count", &*count)]).collect::<Vec<_>>(),
        )
    }

    pub(super) fn simulate_command(&self, summary: &Summary) -> String {
        self.commands.of("simulate", &summary.conditions, &[("--count", &summary.battles.to_string())])
    }

    pub(super) fn weigh_command(&self, conditions: &Conditions, battles: u64) -> String {
        self.commands.of("weigh", conditions, &[("--count", &battles.to_string()), ("--no-stats", "")])
    }

    pub(super) fn coverage_command(&self, BalanceReport { coverage, .. }: &BalanceReport) -> String {
        self.commands.of("coverage", &coverage.conditions, &[("--count", &coverage.battles_each.to_string())])
    }

    pub(super) fn findings(&self, report: &BalanceReport) -> Vec<WrittenFinding> {
        let mut all: Vec<_> = report
            .findings
            .iter()
            .filter_map(|finding| {
                let (mut words, mut json) = self.claim(report, &finding.claim)?;
                (words.caveat, json["checks"]) = (caveat(finding), json!(finding.checks));
                Some((words, json))
            })
            .collect();
        all.extend(report.exploit.as_ref().map(|best_team| {
            written(
                "exploit",
                vec![&best_team.inline],
                exploit::conclusion(best_team),
                vec![self.commands.of("exploit", &best_team.conditions, &[])],
            )
        }));

        let ranges = report
            .monsters
            .iter()
            .flat_map(|matrix| matrix.ranking.iter().map(move |ranked| (matrix, &ranked.entry)));
        let ranges = ranges.filter_map(|(matrix, entry)| {
            Some((matrix, entry, entry.range.as_ref().map(|range| [range.worst.score, range.best.score])?))
        });
        let width = |[worst, best]: [Estimate; 2]| best.value - worst.value;
        if let Some((matrix, entry, [worst, best])) = ranges
            .filter(|spread| width(spread.2) >= WIDE_RANGE)
            .max_by(|one, other| width(one.2).total_cmp(&width(other.2)))
        {
            let text = format!(
                "{} depends most on its loadout: it scores from {} to {}.",
                entry.name,
                rounded(worst),
                rounded(best)
            );
            all.push(written("loadout", vec![&entry.id], text, vec![self.matrix_command(matrix)]));
        }
        all.extend(
            habits::unwanted(&report.habits)
                .map(|(ids, text)| written("unwanted", ids, text, vec![self.habits_command(&report.habits)])),
        );
        let mut never = report.coverage.outermost(|mechanism| mechanism.runs == 0);
        never.retain(|mechanism| !mechanism.is_banned);
        if !never.is_empty() {
            let more = Some(never.len().saturating_sub(3))
                .filter(|&more| more > 0)
                .map(|more| format!("{more} more"));
            let text = format!(
                "Nothing here measures {}, which never ran.",
                and(never.iter().take(3).map(|mechanism| coverage::name(mechanism)).chain(more))
            );
            all.push(written(
                "uncovered",
                never.iter().map(|mechanism| &*mechanism.path).collect(),
                text,
                vec![self.coverage_command(report)],
            ));
        }
        all
    }

    fn claim(&self, report: &BalanceReport, claim: &Claim) -> Option<WrittenFinding> {
        let matrix_of = |of| report.matrices().nth(of);
        let weigh = vec![self.weigh_command(&report.weighing.conditions, report.weighing.figures.battles)];
        let (overview, simulate) = (&report.overview, vec![self.simulate_command(&report.overview)]);
        Some(match claim {
            Claim::Lopsided { of, place, cause } => self.lopsided(matrix_of(*of)?, *place, cause.as_deref()),
            Claim::Cycle { of, cycle } => {
                let (matrix, shape) = (
                    matrix_of(*of)?,
                    if cycle.entries.len() == 3 { "Rock, paper, scissors" } else { "A counter cycle" },
                );
                let text = format!("{shape} among the {}: {}.", what_is_ranked(matrix), links(matrix, cycle));
                written(
                    "cycle",
                    cycle.entries.iter().map(|id| &**id).collect(),
                    text,
                    vec![self.matrix_command(matrix)],
                )
            }
            Claim::Overpowered(weight) => {
                let worth = change(Measure::Score, weight.worth.score.delta);
                let text = format!(
                    "The {} is overpowered: it is worth {worth} points to a random team that has it, far more than the usual {}.",
                    full_name(weight),
                    weight.kind
                );
                written("overpowered", vec![&weight.id], text, weigh)
            }
            Claim::Dead(weight) => {
                let why = if weight.matters {
                    "none of its triggers ever fired".into()
                } else {
                    format!("taking it away changed none of {}", battles(weight.battles))
                };
                written(
                    "dead",
                    vec![&weight.id],
                    format!("The {} does nothing: {why}.", full_name(weight)),
                    weigh,
                )
            }
            Claim::Stall { saved } => {
                let summary = if *saved { report.stalling_teams.as_ref()? } else { overview };
                let (found, teams) = (summary.stalls.as_ref()?, &summary.conditions.teams);
                let names: Vec<_> = teams.iter().map(ToString::to_string).collect();
                let among = match saved {
                    false => "between random teams".into(),
                    true if teams[0] == teams[1] => format!("of {} against itself", teams[0]),
                    true => format!("between {}", summary.conditions.teams_text(" and ")),
                };
                let text = format!(
                    "{:.0}% of the battles {among} run out of turns. {}",
                    100.0 * found.share,
                    stalls::explanation(found)
                );
                written(
                    "stall",
                    names.iter().map(String::as_str).collect(),
                    text,
                    vec![self.simulate_command(summary)],
                )
            }
            Claim::MostlyDraws => {
                let text = format!(
                    "{} of the battles between random teams are draws, so scores say little.",
                    rounded(overview.draw_share)
                );
                written("draws", Vec::new(), text, simulate)
            }
            Claim::FirstSide => {
                let text = format!(
                    "The sides are not even: the first is worth {} points.",
                    change(Measure::Score, overview.first_side_edge?)
                );
                written("first_side", Vec::new(), text, simulate)
            }
        })
    }

    fn lopsided(&self, matrix: &Matrix, place: usize, cause: Option<&Cause>) -> WrittenFinding {
        let (own, size) = (&matrix.ranking[place], matrix.ranking.len());
        let (is_strong, score) = (own.figures.score.value > 0.5, rounded(own.figures.score));
        let is_unanimous = size == matrix.tabled
            && (0..size).all(|other| {
                other == place
                    || if is_strong { matrix.cell(place, other) } else { matrix.cell(other, place) }.is_win()
            });
        let name = format!("{}{}", if matrix.loadouts.is_some() { "" } else { "The team " }, own.entry.name);
        let setting = if matrix.loadouts.is_some() { " in duels" } else { "" };
        let field = matrix.tier.as_ref().map_or("field".into(), |tier| format!("{tier} tier"));
        let mut text = match (is_strong, is_unanimous) {
            (true, true) => format!("{name} beats the whole {field}, {score}"),
            (false, true) => format!("{name} loses to the whole {field}, {score}"),
            (true, false) => format!("{name} is strong{setting}, {score} against the {field}"),
            (false, false) => format!("{name} is weak{setting}, {score} against the {field}"),
        };
        let (mut ids, mut commands) = (vec![&*own.entry.id], vec![self.matrix_command(matrix)]);
        if let Some(Cause { weight, points, conditions, battles }) = cause {
            let whose = if matrix.loadouts.is_some() { "its " } else { "" };
            text += &format!("; {whose}{} accounts for {:.0} points", full_name(weight), 100.0 * points);
            ids.push(&weight.id);
            commands.extend(conditions.as_ref().map(|conditions| self.weigh_command(conditions, *battles)));
        }
        written(if is_strong { "strong" } else { "weak" }, ids, text + ".", commands)
    }
}

/// "Flips under the easy AI (48%). Holds with first loadouts (70%)."
fn caveat(finding: &balance_report::Finding) -> String {
    let figure = |value: f64| match finding.claim {
        Claim::Overpowered(_) | Claim::Dead(_) | Claim::FirstSide => {
            format!("{} points", super::phrases::signed(Measure::Score, value))
        }
        Claim::Cycle { .. } => format!("weakest link {:.0}%", 100.0 * value),
        _ => format!("{:.0}%", 100.0 * value),
    };
    let sentences = [(Verdict::Flips, "Flips"), (Verdict::Unclear, "Unclear"), (Verdict::Holds, "Holds")]
        .map(|(verdict, word)| {
            let checks = finding.checks.iter().filter(|check| check.verdict == verdict).map(|check| {
                match check.option {
                    "ai" => format!("under the {} AI ({})", check.value, figure(check.figure)),
                    _ => format!("with {} loadouts ({})", check.value, figure(check.figure)),
                }
            });
            Some(and(checks)).filter(|places| !places.is_empty()).map(|places| format!("{word} {places}."))
        });
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
