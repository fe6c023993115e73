//! What a run must say of its game before its figures are believed: what it leaves out, and the checker's warnings.

use std::collections::HashSet;
use std::path::Path;

use tiltyard_compile::triage;
use tiltyard_report::document::Block;
use tiltyard_report::writeup::Writeup;
use tiltyard_study::Version;
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, Severity, and, counted, quoted};
use tiltyard_syntax::source::FileId;

use super::bans;
use crate::Host;
use crate::config::{ConfigFile, path_from};
use crate::files::{self, Finder};

/// The most teams and files that are named, and the most warnings.
const NAMED: usize = 3;
const THE_GAME: &str = "the game";

/// Those of one version of a game. A game that cannot run has none, since its errors say it all.
pub(crate) struct Warnings<'v> {
    version: &'v Version,
    /// The saved teams and the other files that have errors, in words.
    left_out: Vec<String>,
    /// What the rule set and the bans leave out, in whole lines.
    of_bans: Vec<String>,
    /// Those about something that battles go without come first.
    findings: Vec<Diagnostic>,
}

impl<'v> Warnings<'v> {
    /// `folder` is the setup's, whose config may switch some off. It is empty for a setup that is only in memory.
    pub fn of(version: &'v Version, folder: &Path) -> Self {
        let (compiled, mut all) = (
            &version.compiled,
            Self { version, left_out: Vec::new(), of_bans: bans::left_out(version), findings: Vec::new() },
        );
        if compiled.game.is_none() {
            return all;
        }
        let teams = || version.saved_teams().iter().filter(|saved| saved.team.is_none());
        // A team from outside the folder was asked for, so its errors stop the run.
        let outside = &compiled.teams[version.saved_teams().len()..];
        let of_teams: HashSet<_> = teams().chain(outside).map(|saved| saved.extent.file).collect();
        let files = compiled.parts.iter().map(|&(file, _)| file).filter(|&file| {
            compiled.diagnostics.errors_in(file) > 0
                && !of_teams.contains(&file)
                && !compiled.is_test_file(file)
        });
        all.left_out = teams()
            .map(|saved| format!("the team {}", quoted(&saved.stem)))
            .chain(files.map(|file| all.path(file).into()))
            .collect();

        // A run reads no house rules and no images, so it cannot tell whether a comment ignores anything.
        let counts = |finding: &Diagnostic| {
            finding.rule.severity() == Severity::Warning
                && finding.severity != Severity::Note
                && !matches!(finding.rule, Rule::UnusedIgnore | Rule::InvalidIgnore)
                && !compiled.is_test_file(finding.span.file)
        };
        if compiled.diagnostics.iter().any(counts) {
            let path = files::find_config(folder).unwrap_or_default();
            let config = ConfigFile::read(&path).map(ConfigFile::without_house_rules).unwrap_or_default();
            let (root, folder) = (files::parent(&path), files::real(&Finder::default().folder_of(folder)));
            all.findings =
                triage::review(compiled, &config, &|file| path_from(&root, &folder, all.path(file)));
            all.findings.retain(counts);
            all.findings.sort_by_key(|finding| {
                !matches!(finding.rule, Rule::UnknownKey | Rule::SkippedBlock | Rule::NotSimulated)
            });
        }
        all
    }

    pub fn count(&self) -> usize {
        self.findings.len()
    }

    /// Whether it has anything to say that `other` does not.
    pub fn adds_to(&self, other: &Warnings) -> bool {
        let said: HashSet<_> = other.messages().collect();
        self.messages().any(|message| !said.contains(message))
    }

    pub fn mention(&self, host: &dyn Host) {
        self.mention_as(THE_GAME, host);
    }

    /// `game` is what to call it, where a run has several.
    pub fn mention_as(&self, game: &str, host: &dyn Host) {
        self.lines(game).for_each(|line| host.note(&line));
    }

    /// A report is read by people who never saw the run's notes.
    pub fn add_to(&self, writeup: &mut Writeup) {
        writeup.document.blocks.splice(0..0, self.lines(THE_GAME).map(Block::Repeated));
        if let Some(keys) = writeup.json.as_object_mut().filter(|_| self.count() > 0) {
            keys.insert("warnings".into(), self.count().into());
        }
    }

    fn messages(&self) -> impl Iterator<Item = &String> {
        self.left_out.iter().chain(&self.of_bans).chain(self.findings.iter().map(|finding| &finding.message))
    }

    /// From the setup's folder, so that a published report holds no path of the machine that made it.
    fn path(&self, file: FileId) -> &'v str {
        let name = &self.version.compiled.sources[file].name;
        name.strip_prefix(&self.version.input.prefix).unwrap_or(name)
    }

    fn lines(&self, game: &str) -> impl Iterator<Item = String> {
        let left_out = (!self.left_out.is_empty()).then(|| {
            let more = (self.left_out.len() > NAMED).then(|| format!("{} more", self.left_out.len() - NAMED));
            let names = and(self.left_out.iter().take(NAMED).cloned().chain(more));
            let have = if self.left_out.len() == 1 { "has" } else { "have" };
            let ruleset = self.version.compiled.game.as_ref().and_then(|own| own.allowed.ruleset.as_ref());
            let option = ruleset.map(|id| format!(" --ruleset {id}")).unwrap_or_default();
            format!("{game} runs without {names}, which {have} errors; `tiltyard check{option}` says why")
        });
        let warnings = (self.count() > 0).then(|| {
            let mut said = HashSet::new();
            let distinct = self.findings.iter().filter(|finding| said.insert(&finding.message));
            let named = distinct.take(NAMED).map(|Diagnostic { span, message, .. }| {
                let line = self.version.compiled.sources[span.file].position(span.start).line;
                format!("{message} ({}:{line})", self.path(span.file))
            });
            let mut named: Vec<_> = named.collect();
            named.extend(
                (self.count() > named.len()).then(|| format!("and {} more", self.count() - named.len())),
            );
            let count = counted(self.count(), "warning");
            format!("{game} has {count}, which `tiltyard check` explains: {}", named.join("; "))
        });
        left_out.into_iter().chain(self.of_bans.clone()).chain(warnings)
    }
}
