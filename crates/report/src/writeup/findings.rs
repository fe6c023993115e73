//! A balance report's findings in plain words, each with the commands that reproduce it.

use serde_json::{Value, json};
use tiltyard_study::balance_report::{self, BalanceReport, Cause, Claim, Verdict};
use tiltyard_study::matrix::Matrix;
use tiltyard_study::statistics::Measure;
use tiltyard_study::teams::TeamSpec;
use tiltyard_study::{Conditions, Summary};

use super::matrix::links;
use super::phrases::{and, battles, change, rounded};
use super::weigh::full_name;
use super::{Writer, coverage, exploit, habits, orders, stalls};
use crate::document::Finding;

/// The findings about the metagame come before the others.
const FIRST_KINDS: [&str; 6] = ["strong", "staple", "weak", "overpowered", "unused", "stall"];

/// A finding for people, and the same for programs.
pub(super) type WrittenFinding = (Finding, Value);

pub(super) fn written(kind: &str, ids: Vec<&str>, text: String, commands: Vec<String>) -> WrittenFinding {
    let json = json!({ "kind": kind, "subjects": ids, "text": text, "advice": null, "checks": [], "commands": commands });
    (Finding { text, commands, ..Finding::default() }, json)
}

pub(super) fn advised((mut finding, mut json): WrittenFinding, advice: String) -> WrittenFinding {
    json["advice"] = advice.as_str().into();
    finding.advice = advice;
    (finding, json)
}

impl Writer {
    pub(super) fn matrix_command(&self, matrix: &Matrix) -> String {
        let count = matrix.battles_a_pairing.to_string();
        self.commands.of("matrix", &matrix.conditions, &[("--count", &count)])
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
                Some(
                    usual_advice(&finding.claim)
                        .into_iter()
                        .fold((words, json), |written, advice| advised(written, advice.into())),
                )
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

        all.extend(report.orders.iter().zip(report.teams.iter().cycle()).map(|(orders, matrix)| {
            advised(
                written(
                    "order",
                    vec![&orders.team],
                    orders::in_words(orders),
                    vec![self.matrix_command(matrix)],
                ),
                orders::ADVICE.into(),
            )
        }));
        all.extend(self.staples(&report.metagame));
        all.extend(self.unused(&report.metagame));
        all.extend(habits::unwanted(&report.habits).map(|(ids, text)| {
            advised(
                written("unwanted", ids, text, vec![self.habits_command(&report.habits)]),
                "Make each do more, or something that no other move of its users does.".into(),
            )
        }));
        let mut never = report
            .coverage
            .outermost(|mechanism| mechanism.runs == 0 && !report.ran_in_metagame.contains(&mechanism.path));
        never.retain(|mechanism| !mechanism.is_banned);
        if !never.is_empty() {
            let more = Some(never.len().saturating_sub(3))
                .filter(|&more| more > 0)
                .map(|more| format!("{more} more"));
            let text = format!(
                "Nothing here measures {}, which never ran.",
                and(never.iter().take(3).map(|mechanism| coverage::name(mechanism)).chain(more))
            );
            all.push(advised(
                written(
                    "uncovered",
                    never.iter().map(|mechanism| &*mechanism.path).collect(),
                    text,
                    vec![self.coverage_command(report)],
                ),
                "Loosen what keeps each from running, give it to a monster, or remove it.".into(),
            ));
        }
        all.sort_by_key(|(_, json)| {
            // Of the strong and the weak, only a monster has a remedy.
            let is_of_team =
                (json["kind"] == "strong" || json["kind"] == "weak") && json.get("remedy").is_none();
            FIRST_KINDS.iter().position(|kind| json["kind"] == *kind && !is_of_team).unwrap_or(usize::MAX)
        });
        all
    }

