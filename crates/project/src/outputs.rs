//! The files that a job writes its results to. None may replace an input, a file of a game, or a file of another kind.

use std::path::{Path, PathBuf};

use tiltyard_compile::catalog::Catalog;
use tiltyard_compile::dialect::{Dialect, team_text};
use tiltyard_compile::parts::{DataFile, NAMED_FOLDERS, Part, TEAMS_FOLDER, TESTS_FOLDER, is_named_folder};
use tiltyard_game::vocabulary::{Kind, PLAYER_FILE_ENDING};
use tiltyard_study::search::EXPLOIT_NAME;
use tiltyard_study::testing;
use tiltyard_syntax::source::{Content, with_slashes};

use crate::config::ConfigFile;
use crate::files::{self, Batch, CONFIG_FILE, Data, Expected, Finder, Step};
use crate::{Error, Host};

/// What an output is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    Log,
    Shard,
    Team,
    Schema,
    Baseline,
    Table,
    Sheet,
    Page,
    Markdown,
    Lcov,
    Patch,
    Player,
}

/// Why an output may not go where it was asked to.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[non_exhaustive]
pub enum OutputError {
    #[error("cannot write {}: it is an input, which a setup or this command reads", .0.display())]
    #[diagnostic(help("name another file"))]
    Input(PathBuf),
    #[error("cannot write {}: it would be read as a part of the setup", .0.display())]
    #[diagnostic(help("give it another name, or put it in another folder"))]
    InsideSetup(PathBuf),
    #[error("cannot write {}: the file that is there is not {}", .path.display(), .kind)]
    #[diagnostic(help("an output replaces only an earlier one of its kind; name another file"))]
    OtherKind { path: PathBuf, kind: &'static str },
}

impl OutputKind {
    fn noun(self) -> &'static str {
        match self {
            Self::Log => "a battle's log",
            Self::Shard => "a shard",
            Self::Team => "a team that `exploit` found",
            Self::Schema => "one of tiltyard's schemas",
            Self::Baseline => "a baseline",
            Self::Table => "a table of results",
            Self::Sheet => "an exported sheet",
            Self::Page => "a study's page",
            Self::Markdown => "a study's Markdown",
            Self::Lcov => "a file of coverage",
            Self::Patch => "a patch",
            Self::Player => "a trained player",
        }
    }

    /// Those that the name of such a file usually has.
    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Log => &["json", "jsonl", "log"],
            Self::Shard | Self::Schema | Self::Baseline => &["json"],
            Self::Team => &["json", team_text::ENDING],
            Self::Table => &crate::rows::Encoding::ENDINGS,
            Self::Sheet => &["csv"],
            Self::Page => &["html", "htm"],
            Self::Markdown => &["md"],
            Self::Lcov => &["lcov", "info"],
            Self::Patch => &["patch", "diff"],
            Self::Player => &[PLAYER_FILE_ENDING],
        }
    }

    pub fn suits(self, path: &Path) -> bool {
        path.extension()
            .is_some_and(|own| self.endings().iter().any(|ending| own.eq_ignore_ascii_case(ending)))
    }

    /// Going by the start and the end of a file, as this or any earlier release writes it.
    fn of(text: &str) -> Option<Self> {
        let has = |parts: &[&str]| parts.iter().all(|part| text.contains(part));
        let has_column = |name: &str| {
            let mut cells = text.lines().take(3).flat_map(|line| line.split([',', ';', '\t']));
            cells.any(|cell| cell.trim_matches('"') == name)
        };
        Some(match text {
            _ if is_json(text) => match text {
                _ if has(&["\"tiltyard-log\""]) => Self::Log,
                _ if has(&["\"tiltyard-player\""]) => Self::Player,
                _ if has(&["\"format_version\"", "\"shard\""]) => Self::Shard,
                _ if has(&["\"title\": \"tiltyard: "]) => Self::Schema,
                _ if has(&["\"version\"", "\"findings\""]) => Self::Baseline,
                _ if has(&["\"name\": \"Exploit\"", "\"members\""]) => Self::Team,
                _ => return None,
            },
            _ if text.starts_with("<!DOCTYPE") && has(&["Made by tiltyard"]) => Self::Page,
            _ if text.starts_with("## ") && has(&["\n<sub>"]) => Self::Markdown,
            _ if text.starts_with("=== ")
                && text
                    .split_once(&format!(" {EXPLOIT_NAME} ===\n"))
                    .is_some_and(|(before, team)| !before.contains('\n') && !team.contains("===")) =>
            {
                Self::Team
            }
            _ if text.starts_with("TN:") => Self::Lcov,
            _ if text.starts_with("diff --git ") || text.starts_with("--- ") => Self::Patch,
            // A wide table has no heading in its corner.
            _ if text.starts_with("PAR1") || text.starts_with(" ,") || has_column("format_version") => {
                Self::Table
            }
            _ if has_column("id") => Self::Sheet,
            _ => return None,
        })
    }
}

