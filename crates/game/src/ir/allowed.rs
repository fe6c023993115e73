//! What teams may be made of, under a rule set and bans.

use std::collections::HashMap;

use super::{Game, Id, ItemId, SpeciesId, Team};
use crate::vocabulary::Kind;

/// A banned move or ability is not in any species' lists, so only the species and the items are listed here.
#[derive(Debug, Default)]
pub struct Allowed {
    /// The id of the rule set in force.
    pub ruleset: Option<String>,
    /// Those that are drawn, in order. There is at least one.
    pub species: Vec<SpeciesId>,
    /// Likewise, but there may be none.
    pub items: Vec<ItemId>,
    /// By kind, and place among the entries of that kind.
    pub bans: HashMap<(Kind, usize), BannedBy>,
    /// The species that are not drawn because the bans leave them no move, or no ability.
    pub unplayable: Vec<(SpeciesId, Kind)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BannedBy {
    /// No team may have it.
    Ruleset,
    /// No team is given it.
    Request,
}

impl Allowed {
    pub fn has_species(&self, id: SpeciesId) -> bool {
        self.species.binary_search(&id).is_ok()
    }

    pub fn is_banned(&self, kind: Kind, index: usize) -> bool {
        self.bans.contains_key(&(kind, index))
    }
}

impl Game {
    /// The id and the name of each entry of a kind that can be banned, in order.
    pub fn bannable(&self, kind: Kind) -> Vec<[&str; 2]> {
        let labels: Vec<_> = match kind {
            Kind::Species => self.species.iter().map(|species| [species.id, species.names.plain]).collect(),
            Kind::Move => self.moves.iter().map(|def| [def.label.id, def.label.name]).collect(),
            Kind::Ability => self.abilities.iter().map(|def| [def.label.id, def.label.name]).collect(),
            Kind::Item => self.items.iter().map(|def| [def.label.id, def.label.name]).collect(),
            _ => Vec::new(),
        };
        labels.into_iter().map(|label| label.map(|text| &self.texts[text])).collect()
    }

    /// The kind and the id of the first entry in a team that is banned in that way.
    pub fn banned_in(&self, team: &Team, by: BannedBy) -> Option<(Kind, &str)> {
        let mut held = team.members.iter().flat_map(|member| {
            let species = (Kind::Species, member.species.index(), self.species[member.species].id);
            let moves = member.moves.iter().map(|&id| (Kind::Move, id.index(), self.moves[id].label.id));
            let ability = member.ability.map(|id| (Kind::Ability, id.index(), self.abilities[id].label.id));
            let item = member.item.map(|id| (Kind::Item, id.index(), self.items[id].label.id));
            std::iter::once(species).chain(moves).chain(ability).chain(item)
        });
        let (kind, _, id) =
            held.find(|&(kind, index, _)| self.allowed.bans.get(&(kind, index)) == Some(&by))?;
        Some((kind, &self.texts[id]))
    }
}
