//! What a `tiltyard.toml` says of a setup's ids and files, and how that follows an edit.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use tiltyard_compile::Input;
use tiltyard_compile::ast::Name;
use tiltyard_compile::catalog::Catalog;
use tiltyard_compile::triage::glob_covers;
use tiltyard_game::ir::Tracing;
use tiltyard_game::vocabulary::Kind;
use tiltyard_study::Version;
use tiltyard_study::teams::{TeamSpec, split_pair};
use tiltyard_syntax::diagnostic::{Quoting, quoted};
use tiltyard_syntax::json::splice::{Splice, applied};
use tiltyard_syntax::source::Content;

use super::Use;
use crate::Error;
use crate::config::{ConfigFile, path_from};
use crate::files::{self, CONFIG_FILE, FileChange};
use crate::setup::Folder;

pub(super) struct Settings {
    path: PathBuf,
    setup: Folder,
    on_disk: String,
    text: String,
}

/// A setting that an edit bears on, and what it should now say, if that is known.
struct Update<'a> {
    setting: &'a Name,
    new: Option<String>,
}

fn compiled(input: &Input) -> Version {
    Version::compile(input.clone().without_tests(), Vec::new(), Tracing::Off)
}

/// Those of `one` that `other` lacks.
fn only_in<'a>(one: &'a Input, other: &Input) -> Vec<&'a str> {
    let others: HashSet<_> = other.files.iter().map(|(path, _)| path).collect();
    one.files.iter().filter(|(path, _)| !others.contains(path)).map(|(path, _)| &**path).collect()
}

fn globs(config: &ConfigFile) -> impl Iterator<Item = &Name> {
    let written = &config.written;
    written.ignores.iter().map(|(glob, _)| glob).chain(written.house_rules.iter().map(|rule| &rule.files))
}

/// The setting of the default rule set, if it is that entry.
fn default_ruleset<'c>(config: &'c ConfigFile, kind: Kind, id: &str) -> Option<&'c Name> {
    let setting = config.written.studies.ruleset.as_ref();
    setting.filter(|setting| kind == Kind::Ruleset && setting.value.to_lowercase() == id.to_lowercase())
}

/// The setting of the default AI, if it names that entry; and what it says once that has the `new` name.
fn default_ai<'c>(config: &'c ConfigFile, kind: Kind, [old, new]: [&str; 2]) -> Option<Update<'c>> {
    let setting = config.written.studies.ai_text.as_ref().filter(|_| kind == Kind::List)?;
    let is_old = |name: &str| name.trim().to_lowercase() == old.to_lowercase();
    let names = || setting.value.split(',');
    let renamed: Vec<_> = names().map(|name| if is_old(name) { new } else { name }).collect();
    names().any(is_old).then(|| Update { setting, new: Some(renamed.join(",")) })
}

fn place(config: &ConfigFile, setting: &Name) -> String {
    let file = &config.sources[setting.span.file];
    let position = file.position(setting.span.start);
    format!("{}:{}:{}", file.name, position.line, position.column)
}

impl Settings {
    /// The config that a setup uses, if there is one.
    pub fn read(setup: &Folder) -> Result<Option<Self>, Error> {
        let Some(found) = files::find_config(&setup.path) else { return Ok(None) };
        let path = match setup.path.strip_prefix(".").unwrap_or(&setup.path) {
            own if found.parent() == Some(&files::real(&setup.path)) => own.join(CONFIG_FILE),
            own if own.is_absolute() => found,
            _ => files::shown_from_here(&found).into(),
        };
        let text = files::read_file(&path)?.text().to_string();
        Ok(Some(Self { path, setup: setup.clone(), on_disk: text.clone(), text }))
    }

    pub fn change(&self) -> FileChange {
        FileChange {
            path: self.path.clone(),
            before: Some(self.on_disk.clone()),
            after: Some(self.text.clone()),
        }
    }

