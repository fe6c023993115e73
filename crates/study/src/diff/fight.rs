//! Fights trials: first for their count, and then for as long as a gate cannot decide them.

use std::collections::HashMap;

use super::Gate;
use super::trial::Trial;
use super::versions::{NEW, OLD};
use crate::statistics::{Shifts, Totals};
use crate::{Error, Runner};

/// A trial that a gate cannot decide goes on to at most this many times its battles, and this many in all.
const MAX_GROWTH: u64 = 256;
const MAX_GROWN: u64 = 128_000;

/// The sums of a trial's battles.
#[derive(Clone, Copy)]
pub(super) struct Fought {
    pub totals: [Totals; 2],
    pub shifts: Shifts,
}

/// Fights each variant's trials. Those of one name that a command can ask for share the old version's battles.
pub(super) fn fight(
    runner: &Runner,
    trials: &[Vec<Trial>],
    count: u64,
    is_pilot: bool,
) -> Result<Vec<Vec<Fought>>, Error> {
    let (mut groups, mut places) = (Vec::<Vec<_>>::new(), HashMap::new());
    for (variant, own) in trials.iter().enumerate() {
        for (at, trial) in own.iter().enumerate() {
            let teams = trial.arms[OLD].matchup().teams.map(|team| team.spec.map(|spec| spec.to_string()));
            let is_named = trial.subject.is_none() && teams.iter().all(Option::is_some);
            let place = if is_named {
                *places.entry((&trial.name, teams)).or_insert(groups.len())
            } else {
                groups.len()
            };
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            groups[place].push((variant, at));
        }
    }
    if !groups.is_empty() {
        runner.begin("comparing", count.saturating_mul(groups.len() as u64));
    }
    let sums = runner.map(&groups, |group| {
        let arm = |&(variant, at): &(usize, usize), version: usize| {
            let matchup = trials[variant][at].arms[version].matchup();
            if is_pilot { matchup.reseeded("pilot") } else { matchup }
        };
        let arms: Vec<_> =
            std::iter::once(arm(&group[0], OLD)).chain(group.iter().map(|place| arm(place, NEW))).collect();
        runner.side_by_side(&arms, 0..count)
    })?;
    let blank = Fought { totals: Default::default(), shifts: Shifts::default() };
    let mut fought: Vec<_> = trials.iter().map(|own| vec![blank; own.len()]).collect();
    for (group, sums) in groups.into_iter().zip(sums) {
        for ((variant, at), &(totals, shifts)) in group.into_iter().zip(&sums[1..]) {
            fought[variant][at] = Fought { totals: [sums[0].0, totals], shifts };
        }
    }
    Ok(fought)
}

/// Doubles the battles of each trial that a gate cannot decide, until it can or they reach their limit.
pub(super) fn fight_on(
    runner: &Runner,
    trials: &[Trial],
    fought: &mut [Fought],
    gates: &[Gate],
    has_changes: bool,
) -> Result<(), Error> {
    let limits: Vec<_> =
        fought.iter().map(|sums| sums.shifts.battles.saturating_mul(MAX_GROWTH).min(MAX_GROWN)).collect();
    loop {
        let is_open = |&at: &usize| {
            let shifts = &fought[at].shifts;
            (shifts.any || has_changes)
                && shifts.battles < limits[at]
                && gates
                    .iter()
                    .any(|gate| !gate.is_settled(shifts.estimate(gate.measure), trials[at].directions))
        };
        let more = |at: usize| fought[at].shifts.battles..(2 * fought[at].shifts.battles).min(limits[at]);
        let open: Vec<_> = (0..trials.len()).filter(is_open).map(|at| (at, more(at))).collect();
        if open.is_empty() {
            return Ok(());
        }
        runner.begin("deciding", open.iter().map(|(_, battles)| battles.end - battles.start).sum());
        let sums = runner.map(&open, |(at, battles)| {
            runner.side_by_side(&trials[*at].arms.each_ref().map(|arm| arm.matchup()), battles.clone())
        })?;
        for ((at, _), sums) in open.into_iter().zip(sums) {
            [OLD, NEW].into_iter().for_each(|version| fought[at].totals[version].add(&sums[version].0));
            fought[at].shifts.add(&sums[NEW].1);
        }
    }
}
