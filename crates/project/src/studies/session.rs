//! What every study goes through: loading, its variants and match-ups, and writing its files.

use std::path::Path;

use tiltyard_compile::ast::MaybeExt;
use tiltyard_compile::edit::Edit;
use tiltyard_player::Ai;
use tiltyard_report::writeup::Writer;
use tiltyard_study::metagame::Solution;
use tiltyard_study::orders::Orders;
use tiltyard_study::teams::{NamedTeam, TeamSpec, read_team};
use tiltyard_study::{Budget, Matchup, MatchupSpec, NamedMatchup, Runner, Version};
use tiltyard_syntax::diagnostic::quoted;

use super::forecast::Forecast;
use super::output::Attachment;
use super::plans::{self, BASE};
use super::{Matchups, OptionError, Studied, Study};
use crate::files::Cache;
use crate::outputs::{OutputKind, Target};
use crate::players::{PlayerFiles, agents, read_player_files};
use crate::setup::{OpenSetup, TeamList, Teams, Warnings};
use crate::shards::{Defaults, Sharding};
use crate::{Context, Error};

/// Of a study's own battles, for each that tries other orders of its teams.
const BATTLES_FOR_ONE_OF_ORDERS: u64 = 5;

/// A study whose setup has been loaded.
pub struct Session<'a> {
    pub setup: OpenSetup<'a>,
    /// After the request's edits.
    pub version: Version,
    pub study: &'a Study,
    pub context: Context<'a>,
    player_files: PlayerFiles,
}

/// What a study does when its request names no match-up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WithoutTeams {
    /// Those of the config, or else random ones.
    Usual,
    /// It chooses for itself.
    None,
}

