//! Why a study could not be made.

use std::ops::RangeInclusive;
use std::sync::Arc;

use tiltyard_battle::engine::Limit;
use tiltyard_battle::transcript::MAX_EVENTS;
use tiltyard_compile::edit::EditError;
use tiltyard_compile::{Compiled, LegalityError};
use tiltyard_syntax::diagnostic::{Diagnostic, grouped, listed, nearest, quoted};
use tiltyard_syntax::source::Span;

use crate::diff::MAX_TRIALS;
use crate::sweep::{MAX_COUNTS, MAX_RUNS};
use crate::testing::calc::MAX_PAIRS;
use crate::{Conditions, MAX_POINTS};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error(transparent)]
    Legality(#[from] LegalityError),
    #[error("{} is banned, so no team is drawn with it", quoted(.0))]
    BannedSpecies(String),
    #[error("the bans leave {} no {lacks}, so no team is drawn with it", quoted(.species))]
    Unplayable { species: String, lacks: &'static str },
    #[error("the team {} does not fit {rules}: {why}", quoted(.team))]
    #[diagnostic(help("`--ruleset`, or a test's `ruleset`, chooses the rules that a team is for"))]
    IllegalTeam { team: String, rules: String, why: String },
    #[error("{} is for a party to fight, so it can only be the second team of a match-up", quoted(.0))]
    #[diagnostic(help("name a party before it, as in `--teams PARTY,{0}`"))]
    OnlyAnOpponent(String),
    #[error("{} is an enemy only, so no team is drawn with it", quoted(.0))]
    EnemyOnly(String),
    #[error("the team {} gives its members `stats`, which a calculation cannot take", quoted(.0))]
    #[diagnostic(help("a scenario with this team as its `encounter` has them"))]
    GivenStats(String),
    #[error("this game has no campaign")]
    #[diagnostic(help(
        "each is a file in its folder `Campaigns`; `tiltyard new DIR --template dungeon` starts a game with one"
    ))]
    NoCampaigns,
    #[error("`campaign` takes one AI, which is the party's")]
    #[diagnostic(help("enemies follow their priority lists, whose `otherwise` may name a level"))]
    AiOfEnemies,
    #[error("this has the AIs change teams, which a party and its enemies cannot")]
    #[diagnostic(help("`tiltyard campaign` gives the clear rate of each level of play"))]
    PartyCannotSwap,
    #[error("there is no {kind} {}", quoted(.name))]
    Unknown {
        kind: &'static str,
        name: String,
        #[help]
        help: String,
    },
    #[error("level {level} is outside this game's {} to {}", .allowed.start(), .allowed.end())]
    LevelOutOfRange { level: i32, allowed: RangeInclusive<i32> },
    #[error("{} is no team of this game's species", quoted(.0))]
    NotATeam(String),
    #[error("`{0}` is no number, so it cannot change by a percentage")]
    NotANumber(String),
    #[error("no number of the game has a path like `{0}`")]
    #[diagnostic(help("`*` stands for one step of a path, as in `monsters.*.baseStats.hp`"))]
    NoNumberFits(String),
    #[error("`{0}` is varied twice")]
    VariedTwice(String),
    #[error("`{path}` would take {count} values, which is over the limit of {MAX_POINTS}")]
    TooManyValues { path: String, count: f64 },
    #[error("this grid is over the limit of {MAX_POINTS} points")]
    TooManyPoints,
    #[error("this sweep is over the limit of {MAX_RUNS} points, times match-ups, times seeds")]
    TooManyRuns,
    #[error("the JSON of this sweep would list over {MAX_COUNTS} monsters and moves, which is the limit")]
    #[diagnostic(help(
        "`--out FILE.csv` without `--format json` gives the figures of each point without them"
    ))]
    TooManyCounts,
    #[error("these changes call for over {MAX_TRIALS} match-ups, which is the limit")]
    #[diagnostic(help("compare a smaller step, or name the match-ups and give `--allow-unmeasured`"))]
    TooManyChanges,
    #[error("only one species can be fielded, so there are no others")]
    NoOtherSpecies,
    #[error("the teams of the metagame cannot be fielded here")]
    #[diagnostic(help("`tiltyard meta` lists its leading teams, which can be written inline"))]
    NoMetagame,
    #[error("there is no agent called {}", quoted(.0))]
    #[diagnostic(help("agents come from a program that uses the library, or the Python package"))]
    NoAgent(String),
    #[error("the agent {} cannot play in a study of the whole cast", quoted(.0))]
    AgentInStudy(String),
    #[error("{0} battles in a row ended before the agent had anything to choose")]
    NeverAsked(u64),
    #[error("every legal team has {}", quoted(.0))]
    InEveryTeam(String),
    #[error("there are too few species for a legal team")]
    NoLegalTeam,
    #[error("the species are too few for a legal team, so there is nothing to record")]
    NothingToRecord,
    #[error("everybody in a ranking has the same AI; `bout` compares two")]
    MixedLevelsInRanking,
    #[error("this needs two different species, and has {0}; `--teams` names teams instead")]
    TooFewSpecies(usize),
    #[error("this needs two different teams without errors, and has {0}; monsters can be ranked instead")]
    TooFewTeams(usize),
    #[error("this needs at least two saved teams")]
    TooFewSavedTeams,
    #[error("`{0}` is not in the cast")]
    NotAnEntry(String),
    #[error("`{0}` is a pattern; name its parts, as in `{0}:PART` or `{0}:FIRST+SECOND`")]
    PatternWithoutParts(String),
    #[error("no pattern makes a move of `{0}` for this user")]
    NoMatchingPattern(String),
    #[error("{0}")]
    ImpossibleHp(String),
    #[error("a monster has fainted before any move is used")]
    FaintedAtStart,
    #[error("that is {} pairs of a user and a target, which is over the limit of {}", grouped(*.0 as u64), grouped(MAX_PAIRS as u64))]
    TooManyPairs(usize),
    #[error("this battle is over the limit of {} events that can be recorded", grouped(MAX_EVENTS as u64))]
    TooManyEvents,
    #[error("the log's `choices` are not a script")]
    BrokenChoices,
    #[error("the log's `rulings` do not fit the setup: {0}")]
    BrokenRulings(String),
    #[error("{} does not learn; training begins with `expert` or with a player file", quoted(.0))]
    NotTrainable(String),
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("cancelled")]
    Cancelled,
    #[error("a random team would have {0} members, which is over the limit of {1}")]
    #[diagnostic(help("lower `team.max` in Rules.json, or name saved teams"))]
    RandomTeamTooLarge(usize, usize),
    #[error(transparent)]
    SetupErrors(Box<SetupErrors>),
    #[error(transparent)]
    Overrun(Box<Overrun>),
}

