//! A game's own tests: scenarios, expectations and goldens; and replays and calculations, which
//! share their code. It takes texts and gives outcomes, and touches no file.

pub mod calc;
mod comparison;
mod expectation;
mod fingerprint;
mod outcome;
mod recording;
mod renaming;
mod replay;
mod scenario;
mod starter;

use std::collections::{BTreeMap, BTreeSet, HashSet};

pub use expectation::Measurement;
pub use outcome::{Evidence, Kind, Outcome, Status};
pub(crate) use recording::is_golden;
pub use recording::{EXTENSION, FOLDER};
pub use renaming::{Renamed, renamed};
pub use replay::{LogError, Replay, ReplayFile, Verification};
pub use starter::{STARTER_FILE, starter_goldens};
use tiltyard_compile::Input;
use tiltyard_compile::ast::suite::golden_stem;
use tiltyard_compile::catalog::Catalog;
use tiltyard_compile::parts::TESTS_FOLDER;
use tiltyard_game::ir::Tracing;
use tiltyard_game::ir::suite::{Contestant, Expectation, Golden, Scenario, Suite, TestMatchup};
use tiltyard_syntax::source::{Content, FileId, Setting};

use crate::teams::{NamedTeam, TeamSource, TeamSpec, check_legal, inline_text};
use crate::{Error, Matchup, MatchupSpec, Runner, Version};

