//! A `tiltyard.toml` on disk, with the schemas that its house rules name.

use std::path::{Path, PathBuf};

use tiltyard_compile::ast;
use tiltyard_compile::triage::Config;
use tiltyard_report::findings::Report;
use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_syntax::source::{Content, Sources, with_slashes};

use crate::files::{self};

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

/// The path from a folder above a setup to a file inside it.
pub fn path_from(above: &Path, setup: &Path, inside: &str) -> String {
    with_slashes(&setup.strip_prefix(above).unwrap_or(Path::new("")).join(inside).to_string_lossy())
}
