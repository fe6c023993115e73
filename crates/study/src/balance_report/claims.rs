//! What a balance report shows, and whether it still shows it under another AI or other loadouts.

use serde::Serialize;
use tiltyard_game::ir::EventSet;
use tiltyard_player::{Ai, Level};

use super::{BalanceReport, OVERVIEW, RECHECK, WEIGHING};
use crate::matrix::{Cycle, Entries, Entry, Loadouts, Matrix, Selection, tiers};
use crate::statistics::{Estimate, MANY_STALLS};
use crate::teams::{NamedTeam, TeamSource, TeamSpec};
use crate::weigh::{self, LoadoutPart, WeighPlan, Weight};
use crate::{Budget, Conditions, Error, Matchup, Runner, Summary};

/// A score this far from one half is worth a designer's time.
const LOPSIDED: f64 = 0.05;
const FIRST_SIDE: f64 = 0.02;
/// An entry is overpowered if it is surely worth this much, and this many times the usual entry of
/// its kind, or of any kind if its own has few.
const OVERPOWERED: (f64, f64) = (0.08, 2.5);
/// The battles that must all end the same without an entry before it is called dead.
const ENOUGH_FOR_DEAD: u64 = 100;
/// The most findings of one sort from one matrix.
const MAX_OF_A_SORT: usize = 3;

#[derive(Debug)]
pub struct Finding {
    pub claim: Claim,
    pub checks: Vec<Check>,
}

#[derive(Debug)]
pub enum Claim {
    /// An entry that is far above or below one half. `of` is a place among the report's matrices.
    Lopsided {
        of: usize,
        place: usize,
        cause: Option<Box<Cause>>,
    },
    Cycle {
        of: usize,
        cycle: Cycle,
    },
    Overpowered(Weight),
    Dead(Weight),
    /// In random teams, or else in a pairing of saved ones.
    Stall {
        saved: bool,
    },
    MostlyDraws,
    FirstSide,
}

/// The entry that a strong monster or team owes most to.
#[derive(Debug)]
pub struct Cause {
    pub weight: Weight,
    /// Of its whole score, counting the loadouts that lack the entry.
    pub points: f64,
    /// Those of the weighing, if a command can ask for its teams.
    pub conditions: Option<Conditions>,
    pub battles: u64,
}

#[derive(Debug, Serialize)]
pub struct Check {
    /// `ai` or `loadouts`.
    pub option: &'static str,
    pub value: &'static str,
    pub verdict: Verdict,
    /// The finding's figure under that option.
    pub figure: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Holds,
    Flips,
    Unclear,
}

/// Whether a figure is surely beyond a threshold, upwards or downwards by `sign`, or surely not.
fn judge(figure: Estimate, threshold: f64, sign: f64) -> (Verdict, f64) {
    let [low, high] = figure.plus(-threshold).times(sign).interval();
    (
        if low > 0.0 {
            Verdict::Holds
        } else if high < 0.0 {
            Verdict::Flips
        } else {
            Verdict::Unclear
        },
        figure.value,
    )
}

/// The level that a finding is tried again with.
fn other_level(base: &Matchup) -> Level {
    if base.ai[0] == Level::Normal { Level::Easy } else { Level::Normal }
}

