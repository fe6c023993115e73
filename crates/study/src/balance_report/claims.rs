//! What a balance report shows, and whether it still shows it under another AI.

use serde::Serialize;
use tiltyard_game::ir::EventSet;
use tiltyard_player::{Ai, Level};

use super::{BalanceReport, Remedy, Sizes, monsters};
use crate::matrix::{Cycle, Entries, Entry, Matrix};
use crate::metagame::{LAST_TIER, Metagame, Solution, Usage};
use crate::statistics::{Estimate, MANY_STALLS};
use crate::teams::{NamedTeam, TeamSource};
use crate::weigh::{LoadoutPart, WeighPlan, Weighing, Weight};
use crate::{Budget, Conditions, Error, Matchup, Runner, Summary};

/// A score this far from one half is worth a designer's time.
const LOPSIDED: f64 = 0.05;
const FIRST_SIDE: f64 = 0.02;
/// An entry is overpowered if it is surely worth this much, and this many times the usual entry of
/// its kind, or of any kind if its own has few.
const OVERPOWERED: (f64, f64) = (0.08, 2.5);
/// The battles that must all end the same without an entry before it is called dead.
const ENOUGH_FOR_DEAD: u64 = 100;
/// An overpowered entry is on at least this share of some played species' loadouts.
const POPULAR: f64 = 0.5;
/// The most findings of one sort.
pub(super) const MAX_OF_A_SORT: usize = 3;

#[derive(Debug)]
pub struct Finding {
    pub claim: Claim,
    pub checks: Vec<Check>,
}

