//! One monster against the whole cast.

use serde::Serialize;

use super::{Cell, Entries, Entry, Loadouts, Selection, differ_from_half, fight};
use crate::statistics::{Estimate, Figures, Totals};
use crate::{Budget, Conditions, DEFAULT_COUNT, Error, Matchup, Runner};

#[derive(Debug, Serialize)]
pub struct Spar {
    pub monster: Entry,
    pub loadouts: Loadouts,
    pub conditions: Conditions,
    pub battles_a_pairing: u64,
    /// Against all but itself.
    #[serde(flatten)]
    pub figures: Figures,
    pub first_side_edge: Estimate,
    /// The hardest first, and the mirror last.
    pub opponents: Vec<Opponent>,
}

#[derive(Debug, Serialize)]
pub struct Opponent {
    #[serde(flatten)]
    pub cell: Cell,
    pub opponent_name: String,
    pub opponent_team: String,
    /// The mirror, which scores one half by construction and shows what the first side is worth.
    pub control: bool,
}

pub fn spar(
    runner: &Runner,
    base: &Matchup,
    species: &str,
    loadouts: Loadouts,
    budget: Budget,
) -> Result<Spar, Error> {
    crate::teams::find_allowed(base.game, species)?;
    let entries = Entries::select(runner, base, &Selection::Monsters(Vec::new(), loadouts))?;
    let at = entries.position(base, species)?;
    let mut rest = entries.with_loadout_ranges(runner, base, Some(at))?.list;
    let monster = rest.remove(at);
    let pairs: Vec<_> = rest.iter().chain([&monster]).map(|other| [&monster, other]).collect();
    let others = rest.len();
    let count = budget.count(DEFAULT_COUNT, others, base.seed, |seed, count, measure| {
        Ok(vec![Totals::mean(&fight(runner, &base.with_seed(seed), &pairs[..others], count)?, measure)])
    })?;
    let totals = fight(runner, base, &pairs, count)?;
    let rows = pairs.iter().zip(&totals).map(|(&pair, &totals)| Opponent {
        cell: Cell::new(base, pair, totals),
        opponent_name: pair[1].name.clone(),
        opponent_team: pair[1].team.to_string(),
        control: pair[1].id == monster.id,
    });
    let mut opponents: Vec<_> = rows.collect();
    let significances = differ_from_half(opponents[..others].iter().map(|opponent| &opponent.cell.figures));
    opponents
        .iter_mut()
        .zip(significances)
        .for_each(|(opponent, significant)| opponent.cell.significant = significant);
    opponents[..others]
        .sort_by(|one, other| one.cell.figures.score.value.total_cmp(&other.cell.figures.score.value));
    Ok(Spar {
        monster,
        loadouts,
        conditions: base.shared_conditions(),
        battles_a_pairing: count,
        figures: Figures::of(&totals[..others]),
        first_side_edge: Totals::first_side_edge(&totals),
        opponents,
    })
}
