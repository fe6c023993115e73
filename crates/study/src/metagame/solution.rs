//! Solves a version's metagame: learns a mixture or adapts an earlier version's, and corrects it by censuses
//! until it has settled.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::json;
use tiltyard_battle::engine::Seed;
use tiltyard_game::ir::Game;

use super::METAGAME_VERSION;
use super::census::{Battle, Plan, is_settled, scores};
use super::correction::{Correction, Standing};
use super::learning::Rounds;
use super::loadout::{Builder, parts};
use super::mixture::Mixture;
use super::profile::named_part;
use super::roster::Subset;
use super::stored::StoredMixture;
use crate::pace::{Pace, work};
use crate::statistics::Totals;
use crate::teams::random;
use crate::{Budget, Error, Matchup, MatchupSpec, Runner, Version, digest};

/// The work of each stage, as a share of that of a first training.
const LEARNING: f32 = 1.25;
const CENSUS: f32 = 0.33;
/// The most work of learning, in the largest games.
const LONGEST_LEARNING: u64 = 20_000_000_000;
/// All the battles of learning are kept in memory.
const MOST_BATTLES: u64 = 600_000;
/// Adapting fights one in this many of the battles of learning.
const ADAPTING: u64 = 6;
/// Of learning from nothing, and of adapting.
const ROUNDS: [u32; 2] = [24, 6];
/// Where a count is asked for, learning takes at most this many times the battles of the census.
const LEARNING_TO_CENSUS: u64 = 3;
/// The fewest battles of the census for each species.
const LEAST_COUNT: u64 = 16;
/// While a census finds teams that beat the mixture, the corrected mixture gets another, up to this many.
const MOST_CENSUSES: u32 = 5;
/// In all, unless a count is asked for.
const LARGEST_CENSUS: u64 = 100_000;

/// A mixture that answers itself, and the battles that measured it.
pub struct Solution {
    pub(super) mixture: Mixture,
    /// By allowed species.
    pub(crate) standings: Vec<Standing>,
    pub(super) census: Vec<Battle>,
    /// A digest of all that it depends on. A shard's, which has only a share of the census, is another.
    pub(crate) key: String,
    /// The battles for each species, if that was asked for.
    pub(super) asked: Option<u64>,
    pub(crate) pace: Pace,
    /// What its size is of the usual, at most 1.
    pub(crate) scale: f32,
}

impl Solution {
    /// `base` has the conditions. A count is the battles of the census for each species.
    pub fn of(runner: &Runner, base: &Matchup, budget: Budget) -> Result<Self, Error> {
        let game = base.game;
        random::check_size(game)?;
        if base.ai[0] != base.ai[1] {
            return Err(Error::MixedLevelsInRanking);
        }
        let species = game.allowed.species.len() as u64;
        let each = match budget {
            Budget::Usual => None,
            Budget::Count(count) => Some(count),
            // That is the widest that the interval of a score can be.
            Budget::Precision(margin, _) => Some((1.0 / (margin * margin)) as u64),
        };
        let asked = each.map(|count| count.max(LEAST_COUNT).saturating_mul(species));
        let (learned_key, learned) =
            learned(runner, base, asked.map_or(u64::MAX, |count| count.saturating_mul(LEARNING_TO_CENSUS)))?;
        let mut mixture = learned.in_game(game);
        let pace = Pace::of(runner, base)?.with_turns(mixture.turns.into());
        let usual = pace.battles(work(game, CENSUS)).min(LARGEST_CENSUS).max(LEAST_COUNT * species);
        let count = asked.unwrap_or(usual).next_multiple_of(2);

        let key = digest(&json!([learned_key, base.seed, count, runner.is_shard()]).to_string());
        let (mut correction, mut seed) = (Correction::new(game, &mixture), Seed::new(base.seed));
        let (standings, census) = loop {
            let (plan, round) = (Plan::new(game, &mixture, seed), correction.rounds());
            // Whether there is to be a second is not known to a shard, so they share only the first.
            let shared = Some(&*learned_key).filter(|_| round == 0 && runner.shards.is_some());
            let fight = || plan.fight(runner, base, &mixture.player(runner, base)?, shared, count);
            let outcomes = if shared.is_some() {
                fight()?
            } else {
                runner.remembered(&format!("{key}-{round}"), fight)?
            };
            let census = plan.battles(runner, &outcomes)?;
            let scores = scores(game, &mixture, &census);
            let is_settled = is_settled(&scores);
            correction.apply(runner, game, &mut mixture, &census, is_settled, seed)?;
            if is_settled || correction.rounds() == MOST_CENSUSES || runner.is_shard() {
                break (
                    correction.standings(
                        runner,
                        &Builder::new(game, base.level),
                        &mut mixture,
                        scores,
                        seed,
                    )?,
                    census,
                );
            }
            seed = seed.named("again");
        };
        // A shard has only to get to the end.
        let scale = if runner.is_shard() { 0.0 } else { (count as f32 / usual as f32).min(1.0) };
        Ok(Self { mixture, standings, census, key, asked: each, pace, scale })
    }