/// It may open with a comment.
fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '[', '/'])
}

/// Whether it is JSON, as all that a command reads is, or a document in HTML or Markdown.
fn is_written_by_hand(text: &str) -> bool {
    is_json(text) || text.trim_start().starts_with('<') || text.lines().any(|line| line.starts_with('#'))
}

/// Whether some setup could take the file by its name. Looking for that setup reads the files beside it.
fn has_a_parts_name(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_fixed = |dialect: &Dialect| matches!(dialect.part_of(&name), Some(Part::Data(_) | Part::Named(_)));
    let is_subfolder = |step: &std::ffi::OsStr| {
        step.eq_ignore_ascii_case(TESTS_FOLDER) || step.to_str().is_some_and(is_named_folder)
    };
    Dialect::ALL.iter().any(is_fixed) || file.iter().any(is_subfolder)
}

/// A path that an output may be written to.
pub struct Target {
    path: PathBuf,
    kind: OutputKind,
    /// The folders of the setups that the job reads, and of any that the path is in.
    setups: Vec<PathBuf>,
    /// The files from outside them that it reads, and that could pass for such an output.
    inputs: Vec<PathBuf>,
    expected: Expected,
}

impl Target {
    /// Refuses, before the work begins, what could not be written after it. `setups` are those that the job reads.
    pub fn new(path: &Path, kind: OutputKind, setups: &[&Path]) -> Result<Self, Error> {
        Self::apart_from(path, kind, setups, Vec::new())
    }

    /// The same for a job that also reads these files.
    pub fn apart_from(
        path: &Path,
        kind: OutputKind,
        setups: &[&Path],
        inputs: Vec<PathBuf>,
    ) -> Result<Self, Error> {
        let finder = Finder::default();
        let around =
            [path.into(), files::destination(path)].into_iter().filter(|file| has_a_parts_name(file));
        let around = around.filter_map(|file| finder.setup_of(&file).ok());
        // A setup in memory has no folder.
        let read =
            setups.iter().filter(|setup| !setup.as_os_str().is_empty()).map(|setup| finder.folder_of(setup));
        let mut setups: Vec<_> = read
            .chain(around.filter(|folder| finder.is_marked(folder)))
            .map(|folder| files::real(&folder))
            .collect();
        setups.dedup();
        let target = Self { path: path.into(), kind, setups, inputs, expected: Expected::Anything };
        target.check()?;
        // Only `schema` makes the folder that it is given.
        if kind != OutputKind::Schema {
            files::spool(path)?;
        }
        Ok(target)
    }