/// `entry_lists` holds the entries of each of the report's matrices, in their order.
pub(super) fn findings(
    runner: &Runner,
    base: &Matchup,
    report: &BalanceReport,
    entry_lists: Vec<Entries>,
) -> Result<Vec<Finding>, Error> {
    let other_ai = other_level(base);
    let otherwise = Matchup { ai: Ai::both(other_ai), ..base.clone() };
    let by_ai = |(verdict, figure)| Check { option: "ai", value: other_ai.word(), verdict, figure };
    let mut findings = Vec::new();
    // A higher tier is meant to beat a lower one.
    let is_fair =
        |matrix: &Matrix| matrix.loadouts.is_none() || matrix.tier.is_some() || tiers(base.game).len() < 2;
    for (matrix, entries) in
        report.matrices().enumerate().zip(entry_lists).filter(|((_, matrix), _)| is_fair(matrix))
    {
        findings.extend(of_matrix(runner, [base, &otherwise], matrix, entries)?);
    }

    let weights = &report.weighing.weights;
    let overpowered = weights.iter().filter(|weight| is_overpowered(weight, weights)).take(MAX_OF_A_SORT);
    let dead = weights.iter().filter(|weight| is_dead(weight, report, base));
    let flagged: Vec<_> = overpowered.chain(dead).collect();
    if !flagged.is_empty() {
        let parts: Vec<_> = flagged.iter().map(|weight| weight.part).collect();
        let again = WeighPlan { nudge: None, only: Some(&parts) }.weigh(
            runner,
            &otherwise,
            weigh::count_for(base, WEIGHING),
        )?;
        for weight in flagged {
            let (is_strong, other) = (
                is_overpowered(weight, weights),
                again.weights.iter().find(|reweighed| reweighed.part == weight.part),
            );
            let verdict = other.map(|reweighed| match reweighed.worth.score {
                worth if is_strong => judge(worth.delta, OVERPOWERED.0 / 2.0, 1.0),
                worth if worth.significant && worth.delta.value > 0.0 => (Verdict::Flips, worth.delta.value),
                worth => (Verdict::Holds, worth.delta.value),
            });
            let claim = if is_strong { Claim::Overpowered } else { Claim::Dead }(weight.clone());
            findings.push(Finding { claim, checks: verdict.map(by_ai).into_iter().collect() });
        }
    }

    let again = |summary: &Summary| {
        let [a, b] = [0, 1].map(|team| NamedTeam::find(base.version, &summary.conditions.teams[team]));
        runner.summary(&otherwise.between(a?, b?), OVERVIEW / 4)
    };
    let (overview, mut of_battles) = (&report.overview, Vec::new());
    of_battles.extend(overview.stalls.as_ref().map(|_| (Claim::Stall { saved: false }, overview)));
    of_battles.extend(report.stalling_teams.as_ref().map(|summary| (Claim::Stall { saved: true }, summary)));
    of_battles.extend(
        (overview.mostly_draws && overview.stalls.is_none()).then_some((Claim::MostlyDraws, overview)),
    );
    let edge = overview.first_side_edge.filter(|edge| {
        judge(*edge, FIRST_SIDE.copysign(edge.value), edge.value.signum()).0 == Verdict::Holds
    });
    of_battles.extend(edge.map(|_| (Claim::FirstSide, overview)));
    for (claim, summary) in of_battles {
        let (other, holds_if) =
            (again(summary)?, |holds| if holds { Verdict::Holds } else { Verdict::Flips });
        let verdict = match (&claim, edge.zip(other.first_side_edge)) {
            (Claim::FirstSide, Some((edge, other))) => {
                judge(other, FIRST_SIDE.copysign(edge.value) / 2.0, edge.value.signum())
            }
            (Claim::MostlyDraws, _) => judge(other.draw_share, 0.5, 1.0),
            _ => (holds_if(other.figures.stall_share >= MANY_STALLS), other.figures.stall_share),
        };
        findings.push(Finding { claim, checks: vec![by_ai(verdict)] });
    }
    findings.sort_by_key(|finding| match finding.claim {
        Claim::Lopsided { cause: Some(_), .. } => 0,
        Claim::Overpowered(_) => 1,
        Claim::Stall { .. } | Claim::MostlyDraws => 2,
        Claim::Lopsided { .. } | Claim::FirstSide => 3,
        Claim::Dead(_) => 4,
        Claim::Cycle { .. } => 5,
    });
    Ok(findings)
}

fn of_matrix(
    runner: &Runner,
    [base, otherwise]: [&Matchup; 2],
    (of, matrix): (usize, &Matrix),
    entries: Entries,
) -> Result<Vec<Finding>, Error> {
    let gap = |place: usize| matrix.ranking[place].figures.score.value - 0.5;
    let lopsided = (0..matrix.ranking.len())
        .filter(|&place| matrix.ranking[place].significant && gap(place).abs() >= LOPSIDED);
    let mut claims = Vec::new();
    for place in lopsided.clone().filter(|&place| gap(place) > 0.0).take(MAX_OF_A_SORT) {
        claims.push(Claim::Lopsided {
            of,
            place,
            cause: cause(runner, base, &entries, &matrix.ranking[place].entry)?.map(Box::new),
        });
    }
    // Losing to what is too strong is no weakness of one's own.
    let (size, strong) = (matrix.ranking.len(), claims.len());
    let among_the_rest =
        |place| (strong..size).map(|other| matrix.cell(place, other).figures.score.value - 0.5).sum::<f64>();
    let is_weak = |&place: &usize| {
        gap(place) < 0.0
            && (entries.is_sampled()
                || -among_the_rest(place) >= LOPSIDED / 2.0 * (size - strong - 1).max(1) as f64)
    };
    let weak = lopsided.rev().filter(is_weak).take(MAX_OF_A_SORT);
    claims.extend(weak.map(|place| Claim::Lopsided { of, place, cause: None }));
    claims
        .extend(matrix.distinct_cycles().into_iter().map(|cycle| Claim::Cycle { of, cycle: cycle.clone() }));
    if claims.is_empty() {
        return Ok(Vec::new());
    }

    let mut trials = vec![("ai", other_level(base).word(), otherwise, entries.clone())];
    if entries.list.iter().any(|entry| entry.range.is_some()) {
        let ids = entries.list.iter().map(|entry| entry.id.clone()).collect();
        let first = Entries::select(runner, base, &Selection::Monsters(ids, Loadouts::First))?;
        trials.extend([
            ("loadouts", "first", base, first),
            ("loadouts", "best", base, entries.at_their_best(base)),
        ]);
    }
    let mut findings: Vec<_> =
        claims.into_iter().map(|claim| Finding { claim, checks: Vec::new() }).collect();
    for (option, value, matchup, entries) in trials {
        let each = if entries.is_sampled() { RECHECK / 4 } else { RECHECK };
        let other = Matrix::fight(runner, matchup, entries, Budget::Usual, each)?;
        let place_of = |id: &str| other.place_of(id).unwrap_or(0);
        for Finding { claim, checks } in &mut findings {
            let (verdict, figure) = match &*claim {
                &Claim::Lopsided { place, .. } => {
                    let score = other.ranking[place_of(&matrix.ranking[place].entry.id)].figures.score;
                    judge(score, 0.5 + (LOPSIDED / 2.0).copysign(gap(place)), gap(place).signum())
                }
                Claim::Cycle { cycle: Cycle { entries, .. }, .. }
                    if entries.iter().all(|id| place_of(id) < other.tabled) =>
                {
                    let links = entries.iter().zip(entries.iter().cycle().skip(1));
                    let scores =
                        links.map(|(one, next)| other.cell(place_of(one), place_of(next)).figures.score);
                    scores
                        .min_by(|one, other| one.value.total_cmp(&other.value))
                        .map_or((Verdict::Unclear, 0.5), |score| judge(score, 0.5, 1.0))
                }
                _ => continue,
            };
            checks.push(Check { option, value, verdict, figure });
        }
    }
    Ok(findings)
}

