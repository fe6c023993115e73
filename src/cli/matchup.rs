//! The options that say who fights, which `simulate` and `battle` share; and loading the setup.

use std::path::{Path, PathBuf};

use super::config::ConfigFile;
use super::failure::write_error;
use super::{Failure, list_item, notice};
use crate::ai::Level;
use crate::ast::{Config, MaybeExt, Studies};
use crate::compile::{Compiled, Goal, compile, part_of};
use crate::diagnostic::{Diagnostic, Diagnostics, Rule, listed};
use crate::dialect::bakemon::Part;
use crate::output::report;
use crate::study::{Matchup, MatchupError, Overrun, RANDOM, Terms, find_team};
use crate::workspace;

#[derive(Clone, clap::Args)]
#[group(id = "matchup")]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    pub folder: PathBuf,
    /// Saved teams, team files or `random`; one team plays itself [default: random]
    #[arg(long, value_name = "A,B")]
    pub teams: Option<String>,
    /// The AI of both teams, or of each: easy or normal (hard plays as normal) [default: normal]
    #[arg(long, value_name = "LEVEL[,LEVEL]", value_parser = levels)]
    pub ai: Option<[Level; 2]>,
    /// Fields that every battle starts with, for good, on both sides
    #[arg(long, value_name = "ID,…", value_delimiter = ',', value_parser = list_item)]
    pub fields: Vec<String>,
    /// Any signed 64-bit number [default: 1]
    #[arg(long, allow_negative_numbers = true)]
    pub seed: Option<i64>,
    /// Keep team A on the first side, instead of swapping sides in pairs of battles
    #[arg(long)]
    pub one_way: bool,
}

pub fn levels(text: &str) -> Result<[Level; 2], String> {
    let (a, b) = text.split_once(',').unwrap_or((text, text));
    Ok([a.trim().parse()?, b.trim().parse()?])
}

/// The config's AI levels; reported if they cannot be read.
pub fn default_levels(studies: &Studies, diagnostics: &mut Diagnostics) -> Option<[Level; 2]> {
    let written = studies.ai.as_ref()?;
    levels(&written.value)
        .map_err(|why| diagnostics.push(Diagnostic::new(Rule::InvalidConfig, written.span, why)))
        .ok()
}

/// A compiled setup, and the match-up asked of it.
pub struct Loaded {
    pub compiled: Compiled,
    /// The config's defaults.
    pub studies: Studies,
    folder: PathBuf,
    terms: Terms,
}

impl Arguments {
    /// What the options leave open is taken from the setup's config.
    pub fn load(&self) -> Result<Loaded, Failure> {
        let folder = only_setup(&self.folder)?;
        let Some(path) = workspace::find_config(&folder) else {
            return self.load_from(folder, Studies::default());
        };
        let ConfigFile { sources, mut diagnostics, written: Config { studies, .. }, .. } =
            ConfigFile::read(&path)?;
        let ai = self.ai.or(default_levels(&studies, &mut diagnostics));
        let errors = || diagnostics.iter().filter(|it| it.is_error()).map(|it| (it, &sources));
        if errors().next().is_some() {
            return Err(Failure::faults(|out| report::write_full(out, errors(), errors().count())));
        }
        let teams = self.teams.clone().or(studies.teams.as_ref().map(|it| it.value.clone()));
        let seed = self.seed.or(studies.seed.value().map(i64::from));
        Self { teams, ai, seed, ..self.clone() }.load_from(folder, studies)
    }

    pub fn load_as_given(&self) -> Result<Loaded, Failure> {
        self.load_from(self.folder.clone(), Studies::default())
    }

    fn load_from(&self, folder: PathBuf, studies: Studies) -> Result<Loaded, Failure> {
        let mut input = workspace::read_setup(&folder)?;
        let stem = |(path, _): &(String, _)| {
            if let Some(Part::Team(stem)) = part_of(path) { Some(stem) } else { None }
        };
        let stems: Vec<_> = input.files.iter().filter_map(stem).collect();
        let is_saved = |name: &str| {
            name.eq_ignore_ascii_case(RANDOM) || find_team(stems.iter().map(String::as_str), name).is_some()
        };
        let teams = split_teams(self.teams.as_deref().unwrap_or(RANDOM), |name| {
            is_saved(name) || Path::new(name).is_file()
        })?;
        for name in &teams {
            let is_file = name.to_lowercase().ends_with(".json") || Path::new(name).is_file();
            if is_file && !is_saved(name) && !input.guests.iter().any(|(path, _)| path == name) {
                input.guests.push((name.clone(), workspace::read_file(Path::new(name))?));
            }
        }
        let (levels, seed) = (self.ai.unwrap_or_default(), self.seed.unwrap_or(Terms::default().seed));
        if levels.contains(&Level::Hard) {
            notice("the `hard` AI plays as `normal` in this version");
        }
        let compiled = compile(input, &workspace::file_finder(&folder), Goal::Run);
        let terms = Terms { teams, levels, fields: self.fields.clone(), seed, one_way: self.one_way };
        Ok(Loaded { compiled, studies, folder, terms })
    }
}

