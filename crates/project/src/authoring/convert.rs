//! `convert`.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use tiltyard_author::Draft;
use tiltyard_author::templates::SCHEMA_FOLDER;
use tiltyard_compile::dialect::Dialect;
use tiltyard_compile::parts::{Part, TESTS_FOLDER};
use tiltyard_compile::{Compiled, Input, native_files};
use tiltyard_game::ir::Tracing;
use tiltyard_game::vocabulary::Kind;
use tiltyard_game::vocabulary::keys::species;
use tiltyard_study::Version;
use tiltyard_study::testing::{EXTENSION, FOLDER};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, counted, listed};
use tiltyard_syntax::json::{self, Layout};
use tiltyard_syntax::source::Content;

use super::{AuthoringError, Changes, Companions};
use crate::files::{self, FileCopy};
use crate::setup::{Folder, Source};
use crate::{Context, Error, Host, Job};

/// The findings of things that a dialect does not read, and that its translation so lacks.
const UNREAD: [Rule; 4] = [Rule::UnknownKey, Rule::NotSimulated, Rule::SkippedBlock, Rule::StrayFile];

/// Writes a setup of any dialect as native files, and copies the other files of its folder. It tells the host of
/// whatever the new game lacks, and fails if that would be a monster or a team.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Convert {
    /// The game.
    pub setup: Source,
    /// The folder to write. It must be empty, or not exist.
    pub destination: PathBuf,
}

impl Job for Convert {
    type Answer = Changes;

    fn run(&self, context: &Context) -> Result<Changes, Error> {
        let (setup, host) = (self.setup.snapshot()?, context.host);
        if let Some(file) = files::file_in_the_way(&self.destination) {
            return Err(AuthoringError::NotAFolder(file.into()).into());
        }
        let (input, version) =
            (setup.input(), Version::compile(setup.input().clone(), Vec::new(), Tracing::Off));
        version.game()?;
        if files::has_entries(&self.destination) {
            return Err(AuthoringError::NotEmpty(self.destination.clone()).into());
        }
        let mut native = if input.dialect.is_native() { input.clone() } else { translated(&version, host)? };
        let (companions, mut copies) = (Companions::read(&setup)?, Vec::new());
        if let Some(folder) = &companions.folder {
            let settings = companions.settings.iter();
            settings
                .flat_map(|settings| settings.after_converting([input, &native], &self.destination))
                .for_each(|note| host.note(&note));
            let goldens = companions.goldens.iter();
            native.files.extend(
                goldens.map(|(stem, text)| {
                    (format!("{TESTS_FOLDER}/{FOLDER}/{stem}.{EXTENSION}"), text.clone())
                }),
            );
            copies = self.copies(folder, input, &native, host);
        }
        let files = self.setup.finder().changes_between(&self.destination, &Input::default(), &native);
        Ok(Changes { copies, ..files.into() })
    }
}

impl Convert {
    /// Of all that is in the setup's folder besides the game and its goldens.
    fn copies(&self, folder: &Folder, old: &Input, new: &Input, host: &dyn Host) -> Vec<FileCopy> {
        let (finder, catalog, find_file) =
            (folder.finder(), Draft(old.clone()).catalog(), files::file_finder(&folder.path));
        let schemas = finder.files_in(&folder.path.join(SCHEMA_FOLDER)).into_iter();
        let mut names = finder.files_in(&folder.path);
        names.extend(schemas.map(|name| format!("{SCHEMA_FOLDER}/{name}")));
        // An image may be in a hidden folder, or outside the setup's.
        let images = catalog
            .all(Kind::Species)
            .values()
            .filter_map(|own| find_file(own[species::IMAGE.name].as_str()?));
        let is_inside = |name: &String| {
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        };
        let (inside, outside): (Vec<_>, Vec<_>) = images.partition(is_inside);
        names.extend(inside.iter().map(|name| name.trim_start_matches("./").to_string()));
        names.sort();
        names.dedup();

        let written: HashSet<_> = new.files.iter().map(|(path, _)| path.to_lowercase()).collect();
        names.retain(|name| {
            let is_rewritten = written.contains(&name.to_lowercase()) && name.ends_with(EXTENSION);
            !old.owns(name) && !is_rewritten
        });
        let (names, in_the_way): (Vec<_>, Vec<_>) =
            names.into_iter().partition(|name| Dialect::NATIVE.part_of(name).is_none());
        let remarks = [
            ("these images are outside the game's folder, and are not copied", outside),
            ("these files would be read as a part of the new game, and are not copied", in_the_way),
        ];
        for (words, names) in remarks.iter().filter(|(_, names)| !names.is_empty()) {
            host.note(&format!("{words}: {}", listed(names.iter().map(String::as_str))));
        }
        let copy =
            |name: String| FileCopy { from: folder.path.join(&name), to: self.destination.join(&name) };
        names.into_iter().map(copy).collect()
    }
}

