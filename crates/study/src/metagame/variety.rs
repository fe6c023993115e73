//! The mixture as a whole: its leading teams, how varied it is, and which entries it uses.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use tiltyard_battle::engine::Stream;
use tiltyard_game::ir::{Game, Team};

use super::loadout::{Builder, Part, parts};
use super::mixture::Mixture;
use super::profile::{Share, named_part, named_species, shares};
use super::roster::{Roster, Subset};
use crate::teams::inline_text;

const LEADING_TEAMS: usize = 20;
/// A leading team is the best of this many ways to equip its species.
const EQUIPPINGS: usize = 24;
/// The members of all the teams from which the usage of entries is counted.
const PICKS: usize = 24_000;
/// An entry that fewer teams than this have is unused.
pub const UNUSED: f64 = 0.01;

#[derive(Debug, Serialize)]
pub struct LeadingTeam {
    pub inline: String,
    /// Among the leading teams, so the weights add up to 1.
    pub weight: f64,
    /// Of all the mixture's teams, those with these species.
    pub share: f64,
    /// The names of its members.
    pub members: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Diversity {
    /// How many can be played.
    pub species: usize,
    /// How many would be as varied, if all were played alike.
    pub effective_species: f64,
    /// The share of its species that a team has in common with another, on average.
    pub overlap: f64,
}

/// For each entry that a team may have, the share of teams that do. Each list is from the most used down.
#[derive(Debug, Serialize)]
pub struct EntryUsage {
    pub moves: Vec<Share>,
    pub abilities: Vec<Share>,
    pub items: Vec<Share>,
}

pub(super) fn leading_teams(game: &Game, mixture: &Mixture, dice: &mut Stream) -> Vec<LeadingTeam> {
    let (walker, mut alike) = (mixture.walker(game), BTreeMap::<Vec<usize>, Vec<&Roster>>::new());
    for roster in &mixture.rosters {
        let mut species: Vec<_> = roster.iter().map(|pick| pick.species).collect();
        species.sort_unstable();
        alike.entry(species).or_default().push(roster);
    }
    let mut groups: Vec<_> = alike.into_values().collect();
    let odds = |roster: &Roster| roster.iter().map(|pick| mixture.odds.logs[pick.species]).sum::<f32>();
    groups.sort_by(|one, other| {
        other.len().cmp(&one.len()).then_with(|| odds(other[0]).total_cmp(&odds(one[0])))
    });
    groups.truncate(LEADING_TEAMS);
    let listed: usize = groups.iter().map(Vec::len).sum();
    let teams = groups.iter().filter_map(|group| {
        let roster = group
            .iter()
            .max_by(|one, other| walker.of_arrangement(one).total_cmp(&walker.of_arrangement(other)))?;
        let worth =
            |team: &Team| team.members.iter().map(|member| mixture.model.of_loadout(member)).sum::<f32>();
        let ways = (0..EQUIPPINGS).map(|_| mixture.equipped(game, roster, dice).team);
        let (_, team) =
            ways.map(|team| (worth(&team), team)).max_by(|one, other| one.0.total_cmp(&other.0))?;
        Some(LeadingTeam {
            inline: inline_text(game, &team),
            weight: group.len() as f64 / listed as f64,
            share: group.len() as f64 / mixture.rosters.len() as f64,
            members: team.members.iter().map(|member| named_species(game, member.species).name).collect(),
        })
    });
    teams.collect()
}

impl Diversity {
    /// `usage` is by allowed species.
    pub(super) fn of(usage: &[f64]) -> Self {
        let total: f64 = usage.iter().sum();
        let shares = usage.iter().map(|usage| usage / total).filter(|&share| share > 0.0);
        Self {
            species: usage.len(),
            effective_species: libm::exp(-shares.map(|share| share * libm::log(share)).sum::<f64>()),
            overlap: usage.iter().map(|usage| usage * usage).sum::<f64>() / total,
        }
    }
}

impl EntryUsage {
    pub(super) fn of(&Builder { game, level, .. }: &Builder, mixture: &Mixture, dice: &mut Stream) -> Self {
        let mut held: BTreeMap<_, _> = game.allowed.items.iter().map(|&id| (Part::Item(id), 0)).collect();
        for species in game.allowed.species.iter().map(|&id| &game.species[id]) {
            for form in
                species.furthest(level).map(Some).chain(species.growth.forms.is_empty().then_some(None))
            {
                let moves = species.moves_at(level, form).into_iter().map(Part::Move);
                held.extend(
                    moves
                        .chain(species.abilities_at(level, form).into_iter().map(Part::Ability))
                        .map(|part| (part, 0)),
                );
            }
        }
        let count = (PICKS / mixture.model.features.size).clamp(16, 4000);
        for team in (0..count).map(|_| mixture.draw(game, Subset::All, dice)) {
            let own: BTreeSet<_> = team.members.iter().flat_map(parts).collect();
            own.into_iter().for_each(|part| *held.entry(part).or_default() += 1);
        }
        let of_kind = |is_of_kind: fn(&Part) -> bool| {
            shares(
                held.iter()
                    .filter(|(part, _)| is_of_kind(part))
                    .map(|(&part, &times)| (named_part(game, game.allowed.species[0], part), times)),
                count,
            )
        };
        Self {
            moves: of_kind(|part| matches!(part, Part::Move(_))),
            abilities: of_kind(|part| matches!(part, Part::Ability(_))),
            items: of_kind(|part| matches!(part, Part::Item(_))),
        }
    }
}
