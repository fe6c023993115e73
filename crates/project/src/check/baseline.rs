//! A baseline file during a check: what it hides, which of its entries are stale, and its text once updated.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use tiltyard_compile::triage::{self, Baseline, Config, Identity};
use tiltyard_report::findings::Report;
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, Severity, counted};
use tiltyard_syntax::source::{Content, FileId, Sources, Span, with_slashes};

use super::{BaselineCause, BaselineError, Check};
use crate::Error;
use crate::files::{self, real};

/// How the path of a file begins, if it is not under the baseline's folder.
const UP: &str = "../";

pub struct BaselineFile {
    pub path: PathBuf,
    /// The real path of its folder, from which its entries name their files.
    folder: PathBuf,
    content: Content,
    recorded: Baseline,
    /// Release 0.2.0 named the files of a setup outside the baseline's folder from the setup's own folder.
    may_have_short_names: bool,
    /// The short names that have been taken for such files.
    short_names: HashSet<String>,
    /// The findings that the check has met, whatever their rules.
    met: Baseline,
    /// The entries whose findings the check would have met if they were there, and how severe those would be.
    judged: BTreeMap<Identity, Severity>,
    /// The real paths of the folders that the check has searched.
    searched: Vec<PathBuf>,
}

/// A baseline after an update.
pub struct Updated {
    pub text: String,
    /// What has changed, in words.
    pub summary: String,
}

impl BaselineFile {
    pub fn read(path: &Path, is_update: bool) -> Result<Self, Error> {
        let read = || {
            if is_update && !path.metadata().is_ok_and(|metadata| metadata.len() > 0) {
                return Ok((Baseline::default(), Content::Text(String::new())));
            }
            let content = files::read_file(path).map_err(BaselineCause::Unreadable)?;
            Baseline::parse(content.text())
                .map(|recorded| (recorded, content))
                .map_err(|cause| BaselineCause::Malformed { path: path.into(), cause: cause.into() })
        };
        let (recorded, content) = read().map_err(|cause| BaselineError { cause, is_update })?;
        let may_have_short_names = !recorded.iter().any(|(entry, _)| entry.file.starts_with(UP));
        Ok(Self {
            path: path.into(),
            folder: real(&files::parent(path)),
            content,
            recorded,
            may_have_short_names,
            short_names: HashSet::new(),
            met: Baseline::default(),
            judged: BTreeMap::new(),
            searched: Vec::new(),
        })
    }

    pub fn search(&mut self, folder: &Path) {
        self.searched.push(real(folder));
    }

    /// What its entries put before the paths of a setup's files.
    pub fn prefix_of(&self, setup: &Path) -> String {
        let way = files::path_between(&self.folder, setup).unwrap_or_else(|_| setup.into());
        if way == Path::new(".") { String::new() } else { with_slashes(&way.join("").to_string_lossy()) }
    }

    /// Gives what a setup's findings would be recorded as, and drops those that are. `prefix` is the setup's,
    /// and `name_of` gives a file's path in it.
    pub fn filter(
        &mut self,
        findings: &mut Vec<Diagnostic>,
        sources: &Sources,
        prefix: &str,
        name_of: &dyn Fn(FileId) -> String,
    ) -> Baseline {
        let identities = triage::identities(sources, findings, &|file| format!("{prefix}{}", name_of(file)));
        let allowed = identities.iter().zip(&*findings).filter(|(_, finding)| !finding.is_error());
        let met: Baseline = allowed.map(|(identity, _)| identity.clone()).collect();
        if self.may_have_short_names && prefix.starts_with(UP) {
            for (identity, count) in met.iter() {
                let short = Identity { file: identity.file[prefix.len()..].into(), ..identity.clone() };
                if !self.folder.join(&short.file).exists() {
                    self.recorded.allow(identity, self.recorded.count(&short).min(count));
                    self.short_names.insert(short.file);
                }
            }
        }
        self.recorded.filter(findings, &identities);
        met
    }

    pub fn add_met(&mut self, met: &Baseline) {
        met.iter().for_each(|(identity, count)| self.met.allow(identity, count));
    }