fn cause(runner: &Runner, base: &Matchup, entries: &Entries, strong: &Entry) -> Result<Option<Cause>, Error> {
    let rest: Vec<_> = entries
        .list
        .iter()
        .filter(|entry| entry.id != strong.id)
        .map(|entry| entry.named_team().source)
        .collect();
    let field = if let (TeamSource::Lone(id), None) = (strong.named_team().source, &entries.tier) {
        NamedTeam { spec: Some(TeamSpec::OtherThan(strong.id.clone())), source: TeamSource::AnyBut(id) }
    } else {
        TeamSource::OneOf(&rest).unnamed()
    };
    let matchup = base.between(strong.named_team(), field);
    let weighing = WeighPlan::ENTRIES.weigh(runner, &matchup, WEIGHING)?;
    let causes =
        weighing.weights.into_iter().filter(|weight| weight.worth.score.significant).map(|weight| Cause {
            points: weight.worth.score.delta.value * weight.battles as f64 / WEIGHING as f64,
            weight,
            conditions: matchup.conditions_if_named(),
            battles: WEIGHING,
        });
    Ok(causes.filter(|cause| cause.points > 0.0).max_by(|one, other| one.points.total_cmp(&other.points)))
}

fn is_overpowered(weight: &Weight, all: &[Weight]) -> bool {
    let ((least, times), worth) = (OVERPOWERED, |other: &Weight| other.worth.score.delta.value);
    if !weight.worth.score.significant || weight.worth.score.delta.interval()[0] < least {
        return false;
    }
    // They are in order of worth, so this is the upper quartile of the others.
    let others = || all.iter().filter(|other| other.part != weight.part);
    let has_peers = others().filter(|other| other.kind == weight.kind).count() >= 3;
    let peers: Vec<_> = others().filter(|other| !has_peers || other.kind == weight.kind).collect();
    let usual = peers.get(peers.len() / 4).map_or(0.0, |other| worth(other));
    others().any(|other| other.kind == weight.kind) && worth(weight) >= times * usual
}

/// An ability or an item that changed no battle, or that only listens for what never happens. A
/// move that nobody chooses is for coverage to show.
fn is_dead(weight: &Weight, report: &BalanceReport, base: &Matchup) -> bool {
    let passive = match weight.part {
        LoadoutPart::Ability(id) => &base.game.abilities[id],
        LoadoutPart::Item(id) => &base.game.items[id],
        LoadoutPart::Move(_) | LoadoutPart::Stat(_) => return false,
    };
    let all = &report.coverage.mechanisms;
    let own = all
        .iter()
        .find(|mechanism| mechanism.span == passive.span)
        .map(|mechanism| format!("{}.", mechanism.path));
    let fires = all.iter().any(|mechanism| {
        mechanism.kind != tiltyard_game::ir::MechanismKind::Branch
            && mechanism.runs > 0
            && own.as_ref().is_some_and(|own| mechanism.path.starts_with(own))
    });
    let only_listens = passive.modifiers.is_empty()
        && passive.terms.is_empty()
        && passive.natural_stages.is_empty()
        && passive.triggers.events != EventSet::default();
    let is_idle = !fires && only_listens && !weight.worth.score.significant;
    weight.battles >= ENOUGH_FOR_DEAD && (!weight.matters || is_idle)
}
