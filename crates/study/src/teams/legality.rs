//! Whether a team that is written out fits the rules in force, and whether a species may be drawn.

use std::collections::HashSet;

use tiltyard_game::ir::{BannedBy, Game, SpeciesId, Team};
use tiltyard_syntax::diagnostic::{counted, quoted};

use super::find_species;
use crate::Error;

/// As [`find_species`], for one that is to be drawn.
pub(crate) fn find_allowed(game: &Game, wanted: &str) -> Result<SpeciesId, Error> {
    let species = find_species(game, wanted)?;
    let id = game.texts[game.species[species].id].to_string();
    match game.allowed.unplayable.iter().find(|&&(own, _)| own == species) {
        _ if game.allowed.has_species(species) => Ok(species),
        Some((_, lacks)) => Err(Error::Unplayable { species: id, lacks: lacks.name() }),
        None if game.species[species].is_enemy_only => Err(Error::EnemyOnly(id)),
        None => Err(Error::BannedSpecies(id)),
    }
}

/// "the rule set `ou`", or "the game's own rules".
pub fn rules_in_force(game: &Game) -> String {
    game.allowed
        .ruleset
        .as_ref()
        .map_or("the game's own rules".into(), |id| format!("the rule set {}", quoted(id)))
}

/// The first way in which a team breaks the rules in force. The checker has held it only to the rule set that it is for.
pub fn breach(game: &Game, team: &Team) -> Option<String> {
    let (rules, members) = (&game.team_rules, &team.members);
    if team.encounter.is_some() {
        return Some("it is an enemy's".into());
    }
    if let Some((kind, id)) = game.banned_in(team, BannedBy::Ruleset) {
        return Some(format!("the {} {} is banned", kind.name(), quoted(id)));
    }
    if !(rules.min..=rules.max).contains(&members.len()) {
        return Some(format!(
            "it has {}, and not {} to {}",
            counted(members.len(), "member"),
            rules.min,
            rules.max
        ));
    }
    if let Some(member) = members.iter().find(|member| !rules.levels.contains(&member.level)) {
        return Some(format!(
            "level {} is outside {} to {}",
            member.level,
            rules.levels.start(),
            rules.levels.end()
        ));
    }
    let (mut species, mut items) = (HashSet::new(), HashSet::new());
    members.iter().find_map(|member| {
        let (clause, id) = match member.item {
            _ if rules.species_clause && !species.insert(member.species) => {
                ("species", game.species[member.species].id)
            }
            Some(item) if rules.item_clause && !items.insert(item) => ("item", game.items[item].label.id),
            _ => return None,
        };
        Some(format!("the {clause} clause allows only one {}", quoted(&game.texts[id])))
    })
}

/// Fails if a team that was asked for by `name` breaks the rules in force. An enemy's is free of them.
pub(crate) fn check_legal(game: &Game, name: &str, team: &Team) -> Result<(), Error> {
    breach(game, team)
        .filter(|_| team.encounter.is_none())
        .map_or(Ok(()), |why| Err(Error::IllegalTeam { team: name.into(), rules: rules_in_force(game), why }))
}
