//! A metagame in the form of a ranking: the species by their usage, and teams with one against teams with another.

use super::{Cell, Entry, Loadouts, Matrix, RankedEntry, differ_from_half, nash, structure};
use crate::Matchup;
use crate::metagame::{Solution, Subset};
use crate::statistics::{Figures, Totals};

/// Species are in the table while all their pairings have had this many battles.
const LEAST_BATTLES: i64 = 20;

impl Matrix {
    /// `base` is of a version whose team `meta` is the solution. With a tier, it ranks only the species that the game gives that tier.
    pub(crate) fn of_metagame(
        base: &Matchup,
        solution: &Solution,
        tier: Option<&str>,
    ) -> Result<Self, crate::Error> {
        let (game, field, pairings) = (base.game, base.version.meta_teams()?, solution.pairings(base.game));
        let entry = |species: usize| Entry::in_metagame(game, field, game.allowed.species[species]);
        let mut order = solution.ranking();
        order.retain(|&species| tier.is_none_or(|tier| entry(species).tier.as_deref() == Some(tier)));
        // The rarer of two has had battles of its own.
        let totals = |row: usize, column: usize| {
            let totals = pairings
                .get(&[order[row.max(column)], order[row.min(column)]])
                .filter(|totals| totals.sum.battles >= LEAST_BATTLES)?;
            Some(if row < column { totals.reversed() } else { *totals })
        };
        let size = (0..order.len().min(super::TABLED))
            .take_while(|&row| (0..=row).all(|column| totals(row, column).is_some()))
            .count();
        let places: Vec<_> = (0..size).flat_map(|row| (0..size).map(move |column| [row, column])).collect();
        let cells = places.iter().map(|&[row, column]| {
            let [one, other] = [row, column].map(|at| entry(order[at]));
            Cell::new(base, [&one, &other], totals(row, column).unwrap_or_default())
        });
        let scores: Vec<_> =
            order.iter().map(|&species| Figures::of(&[solution.standings[species].with])).collect();
        let ranking = order.iter().zip(&scores).zip(differ_from_half(scores.iter())).zip(1..).map(
            |(((&species, &figures), significant), rank)| {
                let usage = solution.standings[species].usage;
                let nash = Some(nash::Weight { value: usage.value, interval: Some(usage.interval()) });
                RankedEntry {
                    rank,
                    entry: entry(species),
                    figures,
                    significant,
                    nash,
                    dominated_by: Vec::new(),
                }
            },
        );
        let mut matrix = Self {
            of: "monsters",
            loadouts: Some(Loadouts::Sample),
            tier: tier.map(String::from),
            conditions: base.shared_conditions(),
            battles_a_pairing: cells.clone().map(|cell| cell.figures.battles).min().unwrap_or(0),
            battles_an_entry: None,
            tabled: size,
            first_side_edge: Totals::first_side_edge(&[solution.totals(Subset::All)]),
            ranking: ranking.collect(),
            cycles: Vec::new(),
            cells: cells.collect(),
        };
        structure::work_out(&mut matrix);
        Ok(matrix)
    }
}