impl Error {
    /// `known` is introduced by `they`, as in "the fields are".
    pub fn unknown(kind: &'static str, name: &str, they: &str, known: &[&str]) -> Self {
        let near = nearest(name, known.iter().copied());
        let near = near.map_or(String::new(), |near| format!("did you mean {}? ", quoted(near)));
        Self::Unknown {
            kind,
            name: name.into(),
            help: format!("{near}{they}: {}", listed(known.iter().copied())),
        }
    }
}

/// The game, or a team that is to be fielded, fails the check.
#[derive(Debug, thiserror::Error)]
#[error("{}{}", self.scope(), self.circumstances())]
pub struct SetupErrors {
    pub compiled: Arc<Compiled>,
    pub(super) scope: Scope,
    pub(super) edits: Vec<String>,
}

#[derive(Debug)]
pub(super) enum Scope {
    Game,
    Team(String, Span),
    Campaign(String, Span),
    /// The monsters of a replay or a calculation.
    Monsters,
}

impl SetupErrors {
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        let is_of_subject = |span @ Span { file, .. }| match &self.scope {
            Scope::Game => self.compiled.stops_game(file),
            Scope::Team(_, reach) | Scope::Campaign(_, reach) => reach.contains(span),
            Scope::Monsters => self.compiled.is_test_file(file),
        };
        self.compiled
            .diagnostics
            .iter()
            .filter(move |diagnostic| diagnostic.is_error() && is_of_subject(diagnostic.span))
    }

    fn scope(&self) -> String {
        match &self.scope {
            Scope::Game if self.iter().all(|diagnostic| self.compiled.is_script(diagnostic.span.file)) => {
                "the orders have errors".into()
            }
            Scope::Game => "the setup has errors, so it cannot run".into(),
            Scope::Team(name, _) => format!("the team {} has errors", quoted(name)),
            Scope::Campaign(name, _) => format!("the campaign {} has errors", quoted(name)),
            Scope::Monsters => "these monsters do not fit the setup".into(),
        }
    }

    fn circumstances(&self) -> String {
        match &self.edits[..] {
            [] => String::new(),
            edits => format!(", as edited by {}", listed(edits.iter().map(String::as_str))),
        }
    }
}

/// A battle that ran over its budget.
#[derive(Debug, thiserror::Error)]
#[error(
    "on turn {turn}, battle {battle} passed the limit of {} hits, trigger firings and effects in one {}",
    grouped(.limit.steps().into()),
    if *.limit == Limit::Turn { "turn" } else { "battle" }
)]
pub struct Overrun {
    pub compiled: Arc<Compiled>,
    /// What replays it, unless its teams have no names.
    pub conditions: Option<Conditions>,
    pub battle: u64,
    pub turn: u32,
    pub limit: Limit,
    /// The triggers and moves that were running, innermost first.
    pub trail: Vec<Span>,
}