#[derive(Clone, Copy)]
enum Test<'a> {
    Scenario(&'a Scenario),
    Expectation(&'a Expectation),
    Golden(&'a Golden),
}

impl<'a> Test<'a> {
    /// The rule set that it runs under. A golden was recorded under its own, whichever is `chosen`.
    fn ruleset(self, chosen: Option<&'a str>) -> Option<&'a str> {
        match self {
            Self::Scenario(scenario) => scenario.ruleset.as_deref().or(chosen),
            Self::Expectation(claim) => claim.matchup.ruleset.as_deref().or(chosen),
            Self::Golden(golden) => golden.matchup.ruleset.as_deref(),
        }
    }
}

/// One run of a setup's tests.
#[derive(Clone, Copy)]
pub struct TestSession<'a> {
    /// Compiled with its tests, under the game's own rules.
    pub version: &'a Version,
    /// For the scenarios and expectations that name none.
    pub ruleset: Option<&'a str>,
    /// The texts of the recorded goldens, by their files' stems.
    pub recorded: &'a BTreeMap<String, Content>,
    /// Whether a golden that differs is recorded anew, instead of failing.
    pub update: bool,
}

impl TestSession<'_> {
    fn tests(&self) -> impl Iterator<Item = (Test<'_>, Kind, &Setting<String>)> {
        self.version.compiled.suites.iter().flat_map(|suite: &Suite| {
            let scenarios = suite
                .scenarios
                .iter()
                .map(|scenario| (Test::Scenario(scenario), Kind::Scenario, &scenario.name));
            let expectations = suite.expectations.iter().map(|expectation| {
                (Test::Expectation(expectation), Kind::Expectation, &expectation.matchup.name)
            });
            let goldens = suite
                .goldens
                .iter()
                .flatten()
                .map(|golden| (Test::Golden(golden), Kind::Golden, &golden.matchup.name));
            scenarios.chain(expectations).chain(goldens)
        })
    }

    /// Runs the tests that `wants` takes, given a test's file, kind and full name; and counts the rest.
    pub fn run(
        &self,
        runner: &Runner,
        wants: &dyn Fn(FileId, Kind, &str) -> bool,
    ) -> Result<(Vec<Outcome>, usize), Error> {
        self.version.game()?;
        let catalog = Catalog::new(&self.version.input);
        let all: Vec<_> = self
            .tests()
            .map(|(test, kind, name)| (test, Outcome::new(kind, self.full_name(name), Some(name.span))))
            .collect();
        // Over all the tests, so that a filter changes no test's result.
        let intervals = all
            .iter()
            .map(|(test, _)| {
                if let Test::Expectation(claim) = test {
                    expectation::max_intervals(self.version, claim)
                } else {
                    0
                }
            })
            .sum();
        let total = all.len();
        let wanted: Vec<_> = all
            .into_iter()
            .enumerate()
            .filter(|(_, (_, outcome))| {
                outcome.span.is_some_and(|span| wants(span.file, outcome.kind, &outcome.name))
            })
            .collect();
        let rulesets: BTreeSet<_> = wanted.iter().map(|(_, (test, _))| test.ruleset(self.ruleset)).collect();
        let versions: BTreeMap<_, _> = rulesets.into_iter().map(|id| (id, self.version.under(id))).collect();
        let sessions: BTreeMap<_, _> =
            versions.iter().map(|(&id, version)| (id, TestSession { version, ..*self })).collect();
        // A version that runs has the same tests, in the same order.
        let tests: BTreeMap<_, Vec<_>> = sessions
            .iter()
            .map(|(&id, session)| (id, session.tests().map(|(test, ..)| test).collect()))
            .collect();
        let outcomes = runner.map(&wanted, |(at, (test, blank))| {
            let ruleset = test.ruleset(self.ruleset);
            let (session, version) = (&sessions[&ruleset], &versions[&ruleset]);
            let ran = version.game().and_then(|game| match tests[&ruleset][*at] {
                Test::Scenario(scenario) => scenario::run(version, game, scenario, blank.clone()),
                Test::Expectation(claim) => {
                    expectation::run(runner, version, claim, intervals, blank.clone())
                }
                Test::Golden(golden) => recording::run(runner, session, &catalog, golden, blank.clone()),
            });
            Ok(ran.unwrap_or_else(|error| {
                blank.clone().failed(error.to_string(), vec![Evidence::Error(error.into())])
            }))
        })?;
        Ok((outcomes, total - wanted.len()))
    }

    /// The test files that have any tests.
    pub fn files(&self) -> HashSet<FileId> {
        self.tests().map(|(.., name)| name.span.file).collect()
    }

    /// The stems of the recorded goldens that no test file names.
    pub fn stale(&self) -> impl Iterator<Item = &str> {
        let goldens = self.tests().filter(|&(_, kind, _)| kind == Kind::Golden);
        let named: HashSet<_> = goldens.map(|(.., name)| golden_stem(&name.value)).collect();
        self.recorded
            .iter()
            .filter(move |(stem, text)| !named.contains(*stem) && is_golden(text.text()))
            .map(|(stem, _)| &**stem)
    }

    /// `Moves::Snap goes first`, for a test in `Tests/Moves.json`.
    fn full_name(&self, name: &Setting<String>) -> String {
        let path = &self.version.compiled.sources[name.span.file].name
            [self.version.input.prefix.len() + TESTS_FOLDER.len() + 1..];
        format!("{}::{}", path.rsplit_once('.').map_or(path, |(stem, _)| stem), name.value)
    }
}

/// The stems and texts of the goldens of a setup that has none recorded.
pub fn record(runner: &Runner, input: &Input) -> Result<Vec<(String, String)>, Error> {
    let version = Version::compile(input.clone(), Vec::new(), Tracing::Off);
    let session = TestSession { version: &version, ruleset: None, recorded: &BTreeMap::new(), update: true };
    let (outcomes, _) = session.run(runner, &|_, kind, _| kind == Kind::Golden)?;
    Ok(outcomes.into_iter().filter_map(|outcome| outcome.recording).collect())
}

fn matchup<'g>(version: &'g Version, test: &'g TestMatchup) -> Result<Matchup<'g>, Error> {
    let spec = MatchupSpec {
        ai: test.ai.clone(),
        fields: test.fields.clone(),
        seed: test.seed,
        ..MatchupSpec::default()
    };
    let base = Matchup::without_teams(version, &spec)?;
    let [a, b] =
        [(test.teams.first(), false), (test.teams.last(), true)].map(|(team, is_second)| match team {
            Some(Contestant::Saved(name)) if is_second => {
                NamedTeam::find_opponent(version, &TeamSpec::named(name))
            }
            Some(Contestant::Saved(name)) => NamedTeam::find(version, &TeamSpec::named(name)),
            Some(Contestant::Campaign(name)) if is_second => {
                NamedTeam::find_opponent(version, &TeamSpec::Campaign(name.clone()))
            }
            Some(Contestant::Campaign(name)) => {
                NamedTeam::find(version, &TeamSpec::Saved(version.campaign(name)?.party.clone()))
            }
            Some(Contestant::Written(team)) => {
                let text = inline_text(base.game, team);
                check_legal(base.game, &text, team)?;
                if team.encounter.is_some() && !is_second {
                    return Err(Error::OnlyAnOpponent(text));
                }
                Ok(NamedTeam { spec: Some(TeamSpec::Inline(text)), source: TeamSource::Fixed(team) })
            }
            Some(Contestant::Random) | None => NamedTeam::find(version, &TeamSpec::Random),
        });
    Ok(base.between(a?, b?))
}

/// Compiles a setup with one scenario of these keys in place of its tests. That checks the ids and
/// the state of its monsters, and no rule for teams. Findings in it are said to be in `name`.
fn with_only_scenario(input: &Input, name: &str, keys: serde_json::Value, tracing: Tracing) -> Version {
    with_scenarios(input, name, std::iter::once(keys), tracing)
}

/// The same with several, in this order.
fn with_scenarios(
    input: &Input,
    name: &str,
    each: impl Iterator<Item = serde_json::Value>,
    tracing: Tracing,
) -> Version {
    let scenarios = each.enumerate().map(|(at, keys)| {
        let name = if at == 0 { name.into() } else { format!("{name} {}", at + 1) };
        tiltyard_syntax::json::merged(keys, serde_json::json!({ "name": name, "expect": "1 > 0" }))
    });
    let file = serde_json::json!({ "scenarios": scenarios.collect::<Vec<_>>() });
    let text = tiltyard_syntax::json::Layout::default().file(&file);
    let mut input = input.clone().without_tests();
    input.files.push((format!("{TESTS_FOLDER}/({name}).json"), Content::Text(text)));
    Version::compile(input, Vec::new(), tracing)
}

/// The first scenario of such a version.
fn only_scenario(version: &Version) -> Result<&Scenario, Error> {
    version.game()?;
    version
        .compiled
        .suites
        .iter()
        .flat_map(|suite| &suite.scenarios)
        .next()
        .ok_or_else(|| version.test_errors())
}
