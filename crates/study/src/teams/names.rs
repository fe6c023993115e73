//! What the name of a team stands for.

use tiltyard_compile::SavedTeam;
use tiltyard_compile::parts::as_file_stem;
use tiltyard_game::ir::{Game, SpeciesId};
use tiltyard_syntax::diagnostic::{Rule, nearest};
use tiltyard_syntax::source::Span;

use super::inline::fit;
use super::{NamedTeam, TeamSource, random};
use crate::{Fault, Version};

/// Asks for a team that is drawn anew for each pair of battles.
pub const RANDOM: &str = "random";
const LONE: &str = "random:";
const OTHERS: &str = "random:not:";

/// The name of one monster with a random loadout.
pub fn lone(species: &str) -> String {
    format!("{LONE}{species}")
}

/// The name of one random monster of any other species.
pub fn others(species: &str) -> String {
    format!("{OTHERS}{species}")
}

impl<'g> NamedTeam<'g> {
    pub fn named(version: &'g Version, name: &str) -> Result<Self, Fault> {
        let (game, saved) = (version.game()?, &version.compiled.teams);
        let stems = || saved.iter().map(|team| team.stem.as_str());
        if name.eq_ignore_ascii_case(RANDOM) && !stems().any(|stem| stem == name && name != RANDOM) {
            return random::check_size(game)
                .map(|()| Self { name: RANDOM.into(), source: TeamSource::Random });
        }
        let source = match (name.strip_prefix(OTHERS), name.strip_prefix(LONE)) {
            (Some(_), _) if game.species.len() == 1 => {
                return Err(Fault::Request("the game has only one species, so there are no others".into()));
            }
            (Some(species), _) => TeamSource::AnyBut(find_species(game, species)?),
            (_, Some(species)) => TeamSource::Lone(find_species(game, species)?),
            _ if find_team(stems(), name).is_none()
                && let Some(source) = monster(version, name)? =>
            {
                source
            }
            _ => {
                // A list of teams that cannot be parsed may hide it.
                let unparsed = || {
                    version
                        .compiled
                        .diagnostics
                        .iter()
                        .find(|it| it.rule == Rule::JsonSyntax && version.input.dialect.lists_teams())
                };
                let unknown = || match unparsed() {
                    Some(it) => version.errors(Some(&SavedTeam {
                        stem: name.into(),
                        extent: Span::all_of(it.span.file),
                        team: None,
                    })),
                    None => Fault::unknown("team", name, "the saved teams are", &stems().collect::<Vec<_>>()),
                };
                let found = &saved[find_team(stems(), name).ok_or_else(unknown)?];
                let team = found.team.as_ref().ok_or_else(|| version.errors(Some(found)))?;
                return Ok(Self { name: found.stem.clone(), source: TeamSource::Fixed(team) });
            }
        };
        Ok(Self { name: name.into(), source })
    }
}

/// A monster that has a file of its own is a team of one.
fn monster<'g>(version: &'g Version, name: &str) -> Result<Option<TeamSource<'g>>, Fault> {
    let entry_files = &version.compiled.entry_files;
    match entry_files.iter().find(|it| it.is_broken && it.id.eq_ignore_ascii_case(name)) {
        Some(it) => Err(version.errors(Some(&SavedTeam {
            stem: it.id.clone(),
            extent: Span::all_of(it.file),
            team: None,
        }))),
        None if entry_files.is_empty()
            || version.saved_teams().iter().any(|it| nearest(name, [&*it.stem]).is_some())
                && find_species(version.game()?, name).is_err() =>
        {
            Ok(None)
        }
        None => find_species(version.game()?, name).map(|id| Some(TeamSource::Lone(id))),
    }
}

/// By its id, or else by its id or name in any letter case.
pub fn find_species(game: &Game, wanted: &str) -> Result<SpeciesId, Fault> {
    let id = |species: SpeciesId| &game.texts[game.species[species].id];
    let is_like = |text: &str| text.to_lowercase() == wanted.to_lowercase();
    let found = game.species.ids().find(|&it| id(it) == wanted).or_else(|| {
        game.species.ids().find(|&it| is_like(id(it)) || is_like(&game.texts[game.species[it].names.plain]))
    });
    found.ok_or_else(|| {
        Fault::unknown("species", wanted, "the species are", &game.species.ids().map(id).collect::<Vec<_>>())
    })
}

/// Finds a team by its file's stem: exactly, then in any case, then as its name would be saved.
pub fn find_team<'a>(stems: impl Iterator<Item = &'a str> + Clone, name: &str) -> Option<usize> {
    let any_case = |name: &str| stems.clone().position(|stem| stem.to_lowercase() == name.to_lowercase());
    stems
        .clone()
        .position(|stem| stem == name)
        .or_else(|| any_case(name))
        .or_else(|| any_case(&as_file_stem(name)))
}

/// How surely a text names a team: 2 if it does, 1 if it is an inline team with an unknown move.
fn certainty(version: &Version, name: &str) -> u8 {
    let is_species = |id| version.compiled.game.as_ref().is_some_and(|game| find_species(game, id).is_ok());
    let drawn = name.strip_prefix(OTHERS).or(name.strip_prefix(LONE));
    let is_drawn =
        name.eq_ignore_ascii_case(RANDOM) || drawn.is_some_and(|id| !id.contains(',') || is_species(id));
    match &version.compiled.game {
        _ if name.is_empty() => 0,
        _ if is_drawn || find_team(version.compiled.teams.iter().map(|it| &*it.stem), name).is_some() => 2,
        _ if is_species(name) => 2,
        game => game.as_ref().map_or(0, |game| fit(game, name)),
    }
}

/// One team, which plays itself, or two. A team's name may hold a comma, so the text is cut where
/// that leaves two known teams.
pub fn split_pair(version: &Version, text: &str) -> Option<[String; 2]> {
    let cuts = text.match_indices(',').map(|(at, _)| [&text[..at], &text[at + 1..]]);
    let readings: Vec<_> = cuts.chain([[text, text]]).collect();
    let all = readings.iter().map(|names| names.map(str::trim)).chain(readings.iter().copied());
    let rated = all.map(|names| (names.map(|name| certainty(version, name)).into_iter().min(), names));
    match rated.rev().max_by_key(|&(certainty, _)| certainty)? {
        (Some(1..), names) => Some(names.map(String::from)),
        _ => {
            let names = readings[0].map(|name| name.trim().to_string());
            (readings.len() <= 2 && !names.contains(&String::new())).then_some(names)
        }
    }
}

/// Any number of teams. Each is the longest run between commas that is a team.
pub fn split_list(version: &Version, mut text: &str) -> Vec<String> {
    let mut names = Vec::new();
    while !text.is_empty() {
        let mut ends = text.match_indices(',').map(|(at, _)| at).chain([text.len()]);
        let known = ends.clone().rfind(|&end| certainty(version, text[..end].trim()) == 2);
        let end = known.or(ends.next()).unwrap_or(text.len());
        names.push(text[..end].trim().to_string());
        text = text.get(end + 1..).unwrap_or("");
    }
    names
}
