//! What edits did to each match-up, on the same dice.

use serde::Serialize;
use tiltyard_compile::edit::Change;

use crate::statistics::{Differences, Figures, Measure};
use crate::teams::TeamSpec;
use crate::{Budget, Conditions, DEFAULT_COUNT, Error, Matchup, MatchupSpec, NamedMatchup, Runner, Version};

/// The most battles that the usual count comes to, over all the match-ups.
const USUAL_TOTAL: u64 = 60_000;

#[derive(Debug, Serialize)]
pub struct Diff {
    pub conditions: Conditions,
    pub changes: Vec<Changed>,
    pub matchups: Vec<Comparison>,
}

#[derive(Debug, Serialize)]
pub struct Changed {
    pub variant: Option<String>,
    #[serde(flatten)]
    pub change: Change,
}

#[derive(Debug, Serialize)]
pub struct Comparison {
    pub variant: Option<String>,
    pub matchup: String,
    #[serde(serialize_with = "TeamSpec::serialize_texts")]
    pub teams: [TeamSpec; 2],
    pub seed: i64,
    /// The new less the old.
    #[serde(flatten)]
    pub differences: Differences,
    pub old: Figures,
    pub new: Figures,
    /// Set by a [`Gate`] that it fails.
    pub fails: bool,
}

/// The largest change that passes: `5` points of score, `draws=2` points, or `turns=10`.
#[derive(Clone, Copy, Debug, Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gate {
    pub measure: Measure,
    pub limit: f64,
}

#[derive(Debug, thiserror::Error)]
#[error("write a number of points, or `draws=POINTS`, or `turns=TURNS`")]
pub struct GateError;

impl std::str::FromStr for Gate {
    type Err = GateError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (measure, rest) = Measure::leading(text);
        let limit = rest
            .trim_start_matches('=')
            .trim_end_matches('%')
            .trim()
            .parse()
            .ok()
            .filter(|limit: &f64| *limit >= 0.0);
        Ok(Self { measure, limit: limit.ok_or(GateError)? })
    }
}

impl Gate {
    /// A change that chance could explain passes, however large.
    pub fn stops(&self, differences: &Differences) -> bool {
        let difference = differences.get(self.measure);
        difference.significant && difference.delta.value.abs() > self.limit * self.measure.unit()
    }
}

/// Every pairing of the saved teams that all the versions have, and random teams. Where there are
/// too few saved teams to show a shift of strength, each monster against the others too.
pub fn usual_matchups(
    old: &Version,
    new: &[&Version],
    spec: &MatchupSpec,
) -> Result<Vec<NamedMatchup>, Error> {
    let mut teams: Vec<_> = old.valid_teams().map(|(stem, _)| stem).collect();
    teams.retain(|stem| new.iter().all(|new| new.saved_teams().iter().any(|saved| saved.stem == *stem)));
    let pairs = teams.iter().enumerate().flat_map(|(at, &a)| teams[at..].iter().map(move |&b| [a, b]));
    let mut pairs: Vec<_> =
        pairs.map(|pair| pair.map(|name| TeamSpec::Saved(name.into()))).chain([Default::default()]).collect();
    let ids = |version: &Version| {
        version.game().map(|game| {
            game.species.iter().map(|species| game.texts[species.id].to_string()).collect::<Vec<_>>()
        })
    };
    let mut species = ids(old)?;
    for kept in new.iter().map(|new| ids(new)) {
        let kept = kept?;
        species.retain(|id| kept.contains(id));
    }
    if teams.len() < 2 && species.len() > 1 {
        pairs.extend(species.iter().map(|id| TeamSpec::against_the_rest(id)));
    }
    Ok(pairs.into_iter().map(|teams| NamedMatchup::new(MatchupSpec { teams, ..spec.clone() })).collect())
}

/// `new` has a name for each version, unless there is just one.
pub fn diff(
    runner: &Runner,
    old: &Version,
    new: &[(Option<String>, Version)],
    named_matchups: &[NamedMatchup],
    budget: Budget,
) -> Result<Diff, Error> {
    let versions = || std::iter::once(old).chain(new.iter().map(|(_, version)| version));
    let arms = named_matchups
        .iter()
        .map(|named| versions().map(|version| Matchup::new(version, &named.spec)).collect());
    let arms: Vec<Vec<_>> = arms.collect::<Result<_, _>>()?;
    let fight = |arms: &[Vec<Matchup>], count: u64| {
        runner.progress.begin("comparing", count.saturating_mul(arms.len() as u64));
        runner.map(arms, |arms| runner.side_by_side(arms, 0..count))
    };
    let usual = (USUAL_TOTAL / named_matchups.len() as u64).clamp(1000, DEFAULT_COUNT);
    let count = budget.count(usual, 1, named_matchups[0].spec.seed, |_, count, measure| {
        let pilots: Vec<Vec<_>> =
            arms.iter().map(|arms| arms.iter().map(|arm| arm.reseeded("pilot")).collect()).collect();
        Ok(fight(&pilots, count)?
            .iter()
            .flat_map(|results| &results[1..])
            .map(|(_, shifts)| shifts.estimate(measure))
            .collect())
    })?;
    let results = fight(&arms, count)?;

    let changes: Vec<_> =
        new.iter().map(|(_, version)| tiltyard_compile::edit::changes(&old.input, &version.input)).collect();
    let rows: Vec<_> =
        (0..new.len()).flat_map(|version| (0..named_matchups.len()).map(move |at| (version, at))).collect();
    let shifts = rows.iter().map(|&(version, at)| {
        Some(results[at][version + 1].1).filter(|shifts| shifts.any || !changes[version].is_empty())
    });
    let differences = Differences::family(&shifts.collect::<Vec<_>>());
    let matchups = rows.into_iter().zip(differences).map(|((version, at), differences)| Comparison {
        variant: new[version].0.clone(),
        matchup: named_matchups[at].name.clone(),
        teams: arms[at][0].teams.each_ref().map(|team| team.spec.clone().unwrap_or_default()),
        seed: named_matchups[at].spec.seed,
        differences,
        old: Figures::of(&[results[at][0].0]),
        new: Figures::of(&[results[at][version + 1].0]),
        fails: false,
    });
    let changes = new.iter().zip(changes).flat_map(|((variant, _), changes)| {
        changes.into_iter().map(|change| Changed { variant: variant.clone(), change })
    });
    Ok(Diff {
        conditions: named_matchups[0].shared_conditions(&arms[0][0]),
        matchups: matchups.collect(),
        changes: changes.collect(),
    })
}
