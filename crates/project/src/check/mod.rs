//! `check`.

mod baseline;
mod pass;
mod review;

use std::path::{Path, PathBuf};

use pass::Pass;
pub use review::{Review, Reviewed};
use serde::{Deserialize, Serialize};
use tiltyard_compile::dialect::Dialect;
use tiltyard_report::findings::Report;
use tiltyard_syntax::diagnostic::{Diagnostic, Finding, Rule, Severity};
use tiltyard_syntax::source::Content;

use crate::files::{self, Batch, Data, Expected, FileChange, Step};
use crate::outputs::{OutputKind, Target};
use crate::studies::OptionError;
use crate::{Context, Error, Job};

/// How often a check that writes is made, if others keep changing the files.
const MAX_TRIES: usize = 30;

/// Finds every mistake in some setups on disk, under their configs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Check {
    /// Folders to search for setups, or files whose setups to check. With none, the current folder.
    pub paths: Vec<PathBuf>,
    /// Without it, the files' content tells.
    pub dialect: Option<Dialect>,
    /// Holds the saved teams that name no rule set to this one, in each setup that has it.
    pub ruleset: Option<String>,
    /// Reports only these rules, and errors. With none, all.
    pub select: Vec<Rule>,
    /// Does not report these rules, unless they are errors.
    pub ignore: Vec<Rule>,
    /// Does not report the warnings and notes that this file records.
    pub baseline: Option<PathBuf>,
    /// Records today's findings in the baseline, and keeps those of other setups and rules.
    pub update_baseline: bool,
    /// What to do with the findings that have a fix.
    pub fixes: Fixes,
    /// Also takes the fixes that guess, or that change the game.
    pub unsafe_fixes: bool,
    /// In place of `paths`: the setup of this file, with this text for it. No other file is fixed, and no fix is written.
    pub unsaved: Option<(PathBuf, Content)>,
}

/// What a check does with fixes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fixes {
    /// Nothing.
    #[default]
    Leave,
    /// Gives the changes and what would be left, and writes no file at all.
    Preview,
    /// Writes them.
    Apply,
}

/// What a check found.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Checked {
    /// One for each setup, and for each config or baseline that has findings.
    pub reports: Vec<Report>,
    /// How many setups were checked.
    pub setups: usize,
    /// The files that fixes change.
    pub changes: Vec<FileChange>,
    /// How many findings those changes mend.
    pub fixed: usize,
}

/// Why a baseline cannot be used.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[diagnostic(help("{}", if *is_update { "it was left as it is; delete it, or name another file" } else { "`--update-baseline` records one" }))]
#[error("{cause}")]
pub struct BaselineError {
    pub cause: BaselineCause,
    /// Whether it was to be recorded anew.
    pub is_update: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum BaselineCause {
    #[error(transparent)]
    Unreadable(files::Error),
    #[error("{} is not a baseline: {cause}", .path.display())]
    Malformed { path: PathBuf, cause: Box<dyn std::error::Error + Send + Sync> },
}

impl Check {
    /// The paths that are searched.
    pub fn paths(&self) -> Vec<PathBuf> {
        if self.paths.is_empty() { vec![".".into()] } else { self.paths.clone() }
    }

    fn selects(&self, rule: Rule) -> bool {
        (self.select.is_empty() || self.select.contains(&rule)) && !self.ignore.contains(&rule)
    }
}

impl Checked {
    /// In the order of setups, files and lines.
    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        self.reports
            .iter()
            .flat_map(|report| report.findings.iter().map(|finding| Finding::new(finding, &report.sources)))
    }

    /// How many findings have that severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics().filter(|finding| finding.severity == severity).count()
    }

    /// How many findings have a fix that is safe, or one that is not.
    pub fn fixable(&self, is_safe: bool) -> usize {
        self.diagnostics()
            .filter(|finding| finding.fix.as_ref().is_some_and(|fix| fix.is_safe == is_safe))
            .count()
    }

    fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.reports.iter().flat_map(|report| &report.findings)
    }
}

impl Job for Check {
    type Answer = Checked;

    fn run(&self, context: &Context) -> Result<Checked, Error> {
        if self.update_baseline && self.baseline.is_none() {
            return Err(OptionError::NoBaseline.into());
        }
        if !Rule::ALL.iter().any(|&rule| self.selects(rule)) {
            return Err(OptionError::NoRules.into());
        }
        // Fixes and a baseline follow from the files, so after somebody else's write they are worked out again.
        for _ in 1..MAX_TRIES {
            match self.check_and_write(context) {
                Err(error) if error.came_too_late() => {}
                result => return result,
            }
        }
        self.check_and_write(context)
    }
}

impl Check {
    fn check_and_write(&self, context: &Context) -> Result<Checked, Error> {
        let recorded =
            self.baseline.as_ref().filter(|_| self.update_baseline && self.fixes != Fixes::Preview);
        let before = recorded.map(|path| Expected::at(path)).transpose()?;
        let Pass { checked, baseline, fixes, .. } = Pass::run(self, context)?;
        context.check_cancelled()?;
        let mut batches = Vec::new();
        for changes in fixes.iter().filter(|_| self.fixes == Fixes::Apply && self.unsaved.is_none()) {
            batches.push(changes.batch()?.in_turn());
        }
        let updated = baseline.filter(|_| recorded.is_some()).map(|baseline| baseline.updated(self));
        if let (Some(path), Some(before), Some(updated)) = (recorded, before, &updated) {
            let setups: Vec<_> = checked.reports.iter().map(|report| Path::new(&report.name)).collect();
            Target::new(path, OutputKind::Baseline, &setups)?;
            let data = Data::Bytes(files::encode_like(before.bytes(), &updated.text));
            batches.push(Batch::of_outputs(vec![Step::new(path, before, data)?]));
        }
        files::write(&batches, context.host)?;
        if let Some(updated) = updated {
            context.host.note(&updated.summary);
        }
        Ok(checked)
    }
}