    /// What a game that is converted into another folder lacks of it. One in the setup's own folder is copied.
    pub fn after_converting(&self, inputs: [&Input; 2], destination: &Path) -> Vec<String> {
        let (own, existing) =
            (files::find_config(&self.setup.path), destination.ancestors().find(|above| above.exists()));
        if files::real(&files::parent(&self.path)) == files::real(&self.setup.path) {
            self.idle_globs(inputs)
        } else if files::find_config(existing.unwrap_or(Path::new("."))) == own {
            Vec::new()
        } else {
            vec![format!(
                "{} is outside the game's folder, so it is not copied and will not apply",
                self.path.display()
            )]
        }
    }

    fn parsed(&self, text: &str) -> ConfigFile {
        ConfigFile::new(&self.path, Content::Text(text.into()))
    }

    /// Whether another setup uses it too.
    fn is_shared(&self) -> bool {
        let (own, config) = (files::real(&self.setup.path), files::find_config(&self.setup.path));
        let setups = self.setup.finder().find_setups(&files::parent(&self.path)).unwrap_or_default();
        setups.iter().any(|setup| files::real(setup) != own && files::find_config(setup) == config)
    }

    /// From its folder, as its globs have it.
    fn path_of(&self, file: &str) -> String {
        path_from(&files::real(&files::parent(&self.path)), &files::real(&self.setup.path), file)
    }

    /// Its default teams, rule set or AI, if they name this entry.
    pub fn use_of(&self, input: &Input, kind: Kind, id: &str) -> Option<Use> {
        let config = self.parsed(&self.text);
        let ai = default_ai(&config, kind, [id, id]).map(|update| update.setting);
        if let Some(setting) = default_ruleset(&config, kind, id).or(ai) {
            return Some(Use::at(&config.sources[setting.span.file], setting.span.start, false));
        }
        let (setting, version) = (config.written.studies.teams.as_ref()?, compiled(input));
        let names_it = |team: &TeamSpec| team.renamed(kind, id, "") != *team;
        let is_used = split_pair(&version, &setting.value)?.iter().any(names_it);
        is_used.then(|| Use::at(&config.sources[setting.span.file], setting.span.start, false))
    }

    /// A note for each glob that covered some of the old files, and covers none of the new.
    pub fn idle_globs(&self, [old, new]: [&Input; 2]) -> Vec<String> {
        let (config, folder) = (self.parsed(&self.text), self.path_of(""));
        let covers_any = |glob: &Name, input: &Input| {
            let covers = glob_covers(glob);
            input.files.iter().any(|(path, _)| covers(&format!("{folder}{path}")))
        };
        let idle = globs(&config).filter(|glob| covers_any(glob, old) && !covers_any(glob, new));
        idle.map(|glob| {
            format!(
                "{}: {} matches none of the game's files after this",
                place(&config, glob),
                quoted(&glob.value)
            )
        })
        .collect()
    }

    /// Follows a rename. Gives a note for each setting that it cannot change.
    pub fn follow(&mut self, inputs: [&Input; 2], kind: Kind, [old, new]: [&str; 2]) -> Vec<String> {
        let config = self.parsed(&self.text);
        let errors =
            |config: &ConfigFile| config.diagnostics.iter().filter(|finding| finding.is_error()).count();
        let mut updates: Vec<_> = globs(&config).filter_map(|glob| self.moved_glob(glob, inputs)).collect();
        updates.extend(
            config
                .written
                .studies
                .teams
                .iter()
                .filter_map(|teams| renamed_teams(teams, inputs, kind, [old, new])),
        );
        updates.extend(
            default_ruleset(&config, kind, old).map(|setting| Update { setting, new: Some(new.into()) }),
        );
        updates.extend(default_ai(&config, kind, [old, new]));
        updates.sort_by_key(|update| update.setting.span.start);
        let splices: Vec<Splice> = updates
            .iter()
            .filter_map(|update| {
                Some((update.setting.span.range(), Quoting::Json.quote(update.new.as_ref()?)))
            })
            .collect();
        let (text, is_shared) = (applied(&self.text, &splices), !splices.is_empty() && self.is_shared());
        if !is_shared && errors(&self.parsed(&text)) <= errors(&config) {
            self.text = text;
            updates.retain(|update| update.new.is_none());
        }
        let why = if is_shared { "other games use this config" } else { "the rename cannot follow it" };
        let notes = updates.iter().map(|Update { setting, .. }| {
            let value = quoted(&setting.value);
            format!(
                "{}: {value} no longer means what it did, and stays because {why}",
                place(&config, setting)
            )
        });
        let mut notes: Vec<_> = notes.collect();
        if errors(&config) > 0 && tiltyard_author::find_word(&self.text, old).is_some() {
            notes.push(format!("{} has errors, and still has {}", self.path.display(), quoted(old)));
        }
        notes
    }

