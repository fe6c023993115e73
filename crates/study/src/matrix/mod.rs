//! Everybody against everybody, and one against all. Each pairing has dice of its own, which go by
//! its two names, so that it gives the same figures in every study.

mod entries;
mod metagame;
mod nash;
mod sample;
mod spar;
mod structure;

pub(crate) use entries::tiers;
pub use entries::{Entries, Entry, Loadouts, Selection};
pub(crate) use sample::TABLED;
use serde::Serialize;
pub use spar::{Spar, spar};
pub use structure::Cycle;

use crate::statistics::{Estimate, Figures, Totals, holm};
use crate::{Budget, Conditions, Error, Matchup, Runner};

#[derive(Debug, Serialize)]
pub struct Matrix {
    /// `teams` or `monsters`.
    pub of: &'static str,
    pub loadouts: Option<Loadouts>,
    /// The tier, if its monsters were chosen by one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tier: Option<String>,
    pub conditions: Conditions,
    pub battles_a_pairing: u64,
    /// In a sampled ranking: each entry's battles against random others, which rank it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub battles_an_entry: Option<u64>,
    /// How many entries, from the best down, met each other. Cells, cycles and Nash are among those.
    pub tabled: usize,
    pub first_side_edge: Estimate,
    /// The best first.
    pub ranking: Vec<RankedEntry>,
    pub cycles: Vec<Cycle>,
    /// Row by row, in the order of the ranking, with the mirrors.
    pub cells: Vec<Cell>,
}

/// One entry against all the others.
#[derive(Debug, Serialize)]
pub struct RankedEntry {
    pub rank: usize,
    #[serde(flatten)]
    pub entry: Entry,
    #[serde(flatten)]
    pub figures: Figures,
    /// Whether its score differs from one half, allowing for the number of entries.
    pub significant: bool,
    /// `None` if it was not worked out.
    pub nash: Option<nash::Weight>,
    pub dominated_by: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Cell {
    pub entry: String,
    pub opponent: String,
    /// The seed with which `simulate` fights the same battles.
    pub seed: i64,
    #[serde(flatten)]
    pub figures: Figures,
    /// Whether its score differs from one half, allowing for the number of pairings.
    pub significant: bool,
    pub first_side_edge: Estimate,
}

impl Cell {
    fn new(base: &Matchup, [entry, opponent]: [&Entry; 2], totals: Totals) -> Self {
        Self {
            entry: entry.id.clone(),
            opponent: opponent.id.clone(),
            seed: pairing(base, [entry, opponent]).seed,
            figures: Figures::of(&[totals]),
            significant: false,
            first_side_edge: Totals::first_side_edge(&[totals]),
        }
    }

    pub fn is_win(&self) -> bool {
        self.significant && self.figures.score.value > 0.5
    }
}

fn pairing<'a>(base: &Matchup<'a>, [one, other]: [&'a Entry; 2]) -> Matchup<'a> {
    let (first, last) = ((&one.id).min(&other.id), (&one.id).max(&other.id));
    base.between(one.named_team(), other.named_team()).reseeded(&format!("{first}\0{last}"))
}

fn fight(runner: &Runner, base: &Matchup, pairs: &[[&Entry; 2]], count: u64) -> Result<Vec<Totals>, Error> {
    runner.begin("pairings", count.saturating_mul(pairs.len() as u64));
    runner.map(pairs, |&pair| runner.totals(&pairing(base, pair), 0..count))
}

/// Which of some scores differ from one half.
fn differ_from_half<'a>(figures: impl Iterator<Item = &'a Figures>) -> Vec<bool> {
    holm(&figures.map(|figures| figures.score.p_value(0.5)).collect::<Vec<_>>())
}

type Scores = Vec<([usize; 2], Estimate)>;

/// The totals of every pairing, both ways round.
struct Grid {
    size: usize,
    /// Row by row.
    totals: Vec<Totals>,
}

impl Grid {
    /// The mirrors are left empty unless they are asked for.
    fn fight(
        runner: &Runner,
        base: &Matchup,
        entries: &[Entry],
        count: u64,
        mirrors: bool,
    ) -> Result<Self, Error> {
        let size = entries.len();
        let places: Vec<_> = (0..size)
            .flat_map(|row| (row + usize::from(!mirrors)..size).map(move |column| [row, column]))
            .collect();
        let pairs: Vec<_> = places.iter().map(|place| place.map(|at| &entries[at])).collect();
        let mut totals = vec![Totals::default(); size * size];
        for ([row, column], fought) in places.into_iter().zip(fight(runner, base, &pairs, count)?) {
            totals[column * size + row] = fought.reversed();
            totals[row * size + column] = fought;
        }
        Ok(Self { size, totals })
    }

    fn get(&self, row: usize, column: usize) -> Totals {
        self.totals[row * self.size + column]
    }

    fn in_order(&self, order: &[usize]) -> Self {
        let totals = order.iter().flat_map(|&row| order.iter().map(move |&column| self.get(row, column)));
        Self { size: order.len(), totals: totals.collect() }
    }

