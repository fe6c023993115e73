//! Findings that a game has been allowed to keep, known by what stays the same when lines move.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tiltyard_syntax::diagnostic::Diagnostic;
use tiltyard_syntax::source::{FileId, Sources, Span};

use super::tree;

const VERSION: u32 = 1;
/// Characters of a finding's own text that help to identify it.
const TEXT_LENGTH: usize = 80;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Identity {
    pub file: String,
    /// The keys and ids that lead to it.
    pub path: Vec<String>,
    pub rule: String,
    /// What it underlines, without white space.
    pub text: String,
}

/// One for each finding. Those of one file are next to each other.
pub fn identities(
    sources: &Sources,
    findings: &[Diagnostic],
    name_of: &dyn Fn(FileId) -> String,
) -> Vec<Identity> {
    let mut identities = Vec::new();
    for in_file in findings.chunk_by(|one, other| one.span.file == other.span.file) {
        let file = in_file[0].span.file;
        let (root, name) = (tree(sources, file), name_of(file));
        identities.extend(in_file.iter().map(|finding| {
            Identity {
                file: name.clone(),
                path: root
                    .path_to(finding.span.start)
                    .into_iter()
                    .map(|step| step.chars().take(TEXT_LENGTH).collect())
                    .collect(),
                rule: finding.rule.name().into(),
                text: sources[file].text()[finding.span.range()]
                    .chars()
                    .filter(|letter| !letter.is_whitespace())
                    .take(TEXT_LENGTH)
                    .collect(),
            }
        }));
    }
    identities
}

/// How many findings of each identity are allowed.
#[derive(Debug, Default)]
pub struct Baseline(BTreeMap<Identity, usize>);

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    findings: Vec<Counted>,
}

#[derive(Serialize, Deserialize)]
struct Counted {
    #[serde(flatten)]
    identity: Identity,
    count: usize,
}

/// Why a text is no baseline.
#[derive(Debug, thiserror::Error)]
pub enum BaselineError {
    #[error(transparent)]
    NotJson(#[from] serde_json::Error),
    #[error("it has version {0}, and this tiltyard reads version {VERSION}")]
    LaterVersion(u64),
    #[error(transparent)]
    WrongShape(#[from] serde_path_to_error::Error<serde_json::Error>),
}

impl Baseline {
    pub fn parse(text: &str) -> Result<Self, BaselineError> {
        let stored: serde_json::Value = serde_json::from_str(text)?;
        if let Some(version) = stored["version"].as_u64().filter(|&version| version > VERSION.into()) {
            return Err(BaselineError::LaterVersion(version));
        }
        let stored: Stored = serde_path_to_error::deserialize(stored)?;
        Ok(Self(stored.findings.into_iter().map(|counted| (counted.identity, counted.count)).collect()))
    }

    /// Where each entry of a baseline stands in its text.
    pub fn places(sources: &Sources, file: FileId) -> BTreeMap<Identity, Span> {
        let root = tree(sources, file);
        let entries = root.member("findings").into_iter().flat_map(|list| list.node.items());
        entries
            .filter_map(|entry| Some((serde_json::from_value(entry.to_plain()).ok()?, entry.span)))
            .collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Identity, usize)> {
        self.0.iter().map(|(identity, &count)| (identity, count))
    }

    pub fn in_file<'b>(&'b self, file: &'b str) -> impl Iterator<Item = &'b Identity> {
        let from_first = self.0.range(Identity { file: file.into(), ..Identity::default() }..);
        from_first.map(|(identity, _)| identity).take_while(move |identity| identity.file == file)
    }

    pub fn count(&self, identity: &Identity) -> usize {
        self.0.get(identity).copied().unwrap_or(0)
    }

    /// Makes it allow at least that many.
    pub fn allow(&mut self, identity: &Identity, count: usize) {
        if count > self.count(identity) {
            self.0.insert(identity.clone(), count);
        }
    }

    /// One finding a line, in a fixed order, so that it reviews and merges well.
    pub fn text(&self) -> String {
        let lines = self.0.iter().map(|(identity, &count)| Counted { identity: identity.clone(), count });
        let lines: Vec<_> = lines.map(|line| format!("\n    {}", serde_json::json!(line))).collect();
        format!("{{\n  \"version\": {VERSION},\n  \"findings\": [{}\n  ]\n}}\n", lines.join(","))
    }

    /// Drops the findings that it allows, which are never errors that stop a game or a team. `identities` has
    /// one for each finding.
    pub fn filter(&self, findings: &mut Vec<Diagnostic>, identities: &[Identity]) {
        let (mut seen, mut identities) = (BTreeMap::<_, usize>::new(), identities.iter());
        findings.retain(|finding| {
            identities.next().is_none_or(|identity| {
                let seen = seen.entry(identity).or_default();
                *seen += 1;
                finding.is_error() || *seen > self.count(identity)
            })
        });
    }
}

impl FromIterator<Identity> for Baseline {
    fn from_iter<I: IntoIterator<Item = Identity>>(identities: I) -> Self {
        let mut counts = BTreeMap::new();
        identities.into_iter().for_each(|identity| *counts.entry(identity).or_default() += 1);
        Self(counts)
    }
}
