//! Chooses the trials of a diff, has them fought, and judges them together.

use std::borrow::Cow;
use std::collections::HashSet;

use tiltyard_compile::edit::{Edit, changes};
use tiltyard_game::vocabulary::Kind;
use tiltyard_player::{Ai, Level};

use super::fight::{Fought, fight, fight_on};
use super::meaning::Meaning;
use super::subjects::{Subject, Subjects};
use super::trial::{Trial, Trials, unrepeated};
use super::unmeasured::losses;
use super::versions::{NEW, OLD, Versions};
use super::{Changed, Comparison, Diff, Gate, Reason, Renamed, Unmeasured, in_play};
use crate::metagame::{Solution, shifts};
use crate::shards::ShardSums;
use crate::statistics::{Differences, Figures, Measure, Shifts, Totals};
use crate::{Budget, Conditions, DEFAULT_COUNT, Error, Matchup, MatchupSpec, NamedMatchup, Runner, Version};

/// The usual count: the battles that all the trials share, and the fewest and the most of each.
const USUAL_OF_MATCHUPS: [u64; 3] = [60_000, 1000, DEFAULT_COUNT];
/// The same for the trials that are made to contain a change.
const USUAL_OF_CHANGES: [u64; 3] = [20_000, 400, 4000];
/// The most trials that the changes of one version may call for.
pub(crate) const MAX_TRIALS: usize = 100_000;
/// Variants are compiled together, to share the old version's battles, while their files come to no more than this.
const BYTES_AT_ONCE: usize = 512 << 10;

pub struct DiffPlan<'a> {
    pub old: &'a Version,
    pub new: &'a Version,
    /// The edits of `new` that make each version to compare, of which there is at least one. One alone has no name.
    pub variants: &'a [(Option<String>, Vec<Edit>)],
    /// The study's conditions.
    pub spec: &'a MatchupSpec,
    /// With none, it chooses its own.
    pub matchups: &'a [NamedMatchup],
    pub gates: &'a [Gate],
    /// Whether the gates let a change pass that no battle measured, so that `matchups` alone decide.
    pub allows_unmeasured: bool,
}

/// How many battles each trial gets.
#[derive(Clone, Copy)]
struct Size {
    /// `None` for the usual.
    count: Option<u64>,
    is_pilot: bool,
}

impl Size {
    fn each(self, [total, fewest, most]: [u64; 3], trials: usize) -> u64 {
        self.count.unwrap_or((total / trials.max(1) as u64).clamp(fewest, most).next_multiple_of(2))
    }
}

/// All that a diff has found, before its comparisons are judged together.
#[derive(Default)]
struct Findings {
    conditions: Option<Conditions>,
    changes: Vec<Changed>,
    renamed: Vec<Renamed>,
    unmeasured: Vec<Unmeasured>,
    /// Each without its differences, which are those of the shifts at its place.
    comparisons: Vec<Comparison>,
    /// `None` where the two versions are known to fight alike.
    shifts: Vec<Option<Shifts>>,
}

/// A change that no trial measures, and why.
type Gap = (String, Reason);

