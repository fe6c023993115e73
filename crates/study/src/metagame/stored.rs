//! A mixture by the ids of its entries, so that it can be cached, and carried to another version of its game.

use serde::{Deserialize, Serialize};
use tiltyard_battle::engine::Seed;
use tiltyard_game::ir::{Game, Member};
use tiltyard_player::expert::Weights;

use super::features::Key;
use super::loadout::{Builder, parts};
use super::mixture::{Mixture, pool_size};
use super::model::Weight;
use super::roster::{Odds, Pick, Roster};

/// The logarithm of the odds of a species that the mixture has never met, beside those of the least played.
const UNMET: f32 = -8.0;

#[derive(Debug, Serialize, Deserialize)]
pub struct StoredMixture {
    level: i32,
    /// By their keys.
    weights: Vec<(Key, f32, f32)>,
    species: Vec<StoredSpecies>,
    temperature: f32,
    /// Their species are places in the list above.
    rosters: Vec<Vec<(usize, usize)>>,
    player: Option<Weights>,
    turns: f32,
}

#[derive(Debug, Serialize, Deserialize)]
struct StoredSpecies {
    key: Key,
    log_odds: f32,
    loadouts: Vec<StoredLoadout>,
}

/// Its parts, and its points by stat.
#[derive(Debug, Serialize, Deserialize)]
struct StoredLoadout(Vec<Key>, Vec<(Key, i32)>);

impl StoredMixture {
    pub(super) fn of(builder: &Builder, mixture: &Mixture) -> Self {
        let (game, features) = (builder.game, &mixture.model.features);
        let mut weights: Vec<_> =
            mixture.model.weights.iter().map(|(&key, weight)| (key, weight.value, weight.battles)).collect();
        weights.sort_unstable_by_key(|&(key, ..)| key);
        let loadout = |member: &Member| {
            let points = member.points.iter().map(|&(stat, points)| (features.stat(stat), points));
            StoredLoadout(
                parts(member).map(|part| features.part(member.species, part)).collect(),
                points.collect(),
            )
        };
        let species = game.allowed.species.iter().zip(&mixture.pools).zip(&mixture.odds.logs);
        let species = species.map(|((&id, pool), &log_odds)| StoredSpecies {
            key: features.species(id),
            log_odds,
            loadouts: pool.iter().map(loadout).collect(),
        });
        Self {
            level: builder.level,
            weights,
            species: species.collect(),
            temperature: mixture.odds.temperature,
            rosters: mixture
                .rosters
                .iter()
                .map(|roster| roster.iter().map(|pick| (pick.species, pick.place)).collect())
                .collect(),
            player: mixture.player.as_ref().map(|player| player.weights(game)),
            turns: mixture.turns,
        }
    }

    /// Whatever that game lacks or bans is replaced at random.
    pub(crate) fn in_game(&self, game: &Game) -> Mixture {
        let levels = &game.team_rules.levels;
        let builder = Builder::new(game, Some(self.level.clamp(*levels.start(), *levels.end())));
        let dice = &mut Seed::new(0).named("carried").stream(0);
        let mut mixture = Mixture::even(&builder, dice);
        mixture
            .model
            .weights
            .extend(self.weights.iter().map(|&(key, value, battles)| (key, Weight { value, battles })));
        let features = &mixture.model.features;
        let places: rustc_hash::FxHashMap<_, _> =
            game.allowed.species.iter().enumerate().map(|(at, &id)| (features.species(id), at)).collect();
        let least = self.species.iter().map(|species| species.log_odds).fold(0.0, f32::min);
        let mut logs = vec![least + UNMET; places.len()];
        for (stored, &at) in self.species.iter().filter_map(|stored| Some((stored, places.get(&stored.key)?)))
        {
            let id = game.allowed.species[at];
            let loadouts =
                stored.loadouts.iter().cycle().take(pool_size(game)).map(|StoredLoadout(parts, points)| {
                    let stat = |key| game.stats.ids().find(|&stat| features.stat(stat) == key);
                    let points =
                        points.iter().filter_map(|&(key, points)| Some((stat(key)?, points))).collect();
                    builder.with_parts(id, |part| parts.contains(&features.part(id, part)), points, dice)
                });
            (logs[at], mixture.pools[at]) = (stored.log_odds, loadouts.collect());
        }
        mixture.odds = Odds::new(logs, self.temperature, features.size);
        let rosters = self.rosters.iter().map(|stored| {
            let kept: Roster = stored
                .iter()
                .filter_map(|&(species, place)| {
                    Some(Pick { species: *places.get(&self.species[species].key)?, place })
                })
                .collect();
            mixture.walker(game).complete(&kept, dice)
        });
        Mixture {
            rosters: rosters.collect(),
            player: self.player.as_ref().map(|weights| weights.expert(game).into()),
            turns: self.turns,
            ..mixture
        }
    }
}