    /// A glob that covers a file which has moved in only one of its places.
    fn moved_glob<'a>(&self, glob: &'a Name, [old, new]: [&Input; 2]) -> Option<Update<'a>> {
        let (&[from], &[to]) = (&only_in(old, new)[..], &only_in(new, old)[..]) else { return None };
        let (folder, covers) = (self.path_of(""), glob_covers(glob));
        let path = |file: &str| format!("{folder}{file}");
        (covers(&path(from)) != covers(&path(to))).then_some(())?;
        let [old_stem, new_stem] =
            [from, to].map(|file| Path::new(file).file_stem().unwrap_or_default().to_string_lossy());
        let is_sound = |text: &String| {
            let follows = glob_covers(&Name { value: text.clone(), ..glob.clone() });
            let mut files = old.files.iter().map(|(file, _)| &**file);
            files.all(|file| covers(&path(file)) == follows(&path(if file == from { to } else { file })))
        };
        let (text, stem) = (&glob.value, old_stem.to_ascii_lowercase());
        let lower_case = text.to_ascii_lowercase();
        let mut spellings = lower_case
            .rmatch_indices(&stem)
            .map(|(at, _)| format!("{}{new_stem}{}", &text[..at], &text[at + stem.len()..]));
        Some(Update { setting: glob, new: spellings.find(is_sound) })
    }
}

/// Each with its old and its new spelling. Where ids are made from names, the new one is not as it was typed, and a
/// monster's moves and ability change with it.
fn changed_ids(inputs: [&Input; 2], kind: Kind, [old, new]: [&str; 2]) -> Vec<(Kind, String, String)> {
    const MADE_FROM_NAMES: [Kind; 3] = [Kind::Species, Kind::Move, Kind::Ability];
    if !MADE_FROM_NAMES.contains(&kind) {
        return vec![(kind, old.into(), new.into())];
    }
    let [before, after] = &inputs.map(Catalog::new);
    let changes = MADE_FROM_NAMES.into_iter().flat_map(|kind| {
        let [gone, added] = [[before, after], [after, before]]
            .map(|[own, other]| own.ids(kind).filter(move |id| !other.all(kind).contains_key(*id)));
        gone.zip(added).map(move |(old, new)| (kind, old.into(), new.into()))
    });
    changes.collect()
}

fn renamed_teams<'a>(
    setting: &'a Name,
    inputs: [&Input; 2],
    kind: Kind,
    [old, new]: [&str; 2],
) -> Option<Update<'a>> {
    let [before, after] = inputs.map(compiled);
    let teams = split_pair(&before, &setting.value)?;
    let changes = changed_ids(inputs, kind, [old, new]);
    let wanted = teams
        .clone()
        .map(|team| changes.iter().fold(team, |team, (kind, old, new)| team.renamed(*kind, old, new)));
    let text = match wanted.clone().map(|team| team.to_string()) {
        [only, _] if teams[0].to_string() == setting.value.trim() => only,
        both => both.join(","),
    };
    let is_sound = split_pair(&after, &text).as_ref() == Some(&wanted);
    (wanted != teams || !is_sound).then(|| Update { setting, new: is_sound.then_some(text) })
}
