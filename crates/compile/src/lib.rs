//! Texts in; findings and a game out: the dialects, the AST, the checker and its rules, triage, lowering,
//! and edits by path. Knows nothing of where texts come from, or of how a battle runs.

pub mod ast;
pub mod catalog;
pub mod check;
mod convert;
pub mod dialect;
pub mod edit;
mod legality;
mod lower;
pub mod parts;
pub mod triage;

use std::ops::Range;

pub use convert::native_files;
pub use legality::{Legality, LegalityError};
use tiltyard_game::ir::campaign::Campaign;
use tiltyard_game::ir::script::Script;
use tiltyard_game::ir::suite::Suite;
use tiltyard_game::ir::{Game, Team, Tracing};
use tiltyard_game::vocabulary::{AnyTeam, Type, Word};
use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_syntax::source::{Content, FileId, Sources, Span};

use crate::check::{FindFile, Interval};
use crate::dialect::team_text::{self, TextTeam};
use crate::dialect::{Dialect, Files, Translation};
use crate::lower::Lowered;
use crate::parts::{DataFile, EntryFile, Part, extent, part_in, stops_game};

/// A setup's files, by their paths from its folder, with `/` between the parts.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// Put before each path when it is shown: empty, or ending in a separator.
    pub prefix: String,
    pub files: Vec<(String, Content)>,
    pub dialect: Dialect,
    /// Teams from outside the folder, by the paths that they were asked for by.
    pub outside_teams: Vec<(String, Content)>,
    /// A formula to compile with it, in the place of the damage formula.
    pub question: Option<String>,
    /// A script of orders to compile with it, by its path.
    pub script: Option<(String, Content)>,
    pub legality: Legality,
}

impl Input {
    /// Of these files, in whichever dialect they are.
    pub fn of(mut files: Vec<(String, Content)>, forced: Option<Dialect>) -> Self {
        let dialect = forced.unwrap_or_else(|| Dialect::of(&files));
        files.retain(|(path, _)| dialect.part_of(path).is_some());
        Self { files, dialect, ..Self::default() }
    }

    pub fn without_tests(mut self) -> Self {
        self.files.retain(|(path, _)| !matches!(self.dialect.part_of(path), Some(Part::Tests)));
        self
    }

    pub fn part_of(&self, path: &str) -> Option<Part> {
        self.dialect.part_of(path)
    }

    /// Whether a file at this path would be read as a part of the setup. Among the files of entries, one
    /// that holds something else is passed over.
    pub fn owns(&self, path: &str) -> bool {
        match (self.part_of(path), self.dialect.entry_files()) {
            (Some(Part::Entry), Some(entries)) => {
                self.files.iter().any(|(own, content)| own == path && entries.marks_setup(content.text()))
            }
            (part, _) => part.is_some(),
        }
    }

    /// The position of each file that is one entry, with its id.
    pub fn entry_ids(&self) -> Vec<(usize, String)> {
        let paths = self.files.iter().map(|(path, _)| &**path).enumerate();
        let (positions, paths): (Vec<_>, Vec<_>) =
            paths.filter(|(_, path)| matches!(self.part_of(path), Some(Part::Entry))).unzip();
        let ids = self.dialect.entry_files().into_iter().flat_map(|entries| entries.ids(&paths));
        positions.into_iter().zip(ids).collect()
    }
}

#[derive(Debug)]
pub struct Compiled {
    pub sources: Sources,
    pub diagnostics: Diagnostics,
    /// `None` if there is an error outside the teams, a refusal, or if only a check was asked for.
    pub game: Option<Game>,
    /// What is wrong with the rule set or the bans that were asked for.
    pub refusal: Option<LegalityError>,
    pub teams: Vec<SavedTeam>,
    pub campaigns: Vec<SavedCampaign>,
    /// The test files that have no errors, if there is a game.
    pub suites: Vec<Suite>,
    /// The setup's own files, whether or not they are there.
    pub parts: Vec<(FileId, Part)>,
    /// In the order of their files.
    pub entry_files: Vec<EntryFile>,
    /// Those of `teams` that are text, as they were read.
    pub text_teams: Vec<TextTeam>,
}

impl Compiled {
    /// Whether an error in this file stops the whole game, and not just a team, a monster or some tests.
    pub fn stops_game(&self, file: FileId) -> bool {
        let is_left_out = self.entry_file(file).is_some_and(|entry| entry.is_broken)
            && self.entry_files.iter().any(|other| !other.is_broken);
        stops_game(&self.parts, file) && !is_left_out
    }

