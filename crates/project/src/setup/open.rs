//! Loads a setup to be fought: its files, its config's defaults, and the edits.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tiltyard_compile::ast::{MaybeExt, Studies};
use tiltyard_compile::edit::Edit;
use tiltyard_compile::{Input, Legality};
use tiltyard_game::vocabulary::{Ai, Level, MAX_PLAYOUTS};
use tiltyard_report::Commands;
use tiltyard_study::teams::TeamSpec;
use tiltyard_study::{MatchupSpec, Version};
use tiltyard_syntax::source::Content;

use super::bans::banned_in_named;
use super::teams::{add_team_files, files_in};
use super::{Source, Teams, Warnings, with_outside_teams};
use crate::config::ConfigFile;
use crate::players::with_metagame;
use crate::studies::OptionError;
use crate::{Error, Host, files};

/// What battles are fought under. What is left out is taken from `tiltyard.toml`, or else has its usual value.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Conditions {
    /// The AI of each team.
    pub ai: Option<[Ai; 2]>,
    /// Fields that every battle starts with: `ID`, `ID:side1` or `ID:side2`.
    pub fields: Vec<String>,
    /// The level of every monster.
    pub level: Option<i32>,
    /// One of the game's rule sets, or `none` for its own rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ruleset: Option<String>,
    /// Species, moves, abilities and items that no team is drawn or built with. `moves.ID` says which kind an id is of.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ban: Vec<String>,
    /// Of the dice and of random teams.
    pub seed: Option<i64>,
    /// Changes for this request only.
    pub set: Vec<Edit>,
}

/// A setup that has been found, with its config's defaults and the conditions over them.
pub struct OpenSetup<'a> {
    source: &'a Source,
    edits: &'a [Edit],
    legality: Legality,
    pub(crate) host: &'a dyn Host,
    pub(crate) folder: PathBuf,
    pub(crate) defaults: Studies,
    /// With random teams.
    pub(crate) spec: MatchupSpec,
}

impl<'a> OpenSetup<'a> {
    pub fn new(source: &'a Source, conditions: &'a Conditions, host: &'a dyn Host) -> Result<Self, Error> {
        for ai in conditions.ai.iter().flatten() {
            if let &Ai::Level(Level::Search(playouts)) = ai {
                OptionError::check("playouts", playouts.into(), 1.0..=MAX_PLAYOUTS.into())?;
            }
        }
        let (folder, defaults) = match source {
            Source::Snapshot(snapshot) => (snapshot.path().into(), defaults_of(snapshot.config())?),
            Source::Folder(folder) => {
                let folder = folder.find()?;
                let defaults = defaults_of(files::read_config(&folder)?)?;
                (folder, defaults)
            }
        };
        let usual = MatchupSpec::default();
        let spec = MatchupSpec {
            ai: conditions.ai.clone().or_else(|| defaults.ai.clone()).unwrap_or(usual.ai),
            seed: conditions.seed.or(defaults.seed.value().map(i64::from)).unwrap_or(usual.seed),
            fields: conditions.fields.clone(),
            level: conditions.level,
            ..usual
        };
        let legality = Legality {
            ruleset: conditions.ruleset.clone().or_else(|| Some(defaults.ruleset.as_ref()?.value.clone())),
            bans: conditions.ban.clone(),
            level: conditions.level,
            is_lenient: false,
        };
        Ok(Self { source, edits: &conditions.set, legality, host, folder, defaults, spec })
    }

    /// `mentions` are texts that may name team files, which the edits can then reach.
    pub(crate) fn load(&self, mentions: &[String]) -> Result<Version, Error> {
        let input = match self.source {
            Source::Folder(folder) => folder.finder().read_setup(&self.folder)?,
            Source::Snapshot(snapshot)
                if self.edits.is_empty()
                    && self.legality.is_empty()
                    && files_in(mentions).next().is_none() =>
            {
                Warnings::of(snapshot.version(), &self.folder).mention(self.host);
                return Ok(snapshot.version().clone());
            }
            Source::Snapshot(snapshot) => snapshot.input().clone(),
        };
        compile(
            Input { legality: self.legality.clone(), ..input },
            self.edits,
            mentions,
            &self.folder,
            self.host,
        )
    }

    /// The teams asked for, or else the config's, or else random ones.
    pub(crate) fn or_usual(&self, teams: &Teams) -> Teams {
        match (teams, &self.defaults.teams) {
            (Teams::Usual, Some(text)) => Teams::Text(text.value.clone()),
            (Teams::Usual, None) => Teams::Pair(Default::default()),
            _ => teams.clone(),
        }
    }

    /// The setup, and the one match-up that `teams` asks for.
    pub fn load_matchup(&self, teams: &Teams, one_way: bool) -> Result<(Version, MatchupSpec), Error> {
        let teams = self.or_usual(teams);
        let version = self.load(&teams.mentions())?;
        let spec =
            MatchupSpec { teams: teams.pair(&version)?.unwrap_or_default(), one_way, ..self.spec.clone() };
        Ok((with_metagame(self.with_teams(version, &spec.teams)?, &spec, self.host)?, spec))
    }

    /// With the teams that the request names. It tells the host of those that hold a banned entry.
    pub(crate) fn with_teams<'t>(
        &self,
        version: Version,
        teams: impl IntoIterator<Item = &'t TeamSpec> + Clone,
    ) -> Result<Version, Error> {
        let version = with_outside_teams(version, teams.clone())?;
        if !self.legality.bans.is_empty() {
            banned_in_named(&version, teams).iter().for_each(|note| self.host.note(note));
        }
        Ok(version)
    }

    /// The game's name, or else its folder's.
    pub fn title(&self, version: &Version) -> String {
        title(&self.folder, version)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn commands(&self) -> Commands {
        let folder = if self.folder.as_os_str().is_empty() { Path::new(".") } else { &self.folder };
        Commands { folder: folder.display().to_string() }
    }
}

pub(crate) fn title(folder: &Path, version: &Version) -> String {
    let folder = || Some(folder.canonicalize().ok()?.file_name()?.to_string_lossy().into_owned());
    version.compiled.game.as_ref().and_then(|game| game.name.clone()).or_else(folder).unwrap_or_default()
}

fn defaults_of(config: Option<(PathBuf, Content)>) -> Result<Studies, Error> {
    let Some((path, content)) = config else { return Ok(Studies::default()) };
    let ConfigFile { sources, diagnostics, written, .. } = ConfigFile::new(&path, content);
    let mut errors = diagnostics.iter().filter(|finding| finding.is_error()).peekable();
    if errors.peek().is_some() {
        return Err(Error::findings(errors, &sources));
    }
    let mut defaults = written.studies;
    for ai in defaults.ai.iter_mut().flatten() {
        if let Ai::File(file) = ai {
            *file = files::shown_from_here(&path.with_file_name(&**file)).to_string_lossy().into();
        }
    }
    Ok(defaults)
}

/// With the team files that `mentions` name, and then the edits. It tells the host what the game runs without,
/// and its warnings, as the config of the setup in `folder` has them.
pub(crate) fn compile(
    mut input: Input,
    edits: &[Edit],
    mentions: &[String],
    folder: &Path,
    host: &dyn Host,
) -> Result<Version, Error> {
    add_team_files(&mut input, mentions)?;
    let version = Version::new(input, edits)?;
    Warnings::of(&version, folder).mention(host);
    Ok(version)
}