#[derive(Debug)]
pub enum Claim {
    /// A species that is strong or weak, by its place in the metagame's usage.
    Monster {
        place: usize,
        cause: Option<Box<Cause>>,
        remedy: Option<Remedy>,
    },
    /// A saved team that is far above or below one half, by its place in their ranking.
    Team {
        place: usize,
        cause: Option<Box<Cause>>,
    },
    /// `of` is a place among the report's matrices.
    Cycle {
        of: usize,
        cycle: Cycle,
    },
    Overpowered(Weight),
    Dead(Weight),
    /// In the battles of that place among the report's summaries.
    Stall(usize),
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
    /// What was changed: `ai`.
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
pub(super) fn judge(figure: Estimate, threshold: f64, sign: f64) -> (Verdict, f64) {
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
pub(super) fn other_ai(base: &Matchup) -> Level {
    if base.ai[0] == Level::Normal { Level::Easy } else { Level::Normal }
}

/// `base` is of a version whose team `meta` is the solution, and `teams` are the entries of the report's ranking of teams.
pub(super) fn findings(
    runner: &Runner,
    base: &Matchup,
    report: &BalanceReport,
    solution: &Solution,
    teams: Option<Entries>,
    sizes: Sizes,
) -> Result<Vec<Finding>, Error> {
    let level = other_ai(base);
    let otherwise = Matchup { ai: Ai::both(level), ..base.clone() };
    let by_ai = |(verdict, figure)| Check { option: "ai", value: level.word(), verdict, figure };
    let mut findings = monsters::findings(runner, base, solution, &report.metagame)?;
    for cycle in report.monsters.iter().flat_map(Matrix::distinct_cycles) {
        findings.push(Finding { claim: Claim::Cycle { of: 0, cycle: cycle.clone() }, checks: Vec::new() });
    }
    if let Some((matrix, entries)) = report.teams.as_ref().zip(teams) {
        findings.extend(of_teams(
            runner,
            [base, &otherwise],
            (usize::from(report.monsters.is_some()), matrix),
            entries,
            sizes,
        )?);
    }

    let weights = &report.weighing.weights;
    let overpowered = weights
        .iter()
        .filter(|weight| is_overpowered(weight, weights) && is_popular(weight, &report.metagame))
        .take(MAX_OF_A_SORT);
    let dead = weights.iter().filter(|weight| is_dead(weight, report, base));
    let flagged: Vec<_> = overpowered.chain(dead).collect();
    if !flagged.is_empty() {
        let parts: Vec<_> = flagged.iter().map(|weight| weight.part).collect();
        let again = WeighPlan { only: Some(&parts), ..WeighPlan::ENTRIES }.weigh(
            runner,
            &otherwise,
            sizes.weighing,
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
        runner.summary(&otherwise.between(a?, b?), sizes.overview / 4)
    };
    let (overview, mut of_battles) = (&report.overview, Vec::new());
    let stalling = report.summaries().enumerate().filter(|(_, summary)| summary.stalls.is_some());
    // Stalls in the metagame say nothing new where random teams have them.
    of_battles.extend(
        stalling
            .filter(|&(at, _)| at != 1 || overview.stalls.is_none())
            .map(|(at, summary)| (Claim::Stall(at), summary)),
    );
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
        Claim::Monster { .. } => 0,
        Claim::Overpowered(_) => 1,
        Claim::Stall(_) | Claim::MostlyDraws => 2,
        Claim::Team { .. } | Claim::FirstSide => 3,
        Claim::Dead(_) => 4,
        Claim::Cycle { .. } => 5,
    });
    Ok(findings)
}

fn of_teams(
    runner: &Runner,
    [base, otherwise]: [&Matchup; 2],
    (of, matrix): (usize, &Matrix),
    entries: Entries,
    sizes: Sizes,
) -> Result<Vec<Finding>, Error> {
    let gap = |place: usize| matrix.ranking[place].figures.score.value - 0.5;
    let lopsided = (0..matrix.ranking.len())
        .filter(|&place| matrix.ranking[place].significant && gap(place).abs() >= LOPSIDED);
    let mut claims = Vec::new();
    for place in lopsided.clone().filter(|&place| gap(place) > 0.0).take(MAX_OF_A_SORT) {
        claims.push(Claim::Team {
            place,
            cause: cause(runner, base, &entries, &matrix.ranking[place].entry, sizes.cause)?.map(Box::new),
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
    claims.extend(weak.map(|place| Claim::Team { place, cause: None }));
    claims
        .extend(matrix.distinct_cycles().into_iter().map(|cycle| Claim::Cycle { of, cycle: cycle.clone() }));
    if claims.is_empty() {
        return Ok(Vec::new());
    }

    let other = Matrix::fight(runner, otherwise, entries, Budget::Usual, sizes.recheck)?;
    let place_of = |id: &str| other.place_of(id).unwrap_or(0);
    let findings = claims.into_iter().map(|claim| {
        let check = match &claim {
            &Claim::Team { place, .. } => {
                let score = other.ranking[place_of(&matrix.ranking[place].entry.id)].figures.score;
                Some(judge(score, 0.5 + (LOPSIDED / 2.0).copysign(gap(place)), gap(place).signum()))
            }
            Claim::Cycle { cycle: Cycle { entries, .. }, .. }
                if entries.iter().all(|id| place_of(id) < other.tabled) =>
            {
                let links = entries.iter().zip(entries.iter().cycle().skip(1));
                let scores = links.map(|(one, next)| other.cell(place_of(one), place_of(next)).figures.score);
                scores
                    .min_by(|one, other| one.value.total_cmp(&other.value))
                    .map(|score| judge(score, 0.5, 1.0))
            }
            _ => None,
        };
        let checks = check.map(|(verdict, figure)| Check {
            option: "ai",
            value: other_ai(base).word(),
            verdict,
            figure,
        });
        Finding { claim, checks: checks.into_iter().collect() }
    });
    Ok(findings.collect())
}

fn cause(
    runner: &Runner,
    base: &Matchup,
    entries: &Entries,
    strong: &Entry,
    count: u64,
) -> Result<Option<Cause>, Error> {
    let rest: Vec<_> = entries
        .list
        .iter()
        .filter(|entry| entry.id != strong.id)
        .map(|entry| entry.named_team().source)
        .collect();
    let matchup = base.between(strong.named_team(), TeamSource::OneOf(&rest).unnamed());
    Ok(Cause::greatest(WeighPlan::ENTRIES.weigh(runner, &matchup, count)?, &matchup))
}

impl Cause {
    pub(super) fn greatest(weighing: Weighing, matchup: &Matchup) -> Option<Self> {
        let battles = weighing.figures.battles;
        let causes =
            weighing.weights.into_iter().filter(|weight| weight.worth.score.significant).map(|weight| Self {
                points: weight.worth.score.delta.value * weight.battles as f64 / battles as f64,
                weight,
                conditions: matchup.conditions_if_named(),
                battles,
            });
        causes.filter(|cause| cause.points > 0.0).max_by(|one, other| one.points.total_cmp(&other.points))
    }
}

/// What is worth much to a random team is no fault if skilled players pass it by.
fn is_popular(weight: &Weight, metagame: &Metagame) -> bool {
    let mut played = metagame.usage.iter().filter(|usage| usage.tier != LAST_TIER);
    played.any(|Usage { profile, .. }| {
        let shares = match weight.part {
            LoadoutPart::Move(_) => &profile.moves,
            LoadoutPart::Ability(_) => &profile.abilities,
            LoadoutPart::Item(_) | LoadoutPart::Stat(_) => &profile.items,
        };
        shares.iter().any(|share| share.entry.id == weight.id && share.share >= POPULAR)
    })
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
    let serves_metagame =
        own.is_some_and(|own| report.ran_in_metagame.iter().any(|path| path.starts_with(&own)) && !fires);
    weight.battles >= ENOUGH_FOR_DEAD && !serves_metagame && (!weight.matters || is_idle)
}