    pub fn entry_file(&self, file: FileId) -> Option<&EntryFile> {
        self.entry_files.binary_search_by_key(&file, |entry| entry.file).ok().map(|at| &self.entry_files[at])
    }

    pub fn is_script(&self, file: FileId) -> bool {
        matches!(part_in(&self.parts, file), Some(Part::Script))
    }

    pub fn is_test_file(&self, file: FileId) -> bool {
        matches!(part_in(&self.parts, file), Some(Part::Tests))
    }
}

#[derive(Debug)]
pub struct SavedTeam {
    /// Its file's name without the extension, its id in a file of several, or the path of a team from outside the folder.
    pub stem: String,

    /// An error anywhere in this span stops the team.
    pub extent: Span,
    /// `None` if it has an error, or there is no game.
    pub team: Option<Team>,
}

#[derive(Debug)]
pub struct SavedCampaign {
    /// Its file's name without the extension.
    pub stem: String,
    /// An error anywhere in this span stops it.
    pub extent: Span,
    /// The stems of the teams that it meets.
    pub enemies: Vec<String>,
    /// `None` if it or one of those has an error, or there is no game.
    pub campaign: Option<Campaign>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Check,
    Run(Tracing),
}

pub fn compile(input: Input, find_file: FindFile, goal: Goal) -> Compiled {
    let (dialect, legality) = (input.dialect, input.legality.clone());
    let Read { sources, parts, setup, mut diagnostics, translation, text_teams } = read(input, find_file);
    let mut refusal = legality.find_ruleset(&setup).err();
    let checked = check::check(&setup, find_file, &mut diagnostics);
    let is_text = |file| matches!(part_in(&parts, file), Some(Part::TeamText { .. }));
    for finding in diagnostics.iter_mut().filter(|finding| is_text(finding.span.file)) {
        team_text::widen(finding, &sources);
    }
    let is_aside = |file| setup.is_side_file(file) || is_text(file);
    // An entry's file that has errors is already left out of the translation.
    let is_fatal = |file| stops_game(&parts, file) && !matches!(part_in(&parts, file), Some(Part::Entry));
    let runs = diagnostics.iter().all(|finding| !finding.is_error() || is_aside(finding.span.file))
        && translation.findings.iter().all(|finding| !finding.is_error() || !is_fatal(finding.span.file));
    let entry_files = translation.entry_files.clone();
    let mut diagnostics = dialect.findings(translation, diagnostics, &setup, &parts, goal);
    diagnostics.sort();
    let mut lowered = match goal {
        Goal::Run(tracing) if runs && refusal.is_none() => {
            lower::lower(&checked, tracing, |span| !diagnostics.has_error_in(extent(&parts, span)))
        }
        _ => None,
    };
    refusal = refusal.or_else(|| legality.apply(&mut lowered.as_mut()?.game, &checked, dialect).err());
    let (mut game, lowered, campaigns, suites) = lowered
        .filter(|_| refusal.is_none())
        .map_or_else(Default::default, |Lowered { game, teams, campaigns, suites }| {
            (Some(game), teams, campaigns, suites)
        });
    let mut campaigns = campaigns.into_iter();
    let campaigns = setup.campaigns.iter().map(|written| SavedCampaign {
        stem: written.stem.clone(),
        extent: Span::all_of(written.span.file),
        enemies: written.enemies().map(|team| team.value.clone()).collect(),
        campaign: campaigns.next().flatten(),
    });
    game.iter_mut().for_each(|game| dialect.trim_mechanisms(game, &parts));
    let mut lowered = lowered.into_iter();
    let teams = setup.teams.iter().map(|team| SavedTeam {
        // `random` asks for a drawn team, so a saved team of that name gets a capital.
        stem: if AnyTeam::find(&team.stem).is_some() { "Random".into() } else { team.stem.clone() },
        extent: extent(&parts, team.span),
        team: lowered.next().flatten(),
    });
    Compiled {
        teams: teams.collect(),
        campaigns: campaigns.collect(),
        sources,
        diagnostics,
        game,
        refusal,
        suites,
        parts,
        entry_files,
        text_teams,
    }
}

struct Read {
    sources: Sources,
    parts: Vec<(FileId, Part)>,
    setup: ast::Setup,
    diagnostics: Diagnostics,
    /// Without its trees, which have become `setup`.
    translation: Translation,
    text_teams: Vec<TextTeam>,
}

