//! Texts in; findings and a game out. The one way through the front half.

mod foreign;

use std::ops::Range;

pub use foreign::native_files;

use crate::check::{self, FindFile, Interval};
use crate::diagnostic::Diagnostics;
use crate::dialect::Dialect;
use crate::dialect::bakemon::{self, DataFile, Part};
use crate::dialect::pictuary::{self, Piclet, Translation};
use crate::ir::suite::Suite;
use crate::ir::{self, Game, Lowered, Team, Tracing};
use crate::source::{Content, FileId, Sources, Span};
use crate::vocabulary::{AnyTeam, Type, Word};
use crate::{ast, dialect};

/// A setup's files, by their paths from its folder, with `/` between the parts.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// Put before each path when it is shown: empty, or ending in a separator.
    pub prefix: String,
    pub files: Vec<(String, Content)>,
    pub dialect: Dialect,
    /// Teams from outside the folder, by the paths that they were asked for by.
    pub guests: Vec<(String, Content)>,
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
    pub fn is_vital(&self, file: FileId) -> bool {
        let piclet = self.piclets.binary_search_by_key(&file, |it| it.file).map(|at| &self.piclets[at]);
        !matches!(self.part(file), Some(Part::Team(_) | Part::Tests))
            && !piclet.is_ok_and(|it| it.is_broken && self.piclets.iter().any(|other| !other.is_broken))
    }

    pub fn is_test_file(&self, file: FileId) -> bool {
        matches!(self.part(file), Some(Part::Tests))
    }

    fn part(&self, file: FileId) -> Option<&Part> {
        self.parts.binary_search_by_key(&file, |&(file, _)| file).ok().map(|at| &self.parts[at].1)
    }
}

#[derive(Debug)]
pub struct SavedTeam {
    /// Its file's name without the extension, or a guest's path.
    pub stem: String,
    pub file: FileId,
    /// `None` if its file has an error, or there is no game.
    pub team: Option<Team>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Check,
    Run(Tracing),
}

pub fn compile(input: Input, find_file: FindFile, goal: Goal) -> Compiled {
    let Read { sources, parts, setup, mut diagnostics, mut translation } = read(input);
    let checked = check::check(&setup, find_file, &mut diagnostics);
    let runs = diagnostics.iter().all(|it| !it.is_error() || setup.is_side_file(it.span.file));
    if let Some(translation) = &mut translation {
        diagnostics = foreign::merge(diagnostics, translation, goal);
    }
    diagnostics.sort();

    let lowered = match goal {
        Goal::Run(tracing) if runs => ir::lower(&checked, tracing, |file| diagnostics.errors_in(file) == 0),
        _ => None,
    };
    let (mut game, lowered, suites) =
        lowered.map_or_else(Default::default, |Lowered { game, teams, suites }| (Some(game), teams, suites));
    if let Some((game, translation)) = game.as_mut().zip(translation.as_ref()) {
        // Coverage is of what was written, and one block may have become several triggers.
        game.mechanisms.retain(|it| it.span.file != translation.defaults);
        game.mechanisms.dedup_by_key(|it| it.span);
    }
    let (mut lowered, piclets) = (lowered.into_iter(), translation.map(|it| it.files).unwrap_or_default());
    let teams = setup.teams.iter().map(|team| SavedTeam {
        // In lower case, that name asks for a drawn team.
        stem: if AnyTeam::find(&team.stem).is_some() { "Random".into() } else { team.stem.clone() },
        file: team.span.file,
        team: lowered.next().flatten(),
    });
    Compiled { teams: teams.collect(), sources, diagnostics, game, suites, parts, piclets }
}

struct Read {
    sources: Sources,
    parts: Vec<(FileId, Part)>,
    setup: ast::Setup,
    diagnostics: Diagnostics,
    translation: Option<Translation>,
}

fn read(input: Input) -> Read {
    let (dialect, prefix, mut diagnostics) = (input.dialect, input.prefix.clone(), Diagnostics::default());
    let (mut sources, parts) = arrange(input);
    let mut translation = (dialect == Dialect::Pictuary)
        .then(|| pictuary::translate(&mut sources, &prefix, &parts, &mut diagnostics));
    let trees = translation.as_mut().map(|it| std::mem::take(&mut it.trees)).unwrap_or_default();
    let setup = bakemon::read(&sources, &parts, trees, &mut diagnostics);
    Read { sources, parts, setup, diagnostics, translation }
}

/// The type of the name at a range of a file, by its path in the input, and the values that it can have there.
pub fn inspect(input: Input, path: &str, range: Range<usize>) -> Option<(Type, Interval)> {
    let Read { sources, parts, setup, mut diagnostics, .. } = read(Input { prefix: String::new(), ..input });
    let &(file, _) = parts.iter().find(|(file, _)| sources[*file].name == path)?;
    let checked = check::check(&setup, &|image| Some(image.into()), &mut diagnostics);
    check::range_at(&checked, Span::new(file, range)).map(|(node, range)| (node.ty, range))
}

/// Puts the data files first, in a fixed order, and then the others by name.
fn arrange(
    Input { prefix, mut files, dialect, guests, question, script }: Input,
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
        if let Some(part @ (Part::Team(_) | Part::Tests | Part::Piclet)) = dialect.part_of(&path) {
            parts.push((sources.add(format!("{prefix}{path}"), content), part));
        }
    }
    parts.extend(
        guests.into_iter().map(|(path, content)| (sources.add(path.clone(), content), Part::Team(path))),
    );
    let question = question.map(|text| Content::Text(serde_json::Value::from(text).to_string()));
    parts.extend(question.map(|content| (sources.add("--formula".into(), content), Part::Question)));
    parts.extend(script.map(|(path, content)| (sources.add(path, content), Part::Script)));
    (sources, parts)
}

/// Reads a battle script, and adds it to `sources` so that findings can point into it.
pub fn script(name: String, content: Content, sources: &mut Sources) -> (Option<ast::Script>, Diagnostics) {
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