    /// Each entry against all the others.
    fn rows(&self) -> Vec<Figures> {
        let others = |row| {
            (0..self.size).filter(move |&column| column != row).map(move |column| self.get(row, column))
        };
        (0..self.size).map(|row| Figures::of(&others(row).collect::<Vec<_>>())).collect()
    }
}

/// Each entry's figures against all the others; and unless the ranking is sampled, the score of each against each later
/// one, by their places. `count` is for each pairing.
pub(super) fn overall_figures(
    runner: &Runner,
    base: &Matchup,
    entries: &Entries,
    count: u64,
) -> Result<(Vec<Figures>, Scores), Error> {
    if entries.is_sampled() {
        return Ok((
            sample::overall_figures(runner, base, &entries.list, count.saturating_mul(sample::OPPONENTS))?,
            Vec::new(),
        ));
    }
    let grid = Grid::fight(runner, base, &entries.list, count, false)?;
    let places = (0..grid.size).flat_map(|row| (row + 1..grid.size).map(move |column| [row, column]));
    Ok((grid.rows(), places.map(|[row, column]| ([row, column], grid.get(row, column).score())).collect()))
}

/// One entry against each of the others.
pub(super) fn row(
    runner: &Runner,
    base: &Matchup,
    entries: &Entries,
    at: usize,
    count: u64,
) -> Result<Vec<Cell>, Error> {
    let own = &entries.list[at];
    let pairs: Vec<_> =
        entries.list.iter().filter(|entry| entry.id != own.id).map(|other| [own, other]).collect();
    let totals = fight(runner, base, &pairs, count)?;
    Ok(pairs.into_iter().zip(totals).map(|(pair, totals)| Cell::new(base, pair, totals)).collect())
}

impl Matrix {
    /// `usual` is the battles for each entry.
    pub fn fight(
        runner: &Runner,
        base: &Matchup,
        entries: Entries,
        budget: Budget,
        usual: u64,
    ) -> Result<Self, Error> {
        let (all, is_sampled) = (&entries.list, entries.is_sampled());
        let opponents = if is_sampled { sample::OPPONENTS as usize } else { all.len() - 1 };
        let budget = match budget {
            Budget::Usual if is_sampled => Budget::Count(sample::usual_count(usual, all.len())),
            other => other,
        };
        let count = budget.count(usual, opponents, base.seed, |seed, count, measure| {
            Ok(overall_figures(runner, &base.with_seed(seed), &entries, count)?
                .0
                .iter()
                .map(|figures| figures.get(measure))
                .collect())
        })?;
        let whole = (!is_sampled).then(|| Grid::fight(runner, base, all, count, true)).transpose()?;
        let rows = whole.as_ref().map_or_else(
            || overall_figures(runner, base, &entries, count).map(|(rows, _)| rows),
            |grid| Ok(grid.rows()),
        )?;
        let mut order: Vec<_> = (0..all.len()).collect();
        order.sort_by(|&one, &other| rows[other].score.value.total_cmp(&rows[one].score.value));
        let size = if is_sampled { sample::TABLED } else { all.len() };
        let tabled: Vec<_> = order[..size].iter().map(|&at| all[at].clone()).collect();
        let grid = whole.map_or_else(
            || Grid::fight(runner, base, &tabled, count, true),
            |grid| Ok(grid.in_order(&order)),
        )?;
        let places = (0..size).flat_map(|row| (0..size).map(move |column| [row, column]));
        let cells: Vec<_> = places
            .map(|place| Cell::new(base, place.map(|at| &tabled[at]), grid.get(place[0], place[1])))
            .collect();
        let fought: Vec<_> = (0..size)
            .flat_map(|row| (row..size).map(move |column| (row, column)))
            .map(|(row, column)| grid.get(row, column))
            .collect();
        let significances = differ_from_half(rows.iter());
        let ranking = order.iter().zip(1..).map(|(&at, rank)| RankedEntry {
            rank,
            entry: entries.list[at].clone(),
            figures: rows[at],
            significant: significances[at],
            nash: None,
            dominated_by: Vec::new(),
        });
        let mut matrix = Self {
            of: if entries.loadouts.is_some() { "monsters" } else { "teams" },
            loadouts: entries.loadouts,
            tier: entries.tier,
            conditions: base.shared_conditions(),
            battles_a_pairing: count,
            battles_an_entry: is_sampled.then(|| count.saturating_mul(sample::OPPONENTS)),
            tabled: size,
            first_side_edge: Totals::first_side_edge(&fought),
            ranking: ranking.collect(),
            cycles: Vec::new(),
            cells,
        };
        structure::work_out(&mut matrix);
        Ok(matrix)
    }

    /// Adds each entry's share of the mixture that a rational player would field.
    pub fn with_nash_weights(mut self, runner: &Runner) -> Result<Self, Error> {
        let weights = nash::weights(runner, &self)?;
        self.ranking
            .iter_mut()
            .zip(weights.into_iter().flatten())
            .for_each(|(ranked, weight)| ranked.nash = Some(weight));
        Ok(self)
    }

    /// A few of the strongest cycles, no two of which share a pairing.
    pub fn distinct_cycles(&self) -> Vec<&Cycle> {
        let mut distinct: Vec<&Cycle> = Vec::new();
        for cycle in &self.cycles {
            let is_new = distinct
                .iter()
                .all(|earlier| cycle.entries.iter().filter(|id| earlier.entries.contains(id)).count() < 2);
            distinct.extend((is_new && distinct.len() < 3).then_some(cycle));
        }
        distinct
    }

    /// By places in the ranking, from 0, under `tabled`.
    pub fn cell(&self, row: usize, column: usize) -> &Cell {
        &self.cells[row * self.tabled + column]
    }

    /// The entries that met each other.
    pub fn table(&self) -> &[RankedEntry] {
        &self.ranking[..self.tabled]
    }

    pub fn place_of(&self, id: &str) -> Option<usize> {
        self.ranking.iter().position(|ranked| ranked.entry.id == id)
    }
}
