//! Texts in; findings and a game out. The one way through the front half.

use crate::check::{self, FindFile};
use crate::diagnostic::Diagnostics;
use crate::dialect::bakemon::{self, DataFile, Part};
use crate::ir::{self, Game, Team, Tracing};
use crate::source::{Content, FileId, Sources};
use crate::{ast, dialect};

/// A setup's files, by their paths from its folder, with `/` between the parts.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// Put before each path when it is shown: empty, or ending in a separator.
    pub prefix: String,
    pub files: Vec<(String, Content)>,
    /// Teams from outside the folder, by the paths that they were asked for by.
    pub guests: Vec<(String, Content)>,
}

/// What a file is to a setup, given its path from the setup's folder.
pub fn part_of(path: &str) -> Option<Part> {
    let Some((folder, file)) = path.split_once('/') else { return DataFile::named(path).map(Part::Data) };
    let (stem, extension) = file.rsplit_once('.')?;
    // A leading dot marks an editor's or a file manager's own file.
    let is_team = folder.eq_ignore_ascii_case(bakemon::TEAMS_FOLDER)
        && extension.eq_ignore_ascii_case("json")
        && !file.starts_with('.')
        && !file.contains('/');
    is_team.then(|| Part::Team(stem.into()))
}

#[derive(Debug)]
pub struct Compiled {
    pub sources: Sources,
    pub diagnostics: Diagnostics,
    /// `None` if there is an error outside the teams, or if only a check was asked for.
    pub game: Option<Game>,
    pub teams: Vec<SavedTeam>,
    /// The setup's own files, whether or not they are there.
    pub parts: Vec<(FileId, Part)>,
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
    let (sources, parts) = arrange(input);
    let mut diagnostics = Diagnostics::default();
    let setup = bakemon::read(&sources, &parts, &mut diagnostics);
    let checked = check::check(&setup, find_file, &mut diagnostics);
    diagnostics.sort();

    let runs = parts.iter().all(|&(file, _)| setup.is_team_file(file) || diagnostics.errors_in(file) == 0);
    let is_sound = |team: &ast::Team| diagnostics.errors_in(team.span.file) == 0;
    let (game, lowered) = match goal {
        Goal::Run(tracing) if runs => ir::lower(&checked, tracing, is_sound).unzip(),
        _ => (None, None),
    };
    let mut lowered = lowered.into_iter().flatten();
    let teams = setup.teams.iter().map(|team| SavedTeam {
        stem: team.stem.clone(),
        file: team.span.file,
        team: lowered.next().flatten(),
    });
    Compiled { teams: teams.collect(), sources, diagnostics, game, parts }
}

/// Puts the data files first, in a fixed order, and then the teams by name.
fn arrange(Input { prefix, mut files, guests }: Input) -> (Sources, Vec<(FileId, Part)>) {
    files.sort_by_cached_key(|(path, _)| (path.to_lowercase(), path.clone()));
    let (mut sources, mut parts) = (Sources::default(), Vec::new());
    for data in DataFile::ALL {
        let ((path, content), part) = match data.position(&files) {
            Some(at) => (files.remove(at), Part::Data(data)),
            None => ((data.name().into(), Content::Text(String::new())), Part::Absent(data)),
        };
        parts.push((sources.add(format!("{prefix}{path}"), content), part));
    }
    for (path, content) in files {
        if let Some(team @ Part::Team(_)) = part_of(&path) {
            parts.push((sources.add(format!("{prefix}{path}"), content), team));
        }
    }
    parts.extend(
        guests.into_iter().map(|(path, content)| (sources.add(path.clone(), content), Part::Team(path))),
    );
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
