//! Repairs a whole cast: searches for a patch, and confirms it in a metagame that is learned afresh.

use serde::Serialize;

use super::parameter::{Parameter, edits_at};
use super::repair::{Repair, miss, needs, scores};
use super::{Confirmed, TunePlan, Tuned, Tuning, TuningStatus};
use crate::metagame::{LOSING_MARGIN, Solution, Verdict, named_species};
use crate::statistics::Measure;
use crate::{Budget, Error, Matchup, MatchupSpec, Runner, Version, own_seed};

/// The most patches that are confirmed.
const MOST_ATTEMPTS: usize = 3;

/// A species that is still strong or weak.
#[derive(Debug, Serialize)]
pub struct Unmended {
    pub id: String,
    pub name: String,
    pub verdict: Verdict,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// No value that may change helps it.
    NoValue,
    /// Those that do are at the ends of their ranges.
    AtLimit,
    /// They could go further, but the search ran out of steps, or other dice disagree with it.
    Unsettled,
}

/// A patch, and the metagame that was learned afresh for it.
struct Attempt {
    point: Vec<usize>,
    /// How many species are still strong or weak.
    left: usize,
    miss: f64,
    version: Version,
    solution: Solution,
}

impl TunePlan<'_> {
    pub(super) fn repair_cast(
        &self,
        runner: &Runner,
        version: &Version,
        parameters: &[Parameter],
        budget: Budget,
    ) -> Result<Tuning, Error> {
        let mut repair = Repair::new(runner, version, parameters, &self.spec, budget);
        let mut point = Vec::from_iter(parameters.iter().map(Parameter::start));
        let spec = MatchupSpec { seed: own_seed(self.spec.seed, "confirmation"), ..self.spec.clone() };
        let before = Solution::of(runner, &Matchup::without_teams(version, &spec)?, budget)?;
        let (mut basis, mut attempts) = (version.clone(), Vec::<Attempt>::new());
        for _ in 0..MOST_ATTEMPTS {
            point = repair.search(&basis, point)?;
            if attempts.is_empty() {
                point = repair.trimmed(point, &before)?;
            }
            // An adapted player keeps its old plans, so the patch is held to one that learns the game from nothing.
            basis = Version::new(version.edited(&edits_at(parameters, &point))?.input, &[])?;
            let after = Solution::of(runner, &Matchup::without_teams(&basis, &spec)?, budget)?;
            let is_repeat = attempts.iter().any(|earlier| earlier.point == point);
            let left = after.verdicts().into_iter().flatten().count();
            attempts.push(Attempt {
                point: point.clone(),
                left,
                miss: miss(&needs(&after)),
                version: basis.clone(),
                solution: after,
            });
            if left == 0 || is_repeat {
                break;
            }
        }
        attempts.sort_by(|one, other| one.left.cmp(&other.left).then(one.miss.total_cmp(&other.miss)));
        let Attempt { point, version: tuned, solution: after, .. } = attempts.swap_remove(0);
        let (changes, new) = (edits_at(parameters, &point), Matchup::without_teams(&tuned, &spec)?);
        let unmended = repair.unmended(&new, &after, &point);
        let status = match &unmended[..] {
            [] => TuningStatus::Reached,
            all if all.iter().all(|species| species.reason == Reason::Unsettled) => TuningStatus::Unconfirmed,
            _ => TuningStatus::OutOfReach,
        };
        let values = parameters
            .iter()
            .zip(&point)
            .enumerate()
            .map(|(at, (parameter, &place))| Tuned::new(parameter, place, repair.matters(at)))
            .collect();
        Ok(Tuning {
            conditions: Matchup::without_teams(version, &self.spec)?.shared_conditions(),
            status,
            targets: Vec::new(),
            tolerance: LOSING_MARGIN / Measure::Score.unit(),
            values,
            edits: changes.iter().map(ToString::to_string).collect(),
            confirmation_seed: spec.seed,
            figures: confirmed(&new, [&before, &after]),
            worst_pairing: None,
            unmended: Some(unmended),
            trials: repair.trials,
            changes,
        })
    }
}

/// For each species that was or is strong or weak, the figure that says so.
fn confirmed(base: &Matchup, [old, new]: [&Solution; 2]) -> Vec<Confirmed> {
    let ([before, after], [were, are]) = ([old, new].map(scores), [old, new].map(Solution::verdicts));
    let rows = new.ranking().into_iter().filter(|_| were.len() == are.len()).filter_map(|species| {
        let (verdict, id) = (
            are[species].or(were[species])?,
            named_species(base.game, base.game.allowed.species[species]).id,
        );
        // Teams without a species are measured only while it is common.
        let without = before[species].1.zip(after[species].1).filter(|_| verdict == Verdict::Strong);
        let ((before, after), standing) =
            (without.unwrap_or((before[species].0, after[species].0)), &new.standings[species]);
        Some(Confirmed {
            subject: format!(
                "teams {} {id} against the metagame",
                if without.is_some() { "without" } else { "with" }
            ),
            measure: Measure::Score,
            battles: standing.without.filter(|_| without.is_some()).unwrap_or(standing.with).sum.battles
                as u64,
            before,
            after,
            met: are[species].is_none(),
            met_before: were[species].is_none(),
            mostly_draws: false,
        })
    });
    rows.collect()
}
