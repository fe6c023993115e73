//! `tiltyard check`.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Exit, Failure, write_json};
use crate::compile::{Compiled, Goal, compile};
use crate::diagnostic::{Severity, counted};
use crate::output::findings::{self, Finding};
use crate::workspace;

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders to search for setups, or files whose setups to check
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t = Format::Full)]
    format: Format,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// With excerpts of the source
    #[value(alias = "text")]
    Full,
    /// For programs
    Json,
}

#[derive(serde::Serialize)]
struct Report {
    diagnostics: Vec<Finding>,
    /// Findings past the limit for one file.
    omitted: usize,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let (mut setups, mut seen) = (Vec::new(), HashSet::new());
    for path in &arguments.paths {
        for folder in workspace::find_setups(path)? {
            if seen.insert(folder.canonicalize().unwrap_or_else(|_| folder.clone())) {
                setups.push(check(&folder)?);
            }
        }
    }
    let all =
        || setups.iter().flat_map(|setup| setup.diagnostics.iter().map(|finding| (finding, &setup.sources)));
    let [errors, warnings, notes] = [Severity::Error, Severity::Warning, Severity::Note]
        .map(|severity| setups.iter().map(|setup| setup.diagnostics.count(severity)).sum::<usize>());
    let total = errors + warnings + notes;
    match arguments.format {
        Format::Json => {
            let diagnostics: Vec<_> =
                all().map(|(finding, sources)| Finding::new(finding, sources)).collect();
            write_json(out, &Report { omitted: total - diagnostics.len(), diagnostics })?;
        }
        Format::Full => {
            findings::write_full(out, all(), total)?;
            let verdict = match total {
                0 => "nothing wrong".into(),
                _ => format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")),
            };
            writeln!(out, "Checked {}: {verdict}.", counted(setups.len(), "setup"))?;
        }
    }
    Ok(if errors > 0 { Exit::Faulty } else { Exit::Done })
}

pub fn check(folder: &Path) -> Result<Compiled, Failure> {
    Ok(compile(workspace::read_setup(folder)?, &|name| workspace::has_file(folder, name), Goal::Check))
}