impl DiffPlan<'_> {
    /// Adds the shift from the old version's metagame to each new one's.
    pub fn with_metagames(&self, runner: &Runner, diff: Diff, budget: Budget) -> Result<Diff, Error> {
        let spec = MatchupSpec { one_way: false, ..self.spec.clone() };
        let (old, mut all) = (Matchup::without_teams(self.old, &spec)?, Vec::new());
        let before = Solution::of(runner, &old, budget)?;
        for (variant, edits) in self.variants {
            let version = self.new.edited(edits)?;
            let new = Matchup::without_teams(&version, &spec)?;
            let renamed = || {
                diff.renamed
                    .iter()
                    .filter(|renamed| renamed.kind == Kind::Species && renamed.variant == *variant)
            };
            let new_id = |id: &str| {
                renamed().find(|renamed| renamed.old == id).map_or(id, |renamed| &renamed.new).into()
            };
            all.extend(shifts(
                [(&old, &before), (&new, &Solution::of(runner, &new, budget)?)],
                variant,
                new_id,
            ));
        }
        Ok(Diff { metagame: Some(all), ..diff })
    }

    pub fn run(&self, runner: &Runner, budget: Budget) -> Result<Diff, Error> {
        let old = Meaning::of(self.old, self.old.game()?);
        let pilot = |_, count, measure| {
            let pilot = self.find(runner, &old, Size { count: Some(count), is_pilot: true })?;
            Ok(pilot.shifts.iter().flatten().map(|shifts| shifts.estimate(measure)).collect())
        };
        let count = if let Budget::Usual = budget {
            None
        } else {
            Some(budget.count(0, 1, self.spec.seed, pilot)?)
        };
        let Findings { conditions, changes, renamed, unmeasured, mut comparisons, shifts } =
            self.find(runner, &old, Size { count, is_pilot: false })?;
        for (row, differences) in comparisons.iter_mut().zip(Differences::family(&shifts)) {
            let is_over = self.gates.iter().any(|gate| gate.stops(&differences, row.directions));
            let is_open = |gate: &Gate| !gate.is_settled(differences.get(gate.measure).delta, row.directions);
            row.undecided = !is_over && !self.allows_unmeasured && self.gates.iter().any(is_open);
            (row.differences, row.fails) = (differences, is_over || row.undecided);
            // A mirror's score has no direction, as it moves only by luck.
            row.differences.score.significant &=
                row.beside.is_some() || row.directions[Measure::Score as usize].is_some();
        }
        let passed =
            !comparisons.iter().any(|row| row.fails) && !unmeasured.iter().any(|change| change.fails);
        let (additions, matchups) = comparisons.into_iter().partition(|row| row.beside.is_some());
        let conditions = match conditions {
            Some(conditions) => conditions,
            None => Matchup::without_teams(self.old, self.spec)?.shared_conditions(),
        };
        Ok(Diff {
            conditions,
            changes,
            matchups,
            additions,
            renamed,
            unmeasured,
            metagame: None,
            gates: self.gates.into(),
            passed,
        })
    }

    fn find(&self, runner: &Runner, old: &Meaning, size: Size) -> Result<Findings, Error> {
        let bytes: usize = self.new.input.files.iter().map(|(_, content)| content.text().len()).sum();
        let (mut batches, mut findings) =
            (self.variants.chunks((BYTES_AT_ONCE / bytes.max(1)).max(1)), Findings::default());
        runner.repeating(batches.len(), || {
            batches.try_for_each(|batch| self.find_in(runner, old, batch, size, &mut findings))
        })?;
        Ok(findings)
    }

    fn find_in(
        &self,
        runner: &Runner,
        old: &Meaning,
        batch: &[(Option<String>, Vec<Edit>)],
        size: Size,
        findings: &mut Findings,
    ) -> Result<(), Error> {
        let new = runner.map(batch, |(_, edits)| {
            let version =
                if edits.is_empty() { Cow::Borrowed(self.new) } else { Cow::Owned(self.new.edited(edits)?) };
            Ok((Meaning::of(&version, version.game()?), version))
        })?;
        let versions =
            new.iter().map(|(meaning, version)| Versions::new([self.old, version], [old, meaning]));
        let versions = versions.collect::<Result<Vec<_>, _>>()?;
        let makers = versions
            .iter()
            .map(|versions| Trials::new(versions, self.spec))
            .collect::<Result<Vec<_>, _>>()?;
        let given = makers.iter().map(|maker| match self.matchups {
            [] => maker.usual(),
            asked => asked.iter().map(|named| maker.asked(named)).collect(),
        });
        let given = given.collect::<Result<Vec<_>, _>>()?;
        findings.conditions.get_or_insert_with(|| {
            let first = given[0][0].arms[OLD].matchup();
            self.matchups
                .first()
                .map_or_else(|| first.shared_conditions(), |named| named.shared_conditions(&first))
        });
        let count = size.each(USUAL_OF_MATCHUPS, given.iter().map(Vec::len).max().unwrap_or(1));
        let fought = fight(runner, &given, count, size.is_pilot)?;

        for ((((variant, _), maker), mut trials), mut fought) in
            batch.iter().zip(&makers).zip(given).zip(fought)
        {
            let (versions, subjects) = (maker.versions, Subjects::of(maker, self.matchups));
            let (made, mut unmeasured) = self.trials_of_changes(runner, maker, &subjects, &trials, count)?;
            let made = [made];
            fought.extend(
                fight(runner, &made, size.each(USUAL_OF_CHANGES, made[0].len()), size.is_pilot)?.concat(),
            );
            trials.extend(made.into_iter().flatten());
            let is_blind = |gate| !trials.iter().any(|trial| trial.speaks_to(gate));
            if unmeasured.is_empty() && self.gates.iter().any(is_blind) {
                let edited = subjects.changed.iter().filter(|subject| !subject.is_only_renamed);
                unmeasured.extend(edited.map(|subject| (subject.title.clone(), Reason::OnlyMirrors)));
            }
            // A shard has only a part of the battles, so it is for the merge to fight on.
            if !size.is_pilot && !matches!(runner.shards, Some(ShardSums::Writing { .. })) {
                fight_on(runner, &trials, &mut fought, self.gates, !subjects.is_empty())?;
            }
            for (trial, Fought { totals, shifts }) in trials.into_iter().zip(fought) {
                let shifts = Some(shifts).filter(|shifts| shifts.any || !subjects.is_empty());
                findings.comparisons.push(comparison(variant, trial, totals));
                findings.shifts.push(shifts);
            }
            unmeasured.splice(0..0, losses(versions));
            findings.unmeasured.extend(unmeasured.into_iter().map(|(subject, reason)| {
                let fails = !self.gates.is_empty() && reason.fails(self.allows_unmeasured);
                Unmeasured { variant: variant.clone(), subject, reason, fails }
            }));
            let changes = changes(&self.old.input, &versions.both[NEW].input);
            findings
                .changes
                .extend(changes.into_iter().map(|change| Changed { variant: variant.clone(), change }));
            findings.renamed.extend(versions.renamed().map(|(kind, [old, new])| Renamed {
                variant: variant.clone(),
                kind,
                old: old.into(),
                new: new.into(),
            }));
        }
        Ok(())
    }

    /// The trials that the changes call for besides those `given`, which have `count` battles, and the changes that
    /// have none. Match-ups that were asked for are added to only under a gate, and only for what they do not contain.
    fn trials_of_changes<'v>(
        &self,
        runner: &Runner,
        maker: &Trials<'v>,
        subjects: &Subjects,
        given: &[Trial],
        count: u64,
    ) -> Result<(Vec<Trial<'v>>, Vec<Gap>), Error> {
        let (versions, mut open) = (maker.versions, Vec::from_iter(&subjects.changed));
        let mut unmeasured: Vec<_> =
            subjects.unused.iter().map(|title| (title.clone(), Reason::Unused)).collect();
        let titles = |open: &[&Subject], reason| {
            let edited = open.iter().filter(|subject| !subject.is_only_renamed);
            edited.map(|subject| (subject.title.clone(), reason)).collect::<Vec<_>>()
        };
        runner.begin("looking for the changes", 8 * open.len() as u64);
        if !self.matchups.is_empty() {
            let telling: Vec<_> =
                given.iter().filter(|trial| self.gates.iter().all(|gate| trial.speaks_to(gate))).collect();
            open = in_play::missing(runner, versions, &telling, open, count)?;
            if self.gates.is_empty() || self.allows_unmeasured {
                unmeasured.extend(titles(&open, Reason::NotReached));
                unmeasured.extend(
                    subjects.added.iter().map(|&entry| (versions.title(NEW, entry), Reason::NotReached)),
                );
                return Ok((Vec::new(), unmeasured));
            }
        }
        let (mut made, mut taken): (_, HashSet<_>) =
            (Vec::new(), given.iter().map(|trial| trial.name.clone()).collect());
        for subject in open {
            let mut trials = maker.of(subject)?;
            let is_missing = |trials: &[Trial]| {
                let missing =
                    in_play::missing(runner, versions, &Vec::from_iter(trials), vec![subject], u64::MAX);
                missing.map(|missing| !missing.is_empty())
            };
            // An AI that never chooses a move says nothing of it, and `easy` tries them all.
            if !subject.is_only_renamed && is_missing(&trials)? {
                let easy: Vec<_> =
                    trials.iter().filter(|_| self.spec.ai != [Level::Easy; 2]).map(played_by_easy).collect();
                if is_missing(&easy)? {
                    unmeasured.extend(titles(&[subject], Reason::NeverInPlay));
                } else {
                    trials.extend(easy);
                }
            }
            made.extend(unrepeated(trials, &mut taken));
            if made.len() > MAX_TRIALS {
                return Err(Error::TooManyChanges);
            }
        }
        let (judged, alone): (Vec<_>, Vec<_>) =
            subjects.added.iter().copied().partition(|&entry| maker.has_peers(entry));
        unmeasured.extend(alone.into_iter().map(|entry| (versions.title(NEW, entry), Reason::NoPeers)));
        made.extend(maker.of_additions(runner, &judged, self.gates)?);
        Ok((made, unmeasured))
    }
}

fn played_by_easy<'v>(trial: &Trial<'v>) -> Trial<'v> {
    let mut easy = Trial { name: format!("{}, played by easy", trial.name), ..trial.clone() };
    easy.arms.iter_mut().for_each(|arm| arm.base.ai = Ai::both(Level::Easy));
    easy
}

fn comparison(variant: &Option<String>, trial: Trial, totals: [Totals; 2]) -> Comparison {
    let matchup = trial.arms[NEW].matchup();
    let teams: Option<Vec<_>> = matchup.teams.iter().map(|team| team.spec.clone()).collect();
    let (seed, [old, new]) = (matchup.seed, totals.map(|totals| Figures::of(&[totals])));
    Comparison {
        variant: variant.clone(),
        matchup: trial.name,
        teams: teams.unwrap_or_default(),
        seed,
        differences: Differences::NONE,
        old,
        new,
        fails: false,
        undecided: false,
        subject: trial.subject,
        beside: trial.beside,
        directions: trial.directions,
    }
}
