//! The library's front door.

use std::path::Path;

use tiltyard_compile::{Input, triage};
use tiltyard_game::vocabulary::USUAL_PLAYOUTS;
use tiltyard_project::files;
use tiltyard_study::{DEFAULT_COUNT, Matchup, MatchupSpec, Runner, Version};
use tiltyard_syntax::source::Content;

use crate::{Finding, Summary};

/// Why a setup could not be read or simulated. It displays as a message for people.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// A game, checked and compiled.
#[derive(Debug)]
pub struct Setup(Version);

impl Setup {
    /// Reads the setup in a folder. Mistakes in its files are not errors here; they are its
    /// [findings](Self::findings).
    ///
    /// # Errors
    ///
    /// If the folder or one of its files cannot be read.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref();
        let input = files::Finder::default().read_setup(folder).map_err(Error::new)?;
        Ok(Self(Version::checked(input, &files::file_finder(folder))))
    }

    /// Takes a setup's files from memory, each with its path from the setup's folder, such as
    /// `Moves.json` or `Teams/Red.json`. Images are taken to exist.
    pub fn from_files(files: impl IntoIterator<Item = (impl Into<String>, impl AsRef<[u8]>)>) -> Self {
        let files =
            files.into_iter().map(|(path, bytes)| (path.into(), Content::decode(bytes.as_ref()))).collect();
        Self(Version::checked(Input::of(files, None), &|name| Some(name.into())))
    }

    /// What `tiltyard check` reports without a `tiltyard.toml`, in the order of files and lines.
    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        let findings = triage::review(&self.0.compiled, &triage::Config::default(), &|_| String::new());
        findings.into_iter().map(|diagnostic| Finding::new(&diagnostic, &self.0.compiled.sources))
    }

    /// The names of the saved teams.
    pub fn teams(&self) -> impl Iterator<Item = &str> {
        self.0.saved_teams().iter().map(|team| team.stem.as_str())
    }

    /// Fights the battles. The result depends only on the setup and the simulation, and not on
    /// the number of threads.
    ///
    /// # Errors
    ///
    /// If the setup or a fielded team has an error, a team or field does not exist, no battle is
    /// asked for, or a battle runs over its budget.
    pub fn simulate(&self, simulation: &Simulation) -> Result<Summary, Error> {
        let Simulation { ref spec, ai, playouts, battles: count @ 1.., threads } = *simulation else {
            return Err(Error::new("a simulation needs at least one battle"));
        };
        let matchup =
            Matchup::new(&self.0, &MatchupSpec { ai: ai.map(|it| it.with(playouts)), ..spec.clone() })
                .map_err(Error::new)?;
        Runner::new(threads, &()).and_then(|runner| runner.summary(&matchup, count)).map_err(Error::new)
    }
}

/// How well a side is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Level {
    /// Picks uniformly among its usable moves and their targets, and never switches by choice.
    Easy,
    /// Picks the move that looks best now: expected damage, finishing blows, healing when it pays.
    #[default]
    Normal,
    /// Also switches, and goes for the enemies that threaten most.
    Hard,
    /// Picks its first usable move, target and replacement. A ruler for the other levels.
    FirstUsable,
    /// Plays each decision out [many times](Simulation::playouts).
    Search,
}

impl Level {
    fn with(self, playouts: u32) -> tiltyard_player::Level {
        match self {
            Self::Easy => tiltyard_player::Level::Easy,
            Self::Normal => tiltyard_player::Level::Normal,
            Self::Hard => tiltyard_player::Level::Hard,
            Self::FirstUsable => tiltyard_player::Level::FirstUsable,
            Self::Search => tiltyard_player::Level::Search(playouts),
        }
    }

    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        self.with(USUAL_PLAYOUTS).word()
    }
}

impl std::str::FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let level = [Self::Easy, Self::Normal, Self::Hard, Self::FirstUsable, Self::Search]
            .into_iter()
            .find(|it| it.name().eq_ignore_ascii_case(text));
        level.ok_or_else(|| "an AI level is `easy`, `normal`, `hard`, `search` or `first-usable`".into())
    }
}

/// Who fights, how well and how often.
#[derive(Clone, Debug)]
#[must_use]
pub struct Simulation {
    spec: MatchupSpec,
    ai: [Level; 2],
    playouts: u32,
    battles: u64,
    threads: Option<usize>,
}

impl Default for Simulation {
    fn default() -> Self {
        Self::new()
    }
}

impl Simulation {
    /// 10,000 battles between random teams under the `normal` AI, with seed 1, on every core.
    pub fn new() -> Self {
        Self {
            spec: MatchupSpec::default(),
            ai: Default::default(),
            playouts: USUAL_PLAYOUTS,
            battles: DEFAULT_COUNT,
            threads: None,
        }
    }

    /// Each team is the name of a saved one or of a Pictuary monster, or `random`.
    pub fn teams(mut self, a: impl Into<String>, b: impl Into<String>) -> Self {
        self.spec.teams = [a.into(), b.into()];
        self
    }

    /// How well each team is played.
    pub fn ai(mut self, a: Level, b: Level) -> Self {
        self.ai = [a, b];
        self
    }

    /// How many playouts [`Level::Search`] makes for each decision; 1,000 by default.
    pub fn playouts(mut self, playouts: u32) -> Self {
        self.playouts = playouts.max(1);
        self
    }

    /// The number of battles in all.
    pub fn battles(mut self, battles: u64) -> Self {
        self.battles = battles;
        self
    }

    /// The seed of the dice and of random teams.
    pub fn seed(mut self, seed: i64) -> Self {
        self.spec.seed = seed;
        self
    }

    /// Adds a field that every battle starts with, for good, on both sides.
    pub fn field(mut self, id: impl Into<String>) -> Self {
        self.spec.fields.push(id.into());
        self
    }

    /// Keeps the first team on the first side. Otherwise battles come in pairs that share their
    /// dice and swap sides.
    pub fn one_way(mut self) -> Self {
        self.spec.one_way = true;
        self
    }

    /// The number of threads; 0 is one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads);
        self
    }
}