/// The native files of a game in another dialect. One that needs no translation keeps its text.
fn translated(version: &Version, host: &dyn Host) -> Result<Input, Error> {
    let (input, compiled) = (&version.input, &*version.compiled);
    let mut originals: HashMap<_, _> = input.files.iter().map(|(path, content)| (&**path, content)).collect();
    let (mut native, mut paths) = (Input::default(), HashSet::new());
    for (path, value) in native_files(input) {
        if !paths.insert(path.to_lowercase()) {
            return Err(AuthoringError::TwoForOneFile(path).into());
        }
        let is_same =
            originals.get(&*path).is_some_and(|own| json::rough_tree_of(own.text()).to_plain() == value);
        let kept = is_same.then(|| originals.remove(&*path)).flatten();
        native
            .files
            .push((path, kept.cloned().unwrap_or_else(|| Content::Text(Layout::default().file(&value)))));
    }
    let mut in_text: Vec<_> = compiled.text_teams.iter().map(|team| &*team.path).collect();
    in_text.dedup();
    for file in input.files.iter().filter(|(path, _)| input.is_team_text(path) && !in_text.contains(&&**path))
    {
        originals.remove(&*file.0);
        native.files.push(file.clone());
    }
    // What is left of the originals has been rewritten.
    let is_rewritten = |finding: &&Diagnostic| {
        originals.contains_key(&compiled.sources[finding.span.file].name[input.prefix.len()..])
    };
    let (errors, unread): (Vec<_>, Vec<_>) = (compiled.diagnostics.iter().filter(is_rewritten))
        .filter(|finding| {
            finding.is_error() || (UNREAD.contains(&finding.rule) && is_foreign(compiled, finding))
        })
        .cloned()
        .partition(Diagnostic::is_error);
    if !errors.is_empty() {
        let mut names: Vec<_> =
            errors.iter().map(|error| compiled.sources[error.span.file].name.clone()).collect();
        names.dedup();
        return Err(AuthoringError::WouldBeLeftOut {
            names,
            findings: errors,
            sources: compiled.sources.clone(),
        }
        .into());
    }
    if !unread.is_empty() {
        host.findings(&unread, &compiled.sources);
        host.note(&format!(
            "the new game lacks what {} above is about",
            if unread.len() == 1 { "the finding" } else { "each finding" }
        ));
    }
    input
        .dialect
        .untranslated()
        .into_iter()
        .for_each(|words| host.note(&format!("native files have no keys for {words}")));
    if !in_text.is_empty() {
        host.note(&format!(
            "these teams become JSON, without the lines that the game ignores: {}",
            listed(in_text)
        ));
    }
    let commented = input.files.iter().filter(|(path, content)| {
        originals.contains_key(&**path)
            && !input.is_team_text(path)
            && !json::comments(content.text()).is_empty()
    });
    let commented: Vec<_> = commented.map(|(path, _)| &**path).collect();
    if !commented.is_empty() {
        host.note(&format!(
            "the comments of {} are lost: {}",
            counted(commented.len(), "file"),
            listed(commented)
        ));
    }
    Ok(native)
}

/// Whether it is in one of the dialect's own files.
fn is_foreign(compiled: &Compiled, finding: &Diagnostic) -> bool {
    let at = compiled.parts.binary_search_by_key(&finding.span.file, |&(file, _)| file);
    at.is_ok_and(|at| matches!(compiled.parts[at].1, Part::Entry | Part::Named(_)))
}
