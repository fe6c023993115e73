//! One side of a match-up: a team, or a way to draw one for each pair of battles.

use std::borrow::Cow;

use tiltyard_battle::TeamId;
use tiltyard_battle::engine::Seed;
use tiltyard_game::ir::campaign::Campaign;
use tiltyard_game::ir::{Game, Member, SpeciesId, Team};

use super::matched::MatchedDraw;
use super::{TeamSpec, random};
use crate::metagame::{Mixture, Subset};
use crate::version::MetaTeams;

#[derive(Clone, Debug)]
pub struct NamedTeam<'g> {
    /// How a request would name it, if one can.
    pub spec: Option<TeamSpec>,
    pub source: TeamSource<'g>,
}

impl NamedTeam<'_> {
    /// What `--teams` would call it, or nothing.
    pub fn name(&self) -> String {
        self.spec.as_ref().map(TeamSpec::to_string).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug)]
pub enum TeamSource<'g> {
    Fixed(&'g Team),
    Random,
    /// One monster, with a random loadout.
    Lone(SpeciesId),
    /// Likewise, of any species but that one. The game allows it, and another.
    AnyBut(SpeciesId),
    /// Not empty.
    OneOf(&'g [TeamSource<'g>]),
    Matched(&'g MatchedDraw),
    Meta(&'g MetaTeams, Subset),
    /// Only as team B. Its teams are met one after another, and none is drawn here.
    Campaign(&'g Campaign),
}

impl<'g> TeamSource<'g> {
    pub fn unnamed(self) -> NamedTeam<'g> {
        NamedTeam { spec: None, source: self }
    }

    pub fn fixed(self) -> Option<&'g Team> {
        if let Self::Fixed(team) = self { Some(team) } else { None }
    }

    /// Its teams, unless they are drawn.
    pub(crate) fn written(self) -> Vec<&'g Team> {
        match self {
            Self::Fixed(team) => vec![team],
            Self::Campaign(campaign) => campaign.teams.iter().map(|(_, team)| team).collect(),
            _ => Vec::new(),
        }
    }

    /// The metagame that it draws from, if it does.
    pub(crate) fn mixture(self) -> Option<&'g Mixture> {
        match self {
            Self::Meta(field, _) => Some(&field.mixture),
            Self::OneOf(sources) => sources.iter().find_map(|source| source.mixture()),
            _ => None,
        }
    }

    pub(crate) fn draw(self, game: &Game, level: i32, seed: Seed, team: TeamId) -> Cow<'g, Team> {
        let mut dice = seed.stream(team as u64);
        match self {
            Self::Fixed(team) => Cow::Borrowed(team),
            Self::Campaign(_) => Cow::Owned(Team::default()),
            Self::Random => Cow::Owned(random::draw(game, level, &mut dice)),
            // Its seed is derived from the species' id, so that a monster meets its exact mirror.
            Self::Lone(id) => {
                let mut dice = seed.named(&game.texts[game.species[id].id]).stream(0);
                Cow::Owned(Team::of(vec![random::member(game, id, level, &mut dice)]))
            }
            Self::AnyBut(id) => {
                let all = &game.allowed.species;
                let at = dice.below(all.len() - 1);
                Self::Lone(all[at + usize::from(all[at] >= id)]).draw(game, level, seed, team)
            }
            Self::OneOf(sources) => sources[dice.below(sources.len())].draw(game, level, seed.child(0), team),
            Self::Meta(field, subset) => Cow::Owned(field.mixture.draw(game, subset, &mut dice)),
            Self::Matched(matched) => Cow::Owned(matched.draw(game, level, seed.child(team as u64))),
        }
    }
}

/// A species with the first of its moves and abilities, and no item or points.
pub fn first_loadout(game: &Game, id: SpeciesId, level: Option<i32>) -> Member {
    let level = level.unwrap_or(game.team_rules.level);
    first_in_form(game, id, level, game.species[id].furthest(level).next())
}

pub(crate) fn first_in_form(game: &Game, id: SpeciesId, level: i32, form: Option<usize>) -> Member {
    let species = &game.species[id];
    Member {
        species: id,
        names: species.names_in(form),
        level,
        form,
        slot: None,
        ability: species.abilities_at(level, form).first().copied(),
        item: None,
        attachment: None,
        moves: species.moves_at(level, form).into_iter().take(game.team_rules.max_moves).collect(),
        points: Vec::new(),
        list: None,
        nudge: None,
    }
}