    fn claim(&self, report: &BalanceReport, claim: &Claim) -> Option<WrittenFinding> {
        let matrix_of = |of| report.matrices().nth(of);
        let weigh = vec![self.weigh_command(&report.weighing.conditions, report.weighing.figures.battles)];
        let (overview, simulate) = (&report.overview, vec![self.simulate_command(&report.overview)]);
        Some(match claim {
            Claim::Monster { place, cause, remedy } => {
                self.monster(&report.metagame, *place, cause.as_deref(), remedy.as_ref())
            }
            Claim::Team { place, cause } => self.team(report.teams.as_ref()?, *place, cause.as_deref()),
            Claim::Cycle { of, cycle } => {
                let (matrix, shape) = (
                    matrix_of(*of)?,
                    if cycle.entries.len() == 3 { "Rock, paper, scissors" } else { "A counter cycle" },
                );
                let (among, command) = match matrix.loadouts {
                    Some(_) => (
                        "metagame's teams, by a monster that they have",
                        self.metagame_command(&report.metagame),
                    ),
                    None => ("teams", self.matrix_command(matrix)),
                };
                let text = format!("{shape} among the {among}: {}.", links(matrix, cycle));
                written("cycle", cycle.entries.iter().map(|id| &**id).collect(), text, vec![command])
            }
            Claim::Overpowered(weight) => {
                let worth = change(Measure::Score, weight.worth.score.delta);
                let text = format!(
                    "The {} is overpowered: it is worth {worth} points to a random team that has it, far more than the usual {}.",
                    full_name(weight),
                    weight.kind
                );
                let ban = format!(
                    "{}.{}",
                    if weight.kind == "ability" { "abilities".into() } else { format!("{}s", weight.kind) },
                    weight.id
                );
                written(
                    "overpowered",
                    vec![&weight.id],
                    text,
                    [weigh, vec![self.without_command(&report.metagame, ban)]].concat(),
                )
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
            Claim::Stall(of) => {
                let summary = report.summaries().nth(*of)?;
                let (found, teams) = (summary.stalls.as_ref()?, &summary.conditions.teams);
                let names: Vec<_> = teams.iter().map(ToString::to_string).collect();
                let among = match teams[0] {
                    TeamSpec::Random => "between random teams".into(),
                    TeamSpec::Meta => "in the metagame".into(),
                    _ if teams[0] == teams[1] => format!("of {} against itself", teams[0]),
                    _ => format!("between {}", summary.conditions.teams_text(" and ")),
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

    fn team(&self, matrix: &Matrix, place: usize, cause: Option<&Cause>) -> WrittenFinding {
        let (own, size) = (&matrix.ranking[place], matrix.ranking.len());
        let (is_strong, score) = (own.figures.score.value > 0.5, rounded(own.figures.score));
        let is_unanimous = size == matrix.tabled
            && (0..size).all(|other| {
                other == place
                    || if is_strong { matrix.cell(place, other) } else { matrix.cell(other, place) }.is_win()
            });
        let name = format!("The team {}", own.entry.name);
        let mut text = match (is_strong, is_unanimous) {
            (true, true) => format!("{name} beats the whole field, {score}"),
            (false, true) => format!("{name} loses to the whole field, {score}"),
            (true, false) => format!("{name} is strong, {score} against the field"),
            (false, false) => format!("{name} is weak, {score} against the field"),
        };
        let (mut ids, mut commands) = (vec![&*own.entry.id], vec![self.matrix_command(matrix)]);
        if let Some(Cause { weight, points, .. }) = cause {
            text += &format!("; {} accounts for {:.0} points", full_name(weight), 100.0 * points);
            ids.push(&weight.id);
        }
        let mut opponents =
            matrix.ranking.iter().filter(|other| other.rank != own.rank).map(|other| &other.entry.team);
        let opponent = if is_strong { opponents.next_back() } else { opponents.next() }.cloned();
        let conditions = Conditions {
            teams: [own.entry.team.clone()].into_iter().chain(opponent).collect(),
            ..matrix.conditions.clone()
        };
        commands.push(self.commands.of("weigh", &conditions, &[]));
        let advice = if is_strong { "Change what it owes most to" } else { "Replace what it owes least to" };
        advised(
            written(if is_strong { "strong" } else { "weak" }, ids, text + ".", commands),
            format!("{advice}, which `weigh` shows."),
        )
    }
}

/// For a claim that has none of its own.
fn usual_advice(claim: &Claim) -> Option<&'static str> {
    Some(match claim {
        Claim::Overpowered(_) => "Weaken it, or give it a cost. `meta --ban` shows the metagame without it.",
        Claim::Dead(_) => "Mend its trigger or its condition, or remove it.",
        Claim::Stall(_) | Claim::MostlyDraws => {
            "Limit the healing, or add damage that grows as a battle goes on."
        }
        Claim::FirstSide => "Have ties of speed settled by chance, and start both sides alike.",
        Claim::Monster { .. } | Claim::Team { .. } | Claim::Cycle { .. } => return None,
    })
}

/// "Flips under the easy AI (48%)."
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
            let checks = finding
                .checks
                .iter()
                .filter(|check| check.verdict == verdict)
                .map(|check| format!("under the {} AI ({})", check.value, figure(check.figure)));
            Some(and(checks)).filter(|places| !places.is_empty()).map(|places| format!("{word} {places}."))
        });
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
