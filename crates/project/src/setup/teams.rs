//! The teams of a request, and loading those from outside the setup.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tiltyard_compile::Input;
use tiltyard_compile::parts::Part;
use tiltyard_study::Version;
use tiltyard_study::teams::{RANDOM, TeamSpec, find_team, inline_team, split_list, split_pair};
use tiltyard_syntax::source::Content;

use crate::{Error, files};

/// Who fights in one match-up.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Teams {
    /// Those of `tiltyard.toml`, or else random ones. A study that can choose its own match-ups does.
    #[default]
    Usual,
    /// Team A and team B.
    Pair([TeamSpec; 2]),
    /// One monster against the rest of the cast.
    Monster(String),
    /// As a person types them for `--teams`. It takes the game to tell where the first team ends.
    Text(String),
}

/// Any number of teams. None at all leaves the choice to the study.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TeamList {
    /// These.
    Each(Vec<TeamSpec>),
    /// As a person types them, with commas between.
    Text(String),
}

impl Default for TeamList {
    fn default() -> Self {
        Self::Each(Vec::new())
    }
}

impl Teams {
    /// Two of the setup's own teams, by their names.
    pub fn saved(a: impl Into<String>, b: impl Into<String>) -> Self {
        Self::Pair([a.into(), b.into()].map(TeamSpec::Saved))
    }

    /// A campaign by its name, with its own party or with one as a person types it.
    pub fn campaign(name: &str, party: Option<&str>) -> Self {
        let campaign = TeamSpec::Campaign(name.into());
        match party {
            Some(party) => Self::Text(format!("{party},{campaign}")),
            None => Self::Pair([campaign.clone(), campaign]),
        }
    }

    pub(crate) fn mentions(&self) -> Vec<String> {
        match self {
            Self::Usual | Self::Monster(_) => Vec::new(),
            Self::Pair(teams) => paths_of(teams),
            Self::Text(text) => vec![text.clone()],
        }
    }

    pub(crate) fn pair(&self, version: &Version) -> Result<Option<[TeamSpec; 2]>, Error> {
        match self {
            Self::Usual => Ok(None),
            Self::Monster(species) => Ok(Some(TeamSpec::against_the_rest(species.trim()))),
            Self::Pair(teams) => Ok(Some(teams.clone())),
            Self::Text(text) => match split_pair(version, text) {
                None => Err(version.game().map_or_else(Error::from, |_| Error::NotTwoTeams)),
                pair => Ok(pair),
            },
        }
    }
}

impl TeamList {
    pub(crate) fn mentions(&self) -> Vec<String> {
        match self {
            Self::Each(teams) => paths_of(teams),
            Self::Text(text) => vec![text.clone()],
        }
    }

    pub(crate) fn teams(&self, version: &Version) -> Vec<TeamSpec> {
        match self {
            Self::Each(teams) => teams.clone(),
            Self::Text(text) => split_list(version, text),
        }
    }
}

fn paths_of(teams: &[TeamSpec]) -> Vec<String> {
    teams.iter().filter(|team| matches!(team, TeamSpec::File(_))).map(TeamSpec::to_string).collect()
}

/// Each run between the commas of these texts that is the path of a file.
pub(super) fn files_in(mentions: &[String]) -> impl Iterator<Item = &str> {
    let runs = mentions.iter().flat_map(|text| {
        let commas = || text.match_indices(',').map(|(at, _)| at);
        let starts = [0].into_iter().chain(commas().map(|at| at + 1));
        starts.flat_map(move |start| commas().chain([text.len()]).filter_map(move |end| text.get(start..end)))
    });
    runs.map(str::trim).filter(|run| Path::new(run).is_file())
}

/// Adds the files that `mentions` name as teams, unless a saved team has that name.
pub(super) fn add_team_files(input: &mut Input, mentions: &[String]) -> Result<(), Error> {
    let stem = |(path, _): &(String, _)| {
        if let Some(Part::Team(stem) | Part::TeamText { stem, .. }) = input.part_of(path) {
            Some(stem)
        } else {
            None
        }
    };
    let stems: Vec<_> = input.files.iter().filter_map(stem).chain([RANDOM.into()]).collect();
    for name in files_in(mentions) {
        if find_team(stems.iter().map(String::as_str), name).is_none()
            && !input.outside_teams.iter().any(|(path, _)| path == name)
        {
            input.outside_teams.push((name.into(), files::read_file(Path::new(name))?));
        }
    }
    Ok(())
}

/// With those of the teams that are written inline or in files, and that it does not have yet.
pub(crate) fn with_outside_teams<'a>(
    version: Version,
    teams: impl IntoIterator<Item = &'a TeamSpec>,
) -> Result<Version, Error> {
    let mut added: Vec<(String, Content)> = Vec::new();
    for team in teams {
        let name = team.to_string();
        if version.input.outside_teams.iter().chain(&added).any(|(own, _)| *own == name) {
            continue;
        }
        let content = match team {
            TeamSpec::Inline(text) => {
                inline_team(version.game()?, text).map(|team| Content::Text(team.to_string()))
            }
            TeamSpec::File(path) => {
                version.game()?;
                Some(files::read_file(path)?)
            }
            _ => None,
        };
        added.extend(content.map(|content| (name, content)));
    }
    Ok(version.with_outside_teams(added))
}
