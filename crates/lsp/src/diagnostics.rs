//! Tells the client of findings, and of those that are gone.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use lsp_server::Notification;
use lsp_types::notification::{Notification as _, PublishDiagnostics};
use lsp_types::{
    DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, Location, NumberOrString,
    PublishDiagnosticsParams,
};
use tiltyard_compile::parts::Part;
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, Severity};
use tiltyard_syntax::source::{FileId, Sources, Span};

use crate::positions::Lines;
use crate::send;
use crate::setups::{Setup, Setups};
use crate::spellings::Spellings;

/// The most findings that are sent for one file.
const MAX_SHOWN: usize = 1000;

#[derive(Default)]
pub struct Publisher {
    /// By setup, the files that have findings.
    shown: BTreeMap<PathBuf, BTreeMap<PathBuf, Vec<lsp_types::Diagnostic>>>,
}

impl Publisher {
    /// `checked` are the folders of the setups that have changed or gone.
    pub fn publish(&mut self, setups: &Setups, spellings: &Spellings, checked: &[PathBuf]) {
        let gone: Vec<_> = self.shown.keys().filter(|folder| setups.get(folder).is_none()).cloned().collect();
        for folder in checked.iter().chain(&gone) {
            let (old, mut new) =
                (self.shown.remove(folder).unwrap_or_default(), BTreeMap::<_, Vec<_>>::new());
            if let Some((setup, config)) = setups.get(folder) {
                let here = std::env::current_dir().unwrap_or_default();
                let of_config = config
                    .map(|report| (Converter::new(setups, &report.sources, &here, None), &report.findings));
                for (mut converter, findings) in
                    [(Converter::of(setups, setup), &setup.findings)].into_iter().chain(of_config)
                {
                    for in_file in findings.chunk_by(|one, other| one.span.file == other.span.file) {
                        let mut worst: Vec<_> = in_file.iter().collect();
                        worst.sort_by_key(|finding| finding.severity);
                        new.entry(converter.path(in_file[0].span.file)).or_default().extend(
                            worst.into_iter().take(MAX_SHOWN).map(|finding| converter.diagnostic(finding)),
                        );
                    }
                }
            }
            // An open file always gets a list, even an empty one, so that its editor knows that this version has been checked.
            let open = setups.buffers.keys().filter(|path| setups.name_in(folder, path).is_some());
            let changed = old.keys().chain(new.keys()).filter(|path| old.get(*path) != new.get(*path));
            for path in changed.chain(open).collect::<BTreeSet<_>>() {
                let (diagnostics, version) = (
                    new.get(path).cloned().unwrap_or_default(),
                    setups.buffers.get(path).map(|buffer| buffer.version),
                );
                let params =
                    setups.uri(path).map(|uri| PublishDiagnosticsParams { uri, diagnostics, version });
                params
                    .map(|params| spellings.outgoing(serde_json::json!(params)))
                    .into_iter()
                    .for_each(|params| send(Notification::new(PublishDiagnostics::METHOD.into(), params)));
            }
            self.shown.extend((!new.is_empty()).then(|| (folder.clone(), new)));
        }
    }
}

/// Puts findings in the protocol's form.
pub struct Converter<'a> {
    setups: &'a Setups,
    sources: &'a Sources,
    /// What the sources' names start from.
    folder: &'a Path,
    setup: Option<&'a Setup>,
    lines: HashMap<FileId, Lines<'a>>,
}

impl<'a> Converter<'a> {
    pub fn of(setups: &'a Setups, setup: &'a Setup) -> Self {
        Self::new(setups, &setup.compiled.sources, &setup.folder, Some(setup))
    }

    fn new(setups: &'a Setups, sources: &'a Sources, folder: &'a Path, setup: Option<&'a Setup>) -> Self {
        Self { setups, sources, folder, setup, lines: HashMap::new() }
    }

    /// What is said of a file that is not there is shown in the first that is.
    fn path(&self, file: FileId) -> PathBuf {
        let parts = self.setup.map_or(&[][..], |setup| &setup.compiled.parts);
        let is_absent = parts.iter().any(|(own, part)| *own == file && matches!(part, Part::Absent(_)));
        let host = parts
            .iter()
            .find(|(_, part)| is_absent && matches!(part, Part::Data(_)))
            .map_or(file, |&(host, _)| host);
        self.folder.join(&self.sources[host].name)
    }

    fn range(&mut self, span: Span) -> lsp_types::Range {
        self.lines
            .entry(span.file)
            .or_insert_with(|| Lines::new(self.sources[span.file].text(), self.setups.encoding))
            .range(span.range())
    }

    pub fn diagnostic(&mut self, finding: &Diagnostic) -> lsp_types::Diagnostic {
        let related = finding.related.iter().filter_map(|(span, message)| {
            Some(DiagnosticRelatedInformation {
                location: Location::new(self.setups.uri(&self.path(span.file))?, self.range(*span)),
                message: message.clone(),
            })
        });
        lsp_types::Diagnostic {
            related_information: Some(related.collect::<Vec<_>>()).filter(|related| !related.is_empty()),
            range: self.range(finding.span),
            severity: Some(match finding.severity {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                Severity::Note => DiagnosticSeverity::INFORMATION,
            }),
            code: Some(NumberOrString::String(finding.rule.name().into())),
            source: Some("tiltyard".into()),
            message: finding
                .help
                .as_ref()
                .map_or(finding.message.clone(), |help| format!("{}\nhelp: {help}", finding.message)),
            tags: matches!(finding.rule, Rule::UnusedEntry | Rule::UnusedIgnore)
                .then(|| vec![DiagnosticTag::UNNECESSARY]),
            ..Default::default()
        }
    }
}