fn only_setup(path: &Path) -> Result<PathBuf, Failure> {
    let mut setups = workspace::find_setups(path)?;
    if setups.len() == 1 || setups[0].components().eq(path.components()) {
        return Ok(setups.swap_remove(0));
    }
    let names: Vec<_> = setups.iter().map(|setup| setup.display().to_string()).collect();
    let help = Some(format!("name one of {}", listed(names.iter().map(String::as_str))));
    Err(Failure::Usage { message: format!("there are {} setups in {}", names.len(), path.display()), help })
}

/// A team's own name may hold a comma, so the text is cut where that leaves two known teams.
fn split_teams(text: &str, is_team: impl Fn(&str) -> bool) -> Result<[String; 2], Failure> {
    let cuts = text.match_indices(',').map(|(at, _)| [&text[..at], &text[at + 1..]]);
    let readings: Vec<_> = cuts.chain([[text, text]]).collect();
    let trimmed = readings.iter().map(|names| names.map(str::trim));
    let known = trimmed
        .chain(readings.iter().copied())
        .find(|names| names.iter().all(|name| !name.is_empty() && is_team(name)));
    match known {
        Some(names) => Ok(names.map(String::from)),
        None if readings.len() <= 2 && readings[0].iter().all(|name| !name.trim().is_empty()) => {
            Ok(readings[0].map(|name| name.trim().into()))
        }
        None => Err(Failure::usage("`--teams` takes one team, or two with a comma between them")),
    }
}

impl Loaded {
    pub fn matchup(&self) -> Result<Matchup<'_>, Failure> {
        let Compiled { game, teams, .. } = &self.compiled;
        let Some(game) = game else {
            let is_of_game =
                |error: &Diagnostic| teams.binary_search_by_key(&error.span.file, |team| team.file).is_err();
            return Err(self.errors(is_of_game, "the setup has errors, so it cannot run"));
        };
        Matchup::new(game, teams, &self.terms).map_err(|error| match error {
            MatchupError::BrokenTeam { file, .. } => {
                self.errors(|it| it.span.file == file, &error.to_string())
            }
            other => other.into(),
        })
    }

    fn errors(&self, counts: impl Fn(&Diagnostic) -> bool, verdict: &str) -> Failure {
        let Compiled { diagnostics, sources, .. } = &self.compiled;
        let errors = || diagnostics.iter().filter(|it| it.is_error() && counts(it)).map(|it| (it, sources));
        Failure::faults(|out| {
            report::write_full(out, errors(), errors().count()).and_then(|()| write_error(out, verdict))
        })
    }

    pub fn overrun(&self, overrun: &Overrun, replay: Option<&str>) -> Failure {
        Failure::faults(|out| report::write_overrun(out, &self.compiled.sources, overrun, replay))
    }

    /// The game's name, or else its folder's.
    pub fn title(&self) -> String {
        let folder = || Some(self.folder.canonicalize().ok()?.file_name()?.to_string_lossy().into_owned());
        self.compiled.game.as_ref().and_then(|game| game.name.clone()).or_else(folder).unwrap_or_default()
    }

    /// The command that shows one battle of this match-up, quoted for a POSIX shell.
    pub fn replay_command(&self, battle: u64) -> String {
        let Terms { teams, levels: [a, b], fields, seed, one_way } = &self.terms;
        let folder = self.folder.display().to_string();
        let mut words = vec![
            "tiltyard".into(),
            "battle".into(),
            if folder.starts_with('-') { format!("./{folder}") } else { folder },
        ];
        let mut option = |name: &str, value: String| {
            words.extend(if value.starts_with('-') {
                vec![format!("{name}={value}")]
            } else {
                vec![name.into(), value]
            });
        };
        option("--teams", teams.join(","));
        option("--ai", if a == b { a.name().into() } else { format!("{},{}", a.name(), b.name()) });
        if !fields.is_empty() {
            option("--fields", fields.join(","));
        }
        option("--seed", seed.to_string());
        option("--index", battle.to_string());
        words.extend(one_way.then(|| "--one-way".into()));
        shlex::Quoter::new().allow_nul(true).join(words.iter().map(String::as_str)).unwrap_or_default()
    }
}
