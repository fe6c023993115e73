//! Who rises and who falls from one version's metagame to another's.

use serde::Serialize;

use super::profile::{Named, named_species};
use super::solution::Solution;
use super::verdicts::{Verdict, even_usage, tier};
use crate::Matchup;
use crate::statistics::{Difference, Estimate, holm};

#[derive(Debug, Serialize)]
pub struct Shift {
    pub variant: Option<String>,
    #[serde(flatten)]
    pub species: Named,
    /// The new usage less the old. Where a version lacks the species, its usage there is 0.
    #[serde(flatten)]
    pub difference: Difference,
    pub old: Option<Place>,
    pub new: Option<Place>,
}

/// Of a species in one version.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Place {
    /// Its interval leaves out the doubt that the two versions have in common.
    pub usage: Estimate,
    pub tier: &'static str,
    pub verdict: Option<Verdict>,
}

fn places(base: &Matchup, solution: &Solution) -> Vec<(Named, Place)> {
    let (game, even) = (base.game, even_usage(base.game));
    let all = game.allowed.species.iter().zip(&solution.standings).zip(solution.verdicts());
    all.map(|((&id, standing), verdict)| {
        (
            named_species(game, id),
            Place { usage: standing.usage_by_census, tier: tier(standing.usage.value, even), verdict },
        )
    })
    .collect()
}

/// From the greatest rise to the greatest fall. `new_id` gives what a species of the old version is called in the new.
pub(crate) fn shifts(
    [old, new]: [(&Matchup, &Solution); 2],
    variant: &Option<String>,
    new_id: impl Fn(&str) -> String,
) -> Vec<Shift> {
    let is_same = old.1.key == new.1.key;
    let mut before: std::collections::BTreeMap<_, _> = places(old.0, old.1)
        .into_iter()
        .map(|(species, place)| (new_id(&species.id), (species, place)))
        .collect();
    let mut all: Vec<_> = places(new.0, new.1)
        .into_iter()
        .map(|(species, place)| (before.remove(&species.id).map(|(_, place)| place), Some(place), species))
        .collect();
    all.extend(before.into_values().map(|(species, place)| (Some(place), None, species)));
    let usage = |place: &Option<Place>| place.map_or(Estimate::exact(0.0), |place| place.usage);
    let deltas: Vec<_> = all
        .iter()
        .map(|(old, new, _)| if is_same { Estimate::exact(0.0) } else { usage(new).minus(usage(old)) })
        .collect();
    let are_sure = holm(&deltas.iter().map(|delta| delta.p_value(0.0)).collect::<Vec<_>>());
    let shifts =
        all.into_iter().zip(deltas).zip(are_sure).map(|(((old, new, species), delta), significant)| Shift {
            variant: variant.clone(),
            species,
            difference: Difference { delta, significant },
            old,
            new,
        });
    let mut shifts: Vec<_> = shifts.collect();
    shifts.sort_by(|one, other| other.difference.delta.value.total_cmp(&one.difference.delta.value));
    shifts
}
