//! Loads a setup to be run: its files, its config, the edits, and the teams from outside it.

use std::path::{Path, PathBuf};

use tiltyard_compile::Input;
use tiltyard_compile::ast::{Config, MaybeExt, Studies};
use tiltyard_compile::edit::Edit;
use tiltyard_compile::parts::Part;
use tiltyard_project::config::ConfigFile;
use tiltyard_project::files;
use tiltyard_report::Commands;
use tiltyard_study::teams::{RANDOM, find_team, inline_team, split_pair};
use tiltyard_study::{MatchupSpec, Omission, Version};
use tiltyard_syntax::diagnostic::{listed, quoted};
use tiltyard_syntax::source::Content;

use super::matchup::{Conditions, Teams};
use super::{Failure, notice};

/// The folder of one setup, with the config's defaults and what the options say over them.
pub struct Place {
    pub folder: PathBuf,
    pub studies: Studies,
    /// With random teams.
    pub spec: MatchupSpec,
}

impl Place {
    pub fn find(path: &Path, conditions: &Conditions) -> Result<Self, Failure> {
        let folder = only_setup(path)?;
        let Some(config) = files::find_config(&folder) else { return Ok(Self::bare(folder, conditions)) };
        let ConfigFile { sources, diagnostics, written: Config { studies, .. }, .. } =
            ConfigFile::read(&config)?;
        let ai = conditions.ai.or(studies.ai);
        Failure::if_errors(&diagnostics, &sources)?;
        let mut place = Self::bare(folder, &Conditions { ai, ..conditions.clone() });
        if let (None, Some(seed)) = (&conditions.seed, studies.seed.value()) {
            place.spec.seed = seed.into();
        }
        Ok(Self { studies, ..place })
    }

    /// Without looking for a config.
    pub fn bare(folder: PathBuf, Conditions { ai, fields, level, seed, .. }: &Conditions) -> Self {
        let (ai, seed) =
            (ai.unwrap_or_default(), seed.as_ref().map_or(MatchupSpec::default().seed, |seeds| seeds.0[0]));
        Self {
            folder,
            studies: Studies::default(),
            spec: MatchupSpec { ai, seed, fields: fields.clone(), level: *level, ..MatchupSpec::default() },
        }
    }

    /// The teams asked for, or else the config's, or else random ones.
    pub fn teams_text(&self, teams: &Teams) -> String {
        teams.text().or(self.studies.teams.as_ref().map(|it| it.value.clone())).unwrap_or(RANDOM.into())
    }

    /// `mentions` are texts that may name team files, which the edits can then reach.
    pub fn load(&self, edits: &[Edit], mentions: &[&str]) -> Result<Version, Failure> {
        build(files::Finder::default().read_setup(&self.folder)?, edits, mentions)
    }

    /// The setup, and the one match-up that `teams` asks for.
    pub fn load_matchup(&self, teams: &Teams, edits: &[Edit]) -> Result<(Version, MatchupSpec), Failure> {
        let text = self.teams_text(teams);
        let version = self.load(edits, &[&text])?;
        let spec = MatchupSpec { teams: pair(&version, &text)?, one_way: teams.one_way, ..self.spec.clone() };
        Ok((admit(version, &spec.teams)?, spec))
    }

    /// The game's name, or else its folder's.
    pub fn title(&self, version: &Version) -> String {
        let folder = || Some(self.folder.canonicalize().ok()?.file_name()?.to_string_lossy().into_owned());
        version.compiled.game.as_ref().and_then(|game| game.name.clone()).or_else(folder).unwrap_or_default()
    }

    pub fn commands(&self) -> Commands {
        Commands { folder: self.folder.display().to_string() }
    }
}

pub fn only_setup(path: &Path) -> Result<PathBuf, Failure> {
    let mut setups = files::Finder::default().find_setups(path)?;
    if setups.len() == 1 || setups[0].components().eq(path.components()) {
        return Ok(setups.swap_remove(0));
    }
    let names: Vec<_> = setups.iter().map(|setup| setup.display().to_string()).collect();
    let help = Some(format!("name one of {}", listed(names.iter().map(String::as_str))));
    Err(Failure::Usage { message: format!("there are {} setups in {}", names.len(), path.display()), help })
}

/// Any run between the commas of a mention that is the path of a file, and no saved team, is a team.
pub fn build(mut input: Input, edits: &[Edit], mentions: &[&str]) -> Result<Version, Failure> {
    let stem = |(path, _): &(String, _)| {
        if let Some(Part::Team(stem)) = input.part_of(path) { Some(stem) } else { None }
    };
    let stems: Vec<_> = input.files.iter().filter_map(stem).chain([RANDOM.into()]).collect();
    for text in mentions {
        let commas = || text.match_indices(',').map(|(at, _)| at);
        let starts = [0].into_iter().chain(commas().map(|at| at + 1));
        let runs =
            starts.flat_map(|start| commas().chain([text.len()]).filter_map(move |end| text.get(start..end)));
        for name in runs.map(str::trim).filter(|name| Path::new(name).is_file()) {
            if find_team(stems.iter().map(String::as_str), name).is_none()
                && !input.outside_teams.iter().any(|(path, _)| path == name)
            {
                input.outside_teams.push((name.into(), files::read_file(Path::new(name))?));
            }
        }
    }
    let version = Version::new(input, edits)?;
    mention_omissions(&version);
    Ok(version)
}

/// Says what a setup runs without.
pub fn mention_omissions(version: &Version) {
    Omission::in_words(&version.omissions(None))
        .into_iter()
        .for_each(|words| notice(&format!("{words}; `tiltyard check` says why")));
}

pub fn pair(version: &Version, text: &str) -> Result<[String; 2], Failure> {
    split_pair(version, text).ok_or_else(|| match version.game() {
        Ok(_) => Failure::usage("`--teams` takes one team, or two with a comma between them"),
        Err(errors) => errors.into(),
    })
}

/// Adds those of the teams that are written inline.
pub fn admit<'a>(version: Version, names: impl IntoIterator<Item = &'a String>) -> Result<Version, Failure> {
    let mut guests: Vec<(String, Content)> = Vec::new();
    for name in names {
        let stems =
            version.compiled.teams.iter().map(|team| &*team.stem).chain(guests.iter().map(|it| &*it.0));
        if find_team(stems.chain([RANDOM]), name).is_some() {
            continue;
        }
        match inline_team(version.game()?, name) {
            Some(team) => guests.push((name.clone(), Content::Text(team.to_string()))),
            None if name.to_lowercase().ends_with(".json") => {
                guests.push((name.clone(), files::read_file(Path::new(name))?))
            }
            None => {}
        }
    }
    Ok(version.with_guests(guests))
}

/// Says which saved teams a study of them all leaves out.
pub fn mention_broken_teams(version: &Version) {
    for team in version.saved_teams().iter().filter(|it| it.team.is_none() && version.compiled.game.is_some())
    {
        notice(&format!("the team {} has errors, so it is left out", quoted(&team.stem)));
    }
}
