//! Where runs end and to what, and what the party has left on the way.

use std::collections::BTreeMap;

use serde::Serialize;
use tiltyard_game::ir::campaign::Campaign;
use tiltyard_game::ir::{Game, Id};

use super::watching::{Counter, Figure, PARTS, RunSums, Store};
use crate::Matchup;
use crate::statistics::Estimate;

#[derive(Debug, Serialize)]
pub struct Encounter {
    pub name: String,
    /// The shares of all the runs that come to it, and that end in it.
    pub reached: f64,
    pub lost: f64,
    /// How many runs come to it. With none, the figures below are `None` or empty.
    pub runs: u64,
    /// Of those runs, as are all the figures below.
    pub loss_rate: Option<Estimate>,
    pub endings: Endings,
    /// The last blows of the runs that end in it, from the commonest.
    pub causes: Vec<Cause>,
    pub teams: Vec<Met>,
    pub mean_turns: Option<f64>,
    /// All the HP that the party loses in it, as a share of the party's most. Healing can take it over 1.
    pub hp_lost: Option<f64>,
    pub faints: Option<f64>,
    pub before: Option<Supplies>,
    /// The index of the first run that ends in it.
    pub first_loss: Option<u64>,
}

#[derive(Debug, Serialize)]
pub struct Endings {
    pub wiped_out: f64,
    pub failed_goal: f64,
    pub out_of_turns: f64,
}

#[derive(Debug, Serialize)]
pub struct Cause {
    pub species: String,
    /// `None` for an ability or an item.
    #[serde(rename = "move")]
    pub by_move: Option<String>,
    /// By their names: `Bat's Swoop`.
    pub name: String,
    pub share: f64,
}

/// One row of an encounter's table.
#[derive(Debug, Serialize)]
pub struct Met {
    pub team: String,
    pub runs: u64,
    pub loss_rate: Option<Estimate>,
}

/// Means, as an encounter begins.
#[derive(Debug, Serialize)]
pub struct Supplies {
    /// A share of the party's most.
    pub hp: f64,
    pub standing: f64,
    /// By the key of a [`Supply`].
    pub left: BTreeMap<String, f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SupplyKind {
    /// What is left of these two is a share of the party's most.
    Resource,
    Pp,
    /// What is left is a count.
    Consumable,
}

#[derive(Debug, Serialize)]
pub struct Supply {
    pub kind: SupplyKind,
    /// `resources.ID`, `pp` or `bag.ID`.
    pub key: String,
    pub name: String,
    /// The shares of the runs in which any is spent, and in which it runs out or is too little for a move.
    pub spent: f64,
    pub short: Estimate,
    /// The mean at the end of the runs that clear it.
    pub left: Option<f64>,
}

impl Store {
    /// Its kind, its key and its name. `None` if a shard's file has been altered to name what the game lacks.
    fn describe(self, game: &Game) -> Option<(SupplyKind, String, String)> {
        let (kind, root, label) = match self {
            Self::Resource(id) => {
                (SupplyKind::Resource, "resources", game.rules.resources.get(id.index())?.label)
            }
            Self::Consumable(id) => (SupplyKind::Consumable, "bag", game.moves.get(id.index())?.label),
            Self::Pp => return Some((SupplyKind::Pp, "pp".into(), "PP".into())),
        };
        Some((kind, format!("{root}.{}", &game.texts[label.id]), game.texts[label.name].into()))
    }