/// Reads the game and its teams, for their values alone.
fn read_game(input: &Input) -> Read {
    let input = Input { prefix: String::new(), question: None, script: None, ..input.clone() };
    read(input.without_tests(), &|image| Some(image.into()))
}

fn read(input: Input, find_file: FindFile) -> Read {
    let (dialect, prefix, mut diagnostics) = (input.dialect, input.prefix.clone(), Diagnostics::default());
    let legality = input.legality.clone();
    let (mut sources, parts) = arrange(input);
    let files = Files { sources: &mut sources, prefix: &prefix, parts: &parts, find_file };
    let mut translation = dialect.read(files, &mut diagnostics);
    let mut setup =
        dialect::read_native(&sources, &parts, std::mem::take(&mut translation.trees), &mut diagnostics);
    setup.chosen_ruleset = legality.find_ruleset(&setup).unwrap_or_default();
    let text_teams = team_text::read((&sources, &prefix), &parts, dialect, &mut setup, &mut diagnostics);
    Read { sources, parts, setup, diagnostics, translation, text_teams }
}

/// The type of the name at a range of a file, by its path in the input, and the values that it can have there.
pub fn inspect(input: Input, path: &str, range: Range<usize>) -> Option<(Type, Interval)> {
    let Read { sources, parts, setup, mut diagnostics, .. } =
        read(Input { prefix: String::new(), ..input }, &|image| Some(image.into()));
    let &(file, _) = parts.iter().find(|(file, _)| sources[*file].name == path)?;
    let checked = check::check(&setup, &|image| Some(image.into()), &mut diagnostics);
    check::range_at(&checked, Span::new(file, range)).map(|(node, range)| (node.ty, range))
}

/// Puts the data files first, in a fixed order, then the priority lists and the campaigns, by which teams are read, and
/// then the others by name.
fn arrange(
    Input { prefix, mut files, dialect, outside_teams, question, script, .. }: Input,
) -> (Sources, Vec<(FileId, Part)>) {
    files.sort_by_cached_key(|(path, _)| {
        (
            !matches!(dialect.part_of(path), Some(Part::List(_) | Part::Campaign(_))),
            path.to_lowercase(),
            path.clone(),
        )
    });
    let (mut sources, mut parts) = (Sources::default(), Vec::new());
    for data in DataFile::ALL {
        let ((path, content), part) = match data
            .position(&files)
            .filter(|_| matches!(dialect.part_of(data.name()), Some(Part::Data(_))))
        {
            Some(at) => (files.remove(at), Part::Data(data)),
            None => ((data.name().into(), Content::Text(String::new())), Part::Absent(data)),
        };
        parts.push((sources.add(format!("{prefix}{path}"), content), part));
    }
    for (path, content) in files {
        if let Some(
            part @ (Part::Team(_)
            | Part::TeamText { .. }
            | Part::Tests
            | Part::List(_)
            | Part::Campaign(_)
            | Part::Entry
            | Part::Named(_)),
        ) = dialect.part_of(&path)
        {
            parts.push((sources.add(format!("{prefix}{path}"), content), part));
        }
    }
    for (path, content) in outside_teams {
        let part = match team_text::is_text(&path, content.text()) {
            true => Part::TeamText { stem: path.clone(), is_outside: true },
            false => Part::Team(path.clone()),
        };
        parts.push((sources.add(path, content), part));
    }
    let question = question.map(|text| Content::Text(serde_json::Value::from(text).to_string()));
    parts.extend(question.map(|content| (sources.add("--formula".into(), content), Part::Question)));
    parts.extend(script.map(|(path, content)| (sources.add(path, content), Part::Script)));
    (sources, parts)
}

/// Reads a battle script, and adds it to `sources` so that findings can point into it.
pub fn script(name: String, content: Content, sources: &mut Sources) -> (Option<Script>, Diagnostics) {
    let file = sources.add(name, content);
    let mut diagnostics = Diagnostics::default();
    let script = dialect::script::read(sources, file, &mut diagnostics);
    (script.filter(|_| diagnostics.errors_in(file) == 0), diagnostics)
}

/// Reads `tiltyard.toml` likewise. What has a mistake is left out.
pub fn config(name: String, content: Content, sources: &mut Sources) -> (ast::Config, Diagnostics) {
    let file = sources.add(name, content);
    let mut diagnostics = Diagnostics::default();
    (dialect::config::read(sources, file, &mut diagnostics), diagnostics)
}