    /// Notes that a file has been checked. `severity_of` gives that of each rule that was applied to it.
    pub fn judge(&mut self, file: &str, severity_of: &dyn Fn(Rule) -> Option<Severity>) {
        for entry in self.recorded.in_file(file) {
            self.judged.extend(
                Rule::named(&entry.rule).and_then(severity_of).map(|severity| (entry.clone(), severity)),
            );
        }
    }

    fn is_gone(&self, entry: &Identity) -> bool {
        let path = self.folder.join(&entry.file);
        // That rule's findings are in files that were never there.
        let is_of_absence = entry.rule == Rule::MissingOptionalFile.name();
        self.met.count(entry) == 0
            && !if is_of_absence { files::parent(&path).exists() } else { path.exists() }
    }

    /// The entries that allow more than the check has met. `config` says how loudly to report them.
    pub fn stale(&self, request: &Check, config: &Config) -> Report {
        let searched: Vec<_> = self.searched.iter().map(|folder| self.prefix_of(folder)).collect();
        // A prefix that only leads upwards is that of a folder which holds the baseline's own.
        let was_searched = |file: &str| {
            searched.iter().any(|prefix| match prefix.trim_start_matches(UP) {
                "" => !file.starts_with(&format!("{prefix}{UP}")),
                _ => file.starts_with(prefix),
            })
        };
        let is_asked = |rule: Rule| {
            !request.ignore.contains(&Rule::StaleBaseline)
                && config.reports(Rule::StaleBaseline, "")
                && (request.selects(rule) || request.select.contains(&Rule::StaleBaseline))
        };
        let stale = self.recorded.iter().filter_map(|(entry, count)| {
            let rule = Rule::named(&entry.rule).filter(|&rule| is_asked(rule))?;
            let severity = self.judged.get(entry).copied().or_else(|| {
                (was_searched(&entry.file) && !self.short_names.contains(&entry.file) && self.is_gone(entry))
                    .then(|| config.severity_of(rule))
            })?;
            (self.met.count(entry) < count).then_some((entry, severity))
        });
        let stale: Vec<_> = stale.collect();

        let name =
            files::shown_from_here(self.path.strip_prefix(".").unwrap_or(&self.path)).display().to_string();
        let mut sources = Sources::default();
        let file = sources.add(name.clone(), self.content.clone());
        let places = if stale.is_empty() { BTreeMap::new() } else { Baseline::places(&sources, file) };
        let findings = stale.into_iter().map(|(entry, severity)| {
            let has = if self.met.count(entry) == 0 { "no longer has this" } else { "now has fewer of this" };
            let span = places.get(entry).copied().unwrap_or(Span::new(file, 0..0));
            let message =
                format!("this entry of the baseline is stale: {} {has} `{}`", entry.file, entry.rule);
            let mut finding = Diagnostic::new(Rule::StaleBaseline, span, message)
                .help("it would hide the mistake's return; `--update-baseline` drops it");
            config.set_severity(&mut finding);
            // A note that came back would fail no check.
            if severity == Severity::Note {
                finding.severity = severity;
            }
            finding
        });
        let mut findings: Vec<_> = findings.collect();
        findings.sort_by_key(|finding| finding.span.start);
        Report { name, sources, findings, omitted: 0 }
    }

    /// With today's findings in place of the entries that the check has judged, among the rules that it selects.
    pub fn updated(&self, request: &Check) -> Updated {
        let is_selected =
            |entry: &Identity| Rule::named(&entry.rule).is_some_and(|rule| request.selects(rule));
        let is_dropped = |entry: &Identity| {
            (is_selected(entry) && self.judged.contains_key(entry))
                || self.is_gone(entry)
                || Rule::named(&entry.rule).is_some_and(|rule| rule.severity() == Severity::Error)
        };
        let (mut baseline, mut recorded) = (Baseline::default(), 0);
        for (entry, count) in self.recorded.iter().filter(|(entry, _)| !is_dropped(entry)) {
            baseline.allow(entry, count);
        }
        for (identity, count) in self.met.iter().filter(|(identity, _)| is_selected(identity)) {
            baseline.allow(identity, count);
            recorded += count;
        }
        let mut summary = format!("recorded {} in {}", counted(recorded, "finding"), self.path.display());
        let kept = baseline.iter().map(|(_, count)| count).sum::<usize>() - recorded;
        if kept > 0 {
            summary += &format!(", and kept {kept} that this check did not cover");
        }
        Updated { text: baseline.text(), summary }
    }
}
