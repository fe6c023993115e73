//! How a species is played: with what, and beside whom.

use std::collections::BTreeMap;

use serde::Serialize;
use tiltyard_battle::engine::Stream;
use tiltyard_game::ir::{Game, Member, SpeciesId, Team};

use super::loadout::{Builder, Part, parts};
use super::mixture::Mixture;
use super::roster::{Subset, allowed_place};
use crate::teams::inline_text;

/// The teams that a profile is counted from, unless all the species together would have over the most.
const TEAMS: usize = 600;
const MOST_TEAMS: usize = 90_000;
pub(super) const SHOWN: usize = 3;
/// A partner is in this much more of a species' teams than of other teams.
const LEAST_LIFT: f64 = 0.05;
/// A loadout relies on a part if the model rates it this much lower with the best stand-in, of this many that are tried.
const LEAST_LOSS: f32 = 0.01;
const STAND_INS: usize = 300;

/// An entry of the game.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Named {
    pub id: String,
    pub name: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Share {
    #[serde(flatten)]
    pub entry: Named,
    pub share: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Loadout {
    pub inline: String,
    /// Of the species' loadouts, those that differ from it in no more than their points.
    pub share: f64,
    /// The names of its form, ability, item, attachment and moves.
    pub parts: Vec<String>,
    /// By the names of the stats.
    pub points: Vec<(String, i32)>,
    #[serde(skip)]
    pub(crate) member: Member,
}

#[derive(Clone, Debug, Serialize)]
pub struct Profile {
    /// Each of these lists is from the most used down.
    pub moves: Vec<Share>,
    pub abilities: Vec<Share>,
    pub items: Vec<Share>,
    pub loadouts: Vec<Loadout>,
    /// What its first loadout would lose most without.
    pub relies_on: Vec<Named>,
    /// The share of its teams that it starts on the field in. `None` where everybody does, or the player chooses.
    pub lead_share: Option<f64>,
    /// Those that are in more of its teams than of others, with their share of its teams.
    pub partners: Vec<Share>,
}

pub(crate) fn named_species(game: &Game, id: SpeciesId) -> Named {
    Named {
        id: game.texts[game.species[id].id].into(),
        name: game.texts[game.species[id].names.plain].into(),
    }
}

pub(super) fn named_part(game: &Game, species: SpeciesId, part: Part) -> Named {
    let [id, name] = match part {
        Part::Form(form) => [game.species[species].names_in(Some(form)).plain; 2],
        Part::Ability(id) => [game.abilities[id].label.id, game.abilities[id].label.name],
        Part::Item(id) => [game.items[id].label.id, game.items[id].label.name],
        Part::Attachment(id) => [game.statuses[id].passive.label.id, game.statuses[id].passive.label.name],
        Part::Move(id) => [game.moves[id].label.id, game.moves[id].label.name],
    };
    Named { id: game.texts[id].into(), name: game.texts[name].into() }
}

/// From the commonest down.
pub(super) fn shares(counts: impl Iterator<Item = (Named, usize)>, of: usize) -> Vec<Share> {
    let mut shares: Vec<_> =
        counts.map(|(entry, count)| Share { entry, share: count as f64 / of as f64 }).collect();
    shares.sort_by(|one, other| other.share.total_cmp(&one.share));
    shares
}

impl Profile {
    /// `usage` is by allowed species.
    pub(super) fn of(
        builder: &Builder,
        mixture: &Mixture,
        species: usize,
        usage: &[f64],
        dice: &mut Stream,
    ) -> Self {
        let (game, ids) = (builder.game, &builder.game.allowed.species);
        let (id, count) =
            (ids[species], (MOST_TEAMS / ids.len() / (mixture.model.features.size / 8 + 1)).clamp(8, TEAMS));
        let (mut held, mut beside, mut leads) = (BTreeMap::<_, usize>::new(), BTreeMap::<_, usize>::new(), 0);
        let mut alike = BTreeMap::<Vec<Part>, (usize, f32, Member)>::new();
        for _ in 0..count {
            let Team { members, .. } = mixture.draw(game, Subset::With(id), dice);
            let Some((place, member)) =
                dice.pick(members.iter().enumerate().filter(|(_, member)| member.species == id))
            else {
                continue;
            };
            leads += usize::from(place < game.rules.active);
            parts(member).for_each(|part| *held.entry(part).or_default() += 1);
            let others: std::collections::BTreeSet<_> =
                members.iter().map(|other| other.species).filter(|&other| other != id).collect();
            others.into_iter().for_each(|other| *beside.entry(other).or_default() += 1);
            let worth = mixture.model.of_loadout(member);
            let group = alike.entry(parts(member).collect()).or_insert_with(|| (0, f32::MIN, member.clone()));
            group.0 += 1;
            if worth > group.1 {
                (group.1, group.2) = (worth, Member { slot: None, ..member.clone() });
            }
        }
        let mut groups: Vec<_> = alike.into_values().collect();
        groups.sort_by(|one, other| other.0.cmp(&one.0).then(other.1.total_cmp(&one.1)));
        let loadouts: Vec<_> = groups
            .into_iter()
            .take(SHOWN)
            .map(|(times, _, member)| Loadout::new(game, member, times as f64 / count as f64))
            .collect();

        let lift = |&(other, times): &(SpeciesId, usize)| {
            times as f64 / count as f64 - usage[allowed_place(game, other)]
        };
        let mut partners: Vec<_> = beside.into_iter().filter(|partner| lift(partner) >= LEAST_LIFT).collect();
        partners.sort_by(|one, other| lift(other).total_cmp(&lift(one)));
        let of_kind = |is_of_kind: fn(&Part) -> bool| {
            shares(
                held.iter()
                    .filter(|(part, _)| is_of_kind(part))
                    .map(|(&part, &times)| (named_part(game, id, part), times)),
                count,
            )
        };
        let has_bench = game.rules.active < mixture.model.features.size && !game.team_rules.choose_leads;
        Self {
            moves: of_kind(|part| matches!(part, Part::Move(_))),
            abilities: of_kind(|part| matches!(part, Part::Ability(_))),
            items: of_kind(|part| matches!(part, Part::Item(_))),
            relies_on: loadouts
                .first()
                .map_or(Vec::new(), |first| relied_on(builder, mixture, &first.member, dice)),
            loadouts,
            lead_share: has_bench.then(|| leads as f64 / count as f64),
            partners: shares(
                partners.into_iter().take(SHOWN).map(|(other, times)| (named_species(game, other), times)),
                count,
            ),
        }
    }
}

impl Loadout {
    fn new(game: &Game, member: Member, share: f64) -> Self {
        Self {
            inline: inline_text(game, &Team::of(vec![member.clone()])),
            share,
            parts: parts(&member).map(|part| named_part(game, member.species, part).name).collect(),
            points: member
                .points
                .iter()
                .map(|&(stat, points)| (game.texts[game.stats[stat].label.name].into(), points))
                .collect(),
            member,
        }
    }
}

/// The most needed first. A part that the species cannot do without is no choice, and is left out.
fn relied_on(builder: &Builder, mixture: &Mixture, member: &Member, dice: &mut Stream) -> Vec<Named> {
    let (worth, mut losses) = (mixture.model.of_loadout(member), BTreeMap::<_, f32>::new());
    for changed in (0..STAND_INS).map(|_| builder.changed(member, dice)) {
        let loss = worth - mixture.model.of_loadout(&changed);
        for lost in parts(member).filter(|&part| parts(&changed).all(|kept| kept != part)) {
            losses.entry(lost).and_modify(|least| *least = least.min(loss)).or_insert(loss);
        }
    }
    let mut needed: Vec<_> = losses.into_iter().filter(|&(_, loss)| loss >= LEAST_LOSS).collect();
    needed.sort_by(|one, other| other.1.total_cmp(&one.1));
    needed.into_iter().map(|(part, _)| named_part(builder.game, member.species, part)).collect()
}
