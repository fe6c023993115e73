//! Decides which findings are reported, and how loudly: the config, ignore comments, house rules
//! and baselines. It also turns fixes into new texts. It touches no file.

mod baseline;
mod config;
mod fixes;
mod house_rules;
mod ignores;
mod usage;

pub use baseline::{Baseline, BaselineError, Identity, identities};
pub use config::{Config, glob_covers};
pub use fixes::{fixed_texts, splices};
pub use ignores::ignoring;
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics};
use tiltyard_syntax::json::{self, Node};
use tiltyard_syntax::source::{FileId, Sources};
pub use usage::Usage;

use crate::Compiled;

/// The findings of a setup that its config and its comments let through, in the order of their
/// places. `path_of` gives a file's path from the config's folder.
pub fn review(compiled: &Compiled, config: &Config, path_of: &dyn Fn(FileId) -> String) -> Vec<Diagnostic> {
    let mut findings: Vec<_> = compiled.diagnostics.iter().cloned().collect();
    findings.iter_mut().for_each(|finding| config.set_severity(finding));
    findings.extend(house_rules::check(compiled, config, path_of));
    findings.sort_by_key(|finding| (finding.span.file, finding.span.start));
    ignores::apply(compiled, config, &mut findings);
    findings.retain(|finding| config.reports(finding.rule, &path_of(finding.span.file)));
    findings.sort_by_key(|finding| (finding.span.file, finding.span.start));
    findings
}

/// Parses a file again. Few runs need a tree after the check, so none is kept.
fn tree(sources: &Sources, file: FileId) -> Node {
    json::parse(sources, file, &mut Diagnostics::default()).root
}
