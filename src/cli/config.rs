//! Loads `tiltyard.toml`.

use std::path::{Path, PathBuf};

use super::Failure;
use crate::ast;
use crate::diagnostic::Diagnostics;
use crate::output::report::Report;
use crate::source::Sources;
use crate::triage::Config;
use crate::{compile, workspace};

pub struct ConfigFile {
    path: PathBuf,
    pub sources: Sources,
    pub diagnostics: Diagnostics,
    pub written: ast::Config,
}

impl ConfigFile {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let mut sources = Sources::default();
        let (written, diagnostics) = compile::config(shown(path), workspace::read_file(path)?, &mut sources);
        Ok(Self { path: path.into(), sources, diagnostics, written })
    }

    /// The config, and the findings in it and in its schemas.
    pub fn resolve(self) -> (Config, Report) {
        let Self { path, mut sources, mut diagnostics, written } = self;
        let read = |name: &str| {
            let schema = workspace::shown_from_here(&path.with_file_name(name)).to_path_buf();
            if schema.exists() && !schema.is_file() {
                return Err(format!("{} is not a regular file", schema.display()));
            }
            workspace::read_file(&schema)
                .map(|content| (shown(&schema), content))
                .map_err(|error| error.to_string())
        };
        let config = Config::new(&written, &read, &mut sources, &mut diagnostics);
        super::setup::default_levels(&written.studies, &mut diagnostics);
        diagnostics.sort();
        let omitted = diagnostics.omitted();
        // Fixes are for JSON.
        let findings = diagnostics.into_vec().into_iter().map(|finding| finding.fix(None)).collect();
        (config, Report { name: shown(&path), sources, findings, omitted })
    }
}

fn shown(path: &Path) -> String {
    workspace::shown_from_here(path).display().to_string()
}
