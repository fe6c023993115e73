//! What the name of a team stands for.

use tiltyard_compile::SavedTeam;
use tiltyard_compile::parts::as_file_stem;
use tiltyard_game::ir::{Game, SpeciesId, Team};
use tiltyard_syntax::diagnostic::{Rule, nearest};
use tiltyard_syntax::source::Span;

use super::{NamedTeam, RANDOM, TeamSource, TeamSpec, check_legal, find_allowed, random};
use crate::metagame::{Subset, has_a_spare_species};
use crate::{Error, Version};

impl<'g> NamedTeam<'g> {
    /// A team file or an inline team must be one of the version's outside teams.
    pub fn find(version: &'g Version, spec: &TeamSpec) -> Result<Self, Error> {
        let found = Self::find_opponent(version, spec)?;
        match found.source {
            TeamSource::Campaign(_) | TeamSource::Fixed(Team { encounter: Some(_), .. }) => {
                Err(Error::OnlyAnOpponent(found.name()))
            }
            _ => Ok(found),
        }
    }

    /// The same, but it may be an enemy's team.
    pub(super) fn find_any(version: &'g Version, spec: &TeamSpec) -> Result<Self, Error> {
        let (game, saved, name) = (version.game()?, &version.compiled.teams, &spec.to_string());
        if let TeamSpec::File(_) | TeamSpec::Inline(_) = spec {
            return Self::outside(version, spec);
        }
        let stems = || saved.iter().map(|team| team.stem.as_str());
        if name.eq_ignore_ascii_case(RANDOM) && !stems().any(|stem| stem == name && name != RANDOM) {
            return random::check_size(game)
                .map(|()| Self { spec: Some(TeamSpec::Random), source: TeamSource::Random });
        }
        let source = match spec {
            TeamSpec::OtherThan(_) if game.allowed.species.len() == 1 => {
                return Err(Error::NoOtherSpecies);
            }
            TeamSpec::Meta => TeamSource::Meta(version.meta_teams()?, Subset::All),
            TeamSpec::MetaWith(species) => {
                TeamSource::Meta(version.meta_teams()?, Subset::With(find_allowed(game, species)?))
            }
            TeamSpec::MetaWithout(species) if !has_a_spare_species(game) => {
                return Err(Error::InEveryTeam(species.clone()));
            }
            TeamSpec::MetaWithout(species) => {
                TeamSource::Meta(version.meta_teams()?, Subset::Without(find_allowed(game, species)?))
            }
            TeamSpec::OtherThan(species) => TeamSource::AnyBut(find_allowed(game, species)?),
            TeamSpec::Monster(species) => TeamSource::Lone(find_allowed(game, species)?),
            _ if find_team(stems(), name).is_none()
                && let Some(source) = monster(version, name)? =>
            {
                source
            }
            _ => {
                // A list of teams that cannot be parsed may hide it.
                let unparsed = || {
                    version.compiled.diagnostics.iter().find(|finding| {
                        finding.rule == Rule::JsonSyntax && version.input.dialect.lists_teams()
                    })
                };
                let unknown = || match unparsed() {
                    Some(finding) => version.errors(Some(&SavedTeam {
                        stem: name.into(),
                        extent: Span::all_of(finding.span.file),
                        team: None,
                    })),
                    None => Error::unknown("team", name, "the saved teams are", &stems().collect::<Vec<_>>()),
                };
                let found = &saved[find_team(stems(), name).ok_or_else(unknown)?];
                let team = found.team.as_ref().ok_or_else(|| version.errors(Some(found)))?;
                check_legal(game, &found.stem, team)?;
                return Ok(Self {
                    spec: Some(TeamSpec::Saved(found.stem.clone())),
                    source: TeamSource::Fixed(team),
                });
            }
        };
        Ok(Self { spec: Some(spec.clone()), source })
    }

    /// It is found by its exact text, whatever the saved teams are called.
    fn outside(version: &'g Version, spec: &TeamSpec) -> Result<Self, Error> {
        let (name, outside) = (spec.to_string(), &version.compiled.teams[version.saved_teams().len()..]);
        let found = outside.iter().find(|team| team.stem == name).ok_or(Error::NotATeam(name))?;
        let team = found.team.as_ref().ok_or_else(|| version.errors(Some(found)))?;
        check_legal(version.game()?, &found.stem, team)?;
        Ok(Self { spec: Some(spec.clone()), source: TeamSource::Fixed(team) })
    }
}

/// A monster that has a file of its own is a team of one.
fn monster<'g>(version: &'g Version, name: &str) -> Result<Option<TeamSource<'g>>, Error> {
    let entry_files = &version.compiled.entry_files;
    match entry_files.iter().find(|file| file.is_broken && file.id.eq_ignore_ascii_case(name)) {
        Some(file) => Err(version.errors(Some(&SavedTeam {
            stem: file.id.clone(),
            extent: Span::all_of(file.file),
            team: None,
        }))),
        None if entry_files.is_empty()
            || version.saved_teams().iter().any(|saved| nearest(name, [&*saved.stem]).is_some())
                && find_species(version.game()?, name).is_err() =>
        {
            Ok(None)
        }
        None => find_allowed(version.game()?, name).map(|id| Some(TeamSource::Lone(id))),
    }
}

/// By its id, or else by its id or name in any letter case.
pub fn find_species(game: &Game, wanted: &str) -> Result<SpeciesId, Error> {
    let id = |species: SpeciesId| &game.texts[game.species[species].id];
    let is_like = |text: &str| text.to_lowercase() == wanted.to_lowercase();
    let found = game.species.ids().find(|&species| id(species) == wanted).or_else(|| {
        game.species
            .ids()
            .find(|&species| is_like(id(species)) || is_like(&game.texts[game.species[species].names.plain]))
    });
    found.ok_or_else(|| {
        Error::unknown("species", wanted, "the species are", &game.species.ids().map(id).collect::<Vec<_>>())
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
