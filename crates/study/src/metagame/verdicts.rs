//! What usage and scores say of a species: its tier, and whether it is strong or weak.

use serde::Serialize;
use tiltyard_game::ir::Game;

use super::solution::Solution;
use crate::statistics::holm;
use crate::teams::random;

/// Teams that score this much under one half lose to the field.
pub const LOSING_MARGIN: f64 = 0.1;
/// The least odds of being in a team that a species of each tier has, beside those that an even share would give it.
/// One of the first is also in most teams.
const TIERS: [(f64, &str); 4] = [(4.0, FIRST_TIER), (1.5, "A"), (0.5, "B"), (0.1, "C")];
pub const FIRST_TIER: &str = "S";
pub const LAST_TIER: &str = "D";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The best teams without it lose to the field.
    Strong,
    /// The best teams with it do.
    Weak,
}

/// The usage that every species would have if all were played alike.
pub(super) fn even_usage(game: &Game) -> f64 {
    let (size, species) = (random::size(game) as f64, game.allowed.species.len() as f64);
    if game.team_rules.species_clause { size / species } else { 1.0 - libm::pow(1.0 - 1.0 / species, size) }
}

pub(super) fn tier(usage: f64, even: f64) -> &'static str {
    let ratio = if even < 1.0 { usage * (1.0 - even) / ((1.0 - usage) * even) } else { 1.0 };
    TIERS
        .into_iter()
        .find(|&(least, tier)| ratio >= least && (tier != FIRST_TIER || usage >= 0.5))
        .map_or(LAST_TIER, |(_, tier)| tier)
}

impl Solution {
    /// The allowed species from the most used down, and among equals from the one whose teams gain most by it.
    pub(crate) fn ranking(&self) -> Vec<usize> {
        let gains: Vec<_> = (0..self.standings.len()).map(|species| self.gain(species)).collect();
        let mut order: Vec<_> = (0..gains.len()).collect();
        let usage = |species: usize| self.standings[species].usage.value;
        order.sort_by(|&one, &other| {
            usage(other).total_cmp(&usage(one)).then(gains[other].total_cmp(&gains[one]))
        });
        order
    }

    /// The score of the teams with a species, less that of the teams without it.
    pub(crate) fn gain(&self, species: usize) -> f64 {
        let standing = &self.standings[species];
        standing.with.score().value - standing.without.map_or(0.5, |without| without.score().value)
    }

    /// By allowed species.
    pub(crate) fn verdicts(&self) -> Vec<Option<Verdict>> {
        let claims = self.standings.iter().enumerate().flat_map(|(species, standing)| {
            let strong = standing.without.map(|without| (species, Verdict::Strong, without.score()));
            strong.into_iter().chain([(species, Verdict::Weak, standing.with.score())])
        });
        let claims: Vec<_> = claims.filter(|(.., score)| score.value.is_finite()).collect();
        let are_sure = holm(&claims.iter().map(|(.., score)| score.p_value(0.5)).collect::<Vec<_>>());
        let mut verdicts = vec![None; self.standings.len()];
        for ((species, verdict, score), is_sure) in claims.into_iter().zip(are_sure) {
            if is_sure && score.value <= 0.5 - LOSING_MARGIN {
                verdicts[species].get_or_insert(verdict);
            }
        }
        verdicts
    }
}
