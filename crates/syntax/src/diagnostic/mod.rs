//! A finding: its rule, its labelled spans and its help. Knows nothing of how findings are shown.

mod finding;
mod fix;
mod rule;
mod suggest;

use std::collections::{HashMap, HashSet};

pub use finding::Finding;
pub use fix::{Edit, Fix, Quoting};
pub use rule::{Rule, Severity};
pub use suggest::{Speller, nearest};

use crate::source::{FileId, Span};

/// Findings of one severity kept for one file. The rest are only counted.
const MAX_KEPT: usize = 20_000;

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub rule: Rule,
    /// The rule's own, until a config changes it.
    pub severity: Severity,
    pub message: String,
    pub span: Span,
    /// Shown under `span`; may be empty.
    pub label: String,
    /// Other places that are involved.
    pub related: Vec<(Span, String)>,
    pub help: Option<String>,
    pub fix: Option<Box<Fix>>,
}

impl Diagnostic {
    pub fn new(rule: Rule, span: Span, message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            rule,
            severity: rule.severity(),
            message,
            span,
            label: String::new(),
            related: Vec::new(),
            help: None,
            fix: None,
        }
    }

    /// Whether it stops its setup or its team from running, whatever a config says.
    pub fn is_error(&self) -> bool {
        self.rule.severity() == Severity::Error
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = label.into();
        self
    }

    /// Labels a second place, if there is one: a default has none.
    pub fn related(mut self, span: impl Into<Option<Span>>, label: impl Into<String>) -> Self {
        self.related.extend(span.into().map(|span| (span, label.into())));
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Replaces the help with "did you mean", if there is a near name.
    pub fn suggest(self, name: Option<&str>) -> Self {
        match name {
            Some(name) => self.help(format!("did you mean {}?", quoted(name))),
            None => self,
        }
    }

    pub fn fix(mut self, fix: impl Into<Option<Fix>>) -> Self {
        self.fix = fix.into().map(Box::new);
        self
    }

    /// Suggests a name, with a fix that puts it in place of the finding's span. The fix is safe
    /// only if nothing is guessed and the setup does not run as it stands.
    pub fn correct(self, name: Option<&str>, quoting: Quoting, is_certain: bool) -> Self {
        let fix = name
            .map(|name| Fix::replace(self.span, quoting.quote(name)).safe_if(is_certain && self.is_error()));
        self.suggest(name).fix(fix)
    }
}

/// Collects findings, in bounded memory however many a file earns.
#[derive(Debug, Default)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    counts: HashMap<(FileId, Severity), usize>,
}

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        let count = self.counts.entry((diagnostic.span.file, diagnostic.severity)).or_default();
        *count += 1;
        if *count <= MAX_KEPT {
            self.kept.push(diagnostic);
        }
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.kept.iter()
    }

    /// For moving a finding within its file.
    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, Diagnostic> {
        self.kept.iter_mut()
    }

    /// How many findings were counted but not kept.
    pub fn omitted(&self) -> usize {
        self.counts.values().sum::<usize>() - self.kept.len()
    }

    pub fn into_vec(self) -> Vec<Diagnostic> {
        self.kept
    }

    pub fn errors_in(&self, file: FileId) -> usize {
        self.counts.get(&(file, Severity::Error)).copied().unwrap_or(0)
    }

    /// They must be sorted. An error that was only counted may be anywhere in its file.
    pub fn has_error_in(&self, span: Span) -> bool {
        let from = || {
            self.kept
                .partition_point(|finding| (finding.span.file, finding.span.start) < (span.file, span.start))
        };
        match self.errors_in(span.file) {
            0 => false,
            1..=MAX_KEPT => self.kept[from()..]
                .iter()
                .take_while(|finding| finding.span.file == span.file && finding.span.start < span.end)
                .any(Diagnostic::is_error),
            _ => true,
        }
    }

    /// Puts the findings in the order of their places.
    pub fn sort(&mut self) {
        // A text that several entries inherit is checked for each of them.
        let mut seen = HashSet::new();
        self.kept.retain(|finding| {
            let is_new = seen.insert((finding.span, finding.rule, finding.message.clone()));
            self.counts
                .entry((finding.span.file, finding.severity))
                .and_modify(|count| *count -= usize::from(!is_new));
            is_new
        });
        self.kept.sort_by_key(|diagnostic| (diagnostic.span.file, diagnostic.span.start));
    }
}

/// A user's text as it stands in a message: in backticks, and cut if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("`{}…`", &text[..cut]),
        None => format!("`{text}`"),
    }
}

/// Names as they stand in a message: quoted, and only counted past the first twenty.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str, IntoIter: ExactSizeIterator>) -> String {
    const SHOWN: usize = 20;
    let names = names.into_iter();
    let total = names.len();
    let shown = names.take(SHOWN).map(quoted).collect::<Vec<_>>().join(", ");
    match total {
        0 => "none".into(),
        1..=SHOWN => shown,
        _ => format!("{shown} and {} more", total - SHOWN),
    }
}

/// "1 move", "2 moves".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// With a comma between the thousands.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// "a, b and c".
pub fn and(parts: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut parts: Vec<String> = parts.into_iter().map(Into::into).collect();
    match parts.pop() {
        Some(last) if !parts.is_empty() => format!("{} and {last}", parts.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// A list under a lead, unless it is empty.
pub fn listing(lead: &str, names: impl IntoIterator<Item = impl Into<String>>) -> Option<String> {
    Some(and(names)).filter(|list| !list.is_empty()).map(|list| format!("{lead} {list}"))
}
