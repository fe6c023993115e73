//! Reads the monsters that a calculation names.

use serde_json::Value;
use tiltyard_compile::catalog::items;
use tiltyard_game::ir::Game;
use tiltyard_study::teams::{NamedTeam, TeamSpec, find_species, find_team, inline_team, team_file};
use tiltyard_study::{Error, Version};

/// Every species, or after a team's name and a dot every member. A species or a team of this name comes first.
const ALL: &str = "all";

pub struct Monster {
    /// A text that names it alone.
    pub written: String,
    /// It, and any allies written after it, as a scenario has them.
    pub team: Vec<Value>,
}

/// Each of a list with commas; at least one.
pub fn read_list(version: &Version, text: &str) -> Result<Vec<Monster>, Error> {
    let lists = split(version, version.game()?, text).into_iter().map(|item| read(version, item.trim()));
    Ok(lists.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}

/// An inline monster has commas of its own, so after its colon only a name of a monster begins another item.
fn split(version: &Version, game: &Game, text: &str) -> Vec<String> {
    let is_monster =
        |name: &str| name == ALL || find_species(game, name).is_ok() || team_of(version, name).is_some();
    if is_monster(text) {
        return vec![text.into()];
    }
    let is_move = |id: &str| game.moves.iter().any(|def| game.texts[def.label.id] == *id);
    let mut list = Vec::<String>::new();
    for piece in text.split(',') {
        match list.last_mut() {
            Some(last) if last.contains(':') && (is_move(piece.trim()) || !is_monster(head(piece))) => {
                *last += &format!(",{piece}")
            }
            _ => list.push(piece.into()),
        }
    }
    list
}

/// The species of the first monster of an inline team.
fn head(text: &str) -> &str {
    text.split(['/', '@', ':', '+']).next().unwrap_or_default().trim()
}

/// The saved team that a text names, and which of its members.
fn team_of<'t>(version: &Version, text: &'t str) -> Option<(&'t str, &'t str)> {
    let is_team =
        |name: &str| find_team(version.saved_teams().iter().map(|saved| &*saved.stem), name).is_some();
    text.rsplit_once('.')
        .filter(|(name, which)| is_team(name) && !which.contains(','))
        .or(is_team(text).then_some((text, "1")))
}

fn read(version: &Version, text: &str) -> Result<Vec<Monster>, Error> {
    let game = version.game()?;
    let inline = |text: &str| {
        inline_team(game, text)
            .map(|team| Monster { written: text.into(), team: items(&team["members"]).into() })
    };
    if let Some(monster) = inline(text) {
        return Ok(vec![monster]);
    }
    if let Some((name, which)) = team_of(version, text)
        && let Some(team) = NamedTeam::find_opponent(version, &TeamSpec::Saved(name.into()))?.source.fixed()
    {
        if team.encounter.is_some_and(|id| game.encounters[id].stats.iter().any(|own| !own.is_empty())) {
            return Err(Error::GivenStats(name.into()));
        }
        return members(text, (name, which), items(&team_file(game, name, team)["members"]));
    }
    let cast: Vec<_> = game
        .allowed
        .species
        .iter()
        .filter(|_| text == ALL)
        .filter_map(|&id| inline(&game.texts[game.species[id].id]))
        .collect();
    if cast.is_empty() {
        text.split('+').try_for_each(|member| find_species(game, head(member)).map(drop))?;
        return Err(Error::NotATeam(text.into()));
    }
    Ok(cast)
}

fn members(text: &str, (team, which): (&str, &str), all: &[Value]) -> Result<Vec<Monster>, Error> {
    let species: Vec<_> = all.iter().filter_map(|member| member["species"].as_str()).collect();
    let by_place = which.parse::<usize>().ok().and_then(|place| all.get(place.checked_sub(1)?));
    if let Some(member) = by_place.or_else(|| all.iter().find(|member| member["species"] == which)) {
        return Ok(vec![Monster { written: text.into(), team: vec![member.clone()] }]);
    }
    if which != ALL {
        return Err(Error::unknown("member", which, "give a place from 1, `all`, or one of", &species));
    }
    let each = all.iter().zip(&species).enumerate().map(|(at, (member, id))| {
        let which = if species[..at].contains(id) || id.contains('.') {
            (at + 1).to_string()
        } else {
            id.to_string()
        };
        Monster { written: format!("{team}.{which}"), team: vec![member.clone()] }
    });
    Ok(each.collect())
}