    /// The version in which the team `meta` stands for its own metagame, under those conditions. That is of the usual
    /// size and seed, and played by the first AI, so that it is the same teams in every study.
    pub fn for_teams(runner: &Runner, version: &Version, spec: &MatchupSpec) -> Result<Version, Error> {
        let ai = [spec.ai[0].clone(), spec.ai[0].clone()];
        let base = Matchup::without_teams(
            version,
            &MatchupSpec { ai, fields: spec.fields.clone(), level: spec.level, ..MatchupSpec::default() },
        )?;
        Ok(Self::of(runner, &base, Budget::Usual)?.as_version(&base))
    }

    /// The same version, in which the team `meta` stands for this mixture.
    pub(crate) fn as_version(&self, base: &Matchup) -> Version {
        let stored = StoredMixture::of(&Builder::new(base.game, base.level), &self.mixture);
        base.version.with_meta_teams(Arc::new((self.key.clone(), stored)))
    }

    /// Of the census' battles in which team A was among those.
    pub(crate) fn totals(&self, subset: Subset) -> Totals {
        self.census.iter().filter(|battle| battle.subset == subset).map(|battle| battle.sample).collect()
    }

    /// The ids of the moves, abilities and items that an allowed species is played with.
    pub(crate) fn entries_played_by(&self, game: &Game, species: usize) -> BTreeSet<String> {
        let held: BTreeSet<_> = self.mixture.pools[species].iter().flat_map(parts).collect();
        held.into_iter().map(|part| named_part(game, game.allowed.species[species], part).id).collect()
    }

    /// The battles that fit in a share of the work of a first training, if it is of the usual size.
    pub(crate) fn battles(&self, base: &Matchup, share: f32) -> u64 {
        self.pace.battles(work(base.game, share * self.scale))
    }
}

/// With the key that it is kept under. Like a player, it is the same for any seed.
fn learned(runner: &Runner, base: &Matchup, most_battles: u64) -> Result<(String, StoredMixture), Error> {
    let (game, earlier) = (base.game, base.version.before_edits());
    let has_like_teams = |before: &Matchup| {
        random::size(before.game) == random::size(game) && random::size(game) >= before.game.team_rules.min
    };
    let before = earlier.as_ref().and_then(|version| base.in_version(version).ok()).filter(has_like_teams);
    let start = match before {
        Some(before) if before.version.game_digest() == base.version.game_digest() => {
            return learned(runner, &before, most_battles);
        }
        Some(before) => Some((learned(runner, &before, most_battles)?, before)),
        None => None,
    };
    let (pace, usual) = (Pace::of(runner, base)?, work(game, LEARNING).min(LONGEST_LEARNING));
    // Battles may grow shorter as the teams grow better, but hardly four times.
    let most_battles = most_battles.min(4 * pace.battles(usual)).min(MOST_BATTLES);
    let key = digest(
        &json!([
            METAGAME_VERSION,
            runner.players_key(base)?,
            start.as_ref().map(|((key, _), _)| key),
            most_battles
        ])
        .to_string(),
    );
    let stored = runner.remembered(&key, || {
        let mixture = match &start {
            Some(((_, stored), before)) => {
                Rounds { rounds: ROUNDS[1], work: usual / ADAPTING, most_battles: most_battles / ADAPTING }
                    .adapt(runner, [before, base], stored, pace)
            }
            None => Rounds { rounds: ROUNDS[0], work: usual, most_battles }.learn(runner, base, pace),
        };
        Ok(StoredMixture::of(&Builder::new(game, base.level), &mixture?))
    })?;
    Ok((key, stored))
}