    fn unit(self) -> f64 {
        if let Self::Consumable(_) = self { 1.0 } else { PARTS }
    }
}

fn stores_before(figures: &Counter<Figure>) -> impl Iterator<Item = (Store, u64)> {
    figures
        .0
        .iter()
        .filter_map(|&(figure, sum)| if let Figure::Left(store) = figure { Some((store, sum)) } else { None })
}

fn causes(game: &Game, figures: &Counter<Figure>, runs: u64) -> Vec<Cause> {
    let blows = figures.0.iter().filter_map(|&(figure, count)| {
        let Figure::LastBlow(species, by_move) = figure else { return None };
        let (species, texts) = (game.species.get(species.index())?, &game.texts);
        let (label, owner) =
            (by_move.and_then(|id| Some(game.moves.get(id.index())?.label)), &texts[species.names.plain]);
        Some(Cause {
            species: texts[species.id].into(),
            by_move: label.map(|label| texts[label.id].into()),
            name: label.map_or_else(|| owner.into(), |label| format!("{owner}'s {}", &texts[label.name])),
            share: count as f64 / runs as f64,
        })
    });
    let mut blows: Vec<_> = blows.collect();
    blows.sort_by(|one, other| other.share.total_cmp(&one.share).then(one.name.cmp(&other.name)));
    blows
}

pub(super) fn encounters(matchup: &Matchup, campaign: &Campaign, sums: &RunSums) -> Vec<Encounter> {
    let (game, all) = (matchup.game, sums.totals.sum.battles.max(1) as f64);
    let rate = |lost, runs| (runs > 0).then(|| Estimate::of_count(lost, runs));
    let each = campaign.steps.iter().zip(&sums.steps).map(|(step, own)| {
        let figures = &own.figures;
        let of_team = |team: usize| [Figure::Met(team), Figure::Lost(team)].map(|figure| figures.get(figure));
        let [runs, lost] = [0, 1].map(|at| step.table.iter().map(|row| of_team(row.0)[at]).sum::<u64>());
        let mean = |figure| figures.get(figure) as f64 / runs.max(1) as f64;
        let if_reached = |value: f64| (runs > 0).then_some(value);
        let teams = step.table.iter().map(|&(team, _)| {
            let [runs, lost] = of_team(team);
            Met { team: campaign.teams[team].0.clone(), runs, loss_rate: rate(lost, runs) }
        });
        let left =
            sums.steps.iter().flat_map(|step| stores_before(&step.figures)).filter_map(|(store, _)| {
                Some((store.describe(game)?.1, mean(Figure::Left(store)) / store.unit()))
            });
        Encounter {
            name: step.name.clone(),
            reached: runs as f64 / all,
            lost: lost as f64 / all,
            runs,
            loss_rate: rate(lost, runs),
            endings: Endings {
                wiped_out: mean(Figure::WipedOut),
                failed_goal: mean(Figure::FailedGoal),
                out_of_turns: mean(Figure::OutOfTurns),
            },
            causes: causes(game, figures, runs),
            teams: teams.collect(),
            mean_turns: if_reached(mean(Figure::Turns)),
            hp_lost: if_reached(mean(Figure::HpLost) / PARTS),
            faints: if_reached(mean(Figure::Faints)),
            before: (runs > 0).then(|| Supplies {
                hp: mean(Figure::Hp) / PARTS,
                standing: mean(Figure::Standing),
                left: left.collect(),
            }),
            first_loss: own.first_loss,
        }
    });
    each.collect()
}

/// Each consumable that the party ever has, and each resource that it ever spends or lacks.
pub(super) fn supplies(matchup: &Matchup, sums: &RunSums) -> Vec<Supply> {
    let (runs, clears) = (sums.totals.sum.battles.max(1) as u64, sums.totals.sum.half_points / 2);
    let had = sums.steps.iter().flat_map(|step| stores_before(&step.figures));
    let mut all: Vec<_> =
        had.filter(|&(store, sum)| sum > 0 && matches!(store, Store::Consumable(_))).collect();
    all.extend(sums.spent.0.iter().chain(&sums.short.0));
    all.sort_unstable();
    all.dedup_by_key(|own| own.0);
    let each = all.into_iter().filter_map(|(store, _)| {
        let (kind, key, name) = store.describe(matchup.game)?;
        Some(Supply {
            kind,
            key,
            name,
            spent: sums.spent.get(store) as f64 / runs as f64,
            short: Estimate::of_count(sums.short.get(store), runs),
            left: (clears > 0).then(|| sums.left.get(store) as f64 / clears as f64 / store.unit()),
        })
    });
    each.collect()
}