    /// For an output that is made from the file that it replaces, which must then still be as it was.
    pub(crate) fn expecting(self, expected: Expected) -> Self {
        Self { expected, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn check(&self) -> Result<(), Error> {
        let (path, place) = (&self.path, files::destination(&self.path));
        let is_there = path.exists();
        if [files::in_real_folder(path), place.clone()].iter().any(|file| self.would_be_read(file, is_there))
        {
            let refusal = if is_there { OutputError::Input } else { OutputError::InsideSetup };
            return Err(refusal(path.clone()).into());
        }
        if files::replaceable(path)?.is_none() {
            return Ok(());
        }
        if files::is_among(path, self.lookalikes(&place)) {
            return Err(OutputError::Input(path.clone()).into());
        }
        let text = files::read_ends(path)?;
        let is_a_games = || {
            self.setups.iter().any(|setup| place.starts_with(setup) || files::is_somewhere_in(path, setup))
        };
        let may_replace = match OutputKind::of(&text) {
            Some(kind) => kind == self.kind,
            None if text.trim().is_empty() => true,
            // Any text may be a team or notes that somebody wrote.
            None if self.kind == OutputKind::Team => false,
            None => self.kind.suits(&place) && !is_written_by_hand(&text) && !is_a_games(),
        };
        let refusal = || OutputError::OtherKind { path: path.clone(), kind: self.kind.noun() }.into();
        may_replace.then_some(()).ok_or_else(refusal)
    }

    /// The inputs that their content does not tell from an output: teams, configs and the schemas of house rules.
    fn lookalikes(&self, place: &Path) -> Vec<PathBuf> {
        let mut found = self.inputs.clone();
        found.extend(self.setups.iter().flat_map(|setup| files::listed(&files::child(setup, TEAMS_FOLDER))));
        let folders = self.setups.iter().cloned().chain([files::parent(place), ".".into()]);
        for config in folders.filter_map(|folder| files::find_config(&folder)) {
            let rules = ConfigFile::read(&config).into_iter().flat_map(|file| file.written.house_rules);
            found.extend(rules.map(|rule| config.with_file_name(&rule.schema.value)));
            found.push(config);
        }
        found
    }

    /// Whether a setup takes a file for its own by its name. `file` has the links among its folders resolved.
    fn would_be_read(&self, file: &Path, is_there: bool) -> bool {
        let is_config = file.file_name().is_some_and(|name| name.eq_ignore_ascii_case(CONFIG_FILE));
        is_config
            || self.setups.iter().any(|setup| {
                // A folder of teams or of tests may be a link.
                let inside = |subfolder: &str| {
                    let name = file.strip_prefix(files::real(&files::child(setup, subfolder))).ok()?;
                    Some(with_slashes(&Path::new(subfolder).join(name).to_string_lossy()))
                };
                let mut names = ["", TESTS_FOLDER]
                    .into_iter()
                    .chain(NAMED_FOLDERS.map(|(_, name)| name))
                    .filter_map(inside);
                names.any(|name| self.is_taken(setup, &name, is_there))
            })
    }

    /// `name` is a path from the setup's folder.
    fn is_taken(&self, setup: &Path, name: &str, is_there: bool) -> bool {
        let goldens = format!("{TESTS_FOLDER}/{}/", testing::FOLDER);
        if name.to_lowercase().starts_with(&goldens.to_lowercase()) && name.ends_with(testing::EXTENSION) {
            return true;
        }
        if Dialect::ALL.iter().all(|dialect| dialect.part_of(name).is_none()) {
            return false;
        }
        let mut input = Finder::default().read_setup(setup).unwrap_or_default();
        let has_name = input.files.iter().any(|(own, _)| own.eq_ignore_ascii_case(name));
        match input.part_of(name) {
            // A team that `exploit` found may join the saved ones.
            Some(Part::Team(stem) | Part::TeamText { stem, .. }) => {
                let is_named =
                    || Catalog::new(&input).ids(Kind::Team).any(|id| id.eq_ignore_ascii_case(&stem));
                self.kind != OutputKind::Team || is_there || has_name || is_named()
            }
            Some(Part::Entry) if input.owns(name) => true,
            // A data file would make its folder a setup of its own.
            Some(Part::Entry) if name.rsplit('/').next().and_then(DataFile::named).is_some() => true,
            Some(Part::Entry) | None => {
                let before = Dialect::of(&input.files);
                input.files.push((name.into(), Content::Text(String::new())));
                Dialect::of(&input.files) != before
            }
            Some(_) => true,
        }
    }
}

/// Writes them all or none.
pub(crate) fn write<'a>(
    outputs: impl IntoIterator<Item = (&'a Target, Data)>,
    host: &dyn Host,
) -> Result<(), Error> {
    let mut steps = Vec::new();
    for (target, data) in outputs {
        // The work may have taken hours.
        target.check()?;
        steps.push(Step::new(&target.path, target.expected.clone(), data)?);
    }
    files::write(&[Batch::of_outputs(steps)], host)
}
