//! Whether a team's score turns on the order of its members, which no player can change once the battle has begun.

use serde::Serialize;
use tiltyard_game::ir::Team;

use crate::sampler::Sampler;
use crate::shards::Summed;
use crate::statistics::{Estimate, Measure, Totals, holm};
use crate::teams::{NamedTeam, TeamSource};
use crate::{Error, Matchup, Runner};

/// The order matters if the best and the worst are surely apart, and by this much.
const LEAST_GAP: f64 = 0.1;
/// The battles of one order. With fewer than the least, nothing is tried.
const COUNTS: [u64; 2] = [60, 400];
/// Only so many members are tried in front, and only so many opponents.
const MOST_ORDERS: usize = 6;
const MOST_OPPONENTS: usize = 4;

/// A team whose order matters.
#[derive(Debug, Serialize)]
pub struct Orders {
    pub team: String,
    /// As it is written, and then from each later member on, with the earlier ones behind.
    pub orders: Vec<Order>,
}

#[derive(Debug, Serialize)]
pub struct Order {
    /// The name of the member that is first.
    pub first: String,
    pub score: Estimate,
}

impl Orders {
    /// Of those teams that are written out, each against the others. It takes at most `battles` in all.
    pub fn that_matter(
        runner: &Runner,
        base: &Matchup,
        teams: &[NamedTeam],
        battles: u64,
    ) -> Result<Vec<Self>, Error> {
        let game = base.game;
        let has_bench =
            |team: &&Team| team.members.len() > game.rules.active && !game.team_rules.choose_leads;
        let is_first = |at: usize| teams[..at].iter().all(|earlier| earlier.spec != teams[at].spec);
        let tried: Vec<_> = (0..teams.len())
            .filter(|&at| is_first(at))
            .filter_map(|at| Some((at, teams[at].source.fixed().filter(has_bench)?)))
            .collect();
        let orders = |team: &Team| team.members.len().min(MOST_ORDERS);
        let all = tried.iter().map(|(_, team)| orders(team) as u64).sum::<u64>();
        let count = (battles / all.max(1)).min(COUNTS[1]);
        if count < COUNTS[0] || tried.is_empty() || runner.is_shard() {
            return Ok(Vec::new());
        }
        runner.begin("orders", count * all);
        let (mut found, mut p_values) = (Vec::new(), Vec::new());
        for (at, team) in tried {
            let opponents: Vec<_> =
                teams.iter().cycle().skip(at + 1).take((teams.len() - 1).clamp(1, MOST_OPPONENTS)).collect();
            let each = (count / opponents.len() as u64).next_multiple_of(2);
            let of_order = |first: usize| {
                let mut turned = team.clone();
                turned.members.rotate_left(first);
                let totals = runner.map(&opponents, |&opponent| {
                    let written = base
                        .between(teams[at].clone(), opponent.clone())
                        .reseeded(&format!("orders against {}", opponent.name()));
                    let (players, matchup) = (
                        runner.players(&written)?,
                        written.between(TeamSource::Fixed(&turned).unnamed(), opponent.clone()),
                    );
                    let work = |battles: std::ops::Range<u64>| {
                        let mut sampler =
                            Sampler::with_players(runner, &matchup, players.clone(), battles.start);
                        runner
                            .samples(battles, matchup.sample_size())
                            .map(|sample| sampler.sample(sample))
                            .collect::<Result<Totals, _>>()
                    };
                    runner.fold_kept(
                        Summed::Order,
                        &[written, matchup.clone()],
                        0..each,
                        work,
                        |earlier: &mut Totals, later| earlier.add(&later),
                    )
                })?;
                Ok(Order {
                    first: game.texts[turned.members[0].names.plain].into(),
                    score: Totals::mean(&totals, Measure::Score),
                })
            };
            let own = Self {
                team: teams[at].name(),
                orders: (0..orders(team)).map(of_order).collect::<Result<_, Error>>()?,
            };
            let [worst, best] = own.extremes();
            let pairs = own.orders.len() * (own.orders.len() - 1) / 2;
            p_values.push(best.score.minus(worst.score).p_value(0.0) * pairs as f64);
            found.push(own);
        }
        let sure =
            found.into_iter().zip(holm(&p_values)).filter_map(|(orders, is_sure)| is_sure.then_some(orders));
        Ok(sure.filter(|orders| matches!(orders.extremes(), [worst, best] if best.score.value - worst.score.value >= LEAST_GAP)).collect())
    }

    /// The worst and the best.
    pub fn extremes(&self) -> [&Order; 2] {
        let mut sorted: Vec<_> = self.orders.iter().collect();
        sorted.sort_by(|one, other| one.score.value.total_cmp(&other.score.value));
        [sorted[0], sorted[sorted.len() - 1]]
    }
}
