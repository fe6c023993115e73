//! Picks the few situations that tell most about an action: first those that are beyond chance, and of them, the ones
//! that do not repeat a stronger one.

use std::collections::BTreeMap;

use super::situation::Situation;
use super::sums::HabitSums;
use super::watching::{Action, Counter};
use crate::statistics::{Count, holm};

/// A situation that came up in fewer pairs of battles is not tried.
const MIN_SAMPLES: i64 = 10;
/// A smaller change of a rate is not worth a designer's time.
const MIN_GAP: f64 = 0.05;
/// For an action, of those that raise its rate, and likewise of those that lower it.
const MAX_CANDIDATES: usize = Pattern::BITS as usize / 2;
const MAX_KEPT: usize = 3;
/// What a situation must keep of its gap among decisions that are alike in the stronger situations, and by how many
/// standard errors that must show.
const OWN_SHARE: f64 = 0.5;
const OWN_ERRORS: f64 = 3.0;

/// A bit for each of an action's candidates that holds.
type Pattern = u32;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub situation: Situation,
    pub inside: Count,
    pub outside: Count,
}

impl Candidate {
    pub fn gap(&self) -> f64 {
        self.inside.rate() - self.outside.rate()
    }

    /// The variance of the choice that it accounts for, which grows with its gap and with how evenly it splits the
    /// decisions.
    pub fn strength(&self) -> f64 {
        let share = self.inside.chances as f64 / (self.inside.chances + self.outside.chances) as f64;
        share * (1.0 - share) * self.gap() * self.gap()
    }
}

/// By action, from the strongest.
pub(super) type Candidates = BTreeMap<Action, Vec<Candidate>>;

/// Those that are beyond chance, allowing for all that are tried for any action.
pub(super) fn candidates(sums: &HabitSums) -> Candidates {
    let (mut tried, mut p_values) = (Vec::new(), Vec::new());
    for (&action, sums) in &sums.0 {
        let all = sums.all.total();
        for (&situation, part) in sums.within.iter().filter(|_| 0 < all.taken && all.taken < all.chances) {
            let inside = part.own().total();
            if part.own().samples() >= MIN_SAMPLES && inside.chances < all.chances {
                tried.push((action, Candidate { situation, inside, outside: all.less(inside) }));
                p_values.push(part.p_value(&sums.all));
            }
        }
    }
    let mut found = Candidates::new();
    for ((action, candidate), is_significant) in tried.into_iter().zip(holm(&p_values)) {
        if is_significant && candidate.gap().abs() >= MIN_GAP {
            found.entry(action).or_default().push(candidate);
        }
    }
    for list in found.values_mut() {
        // A situation and its opposite are as strong, but for rounding.
        list.sort_by_key(|candidate| std::cmp::Reverse((candidate.strength() * 1e12).round() as u64));
        let mut counts = [0; 2];
        list.retain(|candidate| {
            let count = &mut counts[usize::from(candidate.gap() > 0.0)];
            *count += 1;
            *count <= MAX_CANDIDATES
        });
    }
    found
}

/// How often each action was chosen under each combination of its candidates.
#[derive(Default)]
pub(super) struct Overlaps(BTreeMap<Action, BTreeMap<Pattern, Count>>);

pub(super) struct Overlapping<'a> {
    pub candidates: &'a Candidates,
    pub overlaps: Overlaps,
}

impl Counter for Overlapping<'_> {
    fn count(&mut self, action: Action, is_chosen: bool, situations: &[Situation]) {
        let Some(candidates) = self.candidates.get(&action) else { return };
        let holding = candidates.iter().enumerate().filter(|(_, own)| situations.contains(&own.situation));
        let pattern = holding.fold(0, |pattern, (at, _)| pattern | 1 << at);
        self.overlaps.0.entry(action).or_default().entry(pattern).or_default().record(is_chosen);
    }
}

impl Overlaps {
    pub fn add(&mut self, other: Self) {
        for (action, patterns) in other.0 {
            let own = self.0.entry(action).or_default();
            patterns.into_iter().for_each(|(pattern, count)| own.entry(pattern).or_default().add(count));
        }
    }

    /// The strongest of an action's candidates, and each that says something which the stronger ones do not.
    pub fn unrepeated(&self, action: Action, candidates: &[Candidate]) -> Vec<Candidate> {
        let (mut kept, mut stronger): (Vec<Candidate>, Pattern) = (Vec::new(), 0);
        for (at, candidate) in candidates.iter().enumerate() {
            let alike = kept.iter().filter(|other| (other.gap() > 0.0) == (candidate.gap() > 0.0)).count();
            let adds = |patterns| has_own_gap(patterns, 1 << at, stronger, candidate.gap());
            if at == 0 || (alike < MAX_KEPT && self.0.get(&action).is_some_and(adds)) {
                kept.push(*candidate);
                stronger |= 1 << at;
            }
        }
        kept
    }
}

/// Compares the decisions in and out of a situation only where they agree on the stronger ones, and pools those
/// comparisons as Cochran, Mantel and Haenszel do.
fn has_own_gap(patterns: &BTreeMap<Pattern, Count>, own: Pattern, stronger: Pattern, gap: f64) -> bool {
    let mut groups = BTreeMap::<Pattern, [Count; 2]>::new();
    for (pattern, &count) in patterns {
        let [all, inside] = groups.entry(pattern & stronger).or_default();
        all.add(count);
        if pattern & own != 0 {
            inside.add(count);
        }
    }
    let (mut excess, mut weight, mut variance) = (0.0, 0.0, 0.0);
    for [all, inside] in groups.into_values() {
        let evenness = inside.chances as f64 * all.less(inside).chances as f64 / all.chances as f64;
        excess += gap.signum() * (inside.taken as f64 - all.rate() * inside.chances as f64);
        weight += evenness;
        variance += evenness * all.rate() * (1.0 - all.rate());
    }
    variance > 0.0 && excess >= (OWN_SHARE * gap.abs() * weight).max(OWN_ERRORS * variance.sqrt())
}
