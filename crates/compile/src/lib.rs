//! Texts in; findings and a game out: the dialects, the AST, the checker and its rules, triage, lowering,
//! and edits by path. Knows nothing of where texts come from, or of how a battle runs.

pub mod ast;
pub mod catalog;
pub mod check;
pub mod dialect;
pub mod edit;
mod foreign;
mod lower;
pub mod parts;
pub mod triage;

use std::ops::Range;

use foreign::Foreign;
pub use foreign::native_files;
use tiltyard_game::ir::script::Script;
use tiltyard_game::ir::suite::Suite;
use tiltyard_game::ir::{Game, Team, Tracing};
use tiltyard_game::vocabulary::hexarena::Book;
use tiltyard_game::vocabulary::{AnyTeam, Type, Word};
use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_syntax::source::{Content, FileId, Sources, Span};

use crate::check::{FindFile, Interval};
use crate::dialect::pictuary::{self, Piclet};
use crate::dialect::{Dialect, bakemon};
use crate::lower::Lowered;
use crate::parts::{DataFile, Part};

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

    /// Each Pictuary file's position, with its id.
    pub fn piclets(&self) -> Vec<(usize, String)> {
        let own: Vec<_> = (0..self.files.len())
            .filter(|&at| matches!(self.part_of(&self.files[at].0), Some(Part::Piclet)))
            .collect();
        let ids = pictuary::ids(own.iter().map(|&at| &*self.files[at].0));
        own.into_iter().zip(ids).collect()
    }
}

#[derive(Debug)]
pub struct Compiled {
    pub sources: Sources,
    pub diagnostics: Diagnostics,
    /// `None` if there is an error outside the teams, or if only a check was asked for.
    pub game: Option<Game>,
    pub teams: Vec<SavedTeam>,
    /// The test files that have no errors, if there is a game.
    pub suites: Vec<Suite>,
    /// The setup's own files, whether or not they are there.
    pub parts: Vec<(FileId, Part)>,
    pub piclets: Vec<Piclet>,
}

impl Compiled {
    /// Whether an error in this file stops the whole game, and not just a team, a monster or some tests.
    pub fn stops_game(&self, file: FileId) -> bool {
        let piclet = self.piclets.binary_search_by_key(&file, |it| it.file).map(|at| &self.piclets[at]);
        part_stops_game(part_in(&self.parts, file))
            && !piclet.is_ok_and(|it| it.is_broken && self.piclets.iter().any(|other| !other.is_broken))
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
    /// Its file's name without the extension, its id in a book, or a guest's path.
    pub stem: String,

    /// Where an error stops it.
    pub extent: Span,
    /// `None` if it has an error, or there is no game.
    pub team: Option<Team>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Check,
    Run(Tracing),
}

pub fn compile(input: Input, find_file: FindFile, goal: Goal) -> Compiled {
    let Read { sources, parts, setup, mut diagnostics, mut foreign } = read(input, find_file);
    let checked = check::check(&setup, find_file, &mut diagnostics);
    let mut runs = diagnostics.iter().all(|it| !it.is_error() || setup.is_side_file(it.span.file));
    if let Some(foreign) = &mut foreign {
        diagnostics = foreign.merge(diagnostics, (&setup, &parts), goal);
        runs &= matches!(foreign, Foreign::Pictuary(_))
            || diagnostics.iter().all(|it| !it.is_error() || !part_stops_game(part_in(&parts, it.span.file)));
    }
    diagnostics.sort();
    let lowered = match goal {
        Goal::Run(tracing) if runs => {
            lower::lower(&checked, tracing, |span| !diagnostics.has_error_in(extent(&parts, span)))
        }
        _ => None,
    };
    let (mut game, lowered, suites) =
        lowered.map_or_else(Default::default, |Lowered { game, teams, suites }| (Some(game), teams, suites));
    foreign.iter().zip(&mut game).for_each(|(foreign, game)| foreign.trim(game, &parts));
    let (mut lowered, piclets) =
        (lowered.into_iter(), foreign.map(Foreign::into_piclets).unwrap_or_default());
    let teams = setup.teams.iter().map(|team| SavedTeam {
        // In lower case, that name asks for a drawn team.
        stem: if AnyTeam::find(&team.stem).is_some() { "Random".into() } else { team.stem.clone() },
        extent: extent(&parts, team.span),
        team: lowered.next().flatten(),
    });
    Compiled { teams: teams.collect(), sources, diagnostics, game, suites, parts, piclets }
}

fn part_in(parts: &[(FileId, Part)], file: FileId) -> Option<&Part> {
    parts.binary_search_by_key(&file, |&(file, _)| file).ok().map(|at| &parts[at].1)
}

fn part_stops_game(part: Option<&Part>) -> bool {
    !matches!(part, Some(Part::Team(_) | Part::Tests))
        && !matches!(part, Some(Part::Book(book)) if book.holds_teams())
}

/// Where an error stops the team or the tests at `span`: anywhere in their file, unless that is a list of teams.
fn extent(parts: &[(FileId, Part)], span: Span) -> Span {
    if matches!(part_in(parts, span.file), Some(Part::Book(Book::Squads | Book::Builds))) {
        span
    } else {
        Span::all_of(span.file)
    }
}

struct Read {
    sources: Sources,
    parts: Vec<(FileId, Part)>,
    setup: ast::Setup,
    diagnostics: Diagnostics,
    foreign: Option<Foreign>,
}

fn read(input: Input, find_file: FindFile) -> Read {
    let (dialect, prefix, mut diagnostics) = (input.dialect, input.prefix.clone(), Diagnostics::default());
    let (mut sources, parts) = arrange(input);
    let (trees, foreign) =
        foreign::translate((dialect, &prefix), &mut sources, &parts, find_file, &mut diagnostics);
    let setup = bakemon::read(&sources, &parts, trees, &mut diagnostics);
    Read { sources, parts, setup, diagnostics, foreign }
}

/// The type of the name at a range of a file, by its path in the input, and the values that it can have there.
pub fn inspect(input: Input, path: &str, range: Range<usize>) -> Option<(Type, Interval)> {
    let Read { sources, parts, setup, mut diagnostics, .. } =
        read(Input { prefix: String::new(), ..input }, &|image| Some(image.into()));
    let &(file, _) = parts.iter().find(|(file, _)| sources[*file].name == path)?;
    let checked = check::check(&setup, &|image| Some(image.into()), &mut diagnostics);
    check::range_at(&checked, Span::new(file, range)).map(|(node, range)| (node.ty, range))
}

/// Puts the data files first, in a fixed order, and then the others by name.
fn arrange(
    Input { prefix, mut files, dialect, outside_teams, question, script }: Input,
) -> (Sources, Vec<(FileId, Part)>) {
    files.sort_by_cached_key(|(path, _)| (path.to_lowercase(), path.clone()));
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
        if let Some(part @ (Part::Team(_) | Part::Tests | Part::Piclet | Part::Book(_))) =
            dialect.part_of(&path)
        {
            parts.push((sources.add(format!("{prefix}{path}"), content), part));
        }
    }
    parts.extend(
        outside_teams
            .into_iter()
            .map(|(path, content)| (sources.add(path.clone(), content), Part::Team(path))),
    );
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
