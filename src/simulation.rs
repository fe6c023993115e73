//! The short way to ask for a simulation.

use tiltyard_game::vocabulary::{Ai, Level as Inner, USUAL_PLAYOUTS};
use tiltyard_project::setup::{Conditions, Source, Teams};
use tiltyard_project::studies::{MAX_THREADS, Matchups, Simulate, Size, Study};
use tiltyard_study::DEFAULT_COUNT;
use tiltyard_study::teams::TeamSpec;

/// How well a side is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Level {
    /// Picks uniformly among its usable moves and their targets, and never switches by choice.
    Easy,
    /// Picks the move that looks best now: expected damage, finishing blows, healing when it pays.
    Normal,
    /// Also switches, and goes for the enemies that threaten most.
    Hard,
    /// Picks its first usable move, target and replacement. It never changes, so other levels can be measured against it.
    FirstUsable,
    /// Plays each decision out [many times](Simulation::playouts).
    Search,
    /// Learns the game by playing it against itself, when it is first needed.
    #[default]
    Expert,
}

impl Level {
    fn with(self, playouts: u32) -> Inner {
        match self {
            Self::Easy => Inner::Easy,
            Self::Normal => Inner::Normal,
            Self::Hard => Inner::Hard,
            Self::Expert => Inner::Expert,
            Self::FirstUsable => Inner::FirstUsable,
            Self::Search => Inner::Search(playouts),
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
        let level = [Self::Easy, Self::Normal, Self::Hard, Self::Expert, Self::FirstUsable, Self::Search]
            .into_iter()
            .find(|level| level.name().eq_ignore_ascii_case(text));
        level.ok_or_else(|| {
            "an AI level is `easy`, `normal`, `hard`, `expert`, `search` or `first-usable`".into()
        })
    }
}

/// Who fights, how well and how often.
#[derive(Clone, Debug)]
#[must_use]
pub struct Simulation {
    teams: [TeamSpec; 2],
    conditions: Conditions,
    one_way: bool,
    ai: [Level; 2],
    /// In place of those.
    lists: [Option<String>; 2],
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
    /// 10,000 battles between random teams under the `expert` AI, with seed 1, on every core.
    pub fn new() -> Self {
        Self {
            teams: Default::default(),
            conditions: Conditions::default(),
            one_way: false,
            ai: Default::default(),
            lists: Default::default(),
            playouts: USUAL_PLAYOUTS,
            battles: DEFAULT_COUNT,
            threads: None,
        }
    }

    /// Each team is the name of a saved one or of a Pictuary monster, or `random`.
    pub fn teams(mut self, a: impl Into<String>, b: impl Into<String>) -> Self {
        self.teams = [a.into(), b.into()].map(|name| TeamSpec::named(&name));
        self
    }

    /// How well each team is played.
    pub fn ai(mut self, a: Level, b: Level) -> Self {
        self.ai = [a, b];
        self
    }

    /// Has each team played by one of the game's priority lists, or with `None` by its [level](Self::ai).
    pub fn lists(mut self, a: Option<&str>, b: Option<&str>) -> Self {
        self.lists = [a, b].map(|name| name.map(String::from));
        self
    }

    /// How many playouts [`Level::Search`] makes for each decision; 1,000 by default, and at most 1,000,000.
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
        self.conditions.seed = Some(seed);
        self
    }

    /// Adds a field that every battle starts with, for good, on both sides.
    pub fn field(mut self, id: impl Into<String>) -> Self {
        self.conditions.fields.push(id.into());
        self
    }

    /// Fights under one of the game's rule sets.
    pub fn ruleset(mut self, id: impl Into<String>) -> Self {
        self.conditions.ruleset = Some(id.into());
        self
    }

    /// Keeps a species, a move, an ability or an item out of the teams that are drawn. `moves.ID` says which kind.
    pub fn ban(mut self, id: impl Into<String>) -> Self {
        self.conditions.ban.push(id.into());
        self
    }

    /// Keeps the first team on the first side. Otherwise battles come in pairs that share their
    /// dice and swap sides.
    pub fn one_way(mut self) -> Self {
        self.one_way = true;
        self
    }

    /// The number of threads; 0 is one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads.min(MAX_THREADS)).filter(|&threads| threads > 0);
        self
    }

    pub(crate) fn request(&self, setup: Source) -> Simulate {
        let ai = [0, 1].map(|team| match &self.lists[team] {
            Some(name) => Ai::List(name.as_str().into()),
            None => self.ai[team].with(self.playouts).into(),
        });
        let conditions = Conditions { ai: Some(ai), ..self.conditions.clone() };
        Simulate {
            study: Study {
                conditions,
                size: Size::Count(self.battles),
                threads: self.threads,
                ..Study::of(setup)
            },
            matchups: Matchups { teams: Teams::Pair(self.teams.clone()), file: None, one_way: self.one_way },
            ..Simulate::default()
        }
    }
}
