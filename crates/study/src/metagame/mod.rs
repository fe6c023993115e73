//! The metagame: the teams that skilled players would settle on, and what that says of each species.
//!
//! `learning` fights battles between the teams of a `mixture`, fits a `model` of them by `regression`, and moves the
//! mixture to the model's `equilibrium`. A `census` on fresh dice then corrects it, and measures each species. That is a
//! `solution`, which the other files describe.

mod advantage;
mod battles;
mod census;
mod correction;
mod equilibrium;
mod exploitability;
mod exploring;
mod features;
mod learning;
mod loadout;
mod mixture;
mod model;
mod opponents;
mod profile;
mod regression;
mod roster;
mod shift;
mod solution;
mod stored;
mod surprises;
mod variety;
mod verdicts;

pub(crate) use advantage::Advantage;
pub(crate) use census::has_a_spare_species;
pub use mixture::Mixture;
pub use opponents::Opponent;
pub(crate) use profile::named_species;
pub use profile::{Loadout, Named, Profile, Share};
pub use roster::Subset;
use serde::{Serialize, Serializer};
pub(crate) use shift::shifts;
pub use shift::{Place, Shift};
pub use solution::Solution;
pub use stored::StoredMixture;
use tiltyard_battle::engine::Seed;
pub use variety::{Diversity, EntryUsage, LeadingTeam, UNUSED};
pub use verdicts::{FIRST_TIER, LAST_TIER, LOSING_MARGIN, Verdict};

use self::loadout::Builder;
use crate::statistics::{Estimate, Figures};
use crate::teams::{NamedTeam, TeamSpec, random};
use crate::{Budget, Conditions, Error, Matchup, Runner};

/// Rises whenever a metagame would come out differently, other than through its player or the dice.
pub const METAGAME_VERSION: u32 = 2;

#[derive(Debug, Serialize)]
pub struct Metagame {
    pub conditions: Conditions,
    pub metagame_version: u32,
    /// A digest of the compiled game, which tells its versions apart.
    pub game_version: String,
    pub team_size: usize,
    /// Those of the census, which the figures are from.
    pub battles: u64,
    /// The `--count` that gives it again, if it is not of the usual size.
    #[serde(skip)]
    pub count: Option<u64>,
    /// From the most used down.
    pub usage: Vec<Usage>,
    pub teams: Vec<LeadingTeam>,
    /// What the best team that a search found scores against the mixture, less one half.
    pub exploitability: Estimate,
    /// That team, as it is written inline.
    pub best_response: String,
    pub diversity: Diversity,
    /// The usage that each species would have if all were played alike.
    pub even_usage: f64,
    #[serde(flatten)]
    pub entries: EntryUsage,
}

/// One species in the metagame.
#[derive(Debug, Serialize)]
pub struct Usage {
    #[serde(flatten)]
    pub species: Named,
    /// The share of teams that hold it.
    #[serde(flatten, serialize_with = "as_usage")]
    pub usage: Estimate,
    pub tier: &'static str,
    pub verdict: Option<Verdict>,
    /// Of the mixture's teams with it, against the whole mixture.
    pub with: Figures,
    /// Likewise of those without it. `None` if it is rare, or every team must have it.
    pub without: Option<Figures>,
    #[serde(flatten)]
    pub profile: Profile,
    /// Those whose teams beat its teams.
    pub counters: Vec<Opponent>,
    /// Those that beat it in a duel.
    pub checks: Vec<Opponent>,
}

fn as_usage<S: Serializer>(usage: &Estimate, serializer: S) -> Result<S::Ok, S::Error> {
    usage.serialize_as("usage", serializer)
}

impl Metagame {
    /// `base` has the conditions.
    pub fn find(runner: &Runner, base: &Matchup, budget: Budget) -> Result<Self, Error> {
        if random::size(base.game) < base.game.team_rules.min {
            return Err(Error::NoLegalTeam);
        }
        Self::of(runner, base, &Solution::of(runner, base, budget)?)
    }

    pub(crate) fn of(runner: &Runner, base: &Matchup, solution: &Solution) -> Result<Self, Error> {
        let (game, Solution { mixture, standings, .. }) = (base.game, solution);
        let (builder, seed) = (Builder::new(game, base.level), Seed::new(base.seed).named("profiles"));
        let fight = || {
            let version = solution.as_version(base);
            let field = NamedTeam::find(&version, &TeamSpec::Meta)?;
            Ok((
                solution.best_response(runner, &base.between(field.clone(), field))?,
                solution.duels(runner, base)?,
            ))
        };
        // What a shard finds from its share of the battles is not to be kept.
        let (best, duels) = if runner.is_shard() {
            fight()?
        } else {
            runner.remembered(&format!("{}-opponents", solution.key), fight)?
        };
        let (duels, pairings, verdicts) =
            (duels.into_iter().collect(), solution.pairings(game), solution.verdicts());
        let (shares, even_usage) = (
            Vec::from_iter(standings.iter().map(|standing| standing.usage.value)),
            verdicts::even_usage(game),
        );
        let usage = runner.map(&solution.ranking(), |&species| {
            let standing = &standings[species];
            Ok(Usage {
                species: named_species(game, game.allowed.species[species]),
                usage: standing.usage,
                tier: verdicts::tier(standing.usage.value, even_usage),
                verdict: verdicts[species],
                with: Figures::of(&[standing.with]),
                without: standing.without.map(|totals| Figures::of(&[totals])),
                profile: Profile::of(
                    &builder,
                    mixture,
                    species,
                    &shares,
                    &mut seed.child(species as u64).stream(0),
                ),
                counters: solution.counters(game, &pairings, species),
                checks: opponents::checks(game, &duels, species),
            })
        })?;
        let dice = &mut seed.named("teams").stream(0);
        Ok(Self {
            conditions: base.shared_conditions(),
            metagame_version: METAGAME_VERSION,
            game_version: base.version.game_digest().into(),
            team_size: mixture.model.features.size,
            battles: solution.census.len() as u64,
            count: solution.asked,
            usage,
            teams: variety::leading_teams(game, mixture, dice),
            exploitability: best.totals.score().plus(-0.5),
            best_response: best.inline,
            diversity: Diversity::of(&shares),
            even_usage,
            entries: EntryUsage::of(&builder, mixture, dice),
        })
    }
}
