//! A setup with its `tiltyard.toml`, as the command line and the language server both see it.

use std::path::{Path, PathBuf};

use tiltyard_compile::parts::TESTS_FOLDER;
use tiltyard_compile::triage::{self, Config};
use tiltyard_compile::{Compiled, Goal, Input, ast};
use tiltyard_report::findings::Report;
use tiltyard_study::testing;
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics};
use tiltyard_syntax::source::{Content, Sources, with_slashes};

use crate::files::{self, FileChange};

pub struct ConfigFile {
    path: PathBuf,
    pub sources: Sources,
    pub diagnostics: Diagnostics,
    pub written: ast::Config,
}

impl ConfigFile {
    pub fn read(path: &Path) -> Result<Self, files::Error> {
        Ok(Self::new(path, files::read_file(path)?))
    }

    pub fn new(path: &Path, content: Content) -> Self {
        let mut sources = Sources::default();
        let (written, diagnostics) = tiltyard_compile::config(shown(path), content, &mut sources);
        Self { path: path.into(), sources, diagnostics, written }
    }

    /// The config, and the findings in it and in its schemas.
    pub fn resolve(self) -> (Config, Report) {
        let Self { path, mut sources, mut diagnostics, written } = self;
        let read = |name: &str| {
            let schema = files::shown_from_here(&path.with_file_name(name)).to_path_buf();
            if schema.exists() && !schema.is_file() {
                return Err(format!("{} is not a regular file", schema.display()).into());
            }
            files::read_file(&schema)
                .map(|content| (shown(&schema), content))
                .map_err(Box::<dyn std::error::Error>::from)
        };
        let config = Config::new(&written, &read, &mut sources, &mut diagnostics);

        diagnostics.sort();
        let omitted = diagnostics.omitted();
        // Fixes are for JSON.
        let findings = diagnostics.into_vec().into_iter().map(|finding| finding.fix(None)).collect();
        (config, Report { name: shown(&path), sources, findings, omitted })
    }
}

fn shown(path: &Path) -> String {
    files::shown_from_here(path).display().to_string()
}

/// What `check` reports of a setup that has these texts. `config` comes with its file's path.
pub fn review(folder: &Path, input: Input, config: Option<(&Path, &Config)>) -> (Compiled, Vec<Diagnostic>) {
    let (root, prefix) =
        (config.and_then(|(path, _)| path.parent()).unwrap_or(Path::new("")), input.prefix.len());
    let (compiled, real_folder) =
        (tiltyard_compile::compile(input, &files::file_finder(folder), Goal::Check), files::real(folder));
    let path_of = |file| path_from(root, &real_folder, &compiled.sources[file].name[prefix..]);
    let findings =
        triage::review(&compiled, config.map_or(&Config::default(), |(_, config)| config), &path_of);
    (compiled, findings)
}

/// The path from a folder above a setup to a file inside it.
pub fn path_from(above: &Path, setup: &Path, inside: &str) -> String {
    with_slashes(&setup.strip_prefix(above).unwrap_or(Path::new("")).join(inside).to_string_lossy())
}

/// Goldens go by ids, so those that passed are recorded again when one is renamed.
pub fn renamed_goldens(folder: &Path, old: &Input, new: &Input) -> Result<Vec<FileChange>, String> {
    let goldens = files::child(
        &files::child(folder.strip_prefix(".").unwrap_or(folder), TESTS_FOLDER),
        testing::FOLDER,
    );
    let recorded = files::read_all(&goldens, testing::EXTENSION).map_err(|why| why.to_string())?;
    let texts = if recorded.is_empty() {
        Vec::new()
    } else {
        testing::record(new, &recorded, Some(old)).map_err(|why| why.to_string())?
    };
    let changes = texts.into_iter().map(|(stem, text)| FileChange {
        path: goldens.join(format!("{stem}.{}", testing::EXTENSION)),
        before: recorded.get(&stem).map(|it| it.text().into()),
        after: Some(text),
    });
    Ok(changes.collect())
}
