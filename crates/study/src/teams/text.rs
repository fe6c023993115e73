//! Reads teams as people type them. That takes the game, since names and inline teams may hold commas.

use tiltyard_compile::dialect::team_text;
use tiltyard_compile::parts::has_ending;

use super::inline::fit;
use super::{RANDOM, TeamSpec, find_species, find_team, inline_team};
use crate::Version;

/// The team that a text stands for. One that is nothing else is taken for a saved team, and is not found later.
pub fn read_team(version: &Version, text: &str) -> TeamSpec {
    let (teams, saved) = (&version.compiled.teams, version.saved_teams().len());
    match find_team(teams.iter().map(|team| &*team.stem).chain([RANDOM]), text) {
        Some(at) if (saved..teams.len()).contains(&at) => TeamSpec::File(teams[at].stem.clone().into()),
        Some(_) => TeamSpec::named(text),
        None if version.game().is_ok_and(|game| inline_team(game, text).is_some()) => {
            TeamSpec::Inline(text.into())
        }
        None if has_ending(text, "json") || has_ending(text, team_text::ENDING) => {
            TeamSpec::File(text.into())
        }
        None => TeamSpec::prefixed(text).unwrap_or_else(|| TeamSpec::named(text)),
    }
}

/// How surely a text names a team: 2 if it does, 1 if it is an inline team with an unknown move.
fn certainty(version: &Version, name: &str) -> u8 {
    let is_species =
        |id: &str| version.compiled.game.as_ref().is_some_and(|game| find_species(game, id).is_ok());
    let is_drawn = match TeamSpec::prefixed(name).unwrap_or_else(|| TeamSpec::named(name)) {
        TeamSpec::Meta => true,
        TeamSpec::Campaign(name) => !name.contains(',') || version.campaign(&name).is_ok(),
        TeamSpec::Monster(id)
        | TeamSpec::OtherThan(id)
        | TeamSpec::MetaWith(id)
        | TeamSpec::MetaWithout(id) => !id.contains(',') || is_species(&id),
        _ => name.eq_ignore_ascii_case(RANDOM),
    };
    match &version.compiled.game {
        _ if name.is_empty() => 0,
        _ if is_drawn || find_team(version.compiled.teams.iter().map(|team| &*team.stem), name).is_some() => {
            2
        }
        _ if is_species(name) => 2,
        game => game.as_ref().map_or(0, |game| fit(game, name)),
    }
}

/// One team, which plays itself, or two. A team's name may hold a comma, so the text is cut where
/// that leaves two known teams.
pub fn split_pair(version: &Version, text: &str) -> Option<[TeamSpec; 2]> {
    let cuts = text.match_indices(',').map(|(at, _)| [&text[..at], &text[at + 1..]]);
    let readings: Vec<_> = cuts.chain([[text, text]]).collect();
    let all = readings.iter().map(|names| names.map(str::trim)).chain(readings.iter().copied());
    let rated = all.map(|names| (names.map(|name| certainty(version, name)).into_iter().min(), names));
    match rated.rev().max_by_key(|&(certainty, _)| certainty)? {
        (Some(1..), names) => Some(names.map(|name| read_team(version, name))),
        _ => {
            let names = readings[0].map(|name| name.trim());
            (readings.len() <= 2 && !names.contains(&"")).then(|| names.map(|name| read_team(version, name)))
        }
    }
}

/// Any number of teams. Each is the longest run between commas that is a team.
pub fn split_list(version: &Version, mut text: &str) -> Vec<TeamSpec> {
    let mut names = Vec::new();
    while !text.is_empty() {
        let mut ends = text.match_indices(',').map(|(at, _)| at).chain([text.len()]);
        let known = ends.clone().rfind(|&end| certainty(version, text[..end].trim()) == 2);
        let end = known.or(ends.next()).unwrap_or(text.len());
        names.push(read_team(version, text[..end].trim()));
        text = text.get(end + 1..).unwrap_or("");
    }
    names
}