impl<'a> Session<'a> {
    fn open(study: &'a Study, context: &Context<'a>) -> Result<OpenSetup<'a>, Error> {
        study.check()?;
        let mut setup = OpenSetup::new(&study.setup, &study.conditions, context.host)?;
        if study.conditions.ai.is_none() && setup.defaults.ai.is_none() {
            context
                .sharding
                .and_then(Sharding::usual_level)
                .into_iter()
                .for_each(|level| setup.spec.ai = Ai::both(level));
        }
        Ok(setup)
    }

    fn of(
        setup: OpenSetup<'a>,
        version: Version,
        study: &'a Study,
        context: &Context<'a>,
        matchups: &[NamedMatchup],
    ) -> Result<Self, Error> {
        let ais = setup.spec.ai.iter().chain(matchups.iter().flat_map(|matchup| &matchup.spec.ai));
        let player_files = read_player_files(ais, &version, context.host, context.sharding)?;
        Ok(Self { setup, version, study, context: *context, player_files })
    }

    pub fn new(study: &'a Study, context: &Context<'a>) -> Result<Self, Error> {
        Ok(Self::with_teams(study, context, &TeamList::default())?.0)
    }

    pub fn with_teams(
        study: &'a Study,
        context: &Context<'a>,
        list: &TeamList,
    ) -> Result<(Self, Vec<TeamSpec>), Error> {
        let setup = Self::open(study, context)?;
        let version = setup.load(&list.mentions())?;
        let teams = list.teams(&version);
        let version = setup.with_teams(version, &teams)?;
        Ok((Self::of(setup, version, study, context, &[])?.fielding(&teams)?, teams))
    }

    pub fn with_matchups(
        study: &'a Study,
        context: &Context<'a>,
        asked: &Matchups,
        without_teams: WithoutTeams,
    ) -> Result<(Self, Vec<NamedMatchup>), Error> {
        let (session, matchups) = Self::without_metagame(study, context, asked, without_teams)?;
        Ok((session.fielding(matchups.iter().flat_map(|matchup| &matchup.spec.teams))?, matchups))
    }

    /// The same, but no team of the metagame can be fielded yet.
    pub fn without_metagame(
        study: &'a Study,
        context: &Context<'a>,
        asked: &Matchups,
        without_teams: WithoutTeams,
    ) -> Result<(Self, Vec<NamedMatchup>), Error> {
        let mut setup = Self::open(study, context)?;
        setup.spec.one_way = asked.one_way;
        let mut matchups =
            asked.file.as_ref().map_or(Ok(Vec::new()), |path| plans::matchups(path, &setup.spec, context))?;
        let teams: Teams = match without_teams {
            WithoutTeams::Usual if matchups.is_empty() => setup.or_usual(&asked.teams),
            _ => asked.teams.clone(),
        };
        let listed = matchups.iter().flat_map(|matchup| &matchup.spec.teams).map(TeamSpec::to_string);
        let version = setup.load(&listed.chain(teams.mentions()).collect::<Vec<_>>())?;
        // Only the game can tell which of a file's names are no saved teams.
        for team in matchups.iter_mut().flat_map(|matchup| &mut matchup.spec.teams) {
            if let TeamSpec::Saved(text) = team {
                *team = read_team(&version, text);
            }
        }
        let pair = teams.pair(&version)?;
        matchups.extend(pair.map(|teams| NamedMatchup::new(MatchupSpec { teams, ..setup.spec.clone() })));
        let version = setup.with_teams(version, matchups.iter().flat_map(|matchup| &matchup.spec.teams))?;
        Ok((Self::of(setup, version, study, context, &matchups)?, matchups))
    }

    fn fielding<'t>(self, teams: impl IntoIterator<Item = &'t TeamSpec>) -> Result<Self, Error> {
        Ok(Self { version: self.with_metagame(self.version.clone(), teams)?, ..self })
    }

    /// With its metagame, if any of the teams is drawn from that. Every shard needs the whole of it.
    pub fn with_metagame<'t>(
        &self,
        version: Version,
        teams: impl IntoIterator<Item = &'t TeamSpec>,
    ) -> Result<Version, Error> {
        if !teams.into_iter().any(TeamSpec::needs_metagame) {
            return Ok(version);
        }
        self.on_threads(None, |runner| Ok(Solution::for_teams(runner, &version, &self.setup.spec)?))
    }

    /// Has a study say which of its teams' scores turn on their order. `battles` is about how many it fought.
    pub fn mention_orders<T>(
        &self,
        runner: &Runner,
        version: &Version,
        teams: &[TeamSpec],
        battles: u64,
        mut studied: Studied<T>,
    ) -> Result<Studied<T>, Error> {
        let found: Vec<_> = teams.iter().filter_map(|team| NamedTeam::find(version, team).ok()).collect();
        // Enemies are not found, and a party's order says nothing without them.
        if found.len() < teams.len() {
            return Ok(studied);
        }
        studied.writeup.add_orders(&Orders::that_matter(
            runner,
            &self.base(version)?,
            &found,
            battles / BATTLES_FOR_ONE_OF_ORDERS,
        )?);
        Ok(studied)
    }

    /// A count is rounded up to whole pairs.
    pub fn budget(&self) -> Budget {
        match self.exact_budget() {
            Budget::Count(count) => Budget::Count(count.next_multiple_of(2)),
            other => other,
        }
    }

    /// For a study that fights exactly the count.
    pub fn exact_budget(&self) -> Budget {
        self.study.budget(&self.setup.defaults)
    }

    /// The conditions that a study of many teams meets them under. Its own teams are never fought.
    pub fn base<'v>(&self, version: &'v Version) -> Result<Matchup<'v>, Error> {
        Ok(Matchup::without_teams(version, &self.setup.spec)?)
    }

    pub fn warnings(&self) -> Warnings<'_> {
        Warnings::of(&self.version, &self.setup.folder)
    }

    /// For a version that the study's own is compared with, such as "the old game". It says nothing if the
    /// study's own has said it all.
    pub fn mention_warnings_of(&self, other: &Version, called: &str) {
        let warnings = Warnings::of(other, &self.setup.folder);
        if warnings.adds_to(&self.warnings()) {
            warnings.mention_as(called, self.context.host);
        }
    }

    /// Does some work with the study's threads, and tells the host early on if it will be long.
    pub fn with_runner<T>(&self, work: impl FnOnce(&Runner) -> Result<T, Error>) -> Result<T, Error> {
        self.on_threads(self.context.sharding, work)
    }

    fn on_threads<T>(
        &self,
        sharding: Option<&Sharding>,
        work: impl FnOnce(&Runner) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (defaults, spec) = (&self.setup.defaults, &self.setup.spec);
        let threads = self.study.threads.or(defaults.threads.value().map(|threads| threads as usize));
        let forecast = Forecast::new(self.context.host);
        let cache = Cache::under(self.context.host.cache_folder());
        let mut runner = Runner::new(threads, &forecast)?.with_cache(&cache);
        runner.player_files = self.player_files.clone();
        runner.agents = agents(&spec.ai, self.context.host);
        if let Some(sharding) = sharding {
            let teams = defaults.teams.as_ref().map(|teams| &*teams.value);
            sharding.depends_on("the setup", self.version.digest())?;
            sharding.depends_on_defaults(&Defaults {
                seed: spec.seed,
                ai: &spec.ai,
                budget: self.exact_budget(),
                teams,
            })?;
            runner.shards = Some(&sharding.sums);
        }
        forecast.during(runner.threads(), || work(&runner))
    }

    /// A file for an output, if nothing that the study reads is there.
    pub fn target(&self, path: &Path, kind: OutputKind) -> Result<Target, Error> {
        let teams = self.version.input.outside_teams.iter().map(|(name, _)| name.into()).collect();
        Target::apart_from(path, kind, &[self.setup.folder()], teams)
    }

    /// The edits of each. All are checked before any battle is fought, and none is kept, as each is a whole game.
    pub fn variants(&self) -> Result<Vec<(String, Vec<Edit>)>, Error> {
        let listed = self
            .study
            .variants
            .as_deref()
            .map_or(Ok(Vec::new()), |path| plans::variants(path, &self.context))?;
        for (name, edits) in &listed {
            let named = |error: tiltyard_study::Error| OptionError::Variant {
                name: name.clone(),
                error: error.into(),
            };
            let version = self.version.edited(edits).map_err(named)?;
            version.game()?;
            self.mention_warnings_of(&version, &format!("the variant {}", quoted(name)));
        }
        Ok(listed)
    }

    /// Makes a study of the setup and of each of its variants, and writes its files.
    pub fn each_variant<T>(
        &self,
        attachment: Option<Attachment>,
        mut study: impl FnMut(&Runner, &Writer, &Version) -> Result<Studied<T>, Error>,
    ) -> Result<Studied<T>, Error> {
        self.once(attachment.filter(|_| self.study.variants.is_none()), |runner, writer| {
            let variants = self.variants()?;
            let mut study = |version: &Version| {
                let mut studied = study(runner, writer, version)?;
                studied.writeup.rows.retain(|_| writer.needs_rows);
                Ok::<_, Error>(studied)
            };
            runner.repeating(1 + variants.len(), || {
                let base = study(&self.version)?;
                if variants.is_empty() {
                    return Ok(base);
                }
                let mut studies = vec![(BASE.into(), base)];
                for (name, edits) in variants {
                    studies.push((name, study(&self.version.edited(&edits)?)?));
                }
                Ok(Studied::by_variant(studies))
            })
        })
    }

    /// Makes one study, and writes its files.
    pub fn once<T>(
        &self,
        attachment: Option<Attachment>,
        study: impl FnOnce(&Runner, &Writer) -> Result<Studied<T>, Error>,
    ) -> Result<Studied<T>, Error> {
        let Study { output, measure, .. } = self.study;
        let targets = output.targets(attachment, self)?;
        let writer = Writer {
            game: self.setup.title(&self.version),
            commands: self.setup.commands(),
            measure: *measure,
            needs_json: !output.omits_json,
            needs_rows: !output.omits_json || !output.files.is_empty(),
        };
        let mut studied = self
            .with_runner(|runner| study(runner, &writer))
            .map_err(|error| error.with_command(&writer.commands))?;
        self.warnings().add_to(&mut studied.writeup);
        output.write(
            &targets,
            &studied.writeup,
            &writer.game,
            &self.base(&self.version)?.shared_conditions(),
            &self.context,
        )?;
        Ok(studied)
    }
}

/// Makes a study of each match-up.
pub fn each_matchup<T>(
    runner: &Runner,
    matchups: &[NamedMatchup],
    mut study: impl FnMut(&MatchupSpec) -> Result<Studied<T>, Error>,
) -> Result<Studied<T>, Error> {
    if let [only] = matchups {
        return study(&only.spec);
    }
    let studies = matchups.iter().map(|matchup| Ok((matchup.name.clone(), study(&matchup.spec)?)));
    Ok(Studied::by_matchup(runner.repeating(matchups.len(), || studies.collect::<Result<_, Error>>())?))
}
